//! How a key that is not the agent's alone came by its value.

use std::collections::BTreeMap;

use super::{Detail, Inquiry, Thought};
use crate::{
    debug::{AgentView, Observer, Simulation, words},
    expr::Value,
    id::Id,
    tree::Happening,
};

/// Every writer is named, and this many of the writes that were lost have a line each.
const MOST_LOSERS: usize = 12;

/// A shared key as it stood at some moment.
#[non_exhaustive]
pub struct SharedReading<'a, S: Simulation> {
    /// The world at that moment.
    pub world: &'a S,
    /// The key, as the tree spells it.
    pub key: &'a str,
    /// Its value.
    pub value: &'a Value,
}

impl<S: Simulation> std::fmt::Debug for SharedReading<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SharedReading")
            .field("key", &self.key)
            .field("value", self.value)
            .finish_non_exhaustive()
    }
}

/// One node's write to a shared key.
#[derive(Clone, Debug)]
pub struct SharedWrite {
    /// The agent.
    pub writer: Id,
    /// Its index after the step.
    pub index: usize,
    /// The node.
    pub node: Id,
    /// What it wrote, or added.
    pub value: Value,
    /// Whether it added.
    pub is_add: bool,
    /// Among the events of the writer's thought.
    place: usize,
}

impl<S: Simulation> Inquiry<'_, S> {
    /// For a value that was read during a thought, when that tick's writes had yet to take effect.
    pub(super) fn shared(
        &mut self,
        depth: usize,
        thought: &Thought<S>,
        key: &str,
        value: &Value,
        detail: Detail,
    ) {
        S::Observer::explain_shared_key(
            self,
            depth,
            &SharedReading { world: &thought.before, key, value },
            detail,
        );
    }

    /// Explains a key that all agents share, by the last tick on which any wrote it.
    pub fn say_last_writers(&mut self, depth: usize, reading: &SharedReading<S>, detail: Detail) {
        let &SharedReading { world, key, value } = reading;
        let whole = S::Observer::whole_key(world, key);
        let tracks = self.chronicle.shared_writes().values();
        let written = tracks.filter_map(|writes| writes.last_by(&whole, world.tick())).max();
        let changed = self.log.changes.last_by(key, world.tick());
        if let Some(tick) = written.filter(|_| written >= changed)
            && let Some(mut then) = self.world_before(tick)
        {
            let writes = self.writes_in_step(&mut then, &whole);
            if writes.iter().any(|write| write.is_add)
                || writes.last().is_some_and(|write| write.value == *value)
            {
                return self.say_writes(depth, key, tick, &writes);
            }
        }
        if let Some(tick) = changed
            && self.thought(tick).is_some_and(|then| then.shared_value(key) == *value)
        {
            self.say_once(depth, format!("`{key}` became {value} {}.", self.when(tick)), Some(tick));
        } else if detail == Detail::Full && written.is_none() {
            self.say_once(depth, format!("No agent had written `{key}`, {}.", self.as_far_back()), None);
        }
    }

    /// The world from which the step to `tick` was taken, if that is recorded.
    pub fn world_before(&self, tick: u64) -> Option<S> {
        let before = tick.checked_sub(1).filter(|&before| before >= self.recording.start())?;
        Some(self.recording.world_at(before))
    }

    /// Steps the world, and gives its writes to a key, by its whole name, in the order of the agents.
    pub fn writes_in_step(&self, world: &mut S, key: &Id) -> Vec<SharedWrite> {
        let tick = world.tick() + 1;
        let shared_writes = self.chronicle.shared_writes();
        let has_written = |_, agent: AgentView<S::Host>| {
            shared_writes.get(agent.id).is_some_and(|writes| writes.last_by(key, tick) == Some(tick))
        };
        let (_, traces) = self.recording.redo_step(world, &has_written);
        let mut writes = Vec::new();
        for trace in &traces {
            let agent = world.agent_at(trace.agent);
            for (place, event) in trace.events.iter().enumerate() {
                let (written, value, is_add) = match &event.what {
                    Happening::WroteShared { key, value } => (key, value.clone(), false),
                    Happening::AddedShared { key, by } => (key, (*by).into(), true),
                    _ => continue,
                };
                if S::Observer::whole_key(world, written) == *key {
                    writes.push(SharedWrite {
                        writer: agent.id.clone(),
                        index: trace.agent,
                        node: agent.task.tree().labels[event.node as usize].id.clone(),
                        place,
                        value,
                        is_add,
                    });
                }
            }
        }
        writes
    }

    /// Names all who wrote on one tick, and follows the last write, which is the one that stood.
    pub fn say_writes(&mut self, depth: usize, key: &str, tick: u64, writes: &[SharedWrite]) {
        if writes.iter().any(|write| write.is_add) {
            return self.say_adds(depth, key, tick, writes);
        }
        let Some((winner, losers)) = writes.split_last() else { return };
        let mut writers: Vec<_> = writes.iter().map(|write| write.writer.to_string()).collect();
        writers.dedup();
        let is_contested = writers.len() > 1;
        if is_contested {
            let text = format!(
                "{} each wrote `{key}` {}, and {}'s write stood, as it is the last of them in the {}.",
                words::listed(&writers),
                self.when(tick),
                winner.writer,
                S::Observer::WORLD
            );
            if !self.say_once(depth, text, Some(tick)) {
                return;
            }
        }
        let depth = depth + usize::from(is_contested);
        self.follow_writer(depth, key, tick, winner);
        for SharedWrite { writer, node, value, .. } in losers.iter().take(MOST_LOSERS) {
            let text = format!(
                "`{node}` of {writer} wrote {value} to `{key}` on tick {tick}, which was overwritten."
            );
            self.say_once(depth, text, Some(tick));
        }
    }

    fn say_adds(&mut self, depth: usize, key: &str, tick: u64, writes: &[SharedWrite]) {
        for SharedWrite { writer, node, value, is_add, .. } in writes.iter().take(MOST_LOSERS) {
            let deed =
                if *is_add { format!("added {value} to `{key}`") } else { format!("set `{key}` to {value}") };
            self.say_once(depth, format!("`{node}` of {writer} {deed} {}.", self.when(tick)), Some(tick));
        }
        if writes.len() > MOST_LOSERS {
            let text = format!("There were {} more writes to it on that tick.", writes.len() - MOST_LOSERS);
            self.say_once(depth, text, Some(tick));
        }
    }

    /// Follows a value into the mind of the agent that wrote it.
    fn follow_writer(&mut self, depth: usize, key: &str, tick: u64, write: &SharedWrite) {
        let agent = &write.writer;
        let log = self.chronicle.writers_log(agent, self.recording);
        let told = std::mem::take(&mut self.told);
        let mut theirs = Inquiry {
            agent,
            log: log.unwrap_or(self.unborn),
            thoughts: BTreeMap::new(),
            told,
            lines: Vec::new(),
            ..*self
        };
        // With no log, what is said of the writer's past would be a guess.
        match theirs.thought(tick).filter(|_| log.is_some()) {
            Some(then) => theirs.write_at(depth, &then, write.place, key),
            None => {
                let SharedWrite { node, value, .. } = write;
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
