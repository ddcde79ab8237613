//! The contract's rules for starting and halting, over random trees and random edits.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::seeded;

#[test]
fn a_displaced_branch_exits_before_the_new_leaf_starts() {
    let urgent = parent("urgent", "sequence", [probe("if", "FS"), probe("act", "R")]);
    let mut runner = Runner::new(parent("top", "reactive_selector", [urgent, probe("idle", "R")]));
    assert_eq!(runner.tick(), "R +if if=F -if +idle idle=R");
    assert_eq!(runner.tick(), "R +if if=S -if !idle +act act=R");
}

#[test]
fn a_leaf_that_answers_at_once_displaces_nothing() {
    let mut runner = Runner::new(parent("top", "reactive_selector", [probe("ask", "F"), probe("idle", "R")]));
    runner.tick();
    assert_eq!(runner.tick(), "R +ask ask=F -ask idle=R");
}

pub(super) fn random_node() -> impl Strategy<Value = Plain> {
    let checks = vec!["beat < 3", "beat != 1", "beat >= 1", "beat or unset"];
    let leaf = prop_oneof![
        3 => "[RRSF]{1,5}".prop_map(|results| json!({ "type": "probe", "results": results })),
        2 => (prop::sample::select(checks), prop::bool::weighted(0.1)).prop_map(|(test, is_guarded)| {
            let check = json!({ "type": "check", "if": test });
            if is_guarded { with(check, "while", "beat != 2") } else { check }
        }),
    ];
    let node = leaf.prop_recursive(5, 40, 4, |child| {
        let composites = vec!["sequence", "selector", "reactive_sequence", "reactive_selector", "parallel", "random_selector", "utility_selector", "state_machine", "state_machine", "planner"];
        let decorators = vec![
            json!({ "type": "invert" }),
            json!({ "type": "force_success" }),
            json!({ "type": "repeat", "times": 2 }),
            json!({ "type": "retry" }),
            json!({ "type": "timeout", "seconds": 0.04 }),
            json!({ "type": "delay", "seconds": 0.02 }),
            json!({ "type": "cooldown", "seconds": 0.04 }),
            json!({ "type": "run_once" }),
            json!({ "type": "restart_on_change", "key": "beat" }),
            json!({ "type": "force_failure", "while": "beat != 1" }),
        ];
        prop_oneof![
            2 => (prop::sample::select(composites), prop::collection::vec(child.clone(), 1..5))
                .prop_map(|(node_type, children)| json!({ "type": node_type, "children": children })),
            1 => (prop::sample::select(decorators), child).prop_map(|(node, child)| with(node, "children", vec![child])),
        ]
    });
    node.prop_map(|mut root| {
        name_nodes(&mut root, &mut BTreeMap::new());
        add_transitions(&mut root, &[]);
        root
    })
}

/// By type and count, so that two random trees share many ids in different places.
fn name_nodes(node: &mut Plain, counts: &mut BTreeMap<String, u32>) {
    let node_type = node["type"].as_str().unwrap().to_owned();
    let count = counts.entry(node_type.clone()).and_modify(|count| *count += 1).or_insert(0);
    node["id"] = format!("{node_type}{count}").into();
    if node_type == "probe" {
        node["name"] = node["id"].clone();
    }
    if node_type == "planner" {
        node["facts"] = json!({ "done": "beat == 3", "calm": "beat != 2" });
        node["goals"] = json!([{ "id": "finish", "wants": { "done": true } }, { "id": "reset", "wants": { "ready": false }, "priority": "=beat" }]);
    }
    for (index, child) in
        node.get_mut("children").and_then(Plain::as_array_mut).into_iter().flatten().enumerate()
    {
        if node_type == "utility_selector" {
            child["score"] = format!("=1 + (beat + {index}) % 3").into();
        }
        if node_type == "planner" {
            let terms = [
                json!({ "needs": { "ready": true }, "gives": { "done": true } }),
                json!({ "gives": { "ready": true }, "cost": "=1 + beat" }),
                json!({ "needs": { "calm": true }, "gives": { "ready": false } }),
                json!({ "gives": { "done": true }, "cost": 3, "usable": "beat != 1" }),
            ];
            child.as_object_mut().unwrap().extend(terms[index].as_object().unwrap().clone());
        }
        name_nodes(child, counts);
    }
}

fn states_of(machine: &Plain) -> Vec<Plain> {
    let children = machine["children"].as_array().filter(|_| machine["type"] == "state_machine");
    children
        .into_iter()
        .flatten()
        .flat_map(|child| [vec![child["id"].clone()], states_of(child)].concat())
        .collect()
}

