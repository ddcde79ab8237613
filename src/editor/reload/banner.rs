//! Says over the running game that the level has been reloaded, or why it has not.

use egui::{Align2, Area, Frame, Response, RichText, Stroke, Ui};
use glassmind_editor::theme;

use crate::editor::Editor;

/// How long the news of a reload stays, in seconds.
const NEWS_SECONDS: f64 = 2.5;
const MOST_ERRORS: usize = 3;

impl Editor {
    pub(in crate::editor) fn reload_banner(&self, view: &Response) {
        let Some(draft) = self.workspace.level().filter(|_| !self.is_drawing()) else { return };
        let (now, clashes) = (view.ctx.input(|input| input.time), draft.clashes());
        let errors: Vec<String> = match draft.unreadable() {
            Some(why) => vec![why.to_owned()],
            None => self.reload.errors().map(ToString::to_string).collect(),
        };
        let draw = crate::ui::controls::hotkeys::DRAW_LEVEL.text(&view.ctx);
        let (title, color) = if self.reload.is_unplayable() {
            (format!("The level cannot be played. Press {draw} to mend it."), theme::DANGER)
        } else if !errors.is_empty() {
            ("The level has errors. Its last good version runs on.".to_owned(), theme::DANGER)
        } else if !clashes.is_empty() && !self.is_open {
            let fields = clashes.join(" and ");
            (format!("Both you and the level's file changed {fields}. Press {draw} to choose."), theme::GOLD)
        } else if self.reload.reloaded_at.is_some_and(|then| now < then + NEWS_SECONDS) {
            ("Level reloaded.".to_owned(), theme::SUCCESS)
        } else {
            return;
        };
        let content = |ui: &mut Ui| {
            ui.set_max_width((view.rect.width() - 48.0).clamp(100.0, 760.0));
            ui.colored_label(color, &title);
            for error in errors.iter().take(MOST_ERRORS) {
                ui.label(RichText::new(error).monospace());
            }
            if errors.len() > MOST_ERRORS {
                ui.colored_label(theme::FAINT, format!("… and {} more", errors.len() - MOST_ERRORS));
            }
        };
        let frame = Frame::popup(&view.ctx.style()).stroke(Stroke::new(1.0, color)).inner_margin(10);
        Area::new(egui::Id::new(("reload", &title)))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(view.rect.center_bottom() - egui::vec2(0.0, 52.0))
            .interactable(false)
            .show(&view.ctx, |ui| frame.show(ui, content));
    }
}
