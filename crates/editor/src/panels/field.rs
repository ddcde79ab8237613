//! One labelled row: a value, and a menu that binds it to a key or changes its type.

use egui::{Align, Button, Color32, Layout, RichText, ScrollArea, Ui};
use serde_json::{Value as Plain, json};

use crate::{
    Intent, Place,
    document::{Field, Json, Shape, id_fault},
    expr::Value,
    graph_edit,
    kinds::full_name,
    link::KeyDescription,
    panel_context::PanelContext,
    theme,
    tree::reader::{Written, accepted_types},
    widgets::{Change, ValueEditor, held_text, row_label, starting_value},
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

pub(super) fn field_row(ui: &mut Ui, cx: PanelContext, row: &Row, out: &mut Vec<Intent>) {
    let id = egui::Id::new((&cx.sheet.name, &row.place));
    let show = |ui: &mut Ui| {
        let color = row.highlight.unwrap_or(if row.value.is_some() { theme::TEXT } else { theme::FAINT });
        let mut label = row_label(ui, row.label, color);
        if !row.field.help.is_empty() {
            label = label.on_hover_text(row.field.help);
        }
        let rest = |ui: &mut Ui| {
            let menu = ui.menu_button("⏷", |ui| field_menu(ui, cx, row));
            menu.response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{} options", row.label))
            });
            let edited = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                value(ui, &ValueEditor { id, label: label.id }, row)
            });
            menu.inner.flatten().or(edited.inner)
        };
        ui.with_layout(Layout::right_to_left(Align::Center), rest).inner
    };
    match ui.push_id(id, |ui| ui.horizontal(show).inner).inner {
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

/// The tree's own keys, and then the program's.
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
    own.chain(vocabulary.keys.iter().cloned()).collect()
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

fn value(ui: &mut Ui, editor: &ValueEditor, row: &Row) -> Option<Change> {
    let field = row.field;
    let Some(value) = row.value.as_ref().or(field.default.as_ref()) else {
        return match field.shape {
            Shape::Expression => editor
                .text(ui, "", if field.required { "expression" } else { "always" }, true)
                .map(|text| Change::Set(text.into())),
            Shape::Text | Shape::Key => {
                editor.text(ui, "", "", field.shape == Shape::Key).map(|text| Change::Set(text.into()))
            }
            _ => ui
                .button("Set")
                .on_hover_text(field.help)
                .clicked()
                .then(|| Change::Set(starting_value(&field.shape))),
        };
    };
    let (sign, text, hint) = match value.as_str().filter(|_| field.bindable).map(Written::of) {
        Some(Written::Key(key)) => ('$', key, "key"),
        Some(Written::Expression(text)) => ('=', text, "expression"),
        Some(Written::Literal(_)) | None => {
            let is_emptied = |change: &Change| {
                matches!(change, Change::Set(new) if new == "")
                    && !field.required
                    && field.default.is_none()
                    && field.shape != Shape::Value
            };
            return editor
                .constant(ui, &field.shape, value, field.bindable)
                .map(|change| if is_emptied(&change) { Change::Remove } else { change });
        }
    };
    ui.label(RichText::new(sign).monospace().color(theme::GOLD));
    // A doubled sign would turn it into text.
    editor
        .text(ui, text, hint, true)
        .map(|text| Change::Set(format!("{sign}{}", text.trim_start_matches(sign)).into()))
}

/// The expression that gives what a parameter has now.
fn as_expression(value: &Plain) -> String {
    match value.as_str().map(Written::of) {
        Some(Written::Key(text) | Written::Expression(text)) => text.to_owned(),
        _ => Value::from_plain(value).to_string(),
    }
}
