use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::seeded;

fn action(id: &str, results: &str, needs: Plain, gives: Plain) -> Plain {
    with(with(probe(id, results), "needs", needs), "gives", gives)
}

fn planner(goals: Plain, actions: impl Into<Vec<Plain>>) -> Plain {
    with(parent("plan", "planner", actions), "goals", goals)
}

/// It can reload and shoot, at a cost of 2, or stab, at 5.
fn fighter(reload: &str, shoot: &str) -> Plain {
    planner(
        json!([{ "id": "win", "wants": { "won": true } }]),
        [
            with(action("stab", "R", json!({}), json!({ "won": true })), "cost", 5),
            action("shoot", shoot, json!({ "armed": true }), json!({ "won": true })),
            action("reload", reload, json!({}), json!({ "armed": true })),
        ],
    )
}

#[test]
fn it_runs_a_cheapest_plan_and_writes_what_the_actions_give() {
    let mut runner = Runner::new(fighter("RS", "S"));
    assert_eq!(runner.tick(), "R +reload reload=R");
    assert_eq!(runner.tick(), "S reload=S -reload +shoot shoot=S -shoot");
    assert_eq!([runner.key("armed"), runner.key("won"), runner.tick()], ["true", "true", "S"]);
}

#[test]
fn it_plans_again_when_what_the_plan_needs_is_lost_and_stops_when_the_goal_is_met() {
    let mut runner = Runner::new(with(fighter("R", "R"), "facts", json!({ "armed": "ammo > 0" })));
    runner.set("ammo", 1.0);
    assert_eq!(runner.tick(), "R +shoot shoot=R");
    runner.set("ammo", 0.0);
    assert_eq!(runner.tick(), "R !shoot +reload reload=R");
    runner.set("won", true);
    assert_eq!(runner.tick(), "S !reload");
}

#[test]
fn an_action_may_undo_what_it_needs_while_it_runs() {
    let leave = action("leave", "R", json!({ "home": true }), json!({ "home": false, "there": true }));
    let mut runner = Runner::new(planner(json!([{ "id": "go", "wants": { "there": true } }]), [leave]));
    runner.set("home", true);
    runner.tick();
    runner.set("home", false);
    assert_eq!(runner.tick(), "R leave=R");
}

#[test]
fn an_action_that_keeps_failing_is_left_out_unless_there_is_no_other_way() {
    let mut runner = Runner::new(fighter("F", "S"));
    let failure = "R +reload reload=F -reload";
    assert_eq!([(); 3].map(|()| runner.tick()), [failure, failure, "R +stab stab=R"]);

    let mut without_a_knife = fighter("FFFS", "S");
    without_a_knife["children"][0]["usable"] = "false".into();
    assert_eq!(Runner::new(without_a_knife).results(4), "RRRS");
}

#[test]
fn the_highest_goal_that_has_a_plan_comes_first() {
    let goals = json!([
        { "id": "eat", "wants": { "fed": true }, "priority": 2 },
        { "id": "flee", "wants": { "safe": true }, "priority": "=fear", "while": "not brave" },
    ]);
    let actions = [
        action("eat", "R", json!({}), json!({ "fed": true })),
        action("run", "R", json!({ "way_out": true }), json!({ "safe": true })),
    ];
    let mut runner = Runner::new(with(planner(goals, actions), "stickiness", 0.5));
    for (key, value, expected) in [
        ("fear", 9.0, "R +eat eat=R"),
        ("way_out", 1.0, "R !eat +run run=R"),
        ("fear", 1.6, "R run=R"),
        ("fear", 1.4, "R !run +eat eat=R"),
        ("fear", 9.0, "R !eat +run run=R"),
        ("brave", 1.0, "R !run +eat eat=R"),
    ] {
        runner.set(key, value);
        assert_eq!(runner.tick(), expected, "{key} = {value}");
    }
}

/// Each action needs the one before.
fn ladder(rungs: usize) -> Plain {
    let rung = |index: usize| {
        let needs = if index == 0 { json!({}) } else { json!({ format!("f{}", index - 1): true }) };
        action(&format!("a{index}"), "S", needs, json!({ format!("f{index}"): true }))
    };
    planner(
        json!([{ "id": "top", "wants": { format!("f{}", rungs - 1): true } }]),
        Vec::from_iter((0..rungs).map(rung)),
    )
}

#[test]
fn a_long_plan_is_carried_out_in_stretches_and_one_past_the_budget_is_not_found() {
    assert_eq!(Runner::new(ladder(200)).results(7), "RRRRRRS");
    assert_eq!(Runner::new(with(ladder(9), "budget", 10)).results(1), "S");
    assert_eq!(Runner::new(with(ladder(9), "budget", 9)).tick(), "F");
}

#[test]
fn an_edit_keeps_the_running_action_unless_another_plan_is_now_cheaper() {
    let mut runner = Runner::new(fighter("R", "S"));
    runner.tick();
    let mut edited = fighter("R", "S");
    edited["children"].as_array_mut().unwrap().reverse();
    runner.edit(edited.clone());
    assert_eq!(runner.tick(), "R reload=R");
    edited["children"][2]["cost"] = 1.5.into();
    runner.edit(edited);
    assert_eq!(runner.tick(), "R !reload +stab stab=R");
}

