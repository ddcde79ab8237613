//! The inspector for the selected node or note.

use egui::{RichText, TextEdit, Ui, text::CursorRange};

use super::{
    field::{Row, row_label},
    typing::held_text,
    widgets::sentence,
};
use crate::{
    document::{Field, Json, Shape},
    editor::{Editor, clipped_label, editing::Place, graph_edit, theme},
    playback::Playback,
    tree::NodeType,
};

const HINTS: &str = "Select a node to edit it. Right-click the grid to create one.\n\
    Drag from a pin to link; let go on the grid to create a node there. Alt+click a pin to disconnect.\n\
    Drag a wire's number sideways to change the order. Shift+drag moves a whole branch.\n\
    Drag with the right or middle button to pan, and turn the wheel to zoom.";
const CIRCUIT_HINTS: &str = "Select a node to edit it. Right-click the grid to create one.\n\
    Drag from a pin to wire; let go on the grid to create a node there. Alt+click a pin or a wire to cut.\n\
    Click an input's switch to force it, and again to free it. Double-click a wire to put a node in it.\n\
    Click a wired prop in the world to see its circuit.";
const COLUMN_WIDTH: f32 = 330.0;

impl Editor {
    fn type_of(&self, node: &Json) -> Option<NodeType> {
        self.workspace.project.registry.node_type(node.text_of("type")?).cloned()
    }

    /// The selected node's type and help, beside the tabs.
    pub(super) fn node_heading(&self, ui: &mut Ui) {
        let node = self.draft().and_then(|draft| graph_edit::find(draft.tree(), &self.selected()?));
        let name = node.and_then(|node| node.text_of("type"));
        if let Some((name, (help, _))) = name.zip(name.and_then(|name| self.about(name))) {
            ui.separator();
            ui.label(RichText::new(name).color(theme::GOLD));
            clipped_label(ui, RichText::new(help).small().color(theme::FAINT));
        }
    }

