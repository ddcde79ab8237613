//! What why says of state machines, planners and considerations, and that they rewind.

use super::{
    why::{about, answer, assert_says, parent, wait},
    *,
};

fn set(tick: u64, key: &str, value: impl Into<crate::Value>) -> (u64, Command) {
    (tick, Command::SetKey { agent: "a".into(), key: key.into(), value: value.into() })
}

fn with(mut node: Plain, fields: Plain) -> Plain {
    node.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    node
}

fn moods() -> Plain {
    let leading = |id, transitions| with(wait(id), json!({ "transitions": transitions }));
    let angry = parent(
        "angry",
        "state_machine",
        [leading("charge", json!([{ "to": "rest", "after": 2 }])), wait("rest")],
    );
    let states = [
        leading("calm", json!([{ "to": "angry", "when": "hurt > 3" }])),
        with(angry, json!({ "transitions": [{ "to": "calm", "event": "lost" }] })),
    ];
    loner(parent("top", "state_machine", states))
}

#[test]
fn a_machine_says_which_transition_brought_it_here_and_why_the_others_have_not_fired() {
    let ask = |ticks, question| answer(recorded(moods(), ticks, &[set(9, "hurt", 5.0)]), "a", question);
    let expected = "\
a is in `charge` (wait).
  `angry` started on tick 10 (0.5 s ago).
    It became active on tick 10 (0.5 s ago), by the transition from `calm` to `angry`: `hurt > 3` was true (5).
      `hurt` was set to 5 by hand on tick 9 (0.5 s ago).
    It has not gone on to `calm`: no `lost` arrived on this tick.
  `charge` started on tick 10 (0.5 s ago).
    It became active on tick 10 (0.5 s ago), as the state that `angry` starts in.
    It has not gone on to `rest`: `charge` has been active for 0.50 s of 2 s.
";
    assert_eq!(ask(40, Question::Doing), expected);
    assert_says(
        &ask(10, about("calm")),
        &["`calm` was stopped: the transition from `calm` to `angry` fired"],
    );
    assert_says(
        &ask(5, about("rest")),
        &[
            "`rest` did not run: `top` is in the state `calm`.",
            "from `calm` to `angry` did not fire: `hurt > 3` was false (null)",
        ],
    );
}

#[test]
fn a_machine_tells_of_an_event_that_came_as_another_transition_fired_and_of_one_that_keeps_firing() {
    let ring = parent(
        "ring",
        "sequence",
        [
            json!({ "type": "wait", "seconds": 0.05 }),
            json!({ "type": "send", "event": "alarm" }),
            wait("still"),
        ],
    );
    let inner = [with(ring, json!({ "transitions": [{ "to": "next", "after": 0.06 }] })), wait("next")];
    let ways =
        json!({ "transitions": [{ "to": "flee", "event": "alarm" }, { "to": "next", "when": "stuck" }] });
    let json = loner(parent(
        "top",
        "state_machine",
        [with(parent("work", "state_machine", inner), ways), wait("flee")],
    ));
    let ask =
        |ticks, question| answer(recorded(json.clone(), ticks, &[set(10, "stuck", true)]), "a", question);
    assert_says(
        &ask(9, about("flee")),
        &["when its event last came, on tick 5: `alarm` arrived from a, but another transition fired first"],
    );
    assert_says(
        &ask(14, Question::Doing),
        &["It fired on the tick before too, so `next` keeps starting afresh."],
    );
}

#[test]
fn a_planner_says_that_an_action_did_not_bring_about_what_it_gives() {
    let chop = json!({ "id": "chop", "type": "wait", "seconds": 0.1, "gives": { "stocked": true } });
    let terms = json!({ "facts": { "stocked": "wood > 2" }, "goals": [{ "id": "stock", "wants": { "stocked": true } }] });
    let said =
        answer(recorded(loner(with(parent("top", "planner", [chop]), terms)), 10, &[]), "a", Question::Doing);
    assert_says(&said, &["as `chop` had succeeded, yet it still lacked `stocked`."]);
}

#[test]
fn a_state_that_is_resumed_says_so() {
    let inner = [with(wait("first"), json!({ "transitions": [{ "to": "second" }] })), wait("second")];
    let work = with(
        parent("work", "state_machine", inner),
        json!({ "history": true, "transitions": [{ "to": "work", "when": "again" }] }),
    );
    let recording = recorded(
        loner(parent("top", "state_machine", [work])),
        9,
        &[set(4, "again", true), set(5, "again", false)],
    );
    assert_says(
        &answer(recording, "a", about("second")),
        &["It became active on tick 5, as `work` has history and was last in it."],
    );
}

