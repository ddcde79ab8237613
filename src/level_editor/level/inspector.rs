//! Rows for any value that has a descriptor, to any depth. It knows no field of any prop.

use egui::{Align, Button, CollapsingHeader, ComboBox, DragValue, Id, Layout, RichText, Ui};
use glassmind_editor::{
    theme,
    widgets::{Change, ExpressionField, Suggestion, ValueEditor, held_text, number, row_label, typed_number},
    words::capitalised,
};
use serde_json::{Value as Plain, json};

use super::{
    template::{blank, retype},
    thing::fields_of,
};
use crate::{
    document::{Described, Field, FileKind, Json, JsonValue, Member, Shape},
    geometry::Point,
    level_editor::{reshape::written_point, sources::Sources},
    particles::rgb,
    project::Project,
    world::format::{IMAGE_FILE, Sprite},
};

/// A longer list is shown this many entries at a time.
const PAGE: usize = 50;

/// The new value, or `None` to take it out.
type Edit = Option<Json>;

pub(super) struct Inspector<'a> {
    pub project: &'a Project,
    pub sources: &'a Sources,
    /// What an expression can name.
    pub signals: &'a [Suggestion],
    /// The rows that hold an error.
    pub faulty: &'a [Id],
    /// The rows to open. The last is scrolled to.
    pub revealed: Vec<Id>,
    /// Where new points start.
    pub near: Point,
    /// The widget that asked for a point, and the point.
    pub picked: Option<(Id, Point)>,
    pub asks_for_point: Option<Id>,
    /// A graph to show in the node editor.
    pub opens: Option<(FileKind, String)>,
}

struct Row<'a> {
    id: Id,
    label: &'a str,
    help: &'a str,
    shape: &'a Shape,
    own: Option<&'a Json>,
    /// What holds while it is left out: its archetype's value, or its default.
    fallback: Option<&'a Plain>,
    is_required: bool,
    names_image: bool,
}

