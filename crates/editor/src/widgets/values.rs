//! A fitting widget for each shape of value.

use egui::{ComboBox, DragValue, Id, TextEdit, TextStyle, Ui};
use serde_json::{Value as Plain, json};

use super::typing::{held_text, refuse, typed_number};
use crate::{
    document::{Document, Problems, Shape, check},
    theme,
    words::sentence,
};

const NUMBER_WIDTH: f32 = 64.0;
/// Of the button after a point, with the gaps in its row.
const PICK_WIDTH: f32 = 54.0;

/// What the user did to a value.
#[derive(Debug)]
pub enum Change {
    /// Gave it this value.
    Set(Plain),
    /// Took it out.
    Remove,
    /// Asked to pick a point in the world.
    PickPoint,
}

/// As a person would write it: `3`, not `3.0`.
pub fn number(value: f64) -> Plain {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

/// What someone typed is shown whole. The long fraction of a computed value is cut to a few digits.
fn brief(value: f64) -> String {
    let rounded = |decimals: i32| (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals);
    let is_short = (rounded(6) - value).abs() < 1e-12;
    number(rounded(if is_short || value.abs() < 0.1 { 6 } else { 2 })).to_string()
}

/// The value that a field starts with when it has no default.
pub fn starting_value(shape: &Shape) -> Plain {
    match shape {
        Shape::Bool => json!(false),
        Shape::Integer { min, max } => json!(1.clamp(*min, *max)),
        Shape::Number { min, max, .. } => number(1.0_f64.clamp(*min, *max)),
        Shape::Keyword(words) => json!(words.first()),
        Shape::Point | Shape::Target => json!([0, 0]),
        Shape::Value => json!(true),
        Shape::List { .. } => json!([1, 2, 3]),
        _ => json!(""),
    }
}

/// One value being edited. Its widgets fill the width that is left.
#[derive(Debug)]
pub struct ValueEditor {
    /// Its widgets' ids are made from this.
    pub id: Id,
    /// Names the widget for screen readers.
    pub label: Id,
}

impl ValueEditor {
    /// Gives the new text on each key.
    pub fn text(&self, ui: &mut Ui, text: &str, hint: &str, is_code: bool) -> Option<String> {
        let mut text = text.to_owned();
        let field = TextEdit::singleline(&mut text)
            .id(self.id)
            .hint_text(egui::RichText::new(hint).color(theme::EDGE.gamma_multiply(1.8)));
        let field = field.font(if is_code { TextStyle::Monospace } else { TextStyle::Body });
        ui.add(field.desired_width(ui.available_width() - 8.0))
            .labelled_by(self.label)
            .changed()
            .then_some(text)
    }

    /// A constant. `escapes` says that a leading `$` or `=` has to be doubled.
    pub fn constant(&self, ui: &mut Ui, shape: &Shape, value: &Plain, escapes: bool) -> Option<Change> {
        let point = value.as_array().and_then(|items| {
            Some([items.first()?.as_f64()?, items.get(1)?.as_f64()?]).filter(|_| items.len() == 2)
        });
        let changed = match (shape, value, point) {
            (Shape::Bool | Shape::Value, &Plain::Bool(mut flag), _) => ui
                .checkbox(&mut flag, value.to_string())
                .labelled_by(self.label)
                .changed()
                .then(|| flag.into()),
            (Shape::Number { .. } | Shape::Integer { .. } | Shape::Value, Plain::Number(old), _) => {
                self.drag(ui, shape, old.as_f64()?, NUMBER_WIDTH).map(number)
            }
            (Shape::Point | Shape::Target | Shape::Value, _, Some(point)) => {
                let width = ((ui.available_width() - PICK_WIDTH) / 2.0).clamp(30.0, NUMBER_WIDTH);
                let [x, y] = point.map(|old| self.drag(ui, &Shape::Value, old, width));
                if ui.button("Pick").on_hover_text("Click a point in the world").clicked() {
                    return Some(Change::PickPoint);
                }
                x.or(y).map(|_| json!([number(x.unwrap_or(point[0])), number(y.unwrap_or(point[1]))]))
            }
            (Shape::Target | Shape::Value, Plain::Object(entity), _)
                if entity.len() == 1 && value["entity"].is_string() =>
            {
                ui.label("@");
                self.text(ui, value["entity"].as_str()?, "id", true).map(|id| json!({ "entity": id }))
            }
            (Shape::Keyword(words), Plain::String(old), _) => {
                let list = |ui: &mut Ui| {
                    words
                        .iter()
                        .filter(|word| ui.selectable_label(word.eq_ignore_ascii_case(old), **word).clicked())
                        .last()
                };
                ComboBox::from_id_salt(self.id)
                    .selected_text(old)
                    .show_ui(ui, list)
                    .inner
                    .flatten()
                    .map(|word| json!(word))
            }
            (Shape::Text | Shape::Value, Plain::String(old), _) => {
                let is_escaped = |text: &str| escapes && text.starts_with(['$', '=']);
                let typed = self.text(ui, if is_escaped(old) { &old[1..] } else { old }, "text", false);
                typed
                    .map(|text| if is_escaped(&text) { format!("{}{text}", &text[..1]) } else { text }.into())
            }
            (Shape::Key | Shape::Expression | Shape::Reference(_) | Shape::Id, Plain::String(old), _) => {
                self.text(ui, old, "", true).map(Plain::from)
            }
            _ => self.json(ui, shape, value),
        };
        changed.map(Change::Set)
    }

    fn drag(&self, ui: &mut Ui, shape: &Shape, mut value: f64, width: f32) -> Option<f64> {
        let drag = DragValue::new(&mut value).speed(0.05).max_decimals(3);
        let (drag, range, unit) = match *shape {
            Shape::Number { min, max, unit: "" } => (drag, [min, max], ""),
            Shape::Number { min, max, unit: "°" } => (drag.speed(1.0).suffix("°"), [min, max], "°"),
            Shape::Number { min, max, unit } => (drag.suffix(format!(" {unit}")), [min, max], unit),
            Shape::Integer { min, max } => (drag.max_decimals(0), [min as f64, max as f64], ""),
            _ => (drag, [f64::NEG_INFINITY, f64::INFINITY], ""),
        };
        let drag = typed_number(ui, drag, range, unit).custom_formatter(|value, _| brief(value));
        let is_changed = ui.add_sized([width, 22.0], drag).labelled_by(self.label).changed();
        (is_changed && value.is_finite())
            .then(|| if matches!(shape, Shape::Integer { .. }) { value.round() } else { value })
    }

    /// For lists, and for a value of the wrong type. It is taken when the field is left.
    pub fn json(&self, ui: &mut Ui, shape: &Shape, value: &Plain) -> Option<Plain> {
        let field = held_text(ui, self.id.with("json"), &value.to_string(), ui.available_width() - 8.0);
        let response = field.response.labelled_by(self.label);
        if !response.has_focus() && field.taken.is_none() {
            return None;
        }
        let mut problems = Problems::default();
        let document = Document::from_text("value", &field.text, &mut problems);
        if let Some(document) = &document {
            check(&document.root, shape, "this", &mut problems.about(&document.source));
        }
        if let Some(problem) = problems.iter().next() {
            let why = format!("{} {}", sentence(&problem.message), sentence(&problem.remedy));
            match field.taken {
                Some(text) => refuse(ui.ctx(), format!("{text} was not taken. {why}")),
                None => response.show_tooltip_text(why),
            }
            return None;
        }
        document.map(|document| document.root.to_plain()).filter(|new| field.taken.is_some() && new != value)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_typed_number_is_shown_whole_and_a_computed_one_briefly() {
        let shown = [3.0, 1.125, 0.1 + 0.2, 100.0 / 3.0, 1.0 / 3000.0].map(super::brief);
        assert_eq!(shown, ["3", "1.125", "0.3", "33.33", "0.000333"]);
    }
}
