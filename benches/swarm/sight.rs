//! Agents that see the whole of an open level, beside ten times as many in ten times the area.

use glassmind::world::World;
use serde_json::json;

use crate::{Outcome, field::load, stopwatch::Cost};

const TICKS: usize = 6;
const ROUNDS: usize = 5;
/// Square metres for each agent.
const ROOM: f64 = 30.0;

pub fn measure() -> Outcome<()> {
    let mut runs = Vec::new();
    for count in [1_000, 10_000] {
        let side = (ROOM * f64::from(count)).sqrt();
        let watchers =
            json!({ "archetype": "guard", "count": count, "sight": { "range": 1000, "angle": 360 } });
        runs.push((
            count,
            load(&json!({ "kind": "level", "size": [side, side], "scatter": [watchers] }))?,
            Cost::default(),
        ));
    }
    for _ in 0..ROUNDS {
        for (_, level, cost) in &mut runs {
            let mut world = World::new(level, 1);
            *cost += Cost::of(|| (0..TICKS).for_each(|_| drop(world.step(&[])))).0;
        }
    }
    println!("The first {TICKS} steps with a sight of 1,000 m, {ROUNDS} times");
    for (count, _, cost) in &runs {
        println!("  {count:>6} agents  {cost}  {}", cost.ratio_to(runs[0].2));
    }
    Ok(())
}
