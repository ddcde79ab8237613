use serde_json::{Value as Plain, json};

use super::*;
use crate::{
    Problems, Project,
    project::{Loader, tests::folder},
};

fn wait(id: &str) -> Plain {
    json!({ "id": id, "type": "wait" })
}

fn parent(id: &str, children: impl Into<Vec<Plain>>) -> Plain {
    json!({ "id": id, "type": "sequence", "children": children.into() })
}

fn with(mut node: Plain, field: &str, value: Plain) -> Plain {
    node[field] = value;
    node
}

fn level_with(root: Plain, puzzle: Plain) -> Plain {
    let agent = json!({ "id": "ann", "at": [2, 2], "tree": { "root": root } });
    json!({ "kind": "level", "size": [9, 9], "agents": [agent], "win": "false", "lose": "level.time > 1", "puzzle": puzzle })
}

fn read(project: &Project, level: &str) -> (Option<Puzzle>, Problems) {
    let mut problems = Problems::default();
    let (project, document) = project.resolve(FileKind::Level, level, &mut problems).unwrap();
    let mut loader = Loader::new(&project);
    let level = loader.level(&document, &mut problems);
    (level.and_then(|level| loader.puzzle_of(&level, &document, &mut problems)), problems)
}

fn try_reading(level: Plain) -> (Option<Puzzle>, Problems) {
    let folder = folder(&[("levels/test.json", level)]);
    read(&Project::open(folder.path(), crate::registry()), "test")
}

fn puzzle(level: Plain) -> Puzzle {
    let (puzzle, problems) = try_reading(level);
    assert!(problems.is_empty(), "{problems}");
    puzzle.unwrap()
}

#[track_caller]
fn assert_judged(puzzle: &Puzzle, graph: Plain, wanted: Result<usize, &str>) {
    let root = Json::from(graph.clone());
    match (puzzle.edits(|_| Some(&root)), wanted) {
        (Err(why), Err(wanted)) => assert!(why.contains(wanted), "{why}"),
        (judged, _) => assert_eq!(judged, wanted.map_err(str::to_owned), "{graph}"),
    }
}

#[test]
fn a_tree_is_judged_by_how_it_differs() {
    let top = |children: Vec<Plain>| parent("top", children);
    let [a, b, c] = ["a", "b", "c"].map(wait);
    let inner = parent("inner", [wait("x"), wait("y")]);
    let freedoms = json!({ "of": "ann", "reorder": ["top"], "add_to": ["top"], "loose": ["c"], "palette": [wait("nap")],
        "fields": { "a": ["while"], "nap": ["seconds"] }, "choices": { "while": ["self.in_light"] } });
    let original = vec![a.clone(), b.clone(), c.clone(), inner.clone()];
    let puzzle = puzzle(level_with(top(original.clone()), json!({ "graphs": [freedoms], "budget": 2 })));
    let plus = |more: &[Plain]| [&original, more].concat();
    let changed = |index: usize, node: Plain| {
        let mut children = original.clone();
        children[index] = node;
        children
    };
    let nap = with(wait("nap"), "seconds", json!(4));
    for (children, wanted) in [
        (original.clone(), Ok(0)),
        (vec![inner.clone(), a.clone(), b.clone(), c.clone()], Ok(1)),
        (vec![b.clone(), c.clone(), inner.clone(), a.clone()], Ok(1)),
        (vec![inner.clone(), c.clone(), b.clone(), a.clone()], Err("3 edits, and this puzzle allows 2")),
        (changed(3, parent("inner", [wait("y"), wait("x")])), Err("order under inner")),
        (changed(0, with(a.clone(), "while", json!("self.in_light"))), Ok(1)),
        (changed(0, with(a.clone(), "while", json!("false"))), Err("choices for while")),
        (changed(1, with(b.clone(), "while", json!("self.in_light"))), Err("while of b")),
        (changed(1, with(b.clone(), "note", json!("Mine"))), Ok(0)),
        (changed(1, with(b.clone(), "type", json!("remove"))), Err("type of b")),
        (plus(&[nap.clone(), wait("nap_2")]), Ok(2)),
        (changed(2, nap.clone()), Ok(1)),
        (changed(1, nap.clone()), Err("b has to stay")),
        (plus(&[with(nap.clone(), "type", json!("change_health"))]), Err("type of nap")),
        (plus(&[wait("heal")]), Err("not in this puzzle's palette")),
        (plus(&[wait("a")]), Err("Two nodes")),
        (changed(3, parent("inner", [wait("x"), wait("y"), nap])), Err("added to inner")),
    ] {
        assert_judged(&puzzle, json!({ "root": top(children) }), wanted);
    }
    assert_judged(&puzzle, json!({ "root": top(original.clone()), "layout": { "a": [1, 2] } }), Ok(0));
    assert_judged(&puzzle, json!({ "root": top(original), "blackboard": { "a": 1 } }), Err("Only the nodes"));
    assert_judged(
        &puzzle,
        json!({ "root": top(vec![a.clone(), b, inner.clone()]), "detached": [c.clone()] }),
        Ok(1),
    );
    assert_judged(
        &puzzle,
        json!({ "root": top(vec![a, c, inner]), "detached": [wait("b")] }),
        Err("where it is"),
    );
}

