//! Any sequence of edits undoes to the start, redoes to the end, and survives a save.

use glassmind_editor::{Attachment, Place, canvas::Gesture, kinds::Shown, project::Shelf};
use proptest::prelude::*;

use super::*;
use crate::seeded;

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
    editor.nodes.open(&mut editor.workspace, graph);
    (editor, playback)
}

fn act(editor: &mut Editor, playback: &mut Playback, intent: Intent) {
    editor.nodes.act(&Context::default(), &mut editor.workspace, intent);
    editor.settle(playback);
}

fn edit(editor: &mut Editor, playback: &mut Playback, (kind, a, b): (usize, usize, usize)) {
    let cards = &editor.nodes.sheet.graph.cards;
    let id =
        |index: usize| cards.get(index % cards.len().max(1)).map_or(String::new(), |card| card.id.clone());
    let (one, other, at) = (id(a), id(b), Pos2::new(a as f32 * 7.3, b as f32 * -3.1));
    let is_circuit = editor.nodes.sheet.kind().file_kind() == FileKind::Circuit;
    let types =
        [["sequence", "invert", "wait", "set", "subtree"], ["and", "not", "latch", "input", "circuit"]];
    let (node_type, graph) = (types[usize::from(is_circuit)][b % 5], editor.nodes.sheet.graph.clone());
    let pin = |index: usize, is_output| {
        let pins = (0..graph.cards.len()).flat_map(|card| graph.pins(card));
        pins.filter(move |pin| pin.is_output == is_output).cycle().nth(index)
    };
    editor.nodes.sheet.canvas.selection = [one.clone()].into();
    let create = |node_type: &str, attachment| Some(Intent::Create(node_type.to_owned(), attachment, at));
    let intent = match kind.checked_sub(ACTIONS.len()) {
        None => Some(Intent::Perform(ACTIONS[kind])),
        Some(0) => create(node_type, Attachment::Alone),
        Some(1) if !is_circuit => create(node_type, Attachment::Below(one)),
        Some(2) if !is_circuit => create("timeout", Attachment::Above(one)),
        Some(step @ 1..=4) => pin(a, true).zip(pin(b, false)).and_then(|(from, to)| {
            let gesture = if step == 1 { Gesture::Disconnect(to) } else { Gesture::Link { from, to } };
            let shown =
                Shown { root: editor.draft()?.root(), graph: &graph, library: &Shelf(&editor.workspace) };
            editor.nodes.sheet.kind().interpret(shown, gesture, at)
        }),
        Some(5) => {
            editor.nodes.sheet.canvas.selection.insert(other);
            Some(Intent::Move(at.to_vec2()))
        }
        Some(6) => Some(Intent::Write(
            Place::Node(one, vec!["while".to_owned()]),
            Some(format!("mood < {b} \"é").into()),
        )),
        Some(7) => Some(Intent::RenameNode(one, format!("n{b}"))),
        Some(8) if b % 4 == 0 => Some(Intent::Perform(Action::Clear)),
        Some(_) => {
            editor.nodes.sheet.canvas.selection.insert(other);
            editor.nodes.sheet.copied(&editor.workspace).ok().map(Intent::Paste)
        }
    };
    if let Some(intent) = intent {
        act(editor, playback, intent);
    }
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
        let ids: Vec<_> = graph_edit::nodes(editor.draft().unwrap().root()).map(graph_edit::id_of).collect();
        prop_assert_eq!(ids.iter().collect::<std::collections::BTreeSet<_>>().len(), ids.len());

        let mut steps = 0;
        while editor.can(Action::Undo) {
            act(&mut editor, &mut playback, Intent::Perform(Action::Undo));
            steps += 1;
        }
        prop_assert_eq!(text(&editor), start);
        for _ in 0..steps { act(&mut editor, &mut playback, Intent::Perform(Action::Redo)); }
        prop_assert_eq!(&text(&editor), &end);

        prop_assert!(editor.workspace.save_all().is_ok());
        prop_assert_eq!(text(&opened(&folder, graph).0), end);
    }
}
