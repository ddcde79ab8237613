//! A text field for a level whose file is not well-formed JSON. A browser has no other text editor.

use egui::{ScrollArea, TextEdit, TextStyle, Ui};

use super::LevelTab;
use crate::editor::{
    drafts::{Backing, Bytes, Content},
    panels::refuse,
    theme,
    workspace::LevelDraft,
};

/// egui lays out the whole text on every key.
const MOST_BYTES: usize = 256 << 10;

pub struct RawText {
    /// The file that it began as.
    bytes: Bytes,
    text: String,
    /// Whether it has been typed in since it was last tried.
    is_typed: bool,
}

impl LevelTab {
    /// The text becomes the draft when the field is left with no slip in it.
    pub(super) fn mend_text(&mut self, ui: &mut Ui, draft: &mut LevelDraft) {
        let store = &mut draft.workspace.store;
        let Backing::File(bytes) = store[draft.file].backing() else { return };
        let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.len() <= MOST_BYTES) else {
            ui.colored_label(theme::FAINT, "Mend the level's file in a text editor.");
            return;
        };
        self.raw_text.take_if(|raw| raw.bytes != *bytes);
        let raw = self.raw_text.get_or_insert_with(|| RawText {
            bytes: bytes.clone(),
            text: text.to_owned(),
            is_typed: false,
        });
        let label = ui.colored_label(theme::FAINT, "The text of its file");
        let field = TextEdit::multiline(&mut raw.text).id("raw level".into()).font(TextStyle::Monospace);
        let field = ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| ui.add(field.desired_width(f32::INFINITY)))
            .inner;
        raw.is_typed |= field.changed();
        let is_left = !ui.memory(|memory| memory.has_focus(field.id));
        field.labelled_by(label.id);
        if is_left && std::mem::take(&mut raw.is_typed) {
            match Content::read(store[draft.file].name(), raw.text.as_bytes().into()) {
                Ok(mended) => {
                    store.resolve(draft.file, true);
                    store.edit(draft.file, None, |content| *content = mended);
                }
                Err(why) => refuse(ui.ctx(), format!("It still cannot be read: {why}.")),
            }
        }
    }
}
