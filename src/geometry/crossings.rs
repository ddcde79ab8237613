//! Counts where walls cross, which is far cheaper than fusing them to find out.

use super::{BoxTree, Point, Rect, Segment, turn};

/// How often the edges of `loops` cross or end on each other and the sides of `cells`, which do not
/// overlap. Fusing makes a corner of each such place. Counting stops soon after `enough`.
pub(crate) fn count_crossings<'a>(
    loops: impl Iterator<Item = &'a [Point]>,
    cells: &[Rect],
    enough: usize,
) -> usize {
    let mut edges: Vec<Segment> = loops.flat_map(Segment::around).collect();
    edges.sort_unstable_by_key(|edge| [edge.a.x, edge.a.y, edge.b.x, edge.b.y].map(f64::to_bits));
    edges.dedup();
    let loop_edges = edges.len();
    for cell in cells {
        edges.extend(Segment::around(&cell.corners()));
    }
    let tree = BoxTree::new(edges.iter().map(Segment::bounds));
    let mut count = 0;
    for (first, edge) in edges[..loop_edges].iter().enumerate() {
        tree.along(*edge, super::TOUCH, |second, _| {
            let other = &edges[second];
            count += usize::from(second > first && splits(edge, other));
        });
        if count > enough {
            break;
        }
    }
    count
}

/// Whether they cross, or one starts part of the way along the other.
fn splits(a: &Segment, b: &Segment) -> bool {
    let starts_on = |edge: &Segment, line: &Segment| {
        ![line.a, line.b].contains(&edge.a)
            && line.bounds().contains(edge.a)
            && turn(line.a, line.b, edge.a) == 0.0
    };
    (straddles(a, b) && straddles(b, a)) || starts_on(a, b) || starts_on(b, a)
}

/// Whether the ends of `edge` are on opposite sides of `line`.
fn straddles(edge: &Segment, line: &Segment) -> bool {
    turn(line.a, line.b, edge.a) * turn(line.a, line.b, edge.b) < 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_that_split_each_other_are_counted_and_shared_corners_are_not() {
        let rect = |x, y, w, h| Rect { min: Point::new(x, y), max: Point::new(x + w, y + h) };
        let (across, down, beside) = (rect(0., 2., 5., 1.), rect(2., 0., 1., 5.), rect(5., 2., 1., 1.));
        let count = |walls: &[Rect], cells: &[Rect]| {
            let loops: Vec<_> = walls.iter().map(Rect::corners).collect();
            count_crossings(loops.iter().map(|corners| &corners[..]), cells, usize::MAX)
        };
        assert_eq!(count(&[across, down, beside, down], &[]), 4);
        assert_eq!(count(&[across], &[down]), 4);
        assert_eq!(count(&[across, beside], &[]), 0);
        assert_eq!(count(&[across, rect(1., 3., 1., 1.)], &[]), 2);
    }
}
