use super::*;
use crate::{Problems, Project, document::Document, project::Loader};

fn statue_level() -> Plain {
    json!({
        "player": { "at": [5, 5] },
        "props": [
            { "id": "statue", "type": "sign", "at": [6, 5] },
            { "id": "reeds", "type": "pickup", "ware": "reed", "count": 2, "at": [15, 5] },
            { "id": "lock", "type": "terminal", "at": [25, 5] },
            { "id": "wise", "type": "flag" },
            { "id": "gate", "type": "door", "rect": [30, 0, 1, 2] },
        ],
        "circuits": [{ "graph": "relay", "inputs": { "in": ["lock", "music"] }, "outputs": { "out": "gate" } }],
        "adventure": {
            "wares": [{ "id": "reed" }, { "id": "bone", "count": 1 }, { "id": "knife", "count": 1 }, { "id": "pipe" }, { "id": "flute" }, { "id": "coin" }],
            "recipes": [
                { "makes": "pipe", "needs": [{ "ware": "reed", "or": ["bone"] }, { "ware": "knife", "kept": true }] },
                { "makes": "flute", "needs": [{ "ware": "pipe", "or": ["bone"] }, "pipe"], "if": "wise" },
            ],
            "dialogues": [{ "id": "plea", "with": "statue", "start": [{ "line": "thanks", "if": "music" }], "lines": [
                { "id": "ask", "text": "Play.", "options": [
                    { "text": "How?", "once": true, "set": { "wise": true }, "next": "ask" },
                    { "text": "I see.", "if": "wise" },
                    { "text": "Here.", "take": { "flute": 1 }, "next": "thanks" },
                ] },
                { "id": "thanks", "text": "Thanks." },
            ] }],
            "quests": [{ "id": "music", "title": "Music", "start": "plea.ask", "fail": "player.dead", "give": { "coin": 3 }, "routes": [
                { "id": "play", "title": "Play", "steps": [{ "text": "Carve", "done": "pipe" }, { "text": "Give", "done": "plea.thanks" }] },
                { "id": "think", "title": "Think", "steps": [{ "text": "Solve", "done": "lock" }] },
            ] }],
        },
    })
}

/// Whether the world took the command.
fn obeys(world: &mut World, command: Command) -> bool {
    !world.step(&[command]).iter().any(|event| matches!(event, Event::Refused(_)))
}

fn use_at(world: &mut World, x: f64) {
    place_player(world, [x, 5.0]);
    world.step(&[Command::Interact]);
}

fn craft(recipe: &str, using: &[&str]) -> Command {
    Command::Craft { recipe: recipe.into(), using: using.iter().map(|&ware| ware.into()).collect() }
}

fn answers(world: &World) -> Vec<Command> {
    let words = &world.stage.terminal().unwrap().puzzle.words;
    let answer = |word: &crate::crossword::Placed| Command::Write {
        at: [word.x, word.y],
        across: word.across,
        text: word.word.to_lowercase(),
    };
    words.iter().map(answer).collect()
}

fn restored(world: &World) -> World {
    let saved = serde_json::to_string(&world.snapshot()).unwrap();
    World::restore(serde_json::from_str(&saved).unwrap(), crate::registry()).unwrap()
}

#[test]
fn options_unlock_by_signal_and_set_signals() {
    let mut world = world(statue_level());
    assert!(!obeys(&mut world, Command::Choose(1)));
    use_at(&mut world, 5.0);
    assert_eq!(world.state_line()["talk"]["options"], json!([1]));
    for command in [Command::Choose(2), Command::Choose(3), Command::Choose(9), Command::Continue] {
        assert!(!obeys(&mut world, command));
    }
    assert!(obeys(&mut world, Command::Choose(1)) && is_on(&world, "wise"));
    assert_eq!(restored(&world).state_line()["talk"]["options"], json!([2]));
}

