//! A copy of a world starts wide awake. So one that is copied before every step never sleeps, and is what the
//! sleeping one is held to.

use proptest::prelude::*;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;

use super::*;
use crate::geometry::direction;

const SIDE: f64 = 64.0;

fn wait(seconds: f64) -> Plain {
    json!({ "type": "wait", "seconds": seconds })
}

fn node(kind: &str, children: impl IntoIterator<Item = Plain>) -> Plain {
    json!({ "type": kind, "children": Vec::from_iter(children) })
}

fn place(rng: &mut Pcg32) -> [f64; 2] {
    [(); 2].map(|()| rng.random_range(8.0..SIDE - 2.0))
}

/// What an agent does once it is roused. It always leaves a mark, so that waking a tick late shows.
fn deed(rng: &mut Pcg32) -> Plain {
    let spark =
        json!({ "solid": rng.random_bool(0.5), "tree": once(json!([wait(0.4), { "type": "remove" }])) });
    let deeds = [
        json!({ "type": "move_to", "target": "=self.at + [1.5, 0.5]" }),
        json!({ "type": "add", "key": "var.count" }),
        json!({ "type": "set_signal", "signal": "bell", "on": rng.random_bool(0.5) }),
        json!({ "type": "send", "event": "news", "to": *["red", "a3", "tagged"].choose(rng).unwrap() }),
        json!({ "type": "spawn", "archetype": spark, "at": "=self.at + [1, 0]" }),
        json!({ "type": "teleport", "to": place(rng) }),
        json!({ "type": "say", "text": "hm", "seconds": 0.2 }),
        json!({ "type": "add", "key": "mood" }),
        wait(0.1),
    ];
    let mark = json!({ "type": "set", "key": "roused", "value": "$self.time" });
    node("sequence", [mark, deeds.choose(rng).unwrap().clone(), wait(rng.random_range(1.0..4.0))])
}

fn tree(rng: &mut Pcg32) -> Plain {
    let conditions = [
        "sense.target",
        "sense.target_distance < 5",
        "sense.awareness > 0.5",
        "sense.touching",
        "sense.heard",
        "sense.last_seen_age > 0.2",
        "sense.struck_age < 1",
        "sense.oddity",
        "len(sense.sees) == 2",
        "self.in_light",
        "self.invulnerable",
        "self.time > 2",
        "var.count % 2 == 1",
        "signal.bell",
        "signal.gate.on",
        "distance(self.at, @player) < 4",
        "get(@a1, 'mood') > 0",
        "mood > 1",
    ];
    let condition = *conditions.choose(rng).unwrap();
    let (long, short) = (wait(100.0), rng.random_range(0.3..4.0));
    let root = match rng.random_range(0..9) {
        0 => long,
        1 => node("sequence", [wait(short), deed(rng)]),
        2 => node(
            "sequence",
            [json!({ "type": "wait_for_event", "event": *["news", "hurt"].choose(rng).unwrap() }), deed(rng)],
        ),
        3 => node("sequence", [json!({ "type": "wait_for_signal", "signal": "bell" }), deed(rng)]),
        4 => {
            let ways = json!([{ "to": "up", "when": condition }, { "to": "up", "after": short }]);
            let back = json!({ "id": "up", "transitions": [{ "to": "down", "on": "done" }] });
            node(
                "state_machine",
                [with(long, json!({ "id": "down", "transitions": ways })), with(deed(rng), back)],
            )
        }
        5 => node(
            "reactive_selector",
            [with(node("cooldown", [deed(rng)]), json!({ "seconds": short })), long],
        ),
        _ => node("reactive_selector", [with(deed(rng), json!({ "while": condition })), long]),
    };
    json!({ "blackboard": { "mood": 0, "roused": 0 }, "root": root })
}

