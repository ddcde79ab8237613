//! The marks that show a player where to look.

use egui::{Align2, Context, FontId, Id, LayerId, Order, Painter, Rect, Shape, Stroke, StrokeKind, vec2};
use glassmind_editor::{Sheet, theme};

use crate::puzzle::PuzzleGraph;

fn painter(context: &Context) -> Painter {
    context.layer_painter(LayerId::new(Order::Middle, Id::new("puzzle marks")))
}

/// A ring that beats round `target`. It is close enough to be taken for the edge of a state.
pub(super) fn point_at(context: &Context, target: Rect, clip: Rect) {
    let painter = painter(context).with_clip_rect(clip);
    let beat = (context.input(|input| input.time) * 4.0).sin() as f32 * 0.5 + 0.5;
    let ring = target.expand(1.0 + beat);
    painter.rect_stroke(ring, 8.0, Stroke::new(2.5, theme::GOLD), StrokeKind::Outside);
    let glow = Stroke::new(5.0, theme::GOLD.gamma_multiply(0.25 * beat));
    painter.rect_stroke(ring.expand(2.5), 10.0, glow, StrokeKind::Outside);
}

/// The card of a node, where it is on the screen.
pub(super) fn card_of(sheet: &Sheet, id: &str) -> Option<Rect> {
    sheet.graph.index_of(id).map(|card| sheet.canvas.screen_rect(&sheet.graph.cards[card]))
}

/// A pencil on each card that has a field to change.
pub(super) fn mark_open_cards(context: &Context, sheet: &Sheet, graph: &PuzzleGraph) {
    let painter = painter(context).with_clip_rect(sheet.canvas.area);
    let has_field = |id: &str| graph.open_fields(id).iter().any(|field| !field.starts_with("transitions."));
    for card in sheet.graph.cards.iter().filter(|card| has_field(&card.id)) {
        let at = sheet.canvas.screen_rect(card).right_bottom() - vec2(3.0, 1.0);
        painter.add(Shape::circle_filled(at, 9.0, theme::GOLD));
        painter.text(at, Align2::CENTER_CENTER, "✏", FontId::proportional(11.0), theme::CANVAS);
    }
}
