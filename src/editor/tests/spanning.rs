//! Changes that span files.

use super::{
    tools::{YARD, at},
    *,
};

const MIND: &str = "graphs/trees/mind.json";
const WORKSHOP: &str = "levels/workshop.json";

fn scenario(level: Plain) -> Plain {
    json!({ "kind": "scenario", "level": level, "ticks": 1, "expect": [{ "agent": "ann", "in": "first" }] })
}

impl Desk {
    /// On the circuit of the shrine's gate, which two other things share.
    pub(super) fn at_relay(folder: TempDir) -> Self {
        let mut desk = Self::start_level(folder, "workshop");
        let Game { editor, playback, .. } = desk.harness.state_mut();
        editor.choose_prop("shrine_gate", &playback.world);
        desk.harness.run_steps(3);
        desk
    }

    fn outputs_of(&self, instance: &str) -> Vec<&str> {
        self.world()
            .stage
            .circuits
            .instance(instance)
            .unwrap()
            .bindings
            .outputs
            .keys()
            .map(|port| port.as_str())
            .collect()
    }

    pub(super) fn give_tree(&mut self, name: &str) {
        self.click_on(&["Tree"]);
        let trees = self.editor().workspace.catalogue(crate::document::FileKind::Tree);
        let first =
            trees.into_iter().filter(|(name, _)| !name.contains('#')).min_by_key(|it| it.1 == "built in");
        self.scroll_and_click(&first.unwrap().0, name);
    }
}

#[test]
fn a_trees_rename_reaches_every_level_wherever_it_is_and_an_unsaved_draft() {
    let level = level_file("mind".into());
    let others = ["levels/act2/cave.json", "porch.json"];
    let mut desk = Desk::start(folder(&[
        (YARD, level_file("idle".into())),
        (others[0], level.clone()),
        (others[1], level.clone()),
        ("tests/scenarios/inline.json", scenario(level.clone())),
        ("other/levels/own.json", level.clone()),
        ("other/graphs/trees/mind.json", sample()),
        (MIND, sample()),
    ]));
    desk.give_tree("mind");
    desk.fill("Graph Name", "brain");
    desk.press(CTRL, Key::S);
    assert!(others.iter().all(|file| desk.json(file) == level_file("brain".into())));
    assert_eq!(desk.json("tests/scenarios/inline.json"), scenario(level_file("brain".into())));
    assert_eq!(desk.json(YARD)["agents"][0]["tree"], "brain");
    assert_eq!((desk.json("other/levels/own.json"), desk.errors()), (level, Vec::new()));
}

#[test]
fn a_spawned_agent_is_given_a_tree_through_its_archetype_while_the_run_goes_on() {
    const IMP: &str = "assets/archetypes/imp.json";
    let summon = json!({ "type": "spawn", "archetype": "imp", "count": 2 });
    let mut level = level_file("idle".into());
    level["tree"] = json!({ "root": parent("script", "sequence", [summon, wait("rest")]) });
    let imp = json!({ "kind": "archetype", "tree": "idle" });
    let mut desk = Desk::start(folder(&[(YARD, level.clone()), (MIND, sample()), (IMP, imp)]));
    desk.harness.run_steps(30);
    let imps =
        Vec::from_iter(desk.world().agent_ids().filter(|id| id.starts_with("imp")).map(crate::Id::from));
    let trees = |desk: &Desk| Vec::from_iter(imps.iter().map(|id| desk.tree_of(id).to_owned()));
    desk.harness
        .state_mut()
        .editor
        .nodes
        .intents
        .push(glassmind_editor::Intent::Choose(Some(imps[0].clone())));
    desk.harness.run_steps(3);
    let tick = desk.world().tick();
    desk.give_tree("mind");
    assert_eq!(trees(&desk), ["mind", "mind"]);
    assert!(desk.world().tick() > tick && desk.shows("The archetype imp now has the tree mind"));
    desk.press(CTRL, Key::Z);
    assert_eq!(trees(&desk), ["idle", "idle"]);
    desk.give_tree("mind");
    desk.press(CTRL, Key::S);
    assert_eq!((&desk.json(IMP)["tree"], desk.json(YARD)), (&json!("mind"), level));
    assert_eq!((trees(&desk), desk.errors()), (vec!["mind".to_owned(); 2], Vec::new()));
}

