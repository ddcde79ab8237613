//! The leaves that read and steer the world, one to a file.

mod attack;
mod face;
mod find_point;
mod flee;
mod move_to;
mod turn;
mod wander;

use crate::{
    document::limits,
    tree::{Param, Params, Registry},
    world::Mind,
};

pub(crate) fn register(registry: &mut Registry<Mind>) {
    registry
        .add::<attack::Attack>()
        .add::<face::Face>()
        .add::<find_point::FindPoint>()
        .add::<flee::Flee>()
        .add::<move_to::MoveTo>()
        .add::<turn::Turn>()
        .add::<wander::Wander>();
}

/// The `speed` of every leaf that moves.
fn speed(params: &mut Params) -> Param<f64> {
    params.number("speed", "How fast to go.").range(0.0, limits::SPEED, "m/s").or("$self.speed")
}

fn metres(params: &mut Params, name: &'static str, help: &'static str, default: f64) -> Param<f64> {
    params.number(name, help).range(0.0, limits::EXTENT, "m").or(default)
}
