//! Keyboard and wheel input, for the game and for egui.
//!
//! As egui-macroquad passes it on, modifiers lag by one event, Ctrl+C also types a c, the wheel is 90
//! times too slow, F-keys are lost and DPI is ignored. So this listens for itself, and replaces those
//! events before any widget sees them.

use std::collections::HashMap;

use egui::{Event, Key, Modifiers, Vec2};
use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton},
};

use super::keys::{button, egui_key};
use crate::{
    action_keys::{ActionKeys, click_strikes, works},
    bindings::{Bindings, Button},
    world::{Rules, guide::Control},
};

/// What one notch of the wheel reports, in each platform's own unit.
const WHEEL_NOTCH: f32 = if cfg!(any(windows, target_arch = "wasm32")) {
    120.0
} else if cfg!(target_os = "macos") {
    40.0
} else {
    1.0
};

pub(super) struct Input {
    subscriber: usize,
    pub keys: Bindings,
    /// The controls that the level leaves out, or whose keys its actions have.
    muted: Vec<Control>,
    pub click_strikes: bool,
    /// Whether another window took the focus in this frame.
    pub has_lost_focus: bool,
    held: HashMap<KeyCode, Option<Button>>,
    /// The keys that went down in this frame, without repeats or shortcuts.
    pressed: Vec<Option<Button>>,
    /// Those that went down with Ctrl.
    shortcuts: Vec<Option<Button>>,
    events: Vec<Event>,
    notches: Vec2,
    /// A whole Alt+click can fit in one frame, and must still count as one.
    click_modifiers: Option<Modifiers>,
}

impl Input {
    pub fn new() -> Self {
        let subscriber = register_input_subscriber();
        Self {
            subscriber,
            keys: Bindings::default(),
            muted: Vec::new(),
            click_strikes: true,
            has_lost_focus: false,
            held: HashMap::new(),
            pressed: Vec::new(),
            shortcuts: Vec::new(),
            events: Vec::new(),
            notches: Vec2::ZERO,
            click_modifiers: None,
        }
    }

    /// Call once a frame, before anything reads input.
    pub fn gather(&mut self) {
        self.pressed.clear();
        self.shortcuts.clear();
        self.click_modifiers = None;
        self.has_lost_focus = false;
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
    }

    /// Whether a game key is down. A tap within one frame counts, and a shortcut such as Ctrl+S does not.
    pub fn is_down(&self, button: Button) -> bool {
        let is_held = self.held.values().any(|held| *held == Some(button));
        (is_held && !self.modifiers().command) || self.went_down(button)
    }

    pub fn went_down(&self, button: Button) -> bool {
        self.pressed.contains(&Some(button))
    }

    /// The arrows move the player too, unless they are bound to something else.
    pub fn is_held(&self, control: Control) -> bool {
        let arrows = [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight].map(Button::Key);
        let is_arrow =
            |(way, arrow)| way == control && self.keys.owner(arrow).is_none() && self.is_down(arrow);
        !self.muted.contains(&control)
            && (self.is_down(self.keys[control]) || Control::MOVES.into_iter().zip(arrows).any(is_arrow))
    }

    pub fn was_pressed(&self, control: Control) -> bool {
        !self.muted.contains(&control) && self.went_down(self.keys[control])
    }

    /// A level's own actions go before the game's controls.
    pub fn suit(&mut self, rules: &Rules, keys: &ActionKeys) {
        self.muted = Control::ALL
            .iter()
            .copied()
            .filter(|&control| !works(control, rules, &self.keys, keys))
            .collect();
        self.click_strikes = click_strikes(rules, keys);
    }

    /// Which way the keys for moving point.
    pub fn direction(&self) -> crate::Point {
        let axis = |less, more| f64::from(self.is_held(more)) - f64::from(self.is_held(less));
        crate::Point::new(axis(Control::Left, Control::Right), axis(Control::Up, Control::Down))
            .normalize_or_zero()
    }

    pub fn was_shortcut(&self, key: Key) -> bool {
        self.shortcuts.contains(&Some(Button::Key(key)))
    }

    /// The first key that went down in this frame, and its button if it has one.
    pub fn first_press(&self) -> Option<Option<Button>> {
        self.pressed.first().copied().or(self.shortcuts.first().map(|_| None))
    }

    /// Pastes the clipboard on the next frame, as Ctrl+V would.
    pub fn paste(&mut self) {
        self.events.extend(miniquad::window::clipboard_get().map(Event::Paste));
    }

    /// Call first thing in egui's frame.
    pub fn repair(&mut self, context: &egui::Context) {
        let modifiers = self.click_modifiers.unwrap_or(self.modifiers());
        let scroll = std::mem::take(&mut self.notches) * glassmind_editor::theme::POINTS_PER_NOTCH;
        context.input_mut(|input| {
            input.events.retain(|event| {
                !matches!(
                    event,
                    Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::MouseWheel { .. }
                )
            });
            input.events.append(&mut self.events);
            input.keys_down = self.held.keys().filter_map(|&key| egui_key(key)).collect();
            input.modifiers = modifiers;
            input.smooth_scroll_delta = scroll;
            input.raw_scroll_delta = scroll;
        });
    }

    fn modifiers(&self) -> Modifiers {
        let either = |left, right| self.held.contains_key(&left) || self.held.contains_key(&right);
        let ctrl = either(KeyCode::LeftControl, KeyCode::RightControl);
        let mac_cmd = cfg!(target_os = "macos") && either(KeyCode::LeftSuper, KeyCode::RightSuper);
        Modifiers {
            alt: either(KeyCode::LeftAlt, KeyCode::RightAlt),
            shift: either(KeyCode::LeftShift, KeyCode::RightShift),
            command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl },
            ctrl,
            mac_cmd,
        }
    }

    fn push_key(&mut self, code: KeyCode, pressed: bool, repeat: bool) {
        let modifiers = self.modifiers();
        self.events.extend(egui_key(code).map(|key| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat,
            modifiers,
        }));
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        // miniquad's own repeat flag sticks when a key is released while another window has the focus.
        let repeat = self.held.insert(code, button(code)).is_some();
        let is_shortcut = self.modifiers().command;
        match code {
            KeyCode::C if is_shortcut => self.events.push(Event::Copy),
            KeyCode::X if is_shortcut => self.events.push(Event::Cut),
            KeyCode::V if is_shortcut => self.paste(),
            _ => self.push_key(code, true, repeat),
        }
        if !repeat {
            if is_shortcut { &mut self.shortcuts } else { &mut self.pressed }.push(button(code));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.held.remove(&code);
        self.push_key(code, false, false);
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        let modifiers = self.modifiers();
        // Windows reports AltGr, which types letters, as Ctrl and Alt together.
        let is_shortcut = modifiers.command && !modifiers.alt;
        let is_special_key = character.is_control() || ('\u{E000}'..='\u{F8FF}').contains(&character);
        if !is_shortcut && !is_special_key {
            self.events.push(Event::Text(character.to_string()));
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.notches += Vec2::new(x, y) / WHEEL_NOTCH;
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.click_modifiers = Some(self.modifiers());
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.click_modifiers = Some(self.modifiers());
    }

    /// Sent when the window loses the focus, after which no release will arrive.
    fn window_minimized_event(&mut self) {
        self.held.clear();
        self.has_lost_focus = true;
    }

    /// X11 reports some gains of the focus as a loss and a gain together.
    fn window_restored_event(&mut self) {
        self.has_lost_focus = false;
    }
}