fn dormitory(rng: &mut Pcg32) -> World {
    let mut agents = Vec::new();
    let mut at = place(rng);
    for nth in 0..36 {
        // In knots, so that they see and press on each other.
        at = if rng.random_bool(0.4) {
            place(rng)
        } else {
            at.map(|it| (it + rng.random_range(-1.0..1.0)).clamp(8.0, SIDE - 2.0))
        };
        let mut agent = json!({
            "id": format!("a{nth}"), "at": at, "facing": rng.random_range(0..360), "tree": tree(rng),
            "team": *["red", "blue"].choose(rng).unwrap(), "shows": ["mood"],
            "sight": { "range": 7, "interval": rng.random_range(1..7) },
            "hearing": { "acuity": rng.random_range(0..2), "allies": rng.random_bool(0.3), "memory": 0.5 },
            "awareness": { "seconds": rng.random_range(0..2), "memory": 0.5, "drain": 2 },
        });
        let oddities = [
            json!({ "revive": 0.5, "grace": 0.3 }),
            json!({ "solid": false, "tags": ["tagged"] }),
            json!({ "physics": {} }),
            json!({ "fixed": true }),
            json!({ "radius": 1.2 }),
            json!({ "knows": ["player"] }),
            json!({ "lod": { "distance": 15, "interval": 7 } }),
            json!({ "squad": {} }),
        ];
        if rng.random_bool(0.4) {
            agent = with(agent, oddities.choose(rng).unwrap().clone());
        }
        agents.push(agent);
    }
    agents.push(monster("monster", at));
    world(json!({
        "size": [SIDE, SIDE], "ambient": 0.3, "variables": { "count": 0 },
        "player": { "at": agents[0]["at"], "health": 1e6 }, "agents": agents,
        "walls": [{ "rect": [2, 2, 3, 3] }],
        "lights": [{ "id": "lamp", "type": "point", "at": [32, 6], "radius": 45 }],
        "props": [
            { "id": "gate", "type": "door", "rect": [20, 7, 24, 0.3] },
            { "type": "crate", "at": place(rng) },
            { "type": "item", "at": agents[0]["at"] },
        ],
    }))
}

fn meddling(world: &World, rng: &mut Pcg32) -> Vec<Command> {
    let (agent, way) =
        (Id::from(format!("a{}", rng.random_range(0..36))), direction(rng.random_range(0.0..360.0)));
    let at = body(world, PLAYER).at;
    match rng.random_range(0..250) {
        0..3 => vec![Command::Move(body(world, &agent).at - at)],
        3..5 => vec![Command::Move(Point::ZERO)],
        5..8 => vec![Command::Face(at + way), Command::Strike],
        8 => vec![Command::Throw(at + way * 6.0)],
        9..12 => vec![Command::Interact],
        12 => vec![Command::Kill(agent)],
        13 => vec![Command::SetKey { agent, key: "mood".into(), value: 2.0.into() }],
        14 => vec![Command::Switch { prop: "gate".into(), on: rng.random() }],
        15 => vec![Command::Switch { prop: "lamp".into(), on: rng.random() }],
        16 if rng.random_bool(0.3) => {
            let corner = Point::from(place(rng));
            vec![Command::SetWalls(vec![Wall::new([
                corner,
                corner + Point::X * 3.0,
                corner + Point::Y * 3.0,
            ])])]
        }
        _ => Vec::new(),
    }
}

/// How many agents' trees are asleep, and how many agents' eyes.
fn asleep(world: &World) -> [usize; 2] {
    let rests = || world.sleep.0.iter().flat_map(|sleep| &sleep.rests);
    [rests().filter(|rest| rest.nap.is_some()).count(), rests().filter(|rest| rest.gaze.is_some()).count()]
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn sleeping_changes_no_event_and_no_state_line(seed in any::<u64>().no_shrink()) {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let mut sleeping = dormitory(rng);
        let (mut awake, mut slept) = (sleeping.clone(), [0; 2]);
        for tick in 1..=300 {
            let commands = meddling(&sleeping, rng);
            awake = awake.clone();
            assert_eq!(sleeping.step(&commands), awake.step(&commands), "on tick {tick}");
            assert_eq!(asleep(&awake)[1], 0);
            slept = [0, 1].map(|part| slept[part] + asleep(&sleeping)[part]);
            if tick % 10 == 0 {
                assert_eq!(sleeping.state_line(), awake.state_line(), "on tick {tick}");
            }
        }
        assert!(slept[0] > 1500 && slept[1] > 200, "{slept:?}");
    }
}

#[test]
fn two_who_wait_in_sight_of_each_other_sleep_until_a_timer_runs_out() {
    let waiter = |id: &str, x: f64, facing: f64| {
        with(doing(id, [x, 5.0], json!([wait(2.0)])), json!({ "team": id, "facing": facing }))
    };
    let mut world = world(json!({ "agents": [waiter("a", 5.0, 0.0), waiter("b", 9.0, 180.0)] }));
    run(&mut world, 40);
    assert_eq!(asleep(&world), [2, 2]);
    let mut woken = world.clone();
    run(&mut world, 80);
    assert_ne!(leaf(&world, "a"), "done");
    run(&mut world, 1);
    run(&mut woken, 81);
    assert_eq!((leaf(&world, "a"), state(&world, "a", "sees")), ("done", json!(["b"])));
    assert_eq!(world.hash(), woken.hash());
}

#[test]
fn a_sleeper_that_is_watched_has_a_trace_on_every_tick() {
    let mut world = world(json!({ "agents": [doing("a", [5.0, 5.0], json!([]))] }));
    run(&mut world, 40);
    assert_eq!(asleep(&world), [1, 1]);
    for _ in 0..20 {
        assert!(!world.step_watched(&[], &|_, _| true).1[0].events.is_empty());
    }
}
