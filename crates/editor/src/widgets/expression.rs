//! The field for an expression, or for a name: it completes what is typed, and shows what that gives.

use std::ops::Range;

use egui::{
    Align2, Area, Context, EventFilter, FontId, Frame, Id, Key, Modifiers, Order, Rect, RichText, Sense,
    TextEdit, TextStyle, Ui, WidgetInfo, WidgetType,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::{
    completion::{Suggestion, complete, fitting, word_at},
    layout::clipped_label,
    values::ValueEditor,
};
use crate::theme;

const MOST_ROWS: usize = 8;
const ROW_HEIGHT: f32 = 20.0;
const LIST_WIDTH: f32 = 330.0;
/// The most that a value takes of its row.
const VALUE_WIDTH: f32 = 120.0;

/// A line of code that completes names.
pub struct ExpressionField<'a> {
    /// Its id, and its label's.
    pub editor: &'a ValueEditor,
    /// Shown while it is empty.
    pub hint: &'a str,
    /// What it can offer. This is asked only while its list is open.
    pub suggestions: &'a dyn Fn() -> Vec<Suggestion>,
    /// `None` leaves no room for a value, and `Some(None)` leaves that room empty.
    pub value: Option<Option<&'a str>>,
}

/// The open list of a field.
#[derive(Clone, Default)]
struct List {
    rows: Vec<Suggestion>,
    /// The bytes that a row would replace, in this text.
    word: Range<usize>,
    text: String,
    marked: usize,
    first_shown: usize,
    /// Whether the arrow keys have been in it. Until then Enter leaves the field, as a new name may be meant.
    is_entered: bool,
    /// Where its rows were shown.
    area: Option<Rect>,
    /// The frame on which it was last shown.
    pass: u64,
}

impl ExpressionField<'_> {
    /// Fills the width that is left. Gives the new text on each key.
    pub fn show(&self, ui: &mut Ui, old: &str) -> Option<String> {
        let (id, pass) = (self.editor.id, ui.ctx().cumulative_pass_nr());
        let slot = id.with("completion");
        let mut list = ui.data(|data| data.get_temp::<List>(slot)).filter(|list| list.pass + 1 >= pass);
        let mut text = old.to_owned();
        let asks = ui.memory(|memory| memory.has_focus(id))
            && ui.input_mut(|input| input.consume_key(Modifiers::CTRL, Key::Space));
        let chosen = list.as_mut().filter(|list| list.text == old).and_then(|list| list.hear(ui));
        if let Some((row, list)) = chosen.and_then(|row| Some((row, list.take()?))) {
            let cursor = complete(&mut text, list.word, &list.rows[row]);
            put_cursor(ui.ctx(), id, text[..cursor].chars().count());
        }
        list.take_if(|_| ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)));

        let room = self.value.map_or(0.0, |_| (ui.available_width() * 0.3).min(VALUE_WIDTH));
        let field = TextEdit::singleline(&mut text)
            .id(id)
            .font(TextStyle::Monospace)
            .hint_text(RichText::new(self.hint).color(theme::EDGE.gamma_multiply(1.8)))
            .desired_width(ui.available_width() - 8.0 - room)
            .show(ui);
        let response = field.response.labelled_by(self.editor.label);
        if chosen.is_some() {
            // A press on the list is one outside the field.
            response.request_focus();
        }
        if let Some(value) = self.value.flatten() {
            show_value(ui, value);
        }

        let is_wanted = response.has_focus() && (list.is_some() || asks || response.changed());
        let cursor = field.state.cursor.char_range().filter(|_| is_wanted).map(|range| range.primary.index);
        let list = cursor.and_then(|cursor| self.list_at(&text, cursor, list, asks));
        if let Some(mut list) = list {
            let start = field.galley.pos_from_ccursor(CCursor::new(text[..list.word.start].chars().count()));
            let left = response.rect.x_range().clamp(field.galley_pos.x + start.left() - 12.0);
            list.show(ui.ctx(), slot, response.rect.with_min_x(left));
            let keys =
                EventFilter { tab: true, escape: true, horizontal_arrows: true, vertical_arrows: true };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id, keys));
            ui.data_mut(|data| data.insert_temp(slot, List { pass, ..list }));
        } else {
            ui.data_mut(|data| data.remove::<List>(slot));
        }
        (text != old).then_some(text)
    }

    /// `cursor` is in characters. With nothing typed there is a list only if the user `asks`.
    fn list_at(&self, text: &str, cursor: usize, before: Option<List>, asks: bool) -> Option<List> {
        let cursor = text.char_indices().nth(cursor).map_or(text.len(), |(place, _)| place);
        let word = word_at(text, cursor)?;
        let before = before.filter(|list| list.text == text && list.word == word);
        if word.start == cursor && !asks && before.is_none() {
            return None;
        }
        let rows = fitting((self.suggestions)(), &text[word.start..cursor]);
        let before = before.filter(|list| list.rows == rows).unwrap_or_default();
        (!rows.is_empty()).then(|| List { rows, word, text: text.to_owned(), ..before })
    }
}

