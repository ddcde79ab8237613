//! Keys, wheel and gamepads, for the game and for egui.
//!
//! As egui-macroquad passes keys on, modifiers lag by one event, Ctrl+C also types a c, the wheel is 90
//! times too slow, F-keys are lost and layouts are ignored. So this listens for itself, and replaces those
//! events before any widget sees them.

mod clipboard;
mod keyboard;
mod keys;
pub(super) mod layout;
mod pad;

use egui::{Event, Key, Modifiers, Vec2, os::OperatingSystem};
use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton},
};

use self::{
    clipboard::Clipboard,
    keyboard::{Keyboard, Report},
    pad::PadKeys,
};
pub(super) use self::{keyboard::Accent, pad::PadState};
use super::platform::{self, Platform};
use crate::{
    geometry::{Point, direction},
    ui::controls::{
        ActionKeys, Bindings, Button, Device, Labels, Trigger, click_strikes,
        pad::{EditorIs, PadMap},
        works,
    },
    world::{World, guide::Control},
};

/// How far from the player a stick aims at full lean, in metres.
const AIM_REACH: f64 = 10.0;
/// A stick's direction is rounded to one of so many, so that a trembling thumb does not fill the recording.
const HEADINGS: f64 = 64.0;

pub(super) struct Input {
    subscriber: usize,
    pub platform: Box<dyn Platform>,
    reports: Vec<Report>,
    keyboard: Keyboard,
    clipboard: Clipboard,
    pad: PadKeys,
    pad_map: PadMap,
    pub device: Device,
    keys: Bindings,
    /// The controls that the level leaves out, or whose keys its actions have.
    muted: Vec<Control>,
    pub click_strikes: bool,
    /// Whether another window took the focus in this frame.
    pub has_lost_focus: bool,
    has_focus: bool,
    notches: Vec2,
    /// A whole Alt+click can fit in one frame, and must still count as one.
    click_modifiers: Option<Modifiers>,
}

impl Input {
    /// Call once, when the window has opened.
    pub fn new() -> Self {
        let (mut platform, mut keyboard) = (platform::native(), Keyboard::default());
        keyboard.ask_for_the_layout(&mut *platform);
        let mut clipboard = Clipboard::default();
        clipboard.catch_up(&mut *platform);
        Self {
            subscriber: register_input_subscriber(),
            clipboard,
            platform,
            reports: Vec::new(),
            keyboard,
            pad: PadKeys::default(),
            pad_map: PadMap::default(),
            device: Device::default(),
            keys: Bindings::default(),
            muted: Vec::new(),
            click_strikes: true,
            has_lost_focus: false,
            has_focus: true,
            notches: Vec2::ZERO,
            click_modifiers: None,
        }
    }

    /// Call once a frame, before anything reads input. `is_in_menu` is whether a gamepad is to steer one.
    pub fn gather(&mut self, is_in_menu: bool) {
        self.keyboard.pressed.clear();
        self.keyboard.shortcuts.clear();
        self.click_modifiers = None;
        self.has_lost_focus = false;
        self.clipboard.restore(&mut *self.platform);
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
        self.hear_reports();

        // A gamepad is read whichever window is in front.
        let gamepads = Some(self.platform.gamepads()).filter(|_| self.has_focus).unwrap_or_default();
        let touch = self.platform.touch();
        self.device = match self.device {
            _ if gamepads.is_used() => Device::Gamepad,
            Device::Keyboard if touch.is_some() => Device::Touch,
            Device::Touch if touch.is_none() => Device::Keyboard,
            device => device,
        };
        let state = gamepads.with(touch.unwrap_or_default());
        let events = self.pad.hear(
            state,
            &self.pad_map,
            is_in_menu && touch.is_none_or(|it| !it.is_used()),
            miniquad::date::now(),
        );
        self.keyboard.events.extend(events);
    }

    fn hear_reports(&mut self) {
        self.keyboard.hear(&std::mem::take(&mut self.reports), &mut *self.platform);
    }

    /// Whether a game key is down. A tap within one frame counts, and a shortcut such as Ctrl+S does not.
    pub fn is_down(&self, button: Button) -> bool {
        let is_held = self.keyboard.held().any(|held| held == button) && !self.modifiers().command;
        is_held || self.went_down(button) || self.pad_holds(Trigger::Key(button))
    }

    pub fn went_down(&self, button: Button) -> bool {
        self.keyboard.pressed.contains(&Some(button)) || self.pad_pressed(Trigger::Key(button))
    }

    /// Whether a button that stands for this is down, on a gamepad or a touch screen.
    pub fn pad_holds(&self, trigger: Trigger) -> bool {
        self.pad.held().any(|held| held == trigger)
    }

