//! The keys of the actions that a level gives the player.

use std::{collections::BTreeMap, sync::Arc};

use egui::{Context, Key, PointerButton};

use super::{Bindings, Button};
use crate::world::{Action, Rules, format::ACTION_KEYS, guide::Control};

/// What starts an action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trigger {
    Key(Button),
    Pointer(PointerButton),
}

const POINTER: [(PointerButton, &str, &str); 3] = [
    (PointerButton::Primary, "click", "Click"),
    (PointerButton::Secondary, "right_click", "Right click"),
    (PointerButton::Middle, "middle_click", "Middle click"),
];

impl Trigger {
    /// Only what a level may name can be one.
    pub fn named(name: &str) -> Option<Self> {
        let name = ACTION_KEYS.iter().find(|known| known.eq_ignore_ascii_case(name))?;
        let pointer =
            POINTER.iter().find(|(_, known, _)| known == name).map(|&(button, ..)| Self::Pointer(button));
        let key = || {
            Key::ALL
                .iter()
                .map(|&key| Button::Key(key))
                .chain([Button::Shift])
                .find(|it| it.name().eq_ignore_ascii_case(name))
        };
        pointer.or_else(|| key().map(Self::Key))
    }

    /// As files spell it.
    pub fn name(self) -> Option<&'static str> {
        ACTION_KEYS.iter().copied().find(|name| Self::named(name) == Some(self))
    }
}

impl std::fmt::Display for Trigger {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Key(button) => button.fmt(f),
            Self::Pointer(button) => {
                f.write_str(POINTER.iter().find(|(it, ..)| it == button).map_or("", |it| it.2))
            }
        }
    }
}

/// The keys that the player has chosen, by the action's name. Every level with an action of that name takes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ActionKeys(pub Arc<BTreeMap<String, String>>);

impl ActionKeys {
    /// As [`Bindings::of`].
    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    pub fn install(&self, context: &Context) {
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, self.clone()));
    }

    pub fn trigger(&self, action: &Action) -> Option<Trigger> {
        Trigger::named(self.0.get(action.name.as_str()).unwrap_or(&action.key))
    }

    pub fn label(&self, action: &Action) -> String {
        self.trigger(action).map(|trigger| trigger.to_string()).unwrap_or_default()
    }

    /// Another of `actions` that had the key takes the old one in exchange, and is given back.
    pub fn bind<'a>(
        &mut self,
        action: &Action,
        trigger: Trigger,
        actions: &'a [Action],
    ) -> Result<Option<&'a Action>, String> {
        let name = trigger.name().ok_or_else(|| format!("{trigger} cannot be an action's key"))?;
        let rival =
            actions.iter().find(|other| other.name != action.name && self.trigger(other) == Some(trigger));
        let old = self.trigger(action).and_then(Trigger::name);
        let keys = Arc::make_mut(&mut self.0);
        keys.extend(rival.zip(old).map(|(rival, old)| (rival.name.to_string(), old.to_owned())));
        keys.insert(action.name.to_string(), name.to_owned());
        Ok(rival)
    }
}

pub(crate) fn is_taken(trigger: Trigger, rules: &Rules, keys: &ActionKeys) -> bool {
    rules.actions.iter().any(|action| keys.trigger(action) == Some(trigger))
}

fn lacks(name: &str, rules: &Rules) -> bool {
    rules.lacking_controls.iter().any(|lacking| lacking.as_str() == name)
}

/// Whether a level has one of the game's controls, and has left it its key.
pub(crate) fn works(control: Control, rules: &Rules, bindings: &Bindings, keys: &ActionKeys) -> bool {
    !lacks(if Control::MOVES.contains(&control) { "move" } else { control.name() }, rules)
        && !is_taken(Trigger::Key(bindings[control]), rules, keys)
}

pub(crate) fn click_strikes(rules: &Rules, keys: &ActionKeys) -> bool {
    !lacks(Control::Strike.name(), rules) && !is_taken(Trigger::Pointer(PointerButton::Primary), rules, keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_a_level_may_name_can_be_pressed() {
        for &name in ACTION_KEYS {
            assert_eq!(Trigger::named(name).and_then(Trigger::name), Some(name));
        }
    }

    #[test]
    fn two_actions_exchange_keys() {
        let action = |name: &str, key: &str| Action {
            name: name.into(),
            body: 1,
            repeats: false,
            key: key.into(),
            hint: String::new(),
        };
        let (actions, mut keys) =
            ([action("shoot", "click"), action("dash", "space")], ActionKeys::default());
        keys.bind(&actions[1], Trigger::Pointer(PointerButton::Primary), &actions).unwrap();
        assert_eq!(actions.each_ref().map(|action| keys.label(action)), ["Space", "Click"]);
        assert!(keys.bind(&actions[0], Trigger::Key(Button::Key(Key::F5)), &actions).is_err());
    }
}
