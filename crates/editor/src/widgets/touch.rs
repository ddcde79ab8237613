//! Whether a finger stands in for the pointer.

use egui::{Context, Id};

#[derive(Clone, Copy)]
struct Touched(bool);

/// Say so on each frame. A drag on the empty canvas then pans it, and does not select.
pub fn set_touched(context: &Context, is_touched: bool) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Touched(is_touched)));
}

/// What [`set_touched`] was last told.
pub fn is_touched(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::NULL)).is_some_and(|Touched(is_touched)| is_touched)
}
