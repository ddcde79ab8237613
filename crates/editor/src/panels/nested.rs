//! The rows of a list of records, a record or a map. Each value within is written by its own path, which keeps comments.

use std::collections::BTreeSet;

use egui::{Align, Button, Frame, Layout, Margin, RichText, Stroke, Ui, WidgetInfo, WidgetType};
use serde_json::{Value as Plain, json};

use super::field::{Row, field_row, id_of, label_of, value_and_menu};
use crate::{
    Intent, Place, Plan,
    document::{Field, Json, Shape, id_fault, quoted},
    graph_edit::{self, Refusal},
    panel_context::PanelContext,
    theme,
    widgets::{held_text, starting_value},
};

/// The least width of a column of short fields.
const COLUMN_WIDTH: f32 = 230.0;

fn record_of(shape: &Shape) -> Option<&[Field]> {
    matches!(shape, Shape::Record(_) | Shape::Shorthand(_)).then(|| shape.fields())
}

/// Whether a field takes rows of its own.
pub(super) fn is_nested(shape: &Shape) -> bool {
    match shape {
        Shape::List { item, .. } | Shape::Each { item, .. } | Shape::Several { item, .. } => {
            record_of(item).is_some()
        }
        _ => matches!(shape, Shape::Map(_) | Shape::Record(_)),
    }
}

/// Whether it is a list of records that each have a curve.
pub(super) fn has_curves(shape: &Shape) -> bool {
    let (Shape::List { item, .. } | Shape::Each { item, .. }) = shape else { return false };
    item.fields().iter().any(|field| field.shape == Shape::Curve)
}

/// Whether it needs a whole line.
fn is_wide(row: &Row) -> bool {
    let is_computed = row.value.as_ref().and_then(Plain::as_str).is_some_and(|text| text.starts_with('='));
    matches!(row.field.shape, Shape::Expression | Shape::Curve)
        || is_nested(&row.field.shape)
        || (row.field.bindable && is_computed)
}

/// Gives whether it could: a value of the wrong type is left to be mended as text.
pub(super) fn show(ui: &mut Ui, cx: PanelContext, row: &Row, out: &mut Vec<Intent>) -> bool {
    if !is_nested(&row.field.shape) || matches!(row.place, Place::Agent(..)) {
        return false;
    }
    match (&row.field.shape, &row.value) {
        (Shape::Map(value), None | Some(Plain::Object(_))) => map(ui, cx, row, value, out),
        (Shape::Record(fields), None | Some(Plain::Object(_))) => {
            boxed(ui, |ui| record(ui, cx, row, fields, |_, _| {}, out));
        }
        (
            Shape::List { item, max } | Shape::Each { item, max } | Shape::Several { item, max },
            None | Some(Plain::Array(_)),
        ) => list(ui, cx, row, item, *max, out),
        _ => return false,
    }
    true
}

fn within(place: &Place, step: impl ToString) -> Place {
    let mut place = place.clone();
    if let Place::Node(_, path) | Place::Graph(path) = &mut place {
        path.push(step.to_string());
    }
    place
}

/// An edit to the list or the map at a place, as its file has it.
fn rearrange(place: &Place, edit: impl FnOnce(&mut Json) + Send + Sync + 'static) -> Intent {
    let place = place.clone();
    Intent::Apply(Plan::new(crate::Layout::Automatic, move |root| -> Result<(), Refusal> {
        let (owner, path) = match &place {
            Place::Node(id, path) => (graph_edit::find_mut(root, id)?, path),
            Place::Graph(path) => (root, path),
            Place::Agent(..) => return Ok(()),
        };
        let path: Vec<_> = path.iter().map(String::as_str).collect();
        edit(graph_edit::field_mut(owner, &path).ok_or("That field is gone.")?);
        Ok(())
    }))
}

fn boxed(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().stroke(Stroke::new(1.0, theme::EDGE)).corner_radius(4);
    frame.inner_margin(Margin::symmetric(6, 3)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 3.0);
        content(ui);
    });
}

/// A small button with a sign, and a name for the pointer and for screen readers.
fn sign(ui: &mut Ui, sign: &str, name: String, is_enabled: bool) -> bool {
    let response = ui.add_enabled(is_enabled, Button::new(sign).small());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_enabled, &name));
    response.on_hover_text(&name).clicked()
}

/// What a new value starts as: a record has only what it must.
fn blank(shape: &Shape) -> Plain {
    match shape {
        Shape::Bool => json!(true),
        Shape::Expression => json!("true"),
        Shape::Map(_) => json!({}),
        Shape::Record(fields) | Shape::Shorthand(fields) => fields
            .iter()
            .filter(|field| field.required)
            .map(|field| (field.name, blank(&field.shape)))
            .collect(),
        _ if is_nested(shape) => json!([]),
        _ => starting_value(shape),
    }
}

