//! Draws what is written on a card: its icon and name, its gate, and its rows.

use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::Brush;
use crate::{
    canvas::{
        Bar, Card, Icon, Marks, Row,
        card::{
            CHIP_GAPS, CHIP_HEIGHT, GATE_INDENT, LINE_HEIGHT, LINE_SIZE, PADDING, TILE, TITLE_HEIGHT,
            TITLE_SIZE,
        },
    },
    theme,
};

/// The sizes that a name tries on a small card, until one fits.
const NAME_SIZES: [f32; 4] = [12.0, 11.0, 10.0, 9.0];
const LEFT: Align2 = Align2::LEFT_CENTER;

/// Ever shorter forms of "name = value, …": with `health` for `self.health`, and then without its start, as it ends
/// in a value.
fn shortenings(text: &str) -> Vec<String> {
    let mut words: Vec<&str> = text.split(' ').collect();
    for name in 1..words.len() {
        if words[name] == "=" {
            words[name - 1] = words[name - 1].rsplit('.').next().unwrap_or_default();
        }
    }
    let brief = words.join(" ");
    let pairs = (1..words.len()).filter(|&name| words.get(name + 1) == Some(&"="));
    let last = pairs.clone().next_back().map_or(brief.clone(), |name| words[name..].join(" "));
    let mut forms = vec![text.to_owned(), brief];
    forms.extend(pairs.map(|name| format!("…{}", words[name..].join(" "))));
    forms.extend(last.char_indices().skip(1).take(60).map(|(start, _)| format!("…{}", &last[start..])));
    forms
}

