//! Why an agent does what it does, in words. Each answer re-runs the ticks concerned with tracing on.
//!
//! [`explain`] asks. The other items are for a simulation that adds its own causes to the answer.

// A `thought` is one such tick, and a `visit` one node's turn in it. `nodes` says why a node runs, `outcomes`
// why one ended, and `passed_over` why one had no turn, for which `past` finds earlier turns and `scores`
// compares rivals. `keys` follows a value back to what wrote it, `shared` does so across agents, and `queries`
// through a choice of places. `states` and `plans` answer for state machines and planners.
mod keys;
mod nodes;
mod outcomes;
mod passed_over;
mod past;
mod phrase;
mod plans;
mod queries;
mod scores;
mod shared;
mod states;
mod thought;
mod visit;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    rc::Rc,
};

use serde::{Deserialize, Serialize};

use self::visit::Visit;
pub use self::{
    keys::{Detail, HostReading},
    shared::{SharedReading, SharedWrite},
    thought::Thought,
};
use super::{AgentLog, Chronicle, Observer, Recording, Simulation, words};
use crate::{
    document::{did_you_mean, quoted},
    id::Id,
};

/// Causes are followed this many lines deep.
const DEEPEST: usize = 7;

/// An answer. Each line is a cause of the nearest line above it that is less deep.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// In the order that they are read.
    pub lines: Vec<Line>,
}

/// One sentence of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// How far it is indented.
    pub depth: usize,
    /// Names and expressions stand in backticks.
    pub text: String,
    /// Another tick that it is about.
    pub tick: Option<u64>,
    /// A node of the agent's tree that it is about.
    pub node: Option<Id>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            writeln!(f, "{}{}", "  ".repeat(line.depth), line.text)?;
        }
        Ok(())
    }
}

/// What to ask of an agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Question {
    /// Why is it doing what it is?
    Doing,
    /// Why is this node running, or not?
    Node(Id),
    /// How did these keys come by their values?
    Keys(Vec<Id>),
}

/// Answers a question about an agent on a tick, which `chronicle` must have studied.
///
/// # Errors
/// What is wrong with the question, such as that there is no such agent.
pub fn explain<S: Simulation>(
    recording: &Recording<S>,
    chronicle: &Chronicle<S>,
    agent: &Id,
    tick: u64,
    question: &Question,
) -> Result<Explanation, String> {
    if !(recording.start()..=recording.end()).contains(&tick) {
        return Err(format!(
            "the recording has ticks {} to {}, and not {tick}",
            recording.start(),
            recording.end()
        ));
    }
    let world = recording.world_at(tick);
    let Some(shown) = world.agent_index(agent).map(|index| world.agent_at(index)) else {
        if let Some(last) = chronicle.agent_log(agent).and_then(|log| log.last_start_by(tick)) {
            return Err(format!(
                "{agent} has left the world by tick {tick}: ask about an earlier one, such as {last}"
            ));
        }
        let known = world.agents().map(|agent| agent.id.as_str());
        return Err(format!(
            "on tick {tick} there is no agent {}: {}",
            quoted(agent),
            did_you_mean(agent, known)
        ));
    };
    let tree = shown.task.tree();
    if let Question::Node(node) = question
        && tree.nodes_named(node).is_empty()
    {
        let remedy = did_you_mean(node, tree.labels.iter().map(|label| label.id.as_str()));
        return Err(format!("the tree of {agent}, {}, has no node {}: {remedy}", tree.name(), quoted(node)));
    }
    let keys = || {
        let own = shown.task.blackboard().iter().map(|(key, _)| key).chain(tree.keys.shared_names());
        own.map(Id::as_str).chain(tree.host_keys().iter().map(|key| key.name))
    };
    let is_shared = |key: &str| tree.key_set.shared_prefixes.iter().any(|prefix| key.starts_with(prefix));
    if let Question::Keys(asked) = question
        && let Some(key) =
            asked.iter().find(|key| !is_shared(key) && !keys().any(|known| known == key.as_str()))
    {
        return Err(format!("{agent} has no key {}: {}", quoted(key), did_you_mean(key, keys())));
    }
    let unborn = AgentLog::default();
    let mut inquiry = Inquiry {
        recording,
        chronicle,
        unborn: &unborn,
        log: chronicle.agent_log(agent).unwrap_or(&unborn),
        agent,
        tick,
        question,
        ticks_per_second: world.ticks_per_second(),
        thoughts: BTreeMap::new(),
        told: BTreeSet::new(),
        lines: Vec::new(),
    };
    match inquiry.thought(tick) {
        _ if S::Observer::explain_idleness(&mut inquiry, shown) => {}
        None if tick > 0 && tick == recording.start() => {
            _ = inquiry
                .say(0, format!("The recording starts here, after {agent} had thought. Go on one tick."))
        }
        None => _ = inquiry.say(0, format!("{agent} has not thought yet. Go on one tick.")),
        Some(thought) => match question {
            Question::Doing => inquiry.doing(&thought),
            Question::Node(node) => inquiry.about_node(&thought, node),
            Question::Keys(keys) => {
                for key in keys {
                    inquiry.about_key(&thought, key);
                }
            }
        },
    }
    let mut lines = inquiry.lines;
    for line in &mut lines {
        line.tick.take_if(|other| *other == tick);
    }
    Ok(Explanation { lines })
}

