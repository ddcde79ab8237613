//! What the window does only in a web page.

use super::App;
use crate::{
    browser::page::{self, Status, TouchButton, TouchNeeds},
    osc::address_matches,
    world::Command,
};

/// What a level calls the phone's own accelerometer.
const ACCELEROMETER: &str = "/accelerometer";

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
        let (world, motion) = (&self.playback.world, page::motion());
        let tilt = world.stage.rules.sensors.addresses().any(|it| address_matches(it, ACCELEROMETER));
        let sense = |values| Command::Sense { address: ACCELEROMETER.to_owned(), values };
        // A new reading must not take over from a recording, nor pile up in a pause.
        let is_live = tilt && !self.menu.is_open() && !self.playback.clock.paused && !self.playback.is_past();
        self.sensors.own.extend(motion.into_iter().map(sense));
        self.sensors.own.retain(|_| is_live);
        let buttons = self.input.pad_map().0.iter().filter_map(|it| {
            Some(TouchButton { bit: it.button.bit(), caption: &it.caption, touch: it.touch? })
        });
        let touch = TouchNeeds {
            buttons: buttons.collect(),
            stick: world.player.is_some() && self.input.can_move(),
            panel: self.screen().is_steered(),
            bar: world.stage.rules.minions.is_some(),
            tilt,
            text: self.editor.is_typing() || (world.stage.terminal().is_some() && !self.menu.is_open()),
        };
        page::show_status(&Status {
            screen,
            level: self.editor.saved_level_name().unwrap_or(&self.current.name),
            title: &self.playback.world.stage.rules.name,
            has_unsaved_edits: self.own_editor().has_unsaved_edits(),
            touch,
        });
    }
}