    pub fn pad_pressed(&self, trigger: Trigger) -> bool {
        self.pad.pressed.contains(&trigger)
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

    /// Puts the chosen keys into effect, as they are on this keyboard and in this level. A level's own actions go
    /// before the game's controls.
    pub fn suit(
        &mut self,
        context: &egui::Context,
        chosen: (Bindings, &ActionKeys),
        world: &World,
        editor: EditorIs,
    ) {
        let rules = &world.stage.rules;
        let movement = self.keyboard.layout.movement_keys();
        let (keys, actions) = movement.suit(chosen.0, chosen.1, &rules.actions);
        self.keys = keys;
        self.muted =
            Control::ALL.iter().copied().filter(|&control| !works(control, rules, &keys, &actions)).collect();
        // A tap is for choosing an agent.
        self.click_strikes = click_strikes(rules, &actions) && self.device != Device::Touch;
        self.pad_map = PadMap::of(rules, world.player.is_some(), editor, &keys, &actions);
        movement.install(context);
        keys.install(context);
        actions.install(context);
        Labels::install(self.device, self.pad_map.clone(), context);
    }

    #[cfg(target_arch = "wasm32")]
    pub fn pad_map(&self) -> &PadMap {
        &self.pad_map
    }

    pub fn can_move(&self) -> bool {
        Control::MOVES.iter().any(|control| !self.muted.contains(control))
    }

    /// Which way the keys for moving point, or else the left stick.
    pub fn direction(&self) -> Point {
        let axis = |less, more| f64::from(self.is_held(more)) - f64::from(self.is_held(less));
        let keys = Point::new(axis(Control::Left, Control::Right), axis(Control::Up, Control::Down));
        let stick = self.pad.state.stick(0).filter(|_| self.can_move()).map(|stick| {
            direction((f64::from(stick.angle().to_degrees()) / 360.0 * HEADINGS).round() * 360.0 / HEADINGS)
        });
        keys.try_normalize().or(stick).unwrap_or_default()
    }

    /// Where the right stick points, or else a place ahead of the player. `None` while the pointer does the aiming.
    pub fn aim(&self, world: &World) -> Option<Point> {
        let is_aiming = self.device == Device::Gamepad || self.pad.state.is_used();
        let player = world.player_body().filter(|_| is_aiming)?;
        let lean = self.pad.state.stick(1).map(|stick| Point::new(stick.x.into(), stick.y.into()));
        Some(player.at + lean.unwrap_or(direction(player.facing) * 0.6).clamp_length_max(1.0) * AIM_REACH)
    }

    pub fn is_aiming_by_stick(&self) -> bool {
        self.pad.state.stick(1).is_some()
    }

    pub fn was_shortcut(&self, key: Key) -> bool {
        self.keyboard.shortcuts.contains(&Some(Button::Key(key)))
    }

    /// The first key that went down in this frame, and its button if it has one. A gamepad can only back out.
    pub fn first_press(&self) -> Option<Option<Button>> {
        let escape = Button::Key(Key::Escape);
        let backs_out = self.pad_pressed(Trigger::Key(escape)).then_some(Some(escape));
        self.keyboard.pressed.first().copied().or(self.keyboard.shortcuts.first().map(|_| None)).or(backs_out)
    }

    /// Pastes the clipboard on the next frame, as Ctrl+V would.
    pub fn paste(&mut self) {
        self.keyboard.paste();
    }

    /// Call first thing in egui's frame.
    pub fn repair(&mut self, context: &egui::Context) {
        if self.platform.is_mac() {
            context.set_os(OperatingSystem::Mac);
        }
        glassmind_editor::keymap::set_letters(context, self.keyboard.layout.letters_for_signs());
        self.platform.allow_input_method(context.wants_keyboard_input());
        let mut events = self.keyboard.take_events(&mut *self.platform);
        let modifiers = self.click_modifiers.unwrap_or(self.modifiers());
        let scroll = std::mem::take(&mut self.notches) * glassmind_editor::theme::POINTS_PER_NOTCH;
        let keys =
            self.keyboard.held().filter_map(|it| if let Button::Key(key) = it { Some(key) } else { None });
        let keys_down = keys.collect();
        context.input_mut(|input| {
            input.events.retain(|event| {
                !matches!(
                    event,
                    Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::MouseWheel { .. }
                )
            });
            input.events.append(&mut events);
            input.keys_down = keys_down;
            input.modifiers = modifiers;
            input.smooth_scroll_delta = scroll;
            input.raw_scroll_delta = scroll;
        });
    }

    /// Call last thing in egui's frame.
    pub fn finish(&mut self, context: &egui::Context) {
        self.clipboard.take_copies(context, &mut *self.platform);
    }

    fn modifiers(&self) -> Modifiers {
        self.keyboard.modifiers(self.platform.is_mac())
    }

    fn note_click(&mut self) {
        self.hear_reports();
        // A dead key may have been pressed as a command, before a field is clicked.
        self.keyboard.put_accent(None);
        self.click_modifiers = Some(self.modifiers());
        self.put_the_gamepad_down();
    }

    fn put_the_gamepad_down(&mut self) {
        if self.device == Device::Gamepad {
            self.device = Device::Keyboard;
        }
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        self.reports.push(Report::Down(code));
        self.put_the_gamepad_down();
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.reports.push(Report::Up(code));
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.reports.push(Report::Character(character));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.notches += Vec2::new(x, y) / self.platform.wheel_notch();
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.note_click();
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.note_click();
    }

    /// Sent when the window loses the focus, after which no release will arrive.
    fn window_minimized_event(&mut self) {
        if !self.platform.has_kept_the_focus() {
            self.reports.push(Report::FocusLost);
            self.has_lost_focus = true;
            self.has_focus = false;
        }
    }

    /// X11 reports some gains of the focus as a loss and a gain together.
    fn window_restored_event(&mut self) {
        self.has_lost_focus = false;
        self.has_focus = true;
        self.keyboard.ask_for_the_layout(&mut *self.platform);
        self.clipboard.catch_up(&mut *self.platform);
    }
}
