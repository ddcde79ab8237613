//! Commands that are on keys, and the keys that the user has put them on.

use std::{collections::BTreeMap, sync::Arc};

use egui::{Context, Event, Key, KeyboardShortcut, ModifierNames, Modifiers, os::OperatingSystem};

/// As files spell them. `Ctrl` is Command on a Mac, and `Control` the Mac's own.
const MODIFIERS: [(&str, Modifiers); 4] = [
    ("Ctrl", Modifiers::COMMAND),
    ("Control", Modifiers::CTRL),
    ("Alt", Modifiers::ALT),
    ("Shift", Modifiers::SHIFT),
];

/// Where a command is heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// With the editor closed too.
    Anywhere,
    /// In any part of the editor.
    Editor,
    /// Only on the part of this name, so another part may have the same key.
    Part(&'static str),
}

impl Scope {
    /// Whether a key press can reach both.
    pub fn overlaps(self, other: Self) -> bool {
        !matches!((self, other), (Self::Part(one), Self::Part(another)) if one != another)
    }
}

/// A command that can be put on a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hotkey {
    /// What a [`Keymap`] knows it by.
    pub name: &'static str,
    /// What menus call it.
    pub label: &'static str,
    /// Where it is heard.
    pub scope: Scope,
    /// Its keys until the user chooses one. Menus show the first.
    pub usual: &'static [KeyboardShortcut],
}

impl Hotkey {
    /// Its keys now. Each F-key also has the digit of its number, with Alt or on a Mac with Control, as many
    /// keyboards have no F-keys.
    pub fn shortcuts(&self, context: &Context) -> Vec<KeyboardShortcut> {
        Keymap::of(context).shortcuts(self, is_mac(context))
    }

    /// Whether this key press is for it.
    pub fn is_on(&self, context: &Context, key: Key, modifiers: Modifiers) -> bool {
        self.shortcuts(context)
            .iter()
            .any(|it| it.logical_key == key && modifiers.matches_exact(it.modifiers))
    }

    /// How often its key went down on this frame, repeats included. Nothing else will then hear of that.
    pub fn take_presses(&self, context: &Context) -> usize {
        self.take(context, self.shortcuts(context), true)
    }

    /// The same for a command that a held key must not repeat. A player runs with Shift, so that may be down too with
    /// a plain key, unless the two together are another command's.
    pub fn take_press(&self, context: &Context) -> bool {
        let with_shift = self.shortcuts(context).into_iter().filter(|it| it.modifiers.is_none());
        let with_shift = with_shift.map(|it| KeyboardShortcut::new(Modifiers::SHIFT, it.logical_key));
        let is_free = |it: &KeyboardShortcut| {
            context.input(|input| input.key_pressed(it.logical_key))
                && !crate::hotkeys().iter().any(|other| other.shortcuts(context).contains(it))
        };
        self.take(context, with_shift.filter(is_free).chain(self.shortcuts(context)).collect(), false) > 0
    }

    fn take(&self, context: &Context, mut shortcuts: Vec<KeyboardShortcut>, repeats: bool) -> usize {
        if self.scope == Scope::Anywhere && context.wants_keyboard_input() {
            shortcuts.retain(|shortcut| !is_for_typing(*shortcut));
        }
        let is_press = |event: &mut Event| match *event {
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                (repeats || !repeat)
                    && shortcuts
                        .iter()
                        .any(|it| it.logical_key == key && modifiers.matches_exact(it.modifiers))
            }
            _ => false,
        };
        context.input_mut(|input| input.events.extract_if(.., is_press).count())
    }

    /// Its first key, as this system writes it. Empty if it has none.
    pub fn text(&self, context: &Context) -> String {
        self.shortcuts(context).first().map(|&first| shortcut_text(first, context)).unwrap_or_default()
    }
}

/// The keys that the user has chosen, by the command's name. `None` leaves a command with no key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keymap(pub Arc<BTreeMap<String, Option<KeyboardShortcut>>>);

