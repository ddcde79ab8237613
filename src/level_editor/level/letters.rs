//! The agents that letters in the grid place. They move by whole cells, and share their letter's entry in the legend.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::json;

use super::{
    LevelTab, Tool,
    cells::{Cell, FLOOR, WALL, grid_of, side_of, symbol_in},
    thing::{Key, Thing},
};
use crate::{
    document::{Json, JsonValue, Member, limits},
    geometry::Point,
    workspace::LevelDraft,
};

/// Each letter with its entry, in the order that the loader takes them.
pub(super) fn legend(grid: Option<&Json>) -> BTreeMap<char, &Json> {
    let members = grid.and_then(|grid| grid.get("legend")).map_or(&[][..], Json::members);
    let entries = members.iter().filter_map(|member| Some((member.key.parse().ok()?, &member.value)));
    entries.filter(|(letter, _)| ![WALL, FLOOR, ' '].contains(letter)).collect()
}

/// What an entry's agents are named after.
pub(super) fn stem(entry: &Json) -> &str {
    entry.text_of("id").or(entry.as_str()).or(entry.text_of("archetype")).unwrap_or("agent")
}

/// In the order of their keys, and named as the loader names them, which is after the `others`.
pub(super) fn read(grid: Option<&Json>, others: &[Thing]) -> Vec<Thing> {
    let mut cells = HashMap::<char, Vec<Cell>>::new();
    let rows = grid.map_or(&[][..], |grid| grid.items_of("rows"));
    for (row, text) in rows.iter().enumerate().take(limits::GRID_SIDE) {
        for (column, symbol) in text.as_str().unwrap_or_default().chars().enumerate().take(limits::GRID_SIDE)
        {
            if ![WALL, FLOOR, ' '].contains(&symbol) {
                cells.entry(symbol).or_default().push([column, row]);
            }
        }
    }
    let taken: HashSet<&str> = others.iter().map(|thing| thing.name.as_str()).collect();
    let side = side_of(grid);
    let mut counts = HashMap::<&str, u32>::new();
    let mut things = Vec::new();
    let mut add = |cell: Cell, name: String| {
        let at = (Point::from_array(cell.map(|cells| cells as f64)) + 0.5) * side;
        things.push(Thing { key: Key::of_cell(cell), name, outline: vec![at], route: Vec::new() });
    };
    for (letter, entry) in legend(grid) {
        let places = cells.remove(&letter).unwrap_or_default();
        if let (Some(id), [only]) = (entry.text_of("id"), &places[..]) {
            add(*only, id.to_owned());
            continue;
        }
        let count = counts.entry(stem(entry)).or_default();
        for cell in places {
            let name = loop {
                *count += 1;
                let name = format!("{}_{count}", stem(entry));
                if !taken.contains(name.as_str()) {
                    break name;
                }
            };
            add(cell, name);
        }
    }
    // A letter that the legend lacks is a mistake, which has to be reached to be mended.
    for (letter, places) in cells {
        for cell in places {
            add(cell, letter.to_string());
        }
    }
    things.sort_by_key(|thing| thing.key);
    things
}

/// Selected letters, and the grid as it was when they were taken up.
pub(super) struct HeldLetters {
    grid: Option<Json>,
    cells: Vec<Cell>,
}

impl LevelTab {
    pub(super) fn held_letters(&self, draft: &LevelDraft) -> HeldLetters {
        let cells: Vec<_> = self.selection.iter().filter_map(|key| key.cell()).collect();
        HeldLetters { grid: grid_of(draft).filter(|_| !cells.is_empty()).cloned(), cells }
    }

