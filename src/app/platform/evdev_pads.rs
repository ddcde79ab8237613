//! Gamepads on Linux, read from the kernel's event devices.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::ErrorKind,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};

use crate::{app::input::PadState, ui::controls::pad::PadButton};

const BETWEEN_SCANS: Duration = Duration::from_secs(2);
/// Sony and Nintendo. Their drivers name the upper and the left button by where they are, and the rest by an Xbox's
/// letters, which comes out the other way round.
const BY_COMPASS: [u16; 2] = [0x054C, 0x057E];

pub(super) struct Gamepads {
    /// Opening and closing devices is too slow for a frame.
    found: Receiver<Option<Device>>,
    open: Vec<(Device, Pad)>,
}

impl Gamepads {
    pub fn watch() -> Self {
        let (sender, found) = mpsc::channel();
        _ = thread::Builder::new().name("gamepads".to_owned()).spawn(move || scan(&sender));
        Self { found, open: Vec::new() }
    }

    pub fn poll(&mut self) -> PadState {
        for device in self.found.try_iter().flatten() {
            let axes = device.get_absinfo().into_iter().flatten();
            let ranges = axes.map(|(axis, info)| (axis.0, [info.minimum(), info.maximum()])).collect();
            let pad = Pad::new(device.input_id().vendor(), ranges);
            self.open.push((device, pad));
        }
        let mut all = PadState::default();
        self.open.retain_mut(|(device, pad)| {
            let state = match device.fetch_events() {
                Ok(events) => pad.hear(events),
                Err(error) if error.kind() == ErrorKind::WouldBlock => pad.state,
                Err(_) => return false,
            };
            all = all.with(state);
            true
        });
        all
    }
}

/// Until the window has gone, which it learns by sending nothing.
fn scan(found: &Sender<Option<Device>>) {
    let mut known = BTreeSet::new();
    while found.send(None).is_ok() {
        let mut present = BTreeSet::new();
        for entry in fs::read_dir("/dev/input").into_iter().flatten().flatten() {
            // A pad that is plugged in again may get its old name.
            let node = (entry.path(), entry.metadata().and_then(|it| it.modified()).ok());
            if known.contains(&node) {
                present.insert(node);
            } else if entry.file_name().to_string_lossy().starts_with("event")
                && let Ok(device) = Device::open(&node.0)
            {
                present.insert(node);
                let is_gamepad =
                    device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH));
                if is_gamepad && device.set_nonblocking(true).is_ok() {
                    _ = found.send(Some(device));
                }
            }
        }
        known = present;
        thread::sleep(BETWEEN_SCANS);
    }
}

struct Pad {
    vendor: u16,
    /// The least and the most of each axis.
    ranges: BTreeMap<u16, [i32; 2]>,
    state: PadState,
}

impl Pad {
    fn new(vendor: u16, ranges: BTreeMap<u16, [i32; 2]>) -> Self {
        Self { vendor, ranges, state: PadState::default() }
    }

    /// A button that went down and up among these counts as down.
    fn hear(&mut self, events: impl Iterator<Item = InputEvent>) -> PadState {
        let mut tapped = 0;
        for event in events {
            let before = self.state.buttons;
            match event.destructure() {
                EventSummary::Key(_, code, value) => self.press(code, value != 0),
                EventSummary::AbsoluteAxis(_, axis, value) => self.lean(axis, value),
                _ => {}
            }
            tapped |= self.state.buttons & !before;
        }
        PadState { buttons: self.state.buttons | tapped, ..self.state }
    }

    fn set(&mut self, button: PadButton, is_down: bool) {
        self.state.buttons = self.state.buttons & !button.bit() | if is_down { button.bit() } else { 0 };
    }

