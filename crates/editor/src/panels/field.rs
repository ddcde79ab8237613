//! One labelled row: a value, and a menu that binds it to a key or changes its type.

use egui::{Align, Button, Color32, Layout, RichText, ScrollArea, Ui};
use serde_json::{Value as Plain, json};

use super::{curve, live, nested};
use crate::{
    Intent, Place,
    document::{Field, Json, Shape, id_fault},
    expr::Value,
    graph_edit,
    kinds::full_name,
    link::{KeyDescription, Plotted},
    panel_context::PanelContext,
    theme,
    tree::{
        STATE_MACHINE,
        reader::{Written, accepted_types},
    },
    widgets::{Change, ExpressionField, Suggestion, ValueEditor, held_text, row_label, starting_value},
};

pub struct Row<'a> {
    pub label: &'a str,
    pub field: &'a Field,
    /// `None` if it is left out.
    pub value: Option<Plain>,
    pub place: Place,
    /// The label's colour, if it has a problem or has just changed.
    pub highlight: Option<Color32>,
}

/// Of the widget for the value at a place.
pub(super) fn id_of(cx: PanelContext, place: &Place) -> egui::Id {
    egui::Id::new((&cx.sheet.name, place))
}

pub(super) fn label_of(ui: &mut Ui, row: &Row) -> egui::Id {
    let color = row.highlight.unwrap_or(if row.value.is_some() { theme::TEXT } else { theme::FAINT });
    let label = row_label(ui, row.label, color);
    if row.field.help.is_empty() { label.id } else { label.on_hover_text(row.field.help).id }
}

pub(super) fn field_row(ui: &mut Ui, cx: PanelContext, row: &Row, out: &mut Vec<Intent>) {
    ui.push_id(id_of(cx, &row.place), |ui| {
        if nested::show(ui, cx, row, out) || curve::show(ui, cx, row, out) {
            return;
        }
        ui.horizontal(|ui| {
            let label = label_of(ui, row);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                value_and_menu(ui, cx, row, label, out)
            });
        });
    });
}

/// Fills what is left of a line, from right to left.
pub(super) fn value_and_menu(
    ui: &mut Ui,
    cx: PanelContext,
    row: &Row,
    label: egui::Id,
    out: &mut Vec<Intent>,
) {
    let menu = ui.menu_button("⏷", |ui| field_menu(ui, cx, row));
    menu.response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{} options", row.label))
    });
    if let (Place::Agent(_, key), Some(Plain::Number(_))) = (&row.place, &row.value) {
        live::plot_button(ui, cx, Plotted::Key(key.clone()), out);
    }
    let editor = ValueEditor { id: id_of(cx, &row.place), label };
    let edited = ui.with_layout(Layout::left_to_right(Align::Center), |ui| value(ui, cx, &editor, row));
    match menu.inner.flatten().or(edited.inner) {
        Some(Change::Set(value)) => out.push(Intent::Write(row.place.clone(), Some(value))),
        Some(Change::Remove) => out.push(Intent::Write(row.place.clone(), None)),
        Some(Change::PickPoint) => out.push(Intent::PickPoint(row.place.clone())),
        None => {}
    }
}

fn field_menu(ui: &mut Ui, cx: PanelContext, row: &Row) -> Option<Change> {
    let field = row.field;
    let old = row.value.as_ref().or(field.default.as_ref());
    let mut choices: Vec<(String, Change)> = Vec::new();
    let mut offer = |label: &str, value: Plain| choices.push((label.to_owned(), Change::Set(value)));
    match &field.shape {
        Shape::Value => {
            let kinds = [
                ("Boolean", json!(true)),
                ("Number", json!(0)),
                ("Text", json!("")),
                ("Point", json!([0, 0])),
                ("List", json!([])),
            ];
            for (label, value) in
                kinds.into_iter().chain([("Entity", json!({ "entity": "player" })), ("Null", json!(null))])
            {
                offer(label, value);
            }
        }
        _ if names_a_state(field) => {
            for id in states(cx) {
                offer(id, json!(id));
            }
        }
        Shape::Target => offer("Entity", json!({ "entity": "player" })),
        Shape::Reference(kind) => {
            for name in cx
                .project
                .catalogue(*kind)
                .keys()
                .filter(|name| full_name(*kind, name) != cx.sheet.name && !name.contains('#'))
            {
                offer(name, json!(name));
            }
        }
        shape if field.bindable => offer(
            "Constant",
            field
                .default
                .clone()
                .filter(|default| !default.is_string())
                .unwrap_or_else(|| starting_value(shape)),
        ),
        _ => {}
    }
    for name in cx.project.names_for(field) {
        offer(&name, json!(name));
    }
    if field.bindable {
        offer("Expression", format!("={}", old.map_or(String::new(), as_expression)).into());
    }
    if matches!(field.shape, Shape::Point | Shape::Target | Shape::Value) {
        choices.push(("Pick a point in the world".to_owned(), Change::PickPoint));
    }
    if row.value.is_some() && !field.required {
        choices.push((
            if field.default.is_some() { "Reset to default" } else { "Remove" }.to_owned(),
            Change::Remove,
        ));
    }
    ui.set_min_width(210.0);
    let list = |ui: &mut Ui| {
        let chosen = choices
            .into_iter()
            .filter(|(label, _)| ui.button(label).clicked())
            .map(|(_, change)| change)
            .last();
        chosen.or(key_choices(ui, cx, field, old).map(Change::Set))
    };
    ScrollArea::vertical().max_height(380.0).show(ui, list).inner.inspect(|_| ui.close_menu())
}

