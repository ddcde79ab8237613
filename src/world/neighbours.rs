//! Finds the discs near a point, in an order that depends only on the discs.

use crate::geometry::Point;

/// Metres. A few bodies wide, so that a contact query reads at most four cells.
const CELL: f64 = 2.0;

/// A spatial hash, rebuilt on every tick. Its size follows the number of discs, not the level's.
pub(super) struct Neighbours {
    /// Where each bucket's entries start; one more than there are buckets.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    pub largest_radius: f64,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    at: Point,
    index: u32,
}

fn cell_of(at: Point) -> [i32; 2] {
    (at / CELL).floor().to_array().map(|coordinate| coordinate as i32)
}

impl Neighbours {
    /// Each disc is its number, its centre and its radius.
    pub fn new(discs: impl Iterator<Item = (u32, Point, f64)> + Clone) -> Self {
        let (count, largest_radius) = discs
            .clone()
            .fold((0usize, 0.0), |(count, largest), (.., radius)| (count + 1, radius.max(largest)));
        if count == 0 {
            return Self { starts: Vec::new(), entries: Vec::new(), largest_radius };
        }
        let mut grid = Self {
            starts: vec![0; (2 * count).next_power_of_two() + 1],
            entries: vec![Entry::default(); count],
            largest_radius,
        };
        for (_, at, _) in discs.clone() {
            let bucket = grid.bucket(cell_of(at));
            grid.starts[bucket] += 1;
        }
        for bucket in 1..grid.starts.len() {
            grid.starts[bucket] += grid.starts[bucket - 1];
        }
        for (index, at, _) in discs {
            let bucket = grid.bucket(cell_of(at));
            grid.starts[bucket] -= 1;
            grid.entries[grid.starts[bucket] as usize] = Entry { at, index };
        }
        grid
    }

    fn bucket(&self, [x, y]: [i32; 2]) -> usize {
        // Cells along a row stay side by side in memory.
        (x as usize).wrapping_add((y as usize).wrapping_mul(40_503)) & (self.starts.len() - 2)
    }

    /// The discs whose centres are within `range` of `centre`.
    pub fn within(&self, centre: Point, range: f64) -> impl Iterator<Item = u32> {
        let ([left, top], [right, bottom]) = (cell_of(centre - range), cell_of(centre + range));
        let scans_all = (right - left + 1) as usize * (bottom - top + 1) as usize > self.entries.len();
        let cells = (top..=bottom)
            .take_while(move |_| !scans_all)
            .flat_map(move |y| (left..=right).map(move |x| [x, y]));
        let in_cells = cells.flat_map(move |cell| {
            let bucket = self.bucket(cell);
            let entries = &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
            entries.iter().filter(move |entry| cell_of(entry.at) == cell)
        });
        let candidates = in_cells.chain(if scans_all { &self.entries[..] } else { &[] });
        candidates
            .filter(move |entry| entry.at.distance_squared(centre) <= range * range)
            .map(|entry| entry.index)
    }
}
