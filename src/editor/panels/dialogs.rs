//! The two questions that stop the game: what to do with unsaved edits at a quit, and after one.

use egui::{Context, Modal, Ui};

use crate::editor::{Editor, theme};

#[derive(Clone, Copy, PartialEq)]
pub enum Quitting {
    No,
    Asking,
    Yes,
}

pub(super) fn dialog(context: &Context, title: &str, content: impl FnOnce(&mut Ui)) -> bool {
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
        self.tools.levels.keep_unsaved();
        self.notice = None;
        self.quitting = if self.has_unsaved_edits() { Quitting::Asking } else { Quitting::Yes };
    }

    pub fn has_unsaved_edits(&self) -> bool {
        !(self.unsaved().is_empty()
            && self.particles.unsaved().is_empty()
            && self.tools.levels.unsaved().is_empty())
    }

    pub fn has_quit(&self) -> bool {
        self.quitting == Quitting::Yes
    }

    pub fn is_asking_to_quit(&self) -> bool {
        self.quitting == Quitting::Asking
    }

    pub fn has_dialog(&self) -> bool {
        self.quitting == Quitting::Asking
            || !self.workspace.recovery.offered().is_empty()
            || self.has_level_offer()
    }

    pub fn dialogs(&mut self, context: &Context) {
        if self.quitting == Quitting::Asking {
            if dialog(context, "Quit with unsaved edits?", |ui| self.quit_dialog(ui)) {
                self.quitting = Quitting::No;
            }
        } else if self.has_level_offer() {
            self.level_offer_dialog(context);
        } else if self.has_dialog()
            && dialog(context, "Unsaved edits from last time", |ui| self.recovery_dialog(ui))
        {
            self.workspace.recovery.postpone();
        }
    }

    fn quit_dialog(&mut self, ui: &mut Ui) {
        let unsaved = self.unsaved();
        let (emitters, levels) = (self.particles.unsaved(), self.tools.levels.unsaved());
        if !unsaved.is_empty() {
            ui.label(format!("Not saved: {}.", unsaved.join(", ")));
        }
        for draft in self.workspace.drafts().filter(|draft| draft.is_dirty() && draft.has_errors()) {
            let warning =
                format!("{} has errors. If it is saved, it will not run until they are mended.", draft.name);
            ui.colored_label(theme::GOLD, warning);
        }
        if !levels.is_empty() {
            ui.label(format!("Levels not saved: {}.", levels.join(", ")));
        }
        let fault = self
            .workspace
            .recovery
            .fault
            .as_deref()
            .or(self.tools.levels.recovery_fault())
            .map(str::to_owned);
        match &fault {
            _ if unsaved.is_empty() && levels.is_empty() => {}
            None => {
                _ = ui
                    .colored_label(theme::FAINT, "If you do not save, the next start offers the edits back.")
            }
            Some(fault) => {
                _ = ui
                    .colored_label(theme::DANGER, format!("They cannot be kept for the next start: {fault}"))
            }
        }
        if !emitters.is_empty() {
            ui.label(format!("Emitters not saved: {}.", emitters.join(", ")));
            ui.colored_label(theme::GOLD, "Edits to emitters are lost unless you save them.");
        }
        if let Some(notice) = &self.notice {
            ui.colored_label(theme::DANGER, &notice.text);
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let is_saved =
                ui.button("Save all and quit").clicked() && (unsaved.is_empty() || self.save(&unsaved)) && {
                    let saved = self.particles.save_all().and_then(|()| self.tools.levels.save_all());
                    self.accept(saved).is_some()
                };
            let keeps = fault.is_none() && emitters.is_empty();
            let leaves =
                ui.button(if keeps { "Quit and keep for later" } else { "Quit without saving" }).clicked();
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
            "These graphs had edits that were not saved: {}.",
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
