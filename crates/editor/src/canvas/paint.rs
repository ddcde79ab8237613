//! Draws the canvas. Text is laid out anew at each zoom and set on whole pixels, so it is never blurred.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2,
    emath::GuiRounding,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use super::{
    Canvas, Drag, Graph, Hit, Marks, Symbol, Wire,
    graph::{LINE_HEIGHT, LINE_SIZE, PADDING, TITLE_HEIGHT, TITLE_SIZE},
};
use crate::theme;

/// Below this zoom a card shows its title alone, and below the next, no text.
const DETAIL_ZOOM: f32 = 0.52;
const TEXT_ZOOM: f32 = 0.22;
const WIRE: Color32 = Color32::from_rgb(0x6b, 0x79, 0xa0);
const RUNNING_FILL: Color32 = Color32::from_rgb(0x16, 0x40, 0x31);
const NOTE_FILL: Color32 = Color32::from_rgb(0x3a, 0x33, 0x22);

pub(super) fn paint(canvas: &Canvas, painter: &Painter, graph: &Graph, marks: &[Marks], is_hovered: bool) {
    let brush = Brush {
        canvas,
        painter,
        graph,
        zoom: canvas.zoom,
        hovered: if is_hovered { canvas.hovered } else { Hit::Grid },
    };
    brush.grid();
    let glows = |wire: usize| {
        let Wire { from, to, .. } = graph.wires[wire];
        let both = marks[from.card].glows && marks[to.card].glows;
        marks[from.card].outputs_on.get(from.index).copied().unwrap_or(both)
    };
    // Glowing wires go over the others, and labels over both.
    for glowing in [false, true] {
        for wire in (0..graph.wires.len()).filter(|&wire| glows(wire) == glowing) {
            brush.wire(wire, glowing);
        }
    }
    for wire in 0..graph.wires.len() {
        brush.wire_label(wire, glows(wire));
    }
    for (card, marks) in marks.iter().enumerate() {
        brush.card(card, marks);
    }
    brush.gesture();
}

struct Brush<'a> {
    canvas: &'a Canvas,
    painter: &'a Painter,
    graph: &'a Graph,
    zoom: f32,
    hovered: Hit,
}

