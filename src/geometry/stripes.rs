//! Tells in a few instructions that an area is clear of a few scattered boxes.

use super::{Point, Rect};

const STRIPES: usize = 256;

/// The boxes' bounds are cut into stripes along each axis. An area can overlap a box only if it lies on a
/// stripe of each axis that a box lies on.
pub(super) struct Stripes {
    bounds: Rect,
    per_metre: Point,
    /// For each axis, how many stripes before each hold a box.
    taken_before: [[u16; STRIPES + 1]; 2],
}

impl Stripes {
    pub fn new(boxes: &[Rect]) -> Self {
        let bounds = Rect::around(boxes.iter().flat_map(|rect| [rect.min, rect.max]));
        let per_metre = STRIPES as f64 / (bounds.max - bounds.min).max(Point::ONE);
        let mut stripes = Self { bounds, per_metre, taken_before: [[0; _]; 2] };
        for axis in 0..2 {
            let mut is_taken = [false; STRIPES];
            for rect in boxes {
                is_taken[stripes.of(rect.min, axis)..=stripes.of(rect.max, axis)].fill(true);
            }
            for (stripe, is_taken) in is_taken.into_iter().enumerate() {
                stripes.taken_before[axis][stripe + 1] =
                    stripes.taken_before[axis][stripe] + u16::from(is_taken);
            }
        }
        stripes
    }

    #[inline]
    fn of(&self, p: Point, axis: usize) -> usize {
        usize::from(((p[axis] - self.bounds.min[axis]) * self.per_metre[axis]) as u8)
    }

    #[inline]
    pub fn may_overlap(&self, area: Rect) -> bool {
        let has_any = |axis: usize| {
            let taken_before = &self.taken_before[axis];
            taken_before[self.of(area.max, axis) + 1] > taken_before[self.of(area.min, axis)]
        };
        self.bounds.overlaps(area) && has_any(0) && has_any(1)
    }
}
