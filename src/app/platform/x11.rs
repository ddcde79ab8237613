//! Linux. miniquad names a key by its cap, and has no name for a cap that an American keyboard lacks.

use std::{ptr, slice};

use egui::Vec2;
use x11_dl::xlib::{Display, Xlib};

use super::{Platform, evdev_pads::Gamepads};
use crate::app::input::{PadState, layout::scan_codes};

/// X numbers keys this much higher than the keyboard does.
const FIRST_KEY: u8 = 8;
/// The main block ends before this many keys.
const KEYS: i32 = 64;

/// A connection beside miniquad's, which is out of reach. It is never closed: an X server resets when its last client
/// leaves, and would refuse the window meanwhile.
struct Connection {
    xlib: Xlib,
    display: *mut Display,
}

#[allow(unsafe_code, reason = "Xlib is a C library")]
impl Connection {
    fn open() -> Result<Self, String> {
        let name = std::env::var("DISPLAY").ok().filter(|name| !name.is_empty());
        let name = name.ok_or("there is no display (DISPLAY is not set)")?;
        let xlib = Xlib::open().map_err(|_| "there is no display (libX11 is not installed)")?;
        // SAFETY: Xlib takes null to mean DISPLAY.
        let display = unsafe { (xlib.XOpenDisplay)(ptr::null()) };
        if display.is_null() {
            return Err(format!("the display {name} cannot be opened"));
        }
        Ok(Self { xlib, display })
    }

    /// What each key types at each level, by its scan code.
    fn characters(&self) -> Vec<Vec<Option<char>>> {
        let mut levels = 0;
        // SAFETY: the display is open. The reply has `levels` symbols for each key, and is freed once.
        unsafe {
            let symbols = (self.xlib.XGetKeyboardMapping)(self.display, FIRST_KEY, KEYS, &raw mut levels);
            if symbols.is_null() {
                return Vec::new();
            }
            let keys =
                slice::from_raw_parts(symbols, (KEYS * levels) as usize).chunks(levels.max(1) as usize);
            let character = |&symbol| xkeysym::Keysym::new(symbol as u32).key_char();
            let characters = keys.map(|symbols| symbols.iter().map(character).collect()).collect();
            (self.xlib.XFree)(symbols.cast());
            characters
        }
    }

    fn is_down(&self, scan_code: u8) -> bool {
        let (mut bits, key) = ([0; 32], usize::from(scan_code + FIRST_KEY));
        // SAFETY: the display is open, and Xlib writes 32 bytes.
        unsafe { (self.xlib.XQueryKeymap)(self.display, bits.as_mut_ptr()) };
        bits[key / 8] >> (key % 8) & 1 != 0
    }

    fn screen_pixels(&self) -> Vec2 {
        let Self { xlib, display } = self;
        // SAFETY: the display is open.
        let [width, height] = unsafe {
            let screen = (xlib.XDefaultScreen)(*display);
            [(xlib.XDisplayWidth)(*display, screen), (xlib.XDisplayHeight)(*display, screen)]
        };
        Vec2::new(width as f32, height as f32)
    }
}

pub(super) fn display_fault() -> Option<String> {
    Connection::open().err()
}

pub(super) struct X11 {
    connection: Option<Connection>,
    characters: Vec<Vec<Option<char>>>,
    gamepads: Gamepads,
}

impl X11 {
    pub fn new() -> Self {
        Self { connection: Connection::open().ok(), characters: Vec::new(), gamepads: Gamepads::watch() }
    }

    fn typed_at(&self, scan_code: u8) -> &[Option<char>] {
        self.characters.get(usize::from(scan_code)).map_or(&[], Vec::as_slice)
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
        self.characters = self.connection.as_ref().map(Connection::characters).unwrap_or_default();
        true
    }

    fn cap_at(&self, place: char) -> Option<char> {
        let (_, code) = scan_codes().find(|&(known, _)| known == place)?;
        *self.typed_at(code).first()?
    }

    fn place_of(&self, named: Option<char>, typed: Option<char>) -> Option<char> {
        let is_it = |levels: &[Option<char>]| match named {
            Some(_) => levels.first() == Some(&named),
            None => typed.is_some() && levels.contains(&typed),
        };
        scan_codes().find(|&(_, code)| is_it(self.typed_at(code))).map(|(place, _)| place)
    }

    fn is_down(&self, place: char) -> bool {
        let code = scan_codes().find(|&(known, _)| known == place);
        self.connection.as_ref().zip(code).is_some_and(|(connection, (_, code))| connection.is_down(code))
    }

    fn screen_pixels(&self) -> Option<Vec2> {
        self.connection.as_ref().map(Connection::screen_pixels)
    }

    fn gamepads(&mut self) -> PadState {
        self.gamepads.poll()
    }
}
