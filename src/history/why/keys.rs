//! How a key came by its value.

use super::{
    DEEPEST, Inquiry,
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
    pub(super) fn about_key(&mut self, thought: &Thought, key: &str) {
        let agent = thought.agent();
        let engine_key = Mind::KEYS.iter().position(|known| known.name.eq_ignore_ascii_case(key));
        let is_shared = key.contains('.');
        let value = match engine_key {
            Some(index) => (Mind::KEYS[index].read)(&agent.mind, &thought.after.stage),
            None if is_shared => agent.mind.read_shared(&thought.before.stage, &key.into()),
            None => agent.task.blackboard().get(key).clone(),
        };
        self.say(0, format!("`{key}` of {} is {value}.", self.agent));
        match engine_key {
            Some(index) => self.engine_value(1, thought, index, &value, Detail::Full),
            None if is_shared => self.shared(1, thought, key, &value, Detail::Full),
            None => self.written(1, thought, thought.events.len(), key, Detail::Full),
        }
    }

    /// Follows each key that decided an evaluation.
    pub(super) fn causes(
        &mut self,
        depth: usize,
        thought: &Thought,
        (place, evaluation): Evaluated,
        detail: Detail,
    ) {
        for (variable, value) in evaluation.reads.iter().filter(|_| depth <= DEEPEST) {
            match *variable {
                Variable::Host(index) => self.engine_value(depth, thought, index as usize, value, detail),
                Variable::Shared(_) => {
                    self.shared(depth, thought, thought.key_name(*variable), value, detail)
                }
                Variable::Slot(_) => self.written(depth, thought, place, thought.key_name(*variable), detail),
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
        if let Some([_, tick]) = change.filter(|[first, last]| first == last || last + 1 < thought.tick) {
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
    fn written(&mut self, depth: usize, thought: &Thought, place: usize, key: &str, detail: Detail) {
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
            self.say_once(depth, format!("No node has written `{key}` since {since}."), None);
        }
    }

    /// False if the thought has no such write before `place`.
    pub(super) fn write_within(&mut self, depth: usize, thought: &Thought, place: usize, key: &str) -> bool {
        let wanted = thought.tree().keys.slot(key);
        let write =
            thought.events[..place].iter().enumerate().rev().find_map(|(place, event)| match &event.what {
                Happening::Wrote { slot, value } if Some(*slot) == wanted => Some((place, event.node, value)),
                Happening::WroteShared { key: written, value } if written.as_str() == key => {
                    Some((place, event.node, value))
                }
                _ => None,
            });
        let Some((place, node, value)) = write else { return false };
        let whose = if key.contains('.') { format!(" of {}", self.agent) } else { String::new() };
        let text = format!(
            "`{key}` was set to {value} by `{}`{whose} {}.",
            thought.id(node),
            self.when(thought.tick)
        );
        if self.say_once(depth, text, Some(thought.tick)) {
            self.lines.last_mut().into_iter().for_each(|line| line.node = Some(thought.id(node).clone()));
            // Where the value came from, or else what let the writer run.
            let is_source = |&(at, evaluation): &Evaluated| {
                at < place
                    && matches!(&evaluation.subject, Subject::Parameter { value: given, .. } if given == value)
            };
            let path = std::iter::successors(Some(node), |&node| thought.tree().parent_of(node));
            let guard = || {
                path.filter_map(|node| Some((node, thought.condition(node)?.0)))
                    .find(|(_, (at, _))| *at < place)
            };
            let source =
                thought.evaluations(node).filter(is_source).last().map(|evaluated| (node, evaluated));
            // A key that feeds itself would be followed back one tick at a time.
            if let Some((node, evaluated)) = source.or_else(guard).filter(|_| depth < DEEPEST)
                && self.told.insert(format!("{} {}", self.agent, thought.id(node)))
            {
                let text = format!("For `{}`, {}.", thought.id(node), thought.phrase(evaluated.1));
                self.say(depth + 1, text).node = Some(thought.id(node).clone());
                self.causes(depth + 2, thought, evaluated, Detail::Brief);
            }
        }
        true
    }
}
