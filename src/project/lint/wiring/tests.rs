use serde_json::{Value as Plain, json};

use super::*;
use crate::{Project, test_circuits::sketch};

/// Each warning as the text that it marks, its message and its remedy.
fn told(json: &Plain, check: impl FnOnce(&mut Loader, &Document, &mut Problems)) -> Vec<String> {
    let mut problems = Problems::default();
    let document = Document::from_text("test.json", &json.to_string(), &mut problems).unwrap();
    check(&mut Loader::new(&Project::built_in(crate::registry())), &document, &mut problems);
    assert!(!problems.has_errors(), "{problems}");
    let line = |problem: &crate::Problem| {
        format!("{} {} = {}", document.source.slice(problem.span), problem.message, problem.remedy)
    };
    problems.iter().map(line).collect()
}

#[track_caller]
fn assert_told(told: &[String], expected: &[&str]) {
    let has_each = expected.iter().all(|part| told.iter().any(|line| line.contains(part)));
    assert!(has_each && told.len() == expected.len(), "{told:#?}");
}

/// In a level that also has a lever, a gate and a sign.
#[track_caller]
fn assert_warns(mut level: Plain, expected: &[&str]) {
    let mut props = level["props"].as_array().cloned().unwrap_or_default();
    props.extend([
        json!({ "id": "lever", "type": "lever", "at": [2, 2] }),
        json!({ "id": "sign", "type": "sign", "at": [2, 4] }),
        json!({ "id": "gate", "type": "door", "rect": [15, 0, 1, 2] }),
    ]);
    level["kind"] = "level".into();
    level["size"] = json!([20, 10]);
    level["props"] = props.into();
    let told = told(&level, |loader, document, problems| {
        let level = loader.level(document, problems).unwrap_or_else(|| panic!("{problems}"));
        loader.check_wiring(&level, document, problems);
    });
    assert_told(&told, expected);
}

fn agents(nodes: &[Plain]) -> Plain {
    json!([{ "at": [3, 8], "tree": { "root": { "type": "sequence", "children": nodes } } }])
}

fn talk(option: Plain) -> Plain {
    json!({ "dialogues": [{ "id": "talk", "with": "sign", "lines": [{ "id": "hi", "text": "Hi", "options": [option] }] }] })
}

