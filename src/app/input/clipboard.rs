//! Undoes what macroquad does to the clipboard.
//!
//! Its own interface, which the game does not use and cannot turn off, copies its empty selection before each frame
//! on which Ctrl is down with C or X. A person holds those for several frames, so nothing would stay copied.

use egui::{Context, OutputCommand};
use macroquad::{
    input::{KeyCode, is_key_down, is_key_pressed},
    miniquad::window,
};

#[derive(Default)]
pub(super) struct Clipboard {
    /// What it should hold, as far as this window knows.
    pub text: Option<String>,
}

impl Clipboard {
    /// Call at the start of a frame.
    pub fn restore(&self) {
        let is_emptied = [KeyCode::LeftControl, KeyCode::RightControl].into_iter().any(is_key_down)
            && [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key));
        // A page ignores an empty copy.
        if let Some(text) = self.text.as_ref().filter(|_| is_emptied && cfg!(not(target_arch = "wasm32"))) {
            window::clipboard_set(text);
        }
    }

    /// Call at the end of egui's frame.
    pub fn note_copies(&mut self, context: &Context) {
        context.output(|output| {
            for command in &output.commands {
                if let OutputCommand::CopyText(text) = command {
                    self.text = Some(text.clone());
                }
            }
        });
    }
}