    pub(super) fn node_inspector(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let Some((id, document)) = self.selected().zip(self.document()) else {
            let count = self.view.canvas.selection.len();
            let hints = if self.shows_circuit() { CIRCUIT_HINTS } else { HINTS };
            ui.colored_label(
                theme::FAINT,
                if count > 1 { format!("{count} selected.") } else { hints.to_owned() },
            );
            return;
        };
        let tree = &document.root;
        if let Some(note) = graph_edit::note_index(&id).and_then(|index| tree.items_of("notes").get(index)) {
            let mut text = note.text_of("text").unwrap_or("").to_owned();
            let mut field =
                TextEdit::multiline(&mut text).id(egui::Id::new(&id)).desired_width(f32::INFINITY).show(ui);
            if std::mem::take(&mut self.has_new_note) {
                field.state.cursor.set_range(Some(CursorRange::select_all(&field.galley)));
                field.state.store(ui.ctx(), field.response.id);
                field.response.request_focus();
            }
            if field.response.changed() {
                self.write(&Place::Node(id, vec!["text".to_owned()]), Some(text.into()), playback);
            }
            return;
        }
        let Some(node) = graph_edit::find(tree, &id) else { return };
        let fields = self.fields_of(node, tree);
        let findings: Vec<_> = self
            .draft()
            .iter()
            .flat_map(|draft| &draft.findings)
            .filter(|finding| finding.node.as_ref() == Some(&id))
            .collect();
        let problems: Vec<_> =
            findings.iter().map(|finding| (finding.field.clone(), finding.problem.clone())).collect();

        let mut show = |editor: &mut Self, ui: &mut Ui, (path, field): &(Vec<String>, Field)| {
            let problem = problems
                .iter()
                .find(|(name, _)| name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&path[0])));
            let path_parts: Vec<_> = path.iter().map(String::as_str).collect();
            let row = Row {
                label: path_parts.last().unwrap_or(&""),
                field,
                value: graph_edit::field(node, &path_parts).map(Json::to_plain),
                place: Place::Node(id.clone(), path.clone()),
                highlight: problem.map(|(_, problem)| theme::of_severity(problem.severity)),
            };
            editor.field_row(ui, &row, playback);
        };
        // An expression needs the whole width.
        let (wide, fields): (Vec<_>, Vec<_>) =
            fields.into_iter().partition(|(_, field)| field.shape == Shape::Expression);
        for field in wide.iter() {
            show(self, ui, field);
        }
        let columns = ((ui.available_width() / COLUMN_WIDTH) as usize).clamp(1, 3);
        let per_column = (fields.len() + 1).div_ceil(columns);
        ui.spacing_mut().item_spacing.x = 18.0;
        let mut new_id = None;
        ui.columns(columns, |columns| {
            for ui in columns.iter_mut() {
                ui.spacing_mut().item_spacing.x = 6.0;
            }
            new_id = self.id_row(&mut columns[0], &id);
            for (field, index) in fields.iter().zip(1..) {
                show(self, &mut columns[index / per_column], field);
            }
        });
        if let Some(new) = new_id {
            self.rename_node(&id, &new);
        }
        for (_, problem) in &problems {
            ui.colored_label(
                theme::of_severity(problem.severity),
                format!("{} {}", sentence(&problem.message), sentence(&problem.remedy)),
            );
        }
        let states = self.live.states(&self.current, &playback.world);
        if let Some(story) = states
            .get(id.as_str())
            .and_then(|state| if state.running > 0 { Some("Running") } else { state.story.as_deref() })
        {
            ui.colored_label(theme::FAINT, story);
        }
    }

    /// Gives the id that has just been typed.
    fn id_row(&self, ui: &mut Ui, id: &str) -> Option<String> {
        let row = |ui: &mut Ui| {
            let label =
                row_label(ui, "id", theme::TEXT).on_hover_text("Its name on the canvas and in traces.");
            let field =
                held_text(ui, egui::Id::new(("id", &self.current, id)), id, ui.available_width() - 42.0);
            field.response.labelled_by(label.id);
            field.taken
        };
        ui.horizontal(row).inner
    }

    /// Each with its path: the node's parameters, what its parent reads, and anything else that the file gave it.
    fn fields_of(&self, node: &Json, tree: &Json) -> Vec<(Vec<String>, Field)> {
        let own = node.text_of("type").and_then(|name| self.about(name)).map(|(_, fields)| fields);
        let mut fields = Vec::from_iter(
            own.is_none().then(|| Field::optional("type", "What sort of node it is.", Shape::Id)),
        );
        fields.extend_from_slice(own.unwrap_or_default());
        if self.shows_circuit() {
            let help = "Makes its signal one of the circuit's own, which the level can listen to.";
            fields
                .push(Field { default: Some(false.into()), ..Field::optional("notify", help, Shape::Bool) });
        } else {
            let help = "Tested before each tick. When it is false, the node is halted and fails.";
            fields.insert(0, Field::optional("while", help, Shape::Expression));
            let parent = graph_edit::parent_of(tree, graph_edit::id_of(node));
            fields.extend(
                parent
                    .and_then(|(parent, _)| self.type_of(parent))
                    .into_iter()
                    .flat_map(|parent| parent.child_fields),
            );
        }
        fields.push(Field::optional("note", "For whoever reads the graph.", Shape::Text));

        let is_known = |key: &str| {
            fields
                .iter()
                .map(|field| field.name)
                .chain(["id", "type", "children"])
                .any(|name| name.eq_ignore_ascii_case(key))
        };
        let strays = node.members().iter().filter(|member| !is_known(&member.key));
        let stray = Field::optional(
            "",
            "This node has no such field. Remove it from the menu on the right.",
            Shape::Value,
        );
        let strays: Vec<_> = strays.map(|member| (vec![member.key.clone()], stray.clone())).collect();
        let rows = fields.into_iter().flat_map(|field| match &field.shape {
            Shape::Map(value) => {
                let entry = Field { bindable: true, shape: (**value).clone(), ..field.clone() };
                self.subtree_keys(node, field.name)
                    .into_iter()
                    .map(|key| (vec![field.name.to_owned(), key], entry.clone()))
                    .collect()
            }
            _ => vec![(vec![field.name.to_owned()], field)],
        });
        rows.chain(strays).collect()
    }

    /// The keys that a `subtree` node sets, and those that its tree offers.
    fn subtree_keys(&self, node: &Json, field: &str) -> std::collections::BTreeSet<String> {
        let inner = node
            .get("tree")
            .and_then(|tree| tree.as_str().map_or(Some(tree), |name| Some(self.workspace.get(name)?.tree())));
        let offered = inner.into_iter().flat_map(|inner| [inner.get("blackboard"), inner.get("keys")]);
        let declared = offered
            .chain([node.get(field)])
            .flatten()
            .flat_map(Json::members)
            .map(|member| member.key.clone());
        let used = node
            .text_of("tree")
            .and_then(|name| self.workspace.get(name))
            .into_iter()
            .flat_map(|draft| &draft.keys);
        declared.chain(used.map(|key| key.to_string())).filter(|key| key != "note").collect()
    }
}
