//! Puzzles, played as the window plays them.

use super::*;
use crate::editor::{Solution, Standing};

/// It is won if `press` runs first. With more than one seed, it is lost on those that draw a low number.
fn chores(seeds: u64, luck: f64) -> Plain {
    let press = json!({ "id": "press", "type": "set", "key": "var.is_done", "value": format!("=random() >= {luck}") });
    let press = json!({ "id": "once", "type": "run_once", "children": [press] });
    let tree = json!({ "flow": "down", "root": parent("top", "reactive_selector", [wait("idle"), press]) });
    let freedoms = json!({ "of": "ann", "reorder": ["top"], "add_to": ["top"], "palette": [wait("nap")],
        "fields": { "idle": ["while"] }, "choices": { "while": ["false", "true"] } });
    let steps = json!([{ "text": "Click `idle`.", "node": "idle", "until": "selected" }, { "text": "Mend it.", "edits": 1 }]);
    json!({ "kind": "level", "size": [20, 20], "variables": { "is_done": false },
        "agents": [{ "id": "ann", "at": [5, 9], "tree": tree }, { "id": "bob", "at": [9, 19], "tree": sample() }],
        "win": "var.is_done", "lose": "level.time > 1",
        "puzzle": { "graphs": [freedoms], "budget": 2, "seeds": seeds, "steps": steps, "hints": ["One.", "Two."] } })
}

impl Desk {
    fn with_puzzle(level: Plain) -> Self {
        Self::on_puzzle(Arc::new(folder(&[("levels/yard.json", level)])), "yard", None)
    }

    fn on_puzzle(folder: Arc<TempDir>, level: &str, latest: Option<&Solution>) -> Self {
        let project = Project::open(folder.path(), crate::registry());
        let opened = project.open_puzzle(level, &mut Problems::default()).unwrap();
        let mut playback = Playback::new(World::new(&opened.0.level, opened.0.level.seed()));
        let editor = Editor::for_puzzle(&mut playback, opened, latest, None);
        Self::around(editor, playback, folder)
    }

    fn standing(&self) -> (Standing, usize) {
        self.editor().puzzle_status().map(|status| (status.standing, status.edits)).unwrap()
    }

    fn latest_solution(&self) -> Option<Solution> {
        self.harness.state().events.iter().rev().find_map(|event| match event {
            Asked::SolutionChanged(solution) => Some(solution.clone()),
            _ => None,
        })
    }

    fn solved_with(&self) -> Vec<usize> {
        let events = self.harness.state().events.iter();
        events
            .filter_map(|event| if let Asked::Solved { edits, .. } = event { Some(*edits) } else { None })
            .collect()
    }

    /// Until the puzzle is lost or solved.
    fn play_out(&mut self) -> Standing {
        for _ in 0..400 {
            self.harness.state_mut().playback.clock.speed = 4.0;
            self.harness.step();
            if matches!(self.standing().0, Standing::Lost | Standing::Solved) {
                break;
            }
        }
        self.standing().0
    }
}

#[test]
fn a_puzzle_is_lost_as_it_stands_and_solved_by_dragging_a_node_past_its_sibling() {
    let mut desk = Desk::with_puzzle(chores(1, 0.0));
    let file = desk.read("levels/yard.json");
    assert_eq!(desk.play_out(), Standing::Lost);
    assert!(desk.harness.state().playback.clock.paused && desk.shows("Click idle."));

    desk.drag(desk.card("once"), desk.card("idle"));
    assert_eq!((desk.outline().as_str(), desk.standing()), ("top(once(press) idle)", (Standing::Changed, 1)));
    assert!(!desk.shows("Click idle.") && !desk.shows("Mend it."));
    desk.press(CTRL, Key::S);
    desk.key(Key::Enter);
    assert_eq!((desk.play_out(), desk.solved_with()), (Standing::Solved, vec![1]));
    assert_eq!(desk.read("levels/yard.json"), file);

    desk.click_on(&["Reset"]);
    assert_eq!((desk.outline().as_str(), desk.standing()), ("top(idle once(press))", (Standing::Changed, 0)));
    assert!(desk.shows("Mend it."));
    desk.click_on(&["Best"]);
    assert_eq!(desk.standing().1, 1);
    desk.press(CTRL, Key::Z);
    assert_eq!(desk.standing().1, 0);
}

#[test]
fn a_win_that_was_steered_by_editing_counts_only_if_the_last_version_wins_from_the_start() {
    let mut level = chores(1, 0.0);
    level["win"] = json!("var.is_done and level.time > 1.5");
    level["lose"] = json!("level.time > 2");
    let mut desk = Desk::with_puzzle(level);
    desk.drag(desk.card("once"), desk.card("idle"));
    desk.press(CTRL, Key::Z);
    assert_eq!(desk.world().stage.signal("var.is_done"), Some(true.into()));
    assert_eq!((desk.play_out(), desk.solved_with()), (Standing::Lost, vec![]));
}

#[test]
fn a_solution_has_to_win_on_every_seed_and_is_tried_first_on_the_one_that_it_lost() {
    let outcomes = [0.0, 0.5].map(|luck| {
        let mut desk = Desk::with_puzzle(chores(8, luck));
        desk.select("idle");
        desk.click_on(&["false"]);
        desk.key(Key::Enter);
        let standing = desk.play_out();
        let round = (1..=8).find(|round| desk.shows(&format!("Run {round} of 8"))).unwrap();
        desk.key(Key::Enter);
        assert!(desk.shows(&format!("Run {round} of 8")));
        standing
    });
    assert_eq!(outcomes, [Standing::Solved, Standing::Lost]);
}