impl Keymap {
    /// The one that is installed. It locks the context, so it must not be called from within `input` or `memory`.
    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    /// Puts it into effect, for every menu and hint too.
    pub fn install(&self, context: &Context) {
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, self.clone()));
    }

    /// A command's keys, on a Mac or elsewhere.
    pub fn shortcuts(&self, hotkey: &Hotkey, is_mac: bool) -> Vec<KeyboardShortcut> {
        if let Some(&chosen) = self.0.get(hotkey.name) {
            return chosen.into_iter().collect();
        }
        // Option with a digit types brackets on many Macs.
        let with = if is_mac { Modifiers::CTRL } else { Modifiers::ALT };
        let digits = hotkey.usual.iter().filter_map(|it| {
            let digit = Key::from_name(&(function_number(it.logical_key)? % 10).to_string())?;
            Some(KeyboardShortcut::new(it.modifiers.plus(with), digit))
        });
        hotkey.usual.iter().copied().chain(digits).collect()
    }

    /// Each of `all` that had the key where `hotkey` is heard loses it, and is given back. If there is just one, it
    /// takes the old key in exchange.
    pub fn bind(
        &mut self,
        hotkey: &Hotkey,
        shortcut: KeyboardShortcut,
        all: &[Hotkey],
        context: &Context,
    ) -> Vec<Hotkey> {
        let keys_of = |it: &Hotkey| self.shortcuts(it, is_mac(context));
        let holders = |beside: &Hotkey, key: KeyboardShortcut| -> Vec<Hotkey> {
            let others = all.iter().filter(|it| it.name != hotkey.name && it.scope.overlaps(beside.scope));
            others.filter(|it| keys_of(it).contains(&key)).copied().collect()
        };
        let (rivals, old) = (holders(hotkey, shortcut), keys_of(hotkey).first().copied());
        let mut changes = vec![(hotkey.name, Some(shortcut))];
        for rival in &rivals {
            let spare = keys_of(rival).into_iter().find(|key| *key != shortcut);
            let is_free = |&old: &KeyboardShortcut| {
                rivals.len() == 1 && holders(rival, old).is_empty() && fault(rival, old).is_none()
            };
            changes.push((rival.name, spare.or(old.filter(is_free))));
        }
        Arc::make_mut(&mut self.0).extend(changes.into_iter().map(|(name, key)| (name.to_owned(), key)));
        rivals
    }
}

fn function_number(key: Key) -> Option<u8> {
    key.name().strip_prefix('F')?.parse().ok()
}

fn is_mac(context: &Context) -> bool {
    matches!(context.os(), OperatingSystem::Mac | OperatingSystem::IOS)
}

/// Whether a text field has a use for it.
pub(crate) fn is_for_typing(KeyboardShortcut { modifiers, logical_key }: KeyboardShortcut) -> bool {
    !(modifiers.command || modifiers.ctrl || modifiers.alt) && function_number(logical_key).is_none()
}

/// Why a command cannot be on this key, if it cannot.
pub fn fault(hotkey: &Hotkey, shortcut: KeyboardShortcut) -> Option<&'static str> {
    use Key::{
        ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, C, Delete, Enter, Escape, N, Space, Tab, V, X,
    };
    let KeyboardShortcut { modifiers, logical_key: key } = shortcut;
    let is_for_play = key.name().len() == 1 || matches!(key, Space | Backspace | Delete);
    match key {
        Escape | Enter | Tab => Some("is kept for menus and fields"),
        C | V | X if modifiers.command => Some("is kept for the clipboard"),
        N if modifiers.command && !modifiers.shift => Some("is kept for giving up"),
        _ if modifiers.command && modifiers.alt => Some("types a letter on many keyboards"),
        _ if !is_for_typing(shortcut) => None,
        ArrowDown | ArrowLeft | ArrowRight | ArrowUp => Some("is kept for moving"),
        _ if is_for_play && hotkey.scope == Scope::Anywhere => {
            Some("is needed in play, where this works too")
        }
        _ => None,
    }
}

/// A key press as a shortcut that means the same on every system.
pub fn shortcut_of(key: Key, held: Modifiers) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers { ctrl: held.ctrl && !held.command, mac_cmd: false, ..held }, key)
}

/// As files spell it: `Ctrl+Shift+S`.
pub fn spell(shortcut: KeyboardShortcut) -> String {
    let Modifiers { command, ctrl, alt, shift, .. } = shortcut.modifiers;
    let held = MODIFIERS.iter().zip([command, ctrl, alt, shift]).filter(|(_, is_held)| *is_held);
    Vec::from_iter(held.map(|((name, _), _)| *name).chain([shortcut.logical_key.name()])).join("+")
}

