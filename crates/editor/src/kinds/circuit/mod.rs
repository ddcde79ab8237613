//! Circuits on the canvas.

mod cards;
mod wiring;

use std::collections::{BTreeSet, HashMap};

use egui::{Button, Pos2, Ui};

use self::cards::end_of;
use super::{Entry, GraphKind, Library, Runner, Shown, Traits, View};
use crate::{
    Action, Attachment, Commands, Intent, Layout, Plan, Splice,
    canvas::{Gesture, Graph, Hit, Marks},
    circuit::{Role, format::OUTPUT},
    document::{Field, FileKind, Json, Shape, VERSION},
    graph_edit,
    link::{NodeDescription, Snapshot, Vocabulary},
    theme,
};

#[derive(Debug)]
pub struct Circuits;

/// Circuits have no order, no root and no agents.
fn label(action: Action) -> Option<&'static str> {
    use Action::*;
    match action {
        InsertDecorator | MakeRoot | Earlier | Later | Extract | Collapse | Turn => None,
        MakeInitial | OpenState | Follow => None,
        Breakpoint | BreakpointForAny | ForceSuccess | ForceFailure | Unforce => None,
        Unlink => Some("Disconnect"),
        OpenSubtree => Some("Open circuit"),
        SelectBranch => Some("Select all that it feeds"),
        other => Some(other.label()),
    }
}

/// A card's outputs, as wires name them.
fn outputs(graph: &Graph, card: usize) -> impl Iterator<Item = String> {
    graph.pins(card).filter(|pin| pin.is_output).map(|pin| end_of(graph, pin))
}

impl GraphKind for Circuits {
    fn traits(&self) -> &'static Traits {
        &Traits {
            file_kind: FileKind::Circuit,
            reference_field: "graph",
            runner: Runner::Instances,
            hints: "Select a node to edit it. Right-click the grid to create one.\n\
                Drag from a pin to wire; let go on the grid to create a node there. Alt+click a pin or a wire to cut.\n\
                Click an input's switch to force it, and again to free it. Double-click a wire to put a node in it.\n\
                Click a wired prop in the world to see its circuit.",
            label,
        }
    }

    fn blank(&self, name: &str) -> Json {
        serde_json::json!({ "version": VERSION, "kind": "circuit", "name": name, "nodes": [], "wires": [] })
            .into()
    }

    fn types<'a>(&self, vocabulary: &'a Vocabulary) -> &'a [NodeDescription] {
        &vocabulary.gates
    }

    fn cards(&self, root: &Json, library: &dyn Library, _: &View) -> Graph {
        cards::build(root, library)
    }

    fn palette(&self, vocabulary: &Vocabulary, attachment: &Attachment) -> Vec<Entry> {
        let mut types: Vec<_> = vocabulary.gates.iter().collect();
        if let Attachment::Wired(Splice { from, to, .. }) = attachment {
            types.retain(|gate| (from.is_none() || gate.has_input) && (to.is_none() || gate.name != OUTPUT));
        }
        types.sort_by_key(|gate| &gate.category);
        types.into_iter().map(|gate| Entry::of(gate, "")).collect()
    }

    fn fields(&self, _: Shown, _: &Json, mut own: Vec<Field>) -> Vec<Field> {
        let help = "Makes its signal one of the circuit's own, which the level can listen to.";
        own.push(Field { default: Some(false.into()), ..Field::optional("notify", help, Shape::Bool) });
        own
    }

    fn attach(&self, shown: Shown, node: Json, attachment: Attachment, at: Pos2) -> Plan {
        let splice = if let Attachment::Wired(splice) = attachment { splice } else { Splice::default() };
        wiring::splice(shown, node, splice, at)
    }

    fn is_linked(&self, _: &Json, _: &str) -> bool {
        true
    }

    fn unlink(&self, id: String) -> Plan {
        Plan::new(Layout::Kept, move |circuit| {
            graph_edit::wires::cut_from(circuit, |node| node == id);
            Ok(())
        })
    }

    fn interpret(&self, shown: Shown, gesture: Gesture, at: Pos2) -> Option<Intent> {
        wiring::interpret(shown, gesture, at)
    }

    fn menu(
        &self,
        ui: &mut Ui,
        shown: Shown,
        (hit, at): (Hit, Pos2),
        commands: &Commands,
        out: &mut Vec<Intent>,
    ) {
        use Action::*;
        let Hit::Wire(wire) = hit else {
            return commands.menu_items(
                ui,
                &[&[Unlink, OpenSubtree], &[SelectBranch, Copy, Duplicate, Delete]],
                out,
            );
        };
        // The file may have changed under the open menu.
        if wire >= shown.graph.wires.len() {
            return ui.close_menu();
        }
        for (label, keys, gesture) in
            [("Insert a node…", "", Gesture::Open(hit)), ("Cut the wire", "Alt+click", Gesture::Cut(wire))]
        {
            if ui
                .add(Button::new(label).shortcut_text(crate::keymap::in_system_words(keys, ui.ctx())))
                .clicked()
            {
                out.extend(wiring::interpret(shown, gesture, at));
                ui.close_menu();
            }
        }
    }

    fn mark(&self, graph: &Graph, snapshot: &Snapshot, _: bool, marks: &mut [Marks]) {
        let Some(circuit) = &snapshot.circuit else { return };
        let mut captions: HashMap<&str, Vec<String>> = HashMap::new();
        for binding in &circuit.bindings {
            let signals = captions.entry(&binding.port).or_default();
            let word = if binding.role == Role::Input { "from" } else { "to" };
            signals.push(if signals.is_empty() {
                format!("{word} {}", binding.signal)
            } else {
                binding.signal.to_string()
            });
        }
        for (index, (card, marks)) in graph.cards.iter().zip(marks).enumerate() {
            marks.outputs_on = outputs(graph, index).map(|end| circuit.on.contains(&end)).collect();
            marks.glows = if card.outputs == 0 {
                circuit.on.contains(&card.id)
            } else {
                marks.outputs_on.contains(&true)
            };
            marks.caption = captions.remove(card.id.as_str()).map(|signals| signals.join(", "));
            marks.tag = match (circuit.forced.contains(card.id.as_str()), marks.glows) {
                (true, _) => Some(("forced".to_owned(), theme::GOLD)),
                (false, on) => on.then(|| ("on".to_owned(), theme::RUNNING)),
            };
        }
    }

    fn pins(&self, graph: &Graph) -> Vec<String> {
        let mut pins = Vec::new();
        for (index, card) in graph.cards.iter().enumerate() {
            pins.extend(outputs(graph, index).chain((card.outputs == 0).then(|| card.id.clone())));
        }
        pins
    }

    /// A wire that names a node or a pin that is not there cannot be drawn, and so cannot be cut by hand.
    fn remedy(&self, shown: Shown) -> Option<(&'static str, Plan)> {
        let drawn: BTreeSet<_> = shown.graph.wires.iter().map(|wire| wire.entry).collect();
        let broken: BTreeSet<_> =
            (0..shown.root.items_of("wires").len()).filter(|place| !drawn.contains(place)).collect();
        (!broken.is_empty()).then(|| ("Remove the wires that lead nowhere", wiring::cut(broken)))
    }
}
