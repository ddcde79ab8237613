//! Behaviour trees on the canvas.

mod cards;
mod chart;
mod layout;
mod linking;
mod looks;
mod marks;
mod planner;
mod utility;

use egui::{Pos2, Ui};

pub(crate) use self::marks::state_of;
use super::{Entry, GraphKind, Library, Runner, Shown, Traits, View};
use crate::{
    Action, Attachment, Commands, Intent, Layout, Plan,
    canvas::{Gesture, Graph, Hit, Marks},
    document::{Field, FileKind, Json, Shape, VERSION},
    graph_edit,
    link::{NodeDescription, Snapshot, Vocabulary},
    tree::NodeKind,
};

#[derive(Debug)]
pub struct Trees;

impl GraphKind for Trees {
    fn traits(&self) -> &'static Traits {
        &Traits {
            file_kind: FileKind::Tree,
            reference_field: "tree",
            runner: Runner::Agents,
            hints: "Select a node to edit it. Right-click the grid to create one.\n\
                Drag from a pin to link; let go on the grid to create a node there. Alt+click a pin to disconnect.\n\
                Drag a wire's number past a sibling to change the order. Shift+drag moves a whole branch.\n\
                In a state machine, drag from a state's edge to make a transition. Double-click a state to open it.\n\
                Drag with the right or middle button to pan, and turn the wheel to zoom.",
            label: |action| Some(action.label()),
        }
    }

    fn blank(&self, name: &str) -> Json {
        serde_json::json!({ "version": VERSION, "kind": "tree", "name": name }).into()
    }

    fn types<'a>(&self, vocabulary: &'a Vocabulary) -> &'a [NodeDescription] {
        &vocabulary.nodes
    }

    fn cards(&self, root: &Json, library: &dyn Library, view: &View) -> Graph {
        layout::lay_out(root, library, view)
    }

    fn palette(&self, vocabulary: &Vocabulary, attachment: &Attachment) -> Vec<Entry> {
        let needs_children = matches!(attachment, Attachment::Above(_) | Attachment::ParentOf(_));
        let mut types: Vec<_> = vocabulary.nodes.iter().filter_map(|node| Some((node, node.kind?))).collect();
        types.retain(|&(_, kind)| !needs_children || kind != NodeKind::Leaf);
        let is_second = |kind| matches!(attachment, Attachment::Above(_)) == (kind == NodeKind::Composite);
        types.sort_by_key(|&(node, kind)| {
            (kind == NodeKind::Leaf, kind != NodeKind::Leaf && is_second(kind), &node.category)
        });
        types.into_iter().map(|(node, kind)| Entry::of(node, &format!("{kind:?}"))).collect()
    }

    fn fields(&self, shown: Shown, node: &Json, mut own: Vec<Field>) -> Vec<Field> {
        let help = "Tested before each tick. When it is false, the node is halted and fails.";
        own.insert(0, Field::optional("while", help, Shape::Expression));
        let parent = graph_edit::parent_of(shown.root, graph_edit::id_of(node));
        if let Some(parent) = parent.and_then(|(parent, _)| self.type_of(shown.library.vocabulary(), parent))
        {
            own.extend_from_slice(&parent.child_fields);
        }
        own
    }

    fn attach(&self, shown: Shown, node: Json, attachment: Attachment, at: Pos2) -> Plan {
        linking::attach(shown, node, attachment, at)
    }

    fn is_linked(&self, root: &Json, id: &str) -> bool {
        graph_edit::parent_of(root, id).is_some()
    }

    fn unlink(&self, id: String) -> Plan {
        Plan::new(Layout::Kept, move |tree| graph_edit::unlink(tree, &id))
    }

    fn interpret(&self, shown: Shown, gesture: Gesture, at: Pos2) -> Option<Intent> {
        chart::interpret(shown.graph, gesture, at).or_else(|| linking::interpret(shown, gesture))
    }

    fn menu(
        &self,
        ui: &mut Ui,
        shown: Shown,
        (hit, _): (Hit, Pos2),
        commands: &Commands,
        out: &mut Vec<Intent>,
    ) {
        use Action::*;
        if let Hit::Arrow(_) = hit {
            return commands.menu_items(ui, &[&[Delete]], out);
        }
        let Some(card) = hit.card() else {
            return commands.menu_items(ui, &[&[InsertDecorator], &[Earlier, Later], &[Unlink]], out);
        };
        if commands.can(MakeRoot) {
            linking::link_menu(ui, shown, card, out);
        }
        let mut fitting = vec![
            MakeInitial,
            OpenState,
            InsertDecorator,
            Earlier,
            Later,
            Unlink,
            MakeRoot,
            OpenSubtree,
            Extract,
            Collapse,
        ];
        fitting.retain(|&action| commands.can(action));
        commands.menu_items(ui, &[&fitting, &[SelectBranch, Copy, Duplicate, Delete]], out);
        if commands.is_lesson {
            return;
        }
        ui.separator();
        ui.menu_button("Debug", |ui| {
            commands.menu_items(
                ui,
                &[&[Breakpoint, BreakpointForAny], &[ForceSuccess, ForceFailure, Unforce]],
                out,
            )
        });
    }

    fn mark(&self, graph: &Graph, snapshot: &Snapshot, has_agent: bool, marks: &mut [Marks]) {
        marks::mark(graph, snapshot, has_agent, marks);
    }
}
