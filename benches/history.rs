//! What recording costs a step, and how long a seek takes, over five minutes of `courtyard`.
//!
//! `cargo bench --bench history [-- LEVEL]`

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use glassmind::{
    Point, Problems, Project,
    history::Recording,
    profile::{self, Allocator},
    world::{Command, Stance, World},
};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator::new();

const TICKS: u64 = 5 * 60 * 60;
/// The two worlds take turns this long, so that the machine's moods fall on both alike.
const TURN: u64 = 300;
const ROUNDS: usize = 5;
const SEEKS: u64 = 1000;

/// The player paces about the start, turning three times a second.
fn inputs(tick: u64) -> Vec<Command> {
    let way = [Point::X, Point::Y, -Point::X, -Point::Y][(tick / 20 % 4) as usize];
    if tick.is_multiple_of(20) { vec![Command::Move(way), Command::Stance(Stance::Walk)] } else { Vec::new() }
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn main() -> Result<(), Problems> {
    let name = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or("courtyard".to_owned());
    let level = Project::built_in(glassmind::registry()).load_level(&name)?;
    let start = World::new(&level, level.seed());
    start.prepare();

    // Each turn's best time over the rounds, plain and recorded.
    let mut best = vec![[Duration::MAX; 2]; (TICKS / TURN) as usize];
    let mut recording = Recording::new(&start);
    for _ in 0..ROUNDS {
        let (mut plain, mut recorded) = (start.clone(), start.clone());
        recording = Recording::new(&recorded);
        for (turn, best) in (0..).zip(&mut best) {
            let ticks = turn * TURN..(turn + 1) * TURN;
            let times = [
                timed(|| ticks.clone().for_each(|tick| drop(plain.step(&inputs(tick))))),
                timed(|| ticks.for_each(|tick| drop(recording.step(&mut recorded, &inputs(tick))))),
            ];
            *best = [0, 1].map(|which| best[which].min(times[which]));
        }
        assert_eq!(plain.hash(), recorded.hash());
    }
    let [plain, recorded] =
        [0, 1].map(|which| best.iter().map(|times| times[which]).sum::<Duration>() / TICKS as u32);
    let ratio = recorded.as_secs_f64() / plain.as_secs_f64();
    println!("{name}, {TICKS} ticks");
    println!("step:   {plain:.1?} plain, {recorded:.1?} recorded, a ratio of {ratio:.3}");

    let seek = |nth: u64| timed(|| drop(black_box(recording.world_at(nth * 7919 % TICKS))));
    let mut seeks: Vec<_> = (0..SEEKS).map(seek).collect();
    seeks.sort();
    println!(
        "seek:   {:.2?} median, {:.2?} slowest of {SEEKS}",
        seeks[seeks.len() / 2],
        seeks[seeks.len() - 1]
    );

    let held =
        profile::memory().into_iter().flatten().find(|row| row.name == "History").map_or(0, |row| row.bytes);
    let [held, estimate] = [held, recording.bytes()].map(|bytes| bytes as f64 / f64::from(1 << 20));
    println!(
        "memory: {held:.1} MiB, counted as {estimate:.1} against the budget, from tick {}",
        recording.start()
    );
    Ok(())
}