#[test]
fn with_one_read_only_user_nothing_of_a_rename_is_saved() {
    let sage = "assets/archetypes/sage.json";
    let mut desk = Desk::new();
    desk.write(sage, r#"{ "kind": "archetype", "tree": "mind" }"#);
    let mut permissions = std::fs::metadata(desk.path(sage)).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path(sage), permissions).unwrap();
    desk.fill("Graph Name", "brain");
    desk.press(CTRL, Key::S);
    assert!(desk.shows("sage.json: the file is read-only") && desk.tree_of("ann") == "brain");
    assert!(desk.path(MIND).exists() && !desk.path("graphs/trees/brain.json").exists());
    assert_eq!(desk.json(YARD), level_file("mind".into()));
}

#[test]
fn a_rename_may_change_only_the_letter_case() {
    let mut desk = Desk::new();
    desk.fill("Graph Name", "Mind");
    desk.press(CTRL, Key::S);
    let names: Vec<_> =
        std::fs::read_dir(desk.path("graphs/trees")).unwrap().map(|it| it.unwrap().file_name()).collect();
    assert_eq!((names, desk.tree_of("ann")), (vec!["Mind.json".into()], "Mind"));
}

#[test]
fn a_rewind_to_before_a_rename_shows_the_same_run_under_the_new_names() {
    let mut desk = Desk::start_level(folder(&[]), "courtyard");
    desk.harness.run_steps(90);
    let line = |desk: &Desk, tick| {
        let mut line = desk.harness.state().playback.timeline.recording.world_at(tick).state_line();
        line["hash"].take();
        line.to_string()
    };
    let (end, agent) = (desk.world().tick(), desk.editor().nodes.chosen().unwrap().clone());
    let before = line(&desk, end);
    desk.fill("Graph Name", "sentinel");
    desk.press(CTRL, Key::O);
    desk.pick("guard_glance");
    desk.fill("Graph Name", "peek");
    assert_eq!(line(&desk, end).replace("sentinel", "guard"), before.replace("sentinel", "guard"));
    desk.harness.state_mut().playback.seek(5);
    desk.harness.run_steps(2);
    let tree = desk.world().task(&agent).unwrap().tree();
    assert!(tree.name().as_str() == "sentinel" && tree.nodes_from("peek").count() > 0);
    assert!(!desk.harness.state().playback.timeline.is_what_if());
}

#[test]
fn a_ports_rename_and_its_undo_reach_the_run_and_every_level() {
    let hall = |port: &str| {
        let wire = json!({ "id": "w", "graph": "relay", "inputs": { "in": "a" }, "outputs": { port: "b" } });
        let props = json!([{ "id": "a", "type": "lever", "at": [2, 2] }, { "id": "b", "type": "flag" }]);
        json!({ "kind": "level", "size": [9, 9], "props": props, "circuits": [wire], "win": format!("w.{port}") })
    };
    let outer = |port: &str| {
        let nodes =
            json!([{ "id": "r", "type": "circuit", "graph": "relay" }, { "id": "out", "type": "output" }]);
        json!({ "kind": "circuit", "nodes": nodes, "wires": [[format!("r.{port}"), "out"]] })
    };
    let mut desk = Desk::at_relay(folder(&[
        ("levels/hall.json", hall("out")),
        ("graphs/circuits/outer.json", outer("out")),
    ]));
    let tick = desk.world().tick();
    desk.select("out");
    desk.fill("id", "open");
    assert_eq!([desk.outputs_of("gate"), desk.outputs_of("chest")], [["open"], ["open"]]);
    desk.press(CTRL, Key::Z);
    desk.press(CTRL, Key::S);
    assert!(desk.outputs_of("gate") == ["out"] && !desk.path(WORKSHOP).exists());

    desk.press(CTRL, Key::Y);
    desk.press(CTRL, Key::S);
    assert!(desk.shows("workshop.json") && desk.world().tick() > tick);
    assert_eq!(
        (desk.json("levels/hall.json"), desk.json("graphs/circuits/outer.json")),
        (hall("open"), outer("open"))
    );
    assert_eq!(desk.errors(), [""; 0]);
}

