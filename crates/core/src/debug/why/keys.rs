//! How a key came by its value.

use std::rc::Rc;

use super::{
    DEEPEST, Inquiry, SharedReading,
    thought::{Evaluated, Thought},
};
use crate::{
    debug::{Observer, Simulation},
    expr::{Value, Variable},
    tree::{Happening, HostKey, Subject},
};

/// How much to say of a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// All that is known.
    Full,
    /// Nothing of a key that has never changed.
    Brief,
}

/// One of the host's keys, as a tree read it.
#[non_exhaustive]
pub struct HostReading<'a, S: Simulation> {
    /// The tick on which it was read.
    pub thought: &'a Thought<S>,
    /// Which key.
    pub key: &'a HostKey<S::Host>,
    /// What was read.
    pub value: &'a Value,
    /// The first and the last tick of the latest stretch before that in which it changed on every tick.
    pub change: Option<[u64; 2]>,
    /// How much to say.
    pub detail: Detail,
}

impl<S: Simulation> std::fmt::Debug for HostReading<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("HostReading")
            .field("key", self.key)
            .field("value", self.value)
            .finish_non_exhaustive()
    }
}

impl<S: Simulation> Inquiry<'_, S> {
    pub(super) fn about_key(&mut self, thought: &Rc<Thought<S>>, key: &str) {
        let agent = thought.agent();
        let host_keys = thought.tree().host_keys();
        let host_key = host_keys.iter().position(|known| known.name.eq_ignore_ascii_case(key));
        let is_shared = key.contains('.');
        let value = match host_key {
            Some(index) => thought.host_value(&host_keys[index]),
            None if is_shared => thought.shared_value(key),
            None => agent.task.blackboard().get(key).clone(),
        };
        self.say(0, format!("`{key}` of {} is {value}.", self.agent));
        match host_key {
            Some(index) => self.host_value(1, thought, index, &value, Detail::Full),
            None if is_shared => S::Observer::explain_shared_key(
                self,
                1,
                &SharedReading { world: &thought.after, key, value: &value },
                Detail::Full,
            ),
            None => self.written(1, thought, thought.events.len(), key, Detail::Full),
        }
    }

    /// Follows each key that decided an evaluation.
    pub(super) fn causes(
        &mut self,
        depth: usize,
        thought: &Rc<Thought<S>>,
        (place, evaluation): Evaluated,
        detail: Detail,
    ) {
        for (_, entity) in &evaluation.unplaced {
            S::Observer::explain_hidden(self, depth, thought, entity);
        }
        for (variable, value) in evaluation.reads.iter().filter(|_| depth <= DEEPEST) {
            match *variable {
                Variable::Host(index) => self.host_value(depth, thought, index as usize, value, detail),
                Variable::Shared(_) => {
                    self.shared(depth, thought, thought.tree().key_name(*variable), value, detail)
                }
                Variable::Slot(_) => {
                    self.written(depth, thought, place, thought.tree().key_name(*variable), detail)
                }
            }
        }
    }

    fn host_value(
        &mut self,
        depth: usize,
        thought: &Thought<S>,
        index: usize,
        value: &Value,
        detail: Detail,
    ) {
        let key = &thought.tree().host_keys()[index];
        // What the agent did after reading it is no cause.
        let is_still_so = thought.host_value(key) == *value;
        let change = self.log.changes.latest(key.name, thought.tick - u64::from(!is_still_so));
        S::explain_host_key(self, depth, &HostReading { thought, key, value, change, detail });
    }

    /// Says when a host's key took the value that was read, and gives that tick, unless there is nothing new to say.
    pub fn say_last_change(&mut self, depth: usize, reading: &HostReading<S>) -> Option<u64> {
        let &HostReading { thought, key, value, change, .. } = reading;
        // A value that changes on every tick has no moment to point to.
        let [_, tick] = change.filter(|[first, last]| first == last || last + 1 < thought.tick)?;
        if self.thought(tick)?.host_value(key) != *value {
            return None;
        }
        let text = format!("`{}` became {value} {}.", key.name, self.when(tick));
        self.say_once(depth, text, Some(tick)).then_some(tick)
    }

    /// The last write to a key before the event at `place`.
    fn written(&mut self, depth: usize, thought: &Rc<Thought<S>>, place: usize, key: &str, detail: Detail) {
        if self.write_within(depth, thought, place, key) {
            return;
        }
        let write = self.log.writes.latest(key, thought.tick - 1).map(|[_, last]| last);
        let value_in = |command| S::Observer::value_set_by(command, self.agent, key);
        let turns = self.recording.turns().rev().filter(|(tick, _)| *tick < thought.tick);
        let mut turns = turns.take_while(|(tick, _)| Some(*tick) >= write);
        let by_hand = turns.find_map(|(tick, turn)| {
            Some((tick, turn.edits.iter().chain(&turn.inputs).rev().find_map(value_in)?))
        });
        if let Some((tick, value)) = by_hand {
            self.say_once(
                depth,
                format!("`{key}` was set to {value} by hand {}.", self.when(tick)),
                Some(tick),
            );
            return;
        }
        let change = self.log.changes.latest(key, thought.tick - 1).map(|[_, last]| last);
        if let Some(tick) = change.filter(|_| change > write) {
            self.say_once(
                depth,
                format!("`{key}` was changed from outside the tree {}.", self.when(tick)),
                Some(tick),
            );
        } else if let Some(then) = write.and_then(|tick| self.thought(tick)) {
            self.write_within(depth, &then, then.events.len(), key);
        } else if detail == Detail::Full {
            let since = self.since_the_start();
            let text = match self.log.writes.latest(key, self.tick) {
                None => format!("No node has written `{key}` {since}."),
                Some(_) => format!("When it was read, no node had written `{key}` {since}."),
            };
            self.say_once(depth, text, Some(thought.tick));
        }
    }

    /// False if the thought has no write to this key of its own before `end`.
    fn write_within(&mut self, depth: usize, thought: &Rc<Thought<S>>, end: usize, key: &str) -> bool {
        let wanted = thought.tree().keys.slot(key);
        let mut writes =
            thought.events[..end].iter().enumerate().filter_map(|(place, event)| match &event.what {
                Happening::Wrote { slot, value } if Some(*slot) == wanted => Some((place, event.node, value)),
                _ => None,
            });
        let Some((place, winner, _)) = writes.next_back() else { return false };
        self.write_at(depth, thought, place, key);
        for (_, node, value) in writes.filter(|(_, node, _)| *node != winner) {
            let (id, tick) = (thought.id(node), thought.tick);
            let text = format!("`{id}` wrote {value} to `{key}` on tick {tick}, which was overwritten.");
            self.say_once(depth, text, Some(tick));
        }
        true
    }

    /// Tells of the write that is the event at `place`, and of where its value came from.
    pub(super) fn write_at(&mut self, depth: usize, thought: &Rc<Thought<S>>, place: usize, key: &str) {
        let event = &thought.events[place];
        let (Happening::Wrote { value, .. } | Happening::WroteShared { value, .. }) = &event.what else {
            return;
        };
        let id = thought.id(event.node);
        let whose = if key.contains('.') { format!(" of {}", self.agent) } else { String::new() };
        let text = format!("`{key}` was set to {value} by `{id}`{whose} {}.", self.when(thought.tick));
        let Some(visit) = thought.visit_at(place) else {
            // It was cleaning up, after a death.
            self.say_once(depth, text, Some(thought.tick));
            return;
        };
        if !self.told.insert(text.clone()) {
            return;
        }
        self.say_of(depth, &visit, text).node = Some(id.clone());
        // A node may write as it is halted, in another's visit.
        if visit.node() != event.node || depth >= DEEPEST {
            return;
        }
        self.choice(depth + 1, &visit);
        // Where the value came from, or else what let the writer run.
        let is_source = |&(at, evaluation): &Evaluated| {
            at < place
                && matches!(&evaluation.subject, Subject::Parameter { value: given, .. } if given == value)
        };
        let guarded = visit.ancestry().find(|above| above.guard().is_some());
        let source = visit.evaluations().filter(is_source).last().map(|evaluated| (&visit, evaluated));
        let guard = guarded.as_ref().and_then(|above| Some((above, above.guard()?)));
        // A key that feeds itself would be followed back one tick at a time.
        if let Some((visit, evaluated)) = source.or(guard)
            && self.told.insert(format!("{} {}", self.agent, visit.id()))
        {
            let text = format!("For `{}`, {}.", visit.id(), self.phrase(thought, evaluated.1));
            self.say_of(depth + 1, visit, text);
            self.causes(depth + 2, thought, evaluated, Detail::Brief);
        }
    }
}
