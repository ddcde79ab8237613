use proptest::prelude::*;

use super::*;
use crate::seeded;

fn considering(node: Plain, considerations: Plain) -> Plain {
    with(node, "considerations", considerations)
}

#[test]
fn a_score_is_its_weight_times_each_input_through_its_curve() {
    let hunger = json!({ "name": "hunger", "input": "$hunger", "curve": [[20, 0], [100, 1]] });
    let eat = with(
        considering(probe("eat", "R"), json!([hunger, { "input": "$food", "if_null": 0.5 }])),
        "score",
        2,
    );
    let mut runner =
        Runner::new(parent("pick", "utility_selector", [eat, with(probe("idle", "R"), "score", 0.6)]));
    for (key, value, score, winner) in [
        ("other", 0.0, 0.0, "idle"),
        ("hunger", 60.0, 0.5, "idle"),
        ("food", 0.75, 0.75, "eat"),
        ("hunger", 500.0, 1.5, "eat"),
    ] {
        runner.set(key, value);
        let mut events = Vec::new();
        runner.task.tick_watched(&mut Log::default(), &(), 1, Some(&mut events));
        assert!(events.contains(&TreeEvent { node: 1, what: Happening::Scored(Some(score)) }), "{events:?}");
        assert_eq!(runner.active(), ["pick", winner]);
    }
}

#[test]
fn true_is_an_input_of_one() {
    let flee = considering(probe("flee", "R"), json!([{ "input": "$scared" }, { "input": "=1 < 2" }]));
    let mut runner =
        Runner::new(parent("pick", "utility_selector", [flee, with(probe("idle", "R"), "score", 0.9)]));
    for (is_scared, winner) in [(true, "flee"), (false, "idle")] {
        runner.set("scared", is_scared);
        runner.tick();
        assert_eq!(runner.active(), ["pick", winner]);
    }
}

#[test]
fn faults_in_a_curve_are_named() {
    for (curve, wanted) in [
        (json!([[0, 0]]), "a curve has 2 to 32 points, not 1"),
        (json!([[0, 0], [0, 1]]), "this input is no higher than the one before it"),
        (json!([[0, 0], [1, 100]]), "a curve's output cannot be"),
        (json!([0, 1]), "write it as [input, output]"),
        (json!("linear"), "write a list of points"),
    ] {
        let option = considering(probe("a", "R"), json!([{ "input": "$x", "curve": curve }]));
        let said = problems_of(parent("pick", "utility_selector", [option]));
        assert!(said.contains(wanted), "{wanted} is not in {said}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_curve_passes_through_its_points_and_never_turns_between_two(
        steps in prop::collection::vec((0.01..50.0, 0.0..=1.0), 2..8),
        smooth: bool,
    ) {
        let mut x = -20.0;
        let points = Vec::from_iter(steps.into_iter().map(|(step, y): (f64, f64)| {
            x += step;
            [x, y]
        }));
        let curve = Curve::new(&points, smooth).unwrap();
        prop_assert_eq!([curve.at(-1e9), curve.at(1e9)], [points[0][1], points[points.len() - 1][1]]);
        for pair in points.windows(2) {
            let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
            let outputs = Vec::from_iter((0..=20).map(|step| curve.at(x0 + (x1 - x0) * f64::from(step) / 20.0)));
            prop_assert!(outputs[0] == y0 && (outputs[20] - y1).abs() < 1e-9);
            prop_assert!(outputs.windows(2).all(|two| (two[1] - two[0]) * (y1 - y0).signum() > -1e-9));
        }
    }
}
