//! Time and memory.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    error::Error,
    hint::black_box,
    sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use glassmind::{Point, Project, world::Level};

/// Each contestant is timed at least this often, and until all have taken this long together.
const LEAST_ROUNDS: usize = 2;
const LEAST_TIME: Duration = Duration::from_secs(2);

/// Contestants take turns of this many queries, so that the machine's moods fall on all alike.
const TURN: usize = 200;

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// The system's allocator. It counts bytes only while nothing is being timed.
pub struct Allocator;

fn count(bytes: isize) {
    if IS_COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

// SAFETY: every call is passed on to `System` as it came.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}

/// A level, and what it took from reading its file to having its graph.
pub struct Ready {
    pub level: Level,
    pub seconds: f64,
    pub peak_bytes: isize,
    pub held_bytes: isize,
}

impl Ready {
    pub fn measure(json: &serde_json::Value, radius: f64) -> Result<Ready, Box<dyn Error>> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("level.json");
        std::fs::write(&file, json.to_string())?;
        let project = Project::built_in(glassmind::registry());
        let load =
            || project.load_level(&file.to_string_lossy()).inspect(|level| level.prepare_paths(radius));

        // Rounds are about as long for a small level as for a large one, and so as likely to be disturbed.
        let mut seconds = f64::INFINITY;
        for _ in 0..=LEAST_ROUNDS {
            let (start, mut loads) = (Instant::now(), 0);
            while start.elapsed() < LEAST_TIME / 4 {
                load()?;
                loads += 1;
            }
            seconds = seconds.min(start.elapsed().as_secs_f64() / f64::from(loads));
        }

        HELD.store(0, Relaxed);
        PEAK.store(0, Relaxed);
        IS_COUNTING.store(true, Relaxed);
        let level = load();
        IS_COUNTING.store(false, Relaxed);
        Ok(Ready { level: level?, seconds, peak_bytes: PEAK.load(Relaxed), held_bytes: HELD.load(Relaxed) })
    }
}

/// Each contestant's mean microseconds over its queries, taking every turn's best time over the rounds.
pub fn mean_times<Q>(queries: [&[Q]; 2], contestants: [&dyn Fn(&Q) -> bool; 2]) -> [f64; 2] {
    let turns = queries[0].len().max(queries[1].len()).div_ceil(TURN);
    let mut best = vec![[Duration::MAX; 2]; turns];
    let (began, mut rounds) = (Instant::now(), 0);
    while rounds < LEAST_ROUNDS || began.elapsed() < LEAST_TIME {
        for (turn, best) in best.iter_mut().enumerate() {
            for (which, answer) in contestants.iter().enumerate() {
                let start = Instant::now();
                for query in queries[which].iter().skip(turn * TURN).take(TURN) {
                    black_box(answer(query));
                }
                best[which] = best[which].min(start.elapsed());
            }
        }
        rounds += 1;
    }
    let total = |which: usize| best.iter().map(|times| times[which]).sum::<Duration>().as_secs_f64();
    [0, 1].map(|which| total(which) * 1e6 / queries[which].len() as f64)
}

pub fn length(points: &[Point]) -> f64 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}