#[test]
fn a_talk_ends_when_the_player_walks_off() {
    let mut world = world(statue_level());
    use_at(&mut world, 5.0);
    world.step(&[Command::Move(-Point::X)]);
    assert!(world.talk().is_some());
    run_until(&mut world, 1.0, |world| world.talk().is_none());
}

#[test]
fn a_pickup_is_taken_once() {
    let mut world = world(statue_level());
    for _ in 0..2 {
        use_at(&mut world, 14.0);
    }
    assert_eq!(world.signal("reed.count"), Some(2.0.into()));
}

#[test]
fn crafting_keeps_tools_and_uses_the_alternative_that_is_asked_for() {
    let mut world = world(statue_level());
    use_at(&mut world, 14.0);
    assert!(!obeys(&mut world, craft("pipe", &["coin"])));
    assert!(obeys(&mut world, craft("pipe", &["bone"])));
    assert!(!obeys(&mut world, craft("pipe", &["bone"])));
    assert_eq!(world.state_line()["inventory"], json!({ "knife": 1, "pipe": 1, "reed": 2 }));
}

#[test]
fn one_route_finishes_a_quest_with_steps_done_before_it_began() {
    let mut world = world(statue_level());
    use_at(&mut world, 14.0);
    assert!(obeys(&mut world, craft("pipe", &[])) && !obeys(&mut world, craft("flute", &[])));
    assert_eq!(world.state_line()["quests"]["music"]["state"], "unknown");
    use_at(&mut world, 5.0);
    // The one pipe is needed as itself, so the bone has to stand in for the other.
    for command in [Command::Choose(1), craft("flute", &[]), Command::Choose(3), Command::Continue] {
        assert!(obeys(&mut world, command));
    }
    run(&mut world, 5);
    let line = world.state_line();
    assert_eq!(line["quests"]["music"], json!({ "state": "done", "routes": ["play"] }));
    assert_eq!(line["inventory"], json!({ "coin": 3, "knife": 1, "reed": 1 }));
    assert!(is_on(&world, "gate"));
    use_at(&mut world, 5.0);
    assert_eq!(world.state_line()["talk"]["line"], "thanks");
}

#[test]
fn a_quest_fails_by_its_signal() {
    let mut world = world(statue_level());
    use_at(&mut world, 5.0);
    world.step(&[Command::Kill(PLAYER.into())]);
    assert_eq!(world.signal("music.failed"), Some(true.into()));
}

#[test]
fn a_half_done_crossword_is_restored_and_solving_it_opens_a_door() {
    let mut world = world(statue_level());
    use_at(&mut world, 24.0);
    let (mut answers, mut idle) = (answers(&world), world.clone());
    let Some(Command::Write { at, across, text }) = answers.pop() else { panic!() };
    let write = |text: &str| Command::Write { at, across, text: text.to_owned() };
    world.step(&answers);
    idle.step(&[]);
    assert_ne!(world.hash(), idle.hash());
    assert!(!obeys(&mut world, write(&"x".repeat(40))));
    assert!(obeys(&mut world, write(&"x".repeat(text.len()))) && !is_on(&world, "lock"));

    let mut copy = restored(&world);
    for world in [&mut world, &mut copy] {
        assert!(obeys(world, write(&text)) && is_on(world, "gate"));
        assert!(!obeys(world, write("_")));
    }
    assert_eq!(world.hash(), copy.hash());
}

