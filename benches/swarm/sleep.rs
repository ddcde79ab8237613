//! What agents cost that wait, or that are far from the player, beside those that roam.

use glassmind::world::World;
use serde_json::{Value, json};

use crate::{Outcome, field::Field, stopwatch::Cost};

const WARM_UP: usize = 120;
/// The doors open or close once in these, which has every sleeper look again.
const TICKS: usize = 600;
const TURN: usize = 60;

/// Two teams of `swarm`'s agents, with more fields.
fn teams(name: &str, count: usize, more: Value) -> Vec<Value> {
    let team = |team: &str| {
        let mut entry = more.clone();
        entry["name"] = format!("{team}_{name}").into();
        entry["archetype"] = "brawler".into();
        entry["team"] = team.into();
        entry["count"] = (count / 2).into();
        entry
    };
    vec![team("red"), team("blue")]
}

/// Of 100,000, with 5,000 that roam a part of their own, or else all over.
fn mostly_waiting(are_apart: bool) -> Outcome<Field> {
    let field = Field::new(100_000)?;
    let (mut roaming, mut waiting) = (json!({}), json!({ "tree": "idle" }));
    if are_apart {
        let (side, strip) = (field.side, field.side / 20.0);
        roaming["rect"] = json!([0, 0, strip, side]);
        waiting["rect"] = json!([strip, 0, side - strip, side]);
    }
    // The two sides are at peace with those who wait, who would otherwise be in most of the fights.
    let mut waiting = teams("waiting", 95_000, waiting);
    for entry in &mut waiting {
        entry["team"] = "neutral".into();
    }
    Ok(field.with_scatter([teams("roaming", 5_000, roaming), waiting].concat()))
}

pub fn measure() -> Outcome<()> {
    let swarm = || Field::new(10_000);
    let far = teams("far", 10_000, json!({ "lod": { "distance": 40, "interval": 10 } }));
    let fields = [
        ("10,000 that roam", swarm()?),
        ("10,000 that wait", swarm()?.with_scatter(teams("waiting", 10_000, json!({ "tree": "idle" })))),
        ("10,000 that roam, with a lod", swarm()?.with_scatter(far).with_player()),
        ("100,000, with 5,000 roaming in a strip", mostly_waiting(true)?),
        ("100,000, with 5,000 roaming all over", mostly_waiting(false)?),
    ];
    let mut runs = Vec::new();
    for (name, field) in fields {
        let level = field.load()?;
        let mut world = World::new(&level, level.seed());
        world.prepare();
        for _ in 0..WARM_UP {
            world.step(&[]);
        }
        runs.push((name, world, Cost::default()));
    }
    for _ in 0..TICKS / TURN {
        for (_, world, cost) in &mut runs {
            *cost += Cost::of(|| (0..TURN).for_each(|_| drop(world.step(&[])))).0;
        }
    }
    println!("{TICKS} steps");
    for (name, _, cost) in &runs {
        println!("  {name:<40}{cost}  {}", cost.ratio_to(runs[0].2));
    }
    Ok(())
}
