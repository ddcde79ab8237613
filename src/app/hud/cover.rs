//! Which parts of the world are hidden by something drawn over it, so that a click there gives no order.

use egui::{Context, Id, Painter, Pos2, Rect, Response};

/// The cards that have been painted on one frame.
#[derive(Clone, Default)]
struct Cards {
    frame: u64,
    rects: Vec<Rect>,
}

fn with_cards<T>(context: &Context, act: impl FnOnce(&mut Vec<Rect>) -> T) -> T {
    let frame = context.cumulative_pass_nr();
    context.data_mut(|data| {
        let cards = data.get_temp_mut_or_default::<Cards>(Id::NULL);
        if cards.frame != frame {
            *cards = Cards { frame, rects: Vec::new() };
        }
        act(&mut cards.rects)
    })
}

/// Call for each card that is only painted, which egui knows nothing of.
pub(super) fn cover(painter: &Painter, card: Rect) {
    with_cards(painter.ctx(), |cards| cards.push(card));
}

/// By a card, or by any panel or banner, even one that lets clicks through. Call after the HUD is drawn.
pub(in crate::app) fn is_covered(view: &Response, at: Pos2) -> bool {
    let is_under_an_area = view.ctx.memory(|memory| {
        let mut above =
            memory.areas().visible_layer_ids().into_iter().filter(|layer| *layer != view.layer_id);
        above.any(|layer| memory.area_rect(layer.id).is_some_and(|area| area.contains(at)))
    });
    is_under_an_area || with_cards(&view.ctx, |cards| cards.iter().any(|card| card.contains(at)))
}
