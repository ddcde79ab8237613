//! How a key that is not the agent's alone came by its value.

use std::collections::{BTreeMap, BTreeSet};

use super::{Inquiry, Line, explain_signal, keys::Detail, thought::Thought};
use crate::{
    expr::Value,
    history::words,
    id::Id,
    tree::{Happening, Host},
    world::{SIGNAL_PREFIX, Stage, World},
};

/// Every squad has keys of the same names, so the last write may be another squad's. This many ticks are tried.
const MOST_TICKS: usize = 6;
/// Every writer is named, and this many of the writes that were lost have a line each.
const MOST_LOSERS: usize = 12;

/// One spelling for a shared key: a signal's is with its pin.
pub(in crate::history) fn whole_key(stage: &Stage, key: &str) -> Id {
    key.strip_prefix(SIGNAL_PREFIX).map_or_else(|| key.into(), |name| stage.signal_key(name))
}

/// A shared key as it stood at some moment.
pub(super) struct Reading<'a> {
    pub world: &'a World,
    pub key: &'a str,
    pub value: &'a Value,
}

struct Write {
    writer: Id,
    /// At the time.
    squad: Option<u32>,
    node: Id,
    /// Among the events of the writer's thought.
    place: usize,
    value: Value,
}

fn squad_of(world: &World, agent: &str) -> Option<u32> {
    world.body_of(world.agent(agent)?).squad
}