fn list(ui: &mut Ui, cx: PanelContext, row: &Row, item: &Shape, max: usize, out: &mut Vec<Intent>) {
    let items = row.value.as_ref().and_then(Plain::as_array).map_or(&[][..], Vec::as_slice);
    ui.horizontal(|ui| {
        label_of(ui, row);
        if sign(ui, "Add", format!("Add to {}", row.label), items.len() < max) {
            out.push(match row.value {
                Some(_) => Intent::Write(within(&row.place, items.len()), Some(blank(item))),
                None => Intent::Write(row.place.clone(), Some(json!([blank(item)]))),
            });
        }
    });
    let fields = item.fields();
    for (index, value) in items.iter().enumerate() {
        let (label, place) = ((index + 1).to_string(), within(&row.place, index));
        let buttons = |ui: &mut Ui, out: &mut Vec<Intent>| {
            let name = format!("{} {label}", row.label);
            if sign(ui, "×", format!("Remove {name}"), true) {
                out.push(Intent::Write(place.clone(), None));
            }
            for (face, way, other) in [("⏷", "later", index + 1), ("⏶", "earlier", index.wrapping_sub(1))]
            {
                if sign(ui, face, format!("Move {name} {way}"), other < items.len()) {
                    out.push(rearrange(&row.place, move |list| {
                        if let Some(items) = list.items_mut().filter(|items| index.max(other) < items.len()) {
                            items.swap(index, other);
                        }
                    }));
                }
            }
        };
        // One that is not an object is written as its first field alone.
        let field = fields.first().filter(|_| !value.is_object()).unwrap_or(row.field);
        let entry =
            Row { label: &label, field, value: Some(value.clone()), place: place.clone(), highlight: None };
        boxed(ui, |ui| {
            if value.is_object() {
                return record(ui, cx, &entry, fields, buttons, out);
            }
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    buttons(ui, out);
                    if sign(ui, "More", format!("More fields for {} {label}", row.label), true) {
                        out.push(Intent::Write(place.clone(), Some(json!({ field.name: value }))));
                    }
                    ui.vertical(|ui| field_row(ui, cx, &Row { label: field.name, ..entry }, out));
                });
            });
        });
    }
}

/// The fields that it has, under a line that offers the others and ends in `buttons`.
fn record(
    ui: &mut Ui,
    cx: PanelContext,
    row: &Row,
    fields: &[Field],
    buttons: impl FnOnce(&mut Ui, &mut Vec<Intent>),
    out: &mut Vec<Intent>,
) {
    let members: Vec<_> = row.value.iter().filter_map(Plain::as_object).flatten().collect();
    let stray =
        Field::optional("", "Remove it from the menu on the right, unless it is a note.", Shape::Value);
    let mut rows = Vec::new();
    for field in fields {
        // A file may spell it in any letter case.
        let member = members.iter().find(|(name, _)| name.eq_ignore_ascii_case(field.name));
        let place = within(&row.place, member.map_or(field.name, |(name, _)| name));
        rows.push(Row {
            label: field.name,
            field,
            value: member.map(|it| it.1.clone()),
            place,
            highlight: None,
        });
    }
    for (name, value) in &members {
        if !fields.iter().any(|field| name.eq_ignore_ascii_case(field.name)) {
            let place = within(&row.place, name);
            rows.push(Row {
                label: name,
                field: &stray,
                value: Some(Plain::clone(value)),
                place,
                highlight: None,
            });
        }
    }
    let is_shown = |ui: &Ui, row: &Row| {
        let is_typed_in = ui.memory(|memory| memory.has_focus(id_of(cx, &row.place)));
        row.value.is_some()
            || row.field.required
            || is_nested(&row.field.shape)
            || row.field.shape == Shape::Curve
            || is_typed_in
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui, out);
            ui.with_layout(Layout::left_to_right(Align::Center).with_main_wrap(true), |ui| {
                ui.label(RichText::new(row.label).color(row.highlight.unwrap_or(theme::GOLD)));
                for absent in &rows {
                    if !is_shown(ui, absent) {
                        offer(ui, cx, absent, out);
                    }
                }
            });
        });
    });
    rows.retain(|row| is_shown(ui, row));
    in_columns(ui, &rows, |ui, row| field_row(ui, cx, row, out));
}

/// A button for a field that a record lacks.
fn offer(ui: &mut Ui, cx: PanelContext, row: &Row, out: &mut Vec<Intent>) {
    let button = Button::new(RichText::new(format!("+ {}", row.label)).color(theme::FAINT)).small();
    if !ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).on_hover_text(row.field.help).clicked() {
        return;
    }
    match (&row.field.shape, &row.field.default) {
        // An empty one would be a mistake, so it is written once something is typed.
        (Shape::Text | Shape::Id | Shape::Key | Shape::Expression, None) => {
            ui.memory_mut(|memory| memory.request_focus(id_of(cx, &row.place)));
        }
        (shape, default) => {
            let value = default.clone().filter(|it| !it.is_null() && !it.is_boolean());
            out.push(Intent::Write(row.place.clone(), Some(value.unwrap_or_else(|| blank(shape)))));
        }
    }
}

