//! `check` as a whole: the names and the trees that it warns of, and that its remedies work.

use serde_json::{Value as Plain, json};

use super::{Loader, Project, tests::folder};
use crate::{
    Problems,
    document::Document,
    expr::Value,
    registry,
    tree::{Behavior, Naming, NodeInfo, Param, Params, Status, Task, Tick},
    world::{Mind, Outcome, World},
};

/// Each problem as the text that it marks, its message and its remedy.
fn problems_in(project: &Project, json: &Plain) -> Vec<String> {
    let mut problems = Problems::default();
    let document = Document::from_text("test.json", &json.to_string(), &mut problems).unwrap();
    Loader::new(project).check(&document, &mut problems);
    let line = |problem: &crate::Problem| {
        format!("{} {} = {}", document.source.slice(problem.span), problem.message, problem.remedy)
    };
    problems.iter().map(line).collect()
}

#[track_caller]
fn assert_finds_in(project: &Project, json: &Plain, expected: &[&str]) {
    let found = problems_in(project, json);
    let has_each = expected.iter().all(|part| found.iter().any(|line| line.contains(part)));
    assert!(has_each && found.len() == expected.len(), "{json}\n{found:#?}");
}

#[track_caller]
fn assert_finds(json: &Plain, expected: &[&str]) {
    assert_finds_in(&Project::built_in(registry()), json, expected);
}

fn tree(root: Plain) -> Plain {
    json!({ "kind": "tree", "root": root })
}

fn parent(kind: &str, children: &[Plain]) -> Plain {
    json!({ "type": kind, "children": children })
}

fn wait(id: &str) -> Plain {
    json!({ "id": id, "type": "wait", "seconds": 0.05 })
}

/// With the player, a lever, a flag, and an agent on this tree.
fn level(root: Plain) -> Plain {
    json!({
        "kind": "level", "size": [20, 10], "player": { "at": [8, 5] },
        "props": [{ "id": "old-lever", "type": "lever", "at": [2, 2] }, { "id": "alarm", "type": "flag", "on": false }],
        "agents": [{ "id": "a", "at": [6, 5], "tree": { "root": root } }],
    })
}

#[test]
fn a_misspelt_entity_is_found_wherever_a_tree_names_it() {
    let near = |text: &str| json!({ "type": "wait", "while": format!("distance(self.at,{text}) < 30") });
    let call = |with: Plain| json!({ "type": "subtree", "tree": { "root": { "type": "face", "target": "$who" } }, "with": { "who": with } });
    let player = "did you mean \"player\"?";
    for (root, wanted) in [
        (near("@playr"), "nothing named \"playr\" = did you mean @player?"),
        (near("@old_lever"), "did you mean @`old-lever`?"),
        (json!({ "type": "move_to", "target": "=position(@playr)" }), "did you mean @player?"),
        (json!({ "type": "move_to", "target": { "entity": "playr" } }), player),
        (
            json!({ "type": "random_choice", "from": [{ "entity": "a" }, { "entity": "playr" }], "into": "x" }),
            player,
        ),
        (call(json!({ "entity": "playr" })), player),
        (
            json!({ "type": "recall", "what": "lever", "named": "old-levr", "into": "x" }),
            "did you mean \"old-lever\"?",
        ),
    ] {
        assert_finds(&level(root), &[wanted]);
    }
    assert_finds(&level(near("@player")), &[]);
    assert_finds(&level(near("@`old-lever`")), &[]);
}

#[test]
fn an_entity_may_be_one_that_is_yet_to_come_or_a_starting_value_that_the_agent_replaces() {
    let mut later = level(json!({ "type": "face", "target": { "entity": "monster_2" } }));
    later["waves"] =
        json!([{ "time": 5, "parties": [{ "archetype": "monster", "at": [15, 5], "count": 2 }] }]);
    assert_finds(&later, &[]);

    let mut starts = level(json!({ "type": "face", "target": "$boss" }));
    starts["agents"][0]["tree"]["blackboard"] = json!({ "boss": { "entity": "playr" } });
    assert_finds(&starts, &["\"boss\" starts as @playr"]);
    starts["agents"][0]["blackboard"] = json!({ "boss": { "entity": "player" } });
    assert_finds(&starts, &[]);
}

