//! A whole step of the level `swarm` on two threads, beside rapier moving as many balls among its walls.
//!
//! `cargo bench --bench swarm [-- AGENTS…]`
//!
//! With `--alone` it only steps the level on one thread, for a profiler. In place of the sizes, `sleep`, `sight`,
//! `saving` or `debugging` measures that.

mod balls;
mod debugging;
mod field;
mod saving;
mod sight;
mod sleep;
#[path = "../stopwatch.rs"]
mod stopwatch;

use std::{
    error::Error,
    time::{Duration, Instant},
};

use glassmind::{
    profile::{self, Allocator},
    world::{Command, Event, World},
};
use serde_json::Value;

use self::{
    balls::{Balls, Motion},
    field::Field,
};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator::new();

type Outcome<T> = Result<T, Box<dyn Error>>;

const TREE: &str = include_str!("../../graphs/trees/brawler.json");
/// Not timed: the first fights and falls take this many ticks to reach their steady rate.
const WARM_UP: usize = 480;
/// The doors open and close once in these.
const TICKS: usize = 900;
/// The two take turns this long, so that the machine's moods fall on both alike.
const TURN: usize = 60;
/// The ticks after a change that are searched for its slowest step.
const AFTERMATH: usize = 60;

struct Figures {
    agents: usize,
    step: f64,
    rapier: f64,
    bytes: f64,
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().div_duration_f64(Duration::from_millis(1)), result)
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn slowest(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(0.0, f64::max)
}

fn live_bytes() -> f64 {
    profile::memory().into_iter().flatten().map(|row| row.bytes).sum::<usize>() as f64
}

fn places(world: &World) -> Outcome<Vec<[f64; 2]>> {
    let line: Value = serde_json::from_str(&world.state_line().to_string())?;
    let agents = line["agents"].as_array().into_iter().flatten();
    Ok(agents.map(|agent| serde_json::from_value(agent["at"].clone())).collect::<Result<_, _>>()?)
}

/// The slowest step from an edit on, the edit's own time included: the median of three edits.
fn edited(world: &mut World, tree: impl Fn(usize) -> String) -> Outcome<f64> {
    let mut trials = [0.0; 3];
    for (trial, time) in trials.iter_mut().enumerate() {
        let edit =
            [Command::EditTree(glassmind::registry().compile("brawler", &tree(trial))?.source().clone())];
        let step = |nth| milliseconds(|| world.step(if nth == 0 { &edit } else { &[] })).0;
        *time = slowest((0..AFTERMATH).map(step));
    }
    trials.sort_by(f64::total_cmp);
    Ok(trials[1])
}

/// Among fixed bodies: the mean step, and the slowest from the fall of one on, as the median of three.
fn among_posts(agents: usize) -> Outcome<(f64, f64)> {
    let level = Field::new(agents)?.with_posts(agents).load()?;
    let mut world = World::new(&level, level.seed());
    world.prepare();
    for _ in 0..WARM_UP {
        world.step(&[]);
    }
    let (mut steps, mut trials) = (Vec::new(), [0.0; 3]);
    for (trial, time) in trials.iter_mut().enumerate() {
        let fall = [Command::Kill(format!("post_{}", trial + 1).as_str().into())];
        for nth in 0..AFTERMATH {
            let (step, events) = milliseconds(|| world.step(if nth == 0 { &fall } else { &[] }));
            if let Some(Event::Refused(reason)) = events.first() {
                return Err(reason.clone().into());
            }
            *time = step.max(*time);
            steps.push(step);
        }
    }
    trials.sort_by(f64::total_cmp);
    Ok((mean(&steps), trials[1]))
}

