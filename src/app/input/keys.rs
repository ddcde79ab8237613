//! macroquad's keys as egui's.

use egui::Key;
use macroquad::miniquad::KeyCode;

use crate::ui::controls::Button;

pub(super) fn egui_key(code: KeyCode) -> Option<Key> {
    // The two libraries name most keys alike, or nearly: `Key1` and `Kp1` are egui's `1`.
    let name = format!("{code:?}");
    let bare = name.strip_prefix("Key").or(name.strip_prefix("Kp")).unwrap_or(&name);
    match bare {
        "Add" => Some(Key::Plus),
        "Subtract" => Some(Key::Minus),
        "LeftBracket" => Some(Key::OpenBracket),
        "RightBracket" => Some(Key::CloseBracket),
        "Apostrophe" => Some(Key::Quote),
        "GraveAccent" => Some(Key::Backtick),
        _ => Key::from_name(bare),
    }
}

pub(super) fn button(code: KeyCode) -> Option<Button> {
    match code {
        KeyCode::LeftShift | KeyCode::RightShift => Some(Button::Shift),
        KeyCode::LeftAlt | KeyCode::RightAlt => Some(Button::Alt),
        _ => egui_key(code).map(Button::Key),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sort_of_key_reaches_egui() {
        use KeyCode as Code;
        let codes = [
            Code::F9,
            Code::Key1,
            Code::KpEnter,
            Code::Left,
            Code::Z,
            Code::Equal,
            Code::Escape,
            Code::Delete,
        ];
        let keys =
            [Key::F9, Key::Num1, Key::Enter, Key::ArrowLeft, Key::Z, Key::Equals, Key::Escape, Key::Delete];
        assert_eq!(codes.map(egui_key), keys.map(Some));
        assert_eq!(egui_key(Code::LeftShift), None);
    }
}
