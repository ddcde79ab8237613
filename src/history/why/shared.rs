//! How a key that is not the agent's alone came by its value.

use std::collections::BTreeSet;

use glassmind_core::debug::why::{Detail, SharedReading, SharedWrite};

use super::{Inquiry, explain_signal};
use crate::{
    expr::Value,
    id::Id,
    world::{SIGNAL_PREFIX, Stage, VARIABLE_PREFIX, World},
};

/// Every squad has keys of the same names, so the last write may be another squad's. This many ticks are tried.
const MOST_TICKS: usize = 6;

/// One spelling for a shared key: a signal's is with its pin.
pub(in crate::history) fn whole_key(stage: &Stage, key: &str) -> Id {
    key.strip_prefix(SIGNAL_PREFIX).map_or_else(|| key.into(), |name| stage.signal_key(name))
}

type Reading<'a> = SharedReading<'a, World>;

fn squad_of(world: &World, agent: &str) -> Option<u32> {
    world.body_of(world.agent(agent)?).squad
}

pub(in crate::history) fn shared_key(why: &mut Inquiry, depth: usize, reading: &Reading, detail: Detail) {
    let &Reading { world, key, value, .. } = reading;
    if key.starts_with(VARIABLE_PREFIX) {
        return variable(why, depth, reading, detail);
    }
    let signal = key.strip_prefix(SIGNAL_PREFIX);
    if signal.is_none() && squad_of(world, why.agent).is_none() {
        why.say_once(depth, format!("{} was in no squad, so `{key}` was null.", why.agent), None);
        return;
    }
    let explanation =
        signal.map(|name| explain_signal(&world.stage, why.chronicle, name)).unwrap_or_default();
    let is_the_levels = !explanation.lines.is_empty();
    if is_the_levels && !why.is_news(&format!("{key} {}", world.tick())) {
        return;
    }
    why.include(depth, explanation);
    let ticks = writing_ticks(why, reading);
    for &tick in &ticks {
        let writes = writes_behind(why, reading, tick);
        if !writes.is_empty() {
            return why.say_writes(depth + usize::from(is_the_levels), key, tick, &writes);
        }
    }
    if is_the_levels {
        return;
    }
    let change = why.log.changes.last_by(key, world.tick()).and_then(|tick| why.thought(tick));
    if let Some(then) = change.filter(|then| then.shared_value(key) == *value) {
        let has_moved = squad_of(&then.before, why.agent) != squad_of(&then.after, why.agent);
        let how = if has_moved && signal.is_none() { ", when it changed squads" } else { "" };
        let text = format!("`{key}` became {value} {}{how}.", why.when(then.tick));
        why.say_once(depth, text, Some(then.tick));
    } else if detail == Detail::Full && ticks.is_empty() && *value == Value::Null {
        let who = if signal.is_some() { "No agent" } else { "Nobody in its squad" };
        let text = if world.tick() == why.tick {
            format!("{who} has written `{key}`")
        } else {
            format!("{who} had written `{key}` before tick {}", world.tick() + 1)
        };
        let since =
            if why.recording.start() == 0 { String::new() } else { format!(", {}", why.as_far_back()) };
        why.say_once(depth, format!("{text}{since}."), None);
    }
}

fn variable(why: &mut Inquiry, depth: usize, reading: &Reading, detail: Detail) {
    let &Reading { world, key, value, .. } = reading;
    let is_written =
        why.chronicle.shared_writes().values().any(|writes| writes.last_by(key, world.tick()).is_some());
    let start =
        world.stage.rules.variables.iter().find(|(name, _)| name.as_str() == &key[VARIABLE_PREFIX.len()..]);
    match start.filter(|(_, start)| start == value && !is_written) {
        Some(_) if detail == Detail::Full => {
            _ = why.say_once(depth, format!("`{key}` starts as {value} in this level."), None)
        }
        Some(_) => {}
        None => why.say_last_writers(depth, reading, detail),
    }
}

/// The ticks on which the value may have been written, latest first.
fn writing_ticks(why: &Inquiry, &Reading { world, key, .. }: &Reading) -> Vec<u64> {
    let whole = whole_key(&world.stage, key);
    let signal = whole.strip_prefix(SIGNAL_PREFIX);
    let ours = squad_of(world, why.agent);
    let strangers: BTreeSet<&Id> = (world.stage.bodies.iter())
        .filter(|body| signal.is_none() && body.squad.is_some() && body.squad != ours)
        .map(|body| &body.id)
        .collect();
    // One who has died may still have written it, and so may one who has left, when the value last changed.
    let change = why.log.changes.last_by(key, world.tick());
    let mut ticks = BTreeSet::new();
    for (writer, writes) in why.chronicle.shared_writes() {
        let until = if strangers.contains(writer) { change } else { Some(world.tick()) };
        let last = until.and_then(|until| writes.last_by(&whole, until));
        ticks.extend(last.filter(|_| !strangers.contains(writer) || last == change));
    }
    // A write from before a signal last turned is not why it is as it is.
    let turned = signal.and_then(|name| why.chronicle.observer.signals.changes.last_by(name, world.tick()));
    ticks.into_iter().rev().take_while(|&tick| Some(tick) >= turned).take(MOST_TICKS).collect()
}

/// The writes of one tick that the reading comes from, of which the last stood. None if it has another source.
fn writes_behind(why: &Inquiry, &Reading { world, key, value, .. }: &Reading, tick: u64) -> Vec<SharedWrite> {
    let Some(mut then) = why.world_before(tick) else { return Vec::new() };
    let own_squad = squad_of(&then, why.agent);
    let mut squads: Vec<_> = then.agents.iter().map(|agent| then.body_of(agent).squad).collect();
    let mut writes = why.writes_in_step(&mut then, &whole_key(&world.stage, key));
    // Those that were spawned in the step.
    squads.extend(then.agents.iter().skip(squads.len()).map(|agent| then.body_of(agent).squad));
    let last = |writes: &[SharedWrite]| writes.last().map(|write| write.value.clone());
    let stood = match key.strip_prefix(SIGNAL_PREFIX) {
        Some(name) if world.stage.serves(name, true) => last(&writes).map(|it| it.is_truthy().into()),
        Some(name) if world.stage.is_set_by_trees_alone(name) => last(&writes),
        Some(_) => None,
        None => {
            // Its squad of the time, or else one that it has joined since.
            let ours = squad_of(world, why.agent);
            let mates = writes.iter().filter(|write| squad_of(world, &write.writer) == ours);
            let gave_it = |squad: &u32| {
                writes
                    .iter()
                    .rfind(|write| squads[write.index] == Some(*squad))
                    .is_some_and(|it| it.is_add || it.value == *value)
            };
            let squad =
                own_squad.into_iter().chain(mates.filter_map(|write| squads[write.index])).find(gave_it);
            writes.retain(|write| squad.is_some() && squads[write.index] == squad);
            last(&writes)
        }
    };
    if stood.as_ref() == Some(value) || writes.iter().any(|write| write.is_add) { writes } else { Vec::new() }
}