fn names_a_state(field: &Field) -> bool {
    field.shape == Shape::Id && matches!(field.name, "to" | "initial")
}

/// Those of the outermost machine that the selected node is in, or is.
fn states<'a>(cx: PanelContext<'a>) -> Vec<&'a str> {
    let Some((root, node)) = cx.draft().map(|draft| draft.root()).zip(cx.sheet.selected_node(cx.project))
    else {
        return Vec::new();
    };
    let is_machine =
        |node: &&Json| node.text_of("type").is_some_and(|it| it.eq_ignore_ascii_case(STATE_MACHINE));
    let outermost = graph_edit::ancestors(root, graph_edit::id_of(node)).take_while(is_machine).last();
    let mut machines = vec![outermost.unwrap_or(node)];
    let mut states = Vec::new();
    while let Some(machine) = machines.pop() {
        states.extend(graph_edit::children(machine).map(graph_edit::id_of));
        machines.extend(graph_edit::children(machine).filter(is_machine));
    }
    states
}

/// The keys that could stand for this field, or be added to its expression.
fn key_choices(ui: &mut Ui, cx: PanelContext, field: &Field, old: Option<&Plain>) -> Option<Plain> {
    if !field.bindable && !matches!(field.shape, Shape::Key | Shape::Expression) {
        return None;
    }
    ui.separator();
    ui.label(
        RichText::new(if field.shape == Shape::Expression { "Insert a key" } else { "Use a key" })
            .small()
            .color(theme::GOLD),
    );
    let keys = known_keys(cx).into_iter().filter(|key| key.value_type.may_be(accepted_types(&field.shape)));
    let is_clicked = |key: &KeyDescription| {
        let button = ui.add(Button::new(&key.name).shortcut_text(key.value_type.keyword()));
        if key.help.is_empty() { button } else { button.on_hover_text(&key.help) }.clicked()
    };
    let name = keys.filter(is_clicked).last()?.name;
    Some(Plain::from(match (&field.shape, old.and_then(Plain::as_str)) {
        (Shape::Key, _) => name,
        (Shape::Expression, Some(old)) if !matches!(old.trim(), "" | "true") => {
            format!("{} {name}", old.trim_end())
        }
        (Shape::Expression, _) => name,
        _ => format!("${name}"),
    }))
}

/// The tree's own keys, then the program's, and then shared ones.
pub(super) fn known_keys(cx: PanelContext) -> Vec<KeyDescription> {
    let Some(tree) = cx.draft().map(|draft| draft.root()) else { return Vec::new() };
    let vocabulary = cx.project.vocabulary();
    let declared = ["blackboard", "keys"]
        .into_iter()
        .filter_map(|field| tree.get(field))
        .flat_map(Json::members)
        .map(|member| member.key.as_str());
    let written = graph_edit::nodes(tree).flat_map(|node| {
        let fields = cx.kind().type_of(vocabulary, node).into_iter().flat_map(|known| &known.fields);
        fields.filter(|field| field.shape == Shape::Key).filter_map(|field| node.text_of(field.name))
    });
    let agent = cx.agent().filter(|agent| *agent.tree == cx.sheet.name);
    let held = agent.into_iter().flat_map(|agent| &agent.blackboard).map(|key| key.name.as_str());
    let names: std::collections::BTreeSet<_> = declared
        .chain(written)
        .chain(held)
        .filter(|name| !name.contains(['.', '/']) && *name != "note")
        .collect();
    let own = names.into_iter().map(|name| {
        let about = |part| graph_edit::field(tree, &["keys", name]).and_then(|key| key.text_of(part));
        let declared = about("type").and_then(|word| serde_json::from_value(word.to_lowercase().into()).ok());
        let held = || {
            graph_edit::field(tree, &["blackboard", name])
                .map(|json| Value::from_plain(&json.to_plain()).value_type())
        };
        KeyDescription {
            name: name.to_owned(),
            value_type: declared.or_else(held).unwrap_or_default(),
            help: about("help").unwrap_or("").to_owned(),
        }
    });
    let mut keys: Vec<_> =
        own.chain(vocabulary.keys.iter().cloned()).chain(cx.project.shared_keys()).collect();
    for name in agent.into_iter().flat_map(|agent| &agent.shared_keys) {
        if keys.iter().all(|key| key.name != name.as_str()) {
            keys.push(KeyDescription {
                name: name.to_string(),
                value_type: Default::default(),
                help: String::new(),
            });
        }
    }
    keys
}

