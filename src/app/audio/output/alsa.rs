//! Linux: ALSA's default device, which is PipeWire or PulseAudio on most desktops.
#![allow(
    unsafe_code,
    reason = "libasound is loaded at run time, so that neither the build nor the game needs it"
)]

use std::{
    ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void},
    sync::LazyLock,
    time::{Duration, Instant},
};

use libloading::Library;

use super::SharedMixer;

const RATE: u32 = 48_000;
const FRAMES: usize = 480;
const LATENCY_MICROSECONDS: c_uint = 60_000;
/// A device such as `null` takes frames as fast as they come. It gets them no further ahead than this.
const LONGEST_LEAD: Duration = Duration::from_millis(200);
/// A little under the time that `FRAMES` last, so that a real device with a fast clock is never kept waiting.
const PACE: Duration = Duration::from_micros(995_000 * FRAMES as u64 / RATE as u64);

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;

/// The signatures are those of `alsa/pcm.h`.
struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    /// In a static, so it is never unloaded and the pointers above stay good.
    _library: Library,
}

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| {
    extern "C" fn say_nothing() {}
    // SAFETY: libasound's initialisers ask nothing of the caller, and each symbol has its header's type.
    // The handler is passed arguments that it does not declare, which on Linux the caller clears away.
    unsafe {
        let library = Library::new("libasound.so.2").ok()?;
        // Versions differ in which of the two they heed.
        for name in ["snd_lib_error_set_handler", "snd_lib_error_set_local"] {
            if let Ok(set) = library.get::<unsafe extern "C" fn(extern "C" fn())>(name) {
                set(say_nothing);
            }
        }
        Some(Alsa {
            open: *library.get("snd_pcm_open").ok()?,
            set_params: *library.get("snd_pcm_set_params").ok()?,
            write: *library.get("snd_pcm_writei").ok()?,
            recover: *library.get("snd_pcm_recover").ok()?,
            close: *library.get("snd_pcm_close").ok()?,
            _library: library,
        })
    }
});

struct Device {
    alsa: &'static Alsa,
    /// Open until this is dropped.
    pcm: Pcm,
}

impl Device {
    fn open() -> Option<Self> {
        let (alsa, mut pcm) = (ALSA.as_ref()?, std::ptr::null_mut());
        // SAFETY: the name ends in a null, and `pcm` is used only if the call succeeds.
        if unsafe { (alsa.open)(&raw mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) } < 0 {
            return None;
        }
        let (device, channels, may_resample) = (Self { alsa, pcm }, 2, 1);
        // SAFETY: the device is open.
        let status = unsafe {
            (alsa.set_params)(
                pcm,
                FORMAT_S16,
                ACCESS_RW_INTERLEAVED,
                channels,
                RATE,
                may_resample,
                LATENCY_MICROSECONDS,
            )
        };
        (status >= 0).then_some(device)
    }

    /// Waits for room. It recovers from an underrun or a suspend, and is false if the device has gone.
    fn write(&self, mut frames: &[[i16; 2]]) -> bool {
        let mut failures = 0;
        while !frames.is_empty() {
            // SAFETY: the device is open, and `frames` holds that many frames of the format that was set.
            let written =
                unsafe { (self.alsa.write)(self.pcm, frames.as_ptr().cast(), frames.len() as c_ulong) };
            if written > 0 {
                frames = frames.get(written as usize..).unwrap_or_default();
                continue;
            }
            failures += 1;
            // SAFETY: the device is open. The 1 asks for no message.
            if failures > 3 || unsafe { (self.alsa.recover)(self.pcm, written as c_int, 1) } < 0 {
                return false;
            }
        }
        true
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}

/// Plays until the device or the game has gone.
pub(super) fn play(mixer: &SharedMixer) {
    let Some(device) = Device::open() else { return };
    mixer.lock().open(RATE);
    let (mut frames, mut due) = ([[0.0; 2]; FRAMES], Instant::now());
    while !mixer.is_closed() {
        mixer.lock().fill(&mut frames);
        if !device
            .write(&frames.map(|frame| frame.map(|sample| (sample * f32::from(i16::MAX)).round() as i16)))
        {
            return;
        }
        let now = Instant::now();
        due = due.max(now) + PACE;
        std::thread::sleep((due - now).saturating_sub(LONGEST_LEAD));
    }
}
