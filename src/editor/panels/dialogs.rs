//! The two questions that stop the game: what to do with unsaved edits at a quit, and after one.

use egui::{Context, Modal, Ui};

use crate::editor::{Editor, theme};

#[derive(Clone, Copy, PartialEq)]
pub enum Quitting {
    No,
    Asking,
    Yes,
}

fn dialog(context: &Context, title: &str, content: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::popup(&context.style()).inner_margin(18);
    let modal = Modal::new(egui::Id::new(title)).frame(frame).show(context, |ui| {
        ui.set_width(440.0);
        ui.heading(title);
        content(ui);
    });
    modal.should_close()
}

impl Editor {
    /// The editor agrees at once unless there are unsaved edits. See [`Self::has_quit`].
    pub fn ask_to_quit(&mut self) {
        self.workspace.keep_unsaved();
        self.notice = None;
        self.quitting = if self.unsaved().is_empty() { Quitting::Yes } else { Quitting::Asking };
    }

    pub fn has_quit(&self) -> bool {
        self.quitting == Quitting::Yes
    }

    pub fn has_dialog(&self) -> bool {
        self.quitting == Quitting::Asking || !self.workspace.recovery.offered().is_empty()
    }

    pub(in crate::editor) fn dialogs(&mut self, context: &Context) {
        if self.quitting == Quitting::Asking {
            if dialog(context, "Quit with unsaved edits?", |ui| self.quit_dialog(ui)) {
                self.quitting = Quitting::No;
            }
        } else if self.has_dialog()
            && dialog(context, "Unsaved edits from last time", |ui| self.recovery_dialog(ui))
        {
            self.workspace.recovery.postpone();
        }
    }

    fn quit_dialog(&mut self, ui: &mut Ui) {
        let unsaved = self.unsaved();
        ui.label(format!("Not saved: {}.", unsaved.join(", ")));
        let fault = self.workspace.recovery.fault.clone();
        match &fault {
            None => {
                ui.colored_label(theme::FAINT, "If you do not save, the next start offers the edits back.")
            }
            Some(fault) => {
                ui.colored_label(theme::DANGER, format!("They cannot be kept for the next start: {fault}"))
            }
        };
        if let Some(notice) = &self.notice {
            ui.colored_label(theme::DANGER, &notice.text);
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let is_saved = ui.button("Save all and quit").clicked() && self.save(&unsaved);
            let leaves = ui
                .button(if fault.is_none() { "Quit and keep for later" } else { "Quit and lose them" })
                .clicked();
            if is_saved || leaves {
                self.quitting = Quitting::Yes;
            }
            if ui.button("Cancel").clicked() {
                self.quitting = Quitting::No;
            }
        });
    }

    fn recovery_dialog(&mut self, ui: &mut Ui) {
        ui.label(format!(
            "These trees had edits that were not saved: {}.",
            self.workspace.recovery.offered().join(", ")
        ));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.button("Restore").on_hover_text("They come back as unsaved edits.").clicked() {
                let restored = self.workspace.restore();
                if let Some(name) = self.accept(restored).flatten() {
                    self.is_open = true;
                    self.open(&name);
                }
            }
            if ui.button("Ask me next time").clicked() {
                self.workspace.recovery.postpone();
            }
            if ui.button("Discard").clicked() {
                self.workspace.recovery.discard();
            }
        });
    }
}