impl Inquiry<'_> {
    /// For a value that was read during a thought, when that tick's writes had yet to take effect.
    pub(super) fn shared(
        &mut self,
        depth: usize,
        thought: &Thought,
        key: &str,
        value: &Value,
        detail: Detail,
    ) {
        self.shared_reading(depth, &Reading { world: &thought.before, key, value }, detail);
    }

    pub(super) fn shared_reading(&mut self, depth: usize, reading: &Reading, detail: Detail) {
        let &Reading { world, key, value } = reading;
        let signal = key.strip_prefix(SIGNAL_PREFIX);
        if signal.is_none() && squad_of(world, self.agent).is_none() {
            self.say_once(depth, format!("{} was in no squad, so `{key}` was null.", self.agent), None);
            return;
        }
        let lines =
            signal.map_or_else(Vec::new, |name| explain_signal(&world.stage, self.chronicle, name).lines);
        let is_the_levels = !lines.is_empty();
        if is_the_levels && !self.told.insert(format!("{key} {}", world.tick())) {
            return;
        }
        self.lines.extend(lines.into_iter().map(|line| Line { depth: depth + line.depth, ..line }));
        let ticks = self.writing_ticks(reading);
        for &tick in &ticks {
            let writes = self.writes_behind(reading, tick);
            if !writes.is_empty() {
                return self.contest(depth + usize::from(is_the_levels), key, tick, &writes);
            }
        }
        if is_the_levels {
            return;
        }
        let change = self.life.changes.last_by(key, world.tick()).and_then(|tick| self.thought(tick));
        let value_after = |then: &Thought| then.agent().mind.read_shared(&then.after.stage, &key.into());
        if let Some(then) = change.filter(|then| value_after(then) == *value) {
            let has_moved = squad_of(&then.before, self.agent) != squad_of(&then.after, self.agent);
            let how = if has_moved && signal.is_none() { ", when it changed squads" } else { "" };
            let text = format!("`{key}` became {value} {}{how}.", self.when(then.tick));
            self.say_once(depth, text, Some(then.tick));
        } else if detail == Detail::Full && ticks.is_empty() && *value == Value::Null {
            let who = if signal.is_some() { "No agent" } else { "Nobody in its squad" };
            let text = if world.tick() == self.tick {
                format!("{who} has written `{key}`")
            } else {
                format!("{who} had written `{key}` before tick {}", world.tick() + 1)
            };
            let since = if self.recording.start() == 0 { "" } else { ", as far as the recording goes back" };
            self.say_once(depth, format!("{text}{since}."), None);
        }
    }

    /// The ticks on which the value may have been written, latest first.
    fn writing_ticks(&self, &Reading { world, key, .. }: &Reading) -> Vec<u64> {
        let whole = whole_key(&world.stage, key);
        let signal = whole.strip_prefix(SIGNAL_PREFIX);
        let ours = squad_of(world, self.agent);
        let strangers: BTreeSet<&Id> = (world.stage.bodies.iter())
            .filter(|body| signal.is_none() && body.squad.is_some() && body.squad != ours)
            .map(|body| &body.id)
            .collect();
        // One who has died may still have written it, and so may one who has left, when the value last changed.
        let change = self.life.changes.last_by(key, world.tick());
        let mut ticks = BTreeSet::new();
        for (writer, writes) in &self.chronicle.shared_writes {
            let until = if strangers.contains(writer) { change } else { Some(world.tick()) };
            let last = until.and_then(|until| writes.last_by(&whole, until));
            ticks.extend(last.filter(|_| !strangers.contains(writer) || last == change));
        }
        // A write from before a signal last turned is not why it is as it is.
        let turned = signal.and_then(|name| self.chronicle.signals.changes.last_by(name, world.tick()));
        ticks.into_iter().rev().take_while(|&tick| Some(tick) >= turned).take(MOST_TICKS).collect()
    }

    /// The writes of one tick that the reading comes from, of which the last stood. None if it has another source.
    fn writes_behind(&self, &Reading { world, key, value }: &Reading, tick: u64) -> Vec<Write> {
        let Some(before) = tick.checked_sub(1).filter(|&before| before >= self.recording.start()) else {
            return Vec::new();
        };
        let mut then = self.recording.world_at(before);
        let own_squad = squad_of(&then, self.agent);
        let mut writes = self.writes_in_step(&mut then, &whole_key(&world.stage, key));
        let last = |writes: &[Write]| writes.last().map(|write| write.value.clone());
        let stood = match key.strip_prefix(SIGNAL_PREFIX) {
            Some(name) if world.stage.serves(name, true) => last(&writes).map(|it| it.is_truthy().into()),
            Some(name) if world.stage.is_set_by_trees_alone(name) => last(&writes),
            Some(_) => None,
            None => {
                // Its squad of the time, or else one that it has joined since.
                let ours = squad_of(world, self.agent);
                let mates = writes.iter().filter(|write| squad_of(world, &write.writer) == ours);
                let gave_it = |squad: &u32| {
                    writes
                        .iter()
                        .rfind(|write| write.squad == Some(*squad))
                        .is_some_and(|it| it.value == *value)
                };
                let squad = own_squad.into_iter().chain(mates.filter_map(|write| write.squad)).find(gave_it);
                writes.retain(|write| squad.is_some() && write.squad == squad);
                last(&writes)
            }
        };
        if stood.as_ref() == Some(value) { writes } else { Vec::new() }
    }

    /// Steps the world, and gives its writes to a key in the order that they take effect.
    fn writes_in_step(&self, world: &mut World, key: &Id) -> Vec<Write> {
        let tick = world.tick() + 1;
        let squads: Vec<_> = world.agents.iter().map(|agent| world.body_of(agent).squad).collect();
        let has_written = |id: &Id| {
            self.chronicle.shared_writes.get(id).is_some_and(|writes| writes.last_by(key, tick) == Some(tick))
        };
        let watched: Vec<_> =
            world.agents.iter().map(|agent| has_written(&world.body_of(agent).id)).collect();
        // Those past the end are spawned in this step.
        let (_, traces) = self.recording.redo_step(world, &|index, _| watched.get(index) != Some(&false));
        let mut writes = Vec::new();
        for trace in &traces {
            let agent = &world.agents[trace.agent];
            let body = world.body_of(agent);
            for (place, event) in trace.events.iter().enumerate() {
                if let Happening::WroteShared { key: written, value } = &event.what
                    && whole_key(&world.stage, written) == *key
                {
                    writes.push(Write {
                        writer: body.id.clone(),
                        squad: squads.get(trace.agent).copied().unwrap_or(body.squad),
                        node: agent.task.tree().labels[event.node as usize].id.clone(),
                        place,
                        value: value.clone(),
                    });
                }
            }
        }
        writes
    }

    /// Names all who wrote on one tick, and follows the write that stood.
    fn contest(&mut self, depth: usize, key: &str, tick: u64, writes: &[Write]) {
        let Some((winner, losers)) = writes.split_last() else { return };
        let mut writers: Vec<_> = writes.iter().map(|write| write.writer.to_string()).collect();
        writers.dedup();
        let is_contested = writers.len() > 1;
        if is_contested {
            let text = format!(
                "{} each wrote `{key}` {}, and {}'s write stood, as it is the last of them in the level.",
                words::listed(&writers),
                self.when(tick),
                winner.writer
            );
            if !self.say_once(depth, text, Some(tick)) {
                return;
            }
        }
        let depth = depth + usize::from(is_contested);
        self.follow_writer(depth, key, tick, winner);
        for Write { writer, node, value, .. } in losers.iter().take(MOST_LOSERS) {
            let text = format!(
                "`{node}` of {writer} wrote {value} to `{key}` on tick {tick}, which was overwritten."
            );
            self.say_once(depth, text, Some(tick));
        }
    }

    /// Follows a value into the mind of the agent that wrote it.
    fn follow_writer(&mut self, depth: usize, key: &str, tick: u64, write: &Write) {
        let agent = &write.writer;
        let life = self.chronicle.life(agent);
        let told = std::mem::take(&mut self.told);
        let mut theirs = Inquiry {
            agent,
            life: life.unwrap_or(self.unborn),
            thoughts: BTreeMap::new(),
            told,
            lines: Vec::new(),
            ..*self
        };
        // With no biography, what is said of the writer's past would be a guess.
        match theirs.thought(tick).filter(|_| life.is_some()) {
            Some(then) => theirs.write_at(depth, &then, write.place, key),
            None => {
                let Write { node, value, .. } = write;
                let text =
                    format!("`{key}` was set to {value} by `{node}` of {agent} {}.", theirs.when(tick));
                theirs.say_once(depth, text, Some(tick));
            }
        }
        for mut line in theirs.lines {
            // Their nodes are not on this agent's canvas.
            line.node.take_if(|_| agent != self.agent);
            self.lines.push(line);
        }
        self.told = theirs.told;
    }
}
