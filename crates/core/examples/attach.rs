//! A program with no window and no determinism, which `glassmind attach 7700` can watch and edit: two lifts in a
//! building where people turn up by the wall clock.
//!
//! `cargo run -p glassmind-core --features link --example attach [PORT]`

use std::{
    error::Error,
    time::{Duration, UNIX_EPOCH},
};

use glassmind_core::{
    ValueType,
    link::Link,
    tree::{Behavior, Host, HostKey, NodeInfo, Param, Params, Registry, Status, Task, Tick},
};

struct Building {
    /// The floor on which someone waits.
    call: Option<f64>,
}

struct Lift {
    floor: f64,
}

impl Host for Lift {
    type World = Building;
    const KEYS: &[HostKey<Self>] = &[
        HostKey::new("lift.floor", ValueType::Number, "Where it is.", |lift: &Self, _| lift.floor.into()),
        HostKey::new("building.call", ValueType::Number, "Where someone waits.", |_, building: &Building| {
            building.call.into()
        }),
    ];
}

struct Travel {
    to: Param<f64>,
    speed: Param<f64>,
}

impl Behavior<Lift> for Travel {
    const INFO: NodeInfo = NodeInfo::leaf("travel", "Lift", "Goes to a floor, and succeeds there.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let to = params.number("to", "Which floor.").range(0.0, 9.0, "").required();
        Self { to, speed: params.number("speed", "How fast.").range(0.1, 9.0, "floors/s").or(2) }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Lift>) -> Status {
        let Some((to, speed)) = self.to.get(tick).zip(self.speed.get(tick)) else { return Status::Failure };
        let (floor, reach) = (tick.host.floor, speed / Lift::TICKS_PER_SECOND);
        tick.host.floor = to.clamp(floor - reach, floor + reach);
        if tick.host.floor == to { Status::Success } else { Status::Running }
    }
}

const LIFT: &str = r#"{ "kind": "tree", "blackboard": { "home": 0 },
  "root": { "id": "duty", "type": "reactive_selector", "children": [
    { "id": "fetch", "type": "travel", "to": "$building.call", "while": "building.call != null" },
    { "id": "idle", "type": "sequence", "children": [
      { "id": "doors", "type": "wait", "seconds": 1 },
      { "id": "go_home", "type": "travel", "to": "$home" },
      { "id": "rest", "type": "wait", "seconds": 60 } ] } ] } }"#;

fn main() -> Result<(), Box<dyn Error>> {
    let registry = Registry::new().add::<Travel>().clone();
    let tree = registry.compile("lift", LIFT)?;
    let mut lifts = ["east", "west"].map(|name| (name, Task::new(tree.clone(), 0), Lift { floor: 0.0 }));
    let (mut building, mut now) = (Building { call: None }, 0);

    let mut link = Link::new(&registry);
    println!("listening on {}", link.listen(std::env::args().nth(1).as_deref().unwrap_or("7700"))?);
    loop {
        link.serve(&building, now, lifts.iter_mut().map(|(name, task, lift)| (*name, task, lift)));
        while link.take_step() {
            now += 1;
            let chance = UNIX_EPOCH.elapsed()?.subsec_micros();
            if chance.is_multiple_of(401) {
                building.call.get_or_insert(f64::from(chance % 9 + 1));
            }
            for (name, task, lift) in &mut lifts {
                link.tick(name, task, lift, &building, now);
                if let Some(floor) = building.call.take_if(|floor| *floor == lift.floor) {
                    println!("{name} opens on floor {floor}");
                }
            }
        }
        std::thread::sleep(Duration::from_secs_f64(1.0 / Lift::TICKS_PER_SECOND));
    }
}
