//! Finds the discs near a point, in an order that depends only on the discs.

use crate::geometry::{Point, Rect};

/// Metres. A few bodies wide, so that a contact query reads at most two rows.
const CELL: f64 = 2.0;
/// Buckets from one row of cells to the next. Cells along a row stay side by side in memory.
const ROW_STRIDE: usize = 40_503;

const BATCH: usize = 32;

/// A spatial hash, rebuilt on every tick. Its size follows the number of discs, not the level's.
#[derive(Default)]
pub(in crate::world) struct Neighbours {
    /// Where each bucket's entries start; one more than there are buckets.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    pub largest_radius: f64,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    at: Point,
    index: u32,
    /// Of its cell. Cells of other rows share its bucket.
    row: i32,
}

#[inline]
fn cell_of(at: Point) -> [i32; 2] {
    // As `floor`, which is a call into the C library on a processor of unknown age.
    let floor = |cells: f64| (cells as i32).saturating_sub(i32::from(f64::from(cells as i32) > cells));
    [floor(at.x / CELL), floor(at.y / CELL)]
}

impl Neighbours {
    /// Each disc is its number, its centre and its radius.
    pub fn new(discs: impl Iterator<Item = (u32, Point, f64)>) -> Self {
        let mut largest_radius = 0.0;
        let mut placed = Vec::with_capacity(discs.size_hint().1.unwrap_or(0));
        for (index, at, radius) in discs {
            let [column, row] = cell_of(at);
            placed.push((Entry { at, index, row }, column));
            if radius > largest_radius {
                largest_radius = radius;
            }
        }
        if placed.is_empty() {
            return Self::default();
        }
        let mut grid = Self {
            starts: vec![0; (2 * placed.len()).next_power_of_two() + 1],
            entries: vec![Entry::default(); placed.len()],
            largest_radius,
        };
        for (entry, column) in &placed {
            let bucket = grid.bucket([*column, entry.row]);
            grid.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut grid.starts {
            total += *start;
            *start = total;
        }
        for (entry, column) in placed {
            let bucket = grid.bucket([column, entry.row]);
            grid.starts[bucket] -= 1;
            grid.entries[grid.starts[bucket] as usize] = entry;
        }
        grid
    }

    fn bucket(&self, [x, y]: [i32; 2]) -> usize {
        (x as usize).wrapping_add((y as usize).wrapping_mul(ROW_STRIDE)) & (self.starts.len() - 2)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The discs whose centres are within `range` of `centre`.
    pub fn within(&self, centre: Point, range: f64) -> impl Iterator<Item = u32> {
        self.within_area(centre, range, Rect { min: centre - range, max: centre + range })
            .map(|(index, _)| index)
    }

    /// The discs that overlap `area`, and perhaps some others.
    pub fn around(&self, area: Rect) -> impl Iterator<Item = u32> {
        self.within_area(area.min, f64::INFINITY, area.grown(self.largest_radius)).map(|(index, _)| index)
    }

    /// Those within `range` that are in `area`, and perhaps some others, each with its centre.
    #[inline]
    pub fn within_area(&self, centre: Point, range: f64, area: Rect) -> Within<'_> {
        let ([left, top], [right, bottom]) = (cell_of(area.min), cell_of(area.max));
        let cells = |from: i32, to: i32| (i64::from(to) - i64::from(from) + 1).max(0) as usize;
        let (width, rows) = (cells(left, right), cells(top, bottom));
        let scans_all = width.saturating_mul(rows) > self.entries.len();
        Within {
            grid: self,
            centre,
            range_squared: range * range,
            left,
            width,
            row: (!scans_all).then_some(top.wrapping_sub(1)),
            rows_left: if scans_all || width == 0 { 0 } else { rows },
            run: if scans_all { self.entries.iter() } else { [].iter() },
            wrapped: &[],
        }
    }
}

/// Reads a row of cells at a time, as they are one run of entries.
pub(in crate::world) struct Within<'a> {
    grid: &'a Neighbours,
    centre: Point,
    range_squared: f64,
    left: i32,
    width: usize,
    /// The one being read; `None` if it is quicker to read every entry.
    row: Option<i32>,
    rows_left: usize,
    run: std::slice::Iter<'a, Entry>,
    /// The rest of a row that runs off the end of the buckets.
    wrapped: &'a [Entry],
}

impl Within<'_> {
    #[inline]
    fn next_run(&mut self) -> Option<()> {
        if !self.wrapped.is_empty() {
            self.run = std::mem::take(&mut self.wrapped).iter();
            return Some(());
        }
        self.rows_left = self.rows_left.checked_sub(1)?;
        let (Neighbours { starts, entries, .. }, row) = (self.grid, self.row?.wrapping_add(1));
        let (first, buckets) = (self.grid.bucket([self.left, row]), starts.len() - 1);
        let end = first + self.width;
        self.row = Some(row);
        self.run = entries[starts[first] as usize..starts[end.min(buckets)] as usize].iter();
        if end > buckets {
            self.wrapped = &entries[..starts[end - buckets] as usize];
        }
        Some(())
    }
}

impl Within<'_> {
    /// How many entries there are to read, in range or not.
    pub fn work(mut self) -> usize {
        let mut work = self.run.len();
        while self.next_run().is_some() {
            work += self.run.len();
        }
        work
    }

    /// Hands over those that `passes` takes, a batch at a time. Sifting has no branch for the processor to
    /// guess wrong, and a batch can be fetched from memory all at once.
    #[inline]
    pub fn sift(mut self, passes: impl Fn(Point) -> bool, mut take: impl FnMut(&[u32])) {
        let (mut batch, mut count) = ([0; BATCH], 0);
        loop {
            let (row, any_row) = (self.row.unwrap_or(0), self.row.is_none());
            for entry in self.run.by_ref() {
                let is_in_range = entry.at.distance_squared(self.centre) <= self.range_squared;
                batch[count % BATCH] = entry.index;
                count += usize::from(is_in_range & (any_row | (entry.row == row)) & passes(entry.at));
                if count == BATCH {
                    take(&batch);
                    count = 0;
                }
            }
            if self.next_run().is_none() {
                return take(&batch[..count]);
            }
        }
    }
}

impl Iterator for Within<'_> {
    type Item = (u32, Point);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            for entry in self.run.by_ref() {
                if entry.at.distance_squared(self.centre) <= self.range_squared
                    && self.row.is_none_or(|row| row == entry.row)
                {
                    return Some((entry.index, entry.at));
                }
            }
            self.next_run()?;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    #[test]
    fn each_disc_in_range_is_found_once() {
        let rng = &mut Pcg32::seed_from_u64(1);
        for (count, side) in [(0, 9.0), (3, 9.0), (40, 20.0), (300, 60.0), (300, 900.0)] {
            let mut place = || (Point::new(rng.random(), rng.random()) - 0.2) * side;
            let discs: Vec<_> = (0..count).map(|index| (index, place(), 0.4)).collect();
            let grid = Neighbours::new(discs.iter().copied());
            for range in [0.0, 1.0, 3.0, 12.0, 200.0, 1e12].into_iter().cycle().take(120) {
                let centre = place();
                let mut found: Vec<_> = grid.within(centre, range).collect();
                found.sort_unstable();
                let near = discs.iter().filter(|(_, at, _)| at.distance(centre) <= range);
                assert_eq!(found, near.map(|disc| disc.0).collect::<Vec<_>>(), "{range} from {centre}");
            }
        }
    }
}
