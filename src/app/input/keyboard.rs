//! From the keys and characters that a system reports to the same presses and text on every system.

use egui::{Event, Key, Modifiers};
use macroquad::miniquad::KeyCode;
use unicode_normalization::char::compose;

use super::{
    keys::{button, egui_key},
    layout::{Layout, key_of, place_of},
};
use crate::{app::platform::Platform, ui::controls::Button};

#[derive(Clone, Copy, Debug)]
pub(super) enum Report {
    Down(KeyCode),
    Up(KeyCode),
    Character(char),
    /// No release will come for what is held.
    FocusLost,
}

/// What a dead key puts on the next letter.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) struct Accent {
    /// The combining character.
    pub mark: char,
    /// What it types before a space, or before a letter that cannot bear it.
    pub alone: char,
}

#[derive(Clone, Copy)]
struct Held {
    code: KeyCode,
    place: Option<char>,
    /// `None` if it only types, or is no key that egui or the game knows.
    button: Option<Button>,
}

#[derive(Default)]
pub(super) struct Keyboard {
    pub layout: Layout,
    held: Vec<Held>,
    accent: Option<Accent>,
    /// egui-macroquad reads the clipboard too, and on X11 miniquad throws away the events that it finds meanwhile.
    may_miss_releases: bool,
    /// The keys that went down in this frame, without repeats or shortcuts.
    pub pressed: Vec<Option<Button>>,
    /// Those that went down as part of a shortcut.
    pub shortcuts: Vec<Option<Button>>,
    pub events: Vec<Event>,
}

impl Keyboard {
    pub fn ask_for_the_layout(&mut self, platform: &mut dyn Platform) {
        if platform.read_layout() {
            self.layout = Layout::ask(|place| platform.cap_at(place));
        }
    }

    /// Takes a frame's reports, or the part of them that came before a click.
    pub fn hear(&mut self, reports: &[Report], platform: &mut dyn Platform) {
        let mut rest = reports;
        loop {
            rest = match *rest {
                [Report::Character(typed), Report::Down(code), ..] if platform.types_first() => {
                    self.press(code, Some(typed), platform);
                    &rest[2..]
                }
                [Report::Down(code), Report::Character(typed), ..] if !platform.types_first() => {
                    self.press(code, Some(typed), platform);
                    &rest[2..]
                }
                [report, ..] => {
                    match report {
                        Report::Down(code) => self.press(code, None, platform),
                        Report::Up(code) => self.release(code, platform),
                        Report::Character(typed) => self.write(typed),
                        Report::FocusLost => (self.held, self.accent) = Default::default(),
                    }
                    &rest[1..]
                }
                [] => return,
            };
        }
    }

    pub fn paste(&mut self) {
        self.events.push(Event::Paste(String::new()));
        self.may_miss_releases = true;
    }

    /// Call after egui-macroquad has read the clipboard, so that no more events pile up for it to lose.
    pub fn take_events(&mut self, platform: &mut dyn Platform) -> Vec<Event> {
        if self.may_miss_releases && platform.are_all_keys_up() {
            (self.held, self.may_miss_releases) = Default::default();
        }
        let filled = |event| match event {
            Event::Paste(_) => platform.paste().map(Event::Paste),
            event => Some(event),
        };
        self.events.drain(..).filter_map(filled).collect()
    }

    pub fn held(&self) -> impl Iterator<Item = Button> {
        self.held.iter().filter_map(|held| held.button)
    }

    fn has(&self, codes: &[KeyCode]) -> bool {
        self.held.iter().any(|held| codes.contains(&held.code))
    }

    pub fn modifiers(&self, is_mac: bool) -> Modifiers {
        let alt = self.has(&[KeyCode::LeftAlt, KeyCode::RightAlt]);
        // Windows reports AltGr, which types letters, as Ctrl and Alt together.
        let ctrl = self.has(&[KeyCode::LeftControl, KeyCode::RightControl]) && !alt;
        let mac_cmd = is_mac && self.has(&[KeyCode::LeftSuper, KeyCode::RightSuper]);
        let shift = self.has(&[KeyCode::LeftShift, KeyCode::RightShift]);
        Modifiers { alt, ctrl, shift, mac_cmd, command: if is_mac { mac_cmd } else { ctrl } }
    }