impl Inspector<'_> {
    /// `inherited` is an object of the values that stand before the defaults.
    pub fn field(
        &mut self,
        ui: &mut Ui,
        id: Id,
        field: &Field,
        own: Option<&Json>,
        inherited: &Plain,
    ) -> Option<Edit> {
        // An id in a field that is called after a kind of file names such a file.
        let named =
            FileKind::ALL.into_iter().find(|kind| kind.keyword() == field.name && field.shape == Shape::Id);
        let row = Row {
            id: id.with(field.name),
            label: &capitalised(&field.name.replace('_', " ")),
            help: field.help,
            shape: &named.map_or_else(|| field.shape.clone(), Shape::Reference),
            own,
            fallback: inherited.get(field.name).or(field.default.as_ref()),
            names_image: field.name == IMAGE_FILE,
            is_required: field.required || matches!(field.shape, Shape::Rect) || field.name == "polygon",
        };
        self.row(ui, &row)
    }

    /// Gives the record as changed.
    pub fn record(
        &mut self,
        ui: &mut Ui,
        id: Id,
        shape: &Shape,
        json: &Json,
        inherited: &Plain,
        left_out: &[&str],
    ) -> Option<Json> {
        let mut changed = None;
        if let Shape::Tagged(records) = shape {
            ui.horizontal(|ui| {
                let label = row_label(ui, "Type", theme::TEXT).id;
                let tags = || records.iter().map(|(tag, _)| (*tag).to_owned()).collect();
                if let Some(tag) =
                    choice(ui, id.with("type"), label, json.text_of("type").unwrap_or(""), tags)
                {
                    retype(changed.insert(json.clone()), shape, &tag, self.near);
                }
            });
        }
        let archetype = json
            .get("archetype")
            .map(|it| it.as_str().and_then(|name| self.sources.archetype(name)).unwrap_or(it));
        let archetype = archetype.map(Json::to_plain);
        let note = Field::optional("note", "Anything that you want to remember.", Shape::Text);
        for field in
            fields_of(shape, json).iter().chain([&note]).filter(|field| !left_out.contains(&field.name))
        {
            match self.field(ui, id, field, json.get(field.name), archetype.as_ref().unwrap_or(inherited)) {
                Some(Some(value)) => changed.get_or_insert_with(|| json.clone()).set(field.name, value),
                Some(None) => drop(changed.get_or_insert_with(|| json.clone()).remove(field.name)),
                None => {}
            }
        }
        changed
    }

    fn row(&mut self, ui: &mut Ui, row: &Row) -> Option<Edit> {
        let color = match row.own {
            _ if self.faulty.contains(&row.id) => theme::DANGER,
            Some(_) => theme::TEXT,
            None => theme::FAINT,
        };
        let is_revealed = self.revealed.contains(&row.id);
        if is_revealed {
            ui.scroll_to_cursor(Some(Align::TOP));
        }
        let can_remove = row.own.is_some() && !row.is_required;
        let help = |response: egui::Response| {
            if row.help.is_empty() { response } else { response.on_hover_text(row.help) }
        };
        if is_nested(row.shape) && (row.own.is_some() || row.fallback.is_some()) {
            let count = row.own.map(|own| own.items().len()).filter(|_| item_of(row.shape).is_some());
            let title = count.map_or(row.label.to_owned(), |count| format!("{} ({count})", row.label));
            let shown = CollapsingHeader::new(RichText::new(title).color(color))
                .id_salt(row.id)
                .open(is_revealed.then_some(true))
                .show(ui, |ui| {
                    let edit = self.nested(ui, row);
                    (can_remove && ui.small_button(format!("Remove {}", row.label.to_lowercase())).clicked())
                        .then_some(None)
                        .or(edit)
                });
            help(shown.header_response);
            return shown.body_returned.flatten();
        }
        let show = |ui: &mut Ui| {
            let label = help(row_label(ui, row.label, color)).id;
            let rest = |ui: &mut Ui| {
                let reset = ui.add_visible(can_remove, Button::new("×").small().frame(false));
                reset.widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::WidgetType::Button,
                        can_remove,
                        format!("Remove {}", row.label),
                    )
                });
                let edit =
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.widget(ui, row, label));
                reset.on_hover_text("Leave it out").clicked().then_some(None).or(edit.inner)
            };
            ui.with_layout(Layout::right_to_left(Align::Center), rest).inner
        };
        ui.push_id(row.id, |ui| ui.horizontal(show).inner).inner
    }

    /// The rows inside a list or an object.
    fn nested(&mut self, ui: &mut Ui, row: &Row) -> Option<Edit> {
        let inherited = row.fallback.unwrap_or(&Plain::Null);
        let empty =
            if item_of(row.shape).is_some() { Json::from(inherited.clone()) } else { json!({}).into() };
        let json = row.own.unwrap_or(&empty);
        let changed = match (row.shape, item_of(row.shape)) {
            (_, Some(item)) => self.list(ui, row.id, item, json),
            (Shape::Map(value), _) => self.map(ui, row.id, value, json, inherited),
            (Shape::Shorthand(fields), _) => {
                let mut long = if json.is_object() { json.clone() } else { json!({}).into() };
                let first = fields.first()?.name;
                let mut inherited = inherited.clone();
                if !inherited.is_object() && !inherited.is_null() {
                    inherited = json!({ first: inherited });
                }
                if !json.is_object() {
                    long.set(first, json.clone());
                } else if let Some(value) = inherited.get(first).filter(|_| row.own.is_none()) {
                    // It cannot be left out of an object that is written.
                    long.set(first, value.clone());
                }
                self.record(ui, row.id, row.shape, &long, &inherited, &[]).map(|new| match new.members() {
                    [only] if only.key.eq_ignore_ascii_case(first) => only.value.clone(),
                    _ => new,
                })
            }
            _ => self.record(ui, row.id, row.shape, json, inherited, &[]),
        }?;
        let is_needless = changed.is_object() && changed.members().is_empty() && row.fallback.is_some();
        Some((!is_needless).then_some(changed))
    }

    fn list(&mut self, ui: &mut Ui, id: Id, item: &Shape, json: &Json) -> Option<Json> {
        let (items, mut changed) = (json.items(), None);
        let mut first: usize = ui.data(|data| data.get_temp(id.with("first"))).unwrap_or(1);
        if items.len() > PAGE {
            ui.add(DragValue::new(&mut first).range(1..=items.len()).prefix("From entry "));
            ui.data_mut(|data| data.insert_temp(id.with("first"), first));
        }
        for (index, own) in
            items.iter().enumerate().skip(if items.len() > PAGE { first - 1 } else { 0 }).take(PAGE)
        {
            let label = &entry_label(own, index);
            let row = Row {
                id: id.with(index),
                label,
                help: "",
                shape: item,
                own: Some(own),
                fallback: None,
                is_required: false,
                names_image: false,
            };
            match self.row(ui, &row) {
                Some(Some(value)) => changed.insert(items.to_vec())[index].value = value.value,
                Some(None) => drop(changed.insert(items.to_vec()).remove(index)),
                None => {}
            }
        }
        if ui.small_button("Add an entry").clicked() {
            changed.insert(items.to_vec()).push(blank(item, self.near));
        }
        changed.map(|items| JsonValue::List(items).into())
    }

    fn map(&mut self, ui: &mut Ui, id: Id, shape: &Shape, json: &Json, inherited: &Plain) -> Option<Json> {
        let mut changed = None;
        let position = |name: &str| json.members().iter().position(|member| member.key == name);
        let others = inherited.as_object().into_iter().flatten().map(|(name, _)| name);
        let names =
            json.members().iter().map(|member| &member.key).chain(others.filter(|it| position(it).is_none()));
        for name in names {
            let (own, fallback) =
                (position(name).map(|index| &json.members()[index].value), inherited.get(name));
            let row = Row {
                id: id.with(name),
                label: name,
                help: "",
                shape,
                own,
                fallback,
                is_required: false,
                names_image: false,
            };
            changed = self.row(ui, &row).map(|edit| (name.clone(), edit)).or(changed);
        }
        ui.horizontal(|ui| {
            let label = row_label(ui, "New name", theme::FAINT).id;
            let field = held_text(ui, id.with("/new"), "", ui.available_width() - 34.0);
            field.response.labelled_by(label);
            if let Some(name) = field.taken.filter(|name| position(name).is_none()) {
                changed = Some((name, Some(blank(shape, self.near))));
            }
        });
        let ((name, edit), mut members) = (changed?, json.members().to_vec());
        match (position(&name), edit) {
            (Some(index), Some(value)) => members[index].value.value = value.value,
            (Some(index), None) => drop(members.remove(index)),
            (None, value) => members.extend(value.map(|value| Member::new(&name, value))),
        }
        Some(JsonValue::Object(members).into())
    }

    fn widget(&mut self, ui: &mut Ui, row: &Row, label: Id) -> Option<Edit> {
        if let Some((_, at)) = self.picked.filter(|(widget, _)| *widget == row.id) {
            return Some(Some(written_point(at)));
        }
        let (editor, value) =
            (ValueEditor { id: row.id, label }, row.own.map(Json::to_plain).or(row.fallback.cloned()));
        let text = value.as_ref().and_then(Plain::as_str);
        let typed = |text: String| (!text.is_empty() || row.is_required).then(|| text.as_str().into());
        let is_unset_image = matches!(row.shape, Shape::Shorthand(_)) && *row.shape == Sprite::shape();
        let new = match (row.shape, &value) {
            _ if row.names_image || is_unset_image => {
                let names = || self.project.images().names().into_iter().map(str::to_owned).collect();
                choice(ui, row.id, label, text.unwrap_or("none"), names)?.into()
            }
            (Shape::Id, _) if row.label == "Music" => {
                choice(ui, row.id, label, text.unwrap_or("none"), || self.project.music_names())?.into()
            }
            (Shape::Expression, None | Some(Plain::String(_))) => {
                // Only a tree has a source of chance.
                let functions = || Suggestion::functions().filter(|function| function.name != "random");
                let suggestions = &|| self.signals.iter().cloned().chain(functions()).collect();
                let field = ExpressionField { editor: &editor, hint: "", suggestions, value: None };
                return field.show(ui, text.unwrap_or("")).map(typed);
            }
            (Shape::Text | Shape::Id, None | Some(Plain::String(_))) => {
                return editor.text(ui, text.unwrap_or(""), "", *row.shape != Shape::Text).map(typed);
            }
            (Shape::Several { .. }, _) => return several(ui, &editor, value.as_ref()),
            (Shape::Reference(kind), _) => {
                let shown = text.unwrap_or(if value.is_some() { "written inline" } else { "none" });
                let chosen =
                    choice(ui, row.id, label, shown, || self.project.list(*kind).into_keys().collect());
                let graph = text.filter(|_| matches!(kind, FileKind::Tree | FileKind::Circuit));
                if let Some(name) =
                    graph.filter(|_| ui.button("Open").on_hover_text("In the node editor").clicked())
                {
                    self.opens = Some((*kind, name.to_owned()));
                }
                chosen?.into()
            }
            (_, None) => {
                return ui
                    .button("Set")
                    .labelled_by(label)
                    .clicked()
                    .then(|| Some(blank(row.shape, self.near)));
            }
            (Shape::Color, Some(Plain::String(old))) => {
                let mut color = rgb(old);
                let is_changed = ui.color_edit_button_srgb(&mut color).labelled_by(label).changed();
                ui.label(RichText::new(old).monospace().color(theme::FAINT));
                is_changed.then(|| format!("#{:02x}{:02x}{:02x}", color[0], color[1], color[2]))?.into()
            }
            (Shape::Rect, Some(Plain::Array(sides))) if sides.len() == 4 => rect(ui, sides)?,
            // It has no type of its own, so it is typed as JSON.
            (Shape::Value, Some(value)) => editor.json(ui, row.shape, value)?,
            (shape, Some(value)) => match editor.constant(ui, shape, value, false)? {
                Change::Set(new) => new,
                Change::Remove => return Some(None),
                Change::PickPoint => {
                    self.asks_for_point = Some(row.id);
                    return None;
                }
            },
        };
        Some(Some(new.into()))
    }
}

