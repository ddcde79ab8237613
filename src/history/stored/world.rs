//! A world as JSON that does not depend on how a release compiles its trees.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::Value as Plain;
use xxhash_rust::xxh3::Xxh3Default;

use super::packing::{pack, unpack};
use crate::{
    document::limits,
    tree::{Registry, Task, TreeSource},
    world::{AgentRow, Mind, Snapshot, World},
};

const AGENTS: &str = "/state/agents";
const PACKED: &str = "packed";
/// A world with more agents than this is packed. Below that, a file that can be read and compared is worth its size.
const MOST_PLAIN: usize = 256;

/// The lists that grow with a crowd, each as [`pack`] gives it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Packed {
    traits: Vec<String>,
    agents: Vec<String>,
    sounds: Vec<String>,
}

fn to_packed(world: &World) -> serde_json::Result<Plain> {
    let (traits, order) = world.row_order();
    let packed = Packed {
        traits: pack(&traits, Clone::clone)?,
        agents: pack(&order, |&(agent, traits)| AgentRow::new(world, agent, traits))?,
        sounds: pack(&world.stage.sounds, Clone::clone)?,
    };
    let mut plain = serde_json::to_value(world.snapshot_without_rows())?;
    plain[PACKED] = serde_json::to_value(packed)?;
    Ok(plain)
}

/// The snapshot, with each task keyed by ids.
pub(super) fn to_plain(world: &World) -> serde_json::Result<Plain> {
    if world.agents.len() > MOST_PLAIN {
        return to_packed(world);
    }
    let mut plain = serde_json::to_value(world.snapshot())?;
    let agents = plain.pointer_mut(AGENTS).and_then(Plain::as_array_mut).into_iter().flatten();
    for (plain, agent) in agents.zip(&world.agents) {
        plain["task"] = serde_json::to_value(agent.task.keyed())?;
    }
    Ok(plain)
}

pub(super) fn from_plain(mut plain: Plain, registry: &Arc<Registry<Mind>>) -> Result<World, String> {
    let first = |problems: crate::Problems| {
        problems.iter().next().map(|problem| problem.message.clone()).unwrap_or_default()
    };
    let said = |error: serde_json::Error| error.to_string();
    let mut trees = BTreeMap::new();
    for source in Vec::<TreeSource>::deserialize(&plain["state"]["trees"]).map_err(said)? {
        let tree = registry.compile_source(&source).map_err(first);
        trees.insert(source.name.clone(), tree.map_err(|why| format!("in the tree {}, {why}", source.name))?);
    }
    for agent in plain.pointer_mut(AGENTS).and_then(Plain::as_array_mut).into_iter().flatten() {
        let tree = agent["tree"].as_str().and_then(|name| trees.get(name)).ok_or("an agent has no tree")?;
        let task =
            Task::from_keyed(tree.clone(), serde_json::from_value(agent["task"].take()).map_err(said)?)?;
        agent["task"] = serde_json::to_value(task.save()).map_err(said)?;
    }
    let packed = plain.get_mut(PACKED).map(Plain::take);
    let mut snapshot: Snapshot = serde_json::from_value(plain).map_err(said)?;
    if let Some(packed) = packed {
        let Packed { traits, agents, sounds } = serde_json::from_value(packed).map_err(said)?;
        // The director and the player's minds come on top of the limit on agents.
        let most = 2 * limits::AGENTS;
        let traits = unpack(&traits, most, Ok)?;
        let agents = unpack(&agents, most, |row: AgentRow| row.restore(&traits, &trees))?;
        snapshot.add_rows(agents, unpack(&sounds, limits::JSON_VALUES, Ok)?);
    }
    World::restore(snapshot, registry.clone()).map_err(first)
}

/// Files store this, so it must never change. Formatting, the order of fields and `1.0` for `1` do not count.
pub(super) fn checksum(plain: &Plain) -> String {
    fn feed(plain: &Plain, hasher: &mut Xxh3Default) {
        match plain {
            Plain::Array(items) => {
                hasher.update(b"[");
                for item in items.iter() {
                    feed(item, hasher);
                }
            }
            Plain::Object(members) => {
                hasher.update(b"{");
                for (key, value) in members.iter().collect::<BTreeMap<_, _>>() {
                    hasher.update(key.as_bytes());
                    feed(value, hasher);
                }
            }
            // A tool that rounds a large whole number has damaged it.
            Plain::Number(number) => match number.as_u64().filter(|whole| whole >> f64::MANTISSA_DIGITS != 0)
            {
                Some(whole) => hasher.update(&whole.to_le_bytes()),
                None => hasher.update(&number.as_f64().unwrap_or(0.0).to_le_bytes()),
            },
            other => hasher.update(other.to_string().as_bytes()),
        }
        hasher.update(b";");
    }
    let mut hasher = Xxh3Default::new();
    feed(plain, &mut hasher);
    format!("{:016x}", hasher.digest())
}
