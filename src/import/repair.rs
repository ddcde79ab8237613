//! Simple polygons from an outline that touches or crosses itself.
//!
//! What counts as inside is what Tiled fills: the places that the outline goes round an odd number of times.

use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{Overlay, ShapeType},
        overlay_rule::OverlayRule,
    },
    i_float::int::point::IntPoint,
};

use crate::geometry::{Point, Rect, Segment};

/// Lattice steps to the metre. A level is written to the same precision, so writing it bends nothing.
const STEPS: f64 = 1e4;
/// Half the width of what joins the parts of an area, in metres.
const BRIDGE: f64 = 0.001;
/// Half the width of what opens its holes.
const SLIT: f64 = 0.0002;
const SLITS_TRIED: usize = 64;

type Loop = Vec<Point>;
/// An outer loop and then its holes.
type Region = Vec<Loop>;

/// Polygons that cover the inside between them. None if there is no inside.
pub(super) fn pieces(outline: &[Point]) -> Vec<Loop> {
    let mut pieces = Vec::new();
    let mut regions = inside(outline);
    while let Some(mut region) = regions.pop() {
        let mut cuts: Vec<_> = region[1..].iter().filter_map(|hole| line_through(hole)).collect();
        if cuts.is_empty() {
            pieces.push(region.swap_remove(0));
            continue;
        }
        // Through the middle hole, so that each side is left with at most half of them.
        cuts.sort_by(f64::total_cmp);
        let bounds = Rect::around(region[0].iter().copied()).grown(1.0);
        let left = Rect { min: bounds.min, max: Point::new(cuts[cuts.len() / 2], bounds.max.y) };
        for rule in [OverlayRule::Difference, OverlayRule::Intersect] {
            regions.extend(combined(&region, &[left.corners().to_vec()], rule, FillRule::NonZero));
        }
    }
    pieces
}

/// The inside as one polygon, for a door or a zone. Its parts are joined, and its holes opened, by hairlines.
pub(super) fn whole(outline: &[Point]) -> Option<Loop> {
    let mut regions = inside(outline);
    // Where two loops touch, there has to be something left on either side of a slit.
    if regions.iter().flatten().count() > 1 {
        let edges = Segment::around(outline).filter(|edge| edge.a != edge.b);
        let bridges: Vec<_> = edges.map(|edge| band(edge.a, edge.b, BRIDGE)).collect();
        regions = combined(&regions.concat(), &bridges, OverlayRule::Union, FillRule::NonZero);
    }
    let mut region = largest(regions)?;
    while region.len() > 1 {
        region = slit(&region)?;
    }
    region.pop()
}

/// The region with a hole opened to the outside. A slit that would cut it in two is passed over.
fn slit(region: &Region) -> Option<Region> {
    let edges = region[1..].iter().flat_map(|hole| Segment::around(hole));
    let mut starts: Vec<_> = edges.map(|edge| edge.a.midpoint(edge.b)).collect();
    // From the left, where no other hole is in the way.
    starts.sort_by(|a, b| a.x.total_cmp(&b.x));
    for start in starts.into_iter().take(SLITS_TRIED) {
        let ends = Segment::around(&region[0]).map(|edge| edge.closest_point(start));
        let end = ends.min_by(|a, b| a.distance(start).total_cmp(&b.distance(start)))?;
        let mut rest =
            combined(region, &[band(start, end, SLIT)], OverlayRule::Difference, FillRule::NonZero);
        if rest.len() == 1 && rest[0].len() < region.len() {
            return rest.pop();
        }
    }
    None
}

/// A box that reaches `reach` past the line from `a` to `b` on every side.
pub(super) fn band(a: Point, b: Point, reach: f64) -> Loop {
    let along = (b - a).normalize_or(Point::X) * reach;
    let across = along.perp();
    vec![a - along - across, b + along - across, b + along + across, a - along + across]
}

fn inside(outline: &[Point]) -> Vec<Region> {
    combined(&[outline.to_vec()], &[], OverlayRule::Subject, FillRule::EvenOdd)
}

/// Rounding can chip crumbs off a region.
fn largest(regions: Vec<Region>) -> Option<Region> {
    let area =
        |region: &Region| Segment::around(&region[0]).map(|edge| edge.a.perp_dot(edge.b)).sum::<f64>().abs();
    regions.into_iter().max_by(|a, b| area(a).total_cmp(&area(b)))
}

/// The x of an upright line that parts a hole, unless the lattice has none.
fn line_through(hole: &[Point]) -> Option<f64> {
    let Rect { min, max } = Rect::around(hole.iter().copied());
    let x = (min.x.midpoint(max.x) * STEPS).round() / STEPS;
    (min.x < x && x < max.x).then_some(x)
}

fn combined(subject: &[Loop], clip: &[Loop], rule: OverlayRule, fill: FillRule) -> Vec<Region> {
    let to_lattice =
        |point: &Point| IntPoint::new((point.x * STEPS).round() as i64, (point.y * STEPS).round() as i64);
    let to_metres = |point: &IntPoint<i64>| Point::new(point.x as f64, point.y as f64) / STEPS;
    let mut overlay = Overlay::<i64>::new(subject.iter().chain(clip).map(Vec::len).sum());
    // No loop of the result may touch itself.
    overlay.options.ogc = true;
    for (loops, role) in [(subject, ShapeType::Subject), (clip, ShapeType::Clip)] {
        for corners in loops {
            overlay.add_path_iter(corners.iter().map(to_lattice), role);
        }
    }
    let mut regions = Vec::new();
    for region in overlay.overlay(rule, fill) {
        regions.push(region.iter().map(|corners| corners.iter().map(to_metres).collect()).collect());
    }
    regions
}