#[test]
fn an_ids_rename_reaches_trees_the_guide_the_adventure_and_scenarios_and_spares_other_levels() {
    let tree = |id: &str| {
        let wait = json!({ "id": "first", "type": "wait_for_signal", "signal": format!("{id}.on"), "while": format!("not signal.{id}") });
        tree_file(parent("top", "sequence", [wait, json!({ "type": "move_to", "target": { "entity": id } })]))
    };
    let adventure = |id: &str| json!({ "kind": "adventure", "quests": [{ "id": "q", "title": "gate", "goal": format!("{id}.on"), "set": { id: false } }] });
    let level = |id: &str, tree: &str| {
        let mut level = level_file(tree.into());
        level["props"] = json!([{ "id": id, "type": "door", "rect": [20, 20, 2, 2] }]);
        level["guide"] = json!({ "prompts": [{ "text": format!("gate {{{id}.on}}"), "done": id }] });
        level
    };
    let test = |id: &str| json!({ "kind": "scenario", "level": "yard", "ticks": 1, "expect": [{ "if": format!("{id}.off") }] });
    let mut yard = level("gate", "mind");
    yard["adventure"] = "tale".into();
    let tale = "assets/adventures/tale.json";
    let files = [
        (YARD, yard),
        ("levels/hall.json", level("gate", "mind")),
        (MIND, tree("gate")),
        (tale, adventure("gate")),
        ("scenarios/t.json", test("gate")),
    ];
    let mut desk = Desk::start(folder(&files));
    desk.key(Key::F4);
    desk.click(at(21.0, 21.0));
    desk.fill("Id", "portal");
    desk.press(CTRL, Key::S);
    let mut wanted = level("portal", "mind_yard");
    wanted["adventure"] = "tale".into();
    assert_eq!((desk.json(YARD), desk.json("graphs/trees/mind_yard.json")), (wanted, tree("portal")));
    assert_eq!((desk.json(tale), desk.json("scenarios/t.json")), (adventure("portal"), test("portal")));
    assert_eq!(desk.json(MIND), tree("gate"));

    desk.press(CTRL, Key::Z);
    desk.press(CTRL, Key::S);
    for (file, json) in &files {
        assert_eq!(desk.read(file), json.to_string());
    }
    assert!(!desk.path("graphs/trees/mind_yard.json").exists());
}

#[test]
fn an_extraction_is_one_step_from_either_tree_and_a_save_takes_edited_subtrees_along() {
    const BOTH: &str = "graphs/trees/both.json";
    let mut desk = Desk::new();
    desk.select("both");
    desk.press(CTRL, Key::E);
    desk.key(Key::O);
    desk.press(CTRL, Key::Z);
    assert!(desk.outline() == "top(first both(second third))" && !desk.editor().has_unsaved_edits());

    desk.press(CTRL, Key::Y);
    desk.press(CTRL, Key::S);
    desk.select("both");
    desk.key(Key::O);
    desk.select("third");
    desk.key(Key::Delete);
    desk.press(Modifiers::ALT, Key::ArrowLeft);
    assert!(desk.shows("1 unsaved"));
    desk.press(CTRL, Key::S);
    assert!(desk.shows("both.json") && !desk.read(BOTH).contains("third"));

    desk.press(CTRL, Key::Z);
    desk.click_on(&["Cancel"]);
    assert_eq!(desk.outline(), "top(first both)");
    desk.press(CTRL, Key::Z);
    desk.click_on(&["Undo them all", "Save Graph"]);
    assert_eq!(desk.read(MIND), sample().to_string());
    assert!(!desk.path(BOTH).exists());
}

#[test]
fn an_undo_passes_later_edits_that_do_not_build_on_it() {
    let mut desk = Desk::new();
    desk.fill("Graph Name", "brain");
    desk.key(Key::F4);
    desk.drag(at(30.0, 10.0), at(30.0, 20.0));
    desk.click_on(&["Node Graph"]);
    desk.press(CTRL, Key::Z);
    assert_eq!(desk.drawn()["agents"][1], json!({ "id": "bob", "at": [30, 20], "tree": "mind" }));
}

#[test]
fn an_edit_to_a_shared_circuit_names_its_users_and_can_go_to_a_copy_for_one() {
    let mut desk = Desk::at_relay(folder(&[]));
    let (tick, before) =
        (desk.world().tick(), desk.world().stage.circuit_named("relay").unwrap().source().json.len());
    assert!(desk.shows("Shared by 3"));
    desk.click_with(desk.pin("in", true).lerp(desk.pin("out", false), 0.5), PointerButton::Secondary);
    desk.click_on(&["Insert a node…"]);
    desk.pick("not");
    assert!(desk.shows("Your edits change storehouse, chest and gate"));
    desk.click_on(&["Copy for gate alone"]);
    let circuit = |id| desk.world().stage.circuits.instance(id).unwrap().circuit().source();
    assert_eq!([circuit("gate").name.as_str(), circuit("chest").name.as_str()], ["relay_gate", "relay"]);
    assert!(
        circuit("chest").json.len() == before
            && circuit("gate").json.contains("\"not\"")
            && desk.world().tick() > tick
    );
    desk.press(CTRL, Key::S);
    assert!(desk.read(WORKSHOP).contains("relay_gate") && !desk.path("graphs/circuits/relay.json").exists());
    assert_eq!(desk.errors(), [""; 0]);
}

