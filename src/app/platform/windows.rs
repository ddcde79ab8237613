//! Windows.
#![allow(unsafe_code, reason = "the system is a C library")]

use egui::Vec2;
use macroquad::miniquad::window;
use windows_sys::Win32::{
    Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM},
    Graphics::{Gdi::WindowFromDC, OpenGL::wglGetCurrentDC},
    UI::{
        Input::KeyboardAndMouse::{
            MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW, ReleaseCapture, SetCapture,
        },
        Shell::{DefSubclassProc, DragAcceptFiles, SetWindowSubclass},
        WindowsAndMessaging::{
            SPI_GETWORKAREA, SystemParametersInfoW, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MBUTTONDOWN,
            WM_MBUTTONUP, WM_RBUTTONDOWN, WM_RBUTTONUP,
        },
    },
};

use super::{Platform, fit_window, gilrs_pads::Gamepads};
use crate::app::input::{PadState, layout::scan_codes};

/// In a message about the mouse: its left, right and middle buttons.
const HELD_BUTTONS: WPARAM = 0x13;

pub(super) struct Windows {
    has_input_method: bool,
    /// The window's size and place before it filled the screen.
    windowed: Option<((f32, f32), (u32, u32))>,
    gamepads: Gamepads,
}

/// Holds on to the mouse while a button is down, so that a release outside the window is heard.
unsafe extern "system" fn capture_drags(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    // SAFETY: the system has given all of these.
    unsafe {
        match message {
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if word & HELD_BUTTONS == 0 => _ = ReleaseCapture(),
            _ => {}
        }
        DefSubclassProc(window, message, word, long)
    }
}

impl Windows {
    pub fn new() -> Self {
        // SAFETY: this is the window's thread, on which its OpenGL context is current.
        unsafe {
            let window = WindowFromDC(wglGetCurrentDC());
            SetWindowSubclass(window, Some(capture_drags), 0, 0);
            // miniquad reads whatever is dropped, and aborts on a folder. The game has no use for drops.
            DragAcceptFiles(window, 0);
        }
        Self { has_input_method: true, windowed: None, gamepads: Gamepads::watch() }
    }
}

impl Platform for Windows {
    /// Sideways, Windows counts the other way from the rest.
    fn wheel_notch(&self) -> Vec2 {
        Vec2::new(-120.0, 120.0)
    }

    fn knows_the_layout(&self) -> bool {
        true
    }

    fn cap_at(&self, place: char) -> Option<char> {
        let (_, code) = scan_codes().find(|&(known, _)| known == place)?;
        // SAFETY: it only looks up numbers.
        let cap = unsafe { MapVirtualKeyW(MapVirtualKeyW(code.into(), MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        // A dead key has its top bit set, and so is no character.
        char::from_u32(cap).filter(|&cap| cap != '\0')
    }

    fn peek_at_the_clipboard(&mut self) -> Option<String> {
        self.paste()
    }

    fn allow_input_method(&mut self, is_allowed: bool) {
        if std::mem::replace(&mut self.has_input_method, is_allowed) != is_allowed {
            window::set_ime_enabled(is_allowed);
        }
    }

    /// miniquad would leave the window as large as the screen.
    fn set_full_screen(&mut self, is_on: bool) {
        window::set_fullscreen(is_on);
        if is_on {
            self.windowed = Some((window::screen_size(), window::get_window_position()));
        } else if let Some(((width, height), (x, y))) = self.windowed.take() {
            window::set_window_size(width as u32, height as u32);
            window::set_window_position(x, y);
        } else {
            fit_window(self);
        }
    }

    fn screen_pixels(&self) -> Option<Vec2> {
        let mut area = RECT::default();
        // SAFETY: for this question, the system writes one `RECT`.
        let is_known = unsafe { SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut area).cast(), 0) } != 0;
        is_known.then(|| Vec2::new((area.right - area.left) as f32, (area.bottom - area.top) as f32))
    }

    fn gamepads(&mut self) -> PadState {
        self.gamepads.poll()
    }
}
