//! Draws the world. It only reads the simulation, and keeps what is for the eye alone.

mod batch;
mod figures;
mod ground;
mod particles;
mod walls;

pub(super) use batch::BATCH_VERTICES;

use self::{batch::Batch, figures::Figures, particles::Particles, walls::Walls};
use super::camera::Camera;
use crate::{
    particles::Emitters,
    playback::Playback,
    profile::{self, Component},
    world::{Event, World},
};

pub(super) struct Scene {
    walls: Walls,
    figures: Figures,
    pub particles: Particles,
}

impl Scene {
    pub fn new(world: &World) -> Self {
        let _scope = profile::scope(Component::Drawing);
        Self {
            walls: Walls::new(&world.stage.map),
            figures: Figures::default(),
            particles: Particles::default(),
        }
    }

    /// Call after each step.
    pub fn note(&mut self, events: &[Event], world: &World) {
        self.particles.note(events, world);
    }

    pub fn draw(&mut self, playback: &Playback, camera: &Camera, emitters: &Emitters, seconds: f64) {
        let _scope = profile::scope(Component::Drawing);
        let (world, map) = (&playback.world, &playback.world.stage.map);
        let now = world.tick() as f64 - 1.0 + playback.blend();
        macroquad::window::clear_background(ground::BEYOND);
        let batch = &mut Batch::new(camera);
        ground::draw(batch, map.solid.size());
        self.walls.draw_shadows(batch, map);
        self.figures.draw(batch, playback, now, seconds);
        self.walls.draw(batch, map);
        self.particles.draw(batch, emitters, now);
        batch.flush();
    }
}

/// A number from 0 to 1 that is always the same for the same arguments.
fn scatter(x: i64, y: i64, salt: u64) -> f64 {
    let seed =
        (x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (y as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
    (xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), salt) >> 40) as f64 / f64::from(1 << 24)
}
