//! A row for each field of an emitter, with the widget that its descriptor calls for.

use egui::{Button, ComboBox, DragValue, Grid, RichText, Slider, SliderClamping, Ui};
use glassmind_editor::{
    drafts::Draft,
    theme,
    widgets::{number, typed_number},
    words::capitalised,
};
use serde_json::Value as Plain;

use super::library::value;
use crate::{
    document::{Described, Field, Shape},
    particles::{Emitter, rgb},
};

const SLIDER_WIDTH: f32 = 96.0;
const NUMBER_SIZE: [f32; 2] = [70.0, 20.0];

/// Gives the field that was edited, and its new value unless that is the default.
pub(super) fn show(
    ui: &mut Ui,
    draft: &Draft,
    playing: Option<&Emitter>,
) -> Option<(&'static str, Option<Plain>)> {
    let mut edit = None;
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.spacing_mut().button_padding.y = 2.0;
    Grid::new(("emitter", draft.name())).spacing([6.0, 6.0]).min_col_width(18.0).show(ui, |ui| {
        for field in Emitter::shape().fields() {
            let is_used = playing.is_none_or(|emitter| emitter.shape.uses(field.name));
            let title = RichText::new(title(field));
            let label = ui.label(title.color(if is_used { theme::TEXT } else { theme::FAINT }));
            let label = label.on_hover_text(field.help);
            // The end colour starts from the colour that it stands in for.
            let value = value(draft.content(), field.name)
                .or_else(|| value(draft.content(), "color"))
                .unwrap_or_default();
            let edited = ui.horizontal(|ui| {
                if is_used {
                    return widget(ui, field, &value, label.id);
                }
                ui.label(RichText::new("not used by this shape").small().color(theme::FAINT));
                None
            });
            if edited.inner.is_some() {
                edit = Some((field.name, edited.inner));
            }
            let reset = ui.add_visible(
                draft.content().field(field.name).is_some(),
                Button::new("×").small().frame(false),
            );
            if reset.on_hover_text("Back to the default").clicked() {
                edit = Some((field.name, None));
            }
            ui.end_row();
        }
    });
    edit
}

fn title(field: &Field) -> String {
    capitalised(&field.name.replace('_', " "))
}

/// Gives the new value. A value of the wrong type is shown as a blank one, and stays until it is edited.
fn widget(ui: &mut Ui, field: &Field, value: &Plain, label: egui::Id) -> Option<Plain> {
    let text = value.as_str().unwrap_or_default();
    match field.shape {
        Shape::Bool => {
            let mut flag = value.as_bool().unwrap_or_default();
            let response = ui.checkbox(&mut flag, "");
            // Screen readers would take its empty text for its name.
            response.widget_info(|| {
                egui::WidgetInfo::selected(egui::WidgetType::Checkbox, ui.is_enabled(), flag, title(field))
            });
            response.changed().then(|| flag.into())
        }
        Shape::Keyword(words) => {
            let mut chosen = None;
            let list =
                ComboBox::from_id_salt(field.name).width(SLIDER_WIDTH + 6.0 + NUMBER_SIZE[0]).height(400.0);
            let shown = list.selected_text(text.replace('_', " ")).show_ui(ui, |ui| {
                for &word in words {
                    if ui.selectable_label(word.eq_ignore_ascii_case(text), word.replace('_', " ")).clicked()
                    {
                        chosen = Some(word.into());
                    }
                }
            });
            shown.response.labelled_by(label);
            chosen
        }
        Shape::Color => {
            let mut color = rgb(text);
            ui.spacing_mut().interact_size.x = SLIDER_WIDTH;
            let is_changed = ui.color_edit_button_srgb(&mut color).labelled_by(label).changed();
            ui.label(RichText::new(text).monospace().color(theme::FAINT));
            is_changed.then(|| format!("#{:02x}{:02x}{:02x}", color[0], color[1], color[2]).into())
        }
        Shape::Integer { min, max } => amount(ui, value, [min as f64, max as f64], "", 0, label),
        Shape::Number { min, max, unit: "°" } => amount(ui, value, [min, max], "°", 0, label),
        Shape::Number { min, max, unit } => amount(ui, value, [min, max], &format!(" {unit}"), 2, label),
        _ => None,
    }
}

/// A slider, and a field to type into. `decimals` is the slider's precision.
fn amount(
    ui: &mut Ui,
    value: &Plain,
    [min, max]: [f64; 2],
    unit: &str,
    decimals: usize,
    label: egui::Id,
) -> Option<Plain> {
    let old = value.as_f64().unwrap_or(min);
    let mut new = old;
    // Most useful values are at the low end of their range, except for angles.
    let slider = Slider::new(&mut new, min..=max).logarithmic(unit != "°").smallest_positive(0.05);
    let slider = slider.clamping(SliderClamping::Edits).max_decimals(decimals).trailing_fill(true);
    ui.add(slider.show_value(false));
    let step = if decimals == 0 { 0.5 } else { 0.01 };
    let field = DragValue::new(&mut new).speed(step);
    let field = field.suffix(unit).custom_formatter(|value, _| number(value).to_string());
    ui.add_sized(NUMBER_SIZE, typed_number(ui, field, [min, max], unit)).labelled_by(label);
    // Only counts have no unit.
    let rounded = if unit.is_empty() { new.round() } else { (new * 1000.0).round() / 1000.0 };
    (new != old && new.is_finite()).then(|| number(rounded))
}
