//! Keeps the keys for moving where a hand expects them, on a keyboard whose letters lie elsewhere.

use std::sync::Arc;

use egui::{Context, Key};

use super::{ActionKeys, Bindings, Button, Trigger};
use crate::world::{Action, guide::Control};

/// The keys that lie where an American keyboard has W, A, S and D: Z, Q, S and D on a French one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MovementKeys(pub [Key; 4]);

impl MovementKeys {
    pub const WASD: Self = Self([Key::W, Key::A, Key::S, Key::D]);

    /// As [`Bindings::of`].
    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or(Self::WASD)
    }

    pub fn install(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, self));
    }

    /// What stands in for a key. Those that are taken for moving give way to those that have come free.
    fn in_place_of(self, button: Button) -> Button {
        let Button::Key(mut key) = button else { return button };
        let mut now = Self::WASD.0;
        for (way, wanted) in self.0.into_iter().enumerate() {
            let old = now[way];
            for it in now.iter_mut().chain([&mut key]) {
                if *it == old || *it == wanted {
                    *it = if *it == old { wanted } else { old };
                }
            }
        }
        Button::Key(key)
    }

    fn are_moves_of(self, bindings: &Bindings) -> bool {
        Control::MOVES.map(|control| bindings[control]) == self.0.map(Button::Key)
    }

    /// The reverse of [`Self::suit`], so that keys which lie where W, A, S and D would do so on the next keyboard too.
    pub fn to_keep(self, bindings: Bindings) -> Bindings {
        let swapped = [Self::WASD.0, self.0].into_iter().flatten().map(Button::Key);
        let before = |button| swapped.clone().find(|&it| self.in_place_of(it) == button).unwrap_or(button);
        let moved: Vec<_> =
            Control::ALL.iter().map(|&control| (control, before(bindings[control]))).collect();
        let fits = moved.iter().all(|&(control, button)| button.fault_for(control).is_none());
        if fits && self.are_moves_of(&bindings) { Bindings::with(&moved) } else { bindings }
    }

    /// The keys that are in effect. Whoever has chosen other keys for moving keeps just what they chose.
    pub fn suit(self, bindings: Bindings, chosen: &ActionKeys, actions: &[Action]) -> (Bindings, ActionKeys) {
        let moved = Control::ALL.iter().map(|&control| (control, self.in_place_of(bindings[control])));
        let moved: Vec<_> = moved.collect();
        let fits = moved.iter().all(|&(control, button)| button.fault_for(control).is_none());
        let bindings =
            if fits && Self::WASD.are_moves_of(&bindings) { Bindings::with(&moved) } else { bindings };
        let mut keys = chosen.clone();
        if self != Self::WASD && self.are_moves_of(&bindings) {
            for action in actions.iter().filter(|action| !chosen.0.contains_key(action.name.as_str())) {
                if let Some(Trigger::Key(button)) = Trigger::named(&action.key)
                    && let Some(name) = Trigger::Key(self.in_place_of(button)).name()
                {
                    Arc::make_mut(&mut keys.0).insert(action.name.to_string(), name.to_owned());
                }
            }
        }
        (bindings, keys)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_move_displaces_gets_the_key_that_it_left() {
        let cast =
            [Action { name: "cast".into(), body: 1, repeats: false, key: "q".into(), hint: String::new() }];
        let suit = |keys, bindings| MovementKeys(keys).suit(bindings, &ActionKeys::default(), &cast);
        let azerty = [Key::Z, Key::Q, Key::S, Key::D];
        let (french, actions) = suit(azerty, Bindings::default());
        assert_eq!((french.moves(), actions.label(&cast[0])), ("ZQSD".to_owned(), "A".to_owned()));
        assert_eq!(french[Control::PreviousMinion], Button::Key(Key::A));
        assert_eq!(suit(azerty, french), (french, actions), "once they are in the settings");

        let mut rebound = french;
        rebound.bind(Control::Use, Button::Key(Key::W)).unwrap();
        let kept = MovementKeys(azerty).to_keep(rebound);
        assert_eq!((kept.moves(), suit(azerty, kept).0), ("WASD".to_owned(), rebound));

        let (colemak, _) = suit([Key::W, Key::A, Key::R, Key::S], Bindings::default());
        assert_eq!((colemak.moves(), colemak[Control::Use]), ("WARS".to_owned(), Button::Key(Key::D)));

        let mut own = Bindings::default();
        own.bind(Control::Up, Button::Key(Key::U)).unwrap();
        assert_eq!(suit(azerty, own), (own, ActionKeys::default()));
    }
}
