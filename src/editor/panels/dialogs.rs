//! The two questions that stop the game: what to do with unsaved edits at a quit, and after one.

use egui::{Context, Key, Modal, Ui};

use crate::editor::{Editor, bindings::take_presses, theme};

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

/// A row of buttons, of which the arrows or Tab choose one and Enter presses it. Gives the one pressed.
pub(super) fn answer<T: Copy>(ui: &mut Ui, answers: &[(T, &str)]) -> Option<T> {
    let (id, pass) = (ui.id().with("answer"), ui.ctx().cumulative_pass_nr());
    let presses = |keys: &[Key]| take_presses(ui.ctx(), keys, false);
    // A dialog that comes back starts again from its first answer, which loses nothing.
    let kept = ui.data(|data| data.get_temp::<(i32, u64)>(id)).filter(|&(_, shown)| shown + 1 >= pass);
    let moved =
        presses(&[Key::ArrowRight, Key::ArrowDown, Key::Tab]) - presses(&[Key::ArrowLeft, Key::ArrowUp]);
    let chosen = (kept.map_or(0, |(chosen, _)| chosen) + moved).rem_euclid(answers.len() as i32);
    let enters = presses(&[Key::Enter]) > 0 && kept.is_some();
    ui.data_mut(|data| data.insert_temp(id, (chosen, pass)));
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let mut pressed = None;
        for (&(answer, label), index) in answers.iter().zip(0..) {
            // It takes no focus, or egui would press it with the same keys.
            let button = egui::Button::new(label).sense(egui::Sense::CLICK);
            let button = if index == chosen { button.stroke((2.0, theme::GOLD)) } else { button };
            if ui.add(button).clicked() || (enters && index == chosen) {
                pressed = Some(answer);
            }
        }
        pressed
    });
    row.inner
}

#[derive(Clone, Copy)]
pub(super) enum Offer {
    Restore,
    Postpone,
    Discard,
}

/// What to do with edits from last time.
pub(super) fn offer(ui: &mut Ui) -> Option<Offer> {
    ui.colored_label(theme::FAINT, "Restore brings them back, for you to save or undo.");
    answer(
        ui,
        &[(Offer::Restore, "Restore"), (Offer::Postpone, "Ask me next time"), (Offer::Discard, "Discard")],
    )
}

#[derive(Clone, Copy)]
enum Parting {
    Save,
    Leave,
    Stay,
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
        let leave = if fault.is_none() && emitters.is_empty() {
            "Quit and keep for later"
        } else {
            "Quit without saving"
        };
        match answer(
            ui,
            &[(Parting::Save, "Save all and quit"), (Parting::Leave, leave), (Parting::Stay, "Cancel")],
        ) {
            Some(Parting::Save) if unsaved.is_empty() || self.save(&unsaved) => {
                let saved = self.particles.save_all().and_then(|()| self.tools.levels.save_all());
                if self.accept(saved).is_some() {
                    self.quitting = Quitting::Yes;
                }
            }
            Some(Parting::Leave) => self.quitting = Quitting::Yes,
            Some(Parting::Stay) => self.quitting = Quitting::No,
            Some(Parting::Save) | None => {}
        }
    }

    fn recovery_dialog(&mut self, ui: &mut Ui) {
        ui.label(format!(
            "These graphs had edits that were not saved: {}.",
            self.workspace.recovery.offered().join(", ")
        ));
        match offer(ui) {
            Some(Offer::Restore) => {
                let restored = self.workspace.restore();
                if let Some(name) = self.accept(restored).flatten() {
                    self.is_open = true;
                    self.open(&name);
                }
            }
            Some(Offer::Postpone) => self.workspace.recovery.postpone(),
            Some(Offer::Discard) => self.workspace.recovery.discard(),
            None => {}
        }
    }
}
