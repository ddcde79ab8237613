//! Painting the cells of a level's grid.

use serde_json::json;

use crate::{
    document::{Json, JsonValue, limits},
    geometry::{Point, Rect},
    workspace::LevelDraft,
};

/// A grid of at most this many cells is written out in full, so that it reads as a picture.
const MOST_PADDED: usize = 65_536;

/// The cells that fit in the level, whether or not its grid has them yet.
pub(super) struct Cells {
    side: f64,
    columns: usize,
    rows: usize,
}

impl Cells {
    pub fn of(draft: &LevelDraft, size: Point) -> Self {
        let side = draft.field("grid").and_then(|grid| grid.get("cell")?.as_f64()).unwrap_or(1.0).max(0.01);
        let [columns, rows] = size.to_array().map(|m| ((m / side + 1e-6) as usize).min(limits::GRID_SIDE));
        Self { side, columns, rows }
    }

    fn at(&self, point: Point) -> Option<[usize; 2]> {
        let [column, row] = (point / self.side).to_array().map(|cells| cells as usize);
        (point.min_element() >= 0.0 && column < self.columns && row < self.rows).then_some([column, row])
    }

    pub fn square_at(&self, point: Point) -> Option<Rect> {
        let min = Point::from_array(self.at(point)?.map(|cells| cells as f64)) * self.side;
        Some(Rect { min, max: min + self.side })
    }

    pub fn is_wall(&self, draft: &LevelDraft, point: Point) -> bool {
        let cell = |[column, row]: [usize; 2]| {
            draft.field("grid")?.items_of("rows").get(row)?.as_str()?.chars().nth(column)
        };
        self.at(point).and_then(cell) == Some('#')
    }

    /// Makes walls, or floor, of the cells along a stroke.
    pub fn paint(&self, draft: &mut LevelDraft, [from, to]: [Point; 2], is_wall: bool, gesture: u64) {
        let steps = ((from.distance(to) / self.side * 2.0).ceil() as usize).clamp(1, 4 * limits::GRID_SIDE);
        let along = (0..=steps).map(|step| from.lerp(to, step as f64 / steps as f64));
        let cells: Vec<_> =
            along.filter(|&at| self.is_wall(draft, at) != is_wall).filter_map(|at| self.at(at)).collect();
        if cells.is_empty() {
            return;
        }
        let mut grid = draft.field("grid").map_or_else(|| json!({}).into(), |grid| Json::clone(grid));
        let mut rows = grid.items_of("rows").to_vec();
        let is_small = self.columns * self.rows <= MOST_PADDED;
        let empty = Json::from(".".repeat(if is_small { self.columns } else { 0 }).as_str());
        for [column, row] in cells {
            let least = if is_small && rows.is_empty() { self.rows } else { row + 1 };
            rows.resize(rows.len().max(least), empty.clone());
            let mut letters: Vec<char> = rows[row].as_str().unwrap_or_default().chars().collect();
            letters.resize(letters.len().max(column + 1), '.');
            letters[column] = if is_wall { '#' } else { '.' };
            rows[row].value = JsonValue::Text(letters.into_iter().collect());
        }
        grid.set("rows", JsonValue::List(rows));
        draft.set("grid", Some(grid), Some(gesture));
    }
}
