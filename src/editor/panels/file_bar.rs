//! The buttons and messages about files that the tabs share.

use egui::{Align, Button, Layout, RichText, Ui};

use super::{LevelNaming, Question, Tab, widgets::sentence};
use crate::{
    document::FileKind,
    editor::{
        Editor,
        action::Action,
        drafts::{Backing, Draft, FileId},
        references::Kind,
        theme,
    },
    playback::Playback,
};

/// More than this are not listed one by one.
const MOST_LISTED: usize = 12;

pub fn whereabouts(draft: &Draft) -> String {
    match draft.backing() {
        Backing::BuiltIn if draft.path() == draft.saved().path => {
            "Built in. Saving puts a copy in your project.".to_owned()
        }
        Backing::Nothing | Backing::Lost => "It has no file yet.".to_owned(),
        Backing::BuiltIn | Backing::File(_) => draft.shown(),
    }
}

impl Editor {
    pub(in crate::editor) fn file_buttons(&mut self, ui: &mut Ui, save: &str, playback: &mut Playback) {
        for (action, label) in
            [(Action::Save, save), (Action::Undo, "Undo"), (Action::Redo, "Redo"), (Action::Revert, "Revert")]
        {
            self.action_button(ui, action, label, playback);
        }
    }

    /// For the Level and Tools tabs.
    pub(in crate::editor) fn level_bar(&mut self, ui: &mut Ui, playback: &mut Playback) {
        ui.horizontal(|ui| {
            self.file_buttons(ui, "Save Level", playback);
            self.unsaved_menu(ui, playback);
        });
        let Some(draft) = self.workspace.level() else { return };
        let (place, name) = (whereabouts(draft), draft.name().to_owned());
        let row = |ui: &mut Ui| {
            for naming in [LevelNaming::Rename, LevelNaming::SaveAs, LevelNaming::New] {
                if ui.small_button(naming.button()).on_hover_text(naming.help()).clicked() {
                    let text = if naming == LevelNaming::Rename { name.clone() } else { String::new() };
                    self.question = Some(Question::LevelName { naming, text, fault: None });
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let label = egui::Label::new(RichText::new(&name).color(theme::FAINT)).truncate();
                ui.add(label).on_hover_text(place);
            });
        };
        ui.allocate_ui_with_layout(
            [ui.available_width(), 16.0].into(),
            Layout::right_to_left(Align::Center),
            row,
        );
    }

    /// Says that there are unsaved files, wherever they are, and lists them.
    pub(in crate::editor) fn unsaved_menu(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let unsaved: Vec<FileId> = self.workspace.store.unsaved().collect();
        let title = match unsaved.len() {
            0 => return,
            1 if self.is_subject_dirty() => "unsaved".to_owned(),
            count => format!("{count} unsaved"),
        };
        let button = Button::new(RichText::new(title).color(theme::GOLD)).frame(false);
        egui::menu::menu_custom_button(ui, button.wrap_mode(egui::TextWrapMode::Extend), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for draft in unsaved.iter().take(MOST_LISTED).map(|&file| &self.workspace.store[file]) {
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
            self.menu_items(ui, &[&[Action::SaveAll]], playback);
        });
    }

    /// For the tabs that have no canvas to float them over.
    pub(in crate::editor) fn file_messages(&mut self, ui: &mut Ui) {
        if let Some(notice) = &self.notice {
            ui.colored_label(notice.color, &notice.text);
        }
        if let Some(fault) = self.workspace.store.recovery.fault() {
            ui.colored_label(theme::GOLD, format!("Unsaved edits would not survive a crash: {fault}"));
        }
        if let Some(file) = self.file_in_doubt() {
            ui.horizontal_wrapped(|ui| self.choice_row(ui, file));
        }
    }

    /// A file that cannot simply be taken in: the open tab's, or else any that holds up a save or the game.
    pub(super) fn file_in_doubt(&self) -> Option<FileId> {
        let (store, subject) = (&self.workspace.store, self.subject().map(|home| home.file));
        let is_graph =
            |file| matches!(self.workspace.kind_of(file), Kind::File(FileKind::Tree | FileKind::Circuit));
        let others = store
            .drafts()
            .filter(|&(file, it)| it.is_dirty() || (self.tab == Tab::NodeGraph && is_graph(file)));
        subject.into_iter().chain(others.map(|(file, _)| file)).find(|&file| store[file].needs_a_choice())
    }

    pub(super) fn choice_row(&mut self, ui: &mut Ui, file: FileId) {
        let draft = &self.workspace.store[file];
        let name = self.workspace.listed([file]);
        let mut keeps_draft = None;
        if let Some(why) = draft.unreadable() {
            let text = format!("The file of {name} cannot be read, and reloads once it is mended. {why}");
            ui.colored_label(theme::GOLD, sentence(&text));
            let has_version =
                !draft.is_unread() || (self.workspace.kind_of(file) != Kind::LEVEL && draft.is_dirty());
            if has_version
                && ui
                    .button("Keep the editor's version")
                    .on_hover_text("The next save replaces the file.")
                    .clicked()
            {
                keeps_draft = Some(true);
            }
        } else {
            let part = match self.workspace.kind_of(file) {
                Kind::LEVEL => format!(" in {}", draft.clashes().join(" and ")),
                _ => String::new(),
            };
            ui.colored_label(
                theme::GOLD,
                format!("The file of {name} changed while you had unsaved edits{part}."),
            );
            if ui.button("Keep my edits").on_hover_text("The next save replaces the file.").clicked() {
                keeps_draft = Some(true);
            }
            if ui.button("Load the file").on_hover_text("Undo brings your edits back.").clicked() {
                keeps_draft = Some(false);
            }
        }
        if let Some(keeps_draft) = keeps_draft {
            self.workspace.store.resolve(file, keeps_draft);
            self.notice = None;
        }
    }
}
