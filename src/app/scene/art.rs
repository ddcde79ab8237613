//! The project's images on the graphics card. Each is loaded when it first shows, and again when its file changes.

use std::{collections::HashMap, rc::Rc};

use super::{
    atlas::{Atlas, Spot},
    tiles::Tiles,
};
use crate::{
    id::Id,
    images::{Library, Pixels, Sheet},
    project::Project,
    world::format::Sprite,
};

/// How often the files are looked at, in seconds.
const POLL_SECONDS: f64 = 0.5;

/// An image that is ready to draw.
pub(super) struct Picture {
    pub spot: Spot,
    pub sheet: Sheet,
    pub is_stand_in: bool,
}

/// The pictures that need no file.
#[derive(Clone, Copy)]
pub(super) enum Pattern {
    /// White, for plain colours that take the light.
    Blank,
    /// Two metres of squared paper, a little under white.
    Squares,
    /// For an image that cannot be had.
    StandIn,
}

impl Pattern {
    fn pixels(self) -> Pixels {
        let side = match self {
            Self::Blank => 1,
            Self::Squares | Self::StandIn => 2,
        };
        let paint = |index: u32| match (self, (index % side + index / side).is_multiple_of(2)) {
            (Self::Blank, _) | (Self::Squares, true) => [255; 4],
            (Self::Squares, false) => [240, 240, 240, 255],
            (Self::StandIn, true) => [255, 0, 255, 255],
            (Self::StandIn, false) => [24, 0, 24, 255],
        };
        Pixels { size: [side; 2], rgba: (0..side * side).flat_map(paint).collect() }
    }
}

pub(super) struct Art {
    library: Library,
    atlas: Atlas,
    /// By the image's name, and whether it is smooth.
    spots: HashMap<(String, bool), Spot>,
    /// By the hash of a sprite.
    pictures: HashMap<u64, Rc<Picture>>,
    patterns: [Option<Rc<Picture>>; 3],
    pub tiles: Option<Tiles>,
    since_poll: f64,
    /// The level's scale for images.
    pub pixels_per_metre: Option<f64>,
}

impl Art {
    pub fn new(library: Library) -> Self {
        let (atlas, spots, pictures, patterns) = Default::default();
        Self {
            library,
            atlas,
            spots,
            pictures,
            patterns,
            tiles: None,
            since_poll: 0.0,
            pixels_per_metre: None,
        }
    }

    /// Call before each frame, with the tilemap that it shows and the seconds since the last.
    pub fn keep_up(&mut self, project: &Project, tilemap: Option<&Id>, seconds: f64) {
        self.since_poll += seconds;
        let is_due = self.since_poll >= POLL_SECONDS;
        if is_due {
            self.since_poll = 0.0;
        }
        let is_stale =
            || self.library.is_stale() || self.tiles.as_ref().is_some_and(|it| it.is_stale(project));
        let is_other =
            self.library.root() != project.folder() || self.tiles.as_ref().map(Tiles::name) != tilemap;
        if is_other || (is_due && is_stale()) {
            *self = Self::new(project.images());
            self.tiles = tilemap.map(|name| Tiles::new(name, project, self));
        }
    }

    pub fn library(&mut self) -> &mut Library {
        &mut self.library
    }

    /// Where the image of this name is, once it is on the card.
    pub fn spot(&mut self, name: &str, pixels: &Pixels, is_smooth: bool) -> Spot {
        let place = self.spots.entry((name.to_ascii_lowercase(), is_smooth));
        *place.or_insert_with(|| self.atlas.add(pixels, is_smooth))
    }

    pub fn pattern(&mut self, pattern: Pattern) -> Rc<Picture> {
        let make = || {
            let (pixels, is_stand_in) = (pattern.pixels(), matches!(pattern, Pattern::StandIn));
            Rc::new(Picture {
                spot: self.atlas.add(&pixels, false),
                sheet: Sheet::single(pixels.size),
                is_stand_in,
            })
        };
        self.patterns[pattern as usize].get_or_insert_with(make).clone()
    }

    pub fn picture(&mut self, sprite: &Sprite) -> Rc<Picture> {
        let key = crate::hash::of(&(
            &sprite.file,
            &sprite.animation,
            sprite.smooth,
            sprite.frame,
            &sprite.animations,
        ));
        if let Some(picture) = self.pictures.get(&key) {
            return picture.clone();
        }
        let picture = self.load(sprite).map_or_else(|| self.pattern(Pattern::StandIn), Rc::new);
        self.pictures.insert(key, picture.clone());
        picture
    }

    fn load(&mut self, sprite: &Sprite) -> Option<Picture> {
        let image = self.library.get(&sprite.file).ok()?;
        let sheet = sprite.sheet_of(&image).ok()?;
        let spot = self.spot(&sprite.file, &image.pixels, sprite.smooth);
        Some(Picture { spot, sheet, is_stand_in: false })
    }
}
