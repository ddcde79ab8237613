//! Any sequence of edits undoes to the start, redoes to the end, and survives a save.

use proptest::prelude::*;

use super::*;
use crate::{
    editor::{action::Action, canvas::Request, drafts::Way, editing::Attachment},
    seeded,
};

const FILE: &str = r#"// A tree with everything that an edit could lose.
{ "$schema": "tree.json", "kind": "tree", "name": "mind", "blackboard": { "mood": 1 }, // after
  "root": { "id": "top", "type": "random_selector", "children": [
    /* before */ { "type": "wait", "weight": 2, "mystery": [1, {}] },
    { "id": "both", "type": "sequence", "children": [{ "type": "nonsense", "children": [7] }, { "type": "check", "if": "mood" }] } ] },
  "detached": [{ "id": "spare", "type": "invert" }], "notes": [{ "text": "hello" }] }"#;

const CIRCUIT: &str = r#"// A tree with no branches: a circuit.
{ "$schema": "circuit.json", "kind": "circuit", // after
  "nodes": [/* before */ { "id": "a", "type": "input" }, { "type": "nonsense" }, { "id": "a", "type": "latch" }, 7,
    { "id": "out", "type": "output", "mystery": [1, {}] }],
  "wires": [["a", "out"], ["gone", "out"], ["short"]], "notes": [{ "text": "hello" }] }"#;

const ACTIONS: [Action; 13] = [
    Action::Delete,
    Action::Duplicate,
    Action::Unlink,
    Action::MakeRoot,
    Action::Earlier,
    Action::Later,
    Action::Collapse,
    Action::AddNote,
    Action::Tidy,
    Action::Turn,
    Action::Extract,
    Action::Undo,
    Action::Redo,
];

fn opened(folder: &TempDir, graph: &str) -> (Editor, Playback) {
    let (mut editor, playback) = game(folder.path(), "yard");
    editor.open(graph);
    (editor, playback)
}

fn edit(editor: &mut Editor, playback: &mut Playback, (kind, a, b): (usize, usize, usize)) {
    let cards = &editor.view.graph.cards;
    let id =
        |index: usize| cards.get(index % cards.len().max(1)).map_or(String::new(), |card| card.id.clone());
    let (one, other, at) = (id(a), id(b), Pos2::new(a as f32 * 7.3, b as f32 * -3.1));
    let is_circuit = editor.shows_circuit();
    let types =
        [["sequence", "invert", "wait", "set", "subtree"], ["and", "not", "latch", "input", "circuit"]];
    let (node_type, graph) = (types[usize::from(is_circuit)][b % 5], editor.view.graph.clone());
    let pin = |index: usize, is_output| {
        let pins = (0..graph.cards.len()).flat_map(|card| graph.pins(card));
        pins.filter(move |pin| pin.is_output == is_output).cycle().nth(index)
    };
    editor.view.canvas.selection = [one.clone()].into();
    match kind.checked_sub(ACTIONS.len()) {
        None if editor.can(ACTIONS[kind], playback) => {
            editor.perform(ACTIONS[kind], &Context::default(), playback)
        }
        None => {}
        Some(0) => editor.create(node_type, &Attachment::Alone, at),
        Some(step @ 1..=4) if is_circuit => {
            if let Some((from, to)) = pin(a, true).zip(pin(b, false)) {
                let request = if step == 1 { Request::Disconnect(to) } else { Request::Link { from, to } };
                editor.grant_in_circuit(request, &graph, playback);
            }
        }
        Some(1) => editor.create(node_type, &Attachment::Below(one), at),
        Some(2) => editor.create("timeout", &Attachment::Above(one), at),
        Some(3 | 4) => editor.link(&one, &other),
        Some(5) => {
            _ = editor.rearrange(|tree| graph_edit::move_items(tree, &[one, other].into(), at.to_vec2()))
        }
        Some(6) => editor.write(
            &Place::Node(one, vec!["while".to_owned()]),
            Some(format!("mood < {b} \"é").into()),
            playback,
        ),
        Some(7) => _ = editor.edit(|tree| graph_edit::rename_node(tree, &one, &format!("n{b}"))),
        Some(8) if b % 4 == 0 => editor.edit_surely(graph_edit::clear),
        Some(_) => {
            editor.view.canvas.selection.insert(other);
            if let Some(text) = editor.copied() {
                editor.paste(&text);
            }
        }
    }
    editor.settle(playback);
    playback.world.step(&[]);
}

proptest! {
    #![proptest_config(seeded(140))]

    #[test]
    fn any_edits_undo_to_the_start_and_survive_a_save(is_circuit: bool, edits in prop::collection::vec((0..ACTIONS.len() + 10, 0..50usize, 0..50usize), 1..40)) {
        let folder = folder(&[("levels/yard.json", level_file("mind".into()))]);
        save(&folder.path().join("graphs/trees/mind.json"), FILE).unwrap();
        save(&folder.path().join("graphs/circuits/mind.json"), CIRCUIT).unwrap();
        let graph = if is_circuit { "circuits/mind" } else { "mind" };
        let (mut editor, mut playback) = opened(&folder, graph);
        let text = |editor: &Editor| editor.draft().unwrap().document.source.text.clone();
        let start = text(&editor);
        for step in edits { edit(&mut editor, &mut playback, step); }
        let end = text(&editor);
        prop_assert!(["// A tree with", "// after", "$schema"].iter().all(|part| end.contains(part)));
        let ids: Vec<_> = graph_edit::nodes(editor.draft().unwrap().tree()).map(graph_edit::id_of).collect();
        prop_assert_eq!(ids.iter().collect::<std::collections::BTreeSet<_>>().len(), ids.len());

        let mut steps = 0;
        while editor.can_step_history(Way::Undo) {
            editor.step_history(Way::Undo, &mut playback);
            steps += 1;
        }
        prop_assert_eq!(text(&editor), start);
        for _ in 0..steps { editor.step_history(Way::Redo, &mut playback); }
        prop_assert_eq!(&text(&editor), &end);

        prop_assert!(editor.save_all());
        prop_assert_eq!(text(&opened(&folder, graph).0), end);
    }
}
