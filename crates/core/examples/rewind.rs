//! Recording, rewind, why and a what-if, in a tiny world of your own.
//!
//! `cargo run -p glassmind-core --example rewind`

use std::error::Error;

use glassmind_core::{
    Id, ValueType,
    debug::{AgentTrace, AgentView, Question, Recording, Simulation, Timeline, Watch},
    tree::{Behavior, Host, HostKey, NodeInfo, Params, Registry, Status, Task, Tick},
};
use serde::Serialize;

/// What a cat's leaves change. What all cats can read is whether the bowl is full.
#[derive(Clone)]
struct Cat {
    hunger: f64,
}

impl Host for Cat {
    type World = bool;
    const TICKS_PER_SECOND: f64 = 1.0;
    const KEYS: &[HostKey<Self>] = &[
        HostKey::new("self.hunger", ValueType::Number, "From 0 up.", |cat: &Self, _| cat.hunger.into()),
        HostKey::new("bowl.full", ValueType::Bool, "Whether there is food.", |_, full: &bool| (*full).into()),
    ];
}

struct Eat;

impl Behavior<Cat> for Eat {
    const INFO: NodeInfo = NodeInfo::leaf("eat", "Cats", "Eats until it is no longer hungry.");
    type Memory = ();

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Cat>) -> Status {
        if !tick.world {
            return tick.fail(|| "the bowl is empty".to_owned());
        }
        tick.host.hunger -= 3.0;
        if tick.host.hunger > 0.0 { Status::Running } else { Status::Success }
    }
}

#[derive(Clone)]
struct Kitchen {
    tick: u64,
    is_bowl_full: bool,
    cats: Vec<(Id, Cat, Task<Cat>)>,
}

/// Every change from outside is a command, so that the run can be played again.
#[derive(Clone, Serialize)]
enum Command {
    FillBowl,
}

impl Simulation for Kitchen {
    type Host = Cat;
    type Command = Command;
    type Event = ();
    type Observer = ();

    fn tick(&self) -> u64 {
        self.tick
    }

    fn apply(&mut self, commands: &[Command]) -> Vec<()> {
        for command in commands {
            match command {
                Command::FillBowl => self.is_bowl_full = true,
            }
        }
        Vec::new()
    }

    fn step_watched(&mut self, commands: &[Command], is_watched: Watch<Cat>) -> (Vec<()>, Vec<AgentTrace>) {
        let reports = self.apply(commands);
        self.tick += 1;
        let world = &self.is_bowl_full;
        let mut traces = Vec::new();
        for (agent, (id, cat, task)) in self.cats.iter_mut().enumerate() {
            cat.hunger += 1.0;
            let mut events = is_watched(agent, AgentView { id, task, host: cat, world }).then(Vec::new);
            task.tick_watched(cat, world, self.tick, events.as_mut());
            traces.extend(events.map(|events| AgentTrace { agent, id: id.clone(), events }));
        }
        (reports, traces)
    }

    fn agent_count(&self) -> usize {
        self.cats.len()
    }

    fn agent_at(&self, index: usize) -> AgentView<'_, Cat> {
        let (id, host, task) = &self.cats[index];
        AgentView { id, task, host, world: &self.is_bowl_full }
    }
}

const CAT: &str = r#"{
  "kind": "tree",
  "root": { "type": "reactive_selector", "children": [
    { "id": "dine", "type": "sequence", "children": [
      { "id": "is_hungry", "type": "check", "if": "self.hunger > 5" },
      { "id": "gobble", "type": "eat" } ] },
    { "id": "nap", "type": "wait", "seconds": 60 }
  ] }
}"#;

fn main() -> Result<(), Box<dyn Error>> {
    let tree = Registry::new().add::<Eat>().compile("cat", CAT)?;
    let cats = vec![("tom".into(), Cat { hunger: 0.0 }, Task::new(tree, 0))];
    let mut kitchen = Kitchen { tick: 0, is_bowl_full: false, cats };
    let mut timeline = Timeline::new(Recording::new(&kitchen));
    for _ in 0..20 {
        timeline.step(&mut kitchen, &[], &|_, _| false);
    }
    println!("Why does Tom not dine?\n{}", timeline.why("tom", 20, &Question::Node("dine".into()))?);

    // An edit in the past starts a what-if, and the first run is kept to compare it with.
    timeline.seek(&mut kitchen, 10);
    timeline.edit(&mut kitchen, Command::FillBowl);
    timeline.study_all(None);
    if let Some(difference) = timeline.difference() {
        println!("Had the bowl been filled on tick 10: on tick {}, {}.", difference.tick, difference.text);
    }
    println!("{}", timeline.why("tom", 12, &Question::Doing)?);

    for (node, tally) in timeline.chronicle.heat("cat") {
        println!("{node}: {:.0}% of the time, {} failures", 100.0 * tally.share(), tally.failures);
    }
    Ok(())
}
