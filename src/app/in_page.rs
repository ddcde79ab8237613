//! What the window does only in a web page.

use super::App;
use crate::browser::page::{self, Status};

impl App {
    /// Call once a frame, before the interface.
    pub(super) fn keep_up_with_the_page(&mut self) {
        self.settings.full_screen = page::is_full_screen();
        let screen = match (self.menu.is_on_title(), self.menu.is_open(), self.editor.is_open) {
            (true, ..) => "title",
            (_, true, _) => "menu",
            (.., true) => "editor",
            _ => "play",
        };
        page::show_status(&Status {
            screen,
            level: self.editor.saved_level_name().unwrap_or(&self.current.name),
            title: &self.playback.world.stage.rules.name,
            has_unsaved_edits: self.own_editor().has_unsaved_edits(),
        });
    }
}
