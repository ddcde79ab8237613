//! A state machine, beside the reactive selector that does the same.
//!
//! Each agent has a phase, which moves on every 10 ticks and picks the action. The selector has a child for each
//! phase, all but the last with a `while`. In the machine each state leads to the next, or to every other.

use std::time::{Duration, Instant};

use glassmind::{
    Problems,
    tree::{Registry, Task},
};
use serde_json::{Value as Json, json};

use crate::{
    ROUNDS,
    ours::{Act, Body, OnBlackboard},
    work::{AGENTS, HOLD},
};

fn act(phase: usize) -> Json {
    json!({ "id": format!("s{phase}"), "type": "act", "action": phase })
}

fn selector(phases: usize) -> Json {
    let mut children = Vec::from_iter((0..phases).map(act));
    for (phase, child) in children[..phases - 1].iter_mut().enumerate() {
        child["while"] = format!("phase == {phase}").into();
    }
    json!({ "type": "reactive_selector", "children": children })
}

fn machine(phases: usize, ways_out: usize) -> Json {
    let mut children = Vec::from_iter((0..phases).map(act));
    for (phase, child) in children.iter_mut().enumerate() {
        let targets = (1..=ways_out).map(|step| (phase + step) % phases);
        child["transitions"] =
            targets.map(|to| json!({ "to": format!("s{to}"), "when": format!("phase == {to}") })).collect();
    }
    json!({ "type": "state_machine", "children": children })
}

struct Crowd {
    agents: Vec<(Task<Body<OnBlackboard>>, Body<OnBlackboard>)>,
    now: usize,
    /// Each tick's best time over the rounds.
    best: Vec<Duration>,
}

impl Crowd {
    fn new(root: Json, phases: usize) -> Result<Self, Problems> {
        let tree = Registry::new()
            .add::<Act>()
            .compile("phases", &json!({ "kind": "tree", "root": root }).to_string())?;
        let agents =
            (0..AGENTS).map(|seed| (Task::new(tree.clone(), seed as u64), Body::default())).collect();
        Ok(Self { agents, now: 0, best: vec![Duration::MAX; phases * HOLD] })
    }

    /// Takes every agent through every phase. Agents set out on different ticks.
    fn play(&mut self, phases: usize) {
        for best in &mut self.best {
            let phase_of = |agent: usize| self.now.saturating_sub(agent * 7_919 % 61) / HOLD % phases;
            for (agent, (task, _)) in self.agents.iter_mut().enumerate() {
                task.blackboard_mut().set("phase", phase_of(agent) as f64);
            }
            let start = Instant::now();
            for (task, body) in &mut self.agents {
                task.tick(body, &(), self.now as u64);
            }
            // Until then, some are still in their first phase.
            if self.now > 60 {
                *best = start.elapsed().min(*best);
            }
            for (agent, (_, body)) in self.agents.iter_mut().enumerate() {
                assert!(body.action.take() == Some(phase_of(agent) as u8), "an agent did the wrong thing");
            }
            self.now += 1;
        }
    }

    fn nanoseconds(&self) -> f64 {
        self.best.iter().sum::<Duration>().as_secs_f64() * 1e9 / (self.best.len() * AGENTS) as f64
    }
}

pub fn compare() -> Result<(), Problems> {
    println!(
        "{:<36}{:>10}{:>10}{:>8}",
        "A state machine, in ns for each tick", "machine", "selector", "ratio"
    );
    for (name, phases, ways_out) in [
        ("2 states", 2, 1),
        ("6 states, each leading to the next", 6, 1),
        ("6 states, each leading to all", 6, 5),
    ] {
        let mut crowds =
            [Crowd::new(machine(phases, ways_out), phases)?, Crowd::new(selector(phases), phases)?];
        for _ in 0..2 * ROUNDS {
            for crowd in &mut crowds {
                crowd.play(phases);
            }
        }
        let [machine, selector] = crowds.map(|crowd| crowd.nanoseconds());
        println!("  {name:<34}{machine:>10.1}{selector:>10.1}{:>8.2}", machine / selector);
    }
    println!();
    Ok(())
}
