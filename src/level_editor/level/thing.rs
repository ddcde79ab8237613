//! The things in a level's draft: where each is written, what it is called, and where it lies.

use std::sync::LazyLock;

use super::letters;
use crate::{
    document::{Field, Json, Shape},
    geometry::{Point, Rect},
    level_editor::reshape::{corners, point, points},
    workspace::{LevelDraft, named_things},
    world::format::level_shape,
};

pub(super) use crate::workspace::{Family, Key};

pub(super) static LEVEL: LazyLock<Shape> = LazyLock::new(level_shape);

/// The descriptor of an entry of the grid's legend.
pub(super) fn legend_entry_shape() -> &'static Shape {
    let inner =
        |shape: &'static Shape, name| shape.fields().iter().find(|it| it.name == name).map(|it| &it.shape);
    match inner(&LEVEL, "grid").and_then(|grid| inner(grid, "legend")) {
        Some(Shape::Map(entry)) => entry,
        _ => &Shape::Value,
    }
}

impl Family {
    /// The descriptor of one of its things.
    pub(super) fn shape(self) -> &'static Shape {
        match LEVEL.fields().iter().find(|field| field.name == self.field()).map(|field| &field.shape) {
            Some(Shape::Each { item, .. }) => item,
            Some(shape) => shape,
            None => &Shape::Value,
        }
    }

    pub(super) fn in_draft<'a>(self, draft: &'a LevelDraft) -> &'a [Json] {
        draft.field(self.field()).map_or(&[], |field| self.entries(field))
    }

    /// Changes its things as a list, which for the player has one entry or none.
    pub(super) fn edit(self, draft: &mut LevelDraft, gesture: u64, edit: impl FnOnce(&mut Vec<Json>)) {
        if self == Self::Player {
            let mut entries = self.in_draft(draft).to_vec();
            edit(&mut entries);
            draft.set(self.field(), entries.pop(), Some(gesture));
        } else if Self::ALL.contains(&self) {
            draft.edit_list(self.field(), Some(gesture), edit);
        }
    }

    /// Whether its things are signals, and so are worth naming.
    pub(super) fn has_signals(self) -> bool {
        !matches!(self, Self::Floors | Self::Walls | Self::Letters)
    }
}

impl Key {
    pub(super) fn json<'a>(self, draft: &'a LevelDraft) -> Option<&'a Json> {
        self.family.in_draft(draft).get(self.index)
    }
}

/// The fields that `json` may have, which for a tagged record follow from its type.
pub(super) fn fields_of<'a>(shape: &'a Shape, json: &Json) -> &'a [Field] {
    let Shape::Tagged(records) = shape else { return shape.fields() };
    let is_its = |tag: &str| json.text_of("type").is_some_and(|own| own.eq_ignore_ascii_case(tag));
    records.iter().find(|(tag, _)| is_its(tag)).map_or(&[], |(_, record)| record.fields())
}

pub(super) struct Thing {
    pub key: Key,
    /// Its id, as written or as the loader makes it.
    pub name: String,
    /// One point, the two ends of a line, or the corners of an area. None if it has no place.
    pub outline: Vec<Point>,
    pub route: Vec<Point>,
}

impl Thing {
    pub fn bounds(&self) -> Option<Rect> {
        (!self.outline.is_empty()).then(|| Rect::around(self.outline.iter().copied()))
    }

    pub fn centre(&self) -> Option<Point> {
        self.bounds().map(|bounds| bounds.min.midpoint(bounds.max))
    }
}

/// `field` gives one of the level's.
pub(super) fn read_all<'a>(field: &dyn Fn(&str) -> Option<&'a Json>) -> Vec<Thing> {
    let things = named_things(field).into_iter().map(|(key, json, name)| Thing {
        key,
        name,
        outline: corners(json)
            .unwrap_or_else(|| ["at", "from", "to"].iter().filter_map(|end| point(json.get(end)?)).collect()),
        route: points(json, "route"),
    });
    let verdicts = ["level.win", "level.lose"].into_iter().enumerate().map(|(index, name)| Thing {
        key: Key { family: Family::Verdicts, index },
        name: name.to_owned(),
        outline: Vec::new(),
        route: Vec::new(),
    });
    let mut things: Vec<_> = things.chain(verdicts).collect();
    things.extend(letters::read(field("grid"), &things));
    things
}