/// Short fields share lines.
fn in_columns(ui: &mut Ui, rows: &[Row], mut show: impl FnMut(&mut Ui, &Row)) {
    let most = ((ui.available_width() / COLUMN_WIDTH) as usize).clamp(1, 3);
    for group in rows.chunk_by(|a, b| !is_wide(a) && !is_wide(b)) {
        let count = if is_wide(&group[0]) { 1 } else { most };
        for line in group.chunks(count) {
            ui.columns(count, |columns| {
                for (ui, row) in columns.iter_mut().zip(line) {
                    show(ui, row);
                }
            });
        }
    }
}

fn map(ui: &mut Ui, cx: PanelContext, row: &Row, shape: &Shape, out: &mut Vec<Intent>) {
    let members: Vec<_> = row.value.iter().filter_map(Plain::as_object).flatten().collect();
    let has = |name: &str| members.iter().any(|(taken, _)| *taken == name);
    let refusal = |name: &str| {
        let fault = id_fault(name).or(has(name).then(|| "it is there already".to_owned()))?;
        Some(Intent::Refuse(format!("{} cannot be a name in {}: {fault}.", quoted(name), row.label)))
    };
    if let Some(name) = ui.horizontal(|ui| new_name(ui, cx, row, &has)).inner {
        out.push(
            refusal(&name).unwrap_or_else(|| Intent::Write(within(&row.place, &name), Some(blank(shape)))),
        );
    }
    let bindable = row.field.bindable || *shape == Shape::Value;
    // As required, so that an entry stays while its text is empty.
    let field = Field { bindable, required: true, ..Field::optional("", "", shape.clone()) };
    let entries = members.iter().map(|(name, value)| Row {
        label: name,
        field: &field,
        value: Some(Plain::clone(value)),
        place: within(&row.place, name),
        highlight: None,
    });
    let entries: Vec<_> = entries.collect();
    in_columns(ui, &entries, |ui, entry| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            // The indent also names the value for screen readers.
            let indent = ui.allocate_response(egui::vec2(4.0, 0.0), egui::Sense::hover());
            indent.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, entry.label));
            let name = held_text(ui, id_of(cx, &entry.place).with("name"), entry.label, 96.0);
            name.response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::TextEdit, true, format!("Name of {}", entry.label))
            });
            if let Some(new) = name.taken {
                let old = entry.label.to_owned();
                out.push(refusal(&new).unwrap_or_else(|| {
                    if let (Place::Node(planner, _), "facts") = (row.place.clone(), row.field.name) {
                        let rename =
                            move |tree: &mut Json| graph_edit::facts::rename_fact(tree, &planner, &old, &new);
                        return Intent::Apply(Plan::new(crate::Layout::Automatic, rename));
                    }
                    rearrange(&row.place, move |map| {
                        if let Some(member) = map.members_mut().into_iter().flatten().find(|it| it.key == old)
                        {
                            member.key = new;
                        }
                    })
                }));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if sign(ui, "×", format!("Remove {}", entry.label), true) {
                    out.push(Intent::Write(entry.place.clone(), None));
                }
                value_and_menu(ui, cx, entry, indent.id, out);
            });
        });
    });
}

/// The first line of a map. Gives the name for a new entry, typed or chosen from those of the graph's other maps.
fn new_name(ui: &mut Ui, cx: PanelContext, row: &Row, has: &dyn Fn(&str) -> bool) -> Option<String> {
    label_of(ui, row);
    ui.label(RichText::new("Add").small().color(theme::FAINT));
    let field = held_text(ui, id_of(cx, &row.place).with("new"), "", 110.0);
    field
        .response
        .widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, format!("Add to {}", row.label)));
    field.response.on_hover_text("Type a name, and press Enter.");
    let mut known = names_in_maps(cx);
    known.retain(|name| !has(name));
    if known.is_empty() {
        return field.taken;
    }
    let menu = ui.menu_button("⏷", |ui| {
        let chosen = egui::ScrollArea::vertical()
            .show(ui, |ui| known.into_iter().filter(|name| ui.button(*name).clicked()).last());
        chosen.inner.inspect(|_| ui.close_menu())
    });
    menu.response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Names for {}", row.label)));
    menu.inner.flatten().map(str::to_owned).or(field.taken)
}

/// Such as a planner's facts, which its goals and actions all name.
fn names_in_maps<'a>(cx: PanelContext<'a>) -> BTreeSet<&'a str> {
    fn gather<'a>(owner: &'a Json, fields: &[Field], names: &mut BTreeSet<&'a str>) {
        for (field, json) in fields.iter().filter_map(|field| Some((field, owner.get(field.name)?))) {
            match &field.shape {
                Shape::Map(_) => names.extend(json.members().iter().map(|member| member.key.as_str())),
                Shape::List { item, .. } | Shape::Each { item, .. } => {
                    for entry in json.items() {
                        gather(entry, item.fields(), names);
                    }
                }
                _ => {}
            }
        }
    }
    let mut names = BTreeSet::new();
    for node in cx.draft().into_iter().flat_map(|draft| graph_edit::nodes(draft.root())) {
        let Some(node_type) = cx.kind().type_of(cx.project.vocabulary(), node) else { continue };
        gather(node, &node_type.fields, &mut names);
        for child in graph_edit::children(node) {
            gather(child, &node_type.child_fields, &mut names);
        }
    }
    names.remove("note");
    names
}
