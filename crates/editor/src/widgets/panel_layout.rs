//! How large the user has made each panel, and which are folded.

use std::collections::BTreeMap;

use egui::{Button, CursorIcon, Rangef, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use serde::{Deserialize, Serialize};

use crate::theme;

/// How deep the strip along a panel's edge is that can be dragged.
const GRIP: f32 = 6.0;

/// The panels that the user has changed, by name. Keep it between runs to have them stay as they were left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PanelLayout(pub BTreeMap<String, PanelState>);

/// One panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PanelState {
    /// Its share of the window's width or height, unless it has its usual size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
    /// Whether it is folded away.
    #[serde(default)]
    pub folded: bool,
}

/// The edge of a panel that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    /// Of a panel at the right.
    Left,
    /// Of one at the left.
    Right,
    /// Of one at the foot.
    Top,
}

/// A panel that can be resized.
#[derive(Clone, Copy, Debug)]
pub struct Resizable {
    /// What it is kept under.
    pub name: &'static str,
    /// Where it is dragged.
    pub edge: Edge,
    /// Its size until then.
    pub usual: f32,
    /// The least and the most. The least wins.
    pub range: Rangef,
}

impl Resizable {
    fn whole(self, context: &egui::Context) -> f32 {
        let window = context.screen_rect();
        if self.edge == Edge::Top { window.height() } else { window.width() }
    }

    fn limited(self, size: f32) -> f32 {
        size.min(self.range.max).max(self.range.min).round()
    }
}

impl PanelLayout {
    fn change(&mut self, name: &str, change: impl FnOnce(&mut PanelState)) {
        change(self.0.entry(name.to_owned()).or_default());
        self.0.retain(|_, state| *state != PanelState::default());
    }

    /// Whether this panel is folded.
    pub fn is_folded(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|state| state.folded)
    }

    /// Folds it, or opens it.
    pub fn set_folded(&mut self, name: &str, folded: bool) {
        if self.is_folded(name) != folded {
            self.change(name, |state| state.folded = folded);
        }
    }

    /// A button that does that. `title` follows "Fold" or "Unfold", and `signs` are for while it is open and folded.
    pub fn fold_button(&mut self, ui: &mut Ui, name: &str, title: &str, signs: [&str; 2]) {
        let folded = self.is_folded(name);
        let label = format!("{} {title}", if folded { "Unfold" } else { "Fold" });
        let response = ui.add(Button::new(signs[usize::from(folded)]).frame(false).min_size(vec2(16.0, 0.0)));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
        self.set_folded(name, folded ^ response.on_hover_text(&label).clicked());
    }

    /// A panel's size in this window, in points.
    pub fn size(&self, context: &egui::Context, panel: Resizable) -> f32 {
        let share = self.0.get(panel.name).and_then(|state| state.size);
        panel.limited(share.map_or(panel.usual, |share| share as f32 * panel.whole(context)))
    }

    /// Lets the panel's edge be dragged, or double-clicked for its usual size. Call it last in the panel, which
    /// fills `area`.
    pub fn grip(&mut self, ui: &Ui, panel: Resizable, area: Rect) {
        let (strip, line) = match panel.edge {
            Edge::Left => (area.with_max_x(area.left() + GRIP), [area.left_top(), area.left_bottom()]),
            Edge::Right => (area.with_min_x(area.right() - GRIP), [area.right_top(), area.right_bottom()]),
            Edge::Top => (area.with_max_y(area.top() + GRIP), [area.left_top(), area.right_top()]),
        };
        let response = ui.interact(strip, egui::Id::new(("grip", panel.name)), Sense::click_and_drag());
        let label = || format!("Resize {}", panel.name.replace('_', " "));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, label()));
        if response.hovered() || response.dragged() {
            let is_upright = panel.edge != Edge::Top;
            ui.ctx().set_cursor_icon(if is_upright {
                CursorIcon::ResizeHorizontal
            } else {
                CursorIcon::ResizeVertical
            });
            ui.painter().line_segment(line, Stroke::new(4.0, theme::GOLD));
        }
        if response.double_clicked() {
            self.change(panel.name, |state| state.size = None);
        } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let size = match panel.edge {
                Edge::Left => area.right() - pointer.x,
                Edge::Right => pointer.x - area.left(),
                Edge::Top => area.bottom() - pointer.y,
            };
            let share = f64::from(panel.limited(size + GRIP / 2.0) / panel.whole(ui.ctx())).min(1.0);
            self.change(panel.name, |state| state.size = Some((share * 1e4).round() / 1e4));
        }
    }

    /// Makes the changes that led from `before` to `after`, and keeps all else.
    pub fn merge(&mut self, before: &Self, after: &Self) {
        for name in before.0.keys().chain(after.0.keys()) {
            if before.0.get(name) != after.0.get(name) {
                self.change(name, |state| *state = after.0.get(name).copied().unwrap_or_default());
            }
        }
    }
}
