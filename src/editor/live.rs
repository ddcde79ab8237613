//! What the running agents are doing, in terms of the tree on the canvas.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::canvas::Symbol;
use crate::{
    debug::{Trace, Traced},
    expr::Value,
    id::Id,
    tree::{Happening, Status, Tree},
    world::{Agent, AgentTrace, Mind, World},
};

/// Results fade over this many ticks, so a pause holds them.
pub const FADE_TICKS: f32 = 75.0;

#[derive(Default)]
pub struct Live {
    chosen: Option<(usize, Id)>,
    /// Whether the camera follows the chosen agent, which it does until the player moves.
    pub is_followed: bool,
    /// The chosen agent's last result for each node, by its id in the compiled tree.
    results: HashMap<Id, LastResult>,
    /// The chosen agent's values, and the tick on which each last changed.
    values: HashMap<Id, (Value, Option<u64>)>,
    /// By tree and node: the agent that it stops for, or `None` for any.
    pub breakpoints: BTreeMap<(String, String), Option<Id>>,
}

#[derive(Clone)]
struct LastResult {
    symbol: Symbol,
    tick: u64,
    reason: Option<String>,
}

/// A breakpoint that was hit.
pub struct Stop {
    pub agent: Id,
    pub tree: String,
    pub node: String,
}

/// One node of the tree on the canvas.
#[derive(Default)]
pub struct NodeState {
    /// How many of the agents looked at are in it.
    pub running: usize,
    pub result: Option<(Symbol, f32)>,
    /// Its last result in words.
    pub story: Option<String>,
    pub forced: Option<Status>,
}

impl Live {
    /// Keeps the chosen agent across a restart, if the level has it.
    pub fn enter_level(&mut self, world: &World) {
        let id = self.chosen.take().map(|(_, id)| id);
        self.choose(id, world);
    }

    pub fn choose(&mut self, id: Option<Id>, world: &World) {
        let index = |id: &Id| world.agents.iter().position(|agent| world.body_of(agent).id == *id);
        let chosen = id.and_then(|id| Some((index(&id)?, id)));
        if chosen != self.chosen {
            self.forget_results();
        }
        self.chosen = chosen;
        self.is_followed = true;
    }

