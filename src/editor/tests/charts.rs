//! State machines as state charts.

use glassmind_editor::{
    Attachment, Intent,
    canvas::{Card, Gesture, Row, Start},
    kinds::Shown,
    project::Shelf,
};
use proptest::prelude::*;

use super::*;

fn state(mut node: Plain, transitions: Plain) -> Plain {
    node["transitions"] = transitions;
    node
}

/// `mind(calm, angry(charge, rest(sit, nap)))`, which is angry while `mood` is above 1.
fn machine() -> Plain {
    let charge = state(wait("charge"), json!([{ "to": "rest", "when": "mood > 2" }]));
    let rest = parent("rest", "sequence", [wait("sit"), wait("nap")]);
    let mut angry =
        parent("angry", "state_machine", [charge, state(rest, json!([{ "to": "calm", "after": 90 }]))]);
    angry["history"] = true.into();
    let calm = state(wait("calm"), json!([{ "to": "angry", "when": "mood > 1" }]));
    let mut mind =
        parent("mind", "state_machine", [state(angry, json!([{ "to": "calm", "when": "mood < 1" }])), calm]);
    mind["initial"] = "calm".into();
    tree_file(mind)
}

impl Desk {
    pub(super) fn shown(&self, id: &str) -> &Card {
        let graph = &self.editor().nodes.sheet.graph;
        &graph.cards[graph.index_of(id).unwrap_or_else(|| panic!("{id} is not on the canvas"))]
    }

    pub(super) fn rect(&self, id: &str) -> egui::Rect {
        self.editor().nodes.sheet.canvas.screen_rect(self.shown(id))
    }

    /// On its name, which for a box is not its middle.
    pub(super) fn title(&self, id: &str) -> Pos2 {
        self.rect(id).left_top() + Vec2::new(36.0, 12.0)
    }

    fn rim(&self, id: &str) -> Pos2 {
        self.rect(id).right_top() + Vec2::new(-16.0, -2.0)
    }

    fn arrow(&self, id: &str) -> Pos2 {
        let sheet = &self.editor().nodes.sheet;
        let arrow = sheet.graph.arrows.iter().find(|arrow| arrow.id == id).unwrap();
        sheet.canvas.screen_arrow(&sheet.graph, arrow).1.center()
    }

