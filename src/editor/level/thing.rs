//! The things in a level's draft: where each is written, what it is called, and where it lies.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use super::reshape::{corners, point, points};
use crate::{
    document::{Field, Json, Shape},
    editor::workspace::LevelDraft,
    geometry::{Point, Rect},
    world::{PLAYER, format::level_shape},
};

pub(super) static LEVEL: LazyLock<Shape> = LazyLock::new(level_shape);

/// The field of the level that a thing is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    Floors,
    Walls,
    Lights,
    Props,
    Player,
    Agents,
    Circuits,
    /// Winning and losing, which are in no field but can be wired to.
    Verdicts,
}

impl Family {
    /// Those that have a field.
    pub const ALL: [Self; 7] =
        [Self::Floors, Self::Walls, Self::Lights, Self::Props, Self::Player, Self::Agents, Self::Circuits];

    pub fn field(self) -> &'static str {
        ["floors", "walls", "lights", "props", "player", "agents", "circuits", ""][self as usize]
    }

    /// The descriptor of one of its things.
    pub(super) fn shape(self) -> &'static Shape {
        match LEVEL.fields().iter().find(|field| field.name == self.field()).map(|field| &field.shape) {
            Some(Shape::Each { item, .. }) => item,
            Some(shape) => shape,
            None => &Shape::Value,
        }
    }

    fn entries(self, field: &Json) -> &[Json] {
        if self == Self::Player { std::slice::from_ref(field) } else { field.items() }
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
        } else if self != Self::Verdicts {
            draft.edit_list(self.field(), Some(gesture), edit);
        }
    }

    /// What the loader makes an id from, for a thing that has none.
    pub(super) fn stem(self, json: &Json) -> String {
        match self {
            Self::Floors => "floor".to_owned(),
            Self::Walls => "wall".to_owned(),
            Self::Lights => "light".to_owned(),
            Self::Props => json.text_of("type").unwrap_or("prop").to_lowercase(),
            Self::Player => PLAYER.to_owned(),
            Self::Agents => json.text_of("archetype").unwrap_or("agent").to_owned(),
            Self::Circuits | Self::Verdicts => "circuit".to_owned(),
        }
    }

    /// Whether its things are signals, and so are worth naming.
    pub(super) fn has_signals(self) -> bool {
        !matches!(self, Self::Floors | Self::Walls)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub family: Family,
    pub index: usize,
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

pub(super) fn has_field(fields: &[Field], name: &str) -> bool {
    fields.iter().any(|field| field.name == name)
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

/// The ids of the things in one field of a level, as they are written or as the loader makes them.
pub fn thing_names(level: &Json, field: &str) -> Vec<String> {
    let things = read_all(&|field| level.get(field)).into_iter();
    things.filter(|thing| thing.key.family.field() == field).map(|thing| thing.name).collect()
}

/// Writes down the made-up ids that `is_wanted` picks. Such an id counts the things before it, and so would change.
pub fn pin_ids(level: &mut Json, field: &str, is_wanted: impl Fn(&Json, &str) -> bool) {
    let names = thing_names(level, field);
    for (entry, name) in level.get_mut(field).and_then(Json::items_mut).into_iter().flatten().zip(names) {
        if entry.get("id").is_none() && is_wanted(entry, &name) {
            entry.set("id", name.as_str());
        }
    }
}

/// `field` gives one of the level's.
pub(super) fn read_all<'a>(field: &dyn Fn(&str) -> Option<&'a Json>) -> Vec<Thing> {
    let entries = || {
        Family::ALL.into_iter().flat_map(|family| {
            let entries = field(family.field()).map_or(&[][..], |field| family.entries(field));
            entries.iter().enumerate().map(move |(index, json)| (Key { family, index }, json))
        })
    };
    let written: HashSet<&str> = entries().filter_map(|(_, json)| json.text_of("id")).collect();
    let mut counts = HashMap::<String, u32>::new();
    let mut generate = |stem: String| {
        let count = counts.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let name = format!("{stem}_{count}");
            if !written.contains(name.as_str()) {
                return name;
            }
        }
    };
    let things = entries().map(|(key, json)| Thing {
        key,
        name: match json.text_of("id") {
            _ if key.family == Family::Player => PLAYER.to_owned(),
            Some(id) => id.to_owned(),
            None => generate(key.family.stem(json)),
        },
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
    things.chain(verdicts).collect()
}
