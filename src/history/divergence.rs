//! Whether two runs go alike.
//!
//! The world's hash will not do: it changes with any edit, and with any field that a release adds. These
//! look only at what can be seen: bodies, props, variables, the outcome, and the leaves that agents are in.

use glassmind_core::debug::Digest;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::words;
use crate::world::{AGENTS_PER_THREAD, Agent, Body, Outcome, World};

fn pose(body: &Body) -> [f64; 4] {
    [body.at.x, body.at.y, body.facing, body.health]
}

/// Replays store this, so it must never change. It is a sum, so that the order of things does not matter.
pub(crate) fn digest(world: &World) -> Digest {
    let of = |text: &str, seed: u64| xxh3_64_with_seed(text.as_bytes(), seed);
    let of_body = |body: &Body| {
        pose(body)
            .into_iter()
            .fold(of(&body.id, 0), |seed, number| xxh3_64_with_seed(&(number + 0.0).to_le_bytes(), seed))
    };
    let of_agent = |agent: &Agent| {
        let body = world.body_of(agent);
        let leaves = agent.view(&world.stage).leaves().filter(|_| body.is_alive());
        leaves.map(|leaf| of(leaf, of(&body.id, 1))).fold(of_body(body), u64::wrapping_add)
    };
    let agents = world.agents.par_iter().with_min_len(AGENTS_PER_THREAD).map(of_agent);
    let bodies = world.player_body().map(of_body).into_iter().chain([agents.reduce(|| 0, u64::wrapping_add)]);
    let props = world.stage.props().filter(|(.., prop)| prop.on).map(|(_, plan, _)| of(&plan.id, 2));
    let outcome = world.outcome().map(|outcome| of(if outcome == Outcome::Won { "won" } else { "lost" }, 3));
    let variables = world.stage.variables.iter().map(|(key, value)| of(key, value.fingerprint()));
    bodies.chain(variables).chain(props).chain(outcome).fold(0, u64::wrapping_add) as Digest
}

pub(super) fn difference(now: &World, first: &World) -> Option<String> {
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
    let variable = || {
        let old = |key| first.stage.variables.get(key).cloned().unwrap_or_default();
        let (key, value) = now.stage.variables.iter().find(|(key, value)| old(*key) != **value)?;
        Some(format!("{key} is {value}, and was {}", old(key)))
    };
    body().or_else(variable).or_else(prop).or_else(cast).or_else(outcome)
}
