//! The things that a level lists, and the ids that they have or are given.

use std::collections::{HashMap, HashSet};

use crate::{document::Json, world::PLAYER};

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
    /// The agents that the grid spells out, which are known by their cells.
    Letters,
}

impl Family {
    /// Those that have a field.
    pub const ALL: [Self; 7] =
        [Self::Floors, Self::Walls, Self::Lights, Self::Props, Self::Player, Self::Agents, Self::Circuits];

    pub fn field(self) -> &'static str {
        ["floors", "walls", "lights", "props", "player", "agents", "circuits", "", ""][self as usize]
    }

    pub fn entries(self, field: &Json) -> &[Json] {
        if self == Self::Player { std::slice::from_ref(field) } else { field.items() }
    }

    /// What the loader makes an id from, for a thing that has none.
    pub fn stem(self, json: &Json) -> String {
        match self {
            Self::Floors => "floor".to_owned(),
            Self::Walls => "wall".to_owned(),
            Self::Lights => "light".to_owned(),
            Self::Props => json.text_of("type").unwrap_or("prop").to_lowercase(),
            Self::Player => PLAYER.to_owned(),
            Self::Agents | Self::Letters => json.text_of("archetype").unwrap_or("agent").to_owned(),
            Self::Circuits | Self::Verdicts => "circuit".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub family: Family,
    pub index: usize,
}

/// Every thing with its id, as written or as the loader makes it. `field` gives one of the level's.
pub fn named_things<'a>(field: &dyn Fn(&str) -> Option<&'a Json>) -> Vec<(Key, &'a Json, String)> {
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
    let named = entries().map(|(key, json)| match json.text_of("id") {
        _ if key.family == Family::Player => (key, json, PLAYER.to_owned()),
        Some(id) => (key, json, id.to_owned()),
        None => (key, json, generate(key.family.stem(json))),
    });
    named.collect()
}

/// The ids of the things in one field of a level, as they are written or as the loader makes them.
pub fn thing_names(level: &Json, field: &str) -> Vec<String> {
    let things = named_things(&|field| level.get(field)).into_iter();
    things.filter(|(key, ..)| key.family.field() == field).map(|(.., name)| name).collect()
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
