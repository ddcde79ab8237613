//! Draws the world. It only reads the simulation, and keeps what is for the eye alone.

mod air;
mod batch;
mod blocks;
mod cast;
mod cues;
mod curios;
mod debug;
mod devices;
mod doors;
mod dressing;
mod figures;
mod floors;
mod forest;
mod lanterns;
mod lights;
mod orders;
mod palette;
mod particles;
mod prop_looks;
mod props;
mod scatter;
mod senses;
mod shapes;
mod shots;
mod sparks;
mod studio;
mod walls;

use std::sync::Arc;

pub(super) use batch::BATCH_VERTICES;

use self::{
    batch::Batch,
    cast::Cast,
    dressing::Dressing,
    figures::Figures,
    floors::Floors,
    lights::Lights,
    palette::INK,
    particles::Particles,
    prop_looks::{Layer, PropsInView},
    walls::Walls,
};
use super::{camera::Camera, orders::Selection};
use crate::{
    debug_draw::Layers,
    geometry::Point,
    id::Id,
    particles::Emitters,
    playback::Playback,
    profile::{self, Component},
    world::{Event, Terrain, World},
};

pub(super) struct Scene {
    pub debug_layers: Layers,
    /// The agent that the debug lines are limited to.
    pub debug_focus: Option<Id>,
    /// Where the pointer is in the world. The debug view singles out an agent under it.
    pub pointer: Option<Point>,
    pub selection: Selection,
    setting: Setting,
    cast: Cast,
    figures: Figures,
    pub particles: Particles,
}

/// All that is worked out from a terrain.
struct Setting {
    terrain: Arc<Terrain>,
    floors: Floors,
    walls: Walls,
    dressing: Dressing,
    lights: Lights,
}

impl Setting {
    fn new(terrain: &Arc<Terrain>) -> Self {
        let floors = Floors::new(terrain);
        let (dressing, lights) = Default::default();
        Self { terrain: terrain.clone(), walls: Walls::new(terrain, &floors), floors, dressing, lights }
    }
}

impl Scene {
    pub fn new(world: &World) -> Self {
        let _scope = profile::scope(Component::Drawing);
        Self {
            debug_layers: Layers::NONE,
            debug_focus: None,
            pointer: None,
            selection: Selection::default(),
            setting: Setting::new(&world.stage.map.terrain),
            cast: Cast::default(),
            figures: Figures::default(),
            particles: Particles::default(),
        }
    }

    /// Call after each step.
    pub fn note(&mut self, events: &[Event], world: &World) {
        self.particles.note(events, world);
        self.figures.note(events);
    }

    pub fn draw(&mut self, playback: &Playback, camera: &Camera, emitters: &Emitters, seconds: f64) {
        let _scope = profile::scope(Component::Drawing);
        let (world, stage, blend) = (&playback.world, &playback.world.stage, playback.clock.blend());
        if !Arc::ptr_eq(&self.setting.terrain, &stage.map.terrain) {
            self.setting = Setting::new(&stage.map.terrain);
        }
        let Setting { floors, walls, dressing, lights, .. } = &mut self.setting;
        let now = world.tick() as f64 - 1.0 + blend;
        let corner = Point::new(camera.view.min.x.into(), camera.view.min.y.into());
        let density = macroquad::window::screen_dpi_scale().into();
        let batch = &mut Batch::new(camera.visible(), corner, camera.scale(), density);
        batch.light_area = lights.prepare(stage, batch.visible);
        self.cast.gather(world, batch.visible, self.pointer);
        let cast = &self.cast;
        let props_in_view = PropsInView::new(stage, floors, batch.visible, now);

        macroquad::window::clear_background(INK);
        floors.draw(batch);
        dressing.draw(batch, floors, &stage.map, now);
        forest::draw(batch, floors.level, stage.map.terrain.ambient, now);
        let hud = playback.hud();
        senses::draw_cones(batch, world, hud, cast, lights, blend);
        props_in_view.draw(batch, Layer::UNDER_WALLS);
        orders::draw_low(batch, playback, &self.selection, now);
        walls.draw(batch);
        props_in_view.draw(batch, Layer::OVER_WALLS);
        self.figures.draw(batch, playback, cast, now, seconds);
        props::draw_high(batch, stage, now, blend);
        air::draw(batch, floors, now);
        shots::draw(batch, stage, blend);
        if hud.shows("sounds") {
            senses::draw_sounds(batch, world, cast, now);
        }
        self.particles.draw(batch, emitters, now);
        curios::draw_bubbles(batch, stage, cast, now, blend);
        if hud.shows("cues") {
            cues::draw(batch, world, cast, now, blend);
        }
        orders::draw_high(batch, playback, &self.selection, self.pointer);
        if self.debug_layers != Layers::NONE {
            debug::draw(batch, camera, world, self.debug_focus.as_deref(), self.pointer, self.debug_layers);
        }
        batch.flush();
    }
}
