//! In a throng, senses take in the nearest, by whichever way they search.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value as Plain, json};

use super::{eye::Eye, sightings::Search, *};
use crate::{
    project::tests::level,
    world::{Sound, Stance, World},
};

fn idle(mut agent: Plain) -> Plain {
    agent["tree"] = json!({ "root": { "type": "wait", "seconds": 100 } });
    agent
}

/// 500 bodies and 330 props, with senses of every reach. Seeds differ in walls, light and teams.
fn throng(seed: u64) -> World {
    let rng = &mut Pcg32::seed_from_u64(seed);
    let is_pillar = |x: u32, y: u32| seed % 2 == 1 && x % 4 == 1 && (x * 7 + y * y) % 5 < 2;
    let rows: Vec<String> =
        (0..40).map(|y| (0..40).map(|x| if is_pillar(x, y) { '#' } else { '.' }).collect()).collect();
    let place = |rng: &mut Pcg32| {
        [2.5 + 4.0 * f64::from(rng.random_range(0..9)) + rng.random::<f64>(), rng.random_range(1.0..39.0)]
    };
    let teams = [2, 3, 40][seed as usize % 3];
    let agent = |index: usize| {
        let sight = json!({ "range": ([1000, 15][index % 7 / 6]), "angle": ([360, 360, 250, 30][index % 4]),
            "shadow_range": ([2, 1000][index % 5 / 3]), "through_walls": index.is_multiple_of(11) });
        let hearing = json!({ "acuity": ([0, 1, 3, 10, 10][index % 5]), "allies": index % 4 < 2 });
        idle(
            json!({ "at": place(rng), "team": format!("t{}", index % teams), "sight": sight, "hearing": hearing }),
        )
    };
    let agents: Vec<_> = (0..500).map(agent).collect();
    let prop = |index: usize| match (index % 30, place(rng)) {
        (0, [x, y]) => json!({ "type": "door", "rect": [x, y, 0.3, 0.9], "on": true }),
        (_, at) => json!({ "type": "item", "at": at }),
    };
    let props: Vec<_> = (0..330).map(prop).collect();
    let json = json!({ "grid": { "rows": rows }, "agents": agents, "props": props, "allies": [["t0", format!("t{}", 2 % teams)]],
        "ambient": if seed < 2 { 1 } else { 0 }, "lights": [{ "type": "point", "at": [20, 20], "radius": 14 }] });
    let mut world = World::new(&level(json), 1);
    for body in world.stage.bodies.iter_mut().skip(1).step_by(9) {
        body.health = 0.0;
    }
    world
}

#[test]
fn a_look_takes_in_the_nearest_of_all_that_is_in_sight() {
    let mut overflows = [0; 4];
    for seed in 0..6 {
        let stage = &throng(seed).stage;
        let surroundings = &Surroundings::new(stage);
        for (me, index) in stage.bodies.iter().zip(0..).step_by(13) {
            let eye = &Eye::new(me, stage);
            let mut sorts: [Vec<(f64, u32)>; 4] = Default::default();
            for (body, other) in stage.bodies.iter().zip(0..).filter(|&(_, other)| other != index) {
                let sort = if body.is_alive() { usize::from(stage.rules.are_hostile(me, body)) } else { 2 };
                if eye.sees_body(&surroundings.figures[other as usize]) {
                    sorts[sort].push((body.at.distance(me.at), other));
                }
            }
            let props = stage.props().filter(|&(prop, ..)| eye.sees_prop(prop));
            sorts[3].extend(props.map(|(index, _, prop)| (prop.at.distance(me.at), index)));
            let mut expected: Vec<Vec<u32>> = Vec::new();
            for (sort, mut seen) in sorts.into_iter().enumerate() {
                let room = 256_usize.saturating_sub(expected.iter().map(Vec::len).sum());
                let most = [128, room, room, 256][sort];
                overflows[sort] += usize::from(seen.len() > most);
                seen.sort_by(|a, b| a.0.total_cmp(&b.0));
                seen.truncate(most);
                seen.sort_by_key(|&(_, index)| index);
                expected.push(seen.into_iter().map(|(_, index)| index).collect());
            }
            for is_far in [false, true] {
                let eye = &Eye::new(me, stage);
                let search = Search::new(eye, index, surroundings);
                let seen = if is_far { search.by_groups() } else { search.by_scan() };
                let found = [seen.friends, seen.foes, seen.fallen, seen.props];
                let found = found.map(|sort| sort.into_indices().collect::<Vec<_>>());
                assert_eq!(found[..], expected, "seed {seed}, body {index}, far: {is_far}");
            }
        }
    }
    assert!(overflows.iter().all(|&count| count > 5), "{overflows:?}");
}

