//! Shortest paths on one thread: beside Polyanya on grid maps, and alone on open fields of two sizes.
//!
//! `cargo bench --bench paths [-- FOLDER]`. The folder, or else `GLASSMIND_PATHS`, holds the maps: see [`maps`].
//! With `--first` it times the first path in a large level, and nothing else.

mod field;
mod first;
mod maps;
mod measure;
mod peer;
#[path = "../stopwatch.rs"]
mod stopwatch;

use std::{error::Error, path::PathBuf, process::ExitCode};

use glassmind::Point;

use self::{
    maps::{GridMap, Query},
    measure::{Ready, length, mean_times},
};

#[global_allocator]
static ALLOCATOR: measure::Allocator = measure::Allocator;

/// The files give six figures, and Polyanya works in `f32`.
const TOLERANCE: f64 = 1e-5;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    if std::env::args().any(|argument| argument == "--first") {
        return first::measure().map(|()| ExitCode::SUCCESS);
    }
    // Cargo starts a benchmark in its own package's folder.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))?;
    let given = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let folder = given.or_else(|| std::env::var("GLASSMIND_PATHS").ok());
    let folder = PathBuf::from(folder.as_deref().unwrap_or("../shared/data/paths"));
    let mut maps = maps::read_all(&folder)?;
    if maps.is_empty() {
        println!("{} holds no maps, so a generated one stands in.\n{}\n", folder.display(), maps::SOURCE);
        maps.push(GridMap::generated());
    }
    println!(
        "map            queries  Glassmind µs  Polyanya µs  times faster  ready in s  peak MB  wrong: ours, theirs"
    );
    let mut wrong = 0;
    for map in &maps {
        wrong += compare(map)?;
    }
    println!();
    field::compare_sizes()?;
    Ok(if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints a map's row, and gives how many of Glassmind's lengths are wrong.
fn compare(map: &GridMap) -> Result<usize, Box<dyn Error>> {
    let Ready { level, seconds, peak_bytes, .. } = Ready::measure(&map.to_level(), 0.0)?;
    let mesh = peer::merged_mesh(map)?;
    let ours = |query: &Query| level.find_path(query.from, query.to, 0.0);
    let theirs = |query: &Query| mesh.path(query.from.as_vec2(), query.to.as_vec2());

    let mut faults = [Vec::new(), Vec::new()];
    for query in &map.queries {
        let found = [ours(query).as_deref().map(length), theirs(query).map(|path| f64::from(path.length))];
        // A generated map has no answers, so each side is held to the other's.
        let expected = query.length.or(found[1]);
        for (found, faults) in found.into_iter().zip(&mut faults) {
            let agrees =
                found.zip(expected).map_or(found == expected, |(a, b)| (a - b).abs() <= b * TOLERANCE);
            faults.extend((!agrees).then(|| describe(query.from, query.to, found, expected)));
        }
    }

    let [our_time, their_time] =
        mean_times([&map.queries[..]; 2], [&|query| ours(query).is_some(), &|query| theirs(query).is_some()]);
    println!(
        "{:<14} {:>7} {our_time:>13.2} {their_time:>12.2} {:>13.2} {seconds:>11.3} {:>8.1}  {}, {}",
        map.name,
        map.queries.len(),
        their_time / our_time,
        peak_bytes as f64 / 1e6,
        faults[0].len(),
        faults[1].len(),
    );
    for (who, faults) in ["Glassmind", "Polyanya"].iter().zip(&faults) {
        for fault in faults.iter().take(3) {
            println!("  {who}: {fault}");
        }
    }
    Ok(faults[0].len())
}

fn describe(from: Point, to: Point, found: Option<f64>, expected: Option<f64>) -> String {
    let [found, expected] =
        [found, expected].map(|length| length.map_or("no way".to_owned(), |metres| format!("{metres:.4}")));
    format!("{from} to {to} is {expected}, not {found}")
}
