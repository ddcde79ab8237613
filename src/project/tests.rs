use serde_json::{Value as Plain, json};
use tempfile::TempDir;

use super::*;
use crate::world::World;

/// A folder with these files, by path.
pub(crate) fn folder(files: &[(&str, Plain)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, json) in files {
        files::save(&folder.path().join(path), &json.to_string()).unwrap();
    }
    folder
}

fn link(text: &str) -> (Option<Level>, Problems) {
    let mut problems = Problems::default();
    let document = Document::from_text("level.json", text, &mut problems).unwrap();
    (Loader::new(&Project::built_in(registry())).level(&document, &mut problems), problems)
}

/// A level of 40 by 40 m, unless `json` gives a size.
pub(crate) fn level(mut json: Plain) -> Level {
    json["kind"] = "level".into();
    if json.get("size").or(json.get("grid")).is_none() {
        json["size"] = json!([40, 40]);
    }
    let (level, problems) = link(&json.to_string());
    level.unwrap_or_else(|| panic!("{problems}"))
}

/// Of a level of 40 by 40 m.
pub(crate) fn level_problems(mut json: Plain) -> Problems {
    (json["kind"], json["size"]) = ("level".into(), json!([40, 40]));
    link(&json.to_string()).1
}

fn tree_named(id: &str) -> Plain {
    json!({ "kind": "tree", "root": { "id": id, "type": "wait" } })
}

fn first_active(path: &Path) -> Result<String, Problems> {
    let mut world = World::new(&Project::built_in(registry()).load_level(path.to_str().unwrap())?, 0);
    world.step(&[]);
    Ok(world.task("m").unwrap().active().next().unwrap().to_string())
}

fn level_with_monster() -> Plain {
    json!({ "kind": "level", "size": [9, 9], "agents": [{ "id": "m", "archetype": "Monster", "at": [4, 4] }] })
}

#[test]
fn all_built_in_content_is_free_of_problems_and_formatted() {
    let project = Project::built_in(registry());
    for origin in FileKind::ALL.into_iter().flat_map(|kind| project.list(kind).into_values()) {
        let mut problems = Problems::default();
        let document = origin.read(&mut problems).unwrap();
        Loader::new(&project).check(&document, &mut problems);
        assert!(problems.is_empty(), "{problems}");
        assert_eq!(document.root.to_file_text(), document.source.text.replace('\r', ""), "run glassmind fmt");
    }
}

#[test]
fn a_name_is_found_in_the_project_then_beside_the_level_then_built_in() {
    let project = folder(&[
        ("levels/yard.json", level_with_monster()),
        ("levels/monster.json", tree_named("beside")),
        ("graphs/trees/monster.json", tree_named("project")),
    ]);
    let path = |file| project.path().join(file);
    assert_eq!(first_active(&path("levels/yard.json")).unwrap(), "project");
    std::fs::remove_file(path("graphs/trees/monster.json")).unwrap();
    assert_eq!(first_active(&path("levels/yard.json")).unwrap(), "beside");
    let by_name = Project::open(&project, registry()).load_level("yard").unwrap();
    assert_eq!(by_name.agents[0].tree.labels[0].id.as_str(), "beside");
    std::fs::remove_file(path("levels/monster.json")).unwrap();
    assert_eq!(first_active(&path("levels/yard.json")).unwrap(), "mind");
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_a_name_out_of_the_project() {
    let outside = folder(&[("secret.json", tree_named("secret"))]);
    let project = folder(&[
        ("levels/yard.json", level_with_monster()),
        ("graphs/trees/other.json", tree_named("other")),
    ]);
    std::os::unix::fs::symlink(
        outside.path().join("secret.json"),
        project.path().join("graphs/trees/monster.json"),
    )
    .unwrap();
    let problems = first_active(&project.path().join("levels/yard.json")).unwrap_err();
    assert!(problems.to_string().contains("is a link that leaves the project"), "{problems}");
}

#[test]
fn an_agent_merges_over_its_archetype_and_its_tree() {
    let tree = json!({ "blackboard": { "a": 1, "b": 1, "c": 1 }, "root": { "type": "wait" } });
    let archetype = json!({ "tree": tree, "sight": { "range": 3, "angle": 45 }, "blackboard": { "b": 2, "c": [2, 2, 2] } });
    let agent =
        json!({ "archetype": archetype, "at": [4, 4], "sight": { "range": 7 }, "blackboard": { "c": [3] } });
    let world = World::new(&level(json!({ "agents": [agent] })), 0);
    let blackboard = world.task("agent_1").unwrap().blackboard();
    assert_eq!(["a", "b", "c"].map(|key| blackboard.get(key).to_string()), ["1", "2", "[3]"]);
    let sight = &world.stage.bodies[0].traits.sight;
    assert_eq!((sight.range, sight.angle), (7.0, 45.0));
}

#[test]
fn every_problem_in_a_level_is_found_at_once() {
    let text = r#"{ "kind": "level", "size": [20, 20], "wals": [],
"walls": [{ "rect": [0, 0, 5, 5] }, { "rect": [1, 1, -1, 1] }, {},
  { "polygon": [[10, 10], [12, 12], [12, 10], [10, 12]] }],
"player": { "at": [2, 2] },
"agents": [{ "id": "a", "at": [30, 8], "tree": "monstr" },
  { "id": "a", "at": [8, 8], "health": -1, "blackboard": { "foe": { "entity": "b" } } }],
"win": "a.ded" }"#;
    let (level, problems) = link(text);
    let found: Vec<_> = problems.iter().map(|p| format!("{}:{} {}", p.line, p.column, p.message)).collect();
    let expected = [
        "1:38 unknown field \"wals\" in the level",
        "2:47 a wall cannot be -1 by 1 m",
        "2:64 a wall needs either \"rect\" or \"polygon\", and not both",
        "3:17 this polygon crosses itself at [11, 11]: the edge from [10, 10] meets the edge from [12, 10]",
        "4:19 \"player\" starts inside a wall",
        "5:31 \"a\" starts outside the level, or on its edge",
        "5:48 there is no tree named \"monstr\"",
        "6:11 duplicate id \"a\"",
        "6:40 \"health\" cannot be the number -1",
        "6:79 the level has nobody named \"b\"",
        "7:9 \"a\" has no signal \"ded\"",
    ];
    assert_eq!(found, expected);
    assert!(level.is_none());
}

