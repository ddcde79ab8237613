//! How a key that is not the agent's alone came by its value.

use std::collections::BTreeMap;

use super::{Inquiry, Line, explain_signal, keys::Detail, thought::Thought};
use crate::{expr::Value, id::Id, tree::Happening, world::SIGNAL_PREFIX};

/// Every squad has keys of the same names, so the last write may be another squad's. This many are tried.
const MOST_WRITERS: usize = 6;

impl Inquiry<'_> {
    pub(super) fn shared(
        &mut self,
        depth: usize,
        thought: &Thought,
        key: &str,
        value: &Value,
        detail: Detail,
    ) {
        let signal = key
            .strip_prefix(SIGNAL_PREFIX)
            .map(|name| explain_signal(&thought.before.stage, self.chronicle, name));
        let lines = signal.map(|signal| signal.lines).unwrap_or_default();
        let is_the_levels = !lines.is_empty();
        if is_the_levels && !self.told.insert(format!("{key} {}", thought.tick)) {
            return;
        }
        self.lines.extend(lines.into_iter().map(|line| Line { depth: depth + line.depth, ..line }));
        let whole = key.strip_prefix(SIGNAL_PREFIX).map(|name| thought.before.stage.signal_key(name));
        let mut spellings = std::iter::once(key).chain(whole.as_deref().filter(|whole| *whole != key));
        let below = depth + usize::from(is_the_levels);
        if spellings.any(|key| self.written_by_another(below, thought, key, value)) || is_the_levels {
            return;
        }
        match self.life.changes.latest(key, thought.tick) {
            Some([_, tick]) => {
                _ = self.say_once(depth, format!("`{key}` became {value} {}.", self.when(tick)), Some(tick))
            }
            None if detail == Detail::Full => {
                _ = self.say_once(depth, format!("No agent has written `{key}`."), None)
            }
            None => {}
        }
    }

    /// Follows the value into the mind of the agent that wrote it. False if none did.
    fn written_by_another(&mut self, depth: usize, thought: &Thought, key: &str, value: &Value) -> bool {
        let world = &thought.before;
        let squad_of = |id: &str| {
            world
                .agent(id)
                .and_then(|agent| world.stage.squad_of(world.body_of(agent)))
                .map(std::ptr::from_ref)
        };
        // One who has died or left may still have written it.
        let may_share = |id: &Id| {
            !key.starts_with("squad.") || squad_of(id).is_none_or(|squad| Some(squad) == squad_of(self.agent))
        };
        let writers = self.chronicle.shared_writes.iter().filter(|(id, _)| may_share(id));
        let mut writes: Vec<_> =
            writers.filter_map(|(id, writes)| Some((writes.latest(key, thought.tick - 1)?[1], id))).collect();
        writes.sort_unstable();
        for (tick, writer) in writes.into_iter().rev().take(MOST_WRITERS) {
            let life = self.chronicle.life(writer).unwrap_or(self.unborn);
            let (thoughts, told, lines) = (BTreeMap::new(), self.told.clone(), Vec::new());
            let mut theirs = Inquiry { agent: writer, life, thoughts, told, lines, ..*self };
            let Some(then) = theirs.thought(tick) else { continue };
            let write = Happening::WroteShared { key: key.into(), value: value.clone() };
            if let Some(place) = then.events.iter().rposition(|event| event.what == write) {
                theirs.write_within(depth, &then, place + 1, key);
                // Their nodes are not on this agent's canvas.
                theirs.lines.iter_mut().filter(|_| writer != self.agent).for_each(|line| line.node = None);
                self.lines.append(&mut theirs.lines);
                self.told = theirs.told;
                return true;
            }
        }
        false
    }
}