#[test]
fn each_transition_is_an_edit_and_gives_only_its_open_fields() {
    let machine = |transitions: Plain| {
        let states = [with(wait("a"), "transitions", transitions), wait("b")];
        json!({ "id": "top", "type": "state_machine", "children": states })
    };
    let freedoms = json!({ "of": "ann", "fields": { "a": ["transitions.to", "transitions.when"] },
        "choices": { "when": ["self.in_light"] } });
    let timed = json!({ "to": "b", "after": 2 });
    let puzzle = puzzle(level_with(machine(json!([timed])), json!({ "graphs": [freedoms] })));
    for (transitions, wanted) in [
        (json!([{ "to": "b", "after": 2.0 }]), Ok(0)),
        (json!([{ "after": 2, "to": "a" }]), Ok(1)),
        (json!([timed, { "to": "b", "when": "self.in_light" }, { "to": "a" }]), Ok(2)),
        (json!([timed, { "to": "b", "when": "true" }]), Err("choices for when")),
        (json!([{ "to": "b", "after": 1 }]), Err("only to and when")),
        (json!([]), Err("only to and when")),
    ] {
        assert_judged(&puzzle, json!({ "root": machine(transitions) }), wanted);
    }
}

#[test]
fn moving_a_wire_or_putting_a_gate_in_one_is_one_edit() {
    let circuit = |more: &[Plain], wires: Plain| {
        let nodes = [("a", "input"), ("b", "input"), ("g", "or"), ("out", "output")];
        let nodes = nodes.map(|(id, gate)| json!({ "id": id, "type": gate }));
        json!({ "nodes": ([&nodes[..], more].concat()), "wires": wires })
    };
    let not = [json!({ "id": "not", "type": "not" })];
    let mut level =
        level_with(wait("a"), json!({ "graphs": [{ "of": "logic", "rewire": ["g"], "palette": not }] }));
    level["circuits"] = json!([{ "id": "logic", "graph": circuit(&[], json!([["a", "g"], ["g", "out"]])) }]);
    let puzzle = try_reading(level).0.unwrap();
    assert_judged(&puzzle, circuit(&[], json!([["g", "out"], ["b", "g"]])), Ok(1));
    assert_judged(&puzzle, circuit(&not, json!([["a", "not"], ["not", "g"], ["g", "out"]])), Ok(1));
    assert_judged(&puzzle, circuit(&[], json!([["g", "out"]])), Ok(1));
    assert_judged(&puzzle, circuit(&[], json!([["a", "g"], ["a", "out"]])), Err("wires into out"));
}