#[test]
fn an_agents_blackboard_is_held_against_its_trees_keys() {
    let remedies = |blackboard: Plain| {
        let agent = json!({ "archetype": "monster", "at": [4, 4], "blackboard": blackboard });
        let (_, problems) = link(&json!({ "kind": "level", "size": [9, 9], "agents": [agent] }).to_string());
        problems.iter().map(|problem| problem.remedy.clone()).collect::<Vec<_>>()
    };
    assert_eq!(remedies(json!({ "patrol_range": "3" })), ["write a number, such as 2.5"]);
    assert_eq!(remedies(json!({ "patrol_rnage": 3, "other": 1 })), ["did you mean \"patrol_range\"?"]);
    assert_eq!(
        remedies(json!({ "spots": ["$self.home"] })),
        ["copy the key with a `set` node, or build a list with \"=[a, b]\""]
    );
}

/// Each problem with an agent in a level that has an item, a jar and a wall: its message, then its remedy.
fn problems_of(mut agent: Plain) -> Vec<String> {
    agent["at"] = json!([4, 4]);
    let props = json!([{ "id": "relic", "type": "item", "at": [2, 2] }, { "id": "jar", "type": "breakable", "at": [2, 4] }]);
    let level = json!({ "kind": "level", "size": [9, 9], "walls": [{ "rect": [6, 6, 2, 2] }], "props": props, "agents": [agent] });
    link(&level.to_string())
        .1
        .iter()
        .map(|problem| format!("{}; {}", problem.message, problem.remedy))
        .collect()
}

