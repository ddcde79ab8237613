use super::*;

fn machine(id: &str, states: impl Into<Vec<Plain>>) -> Plain {
    parent(id, "state_machine", states)
}

fn leading(state: Plain, transitions: impl Into<Vec<Plain>>) -> Plain {
    with(state, "transitions", transitions.into())
}

fn on_event(event: &str, to: &str) -> Plain {
    json!({ "to": to, "event": event })
}

impl Runner {
    fn hear(&mut self, event: &str) -> String {
        self.task.send(event, crate::Value::Null);
        self.tick()
    }
}

/// `calm`, and `angry` with `charge` and `rest` inside it.
fn moods(has_history: bool) -> Plain {
    let charge = leading(probe("charge", "R"), [on_event("tire", "rest"), on_event("lost", "charge")]);
    let angry = leading(machine("angry", [charge, probe("rest", "R")]), [on_event("lost", "calm")]);
    let calm = leading(probe("calm", "R"), [on_event("hit", "angry"), on_event("faint", "rest")]);
    machine("top", [calm, with(angry, "history", has_history)])
}

#[test]
fn no_transition_fires_on_the_first_tick_and_an_event_lasts_for_one() {
    let mut runner = Runner::new(moods(false));
    assert_eq!(runner.hear("hit"), "R +calm calm=R");
    assert_eq!(runner.tick(), "R calm=R");
    assert_eq!(runner.hear("hit"), "R !calm +charge charge=R");
}

#[test]
fn the_innermost_transition_wins_and_one_to_itself_enters_afresh() {
    let mut runner = Runner::new(moods(false));
    runner.tick();
    runner.hear("hit");
    assert_eq!(runner.hear("lost"), "R !charge +charge charge=R");
    runner.hear("tire");
    assert_eq!(runner.hear("lost"), "R !rest +calm calm=R");
}

#[test]
fn history_resumes_the_state_that_was_left() {
    for (has_history, resumed) in [(true, "rest"), (false, "charge")] {
        let mut runner = Runner::new(moods(has_history));
        runner.tick();
        assert_eq!(runner.hear("faint"), "R !calm +rest rest=R");
        runner.hear("lost");
        runner.hear("hit");
        assert_eq!(runner.active(), ["top", "angry", resumed]);
    }
}

#[test]
fn a_state_that_finishes_starts_again_and_its_timer_runs_on() {
    let mut runner = Runner::new(machine(
        "top",
        [leading(probe("a", "S"), [json!({ "to": "b", "after": 0.05 })]), probe("b", "R")],
    ));
    for _ in 0..3 {
        assert_eq!(runner.tick(), "R +a a=S -a");
        assert_eq!(Vec::from_iter(runner.task.active_states()), [(1, 1)]);
    }
    assert_eq!(runner.tick(), "R +b b=R");
}

#[test]
fn a_result_leads_on_once_and_is_not_left_over_for_the_next_stay() {
    let a = leading(probe("a", "FSR"), [json!({ "to": "b", "on": "success" })]);
    let mut runner = Runner::new(machine("top", [a, leading(probe("b", "R"), [json!({ "to": "a" })])]));
    let ticks = [(); 4].map(|()| runner.tick());
    assert_eq!(ticks, ["R +a a=F -a", "R +a a=S -a", "R +b b=R", "R !b +a a=R"]);
}

#[test]
fn a_final_state_ends_its_machine_with_its_result() {
    let inner = machine("inner", [with(probe("last", "RF"), "final", true)]);
    let end = with(probe("end", "S"), "final", true);
    let mut runner =
        Runner::new(machine("top", [leading(inner, [json!({ "to": "end", "on": "failure" })]), end]));
    assert_eq!(runner.results(6), "RRSRRS");
}

#[test]
fn a_final_state_first_takes_a_transition_that_waits_for_its_result() {
    let try_again = json!({ "to": "try", "on": "failure", "when": "patient" });
    let mut runner =
        Runner::new(machine("top", [with(leading(probe("try", "F"), [try_again]), "final", true)]));
    runner.set("patient", true);
    assert_eq!(runner.results(3), "RRR");
    runner.set("patient", false);
    assert_eq!(runner.tick(), "F");
}

