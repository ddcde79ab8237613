//! Walls given as square cells.

use super::{Point, Rect};

/// Square cells, each wall or floor. Cell (0, 0) has its top-left corner at the origin.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    cell: f64,
    columns: usize,
    rows: usize,
    is_wall: Vec<bool>,
}

impl Grid {
    /// `cell` is a cell's side in metres and `is_wall` is row-major. Missing cells are floor.
    pub(crate) fn new(cell: f64, columns: usize, rows: usize, is_wall: Vec<bool>) -> Grid {
        let rows = if columns == 0 { 0 } else { rows.min(is_wall.len().div_ceil(columns)) };
        Grid { cell, columns: columns.min(is_wall.len()), rows, is_wall }
    }

    /// False outside the grid.
    #[cfg(test)]
    pub(crate) fn is_wall(&self, column: usize, row: usize) -> bool {
        column < self.columns
            && row < self.rows
            && self.is_wall.get(row * self.columns + column) == Some(&true)
    }

    /// The corners of the walls' outline. Where two cells touch diagonally there are two.
    pub(crate) fn corner_count(&self) -> usize {
        // Two rows at a time, each with floor before and after it.
        let (mut above, mut below) = (vec![false; self.columns + 2], vec![false; self.columns + 2]);
        let mut count = 0;
        for cells in self.is_wall.chunks(self.columns.max(1)).take(self.rows).chain([&[][..]]) {
            std::mem::swap(&mut above, &mut below);
            below.fill(false);
            below[1..=cells.len()].copy_from_slice(cells);
            let lefts = above.iter().zip(&below);
            for ((&a, &b), (&c, &d)) in lefts.clone().zip(lefts.skip(1)) {
                let is_diagonal = (a != b) & (c != d) & (a != c);
                count += usize::from(a ^ b ^ c ^ d) + 2 * usize::from(is_diagonal);
            }
        }
        count
    }

    /// The wall cells as rectangles that do not overlap: runs in a row, joined to equal runs below.
    pub(crate) fn rects(&self) -> Vec<Rect> {
        let mut rects: Vec<Rect> = Vec::new();
        // By first column: the latest rectangle there, the column it stops at and the row below it.
        let mut latest: Vec<Option<(usize, usize, usize)>> = vec![None; self.columns];
        let corner = |column: usize, row: usize| Point::new(column as f64, row as f64) * self.cell;
        for (row, cells) in self.is_wall.chunks(self.columns.max(1)).take(self.rows).enumerate() {
            let mut start = 0;
            for run in cells.chunk_by(|a, b| a == b) {
                let end = start + run.len();
                if run[0] {
                    let index = match latest[start] {
                        Some((index, stop, below)) if (stop, below) == (end, row) => index,
                        _ => {
                            rects.push(Rect::around([corner(start, row)]));
                            rects.len() - 1
                        }
                    };
                    rects[index].max = corner(end, row + 1);
                    latest[start] = Some((index, end, row + 1));
                }
                start = end;
            }
        }
        rects
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_merge_into_rectangles_and_diagonals_count_twice() {
        let grid = Grid::new(0.5, 3, 3, "##.##...#".chars().map(|c| c == '#').collect());
        let square = |min: f64, max: f64| Rect { min: Point::splat(min), max: Point::splat(max) };
        assert_eq!(grid.rects(), [square(0.0, 1.0), square(1.0, 1.5)]);
        assert_eq!(grid.corner_count(), 8);
        assert!(grid.is_wall(2, 2) && !grid.is_wall(2, 0) && !grid.is_wall(3, 0));
    }
}
