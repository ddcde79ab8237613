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
    #[allow(
        unsafe_code,
        reason = "Xlib takes null to mean DISPLAY, and the connection is closed once and not used again"
    )]
    let connects = unsafe {
        std::ptr::NonNull::new((xlib.XOpenDisplay)(std::ptr::null()))
            .map(|open| (xlib.XCloseDisplay)(open.as_ptr()))
    };
    // Unloading Xlib and loading it again for the window is not something that it is built for.
    std::mem::forget(xlib);
    connects.is_none().then(|| format!("the display {display} cannot be opened"))
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn display_fault() -> Option<String> {
    None
}