#[test]
fn the_tree_drop_down_is_an_edit_to_the_level() {
    let mut desk = Desk::new();
    // As in the window, the clock is far from 0 when the level is entered.
    desk.harness.run_steps(300);
    desk.play("yard");
    let tick = desk.world().tick();
    desk.give_tree("idle");
    assert_eq!([desk.tree_of("ann"), desk.tree_of("bob")], ["idle", "mind"]);
    desk.press(CTRL, Key::Z);
    assert!(desk.tree_of("ann") == "mind" && desk.world().tick() > tick);
    desk.press(CTRL, Key::Y);
    desk.click_on(&["Graph", "Save all"]);
    assert!(!desk.path("graphs/trees/idle.json").exists());
    assert_eq!(desk.restart().tree_of("ann"), "idle");
}

#[test]
fn a_spawned_agents_tree_is_that_of_its_kind_and_of_those_to_come() {
    let nest = json!({ "id": "nest", "type": "spawner", "at": [20, 20], "archetype": "brawler", "on": true, "interval": 3 });
    let mut desk =
        Desk::start(folder(&[(YARD, json!({ "kind": "level", "size": [40, 40], "props": [nest] }))]));
    desk.click_on(&["brawler_1"]);
    desk.give_tree("idle");
    desk.harness.run_steps(200);
    assert_eq!([desk.tree_of("brawler_1"), desk.tree_of("brawler_2")], ["idle", "idle"]);
    desk.press(CTRL, Key::S);
    assert!(desk.json(YARD)["props"][0]["tree"] == "idle" && desk.world().tick() > 200);
}

#[test]
fn a_copy_takes_an_extraction_with_it() {
    let mut desk = Desk::new();
    desk.select("both");
    desk.press(CTRL, Key::E);
    desk.click_on(&["Copy for ann alone", "Save Graph"]);
    assert_eq!(
        (desk.read(MIND), desk.tree_of("ann"), desk.errors()),
        (sample().to_string(), "mind_ann", Vec::new())
    );
}

#[test]
fn a_save_follows_a_rename_into_a_file_written_since_and_keeps_a_file_that_is_needed_again() {
    let mut desk = Desk::new();
    desk.select("both");
    desk.press(CTRL, Key::E);
    desk.fill("Graph Name", "brain");
    desk.write("levels/late.json", &level_file("mind".into()).to_string());
    desk.press(CTRL, Key::S);
    assert_eq!(desk.json("levels/late.json"), level_file("brain".into()));

    desk.write("levels/later.json", &level_file("both".into()).to_string());
    while desk.editor().can(Action::Undo) {
        desk.press(CTRL, Key::Z);
    }
    desk.press(CTRL, Key::S);
    assert_eq!((desk.read(MIND), desk.errors()), (sample().to_string(), Vec::new()));
}

#[test]
fn the_director_an_action_and_a_letter_can_each_be_given_another_tree() {
    let level = json!({ "kind": "level", "tree": "idle", "grid": { "rows": ["....", ".m.m"], "legend": { "m": "monster" } },
        "player": { "at": [0.5, 0.5], "actions": { "wave": { "key": "x", "tree": "idle" } } } });
    let mut desk = Desk::start(folder(&[(YARD, level), (MIND, sample())]));
    for id in ["director", "player_wave", "monster_2"] {
        let Game { editor, playback, .. } = desk.harness.state_mut();
        editor.workspace.open("mind").unwrap();
        editor.assign(&id.into(), "mind", &playback.world);
        desk.harness.run_steps(3);
        assert_eq!(desk.tree_of(id), "mind", "{id}");
    }
    assert_eq!(desk.tree_of("monster_1"), "mind");
    let drafted = desk.editor().workspace.level().unwrap().content().root().to_plain();
    assert_eq!(drafted["grid"]["legend"]["m"], json!({ "archetype": "monster", "tree": "mind" }));
}