#[test]
fn text_for_an_entity_is_shown_how_to_write_one() {
    for leader in ["g", "@g"] {
        let problems = problems_of(json!({ "archetype": "companion", "blackboard": { "leader": leader } }));
        assert!(problems[0].ends_with(r#"write an entity, such as {"entity": "g"}"#), "{problems:?}");
    }
}

#[test]
fn a_key_that_refers_to_the_level_is_held_against_it() {
    let thief = |blackboard| problems_of(json!({ "archetype": "infiltrator", "blackboard": blackboard }));
    assert!(thief(json!({ "wanted": "relic", "exits": [[1, 1], [8, 1]], "rumour": [7, 7] })).is_empty());
    let faults = [
        (json!({ "wanted": "rellic" }), "not an item in this level; did you mean \"relic\"?"),
        (json!({ "wanted": "jar" }), "not an item"),
        (json!({ "exits": [[1, 1], [99, 99]] }), "[99, 99], which is outside the level"),
        (json!({ "exits": [7, 7] }), "inside a wall"),
        (json!({ "exits": ["gate"] }), "not a place"),
        (json!({ "rumour": [-1, 3] }), "outside the level"),
    ];
    for (blackboard, fault) in faults {
        let inherited = json!({ "archetype": { "tree": "infiltrator", "blackboard": blackboard } });
        for problems in [thief(blackboard), problems_of(inherited)] {
            assert!(problems.len() == 1 && problems[0].contains(fault), "{problems:?}");
        }
    }
    let own_tree = |refers_to| {
        let keys = json!({ "mark": { "refers_to": refers_to } });
        problems_of(
            json!({ "tree": { "keys": keys, "blackboard": { "mark": "jar" }, "root": { "type": "wait" } } }),
        )
    };
    assert!(own_tree("prop").is_empty() && own_tree("body")[0].contains("not a body"));
}

#[test]
fn every_problem_with_minions_waves_and_squad_keys_is_found_at_once() {
    let root = json!({ "type": "set", "key": "squad.leader", "value": 1 });
    let tree = json!({ "kind": "tree", "blackboard": { "squad.mood": 1 }, "root": root });
    let party = json!({ "at": [6, 6], "sender": "chef", "route": [[30, 3]], "tree": tree });
    let level = json!({ "kind": "level", "size": [20, 20], "walls": [{ "rect": [5, 5, 2, 2] }],
        "agents": [{ "id": "chief", "at": [9, 9] }], "waves": [{ "time": 1, "parties": [party] }],
        "minions": { "most": 2, "types": [{ "id": "a", "count": 3 }, { "id": "a" }] } });
    let problems = link(&level.to_string()).1.to_string();
    for (message, times) in [
        ("no player to spawn them", 1),
        ("only 2 may be alive", 1),
        ("duplicate id", 1),
        ("did you mean \"chief\"", 1),
        ("inside a wall, or outside the level", 2),
        ("cannot be written", 1),
        ("is shared", 1),
    ] {
        assert_eq!(problems.matches(message).count(), times, "{message}: {problems}");
    }
}

#[test]
fn a_detection_radius_beyond_sight_is_told_what_it_needs() {
    let problems = |range: u32| {
        let raider = json!({ "archetype": "raider", "at": [5, 5], "squad": { "detection": 25 },
            "sight": { "range": range } });
        link(&json!({ "kind": "level", "size": [20, 20], "agents": [raider] }).to_string()).1.to_string()
    };
    assert!(problems(12).contains("\"range\": 25, \"shadow_range\": 25"), "{}", problems(12));
    assert!(!problems(25).contains("detection"), "{}", problems(25));
}

#[test]
fn a_grid_with_too_many_corners_is_refused_before_it_is_built() {
    let rows: Vec<_> = (0..1100).map(|row| if row % 2 == 0 { "#." } else { ".#" }.repeat(550)).collect();
    let (_, problems) = link(&json!({ "kind": "level", "grid": { "rows": rows } }).to_string());
    assert!(problems.to_string().contains("corners, and the limit is 1000000"), "{problems}");
}

#[test]
fn walls_that_cross_too_often_are_refused_before_they_are_fused() {
    let bars = |count: u32| (0..count).flat_map(move |i| [[i, 0, 0, count], [0, i, count, 0]]);
    let lattice = |count| {
        bars(count).map(|[x, y, w, h]| json!({ "rect": [x, y, f64::from(w) + 0.1, f64::from(h) + 0.1] }))
    };
    let nested = (1..4000).map(|i| json!({ "rect": [i, 0, 2 * (4000 - i), 1] }));
    let problems = |walls: Vec<Plain>| {
        link(&json!({ "kind": "level", "size": [9000, 9000], "walls": walls }).to_string()).1.to_string()
    };
    for walls in [lattice(2000).collect(), nested.collect()] {
        assert!(
            problems(walls).contains("cross so often that they have more than the limit of 1000000 corners")
        );
    }
    assert_eq!(problems(lattice(40).collect()), "");
}

#[test]
fn a_faulty_node_set_is_reported_where_it_stands() {
    let message = |waypoints: Plain| {
        let wall = json!({ "rect": [4, 4, 2, 2], "waypoints": waypoints });
        let (_, problems) = link(&json!({ "kind": "level", "size": [40, 40], "walls": [wall] }).to_string());
        problems.iter().map(|problem| problem.message.clone()).collect::<String>()
    };
    assert_eq!(message(json!([[3, 3], [3, 7], [7, 7], [7, 3]])), "");
    assert_eq!(message(json!([])), "this node set has fewer than three corners");
    assert!(
        message(json!([[3, 3], [7, 7], [3, 7], [7, 3]]))
            .starts_with("this node set crosses itself at [5, 5]")
    );
    assert_eq!(message(json!([[30, 30], [30, 37], [37, 37]])), "this node set is nowhere near its wall");
}

/// Every value in `json`, as a JSON pointer.
pub(super) fn pointers(json: &Plain, path: String, found: &mut Vec<String>) {
    for (key, value) in json.as_object().into_iter().flatten() {
        pointers(value, format!("{path}/{key}"), found);
    }
    for (index, value) in json.as_array().into_iter().flatten().enumerate() {
        pointers(value, format!("{path}/{index}"), found);
    }
    found.push(path);
}

#[test]
fn any_value_in_any_place_either_runs_or_gets_an_error() {
    let Ok(Origin::BuiltIn { bytes, .. }) = Project::built_in(registry()).locate(FileKind::Tree, "monster")
    else {
        panic!()
    };
    let tree: Plain = serde_json::from_slice(bytes).unwrap();
    let archetype = json!({ "team": "t", "radius": 0.4, "speed": 3, "sight": { "range": 9, "angle": 360 }, "attack": { "windup": 0.1, "knockback": 1 } });
    let original = json!({
        "version": 1, "kind": "level", "size": [12, 12], "seed": 1, "grid": { "cell": 1, "rows": ["#.", ".#"] },
        "walls": [{ "rect": [5, 0, 1, 4], "material": "glass", "waypoints": [[4, 0], [4, 5], [6.5, 5], [6.5, 0]] }, { "id": "w", "polygon": [[8, 8], [10, 8], [9, 10]] }],
        "player": { "at": [3, 3], "speeds": { "walk": 3 } }, "allies": [["t", "t"]], "win": "a.dead",
        "agents": [{ "id": "a", "at": [7, 3], "facing": 0, "route": [[1, 1]], "archetype": archetype, "tree": tree, "blackboard": { "k": 1 } }],
    });
    let mut places = Vec::new();
    pointers(&original, String::new(), &mut places);
    let odd_values = json!([null, true, 0, -1, 0.05, 8, 1e308, "", "$k", "=1/0", [], [0, 0], [[]], {}, [{}]]);
    let mut loaded = 0;
    for (place, value) in
        places.iter().flat_map(|place| odd_values.as_array().unwrap().iter().map(move |value| (place, value)))
    {
        let mut json = original.clone();
        *json.pointer_mut(place).unwrap() = value.clone();
        let (level, problems) = link(&json.to_string());
        assert_eq!(level.is_none(), problems.has_errors(), "{place} = {value}");
        if let Some(level) = level {
            let mut world = World::new(&level, 0);
            for _ in 0..20 {
                world.step(&[]);
            }
            assert!(
                world.stage.bodies.iter().all(|body| body.at.is_finite() && body.facing.is_finite()),
                "{place} = {value}"
            );
            loaded += 1;
        }
    }
    assert!(loaded > 100, "{loaded}");
}

#[test]
fn a_level_whose_circuit_has_errors_opens_for_editing_and_is_otherwise_refused() {
    let project = folder(&[
        (
            "graphs/circuits/lock.json",
            json!({ "kind": "circuit", "nodes": [{ "id": "open", "type": "outptu" }] }),
        ),
        (
            "levels/yard.json",
            json!({ "kind": "level", "size": [9, 9], "win": "c.open", "props": [{ "id": "f", "type": "flag" }],
            "circuits": [{ "id": "c", "graph": "lock", "outputs": { "open": "f" } }] }),
        ),
    ]);
    let (project, mut problems) = (Project::open(project.path(), registry()), Problems::default());
    assert_eq!(project.load_level("yard").err().unwrap().iter().count(), 1);
    let opened = project.open_level("yard", &mut problems).unwrap_or_else(|| panic!("{problems}"));

    let mended = r#"{ "kind": "circuit", "wires": [["k", "open"]],
        "nodes": [{ "id": "k", "type": "constant" }, { "id": "open", "type": "output" }] }"#;
    let source = crate::circuit::CircuitSource { name: "lock".into(), json: mended.into() };
    let mut world = World::new(&opened.level, 0);
    world.step(&[crate::world::Command::EditCircuit(source)]);
    assert_eq!((world.signal("f"), world.outcome()), (Some(true.into()), Some(crate::world::Outcome::Won)));
}

/// `tests/cli/samples.rs` has the other kinds of file. An emitter's fields cannot be seen from there.
#[test]
fn the_sample_emitter_of_version_1_keeps_its_meaning() {
    let text = include_str!("../../tests/samples/content/yard/assets/particles/spray.json");
    let mut problems = Problems::default();
    let document = Document::from_text("spray", text, &mut problems).unwrap();
    let spray = crate::particles::Emitter::read(&document, &mut problems).unwrap();
    assert!(problems.is_empty(), "{problems}");
    assert_eq!([spray.radius, spray.angle, spray.facing, spray.pause], [0.25, 15.0, -90.0, 0.5]);
    assert_eq!((spray.batch_count, spray.batch_size, format!("{:?}", spray.shape)), (3, 20, "Cone".into()));
}

#[test]
fn a_mistyped_project_folder_is_an_error_even_for_a_built_in_level() {
    let problems =
        Project::open(folder(&[]).path().join("nodir"), registry()).load_level("wilds").err().unwrap();
    assert!(
        problems.to_string().contains("nodir:1:1: error: the project's folder is not there"),
        "{problems}"
    );
}
