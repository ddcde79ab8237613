//! What the canvas and the inspector do differently in a [lesson](Lesson).

use egui::{Button, RichText, Ui};
use serde_json::Value as Plain;

use super::{
    field::{Row, field_row, known_keys},
    live,
};
use crate::{
    Intent,
    canvas::{Gesture, Pin},
    document::Shape,
    panel_context::PanelContext,
    project::Lesson,
    theme,
    widgets::row_label,
};

/// A tree lays itself out, so to drag a node is to move it among its siblings, or to the parent that it is dropped on.
pub(super) fn meaning_of(cx: PanelContext, lesson: &dyn Lesson, gesture: Gesture) -> Gesture {
    let graph = &cx.sheet.graph;
    let dragged = cx.sheet.selected().and_then(|id| graph.index_of(id)).filter(|_| cx.is_run_by_agents());
    let (Gesture::Move(by), Some(card)) = (gesture, dragged) else { return gesture };
    let (id, pointer) = (&graph.cards[card].id, cx.sheet.canvas.pointer);
    let takes_it = |(other, parent): &(usize, &crate::canvas::Card)| {
        *other != card
            && parent.outputs > 0
            && parent.rect.contains(pointer)
            && lesson.takes_children(&cx.sheet.name, &parent.id)
            && lesson.is_loose(&cx.sheet.name, id)
    };
    if let Some((parent, _)) = graph.cards.iter().enumerate().find(takes_it) {
        let pin = |card, is_output| Pin { card, is_output, index: 0 };
        return Gesture::Link { from: pin(parent, true), to: pin(card, false) };
    }
    let Some(wire) = graph.wires.iter().position(|wire| wire.to.card == card) else { return gesture };
    // Dropped squarely on a sibling, it goes past that one.
    let rect = graph.cards[card].rect;
    Gesture::Slide(wire, rect.center() + by + by.normalized() * rect.size() * 0.4)
}

/// A field that the lesson has opened: a button for each of its choices, or else the usual row.
pub(super) fn open_row(ui: &mut Ui, cx: PanelContext, lesson: &dyn Lesson, row: &Row, out: &mut Vec<Intent>) {
    let choices = lesson.choices(&cx.sheet.name, row.field.name);
    if choices.is_empty() {
        return field_row(ui, cx, row, out);
    }
    ui.horizontal_top(|ui| {
        row_label(ui, row.label, theme::GOLD).on_hover_text(row.field.help);
        ui.horizontal_wrapped(|ui| {
            for choice in choices {
                let is_chosen = row.value.as_ref() == Some(choice);
                if choice_button(ui, cx, row, choice, is_chosen) {
                    out.push(Intent::Write(row.place.clone(), Some(choice.clone()).filter(|_| !is_chosen)));
                }
            }
        });
    });
}

/// An expression comes with what it gives now, and with the help of its keys. Gives whether it was clicked.
fn choice_button(ui: &mut Ui, cx: PanelContext, row: &Row, choice: &Plain, is_chosen: bool) -> bool {
    let text = choice.as_str().map_or_else(|| choice.to_string(), str::to_owned);
    let mut button = Button::new(RichText::new(&text).monospace()).selected(is_chosen);
    button = button.wrap_mode(egui::TextWrapMode::Extend);
    if row.field.shape != Shape::Expression {
        return ui.add(button).clicked();
    }
    // As a condition, whatever kind of value it has.
    let now = live::value(ui, cx, &format!("not not ({text})"));
    let (word, color) = if now == Some("true") { ("true ", theme::RUNNING) } else { ("false", theme::FAINT) };
    let response = ui.add(button.shortcut_text(RichText::new(word).monospace().small().color(color)));
    let is_clicked = response.clicked();
    response.on_hover_ui(|ui| {
        let words = || text.split(|it: char| !it.is_alphanumeric() && !"._".contains(it));
        for key in known_keys(cx).iter().filter(|key| words().any(|word| word == key.name)) {
            ui.label(format!("{}: {}", key.name, key.help));
        }
        ui.colored_label(theme::FAINT, format!("It is {} at this moment.", word.trim()));
    });
    is_clicked
}
