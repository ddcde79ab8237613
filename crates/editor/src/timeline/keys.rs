//! The keys for moving through time.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::keymap::{Hotkey, Scope};

const fn hotkey(name: &'static str, label: &'static str, usual: &'static [KeyboardShortcut]) -> Hotkey {
    Hotkey { name, label, scope: Scope::Anywhere, usual }
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shifted(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// Asks why the chosen agent is doing this.
pub const WHY: Hotkey = hotkey("why", "Ask why", &[plain(Key::F2)]);
/// Goes a second back in time.
pub const SECOND_BACK: Hotkey = hotkey("second_back", "A second back", &[plain(Key::OpenBracket)]);
/// Goes a second on.
pub const SECOND_ON: Hotkey = hotkey("second_on", "A second on", &[plain(Key::CloseBracket)]);
pub(super) const TICK_BACK: Hotkey = hotkey("tick_back", "One tick back", &[shifted(Key::OpenBracket)]);
pub(super) const TICK_ON: Hotkey = hotkey("tick_on", "One tick on", &[shifted(Key::CloseBracket)]);
pub(super) const PREVIOUS_TIME: Hotkey = hotkey("previous_time", "Previous time", &[shifted(Key::F3)]);
pub(super) const NEXT_TIME: Hotkey = hotkey("next_time", "Next time", &[plain(Key::F3)]);

pub(crate) const ALL: [Hotkey; 7] =
    [WHY, SECOND_BACK, SECOND_ON, TICK_BACK, TICK_ON, PREVIOUS_TIME, NEXT_TIME];