/// Gives each state two transitions to others of its `chart`, at any depth.
fn add_transitions(node: &mut Plain, chart: &[Plain]) {
    let is_machine = node["type"] == "state_machine";
    let chart = if !is_machine {
        Vec::new()
    } else if chart.is_empty() {
        states_of(node)
    } else {
        chart.to_vec()
    };
    let roll = |node: &Plain, salt: u8| crate::hash::of(&(node.to_string(), salt)) as usize;
    if is_machine {
        node["history"] = roll(node, 0).is_multiple_of(2).into();
    }
    for child in node.get_mut("children").and_then(Plain::as_array_mut).into_iter().flatten() {
        if is_machine {
            let tests = [
                json!({ "when": "beat == 2" }),
                json!({ "on": "success" }),
                json!({ "on": "done" }),
                json!({ "after": 0.05 }),
            ];
            let transition = |salt| {
                with(
                    tests[roll(child, salt) % 4].clone(),
                    "to",
                    chart[roll(child, salt + 2) % chart.len()].clone(),
                )
            };
            child["transitions"] = json!([transition(0), transition(1)]);
            child["final"] = roll(child, 4).is_multiple_of(5).into();
        }
        add_transitions(child, &chart);
    }
}

/// Whether two leaves may run at once: the node where their branches part is a `parallel`.
fn may_overlap(root: &Plain, a: &str, b: &str) -> bool {
    fn holds(node: &Plain, id: &str) -> bool {
        node["id"] == id
            || node["children"]
                .as_array()
                .is_some_and(|children| children.iter().any(|child| holds(child, id)))
    }
    match root["children"].as_array().unwrap().iter().find(|child| holds(child, a) && holds(child, b)) {
        Some(child) => may_overlap(child, a, b),
        None => root["type"] == "parallel",
    }
}

#[derive(Default)]
struct Referee {
    started: BTreeSet<String>,
}

impl Referee {
    fn hear(&mut self, root: &Plain, log: &str) {
        for entry in log.split(' ').filter(|entry| entry.len() > 1) {
            if let Some(leaf) = entry.strip_prefix('+') {
                assert!(self.started.insert(leaf.to_owned()), "{leaf} started twice: {log}");
            } else if let Some(leaf) = entry.strip_prefix(['-', '!']) {
                assert!(self.started.remove(leaf), "{leaf} exited without starting: {log}");
            } else {
                let (leaf, result) = entry.split_once('=').unwrap();
                assert!(self.started.contains(leaf), "{leaf} ran without starting: {log}");
                for other in self.started.iter().filter(|other| result == "R" && *other != leaf) {
                    assert!(may_overlap(root, leaf, other), "{leaf} ran before {other} exited: {log}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn each_started_leaf_exits_once_and_before_its_rival_starts(versions in prop::collection::vec(random_node(), 1..4)) {
        let mut runner = Runner::new(versions[0].clone());
        let mut referee = Referee::default();
        for root in &versions {
            referee.hear(root, &runner.edit(root.clone()));
            for _ in 0..25 {
                runner.set("beat", (runner.now / 3 % 4) as f64);
                let log = runner.tick();
                // With no exit between a leaf's `init` and its `update`, the referee's check covers the `init`.
                let entries: Vec<_> = log.split(' ').collect();
                prop_assert!(entries.windows(2).all(|pair| !pair[0].starts_with('+') || pair[1].contains('=')));
                referee.hear(root, &log);
                let running = runner.active().into_iter().filter(|id| id.starts_with("probe")).map(str::to_owned);
                prop_assert_eq!(&running.collect::<BTreeSet<_>>(), &referee.started);
                let (task, tree) = (&runner.task, runner.task.tree());
                for state in task.running_nodes().filter(|&node| tree.is_state(node)) {
                    prop_assert!(task.active_states().any(|(active, _)| active == state));
                }
            }
        }
        let mut log = Log::default();
        runner.task.halt(&mut log, &(), runner.now);
        referee.hear(&Plain::Null, &log.0.join(" "));
        prop_assert!(referee.started.is_empty());
    }

    #[test]
    fn a_saved_task_continues_as_the_original(root in random_node(), ticks in 0..20usize) {
        let mut original = Runner::new(root);
        original.set("beat", 2.0);
        original.results(ticks);
        let state = serde_json::from_str(&serde_json::to_string(&original.task.save()).unwrap()).unwrap();
        let tree = registry().compile_source(original.task.tree().source()).unwrap();
        let mut copy = Runner { task: Task::restore(tree, state).unwrap(), now: original.now };
        let keyed = serde_json::from_str(&serde_json::to_string(&original.task.keyed()).unwrap()).unwrap();
        let mut later = Runner { task: Task::from_keyed(copy.task.tree().clone(), keyed).unwrap(), now: original.now };
        for _ in 0..20 {
            let expected = original.tick();
            prop_assert_eq!([copy.tick(), later.tick()], [expected.clone(), expected]);
        }
    }
}
