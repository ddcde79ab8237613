//! Plays what the player would hear.
//!
//! The world's ticks become [`happenings`], the [`ear`] picks the few that are worth a voice and finds
//! their [`placement`], and the [`mixer`] synthesises each from its [`score`] as the [`output`] asks.
//! Where the project has one of its own [`recordings`], a [`player`] decodes that instead.

mod ambience;
mod dsp;
mod ear;
mod echo;
mod effect;
mod happenings;
mod instruments;
mod mixer;
mod music;
mod output;
mod placement;
mod player;
mod recordings;
mod score;
#[cfg(test)]
mod tests;
mod voice;

pub(super) use self::effect::Click;
use self::{
    dsp::Random,
    ear::Ear,
    mixer::{Hush, SharedMixer},
    placement::Placement,
    recordings::Recordings,
    voice::Voice,
};
use super::camera::Camera;
use crate::{
    playback::Playback,
    project::Project,
    sounds::{NIGHT, NO_MUSIC},
    world::{Event, World},
};

/// If the output has taken nothing for this many frames, nobody is listening.
const PATIENCE: u32 = 120;
/// How often the sound files are looked at.
const POLL_SECONDS: f64 = 0.5;

/// One for the life of the window.
pub(super) struct Audio {
    /// From 0 to 1.
    pub volume: f64,
    /// For the next frame to sound.
    pub click: Option<Click>,
    mixer: SharedMixer,
    ear: Ear,
    recordings: Recordings,
    since_poll: f64,
    /// The tick that the world was last seen at. Any other than the next is a rewind, a restart or a load.
    tick: u64,
    has_jumped: bool,
    was_still: bool,
    /// The mixer's time, and for how many frames it has stood at that.
    clock: (f64, u32),
}

impl Audio {
    pub fn new() -> Self {
        let audio = Self::without_output();
        output::start(&audio.mixer);
        audio
    }

    fn without_output() -> Self {
        Self {
            volume: 1.0,
            click: None,
            mixer: SharedMixer::default(),
            ear: Ear::default(),
            recordings: Recordings::new(None),
            since_poll: 0.0,
            tick: 0,
            has_jumped: false,
            was_still: false,
            clock: (0.0, PATIENCE),
        }
    }

    /// Call once a frame, with the level's `music` and the seconds since the last call.
    pub fn keep_up(&mut self, project: &Project, music: Option<&str>, seconds: f64) {
        self.since_poll += seconds;
        if self.recordings.root() != project.folder() {
            self.recordings = Recordings::new(project.folder());
        } else if self.since_poll >= POLL_SECONDS {
            self.since_poll = 0.0;
            self.recordings.refresh();
        }
        let name = music.unwrap_or(NIGHT);
        let is_night = name.eq_ignore_ascii_case(NIGHT);
        let recording = match name {
            _ if is_night => self.recordings.replacement(NIGHT),
            _ if name.eq_ignore_ascii_case(NO_MUSIC) => None,
            _ => self.recordings.named(name),
        };
        let mut mixer = self.mixer.lock();
        mixer.night.is_on = is_night && recording.is_none();
        mixer.music.play(recording);
    }

    /// What the player should be told of files that cannot be played.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.recordings.notices)
    }

    /// Call after each step.
    pub fn note(&mut self, events: &[Event], world: &World) {
        self.expect_tick(self.tick + 1, world);
        if self.is_heard() {
            self.ear.note(events, world);
        } else {
            self.ear.forget();
        }
    }

    /// Call once a frame. `is_running` is false while a menu holds the world still.
    pub fn play(&mut self, playback: &Playback, camera: &Camera, is_running: bool) {
        self.expect_tick(self.tick, &playback.world);
        let is_still = !is_running || playback.clock.paused;
        let has_stopped = !std::mem::replace(&mut self.was_still, is_still) && is_still;
        let voices =
            self.ear.voices(&playback.world, &mut self.recordings, self.clock.0, playback.clock.speed);
        let click = self.click.take().filter(|_| self.is_heard()).map(|click| {
            match self.recordings.replacement(click.name()) {
                Some(recording) => Voice::recorded(recording, Placement::HERE),
                None => Voice::new(score::of_click(click), Placement::HERE, Random::default()),
            }
        });
        self.ear.view = camera.visible();

        let mut mixer = self.mixer.lock();
        mixer.set_volume(self.volume as f32);
        let (now, (then, frames)) = (mixer.seconds(), self.clock);
        self.clock = (now, if now == then { frames.saturating_add(1) } else { 0 });
        if std::mem::take(&mut self.has_jumped) || !self.is_heard() {
            mixer.hush(Hush::All);
        } else if has_stopped {
            mixer.hush(Hush::World);
        }
        // After the hush, which the same click may have caused.
        for voice in voices.into_iter().chain(click) {
            mixer.start(voice);
        }
    }

    fn is_heard(&self) -> bool {
        self.volume > 0.0 && self.clock.1 < PATIENCE
    }

    fn expect_tick(&mut self, expected: u64, world: &World) {
        self.tick = world.tick();
        if self.tick != expected {
            self.has_jumped = true;
            self.ear.forget();
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Drop for Audio {
    fn drop(&mut self) {
        self.mixer.close();
    }
}