impl Brush<'_> {
    fn tile(&self, card: &Card, centre: Pos2, size: f32, is_quiet: bool) {
        let Some(look) = card.look else { return };
        let color = if is_quiet { theme::PANEL.lerp_to_gamma(look.color, 0.6) } else { look.color };
        self.painter.rect_filled(Rect::from_center_size(centre, Vec2::splat(size)), size / 4.0, color);
        look.icon.paint(self.painter, centre, size * 0.68, theme::CANVAS);
    }

    pub(super) fn words(&self, card: &Card, rect: Rect, marks: &Marks) {
        let (zoom, is_quiet) = (self.zoom, card.is_dim || marks.closed.is_some());
        let inside = rect.shrink2(Vec2::X * PADDING * zoom);
        let mut top = rect.top() + if card.title.is_empty() { 6.0 } else { TITLE_HEIGHT } * zoom;
        let mut next = |height: f32| {
            top += height * zoom;
            Rect::from_x_y_ranges(inside.x_range(), top - height * zoom..=top)
        };
        if !card.title.is_empty() {
            self.title(card, rect, marks, is_quiet);
        }
        let rows = marks.rows.as_ref().unwrap_or(&card.rows);
        let gate_lines = rows.iter().take_while(|row| matches!(row, Row::Gate(_))).count();
        if card.has_subtitle_row() && marks.closed.is_none() {
            self.small(next(LINE_HEIGHT), &card.subtitle, theme::FAINT);
        }
        for (index, row) in rows.iter().enumerate() {
            let line = next(row.height());
            match row {
                Row::Text(text, color) => {
                    self.small(line, text, color.gamma_multiply(if is_quiet { 0.65 } else { 1.0 }))
                }
                Row::Gate(text) => self.gate(line, text, index == 0, marks),
                Row::Heading(title, remark) => {
                    let line = line.translate(Vec2::Y * 2.0 * zoom);
                    let font = self.font(LINE_SIZE);
                    let title = self.text(line.left_center(), LEFT, title, font, theme::GOLD, line.width());
                    self.small(line.with_min_x(title.right() + 8.0 * zoom), remark, theme::TEXT);
                }
                Row::Bar(bar) => self.bar(line, bar),
                Row::Chips { chips, is_chain, .. } => self.chips(line, chips, *is_chain),
            }
            if let Some(values) =
                marks.closed.as_ref().filter(|_| card.has_subtitle_row() && index + 1 == gate_lines)
            {
                let line = next(LINE_HEIGHT);
                let line = line.with_min_x(line.left() + GATE_INDENT * zoom);
                self.small(line, &self.end_of(values, line.width()), theme::TEXT);
            }
        }
    }

    pub(super) fn width_of(&self, text: &str, font: &FontId) -> f32 {
        self.painter.fonts(|fonts| text.chars().map(|letter| fonts.glyph_width(font, letter)).sum())
    }

    /// As much of "name = value, …" as fits.
    fn end_of(&self, text: &str, width: f32) -> String {
        let font = self.font(LINE_SIZE);
        shortenings(text).into_iter().find(|short| self.width_of(short, &font) <= width).unwrap_or_default()
    }

    fn small(&self, line: Rect, text: &str, color: Color32) {
        self.text(
            line.left_center(),
            LEFT,
            text,
            self.font(LINE_SIZE),
            color,
            line.width() + 4.0 * self.zoom,
        );
    }

    fn title(&self, card: &Card, rect: Rect, marks: &Marks, is_quiet: bool) {
        let zoom = self.zoom;
        let mut at = rect.min + vec2(PADDING, TITLE_HEIGHT / 2.0 + 1.0) * zoom;
        self.tile(card, at + Vec2::X * TILE / 2.0 * zoom, TILE * zoom, is_quiet);
        at.x += (TILE + 5.0) * zoom;
        let mut right = rect.right() - 4.0 * zoom;
        if let Some((button, text)) = card.fold_button(rect).zip(card.fold.as_ref()) {
            self.painter.rect_filled(button, 4.0 * zoom, theme::EDGE.gamma_multiply(0.7));
            self.text(
                button.center(),
                Align2::CENTER_CENTER,
                text,
                self.font(12.0),
                theme::TEXT,
                f32::INFINITY,
            );
            right = button.left() - 2.0 * zoom;
        }
        let color = if is_quiet { theme::FAINT } else { Color32::WHITE };
        let title = self.text(at, LEFT, &card.title, self.font(TITLE_SIZE), color, right - at.x);
        if !card.is_wide {
            return;
        }
        at = pos2(title.right() + 9.0 * zoom, at.y + zoom);
        let font = self.font(LINE_SIZE);
        let Some(values) = &marks.closed else {
            self.text(at, LEFT, &card.subtitle, font, theme::FAINT, right - at.x);
            return;
        };
        // With no row for its gate, the sign stands here.
        let sign = if card.rows.is_empty() { GATE_INDENT * zoom } else { 0.0 };
        let end = pos2(right - 3.0 * zoom, at.y);
        let values = self.end_of(values, end.x - at.x - sign);
        let values = self.text(end, Align2::RIGHT_CENTER, &values, font, theme::TEXT, f32::INFINITY);
        if card.rows.is_empty() {
            Icon::ClosedGate.paint(
                self.painter,
                pos2(values.left() - 9.0 * zoom, at.y),
                10.0 * zoom,
                theme::FAINT,
            );
        }
    }

    fn gate(&self, line: Rect, text: &str, is_first: bool, marks: &Marks) {
        let (icon, color) = match marks.closed {
            Some(_) => (Icon::ClosedGate, theme::FAINT),
            None => (Icon::OpenGate, theme::GOLD),
        };
        if is_first {
            icon.paint(self.painter, line.left_center() + Vec2::X * 6.0 * self.zoom, 10.0 * self.zoom, color);
        }
        self.small(line.with_min_x(line.left() + GATE_INDENT * self.zoom), text, color);
    }

    fn bar(&self, line: Rect, bar: &Bar) {
        let (zoom, font) = (self.zoom, self.font(LINE_SIZE));
        let track = line.shrink2(Vec2::Y * zoom);
        self.painter.rect_filled(track, 3.0 * zoom, theme::CANVAS);
        if bar.share > 0.0 {
            let full = track.with_max_x(track.left() + (track.width() * bar.share.min(1.0)).max(2.0));
            self.painter.rect_filled(full, 3.0 * zoom, theme::CANVAS.lerp_to_gamma(bar.color, 0.34));
            self.painter.rect_filled(full.with_min_y(full.bottom() - 2.0 * zoom), 0.0, bar.color);
        }
        let inside = track.shrink2(Vec2::X * 5.0 * zoom).translate(-Vec2::Y * 0.5 * zoom);
        let value = self.text(
            inside.right_center(),
            Align2::RIGHT_CENTER,
            &bar.value,
            font.clone(),
            Color32::WHITE,
            inside.width(),
        );
        let label = self.text(
            inside.left_center(),
            LEFT,
            &bar.label,
            font.clone(),
            Color32::WHITE,
            value.left() - inside.left(),
        );
        let at = label.right_center() + Vec2::X * 8.0 * zoom;
        let color = theme::TEXT.lerp_to_gamma(bar.color, 0.7);
        self.text(at, LEFT, &bar.remark, font, color, value.left() - at.x - 4.0 * zoom);
    }

    fn chips(&self, room: Rect, chips: &[(String, Color32)], is_chain: bool) {
        let (zoom, font) = (self.zoom, self.font(LINE_SIZE));
        let (gap, height) = (CHIP_GAPS[usize::from(is_chain)] * zoom, CHIP_HEIGHT * zoom);
        let mut at = room.min;
        for (index, (word, color)) in chips.iter().enumerate() {
            let width = (self.width_of(word, &font) + 11.0 * zoom).min(room.width());
            if at.x + width > room.right() + 1.0 {
                if at.y + 1.5 * height > room.bottom() {
                    let end = pos2(at.x.min(room.right() - 8.0 * zoom), at.y + height / 2.0);
                    self.text(end, LEFT, "…", font, theme::TEXT, f32::INFINITY);
                    return;
                }
                at = pos2(room.left(), at.y + height);
            }
            let chip = Rect::from_min_size(at, vec2(width, height)).shrink2(Vec2::Y * 1.5 * zoom);
            let fill = theme::CANVAS.lerp_to_gamma(*color, 0.16);
            self.painter.rect(
                chip,
                5.0 * zoom,
                fill,
                Stroke::new(1.0, color.gamma_multiply(0.8)),
                StrokeKind::Inside,
            );
            self.text(chip.center(), Align2::CENTER_CENTER, word, font.clone(), *color, width);
            if is_chain && index + 1 < chips.len() {
                let centre = pos2((chip.right() + gap / 2.0).min(room.right() + 2.0 * zoom), chip.center().y);
                Icon::Arrow.paint(self.painter, centre, 10.0 * zoom, theme::FAINT);
            }
            at.x += width + gap;
        }
    }

    /// On a small card: its icon, its number and its name, as large as they fit.
    pub(super) fn name_alone(&self, card: &Card, rect: Rect, marks: &Marks, number: Option<&str>) {
        let is_quiet = card.is_dim || marks.closed.is_some();
        let room =
            rect.with_max_y(rect.bottom().min(rect.top() + (card.text_height() * self.zoom).max(12.0)));
        let tile = (room.height() - 3.0).min(12.0).min(room.width() / 5.0);
        self.tile(card, room.left_center() + Vec2::X * (3.0 + tile / 2.0), tile, is_quiet);
        let mut room = room.with_min_x(room.left() + tile + 5.0).with_max_x(room.right() - 2.0);
        if let Some(number) = number {
            let font = FontId::proportional(10.0);
            room.min.x =
                self.text(room.left_center(), LEFT, number, font, theme::GOLD, f32::INFINITY).right() + 3.0;
        }
        let (lines, size) = self.fitted(card.name(), room.size());
        let color = if is_quiet { theme::FAINT } else { Color32::WHITE };
        let mut at = room.left_center() - Vec2::Y * size * (lines.len() - 1) as f32 / 2.0;
        for line in lines {
            self.text(at, LEFT, &line, FontId::proportional(size), color, room.width() + 2.0);
            at.y += size;
        }
    }

    /// A name's lines and their size: whole if it can be, in two lines if it must, or else without its middle.
    fn fitted(&self, name: &str, room: Vec2) -> (Vec<String>, f32) {
        let fits = |text: &str, size: f32| self.width_of(text, &FontId::proportional(size)) <= room.x;
        let breaks = name.match_indices(['_', ' ']).map(|(place, _)| place + 1);
        let halves =
            breaks.min_by_key(|place| place.abs_diff(name.len() / 2)).map(|place| name.split_at(place));
        for size in NAME_SIZES.into_iter().filter(|&size| size <= room.y + 1.5) {
            if fits(name, size) {
                return (vec![name.to_owned()], size);
            }
            if let Some((first, second)) =
                halves.filter(|it| 2.0 * size <= room.y && fits(it.0, size) && fits(it.1, size))
            {
                return (vec![first.to_owned(), second.to_owned()], size);
            }
        }
        let (letters, size): (Vec<char>, _) = (name.chars().collect(), NAME_SIZES[NAME_SIZES.len() - 1]);
        let shortened = |kept: usize| {
            let (start, end) = (&letters[..kept.div_ceil(2)], &letters[letters.len() - kept / 2..]);
            start.iter().chain(&['…']).chain(end).collect::<String>()
        };
        let longest = (1..letters.len()).rev().map(shortened).find(|text| fits(text, size));
        (Vec::from_iter(longest.or(Some(String::new()))), size)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn deciding_values_lose_their_namespaces_and_then_their_start() {
        let forms = super::shortenings("self.at = [2.5, 3], self.speed = 0.5");
        assert_eq!(forms[1..4], ["at = [2.5, 3], speed = 0.5", "…speed = 0.5", "…peed = 0.5"]);
    }
}