/// Gives the name once the field is left with a good one.
pub(super) fn new_key_row(ui: &mut Ui, label: &str, out: &mut Vec<Intent>) -> Option<String> {
    let row = |ui: &mut Ui| {
        let label_id = row_label(ui, label, theme::FAINT).id;
        let field = held_text(ui, egui::Id::new(label), "", 140.0);
        field.response.labelled_by(label_id).on_hover_text("Type a name, and press Enter.");
        field.taken
    };
    let name = ui.horizontal(row).inner?;
    let Some(fault) =
        id_fault(&name).or((name == "note").then(|| "files use that word for notes".to_owned()))
    else {
        return Some(name);
    };
    out.push(Intent::Refuse(format!("That cannot be a key: {fault}.")));
    None
}

fn value(ui: &mut Ui, cx: PanelContext, editor: &ValueEditor, row: &Row) -> Option<Change> {
    let (field, value) = (row.field, row.value.as_ref().or(row.field.default.as_ref()));
    let written = value.and_then(Plain::as_str).filter(|_| field.bindable).map(Written::of);
    let bound = match written {
        Some(Written::Key(key)) => Some(('$', Shape::Key, key, "key")),
        Some(Written::Expression(text)) => Some(('=', Shape::Expression, text, "expression")),
        Some(Written::Literal(_)) | None => None,
    };
    if let Some((sign, shape, text, hint)) = bound {
        ui.label(RichText::new(sign).monospace().color(theme::GOLD));
        let text = code(ui, cx, editor, &shape, text, hint)?;
        // A doubled sign would turn it into text.
        return Some(Change::Set(format!("{sign}{}", text.trim_start_matches(sign)).into()));
    }
    let change = match (&field.shape, value) {
        (shape, None | Some(Plain::String(_)))
            if matches!(shape, Shape::Expression | Shape::Key) || names_a_state(field) =>
        {
            let hint = match shape {
                Shape::Expression if field.required => "expression",
                Shape::Expression => "always",
                _ => "",
            };
            Change::Set(
                code(ui, cx, editor, shape, value.and_then(Plain::as_str).unwrap_or(""), hint)?.into(),
            )
        }
        (Shape::Text | Shape::Id, None) => Change::Set(editor.text(ui, "", "", false)?.into()),
        (shape, None) => {
            let is_set = ui.button("Set").on_hover_text(field.help).clicked();
            return is_set.then(|| Change::Set(starting_value(shape)));
        }
        (shape, Some(value)) => editor.constant(ui, shape, value, field.bindable)?,
    };
    let may_go = !field.required && field.default.is_none() && field.shape != Shape::Value;
    Some(if may_go && matches!(&change, Change::Set(new) if new == "") { Change::Remove } else { change })
}

/// The field for an expression, a key, or the id of a state. Gives the new text on each key.
fn code(
    ui: &mut Ui,
    cx: PanelContext,
    editor: &ValueEditor,
    shape: &Shape,
    text: &str,
    hint: &str,
) -> Option<String> {
    let suggestions = || {
        let keys = known_keys(cx)
            .into_iter()
            .map(|key| Suggestion::name(&key.name, key.value_type.keyword(), &key.help));
        match shape {
            _ if !cx.is_run_by_agents() => Vec::new(),
            Shape::Expression => keys.map(Suggestion::in_expression).chain(Suggestion::functions()).collect(),
            Shape::Key => keys.collect(),
            _ => states(cx).into_iter().map(|id| Suggestion::name(id, "state", "")).collect(),
        }
    };
    let is_live = *shape != Shape::Id && cx.agent().is_some_and(|agent| agent.runs(&cx.sheet.name));
    let value = is_live.then(|| match shape {
        _ if text.is_empty() => None,
        Shape::Key => live::value(ui, cx, &format!("`{text}`")),
        _ => live::value(ui, cx, text),
    });
    ExpressionField { editor, hint, suggestions: &suggestions, value }.show(ui, text)
}

/// The expression that gives what a parameter has now.
fn as_expression(value: &Plain) -> String {
    match value.as_str().map(Written::of) {
        Some(Written::Key(text) | Written::Expression(text)) => text.to_owned(),
        _ => Value::from_plain(value).to_string(),
    }
}