#[test]
fn each_mistake_in_a_puzzle_is_named_with_its_remedy() {
    let of_ann = |field: &str, value: Plain| json!({ "graphs": [with(json!({ "of": "ann", "add_to": ["top"] }), field, value)] });
    let plain = || of_ann("reorder", json!(["top"]));
    for (puzzle, wanted) in [
        (json!({ "graphs": [] }), "lets nothing be changed"),
        (json!({ "graphs": [{ "of": "anne" }] }), "did you mean \"ann\""),
        (
            json!({ "graphs": [{ "of": "ann", "loose": ["a"] }, { "of": "ann", "loose": ["a"] }] }),
            "in the puzzle already",
        ),
        (json!({ "graphs": [{ "of": "ann" }] }), "allows no edit"),
        (json!({ "graphs": [{ "of": "ann", "palette": [wait("p")] }] }), "nowhere to go"),
        (of_ann("reorder", json!(["a"])), "a has no children"),
        (of_ann("fields", json!({ "a": ["second"] })), "did you mean \"seconds\""),
        (
            json!({ "graphs": [{ "of": "ann", "fields": { "a": ["seconds"] }, "choices": { "seconds": [1, "soon"] } }] }),
            "soon",
        ),
        (
            with(with(plain(), "steps", json!([{ "text": "A", "edits": 3 }])), "budget", json!(2)),
            "more edits than",
        ),
        (of_ann("reorder", json!(["tpo"])), "no node \"tpo\""),
        (of_ann("fields", json!({ "nop": ["while"] })), "no node \"nop\""),
        (of_ann("choices", json!({ "while": ["true"] })), "lets no \"while\" be changed"),
        (of_ann("palette", json!([{ "type": "wait" }])), "needs an id"),
        (of_ann("palette", json!([{ "id": "p", "type": "wiat" }])), "\"wait\""),
        (of_ann("palette", json!([{ "id": "p", "type": "move_to" }])), "target"),
        (with(with(plain(), "par", json!(3)), "budget", json!(2)), "over the budget"),
        (with(plain(), "hints", json!([{ "text": "A", "node": "nop" }])), "no node \"nop\""),
        (with(plain(), "steps", json!([{ "text": "A", "until": "selected" }])), "no node to select"),
    ] {
        let (_, problems) = try_reading(level_with(parent("top", [wait("a")]), puzzle));
        assert!(problems.iter().count() == 1 && problems.to_string().contains(wanted), "{problems}");
    }
    let (_, problems) = try_reading(level_with(parent("top", [json!({ "type": "wait" })]), plain()));
    assert!(problems.to_string().contains("A wait has no id"), "{problems}");
}

#[test]
fn each_built_in_puzzle_has_a_scenario_at_par_and_refuses_the_cheap_tricks() {
    let project = Project::built_in(crate::registry());
    let names = project.list(FileKind::Level).into_keys().filter(|name| name != "swarm");
    let puzzles: Vec<_> = names.filter_map(|name| Some((read(&project, &name).0?, name))).collect();
    assert_eq!(puzzles.len(), 8);
    for (puzzle, name) in puzzles {
        let path = format!("{}/tests/scenarios/{name}-win.json", env!("CARGO_MANIFEST_DIR"));
        let scenario: Plain = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        let solution = scenario["solution"][puzzle.graphs[0].freedoms.of.as_str()].clone();
        assert_judged(&puzzle, solution.clone(), Ok(puzzle.file.par.unwrap()));

        let heal = json!({ "id": "heal_all", "type": "change_health", "by": 999 });
        let tricks = [
            with(solution.clone(), "detached", json!([heal])),
            with(solution.clone(), "blackboard", json!({ "served": true })),
            json!({ "root": { "id": "win", "type": "set_signal", "signal": "level.win" } }),
        ];
        for trick in tricks.map(Json::from) {
            assert!(puzzle.edits(|_| Some(&trick)).is_err(), "{name}");
        }
        // A graph that starts as nothing may be nothing again.
        let (nothing, starts_empty) = (Json::from(json!({})), puzzle.graphs[0].original.nodes.len() == 1);
        assert!(puzzle.edits(|_| Some(&nothing)).is_err() || starts_empty, "{name}");
    }
}
