//! A tick that nobody watches takes short cuts, and must end in the same state as one that takes none.

use proptest::prelude::*;

use super::{order::random_node, *};
use crate::{Value, ValueType, seeded};

fn state(runner: &Runner) -> Plain {
    serde_json::to_value(runner.task.save()).unwrap()
}

/// Runs two tasks through each version of a tree, and watches only one.
fn assert_watching_changes_nothing(versions: &[Plain], beats: &[u8]) {
    let (mut plain, mut watched) = (Runner::new(versions[0].clone()), Runner::new(versions[0].clone()));
    for root in versions {
        assert_eq!(plain.edit(root.clone()), watched.edit(root.clone()));
        for &beat in beats {
            plain.set("beat", f64::from(beat));
            watched.set("beat", f64::from(beat));
            watched.now += 1;
            let mut log = Log::default();
            let status = watched.task.tick_watched(&mut log, &(), watched.now, Some(&mut Vec::new()));
            assert_eq!(plain.tick(), [vec![status.letter().to_string()], log.0].concat().join(" "));
            assert_eq!(state(&plain), state(&watched));
        }
    }
}

fn check(test: &str) -> Plain {
    json!({ "type": "check", "if": test })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn watching_a_random_tree_changes_nothing(
        versions in prop::collection::vec(random_node(), 1..3),
        beats in prop::collection::vec(0..4u8, 16),
    ) {
        assert_watching_changes_nothing(&versions, &beats);
    }
}

/// Branches that open with comparisons, whose leaves may fail, and which may change the key as they are halted.
fn screened_selector() -> impl Strategy<Value = Plain> {
    let test = (prop::sample::select(&["<", ">=", "==", "!="][..]), 0..4, any::<bool>());
    let script = prop::sample::select(&["R", "RRS", "RF", "F", "S"][..]);
    let branch = (prop::collection::vec(test, 1..6), script, any::<bool>(), any::<bool>());
    prop::collection::vec(branch, 2..12).prop_map(|branches| {
        let mut children = Vec::new();
        for (place, (tests, script, is_reactive, cleans_up)) in branches.into_iter().enumerate() {
            let mut steps = Vec::new();
            for (sign, number, is_beat) in tests {
                steps.push(check(&format!("{} {sign} {number}", if is_beat { "beat" } else { "left" })));
            }
            let mut leaf = probe(&format!("act{place}"), script);
            if cleans_up {
                let note = json!({ "type": "set", "key": "left", "value": place % 4 });
                leaf = parent(&format!("tidy{place}"), "finally", [leaf, note]);
            }
            steps.push(leaf);
            let kind = if is_reactive { "reactive_sequence" } else { "sequence" };
            children.push(parent(&format!("branch{place}"), kind, steps));
        }
        parent("top", "reactive_selector", children)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn testing_all_branches_at_once_changes_nothing(
        root in screened_selector(),
        beats in prop::collection::vec(0..4u8, 24),
    ) {
        assert_watching_changes_nothing(&[root], &beats);
    }
}

#[test]
fn a_sequence_of_any_width_stops_at_the_check_that_fails() {
    for node_type in ["sequence", "reactive_sequence"] {
        for width in [30, 31, 32, 33, 63, 64, 70] {
            let checks = (0..width).map(|beat| check(&format!("beat != {beat}")));
            let wide = parent("wide", node_type, checks.chain([probe("act", "RRS")]).collect::<Vec<_>>());
            let root = parent("top", "reactive_selector", [wide, probe("idle", "R")]);
            let last = width - 1;
            assert_watching_changes_nothing(std::slice::from_ref(&root), &[99, last, 99, 99, 0, last, 5, 99]);

            let mut runner = Runner::new(root);
            runner.set("beat", f64::from(last));
            assert_eq!(runner.tick(), "R +idle idle=R");
            runner.set("beat", 99.0);
            assert_eq!(runner.tick(), "R !idle +act act=R");
            assert_eq!(runner.edit(probe("other", "R")), "!act");
        }
    }
}

#[test]
fn a_forced_check_is_obeyed_with_nobody_watching() {
    let mut runner = Runner::new(parent("top", "reactive_sequence", [check("false"), probe("act", "R")]));
    runner.task.force(1, Some(Status::Success));
    assert_eq!(runner.tick(), "R +act act=R");
    runner.task.force(1, None);
    assert_eq!(runner.tick(), "F !act");
}

#[test]
fn each_of_many_host_keys_is_compared_by_its_own_value() {
    struct Dials;
    macro_rules! dials {
        ($($dial:literal)*) => {
            &[$(HostKey::new(concat!("dial.d", $dial), ValueType::Any, "", |_, _| Value::Number($dial.into())),)*]
        };
    }
    impl Host for Dials {
        type World = ();
        const KEYS: &[HostKey<Self>] = dials!(
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
            25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49
        );
    }
    let checks: Vec<_> =
        (0..Dials::KEYS.len()).map(|dial| check(&format!("dial.d{dial} == {dial}"))).collect();
    let file = json!({ "kind": "tree", "root": parent("all", "sequence", checks) });
    let tree = Registry::new().compile("dials", &file.to_string()).unwrap();
    assert_eq!(Task::new(tree, 0).tick(&mut Dials, &(), 1), Status::Success);
}