#[test]
fn mistakes_in_an_adventure_are_named() {
    for (pointer, value, message) in [
        ("/adventure/recipes/0/needs/0/or/0", json!("bones"), "there is no ware \"bones\""),
        ("/adventure/recipes/1/makes", json!("pipe"), "\"pipe\" is used twice"),
        ("/adventure/recipes/1/if", json!("wize"), "nothing named \"wize\""),
        ("/adventure/dialogues/0/with", json!("statu"), "did you mean \"statue\""),
        ("/adventure/dialogues/0/id", json!("gate"), "\"gate\" is used twice"),
        ("/adventure/dialogues/0/start/0/if", json!("music.dome"), "has no signal \"dome\""),
        ("/adventure/dialogues/0/lines/0/options/0/next", json!("asc"), "there is no line"),
        ("/adventure/dialogues/0/lines/0/options/0/set", json!({ "reed": true }), "can be read, but not set"),
        ("/adventure/dialogues/0/lines/0/options/1/if", json!("signal.gate.on"), "write gate.on"),
        ("/adventure/dialogues/0/lines/0/options/1/if", json!("signal.wise"), "write wise"),
        ("/adventure/dialogues/0/lines/0/options/1", json!({ "text": "Go", "press": "gaet" }), "\"gate\"?"),
        ("/props/2", json!({ "type": "terminal", "at": [1, 1], "words": "w.txt" }), "and no .txt"),
        ("/adventure/quests/0/routes", json!([]), "can never be done"),
        ("/adventure/quests/0/routes/0/id", json!("done"), "already the name of a pin"),
        ("/adventure/quests/0/give", json!({ "gold": 1 }), "there is no ware \"gold\""),
        ("/adventure/quests/0/give", json!({ "coin": -1 }), "\"coin\" cannot be"),
        ("/adventure/wares/5", json!({}), "has no \"id\""),
        ("/adventure", json!("quest"), "there is no adventure named"),
        ("/props/1/ware", json!("read"), "there is no ware \"read\""),
        ("/props/2", json!({ "type": "terminal", "at": [1, 1], "words": "none" }), "no word list named"),
    ] {
        let mut json = statue_level();
        (json["kind"], json["size"]) = (json!("level"), json!([40, 40]));
        *json.pointer_mut(pointer).unwrap() = value;
        let mut problems = Problems::default();
        let document = Document::from_text("level.json", &json.to_string(), &mut problems).unwrap();
        assert!(Loader::new(&Project::built_in(crate::registry())).level(&document, &mut problems).is_none());
        assert!(problems.to_string().contains(message), "{pointer}: {problems}");
    }
}

#[test]
fn each_press_by_an_option_is_a_rise_of_an_input_a_flag_or_a_button() {
    for (target, is_set) in [("k.in", false), ("flag", false), ("flag", true), ("button", false)] {
        let mut world = world(json!({ "player": { "at": [5, 5] },
            "props": [{ "id": "sign", "type": "sign", "at": [6, 5] }, { "id": "flag", "type": "flag", "on": is_set },
                      { "id": "button", "type": "button", "at": [20, 5] }],
            "circuits": [{ "id": "k", "graph": "flip", "inputs": { "in": ["flag", "button"] } }],
            "adventure": { "dialogues": [{ "id": "talk", "with": "sign", "lines": [
                { "id": "hi", "text": "Hi", "options": [{ "text": "Flip", "press": target, "next": "hi" }] }] }] } }));
        use_at(&mut world, 5.0);
        let mut expected = false;
        for presses in [1, 1, 2, 3] {
            world.step(&vec![Command::Choose(1); presses]);
            world = restored(&world);
            run(&mut world, 8);
            expected ^= presses % 2 == 1;
            assert_eq!(world.signal("k.out"), Some(expected.into()), "{target}, {presses} at once");
        }
        assert!(!is_on(&world, "flag"));
    }
}

#[test]
fn a_refusal_to_craft_says_what_is_lacking() {
    let mut world = world(statue_level());
    let refuses = |world: &mut World, using: &[&str], reason: &str| {
        let events = world.apply(&[craft("pipe", using)]);
        assert!(matches!(&events[..], [Event::Refused(told)] if told.contains(reason)), "{events:?}");
    };
    refuses(&mut world, &["reed"], "the player has 0 of \"reed\", and \"pipe\" needs 1");
    refuses(&mut world, &["coin"], "\"coin\" is not an ingredient");
    assert!(obeys(&mut world, craft("pipe", &[])));
    refuses(&mut world, &[], "it needs 1 of \"reed\", or 1 of \"bone\"");
}
