//! Asks what to do with the edits to this level that an earlier run left unsaved.

use egui::Context;

use super::{
    Tab,
    dialogs::{Offer, dialog, offer},
};
use crate::editor::{Editor, level_draft::LevelDraft};

impl Editor {
    pub(super) fn has_level_offer(&self) -> bool {
        self.tools.levels.current().is_some_and(LevelDraft::has_offer)
    }

    pub(super) fn level_offer_dialog(&mut self, context: &Context) {
        let Some(draft) = self.tools.levels.current_mut() else { return };
        let is_dismissed = dialog(context, "Unsaved level edits from last time", |ui| {
            ui.label(format!("The level {} had edits that were not saved.", draft.origin.name()));
            match offer(ui) {
                Some(Offer::Restore) => {
                    draft.restore_offer();
                    (self.is_open, self.tab) = (true, Tab::Level);
                }
                Some(Offer::Postpone) => draft.postpone_offer(),
                Some(Offer::Discard) => draft.discard_offer(),
                None => {}
            }
        });
        if is_dismissed {
            draft.postpone_offer();
        }
    }
}
