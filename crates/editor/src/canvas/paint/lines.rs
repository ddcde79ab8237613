//! Draws wires and arrows, and their labels.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::{Brush, WIRE};
use crate::{
    canvas::{
        Drag, Hit, LABEL_RADIUS, Marks,
        card::{LINE_HEIGHT, LINE_SIZE},
    },
    theme,
};

/// Below this zoom an arrow's label could not be read.
const LABEL_ZOOM: f32 = 0.42;

impl Brush<'_> {
    pub(super) fn stroke(&self, line: Vec<Pos2>, width: f32, color: Color32) {
        if Rect::from_points(&line).expand(width).intersects(self.canvas.area) {
            self.painter.add(Shape::line(line, Stroke::new((width * self.zoom).max(1.0), color)));
        }
    }

    pub(super) fn wire(&self, wire: usize, glows: bool) {
        let line = self.canvas.screen_wire(self.graph, &self.graph.wires[wire]);
        if glows {
            self.stroke(line.clone(), 9.0, theme::RUNNING.gamma_multiply(0.16));
        }
        let (width, color) = if glows { (3.0, theme::RUNNING) } else { (1.6, WIRE) };
        self.stroke(line, width, if self.hovered == Hit::Wire(wire) { theme::TEXT } else { color });
    }

    pub(super) fn wire_label(&self, index: usize, glows: bool) {
        let wire = &self.graph.wires[index];
        let Some(label) = wire.label.as_deref().filter(|_| self.is_detailed()) else { return };
        let at = match self.canvas.gesture {
            Some(Drag::Slide(slid)) if slid == index => self.canvas.to_screen(self.canvas.pointer),
            _ => self.canvas.label_position(self.graph, wire),
        };
        if self.canvas.area.expand(20.0).contains(at) {
            let color = if glows { theme::RUNNING } else { WIRE };
            self.painter.circle(at, LABEL_RADIUS * self.zoom, theme::CANVAS, Stroke::new(1.2, color));
            let font = FontId::proportional(self.font(12.5).size.max(9.5));
            self.text(at, Align2::CENTER_CENTER, label, font, theme::TEXT, f32::INFINITY);
        }
    }

    /// A line with a head at its end.
    pub(super) fn arrow_line(&self, mut line: Vec<Pos2>, width: f32, color: Color32) {
        let Some(&tip) = line.last() else { return };
        let length = ((7.5 + 1.6 * width) * self.zoom).max(6.0);
        while line.len() > 1 && line.last().is_some_and(|point| point.distance(tip) < length) {
            line.pop();
        }
        let way = (tip - line[line.len() - 1]).normalized() * length;
        let base = tip - way;
        line.push(base + way * 0.1);
        self.stroke(line, width, color);
        let head = vec![tip, base - way.rot90() * 0.42, base + way.rot90() * 0.42];
        self.painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
    }

    /// All their lines, and then their labels over those.
    pub(super) fn arrows(&self, marks: &[Marks]) {
        let mut labels = Vec::new();
        for (index, arrow) in self.graph.arrows.iter().enumerate() {
            let (line, label) = self.canvas.screen_arrow(self.graph, arrow);
            let mark = marks[arrow.from].arrows.iter().find(|mark| mark.entry == arrow.entry);
            let is_picked = self.canvas.selection.contains(&arrow.id) || self.hovered == Hit::Arrow(index);
            // Those that leave an active card are the ones that could be next.
            let plain = if marks[arrow.from].glows { theme::TEXT } else { WIRE };
            let color = mark.map_or(if is_picked { theme::TEXT } else { plain }, |mark| mark.color);
            let strength = mark.map_or(0.0, |mark| mark.strength);
            if strength > 0.0 || is_picked {
                self.stroke(line.clone(), 10.0, color.gamma_multiply(0.1 + 0.2 * strength));
            }
            self.arrow_line(line, 1.6 + 2.2 * strength, color);
            labels.push((arrow, label, color, mark.and_then(|mark| mark.tag.as_ref())));
        }
        for (arrow, rect, color, tag) in labels.into_iter().filter(|_| self.zoom >= LABEL_ZOOM) {
            let edge = Stroke::new(1.0, if color == WIRE { theme::EDGE } else { color });
            self.painter.rect(rect, 4.0 * self.zoom, theme::CANVAS, edge, StrokeKind::Inside);
            if self.canvas.selection.contains(&arrow.id) {
                self.painter.rect_stroke(
                    rect.expand(2.0),
                    6.0 * self.zoom,
                    Stroke::new(1.5, Color32::WHITE),
                    StrokeKind::Outside,
                );
            }
            let ink = if color == WIRE { theme::FAINT } else { color };
            let mut at = rect.center_top() + Vec2::Y * (2.0 + LINE_HEIGHT / 2.0) * self.zoom;
            for line in &arrow.label {
                self.text(at, Align2::CENTER_CENTER, line, self.font(LINE_SIZE), ink, rect.width() + 8.0);
                at.y += LINE_HEIGHT * self.zoom;
            }
            if let Some(tag) = tag {
                self.pill(rect.center_top() + Vec2::Y, Align2::CENTER_BOTTOM, tag, theme::CANVAS, ink);
            }
        }
    }
}
