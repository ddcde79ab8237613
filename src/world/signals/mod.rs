//! The level's signals: every `entity.pin` that goals, circuits and trees can read or drive.
//!
//! To give another kind of entity pins, implement [`Family`] for it and add it to [`FAMILIES`].

mod adventure;
mod bodies;
mod goal;
mod hints;
mod level;
mod ports;
mod props;
mod variables;

pub(crate) use goal::Goal;

use std::sync::Arc;

use super::{Body, Event, Instance, Map, PropPlan, Rules, Stage, Terrain, World};
use crate::{
    circuit::format::split_pin,
    document::{did_you_mean, limits, misspelling_of, quoted},
    expr::{Fault, Value, ValueType},
    geometry::Point,
    id::Id,
};

/// One id may be in several. Its bare id then means the first pin of the earliest.
const FAMILIES: &[&dyn Family] = &[
    &props::Props,
    &ports::Ports,
    &bodies::Bodies,
    &bodies::Teams,
    &level::Waves,
    &level::Verdicts,
    &adventure::Wares,
    &adventure::Dialogues,
    &adventure::Quests,
    &adventure::Thresholds,
    &variables::Variables,
    &bodies::Tags,
];

/// The places of two families that the wiring has to tell apart.
const PROPS: u8 = 0;
const PORTS: u8 = 1;

/// A kind of entity that has pins. Entities and pins are numbered from 0.
pub(crate) trait Family: Sync {
    /// The id of each entity. They must not change while the level runs.
    fn ids(&self, stage: &Stage) -> Vec<Id>;

    /// `None` past its last pin. A bare id means pin 0.
    fn pin<'a>(&self, stage: &'a Stage, entity: usize, pin: usize) -> Option<Pin<'a>>;

    fn read(&self, stage: &Stage, entity: usize, pin: usize) -> Value;

    /// Gives a driven pin the OR of its circuits: their first value, and then each change. A tree or a
    /// command may set the same value again.
    fn drive(&self, _world: &mut World, _entity: usize, _pin: usize, _on: bool, _events: &mut Vec<Event>) {}
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pin<'a> {
    pub name: &'a str,
    pub value_type: ValueType,
    /// Whether circuits and trees can set it.
    pub is_driven: bool,
}

impl<'a> Pin<'a> {
    /// On or off, and only read.
    pub const fn flag(name: &'a str) -> Self {
        Self { name, value_type: ValueType::Bool, is_driven: false }
    }

    /// On or off, and can also be set.
    pub const fn driven(name: &'a str) -> Self {
        Self { is_driven: true, ..Self::flag(name) }
    }

    /// To a circuit it is on unless it is 0.
    pub const fn number(name: &'a str) -> Self {
        Self { value_type: ValueType::Number, ..Self::flag(name) }
    }
}

/// A pin of an entity. It is good until a circuit is edited, so state keeps names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Signal {
    family: u8,
    entity: u32,
    pin: u32,
}

/// Each entity's id and its first pin, sorted.
pub(super) type Directory = Vec<(Id, Signal)>;

impl Signal {
    fn parts(self) -> (&'static dyn Family, usize, usize) {
        (FAMILIES[usize::from(self.family)], self.entity as usize, self.pin as usize)
    }

    /// Whether it is its entity's first pin.
    pub fn is_default(self) -> bool {
        self.pin == 0
    }

    /// The prop that it belongs to.
    pub fn prop(self) -> Option<u32> {
        (self.family == PROPS).then_some(self.entity)
    }

    /// The circuit instance that it belongs to, and which of its ports it is.
    pub fn port(self) -> Option<(usize, usize)> {
        (self.family == PORTS).then_some((self.entity as usize, self.pin as usize))
    }

    pub(super) fn of_port(instance: usize, port: usize) -> Self {
        Self { family: PORTS, entity: instance as u32, pin: port as u32 }
    }
}

impl Stage {
    /// How the fault for an id that the level lacks begins.
    pub(crate) const UNKNOWN_NAME: &str = "the level has nothing named";

    /// A level's entities with no walls round them, for checking names even if its walls have errors.
    pub(crate) fn for_names(
        bodies: &[Body],
        props: &[PropPlan],
        rules: Arc<Rules>,
        instances: Vec<Instance>,
    ) -> Self {
        let terrain = Terrain { props: props.to_vec(), ..Terrain::open(Point::splat(limits::EXTENT)) };
        let mut stage = Self::new(bodies.to_vec(), Arc::new(Map::new(Arc::new(terrain))), rules);
        stage.circuits.instances = instances;
        stage
    }

    fn directory(&self) -> &Directory {
        self.circuits.directory.get_or_init(|| {
            let entries = FAMILIES.iter().zip(0..).flat_map(|(kind, family)| {
                kind.ids(self)
                    .into_iter()
                    .zip(0..)
                    .map(move |(id, entity)| (id, Signal { family, entity, pin: 0 }))
            });
            let mut directory: Directory = entries.collect();
            directory.sort_unstable();
            directory
        })
    }

    /// The id of everything that has pins, sorted.
    pub(crate) fn signal_owners(&self) -> impl Iterator<Item = &Id> + Clone {
        self.directory().chunk_by(|a, b| a.0 == b.0).map(|entries| &entries[0].0)
    }

