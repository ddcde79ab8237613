//! How far from every wall each small square of a level is at least.
//!
//! Most questions about walls are asked in the open, where this answers them without a search. It only
//! ever spares work: no answer depends on which squares have been measured so far.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Outline, Point};

/// Metres. Squares are larger in a level that would have too many.
const SMALLEST_SIDE: f64 = 0.5;
const MOST_SQUARES: f64 = 4e6;
/// A level of few walls is quick to search, and needs few squares.
const SQUARES_PER_EDGE: f64 = 256.0;
/// A clearance is kept in this many parts of a square's side.
const STEPS_PER_SIDE: f64 = 24.0;
/// A little over half a square's diagonal, in sides. The excess covers all rounding.
const TO_CORNER: f64 = 0.71;
/// In sides. Measuring further costs more than it saves.
const WIDEST: f64 = 10.0;
const UNMEASURED: u8 = 0;

#[derive(Debug)]
pub(super) struct ClearanceGrid {
    side: f64,
    per_metre: f64,
    columns: usize,
    /// The level's size, in sides.
    extent: Point,
    /// One more than the clearance of each centre, in steps. Each is measured when it is first asked for.
    squares: Box<[AtomicU8]>,
}

impl ClearanceGrid {
    pub fn new(size: Point, outline: &Outline) -> Self {
        let size = size.max(Point::ZERO);
        let most = (SQUARES_PER_EDGE * outline.edges().len().max(1) as f64).min(MOST_SQUARES);
        let side = (size.element_product() / most).sqrt().max(size.max_element() / most).max(SMALLEST_SIDE);
        let per_metre = side.recip();
        let extent = size * per_metre;
        let [columns, rows] = extent.to_array().map(|sides| sides as usize + 1);
        let squares = std::iter::repeat_with(|| AtomicU8::new(UNMEASURED)).take(columns * rows).collect();
        Self { side, per_metre, columns, extent, squares }
    }

    /// No wall is this near to `p`, unless it is 0. It tries harder if it would give less than `wanted`.
    #[inline]
    pub fn at(&self, p: Point, wanted: f64, outline: &Outline) -> f64 {
        let place = p * self.per_metre;
        if !(place.cmpge(Point::ZERO).all() && place.cmplt(self.extent).all()) {
            return 0.0;
        }
        let room = (self.of_centre(place.x as u32, place.y as u32, outline) - TO_CORNER) * self.side;
        if room > wanted { room } else { self.near_a_wall(place, outline) }
    }

    /// The most that any of the four centres round a place shows.
    fn near_a_wall(&self, place: Point, outline: &Outline) -> f64 {
        let [first, last] = [place - 0.5, (place + 0.5).min(self.extent)].map(|corner| corner.as_uvec2());
        let mut most = 0.0;
        for (column, row) in [(first.x, first.y), (last.x, first.y), (first.x, last.y), (last.x, last.y)] {
            let centre = Point::new(column.into(), row.into()) + 0.5;
            let room = self.of_centre(column, row, outline) - centre.distance(place) - 1e-3;
            most = if room > most { room } else { most };
        }
        most * self.side
    }

    /// In sides.
    #[inline]
    fn of_centre(&self, column: u32, row: u32, outline: &Outline) -> f64 {
        let square = &self.squares[row as usize * self.columns + column as usize];
        let mut steps = square.load(Relaxed);
        if steps == UNMEASURED {
            steps = self.measure(Point::new(column.into(), row.into()), outline);
            square.store(steps, Relaxed);
        }
        f64::from(steps - 1) * STEPS_PER_SIDE.recip()
    }

    /// Measures every square now, if there are no more than `most`.
    pub fn prepare(&self, most: usize, outline: &Outline) {
        let rows = if self.squares.len() <= most { self.squares.len() / self.columns } else { 0 };
        (0..rows).into_par_iter().for_each(|row| {
            for column in 0..self.columns {
                self.of_centre(column as u32, row as u32, outline);
            }
        });
    }

    #[cold]
    fn measure(&self, square: Point, outline: &Outline) -> u8 {
        let centre = (square + 0.5) * self.side;
        let sides = outline.distance(centre, WIDEST * self.side) * self.per_metre;
        let steps = (sides * STEPS_PER_SIDE) as u8;
        if steps == 0 || outline.contains(centre) { 1 } else { steps.saturating_add(1) }
    }

    /// True only if a disc gets from `a` to `b` well clear of the walls. It strides from clearing to
    /// clearing, and gives up where they are small.
    #[inline]
    pub fn is_surely_clear(&self, a: Point, b: Point, radius: f64, outline: &Outline) -> bool {
        const MOST_STRIDES: usize = 16;
        let length = a.distance(b);
        let (mut at, mut covered) = (a, 0.0);
        for _ in 0..MOST_STRIDES {
            let stride = self.at(at, radius + self.side, outline) - radius;
            covered += stride;
            if stride > 0.0 && covered > length {
                return true;
            }
            if stride < 0.5 * self.side || !length.is_finite() {
                break;
            }
            at = a.lerp(b, covered / length);
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::geometry::{Polygon, Rect, Solid, direction};

    #[test]
    fn a_clearing_never_promises_more_room_than_there_is() {
        let rng = &mut Pcg32::seed_from_u64(1);
        let (mut promises, mut clear_ways) = (0, 0);
        for size in [Point::new(30.0, 20.0), Point::new(900.0, 70.0)] {
            let place = |rng: &mut Pcg32| (Point::new(rng.random(), rng.random()) * 1.1 - 0.05) * size;
            let wall = |rng: &mut Pcg32| {
                let (at, way) = (place(rng), direction(rng.random_range(0.0..360.0)));
                let corners = Rect { min: Point::ZERO, max: Point::new(0.2, 0.01) * size.x }.corners();
                Polygon::new(corners.map(|corner| at + way.rotate(corner)).to_vec()).unwrap()
            };
            let solid = Solid::new(size, None, &[(); 6].map(|()| wall(rng)));
            let (outline, clearance_grid) = (solid.outline(), ClearanceGrid::new(size, solid.outline()));
            for _ in 0..2000 {
                let (a, radius) = (place(rng), rng.random_range(0.0..0.6));
                let b = a.lerp(place(rng), 0.2);
                let room = if outline.contains(a) { 0.0 } else { outline.distance(a, 1e9) };
                assert!(
                    [0.0, 99.0].iter().all(|&wanted| clearance_grid.at(a, wanted, outline) <= room),
                    "{a}"
                );
                promises += usize::from(clearance_grid.at(a, 0.0, outline) > 0.0);
                if clearance_grid.is_surely_clear(a, b, radius, outline) {
                    assert!(outline.is_clear(a, b, radius), "{a} to {b}");
                    clear_ways += 1;
                }
            }
        }
        assert!(promises > 1500 && clear_ways > 500, "{promises}, {clear_ways}");
    }
}
