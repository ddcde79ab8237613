//! From the state of a gamepad, or of its likeness on a touch screen, to the keys that it stands for.

use egui::{Event, Key, Modifiers, Vec2};

use super::keyboard::key_event;
use crate::ui::controls::{
    Button, Trigger,
    pad::{PadButton, PadMap},
};

/// A stick that leans less than this is at rest.
const DEAD_ZONE: f32 = 0.25;
/// One that leans this far along an axis steers a menu.
const MENU_LEAN: f32 = 0.6;
/// Seconds before a held arrow repeats, and then between repeats.
const REPEAT: [f64; 2] = [0.4, 0.11];

/// What all the gamepads say together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::app) struct PadState {
    /// The left and the right, from -1 to 1, with y downwards.
    pub sticks: [Vec2; 2],
    /// A [bit](PadButton::bit) for each that is down, or has been since the last frame.
    pub buttons: u16,
}

impl PadState {
    pub fn with(self, other: Self) -> Self {
        let further = |one: Vec2, other: Vec2| if one.length() < other.length() { other } else { one };
        let sticks = [0, 1].map(|side| further(self.sticks[side], other.sticks[side]));
        Self { sticks, buttons: self.buttons | other.buttons }
    }

    pub fn stick(&self, side: usize) -> Option<Vec2> {
        Some(self.sticks[side]).filter(|stick| stick.length() > DEAD_ZONE)
    }

    pub fn is_used(&self) -> bool {
        self.buttons != 0 || self.stick(0).or(self.stick(1)).is_some()
    }
}

#[derive(Default)]
pub(super) struct PadKeys {
    pub state: PadState,
    /// Each keeps the meaning that it went down with, so the A that closes a menu does nothing in the game.
    held: Vec<(PadButton, Option<Trigger>)>,
    pub pressed: Vec<Trigger>,
    next_repeat: f64,
}

impl PadKeys {
    pub fn held(&self) -> impl Iterator<Item = Trigger> {
        self.held.iter().filter_map(|&(_, trigger)| trigger)
    }

    /// `is_in_menu` is whether something on the screen is waiting for arrows, Enter or Esc.
    pub fn hear(&mut self, mut state: PadState, map: &PadMap, is_in_menu: bool, now: f64) -> Vec<Event> {
        if is_in_menu {
            let Vec2 { x, y } = std::mem::take(&mut state.sticks[0]);
            let (lean, ways) = match x.abs() > y.abs() {
                true => (x, [PadButton::Left, PadButton::Right]),
                false => (y, [PadButton::Up, PadButton::Down]),
            };
            state.buttons |= if lean.abs() > MENU_LEAN { ways[usize::from(lean > 0.0)].bit() } else { 0 };
        }
        self.state = state;
        self.pressed.clear();
        let mut events = Vec::new();
        let mut send = |trigger: Option<Trigger>, is_down, repeat| {
            if let Some(Trigger::Key(Button::Key(key))) = trigger {
                events.push(key_event(key, is_down, repeat, Modifiers::NONE));
            }
        };
        for (_, trigger) in self.held.extract_if(.., |(button, _)| state.buttons & button.bit() == 0) {
            send(trigger, false, false);
        }
        if is_in_menu && now >= self.next_repeat {
            self.next_repeat = now + REPEAT[1];
            for &(button, trigger) in &self.held {
                send(trigger.filter(|_| arrow(button).map(as_trigger) == trigger), true, true);
            }
        }
        for button in PadButton::ALL.into_iter().filter(|button| state.buttons & button.bit() != 0) {
            if self.held.iter().all(|&(held, _)| held != button) {
                let in_menu = match button {
                    PadButton::A => Some(Key::Enter),
                    PadButton::B => Some(Key::Escape),
                    _ => arrow(button),
                };
                let trigger = in_menu.filter(|_| is_in_menu).map(as_trigger).or(map.trigger(button));
                self.held.push((button, trigger));
                self.pressed.extend(trigger);
                self.next_repeat = now + REPEAT[0];
                send(trigger, true, false);
            }
        }
        events
    }
}

fn as_trigger(key: Key) -> Trigger {
    Trigger::Key(Button::Key(key))
}

fn arrow(button: PadButton) -> Option<Key> {
    match button {
        PadButton::Up => Some(Key::ArrowUp),
        PadButton::Down => Some(Key::ArrowDown),
        PadButton::Left => Some(Key::ArrowLeft),
        PadButton::Right => Some(Key::ArrowRight),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Problems, Project,
        ui::controls::{ActionKeys, Bindings},
    };

    fn map_of(level: &str) -> PadMap {
        let opened = Project::built_in(crate::registry()).open_level(level, &mut Problems::default());
        PadMap::of(
            &opened.unwrap().level.rules,
            true,
            crate::ui::controls::pad::EditorIs::Closed,
            &Bindings::default(),
            &ActionKeys::default(),
        )
    }

    fn presses(events: Vec<Event>) -> Vec<Key> {
        let press = |event| if let Event::Key { key, pressed: true, .. } = event { Some(key) } else { None };
        events.into_iter().filter_map(press).collect()
    }

    #[test]
    fn a_stick_steers_a_menu_and_the_button_that_leaves_it_does_nothing_in_play() {
        let (map, mut pad) = (map_of("courtyard"), PadKeys::default());
        let down = PadState { sticks: [Vec2::new(0.3, 0.9), Vec2::ZERO], buttons: 0 };
        let heard = [0.0, 0.2, 0.45, 0.5, 0.6].map(|now| presses(pad.hear(down, &map, true, now)).len());
        assert_eq!(heard, [1, 0, 1, 0, 1]);

        let a = PadState { buttons: PadButton::A.bit(), ..PadState::default() };
        assert_eq!(presses(pad.hear(a, &map, true, 1.0)), [Key::Enter]);
        assert_eq!(presses(pad.hear(a, &map, false, 2.0)), []);
        pad.hear(PadState::default(), &map, false, 3.0);
        assert_eq!(presses(pad.hear(a, &map, false, 4.0)), [Key::R]);
    }

    #[test]
    fn every_action_of_a_level_has_a_button() {
        let captions =
            |level| Vec::from_iter(map_of(level).0.into_iter().map(|it| (it.button.name(), it.caption)));
        let archers = captions("archers");
        for (button, caption) in [("RT", "Shoot"), ("RB", "Dodge"), ("LB", "Kick")] {
            assert!(archers.contains(&(button, caption.to_owned())), "{archers:?}");
        }
        assert!(captions("siege").contains(&("RT", "Spawn".to_owned())));
    }
}
