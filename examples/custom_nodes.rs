//! The whole game and editor, with a leaf and a circuit node of your own.
//!
//! `cargo run --example custom_nodes` opens a level that uses both, from the folder beside this file.
//! With arguments it is `glassmind` itself, and knows the new nodes:
//!
//! `cargo run --example custom_nodes -- check examples/custom_nodes`

use std::{f64::consts::TAU, process::ExitCode};

use glassmind::{
    Point, Project,
    circuit::{self, Gate, GateInfo, Inputs, Pin},
    profile::Allocator,
    tree::{self, Behavior, NodeInfo, Param, Status, Tick},
    world::{Mind, TICKS_PER_SECOND},
};

/// Optional: it fills the profiler's memory rows.
#[global_allocator]
static ALLOCATOR: Allocator = Allocator::new();

/// One value serves every agent, so it holds parameters and no state.
struct Orbit {
    around: Param<Point>,
    radius: Param<f64>,
    speed: Param<f64>,
}

impl Behavior<Mind> for Orbit {
    const INFO: NodeInfo =
        NodeInfo::leaf("orbit", "Example", "Walks once round a point. Fails if a wall is in the way.");

    /// The metres that this agent has walked. It starts at zero, and is saved and rewound with the world.
    type Memory = f64;

    /// The loader, the palette, the inspector and the schema all learn the parameters from this.
    fn new(params: &mut tree::Params) -> Self {
        Self {
            around: params.point("around", "The middle of the circle.").required(),
            radius: params.number("radius", "How far from it to keep.").range(0.5, 20.0, "m").or(3),
            speed: params.number("speed", "How fast to walk.").range(0.1, 8.0, "m/s").or("$self.speed"),
        }
    }

    fn update(&self, walked: &mut f64, tick: &mut Tick<Mind>) -> Status {
        let (Some(middle), Some(radius), Some(speed)) =
            (self.around.get(tick), self.radius.get(tick), self.speed.get(tick))
        else {
            return Status::Failure;
        };
        // A little way along the tangent, and then back on to the circle.
        let outward = (tick.position() - middle).normalize_or(Point::X);
        let aim = middle + (outward + 0.1 * outward.perp()).normalize() * radius;
        if !tick.has_room_to(aim) {
            // The editor and `why` show this.
            return tick.fail(|| "a wall is in the way".to_owned());
        }
        tick.face_towards(aim);
        tick.steer((aim - tick.position()).normalize_or_zero() * speed);
        tick.debug_circle(middle, radius);
        *walked += speed / TICKS_PER_SECOND;
        if *walked < TAU * radius { Status::Running } else { Status::Success }
    }
}

struct Exactly {
    count: u64,
    wires: Pin,
}

impl Gate for Exactly {
    const INFO: GateInfo = GateInfo::new("exactly", "Example", "On while just so many of its wires are.");
    type Memory = ();

    fn new(params: &mut circuit::Params) -> Self {
        Self {
            count: params.count("count", "How many must be on.", 0, 1),
            wires: params.pin("in", "The wires to count."),
        }
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        u64::from(inputs.count_on(self.wires)) == self.count
    }
}

fn main() -> ExitCode {
    let mut registry = glassmind::registry();
    registry.add::<Orbit>().add_gate::<Exactly>();
    if std::env::args_os().len() > 1 {
        return glassmind::main(registry);
    }
    Project::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/custom_nodes"), registry).play("two_monks")
}
