//! A browser: `web/site/sound.js` pulls blocks between frames, once the player has pressed something.
#![allow(unsafe_code, reason = "the page finds these functions by name")]

use std::cell::RefCell;

use super::SharedMixer;

/// As in `sound.js`.
const FRAMES: usize = 512;

thread_local! {
    static MIXER: RefCell<SharedMixer> = RefCell::default();
    static BLOCK: RefCell<[[f32; 2]; FRAMES]> = const { RefCell::new([[0.0; 2]; FRAMES]) };
}

pub(in crate::app::audio) fn start(mixer: &SharedMixer) {
    MIXER.set(mixer.clone());
}

#[unsafe(no_mangle)]
extern "C" fn glassmind_open_sound(frames_per_second: u32) {
    MIXER.with_borrow(|mixer| mixer.lock().open(frames_per_second));
}

/// Left and right by turns. The block lasts until the next call.
#[unsafe(no_mangle)]
extern "C" fn glassmind_next_sound() -> *const f32 {
    BLOCK.with_borrow_mut(|block| {
        MIXER.with_borrow(|mixer| mixer.lock().fill(block));
        block.as_flattened().as_ptr()
    })
}