    fn press(&mut self, code: KeyCode, typed: Option<char>, platform: &mut dyn Platform) {
        // The user may have changed it since the last key.
        self.ask_for_the_layout(platform);
        let (is_mac, typed) = (platform.is_mac(), typed.filter(|&typed| is_text(typed)));
        let is_on_keypad = format!("{code:?}").starts_with("Kp");
        let named = egui_key(code).filter(|_| !is_on_keypad).and_then(place_of);
        let place = platform.place_of(named, typed.filter(|_| named.is_some() || code == KeyCode::Unknown));
        let mut modifiers = self.modifiers(is_mac);
        if let Some((place, typed)) = place.zip(typed)
            && !platform.knows_the_layout()
            && !modifiers.alt
            && (typed.is_ascii_alphabetic() || (typed.is_ascii_graphic() && !modifiers.shift))
        {
            self.layout.learn(place, typed.to_ascii_lowercase());
        }
        let may_be_alt_graph = modifiers.alt
            && (is_mac || self.has(&[KeyCode::RightAlt, KeyCode::LeftControl, KeyCode::RightControl]));
        let is_cap =
            |typed: char| place.is_some_and(|place| self.layout.cap(place).eq_ignore_ascii_case(&typed));
        let is_alt_graph = may_be_alt_graph && typed.is_some_and(|typed| !is_cap(typed));
        let level = usize::from(modifiers.shift) + 2 * usize::from(may_be_alt_graph);

        let mut button = place.and_then(|place| self.layout.key(place)).map(Button::Key).or(button(code));
        let is_shifted_sign = modifiers.shift && !place.is_some_and(|place| place.is_ascii_digit());
        if let Some((key, shift)) = typed.and_then(sign).filter(|_| is_alt_graph || is_shifted_sign) {
            button = Some(Button::Key(key));
            modifiers = Modifiers { shift, alt: modifiers.alt && !is_alt_graph, ..modifiers };
        } else if is_alt_graph && !is_mac {
            button = None;
        }

        // miniquad's own repeat flag sticks when a key is released while another window has the focus.
        let repeat = self.held.iter().any(|held| (held.code, held.place) == (code, place));
        // A Mac sends no release for a key that went down with Command.
        let is_modifier = egui_key(code).is_none() && place.is_none();
        if !repeat && (is_modifier || !modifiers.mac_cmd) {
            self.held.push(Held { code, place, button });
        }
        let is_digit = matches!(button, Some(Button::Key(key)) if key.name().parse::<u8>().is_ok());
        let is_shortcut = modifiers.command || modifiers.ctrl || (modifiers.alt && is_digit && !is_mac);
        match button {
            Some(Button::Key(Key::C)) if modifiers.command => self.events.push(Event::Copy),
            Some(Button::Key(Key::X)) if modifiers.command => self.events.push(Event::Cut),
            Some(Button::Key(Key::V)) if modifiers.command => self.paste(),
            // It takes back the accent that waits, and leaves the text alone.
            Some(Button::Key(Key::Backspace)) if self.accent.is_some() => {}
            Some(Button::Key(key)) => self.events.push(key_event(key, true, repeat, modifiers)),
            _ => {}
        }
        if !repeat {
            if is_shortcut { &mut self.shortcuts } else { &mut self.pressed }.push(button);
        }
        if let Some(typed) = typed.filter(|_| is_alt_graph || !(is_shortcut || modifiers.alt)) {
            self.write(typed);
        } else if place.is_some() || code == KeyCode::Unknown {
            self.put_accent(platform.dead_key(place, level).filter(|_| typed.is_none() && !is_shortcut));
        } else if !is_modifier {
            self.put_accent(None);
        }
    }

    fn release(&mut self, code: KeyCode, platform: &dyn Platform) {
        let modifiers = self.modifiers(platform.is_mac());
        // All the keys that miniquad has no name for share one code.
        let is_up = |held: &mut Held| {
            held.code == code
                && (code != KeyCode::Unknown || !held.place.is_some_and(|it| platform.is_down(it)))
        };
        for held in self.held.extract_if(.., is_up) {
            if let Some(Button::Key(key)) = held.button {
                self.events.push(key_event(key, false, false, modifiers));
            }
        }
    }

    /// For the next letter. The same one twice types itself.
    pub fn put_accent(&mut self, accent: Option<Accent>) {
        if accent.is_some() && accent == self.accent {
            self.write(' ');
        } else {
            self.accent = accent;
        }
    }

    fn write(&mut self, typed: char) {
        let text = match self.accent.take() {
            Some(Accent { alone, .. }) if typed == ' ' => alone.to_string(),
            Some(Accent { mark, alone }) => {
                compose(typed, mark).map_or(format!("{alone}{typed}"), String::from)
            }
            None => typed.to_string(),
        };
        self.events.extend(is_text(typed).then_some(Event::Text(text)));
    }
}

pub(super) fn key_event(key: Key, pressed: bool, repeat: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat, modifiers }
}

/// A Mac sends its arrows and F-keys as characters for private use.
fn is_text(typed: char) -> bool {
    !typed.is_control() && !('\u{E000}'..='\u{F8FF}').contains(&typed)
}

/// A sign that has a key of its own on an American keyboard, and whether it takes Shift there. Typing it in any way
/// counts as that key: `[` is AltGr+8 on a German keyboard.
fn sign(typed: char) -> Option<(Key, bool)> {
    match typed {
        '{' => Some((Key::OpenBracket, true)),
        '}' => Some((Key::CloseBracket, true)),
        '[' | ']' | '\\' | ';' | '\'' | '`' | ',' | '.' | '/' | '-' | '=' => Some((key_of(typed)?, false)),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
