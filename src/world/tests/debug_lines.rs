use super::*;
use crate::{
    debug_draw::{DebugDraw, Figure, Layer, Layers, Mark},
    geometry::Rect,
};

const EVERYWHERE: Rect = Rect { min: Point::splat(-10.0), max: Point::splat(200.0) };

fn marks(world: &World, layers: Layers) -> Vec<Mark> {
    let mut draw = DebugDraw { layers, ..DebugDraw::new(EVERYWHERE) };
    world.debug_draw(None, &mut draw);
    draw.marks
}

fn only(layer: Layer) -> Layers {
    Layers::NONE.with(layer, true)
}

#[test]
fn each_switch_shows_its_own_marks_and_no_others() {
    use Layer::*;
    let mut unseen = vec![
        Colliders,
        WaypointOutlines,
        WaypointLinks,
        Paths,
        Velocities,
        Cones,
        SightRays,
        Sounds,
        AreaRays,
    ];
    unseen.extend([Lights, Memory, Squads, LeafLines, Labels]);
    let guard = json!({ "archetype": "guard", "at": [16, 5], "facing": 180 });
    let mut world = world(json!({
        "walls": [{ "rect": [10, 10, 2, 2] }, { "rect": [20, 20, 2, 2] }],
        "lights": [{ "type": "point", "at": [8, 5] }], "ambient": 0.2,
        "player": { "at": [6, 5] }, "agents": [guard, { "archetype": "companion", "at": [3, 5] }, { "archetype": "raider", "at": [36, 36] }],
    }));
    for _ in 0..12 {
        for _ in 0..10 {
            world.ask_for_leaf_lines(EVERYWHERE);
            world.step(&[Command::Move(Point::X)]);
        }
        let all = marks(&world, Layers::ALL);
        for &layer in Layer::ALL {
            let own: Vec<_> = all.iter().filter(|mark| mark.layer == layer).cloned().collect();
            assert_eq!(marks(&world, only(layer)), own);
            unseen.retain(|&unseen| unseen != layer || own.is_empty());
        }
    }
    assert_eq!(unseen, []);
    assert_eq!(marks(&world, Layers::NONE), []);
}

#[test]
fn a_leaf_draws_only_when_asked_and_that_changes_no_hash() {
    let tree = json!({ "root": { "id": "bolt", "type": "flee", "from": [2, 5] } });
    let mut watched = world(json!({ "agents": [{ "id": "a", "at": [5, 5], "tree": tree }] }));
    let mut unwatched = watched.clone();
    watched.ask_for_leaf_lines(EVERYWHERE);
    watched.step(&[]);
    unwatched.step(&[]);
    let figures = |world: &World, layer| -> Vec<_> {
        marks(world, only(layer)).into_iter().map(|mark| mark.figure).collect()
    };
    assert!(
        figures(&watched, Layer::LeafLines).contains(&Figure::Text(Point::new(3.5, 5.0), "3.0 m".to_owned()))
    );
    assert!(matches!(&figures(&watched, Layer::Labels)[..], [Figure::Text(_, label)] if label == "a: bolt"));
    assert_eq!((figures(&unwatched, Layer::LeafLines), unwatched.hash()), (Vec::new(), watched.hash()));
    watched.step(&[]);
    assert_eq!(figures(&watched, Layer::LeafLines), []);
}

#[test]
fn with_a_focus_no_other_agent_is_marked() {
    let guards = [("a", 5), ("b", 35)].map(|(id, x)| json!({ "id": id, "archetype": "guard", "at": [x, x] }));
    let mut world = world(json!({ "agents": guards }));
    world.step(&[]);
    let count = |focus| {
        let mut draw = DebugDraw::new(Rect::around([Point::splat(35.0)]).grown(2.0));
        world.debug_draw(Some(focus), &mut draw);
        draw.marks.len()
    };
    assert!(count("a") == 0 && count("b") > 2);
}
