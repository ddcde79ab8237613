//! What miniquad leaves out or gets wrong on each system.

#[cfg(target_os = "linux")]
mod evdev_pads;
#[cfg(any(windows, target_os = "macos"))]
mod gilrs_pads;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use egui::Vec2;
use macroquad::miniquad::window;

use super::input::{Accent, PadState};

/// A new window's size, in points.
pub(super) const WINDOW_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// Each default is for a system that needs no help. [`layout`](super::input::layout) says what a place and a cap are.
pub(super) trait Platform {
    fn is_mac(&self) -> bool {
        false
    }

    /// What one notch of the wheel reports, rightwards and upwards.
    fn wheel_notch(&self) -> Vec2 {
        Vec2::splat(1.0)
    }

    /// Whether a key's character is reported before the key.
    fn types_first(&self) -> bool {
        false
    }

    /// Whether [`Self::cap_at`] answers. If not, the layout is learned from what keys type.
    fn knows_the_layout(&self) -> bool {
        false
    }

    /// Brings [`Self::cap_at`] up to date, and gives whether it answers.
    fn read_layout(&mut self) -> bool {
        self.knows_the_layout()
    }

    fn cap_at(&self, _place: char) -> Option<char> {
        None
    }

    /// The place of a key, from the name that miniquad has for it, or else from what it has typed.
    fn place_of(&self, named: Option<char>, _typed: Option<char>) -> Option<char> {
        named
    }

    /// For a key that has typed nothing, where miniquad ignores dead keys. `level` counts Shift as 1 and AltGr as 2.
    fn dead_key(&self, _place: Option<char>, _level: usize) -> Option<Accent> {
        None
    }

    /// For a key that miniquad has no name for.
    fn is_down(&self, _place: char) -> bool {
        false
    }

    /// For when miniquad may have lost a release.
    fn are_all_keys_up(&self) -> bool {
        false
    }

    /// For when miniquad has said that the focus is lost.
    fn has_kept_the_focus(&self) -> bool {
        false
    }

    fn copy(&mut self, text: &str) {
        window::clipboard_set(text);
    }

    fn paste(&mut self) -> Option<String> {
        window::clipboard_get()
    }

    /// Its text, where macroquad is apt to empty it.
    fn peek_at_the_clipboard(&mut self) -> Option<String> {
        None
    }

    /// Call on each frame. An input method that is left on takes the letters that move the player.
    fn allow_input_method(&mut self, _is_allowed: bool) {}

    fn set_full_screen(&mut self, is_on: bool) {
        window::set_fullscreen(is_on);
    }

    /// The room for a window in pixels, on a system that sizes windows in those and not in points.
    fn screen_pixels(&self) -> Option<Vec2> {
        None
    }

    fn gamepads(&mut self) -> PadState {
        PadState::default()
    }

    /// The stick and the buttons on the screen, if the player last used a finger.
    fn touch(&mut self) -> Option<PadState> {
        None
    }
}

pub(super) fn native() -> Box<dyn Platform> {
    std::cfg_select! {
        target_os = "linux" => Box::new(x11::X11::new()),
        windows => Box::new(windows::Windows::new()),
        target_os = "macos" => Box::new(macos::MacOs::new()),
        target_arch = "wasm32" => Box::new(web::Web::new()),
        _ => {
            struct Other;
            impl Platform for Other {}
            Box::new(Other)
        }
    }
}

/// Why no window can open, if none can. macroquad would panic.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn display_fault() -> Option<String> {
    std::cfg_select! {
        target_os = "linux" => x11::display_fault(),
        _ => None,
    }
}

/// Gives a window the size that it was meant to have on a dense screen, as far as there is room, in the middle.
pub(super) fn fit_window(platform: &dyn Platform) {
    let Some(screen) = platform.screen_pixels() else { return };
    let size = (WINDOW_SIZE * window::dpi_scale()).min((screen * 0.94).max(WINDOW_SIZE)).round();
    if size != Vec2::from(window::screen_size()) {
        let corner = ((screen - size) / 2.0 - Vec2::Y * 16.0).max(Vec2::ZERO);
        window::set_window_size(size.x as u32, size.y as u32);
        window::set_window_position(corner.x as u32, corner.y as u32);
    }
}