    /// Puts copies of them on the nearest side that has room. With none, they stay selected.
    pub(super) fn copy_letters(&mut self, draft: &mut LevelDraft, held: &HeldLetters, gesture: u64) {
        const SIDES: [[f64; 2]; 8] = [
            [1.0, 1.0],
            [1.0, 0.0],
            [0.0, 1.0],
            [-1.0, 0.0],
            [0.0, -1.0],
            [-1.0, 1.0],
            [1.0, -1.0],
            [-1.0, -1.0],
        ];
        let is_free = |cell: Cell| symbol_in(held.grid.as_ref(), cell) == FLOOR;
        let has_room = |steps: &Point| {
            held.cells.iter().all(|&cell| self.cells.beside(cell, *steps).is_some_and(is_free))
        };
        let Some(steps) = SIDES.into_iter().map(Point::from).find(has_room) else {
            self.put_letters(draft, held, Point::ZERO, false, gesture);
            self.message = Some("There is no free cell beside it for a copy.".to_owned());
            return;
        };
        self.put_letters(draft, held, steps, true, gesture);
    }

    /// Puts them, or copies of them, so many cells on, and selects those. With anything in the way, none goes.
    pub(super) fn put_letters(
        &mut self,
        draft: &mut LevelDraft,
        held: &HeldLetters,
        steps: Point,
        copies: bool,
        gesture: u64,
    ) {
        let Some(grid) = &held.grid else { return };
        let left: &[Cell] = if copies { &[] } else { &held.cells };
        let vacated: HashSet<&Cell> = left.iter().collect();
        let is_free = |cell: &Cell| vacated.contains(cell) || symbol_in(Some(grid), *cell) == FLOOR;
        let targets = held.cells.iter().map(|&cell| self.cells.beside(cell, steps).filter(is_free));
        let Some(targets) = targets.collect::<Option<Vec<_>>>() else {
            self.message = Some("A letter can only go on a free cell of the grid.".to_owned());
            return;
        };
        self.message = None;
        let mut changes: Vec<_> = left.iter().map(|&cell| (cell, FLOOR)).collect();
        changes.extend(targets.iter().zip(&held.cells).map(|(&to, &from)| (to, symbol_in(Some(grid), from))));
        let grid = self.cells.written(Some(grid), &changes);
        if grid_of(draft) != Some(&grid) {
            draft.set("grid", Some(grid), Some(gesture));
            self.read(draft);
        }
        self.selection.retain(|key| key.cell().is_none());
        self.selection.extend(targets.into_iter().map(Key::of_cell));
    }

    pub(super) fn erase_letters(&self, draft: &mut LevelDraft, held: &HeldLetters, gesture: u64) {
        if let Some(grid) = &held.grid {
            let changes: Vec<_> = held.cells.iter().map(|&cell| (cell, FLOOR)).collect();
            draft.set("grid", Some(self.cells.written(Some(grid), &changes)), Some(gesture));
        }
    }

    /// Gives a letter this entry in the legend.
    pub(super) fn define_letter(&mut self, draft: &mut LevelDraft, letter: char, entry: Json, gesture: u64) {
        let mut grid = self.cells.written(grid_of(draft), &[]);
        // By exact case, as `o` and `O` are two letters.
        let mut members = grid.get("legend").map_or(Vec::new(), |legend| legend.members().to_vec());
        match members.iter_mut().find(|member| member.key == letter.to_string()) {
            Some(member) => member.value.value = entry.value,
            None => members.push(Member::new(&letter.to_string(), entry)),
        }
        grid.set("legend", JsonValue::Object(members));
        draft.set("grid", Some(grid), Some(gesture));
        self.read(draft);
    }

    /// Gives an archetype a letter, from its name if one is free, and takes that up to paint with.
    pub(super) fn add_letter(&mut self, draft: &mut LevelDraft, archetype: &str) {
        let gesture = self.begin_command();
        let taken = legend(grid_of(draft));
        let own = archetype.chars().flat_map(|it| [it.to_ascii_lowercase(), it.to_ascii_uppercase()]);
        let mut letters =
            own.filter(char::is_ascii_alphabetic).chain(('a'..='z').chain('A'..='Z').chain('!'..='~'));
        let Some(letter) = letters.find(|it| !taken.contains_key(it) && ![WALL, FLOOR].contains(it)) else {
            self.message = Some("The legend has used every letter.".to_owned());
            return;
        };
        self.define_letter(draft, letter, json!(archetype).into(), gesture);
        self.tool = Tool::Cells(letter);
    }
}
