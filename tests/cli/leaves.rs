//! Leaves from another crate read percepts, ask for paths and walk them, through the public API alone.

use std::fs;

use glassmind::{
    Point, Project, Value, ValueType,
    tree::{Behavior, Key, NodeInfo, Params, Status, Tick},
    world::{Command, Journey, Mind, PathFinder, PathFollower, Perceiver, Stride, World},
};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

struct Chase {
    quarry: Key,
    metres: Key,
    props: Key,
}

impl Behavior<Mind> for Chase {
    const INFO: NodeInfo = NodeInfo::leaf("chase", "Test", "Walks up to the nearest foe that it knows of.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            quarry: params.key_to_write("quarry", "Whom it chases.", ValueType::Entity),
            metres: params.key_to_write("metres", "How long the way is.", ValueType::Number),
            props: params.key_to_write("props", "How many props it knows of.", ValueType::Number),
        }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let at = tick.position();
        let props = tick.percepts().filter(|other| other.prop_kind() == Some("item")).count();
        tick.write(self.props, props as f64);
        let foes = tick.percepts().filter(|other| other.is_hostile() && !other.is_fallen());
        let Some(foe) = foes.min_by(|a, b| a.position().distance(at).total_cmp(&b.position().distance(at)))
        else {
            return tick.fail(|| "it knows of no foe".to_owned());
        };
        let quarry = Value::Entity(foe.id().clone());
        tick.write(self.quarry, quarry.clone());
        if tick.may_search() {
            let path = tick.find_path(at, foe.position());
            tick.write(self.metres, path.map(|path| path.length));
        }
        let Some(journey) = tick.journey_to(&quarry, 0.0) else { return Status::Failure };
        let stride = tick.walk(journey, 4.0);
        tick.status_after(journey, stride)
    }
}

/// Gives numbers that no parameter of a built-in leaf could have.
struct Blunder;

impl Behavior<Mind> for Blunder {
    const INFO: NodeInfo = NodeInfo::leaf("blunder", "Test", "Asks for what makes no sense.");
    type Memory = ();

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let (at, goal) = (tick.position(), Point::new(14.0, 3.0));
        for bad in [f64::NAN, f64::INFINITY] {
            assert_eq!(tick.find_path(at, Point::splat(bad)), None);
            assert_eq!(tick.find_path_near(Point::splat(bad), goal), None);
            assert_eq!(tick.walk(Journey::to(Point::splat(bad), 1.0).or_nearest(), 4.0), Stride::NoWay);
            assert_eq!(tick.walk(Journey::to(goal, bad), 4.0), Stride::NoWay);
        }
        let speed = if tick.now().is_multiple_of(2) { f64::NAN } else { -4.0 };
        assert_eq!(tick.walk(Journey::to(goal, 1.0), speed), Stride::Walking);
        Status::Running
    }
}

const START: Point = Point::new(6.0, 3.0);

fn registry() -> glassmind::tree::Registry<Mind> {
    let mut registry = glassmind::registry();
    registry.add::<Chase>().add::<Blunder>();
    registry
}

fn chase() -> Json {
    json!({ "id": "chase", "type": "chase", "quarry": "quarry", "metres": "metres", "props": "props" })
}

/// A glass wall of this length parts the hunter from two foes. A friend is nearer, and so is a foe behind stone.
fn yard(root: Json, wall_length: f64) -> World {
    let idler = |id, team, at: [f64; 2]| json!({ "id": id, "team": team, "at": at, "tree": "idle" });
    let level = json!({
        "kind": "level",
        "size": [24, 16],
        "walls": [{ "rect": [9, 0, 1, wall_length], "material": "glass" }, { "rect": [4, 0, 0.5, 6] }],
        "props": [{ "type": "item", "at": [7, 1] }, { "type": "item", "at": [1, 1] }],
        "agents": [
            { "id": "hunter", "team": "red", "at": START, "sight": { "range": 30, "angle": 360 }, "tree": { "root": root } },
            idler("far", "blue", [20.0, 1.0]),
            idler("near", "blue", [13.0, 3.0]),
            idler("hidden", "blue", [2.0, 3.0]),
            idler("friend", "red", [5.5, 1.0]),
        ],
    });
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("yard.json");
    fs::write(&file, level.to_string()).unwrap();
    World::new(&Project::built_in(registry()).load_level(file.to_str().unwrap()).unwrap(), 1)
}

