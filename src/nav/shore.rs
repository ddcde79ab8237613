//! The border of the space that a body's centre may be in, for finding the nearest place on it.

use super::chart::Chart;
use super::ring::MARGIN;
use crate::geometry::is_closed;
use crate::geometry::{BoxTree, Outline, Point, Rect, Segment};

/// A stretch with no longer piece is left out: rounding may put it on either side of a wall.
const SLIVER: f64 = 4.0 * MARGIN;

/// Part of a ring that no other ring crosses.
#[derive(Clone, Copy)]
struct Piece {
    line: Segment,
    gate: Option<u32>,
    stretch: usize,
}

/// A place on the shore.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub at: Point,
    /// A stretch is a run of shore that no gate or seam cuts: it can be reached wholly or not at all.
    pub stretch: usize,
}

pub(super) struct Shores {
    pub whole: Shore,
    /// The part in each of the mesh's components.
    pub by_component: Vec<Shore>,
    /// For each stretch, a place well away from its ends.
    pub stretch_samples: Vec<Point>,
}

impl Shores {
    pub(super) fn new(chart: &Chart) -> Shores {
        let mut by_component = vec![Vec::new(); chart.mesh.component_count()];
        let mut stretch_samples = Vec::new();
        let gates = chart.gates.outlines().iter().zip((0..).map(Some));
        for (outline, gate) in [(&*chart.walls, None)].into_iter().chain(gates) {
            for lines in outline.loops().flat_map(|edges| stretches(chart, edges, gate)) {
                let length = |line: &&Segment| line.a.distance(line.b);
                if let Some(longest) = lines.iter().max_by(|a, b| length(a).total_cmp(&length(b)))
                    && length(&longest) > SLIVER
                    && let Some(sample) = chart.mesh.locate(longest.a.midpoint(longest.b))
                    && let Some(component) = chart.mesh.components(&sample).next()
                {
                    let stretch = stretch_samples.len();
                    by_component[component as usize].extend(lines.iter().map(|&line| Piece {
                        line,
                        gate,
                        stretch,
                    }));
                    stretch_samples.push(sample.at);
                }
            }
        }
        let whole = Shore::new(by_component.concat());
        Shores { whole, by_component: by_component.into_iter().map(Shore::new).collect(), stretch_samples }
    }
}

pub(super) struct Shore {
    pieces: Vec<Piece>,
    tree: BoxTree,
}

impl Shore {
    fn new(pieces: Vec<Piece>) -> Shore {
        Shore { tree: BoxTree::new(pieces.iter().map(|piece| piece.line.bounds())), pieces }
    }

    /// The nearest acceptable place within `reach` of `p` that no closed gate covers.
    pub(super) fn nearest(
        &self,
        chart: &Chart,
        p: Point,
        reach: f64,
        closed: &[bool],
        mut accept: impl FnMut(Landing) -> bool,
    ) -> Option<Point> {
        let mut nearest = None;
        self.tree.nearest(p, reach, |index, limit| {
            let Piece { line, gate, stretch } = self.pieces[index];
            let at = line.closest_point(p);
            if at.distance(p) < *limit
                && gate.is_none_or(|gate| is_closed(closed, gate))
                && accept(Landing { at, stretch })
                && !chart.gates.contains(at, closed)
            {
                nearest = Some(at);
                *limit = at.distance(p);
            }
        });
        nearest
    }
}

/// Splits a loop wherever another ring meets it, and at seams, which a loop may pass but a path may not.
fn stretches(chart: &Chart, edges: &[Segment], own_gate: Option<u32>) -> Vec<Vec<Segment>> {
    let (mut stretches, mut current) = (Vec::new(), Vec::new());
    for edge in edges {
        let mut a = edge.a;
        let mut edges_from_a = 0;
        chart.walls.edges_near(Rect::around([a]), |other| edges_from_a += usize::from(other.a == a));
        if edges_from_a > 1 {
            stretches.push(std::mem::take(&mut current));
        }
        for b in cuts(chart, edge, own_gate) {
            current.extend((a != b).then_some(Segment { a, b }));
            stretches.push(std::mem::take(&mut current));
            a = b;
        }
        current.extend((a != edge.b).then_some(Segment { a, b: edge.b }));
    }
    stretches.push(current);
    stretches
}

/// The places, in order, where rings other than its own meet an edge.
fn cuts(chart: &Chart, edge: &Segment, own_gate: Option<u32>) -> Vec<Point> {
    let mut cuts = Vec::new();
    let mut cut_by = |outline: &Outline| {
        outline.edges_along(*edge, MARGIN, |other| {
            cuts.extend(edge.meeting(other));
            // Rings that run together part at a corner, which rounding may put just off the edge.
            cuts.extend((edge.distance(other.a) < MARGIN / 4.0).then(|| edge.closest_point(other.a)));
        });
    };
    chart.gates.along(*edge, MARGIN, |gate, ring| {
        if Some(gate) != own_gate {
            cut_by(ring);
        }
    });
    if own_gate.is_some() {
        cut_by(&chart.walls);
    }
    cuts.sort_by(|a, b| a.distance_squared(edge.a).total_cmp(&b.distance_squared(edge.a)));
    cuts
}
