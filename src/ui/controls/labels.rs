//! What hints call a control, which depends on what the player is holding.

use egui::{Context, Key, PointerButton};

use super::{ActionKeys, Bindings, Button, Trigger, pad::PadMap};
use crate::world::{Action, guide::Control};

/// What the player last used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

impl Device {
    /// Of three texts: for a keyboard, for a gamepad and for touch.
    pub fn pick(self, texts: [&str; 3]) -> &str {
        texts[self as usize]
    }
}

pub(crate) struct Labels {
    pub device: Device,
    pub pad: PadMap,
    keys: Bindings,
    actions: ActionKeys,
    context: Context,
}

impl Labels {
    /// As [`Bindings::of`].
    pub fn of(context: &Context) -> Self {
        let (device, pad) = context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default();
        Self {
            device,
            pad,
            keys: Bindings::of(context),
            actions: ActionKeys::of(context),
            context: context.clone(),
        }
    }

    pub fn install(device: Device, pad: PadMap, context: &Context) {
        glassmind_editor::widgets::set_touched(context, device == Device::Touch);
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, (device, pad)));
    }

    pub fn trigger(&self, trigger: Trigger) -> String {
        match (self.device, self.pad.binding(trigger), trigger) {
            (Device::Gamepad, Some(binding), _) => binding.button.name().to_owned(),
            (Device::Touch, Some(binding), _) if binding.touch.is_some() => binding.caption.clone(),
            (Device::Touch, _, Trigger::Pointer(PointerButton::Primary)) => "Tap".to_owned(),
            (Device::Touch, _, Trigger::Pointer(PointerButton::Secondary)) => "Long press".to_owned(),
            (.., Trigger::Key(Button::Key(Key::Escape))) => "Esc".to_owned(),
            (.., Trigger::Key(button)) => button.label(&self.context),
            _ => trigger.to_string(),
        }
    }

    pub fn control(&self, control: Control) -> String {
        if self.device != Device::Keyboard && Control::MOVES.contains(&control) {
            return self.moves();
        }
        self.trigger(Trigger::Key(self.keys[control]))
    }

    pub fn action(&self, action: &Action) -> String {
        self.actions.trigger(action).map(|trigger| self.trigger(trigger)).unwrap_or_default()
    }

    /// What backs out of a menu.
    pub fn back(&self) -> &'static str {
        self.device.pick(["Esc", "B", "Back"])
    }

    pub fn moves(&self) -> String {
        if self.device == Device::Keyboard { self.keys.moves() } else { "Stick".to_owned() }
    }
}
