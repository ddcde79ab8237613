//! What the game notes of a run beyond its trees, and where core's explanations call on the game's.

use glassmind_core::debug::{
    AgentView, Observer,
    why::{Detail, SharedReading},
};

use super::{
    Mark, Recording,
    marks::Lookout,
    signal_log::SignalLog,
    why::{self, Inquiry, Thought},
};
use crate::{
    expr::Value,
    id::Id,
    world::{Command, Event, Mind, World},
};

/// The game's [`Observer`]: it notes sightings, sounds, deaths and signals, and explains senses and squads.
#[derive(Debug, Default)]
pub struct LevelObserver {
    /// In order.
    pub(crate) marks: Vec<Mark>,
    pub(super) signals: SignalLog,
    lookout: Lookout,
}

impl LevelObserver {
    /// When a signal, given as `entity.pin`, changed.
    #[cfg(feature = "app")]
    pub(crate) fn signal_changes(&self, name: &str) -> &[[u64; 2]] {
        self.signals.changes.spans(name)
    }
}

impl Observer<World> for LevelObserver {
    const WORLD: &str = "level";

    fn before_step(&mut self, world: &World) {
        self.signals.resume(&world.stage);
        self.lookout.look(world);
    }

    fn after_step(&mut self, world: &World, events: &[Event], recording: &Recording) {
        self.marks.extend(self.lookout.marks(world, events));
        if recording.commands_at(world.tick() - 1).any(edits_circuits) {
            self.signals.rewire(&world.stage);
        }
        self.marks.extend(self.signals.note(&world.stage));
    }

    fn forget_after(&mut self, tick: u64) {
        self.marks.retain(|mark| mark.tick <= tick);
        self.signals.forget_after(tick);
    }

    fn known_entities<'a>(agent: AgentView<'a, Mind>) -> impl Iterator<Item = &'a Id> {
        agent.host.perception.percepts().iter().map(|percept| agent.world.id_of(percept.thing))
    }

    fn whole_key(world: &World, key: &str) -> Id {
        why::whole_key(&world.stage, key)
    }

    fn value_set_by<'a>(command: &'a Command, agent: &Id, key: &str) -> Option<&'a Value> {
        match command {
            Command::SetKey { agent: owner, key: set, value } if owner == agent && set.as_str() == key => {
                Some(value)
            }
            _ => None,
        }
    }

    fn explain_idleness(why: &mut Inquiry, agent: AgentView<Mind>) -> bool {
        why::idleness(why, agent)
    }

    fn explain_shared_key(why: &mut Inquiry, depth: usize, reading: &SharedReading<World>, detail: Detail) {
        why::shared_key(why, depth, reading, detail);
    }

    fn why_unplaced(why: &Inquiry, thought: &Thought, entity: &Id) -> String {
        why::ignorance(why, thought, entity)
    }

    fn explain_hidden(why: &mut Inquiry, depth: usize, thought: &Thought, entity: &Id) {
        why::hidden(why, depth, thought, entity);
    }
}

pub(super) fn edits_circuits(command: &Command) -> bool {
    use Command::{BindCircuit, EditCircuit, RemoveCircuit, RenameCircuit};
    matches!(command, EditCircuit(_) | RenameCircuit { .. } | BindCircuit { .. } | RemoveCircuit(_))
}
