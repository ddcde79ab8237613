//! Where a simulation adds its own rules to what the debugger notes and says.

use super::{
    AgentView, Recording, Simulation,
    why::{Detail, Inquiry, SharedReading, Thought},
};
use crate::{expr::Value, id::Id};

/// Follows a run as the [`Chronicle`](super::Chronicle) studies it, and explains what only its world knows.
///
/// Everything has a default, and `()` is the observer that takes them all.
pub trait Observer<S: Simulation>: Default {
    /// What explanations call the world, as in "since the world began".
    const WORLD: &str = "world";

    /// Called before a tick's edits and its step are run again.
    fn before_step(&mut self, _world: &S) {}

    /// Called after them, with all that they reported.
    fn after_step(&mut self, _world: &S, _events: &[S::Event], _recording: &Recording<S>) {}

    /// Drops what it has noted of later ticks, which a what-if has changed.
    fn forget_after(&mut self, _tick: u64) {}

    /// The entities whose places an agent knows, so that the chronicle can note when it loses one.
    fn known_entities<'a>(_agent: AgentView<'a, S::Host>) -> impl Iterator<Item = &'a Id> {
        std::iter::empty()
    }

    /// One spelling for a shared key that has several.
    fn whole_key(_world: &S, key: &str) -> Id {
        key.into()
    }

    /// The value that a command gives to this key on this agent's blackboard, if that is what it does.
    fn value_set_by<'a>(_command: &'a S::Command, _agent: &Id, _key: &str) -> Option<&'a Value> {
        None
    }

    /// Says why the agent does not think at all, as when it is dead. False if it does think.
    fn explain_idleness(_why: &mut Inquiry<S>, _agent: AgentView<S::Host>) -> bool {
        false
    }

    /// Says how a shared key came by its value. The default takes every agent to share every key.
    fn explain_shared_key(why: &mut Inquiry<S>, depth: usize, reading: &SharedReading<S>, detail: Detail) {
        why.say_last_writers(depth, reading, detail);
    }

    /// Why the agent cannot place an entity, as a clause: "it has never sensed the player".
    fn why_unplaced(_why: &Inquiry<S>, _thought: &Thought<S>, entity: &Id) -> String {
        format!("it did not know where `{entity}` was")
    }

    /// Says what kept an entity hidden from the agent.
    fn explain_hidden(_why: &mut Inquiry<S>, _depth: usize, _thought: &Thought<S>, _entity: &Id) {}
}

impl<S: Simulation> Observer<S> for () {}
