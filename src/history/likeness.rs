//! Whether two runs go alike.
//!
//! The world's hash will not do: it changes with any edit, and with any field that a release adds. These
//! look only at what can be seen: bodies, props, the outcome, and the leaves that agents are in.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Recording, recording::NOBODY, words};
use crate::{
    id::Id,
    world::{Agent, Body, Outcome, World},
};

/// Runs that have parted stay apart, so a short digest is at worst a tick late.
pub(crate) type Digest = u16;

fn leaves(agent: &Agent) -> impl Iterator<Item = &Id> {
    let tree = agent.task.tree();
    let leaves = agent.task.running_nodes().filter(|&node| tree.children_of(node).is_empty());
    leaves.map(|node| &tree.labels[node as usize].id)
}

fn pose(body: &Body) -> [f64; 4] {
    [body.at.x, body.at.y, body.facing, body.health]
}

/// Replays store this, so it must never change. It is a sum, so that the order of things does not matter.
pub(crate) fn digest(world: &World) -> Digest {
    let of = |text: &str, seed: u64| xxh3_64_with_seed(text.as_bytes(), seed);
    let bodies = world.stage.bodies.iter().map(|body| {
        pose(body)
            .into_iter()
            .fold(of(&body.id, 0), |seed, number| xxh3_64_with_seed(&(number + 0.0).to_le_bytes(), seed))
    });
    let minds = world
        .living_agents()
        .flat_map(|(agent, body)| leaves(agent).map(move |leaf| of(leaf, of(&body.id, 1))));
    let props = world.stage.props().filter(|(.., prop)| prop.on).map(|(_, plan, _)| of(&plan.id, 2));
    let outcome = world.outcome().map(|outcome| of(if outcome == Outcome::Won { "won" } else { "lost" }, 3));
    bodies.chain(minds).chain(props).chain(outcome).fold(0, u64::wrapping_add) as Digest
}

/// The first thing that a what-if does otherwise.
pub(crate) struct Difference {
    pub tick: u64,
    pub text: String,
}

fn difference(now: &World, first: &World) -> Option<String> {
    let doing = |agent| {
        let leaves: Vec<_> = leaves(agent).map(|leaf| format!("`{leaf}`")).collect();
        if leaves.is_empty() { "no node".to_owned() } else { words::listed(&leaves) }
    };
    let mind = now.agents.iter().zip(&first.agents).find(|(a, b)| !leaves(a).eq(leaves(b)));
    let mind =
        mind.map(|(a, b)| format!("{} is in {}, and was in {}", now.body_of(a).id, doing(a), doing(b)));
    let body = || {
        let (a, b) = now.stage.bodies.iter().zip(&first.stage.bodies).find(|(a, b)| pose(a) != pose(b))?;
        Some(if a.health == b.health {
            format!("{} moves otherwise", words::named(&a.id))
        } else {
            format!("{} has {:.0} health, and had {:.0}", words::named(&a.id), a.health, b.health)
        })
    };
    let prop = || {
        let ((_, plan, prop), _) =
            now.stage.props().zip(first.stage.props()).find(|(a, b)| a.2.on != b.2.on)?;
        Some(format!("{} is {}, and was {}", plan.id, words::on_or_off(prop.on), words::on_or_off(!prop.on)))
    };
    let cast = || {
        let [now, first] = [now, first].map(|world| world.stage.bodies.len());
        (now != first).then(|| format!("there are {now} bodies, and were {first}"))
    };
    let outcome = || (now.outcome() != first.outcome()).then(|| "the level ends otherwise".to_owned());
    mind.or_else(body).or_else(prop).or_else(cast).or_else(outcome)
}

/// Runs two recordings side by side until they differ.
pub(super) struct Comparison {
    /// Up to this tick they are one run.
    pub fork: u64,
    reached: u64,
    worlds: Option<Box<[World; 2]>>,
    pub difference: Option<Difference>,
}

impl Comparison {
    pub fn new(fork: u64) -> Self {
        Self { fork, reached: fork, worlds: None, difference: None }
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.fork = self.fork.min(tick);
        if self.reached > tick {
            (self.reached, self.worlds, self.difference) = (tick, None, None);
        }
    }

    pub fn is_over(&self, now: &Recording, first: &Recording) -> bool {
        self.difference.is_some() || self.reached >= now.end().min(first.end())
    }

    /// Compares one more tick. False if there is none to compare.
    pub fn advance(&mut self, now: &Recording, first: &Recording) -> bool {
        if self.reached < now.start() {
            (self.reached, self.worlds) = (now.start(), None);
        }
        if self.is_over(now, first) {
            self.worlds = None;
            return false;
        }
        let runs = [now, first];
        let worlds =
            self.worlds.get_or_insert_with(|| Box::new(runs.map(|run| run.unedited_at(self.reached))));
        for (run, world) in runs.into_iter().zip(worlds.iter_mut()) {
            run.redo_edits(world);
            run.redo_step(world, NOBODY);
        }
        self.reached += 1;
        self.difference =
            difference(&worlds[0], &worlds[1]).map(|text| Difference { tick: self.reached, text });
        true
    }
}
