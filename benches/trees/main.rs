//! What a tree costs an agent, beside bonsai-bt and the same logic written by hand, and what an edit costs.
//!
//! `cargo bench --bench trees`
//!
//! The tree is a reactive selector over six reactive sequences, each of three checks and a running action.
//! The checks compare six numbers with constants. Every agent has numbers of its own, which are drawn again
//! every 10 ticks, so the losing branches fail at checks that differ from one agent to the next.
//!
//! | Contender | Where the numbers live |
//! |---|---|
//! | Host keys | In the agent's struct, read as `self.health` |
//! | Blackboard keys | On the task's blackboard, read as `health` |
//! | bonsai-bt | In a struct that is its blackboard |
//! | By hand | In the agent's struct |
//!
//! Only the ticks are timed, on one thread. Bytes are the agent's struct and heap, numbers included.
//! All run under the game's counting allocator, which adds a little to each of bonsai's allocations.

mod machines;
mod ours;
mod peers;
mod work;

use std::time::{Duration, Instant};

use glassmind::{
    Problems,
    profile::{self, Allocator},
    tree::Migration,
};

use ours::{InHost, OnBlackboard, Thinker};
use work::{AGENTS, Agent, Case, HOLD, Script, TICKS};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator::new();

/// The contenders take turns, so that the machine's moods fall on all alike.
const ROUNDS: usize = 7;

/// 10,000 agents of one kind.
struct Crowd<A> {
    agents: Vec<A>,
    bytes_each: usize,
    now: u64,
    /// Each tick's best time over the rounds.
    best: [Duration; TICKS],
}

fn live_bytes() -> usize {
    profile::memory().into_iter().flatten().map(|row| row.bytes).sum()
}

impl<A: Agent> Crowd<A> {
    /// Its memory is counted after it has run.
    fn new(script: &Script, agent: impl FnMut(usize) -> A) -> Self {
        let before = live_bytes();
        let agents = (0..AGENTS).map(agent).collect();
        let mut crowd = Self { agents, bytes_each: 0, now: 0, best: [Duration::MAX; TICKS] };
        crowd.play(script);
        crowd.bytes_each = (live_bytes() - before) / AGENTS;
        crowd
    }

    /// Gives every agent's action on every tick.
    fn play(&mut self, script: &Script) -> Vec<Option<u8>> {
        let mut actions = Vec::with_capacity(TICKS * AGENTS);
        for tick in 0..TICKS {
            for (index, agent) in self.agents.iter_mut().enumerate() {
                if tick == 0 || (tick + index).is_multiple_of(HOLD) {
                    agent.sense(script.senses(index, tick));
                }
            }
            self.now += 1;
            let start = Instant::now();
            for agent in self.agents.iter_mut() {
                agent.think(self.now);
            }
            self.best[tick] = self.best[tick].min(start.elapsed());
            actions.extend(self.agents.iter_mut().map(A::take_action));
        }
        actions
    }

    fn nanoseconds(&self) -> f64 {
        self.best.iter().sum::<Duration>().as_secs_f64() * 1e9 / (TICKS * AGENTS) as f64
    }

    fn print(&self, name: &str, bonsai: f64, by_hand: f64) {
        let time = self.nanoseconds();
        let (faster, slower) = (bonsai / time, time / by_hand);
        println!("  {name:<28}{time:>8.1}{faster:>16.1}×{slower:>15.1}×{:>8}", self.bytes_each);
    }
}

fn compare(title: &str, case: Case) -> Result<(), Problems> {
    let script = Script::new(case);
    let (host_tree, blackboard_tree) = (ours::tree::<InHost>()?, ours::tree::<OnBlackboard>()?);
    let mut host = Crowd::new(&script, |seed| Thinker::new(&host_tree, seed));
    let mut blackboard = Crowd::new(&script, |seed| Thinker::new(&blackboard_tree, seed));
    let mut bonsai = Crowd::new(&script, |_| peers::Bonsai::new());
    let mut by_hand = Crowd::new(&script, |_| peers::ByHand::default());
    for _ in 0..ROUNDS {
        let expected = by_hand.play(&script);
        assert!(expected.iter().all(Option::is_some), "an agent did nothing");
        assert!(host.play(&script) == expected, "the tree on host keys chose other actions");
        assert!(blackboard.play(&script) == expected, "the tree on blackboard keys chose other actions");
        assert!(bonsai.play(&script) == expected, "bonsai chose other actions");
    }

    println!("{title}: {}", script.summary());
    println!("  {:<28}{:>8}{:>17}{:>16}{:>8}", "", "ns/tick", "speed ÷ bonsai's", "time ÷ by hand", "bytes");
    let (peer, limit) = (bonsai.nanoseconds(), by_hand.nanoseconds());
    host.print("Glassmind, host keys", peer, limit);
    blackboard.print("Glassmind, blackboard keys", peer, limit);
    bonsai.print("bonsai-bt 0.14", peer, limit);
    by_hand.print("By hand", peer, limit);
    println!();
    Ok(())
}

fn time_edits() -> Result<(), Problems> {
    let (script, tree) = (Script::new(Case::WinnerChanges), ours::tree::<OnBlackboard>()?);
    println!("Editing the tree under {AGENTS} running agents, in ns for each");
    for (name, edited) in ours::edits()? {
        let mut best = Duration::MAX;
        for _ in 0..3 {
            let mut crowd = Crowd::new(&script, |seed| Thinker::new(&tree, seed));
            let start = Instant::now();
            let migration = Migration::edit(tree.clone(), edited.clone());
            for agent in crowd.agents.iter_mut() {
                agent.migrate(&migration, crowd.now);
            }
            best = best.min(start.elapsed());
        }
        println!("  {name:<28}{:>8.1}", best.as_secs_f64() * 1e9 / AGENTS as f64);
    }
    Ok(())
}

fn main() -> Result<(), Problems> {
    compare("The last branch wins", Case::LastWins)?;
    compare("The winner changes every 10 ticks", Case::WinnerChanges)?;
    machines::compare()?;
    time_edits()
}
