//! The leaves that read and steer the world, one to a file.

mod animate;
mod attack;
mod blast;
mod call;
mod change_health;
mod claim;
mod crouch;
mod cue;
mod detect_area;
mod face;
mod find;
mod find_hostile;
mod find_point;
mod flee;
mod follow;
mod forget;
mod formation;
mod interact;
mod invulnerable;
mod look_around;
mod move_to;
mod patrol;
pub(crate) mod play;
mod push;
mod put_down;
mod recall;
mod remove;
mod say;
mod set_signal;
mod signals;
mod spatial_query;
mod spawn;
mod strike_fault;
mod subject;
mod teleport;
mod throw;
mod turn;
mod wait_for_signal;
mod wander;
mod watch;

use crate::{
    document::limits,
    expr::Value,
    geometry::Point,
    tree::{Param, Params, Registry, Status, Tick},
    world::Mind,
};

pub(crate) fn register(registry: &mut Registry<Mind>) {
    registry
        .add::<animate::Animate>()
        .add::<attack::Attack>()
        .add::<blast::SetOffBlast>()
        .add::<call::Call>()
        .add::<change_health::ChangeHealth>()
        .add::<claim::Claim>()
        .add::<crouch::Crouch>()
        .add::<cue::ShowCue>()
        .add::<detect_area::DetectArea>()
        .add::<face::Face>()
        .add::<find::Find>()
        .add::<find_hostile::FindHostile>()
        .add::<find_point::FindPoint>()
        .add::<flee::Flee>()
        .add::<follow::Follow>()
        .add::<forget::Forget>()
        .add::<formation::Formation>()
        .add::<interact::Interact>()
        .add::<invulnerable::Invulnerable>()
        .add::<look_around::LookAround>()
        .add::<move_to::MoveTo>()
        .add::<patrol::Patrol>()
        .add::<play::Play>()
        .add::<push::Push>()
        .add::<put_down::PutDown>()
        .add::<recall::Recall>()
        .add::<remove::Remove>()
        .add::<say::Say>()
        .add::<set_signal::SetSignal>()
        .add::<spawn::Spawn>()
        .add::<teleport::Teleport>()
        .add::<throw::Throw>()
        .add::<turn::Turn>()
        .add::<wait_for_signal::WaitForSignal>()
        .add::<wander::Wander>()
        .add::<watch::Watch>()
        .add::<spatial_query::GeneratePlaces>()
        .add::<spatial_query::FilterPlaces>()
        .add::<spatial_query::ScorePlaces>()
        .add::<spatial_query::PickPlace>();
}

/// The `speed` of every leaf that moves.
fn speed(params: &mut Params) -> Param<f64> {
    params.number("speed", "How fast to go.").range(0.0, limits::SPEED, "m/s").or("$self.speed")
}

/// For a leaf that has somewhere to go and no speed, and would otherwise run on the spot for ever.
fn fail_for_speed(tick: &mut Tick<Mind>) -> Status {
    tick.fail(|| "it cannot move, as its `speed` is not above 0".to_owned())
}

fn within_speed(velocity: Point) -> Point {
    velocity.clamp(Point::splat(-1e9), Point::splat(1e9)).clamp_length_max(limits::SPEED)
}

fn metres(params: &mut Params, name: &'static str, help: &'static str, default: f64) -> Param<f64> {
    params.number(name, help).range(0.0, limits::EXTENT, "m").or(default)
}

/// A required target for which a point will not do.
fn entity(params: &mut Params, name: &'static str, help: &'static str) -> Param<Value> {
    let target = params.target(name, help).required();
    if let Some(Value::Point(_)) = target.constant() {
        params.refuse(
            name,
            format!("\"{name}\" cannot be a point"),
            "write {\"entity\": \"id\"}, or a \"$key\"",
        );
    }
    target
}

/// A point, or where the agent believes an entity to be.
fn place(target: &Param<Value>, tick: &mut Tick<Mind>) -> Option<Point> {
    target.get(tick).and_then(|target| tick.place_of(&target))
}
