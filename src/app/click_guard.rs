//! Keeps a click that was meant for one screen from landing on the next.

use egui::{Context, LayerId, Order, Pos2, Rect, Sense, Ui, UiBuilder, Vec2};

/// The longest that the usual desktops allow between the clicks of a double click.
const DOUBLE_CLICK_SECONDS: f32 = 0.5;
/// The side of the patch that is guarded. A hand that has moved off it means its click.
const PATCH: f32 = 32.0;
/// A frame that loads a level must not use up the time, as the second click is waiting behind it.
const LONGEST_FRAME: f32 = 0.1;

/// `S` tells one screen from another.
#[derive(Default)]
pub(super) struct ClickGuard<S> {
    screen: S,
    /// Where a button last went down or up, and for how much longer that counts as just now.
    click: Option<(Pos2, f32)>,
    /// The same for the patch that takes all clicks.
    patch: Option<(Pos2, f32)>,
}

impl<S: PartialEq> ClickGuard<S> {
    /// Call last in each frame, with the screen that the next will show.
    pub fn show(&mut self, context: &Context, screen: S) {
        let (seconds, clicked_at) = context.input(|input| {
            let is_click = input.pointer.any_pressed() || input.pointer.any_released();
            (input.unstable_dt.min(LONGEST_FRAME), input.pointer.interact_pos().filter(|_| is_click))
        });
        for timer in [&mut self.click, &mut self.patch] {
            *timer = timer.map(|(at, left)| (at, left - seconds)).filter(|(_, left)| *left > 0.0);
        }
        // A click that the patch took changed nothing, and starts no new wait.
        if let Some(at) =
            clicked_at.filter(|&at| self.patch.is_none_or(|(middle, _)| !patch(middle).contains(at)))
        {
            self.click = Some((at, DOUBLE_CLICK_SECONDS));
        }
        if self.screen != screen {
            self.screen = screen;
            self.patch = self.click.map(|(at, _)| (at, DOUBLE_CLICK_SECONDS));
        }
        if let Some((at, _)) = self.patch {
            // Not an area, which takes no clicks on its first frame.
            let layer = LayerId::new(Order::Debug, "click guard".into());
            let ui = Ui::new(context.clone(), layer.id, UiBuilder::new().layer_id(layer).max_rect(patch(at)));
            ui.interact(patch(at), layer.id.with("patch"), Sense::CLICK | Sense::DRAG);
        }
    }
}

fn patch(middle: Pos2) -> Rect {
    Rect::from_center_size(middle, Vec2::splat(PATCH))
}