#[test]
fn a_channel_needs_both_ends_in_a_level() {
    let level = |heard: &str| {
        let sender = sketch("i:input l:loop", "i>l", json!({ "l": { "channel": "red" } }));
        let receiver = sketch("l:loop o:output", "l>o", json!({ "l": { "channel": heard } }));
        json!({ "circuits": [{ "graph": sender, "inputs": { "i": "lever" } }, { "graph": receiver, "outputs": { "o": "gate" } }] })
    };
    assert_warns(level("red"), &[]);
    assert_warns(
        level("rde"),
        &[r#""red" nothing in the level receives"#, r#"sends on the channel "rde" = did you mean "red"?"#],
    );
}

#[test]
fn a_circuit_alone_is_warned_of_missing_wires_and_of_channels_that_differ_in_case() {
    let params = json!({ "l": { "channel": "red" }, "m": { "channel": "Red" }, "n": { "channel": "blue" }, "few": { "count": 5 } });
    let nodes = "a:input l:loop m:loop n:loop s:sequence few:at_least both:at_least";
    let json = sketch(nodes, "a>l m>s.a n>s.b a>few a>both s>both", params);
    assert_told(
        &told(&json, |loader, document, problems| loader.check(document, problems)),
        &[
            r#""Red" nothing here sends"#,
            r#"nothing is wired to "s.c""#,
            r#""few" needs 5 wires to turn on, and has 1"#,
        ],
    );
}

#[test]
fn signal_nodes_need_a_signal_of_the_level_or_a_tree_at_the_other_end() {
    let set = |name: &str| json!({ "type": "set_signal", "signal": name });
    let wait = |name: &str| json!({ "type": "wait_for_signal", "signal": name });
    let write = json!({ "type": "set", "key": "signal.calm", "value": true });
    let sound = [wait("lever"), set("signal.gate"), set("rally"), wait("rally"), write, wait("calm")];
    assert_warns(json!({ "agents": agents(&sound) }), &[]);
    assert_warns(
        json!({ "agents": agents(&[set("gaet"), wait("levr"), wait("gate.ajar"), set("sign")]) }),
        &[
            r#"no tree reads it = did you mean "gate"?"#,
            r#""levr" in the tree"#,
            r#"has no signal "ajar""#,
            "but not set",
        ],
    );
}

#[test]
fn an_instance_needs_its_inputs_and_something_that_uses_it() {
    let half =
        json!({ "id": "k", "graph": "both", "inputs": { "a": "lever" }, "outputs": { "open": "gate" } });
    assert_warns(
        json!({ "circuits": [half, { "graph": "relay" }] }),
        &[r#"the input "b" of "k""#, "nothing refers to it"],
    );
    let feeder = json!({ "graph": "remember", "inputs": { "in": "lever" }, "outputs": { "out": "k.b" } });
    let idle = json!({ "graph": "invert", "inputs": { "in": [] } });
    let adventure = talk(json!({ "text": "Go", "press": "free.in" }));
    assert_warns(
        json!({ "circuits": [half, feeder, idle, { "id": "free", "graph": "flip" }], "adventure": adventure }),
        &[],
    );
}

#[test]
fn a_flag_that_is_read_needs_something_to_set_it() {
    let props = json!([{ "id": "f", "type": "flag" }, { "id": "unused", "type": "flag" }, { "id": "hard", "type": "flag", "on": false }]);
    let unset = [r#""f" the flag "f" is read"#];
    assert_warns(json!({ "props": props, "win": "f or hard" }), &unset);
    assert_warns(json!({ "props": props, "adventure": talk(json!({ "text": "Go", "if": "f" })) }), &unset);
    assert_warns(
        json!({ "props": props, "agents": agents(&[json!({ "type": "check", "if": "signal.f" })]) }),
        &unset,
    );
    let adventure = talk(json!({ "text": "Go", "set": { "f": true } }));
    assert_warns(json!({ "props": props, "win": "f", "adventure": adventure }), &[]);
}

#[test]
fn an_option_cannot_turn_off_what_a_circuit_drives() {
    let adventure = talk(json!({ "text": "Shut", "set": { "gate": false } }));
    let circuits =
        json!([{ "graph": "relay", "inputs": { "in": "lever" }, "outputs": { "out": "gate.on" } }]);
    assert_warns(json!({ "adventure": adventure, "circuits": circuits }), &["cannot hold it off"]);
    assert_warns(json!({ "adventure": adventure }), &[]);
}

#[test]
fn a_plate_or_a_tripwire_needs_some_floor() {
    let plate = |id: &str, rect: [f64; 4]| json!({ "id": id, "type": "plate", "rect": rect });
    let wire = |id: &str, from: f64, to: f64| json!({ "id": id, "type": "tripwire", "from": [from, 6], "to": [to, 6] });
    let props = [
        plate("buried", [6.0, 6.0, 1.0, 1.0]),
        plate("flush", [5.0, 0.0, 1.0, 1.0]),
        plate("peeping", [4.9, 2.0, 4.0, 1.0]),
        wire("far", 60.0, 70.0),
        wire("through", 4.0, 11.0),
    ];
    assert_warns(
        json!({ "walls": [{ "rect": [5, 0, 5, 10] }], "props": props }),
        &[r#""buried" is inside"#, r#""flush" is inside"#, r#""far" is inside"#],
    );
}

#[test]
fn a_door_needs_a_gap_in_its_wall() {
    let level = |height: f64| json!({ "walls": [{ "rect": [15, 10.0 - height, 1, height] }] });
    assert_warns(level(10.0), &[r#"the door "gate" is inside a wall"#]);
    assert_warns(level(8.0), &[]);
}

#[test]
fn what_the_guide_tests_or_shows_counts_as_read() {
    let guides = [
        json!({ "objectives": [{ "text": "Go", "done": "seen" }] }),
        json!({ "prompts": [{ "text": "Go", "show": "seen" }] }),
        json!({ "checkpoints": [{ "when": "seen" }] }),
        json!({ "endings": [{ "outcome": "lost", "text": "Seen: {seen.on}" }] }),
    ];
    for guide in guides {
        let level = json!({ "props": [{ "id": "seen", "type": "flag" }], "guide": guide });
        assert_warns(level, &["is read, but nothing sets it"]);
    }
}

#[test]
fn a_scattered_tree_is_brought_in_by_the_scatter() {
    let tree = json!({ "root": { "type": "wait_for_signal", "signal": "never" } });
    let json =
        json!({ "kind": "level", "size": [9, 9], "props": [], "scatter": [{ "count": 3, "tree": tree }] });
    told(&json, |loader, document, problems| {
        let level = loader.level(document, problems).unwrap();
        let cast = trees::cast_trees(&level, &document.root);
        assert!(document.source.slice(cast[0].owner).starts_with(r#"[{"count":3"#));
    });
}
