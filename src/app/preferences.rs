//! Puts the settings into effect, and keeps them.

use macroquad::{miniquad, prelude as mq};

use super::{App, user_files::Settings};
use crate::ui::controls::pad::EditorIs;

/// A window with less room than this, before any scale, shows only the scene.
const SMALLEST_WINDOW: egui::Vec2 = egui::vec2(200.0, 120.0);
/// Going to full screen takes the focus away for a moment, so at the start that does not pause.
const SETTLING_TICKS: u64 = 20;
/// Between looks at the files that other windows also write, while a menu is open.
const CATCH_UP_SECONDS: f64 = 1.0;

pub(super) fn window_size() -> egui::Vec2 {
    egui::vec2(mq::screen_width(), mq::screen_height())
}

pub(super) fn has_room_for_the_interface() -> bool {
    (window_size() - SMALLEST_WINDOW).min_elem() >= 0.0
}

impl App {
    /// Call first thing in egui's frame.
    pub(super) fn apply_settings(&mut self, context: &egui::Context) {
        let scale = miniquad::window::dpi_scale() * self.settings.scale_in(window_size(), self.input.device);
        if (context.pixels_per_point() - scale).abs() > 1e-3 {
            context.set_pixels_per_point(scale);
        }
        self.settings.hotkeys.install(context);
        let editor = match (self.has_editor, self.editor.is_open) {
            (false, _) => EditorIs::Absent,
            (true, false) => EditorIs::Closed,
            (true, true) => EditorIs::Open,
        };
        self.input.suit(context, (self.settings.keys, &self.settings.actions), &self.playback.world, editor);
        self.audio.volume = self.settings.volume;
        let notices = self.saved_settings.notices.drain(..).chain(self.progress.notices.drain(..));
        for notice in notices {
            self.menu.show_notice(notice);
        }
    }

    /// Call after the menu, with the settings from before it.
    pub(super) fn keep_settings(&mut self, context: &egui::Context, before: Settings) {
        if self.settings.full_screen != before.full_screen {
            self.input.platform.set_full_screen(self.settings.full_screen);
        }
        // A drag is saved once, at its end.
        if !context.input(|input| input.pointer.any_down()) {
            self.saved_settings.exchange(&self.settled_settings, &mut self.settings);
            self.settled_settings = self.settings.clone();
        }
    }

    /// So that the menus show what another window has set, won or saved.
    pub(super) fn catch_up_with_other_windows(&mut self, now: f64) {
        if !self.menu.is_open() {
            self.next_catch_up = 0.0;
        } else if now >= self.next_catch_up {
            self.next_catch_up = now + CATCH_UP_SECONDS;
            self.saved_settings.catch_up();
            self.progress.catch_up();
            self.saves.refresh();
        }
    }

    /// Only play is paused. Whoever watches a level, or edits it beside a text editor, wants it to go on.
    pub(super) fn pause_if_left(&mut self) {
        let world = &self.playback.world;
        let is_playing = world.player.is_some() && world.outcome().is_none() && world.tick() > SETTLING_TICKS;
        let is_left =
            (self.input.has_lost_focus && self.settings.pause_in_background) || !has_room_for_the_interface();
        if is_left
            && is_playing
            && !self.editor.is_open
            && !self.playback.clock.paused
            && !self.playback.is_past()
        {
            self.menu.pause();
        }
    }
}
