//! The causes that only the game knows, which core's explanations call on.
//!
//! `senses` says what there was to see and hear, `unknowns` what was never sensed, `shared` who in a squad wrote
//! a key, and `signals` follows a value back across circuits.

mod senses;
mod shared;
mod signals;
mod unknowns;

use glassmind_core::debug::{self, AgentView, why::HostReading};

#[cfg(test)]
pub(super) use self::senses::sight_of;
pub(crate) use self::signals::explain_signal;
pub(super) use self::{
    shared::{shared_key, whole_key},
    unknowns::{hidden, ignorance},
};
#[cfg(not(target_arch = "wasm32"))]
use super::{Chronicle, Recording};
use super::{Explanation, Line, Question, words};
#[cfg(not(target_arch = "wasm32"))]
use crate::world::{PLAYER, VARIABLE_PREFIX};
use crate::{
    expr::Value,
    id::Id,
    world::{Event, Mind, World},
};

pub(super) type Inquiry<'a> = debug::why::Inquiry<'a, World>;
pub(super) type Thought = debug::why::Thought<World>;

/// `chronicle` must have studied `tick`. An `Err` says what is wrong with the question.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn explain(
    recording: &Recording,
    chronicle: &Chronicle,
    agent: &Id,
    tick: u64,
    question: &Question,
) -> Result<Explanation, String> {
    if let Question::Keys(keys) = question {
        let stage = &recording.world_at(recording.start()).stage;
        let mut variables = keys.iter().filter(|key| key.starts_with(VARIABLE_PREFIX));
        if let Some(fault) = variables.find_map(|key| stage.check_signal(key, false).err()) {
            return Err(format!("{}: {}", fault.message, fault.remedy));
        }
    }
    match debug::explain(recording, chronicle, agent, tick, question) {
        Err(_) if agent.as_str() == PLAYER => {
            let world = recording.world_at(recording.start());
            let minds = world
                .stage
                .rules
                .player_minds
                .clone()
                .map(|body| world.stage.bodies[body as usize].id.to_string());
            Err(match &minds.collect::<Vec<_>>()[..] {
                [] => "the player has no tree: ask about an agent".to_owned(),
                minds => format!("the player's trees go by other names: ask about {}", minds.join(" or ")),
            })
        }
        answer => answer,
    }
}

/// Says why an agent does not think, if it does not.
pub(super) fn idleness(why: &mut Inquiry, agent: AgentView<Mind>) -> bool {
    let (mind, stage) = (agent.host, agent.world);
    if mind.can_think(stage) {
        if mind.body(stage).traits.lod.is_some() && why.thought(why.tick).is_none() {
            return last_thought(why, agent);
        }
        let is_waiting = stage.action_of(mind.body).is_some() && why.thought(why.tick).is_none();
        if is_waiting {
            last_press(why, &agent.task.tree().labels[0].id);
        }
        return is_waiting;
    }
    let body = mind.body(stage);
    let end = why.log.changes.last_by("self.health", why.tick);
    let who = if mind.is_the_players() { "the player" } else { "it" };
    let text = match (body.is_present(), end.map(|tick| why.when(tick))) {
        (true, Some(when)) => format!("{who} is dead: it died {when}"),
        (true, None) => format!("{who} is dead"),
        (false, when) => {
            format!("{who} was removed{}", when.map_or(String::new(), |when| format!(" {when}")))
        }
    };
    why.say(0, format!("{} does nothing, because {text}.", why.agent)).tick = end;
    true
}

/// For an agent that is far from the player, between two thoughts: the answer as of the last.
fn last_thought(why: &mut Inquiry, agent: AgentView<Mind>) -> bool {
    let Some(lod) = &agent.host.body(agent.world).traits.lod else { return false };
    let Some(tick) = why.log.last_thought_by(why.tick) else {
        if why.tick > why.recording.start() {
            let text = format!(
                "{} is far from the player, and has not thought {}.",
                why.agent,
                why.since_the_start()
            );
            why.say(0, text);
        }
        return why.tick > why.recording.start();
    };
    let text = format!(
        "{} is over {} m from the player, so it thinks once in {} ticks. It last did {}.{}",
        why.agent,
        lod.distance,
        lod.interval,
        why.when(tick),
        if tick < why.tick { " As of that tick:" } else { "" }
    );
    why.say(0, text).tick = Some(tick);
    if tick < why.tick
        && let Ok(then) = debug::explain(why.recording, why.chronicle, why.agent, tick, why.question)
    {
        why.include(1, then);
    }
    true
}

/// For an action that is waiting for its key: how it ended the last time.
fn last_press(why: &mut Inquiry, root: &Id) {
    // A run that fails is noted up to the tick before.
    let turn = why.log.last_turn_of(root, why.tick);
    let Some(tick) =
        turn.and_then(|tick| [tick + 1, tick].into_iter().find(|&tick| why.thought(tick).is_some()))
    else {
        why.say(0, format!("{} does nothing, because its key has not been pressed.", why.agent));
        return;
    };
    why.say(0, format!("{} is waiting for its key. It last ran {}.", why.agent, why.when(tick))).tick =
        Some(tick);
    if let Ok(mut then) = debug::explain(why.recording, why.chronicle, why.agent, tick, &Question::Doing) {
        then.lines.retain(|line| line.depth > 0);
        why.include(0, then);
    }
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
        match event {
            Event::Hit { by, victim, damage, .. } if victim == why.agent => {
                why.say(depth, format!("{} hit it for {}.", words::named(by), Value::from(*damage)));
            }
            Event::HealthChanged { by, id, change } if id == why.agent => {
                let who = if by == id { "Its own tree" } else { words::named(by) };
                why.say(depth, format!("{who} changed its health by {}.", Value::from(*change)));
            }
            _ => {}
        }
    }
}
