//! What a tab may use, and what it can ask for.

use egui::{Align, Layout, RichText, Ui};
use glassmind_editor::{
    Commands, Intent, Notices,
    drafts::FileId,
    panels::{FileBar, whereabouts},
    theme,
};

use super::naming::{NameDialog, Naming};
use crate::workspace::Workspace;

/// What a tab cannot do by itself.
pub(crate) enum Ask {
    /// Show the graph of this full name in the node editor.
    OpenGraph(String),
    NameLevel(NameDialog),
    PlayFromTheStart,
    ShowWholeLevel,
    /// Play this emitter once in the world.
    TryEmitter(String),
}

pub(crate) struct TabContext<'a> {
    pub workspace: &'a mut Workspace,
    /// The file that the tab edits.
    pub file: Option<FileId>,
    pub commands: Commands,
    pub notices: &'a mut Notices,
    /// Changes to one field with the same gesture count as one step.
    pub gesture: u64,
    /// Whether keys are the tab's, and neither a field's nor a menu's.
    pub hears_keys: bool,
    pub intents: &'a mut Vec<Intent>,
    pub asks: &'a mut Vec<Ask>,
}

impl TabContext<'_> {
    /// Shows a part of the bar for its file.
    pub fn file_bar(&mut self, show: impl FnOnce(FileBar, &mut Vec<Intent>)) {
        let (store, commands) = (&self.workspace.store, &self.commands);
        show(FileBar { store, file: self.file, commands, notices: self.notices }, self.intents);
    }

    /// The commands for the level's file, which the Level and Tools tabs share.
    pub fn level_bar(&mut self, ui: &mut Ui) {
        self.file_bar(|bar, out| {
            ui.horizontal(|ui| {
                bar.buttons(ui, "Save Level", out);
                bar.unsaved_menu(ui, out);
            });
        });
        let Some(file) = self.workspace.level_file() else { return };
        let store = &self.workspace.store;
        let row = |ui: &mut Ui| {
            for naming in [Naming::Rename, Naming::SaveAs, Naming::New] {
                if ui.small_button(naming.button()).on_hover_text(naming.help()).clicked() {
                    self.asks.push(Ask::NameLevel(NameDialog::new(naming, store[file].name())));
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let label =
                    egui::Label::new(RichText::new(store[file].name()).color(theme::FAINT)).truncate();
                ui.add(label).on_hover_text(whereabouts(store, file));
            });
        };
        ui.allocate_ui_with_layout(
            [ui.available_width(), 16.0].into(),
            Layout::right_to_left(Align::Center),
            row,
        );
    }
}
