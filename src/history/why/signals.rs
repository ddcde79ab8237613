//! Why a signal is as it is: back through the circuits that drive it, to what the world decides.

use std::collections::BTreeSet;

use super::{Explanation, Line};
use crate::{
    expr::Value,
    history::{Chronicle, words::on_or_off},
    id::Id,
    world::Stage,
};

/// A large circuit has more inputs than anyone would read.
const MOST_INPUTS: usize = 12;
const MOST_LINES: usize = 60;

/// `stage` is at the tick that is asked about. Nothing, if the level has no such signal.
pub(crate) fn explain_signal(stage: &Stage, chronicle: &Chronicle, name: &str) -> Explanation {
    let mut tracing = Tracing { stage, chronicle, followed: BTreeSet::new(), lines: Vec::new() };
    tracing.follow(0, name);
    Explanation { lines: tracing.lines }
}

struct Tracing<'a> {
    stage: &'a Stage,
    chronicle: &'a Chronicle,
    /// Circuits can feed one another in a ring.
    followed: BTreeSet<Id>,
    lines: Vec<Line>,
}

impl Tracing<'_> {
    fn say(&mut self, depth: usize, text: String, tick: Option<u64>) {
        self.lines.push(Line { depth, text, tick, node: None });
    }

    /// "has been on since tick 90". A latch or a timer remembers an input that is off again, so that is told too.
    fn state(&self, name: &str, is_on: bool) -> (String, Option<u64>) {
        let log = &self.chronicle.observer.signals;
        let changed_by = |tick: u64| log.changes.last_by(name, tick);
        // A command may have turned it since the last step, which the log has yet to see.
        let is_current = |tick: &u64| (log.rises.last_by(name, *tick) == Some(*tick)) == is_on;
        let Some(tick) = changed_by(self.stage.tick).filter(is_current) else {
            return (format!("is {}", on_or_off(is_on)), None);
        };
        let pulse = changed_by(tick.saturating_sub(1)).filter(|_| !is_on);
        let pulse = pulse.map_or(String::new(), |start| format!(", and was on from tick {start}"));
        (format!("has been {} since tick {tick}{pulse}", on_or_off(is_on)), Some(tick))
    }

    fn follow(&mut self, depth: usize, name: &str) {
        let Some((name, value)) = self.stage.whole_name(name).zip(self.stage.signal(name)) else { return };
        let (state, tick) = match value {
            Value::Bool(is_on) => self.state(&name, is_on),
            _ => (format!("is {value}"), None),
        };
        self.say(depth, format!("The signal `{name}` {state}."), tick);
        let writers = self.chronicle.shared_writes().iter();
        let last = writers
            .filter_map(|(writer, writes)| Some((writes.last_by(&name, self.stage.tick)?, writer)))
            .max();
        if let Some((tick, writer)) = last {
            self.say(depth + 1, format!("{writer} last wrote it, on tick {tick}."), Some(tick));
        }
        if !self.followed.insert(name.clone()) || self.lines.len() > MOST_LINES {
            return;
        }
        let causes = self.stage.causes_of(&name).unwrap_or_default();
        if causes.is_held {
            self.say(depth + 1, "A tree or a command holds it on.".to_owned(), None);
        }
        for driver in causes.drivers {
            let (port, mut depth) = (format!("{}.{}", driver.instance, driver.node), depth + 1);
            if port != name.as_str() {
                let (state, tick) = self.state(&port, driver.on);
                self.say(depth, format!("It is driven by `{port}`, which {state}."), tick);
                depth += 1;
            }
            for (id, kind, on) in driver.memories.iter().take(MOST_INPUTS) {
                self.say(depth, format!("Its {kind} `{id}`, which remembers, is {}.", on_or_off(*on)), None);
            }
            for input in driver.inputs.iter().take(MOST_INPUTS) {
                let how = match input.forced {
                    Some(_) => ": it is forced",
                    None if input.is_held => ": a tree or a command holds it",
                    None if input.sources.is_empty() => ": nothing is bound to it",
                    None => "",
                };
                self.say(
                    depth,
                    format!("Its input `{}` is {}{how}.", input.input, on_or_off(input.on)),
                    None,
                );
                let sources = input.sources.iter().filter(|_| input.forced.is_none()).take(MOST_INPUTS);
                for (source, _) in sources {
                    self.follow(depth + 1, source);
                }
            }
            if driver.inputs.len() > MOST_INPUTS {
                self.say(depth, format!("It has {} more inputs.", driver.inputs.len() - MOST_INPUTS), None);
            }
        }
    }
}
