//! Gamepads on Windows and macOS.

use egui::vec2;
use gilrs::{Axis, Button, EventType, Gilrs};

use crate::{app::input::PadState, ui::controls::pad::PadButton};

/// In the order of [`PadButton::ALL`].
#[rustfmt::skip]
const BUTTONS: [Button; 16] = [
    Button::South, Button::East, Button::West, Button::North,
    Button::LeftTrigger, Button::RightTrigger, Button::LeftTrigger2, Button::RightTrigger2,
    Button::Select, Button::Start, Button::LeftThumb, Button::RightThumb,
    Button::DPadUp, Button::DPadDown, Button::DPadLeft, Button::DPadRight,
];

pub(super) struct Gamepads(Option<Gilrs>);

fn bits(is_down: impl Fn(Button) -> bool) -> u16 {
    BUTTONS.into_iter().zip(PadButton::ALL).filter(|&(it, _)| is_down(it)).map(|(_, own)| own.bit()).sum()
}

impl Gamepads {
    pub fn watch() -> Self {
        Self(Gilrs::new().ok())
    }

    pub fn poll(&mut self) -> PadState {
        let mut all = PadState::default();
        let Some(gilrs) = &mut self.0 else { return all };
        while let Some(event) = gilrs.next_event() {
            if let EventType::ButtonPressed(pressed, _) = event.event {
                all.buttons |= bits(|button| button == pressed);
            }
        }
        for (_, pad) in gilrs.gamepads() {
            let sticks = [(Axis::LeftStickX, Axis::LeftStickY), (Axis::RightStickX, Axis::RightStickY)]
                .map(|(x, y)| vec2(pad.value(x), -pad.value(y)));
            all = all.with(PadState { sticks, buttons: bits(|button| pad.is_pressed(button)) });
        }
        all
    }
}
