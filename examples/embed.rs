//! Behaviour trees in a program of your own: a host, a leaf, a tree in JSON and a loop.
//!
//! `cargo run --example embed --no-default-features`

use glassmind::{
    Problems, ValueType,
    tree::{Behavior, Ending, Host, HostKey, NodeInfo, Param, Params, Registry, Status, Task, Tick},
};

struct Kettle {
    degrees: f64,
}

impl Host for Kettle {
    type World = ();
    const TICKS_PER_SECOND: f64 = 1.0;
    const KEYS: &[HostKey<Self>] =
        &[HostKey::new("kettle.degrees", ValueType::Number, "How hot the water is.", |kettle: &Self, _| {
            kettle.degrees.into()
        })];
}

struct Heat {
    until: Param<f64>,
}

impl Behavior<Kettle> for Heat {
    const INFO: NodeInfo =
        NodeInfo::leaf("heat", "Kitchen", "Heats the water, and succeeds when it is hot enough.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self { until: params.number("until", "The temperature to reach.").range(0.0, 100.0, "°C").or(100) }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Kettle>) -> Status {
        let Some(until) = self.until.get(tick) else { return Status::Failure };
        tick.host.degrees = until.min(tick.host.degrees + 20.0);
        if tick.host.degrees < until { Status::Running } else { Status::Success }
    }

    fn exit(&self, _: &mut (), _: &mut Tick<Kettle>, ending: Ending) {
        println!("the element is off: {ending:?}");
    }
}

const TEA: &str = r#"{
  "kind": "tree",
  "blackboard": { "green_tea": 80 },
  "root": { "id": "tea", "type": "sequence", "children": [
    { "id": "is_cold", "type": "check", "if": "kettle.degrees < green_tea" },
    { "id": "warm_up", "type": "heat", "until": "$green_tea" },
    { "id": "steep", "type": "wait", "seconds": 2 }
  ] }
}"#;

fn main() -> Result<(), Problems> {
    let tree = Registry::new().add::<Heat>().compile("tea", TEA)?;
    let (mut task, mut kettle) = (Task::new(tree, 0), Kettle { degrees: 15.0 });
    for now in 1.. {
        let status = task.tick(&mut kettle, &(), now);
        println!(
            "{now} s: {} °C, {status:?} in {:?}",
            kettle.degrees,
            task.active().last().map(|id| id.as_str())
        );
        if status != Status::Running {
            break;
        }
    }
    Ok(())
}
