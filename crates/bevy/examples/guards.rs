//! Two guards and a thief, with no window. It prints what they do, and `glassmind attach 7700` shows why.
//!
//! `cargo run --features link --example guards [PORT]`, in `crates/bevy`
//!
//! A game has all of Bevy's names from `bevy::prelude`, and `DefaultPlugins` in place of the first four plug-ins.

use std::time::Duration;

use bevy_app::{ScheduleRunnerPlugin, prelude::*};
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, prelude::*};
use glassmind_bevy::{EditorLink, prelude::*};

#[derive(Component)]
struct Position(Point);

#[derive(Component)]
struct Thief;

/// A leaf that takes time, and that a system carries out.
#[derive(Clone, PartialEq)]
struct WalkTo {
    place: Point,
    speed: f64,
}

impl Action for WalkTo {
    const INFO: NodeInfo =
        NodeInfo::leaf("walk_to", "Guards", "Walks to a point or an entity, and succeeds there.");
    type Params = (Param<Value>, Param<f64>);

    fn declare(params: &mut Params) -> Self::Params {
        let target = params.target("target", "Where to.").required();
        (target, params.number("speed", "How fast.").range(0.0, 10.0, "m/s").or(2))
    }

    fn read((target, speed): &Self::Params, tick: &mut Tick<Mind>) -> Option<Self> {
        let target = target.get(tick)?;
        Some(Self { place: tick.place_of(&target)?, speed: speed.get(tick)? })
    }
}

fn walk(time: Res<Time>, mut walkers: Query<(&Name, &mut Running<WalkTo>, &mut Position)>) {
    for (name, mut walk, mut position) in &mut walkers {
        position.0 = position.0.move_towards(walk.place, walk.speed * time.delta_secs_f64());
        if position.0 == walk.place {
            println!("{name} is at {}", Value::from(position.0));
            walk.succeed();
        }
    }
}

fn break_off(cancelled: On<Cancelled<WalkTo>>, names: Query<&Name>) {
    if let Ok(name) = names.get(cancelled.entity) {
        println!("{name} breaks off the walk to {}", Value::from(cancelled.action.place));
    }
}

/// A leaf that answers at once needs no system.
struct Say(Param<std::sync::Arc<str>>);

impl Behavior<Mind> for Say {
    const INFO: NodeInfo = NodeInfo::leaf("say", "Guards", "Calls something out, and succeeds.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.text("text", "What to call.").required())
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(text) = self.0.get(tick) else { return Status::Failure };
        println!("{}: {text}", tick.world.get::<Name>(tick.host.entity()).map_or("someone", Name::as_str));
        Status::Success
    }
}

/// A thief that is caught gets away, to lurk on the other side.
fn flee(mut thief: Single<&mut Position, With<Thief>>, guards: Query<&Position, Without<Thief>>) {
    if guards.iter().any(|guard| guard.0 == thief.0) {
        thief.0 = Point::new(2.0, -6.0 * thief.0.y.signum());
    }
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>, link: Res<EditorLink>) {
    let thief = commands.spawn((Thief, Position(Point::new(2.0, 6.0)))).id();
    for (name, x) in [("ada", 0.0), ("bram", 3.0)] {
        let agent = Agent::new(assets.load("trees/guard.json")).with("thief", entity_value(thief));
        commands.spawn((Name::new(name), agent, Position(Point::new(x, 0.0))));
    }
    if let Some(address) = link.address() {
        println!("listening on {address}");
    }
}

fn main() -> AppExit {
    let frames = ScheduleRunnerPlugin::run_loop(Duration::from_secs_f64(1.0 / 60.0));
    App::new()
        .add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), TimePlugin, frames))
        .add_plugins((
            GlassmindPlugin,
            LinkPlugin::listen(std::env::args().nth(1).as_deref().unwrap_or("7700")),
        ))
        .add_tree_key("self.at", ValueType::Point, "Where it is.", |it: &Position| it.0.into())
        .set_tree_position(|it: &Position| it.0)
        .add_tree_action::<WalkTo>()
        .add_tree_node::<Say>()
        .add_observer(break_off)
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, (walk, flee).chain())
        .run()
}