/// An answer that is being put together. A [`Simulation`] and its [`Observer`] add what only they know.
pub struct Inquiry<'a, S: Simulation> {
    /// The run.
    pub recording: &'a Recording<S>,
    /// Its index.
    pub chronicle: &'a Chronicle<S>,
    /// Stands in for a log that the chronicle lacks.
    unborn: &'a AgentLog,
    /// The agent's part of that.
    pub log: &'a AgentLog,
    /// The agent that is asked about.
    pub agent: &'a Id,
    /// The tick that is asked about.
    pub tick: u64,
    /// What is asked.
    pub question: &'a Question,
    ticks_per_second: f64,
    thoughts: BTreeMap<u64, Option<Rc<Thought<S>>>>,
    /// Several nodes often have one cause, which is told once.
    told: BTreeSet<String>,
    lines: Vec<Line>,
}

impl<S: Simulation> Inquiry<'_, S> {
    /// `None` before the recording, and for a tick on which the agent did not think.
    pub fn thought(&mut self, tick: u64) -> Option<Rc<Thought<S>>> {
        let think = || Thought::new(self.recording, self.agent, tick).map(Rc::new);
        self.thoughts.entry(tick).or_insert_with(think).clone()
    }

    /// Adds a line, as a cause of the nearest line above it that is less deep.
    pub fn say(&mut self, depth: usize, text: String) -> &mut Line {
        let index = self.lines.len();
        self.lines.push(Line { depth, text: words::opening(&text), tick: None, node: None });
        &mut self.lines[index]
    }

    /// A line that leads to this visit's node and tick.
    fn say_of(&mut self, depth: usize, visit: &Visit<S>, text: String) -> &mut Line {
        let line = self.say(depth, text);
        line.node = Some(visit.id().clone());
        line.tick = Some(visit.tick());
        line
    }

    /// Adds the lines of another answer, as causes at this depth.
    pub fn include(&mut self, depth: usize, explanation: Explanation) {
        self.lines
            .extend(explanation.lines.into_iter().map(|line| Line { depth: depth + line.depth, ..line }));
    }

    /// True the first time that it is given this text, so that a cause is followed once.
    pub fn is_news(&mut self, text: &str) -> bool {
        self.told.insert(text.to_owned())
    }

    /// Adds a line that is about `tick`. False, and nothing is added, if it has been said already.
    pub fn say_once(&mut self, depth: usize, text: String, tick: Option<u64>) -> bool {
        let is_new = self.told.insert(text.clone());
        if is_new {
            self.say(depth, text).tick = tick;
        }
        is_new
    }

    /// "since the level began", or since whatever is the earliest that this answer goes by.
    pub fn since_the_start(&self) -> String {
        match self.recording.start() {
            0 => format!("since the {} began", S::Observer::WORLD),
            start if self.recording.is_excerpt() => format!("since tick {start}"),
            _ => "since the recording began".to_owned(),
        }
    }

    /// "as far as the recording goes back".
    pub fn as_far_back(&self) -> String {
        match self.recording.is_excerpt() {
            true => format!("as far back as tick {}", self.recording.start()),
            false => "as far as the recording goes back".to_owned(),
        }
    }

    /// " on tick 250", unless that is the tick that is asked about.
    fn if_earlier(&self, tick: u64) -> String {
        if tick == self.tick { String::new() } else { format!(" on tick {tick}") }
    }

    /// "on tick 250, 0.8 s ago".
    pub fn when(&self, tick: u64) -> String {
        match self.tick.saturating_sub(tick) {
            0 => "on this tick".to_owned(),
            1..6 => format!("on tick {tick}"),
            age => format!("on tick {tick} ({:.1} s ago)", age as f64 / self.ticks_per_second),
        }
    }
}

impl<S: Simulation> std::fmt::Debug for Inquiry<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Inquiry").field("agent", self.agent).field("tick", &self.tick).finish_non_exhaustive()
    }
}
