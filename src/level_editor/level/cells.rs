//! The cells of a level's grid: what is in each, and painting them.

use serde_json::json;

use super::thing::{Family, Key};
use crate::{
    document::{Json, JsonValue, limits},
    geometry::{Point, Rect},
    workspace::LevelDraft,
};

pub(super) const WALL: char = '#';
pub(super) const FLOOR: char = '.';
/// A grid of at most this many cells is written out in full, so that it reads as a picture.
const MOST_PADDED: usize = 65_536;

/// A column and a row.
pub(super) type Cell = [usize; 2];

impl Key {
    pub(super) fn of_cell([column, row]: Cell) -> Self {
        Self { family: Family::Letters, index: row * limits::GRID_SIDE + column }
    }

    /// Where it is in the grid, if a letter places it.
    pub(super) fn cell(self) -> Option<Cell> {
        let cell = [self.index % limits::GRID_SIDE, self.index / limits::GRID_SIDE];
        (self.family == Family::Letters).then_some(cell)
    }
}

/// The side of a cell, in metres.
pub(super) fn side_of(grid: Option<&Json>) -> f64 {
    grid.and_then(|grid| grid.get("cell")?.as_f64()).unwrap_or(1.0).max(0.01)
}

pub(super) fn grid_of<'a>(draft: &'a LevelDraft) -> Option<&'a Json> {
    draft.field("grid").map(|grid| &**grid)
}

/// A wall, a letter, or else floor.
pub(super) fn symbol_in(grid: Option<&Json>, [column, row]: Cell) -> char {
    let symbol = grid.and_then(|grid| grid.items_of("rows").get(row)?.as_str()?.chars().nth(column));
    symbol.filter(|&symbol| symbol != ' ').unwrap_or(FLOOR)
}

/// What a stroke does to the cells that it crosses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    /// Puts this on bare floor.
    Paint(char),
    /// Takes this away, and nothing else.
    RubOut(char),
    Erase,
}

/// The cells that fit in the level, whether or not its grid has them yet.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells {
    pub side: f64,
    columns: usize,
    rows: usize,
}

impl Cells {
    pub fn of(draft: &LevelDraft, size: Point) -> Self {
        let side = side_of(grid_of(draft));
        let [columns, rows] = size.to_array().map(|m| ((m / side + 1e-6) as usize).min(limits::GRID_SIDE));
        Self { side, columns, rows }
    }

    fn at(&self, point: Point) -> Option<Cell> {
        let [column, row] = (point / self.side).to_array().map(|cells| cells as usize);
        (point.min_element() >= 0.0 && column < self.columns && row < self.rows).then_some([column, row])
    }

    /// The cell that is so many cells from another.
    pub fn beside(&self, [column, row]: Cell, steps: Point) -> Option<Cell> {
        self.at((Point::new(column as f64, row as f64) + steps + 0.5) * self.side)
    }

    pub fn square_at(&self, point: Point) -> Option<Rect> {
        let min = Point::from_array(self.at(point)?.map(|cells| cells as f64)) * self.side;
        Some(Rect { min, max: min + self.side })
    }

    /// For a stroke of `symbol` that starts at a point.
    pub fn brush(&self, draft: &LevelDraft, symbol: char, start: Point) -> Brush {
        match self.at(start).map(|cell| symbol_in(grid_of(draft), cell)) {
            _ if symbol == FLOOR => Brush::Erase,
            Some(there) if there == symbol => Brush::RubOut(symbol),
            _ => Brush::Paint(symbol),
        }
    }

    /// Gives whether it had to leave a cell that holds something else.
    pub fn paint(&self, draft: &mut LevelDraft, [from, to]: [Point; 2], brush: Brush, gesture: u64) -> bool {
        let steps = ((from.distance(to) / self.side * 2.0).ceil() as usize).clamp(1, 4 * limits::GRID_SIDE);
        let along = (0..=steps).filter_map(|step| self.at(from.lerp(to, step as f64 / steps as f64)));
        let mut changes = Vec::new();
        let mut was_blocked = false;
        for cell in along {
            match (brush, symbol_in(grid_of(draft), cell)) {
                (Brush::Paint(symbol), FLOOR) => changes.push((cell, symbol)),
                (Brush::Paint(symbol), there) => was_blocked |= there != symbol,
                (Brush::RubOut(symbol), there) if there == symbol => changes.push((cell, FLOOR)),
                (Brush::Erase, there) if there != FLOOR => changes.push((cell, FLOOR)),
                _ => {}
            }
        }
        if !changes.is_empty() {
            let grid = self.written(grid_of(draft), &changes);
            draft.set("grid", Some(grid), Some(gesture));
        }
        was_blocked
    }

    /// A grid with these symbols put in it, in order.
    pub fn written(&self, grid: Option<&Json>, changes: &[(Cell, char)]) -> Json {
        let mut grid = grid.cloned().unwrap_or_else(|| json!({}).into());
        let mut rows = grid.items_of("rows").to_vec();
        let is_small = self.columns * self.rows <= MOST_PADDED;
        let empty = Json::from(".".repeat(if is_small { self.columns } else { 0 }).as_str());
        if is_small && rows.is_empty() {
            rows.resize(self.rows, empty.clone());
        }
        for &([column, row], symbol) in changes {
            rows.resize(rows.len().max(row + 1), empty.clone());
            let mut symbols: Vec<char> = rows[row].as_str().unwrap_or_default().chars().collect();
            symbols.resize(symbols.len().max(column + 1), FLOOR);
            symbols[column] = symbol;
            rows[row].value = JsonValue::Text(symbols.into_iter().collect());
        }
        grid.set("rows", JsonValue::List(rows));
        grid
    }
}
