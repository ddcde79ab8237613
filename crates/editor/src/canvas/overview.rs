//! A small map of a graph that is too large to read whole. Pressing it moves the view.

use egui::{Rect, Sense, Stroke, StrokeKind, Ui, Vec2, emath::RectTransform, vec2};

use super::{Canvas, Graph, Marks};
use crate::theme;

/// A graph with fewer cards cannot be got lost in.
const LEAST_CARDS: usize = 40;
const SIZE: Vec2 = vec2(190.0, 84.0);

impl Canvas {
    pub(super) fn overview(&mut self, ui: &Ui, graph: &Graph, marks: &[Marks]) {
        let view = Rect::from_min_max(self.to_graph(self.area.min), self.to_graph(self.area.max));
        if graph.cards.len() < LEAST_CARDS || view.contains_rect(graph.bounds()) {
            return;
        }
        let frame = Rect::from_min_size(self.area.max - SIZE - Vec2::splat(8.0), SIZE);
        // Stretched to fill it, as a large tree is far wider than it is tall.
        let to_map = RectTransform::from_to(graph.bounds(), frame.shrink(6.0));
        let response = ui.interact(frame, ui.id().with("overview"), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Overview"));
        if let Some(position) = response.interact_pointer_pos() {
            self.centre = to_map.inverse().transform_pos_clamped(position);
            self.keeps_fitting = false;
        }
        let painter = ui.painter_at(frame.intersect(self.area));
        painter.rect(frame, 4.0, theme::CANVAS, Stroke::new(1.0, theme::EDGE), StrokeKind::Inside);
        let spot = |rect: Rect, least: f32| {
            let rect = to_map.transform_rect(rect);
            Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(least)))
        };
        for card in graph.cards.iter() {
            painter.rect_filled(spot(card.rect, 1.0), 0.0, theme::EDGE);
        }
        for (card, marks) in graph.cards.iter().zip(marks) {
            if let Some(color) = marks.problem.or(marks.glows.then_some(theme::RUNNING)) {
                painter.rect_filled(spot(card.rect, 3.0), 0.0, color);
            }
        }
        let seen = spot(view, 4.0).intersect(frame.shrink(2.0));
        painter.rect_stroke(seen, 1.0, Stroke::new(1.0, theme::TEXT), StrokeKind::Middle);
    }
}