fn measure(agents: usize) -> Outcome<Figures> {
    let field = Field::new(agents)?;
    let before = live_bytes();
    let (ready, world) = milliseconds(|| {
        field.load().map(|level| World::new(&level, level.seed())).inspect(|world| world.prepare())
    });
    let mut world = world?;
    let places = places(&world)?;
    for _ in 0..WARM_UP {
        world.step(&[]);
    }
    let bytes = live_bytes() - before - size_of_val(&places[..]) as f64;
    let mut peers =
        [Motion::Steered, Motion::Bouncing].map(|motion| (Balls::new(&field, &places, motion), 0.0));
    for (balls, _) in peers.iter_mut() {
        for _ in 0..TURN {
            balls.step();
        }
    }

    let (mut steps, mut first_door, mut hits, mut deaths) = (Vec::new(), None, 0, 0);
    for _ in 0..TICKS / TURN {
        for _ in 0..TURN {
            let (time, events) = milliseconds(|| world.step(&[]));
            for event in events {
                match event {
                    Event::Switched { on: true, .. } => first_door = first_door.or(Some(steps.len())),
                    Event::Hit { .. } => hits += 1,
                    Event::Died { .. } => deaths += 1,
                    _ => {}
                }
            }
            steps.push(time);
        }
        for (balls, time) in &mut peers {
            *time += milliseconds(|| (0..TURN).for_each(|_| balls.step())).0;
        }
    }
    let (step, [rapier, bouncing]) = (mean(&steps), peers.map(|(_, time)| time / TICKS as f64));
    let door = slowest(steps.iter().skip(first_door.ok_or("no door opened")?).take(AFTERMATH).copied());
    steps.sort_by(f64::total_cmp);
    let percentile = steps[TICKS * 99 / 100];
    let tuned = edited(&mut world, |trial| TREE.replace("4.5", &format!("4.{trial}")))?;
    // With new ids, no node keeps its state, and every agent wants a new path at once.
    let replaced = edited(&mut world, |trial| TREE.replace("\"id\": \"", &format!("\"id\": \"v{trial}_")))?;

    let (cluttered, fallen) = among_posts(agents)?;

    let seconds = TICKS / 60;
    println!("{agents} agents, {} walls, ready in {ready:.0} ms, {:.1} MB", field.walls.len(), bytes / 1e6);
    println!("  each second: {} hits, {} deaths", hits / seconds, deaths / seconds);
    println!("  mean step        {step:7.3} ms  {:5.2} × rapier steered, {rapier:.3} ms", step / rapier);
    println!("{:31}{:5.2} × rapier bouncing, {bouncing:.3} ms", "", step / bouncing);
    let rows = [
        ("99th percentile", percentile),
        ("doors open", door),
        ("tree edited", tuned),
        ("tree replaced", replaced),
        ("among obstacles", cluttered),
        ("obstacle removed", fallen),
    ];
    for (what, time) in rows {
        println!("  {what:<16} {time:7.3} ms  {:5.2} × the mean", time / step);
    }
    Ok(Figures { agents, step, rapier, bytes })
}

fn step_alone(agents: usize) -> Outcome<()> {
    let level = Field::new(agents)?.load()?;
    let mut world = World::new(&level, level.seed());
    world.prepare();
    for _ in 0..WARM_UP / TURN {
        let mut steps: Vec<_> = (0..TURN).map(|_| milliseconds(|| world.step(&[])).0).collect();
        steps.sort_by(f64::total_cmp);
        println!("to tick {}: {:.2} ms at best, {:.2} ms median", world.tick(), steps[0], steps[TURN / 2]);
    }
    println!("hash {:016x}", world.hash());
    Ok(())
}

fn main() -> Outcome<()> {
    let is_alone = std::env::args().any(|argument| argument == "--alone");
    // As the game does, this thread is one of the pool.
    rayon::ThreadPoolBuilder::new()
        .num_threads(if is_alone { 1 } else { 2 })
        .use_current_thread()
        .build_global()?;
    let given: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let size = given.get(1).map(|count| count.parse()).transpose();
    match given.first().map(String::as_str) {
        Some("sleep") => return sleep::measure(),
        Some("sight") => return sight::measure(),
        Some("saving") => return saving::measure(size?.unwrap_or(10_000)),
        Some("debugging") => return debugging::measure(size?.unwrap_or(300)),
        _ => {}
    }
    let mut sizes: Vec<usize> = given.iter().map(|count| count.parse()).collect::<Result<_, _>>()?;
    if sizes.is_empty() {
        sizes = vec![1_000, 10_000, 100_000];
    }
    if is_alone {
        return sizes.into_iter().try_for_each(step_alone);
    }
    let figures: Vec<_> = sizes.into_iter().map(measure).collect::<Outcome<_>>()?;
    for [small, large] in figures.array_windows() {
        println!(
            "{} to {} agents: time × {:.1} (rapier × {:.1}), memory × {:.1}",
            small.agents,
            large.agents,
            large.step / small.step,
            large.rapier / small.rapier,
            large.bytes / small.bytes
        );
    }
    Ok(())
}
