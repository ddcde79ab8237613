//! Where a defeat began.

use super::Recording;
use crate::{
    id::Id,
    world::{World, ticks_in},
};

/// How far back a hunt is followed, and how far apart the looks at it are, in seconds.
const LONGEST_HUNT: f64 = 60.0;
const STRIDE: f64 = 1.0;
/// With no hunt to go back to.
const LEAD: f64 = 3.0;

/// The tick on which the hunt for the player began, with the agent that began it; or else a little before
/// the level ended. It searches for itself, as the chronicle may lag far behind.
pub(crate) fn trouble(recording: &Recording, now: u64) -> (u64, Option<Id>) {
    let start = recording.start();
    let first_tick = |mut no: u64, mut yes: u64, is_so: &dyn Fn(&World) -> bool| {
        while yes - no > 1 {
            let middle = no.midpoint(yes);
            *if is_so(&recording.world_at(middle)) { &mut yes } else { &mut no } = middle;
        }
        yes
    };
    let end = first_tick(start, now, &|world| world.outcome().is_some());
    let earliest = end.saturating_sub(ticks_in(LONGEST_HUNT)).max(start);
    let looks = (earliest..end).rev().step_by(ticks_in(STRIDE) as usize);
    let Some(hunted) = looks.take_while(|&tick| hunter(&recording.world_at(tick)).is_some()).last() else {
        return (end.saturating_sub(ticks_in(LEAD)), None);
    };
    let tick = first_tick(hunted.saturating_sub(ticks_in(STRIDE)).max(start), hunted, &|world| {
        hunter(world).is_some()
    });
    (tick, hunter(&recording.world_at(tick)))
}

/// The nearest agent that has the player for its target.
fn hunter(world: &World) -> Option<Id> {
    let (index, player) = (world.player.as_ref()?.body, world.player_body()?);
    let hunters = world.living_agents().filter(|(agent, _)| agent.mind.perception.target == Some(index));
    hunters.min_by_key(|(_, body)| body.at.distance(player.at).to_bits()).map(|(_, body)| body.id.clone())
}
