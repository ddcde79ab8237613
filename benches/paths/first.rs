//! The time from a large level's file to its first path, on all threads beside one.

use std::error::Error;

use glassmind::{Point, Project};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;

use crate::stopwatch::Cost;

const SIDE: usize = 4096;
const BLOCKS: usize = 20_000;
const LARGEST_BLOCK: usize = 24;
const RADIUS: f64 = 0.4;

/// A grid with blocks all over it, and a clear rim.
fn level() -> String {
    let rng = &mut Pcg32::seed_from_u64(1);
    let mut rows = vec![vec![b'.'; SIDE]; SIDE];
    for _ in 0..BLOCKS {
        let [x, y] = [0; 2].map(|_| rng.random_range(2..SIDE - LARGEST_BLOCK - 2));
        let [width, height] = [0; 2].map(|_| rng.random_range(1..LARGEST_BLOCK));
        for row in &mut rows[y..y + height] {
            row[x..x + width].fill(b'#');
        }
    }
    let rows: Vec<_> = rows.iter().map(|row| String::from_utf8_lossy(row)).collect();
    json!({ "kind": "level", "grid": { "cell": 1, "rows": rows } }).to_string()
}

pub fn measure() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("level.json");
    std::fs::write(&file, level())?;
    let first_path = || {
        let level = Project::built_in(glassmind::registry()).load_level(&file.to_string_lossy()).ok()?;
        level.find_path(Point::ONE, Point::splat(SIDE as f64 - 1.0), RADIUS).map(|path| (path, level))
    };
    let (alone, path) =
        rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| Cost::of(first_path));
    let (shared, again) = Cost::of(first_path);
    let [path, again] = [path, again].map(|found| found.map(|(path, _)| path));
    assert!(path.is_some() && path == again, "the threads have changed the path");
    println!("The first path across a grid of {SIDE} × {SIDE} with {BLOCKS} blocks, its loading included");
    println!("  one thread   {alone}\n  all threads  {shared}  {}", shared.ratio_to(alone));
    Ok(())
}