    /// Every transition in the file, as `from>to`.
    fn transitions(&self) -> String {
        let nodes = graph_edit::nodes(self.editor().draft().unwrap().root());
        let all = nodes.flat_map(|node| {
            let targets = node.items_of("transitions").iter().filter_map(|it| it.text_of("to"));
            targets.map(move |to| format!("{}>{to}", graph_edit::id_of(node)))
        });
        all.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn double_click(&mut self, at: Pos2) {
        self.harness.ctx.options_mut(|options| options.input_options.max_double_click_delay = 0.35);
        self.send(Event::PointerMoved(at));
        for pressed in [true, false, true, false] {
            self.button(at, PointerButton::Primary, pressed);
        }
        self.harness.run_steps(8);
    }

    /// Undoes one step, which must be all there was.
    fn undo_to_the_start(&mut self) {
        assert!(
            !self.editor().draft().unwrap().has_errors(),
            "{:?}",
            self.editor().draft().unwrap().findings
        );
        self.press(CTRL, Key::Z);
        assert!(!self.editor().draft().unwrap().is_dirty());
    }
}

const START: &str = "angry>calm charge>rest rest>calm calm>angry";

#[test]
fn states_are_boxes_within_boxes_and_no_label_covers_one() {
    let desk = Desk::with_tree(machine());
    assert!(
        desk.rect("mind").contains_rect(desk.rect("angry"))
            && desk.rect("angry").contains_rect(desk.rect("rest"))
    );
    assert!(!desk.rect("calm").intersects(desk.rect("angry")));
    let starts = ["calm", "angry", "charge", "rest"].map(|id| desk.shown(id).start);
    assert_eq!(starts, [Some(Start::Always), None, Some(Start::History), None]);
    let sheet = &desk.editor().nodes.sheet;
    let labels: Vec<_> = sheet.graph.arrows.iter().map(|arrow| arrow.label.join(" ")).collect();
    assert_eq!(labels, ["when mood < 1", "when mood > 2", "after 90 s", "when mood > 1"]);
    for arrow in &sheet.graph.arrows {
        let label = sheet.canvas.screen_arrow(&sheet.graph, arrow).1;
        assert!(["calm", "charge", "rest"].iter().all(|id| !desk.rect(id).intersects(label)));
    }
}

#[test]
fn the_active_states_glow_the_last_transition_is_lit_and_heat_counts_it() {
    let mut desk = Desk::with_tree(machine());
    assert!(desk.marks("calm").glows && desk.marks("calm").arrows.is_empty());
    desk.fill("mood", "3");
    assert_eq!(
        ["calm", "angry", "charge", "rest"].map(|id| desk.marks(id).glows),
        [false, true, false, true]
    );
    assert_eq!(["calm", "charge"].map(|id| desk.marks(id).arrows.len()), [0, 1]);
    assert!(matches!(desk.marks("rest").rows.unwrap().last(), Some(Row::Text(text, _)) if text == "▶ sit"));
    desk.click_on(&["⏸ Pause", "Heat"]);
    let tags = ["calm", "rest"].map(|id| desk.marks(id).arrows[0].tag.clone().unwrap());
    assert_eq!(tags, ["1×", "never"]);
}

#[test]
fn an_agent_that_is_chosen_in_play_shows_a_transition_that_fired_before() {
    let mut desk = Desk::with_tree(machine());
    desk.fill("mood", "1.5");
    for agent in [None, Some("ann".into())] {
        desk.harness.state_mut().editor.nodes.intents.push(Intent::Choose(agent));
        desk.harness.run_steps(4);
    }
    assert!(desk.marks("charge").glows && !desk.harness.state().playback.clock.paused);
    assert_eq!(desk.marks("calm").arrows.len(), 1);
}

#[test]
fn following_shows_the_active_states_tree_beside_the_chart() {
    let mut desk = Desk::with_tree(machine());
    desk.click_on(&["Follow"]);
    assert_eq!(desk.ids(), "mind angry charge rest calm");
    let chart = ["mind", "calm", "rest"].map(|id| desk.shown(id).rect);
    desk.fill("mood", "3");
    desk.harness.run_steps(3);
    assert_eq!(desk.ids(), "mind angry charge rest calm rest sit nap");
    assert_eq!(["sit", "nap"].map(|id| desk.marks(id).glows), [true, false]);
    assert_eq!(["mind", "calm", "rest"].map(|id| desk.shown(id).rect), chart);
    let sheet = &desk.editor().nodes.sheet;
    let inset = sheet.canvas.screen_rect(&sheet.graph.cards[5]);
    for rect in [inset, desk.rect("sit"), desk.rect("nap")] {
        assert!(!rect.intersects(desk.rect("mind")), "{rect} is on the chart");
        assert!(sheet.canvas.area.contains_rect(rect), "{rect} is out of view");
    }

    // The state is moved in its chart, and not by the card that repeats it.
    desk.drag(inset.center(), inset.center() + Vec2::Y * 15.0);
    assert!(!desk.editor().draft().unwrap().is_dirty());
    desk.drag(desk.title("rest"), desk.title("rest") + Vec2::Y * 15.0);
    assert!(desk.editor().draft().unwrap().root().get("layout").is_some_and(|it| it.get("rest").is_some()));
    desk.undo_to_the_start();
    desk.select("sit");
    desk.key(Key::Delete);
    assert_eq!((desk.outline().as_str(), desk.leaf("ann")), ("mind(angry(charge rest(nap)) calm)", "nap"));
    desk.undo_to_the_start();
    desk.key(Key::Escape);
    desk.fill("mood", "0");
    assert_eq!(desk.ids(), "mind angry charge rest calm");
}

#[test]
fn a_state_that_is_a_planner_says_its_step_and_goal_and_is_followed_into_its_plan() {
    let mut action = wait("fetch_flour_from_the_mill_by_the_river");
    action["gives"] = json!({ "fed": true });
    let mut planner = parent("work", "planner", [action]);
    planner["goals"] = json!([{ "id": "be_fed", "wants": { "fed": true }, "while": "mood > 0" }]);
    let mut desk = Desk::with_tree(tree_file(parent("mind", "state_machine", [planner])));
    let status = |desk: &Desk| {
        let rows = desk.marks("work").rows.unwrap();
        assert!(Card::width_for(rows.iter().cloned()) <= desk.shown("work").rect.width());
        Vec::from_iter(rows.into_iter().filter_map(|row| match row {
            Row::Text(text, _) => Some(text),
            _ => None,
        }))
    };
    assert_eq!(status(&desk), ["▶ fetch_flour_from_the_mill_by_the_river", "for be_fed"]);
    desk.click_on(&["Follow"]);
    let Editor { nodes, workspace, .. } = desk.editor();
    let inset = nodes.sheet.graph.cards.iter().position(|card| card.is_inset).unwrap();
    let rows = nodes.marks(workspace).swap_remove(inset).rows.unwrap();
    assert!(rows.iter().any(|row| matches!(row, Row::Bar(goal) if goal.remark == "pursued now")));
    desk.fill("mood", "0");
    assert_eq!(status(&desk), ["no plan:", "none is needed"]);
}

#[test]
fn an_arrow_is_drawn_edited_retargeted_and_deleted() {
    let mut desk = Desk::with_tree(machine());
    desk.drag(desk.rim("calm"), desk.title("rest"));
    assert_eq!((desk.transitions(), desk.leaf("ann")), (format!("{START} calm>rest"), "sit"));
    desk.harness.run_steps(6);
    desk.fill("when", "mood == 7");
    assert_eq!(desk.node("calm")["transitions"][1], json!({ "to": "rest", "when": "mood == 7" }));
    desk.key(Key::F);
    desk.drag(desk.arrow("calm.1"), desk.title("charge"));
    assert_eq!(desk.node("calm")["transitions"][1], json!({ "to": "charge", "when": "mood == 7" }));
    desk.click(desk.arrow("calm.1"));
    desk.key(Key::Delete);
    assert_eq!(desk.transitions(), START);
}

#[test]
fn an_arrow_dropped_on_free_room_makes_a_state_there() {
    let mut desk = Desk::with_tree(machine());
    let at = desk.rect("angry").right_bottom() - Vec2::new(16.0, 9.0);
    desk.drag(desk.rim("charge"), at);
    desk.pick("wait");
    assert_eq!(desk.outline(), "mind(angry(charge rest(sit nap) wait) calm)");
    assert_eq!(desk.node("charge")["transitions"][1], json!({ "to": "wait" }));
    desk.undo_to_the_start();
}

#[test]
fn a_renamed_state_keeps_its_arrows_and_its_start() {
    let mut desk = Desk::with_tree(machine());
    desk.click(desk.title("calm"));
    desk.fill("id", "serene");
    assert_eq!(desk.transitions(), START.replace("calm", "serene"));
    assert_eq!(desk.node("mind")["initial"], "serene");
    desk.undo_to_the_start();
}

#[test]
fn a_deleted_state_takes_its_tree_and_the_arrows_to_it() {
    let mut desk = Desk::with_tree(machine());
    for (id, outline, left) in [
        ("calm", "mind(angry(charge rest(sit nap)))", "charge>rest"),
        ("rest", "mind(angry(charge) calm)", "angry>calm calm>angry"),
        ("angry", "mind(calm)", ""),
    ] {
        desk.click(desk.title(id));
        desk.key(Key::Delete);
        assert_eq!((desk.outline().as_str(), desk.transitions().as_str()), (outline, left));
        desk.undo_to_the_start();
    }
}

#[test]
fn a_state_dragged_into_a_box_joins_it_and_one_moved_within_it_stays() {
    let mut desk = Desk::with_tree(machine());
    desk.drag(desk.title("calm"), desk.rect("angry").right_bottom() - Vec2::splat(12.0));
    assert_eq!(desk.outline(), "mind(angry(charge rest(sit nap) calm))");
    assert_eq!((desk.transitions().as_str(), &desk.node("mind")["initial"]), (START, &Plain::Null));
    assert!(desk.rect("angry").contains_rect(desk.rect("calm")));
    desk.undo_to_the_start();

    desk.key(Key::F);
    let before = ["rest", "charge"].map(|id| desk.shown(id).rect.min);
    desk.drag(desk.title("rest"), desk.title("rest") + Vec2::Y * 15.0);
    assert_eq!(desk.outline(), "mind(angry(charge rest(sit nap)) calm)");
    let moves = [desk.shown("rest").rect.min - before[0], desk.shown("charge").rect.min - before[1]];
    assert!(moves[0].y > 8.0 && moves[1] == Vec2::ZERO, "{moves:?}");
}

#[test]
fn copies_point_at_each_other_and_lose_arrows_that_would_lead_nowhere() {
    let mut desk = Desk::with_tree(machine());
    desk.click(desk.title("angry"));
    desk.press(CTRL, Key::D);
    assert_eq!(desk.transitions(), format!("{START} angry_2>calm charge_2>rest_2 rest_2>calm"));
    desk.undo_to_the_start();

    desk.click(desk.title("angry"));
    desk.send(Event::Copy);
    let (text, outside) =
        (desk.harness.state().clipboard.clone(), desk.rect("mind").left_top() - Vec2::splat(5.0));
    desk.send(Event::PointerMoved(outside));
    desk.send(Event::Paste(text));
    assert!(desk.outline().ends_with(") angry_2(charge_2 rest_2(sit_2 nap_2))"));
    assert_eq!(desk.transitions(), format!("{START} charge_2>rest_2"));
}

#[test]
fn a_state_opens_into_its_tree_and_keeps_its_name_as_that_grows_and_shrinks() {
    let mut desk = Desk::with_tree(machine());
    desk.double_click(desk.title("calm"));
    assert_eq!(desk.editor().nodes.sheet.graph.cards.len(), 1);
    desk.key(Key::I);
    desk.pick("sequence");
    desk.drag(desk.pin("calm", true), desk.grid());
    desk.pick("wait");
    assert_eq!(desk.outline(), "mind(angry(charge rest(sit nap)) calm(wait wait_2))");
    assert_eq!((desk.transitions().as_str(), desk.leaf("ann")), (START, "wait"));
    for id in ["wait_2", "calm"] {
        desk.select(id);
        desk.key(Key::Delete);
    }
    assert_eq!(desk.node("calm"), machine()["root"]["children"][1]);
    desk.click_on(&["⏴ Back to mind"]);
    assert!(desk.shown("mind").is_box && desk.editor().nodes.sheet.trail.is_empty());
    desk.press(CTRL, Key::F);
    desk.pick("nap");
    assert_eq!(desk.shown("rest").prefix, Some("state"));
}

#[test]
fn a_state_is_extracted_with_its_arrows_unless_one_inside_it_leads_out() {
    let mut desk = Desk::with_tree(machine());
    desk.click(desk.title("angry"));
    desk.press(CTRL, Key::E);
    assert!(desk.shows("has a transition to calm") && !desk.editor().draft().unwrap().is_dirty());
    desk.click(desk.title("rest"));
    desk.press(CTRL, Key::E);
    assert_eq!(
        (desk.outline().as_str(), desk.transitions().as_str()),
        ("mind(angry(charge rest) calm)", START)
    );
    desk.fill("mood", "3");
    assert!(matches!(desk.marks("rest").rows.unwrap().last(), Some(Row::Text(text, _)) if text == "▶ sit"));
}

#[test]
fn a_chart_keeps_its_places_over_a_save_and_a_restart() {
    let mut desk = Desk::with_tree(machine());
    desk.drag(desk.title("angry"), desk.title("angry") + Vec2::new(12.0, 25.0));
    let places = |desk: &Desk| ["mind", "calm", "angry", "charge", "rest"].map(|id| desk.shown(id).rect);
    let before = places(&desk);
    desk.press(CTRL, Key::S);
    assert_eq!(desk.errors(), Vec::<String>::new());
    assert!(desk.json("graphs/trees/mind.json")["layout"]["charge"].is_array());
    assert_eq!(places(&desk.restart()), before);
}

#[test]
fn a_mistake_in_the_file_is_not_swept_away_by_another_edit() {
    let mut desk = Desk::with_tree(machine());
    let mut faulty = machine();
    faulty["root"]["children"][1]["transitions"][0]["to"] = "agnry".into();
    desk.write("graphs/trees/mind.json", &faulty.to_string());
    desk.click(desk.title("rest"));
    desk.key(Key::Delete);
    assert_eq!(desk.transitions(), "angry>calm calm>agnry");
}

/// One of the ways to change a chart, chosen by three numbers.
fn change(editor: &mut Editor, (kind, a, b): (usize, usize, usize)) -> Option<Intent> {
    use Action::*;
    let graph = editor.nodes.sheet.graph.clone();
    let [one, other] = [a, b].map(|index| index % graph.cards.len().max(1));
    let (id, at) = (graph.cards.get(one)?.id.clone(), graph.cards[other].rect.center());
    editor.nodes.sheet.canvas.selection = [id.clone()].into();
    let shown = Shown { root: editor.draft()?.root(), graph: &graph, library: &Shelf(&editor.workspace) };
    let are_states = [one, other].iter().all(|&card| graph.cards[card].within.is_some());
    let actions =
        [Delete, Duplicate, Unlink, MakeRoot, MakeInitial, Later, Collapse, OpenState, Back, Tidy, Follow];
    match kind.checked_sub(actions.len()) {
        None => Some(Intent::Perform(actions[kind])),
        Some(0) => Some(Intent::RenameNode(id, format!("n{b}"))),
        Some(1) => {
            Some(Intent::Create(["repeat", "state_machine"][b % 2].to_owned(), Attachment::Above(id), at))
        }
        Some(2) => editor.nodes.sheet.copied(&editor.workspace).ok().map(Intent::Paste),
        Some(3) => graph.box_at(at).map(|it| Intent::MoveInto(graph.cards[it].id.clone(), Vec2::X * 40.0)),
        Some(_) if are_states && graph.outermost(one) == graph.outermost(other) => {
            editor.nodes.sheet.kind().interpret(shown, Gesture::Connect(one, other), at)
        }
        Some(_) => None,
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn no_edit_leaves_a_name_that_leads_nowhere(changes in prop::collection::vec((0..18usize, 0..50usize, 0..50usize), 1..25)) {
        let files = [("levels/yard.json", level_file("mind".into())), ("graphs/trees/mind.json", machine())];
        let folder = folder(&files);
        let (mut editor, mut playback) = game(folder.path(), "yard");
        editor.nodes.open(&mut editor.workspace, "mind");
        for step in changes {
            let Some(intent) = change(&mut editor, step) else { continue };
            editor.nodes.intents.push(intent);
            editor.nodes.carry_out(&Context::default(), &mut editor.workspace);
            editor.settle(&mut playback);
            let root = editor.draft().unwrap().root();
            let charts = graph_edit::states::charts(root);
            for node in graph_edit::nodes(root) {
                let chart = charts.get(graph_edit::id_of(node));
                for transition in node.items_of("transitions") {
                    prop_assert!(chart.is_some() && charts.get(transition.text_of("to").unwrap()) == chart);
                }
                let mut states = graph_edit::children(node).map(graph_edit::id_of);
                prop_assert!(node.text_of("initial").is_none_or(|initial| states.any(|id| id == initial)));
            }
        }
    }
}
