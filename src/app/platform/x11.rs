//! Linux. miniquad names a key by its cap in the first layout, and has no name for a cap that an American keyboard lacks.

use std::time::Duration;

use egui::Vec2;
use x11_clipboard::Clipboard;
use x11rb::{
    connection::{Connection, RequestConnection},
    protocol::{
        xkb::{ConnectionExt as _, GetMapRequest, ID, KeySymMap, MapPart},
        xproto::ConnectionExt as _,
    },
    rust_connection::RustConnection,
};
use xkeysym::Keysym;

use super::{Platform, evdev_pads::Gamepads};
use crate::app::input::{Accent, PadState, layout::scan_codes};

/// X numbers keys this much higher than the keyboard does.
const FIRST_KEY: u8 = 8;
/// The main block ends before this many keys.
const KEYS: u8 = 64;
const ALT_GRAPH: u8 = 100;
/// How long the clipboard's owner has to answer: when the user pastes, and when nobody has asked.
const CLIPBOARD_PATIENCE: [Duration; 2] = [Duration::from_secs(2), Duration::from_millis(150)];

/// A connection beside miniquad's, which is out of reach.
struct Server {
    connection: RustConnection,
    screen: usize,
}

impl Server {
    fn open() -> Result<Self, String> {
        let name = std::env::var("DISPLAY").ok().filter(|name| !name.is_empty());
        let name = name.ok_or("there is no display (DISPLAY is not set)")?;
        let (connection, screen) =
            x11rb::connect(None).map_err(|_| format!("the display {name} cannot be opened"))?;
        // If it is refused, so are the questions about the keyboard, which then counts as American.
        _ = connection.xkb_use_extension(1, 0);
        Ok(Self { connection, screen })
    }

    fn keymap(&self) -> Option<Keymap> {
        let device_spec = ID::USE_CORE_KBD.into();
        let request = GetMapRequest {
            device_spec,
            partial: MapPart::KEY_SYMS,
            first_key_sym: FIRST_KEY,
            n_key_syms: KEYS,
            ..GetMapRequest::default()
        };
        let keys = self.connection.send_trait_request_with_reply(request).ok()?.reply().ok()?.map.syms_rtrn?;
        let state = self.connection.xkb_get_state(device_spec).ok()?.reply().ok()?;
        Some(Keymap { keys, group: u8::from(state.group).into() })
    }

    /// By their scan codes.
    fn keys_down(&self) -> Option<Vec<u8>> {
        let bits = self.connection.query_keymap().ok()?.reply().ok()?.keys;
        let down = (FIRST_KEY..=u8::MAX).filter(|&key| bits[usize::from(key / 8)] >> (key % 8) & 1 != 0);
        Some(down.map(|key| key - FIRST_KEY).collect())
    }
}

#[derive(Default)]
struct Keymap {
    /// By their scan codes.
    keys: Vec<KeySymMap>,
    /// Which of the user's layouts is in use.
    group: usize,
}

impl Keymap {
    /// What a key gives by itself, with Shift, with AltGr, and with both.
    fn levels(&self, scan_code: u8, group: usize) -> impl Iterator<Item = Keysym> {
        let key = self.keys.get(usize::from(scan_code)).filter(|key| key.width > 0);
        // A key with fewer layouts than the keyboard starts again at its first.
        let levels = key.and_then(|key| key.syms.chunks(key.width.into()).cycle().nth(group));
        levels.unwrap_or_default().iter().map(|&symbol| Keysym::new(symbol))
    }

    fn cap(&self, scan_code: u8, group: usize) -> Option<char> {
        self.levels(scan_code, group).next()?.key_char()
    }
}

fn accent_of(symbol: Keysym) -> Option<Accent> {
    let (mark, alone) = match symbol {
        Keysym::dead_grave => ('\u{300}', '`'),
        Keysym::dead_acute => ('\u{301}', '\''),
        Keysym::dead_circumflex => ('\u{302}', '^'),
        Keysym::dead_tilde => ('\u{303}', '~'),
        Keysym::dead_macron => ('\u{304}', '¯'),
        Keysym::dead_breve => ('\u{306}', '˘'),
        Keysym::dead_abovedot => ('\u{307}', '˙'),
        Keysym::dead_diaeresis => ('\u{308}', '"'),
        Keysym::dead_abovering => ('\u{30A}', '°'),
        Keysym::dead_doubleacute => ('\u{30B}', '˝'),
        Keysym::dead_caron => ('\u{30C}', 'ˇ'),
        Keysym::dead_cedilla => ('\u{327}', '¸'),
        Keysym::dead_ogonek => ('\u{328}', '˛'),
        _ => return None,
    };
    Some(Accent { mark, alone })
}

/// miniquad's way would lose the events that come while it waits, and has no limit.
fn clipboard_text(patience: Duration) -> Option<String> {
    let clipboard = Clipboard::new().ok()?;
    let atoms = &clipboard.getter.atoms;
    let text = clipboard.load(atoms.clipboard, atoms.utf8_string, atoms.property, patience).ok()?;
    String::from_utf8(text).ok().filter(|text| !text.is_empty())
}

