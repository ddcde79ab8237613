//! Which key does what. They are kept in egui's context, so that whatever names a key can follow them.

use std::fmt;

use egui::{Context, Key};

use crate::world::guide::Control;

/// A key that can be bound. egui has no keys for the modifiers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Button {
    Key(Key),
    Shift,
    Alt,
}

impl Button {
    /// As the settings file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Shift => "Shift",
            Self::Alt => "Alt",
        }
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Key::ALL.iter().map(|&key| Self::Key(key)).chain([Self::Shift, Self::Alt])
    }

    /// As it is printed on this keyboard.
    pub fn label(self, context: &Context) -> String {
        match self {
            Self::Key(key) => glassmind_editor::keymap::letter_on(key, context).unwrap_or(self.to_string()),
            _ => self.to_string(),
        }
    }

    /// What it is kept for, if it cannot be bound.
    fn fixed_use(self) -> Option<&'static str> {
        let Self::Key(key) = self else { return None };
        let is_number = |name: &str| name.parse::<u8>().is_ok();
        match key {
            Key::Escape | Key::Enter => Some("the menus"),
            Key::OpenBracket | Key::CloseBracket => Some("rewinding"),
            _ if is_number(key.name()) => Some("replies and groups"),
            _ if key.name().strip_prefix('F').is_some_and(is_number) => Some("help, saves and the editor"),
            _ => None,
        }
    }

    /// Why it cannot be this control's key.
    pub fn fault_for(self, control: Control) -> Option<String> {
        use Control::{AddPoint, Crouch, Profiler, Run, Strike};
        let is_held = matches!(control, Run | Crouch | Strike | AddPoint | Profiler);
        match self.fixed_use() {
            Some(purpose) => Some(format!("{self} is kept for {purpose}")),
            None if !is_held && !matches!(self, Self::Key(_)) => {
                Some(format!("{self} cannot be the key for \"{}\"", described(control).1))
            }
            None => None,
        }
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            // A lone comma or full stop is too small to see.
            Self::Key(key) if !matches!(key, Key::Comma | Key::Period) => key.symbol_or_name(),
            _ => self.name(),
        })
    }
}

/// A control's first key, and its title.
pub(crate) fn described(control: Control) -> (Button, &'static str) {
    let (key, title) = match control {
        Control::Run => return (Button::Shift, "Run"),
        Control::Up => (Key::W, "Move up"),
        Control::Left => (Key::A, "Move left"),
        Control::Down => (Key::S, "Move down"),
        Control::Right => (Key::D, "Move right"),
        Control::Crouch => (Key::C, "Crouch"),
        Control::Strike => (Key::Space, "Strike ahead, or aim minions"),
        Control::Throw => (Key::G, "Throw a stone"),
        Control::Use => (Key::R, "Use, talk or pick up"),
        Control::Minds => (Key::Tab, "Watch and edit minds"),
        Control::Inventory => (Key::I, "Inventory"),
        Control::Quests => (Key::J, "Quests"),
        Control::PreviousMinion => (Key::Q, "Previous type of minion"),
        Control::NextMinion => (Key::E, "Next type of minion"),
        Control::AddPoint => (Key::F, "Add a point to a path"),
        Control::Sensors => (Key::O, "Outside sensors"),
        Control::LinesOn => (Key::Comma, "Debug lines on"),
        Control::LinesOff => (Key::Period, "Debug lines off"),
        Control::Profiler => (Key::M, "Profiler"),
        Control::GiveUp => (Key::K, "Give up"),
    };
    (Button::Key(key), title)
}

/// Every control has a key, and no two the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bindings([Button; Control::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(std::array::from_fn(|index| described(Control::ALL[index]).0))
    }
}

impl std::ops::Index<Control> for Bindings {
    type Output = Button;

    fn index(&self, control: Control) -> &Button {
        &self.0[control as usize]
    }
}

impl Bindings {
    /// It locks the context, so it must not be called from within `input` or `memory`.
    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    pub fn install(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, self));
    }

    /// A control that is not `chosen` has its first key, or if that is taken, a free letter.
    pub fn with(chosen: &[(Control, Button)]) -> Self {
        let mut bindings = Self::default();
        for &(control, button) in chosen.iter() {
            bindings.0[control as usize] = button;
        }
        for &control in Control::ALL.iter().filter(|&&it| chosen.iter().all(|(other, _)| *other != it)) {
            if chosen.iter().any(|(_, button)| *button == bindings[control]) {
                let is_letter = |name: &str| name.len() == 1 && name.chars().all(char::is_alphabetic);
                let free = Button::all().find(|&it| is_letter(it.name()) && bindings.owner(it).is_none());
                bindings.0[control as usize] = free.unwrap_or(bindings[control]);
            }
        }
        bindings
    }

    /// Only a control that is held can be without one.
    pub fn key(&self, control: Control) -> Option<Key> {
        if let Button::Key(key) = self[control] { Some(key) } else { None }
    }

    pub fn owner(&self, button: Button) -> Option<Control> {
        Control::ALL.iter().copied().find(|&control| self[control] == button)
    }

    /// A control that had the key takes the old one in exchange, and is given back.
    pub fn bind(&mut self, control: Control, button: Button) -> Result<Option<Control>, String> {
        if let Some(fault) = button.fault_for(control) {
            return Err(fault);
        }
        let rival = self.owner(button).filter(|&rival| rival != control);
        if let Some(rival) = rival {
            if self[control].fault_for(rival).is_some() {
                return Err(format!("Give \"{}\" another key first", described(rival).1));
            }
            self.0[rival as usize] = self[control];
        }
        self.0[control as usize] = button;
        Ok(rival)
    }

    /// "WASD", or longer names with spaces between them.
    pub fn moves(&self) -> String {
        let names = Control::MOVES.map(|control| self[control].to_string());
        names.join(if names.iter().all(|name| name.chars().count() == 1) { "" } else { " " })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_bound_each_control_keeps_a_key_of_its_own() {
        let (mut bindings, buttons) = (Bindings::default(), Vec::from_iter(Button::all()));
        for turn in 0..3000_u64 {
            let roll = crate::hash::of(&turn) as usize;
            let (control, button) =
                (Control::ALL[roll % Control::ALL.len()], buttons[(roll >> 8) % buttons.len()]);
            let before = bindings;
            match bindings.bind(control, button) {
                Ok(_) => assert_eq!(bindings[control], button),
                Err(_) => assert_eq!(bindings, before),
            }
            for &control in Control::ALL {
                assert_eq!(bindings.owner(bindings[control]), Some(control));
                assert_eq!(bindings[control].fault_for(control), None);
            }
        }
    }
}
