//! Asks what to do with the edits to this level that an earlier run left unsaved.

use egui::Context;

use super::{Tab, dialogs::dialog};
use crate::editor::{Editor, level_draft::LevelDraft};

impl Editor {
    pub(super) fn has_level_offer(&self) -> bool {
        self.tools.levels.current().is_some_and(LevelDraft::has_offer)
    }

    pub(super) fn level_offer_dialog(&mut self, context: &Context) {
        let Some(draft) = self.tools.levels.current_mut() else { return };
        let is_dismissed = dialog(context, "Unsaved level edits from last time", |ui| {
            ui.label(format!("The level {} had edits that were not saved.", draft.origin.name()));
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                if ui.button("Restore").on_hover_text("They come back as unsaved edits.").clicked() {
                    draft.restore_offer();
                    (self.is_open, self.tab) = (true, Tab::Level);
                }
                if ui.button("Ask me next time").clicked() {
                    draft.postpone_offer();
                }
                if ui.button("Discard").clicked() {
                    draft.discard_offer();
                }
            });
        });
        if is_dismissed {
            draft.postpone_offer();
        }
    }
}
