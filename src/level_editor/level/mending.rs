//! A text field for a level whose file is not well-formed JSON. A browser has no other text editor.

use egui::{ScrollArea, TextEdit, TextStyle, Ui};
use glassmind_editor::{
    drafts::{Backing, Content},
    theme,
    widgets::refuse,
};

use super::LevelTab;
use crate::workspace::LevelDraft;

/// egui lays out the whole text on every key.
const MOST_BYTES: usize = 256 << 10;

impl LevelTab {
    /// The text becomes the draft when the field is left with no slip in it.
    pub(super) fn mend_text(&mut self, ui: &mut Ui, draft: &mut LevelDraft) {
        let (store, file) = (&mut draft.workspace.store, draft.file);
        let Backing::File(bytes) = store[file].backing() else { return };
        let text = store[file].raw_text().or_else(|| str::from_utf8(bytes).ok());
        let Some(mut text) = text.filter(|text| text.len() <= MOST_BYTES).map(str::to_owned) else {
            ui.colored_label(theme::FAINT, "Mend the level's file in a text editor.");
            return;
        };
        let label = ui.colored_label(theme::FAINT, "The text of its file");
        let field = TextEdit::multiline(&mut text).id("raw level".into()).font(TextStyle::Monospace);
        let field = ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| ui.add(field.desired_width(f32::INFINITY)))
            .inner;
        let is_left = !ui.memory(|memory| memory.has_focus(field.id));
        if field.labelled_by(label.id).changed() {
            store.set_raw_text(file, text.clone());
        }
        let is_untried = store[file].raw_text().is_some() && self.tried_text != Some(store[file].revision());
        if is_left && is_untried {
            self.tried_text = Some(store[file].revision());
            match Content::read(store[file].name(), text.as_bytes().into()) {
                Ok(mended) => {
                    store.resolve(file, true);
                    store.edit(file, None, |content| *content = mended);
                }
                Err(why) => refuse(ui.ctx(), format!("It still cannot be read: {why}.")),
            }
        }
    }
}
