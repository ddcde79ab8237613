//! Merges overlapping loops into clean ones, in integers so that the result is never inconsistent.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::{Beyond, Point, within_range};

/// Lattice steps to the metre. A power of ten, so that decimal coordinates come back unchanged
/// and walls that touch on paper touch here.
const STEPS: f64 = 1e7;

type LatticePoint = IntPoint<i64>;

/// The border of the free space, as loops with the free space on their left.
///
/// The given loops may cross themselves and each other. Each adds one to the count of the places
/// it encloses on its left, and takes one from those it encloses on its right. The count starts
/// at one if `beyond` is free and at zero if not; a place is free if its count is positive.
pub(super) fn fuse<L: AsRef<[Point]>>(loops: &[L], beyond: Beyond) -> Vec<Vec<Point>> {
    let mut overlay = Overlay::<i64>::new(loops.iter().map(|corners| corners.as_ref().len()).sum());
    overlay.options = IntOverlayOptions::keep_output_points();
    for corners in loops {
        overlay.add_path_iter(corners.as_ref().iter().map(|&p| to_lattice(p)), ShapeType::Subject);
    }
    let rule = if beyond == Beyond::Solid { FillRule::Positive } else { FillRule::Negative };
    let mut fused: Vec<_> = overlay.overlay(OverlayRule::Subject, rule).into_iter().flatten().collect();
    if beyond == Beyond::Free {
        for corners in fused.iter_mut() {
            corners.reverse();
        }
    }
    let junctions = junctions(&fused);
    fused.iter().map(|corners| without_straight_corners(corners, &junctions)).collect()
}

fn to_lattice(p: Point) -> LatticePoint {
    let steps = (within_range(p) * STEPS).round();
    IntPoint::new(steps.x as i64, steps.y as i64)
}

/// The places that the border passes more than once, sorted.
fn junctions(loops: &[Vec<LatticePoint>]) -> Vec<(i64, i64)> {
    let mut all: Vec<_> = loops.iter().flatten().map(|p| (p.x, p.y)).collect();
    all.sort_unstable();
    all.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect()
}

/// Junctions stay even when straight: edges must meet at their ends, or rounding could part them.
fn without_straight_corners(corners: &[LatticePoint], junctions: &[(i64, i64)]) -> Vec<Point> {
    let count = corners.len();
    let matters = |&i: &usize| {
        let (a, b, c) = (corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]);
        i128::from(b.x - a.x) * i128::from(c.y - b.y) != i128::from(b.y - a.y) * i128::from(c.x - b.x)
            || junctions.binary_search(&(b.x, b.y)).is_ok()
    };
    (0..count).filter(matters).map(|i| Point::new(corners[i].x as f64, corners[i].y as f64) / STEPS).collect()
}