fn run(world: &mut World, ticks: u64) {
    for _ in 0..ticks {
        world.step(&[]);
    }
}

fn key(world: &World, name: &str) -> Value {
    world.task("hunter").unwrap().blackboard().get(name).clone()
}

fn hunter(world: &World) -> Point {
    world.position("hunter").unwrap()
}

fn restored(world: &World) -> World {
    let text = serde_json::to_string(&world.snapshot()).unwrap();
    World::restore(serde_json::from_str(&text).unwrap(), registry()).unwrap()
}

#[test]
fn a_leaf_reads_only_what_its_agent_has_sensed() {
    let mut world = yard(chase(), 10.0);
    run(&mut world, 15);
    assert_eq!(key(&world, "quarry"), Value::Entity("near".into()));
    assert_eq!(key(&world, "props"), Value::Number(1.0));
    world.step(&[Command::Kill("near".into())]);
    run(&mut world, 15);
    assert_eq!(key(&world, "quarry"), Value::Entity("far".into()));
}

#[test]
fn a_leaf_measures_the_way_round_a_wall_and_walks_it() {
    let mut world = yard(chase(), 10.0);
    // Past the stone wall's end it would see `hidden`.
    world.step(&[Command::Kill("hidden".into())]);
    run(&mut world, 15);
    let metres = key(&world, "metres").as_number().unwrap();
    let corners = [hunter(&world), Point::new(9.0, 10.0), Point::new(10.0, 10.0), Point::new(13.0, 3.0)];
    let taut: f64 = corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    assert!((taut..taut + 2.0).contains(&metres), "{metres} m, where a string takes {taut}");

    let (mut walked, mut deepest) = (0.0, 0.0_f64);
    for _ in 0..360 {
        let before = hunter(&world);
        world.step(&[]);
        walked += hunter(&world).distance(before);
        deepest = deepest.max(hunter(&world).y);
    }
    let gap = hunter(&world).distance(world.position("near").unwrap());
    assert!(deepest > 10.0 && gap < 1.2, "it got to y = {deepest}, and ended {gap} m off");
    assert!((walked + gap - metres).abs() < 0.5, "it walked {walked} m of {metres}");
}

#[test]
fn a_leaf_with_no_way_gets_no_path_and_fails() {
    let rest = json!({ "id": "rest", "type": "wait", "seconds": 0.1 });
    let mut world = yard(json!({ "type": "selector", "children": [chase(), rest] }), 16.0);
    run(&mut world, 60);
    assert_eq!(key(&world, "quarry"), Value::Entity("near".into()));
    assert_eq!((key(&world, "metres"), hunter(&world)), (Value::Null, START));
    assert!(world.task("hunter").unwrap().active().all(|node| node.as_str() != "chase"));
}

#[test]
fn a_chase_goes_on_alike_from_a_snapshot() {
    let mut world = yard(chase(), 10.0);
    run(&mut world, 60);
    let (mut copy, midway) = (restored(&world), hunter(&world));
    run(&mut world, 120);
    run(&mut copy, 120);
    assert_ne!(hunter(&world), midway);
    assert_eq!(copy.hash(), world.hash());
}

#[test]
fn numbers_that_make_no_sense_move_nobody_and_spoil_no_snapshot() {
    let mut world = yard(json!({ "id": "blunder", "type": "blunder" }), 10.0);
    run(&mut world, 30);
    assert!(world.task("hunter").unwrap().active().any(|node| node.as_str() == "blunder"));
    assert_eq!(hunter(&world), START);
    assert_eq!(restored(&world).hash(), world.hash());
}
