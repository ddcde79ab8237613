//! The buttons and messages about files.

use egui::{Button, RichText, Ui};

use crate::{
    Action, Commands, Intent, Notices,
    drafts::{Backing, FileId, Grain, Store},
    kinds, theme,
    words::sentence,
};

/// More than this are not listed one by one.
const MOST_LISTED: usize = 12;

/// Where a draft is kept, in words.
pub fn whereabouts(store: &Store, file: FileId) -> String {
    let draft = &store[file];
    match draft.backing() {
        Backing::BuiltIn if draft.path() == draft.saved().path => {
            "Built in. Saving puts a copy in your project.".to_owned()
        }
        Backing::Nothing | Backing::Lost => "It has no file yet.".to_owned(),
        Backing::BuiltIn | Backing::File(_) => store.shown(draft.path()),
    }
}

/// Saving, undoing and clashes, for the file that is being edited.
#[derive(Clone, Copy, Debug)]
pub struct FileBar<'a> {
    /// The drafts.
    pub store: &'a Store,
    /// The one that is being edited.
    pub file: Option<FileId>,
    /// What can be done.
    pub commands: &'a Commands,
    /// What came of the last thing done.
    pub notices: &'a Notices,
}

impl FileBar<'_> {
    /// Save, with this label, then Undo, Redo and Revert.
    pub fn buttons(self, ui: &mut Ui, save: &str, out: &mut Vec<Intent>) {
        for (action, label) in
            [(Action::Save, save), (Action::Undo, "Undo"), (Action::Redo, "Redo"), (Action::Revert, "Revert")]
        {
            self.commands.button(ui, action, label, out);
        }
    }

    /// Says that there are unsaved files, wherever they are, and lists them.
    pub fn unsaved_menu(self, ui: &mut Ui, out: &mut Vec<Intent>) {
        let unsaved: Vec<FileId> = self.store.unsaved().collect();
        let title = match unsaved.len() {
            0 => return,
            1 if self.commands.can(Action::Revert) => "unsaved".to_owned(),
            count => format!("{count} unsaved"),
        };
        let button = Button::new(RichText::new(title).color(theme::GOLD)).frame(false);
        egui::menu::menu_custom_button(ui, button.wrap_mode(egui::TextWrapMode::Extend), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for draft in unsaved.iter().take(MOST_LISTED).map(|&file| &self.store[file]) {
                let fate = match (draft.now().exists, draft.saved().name()) {
                    (false, _) => ", to be removed".to_owned(),
                    (true, old) if old != draft.name() => format!(", renamed from {old}"),
                    _ => String::new(),
                };
                ui.label(format!("The {} {}{fate}", draft.format.kind, draft.name()));
            }
            if unsaved.len() > MOST_LISTED {
                ui.colored_label(theme::FAINT, format!("… and {} more", unsaved.len() - MOST_LISTED));
            }
            ui.separator();
            self.commands.menu_items(ui, &[&[Action::SaveAll]], out);
        });
    }

    /// The notice and any clash, for a tab that has no canvas to float them over.
    pub fn messages(self, ui: &mut Ui, out: &mut Vec<Intent>) {
        if let Some((text, color)) = self.notices.shown() {
            ui.colored_label(color, text);
        }
        if let Some(warning) = self.recovery_warning() {
            ui.colored_label(theme::GOLD, warning);
        }
        if let Some(file) = self.file_in_doubt(false) {
            ui.horizontal_wrapped(|ui| self.choice_row(ui, file, out));
        }
    }

    pub(super) fn recovery_warning(self) -> Option<String> {
        Some(format!("Unsaved edits would not survive a crash: {}", self.store.recovery.fault()?))
    }

    /// A file that cannot simply be taken in: this one, or else any that holds up a save, or `with_graphs` the world.
    pub(super) fn file_in_doubt(self, with_graphs: bool) -> Option<FileId> {
        let others = self
            .store
            .drafts()
            .filter(|(_, it)| it.is_dirty() || (with_graphs && kinds::named(it.format.kind).is_some()));
        self.file
            .into_iter()
            .chain(others.map(|(file, _)| file))
            .find(|&file| self.store[file].needs_a_choice())
    }

    pub(super) fn choice_row(self, ui: &mut Ui, file: FileId, out: &mut Vec<Intent>) {
        const REPLACES: &str = "The next save replaces the file.";
        let (draft, name) = (&self.store[file], self.store.listed([file]));
        let is_whole = draft.format.grain == Grain::Whole;
        let mut choices = Vec::new();
        if let Some(why) = draft.unreadable() {
            ui.colored_label(
                theme::GOLD,
                sentence(&format!("The file of {name} cannot be read, and reloads once it is mended. {why}")),
            );
            if !draft.is_unread() || (is_whole && draft.is_dirty()) {
                choices.push(("Keep the editor's version", REPLACES, true));
            }
        } else {
            let part =
                if is_whole { String::new() } else { format!(" in {}", draft.clashes().join(" and ")) };
            ui.colored_label(
                theme::GOLD,
                format!("The file of {name} changed while you had unsaved edits{part}."),
            );
            choices.extend([
                ("Keep my edits", REPLACES, true),
                ("Load the file", "Undo brings your edits back.", false),
            ]);
        }
        for (label, help, keeps_draft) in choices {
            if ui.button(label).on_hover_text(help).clicked() {
                out.push(Intent::Resolve(file, keeps_draft));
            }
        }
    }
}
