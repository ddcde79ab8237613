//! Takes the mixer's frames to a sound device. No fault here is reported: the game is silent instead.
//!
//! A back end calls `Mixer::open` with its device's sample rate, and then `Mixer::fill` as it needs frames.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(any(windows, target_os = "macos"))]
mod cpal;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(target_os = "linux")]
use self::alsa::play;
#[cfg(any(windows, target_os = "macos"))]
use self::cpal::play;
#[cfg(target_arch = "wasm32")]
pub(super) use self::web::start;
use super::mixer::SharedMixer;

/// Returns at once. The thread is never waited for, so a device that hangs cannot hold up the start or the exit.
#[cfg(any(target_os = "linux", windows, target_os = "macos"))]
pub(super) fn start(mixer: &SharedMixer) {
    /// Before another try for a device that is missing or has gone.
    const RETRY: std::time::Duration = std::time::Duration::from_secs(3);
    let mixer = mixer.clone();
    let _ = std::thread::Builder::new().name("sound".to_owned()).spawn(move || {
        while !mixer.is_closed() {
            play(&mixer);
            std::thread::sleep(RETRY);
        }
    });
}

#[cfg(not(any(target_os = "linux", windows, target_os = "macos", target_arch = "wasm32")))]
pub(super) fn start(_mixer: &SharedMixer) {}