fn item_of(shape: &Shape) -> Option<&Shape> {
    match shape {
        Shape::List { item, .. } | Shape::Each { item, .. } => Some(item),
        _ => None,
    }
}

fn is_nested(shape: &Shape) -> bool {
    item_of(shape).is_some()
        || matches!(shape, Shape::Map(_) | Shape::Record(_) | Shape::Shorthand(_) | Shape::Tagged(_))
}

/// `names` is asked only while the list is open.
fn choice(
    ui: &mut Ui,
    id: Id,
    label: Id,
    current: &str,
    names: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    let list = |ui: &mut Ui| {
        let names = names();
        if names.is_empty() {
            ui.colored_label(theme::FAINT, "The project has none.");
        }
        names.into_iter().filter(|name| ui.selectable_label(name == current, name).clicked()).last()
    };
    let shown = ComboBox::from_id_salt(id)
        .width(140.0)
        .height(420.0)
        .truncate()
        .selected_text(current)
        .show_ui(ui, list);
    shown.response.labelled_by(label);
    shown.inner.flatten().filter(|name| name != current)
}

fn rect(ui: &mut Ui, sides: &[Plain]) -> Option<Plain> {
    let mut changed = None;
    ui.spacing_mut().item_spacing.x = 3.0;
    for (index, name) in ["x", "y", "width", "height"].into_iter().enumerate() {
        let mut value = sides[index].as_f64().unwrap_or_default();
        let least = if index < 2 { f64::MIN } else { 0.01 };
        let drag = DragValue::new(&mut value).speed(0.05);
        let drag = typed_number(ui, drag, [least, f64::MAX], "m")
            .max_decimals(3)
            .custom_formatter(|value, _| number(value).to_string());
        let response = ui.add_sized([54.0, 22.0], drag).on_hover_text(name);
        if response.changed() && value.is_finite() {
            changed.insert(sides.to_vec())[index] = number(value);
        }
    }
    changed.map(Plain::from)
}

/// One name or a list, typed with commas between. It is taken when the field is left.
fn several(ui: &mut Ui, editor: &ValueEditor, value: Option<&Plain>) -> Option<Edit> {
    let old =
        value.iter().flat_map(|value| value.as_array().map_or(std::slice::from_ref(*value), Vec::as_slice));
    let old = old.filter_map(Plain::as_str).collect::<Vec<_>>().join(", ");
    let field = held_text(ui, editor.id, &old, ui.available_width() - 8.0);
    field.response.labelled_by(editor.label);
    let text = field.taken?;
    let names: Vec<_> = text.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    Some(match names[..] {
        [] => None,
        [one] => Some(one.into()),
        _ => Some(json!(names).into()),
    })
}

pub(super) fn entry_label(entry: &Json, index: usize) -> String {
    let own = entry.text_of("label").filter(|label| !label.trim().is_empty());
    own.map_or_else(|| format!("Entry {}", index + 1), str::to_owned)
}