/// The reverse of [`spell`], in any case of letters.
pub fn parse(text: &str) -> Option<KeyboardShortcut> {
    let mut parts = text.split('+').map(str::trim);
    let name = parts.next_back()?;
    let key = Key::ALL
        .iter()
        .copied()
        .find(|key| key.name().eq_ignore_ascii_case(name))
        .or(Key::from_name(name))?;
    let mut modifiers = Modifiers::NONE;
    for part in parts {
        modifiers |= MODIFIERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(part))?.1;
    }
    Some(KeyboardShortcut::new(modifiers, key))
}

/// Tells of the keys that stand for a sign on this keyboard but bear a letter, so that hints name the letter.
pub fn set_letters(context: &Context, letters: Vec<(Key, char)>) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, letters));
}

/// What [`set_letters`] gave for this key, as it is printed there.
pub fn letter_on(key: Key, context: &Context) -> Option<String> {
    let letters: Vec<(Key, char)> = context.data(|data| data.get_temp(egui::Id::NULL))?;
    letters.iter().find(|(known, _)| *known == key).map(|(_, letter)| letter.to_uppercase().collect())
}

/// As this system writes it: `Cmd+S` on a Mac.
pub fn shortcut_text(
    KeyboardShortcut { modifiers, logical_key: key }: KeyboardShortcut,
    context: &Context,
) -> String {
    let held = ModifierNames::NAMES.format(&modifiers, is_mac(context));
    let name = match key {
        Key::Exclamationmark => "!",
        Key::OpenBracket | Key::CloseBracket => key.symbol_or_name(),
        _ => key.name(),
    };
    let name = letter_on(key, context).unwrap_or(name.to_owned());
    if held.is_empty() { name } else { format!("{held}+{name}") }
}

/// Text that speaks of Ctrl, Alt and clicking, with the words that this system has for them.
pub fn in_system_words(text: &str, context: &Context) -> String {
    let text = if crate::widgets::is_touched(context) { &text.replace("Click ", "Tap ") } else { text };
    if is_mac(context) { text.replace("Ctrl", "Cmd").replace("Alt+", "Option+") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Action;

    fn texts(action: Action, context: &Context) -> Vec<String> {
        action.hotkey().shortcuts(context).into_iter().map(|it| shortcut_text(it, context)).collect()
    }

    #[test]
    fn a_mac_is_told_of_its_own_keys() {
        let context = Context::default();
        context.set_os(OperatingSystem::Windows);
        assert_eq!(texts(Action::BreakpointForAny, &context), ["Shift+F9", "Alt+Shift+9"]);
        assert_eq!(texts(Action::Save, &context), ["Ctrl+S"]);
        context.set_os(OperatingSystem::Mac);
        assert_eq!(texts(Action::Step, &context), ["F10", "Ctrl+0"]);
        assert_eq!(texts(Action::Save, &context), ["Cmd+S"]);
    }

    #[test]
    fn shift_is_passed_over_only_with_a_plain_key_that_nothing_else_has_with_it() {
        let hears = |bound: &str, pressed: &str| {
            let (context, why) = (Context::default(), crate::timeline::keys::WHY);
            Keymap(BTreeMap::from([(why.name.to_owned(), parse(bound))]).into()).install(&context);
            let KeyboardShortcut { modifiers, logical_key: key } = parse(pressed).unwrap();
            let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            context.input_mut(|input| input.events.push(press));
            why.take_press(&context)
        };
        assert!(hears("F2", "Shift+F2") && hears("Ctrl+Z", "Ctrl+Z"));
        assert!(!hears("Ctrl+Z", "Ctrl+Shift+Z") && !hears("F9", "Shift+F9"));
    }

    #[test]
    fn whatever_is_bound_no_key_has_two_commands_in_one_place() {
        let (context, all, mut keymap) = (Context::default(), crate::hotkeys(), Keymap::default());
        let keys: Vec<_> = all.iter().flat_map(|it| it.shortcuts(&context)).collect();
        for turn in 0..300_u64 {
            let roll = glassmind_core::hash::of(&turn) as usize;
            let (hotkey, key) = (all[roll % all.len()], keys[(roll >> 8) % keys.len()]);
            assert_eq!(parse(&spell(key).to_lowercase()), Some(key));
            if fault(&hotkey, key).is_none() {
                keymap.bind(&hotkey, key, &all, &context);
                keymap.install(&context);
                assert_eq!(hotkey.shortcuts(&context), [key]);
            }
            let mut taken = Vec::new();
            for key in all.iter().flat_map(|it| it.shortcuts(&context)) {
                assert!(!taken.contains(&key), "{} is bound twice", spell(key));
                taken.push(key);
            }
        }
    }
}
