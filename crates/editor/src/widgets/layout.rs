//! Frames and labels.

use egui::{Align, Color32, FontId, Frame, Layout, RichText, Stroke, TextFormat, Ui, text::LayoutJob};

use crate::theme;

const LABEL_WIDTH: f32 = 92.0;
const ROW_HEIGHT: f32 = 22.0;

/// The frame of a panel.
pub fn padded_frame() -> Frame {
    Frame::new().fill(theme::PANEL).inner_margin(egui::Margin::symmetric(8, 6))
}

/// Fills a panel without letting its content resize it.
pub fn contained(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let area = ui.available_rect_before_wrap();
    let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(area));
    inner.set_clip_rect(area.expand(2.0).intersect(ui.clip_rect()));
    content(&mut inner);
    ui.advance_cursor_after_rect(area);
}

/// A boxed row that floats over something else.
pub fn banner(ui: &mut Ui, color: Color32, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(theme::PANEL)
        .stroke(Stroke::new(1.0, color))
        .corner_radius(6)
        .inner_margin(egui::Margin::symmetric(10, 5));
    frame.show(ui, |ui| ui.horizontal_wrapped(content));
}

/// A label that is cut short, with all of it on hover, where a long one would widen its panel.
pub fn clipped_label(ui: &mut Ui, text: impl Into<egui::WidgetText>) -> egui::Response {
    ui.add(egui::Label::new(text).truncate())
}

/// A label in a column of its own.
pub fn row_label(ui: &mut Ui, text: &str, color: Color32) -> egui::Response {
    let label = |ui: &mut Ui| {
        ui.set_min_width(LABEL_WIDTH);
        clipped_label(ui, RichText::new(text).color(color))
    };
    ui.allocate_ui_with_layout([LABEL_WIDTH, ROW_HEIGHT].into(), Layout::left_to_right(Align::Center), label)
        .inner
}

/// Text in which what stands in backticks is set as code.
pub fn prose(text: &str, color: Color32, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        let format = match index % 2 {
            0 => TextFormat::simple(FontId::proportional(size), color),
            _ => TextFormat::simple(FontId::monospace(size - 1.5), theme::GOLD),
        };
        job.append(part, 0.0, TextFormat { valign: egui::Align::Center, ..format });
    }
    job
}
