//! Tells beforehand whether a window can open, as macroquad panics when it cannot.

/// Why no window can open, if none can.
#[cfg(target_os = "linux")]
pub(crate) fn display_fault() -> Option<String> {
    let Some(display) = std::env::var("DISPLAY").ok().filter(|display| !display.is_empty()) else {
        return Some("there is no display (DISPLAY is not set)".to_owned());
    };
    let Ok(xlib) = x11_dl::xlib::Xlib::open() else {
        return Some("there is no display (libX11 is not installed)".to_owned());
    };
    // It stays open: an X server resets when its last client leaves, and would refuse the window meanwhile.
    #[allow(unsafe_code, reason = "Xlib takes null to mean DISPLAY, and the connection is never used")]
    let connection = unsafe { (xlib.XOpenDisplay)(std::ptr::null()) };
    connection.is_null().then(|| format!("the display {display} cannot be opened"))
}

#[cfg(not(target_os = "linux"))]
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn display_fault() -> Option<String> {
    None
}
