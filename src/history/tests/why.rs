use super::{super::why::sight_of, *};

pub(super) fn answer(recording: Recording, agent: &str, question: Question) -> String {
    let Timeline { recording, chronicle, .. } = studied(recording);
    explain(&recording, &chronicle, &agent.into(), recording.end(), &question)
        .map_or_else(|fault| fault, |answer| answer.to_string())
}

pub(super) fn about(node: &str) -> Question {
    Question::Node(node.into())
}

#[track_caller]
pub(super) fn assert_says(answer: &str, wanted: &[&str]) {
    for wanted in wanted.iter() {
        assert!(answer.contains(wanted), "{wanted:?} is not in:\n{answer}");
    }
}

pub(super) fn wait(id: &str) -> Plain {
    json!({ "id": id, "type": "wait", "seconds": 100 })
}

pub(super) fn parent(id: &str, kind: &str, children: impl Into<Vec<Plain>>) -> Plain {
    json!({ "id": id, "type": kind, "children": children.into() })
}

#[test]
fn a_guard_says_why_it_does_not_see_the_player() {
    let wall = json!({ "walls": [{ "rect": [13, 5, 1, 10] }] });
    for (at, more, reason) in [
        ([16.2, 10.0], json!({ "ambient": 0.1 }), "The player was in the cone but in shadow, 6.2 m away."),
        ([16.2, 10.0], wall, "The player was in the cone but behind a wall or door, 6.2 m away."),
        ([10.0, 15.0], json!({}), "The player was outside the cone, 90° from straight ahead and 5.0 m away."),
        ([30.0, 10.0], json!({}), "The player was 20.0 m away, beyond its sight of 10 m."),
        ([19.0, 10.0], json!({}), "in the cone and in light, 9.0 m away, and its awareness had risen to 0.1"),
    ] {
        let answer = answer(recorded(post(at, more), 20, &[]), "g1", about("chase"));
        assert_says(
            &answer,
            &["`fight/chase` did not run: it is inside `fight`, and", "`sense.target` = null", reason],
        );
    }
}