#[test]
fn an_event_that_a_state_sends_brings_its_value() {
    let ring = json!({ "id": "ring", "type": "send", "event": "bell", "value": 7 });
    let mut runner = Runner::new(machine(
        "top",
        [leading(ring, [json!({ "to": "b", "event": "bell", "into": "heard" })]), probe("b", "R")],
    ));
    runner.tick();
    let saved = serde_json::to_string(&runner.task.keyed()).unwrap();
    runner.task =
        Task::from_keyed(runner.task.tree().clone(), serde_json::from_str(&saved).unwrap()).unwrap();
    assert_eq!([runner.tick(), runner.key("heard")], ["R +b b=R", "7"]);
}

#[test]
fn a_guard_reads_the_value_of_each_event_that_arrives() {
    let hit = json!({ "to": "b", "event": "hit", "into": "damage", "when": "damage > 5" });
    let mut runner = Runner::new(machine("top", [leading(probe("a", "R"), [hit]), probe("b", "R")]));
    runner.tick();
    runner.task.send("hit", 2.0);
    assert_eq!(runner.tick(), "R a=R");
    for damage in [2.0, 9.0, 3.0] {
        runner.task.send("hit", damage);
    }
    assert_eq!([runner.tick(), runner.key("damage")], ["R !a +b b=R", "9"]);
}

#[test]
fn a_random_delay_is_drawn_once_for_each_stay() {
    let mut runner = Runner::new(machine(
        "top",
        [leading(probe("a", "R"), [json!({ "to": "a", "after": "=random(0, 1)" })])],
    ));
    let stays = (0..6_000).filter(|_| runner.tick().contains('!')).count();
    // Drawn on every tick, it would end after ten ticks or so.
    assert!((170..230).contains(&stays), "{stays}");
}

#[test]
fn an_edit_keeps_the_active_state_its_timer_and_the_history() {
    let timed = leading(probe("a", "S"), [json!({ "to": "b", "after": 0.1 })]);
    let mut runner = Runner::new(machine("top", [timed.clone(), probe("b", "R")]));
    runner.results(5);
    runner.edit(machine("top", [probe("new", "R"), probe("b", "R"), timed]));
    assert_eq!([runner.tick(), runner.tick()], ["R +a a=S -a", "R +b b=R"]);

    let mut runner = Runner::new(moods(true));
    for event in ["start", "faint", "lost"] {
        runner.hear(event);
    }
    let mut edited = moods(true);
    edited["children"][1]["children"].as_array_mut().unwrap().insert(0, probe("new", "R"));
    edited["children"][0]["transitions"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "to": "new", "when": "random() > 2" }));
    assert_eq!(runner.edit(edited), "");
    assert_eq!(runner.hear("hit"), "R !calm +rest rest=R");
}

#[test]
fn a_machine_whose_active_state_is_removed_starts_again_and_one_put_above_a_node_takes_it_over() {
    let mut runner = Runner::new(probe("b", "R"));
    runner.tick();
    assert_eq!(runner.edit(machine("top", [probe("a", "R"), probe("b", "R")])), "");
    assert_eq!(runner.tick(), "R b=R");
    assert_eq!(runner.edit(machine("top", [probe("a", "R")])), "!b");
    assert_eq!(runner.tick(), "R +a a=R");
}

#[test]
fn faults_in_a_chart_are_named() {
    let one = |transition: Plain| machine("top", [leading(probe("calm", "R"), [transition])]);
    for (root, wanted) in [
        (one(json!({ "to": "clam" })), "Error: this machine has no state \"clam\": did you mean \"calm\"?"),
        (one(json!({ "to": "top" })), "that is the machine itself"),
        (one(json!({ "when": "true" })), "Error: this transition has no \"to\""),
        (one(json!({ "to": "calm", "if": "true" })), "unknown field \"if\" in this transition"),
        (one(json!({ "to": "calm", "into": "x" })), "this transition has no event"),
        (
            machine("top", [leading(machine("a", [probe("b", "S")]), [json!({ "to": "a", "on": "done" })])]),
            "never finishes",
        ),
        (one(json!("calm")), "a transition cannot be"),
        (with(moods(true), "initial", "rest"), "this machine has no child \"rest\": name one of its own"),
        (machine("top", [probe("a", "R"), probe("b", "R")]), "Warning: the state \"b\" can never be reached"),
        (
            machine("top", [leading(probe("a", "R"), [json!({ "to": "a" }), json!({ "to": "a" })])]),
            "never fires",
        ),
        (leading(probe("a", "R"), [json!({ "to": "a" })]), "\"transitions\" has no effect here"),
    ] {
        let said = problems_of(root);
        assert!(said.contains(wanted) && said.lines().count() == 1, "{wanted} is not all of {said}");
    }
    assert_eq!(problems_of(moods(true)), "");
}
