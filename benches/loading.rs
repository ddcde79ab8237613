//! How the time to load and check a file grows when the file is ten times larger.
//!
//! `cargo bench --bench loading [-- CASE]`

use std::{
    error::Error,
    path::Path,
    time::{Duration, Instant},
};

use glassmind::Project;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

/// What there is more of, how many the smaller file has, and how to write a file with so many.
type Case = (&'static str, usize, fn(usize) -> Value);

const CASES: [Case; 6] = [
    ("walls", 5_000, walls),
    ("tree nodes", 9_000, tree),
    ("gates", 20_000, circuit),
    ("doors", 1_000, |count| rooms(count, false)),
    ("wired doors", 1_000, |count| rooms(count, true)),
    ("agents", 5_000, agents),
];

const ROUNDS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let (folder, project) = (tempfile::tempdir()?, Project::built_in(glassmind::registry()));
    println!("               count        ms   ten times as many, ms   ratio");
    for (name, count, write) in CASES {
        if wanted.as_ref().is_some_and(|wanted| wanted != name) {
            continue;
        }
        let files = ["small.json", "large.json"].map(|file| folder.path().join(file));
        std::fs::write(&files[0], write(count).to_string())?;
        std::fs::write(&files[1], write(10 * count).to_string())?;
        // The two take turns of about one length, so that the machine's moods fall on both alike.
        let mut best = [Duration::MAX; 2];
        for _ in 0..ROUNDS {
            for ((best, file), repeats) in best.iter_mut().zip(&files).zip([10, 1]) {
                let total = (0..repeats).map(|_| time_check(&project, file)).sum::<Result<Duration, _>>()?;
                *best = (total / repeats).min(*best);
            }
        }
        let [small, large] = best.map(|time| time.as_secs_f64() * 1e3);
        println!("{name:<12} {count:>7} {small:>9.1} {large:>23.1} {:>7.1}", large / small);
    }
    Ok(())
}

/// A file with a problem might not be checked to its end.
fn time_check(project: &Project, file: &Path) -> Result<Duration, String> {
    let start = Instant::now();
    let problems = project.check(file);
    let time = start.elapsed();
    problems.iter().next().map_or(Ok(time), |problem| Err(problem.to_string()))
}

/// Scattered boxes and triangles, some overlapping, and a goal that has to be found reachable among them.
fn walls(count: usize) -> Value {
    let (rng, side) = (&mut Pcg32::seed_from_u64(1), (count as f64 * 160.0).sqrt().round());
    let wall = |index: usize| {
        let [x, y] = [0; 2].map(|_| rng.random_range(4.0..side - 12.0));
        let [width, height] = [0; 2].map(|_| rng.random_range(0.6..8.0));
        if index.is_multiple_of(2) {
            json!({ "rect": [x, y, width, height] })
        } else {
            json!({ "polygon": [[x, y], [x + width, y + 0.3], [x + 0.3, y + height]] })
        }
    };
    json!({
        "kind": "level", "size": [side, side], "walls": Vec::from_iter((0..count).map(wall)),
        "player": { "at": [2, 2] }, "win": "exit.on",
        "props": [{ "id": "exit", "type": "zone", "rect": [side - 3.0, side - 3.0, 2, 2] }],
    })
}

/// Branches of five nodes, each with a key of its own, under selectors of ten. Half have no ids.
fn tree(count: usize) -> Value {
    let branch = |index: usize| {
        let mut branch = json!({ "type": "sequence", "children": [
            { "type": "check", "if": format!("key_{index} == null and self.health > 1") },
            { "type": "set", "key": format!("key_{index}"), "value": "$self.at" },
            { "type": "move_to", "target": format!("$key_{index}") },
            { "type": "wait", "seconds": 1 },
        ] });
        if index.is_multiple_of(2) {
            branch["id"] = json!(format!("branch_{index}"));
        }
        branch
    };
    let mut layer: Vec<Value> = (0..count / 5).map(branch).collect();
    while layer.len() > 1 {
        layer =
            layer.chunks(10).map(|children| json!({ "type": "selector", "children": children })).collect();
    }
    json!({ "kind": "tree", "root": layer[0] })
}

/// One long chain of gates, each also fed from anywhere before it.
fn circuit(count: usize) -> Value {
    let (rng, id) = (&mut Pcg32::seed_from_u64(1), |index: usize| format!("g{index}"));
    let mut nodes = vec![json!({ "id": id(0), "type": "input" }), json!({ "id": id(1), "type": "input" })];
    let mut wires = vec![[id(count - 1), "out".to_owned()]];
    for index in 2..count {
        let gate = ["and", "or", "xor", "nand"][index % 4];
        nodes.push(json!({ "id": id(index), "type": gate }));
        wires.extend([index - 1, rng.random_range(0..index - 1)].map(|from| [id(from), id(index)]));
    }
    nodes.push(json!({ "id": "out", "type": "output" }));
    json!({ "kind": "circuit", "nodes": nodes, "wires": wires })
}

/// A lattice of rooms with a door to the next each way. A key opens it, or a lever and a circuit.
fn rooms(doors: usize, are_wired: bool) -> Value {
    let across = (doors as f64 / 2.0).sqrt().round() as usize;
    let (mut walls, mut props, mut circuits) = (Vec::new(), Vec::new(), Vec::new());
    for (index, is_upright) in (0..across * across).flat_map(|room| [(room, false), (room, true)]) {
        let (x, y) = (index % across * 8, index / across * 8);
        let rect = |start, length| {
            if is_upright { [x + 7, y + start, 1, length] } else { [x + start, y + 7, length, 1] }
        };
        walls.extend([rect(0, 3), rect(5, 3)].map(|rect| json!({ "rect": rect })));
        let [door, opener] = ["door", "opener"].map(|what| format!("{what}_{index}_{is_upright}"));
        let at = [x + 2 + usize::from(is_upright), y + 4];
        if are_wired {
            props.push(json!({ "id": door, "type": "door", "rect": rect(3, 2) }));
            props.push(json!({ "id": opener, "type": "lever", "at": at }));
            circuits
                .push(json!({ "graph": "relay", "inputs": { "in": opener }, "outputs": { "out": door } }));
        } else {
            props.push(json!({ "id": door, "type": "door", "rect": rect(3, 2), "key": opener }));
            props.push(json!({ "id": opener, "type": "item", "at": at }));
        }
    }
    let side = across * 8 + 4;
    props.push(json!({ "id": "exit", "type": "zone", "rect": [side - 3, side - 3, 2, 2] }));
    json!({
        "kind": "level", "size": [side, side], "walls": walls, "props": props, "circuits": circuits,
        "player": { "at": [2, 2] }, "win": "exit.on",
    })
}

/// Guards in rows, each with a route, and a pillar for every twenty.
fn agents(count: usize) -> Value {
    let across = (count as f64).sqrt().ceil() as usize;
    let place = |index: usize| [index % across * 4 + 2, index / across * 4 + 2];
    let guard = |index: usize| {
        let route = [place(index), place((index + 7) % count)];
        json!({ "id": format!("g{index}"), "archetype": "guard", "at": route[0], "route": route })
    };
    let pillar = |[x, y]: [usize; 2]| json!({ "rect": [x + 1, y + 1, 2, 2] });
    json!({
        "kind": "level", "size": [across * 4 + 4, across * 4 + 4], "player": { "at": [1, 1] }, "win": "g0.dead",
        "agents": Vec::from_iter((0..count).map(guard)),
        "walls": Vec::from_iter((0..count).step_by(20).map(place).map(pillar)),
    })
}
