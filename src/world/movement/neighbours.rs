//! Finds the discs near a point, in an order that depends only on the discs.

use std::cmp::Reverse;

use crate::geometry::{Point, Rect};

/// Metres. A few bodies wide, so that a contact query reads at most two rows.
const CELL: f64 = 2.0;
/// Buckets from one row of cells to the next. Cells along a row stay side by side in memory.
const ROW_STRIDE: usize = 40_503;

const BATCH: usize = 32;

/// A spatial hash. Its size follows the number of discs, not the level's.
#[derive(Default)]
pub(in crate::world) struct Neighbours {
    /// Where each bucket's entries start; one more than there are buckets.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// Room for the next version of those.
    spare: Vec<Entry>,
    pub largest_radius: f64,
    /// How many discs have that.
    largest_count: usize,
}

/// A centre and a radius.
pub(in crate::world) type Disc = (Point, f64);

/// What has become of one disc.
pub(in crate::world) struct Change {
    pub index: u32,
    /// Where it is in the hash, if it is.
    pub before: Option<Disc>,
    pub after: Option<Disc>,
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

fn buckets_for(discs: usize) -> usize {
    (2 * discs).next_power_of_two()
}

impl Neighbours {
    /// Each disc is its number, its centre and its radius.
    pub fn new(discs: impl Iterator<Item = (u32, Point, f64)>) -> Self {
        let (mut largest_radius, mut largest_count) = (0.0, 0);
        let mut placed = Vec::with_capacity(discs.size_hint().1.unwrap_or(0));
        for (index, at, radius) in discs {
            let [column, row] = cell_of(at);
            placed.push((Entry { at, index, row }, column));
            if radius > largest_radius {
                largest_radius = radius;
                largest_count = 0;
            }
            largest_count += usize::from(radius == largest_radius);
        }
        if placed.is_empty() {
            return Self::default();
        }
        let mut grid = Self {
            starts: vec![0; buckets_for(placed.len()) + 1],
            entries: vec![Entry::default(); placed.len()],
            spare: Vec::new(),
            largest_radius,
            largest_count,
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

    /// Makes it what [`Self::new`] would give now, if that was given the discs in the order of their numbers.
    /// False if it has to be made anew.
    pub fn update(&mut self, changes: impl Iterator<Item = Change>) -> bool {
        // Each is a place among the entries and a bucket, with the entry that goes before that place, or with none
        // if the one there goes.
        let mut edits = Vec::new();
        for Change { index, before, after } in changes {
            if self.is_empty() {
                if after.is_some() {
                    return false;
                }
                continue;
            }
            if after.is_some_and(|(_, radius)| radius > self.largest_radius) {
                return false;
            }
            let [old, new] = [before, after].map(|disc| disc.map(|(at, _)| self.slot_for(index, at)));
            let old = old.filter(|&(place, bucket)| {
                place < self.starts[bucket + 1] as usize && self.entries[place].index == index
            });
            let is_largest =
                |disc: Option<Disc>| disc.is_some_and(|(_, radius)| radius == self.largest_radius);
            self.largest_count += usize::from(is_largest(after));
            self.largest_count -= usize::from(old.is_some() && is_largest(before));
            let entry = after.map(|(at, _)| Entry { at, index, row: cell_of(at)[1] });
            if let Some(((place, _), entry)) = old.zip(entry).filter(|_| old == new) {
                self.entries[place] = entry;
                continue;
            }
            edits.extend(old.map(|slot| (slot, None)));
            edits.extend(new.map(|slot| (slot, entry)));
        }
        if edits.is_empty() {
            return self.is_empty() || self.largest_count > 0;
        }
        let added = edits.iter().filter(|(_, entry)| entry.is_some()).count();
        let len = self.len() + 2 * added - edits.len();
        if self.largest_count == 0 || buckets_for(len) != buckets_for(self.len()) {
            return false;
        }
        edits.sort_unstable_by_key(|&((place, bucket), entry)| {
            (bucket, place, Reverse(entry.map(|entry: Entry| entry.index)))
        });
        self.splice(&edits, len);
        true
    }

    /// Its place among the entries, which in a bucket fall by number, and its bucket.
    fn slot_for(&self, index: u32, at: Point) -> (usize, usize) {
        let bucket = self.bucket(cell_of(at));
        let (start, end) = (self.starts[bucket] as usize, self.starts[bucket + 1] as usize);
        (start + self.entries[start..end].partition_point(|entry| entry.index > index), bucket)
    }

    /// `edits` are in order, and leave `len` entries.
    fn splice(&mut self, edits: &[((usize, usize), Option<Entry>)], len: usize) {
        let mut entries = std::mem::take(&mut self.spare);
        entries.clear();
        entries.reserve(len);
        let (mut copied, mut shifted, mut shift) = (0, 0, 0);
        for &((place, bucket), entry) in edits {
            entries.extend_from_slice(&self.entries[copied..place]);
            entries.extend(entry);
            copied = place + usize::from(entry.is_none());
            self.shift_starts(shifted..bucket + 1, shift);
            shifted = bucket + 1;
            shift += if entry.is_some() { 1 } else { -1 };
        }
        entries.extend_from_slice(&self.entries[copied..]);
        self.shift_starts(shifted..self.starts.len(), shift);
        self.spare = std::mem::replace(&mut self.entries, entries);
    }

    fn shift_starts(&mut self, buckets: std::ops::Range<usize>, by: i32) {
        if by != 0 {
            for start in &mut self.starts[buckets] {
                *start = start.wrapping_add_signed(by);
            }
        }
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
    /// guess wrong, and a batch can be fetched from memory all at once. `take` gives whether it wants more.
    #[inline]
    pub fn sift(mut self, passes: impl Fn(Point) -> bool, mut take: impl FnMut(&[u32]) -> bool) {
        let (mut batch, mut count) = ([0; BATCH], 0);
        loop {
            let (row, any_row) = (self.row.unwrap_or(0), self.row.is_none());
            for entry in self.run.by_ref() {
                let is_in_range = entry.at.distance_squared(self.centre) <= self.range_squared;
                batch[count % BATCH] = entry.index;
                count += usize::from(is_in_range & (any_row | (entry.row == row)) & passes(entry.at));
                if count == BATCH {
                    if !take(&batch) {
                        return;
                    }
                    count = 0;
                }
            }
            if self.next_run().is_none() {
                take(&batch[..count]);
                return;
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
    fn an_update_gives_what_building_anew_does() {
        let rng = &mut Pcg32::seed_from_u64(1);
        let disc = |rng: &mut Pcg32| {
            let radius = if rng.random_bool(0.02) { 0.9 } else { 0.4 };
            rng.random_bool(0.8).then(|| (Point::new(rng.random(), rng.random()) * 12.0, radius))
        };
        let build = |discs: &[Option<Disc>]| {
            Neighbours::new((0..).zip(discs).filter_map(|(index, disc)| disc.map(|it| (index, it.0, it.1))))
        };
        let layout = |grid: &Neighbours| {
            let entries: Vec<_> = grid.entries.iter().map(|it| (it.index, it.at, it.row)).collect();
            (grid.starts.clone(), entries, grid.largest_radius, grid.largest_count)
        };
        let mut updates = 0;
        for count in [1, 5, 80, 200] {
            let mut discs: Vec<_> = (0..count).map(|_| disc(rng)).collect();
            let mut grid = build(&discs);
            for _ in 0..150 {
                let mut changes = Vec::new();
                for (index, known) in (0..).zip(&mut discs) {
                    if rng.random_bool(0.2) {
                        // One that was not there may be looked for all the same.
                        let before = known.or_else(|| disc(rng));
                        *known = disc(rng);
                        changes.push(Change { index, before, after: *known });
                    }
                }
                if grid.update(changes.into_iter()) {
                    assert_eq!(layout(&grid), layout(&build(&discs)));
                    updates += 1;
                } else {
                    grid = build(&discs);
                }
            }
        }
        assert!(updates > 300, "{updates}");
    }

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