    pub fn chosen<'a>(&self, world: &'a World) -> Option<&'a Agent> {
        // After a rewind it may not have been spawned yet, or another may have been in its place.
        let (index, id) = self.chosen.as_ref()?;
        world.agents.get(*index).filter(|agent| world.body_of(agent).id == *id)
    }

    pub fn is_chosen(&self, index: usize) -> bool {
        self.chosen.as_ref().is_some_and(|(chosen, _)| *chosen == index)
    }

    pub fn forget_results(&mut self) {
        self.results = Default::default();
        self.values = Default::default();
    }

    pub fn chosen_id(&self) -> Option<&Id> {
        self.chosen.as_ref().map(|(_, id)| id)
    }

    pub fn watches(&self, index: usize, is_open: bool) -> bool {
        !self.breakpoints.is_empty() || (is_open && self.is_chosen(index))
    }

    /// In the past it is the recording that moves the player, which does not take the camera.
    pub fn observe(&mut self, traces: &[AgentTrace], world: &World, is_past: bool) -> Option<Stop> {
        self.is_followed &=
            is_past || world.player.as_ref().is_none_or(|player| player.direction == crate::Point::ZERO);
        let stop = self.find_stop(traces, world);
        if let Some(stop) = &stop {
            self.choose(Some(stop.agent.clone()), world);
        }
        self.note(traces, world);
        stop
    }

    /// Takes in what the chosen agent did, with no regard to breakpoints.
    pub fn note(&mut self, traces: &[AgentTrace], world: &World) {
        let trace = traces.iter().find(|trace| self.is_chosen(trace.agent));
        if let Some((trace, agent)) = trace.zip(self.chosen(world)) {
            self.note_results(trace, agent.task.tree(), world.tick());
            for (key, value) in agent.task.blackboard().iter() {
                let (old, changed) = self.values.entry(key.clone()).or_insert_with(|| (value.clone(), None));
                if old != value {
                    *old = value.clone();
                    *changed = Some(world.tick());
                }
            }
        }
    }

    fn note_results(&mut self, trace: &AgentTrace, tree: &Tree<Mind>, tick: u64) {
        for entry in Trace::new(tree, &trace.events).entries {
            let (symbol, reason) = match entry.what {
                Traced::Returned { status: Status::Success, reason } => (Symbol::Succeeded, reason),
                Traced::Returned { status: Status::Failure, reason } => (Symbol::Failed, reason),
                Traced::Halted => (Symbol::Halted, None),
                _ => continue,
            };
            self.results.insert(entry.node, LastResult { symbol, tick, reason });
        }
    }

    /// The chosen agent goes first, so that a breakpoint for any agent does not take the view from it.
    fn find_stop(&self, traces: &[AgentTrace], world: &World) -> Option<Stop> {
        let mut stops = Vec::new();
        for ((tree_name, node_id), only) in &self.breakpoints {
            for tree in world.trees.values() {
                let nodes: Vec<u32> = tree
                    .nodes_from(tree_name)
                    .filter(|(_, id)| id == node_id)
                    .map(|(node, _)| node)
                    .collect();
                let hits = traces.iter().filter(|trace| {
                    Arc::ptr_eq(world.agents[trace.agent].task.tree(), tree)
                        && trace
                            .events
                            .iter()
                            .any(|event| event.what == Happening::Started && nodes.contains(&event.node))
                });
                let agents = hits.map(|trace| &world.body_of(&world.agents[trace.agent]).id);
                stops.extend(
                    agents
                        .filter(|&id| only.as_ref().is_none_or(|only| only == id))
                        .map(|id| (id, tree_name, node_id)),
                );
            }
        }
        let (agent, tree, node) = stops.into_iter().min_by_key(|(id, ..)| Some(*id) != self.chosen_id())?;
        Some(Stop { agent: agent.clone(), tree: tree.clone(), node: node.clone() })
    }

    /// How brightly a key that changed should flash, from 1 down to 0.
    pub fn flash(&self, key: &str, world: &World) -> f32 {
        self.values.get(key).and_then(|(_, changed)| *changed).map_or(0.0, |tick| freshness(tick, world))
    }

    /// By id in the file `name`: for the chosen agent, or with none chosen, counted over all.
    pub fn states<'a>(&self, name: &str, world: &'a World) -> HashMap<&'a str, NodeState> {
        let mut states: HashMap<&str, NodeState> = HashMap::new();
        let chosen = self.chosen(world);
        for tree in world.trees.values() {
            let nodes: Vec<_> = tree.nodes_from(name).collect();
            let agents = chosen.map_or(&world.agents[..], std::slice::from_ref).iter();
            let mut agents =
                agents.filter(|agent| !nodes.is_empty() && Arc::ptr_eq(agent.task.tree(), tree)).peekable();
            if agents.peek().is_none() {
                continue;
            }
            let mut counts = vec![0; tree.labels.len()];
            for node in agents.flat_map(|agent| agent.task.running_nodes()) {
                counts[node as usize] += 1;
            }
            for (node, id) in nodes {
                let state = states.entry(id).or_default();
                state.running += counts[node as usize];
                let Some(agent) = chosen else { continue };
                state.forced =
                    agent.task.forced().iter().find(|(forced, _)| *forced == node).map(|(_, status)| *status);
                if let Some(last) = self.results.get(&tree.labels[node as usize].id)
                    && state.result.is_none_or(|(_, other)| other < freshness(last.tick, world))
                {
                    state.result = Some((last.symbol, freshness(last.tick, world)));
                    state.story = Some(last.story(world));
                }
            }
        }
        states
    }
}

impl LastResult {
    fn story(&self, world: &World) -> String {
        let what = match self.symbol {
            Symbol::Succeeded => "Succeeded",
            Symbol::Failed => "Failed",
            Symbol::Halted | Symbol::Running => "Halted",
        };
        let when = match world.tick().saturating_sub(self.tick) {
            0 => "on this tick".to_owned(),
            ticks => format!("{:.1} s ago", ticks as f64 / crate::world::TICKS_PER_SECOND),
        };
        format!("{what} {when}{}", self.reason.as_ref().map_or(String::new(), |reason| format!(": {reason}")))
    }
}

fn freshness(tick: u64, world: &World) -> f32 {
    (1.0 - world.tick().saturating_sub(tick) as f32 / FADE_TICKS).max(0.0)
}