impl Brush<'_> {
    /// In half points, or every step of a zoom would add a size to the font atlas.
    fn font(&self, size: f32) -> FontId {
        FontId::proportional((size * self.zoom * 2.0).round().max(8.0) / 2.0)
    }

    fn grid(&self) {
        let area = self.canvas.area;
        self.painter.rect_filled(area, 0.0, theme::CANVAS);
        let step = 40.0 * self.zoom * (0.6 / self.zoom).log2().ceil().max(0.0).exp2();
        let first = area.min
            + Vec2::from(
                [0, 1].map(|axis| (self.canvas.to_screen(Pos2::ZERO) - area.min)[axis].rem_euclid(step)),
            );
        let stroke = Stroke::new(1.0, Color32::from_rgb(0x16, 0x1b, 0x2a));
        for offset in (0..=(area.size().max_elem() / step) as u16).map(|line| f32::from(line) * step) {
            self.painter.vline(first.x + offset, area.y_range(), stroke);
            self.painter.hline(area.x_range(), first.y + offset, stroke);
        }
    }

    /// Its start, the end of its curve, and the end of its tail.
    fn ends(&self, wire: usize) -> [Pos2; 3] {
        let wire = &self.graph.wires[wire];
        let [from, to] = [wire.from, wire.to].map(|pin| self.canvas.screen_pin(self.graph, pin));
        [from, self.canvas.curve_end(self.graph, wire), to]
    }

    fn curve(&self, [from, to, end]: [Pos2; 3], bow: f32, width: f32, color: Color32) {
        let curve = self.graph.flow.curve(from, to, bow * self.zoom);
        if Rect::from_points(&curve.points)
            .union(Rect::from_pos(end))
            .expand(width)
            .intersects(self.canvas.area)
        {
            let steps = (from.distance(to) / 6.0).clamp(3.0, 32.0) as u16;
            let points = (0..=steps).map(|step| curve.sample(f32::from(step) / f32::from(steps)));
            self.painter.add(Shape::line(
                points.chain((end != to).then_some(end)).collect(),
                Stroke::new((width * self.zoom).max(1.0), color),
            ));
        }
    }

    fn wire(&self, wire: usize, glows: bool) {
        let (ends, bow) = (self.ends(wire), self.graph.wires[wire].bow);
        if glows {
            self.curve(ends, bow, 9.0, theme::RUNNING.gamma_multiply(0.16));
        }
        let color = if glows { theme::RUNNING } else { WIRE };
        self.curve(
            ends,
            bow,
            if glows { 3.0 } else { 1.8 },
            if self.hovered == Hit::Wire(wire) { theme::TEXT } else { color },
        );
    }

    fn wire_label(&self, wire: usize, glows: bool) {
        let Some(label) = self.graph.wires[wire].label.as_deref().filter(|_| self.zoom >= DETAIL_ZOOM * 0.8)
        else {
            return;
        };
        let at = match self.canvas.gesture {
            Some(Drag::Slide(slid)) if slid == wire => self.canvas.to_screen(self.canvas.pointer),
            _ => self.canvas.label_position(self.graph, &self.graph.wires[wire]),
        };
        if self.canvas.area.expand(20.0).contains(at) {
            let color = if glows { theme::RUNNING } else { WIRE };
            self.painter.circle(at, super::LABEL_RADIUS * self.zoom, theme::CANVAS, Stroke::new(1.2, color));
            self.painter.text(at, Align2::CENTER_CENTER, label, self.font(12.5), theme::TEXT);
        }
    }

    fn card(&self, index: usize, marks: &Marks) {
        let (card, zoom) = (&self.graph.cards[index], self.zoom);
        let rect = self.canvas.screen_rect(card).round_to_pixels(self.painter.pixels_per_point());
        if !rect.expand(60.0 * zoom).intersects(self.canvas.area) {
            return;
        }
        let rounding = 7.0 * zoom;
        let (mut fill, mut edge) = match card.badge {
            None => (NOTE_FILL, NOTE_FILL),
            Some(_) if card.is_dim => (theme::PANEL, theme::RAISED),
            Some(_) => (theme::RAISED, theme::EDGE),
        };
        if marks.glows {
            fill = RUNNING_FILL;
            edge = theme::RUNNING;
            let glow = egui::epaint::Shadow {
                offset: [0, 0],
                blur: (18.0 * zoom).max(4.0) as u8,
                spread: 2,
                color: theme::RUNNING.gamma_multiply(0.4),
            };
            self.painter.add(glow.as_shape(rect, rounding));
        } else if let Some((symbol, freshness)) = marks.symbol {
            edge = edge.lerp_to_gamma(symbol_color(symbol), 0.35 * freshness);
        }
        let is_strong = marks.glows || marks.problem.is_some();
        let stroke = Stroke::new(if is_strong { 2.0 } else { 1.0 }, marks.problem.unwrap_or(edge));
        self.painter.rect(rect, rounding, marks.fill.unwrap_or(fill), stroke, StrokeKind::Inside);
        if self.canvas.selection.contains(&card.id) {
            self.painter.rect_stroke(
                rect.expand(3.0),
                rounding + 3.0,
                Stroke::new(1.5, Color32::WHITE),
                StrokeKind::Outside,
            );
        }
        if zoom >= TEXT_ZOOM {
            self.words(index, rect);
            self.pins(index, rect, marks);
            if let Some(switch) = card.switch(rect) {
                self.switch(switch, marks.glows);
            }
            self.marks(rect, marks);
        }
    }

    fn line(&self, at: Pos2, text: &str, font: FontId, color: Color32, width: f32) {
        let job = LayoutJob {
            wrap: TextWrapping::truncate_at_width(width.round()),
            ..LayoutJob::simple_singleline(text.to_owned(), font, color)
        };
        self.painter.galley(
            at.round_to_pixels(self.painter.pixels_per_point()),
            self.painter.layout_job(job),
            color,
        );
    }

    /// Small text on a rounded patch.
    fn pill(&self, at: Pos2, anchor: Align2, text: &str, color: Color32, fill: Color32) {
        let text = self.painter.layout_no_wrap(text.to_owned(), self.font(10.5), color);
        let rect = anchor.anchor_size(at, text.size() + vec2(8.0, 2.0) * self.zoom);
        self.painter.rect_filled(rect, 4.0 * self.zoom, fill);
        self.painter.galley(
            (rect.center() - text.size() / 2.0).round_to_pixels(self.painter.pixels_per_point()),
            text,
            color,
        );
    }

    fn words(&self, index: usize, rect: Rect) {
        let (card, zoom) = (&self.graph.cards[index], self.zoom);
        let dimmed = |color: Color32| if card.is_dim { color.gamma_multiply(0.65) } else { color };
        let (mut at, width) = (rect.min + PADDING * zoom, rect.width() - 1.5 * PADDING.x * zoom);
        if zoom < DETAIL_ZOOM {
            let font = FontId::proportional(if zoom < 0.35 { 9.0 } else { 11.0 });
            let title = if card.title.is_empty() {
                card.lines.first().map_or("", |(line, _)| line)
            } else {
                &card.title
            };
            return self.line(
                egui::pos2(at.x, rect.center().y - font.size * 0.6),
                title,
                font,
                dimmed(theme::TEXT),
                width,
            );
        }
        if !card.title.is_empty() {
            self.line(at, &card.title, self.font(TITLE_SIZE), dimmed(Color32::WHITE), width);
            at.y += TITLE_HEIGHT * zoom;
        }
        for (text, color) in &card.lines {
            self.line(at, text, self.font(LINE_SIZE), dimmed(*color), width);
            at.y += LINE_HEIGHT * zoom;
        }
        if let Some(badge) = card.badge {
            self.pill(
                rect.min + Vec2::X * 4.0 * zoom,
                Align2::LEFT_CENTER,
                badge,
                Color32::WHITE,
                dimmed(theme::BLUE),
            );
        }
        let beyond = |share: f32, distance: f32| {
            rect.lerp_inside(self.graph.flow.vector(0.5, share))
                + self.graph.flow.vector(0.0, distance * zoom)
        };
        let reach = if self.graph.flow == super::Flow::Down { 18.0 } else { 42.0 };
        if let Some(prefix) = card.prefix {
            self.pill(beyond(0.0, -reach), Align2::CENTER_CENTER, prefix, theme::GOLD, theme::PANEL);
        }
        if let Some(suffix) = &card.suffix {
            self.pill(beyond(1.0, reach), Align2::CENTER_CENTER, suffix, theme::TEXT, theme::EDGE);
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
            if let Some(name) = names.get(pin.index).filter(|_| self.zoom >= DETAIL_ZOOM) {
                let (inwards, anchor) =
                    if pin.is_output { (-10.0, Align2::RIGHT_CENTER) } else { (10.0, Align2::LEFT_CENTER) };
                let at = self.graph.pin_position(pin, rect) + Vec2::X * inwards * self.zoom;
                self.painter.text(at, anchor, name, self.font(LINE_SIZE), theme::TEXT);
            }
            let (radius, color) = if is_hot { (7.5, Color32::WHITE) } else { (5.0, color) };
            self.painter.circle(
                self.graph.pin_position(pin, rect),
                radius * self.zoom,
                color,
                Stroke::new(1.5 * self.zoom, theme::CANVAS),
            );
        }
    }

    /// On the edges, where they cover no text: results and counts top right, problems and breakpoints below.
    fn marks(&self, rect: Rect, marks: &Marks) {
        let unit = self.zoom.max(0.6);
        let mut corner = rect.right_top() - Vec2::X * 12.0 * unit;
        if let Some((symbol, freshness)) = marks.symbol {
            self.symbol(corner, symbol, freshness, unit);
            corner.x -= 18.0 * unit;
        }
        if let Some((text, color)) = &marks.tag {
            self.pill(corner + Vec2::X * 8.0 * unit, Align2::RIGHT_CENTER, text, theme::CANVAS, *color);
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
        if let Some(caption) = marks.caption.as_ref().filter(|_| self.zoom >= DETAIL_ZOOM) {
            let at = rect.left_bottom() + vec2(PADDING.x, 4.0) * self.zoom;
            self.line(at, caption, self.font(LINE_SIZE), theme::GOLD, rect.width());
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

    fn gesture(&self) {
        let pointer = self.canvas.to_screen(self.canvas.pointer);
        match self.canvas.gesture {
            Some(Drag::Wire(start)) => {
                let end = self
                    .canvas
                    .wire_end(self.graph, start)
                    .map_or(pointer, |end| self.canvas.screen_pin(self.graph, end));
                let start_at = self.canvas.screen_pin(self.graph, start);
                self.curve(
                    if start.is_output { [start_at, end, end] } else { [end, start_at, start_at] },
                    0.0,
                    2.5,
                    Color32::WHITE,
                );
            }
            Some(Drag::Select { from }) => {
                let area = Rect::from_two_pos(self.canvas.to_screen(from), pointer);
                self.painter.rect(
                    area,
                    0.0,
                    theme::BLUE.gamma_multiply(0.2),
                    Stroke::new(1.0, theme::BLUE),
                    StrokeKind::Inside,
                );
            }
            _ => {}
        }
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