#[test]
fn a_tree_in_a_file_is_held_against_each_level_that_uses_it() {
    let files = folder(&[("graphs/trees/stare.json", tree(json!({ "type": "face", "target": "=@playr" })))]);
    let mut json = level(Plain::Null);
    json["agents"][0]["tree"] = "stare".into();
    assert_finds_in(
        &Project::open(&files, registry()),
        &json,
        &["in the level \"test\", the level has nothing"],
    );
}

#[test]
fn a_reactive_node_that_keeps_halting_a_child_is_found_and_truly_never_finishes() {
    let ok = json!({ "type": "check", "id": "ok", "if": "true" });
    let last = json!({ "type": "scripted", "id": "last", "results": "S" });
    let over = |kind: &str, child: Plain| json!({ "id": "first", "type": kind, "children": [child] });
    let slow = json!({ "id": "first", "type": "scripted", "results": "RRS" });
    for (kind, children) in [
        ("sequence", vec![ok.clone(), wait("first"), wait("second"), last.clone()]),
        ("sequence", vec![over("delay", ok.clone()), last.clone(), wait("second")]),
        ("sequence", vec![over("parallel", wait("inner")), wait("second")]),
        ("sequence", vec![over("timeout", wait("inner")), wait("second")]),
        ("sequence", vec![slow, wait("second")]),
        ("selector", vec![over("invert", wait("inner")), wait("second")]),
    ] {
        let finishes = |json: &Plain| {
            let compiled = crate::tree::Registry::<()>::new().compile("test", &json.to_string()).unwrap();
            let mut task = Task::new(compiled, 0);
            (0..500).any(|now| task.tick(&mut (), &(), now) != Status::Running)
        };
        let reactive = tree(parent(&format!("reactive_{kind}"), &children));
        assert_finds(&reactive, &["\"second\" never finishes"]);
        assert!(problems_in(&Project::built_in(registry()), &reactive)[0].contains("\"first\" restarts"));
        assert!(!finishes(&reactive), "{reactive}");
        let mended = tree(parent(kind, &children));
        assert_finds(&mended, &[]);
        assert!(finishes(&mended), "{mended}");
    }
    let instant = json!({ "type": "wait", "seconds": 0 });
    let go = json!({ "type": "move_to", "target": [1, 1] });
    for first in [instant, go, over("run_once", wait("inner")), ok] {
        assert_finds(&tree(parent("reactive_sequence", &[first, wait("second"), last.clone()])), &[]);
    }
}

#[test]
fn a_keyword_must_be_a_constant() {
    for bound in ["$m", "='random'"] {
        let mut json = tree(json!({ "type": "score_places", "measure": bound }));
        json["blackboard"] = json!({ "m": "random" });
        assert_finds(
            &json,
            &[
                "\"measure\" must be a constant, and cannot be read from a key or computed = write one of: distance,",
            ],
        );
    }
}

#[test]
fn a_goal_and_a_text_read_what_the_trees_count_once_the_hint_is_taken() {
    let counting = |name: &str| {
        let mut json =
            level(json!({ "type": "set", "key": "signal.grain", "value": "=first(signal.grain,0)+1" }));
        json["guide"] = json!({ "objectives": [{ "text": format!("Grain {{grain}} {{{name}}}") }] });
        json["win"] = format!("{name} >= 20").into();
        json
    };
    assert_finds(&counting("signal.grain"), &["= write grain:"; 2]);
    assert_finds(&counting("grain"), &[]);
    let mut world = World::new(&super::tests::level(counting("grain")), 0);
    for _ in 0..20 {
        assert_eq!(world.outcome(), None);
        world.step(&[]);
    }
    assert_eq!(world.outcome(), Some(Outcome::Won));
}

