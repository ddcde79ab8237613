//! The inspector for the selected node or note.

use std::collections::BTreeSet;

use egui::{RichText, TextEdit, Ui, text::CursorRange};

use super::{
    field::{Row, field_row},
    nested,
};
use crate::{
    Intent, Place,
    canvas::Card,
    document::{Field, Json, Shape},
    graph_edit,
    kinds::{Shown, state_of},
    link::{NodeState, Outcome, Snapshot},
    panel_context::PanelContext,
    project::{Lesson, OpenGraph, Shelf},
    theme,
    widgets::{clipped_label, held_text, prose, row_label},
    words::sentence,
};

const COLUMN_WIDTH: f32 = 330.0;

#[derive(Debug, Default)]
pub struct NodeInspector {
    /// A note has just been added, and is to be typed into.
    pub has_new_note: bool,
}

impl NodeInspector {
    /// The selected node's type and help, beside the tabs.
    pub fn heading(ui: &mut Ui, cx: PanelContext) {
        super::transition::heading(ui, cx);
        let node = cx.sheet.selected_node(cx.project);
        if let Some(node_type) = node.and_then(|node| cx.kind().type_of(cx.project.vocabulary(), node)) {
            ui.separator();
            ui.label(RichText::new(&node_type.name).color(theme::GOLD));
            // A lesson has room for it below.
            if cx.lesson().is_none() {
                clipped_label(ui, RichText::new(&node_type.help).small().color(theme::FAINT));
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) {
        let Some((id, draft)) = cx.sheet.selected().zip(cx.draft()) else { return };
        if let Some(note) =
            graph_edit::note_index(id).and_then(|index| draft.root().items_of("notes").get(index))
        {
            self.note(ui, id, note, out);
        } else if let Some(node) = graph_edit::find(draft.root(), id) {
            match cx.lesson() {
                Some(lesson) => open_fields(ui, cx, lesson, draft.root(), node, out),
                None => fields(ui, cx, draft, node, out),
            }
        } else if let Some(card) = cx.sheet.graph.index_of(id) {
            borrowed(ui, cx, &cx.sheet.graph.cards[card], out);
        } else {
            super::transition::show(ui, cx, draft, out);
        }
    }

    fn note(&mut self, ui: &mut Ui, id: &str, note: &Json, out: &mut Vec<Intent>) {
        let mut text = note.text_of("text").unwrap_or("").to_owned();
        let mut field =
            TextEdit::multiline(&mut text).id(egui::Id::new(id)).desired_width(f32::INFINITY).show(ui);
        if std::mem::take(&mut self.has_new_note) {
            field.state.cursor.set_range(Some(CursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), field.response.id);
            field.response.request_focus();
        }
        if field.response.changed() {
            out.push(Intent::Write(Place::Node(id.to_owned(), vec!["text".to_owned()]), Some(text.into())));
        }
    }
}

/// A node of a subtree that is open in place. Its edits, and their history, belong to its own file.
fn borrowed(ui: &mut Ui, cx: PanelContext, card: &Card, out: &mut Vec<Intent>) {
    match super::graph::edit_elsewhere(card).zip(card.source.as_ref()) {
        _ if cx.lesson().is_some() => {
            _ = ui.colored_label(theme::FAINT, "This is a part of a subtree, and is fixed.")
        }
        Some((intent, graph)) => {
            out.extend(ui.button(format!("Edit {} in {graph}", card.title)).clicked().then_some(intent))
        }
        None => {
            _ = ui.label("Its tree is written inline. Double-click the subtree node above it to edit that.")
        }
    }
    if let Some(story) = cx.live().and_then(|snapshot| story(state_of(snapshot, &card.id)?, snapshot)) {
        ui.colored_label(theme::FAINT, story);
    }
}

/// What a node is doing, or else how it last ended.
pub fn story(state: &NodeState, snapshot: &Snapshot) -> Option<String> {
    if state.running > 0 {
        return Some("Running".to_owned());
    }
    let result = state.result.as_ref()?;
    let what = match result.outcome {
        Outcome::Succeeded => "Succeeded",
        Outcome::Failed => "Failed",
        Outcome::Halted => "Halted",
        Outcome::Closed => "Its `while` was false",
    };
    let when = match snapshot.tick.saturating_sub(result.tick) {
        0 => "on this tick".to_owned(),
        ticks => format!("{} ago", snapshot.seconds(ticks)),
    };
    Some(format!(
        "{what} {when}{}",
        result.reason.as_ref().map_or(String::new(), |reason| format!(": {reason}"))
    ))
}

fn fields(ui: &mut Ui, cx: PanelContext, draft: &OpenGraph, node: &Json, out: &mut Vec<Intent>) {
    let id = graph_edit::id_of(node);
    let findings: Vec<_> =
        draft.findings.iter().filter(|finding| finding.node.as_deref() == Some(id)).collect();
    let show = |ui: &mut Ui, (path, field): &(Vec<String>, Field), out: &mut Vec<Intent>| {
        let finding = findings
            .iter()
            .find(|it| it.field.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&path[0])));
        let path_parts: Vec<_> = path.iter().map(String::as_str).collect();
        let row = Row {
            label: path_parts.last().unwrap_or(&""),
            field,
            value: graph_edit::field(node, &path_parts).map(Json::to_plain),
            place: Place::Node(id.to_owned(), path.clone()),
            highlight: finding.map(|finding| theme::of_severity(finding.problem.severity)),
        };
        field_row(ui, cx, &row, out);
    };

