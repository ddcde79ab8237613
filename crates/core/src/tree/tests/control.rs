//! `add`, `service`, `switch`, `for_each`, `finally` and `random`.

use serde_json::{Value as Plain, json};

use crate::{
    Value,
    tree::{Registry, Status, Task},
};

fn task(root: Plain) -> Task<()> {
    Task::new(
        Registry::new().compile("test", &json!({ "kind": "tree", "root": root }).to_string()).unwrap(),
        1,
    )
}

/// The tick on which it ends, if it does within `ticks`.
fn run(task: &mut Task<()>, ticks: std::ops::Range<u64>) -> Option<(u64, Status)> {
    ticks.map(|now| (now, task.tick(&mut (), &(), now))).find(|(_, status)| *status != Status::Running)
}

fn number(task: &Task<()>, key: &str) -> f64 {
    task.blackboard().get(key).as_number().unwrap_or(0.0)
}

fn add(key: &str) -> Plain {
    json!({ "type": "add", "key": key })
}

fn wait(seconds: f64) -> Plain {
    json!({ "type": "wait", "seconds": seconds })
}

#[test]
fn a_service_runs_at_once_and_then_at_intervals_until_its_branch_ends() {
    let mut task = task(json!({ "type": "service", "seconds": 0.5, "children": [wait(1.2), add("runs")] }));
    assert_eq!((run(&mut task, 0..200), number(&task, "runs")), (Some((72, Status::Success)), 3.0));
}

#[test]
fn a_switch_follows_its_value_and_has_a_default() {
    let case = |id: &str, case: Plain| json!({ "id": id, "type": "wait", "case": case });
    let mut task = task(
        json!({ "type": "switch", "on": "$mood", "children": [{ "id": "other", "type": "wait" }, case("a", json!("calm")), case("b", json!(2))] }),
    );
    for (now, mood, leaf) in [(0, Value::from(2), "b"), (1, "calm".into(), "a"), (2, Value::Null, "other")] {
        task.blackboard_mut().set("mood", mood);
        task.tick(&mut (), &(), now);
        assert_eq!(task.active().skip(1).map(|id| id.as_str()).collect::<Vec<_>>(), [leaf]);
    }
}

#[test]
fn for_each_goes_through_the_list_as_it_was_and_a_huge_loop_spans_ticks() {
    let body = json!({ "type": "sequence", "children": [{ "type": "add", "key": "sum", "by": "$n" }, { "type": "set", "key": "list", "value": null }, wait(0.1)] });
    let mut each = task(json!({ "type": "for_each", "in": "$list", "into": "n", "children": [body] }));
    each.blackboard_mut().set("list", Value::list(vec![1.into(), Value::Null, 10.into(), 100.into()]));
    assert_eq!((run(&mut each, 0..99), number(&each, "sum")), (Some((18, Status::Success)), 111.0));
    let mut huge = task(json!({ "type": "for_each", "in": 25_000, "into": "n", "children": [add("sum")] }));
    assert_eq!((run(&mut huge, 0..9), number(&huge, "sum")), (Some((2, Status::Success)), 25_000.0));
}

#[test]
fn finally_cleans_up_once_however_its_child_ends() {
    for halts_on in [Some(3), Some(9), None] {
        let work = json!({ "type": "invert", "children": [wait(0.1)] });
        let mut task =
            task(json!({ "type": "finally", "children": [work, add("first"), wait(0.1), add("last")] }));
        let ending = run(&mut task, 0..halts_on.unwrap_or(99));
        task.halt(&mut (), &(), 99);
        assert_eq!(ending, halts_on.is_none().then_some((12, Status::Failure)));
        assert_eq!((["first", "last"].map(|key| number(&task, key)), task.active().count()), ([1.0; 2], 0));
    }
}

#[test]
fn random_holds_for_a_nodes_whole_run_so_a_wait_is_not_cut_short() {
    let (mut task, mut now) = (task(json!({ "type": "wait", "seconds": "=random(1, 3)" })), 0);
    for _ in 0..200 {
        now = run(&mut task, now..now + 999).unwrap().0;
    }
    assert!((now as f64 / 200.0 / 60.0 - 2.0).abs() < 0.1, "{now}");
}

#[test]
fn random_differs_between_calls_and_laps_and_is_the_same_when_watched() {
    let hit = json!({ "type": "sequence", "while": "random() < 0.5", "children": [{ "type": "check", "if": "random() < random()" }, add("hits")] });
    let root = json!({ "type": "for_each", "in": 2000, "into": "n", "children": [{ "type": "force_success", "children": [hit] }] });
    let (mut plain, mut watched) = (task(root.clone()), task(root));
    plain.tick(&mut (), &(), 0);
    watched.tick_traced(&mut (), &(), 0);
    assert!(
        (number(&plain, "hits") - 500.0).abs() < 60.0 && number(&plain, "hits") == number(&watched, "hits")
    );
}

#[test]
fn angles_are_in_degrees_and_anything_can_be_text() {
    let value = "=text([sin(90), cos(180), pow(2, 10), exp(0), lerp(2, 4, 0.25)]) + ' ' + text(@a)";
    let mut task = task(json!({ "type": "set", "key": "x", "value": value }));
    task.tick(&mut (), &(), 0);
    assert_eq!(task.blackboard().get("x").as_text(), Some("[1, -1, 1024, 1, 2.5] a"));
}
