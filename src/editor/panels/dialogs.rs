//! What to do with unsaved edits at a quit, and after one. These questions stop the game.

use egui::{Context, Key, Modal, Ui};

use super::{Notice, Tab};
use crate::{
    document::FileKind,
    editor::{
        Editor,
        bindings::take_presses,
        file_commands::Request,
        references::Kind,
        theme,
        workspace::{full_name, listed},
    },
    playback::Playback,
};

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
enum Offer {
    Restore,
    Postpone,
    Discard,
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
        if self.is_typing && !self.has_dialog() {
            self.request(Request::Quit);
        } else {
            self.ask_to_quit_now();
        }
    }

    pub(in crate::editor) fn ask_to_quit_now(&mut self) {
        self.workspace.store.keep_unsaved();
        self.notice = None;
        self.quitting = if self.has_unsaved_edits() { Quitting::Asking } else { Quitting::Yes };
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.workspace.store.unsaved().next().is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.quitting == Quitting::Yes
    }

    pub fn is_asking_to_quit(&self) -> bool {
        self.quitting == Quitting::Asking
    }

    pub fn has_dialog(&self) -> bool {
        self.quitting == Quitting::Asking || self.workspace.has_offers() || self.question.is_some()
    }

    pub fn dialogs(&mut self, context: &Context, playback: &mut Playback) {
        if self.quitting == Quitting::Asking {
            if dialog(context, "Quit with unsaved edits?", |ui| self.quit_dialog(ui)) {
                self.quitting = Quitting::No;
            }
        } else if let Some(files) = self.workspace.offered() {
            if dialog(context, "Unsaved edits from last time", |ui| {
                self.recovery_dialog(ui, &files, playback)
            }) {
                self.workspace.store.recovery.take_offers();
            }
        } else {
            self.ask_question(context, playback);
        }
    }

    fn quit_dialog(&mut self, ui: &mut Ui) {
        ui.label(format!("Not saved: {}.", self.workspace.listed(self.workspace.store.unsaved())));
        let is_savable = |graph: &&crate::editor::workspace::OpenGraph| graph.home.inline.is_none();
        for graph in self.workspace.graphs().filter(is_savable).filter(|it| it.is_dirty() && it.has_errors())
        {
            let warning =
                format!("{} has errors. If it is saved, it will not run until they are mended.", graph.name);
            ui.colored_label(theme::GOLD, warning);
        }
        let fault = self.workspace.store.recovery.fault();
        match fault {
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
        let leave = if fault.is_none() { "Quit and keep for later" } else { "Quit without saving" };
        match answer(
            ui,
            &[(Parting::Save, "Save all and quit"), (Parting::Leave, leave), (Parting::Stay, "Cancel")],
        ) {
            Some(Parting::Save) if self.save_all() => self.quitting = Quitting::Yes,
            Some(Parting::Leave) => self.quitting = Quitting::Yes,
            Some(Parting::Stay) => self.quitting = Quitting::No,
            Some(Parting::Save) | None => {}
        }
    }

    fn recovery_dialog(&mut self, ui: &mut Ui, files: &str, playback: &mut Playback) {
        ui.label(format!("Edits to {files} were not saved."));
        ui.colored_label(theme::FAINT, "Restore brings them back, for you to save or undo.");
        let answers =
            [(Offer::Restore, "Restore"), (Offer::Postpone, "Ask me next time"), (Offer::Discard, "Discard")];
        match answer(ui, &answers) {
            Some(Offer::Restore) => self.restore(playback),
            Some(Offer::Postpone) => drop(self.workspace.store.recovery.take_offers()),
            Some(Offer::Discard) => {
                for offer in self.workspace.store.recovery.take_offers() {
                    offer.discard();
                }
            }
            None => {}
        }
    }

    /// Also shows something of what has come back: a graph, or else this level, another, or an emitter.
    fn restore(&mut self, playback: &mut Playback) {
        let restored = self.workspace.restore();
        self.settle(playback);
        let workspace = &self.workspace;
        let rank = |&(file, kind): &(_, FileKind)| match kind {
            FileKind::Tree | FileKind::Circuit => Some(0),
            FileKind::Level => Some(if Some(file) == workspace.level_file() { 1 } else { 2 }),
            FileKind::Emitter => Some(3),
            FileKind::Archetype | FileKind::Adventure => None,
        };
        let files = restored.files.iter().filter(|&&file| workspace.store[file].now().exists);
        let kinds = files.filter_map(|&file| {
            if let Kind::File(kind) = workspace.kind_of(file) { Some((file, kind)) } else { None }
        });
        if let Some((file, kind)) = kinds.filter(|it| rank(it).is_some()).min_by_key(rank) {
            let name = workspace.store[file].name().to_owned();
            self.show_restored(file, kind, &name, playback);
        }
        let mut text = format!("Restored {}.", self.workspace.listed(restored.files.iter().copied()));
        if !restored.copies.is_empty() {
            let copies = restored.copies.iter().map(|(old, new)| format!("{old} is now {new}")).collect();
            text += &format!(" Other work has its place, so {}.", listed(copies));
        }
        self.notice = (!restored.files.is_empty()).then(|| Notice::warning(text));
    }

    fn show_restored(
        &mut self,
        file: crate::editor::drafts::FileId,
        kind: FileKind,
        name: &str,
        playback: &mut Playback,
    ) {
        self.is_open = true;
        self.is_view_stale = false;
        match kind {
            FileKind::Level => {
                if Some(file) != self.workspace.level_file() {
                    self.workspace.switch_level(file);
                    self.begin_level(playback);
                }
                self.workspace.check();
                let inline =
                    self.workspace.graphs().find(|graph| graph.home.file == file && graph.is_dirty());
                match inline.map(|graph| graph.name.clone()) {
                    Some(graph) => self.open(&graph),
                    None => self.show_tab(Tab::Level),
                }
            }
            FileKind::Emitter => {
                self.particles.follow(&mut self.workspace, true);
                self.particles.choose(name);
                self.show_tab(Tab::Particles);
            }
            _ => {
                self.show_tab(Tab::NodeGraph);
                self.open(&full_name(kind, name));
            }
        }
    }
}