impl List {
    /// Takes its keys before the field does. Gives the row that has been chosen.
    fn hear(&mut self, ui: &Ui) -> Option<usize> {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, self.rows.len() - 1)] {
            if pressed(key) {
                self.marked = (self.marked + step) % self.rows.len();
                self.first_shown =
                    self.first_shown.clamp(self.marked.saturating_sub(MOST_ROWS - 1), self.marked);
                self.is_entered = true;
            }
        }
        if pressed(Key::Tab) || (self.is_entered && pressed(Key::Enter)) {
            return Some(self.marked);
        }
        let press =
            ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_pressed()))?;
        let shown = self.area.filter(|area| area.contains(press))?;
        Some((self.first_shown + ((press.y - shown.top()) / ROW_HEIGHT) as usize).min(self.rows.len() - 1))
    }

    /// Under the field, or over it where the window ends.
    fn show(&mut self, context: &Context, id: Id, field: Rect) {
        let tallest = (MOST_ROWS + 4) as f32 * ROW_HEIGHT;
        let is_below = field.bottom() + tallest < context.screen_rect().bottom();
        let (pivot, at) = if is_below {
            (Align2::LEFT_TOP, field.left_bottom())
        } else {
            (Align2::LEFT_BOTTOM, field.left_top())
        };
        Area::new(id).order(Order::Foreground).pivot(pivot).fixed_pos(at).fade_in(false).show(
            context,
            |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    ui.set_width(LIST_WIDTH);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    // The rows are next to the field, so that longer help does not move them.
                    if !is_below {
                        self.help(ui);
                    }
                    self.show_rows(ui);
                    if is_below {
                        self.help(ui);
                    }
                });
            },
        );
    }

    fn show_rows(&mut self, ui: &mut Ui) {
        let count = self.rows.len().min(MOST_ROWS);
        let (area, _) = ui.allocate_exact_size(vec2(LIST_WIDTH, count as f32 * ROW_HEIGHT), Sense::hover());
        self.area = Some(area);
        if ui.rect_contains_pointer(area) {
            let notches = ui.input(|input| input.raw_scroll_delta.y) / theme::POINTS_PER_NOTCH;
            let first = self.first_shown.saturating_add_signed((-2.0 * notches).round() as isize);
            self.first_shown = first.min(self.rows.len() - count);
        }
        for (place, (index, row)) in
            self.rows.iter().enumerate().skip(self.first_shown).take(count).enumerate()
        {
            let rect = Rect::from_min_size(
                area.min + vec2(0.0, place as f32 * ROW_HEIGHT),
                vec2(LIST_WIDTH, ROW_HEIGHT),
            );
            let response = ui.interact(rect, ui.id().with(place), Sense::click());
            response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, format!("Complete {}", row.name))
            });
            if response.hovered() && ui.input(|input| input.pointer.is_moving()) {
                self.marked = index;
            }
            let painter = ui.painter_at(rect);
            if index == self.marked {
                painter.rect_filled(rect, 3.0, theme::BLUE);
            }
            let inner = rect.shrink2(vec2(5.0, 0.0));
            painter.text(
                inner.left_center(),
                Align2::LEFT_CENTER,
                &row.name,
                FontId::monospace(13.0),
                theme::TEXT,
            );
            let color = if index == self.marked { theme::TEXT } else { theme::FAINT };
            painter.text(
                inner.right_center(),
                Align2::RIGHT_CENTER,
                &row.detail,
                FontId::proportional(12.0),
                color,
            );
        }
    }

    fn help(&self, ui: &mut Ui) {
        ui.add_space(3.0);
        let help = &self.rows[self.marked].help;
        if !help.is_empty() {
            ui.label(super::prose(help, theme::TEXT, 12.0));
        }
        let keys = format!("Tab or a click completes.  {} of {}", self.marked + 1, self.rows.len());
        ui.label(RichText::new(keys).small().color(theme::FAINT));
        ui.add_space(3.0);
    }
}

impl std::fmt::Debug for ExpressionField<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ExpressionField").field("editor", self.editor).finish_non_exhaustive()
    }
}

fn put_cursor(context: &Context, field: Id, characters: usize) {
    let mut state = TextEdit::load_state(context, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(characters))));
    state.store(context, field);
}

fn show_value(ui: &mut Ui, value: &str) {
    let color = if matches!(value, "false" | "null") { theme::FAINT } else { theme::SUCCESS };
    clipped_label(ui, RichText::new(format!("= {value}")).monospace().color(color));
}
