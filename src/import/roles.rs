//! What each of a map's things becomes, by its type or its name.

use std::fmt;

use serde_json::Value;

use super::{
    names::{head, means_wall, same, snake, wall_flag, words},
    sketch::{Property, Thing},
};
use crate::{
    document::{FileKind, did_you_mean, quoted},
    geometry::{Point, Rect},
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

impl Role {
    /// The field of a level that it goes in.
    pub fn list(&self) -> &'static str {
        match self {
            Self::Wall => "walls",
            Self::Player => "player",
            Self::Agent(_) => "agents",
            Self::Light(_) => "lights",
            Self::Prop(_) => "props",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall => write!(f, "a wall"),
            Self::Player => write!(f, "the player"),
            Self::Agent(archetype) => write!(f, "an agent of the archetype {}", quoted(archetype)),
            Self::Light(kind) => write!(f, "a {kind} light"),
            Self::Prop(kind @ ("item" | "alarm" | "exit")) => write!(f, "an {kind}"),
            Self::Prop(kind) => write!(f, "a {kind}"),
        }
    }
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

/// What a thing becomes.
pub(super) struct Choice {
    pub role: Role,
    /// What that was guessed from, unless the map or the user says it outright.
    pub clue: Option<&'static str>,
}

impl Choice {
    fn sure(role: Role) -> Self {
        Self { role, clue: None }
    }

    fn guess(role: Role, clue: &'static str) -> Self {
        Self { role, clue: Some(clue) }
    }
}

/// An error says why the thing is skipped.
pub(super) type Verdict = Result<Choice, String>;

const LONE_START: &str = "the lack of any other start";
const UNKNOWN: &str = "nothing says what it is; see --as and --walls";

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

    /// `IronDoor`, `guard_2` and `player-start` all hint at what they are.
    fn loosely(&self, name: &str) -> Option<Role> {
        self.exactly(name)
            .or_else(|| self.exactly(&head(name, &FILLERS)?))
            .or_else(|| means_wall(name).then_some(Role::Wall))
    }

    /// `label` is the thing's type or its name. One such as `npc` leaves the archetype to the name.
    fn hinted(&self, label: &str, thing: &Thing) -> Option<Role> {
        if let Some(role) = self.loosely(label) {
            return Some(role);
        }
        let word = head(label, &FILLERS)?;
        let (_, archetype) = ANY_AGENT.iter().find(|(any, _)| *any == word)?;
        let named = self.loosely(&thing.name).filter(|role| matches!(role, Role::Agent(_)));
        named.or(Some(Role::Agent((*archetype).to_owned())))
    }

    fn mentions_agents(&self, text: &str) -> bool {
        words(text).iter().any(|word| {
            let word = if word == "enemies" { "enemy" } else { word.strip_suffix('s').unwrap_or(word) };
            ANY_AGENT.iter().any(|(any, _)| *any == word)
                || matches!(self.exactly(word), Some(Role::Agent(_)))
        })
    }

    /// A `start` or a `spawn` does not say whose it is. Games mark where monsters appear with the same words.
    fn start(&self, thing: &Thing, tile: Point) -> Verdict {
        if let Some(role @ (Role::Player | Role::Agent(_))) = self.hinted(&thing.name, thing) {
            return Ok(Choice::guess(role, "its name"));
        }
        let mut is_for_others = self.mentions_agents(&thing.layer) || self.mentions_agents(&thing.name);
        for (name, property) in &thing.properties {
            is_for_others |= self.mentions_agents(name);
            is_for_others |= property.names().iter().any(|text| self.mentions_agents(text));
        }
        if snake(thing.label()).starts_with("spawn") {
            let Rect { min, max } = thing.figure.bounds();
            // A figure is often two tiles tall.
            let is_area = (max - min).cmpgt(tile * Point::new(1.01, 2.01)).any();
            is_for_others |= is_area || head(&thing.name, &FILLERS).is_some();
        }
        if is_for_others {
            return Err("nothing says that it is the player who starts there; see --as".to_owned());
        }
        Ok(Choice::guess(Role::Player, LONE_START))
    }

    fn of(&self, thing: &Thing, tile: Point) -> Verdict {
        if let Some(role) = &thing.role {
            return Ok(Choice::sure(role.clone()));
        }
        if matches!(thing.properties.get("playable"), Some(Property::Plain(Value::Bool(true)))) {
            return Ok(Choice::sure(Role::Player));
        }
        for label in [&thing.name, &thing.class] {
            if let Some((_, role)) = self.chosen.iter().find(|(chosen, _)| same(chosen, label)) {
                return Ok(Choice::sure(role.clone()));
            }
        }
        let choice = self.by_the_map(thing, tile)?;
        if choice.role == Role::Wall && wall_flag(&thing.properties) == Some(false) {
            return Err("a property says that it is no wall".to_owned());
        }
        Ok(choice)
    }

    fn by_the_map(&self, thing: &Thing, tile: Point) -> Verdict {
        if let Some(role) = self.exactly(&thing.class) {
            return Ok(Choice::sure(role));
        }
        if let Some(role) = self.hinted(&thing.class, thing) {
            let is_named = matches!(role, Role::Agent(_))
                && self.loosely(&thing.class).is_none()
                && self.loosely(&thing.name).as_ref() == Some(&role);
            return Ok(Choice::guess(role, if is_named { "its name" } else { "its type" }));
        }
        if is_start(&thing.class) {
            return self.start(thing, tile);
        }
        let is_typed = !thing.class.is_empty();
        match wall_flag(&thing.properties) {
            Some(true) => return Ok(Choice::sure(Role::Wall)),
            None if thing.is_on_wall_layer => {
                return Ok(Choice { role: Role::Wall, clue: is_typed.then_some("its layer") });
            }
            _ => {}
        }
        // A type that means nothing here still says that the thing is not what its name suggests.
        match self.hinted(&thing.name, thing) {
            Some(role) if !is_typed => Ok(Choice::guess(role, "its name")),
            None if !is_typed && is_start(&thing.name) => self.start(thing, tile),
            _ if !thing.solids.is_empty() => Ok(Choice::sure(Role::Wall)),
            Some(role) => Err(format!("its type is not known; if it is {role}, say so with --as")),
            None => Err(UNKNOWN.to_owned()),
        }
    }

    /// `tile` is the size of one, in the units of the things.
    pub fn of_all(&self, things: &[Thing], tile: Point) -> Vec<Verdict> {
        let mut verdicts: Vec<_> = things.iter().map(|thing| self.of(thing, tile)).collect();
        let players = verdicts.iter().flatten().filter(|choice| choice.role == Role::Player).count();
        for verdict in &mut verdicts {
            if players > 1 && verdict.as_ref().is_ok_and(|choice| choice.clue == Some(LONE_START)) {
                *verdict = Err("it is not the only place where the player might start; see --as".to_owned());
            }
        }
        verdicts
    }
}

fn is_start(label: &str) -> bool {
    let words = words(label);
    head(label, &FILLERS).is_none() && words.first().is_some_and(|word| word == "start" || word == "spawn")
}
