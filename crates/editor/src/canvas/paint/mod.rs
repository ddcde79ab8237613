//! Draws the canvas. Text is laid out anew at each zoom and set on whole pixels, so it is never blurred.

mod cards;
mod labels;
mod lines;
mod words;

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2,
    emath::GuiRounding,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use super::{Canvas, Drag, Graph, Hit, Marks, Wire, arrows::line_between};
use crate::theme;

/// Below this zoom a card shows only its icon, its number and its name, which then shrink no further.
pub(super) const DETAIL_ZOOM: f32 = 0.6;
const WIRE: Color32 = Color32::from_rgb(0x6b, 0x79, 0xa0);

pub(super) fn paint(canvas: &Canvas, painter: &Painter, graph: &Graph, marks: &[Marks], is_hovered: bool) {
    let hovered = if is_hovered { canvas.hovered } else { Hit::Grid };
    let brush = Brush { canvas, painter, graph, zoom: canvas.zoom, hovered };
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
    let mut numbers = vec![None; graph.cards.len()];
    for (index, wire) in graph.wires.iter().enumerate() {
        brush.wire_label(index, glows(index));
        numbers[wire.to.card] = wire.label.as_deref();
    }
    for (card, marks) in marks.iter().enumerate() {
        brush.card(card, marks, numbers[card]);
    }
    brush.arrows(marks);
    brush.labels(marks, &numbers);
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

    fn is_detailed(&self) -> bool {
        self.zoom >= DETAIL_ZOOM
    }

    /// One line of text, cut short at `width`. Gives the room that it took.
    fn text(&self, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32, width: f32) -> Rect {
        if width < font.size {
            return Rect::from_pos(at);
        }
        let job = LayoutJob {
            wrap: TextWrapping::truncate_at_width(width.round()),
            ..LayoutJob::simple_singleline(text.to_owned(), font, color)
        };
        let galley = self.painter.layout_job(job);
        let rect = anchor.anchor_size(at, galley.size());
        self.painter.galley(rect.min.round_to_pixels(self.painter.pixels_per_point()), galley, color);
        rect
    }

    /// Small text on a rounded patch.
    fn pill(&self, at: Pos2, anchor: Align2, text: &str, color: Color32, fill: Color32) {
        let font = FontId::proportional(self.font(11.0).size.max(9.5));
        let text = self.painter.layout_no_wrap(text.to_owned(), font, color);
        let rect = anchor.anchor_size(at, text.size() + vec2(8.0, 1.0) * self.zoom);
        self.painter.rect_filled(rect, 4.0 * self.zoom, fill);
        let corner = rect.center() - text.size() / 2.0;
        self.painter.galley(corner.round_to_pixels(self.painter.pixels_per_point()), text, color);
    }

    /// Shows the card that a drag would end on.
    fn target(&self, card: usize) {
        let rect = self.canvas.screen_rect(&self.graph.cards[card]).expand(2.0);
        self.painter.rect_stroke(rect, 12.0 * self.zoom, Stroke::new(2.0, theme::GOLD), StrokeKind::Outside);
    }

    fn gesture(&self) {
        let (canvas, graph) = (self.canvas, self.graph);
        let pointer = canvas.to_screen(canvas.pointer);
        match canvas.gesture {
            Some(Drag::Wire(start)) => {
                let end = canvas.wire_end(graph, start).map_or(pointer, |end| canvas.screen_pin(graph, end));
                let start_at = canvas.screen_pin(graph, start);
                let ends = if start.is_output { [start_at, end] } else { [end, start_at] };
                self.stroke(canvas.curve(graph, ends, 0.0), 2.5, Color32::WHITE);
            }
            Some(Drag::Arrow { from, .. }) => {
                let (start, end) = (graph.cards[from].rect, canvas.arrow_end(graph, from));
                let line = match end {
                    Some(card) => line_between(start, graph.cards[card].rect, 0.0),
                    None => vec![start.clamp(canvas.pointer), canvas.pointer],
                };
                self.arrow_line(
                    line.into_iter().map(|it| canvas.to_screen(it)).collect(),
                    2.5,
                    Color32::WHITE,
                );
                if let Some(card) = end {
                    self.target(card);
                }
            }
            Some(Drag::Move { .. }) => {
                if let Some(card) = canvas.receiving_box(graph) {
                    self.target(card);
                }
            }
            Some(Drag::Select { from }) => {
                let area = Rect::from_two_pos(canvas.to_screen(from), pointer);
                let edge = Stroke::new(1.0, theme::BLUE);
                self.painter.rect(area, 0.0, theme::BLUE.gamma_multiply(0.2), edge, StrokeKind::Inside);
            }
            Some(Drag::Slide(_)) | None => {}
        }
    }
}