    fn press(&mut self, code: KeyCode, is_down: bool) {
        use KeyCode as Code;
        let [x, y] = match BY_COMPASS.contains(&self.vendor) {
            true => [Code::BTN_WEST, Code::BTN_NORTH],
            false => [Code::BTN_NORTH, Code::BTN_WEST],
        };
        #[rustfmt::skip]
        let codes = [
            Code::BTN_SOUTH, Code::BTN_EAST, x, y, Code::BTN_TL, Code::BTN_TR, Code::BTN_TL2, Code::BTN_TR2,
            Code::BTN_SELECT, Code::BTN_START, Code::BTN_THUMBL, Code::BTN_THUMBR,
            Code::BTN_DPAD_UP, Code::BTN_DPAD_DOWN, Code::BTN_DPAD_LEFT, Code::BTN_DPAD_RIGHT,
        ];
        if let Some(place) = codes.iter().position(|&known| known == code) {
            self.set(PadButton::ALL[place], is_down);
        }
    }

    fn lean(&mut self, axis: Axis, value: i32) {
        let Some(&[least, most]) = self.ranges.get(&axis.0).filter(|[least, most]| least < most) else {
            return;
        };
        let lean = (value as f32 - least as f32) / (most as f32 - least as f32) * 2.0 - 1.0;
        // Over Bluetooth, many pads have the right stick where others have the triggers.
        let [right_x, right_y, left_trigger, right_trigger] = match self.ranges.contains_key(&Axis::ABS_RX.0)
        {
            true => [Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_Z, Axis::ABS_RZ],
            false => [Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_BRAKE, Axis::ABS_GAS],
        };
        match axis {
            Axis::ABS_X => self.state.sticks[0].x = lean,
            Axis::ABS_Y => self.state.sticks[0].y = lean,
            Axis::ABS_HAT0X => {
                self.set(PadButton::Left, value < 0);
                self.set(PadButton::Right, value > 0);
            }
            Axis::ABS_HAT0Y => {
                self.set(PadButton::Up, value < 0);
                self.set(PadButton::Down, value > 0);
            }
            _ if axis == right_x => self.state.sticks[1].x = lean,
            _ if axis == right_y => self.state.sticks[1].y = lean,
            _ if axis == left_trigger => self.set(PadButton::LeftTrigger, lean > -0.4),
            _ if axis == right_trigger => self.set(PadButton::RightTrigger, lean > -0.4),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::vec2;
    use evdev::EventType;

    use super::*;

    fn key(code: KeyCode, value: i32) -> InputEvent {
        InputEvent::new(EventType::KEY.0, code.0, value)
    }

    fn axis(axis: Axis, value: i32) -> InputEvent {
        InputEvent::new(EventType::ABSOLUTE.0, axis.0, value)
    }

    #[test]
    fn pads_of_two_makes_read_alike() {
        let ranges = |axes: &[Axis], range| axes.iter().map(|it| (it.0, range)).collect::<BTreeMap<_, _>>();
        let all = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_Z, Axis::ABS_RZ];
        let mut xbox = ranges(&all[..4], [-32768, 32767]);
        xbox.extend(ranges(&all[4..], [0, 1023]));
        let pads = [
            (Pad::new(0x045E, xbox), KeyCode::BTN_NORTH, [-32768, 32767, 900]),
            (Pad::new(0x054C, ranges(&all, [0, 255])), KeyCode::BTN_WEST, [0, 255, 200]),
        ];
        for (mut pad, left_button, [up, right, pulled]) in pads {
            let leans = [axis(Axis::ABS_Y, up), axis(Axis::ABS_RX, right), axis(Axis::ABS_RZ, pulled)];
            let state = pad.hear(leans.into_iter().chain([key(left_button, 1), key(left_button, 0)]));
            let buttons = PadButton::X.bit() | PadButton::RightTrigger.bit();
            assert_eq!(state, PadState { sticks: [vec2(0.0, -1.0), vec2(1.0, 0.0)], buttons });
            assert_eq!(pad.hear([].into_iter()).buttons, PadButton::RightTrigger.bit());
        }
    }
}
