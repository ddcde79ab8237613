//! A recording that plays round and round, and fades from one to the next.

use std::sync::Arc;

use super::{
    dsp::{BLOCK, Block, SILENCE},
    player::Player,
    recordings::Recording,
};

/// Music is mastered loud, and must leave room for footsteps.
pub(super) const MUSIC_GAIN: f32 = 0.4;
/// Seconds in which music comes and goes.
const FADE: f32 = 0.4;

/// A gain that moves between 0 and 1 without a click.
#[derive(Default)]
pub(super) struct Fader {
    pub is_on: bool,
    gain: f32,
}

impl Fader {
    pub const ON: Self = Self { is_on: true, gain: 1.0 };

    pub fn is_silent(&self) -> bool {
        !self.is_on && self.gain == 0.0
    }

    /// For when nothing is heard anyway.
    pub fn settle(&mut self) {
        self.gain = f32::from(self.is_on);
    }

    pub fn add(&mut self, sound: &Block, level: f32, to: &mut Block, rate: f32) {
        let step = if self.is_on { 1.0 } else { -1.0 } / (FADE * rate);
        for index in 0..BLOCK {
            self.gain = (self.gain + step).clamp(0.0, 1.0);
            to[index][0] += sound[index][0] * self.gain * level;
            to[index][1] += sound[index][1] * self.gain * level;
        }
    }
}

#[derive(Default)]
pub(super) struct Music {
    /// All but the last are fading out.
    tracks: Vec<(Player, Fader)>,
}

impl Music {
    /// What is playing already goes on.
    pub fn play(&mut self, recording: Option<Arc<Recording>>) {
        let current = self.tracks.last_mut().filter(|(_, fader)| fader.is_on);
        if let Some((player, fader)) = current {
            if recording.as_ref().is_some_and(|it| Arc::ptr_eq(it, &player.recording)) {
                return;
            }
            fader.is_on = false;
        }
        self.tracks.retain(|(_, fader)| !fader.is_silent());
        if let Some(recording) = recording {
            self.tracks.push((Player::new(recording, true), Fader { is_on: true, gain: 0.0 }));
        }
    }

    pub fn add_to(&mut self, block: &mut Block, rate: f32) {
        for (player, fader) in &mut self.tracks {
            let mut sound = SILENCE;
            player.fill(&mut sound, rate);
            fader.add(&sound, MUSIC_GAIN, block, rate);
        }
        self.tracks.retain(|(_, fader)| !fader.is_silent());
    }
}
