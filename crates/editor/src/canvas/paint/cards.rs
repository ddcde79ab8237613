//! Draws a card: its shape, its pins, and the signs round it.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, emath::GuiRounding, vec2};

use super::{Brush, WIRE};
use crate::{
    canvas::{
        Card, Drag, Flow, Hit, Marks, Outline, Start, Symbol,
        card::{LINE_SIZE, PADDING, TITLE_HEIGHT},
    },
    theme,
};

/// Below this zoom, the tag of a card in a list would cover its neighbour's name.
const TAG_ZOOM: f32 = 0.45;
pub(super) const RUNNING_FILL: Color32 = Color32::from_rgb(0x16, 0x40, 0x31);
const NOTE_FILL: Color32 = Color32::from_rgb(0x3a, 0x33, 0x22);
const BOX_FILL: Color32 = Color32::from_rgb(0x13, 0x18, 0x27);
const RUNNING_BOX_FILL: Color32 = Color32::from_rgb(0x11, 0x24, 0x22);

impl Brush<'_> {
    /// `number` is its place among its siblings.
    pub(super) fn card(&self, index: usize, marks: &Marks, number: Option<&str>) {
        let (card, zoom) = (&self.graph.cards[index], self.zoom);
        let rect = self.canvas.screen_rect(card).round_to_pixels(self.painter.pixels_per_point());
        if !rect.expand(60.0 * zoom).intersects(self.canvas.area) {
            return;
        }
        let has_words = self.has_room_for_name(card);
        self.body(card, rect, marks, has_words);
        if self.canvas.selection.contains(&card.id) {
            let edge = Stroke::new(1.5, Color32::WHITE);
            self.painter.rect_stroke(rect.expand(2.0), 5.0 * zoom + 2.0, edge, StrokeKind::Outside);
        }
        if !has_words {
            return;
        }
        if self.is_detailed() {
            self.words(card, rect, marks);
        } else {
            self.name_alone(card, rect, marks, number);
        }
        if let Some(prefix) = card.prefix {
            let is_under_pin = self.graph.flow == Flow::Down;
            let at = if is_under_pin { rect.center_top() } else { rect.center_top() + Vec2::Y * 3.0 * zoom };
            self.pill(at - Vec2::Y * 6.0 * zoom, Align2::CENTER_BOTTOM, prefix, theme::GOLD, theme::PANEL);
        }
        if let Some(start) = card.start {
            self.start(rect, start);
        }
        self.pins(index, rect, marks);
        self.handles(index, rect);
        if let Some(switch) = card.switch(rect) {
            self.switch(switch, marks.glows);
        }
        self.marks(card, rect, marks);
    }

    fn body(&self, card: &Card, rect: Rect, marks: &Marks, has_words: bool) {
        let zoom = self.zoom;
        let Some(look) = card.look else {
            self.painter.rect_filled(rect, 6.0 * zoom, NOTE_FILL);
            return;
        };
        let is_quiet = card.is_dim || marks.closed.is_some();
        let mut edge = theme::PANEL.lerp_to_gamma(look.color, if is_quiet { 0.3 } else { 0.62 });
        let mut fill = match () {
            // Its colour is all that is left to tell it by.
            () if !has_words => {
                if marks.glows {
                    theme::RUNNING
                } else {
                    edge
                }
            }
            () if card.is_box && marks.glows && card.within.is_some() => RUNNING_BOX_FILL,
            () if card.is_box => BOX_FILL,
            () if marks.glows => RUNNING_FILL,
            () if is_quiet => theme::PANEL,
            () => theme::RAISED,
        };
        fill = marks.fill.filter(|_| !card.is_box).unwrap_or(fill);
        if marks.glows {
            edge = theme::RUNNING;
        }
        if marks.glows && !card.is_box {
            let color = theme::RUNNING.gamma_multiply(0.35);
            let glow =
                egui::epaint::Shadow { offset: [0, 0], blur: (16.0 * zoom).max(4.0) as u8, spread: 1, color };
            self.painter.add(glow.as_shape(rect, 8.0 * zoom));
        }
        let is_strong = (marks.glows && (card.within.is_some() || !card.is_box)) || marks.problem.is_some();
        let stroke = Stroke::new(if is_strong { 2.0 } else { 1.0 }, marks.problem.unwrap_or(edge));
        let outline = if card.within.is_some() { Outline::Pill } else { look.outline };
        let shape = |rect: Rect, fill| Shape::convex_polygon(outline.points(rect, zoom), fill, stroke);
        let inner = rect.shrink(stroke.width / 2.0);
        if outline == Outline::Sheets {
            self.painter
                .add(shape(inner.translate(Vec2::splat((3.0 * zoom).round().max(2.0))), theme::CANVAS));
        }
        if card.is_final {
            self.painter.add(shape(inner.expand((4.0 * zoom).max(2.5)), Color32::TRANSPARENT));
        }
        self.painter.add(shape(inner, fill));
        if card.is_box {
            let y = rect.top() + card.text_height() * zoom;
            self.painter.hline(rect.x_range(), y, Stroke::new(1.0, edge.gamma_multiply(0.5)));
        }
    }

    /// A dot, or an H for history, with an arrow into the card.
    fn start(&self, rect: Rect, start: Start) {
        // At a corner, where other arrows seldom end.
        let tip = rect.left_top() + Vec2::splat(3.0) * self.zoom;
        let dot = tip - vec2(21.0, 13.0) * self.zoom;
        self.arrow_line(vec![dot, tip], 1.2, theme::TEXT);
        if start == Start::Always {
            self.painter.circle_filled(dot, 5.0 * self.zoom, theme::TEXT);
        } else {
            self.painter.circle(dot, 8.0 * self.zoom, theme::CANVAS, Stroke::new(1.2, theme::TEXT));
            self.text(dot, Align2::CENTER_CENTER, "H", self.font(11.5), theme::TEXT, f32::INFINITY);
        }
    }

    /// Shows, on a card that the pointer is over, that arrows can be drawn from its edge.
    fn handles(&self, index: usize, rect: Rect) {
        let card = &self.graph.cards[index];
        if self.hovered.card() != Some(index)
            || card.within.is_none()
            || card.source.is_some()
            || self.canvas.is_busy()
        {
            return;
        }
        let color = if self.hovered == Hit::Rim(index) { Color32::WHITE } else { theme::FAINT };
        for at in [rect.center_top(), rect.right_center(), rect.center_bottom(), rect.left_center()] {
            self.painter.circle(at, 4.5, color, Stroke::new(1.5, theme::CANVAS));
        }
    }

    fn switch(&self, rect: Rect, is_on: bool) {
        let radius = rect.height() / 2.0;
        let fill = if is_on { theme::RUNNING } else { theme::CANVAS };
        self.painter.rect(rect, radius, fill, Stroke::new(1.0, WIRE), StrokeKind::Inside);
        let x = if is_on { rect.right() - radius } else { rect.left() + radius };
        let knob = if is_on { theme::CANVAS } else { theme::FAINT };
        self.painter.circle_filled(egui::pos2(x, rect.center().y), radius * 0.7, knob);
    }

    fn pins(&self, card: usize, rect: Rect, marks: &Marks) {
        let joined = if let Some(Drag::Wire(start)) = self.canvas.gesture {
            self.canvas.wire_end(self.graph, start)
        } else {
            None
        };
        for pin in self.graph.pins(card) {
            let is_hot = self.hovered == Hit::Pin(pin) || joined == Some(pin);
            let own = || pin.is_output && marks.outputs_on.get(pin.index) == Some(&true);
            let glows = if marks.outputs_on.is_empty() { marks.glows } else { own() };
            let color = if glows { theme::RUNNING } else { theme::FAINT };
            let names = &self.graph.cards[card].pin_names[usize::from(pin.is_output)];
            if let Some(name) = names.get(pin.index).filter(|_| self.is_detailed()) {
                let (inwards, anchor) =
                    if pin.is_output { (-10.0, Align2::RIGHT_CENTER) } else { (10.0, Align2::LEFT_CENTER) };
                let at = self.graph.pin_position(pin, rect) + Vec2::X * inwards * self.zoom;
                self.painter.text(at, anchor, name, self.font(LINE_SIZE), theme::TEXT);
            }
            let (radius, color) = if is_hot { (7.5, Color32::WHITE) } else { (4.0, color) };
            self.painter.circle(
                self.graph.pin_position(pin, rect),
                radius * self.zoom,
                color,
                Stroke::new(1.5 * self.zoom, theme::CANVAS),
            );
        }
    }

    /// On the edges, where they cover no text: results and counts top right, problems and breakpoints below.
    fn marks(&self, card: &Card, rect: Rect, marks: &Marks) {
        let unit = self.zoom.max(0.6);
        let mut corner = rect.right_top() + vec2(-3.0, 2.0) * unit;
        if let Some((symbol, freshness)) = marks.symbol {
            self.symbol(corner, symbol, freshness, unit * 0.88);
            corner.x -= 18.0 * unit;
        }
        if let Some((text, color)) = marks.tag.as_ref().filter(|_| self.zoom >= TAG_ZOOM || !card.is_wide) {
            // In a column, one on the edge could be taken for the card above's.
            let is_in_column = card.is_wide && !card.is_box && marks.closed.is_none() && self.is_detailed();
            let right =
                card.fold_button(rect).map_or(rect.right() - 10.0 * unit, |it| it.left() - 4.0 * unit);
            let inside = egui::pos2(right, rect.top() + (TITLE_HEIGHT / 2.0 + 1.0) * unit);
            let at = if is_in_column { inside } else { corner + vec2(6.0, -3.0) * unit };
            self.pill(at, Align2::RIGHT_CENTER, text, theme::CANVAS, *color);
        }
        if let Some(color) = marks.problem {
            let at = rect.right_bottom() - Vec2::X * 12.0 * unit;
            self.painter.circle_filled(at, 8.0 * unit, color);
            self.painter.vline(
                at.x,
                at.y - 5.0 * unit..=at.y + 1.5 * unit,
                Stroke::new(2.0 * unit, theme::CANVAS),
            );
            self.painter.circle_filled(at + Vec2::Y * 4.2 * unit, 1.3 * unit, theme::CANVAS);
        }
        if let Some(caption) = marks.caption.as_ref().filter(|_| self.is_detailed()) {
            let at = rect.left_bottom() + vec2(PADDING, 4.0) * self.zoom;
            self.text(at, Align2::LEFT_TOP, caption, self.font(LINE_SIZE), theme::GOLD, rect.width());
        }
        if marks.has_breakpoint {
            self.painter.circle(
                rect.left_bottom() + Vec2::X * 12.0 * unit,
                6.0 * unit,
                theme::DANGER,
                Stroke::new(1.5, Color32::WHITE),
            );
        }
    }

    fn symbol(&self, at: Pos2, symbol: Symbol, freshness: f32, unit: f32) {
        let (color, ink) =
            (symbol_color(symbol).gamma_multiply(freshness), theme::CANVAS.gamma_multiply(freshness));
        self.painter.circle_filled(at, 8.5 * unit, color);
        let points = |points: &[[f32; 2]]| {
            points.iter().map(|&point| at + Vec2::from(point) * unit).collect::<Vec<_>>()
        };
        let stroke = Stroke::new(2.0 * unit, ink);
        self.painter.add(match symbol {
            Symbol::Running => {
                Shape::convex_polygon(points(&[[-3.0, -4.5], [5.0, 0.0], [-3.0, 4.5]]), ink, Stroke::NONE)
            }
            Symbol::Succeeded => Shape::line(points(&[[-4.5, 0.0], [-1.5, 3.5], [4.5, -3.5]]), stroke),
            Symbol::Failed => {
                Shape::Vec([3.6, -3.6].map(|y| Shape::line(points(&[[-3.6, y], [3.6, -y]]), stroke)).into())
            }
            Symbol::Halted => {
                Shape::rect_filled(Rect::from_center_size(at, Vec2::splat(7.0 * unit)), 0.0, ink)
            }
        });
    }
}

fn symbol_color(symbol: Symbol) -> Color32 {
    match symbol {
        Symbol::Running => theme::RUNNING,
        Symbol::Succeeded => theme::SUCCESS,
        Symbol::Failed => theme::DANGER,
        Symbol::Halted => theme::GOLD,
    }
}
