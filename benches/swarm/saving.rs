//! The size of a saved swarm, and the time and the memory that it takes to write and to read.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use glassmind::{Project, history::Recording, world::World};

use crate::{Outcome, WARM_UP, field::Field, live_bytes, stopwatch::Cost};

/// With the most bytes that were held during it beyond those before, looked at a thousand times a second.
fn watched<T>(work: impl FnOnce() -> T) -> (Cost, f64, T) {
    let (before, is_done) = (live_bytes(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            let mut peak = before;
            while !is_done.load(Relaxed) {
                peak = peak.max(live_bytes());
                std::thread::sleep(Duration::from_millis(1));
            }
            peak
        });
        let (cost, result) = Cost::of(work);
        is_done.store(true, Relaxed);
        (cost, watcher.join().unwrap_or(f64::NAN) - before, result)
    })
}

pub fn measure(agents: usize) -> Outcome<()> {
    let level = Field::new(agents)?.load()?;
    let mut world = World::new(&level, level.seed());
    world.prepare();
    let (steps, ()) = Cost::of(|| (0..WARM_UP).for_each(|_| drop(world.step(&[]))));
    let step = Cost { wall: steps.wall / WARM_UP as f64, cpu: steps.cpu / WARM_UP as f64 };
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("swarm.json");
    // A replay of no ticks is a save, with two more copies of the world to hold while it is made.
    let mut recording = Recording::new(&world);
    let (writing, to_write, saved) = watched(|| recording.save_replay(&path, "swarm"));
    saved?;
    let (reading, to_read, loaded) =
        watched(|| Project::built_in(glassmind::registry()).load_recording(&path));
    assert_eq!(loaded?.world_at(0).hash(), world.hash());

    let size = std::fs::metadata(&path)?.len() as f64;
    println!(
        "{agents} agents on tick {WARM_UP}: {:.1} MB, or {:.0} bytes each",
        size / 1e6,
        size / agents as f64
    );
    for (what, cost, bytes) in [("write and check", writing, to_write), ("read", reading, to_read)] {
        println!("  {what:<16}{cost}  {:5.0} MB more  steps: {}", bytes / 1e6, cost.ratio_to(step));
    }
    Ok(())
}
