//! How a key came by its value.

use std::rc::Rc;

use super::{
    DEEPEST, Inquiry,
    shared::Reading,
    thought::{Evaluated, Thought},
};
use crate::{
    expr::{Value, Variable},
    history::words,
    tree::{Happening, Host, Subject},
    world::{Command, Event, Mind},
};

/// How much to say of a cause.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Full,
    /// Nothing of a key that has never changed.
    Brief,
}

impl Inquiry<'_> {
    pub(super) fn about_key(&mut self, thought: &Rc<Thought>, key: &str) {
        let agent = thought.agent();
        let engine_key = Mind::KEYS.iter().position(|known| known.name.eq_ignore_ascii_case(key));
        let is_shared = key.contains('.');
        let value = match engine_key {
            Some(index) => (Mind::KEYS[index].read)(&agent.mind, &thought.after.stage),
            None if is_shared => agent.mind.read_shared(&thought.after.stage, &key.into()),
            None => agent.task.blackboard().get(key).clone(),
        };
        self.say(0, format!("`{key}` of {} is {value}.", self.agent));
        match engine_key {
            Some(index) => self.engine_value(1, thought, index, &value, Detail::Full),
            None if is_shared => {
                self.shared_reading(1, &Reading { world: &thought.after, key, value: &value }, Detail::Full)
            }
            None => self.written(1, thought, thought.events.len(), key, Detail::Full),
        }
    }

    /// Follows each key that decided an evaluation.
    pub(super) fn causes(
        &mut self,
        depth: usize,
        thought: &Rc<Thought>,
        (place, evaluation): Evaluated,
        detail: Detail,
    ) {
        for (_, entity) in &evaluation.unplaced {
            self.hidden(depth, thought, entity);
        }
        for (variable, value) in evaluation.reads.iter().filter(|_| depth <= DEEPEST) {
            match *variable {
                Variable::Host(index) => self.engine_value(depth, thought, index as usize, value, detail),
                Variable::Shared(_) => {
                    self.shared(depth, thought, thought.tree().key_name(*variable), value, detail)
                }
                Variable::Slot(_) => {
                    self.written(depth, thought, place, thought.tree().key_name(*variable), detail)
                }
            }
        }
    }

    fn engine_value(&mut self, depth: usize, thought: &Thought, index: usize, value: &Value, detail: Detail) {
        let key = &Mind::KEYS[index];
        // What the agent did after reading it is no cause.
        let is_still_so = (key.read)(&thought.agent().mind, &thought.after.stage) == *value;
        let change = self.life.changes.latest(key.name, thought.tick - u64::from(!is_still_so));
        if self.sensed(depth, thought, key.name, value, change.map(|[_, last]| last), detail) {
            return;
        }
        // A value that changes on every tick has no moment to point to.
        if let Some([_, tick]) = change.filter(|[first, last]| first == last || last + 1 < thought.tick)
            && self
                .thought(tick)
                .is_some_and(|then| (key.read)(&then.agent().mind, &then.after.stage) == *value)
        {
            let text = format!("`{}` became {value} {}.", key.name, self.when(tick));
            if self.say_once(depth, text, Some(tick)) && key.name == "self.health" {
                self.blows(depth + 1, tick);
            }
        }
    }

    fn blows(&mut self, depth: usize, tick: u64) {
        for event in self.thought(tick).iter().flat_map(|thought| &thought.outcomes) {
            if let Event::Hit { by, victim, damage, .. } = event
                && victim == self.agent
            {
                self.say(depth, format!("{} hit it for {}.", words::named(by), Value::from(*damage)));
            }
        }
    }

    /// The last write to a key before the event at `place`.
    fn written(&mut self, depth: usize, thought: &Rc<Thought>, place: usize, key: &str, detail: Detail) {
        if self.write_within(depth, thought, place, key) {
            return;
        }
        let write = self.life.writes.latest(key, thought.tick - 1).map(|[_, last]| last);
        let is_it = |command: &&Command| matches!(command, Command::SetKey { agent, key: set, .. } if agent == self.agent && set.as_str() == key);
        let turns = self.recording.turns().rev().filter(|(tick, _)| *tick < thought.tick);
        let mut turns = turns.take_while(|(tick, _)| Some(*tick) >= write);
        let by_hand =
            turns.find_map(|(tick, turn)| Some((tick, turn.edits.iter().chain(&turn.inputs).rfind(is_it)?)));
        if let Some((tick, Command::SetKey { value, .. })) = by_hand {
            self.say_once(
                depth,
                format!("`{key}` was set to {value} by hand {}.", self.when(tick)),
                Some(tick),
            );
            return;
        }
        let change = self.life.changes.latest(key, thought.tick - 1).map(|[_, last]| last);
        if let Some(tick) = change.filter(|_| change > write) {
            self.say_once(
                depth,
                format!("`{key}` was changed from outside the tree {}.", self.when(tick)),
                Some(tick),
            );
        } else if let Some(then) = write.and_then(|tick| self.thought(tick)) {
            self.write_within(depth, &then, then.events.len(), key);
        } else if detail == Detail::Full {
            let since = if self.recording.start() == 0 { "the level began" } else { "the recording began" };
            let text = match self.life.writes.latest(key, self.tick) {
                None => format!("No node has written `{key}` since {since}."),
                Some(_) => format!("When it was read, no node had written `{key}` since {since}."),
            };
            self.say_once(depth, text, Some(thought.tick));
        }
    }

    /// False if the thought has no write to this key of its own before `end`.
    fn write_within(&mut self, depth: usize, thought: &Rc<Thought>, end: usize, key: &str) -> bool {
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
    pub(super) fn write_at(&mut self, depth: usize, thought: &Rc<Thought>, place: usize, key: &str) {
        let event = &thought.events[place];
        let (Happening::Wrote { value, .. } | Happening::WroteShared { value, .. }) = &event.what else {
            return;
        };
        let id = thought.id(event.node);
        let whose = if key.contains('.') { format!(" of {}", self.agent) } else { String::new() };
        let text = format!("`{key}` was set to {value} by `{id}`{whose} {}.", self.when(thought.tick));
        let Some(visit) = thought.visit_at(place).filter(|_| self.told.insert(text.clone())) else { return };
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
