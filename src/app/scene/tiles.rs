//! Draws the level's tilemap, and reads it again when its file changes.

use std::{cell::OnceCell, path::PathBuf};

use macroquad::prelude::{Color, FilterMode, Texture2D, WHITE};

use super::{
    art::{Art, Pattern},
    atlas::Spot,
    batch::Batch,
    studio::{Brush, shrink_smoothly},
};
use crate::{
    assets::Stamp,
    document::{FileKind, Problems},
    geometry::{Point, Rect},
    id::Id,
    project::{Origin, Project},
    tilemap::{Quad, Tilemap},
};

/// With more tiles than this in view, the overview is drawn instead.
const MOST_TILES: usize = 16_000;
const OVERVIEW_SIDE: usize = 2048;
/// A whole floor of stand-ins would hide everything else.
const STAND_IN_OPACITY: f32 = 0.05;

pub(super) struct Tiles {
    name: Id,
    /// The file that the name meant, as it was just before it was read.
    file: Option<(PathBuf, Stamp)>,
    map: Option<Tilemap>,
    /// By tileset.
    spots: Vec<Option<Spot>>,
    stand_in: Spot,
    /// Of the layers under bodies, and of those overhead.
    overviews: [OnceCell<Option<(Texture2D, Rect)>>; 2],
}

fn file_of(name: &str, project: &Project) -> Option<(PathBuf, Stamp)> {
    let Ok(Origin::Disk(path)) = project.locate(FileKind::Tilemap, name) else { return None };
    let stamp = Stamp::of(&path);
    Some((path, stamp))
}

impl Tiles {
    pub fn new(name: &Id, project: &Project, art: &mut Art) -> Self {
        let file = file_of(name, project);
        let map = project.tilemap(name, art.library(), &mut Problems::default()).ok().flatten();
        let tilesets = map.iter().flat_map(|map| &map.tilesets);
        let spots = tilesets.map(|it| Some(art.spot(&it.name, &it.image.as_ref()?.pixels, false))).collect();
        let stand_in = art.pattern(Pattern::StandIn).spot;
        Self { name: name.clone(), file, map, spots, stand_in, overviews: Default::default() }
    }

    pub fn name(&self) -> &Id {
        &self.name
    }

    pub fn is_stale(&self, project: &Project) -> bool {
        file_of(&self.name, project) != self.file
    }

    pub fn is_whole(&self) -> bool {
        self.map.as_ref().is_some_and(Tilemap::is_whole)
    }

    /// The layers that are overhead, or the others. `clock` is in seconds.
    pub fn draw(&self, batch: &mut Batch, is_overhead: bool, clock: f64) {
        let Some(map) = &self.map else { return };
        if map.count_in(batch.visible) > MOST_TILES {
            let overview =
                self.overviews[usize::from(is_overhead)].get_or_init(|| overview(map, is_overhead));
            if let Some((texture, area)) = overview {
                let whole = Rect { min: Point::ZERO, max: Point::ONE };
                lay(batch, Brush::Sprite(texture.raw_miniquad_id()), area.corners(), whole, WHITE);
            }
            return;
        }
        let mut quads = Vec::new();
        for layer in map.layers.iter().filter(|layer| layer.is_overhead == is_overhead) {
            map.quads(layer, batch.visible, clock, |quad| quads.push(quad));
            if layer.is_tidy() {
                // Each change of texture is a draw call.
                quads.sort_by_key(|quad| quad.source.map(|(tileset, _)| tileset));
            }
            for quad in quads.drain(..) {
                self.draw_tile(batch, &quad, layer.color.into());
            }
        }
    }

    fn draw_tile(&self, batch: &mut Batch, quad: &Quad, color: Color) {
        let found = quad.source.and_then(|(tileset, cut)| Some((self.spots[tileset]?, cut, quad.opacity)));
        let (spot, [x, y, width, height], opacity) =
            found.unwrap_or((self.stand_in, [0, 0, 2, 2], STAND_IN_OPACITY));
        let min = Point::new((spot.corner[0] + x).into(), (spot.corner[1] + y).into());
        // Its neighbours in the image must not bleed in.
        let Rect { min, max } = Rect { min, max: min + Point::new(width.into(), height.into()) }.grown(-0.01);
        let part = Rect { min: min / f64::from(spot.side), max: max / f64::from(spot.side) };
        lay(batch, Brush::Sprite(spot.texture), quad.corners, part, color.with_alpha(color.a * opacity));
    }
}

/// Flat on the ground, under the light map.
fn lay(batch: &mut Batch, brush: Brush, corners: [Point; 4], part: Rect, color: Color) {
    let first = batch.begin(brush);
    for (at, uv) in corners.into_iter().zip(part.corners()) {
        let [x, y] = batch.on_light_map(at);
        batch.corner(at, uv, color, [x, y, 0.0, -1.0]);
    }
    batch.end(first);
}

fn overview(map: &Tilemap, is_overhead: bool) -> Option<(Texture2D, Rect)> {
    let overview = map.overview(is_overhead, OVERVIEW_SIDE)?;
    let texture = Texture2D::from_rgba8(overview.side as u16, overview.side as u16, &overview.rgba);
    texture.set_filter(FilterMode::Linear);
    shrink_smoothly(&texture, false);
    Some((texture, overview.area))
}