fn archer(more: Plain) -> Plain {
    let action = |id, needs: Plain, gives: Plain, cost: f64| {
        with(wait(id), json!({ "needs": needs, "gives": gives, "cost": cost }))
    };
    let actions = [
        action("shoot", json!({ "armed": true }), json!({ "won": true }), 1.0),
        action("reload", json!({ "stocked": true }), json!({ "armed": true }), 2.0),
        with(action("stab", json!({}), json!({ "won": true }), 4.5), json!({ "usable": "not scared" })),
    ];
    let terms =
        json!({ "facts": { "stocked": "arrows > 0" }, "goals": [{ "id": "win", "wants": { "won": true } }] });
    loner(with(with(parent("top", "planner", actions), terms), more))
}

#[test]
fn a_planner_gives_its_plan_the_next_best_and_why_it_planned_again() {
    let ask = |ticks, question| {
        answer(
            recorded(archer(json!({})), ticks, &[set(0, "arrows", 3.0), set(20, "arrows", 0.0)]),
            "a",
            question,
        )
    };
    assert_says(
        &ask(10, Question::Doing),
        &[
            "The plan of `top` for the goal `win` is `reload`, then `shoot`. It is at step 1.",
            "at a cost of 3, as it had no plan.",
            "The next best plan was `stab`, at a cost of 4.5.",
        ],
    );
    assert_says(&ask(10, about("shoot")), &["`shoot` did not run: it is step 2 of the plan of `top`."]);
    assert_says(&ask(10, about("stab")), &["the plan of `top` does without it", "`stab` costs 4.5."]);
    assert_says(
        &ask(30, Question::Doing),
        &[
            "as `reload` would have lacked `stocked`.",
            "The fact `stocked` was false: `arrows > 0` was false (0).",
            "No plan could do without",
        ],
    );
}

#[test]
fn a_planner_with_no_plan_names_the_fact_that_nothing_gives_or_its_budget() {
    assert_says(
        &answer(recorded(archer(json!({})), 5, &[set(0, "scared", true)]), "a", Question::Doing),
        &[
            "The goal `win` (priority 1) has no plan: no action gives `stocked`, which `reload` needs.",
            "`reload` would give `armed`.",
        ],
    );
    assert_says(
        &answer(recorded(archer(json!({ "budget": 2 })), 5, &[set(0, "arrows", 1.0)]), "a", about("top")),
        &["has no plan: the budget of 2 states ran out."],
    );
}

#[test]
fn an_option_says_which_consideration_holds_it_down() {
    let considerations = json!([
        { "name": "hunger", "input": "$hunger", "curve": [[0, 0], [100, 1]] },
        { "name": "health", "input": "$self.health", "curve": [[0, 0], [1, 0.9]] },
    ]);
    let options = [with(wait("eat"), json!({ "score": 2, "considerations": considerations })), wait("idle")];
    assert_says(
        &answer(
            recorded(loner(parent("top", "utility_selector", options)), 5, &[set(1, "hunger", 25.0)]),
            "a",
            about("eat"),
        ),
        &[
            "`eat` scored 0.45, from a weight of 2.",
            "`hunger` holds it down most, at 0.25: its input was 25, from `hunger`.",
            "`health` gives 0.9",
        ],
    );
}

#[test]
fn a_throng_that_plans_at_once_takes_turns_and_rewinds_exactly() {
    let mut json = archer(json!({}));
    let mut agent = json["agents"][0].clone();
    agent["blackboard"] = json!({ "arrows": 1 });
    // Each action counts against the ration.
    let idle = (0..90).map(|index| wait(&format!("idle{index}")));
    agent["tree"]["root"]["children"].as_array_mut().unwrap().extend(idle);
    json["agents"] = (0..200)
        .map(|index| {
            with(agent.clone(), json!({ "id": format!("a{index}"), "at": [1 + index % 20, 1 + index / 20] }))
        })
        .collect();
    let mut world = World::new(&level(json), 1);
    let mut recording = Recording::new(&world);
    let (mut counts, mut hashes) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        recording.step(&mut world, &[]);
        counts.push(world.agents.iter().filter(|agent| agent.task.active().count() == 2).count());
        hashes.push(world.hash());
    }
    assert!((1..100).contains(&counts[0]) && counts[2] == 200, "{counts:?}");
    assert_eq!([1, 2, 3].map(|tick| recording.world_at(tick).hash()), hashes[..]);
}
