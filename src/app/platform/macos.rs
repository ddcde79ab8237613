//! macOS.

use copypasta::{ClipboardContext, ClipboardProvider};
use egui::Vec2;
use macroquad::miniquad::window;
use objc2::{msg_send, runtime::AnyObject};

use super::{Platform, gilrs_pads::Gamepads};
use crate::app::input::PadState;

pub(super) struct MacOs {
    gamepads: Gamepads,
}

impl MacOs {
    pub fn new() -> Self {
        Self { gamepads: Gamepads::watch() }
    }
}

impl Platform for MacOs {
    fn is_mac(&self) -> bool {
        true
    }

    fn wheel_notch(&self) -> Vec2 {
        Vec2::splat(40.0)
    }

    /// miniquad reports a move of the window as a loss of the focus.
    #[allow(unsafe_code, reason = "AppKit is asked through the Objective-C runtime")]
    fn has_kept_the_focus(&self) -> bool {
        // SAFETY: the view is miniquad's NSView, which lasts as long as the program, and this is the main thread.
        unsafe {
            let Some(view) = window::apple_view().cast::<AnyObject>().as_ref() else { return false };
            let own: *mut AnyObject = msg_send![view, window];
            own.as_ref().is_some_and(|own| msg_send![own, isKeyWindow])
        }
    }

    /// miniquad has no clipboard here.
    fn copy(&mut self, text: &str) {
        _ = ClipboardContext::new().and_then(|mut clipboard| clipboard.set_contents(text.to_owned()));
    }

    fn paste(&mut self) -> Option<String> {
        ClipboardContext::new().ok()?.get_contents().ok()
    }

    fn gamepads(&mut self) -> PadState {
        self.gamepads.poll()
    }
}