    let (nested, flat): (Vec<_>, Vec<_>) =
        rows_of(cx, draft.root(), node).into_iter().partition(|(_, field)| nested::is_nested(&field.shape));
    // Curves come first, as under the other fields they would be out of sight in a small window.
    let (curves, nested): (Vec<_>, Vec<_>) =
        nested.into_iter().partition(|(_, field)| nested::has_curves(&field.shape));
    for field in &curves {
        show(ui, field, out);
    }
    // An expression or a curve needs the whole width.
    let (wide, narrow): (Vec<_>, Vec<_>) =
        flat.into_iter().partition(|(_, field)| matches!(field.shape, Shape::Expression | Shape::Curve));
    for field in &wide {
        show(ui, field, out);
    }
    let columns = ((ui.available_width() / COLUMN_WIDTH) as usize).clamp(1, 3);
    let per_column = (narrow.len() + 1).div_ceil(columns);
    ui.spacing_mut().item_spacing.x = 18.0;
    let new_id = ui.columns(columns, |columns| {
        for ui in columns.iter_mut() {
            ui.spacing_mut().item_spacing.x = 6.0;
        }
        let new_id = id_row(&mut columns[0], &cx.sheet.name, id);
        for (field, index) in narrow.iter().zip(1..) {
            show(&mut columns[index / per_column], field, out);
        }
        new_id
    });
    out.extend(new_id.map(|new| Intent::RenameNode(id.to_owned(), new)));
    ui.spacing_mut().item_spacing.x = 6.0;
    for field in &nested {
        show(ui, field, out);
    }

    for problem in findings.iter().map(|finding| &finding.problem) {
        ui.colored_label(
            theme::of_severity(problem.severity),
            format!("{} {}", sentence(&problem.message), sentence(&problem.remedy)),
        );
    }
    if let Some(story) = cx.live().and_then(|snapshot| story(snapshot.nodes.get(id)?, snapshot)) {
        ui.colored_label(theme::FAINT, story);
    }
}

