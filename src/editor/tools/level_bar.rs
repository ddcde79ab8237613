//! The commands and messages about the level's file, which the Level tab shows too.

use egui::{RichText, Ui};

use super::{ToolsTab, panel::button};
use crate::{
    document::files,
    editor::{clipped_label, level_draft::LevelDraft, theme},
    project::Origin,
    world::World,
};

impl ToolsTab {
    /// Gives whether Save was pressed.
    pub(in crate::editor) fn file_commands(&mut self, ui: &mut Ui) -> bool {
        let Some(draft) = self.levels.current() else { return false };
        let (is_dirty, can_step) =
            (draft.is_dirty(), [false, true].map(|forward| draft.can_step_history(forward)));
        let place = match &draft.origin {
            Origin::Disk(path) => files::shown(path),
            origin => format!("{} is built in. Saving copies it to your project.", origin.name()),
        };
        let row = ui.horizontal(|ui| {
            let saves = button(ui, true, "Save Level", "Write the level's file  Ctrl+S");
            for (forward, label, keys) in [(false, "Undo", "Ctrl+Z"), (true, "Redo", "Ctrl+Shift+Z")] {
                if button(ui, can_step[usize::from(forward)], label, keys) {
                    self.go_to_version(|draft| draft.step_history(forward));
                }
            }
            if button(ui, is_dirty, "Revert", "Go back to what the file holds") {
                self.go_to_version(LevelDraft::revert);
            }
            if is_dirty {
                ui.colored_label(theme::GOLD, "unsaved");
            }
            saves
        });
        clipped_label(ui, RichText::new(place).color(theme::FAINT));
        row.inner
    }

    pub(in crate::editor) fn save(&mut self) {
        self.message = self.levels.current_mut().map(LevelDraft::save);
    }

    /// For when the draft has been edited since.
    pub(in crate::editor) fn forget_message(&mut self) {
        self.message = None;
    }

    pub(super) fn messages(&mut self, ui: &mut Ui, world: &World) {
        if let Some(refusal) = &self.refusal {
            ui.colored_label(theme::DANGER, refusal);
        } else if !self.is_unapplied && self.walls.differ_from(world) {
            ui.colored_label(theme::GOLD, "The game has other walls than those shown here.");
            self.is_unapplied =
                button(ui, true, "Apply These Walls", "Give the running game the level's walls");
        }
        self.file_messages(ui);
    }

    pub(in crate::editor) fn file_messages(&mut self, ui: &mut Ui) {
        match &self.message {
            Some(Ok(news)) => _ = ui.colored_label(theme::SUCCESS, news),
            Some(Err(refusal)) => _ = ui.colored_label(theme::DANGER, refusal),
            None => {}
        }
        let Some(draft) = self.levels.current() else { return };
        if let Some(fault) = draft.recovery_fault() {
            ui.colored_label(theme::GOLD, format!("Unsaved edits would not survive a crash: {fault}"));
        }
        let clashes = draft.clashes();
        if let Some(why) = draft.unreadable.as_ref().or(self.walls.fault.as_ref()) {
            ui.colored_label(theme::DANGER, format!("The level's file needs mending: {why}."));
        } else if !clashes.is_empty() {
            let fields = clashes.join(" and ");
            ui.colored_label(
                theme::GOLD,
                format!("The file's {fields} changed while you had unsaved edits."),
            );
            ui.horizontal(|ui| {
                let keeps = button(ui, true, "Keep my edits", "The next save replaces them in the file");
                if button(ui, true, "Load the file", "Undo brings your edits back") || keeps {
                    self.go_to_version(|draft| draft.resolve_clashes(keeps));
                }
            });
        }
    }
}
