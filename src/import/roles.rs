//! What each of a map's things becomes, by its type or its name.

use serde_json::Value;

use super::{
    names::{head, means_wall, same, snake, wall_flag},
    sketch::{Property, Thing},
};
use crate::{
    document::{FileKind, did_you_mean, quoted},
    project::Project,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    Wall,
    Player,
    /// With its archetype.
    Agent(String),
    /// With its `type` in the level.
    Light(&'static str),
    Prop(&'static str),
}

/// The first word of each is the one that messages give.
const KNOWN: [(&[&str], Role); 15] = [
    (&["wall"], Role::Wall),
    (&["player", "hero"], Role::Player),
    (&["light", "lamp", "torch", "lantern"], Role::Light("point")),
    (&["spotlight", "spot_light"], Role::Light("spot")),
    (&["sun", "moon", "directional_light"], Role::Light("directional")),
    (&["door", "gate"], Role::Prop("door")),
    (&["button"], Role::Prop("button")),
    (&["lever", "switch"], Role::Prop("lever")),
    (&["plate"], Role::Prop("plate")),
    (&["tripwire"], Role::Prop("tripwire")),
    (&["zone", "trigger"], Role::Prop("zone")),
    (&["item", "key", "pickup"], Role::Prop("item")),
    (&["crate"], Role::Prop("crate")),
    (&["breakable", "pot"], Role::Prop("breakable")),
    (&["alarm"], Role::Prop("alarm")),
];
/// Types that leave the archetype to the thing's name, each with the one to use failing that.
const ANY_AGENT: [(&str, &str); 4] =
    [("agent", "guard"), ("npc", "guard"), ("enemy", "monster"), ("mob", "monster")];
const FILLERS: [&str; 5] = ["start", "spawn", "point", "position", "pos"];

pub(super) struct Roles {
    archetypes: Vec<String>,
    chosen: Vec<(String, Role)>,
}

impl Roles {
    /// An error is a message and a remedy.
    pub fn new(project: &Project, kinds: &[(String, String)]) -> Result<Self, (String, String)> {
        let archetypes = project.list(FileKind::Archetype).into_keys().collect();
        let mut roles = Self { archetypes, chosen: Vec::new() };
        for (name, kind) in kinds {
            let Some(role) = roles.exactly(kind) else {
                let known = KNOWN.iter().map(|(words, _)| words[0]);
                let remedy = did_you_mean(kind, roles.archetypes.iter().map(String::as_str).chain(known));
                return Err((format!("--as: nothing can become {}", quoted(kind)), remedy));
            };
            roles.chosen.push((name.clone(), role));
        }
        Ok(roles)
    }

    fn exactly(&self, name: &str) -> Option<Role> {
        let name = snake(name);
        let archetype = self.archetypes.iter().find(|archetype| snake(archetype) == name);
        let known =
            || KNOWN.iter().find(|(words, _)| words.contains(&name.as_str())).map(|(_, role)| role.clone());
        archetype.cloned().map(Role::Agent).or_else(known)
    }

    /// `IronDoor`, `guard_2` and `player-start` all say what they are.
    fn loosely(&self, name: &str) -> Option<Role> {
        self.exactly(name)
            .or_else(|| self.exactly(&head(name, &FILLERS)?))
            .or_else(|| means_wall(name).then_some(Role::Wall))
            .or_else(|| matches!(&*snake(name), "start" | "spawn" | "spawn_point").then_some(Role::Player))
    }

    pub fn of(&self, thing: &Thing) -> Option<Role> {
        let chosen = |name: &str| {
            self.chosen.iter().find(|(chosen, _)| same(chosen, name)).map(|(_, role)| role.clone())
        };
        let any_agent = |name: &str| {
            let word = head(name, &FILLERS)?;
            let (_, archetype) = ANY_AGENT.iter().find(|(any, _)| *any == word)?;
            let named =
                self.loosely(&thing.name).filter(|role| matches!(role, Role::Agent(_) | Role::Player));
            named.or(Some(Role::Agent((*archetype).to_owned())))
        };
        let is_playable =
            matches!(thing.properties.get("playable"), Some(Property::Plain(Value::Bool(true))));
        let is_wall = wall_flag(&thing.properties).unwrap_or(thing.is_on_wall_layer);
        is_playable
            .then_some(Role::Player)
            .or_else(|| chosen(&thing.name))
            .or_else(|| chosen(&thing.class))
            .or_else(|| self.loosely(&thing.class))
            .or_else(|| any_agent(&thing.class))
            .or_else(|| is_wall.then_some(Role::Wall))
            .or_else(|| self.loosely(&thing.name))
            .or_else(|| any_agent(&thing.name))
            .or_else(|| (!thing.solids.is_empty()).then_some(Role::Wall))
    }
}
