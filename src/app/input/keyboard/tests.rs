use KeyCode as Code;
use Report::{Character, Down, Up};

use super::*;

/// Reports places, as Windows, a Mac and a page do. `caps` has pairs of a place and its cap.
struct System {
    caps: Option<&'static str>,
    is_mac: bool,
}

impl Platform for System {
    fn is_mac(&self) -> bool {
        self.is_mac
    }

    fn knows_the_layout(&self) -> bool {
        self.caps.is_some()
    }

    fn cap_at(&self, place: char) -> Option<char> {
        self.caps?.split(' ').find_map(|pair| pair.strip_prefix(place)?.chars().next())
    }

    fn paste(&mut self) -> Option<String> {
        Some("copied".to_owned())
    }
}

const GERMAN: System = System { caps: Some("yz zy [ü ]+"), is_mac: false };
const FRENCH: System = System { caps: Some("qa wz aq zw 1& 5( ,;"), is_mac: false };
const POLISH: System = System { caps: Some(""), is_mac: false };
const RUSSIAN: System = System { caps: Some("zя"), is_mac: false };
const MAC: System = System { caps: None, is_mac: true };

/// The presses and the text that egui gets.
fn heard(mut system: System, reports: &[Report]) -> Vec<String> {
    let mut keyboard = Keyboard::default();
    keyboard.hear(reports, &mut system);
    let described = |event| match event {
        Event::Key { key, pressed: true, modifiers, repeat: false, .. } => {
            Some(glassmind_editor::keymap::spell(glassmind_editor::keymap::shortcut_of(key, modifiers)))
        }
        Event::Text(text) => Some(format!("'{text}'")),
        Event::Paste(text) => Some(format!("paste {text}")),
        _ => None,
    };
    keyboard.take_events(&mut system).into_iter().filter_map(described).collect()
}

#[test]
fn undo_is_on_the_key_that_says_z() {
    let with_ctrl = |code| [Down(Code::LeftControl), Down(code), Character('\u{1a}')];
    assert_eq!(heard(GERMAN, &with_ctrl(Code::Y)), ["Ctrl+Z"]);
    assert_eq!(heard(GERMAN, &with_ctrl(Code::Z)), ["Ctrl+Y"]);
    assert_eq!(heard(FRENCH, &with_ctrl(Code::W)), ["Ctrl+Z"]);
    assert_eq!(heard(RUSSIAN, &with_ctrl(Code::Z)), ["Ctrl+Z"]);
    let twice = [Down(Code::LeftSuper), Down(Code::W), Character('z'), Down(Code::W), Character('z')];
    assert_eq!(heard(MAC, &twice), ["Ctrl+Z", "Ctrl+Z"]);
    assert_eq!(heard(MAC, &[Down(Code::LeftSuper), Down(Code::V), Character('v')]), ["paste copied"]);
}

#[test]
fn alt_graph_types_and_fires_no_shortcut() {
    let with_alt_graph =
        |code, typed| [Down(Code::LeftControl), Down(Code::RightAlt), Down(code), Character(typed)];
    assert_eq!(heard(POLISH, &with_alt_graph(Code::A, 'ą')), ["'ą'"]);
    assert_eq!(heard(POLISH, &with_alt_graph(Code::X, 'ź')), ["'ź'"]);
    assert_eq!(heard(FRENCH, &with_alt_graph(Code::Key0, '@')), ["'@'"]);
    assert_eq!(heard(GERMAN, &with_alt_graph(Code::Key8, '[')), ["OpenBracket", "'['"]);
    assert_eq!(heard(GERMAN, &with_alt_graph(Code::Key7, '{')), ["Shift+OpenBracket", "'{'"]);
    assert_eq!(heard(MAC, &[Down(Code::LeftAlt), Down(Code::Key5), Character('[')]), ["OpenBracket", "'['"]);
}

#[test]
fn the_top_row_is_digits_and_signs_are_found_under_shift() {
    assert_eq!(heard(FRENCH, &[Down(Code::Key1), Character('&')]), ["1", "'&'"]);
    assert_eq!(heard(FRENCH, &[Down(Code::LeftAlt), Down(Code::Key5), Character('(')]), ["Alt+5"]);
    assert_eq!(heard(FRENCH, &[Down(Code::LeftShift), Down(Code::Comma), Character('.')]), ["Period", "'.'"]);
}

#[test]
fn a_key_is_released_as_what_it_went_down_as() {
    let (mut keyboard, mut system) = (Keyboard::default(), MAC);
    keyboard.hear(&[Down(Code::W), Character('z'), Down(Code::A), Character('q')], &mut system);
    assert_eq!(Vec::from_iter(keyboard.held()), [Key::Z, Key::Q].map(Button::Key));
    assert_eq!(keyboard.layout.movement_keys().0, [Key::Z, Key::Q, Key::S, Key::D]);
    keyboard.hear(&[Up(Code::W)], &mut system);
    assert_eq!(Vec::from_iter(keyboard.held()), [Button::Key(Key::Q)]);
}

#[test]
fn a_key_that_stands_for_a_sign_is_named_by_its_letter() {
    let label = |mut system: System, key| {
        let (mut keyboard, context) = (Keyboard::default(), egui::Context::default());
        keyboard.ask_for_the_layout(&mut system);
        glassmind_editor::keymap::set_letters(&context, keyboard.layout.letters_for_signs());
        Button::Key(key).label(&context)
    };
    assert_eq!([Key::OpenBracket, Key::CloseBracket].map(|key| label(GERMAN, key)), ["Ü", "]"]);
    assert_eq!(label(System { caps: Some("4' 'ù"), is_mac: false }, Key::Quote), "Ù");
    assert_eq!(label(System { caps: Some("[х"), is_mac: false }, Key::OpenBracket), "[");
    assert_eq!(label(System { caps: Some("-ß /-"), is_mac: false }, Key::Minus), Key::Minus.symbol_or_name());
}
