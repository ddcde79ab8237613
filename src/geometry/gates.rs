//! Blockers that switch on and off.

use super::{Beyond, BoxTree, Outline, Point, Polygon, Rect, Segment, TOUCH, stripes::Stripes};

/// Whether a gate blocks now. One that `closed` does not mention is open.
pub(crate) fn is_closed(closed: &[bool], gate: u32) -> bool {
    closed.get(gate as usize) == Some(&true)
}

/// One outline for each gate, either its own shape or the ring around it.
pub(crate) struct Gates {
    outlines: Vec<Outline>,
    bounds: Vec<Rect>,
    tree: BoxTree,
    stripes: Stripes,
}

impl Gates {
    pub(crate) fn new(outlines: Vec<Outline>) -> Gates {
        let bounds = |outline: &Outline| match outline.edges() {
            [] => Rect::around([Point::ZERO]),
            edges => Rect::around(edges.iter().map(|edge| edge.a)),
        };
        let bounds: Vec<_> = outlines.iter().map(bounds).collect();
        Gates { tree: BoxTree::new(bounds.iter().copied()), stripes: Stripes::new(&bounds), bounds, outlines }
    }

    pub(crate) fn from_polygons(polygons: &[Polygon]) -> Gates {
        let outline = |gate: &Polygon| {
            let facing_out: Vec<Point> = gate.corners().iter().rev().copied().collect();
            Outline::stitched(&[facing_out], Beyond::Free)
        };
        Gates::new(polygons.iter().map(outline).collect())
    }

    /// Visits the closed gates that may overlap `area`.
    pub(crate) fn closed_within(&self, area: Rect, closed: &[bool], mut visit: impl FnMut(&Outline)) {
        if !self.stripes.may_overlap(area) {
            return;
        }
        self.tree.within(area, |gate| {
            if is_closed(closed, gate as u32) && self.bounds[gate].overlaps(area) {
                visit(&self.outlines[gate]);
            }
        });
    }

    pub(crate) fn outlines(&self) -> &[Outline] {
        &self.outlines
    }

    /// Visits at least the gates within `margin` of `line`, open or closed.
    pub(crate) fn along(&self, line: Segment, margin: f64, mut visit: impl FnMut(u32, &Outline)) {
        let area = line.bounds().grown(margin + 2.0 * TOUCH);
        if !self.stripes.may_overlap(area) {
            return;
        }
        self.tree.along(line, margin + TOUCH, |gate, _| {
            if self.bounds[gate].overlaps(area) {
                visit(gate as u32, &self.outlines[gate]);
            }
        });
    }

    /// The gates that a line passes through, in a fixed order.
    pub(crate) fn crossed(&self, a: Point, b: Point) -> Vec<u32> {
        let mut crossed = Vec::new();
        self.along(Segment { a, b }, 0.0, |gate, outline| {
            crossed.extend((!outline.is_clear(a, b, 0.0)).then_some(gate))
        });
        crossed.sort_unstable();
        crossed
    }

    /// Whether a disc gets from `a` to `b` past the closed gates.
    pub(crate) fn is_clear(&self, a: Point, b: Point, radius: f64, closed: &[bool]) -> bool {
        let (mut clear, area) = (true, Segment { a, b }.bounds().grown(radius + 2.0 * TOUCH));
        if !self.stripes.may_overlap(area) {
            return true;
        }
        self.tree.along(Segment { a, b }, radius + TOUCH, |gate, limit| {
            if clear
                && is_closed(closed, gate as u32)
                && self.bounds[gate].overlaps(area)
                && !self.outlines[gate].is_clear(a, b, radius)
            {
                clear = false;
                *limit = -1.0;
            }
        });
        clear
    }

    /// Whether `p` is strictly inside a closed gate.
    pub(crate) fn contains(&self, p: Point, closed: &[bool]) -> bool {
        !self.is_clear(p, p, 0.0, closed)
    }

    /// The distance to the nearest closed gate's edge, but at most `up_to`.
    pub(crate) fn distance(&self, p: Point, up_to: f64, closed: &[bool]) -> f64 {
        let mut least = up_to;
        self.along(Segment { a: p, b: p }, up_to, |gate, outline| {
            if is_closed(closed, gate) {
                least = outline.distance(p, least);
            }
        });
        least
    }
}
