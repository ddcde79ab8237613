//! Draws the world. It only reads the simulation, and keeps what is for the eye alone.

mod batch;
mod cues;
mod curios;
mod debug;
mod devices;
mod figures;
mod floors;
mod ground;
mod lights;
mod orders;
mod particles;
mod props;
mod senses;
mod walls;

use std::sync::Arc;

use macroquad::prelude::Color;

pub(super) use batch::BATCH_VERTICES;

use self::{batch::Batch, figures::Figures, lights::Lights, particles::Particles, walls::Walls};
use super::{camera::Camera, orders::Selection};
use crate::{
    debug_draw::Layers,
    geometry::Point,
    particles::Emitters,
    playback::Playback,
    profile::{self, Component},
    sense::LIT,
    world::{Event, Terrain, World},
};

const INK: Color = Color::from_hex(0x0b0e18);

pub(super) struct Scene {
    pub debug_layers: Layers,
    /// Where the pointer is in the world. The debug view singles out an agent under it.
    pub pointer: Option<Point>,
    pub selection: Selection,
    /// What `lights` and `walls` were worked out from.
    terrain: Arc<Terrain>,
    lights: Lights,
    walls: Walls,
    figures: Figures,
    pub particles: Particles,
}

impl Scene {
    pub fn new(world: &World) -> Self {
        let _scope = profile::scope(Component::Drawing);
        Self {
            debug_layers: Layers::NONE,
            terrain: world.stage.map.terrain.clone(),
            pointer: None,
            selection: Selection::default(),
            lights: Lights::default(),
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
        if !Arc::ptr_eq(&self.terrain, &map.terrain) {
            (self.terrain, self.lights, self.walls) =
                (map.terrain.clone(), Lights::default(), Walls::new(map));
        }
        let now = world.tick() as f64 - 1.0 + playback.blend();
        macroquad::window::clear_background(ground::BEYOND);
        let batch = &mut Batch::new(camera);
        let (stage, blend) = (&world.stage, playback.blend());
        ground::draw(batch, &map.terrain);
        floors::draw(batch, &map.terrain);
        self.lights.draw(batch, stage);
        // Where darkness hides a body, no shadow may be for show.
        if map.terrain.ambient >= LIT {
            self.walls.draw_shadows(batch, map);
        }
        senses::draw_cones(batch, world, &mut self.lights, blend);
        devices::draw(batch, stage, now);
        props::draw_low(batch, stage, now);
        orders::draw_low(batch, playback, &self.selection, now);
        curios::draw_low(batch, stage, now);
        self.figures.draw(batch, playback, now, seconds);
        self.walls.draw(batch, map);
        props::draw_high(batch, stage, now, blend);
        senses::draw_sounds(batch, world, now);
        self.particles.draw(batch, emitters, now);
        curios::draw_bubbles(batch, stage, now, blend);
        cues::draw(batch, world, now, blend);
        orders::draw_high(batch, playback, &self.selection, self.pointer);
        if self.debug_layers != Layers::NONE {
            debug::draw(batch, camera, world, self.pointer, self.debug_layers);
        }
        batch.flush();
    }
}

/// From `"#rrggbb"`.
fn color_named(name: &str) -> Color {
    Color::from_hex(u32::from_str_radix(name.trim_start_matches('#'), 16).unwrap_or(0))
}

/// A number from 0 to 1 that is always the same for the same arguments.
fn scatter(x: i64, y: i64, salt: u64) -> f64 {
    let seed =
        (x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (y as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
    (xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), salt) >> 40) as f64 / f64::from(1 << 24)
}
