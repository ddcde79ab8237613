//! Which signals a level's circuits, goals, guide, trees and adventure read and set.

use std::collections::BTreeSet;

use super::trees::{CastTree, cast_trees};
use crate::{
    circuit::format::split_pin,
    document::{Json, JsonValue, Span},
    project::tree_signals::signals_of,
    world::{
        Goal, Level, Stage,
        guide::{Guide, Piece},
    },
};

/// Signals by their whole names, or as written if the level lacks them.
#[derive(Default)]
pub(super) struct Names {
    known: BTreeSet<String>,
    owners: BTreeSet<String>,
    /// A tree computes a name, which may be any.
    is_open: bool,
}

impl Names {
    fn add(&mut self, name: &str, stage: &Stage) {
        self.known.insert(stage.whole_name(name).as_deref().unwrap_or(name).to_owned());
        self.owners.insert(split_pin(name).0.to_owned());
    }

    /// Whether any pin of this entity is named.
    pub fn touches(&self, id: &str) -> bool {
        self.owners.contains(id)
    }

    pub fn may_touch(&self, id: &str) -> bool {
        self.is_open || self.touches(id)
    }

    pub fn may_have(&self, name: &str, stage: &Stage) -> bool {
        self.is_open || self.known.contains(stage.whole_name(name).as_deref().unwrap_or(name))
    }

    /// Those that only trees know.
    pub fn loose<'a>(&'a self, stage: &'a Stage) -> impl Iterator<Item = &'a str> {
        self.owners.iter().map(String::as_str).filter(|id| stage.find_signal(id).is_none())
    }
}

#[derive(Default)]
pub(super) struct Uses {
    pub read: Names,
    /// By anything.
    pub set: Names,
    /// By circuits.
    pub driven: Names,
    /// What trees and the adventure may turn on.
    pub held: Names,
    /// What the adventure sets to false, each with its place there.
    pub turned_off: Vec<(String, Span)>,
}

impl Uses {
    pub fn gather(level: &Level, stage: &Stage, json: &Json, adventure: Option<&Json>) -> Self {
        let mut uses = Self::default();
        for bindings in level.instances.iter().map(|instance| &instance.bindings) {
            for name in bindings.inputs.values().flatten() {
                uses.read.add(name, stage);
            }
            for name in bindings.outputs.values().flatten() {
                uses.set.add(name, stage);
                uses.driven.add(name, stage);
            }
        }
        let goals = [&level.win, &level.lose].into_iter().flatten().map(|goal| &**goal);
        for name in goals.chain(level.conditions.goals()).flat_map(Goal::signals) {
            uses.read.add(name, stage);
        }
        uses.guide(&level.guide, stage);
        if let Some(adventure) = adventure {
            uses.effects(adventure, stage);
        }

        for cast in cast_trees(level, json) {
            uses.tree(&cast, stage);
        }
        uses
    }

    /// What its conditions test, and what its texts show.
    fn guide(&mut self, guide: &Guide, stage: &Stage) {
        let objectives = guide.objectives.iter().map(|it| (&it.text, [it.show.as_ref(), it.done.as_ref()]));
        let prompts = guide.prompts.iter().map(|it| (&it.text, [it.show.as_ref(), it.done.as_ref()]));
        let endings = guide.endings.iter().map(|it| (&it.text, [it.when.as_ref(), None]));
        let mut conditions = Vec::from_iter(&guide.checkpoints);
        for (text, own) in objectives.chain(prompts).chain(endings) {
            conditions.extend(own.into_iter().flatten());
            for piece in text {
                if let Piece::Signal(name) = piece {
                    self.read.add(name, stage);
                }
            }
        }
        for name in conditions.into_iter().flat_map(Goal::signals) {
            self.read.add(name, stage);
        }
    }

    fn hold(&mut self, name: &str, stage: &Stage) {
        self.set.add(name, stage);
        self.held.add(name, stage);
    }

    fn compute_any(&mut self, sets: bool) {
        self.read.is_open |= !sets;
        self.set.is_open |= sets;
        self.held.is_open |= sets;
    }

    /// Every `set` and `press` of an adventure.
    fn effects(&mut self, json: &Json, stage: &Stage) {
        for member in json.get("set").map_or(&[][..], Json::members) {
            if member.value.value == JsonValue::Bool(false) {
                self.set.add(&member.key, stage);
                self.turned_off.push((member.key.clone(), member.key_span));
            } else {
                self.hold(&member.key, stage);
            }
        }
        let pressed = json.get("press").into_iter().flat_map(|press| press.items().iter().chain([press]));
        for name in pressed.filter_map(Json::as_str) {
            self.hold(name, stage);
        }
        let lists = ["recipes", "dialogues", "lines", "options", "quests"];
        for entry in lists.into_iter().flat_map(|list| json.items_of(list)) {
            self.effects(entry, stage);
        }
    }

    fn tree(&mut self, cast: &CastTree, stage: &Stage) {
        for signal in signals_of(cast.tree) {
            match signal.name {
                Some(name) if signal.sets => self.hold(name, stage),
                Some(name) => self.read.add(name, stage),
                None => self.compute_any(signal.sets),
            }
        }
    }
}

fn parts(json: &Json) -> impl Iterator<Item = &Json> {
    json.items().iter().chain(json.members().iter().map(|member| &member.value))
}

/// The first value at any depth that passes a test.
pub(super) fn find<'a>(json: &'a Json, is_it: &dyn Fn(&Json) -> bool) -> Option<&'a Json> {
    if is_it(json) { Some(json) } else { parts(json).find_map(|part| find(part, is_it)) }
}
