use super::*;

fn timed(node_type: &str, seconds: f64, child: Plain) -> Plain {
    with(parent("top", node_type, [child]), "seconds", seconds)
}

#[test]
fn wait_runs_for_its_seconds_and_the_task_passes_through_every_phase() {
    let mut runner = Runner::new(parent(
        "top",
        "sequence",
        [json!({ "type": "wait", "seconds": 0.1 }), probe("work", "RS")],
    ));
    assert_eq!(runner.task.phase(), Phase::Starting);
    assert_eq!((runner.results(6), runner.task.phase()), ("RRRRRR".to_owned(), Phase::Waiting));
    assert_eq!((runner.tick(), runner.task.phase()), ("R +work work=R".to_owned(), Phase::Progressing));
    assert_eq!((runner.results(1), runner.task.phase()), ("S".to_owned(), Phase::Done));
}

#[test]
fn a_false_while_halts_its_node_and_fails() {
    let mut runner = Runner::new(with(probe("work", "R"), "while", "not bored"));
    runner.tick();
    runner.set("bored", true);
    assert_eq!([runner.tick(), runner.tick()], ["F !work", "F"]);
}

#[test]
fn parallel_decides_after_each_child() {
    let children = [probe("a", "RS"), probe("b", "R"), probe("c", "F")];
    let mut runner =
        Runner::new(with(with(parent("top", "parallel", children.clone()), "successes", 1), "failures", 3));
    assert_eq!([runner.tick(), runner.tick()], ["R +a a=R +b b=R +c c=F -c", "S a=S -a !b"]);
    let mut out_of_reach = Runner::new(with(parent("top", "parallel", children), "failures", 3));
    assert_eq!(out_of_reach.tick(), "F +a a=R +b b=R +c c=F -c !a !b");
}

#[test]
fn repeat_starts_its_child_at_most_once_a_tick() {
    let mut runner = Runner::new(with(parent("top", "repeat", [probe("a", "RSSS")]), "times", 3));
    assert_eq!(
        [runner.tick(), runner.tick(), runner.tick()],
        ["R +a a=R", "R a=S -a +a a=S -a", "S +a a=S -a"]
    );
}

#[test]
fn timeout_and_delay_follow_simulation_time() {
    assert_eq!(Runner::new(timed("timeout", 0.05, probe("a", "R"))).results(5), "RRRFR");
    assert_eq!(Runner::new(timed("delay", 0.05, probe("a", "F"))).results(5), "RRRFR");
}

#[test]
fn a_cooldown_survives_a_halt() {
    let mut runner = Runner::new(with(timed("cooldown", 0.05, probe("a", "R")), "while", "not stop"));
    runner.tick();
    runner.set("stop", true);
    assert_eq!(runner.tick(), "F !a");
    runner.set("stop", false);
    assert_eq!(runner.results(4), "FFRR");
}

#[test]
fn a_child_that_fails_at_once_starts_no_cooldown() {
    assert_eq!(Runner::new(timed("cooldown", 0.05, probe("a", "FS"))).results(6), "FSFFFS");
}

#[test]
fn run_once_remembers_the_result() {
    let once = parent("top", "run_once", [probe("a", "RSF")]);
    assert_eq!(Runner::new(once.clone()).results(4), "RSSS");
    assert_eq!(Runner::new(with(once, "then", "FAILURE")).results(4), "RSFF");
}

#[test]
fn a_changed_key_restarts_the_child() {
    let mut runner = Runner::new(with(parent("top", "restart_on_change", [probe("a", "R")]), "key", "goal"));
    runner.results(2);
    runner.set("goal", 1.0);
    assert_eq!([runner.tick(), runner.tick()], ["R !a +a a=R", "R a=R"]);
}

#[test]
fn random_selector_follows_the_weights_and_passes_over_failures() {
    let weighted = |name, results, weight: u32| with(probe(name, results), "weight", weight);
    let children =
        [weighted("a", "S", 1), weighted("b", "S", 3), weighted("never", "S", 0), weighted("bad", "F", 4)];
    let mut runner = Runner::new(parent("top", "random_selector", children));
    let log: String = (0..4000).map(|_| runner.tick()).collect();
    let [a, b, never] = ["a=S", "b=S", "never"].map(|entry| log.matches(entry).count());
    assert!((900..1100).contains(&a), "{a}");
    assert_eq!((a + b, never), (4000, 0));
}

#[test]
fn utility_selector_switches_only_past_its_stickiness() {
    let children = [
        with(probe("eat", "R"), "score", "$hunger"),
        with(probe("rest", "R"), "score", 0.5),
        with(probe("bad", "F"), "score", 9),
    ];
    let mut runner = Runner::new(with(parent("top", "utility_selector", children), "stickiness", 0.2));
    assert_eq!(runner.tick(), "R +bad bad=F -bad +rest rest=R");
    runner.set("hunger", 0.6);
    assert_eq!(runner.tick(), "R +bad bad=F -bad rest=R");
    runner.set("hunger", 0.8);
    assert_eq!(runner.tick(), "R +bad bad=F -bad !rest +eat eat=R");
}

#[test]
fn parameters_read_keys_compute_and_escape_their_signs() {
    let set = |key, value| json!({ "type": "set", "key": key, "value": value });
    let steps = [
        set("a", "$$5"),
        set("b", "$a"),
        set("c", "=1 + 2"),
        set("d", "==x"),
        json!({ "type": "check", "if": "c == 3" }),
    ];
    let mut runner = Runner::new(parent("top", "sequence", steps));
    assert_eq!(runner.tick(), "S");
    assert_eq!(["a", "b", "c", "d"].map(|key| runner.key(key)), ["'$5'", "'$5'", "3", "'=x'"]);
}

#[test]
fn a_node_whose_key_is_unset_fails_at_once() {
    let mut runner = Runner::new(parent(
        "top",
        "reactive_selector",
        [json!({ "type": "wait", "seconds": "$unset" }), probe("a", "R")],
    ));
    runner.tick();
    assert_eq!(runner.tick(), "R a=R");
}

#[test]
fn random_leaves_cover_their_range_and_stay_in_it() {
    let number = json!({ "type": "random_number", "min": 2, "max": 4, "into": "n" });
    let choice = json!({ "type": "random_choice", "from": [7, 8], "into": "c" });
    let mut runner = Runner::new(parent("top", "sequence", [number, choice]));
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..100 {
        runner.tick();
        seen.insert(format!(
            "{} {}",
            runner.task.blackboard().get("n").as_number().unwrap().floor(),
            runner.key("c")
        ));
    }
    assert_eq!(Vec::from_iter(seen), ["2 7", "2 8", "3 7", "3 8"]);
}

#[test]
fn a_subtree_has_its_own_keys_and_shares_those_it_is_given() {
    let add = |key| json!({ "type": "set", "key": key, "value": format!("={key} + step") });
    let inner = json!({ "blackboard": { "own": 0 }, "root": parent("inner", "sequence", [add("total"), add("own"), probe("a", "R")]) });
    let call = json!({ "id": "call", "type": "subtree", "tree": inner, "with": { "total": "$sum", "step": "=2 + 3" } });
    let mut runner = Runner::new(json!({ "blackboard": { "sum": 10, "own": 99 }, "root": call }));
    runner.tick();
    assert_eq!(["sum", "own", "call/own"].map(|key| runner.key(key)), ["15", "99", "5"]);
    assert_eq!(runner.active(), ["call", "call/inner", "call/a"]);
}
