//! Where a defeat began.

use super::{NOBODY, Recording};
use crate::{
    id::Id,
    world::{PLAYER, World, ticks_in},
};

/// Seconds between the looks that follow a hunt back.
const STRIDE: f64 = 2.0;
/// A hunt that is taken up again within this many seconds is the same hunt.
const LULL: f64 = 10.0;
/// With no hunt to go back to.
const LEAD: f64 = 3.0;

/// The tick on which the hunt for the player began, with the agent that began it; or else a little before
/// the level ended. It searches for itself, as the chronicle may lag far behind.
pub(crate) fn trouble(recording: &Recording, now: u64) -> (u64, Option<Id>) {
    let end = ending(recording, now);
    if let Some(calm) = calm_before_the_hunt(recording, end) {
        // Tick by tick, as the first sighting may be a brief one.
        let mut world = recording.world_at(calm);
        while world.tick() < end {
            if let Some(spotter) = spotter(&world) {
                return (world.tick(), Some(spotter));
            }
            recording.redo_step(&mut world, NOBODY);
            recording.redo_edits(&mut world);
        }
    }
    (end.saturating_sub(ticks_in(LEAD)), None)
}

/// The first tick that has an outcome.
fn ending(recording: &Recording, now: u64) -> u64 {
    let mut before = recording.start();
    let mut after = now;
    while after - before > 1 {
        let middle = before.midpoint(after);
        if recording.world_at(middle).outcome().is_some() {
            after = middle;
        } else {
            before = middle;
        }
    }
    after
}

/// A tick shortly before the hunt that was still on at `end`, if one was.
fn calm_before_the_hunt(recording: &Recording, end: u64) -> Option<u64> {
    let mut calm = None;
    for tick in (recording.start()..end).rev().step_by(ticks_in(STRIDE) as usize) {
        if is_hunted(&recording.world_at(tick)) {
            calm = Some(tick.saturating_sub(ticks_in(LULL)));
        } else if calm.is_none_or(|calm| tick <= calm) {
            break;
        }
    }
    calm
}

/// An agent that has lost sight of the player hunts on for as long as it remembers.
fn is_hunted(world: &World) -> bool {
    let Some(player) = world.player_body() else { return false };
    let remembers = world.living_agents().any(|(agent, body)| {
        let perception = &agent.mind.perception;
        perception.last_seen.is_some()
            && world.stage.rules.are_hostile(body, player)
            && perception.recall(PLAYER, &world.stage).is_some()
    });
    remembers || spotter(world).is_some()
}

/// The nearest agent that has the player for its target.
fn spotter(world: &World) -> Option<Id> {
    let (index, player) = (world.player.as_ref()?.body, world.player_body()?);
    let hunters = world.living_agents().filter(|(agent, _)| agent.mind.perception.target == Some(index));
    hunters.min_by_key(|(_, body)| body.at.distance(player.at).to_bits()).map(|(_, body)| body.id.clone())
}