#[test]
fn what_is_said_of_sight_agrees_with_what_is_seen_in_every_demo_level() {
    let mut verdicts = [0, 0];
    for (name, level) in demo_levels() {
        let mut world = World::new(&level, 2);
        for _ in 0..400 {
            let before = world.stage.clone();
            world.step(
                &antics(&world, 2)
                    .into_iter()
                    .filter(|command| matches!(command, Command::Move(_)))
                    .collect::<Vec<_>>(),
            );
            let lookers =
                world.agents.iter().filter(|agent| agent.mind.perception.last_look() == Some(world.tick()));
            for (agent, me) in
                lookers.filter_map(|agent| Some((agent, before.bodies.get(agent.mind.acts_as as usize)?)))
            {
                for other in before.bodies.iter().filter(|other| other.id != me.id && other.is_present()) {
                    let is_seen = agent
                        .mind
                        .perception
                        .recall(&other.id, &world.stage)
                        .is_some_and(|percept| percept.is_in_sight);
                    let (is_said, text) = sight_of(&before, me, other);
                    assert_eq!(is_said, is_seen, "{name}, {}: {text}", me.id);
                    verdicts[usize::from(is_seen)] += 1;
                }
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100));
}

#[test]
fn a_guard_says_what_it_heard_and_what_it_left_for_that() {
    let recording = recorded(post([4.0, 10.0], json!({})), 70, &[(5, Command::Throw([10.0, 6.0].into()))]);
    let answer = answer(recording, "g1", Question::Doing);
    assert_says(
        &answer,
        &[
            "g1 is in `investigate/",
            "in place of `patrol`",
            "Its hearing wrote `sense.heard` on tick",
            "the player's stone landing was",
        ],
    );
    assert_says(&answer, &["`pursue` did not run: `sense.last_seen` was null."]);
}

#[test]
fn a_quiet_step_is_said_to_have_fallen_short() {
    let script = [(0, Command::Stance(Stance::Crouch)), (0, Command::Move([0.0, 1.0].into()))];
    assert_says(
        &answer(recorded(post([4.0, 10.0], json!({})), 20, &script), "g1", about("investigate")),
        &["The player's footstep on tick 1 was 6.0 m away, and carries only"],
    );
}

#[test]
fn a_key_is_followed_to_the_node_that_wrote_it_and_on_to_the_hand_that_set_its_source() {
    let copy = json!({ "id": "copy", "type": "set", "key": "fear", "value": "=seed / 2" });
    let chase = json!({ "id": "chase", "type": "wait", "while": "true and fear > 0.8" });
    let root = parent(
        "top",
        "sequence",
        [
            json!({ "type": "wait", "seconds": 0.1 }),
            copy,
            parent("pick", "reactive_selector", [chase, wait("rest")]),
        ],
    );
    let set = Command::SetKey { agent: "a".into(), key: "seed".into(), value: 0.7.into() };
    let expected = "\
`chase` did not run: `true and fear > 0.8` was false (0.35).
  `fear` was set to 0.35 by `copy` on tick 7 (0.9 s ago).
    For `copy`, its value was 0.35 (`seed` = 0.7).
      `seed` was set to 0.7 by hand on tick 2 (1.0 s ago).
  It has not run so far.
";
    assert_eq!(answer(recorded(loner(root), 60, &[(2, set)]), "a", about("chase")), expected);
}

#[test]
fn each_kind_of_parent_says_why_it_passed_a_child_over() {
    let check = json!({ "id": "ready", "type": "check", "if": "self.health < 0" });
    let scored = |id: &str, score: Plain| json!({ "id": id, "type": "wait", "score": score });
    let cooling = json!({ "id": "cool", "type": "cooldown", "seconds": 9, "children": [{ "id": "x", "type": "scripted", "results": "S" }] });
    for (root, wanted) in [
        (
            parent("top", "sequence", [wait("first"), wait("x")]),
            &["it comes after `first`, which has not finished"][..],
        ),
        (
            parent("top", "reactive_selector", [wait("first"), parent("b", "invert", [wait("x")])]),
            &["its branch `b` comes after `first`, which is running"],
        ),
        (
            parent("top", "sequence", [check.clone(), wait("x")]),
            &["`ready`, which failed", "`self.health < 0` was false ("],
        ),
        (
            parent("top", "selector", [parent("b", "sequence", [check, wait("x")]), wait("later")]),
            &["only a reactive_selector goes back", "`b` failed at `ready` on tick 1"],
        ),
        (
            parent("top", "utility_selector", [scored("x", "=1 + 1".into()), scored("best", 3.into())]),
            &["`top` chose `best` by its score", "`x` scored 2.", "`best` scored 3."],
        ),
        (cooling, &["it is inside `cool`, and it is cooling down for 9 s", "It last ran on tick 1"]),
    ] {
        assert_says(&answer(recorded(loner(root), 20, &[]), "a", about("x")), wanted);
    }
}

#[test]
fn a_squads_key_is_followed_into_the_mind_that_wrote_it() {
    let tell = json!({ "root": parent("top", "sequence", [json!({ "id": "tell", "type": "set", "key": "squad.go", "value": true }), wait("rest")]) });
    let hear = json!({ "root": parent("top", "reactive_selector", [json!({ "id": "go", "type": "wait", "seconds": 9, "while": "squad.go" }), wait("stay")]) });
    let agents = [("boss", 5, tell), ("a", 6, hear)]
        .map(|(id, x, tree)| json!({ "id": id, "archetype": "attacker", "at": [x, 5], "tree": tree }));
    assert_says(
        &answer(recorded(json!({ "agents": agents }), 20, &[]), "a", Question::Doing),
        &["`squad.go` was set to true by `tell` of boss on tick 1"],
    );
}

#[test]
fn questions_with_no_answer_say_so() {
    let run = |ticks, script: &[_]| recorded(post([30.0, 30.0], json!({})), ticks, script);
    assert_says(&answer(run(5, &[]), "g2", Question::Doing), &["no agent \"g2\": did you mean \"g1\"?"]);
    assert_says(&answer(run(5, &[]), "g1", about("patrl")), &["did you mean \"patrol\"?"]);
    assert_says(&answer(run(0, &[]), "g1", Question::Doing), &["has not thought yet"]);
    assert_says(
        &answer(run(5, &[(2, Command::Kill("g1".into()))]), "g1", Question::Doing),
        &["it is dead: it died on tick 3"],
    );
}

#[test]
fn every_node_of_every_demo_level_has_an_answer_across_live_edits() {
    for (name, level) in demo_levels() {
        let Timeline { recording, chronicle, .. } = studied(played(&level, 5, 331).0);
        for tick in [60, 331] {
            let world = recording.world_at(tick);
            let mut trees = std::collections::BTreeSet::new();
            for (agent, body) in
                world.living_agents().filter(|(agent, _)| trees.insert(agent.task.tree().name().clone()))
            {
                let nodes = agent.task.tree().labels.iter().map(|label| Question::Node(label.id.clone()));
                for question in nodes.chain([Question::Doing]) {
                    let answer = explain(&recording, &chronicle, &body.id, tick, &question).unwrap();
                    assert!(
                        answer.lines.first().is_some_and(|line| line.depth == 0),
                        "{name} {} {question:?}: {answer}",
                        body.id
                    );
                }
            }
        }
    }
}

#[test]
fn a_signal_is_followed_through_its_circuit_to_the_inputs_behind_it() {
    let nodes = [("a", "input"), ("b", "input"), ("either", "or"), ("open", "output")]
        .map(|(id, kind)| json!({ "id": id, "type": kind }));
    let graph = json!({ "nodes": nodes, "wires": [["a", "either"], ["b", "either"], ["either", "open"]] });
    let mut level = loner(parent(
        "top",
        "reactive_selector",
        [json!({ "id": "go", "type": "wait", "seconds": 9, "while": "signal.gate" }), wait("stay")],
    ));
    level["player"] = json!({ "at": [20, 20] });
    level["props"] = json!([{ "id": "plate", "type": "plate", "rect": [22, 19, 9, 2] }, { "id": "gate", "type": "door", "rect": [30, 30, 1, 2] }]);
    level["circuits"] =
        json!([{ "id": "logic", "graph": graph, "inputs": { "a": "plate" }, "outputs": { "open": "gate" } }]);
    let run = |ticks| recorded(level.clone(), ticks, &[(10, Command::Move([1.0, 0.0].into()))]);
    let unbound = "Its input `b` is off: nothing is bound to it.";
    assert_says(
        &answer(run(5), "a", about("go")),
        &["It is driven by `logic.open`, which is off.", "The signal `plate.on` is off.", unbound],
    );
    assert_says(
        &answer(run(90), "a", Question::Doing),
        &["Its input `a` is on.", "The signal `plate.on` has been on since tick "],
    );
    assert!(
        studied(run(90)).chronicle.observer.marks.iter().any(|mark| &*mark.text == "logic.open turns on")
    );
}

#[test]
fn answers_give_what_really_decided() {
    let scored = |id: &str, score: Plain| json!({ "id": id, "type": "wait", "seconds": 100, "score": score });
    let rivals = [scored("sleep", json!(0.6)), scored("eat", json!("=hunger")), scored("never", json!(0))];
    let sticky = json!({ "id": "u", "type": "utility_selector", "stickiness": 0.3, "children": rivals });
    let set = json!({ "id": "x", "type": "set", "key": "done", "value": 1 });
    let near =
        json!({ "id": "x", "type": "wait", "seconds": 9, "while": "hunger - 0.0001 >= 0 and close >= 0.8" });
    let brief = json!({ "id": "x", "type": "set", "key": "done", "value": 1, "while": "hunger > 0.5" });
    for (root, question, wanted) in [
        (sticky, about("eat"), &["kept its turn by stickiness", "`never` scored 0, which rules it out"][..]),
        (parent("once", "run_once", [set]), about("x"), &["it has had its one run"]),
        (near, about("x"), &["`close` = 0.7999"]),
        (brief, Question::Doing, &["`x` had its turn because `hunger > 0.5` was true"]),
    ] {
        let mut level = loner(root);
        level["agents"][0]["tree"]["blackboard"] = json!({ "hunger": 0.1, "close": 0.7999 });
        let hungry = Command::SetKey { agent: "a".into(), key: "hunger".into(), value: 0.8.into() };
        assert_says(&answer(recorded(level, 20, &[(5, hungry)]), "a", question), wanted);
    }
}

#[test]
fn a_key_that_was_cleared_on_the_tick_that_it_was_sensed_names_the_node_that_cleared_it() {
    let drop = json!({ "id": "drop", "type": "forget", "what": "last_seen", "while": "sense.last_seen" });
    let mut level = loner(parent("top", "reactive_selector", [drop, wait("idle")]));
    level["player"] = json!({ "at": [8, 5] });
    level["agents"][0]["sight"] = json!({ "range": 10, "interval": 30 });
    let answer = answer(recorded(level, 2, &[]), "a", about("drop"));
    assert_says(&answer, &["`drop` cleared `sense.last_seen` on tick 1"]);
}

#[test]
fn a_signal_is_told_as_the_agent_found_it_after_the_ticks_inputs() {
    let mut level =
        loner(json!({ "id": "mourn", "type": "wait", "seconds": 9, "while": "signal.player.dead" }));
    level["player"] = json!({ "at": [8, 5] });
    let answer = answer(recorded(level, 6, &[(5, Command::Kill("player".into()))]), "a", Question::Doing);
    assert!(!answer.contains(" off"), "{answer}");
}

#[test]
fn a_wait_for_a_signal_is_followed_through_a_latch_and_to_the_tree_that_set_it() {
    let until =
        |signal: &str| json!({ "id": "hold", "type": "wait_for_signal", "signal": signal, "on": false });
    let nodes = [("in", "input"), ("kept", "latch"), ("out", "output")]
        .map(|(id, kind)| json!({ "id": id, "type": kind }));
    let graph = json!({ "nodes": nodes, "wires": [["in", "kept"], ["kept", "out"]] });
    let raise = json!({ "id": "raise", "type": "set_signal", "signal": "lamp" });
    for (signal, wanted) in
        [("gate", "Its latch `kept`, which remembers, is on"), ("lamp", "by `raise` of b")]
    {
        let mut level = loner(until(signal));
        level["props"] = json!([{ "id": "lamp", "type": "flag" }, { "id": "gate", "type": "flag" }]);
        level["circuits"] =
            json!([{ "graph": graph, "inputs": { "in": "lamp" }, "outputs": { "out": "gate" } }]);
        let setter = json!({ "id": "b", "at": [9, 9], "tree": { "root": parent("top", "sequence", [raise.clone(), wait("rest")]) } });
        level["agents"].as_array_mut().unwrap().push(setter);
        assert_says(&answer(recorded(level, 20, &[]), "a", Question::Doing), &["It read `signal.", wanted]);
    }
}

#[test]
fn lost_health_is_followed_to_the_blow() {
    let mut level = loner(
        json!({ "id": "limp", "type": "wait", "seconds": 9, "while": "self.health < self.max_health" }),
    );
    level["player"] = json!({ "at": [4, 5] });
    let script = [(1, Command::Face([5.0, 5.0].into())), (1, Command::Strike)];
    assert_says(&answer(recorded(level, 40, &script), "a", Question::Doing), &["The player hit it for"]);
}

fn first_line(answer: &str) -> &str {
    answer.lines().next().unwrap_or_default()
}

#[test]
fn every_writer_of_a_contested_key_is_named_and_no_change_is_made_up() {
    for key in ["squad.n", "signal.n"] {
        let take = json!({ "id": "take", "type": "set", "key": key, "value": format!("=first({key},0)+1") });
        let root = parent("top", "sequence", [json!({ "type": "wait", "seconds": 0.5 }), take, wait("rest")]);
        let agents = [("a", 3), ("b", 4), ("c", 5)]
            .map(|(id, x)| json!({ "id": id, "at": [x, 5], "squad": {}, "tree": { "root": root } }));
        let answer =
            answer(recorded(json!({ "agents": agents }), 60, &[]), "a", Question::Keys(vec![key.into()]));
        assert_says(
            &answer,
            &[&format!("a, b and c each wrote `{key}` on tick 31"), "c's write stood", "`take` of b wrote 1"],
        );
        assert!(!answer.contains("became"), "{answer}");
    }
}

#[test]
fn an_attack_says_what_keeps_it_from_its_target() {
    for (reach, wanted) in
        [(18, "`fire` failed: a wall is in the way."), (2, "is not within reach: the gap is")]
    {
        let mut level = loner(json!({ "id": "fire", "type": "attack" }));
        level["player"] = json!({ "at": [12, 5] });
        level["walls"] = json!([{ "rect": [8, 3, 1, 4] }]);
        level["agents"][0]["sight"] = json!({ "through_walls": true });
        level["agents"][0]["attack"] = json!({ "reach": reach, "arc": 4 });
        assert_says(first_line(&answer(recorded(level, 30, &[]), "a", about("fire"))), &[wanted]);
    }
}

#[test]
fn every_lap_of_a_repeat_has_the_same_account() {
    let nap = |id: &str| json!({ "id": id, "type": "wait", "seconds": 0.5 });
    let engage = parent("engage", "sequence", [json!({ "type": "check", "if": "token" }), wait("fight")]);
    let combat =
        parent("combat", "selector", [engage, parent("hold", "sequence", [nap("first"), nap("last")])]);
    let mut level = loner(parent("again", "repeat", [combat]));
    level["agents"][0]["blackboard"] = json!({ "token": false });
    let times = regex_lite::Regex::new(r"tick \d+").unwrap();
    for question in [Question::Doing, about("engage"), about("fight")] {
        let [first, second, third] = [15, 75, 135].map(|ticks| {
            let answer = answer(recorded(level.clone(), ticks, &[]), "a", question.clone());
            times.replace_all(&answer, "tick N").into_owned()
        });
        assert_says(&second, &["`engage` failed at", "`token` was false"]);
        assert_eq!([&first, &third], [&second; 2]);
    }
}

#[test]
fn a_null_is_put_down_to_what_was_not_sensed() {
    let near = |test: &str| json!({ "id": "near", "type": "wait", "while": test });
    for (node, wanted) in [
        (
            near("distance(self.at,@player) < 30"),
            "was false, as it has never sensed the player, so the distance is null.",
        ),
        (near("sense.target_distance < 30"), "`sense.target_distance` was null because it was sure of no"),
        (
            json!({ "id": "near", "type": "move_to", "target": { "entity": "player" } }),
            "It has never sensed the player.",
        ),
    ] {
        let mut level = loner(parent("top", "reactive_selector", [node, wait("rest")]));
        level["player"] = json!({ "at": [2, 5] });
        assert_says(&answer(recorded(level, 5, &[]), "a", about("near")), &[wanted]);
    }
}

#[test]
fn the_best_score_that_failed_leads_with_its_failure() {
    for stickiness in [0.4, 0.0] {
        let mut sleep =
            parent("sleep", "sequence", [json!({ "type": "check", "if": "bed_free" }), wait("lie")]);
        sleep["score"] = 0.3.into();
        let mut needs = parent(
            "needs",
            "utility_selector",
            [sleep, json!({ "id": "loaf", "type": "wait", "seconds": 9, "score": 0.1 })],
        );
        needs["stickiness"] = stickiness.into();
        let mut level = loner(needs);
        level["agents"][0]["blackboard"] = json!({ "bed_free": false });
        let answer = answer(recorded(level, 30, &[]), "a", about("sleep"));
        assert_says(first_line(&answer), &["`sleep` scored best, and failed at", "`bed_free` was false"]);
    }
}

#[test]
fn a_picked_place_is_set_beside_the_runner_up_though_the_query_took_several_ticks() {
    let steps = [
        json!({ "type": "generate_places", "points": [[6, 5], [9, 5], [10, 5]] }),
        json!({ "id": "far", "type": "score_places", "weight": 2 }),
        json!({ "type": "wait", "seconds": 0.1 }),
        json!({ "id": "pick", "type": "pick_place", "into": "spot" }),
        wait("rest"),
    ];
    for question in [about("pick"), Question::Keys(vec!["spot".into()])] {
        assert_says(
            &answer(recorded(loner(parent("top", "sequence", steps.clone())), 20, &[]), "a", question),
            &[
                "Of 3 places, `pick` picked [10, 5] with 2, ahead of [9, 5] with 1.5.",
                "`far` gave it 2 against 1.5: by distance it measured 5 against 4.",
            ],
        );
    }
}

#[test]
fn the_branch_for_a_label_is_one_line_of_descent() {
    let both = [parent("left", "sequence", [wait("x")]), parent("right", "sequence", [wait("y")])];
    let world = recorded(loner(parent("top", "parallel", both)), 2, &[]).world_at(2);
    let branch: Vec<_> = world.task("a").unwrap().active_branch().into_iter().map(|id| id.as_str()).collect();
    assert_eq!(branch, ["top", "right", "y"]);
}

#[test]
fn a_walker_names_what_is_in_its_way() {
    let go = json!({ "id": "go", "type": "move_to", "target": [15, 5] });
    let walker =
        json!({ "id": "a", "at": [5, 5], "tree": { "root": parent("top", "selector", [go, wait("rest")]) } });
    let jam = json!({ "id": "c", "type": "crate", "at": [9, 5], "size": 1.8 });
    let tower = json!({ "id": "t", "at": [9.5, 5], "fixed": true });
    let asked = |is_walled: bool, props: &[&Plain], agents: &[&Plain], tick| {
        let walls = [json!({ "rect": [10, 0, 1, 4.5] }), json!({ "rect": [10, 5.5, 1, 4.5] })];
        let walls = if is_walled { &walls[..] } else { &[] };
        let level = json!({ "size": [20, 10], "walls": walls, "props": props, "agents": agents });
        answer(recorded(level, tick, &[]), "a", about("go"))
    };
    assert_says(&asked(false, &[&jam], &[&walker], 30), &["planned round the crate `c`."]);
    assert_says(
        &asked(true, &[&jam], &[&walker], 120),
        &["`go` is running", "the crate `c` is in the way, and there is no way round it."],
    );
    assert_says(
        &asked(true, &[&jam], &[&walker], 600),
        &["it is stuck on the way to [15, 5], as the crate `c` is in the way."],
    );
    assert_says(
        &asked(true, &[], &[&walker, &tower], 30),
        &["there is no way to [15, 5], as `t` is in the way."],
    );
}

#[test]
fn a_guard_who_cannot_walk_his_route_says_first_what_stops_him() {
    let walls = [json!({ "rect": [10, 0, 1, 4.5] }), json!({ "rect": [10, 5.5, 1, 4.5] })];
    let guard = json!({ "id": "a", "archetype": "guard", "at": [5, 5], "route": [[15, 5], [15, 8]] });
    let tower = json!({ "id": "t", "at": [9.5, 5], "fixed": true, "team": "guards" });
    let level = json!({ "size": [20, 10], "walls": walls, "agents": [guard, tower] });
    for tick in [60, 300, 301, 590] {
        let answer = answer(recorded(level.clone(), tick, &[]), "a", Question::Doing);
        assert_says(answer.lines().nth(1).unwrap(), &["`t` is in the way."]);
    }
}

#[test]
fn a_monster_says_which_foe_it_passed_over() {
    let pane = |rect: [f64; 4]| json!({ "rect": rect, "material": "glass" });
    let cage = [[11.0, 8.0, 3.0, 0.2], [11.0, 10.8, 3.0, 0.2], [11.0, 8.0, 0.2, 3.0], [13.8, 8.0, 0.2, 3.0]];
    let foe = |id: &str, at: [f64; 2]| json!({ "id": id, "at": at, "team": "player", "health": 1000 });
    let monster = json!({ "id": "m", "at": [9, 9.5], "archetype": "monster" });
    let agents = [monster, foe("caged", [12.5, 9.5]), foe("free", [15.0, 6.5])];
    let recording = recorded(json!({ "walls": cage.map(pane), "agents": agents }), 30, &[]);
    let answer = answer(recording, "m", Question::Keys(vec!["sense.target".into()]));
    assert_says(&answer, &["free", "It had found no way to caged, which was nearer."]);
}