#[test]
fn no_hint_offers_what_would_be_refused() {
    let with = |field: &str, value: Plain| {
        let mut json = level(json!({ "type": "set", "key": "signal.rally", "value": true }));
        json[field] = value;
        json
    };
    let relay = |input: &str, output: &str| {
        with(
            "circuits",
            json!([{ "graph": "relay", "inputs": { "in": input }, "outputs": { "out": output } }]),
        )
    };
    let text = |text: &str| with("guide", json!({ "objectives": [{ "text": text }] }));
    let set = |key: &str| tree(json!({ "type": "set", "key": key, "value": 1 }));
    let nap = |seconds: &str| tree(json!({ "type": "wait", "seconds": seconds }));
    let mut flagged = relay("rally", "alarm");
    flagged["props"].as_array_mut().unwrap().push(json!({ "id": "rally", "type": "flag" }));
    for (wrong, hint, mended) in [
        (text("{signal.alarm}"), "write alarm.on:", text("{alarm.on}")),
        (with("win", "signal.alrm".into()), "did you mean \"alarm\"?", with("lose", "alarm".into())),
        (relay("signal.rally", "alarm"), r#"add {"id": "rally", "type": "flag"}"#, flagged),
        (relay("old-lever", "playr"), "use one of: alarm", relay("old-lever", "alarm")),
        (set("a + b"), "the name of one whole key", set("post")),
        (set("self.helth"), "a key of your own", set("health")),
        (nap("self.speed * 2"), "write \"=self.speed * 2\"", nap("=self.speed * 2")),
        (tree(json!({ "type": "wait", "seconds": 1, "second": 2 })), "= remove it", nap("=1")),
    ] {
        assert_finds(&wrong, &[hint]);
        assert_finds(&mended, &[]);
    }
}

/// Copies one signal to another, under names that no built-in node has.
struct Echo {
    from: Param<std::sync::Arc<str>>,
    to: Param<std::sync::Arc<str>>,
}

impl Behavior<Mind> for Echo {
    const INFO: NodeInfo = NodeInfo::leaf("echo", "Test", "Copies a signal.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            from: params.text("from", "").naming(Naming::SignalToRead).required(),
            to: params.text("to", "").naming(Naming::SignalToWrite).or("bell"),
        }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some((from, to)) = self.from.get(tick).zip(self.to.get(tick)) else { return Status::Failure };
        let on = tick.signal(&from).as_ref().is_some_and(Value::is_truthy);
        tick.set_signal(&to, on)
    }
}

#[test]
fn a_node_from_elsewhere_declares_its_signals() {
    let mut nodes = registry();
    nodes.add::<Echo>();
    assert_eq!(nodes.node_type("echo").unwrap().naming_of("to"), Some(Naming::SignalToWrite));
    assert_eq!(nodes.node_type("recall").unwrap().naming_of("named"), Some(Naming::Prop));
    let ringing = |root: Plain| {
        let mut json = level(root);
        json["props"].as_array_mut().unwrap().push(json!({ "id": "bell", "type": "flag" }));
        json["win"] = "bell".into();
        json
    };
    let sound = ringing(json!({ "type": "echo", "from": "player.alive" }));
    let files = folder(&[("levels/tower.json", sound.clone())]);
    let project = Project::open(&files, nodes);
    assert_finds_in(&project, &sound, &[]);
    let mut world = World::new(&project.load_level("tower").unwrap(), 0);
    world.step(&[]);
    assert_eq!(world.outcome(), Some(Outcome::Won));

    let misspelt = ringing(json!({ "type": "echo", "from": "alrm" }));
    assert_finds_in(&project, &misspelt, &["echo cannot work: the level has nothing named \"alrm\""]);
    // To read a signal, under whatever parameter, is not to set it.
    let unset = ["the level cannot be won", "is read, but nothing sets it"];
    assert_finds_in(&project, &ringing(json!({ "type": "echo", "from": "bell", "to": "alarm" })), &unset);
    let watch = json!({ "type": "restart_on_change", "key": "signal.bell", "children": [wait("nap")] });
    assert_finds(&ringing(watch), &unset);
    let read_only = json!({ "type": "set", "key": "signal.player.dead", "value": true });
    assert_finds(
        &level(read_only),
        &["set cannot work: the signal \"player.dead\" can be read, but not set"],
    );
}