#[test]
fn a_listener_keeps_the_loudest_sound_the_last_call_and_the_nearest_allies() {
    let mut fullest = 0;
    for seed in [0, 2, 4, 1] {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let stage = &mut throng(seed).stage;
        for index in 0..if seed == 1 { 60 } else { 500 } {
            let at = stage.bodies[index as usize].at;
            let kind = if rng.random_bool(0.1) { SoundKind::Call(at) } else { SoundKind::Step(Stance::Walk) };
            let source = (index % 97 > 0).then_some(index);
            stage.add_sound(Sound { kind, at, radius: rng.random_range(1.0..6.0), source, tick: 0 });
        }
        let sounds = || stage.unheard_sounds().iter().zip(0..);
        for (me, index) in stage.bodies.iter().zip(0..).step_by(13) {
            let radius = |sound: &Sound| sound.radius * me.traits.hearing.acuity;
            let is_friendly = |sound: &Sound| !earshot::is_hostile(me, sound, stage);
            let is_call = |sound: &Sound| matches!(sound.kind, SoundKind::Call(_));
            let mut audible: Vec<_> =
                sounds().filter(|(sound, _)| sound.source != Some(index) && radius(sound) > 0.0).collect();
            let in_the_open =
                audible.iter().filter(|(sound, _)| sound.at.distance(me.at) - me.radius() <= radius(sound));
            let pairs = Earshot::Pairs(in_the_open.map(|&(_, sound)| (index, sound)).collect());
            audible.retain(|(sound, _)| {
                stage.acoustics().carries_to_disc(sound.at, radius(sound), me.at, me.radius())
            });
            let mut audible: Vec<_> = audible.into_iter().map(|(sound, _)| sound).collect();

            let called =
                audible.iter().rfind(|sound| is_call(sound) && is_friendly(sound)).map(|sound| sound.at);
            let faintness = |sound: &Sound| sound.at.distance(me.at) - radius(sound);
            let heard = audible.iter().filter(|sound| is_call(sound) || !is_friendly(sound));
            let heard = heard.min_by(|a, b| faintness(a).total_cmp(&faintness(b))).map(|sound| sound.at);
            audible.retain(|sound| me.traits.hearing.allies && is_friendly(sound) && !is_call(sound));
            audible.sort_by(|a, b| a.at.distance(me.at).total_cmp(&b.at.distance(me.at)));
            let mut allies: Vec<_> =
                audible.iter().take(128).filter_map(|sound| sound.source.map(Thing::Body)).collect();
            allies.sort_unstable();
            fullest = fullest.max(audible.len());

            for earshot in [pairs, Earshot::grouped(stage)] {
                let mut mind = Perception::default();
                mind.listen(index, stage, &earshot);
                let found = [mind.heard, mind.called].map(|clue| clue.map(|clue| clue.at));
                assert_eq!(found, [heard, called], "seed {seed}, body {index}");
                assert_eq!(Vec::from_iter(mind.percepts.iter().map(|percept| percept.thing)), allies);
            }
        }
    }
    assert!(fullest > 128, "{fullest}");
}

#[test]
fn far_senses_give_the_same_world_on_any_number_of_threads_and_keep_to_the_limits() {
    let guards = |team| {
        json!({ "archetype": "guard", "team": team, "count": 300,
        "sight": { "range": 1000, "angle": 360 }, "hearing": { "acuity": 10, "allies": true } })
    };
    let level = level(json!({ "size": [130, 130], "scatter": [guards("red"), guards("blue")] }));
    let [one, four] = [1, 4].map(|threads| {
        let mut world = World::new(&level, 1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (0..3).for_each(|_| drop(world.step(&[]))));
        world
    });
    assert_eq!(one.hash(), four.hash());
    assert!(one.agents.iter().all(|agent| agent.mind.perception.percepts.len() == 256));
}

#[test]
fn a_mind_that_is_full_of_props_or_of_far_foes_still_sees_the_nearest_foe() {
    let place = |index: u32| [20 + index % 20, 1 + index / 20];
    let props: Vec<_> = (0..300).map(|index| json!({ "type": "item", "at": place(index) })).collect();
    let foes =
        (0..300).map(|index| idle(json!({ "team": "foes", "at": place(index), "sight": { "range": 0 } })));
    let eye = idle(json!({ "id": "eye", "at": [5, 10], "sight": { "range": 100, "interval": 1 } }));
    let agents: Vec<_> = [eye].into_iter().chain(foes).collect();
    let json = json!({ "size": [45, 20], "player": { "at": [2, 10] }, "agents": agents, "props": props });
    let mut world = World::new(&level(json), 1);
    world.step(&[]);
    assert_ne!(world.agents[0].mind.perception.target, Some(0));
    world.stage.bodies[0].at = Point::new(8.0, 10.0);
    world.step(&[]);
    let mind = &world.agents[0].mind.perception;
    assert_eq!((mind.target, mind.percepts.len()), (Some(0), 256 + 256));
}