/// In a lesson: what the node is for, and those of its fields that may be changed.
fn open_fields(
    ui: &mut Ui,
    cx: PanelContext,
    lesson: &dyn Lesson,
    root: &Json,
    node: &Json,
    out: &mut Vec<Intent>,
) {
    let id = graph_edit::id_of(node);
    let open = lesson.open_fields(&cx.sheet.name, id);
    let is_open = |name: &str| {
        open.iter().any(|it| it.split('.').next().is_some_and(|it| it.eq_ignore_ascii_case(name)))
    };
    for (path, field) in rows_of(cx, root, node).iter().filter(|(path, _)| is_open(&path[0])) {
        if field.name == "transitions" {
            ui.label("Drag from this state's edge to another state, to add a transition.");
            continue;
        }
        let parts: Vec<_> = path.iter().map(String::as_str).collect();
        let row = Row {
            label: parts.last().unwrap_or(&""),
            field,
            value: graph_edit::field(node, &parts).map(Json::to_plain),
            place: Place::Node(id.to_owned(), path.clone()),
            highlight: None,
        };
        super::lesson::open_row(ui, cx, lesson, &row, out);
    }
    let help = cx.kind().type_of(cx.project.vocabulary(), node).map(|it| it.help.as_str());
    if let Some(text) = node.text_of("note").or(help) {
        ui.label(prose(text, theme::TEXT, 14.0));
    }
    if let Some(story) = cx.live().and_then(|snapshot| story(snapshot.nodes.get(id)?, snapshot)) {
        ui.label(prose(&story, theme::FAINT, 14.0));
    }
}

/// Gives the id that has just been typed.
fn id_row(ui: &mut Ui, graph: &str, id: &str) -> Option<String> {
    let row = |ui: &mut Ui| {
        let label = row_label(ui, "id", theme::TEXT).on_hover_text("Its name on the canvas and in traces.");
        let field = held_text(ui, egui::Id::new(("id", graph, id)), id, ui.available_width() - 42.0);
        field.response.labelled_by(label.id);
        field.taken
    };
    ui.horizontal(row).inner
}

/// Each with its path: the node's parameters, what its graph adds, and anything else that the file gave it.
fn rows_of(cx: PanelContext, root: &Json, node: &Json) -> Vec<(Vec<String>, Field)> {
    let own = match cx.kind().type_of(cx.project.vocabulary(), node) {
        Some(node_type) => node_type.fields.clone(),
        None => vec![Field::optional("type", "What sort of node it is.", Shape::Id)],
    };
    let mut fields =
        cx.kind().fields(Shown { root, graph: &cx.sheet.graph, library: &Shelf(cx.project) }, node, own);
    fields.push(Field::optional("note", "For whoever reads the graph.", Shape::Text));

    let mut rows = Vec::new();
    for field in &fields {
        // A subtree has a row for each key that its tree offers.
        let (Shape::Map(value), Some(_)) = (&field.shape, node.get("tree").filter(|_| field.name == "with"))
        else {
            rows.push((vec![field.name.to_owned()], field.clone()));
            continue;
        };
        let entry = Field { bindable: true, shape: (**value).clone(), ..field.clone() };
        rows.extend(
            subtree_keys(cx, node, field.name)
                .into_iter()
                .map(|key| (vec![field.name.to_owned(), key], entry.clone())),
        );
    }
    let is_known = |key: &str| {
        fields
            .iter()
            .map(|field| field.name)
            .chain(["id", "type", "children"])
            .any(|name| name.eq_ignore_ascii_case(key))
    };
    let stray = Field::optional(
        "",
        "This node has no such field. Remove it from the menu on the right.",
        Shape::Value,
    );
    let strays = node.members().iter().filter(|member| !is_known(&member.key));
    rows.extend(strays.map(|member| (vec![member.key.clone()], stray.clone())));
    rows
}

/// The keys that a `subtree` node sets, and those that its tree offers.
fn subtree_keys(cx: PanelContext, node: &Json, field: &str) -> BTreeSet<String> {
    let named = node.text_of("tree").and_then(|name| cx.project.graphs().get(name));
    let inner = named.map(OpenGraph::root).or(node.get("tree"));
    let offered = inner.into_iter().flat_map(|inner| [inner.get("blackboard"), inner.get("keys")]);
    let declared =
        offered.chain([node.get(field)]).flatten().flat_map(Json::members).map(|member| member.key.clone());
    let used = named.into_iter().flat_map(|draft| &draft.keys).map(|key| key.to_string());
    declared.chain(used).filter(|key| key != "note").collect()
}