#[test]
fn only_what_the_puzzle_opens_is_shown_or_can_be_changed() {
    let mut desk = Desk::with_puzzle(chores(1, 0.0));
    desk.select("idle");
    assert!(desk.shows("Mend it.") && desk.shows("while"));
    for hidden in ["Save Graph", "Level", "Heat", "Why", "Timeline", "All agents", "seconds options"] {
        assert!(!desk.shows(hidden), "{hidden}");
    }
    desk.key(Key::Delete);
    assert!(desk.shows("idle has to stay"));
    desk.key(Key::F4);
    desk.click_on(&["nap", "nap", "nap"]);
    assert!(desk.shows("this puzzle allows 2") && !desk.editor().is_drawing());
    assert_eq!(desk.outline(), "top(idle once(press) nap nap_2)");

    let Game { editor, playback, .. } = desk.harness.state_mut();
    let edit = crate::link::Edit::Force { agent: "ann".into(), node: "idle".into(), succeeds: Some(false) };
    editor.nodes.intents.push(Intent::Ask(crate::link::Request::Edit(edit)));
    editor.play_seed(playback, 0);
    desk.harness.run_steps(4);
    assert!(desk.shows("cannot be done by hand") && desk.leaf("ann") == "idle");

    desk.click(Pos2::new(90.0, 190.0));
    desk.drag(desk.card("both"), desk.card("first"));
    assert_eq!(desk.outline(), "top(first both(second third))");
    desk.click_on(&["ann", "Hint"]);
    assert!(desk.outline().contains("nap") && desk.shows("One.") && !desk.shows("Two."));
}

#[test]
fn a_solution_comes_back_unless_the_puzzle_no_longer_allows_it() {
    let mut desk = Desk::with_puzzle(chores(1, 0.0));
    desk.drag(desk.widget("nap"), desk.card("idle") - Vec2::X * 40.0);
    let solution = desk.latest_solution().unwrap();
    let again = Desk::on_puzzle(desk.folder.clone(), "yard", Some(&solution));
    assert_eq!((again.outline().as_str(), again.leaf("ann")), ("top(nap idle once(press))", "nap"));

    let mut level = chores(1, 0.0);
    level["puzzle"]["graphs"][0]["palette"] = json!([wait("doze")]);
    desk.write("levels/yard.json", &level.to_string());
    assert!(desk.harness.state().events.contains(&Asked::PuzzleFileChanged));
    let again = Desk::on_puzzle(desk.folder.clone(), "yard", Some(&solution));
    assert!(again.shows("does not fit") && again.standing().1 == 0 && again.latest_solution().is_none());
}

#[test]
fn a_mind_is_built_from_nothing_by_clicking_the_palette() {
    let mut desk = Desk::on_puzzle(Arc::new(folder(&[])), "three_against_the_night", None);
    desk.click_on(&["drink", "fight"]);
    assert!(desk.shows("drink cannot hold other nodes"));
    desk.click_on(&["priorities", "fight"]);
    assert_eq!((desk.outline().as_str(), desk.standing().1), ("priorities(drink fight)", 3));
}

#[test]
fn a_puzzle_follows_the_renaming_of_its_nodes() {
    let mut desk = Desk::start(folder(&[("levels/yard.json", chores(1, 0.0))]));
    let Game { editor, .. } = desk.harness.state_mut();
    editor.workspace.rename_node("yard#ann", "idle", "rest").unwrap();
    desk.harness.state_mut().editor.workspace.save_all().unwrap();
    let puzzle = &desk.json("levels/yard.json")["puzzle"];
    assert_eq!(puzzle["graphs"][0]["fields"], json!({ "rest": ["while"] }));
    assert_eq!(puzzle["steps"][0], json!({ "text": "Click `rest`.", "node": "rest", "until": "selected" }));
    assert!(desk.errors().is_empty());
}

#[test]
fn a_gate_that_was_clicked_is_dragged_into_a_wire_and_delete_cuts_the_wire_that_is_pointed_at() {
    let mut desk = Desk::on_puzzle(Arc::new(folder(&[])), "moon_gate", None);
    let wires =
        |desk: &Desk| desk.editor().draft().unwrap().root().get("wires").unwrap().to_plain().to_string();
    let beside = |desk: &Desk, id| desk.pin(id, true) + Vec2::X * 16.0;
    desk.click_on(&["not"]);
    desk.drag(desk.card("not"), beside(&desk, "ogre_near"));
    assert!(wires(&desk).ends_with(r#"["ogre_near","not"],["not","both"]]"#), "{}", wires(&desk));
    desk.click(beside(&desk, "lever"));
    desk.key(Key::Delete);
    assert!(!wires(&desk).contains("lever") && desk.standing().1 == 2, "{}", wires(&desk));
}

#[test]
fn why_answers_for_the_graph_as_it_has_just_been_changed_in_a_pause() {
    let mut desk = Desk::on_puzzle(Arc::new(folder(&[])), "tea_for_two", None);
    desk.click_on(&["Why?"]);
    assert!(desk.shows("no action gives wood"));
    desk.click_on(&["buy_wood", "Why?"]);
    assert!(desk.shows("no action gives coins"));
}

#[test]
fn a_puzzle_that_teaches_why_has_its_timeline_on_a_phone() {
    let desk = Desk::on_puzzle(Arc::new(folder(&[])), "dithering_sentry", None).on_a_phone();
    assert!(desk.shows("One tick back"));
}
