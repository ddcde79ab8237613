//! Where the editor's panel stands: beside the world, or under it on an upright screen.

use egui::{Context, Frame, SidePanel, TopBottomPanel, Ui};
use glassmind_editor::{
    theme,
    widgets::{Edge, Resizable, is_touched},
};

/// A screen with a side shorter than this, in points, is a phone's if it is touched.
const SMALL: f32 = 600.0;

pub(super) fn is_on_a_phone(context: &Context) -> bool {
    is_touched(context) && context.screen_rect().size().min_elem() < SMALL
}

/// `beside` is for a screen that is wider than it is high.
pub(super) fn placed(context: &Context, beside: Resizable) -> Resizable {
    let screen = context.screen_rect();
    if screen.width() >= screen.height() {
        return beside;
    }
    let range = (screen.height() * 0.3..=screen.height() * 0.85).into();
    Resizable { name: "upright_editor", edge: Edge::Top, usual: screen.height() * 0.6, range }
}

/// Wherever it stands it has one `id`, so that turning a phone does not leave the field that is being typed in.
pub(super) fn show(
    context: &Context,
    id: &'static str,
    panel: Resizable,
    size: f32,
    content: impl FnOnce(&mut Ui),
) {
    let frame = Frame::new().fill(theme::PANEL);
    if panel.edge == Edge::Top {
        TopBottomPanel::bottom(id).frame(frame).exact_height(size).show(context, content);
    } else {
        SidePanel::right(id).frame(frame).resizable(false).exact_width(size).show(context, content);
    }
}
