//! Which letter or sign lies where on the keyboard.
//!
//! A *place* is named by the key that an American keyboard has there, and a *cap* is what it types by itself.

use egui::Key;

use crate::ui::controls::MovementKeys;

/// The places that layouts differ in, row by row.
pub(in crate::app) const ROWS: [&str; 4] = ["1234567890-=", "qwertyuiop[]", "asdfghjkl;'`", "\\zxcvbnm,./"];

/// Each place with the code that a PC keyboard sends for it. Each row's codes run on from its first.
#[cfg(any(windows, target_os = "linux"))]
pub(in crate::app) fn scan_codes() -> impl Iterator<Item = (char, u8)> {
    ROWS.into_iter().zip([0x02, 0x10, 0x1E, 0x2B]).flat_map(|(row, first)| row.chars().zip(first..))
}

pub(super) fn key_of(character: char) -> Option<Key> {
    Key::from_name(character.encode_utf8(&mut [0; 4]))
}

/// The American place of a key that has one.
pub(in crate::app) fn place_of(key: Key) -> Option<char> {
    ROWS.iter().flat_map(|row| row.chars()).find(|&place| key_of(place) == Some(key))
}

/// Each place with its cap. It is American until it is told otherwise.
#[derive(Clone, Debug)]
pub(super) struct Layout(Vec<(char, char)>);

impl Default for Layout {
    fn default() -> Self {
        Self(ROWS.iter().flat_map(|row| row.chars()).map(|place| (place, place)).collect())
    }
}

impl Layout {
    /// From a system that can be asked. A place that it says nothing of counts as American.
    pub fn ask(cap_at: impl Fn(char) -> Option<char>) -> Self {
        let places = Self::default().0.into_iter().map(|(place, _)| place);
        Self(places.map(|place| (place, cap_at(place).unwrap_or(place).to_ascii_lowercase())).collect())
    }

    /// From a key press. The place that was thought to have this cap takes the one that this had.
    pub fn learn(&mut self, place: char, cap: char) {
        let old = self.cap(place);
        for (known, known_cap) in &mut self.0 {
            if *known == place {
                *known_cap = cap;
            } else if *known_cap == cap {
                *known_cap = old;
            }
        }
    }

    pub fn cap(&self, place: char) -> char {
        self.0.iter().find(|(known, _)| *known == place).map_or(place, |&(_, cap)| cap)
    }

    /// A key goes by its cap, so that Ctrl+Z undoes on every keyboard. It goes by its place if it is a digit, which
    /// French keyboards type with Shift, or if its cap is of another alphabet.
    pub fn key(&self, place: char) -> Option<Key> {
        key_of(self.cap(place)).filter(|_| !place.is_ascii_digit()).or(key_of(place))
    }

    /// The keys that go by the place of a sign, though they bear something else: `[` is Ü on a German keyboard.
    pub fn letters_for_signs(&self) -> Vec<(Key, char)> {
        // Keyboards of other alphabets have the American signs printed on them too.
        let is_nameless_latin = |cap: char| cap < '\u{250}' && key_of(cap).is_none();
        let has_own_key =
            |sign: char| self.0.iter().any(|&(place, cap)| cap == sign && !place.is_ascii_digit());
        let places = self.0.iter().filter(|&&(place, cap)| {
            place.is_ascii_punctuation() && is_nameless_latin(cap) && !has_own_key(place)
        });
        places.filter_map(|&(place, cap)| Some((key_of(place)?, cap))).collect()
    }

    pub fn movement_keys(&self) -> MovementKeys {
        let keys = ['w', 'a', 's', 'd'].map(|place| self.key(place));
        match keys {
            [Some(up), Some(left), Some(down), Some(right)] => MovementKeys([up, left, down, right]),
            _ => MovementKeys::WASD,
        }
    }
}
