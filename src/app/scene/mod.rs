//! Draws the world. It only reads the simulation, and keeps what is for the eye alone.

mod air;
mod art;
mod atlas;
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
mod glyphs;
mod lanterns;
mod lights;
mod orders;
mod paint;
mod palette;
mod particles;
mod plain_props;
mod prop_images;
mod prop_looks;
mod props;
mod scatter;
mod senses;
mod shapes;
mod shots;
mod sparks;
mod sprites;
mod studio;
mod tiles;
mod walls;

use std::sync::Arc;

pub(super) use batch::BATCH_VERTICES;

use self::{
    art::Art,
    batch::Batch,
    cast::Cast,
    dressing::Dressing,
    figures::Figures,
    floors::Floors,
    lights::Lights,
    palette::{INK, PLAIN_BACKGROUND, color_named},
    particles::Particles,
    prop_looks::{Layer, PropsInView},
    walls::Walls,
};
use super::{camera::Camera, orders::Selection};
use crate::{
    debug_draw::Layers,
    geometry::Point,
    id::Id,
    images::Library,
    particles::Emitters,
    playback::Playback,
    profile::{self, Component},
    project::Project,
    world::{Event, TICKS_PER_SECOND, Terrain, World, format::Theme},
};

pub(super) struct Scene {
    pub debug_layers: Layers,
    /// The agent that the debug lines are limited to.
    pub debug_focus: Option<Id>,
    /// Where the pointer is in the world. The debug view singles out an agent under it.
    pub pointer: Option<Point>,
    pub selection: Selection,
    /// Whether walls show over a tilemap that stands for them, as they must to be edited.
    pub outlines_walls: bool,
    setting: Setting,
    art: Art,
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
            outlines_walls: false,
            setting: Setting::new(&world.stage.map.terrain),
            art: Art::new(Library::new(None)),
            cast: Cast::default(),
            figures: Figures::default(),
            particles: Particles::default(),
        }
    }

    /// For another run. The art stays, as a large tilemap is slow to load.
    pub fn restart(&mut self, world: &World) {
        let old = std::mem::replace(self, Self::new(world));
        self.art = old.art;
    }

    /// Call after each step.
    pub fn note(&mut self, events: &[Event], world: &World) {
        self.particles.note(events, world);
        self.figures.note(events);
    }

    pub fn draw(
        &mut self,
        playback: &Playback,
        camera: &Camera,
        project: &Project,
        emitters: &Emitters,
        seconds: f64,
    ) {
        let _scope = profile::scope(Component::Drawing);
        let (world, stage, blend) = (&playback.world, &playback.world.stage, playback.clock.blend());
        if !Arc::ptr_eq(&self.setting.terrain, &stage.map.terrain) {
            self.setting = Setting::new(&stage.map.terrain);
        }
        let Setting { floors, walls, dressing, lights, .. } = &mut self.setting;
        let (terrain, art) = (&stage.map.terrain, &mut self.art);
        art.keep_up(project, terrain.scenery.tilemap.as_ref(), seconds);
        art.pixels_per_metre = terrain.scenery.pixels_per_metre;
        let now = world.tick() as f64 - 1.0 + blend;
        let corner = Point::new(camera.view.min.x.into(), camera.view.min.y.into());
        let density = macroquad::window::screen_dpi_scale().into();
        let batch = &mut Batch::new(camera.visible(), corner, camera.scale(), density);
        batch.light_area = lights.prepare(stage, batch.visible);
        self.cast.gather(world, batch.visible, self.pointer);
        let cast = &self.cast;
        let props_in_view = PropsInView::new(stage, floors, batch.visible, now);

        let (is_moonlit, clock) = (terrain.theme == Theme::Moonlit, now / TICKS_PER_SECOND);
        let background = terrain.scenery.background.as_deref().map(color_named);
        macroquad::window::clear_background(background.unwrap_or(if is_moonlit {
            INK
        } else {
            PLAIN_BACKGROUND
        }));
        floors.draw(batch, art, clock);
        if is_moonlit {
            dressing.draw(batch, floors, &stage.map, now);
        }
        if is_moonlit && background.is_none() {
            forest::draw(batch, floors.level, terrain.ambient, now);
        }
        if let Some(tiles) = &art.tiles {
            tiles.draw(batch, false, clock);
        }
        let hud = playback.hud();
        senses::draw_cones(batch, world, hud, cast, lights, blend);
        props_in_view.draw(batch, art, Layer::UNDER_WALLS);
        orders::draw_low(batch, playback, &self.selection, now);
        walls.draw(batch, art, clock);
        props_in_view.draw(batch, art, Layer::OVER_WALLS);
        self.figures.draw(batch, art, playback, cast, &props_in_view, seconds);
        props::draw_high(batch, stage, now, blend, |batch, index, at| {
            props_in_view.carried(batch, art, index, at)
        });
        if is_moonlit {
            air::draw(batch, floors, now);
        }
        shots::draw(batch, art, stage, blend);
        if let Some(tiles) = &art.tiles {
            tiles.draw(batch, true, clock);
            if self.outlines_walls || !tiles.is_whole() {
                walls::draw_edges(batch, &stage.map.solid);
            }
        }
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