    /// How many entities have this id.
    pub(crate) fn owners_named(&self, id: &str) -> usize {
        // A tag that is also an id is passed over, and is no clash.
        let owners = self.pins_of(id).filter(|(signal, _)| signal.pin == 0);
        owners
            .enumerate()
            .filter(|(place, (signal, _))| *place == 0 || usize::from(signal.family) + 1 < FAMILIES.len())
            .count()
    }

    /// The pins of the entity with this id, its default first.
    pub(crate) fn pins_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = (Signal, Pin<'a>)> {
        let directory = self.directory();
        let from = &directory[directory.partition_point(|(known, _)| known.as_str() < id)..];
        from.iter().take_while(move |(known, _)| known.as_str() == id).flat_map(move |&(_, first)| {
            (0..).map_while(move |pin| Some((Signal { pin, ..first }, self.pin(Signal { pin, ..first })?)))
        })
    }

    pub(crate) fn pin(&self, signal: Signal) -> Option<Pin<'_>> {
        let (family, entity, pin) = signal.parts();
        family.pin(self, entity, pin)
    }

    /// `name` is `entity.pin`, or a bare id.
    pub(crate) fn find_signal(&self, name: &str) -> Option<Signal> {
        let (id, wanted) = split_pin(name);
        let find = |is_it: &dyn Fn(&str) -> bool| self.pins_of(id).find(|(_, pin)| is_it(pin.name));
        let found = match wanted {
            None => self.pins_of(id).next(),
            Some(wanted) => {
                find(&|pin| pin == wanted).or_else(|| find(&|pin| pin.eq_ignore_ascii_case(wanted)))
            }
        };
        found.map(|(signal, _)| signal)
    }

    /// Like [`Self::find_signal`], saying what is wrong. The fault's range is within `name`.
    pub(crate) fn check_signal(&self, name: &str, to_drive: bool) -> Result<Signal, Fault> {
        let (id, wanted) = split_pin(name);
        let pins = || self.pins_of(id).map(|(_, pin)| pin);
        let fault = |message, remedy| Err(Fault::new(0..name.len(), message, remedy));
        match self.find_signal(name) {
            Some(signal) if !to_drive || self.pin(signal).is_some_and(|pin| pin.is_driven) => Ok(signal),
            Some(_) => {
                let driven: Vec<_> =
                    pins().filter(|pin| pin.is_driven).map(|pin| format!("{id}.{}", pin.name)).collect();
                let remedy = match &driven[..] {
                    [] if self.button_named(name).is_some() => {
                        "set a flag instead; in an adventure, \"press\" works a button".to_owned()
                    }
                    [] => "set a door, a light, a flag or another output".to_owned(),
                    _ => format!("use one of: {}", driven[..driven.len().min(12)].join(", ")),
                };
                fault(format!("the signal {} can be read, but not set", quoted(name)), remedy)
            }
            None if name.starts_with(super::VARIABLE_PREFIX) => {
                let wanted = wanted.unwrap_or_default();
                let known = self.rules.variables.iter().map(|(name, _)| name.as_str());
                let remedy = match misspelling_of(wanted, known) {
                    Some(meant) => format!("did you mean {}?", quoted(meant)),
                    None => format!("add \"variables\": {{{}: 0}} to the level", quoted(wanted)),
                };
                fault(format!("the level has no variable {}", quoted(wanted)), remedy)
            }
            None if self.signal_owners().any(|known| known.as_str() == id) => {
                let wanted = wanted.unwrap_or_default();
                let usable = pins().filter(|pin| pin.is_driven || !to_drive);
                let remedy = did_you_mean(wanted, usable.map(|pin| pin.name));
                fault(format!("{} has no signal {}", quoted(id), quoted(wanted)), remedy)
            }
            None => {
                let remedy = self.remedy_for_unknown(name, to_drive);
                Err(Fault::new(0..id.len(), format!("{} {}", Self::UNKNOWN_NAME, quoted(id)), remedy))
            }
        }
    }

    /// `entity.pin`, however `name` spells it.
    pub(crate) fn whole_name(&self, name: &str) -> Option<Id> {
        Some(format!("{}.{}", split_pin(name).0, self.pin(self.find_signal(name)?)?.name).into())
    }

    /// The key that a tree has for a signal, spelt in full.
    pub(crate) fn signal_key(&self, name: &str) -> Id {
        format!("{}{}", super::SIGNAL_PREFIX, self.whole_name(name).as_deref().unwrap_or(name)).into()
    }

    pub(crate) fn read_signal(&self, signal: Signal) -> Value {
        let (family, entity, pin) = signal.parts();
        family.read(self, entity, pin)
    }

    /// A signal's value, or else what trees have written under a name that the level does not have.
    pub(crate) fn signal(&self, name: &str) -> Option<Value> {
        if let Some(value) = self.variables.get(name) {
            return Some(value.clone());
        }
        let known = self.find_signal(name).map(|signal| self.read_signal(signal));
        known.or_else(|| self.circuits.loose.get(name).cloned())
    }
}

impl World {
    /// The value of a signal, such as `"gate.on"`, or `None` if the level has no such signal.
    pub fn signal(&self, name: &str) -> Option<Value> {
        self.stage.signal(name)
    }

    pub(super) fn drive(&mut self, signal: Signal, on: bool, events: &mut Vec<Event>) {
        let (family, entity, pin) = signal.parts();
        family.drive(self, entity, pin, on, events);
    }
}
