//! Plays what the player would hear.

use super::camera::Camera;
use crate::{
    playback::Playback,
    world::{Event, World},
};

/// One for the life of the window.
#[derive(Default)]
pub(super) struct Audio {
    /// From 0 to 1.
    pub volume: f64,
}

impl Audio {
    pub fn new() -> Self {
        Self { volume: 1.0 }
    }

    /// Call after each step.
    pub fn note(&mut self, _events: &[Event], _world: &World) {}

    /// Call once a frame. `is_running` is false while a menu holds the world still.
    pub fn play(&mut self, _playback: &Playback, _camera: &Camera, _is_running: bool) {
        let _ = self.volume;
    }
}
