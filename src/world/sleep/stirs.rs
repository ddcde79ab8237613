//! When something last changed in each part of a level.

use crate::geometry::{Point, Rect};

/// Cells along a side. In a larger level, those that are this far apart share a stamp, which only wakes too many.
const MOST_CELLS: usize = 1024;
/// An area of more cells than this is not read cell by cell.
const MOST_READ: usize = 256;

/// Counts the steps that a [`Sleep`](super::Sleep) has seen, from 1.
pub(super) type Round = u32;

pub(super) struct Stirs {
    per_metre: f64,
    /// A power of two.
    side: usize,
    stamps: Vec<Round>,
    /// The last round in which all was stirred, and in which anything was.
    everywhere: Round,
    anywhere: Round,
}

/// The first cell of an area, and how many columns and rows it has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    first: [u16; 2],
    size: [u16; 2],
}

impl Stirs {
    /// `cell` is a cell's side in metres.
    pub fn new(cell: f64, level: Point) -> Self {
        let side = ((level.max_element() / cell) as usize + 1).next_power_of_two().min(MOST_CELLS);
        Self { per_metre: cell.recip(), side, stamps: Vec::new(), everywhere: 0, anywhere: 0 }
    }

    /// What lies before the level's start is in its first cells.
    #[inline]
    pub fn cells_of(&self, area: Rect) -> Cells {
        let [first, last] =
            [area.min, area.max].map(|at| (at * self.per_metre).to_array().map(|it| it as u16));
        Cells { first, size: [0, 1].map(|axis| (last[axis] - first[axis]).min(self.side as u16 - 1) + 1) }
    }

    #[inline]
    pub fn place_of(&self, at: Point) -> u32 {
        let [column, row] = self.cells_of(Rect { min: at, max: at }).first;
        self.place(column.into(), row.into()) as u32
    }

    #[inline]
    fn place(&self, column: usize, row: usize) -> usize {
        (row & (self.side - 1)) * self.side + (column & (self.side - 1))
    }

    pub fn stir_all(&mut self, round: Round) {
        self.everywhere = round;
        self.anywhere = round;
    }

    pub fn is_all_stirred(&self, round: Round) -> bool {
        self.everywhere == round
    }

    #[inline]
    pub fn stir(&mut self, area: Rect, round: Round) {
        if self.stamps.is_empty() {
            self.stamps = vec![0; self.side * self.side];
        }
        let Cells { first, size } = self.cells_of(area);
        for row in (usize::from(first[1])..).take(size[1].into()) {
            for column in (usize::from(first[0])..).take(size[0].into()) {
                let place = self.place(column, row);
                self.stamps[place] = round;
            }
        }
        self.anywhere = round;
    }

    #[inline]
    pub fn is_stirred_in(&self, place: u32, round: Round) -> bool {
        self.everywhere == round || self.stamps.get(place as usize) == Some(&round)
    }

    pub fn is_stirred_after(&self, Cells { first, size }: Cells, round: Round) -> bool {
        if self.anywhere <= round {
            return false;
        }
        if self.everywhere > round || usize::from(size[0]) * usize::from(size[1]) > MOST_READ {
            return true;
        }
        let mut latest = 0;
        for row in (usize::from(first[1])..).take(size[1].into()) {
            for column in (usize::from(first[0])..).take(size[0].into()) {
                latest = latest.max(self.stamps[self.place(column, row)]);
            }
        }
        latest > round
    }
}