#[test]
fn a_planner_waits_while_the_host_has_no_search_to_spare_and_does_not_search_twice_for_nothing() {
    struct Rationed(u32);
    impl Host for Rationed {
        type World = ();

        fn planning_ration(&mut self) -> Option<&mut u32> {
            Some(&mut self.0)
        }
    }
    let nap = json!({ "id": "nap", "type": "wait", "needs": { "tired": true }, "gives": { "rested": true } });
    let file = json!({ "kind": "tree", "root": planner(json!([{ "id": "rest", "wants": { "rested": true } }]), [nap]) });
    let mut task = Task::new(Registry::new().compile("cat", &file.to_string()).unwrap(), 0);
    assert_eq!(task.tick(&mut Rationed(0), &(), 1), Status::Running);
    assert_eq!(task.tick(&mut Rationed(1), &(), 2), Status::Failure);
    assert_eq!(task.tick(&mut Rationed(0), &(), 3), Status::Failure);
    task.blackboard_mut().set("tired", true);
    task.tick(&mut Rationed(0), &(), 4);
    assert_eq!(task.active().count(), 1);
    let mut host = Rationed(100);
    task.tick(&mut host, &(), 5);
    assert_eq!((task.active().count(), host.0), (2, 97));
}

#[test]
fn faults_in_a_planner_are_named() {
    let changed = |pointer: &str, value: Plain| {
        let mut root = fighter("S", "S");
        *root.pointer_mut(pointer).unwrap() = value;
        root
    };
    let goal = json!({ "id": "win", "wants": { "won": true } });
    for (root, wanted) in [
        (
            changed("/children/2/gives", json!({ "armd": true })),
            "in no plan: it gives nothing that leads to a goal: are \"armd\" and \"armed\"",
        ),
        (changed("/children/1/needs", json!({ "armed": "yes" })), "Error: \"armed\" cannot be"),
        (changed("/children/1/needs", json!(["armed"])), "Error: \"needs\" cannot be"),
        (
            changed("/children/1/needs", json!({ "ammo > 0": true })),
            "is not a key's name: name it under \"facts\"",
        ),
        (changed("/goals", json!([goal, goal])), "duplicate goal \"win\""),
        (changed("/goals", json!([{ "id": "win" }])), "this goal has no \"wants\""),
        (changed("/goals", json!([])), "this planner has no goal"),
        (with(fighter("S", "S"), "facts", json!({ "armmed": "true" })), "no goal wants the fact \"armmed\""),
        (ladder(257), "a planner has at most 256 facts"),
    ] {
        let said = problems_of(root);
        assert!(said.contains(wanted) && said.lines().count() == 1, "{wanted} is not all of {said}");
    }
    assert_eq!(problems_of(fighter("S", "S")), "");
}

type Terms = BTreeMap<u8, bool>;

fn holds(terms: &Terms, state: u8) -> bool {
    terms.iter().all(|(fact, &value)| (state >> fact & 1 == 1) == value)
}

fn applied(terms: &Terms, state: u8) -> u8 {
    terms.iter().fold(state, |state, (fact, &value)| state & !(1 << fact) | u8::from(value) << fact)
}

/// By relaxing every move from every state until nothing gets cheaper.
fn least_cost(start: u8, wants: &Terms, actions: &[(Terms, Terms, u32)]) -> Option<u32> {
    let mut costs = BTreeMap::from([(start, 0)]);
    loop {
        let before = costs.clone();
        for (&state, &cost) in &before {
            for (_, gives, price) in actions.iter().filter(|(needs, ..)| holds(needs, state)) {
                let known = costs.entry(applied(gives, state)).or_insert(u32::MAX);
                *known = (*known).min(cost + price);
            }
        }
        if costs == before {
            return costs.into_iter().filter(|&(state, _)| holds(wants, state)).map(|(_, cost)| cost).min();
        }
    }
}

fn terms(sizes: std::ops::Range<usize>) -> impl Strategy<Value = Terms> {
    prop::collection::btree_map(0..7u8, any::<bool>(), sizes)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_plan_is_valid_and_no_other_is_cheaper(
        start in 0..128u8,
        wants in terms(1..5),
        actions in prop::collection::vec((terms(0..3), terms(1..4), 0..9u32), 6..16),
    ) {
        let named = |terms: &Terms| terms.iter().map(|(fact, &value)| (format!("f{fact}"), value)).collect::<Plain>();
        let children = actions.iter().enumerate().map(|(index, (needs, gives, cost))| {
            with(action(&index.to_string(), "S", named(needs), named(gives)), "cost", *cost)
        });
        let mut runner = Runner::new(planner(json!([{ "id": "goal", "wants": named(&wants) }]), Vec::from_iter(children)));
        for fact in 0..7 {
            runner.set(&format!("f{fact}"), start >> fact & 1 == 1);
        }
        let (log, mut state, mut cost) = (runner.tick(), start, 0);
        for index in log.split(' ').filter_map(|entry| entry.strip_prefix('+')) {
            let (needs, gives, price) = &actions[index.parse::<usize>().unwrap()];
            prop_assert!(holds(needs, state));
            state = applied(gives, state);
            cost += price;
        }
        prop_assert_eq!(log.starts_with('S'), holds(&wants, state));
        prop_assert_eq!(log.starts_with('S').then_some(cost), least_cost(start, &wants, &actions));
    }
}