#[allow(unsafe_code, reason = "miniquad is about to load the same library")]
pub(super) fn display_fault() -> Option<String> {
    match Server::open() {
        // An X server resets when its last client leaves, and would refuse the window meanwhile.
        Ok(server) => std::mem::forget(server),
        Err(fault) => return Some(fault),
    }
    // SAFETY: Xlib does nothing unsound on being loaded.
    let xlib = unsafe { libloading::Library::new("libX11.so.6") };
    xlib.map(std::mem::forget).err().map(|_| "there is no display (libX11 is not installed)".to_owned())
}

pub(super) struct X11 {
    server: Option<Server>,
    keymap: Keymap,
    /// It answers other programs for as long as it is kept.
    copied: Option<Clipboard>,
    gamepads: Gamepads,
}

impl X11 {
    pub fn new() -> Self {
        let server = Server::open().ok();
        Self { server, keymap: Keymap::default(), copied: None, gamepads: Gamepads::watch() }
    }

    fn keys_down(&self) -> Vec<u8> {
        self.server.as_ref().and_then(Server::keys_down).unwrap_or_default()
    }
}

impl Platform for X11 {
    fn types_first(&self) -> bool {
        true
    }

    fn knows_the_layout(&self) -> bool {
        true
    }

    fn read_layout(&mut self) -> bool {
        self.keymap = self.server.as_ref().and_then(Server::keymap).unwrap_or_default();
        true
    }

    fn cap_at(&self, place: char) -> Option<char> {
        let (_, code) = scan_codes().find(|&(known, _)| known == place)?;
        self.keymap.cap(code, self.keymap.group)
    }

    fn place_of(&self, named: Option<char>, typed: Option<char>) -> Option<char> {
        let keymap = &self.keymap;
        let is_named = |code| named.is_some() && keymap.cap(code, 0) == named;
        let types =
            |code| typed.is_some() && keymap.levels(code, keymap.group).any(|it| it.key_char() == typed);
        let found = scan_codes().find(|&(_, code)| is_named(code));
        found.or_else(|| scan_codes().find(|&(_, code)| types(code))).map(|(place, _)| place)
    }

    fn dead_key(&self, place: Option<char>, level: usize) -> Option<Accent> {
        let accent_at = |code| accent_of(self.keymap.levels(code, self.keymap.group).nth(level)?);
        let mut codes: Vec<_> = scan_codes()
            .filter(|&(known, _)| place.is_none_or(|it| it == known))
            .map(|(_, code)| code)
            .collect();
        if place.is_none() {
            // If it has been let go already, it is taken for the first that fits, unless it may be a key for sound or such.
            let down = self.keys_down();
            let is_other = |&code: &u8| code >= KEYS && code != ALT_GRAPH;
            if down.iter().any(|code| is_other(code) || (codes.contains(code) && accent_at(*code).is_some()))
            {
                codes.retain(|code| down.contains(code));
            }
        }
        codes.into_iter().find_map(accent_at)
    }

    fn is_down(&self, place: char) -> bool {
        scan_codes().any(|(known, code)| known == place && self.keys_down().contains(&code))
    }

    fn are_all_keys_up(&self) -> bool {
        self.keys_down().is_empty()
    }

    /// miniquad does not say which forms it has the text in, which many programs ask first.
    fn copy(&mut self, text: &str) {
        // A new one each time, as the last may yet hear that it has lost the clipboard, and forget this text.
        let Ok(clipboard) = Clipboard::new() else { return };
        let atoms = &clipboard.setter.atoms;
        if clipboard.store(atoms.clipboard, atoms.utf8_string, text).is_ok() {
            self.copied = Some(clipboard);
        }
    }

    fn paste(&mut self) -> Option<String> {
        clipboard_text(CLIPBOARD_PATIENCE[0])
    }

    fn peek_at_the_clipboard(&mut self) -> Option<String> {
        clipboard_text(CLIPBOARD_PATIENCE[1])
    }

    fn screen_pixels(&self) -> Option<Vec2> {
        let Server { connection, screen } = self.server.as_ref()?;
        let screen = connection.setup().roots.get(*screen)?;
        Some(Vec2::new(screen.width_in_pixels.into(), screen.height_in_pixels.into()))
    }

    fn gamepads(&mut self) -> PadState {
        self.gamepads.poll()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_by_the_first_layout_and_bears_the_cap_of_the_one_in_use() {
        let key = |syms: &str| KeySymMap {
            width: 2,
            syms: syms.chars().map(u32::from).collect(),
            ..Default::default()
        };
        let mut keys = vec![key(""); KEYS.into()];
        (keys[0x15], keys[0x2C], keys[0x1E]) = (key("yYzZ"), key("zZyY"), key("aA"));
        let mut system = X11 {
            server: None,
            keymap: Keymap { keys, group: 1 },
            copied: None,
            gamepads: Gamepads::watch(),
        };
        assert_eq!(system.place_of(Some('y'), Some('z')), Some('y'));
        assert_eq!(['y', 'a', 'q'].map(|place| system.cap_at(place)), [Some('z'), Some('a'), None]);
        system.keymap.group = 0;
        assert_eq!(system.cap_at('y'), Some('y'));
    }
}
