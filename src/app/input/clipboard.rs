//! Copies, and undoes what macroquad does to the clipboard.
//!
//! Its own interface, which the game does not use and cannot turn off, copies its empty selection before each frame
//! on which Ctrl is down with C or X. A person holds those for several frames, so nothing would stay copied.

use egui::{Context, OutputCommand};
use macroquad::input::{KeyCode, is_key_down, is_key_pressed};

use crate::app::platform::Platform;

#[derive(Default)]
pub(super) struct Clipboard {
    /// What it should hold, as far as this window knows.
    text: Option<String>,
    /// On the last frame. An X server hears of it only when that has been drawn.
    was_emptied: bool,
}

impl Clipboard {
    /// Call when another program may have copied something.
    pub fn catch_up(&mut self, platform: &mut dyn Platform) {
        self.text = platform.peek_at_the_clipboard();
    }

    /// Call at the start of a frame.
    pub fn restore(&mut self, platform: &mut dyn Platform) {
        // On a Mac and in a page it has no effect.
        let is_emptied = cfg!(any(windows, target_os = "linux"))
            && [KeyCode::LeftControl, KeyCode::RightControl].into_iter().any(is_key_down)
            && [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key));
        if std::mem::replace(&mut self.was_emptied, is_emptied) || is_emptied {
            platform.copy(self.text.as_deref().unwrap_or_default());
        }
    }

    /// Call at the end of egui's frame.
    pub fn take_copies(&mut self, context: &Context, platform: &mut dyn Platform) {
        let is_copy = |command: &mut OutputCommand| matches!(command, OutputCommand::CopyText(_));
        let last = context.output_mut(|output| output.commands.extract_if(.., is_copy).last());
        if let Some(OutputCommand::CopyText(text)) = last {
            platform.copy(self.text.insert(text));
        }
    }
}
