//! Why an agent does what it does, in words. Each answer re-runs the ticks concerned with tracing on.
//!
//! A `thought` is one such tick, and a `visit` one node's turn in it. `nodes` says why a node runs, `outcomes`
//! why one ended, and `passed_over` why one had no turn, for which `past` finds earlier turns and `scores`
//! compares rivals. `keys` follows a value back to what wrote it, `shared` does so across agents, `signals` across
//! circuits and `queries` through a choice of places. `senses` says what there was to see and hear, and
//! `unknowns` what was never sensed.

mod keys;
mod nodes;
mod outcomes;
mod passed_over;
mod past;
mod phrase;
mod queries;
mod scores;
mod senses;
mod shared;
mod signals;
mod thought;
mod unknowns;
mod visit;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    rc::Rc,
};

#[cfg(test)]
pub(super) use self::senses::sight_of;
pub(super) use self::shared::whole_key;
pub(crate) use self::signals::explain_signal;
use self::{thought::Thought, visit::Visit};
use super::{Biography, Chronicle, Recording, words};
use crate::{
    document::{did_you_mean, quoted},
    id::Id,
    tree::{Host, Tree},
    world::{Mind, PLAYER},
};

/// Causes are followed this many lines deep.
const DEEPEST: usize = 7;

/// Each line is a cause of the nearest line above it that is less deep.
#[derive(Default)]
pub(crate) struct Explanation {
    pub lines: Vec<Line>,
}

pub(crate) struct Line {
    pub depth: usize,
    /// Names and expressions stand in backticks.
    pub text: String,
    /// Another tick that it is about.
    pub tick: Option<u64>,
    pub node: Option<Id>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{}{}", "  ".repeat(line.depth), line.text))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    /// Why is it doing what it is?
    Doing,
    /// Why is this node running, or not?
    Node(Id),
    /// How did these keys come by their values?
    Keys(Vec<Id>),
}

/// The nodes that `name` may mean: the one with that id, or else each of that name inside a subtree.
pub(super) fn nodes_named(tree: &Tree<Mind>, name: &str) -> Vec<u32> {
    let inner = |node: &u32| {
        let id = &tree.labels[*node as usize].id;
        id.strip_suffix(name).is_some_and(|call| call.ends_with('/'))
    };
    tree.index_of(name)
        .map_or_else(|| (0..tree.labels.len() as u32).filter(inner).collect(), |node| vec![node])
}

/// `chronicle` must have studied `tick`. An `Err` says what is wrong with the question.
pub(crate) fn explain(
    recording: &Recording,
    chronicle: &Chronicle,
    agent: &Id,
    tick: u64,
    question: &Question,
) -> Result<Explanation, String> {
    let world = recording.world_at(tick);
    let Some(shown) = world.agent(agent) else {
        if agent.as_str() == PLAYER {
            return Err("the player has no tree: ask about an agent".to_owned());
        }
        let known = world.agents.iter().map(|agent| world.body_of(agent).id.as_str());
        return Err(format!(
            "on tick {tick} there is no agent {}: {}",
            quoted(agent),
            did_you_mean(agent, known)
        ));
    };
    let tree = shown.task.tree();
    if let Question::Node(node) = question
        && nodes_named(tree, node).is_empty()
    {
        let remedy = did_you_mean(node, tree.labels.iter().map(|label| label.id.as_str()));
        return Err(format!("the tree of {agent}, {}, has no node {}: {remedy}", tree.name(), quoted(node)));
    }
    let keys = || {
        let own = shown.task.blackboard().iter().map(|(key, _)| key).chain(tree.keys.shared_names());
        own.map(Id::as_str).chain(Mind::KEYS.iter().map(|key| key.name))
    };
    let is_shared = |key: &str| Mind::SHARED_PREFIXES.iter().any(|prefix| key.starts_with(prefix));
    if let Question::Keys(asked) = question
        && let Some(key) =
            asked.iter().find(|key| !is_shared(key) && !keys().any(|known| known == key.as_str()))
    {
        return Err(format!("{agent} has no key {}: {}", quoted(key), did_you_mean(key, keys())));
    }
    let unborn = Biography::default();
    let mut inquiry = Inquiry {
        recording,
        chronicle,
        unborn: &unborn,
        life: chronicle.life(agent).unwrap_or(&unborn),
        agent,
        tick,
        thoughts: BTreeMap::new(),
        told: BTreeSet::new(),
        lines: Vec::new(),
    };
    match inquiry.thought(tick) {
        _ if !world.body_of(shown).is_alive() => {
            let death = inquiry.life.changes.latest("self.health", tick).map(|[_, last]| last);
            let when = death.map_or(String::new(), |death| format!(": it died {}", inquiry.when(death)));
            inquiry.say(0, format!("{agent} does nothing, because it is dead{when}.")).tick = death;
        }
        None if tick > 0 && tick == recording.start() => {
            _ = inquiry
                .say(0, format!("The recording starts here, after {agent} had thought. Go on one tick."))
        }
        None => _ = inquiry.say(0, format!("{agent} has not thought yet. Go on one tick.")),
        Some(thought) => match question {
            Question::Doing => inquiry.doing(&thought),
            Question::Node(node) => inquiry.about_node(&thought, node),
            Question::Keys(keys) => keys.iter().for_each(|key| inquiry.about_key(&thought, key)),
        },
    }
    let mut lines = inquiry.lines;
    lines.iter_mut().for_each(|line| _ = line.tick.take_if(|other| *other == tick));
    Ok(Explanation { lines })
}

struct Inquiry<'a> {
    recording: &'a Recording,
    chronicle: &'a Chronicle,
    /// Stands in for a biography that the chronicle lacks.
    unborn: &'a Biography,
    life: &'a Biography,
    agent: &'a Id,
    /// The tick that is asked about.
    tick: u64,
    thoughts: BTreeMap<u64, Option<Rc<Thought>>>,
    /// Several nodes often have one cause, which is told once.
    told: BTreeSet<String>,
    lines: Vec<Line>,
}

impl Inquiry<'_> {
    /// `None` before the recording, and for a tick on which the agent did not think.
    fn thought(&mut self, tick: u64) -> Option<Rc<Thought>> {
        let think = || Thought::new(self.recording, self.agent, tick).map(Rc::new);
        self.thoughts.entry(tick).or_insert_with(think).clone()
    }

    fn say(&mut self, depth: usize, text: String) -> &mut Line {
        let index = self.lines.len();
        self.lines.push(Line { depth, text: words::opening(&text), tick: None, node: None });
        &mut self.lines[index]
    }

    /// A line that leads to this visit's node and tick.
    fn say_of(&mut self, depth: usize, visit: &Visit, text: String) -> &mut Line {
        let line = self.say(depth, text);
        line.node = Some(visit.id().clone());
        line.tick = Some(visit.tick());
        line
    }

    /// False if it has been said already.
    fn say_once(&mut self, depth: usize, text: String, tick: Option<u64>) -> bool {
        let is_new = self.told.insert(text.clone());
        if is_new {
            self.say(depth, text).tick = tick;
        }
        is_new
    }

    /// " on tick 250", unless that is the tick that is asked about.
    fn if_earlier(&self, tick: u64) -> String {
        if tick == self.tick { String::new() } else { format!(" on tick {tick}") }
    }

    /// "on tick 250, 0.8 s ago".
    fn when(&self, tick: u64) -> String {
        match self.tick.saturating_sub(tick) {
            0 => "on this tick".to_owned(),
            1..6 => format!("on tick {tick}"),
            age => format!("on tick {tick} ({} ago)", words::seconds(age)),
        }
    }
}
