//! The editor on a phone, and beside a gamepad.

use super::*;
use crate::ui::controls::{Device, Labels};

const UPRIGHT: egui::Vec2 = egui::vec2(450.0, 880.0);

impl Desk {
    pub(super) fn on_a_phone(mut self) -> Self {
        Labels::install(Device::Touch, Default::default(), &self.harness.ctx);
        self.harness.set_size(UPRIGHT);
        self.harness.run_steps(3);
        self
    }

    fn is_paused(&self) -> bool {
        self.harness.state().playback.clock.paused
    }
}

#[test]
fn why_answers_with_no_timeline_in_sight_and_closing_ends_its_pause() {
    let mut desk = Desk::new().on_a_phone();
    desk.harness.run_steps(30);
    desk.click_on(&["Why?"]);
    assert!(desk.is_paused() && desk.shows("ann is in") && !desk.shows("One tick back"));
    desk.click_on(&["Close"]);
    assert!(!desk.editor().is_open && !desk.is_paused());
}

#[test]
fn a_keyboards_pause_outlasts_the_editor_and_a_gamepads_does_not() {
    for (device, stays) in [(Device::Keyboard, true), (Device::Gamepad, false)] {
        let mut desk = Desk::new();
        Labels::install(device, Default::default(), &desk.harness.ctx);
        desk.key(Key::F5);
        desk.key(Key::Tab);
        assert_eq!((desk.editor().is_open, desk.is_paused()), (false, stays));
    }
}

#[test]
fn turning_a_phone_does_not_leave_a_field() {
    let mut desk = Desk::new().on_a_phone();
    desk.click_on(&["More", "Graph Name"]);
    assert!(desk.editor().nodes.focus.is_typing());
    desk.harness.set_size(UPRIGHT.yx());
    desk.harness.run_steps(4);
    assert!(desk.editor().nodes.focus.is_typing());
}
