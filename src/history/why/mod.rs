//! The causes that only the game knows, which core's explanations call on.
//!
//! `senses` says what there was to see and hear, `unknowns` what was never sensed, `shared` who in a squad wrote
//! a key, and `signals` follows a value back across circuits.

mod senses;
mod shared;
mod signals;
mod unknowns;

use glassmind_core::debug::{self, why::HostReading};

#[cfg(test)]
pub(super) use self::senses::sight_of;
pub(crate) use self::signals::explain_signal;
pub(super) use self::{
    shared::{shared_key, whole_key},
    unknowns::{hidden, ignorance},
};
use super::{Chronicle, Explanation, Line, Question, Recording, words};
use crate::{
    expr::Value,
    id::Id,
    world::{Event, PLAYER, World},
};

pub(super) type Inquiry<'a> = debug::why::Inquiry<'a, World>;
pub(super) type Thought = debug::why::Thought<World>;

/// `chronicle` must have studied `tick`. An `Err` says what is wrong with the question.
pub(crate) fn explain(
    recording: &Recording,
    chronicle: &Chronicle,
    agent: &Id,
    tick: u64,
    question: &Question,
) -> Result<Explanation, String> {
    match debug::explain(recording, chronicle, agent, tick, question) {
        Err(_) if agent.as_str() == PLAYER => Err("the player has no tree: ask about an agent".to_owned()),
        answer => answer,
    }
}

pub(super) fn death(why: &mut Inquiry) {
    let death = why.log.changes.last_by("self.health", why.tick);
    let when = death.map_or(String::new(), |death| format!(": it died {}", why.when(death)));
    why.say(0, format!("{} does nothing, because it is dead{when}.", why.agent)).tick = death;
}

pub(super) fn host_key(why: &mut Inquiry, depth: usize, reading: &HostReading<World>) {
    let &HostReading { thought, key, value, change, detail, .. } = reading;
    if !senses::sensed(why, depth, thought, key.name, value, change.map(|[_, last]| last), detail)
        && let Some(tick) = why.say_last_change(depth, reading)
        && key.name == "self.health"
    {
        blows(why, depth + 1, tick);
    }
}

fn blows(why: &mut Inquiry, depth: usize, tick: u64) {
    for event in why.thought(tick).iter().flat_map(|thought| &thought.outcomes) {
        if let Event::Hit { by, victim, damage, .. } = event
            && victim == why.agent
        {
            why.say(depth, format!("{} hit it for {}.", words::named(by), Value::from(*damage)));
        }
    }
}
