//! What the link costs a program of 10,000 agents, which does nothing else than tick their trees.
//!
//! `cargo bench -p glassmind-core --features link --bench link`
//!
//! The tree is a reactive selector over six sequences, each of three checks and a running action, on numbers that
//! change every 10 ticks. Frames come at 60 a second, as the link serves the editor by the wall clock. Each frame steps
//! the same agents once for each case, and times all that the program's thread does for it, the socket included.
//! The editor is a real `Client` in the same process, with the list of agents, the timeline and why open.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use glassmind_core::{
    ValueType::Number,
    link::{Client, Interest, Link, Request, RosterQuery},
    tree::{Behavior, Host, HostKey, NodeInfo, Param, Params, Registry, Status, Task, Tick},
};
use rand_pcg::{Pcg32, rand_core::Rng};
use serde_json::{Value, json};

const AGENTS: usize = 10_000;
/// A round is long enough to hold all that the link does only now and then. It has every order of the cases alike.
const FRAMES: usize = 60;
const ROUNDS: usize = 15;
const FRAME: Duration = Duration::from_micros(16_667);
const CASES: [&str; 4] =
    ["No link", "No link again, to show the noise", "Listening, nobody attached", "One agent watched"];

#[derive(Default)]
struct Soldier {
    senses: [f64; 4],
    action: u64,
}

impl Host for Soldier {
    type World = ();
    const KEYS: &[HostKey<Self>] = &[
        HostKey::new("self.health", Number, "", |it: &Self, _| it.senses[0].into()),
        HostKey::new("self.ammo", Number, "", |it: &Self, _| it.senses[1].into()),
        HostKey::new("self.range", Number, "", |it: &Self, _| it.senses[2].into()),
        HostKey::new("self.noise", Number, "", |it: &Self, _| it.senses[3].into()),
    ];
}

struct Act(Param<u64>);

impl Behavior<Soldier> for Act {
    const INFO: NodeInfo = NodeInfo::leaf("act", "Benchmark", "Does an action, and never finishes.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.count("action", "Which one.", 0).required())
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Soldier>) -> Status {
        tick.host.action = self.0.get(tick).unwrap_or(0);
        Status::Running
    }
}

fn tree() -> String {
    let branch = |action: usize| {
        let check = |place: usize| {
            let (key, least) =
                (Soldier::KEYS[(action + place) % 4].name, if action < 5 { 55 - 4 * action } else { 0 });
            json!({ "type": "check", "if": format!("{key} >= {least}") })
        };
        let leaves = (0..3).map(check).chain([json!({ "type": "act", "action": action })]);
        json!({ "type": "reactive_sequence", "children": leaves.collect::<Value>() })
    };
    json!({ "kind": "tree", "root": { "type": "reactive_selector", "children": (0..6).map(branch).collect::<Value>() } })
        .to_string()
}

type Agents = [(String, Task<Soldier>, Soldier)];

#[inline(never)]
fn step_plainly(agents: &mut Agents, now: u64) {
    for (_, task, soldier) in agents {
        task.tick(soldier, &(), now);
    }
}

/// Gives how long `serve` took.
#[inline(never)]
fn step_linked(link: &mut Link<Soldier>, agents: &mut Agents, now: u64) -> Duration {
    let start = Instant::now();
    link.serve(&(), now - 1, agents.iter_mut().map(|(id, task, soldier)| (&*id, task, soldier)));
    let serving = start.elapsed();
    while link.take_step() {
        for (id, task, soldier) in &mut *agents {
            link.tick(id, task, soldier, &(), now);
        }
    }
    serving
}

fn main() -> Result<(), Box<dyn Error>> {
    let registry = Registry::new().add::<Act>().clone();
    let tree = registry.compile("soldier", &tree())?;
    let agent = |index| (format!("soldier_{index}"), Task::new(tree.clone(), 0), Soldier::default());
    let mut agents: Vec<_> = (0..AGENTS).map(agent).collect();
    let mut links = [Link::new(&registry), Link::new(&registry)];
    links[0].listen(0)?;
    let mut editor = Client::new(links[1].listen(0)?, None);
    editor.serve(Request::Watch(Box::new(Interest {
        is_open: true,
        graph: "soldier".to_owned(),
        agent: Some("soldier_7777".into()),
        roster: Some(RosterQuery { filter: String::new(), rows: 0..80 }),
        expressions: vec!["self.health".to_owned()],
        track: true,
        why: true,
        ..Interest::default()
    })));

    let (mut random, mut now) = (Pcg32::new(1, 1), 0);
    let (mut rounds, mut servings) = (Vec::new(), Vec::new());
    // The first round is for attaching.
    for _ in 0..=ROUNDS {
        let mut spent = [Duration::ZERO; CASES.len()];
        let mut serving = [Duration::ZERO; 2];
        for frame in 0..FRAMES {
            let frame_start = Instant::now();
            now += 1;
            // After the wait for a frame, the caches are cold for whichever case is first.
            step_plainly(&mut agents, now);
            for case in (0..CASES.len()).map(|turn| (turn + frame) % CASES.len()) {
                for (_, _, soldier) in agents.iter_mut().skip(random.next_u32() as usize % 10).step_by(10) {
                    soldier.senses = std::array::from_fn(|_| f64::from(random.next_u32() % 100));
                }
                let start = Instant::now();
                match case.checked_sub(2) {
                    Some(link) => serving[link] += step_linked(&mut links[link], &mut agents, now),
                    None => step_plainly(&mut agents, now),
                }
                spent[case] += start.elapsed();
            }
            editor.snapshot();
            std::thread::sleep(FRAME.saturating_sub(frame_start.elapsed()));
        }
        servings.push(serving.map(|time| time.as_secs_f64() / FRAMES as f64));
        rounds.push(spent.map(|time| time.as_secs_f64() / FRAMES as f64));
    }
    let seen = editor.snapshot();
    assert!(
        seen.agent.is_some() && seen.why.is_some() && seen.tick + 30 > now,
        "the editor was not watching"
    );

    let median = |of: &dyn Fn(&[f64; 4]) -> f64| {
        let mut all: Vec<f64> = rounds[1..].iter().map(of).collect();
        all.sort_by(f64::total_cmp);
        all[ROUNDS / 2]
    };
    println!("{AGENTS} agents, the median of {ROUNDS} rounds of {FRAMES} frames");
    for (case, name) in CASES.iter().enumerate() {
        let (time, ratio) = (median(&|round| round[case]), median(&|round| round[case] / round[0]));
        println!("  {name:<34}{:>8.1} µs a frame{:>+8.1}%", time * 1e6, (ratio - 1.0) * 100.0);
    }
    for (link, name) in CASES[2..].iter().enumerate() {
        servings[1..].sort_by(|a, b| a[link].total_cmp(&b[link]));
        println!("  {name:<34}{:>8.1} µs of that in `serve`", servings[1 + ROUNDS / 2][link] * 1e6);
    }
    Ok(())
}
