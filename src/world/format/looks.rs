//! How things look. The step reads none of it, and an image is held by its name alone.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    document::{Described, Field, Shape, limits, record},
    geometry::Point,
    id::Id,
    images::{Image, Sheet},
};

pub(crate) const THEME: Shape = Shape::Keyword(&["moonlit", "plain"]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Theme {
    #[default]
    Moonlit,
    Plain,
}

pub(super) const BODY_LOOK: Shape = Shape::Keyword(&[
    "default", "beast", "samurai", "ninja", "archer", "fox", "shrine", "banner", "hare", "ghost", "grass",
    "barrel", "marker", "disc", "square", "triangle", "diamond", "none",
]);

/// Of a body. Add to the end, as a hash has a variant's place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Look {
    Beast,
    Samurai,
    Ninja,
    Fox,
    Shrine,
    Banner,
    Hare,
    Ghost,
    Grass,
    Barrel,
    Disc,
    Square,
    None,
    /// Whatever the theme gives.
    Default,
    Marker,
    Triangle,
    Diamond,
    Archer,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PropLook {
    /// Its kind's look in that theme.
    Moonlit,
    Plain,
    Lantern,
    PaperLantern,
    Gem,
    Pot,
    Crate,
    Sign,
    Gong,
    Brazier,
    Torii,
    Disc,
    Square,
    Triangle,
    Diamond,
    None,
}

pub(crate) const PROP_LOOK: Shape = Shape::Keyword(&[
    "moonlit",
    "plain",
    "lantern",
    "paper_lantern",
    "gem",
    "pot",
    "crate",
    "sign",
    "gong",
    "brazier",
    "torii",
    "disc",
    "square",
    "triangle",
    "diamond",
    "none",
]);

/// The record of a prop or a light, with the fields that all that can be seen have.
pub(crate) fn with_looks(own: &Shape) -> Shape {
    let is_placed = own.fields().iter().any(|field| matches!(field.name, "at" | "rect" | "from"));
    let looks = [
        Field::optional("look", "What it is drawn as. Left out: as the theme draws its kind.", PROP_LOOK),
        Field::optional("image", "An image to draw instead.", Sprite::shape()),
    ];
    Shape::Record(own.fields().iter().cloned().chain(looks.into_iter().filter(|_| is_placed)).collect())
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ShotLook {
    Bolt,
    Disc,
    Square,
    Triangle,
    Diamond,
    None,
    Arrow,
}

pub(super) const SHOT_LOOK: Shape =
    Shape::Keyword(&["bolt", "arrow", "disc", "square", "triangle", "diamond", "none"]);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum WallLook {
    Moonlit,
    Rock,
    Lattice,
    Plain,
    None,
}

pub(super) const WALL_LOOK: Shape = Shape::Keyword(&["moonlit", "rock", "lattice", "plain", "none"]);
pub(super) const WALL_HEIGHT: Shape = Shape::metres(0.0, 1.0);

/// From the ground up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Depth {
    Ground,
    Standing,
    Overhead,
}

/// The field of a [`Sprite`] that names its image.
#[cfg(feature = "app")]
pub(crate) const IMAGE_FILE: &str = "file";

record! {
    #[derive(PartialEq, Serialize)]
    pub(crate) struct Sprite: Shorthand {
        /// The name of a PNG file in assets/images, without .png. Aseprite's JSON of the same name is read with it.
        file: Id,
        /// The one animation to show. Left out: it is chosen by what the thing does.
        animation: Option<Id>,
        /// How wide a frame is drawn. Left out: by the scenery's pixels_per_metre, or else to fit the thing.
        width: Option<f64> as (Shape::metres(0.01, 1024.0)),
        /// The point of a frame that is at the thing's place, from [0, 0] at its top left to [1, 1]. Left out: its middle, or that of the square at the foot of a tall one.
        anchor: Option<Point>,
        /// Under all that stands, sorted with it from back to front, or over it. Left out: an area lies on the ground, and anything else stands.
        layer: Option<Depth> as (Shape::Keyword(&["ground", "standing", "overhead"])),
        /// Whether it is rotated to the way that the thing faces. Draw it facing right. Left out: only a projectile's and a tripwire's are.
        turns: Option<bool>,
        /// Whether it is mirrored to face the other way, where it has no animation for that.
        mirrors: bool = true,
        /// Whether it is multiplied by the thing's colour.
        tint: bool = false,
        /// Whether one that stands has a shadow at its foot.
        shadow: bool = true,
        /// Whether its pixels are blended as it is scaled, which suits painted art.
        smooth: bool = false,
        /// Cuts it into frames of this width and height in pixels, numbered row by row from 0.
        frame: Option<Point>,
        /// Animations by name, besides Aseprite's tags.
        animations: BTreeMap<Id, Clip> as (Shape::map(Clip::shape())) = {},
    }
}

record! {
    #[derive(PartialEq, Serialize)]
    pub(crate) struct Clip: Shorthand {
        /// The numbers of its frames, in order.
        frames: Vec<usize> as (Shape::list(Shape::Integer { min: 0, max: limits::IMAGE_FRAMES as u64 }, 1_000)),
        /// Frames a second.
        fps: f64 as (Shape::number(0.01, 1000.0, "")) = 10,
    }
}

impl Sprite {
    /// The image's frames and animations with those that this adds. `Err` is the field at fault, and why.
    pub fn sheet_of(&self, image: &Image) -> Result<Sheet, (&'static str, String)> {
        let mut sheet = match self.frame {
            Some(size) if size.fract() != Point::ZERO || size.min_element() < 1.0 => {
                return Err((
                    "frame",
                    "a frame's sides must be whole numbers of pixels, from 1 up".to_owned(),
                ));
            }
            Some(size) => Sheet::grid(image.pixels.size, [size.x as u32, size.y as u32])
                .map_err(|why| ("frame", why))?,
            None => image.sheet.clone(),
        };
        for (name, clip) in &self.animations {
            let added = sheet.add(name, &clip.frames, Some(1.0 / clip.fps), None);
            added.map_err(|why| ("animations", format!("in \"{name}\", {why}")))?;
        }
        match &self.animation {
            Some(name) if sheet.animation(name, 0.0).is_none() => {
                Err(("animation", format!("the image \"{}\" has no animation \"{name}\"", self.file)))
            }
            _ => Ok(sheet),
        }
    }
}

record! {
    #[derive(Default, PartialEq, Serialize)]
    pub(crate) struct WallFinish: Record {
        /// What they are drawn as. Left out: plain if they have a colour, an image or a height, or else as the theme draws them.
        look: Option<WallLook> as (WALL_LOOK),
        /// The colour of plain walls.
        color: Option<String> as (Shape::Color),
        /// An image that is repeated over their tops.
        image: Option<Arc<Sprite>> as (Sprite::shape()),
        /// An image that is repeated along their fronts. Left out: their tops', darker.
        face: Option<Arc<Sprite>> as (Sprite::shape()),
        /// How tall the front of a plain wall is drawn. Left out: 0.5 with a face, or else 0.
        height: Option<f64> as (WALL_HEIGHT),
    }
}

record! {
    #[derive(Default, PartialEq, Serialize)]
    pub(crate) struct Ground: Record {
        /// A plain colour.
        color: Option<String> as (Shape::Color),
        /// An image that is repeated over it.
        image: Option<Arc<Sprite>> as (Sprite::shape()),
    }
}

record! {
    #[derive(Default, PartialEq, Serialize)]
    pub(crate) struct Scenery: Record {
        /// The scale of every image that has no width. Left out: each is fitted to its thing.
        pixels_per_metre: Option<f64> as (Shape::number(0.01, 10_000.0, "")),
        /// The colour beyond the level's edge. Left out: the theme's surroundings.
        background: Option<String> as (Shape::Color),
        /// What lies under the floors.
        ground: Ground = {},
        /// The look of the grid's walls, and of each stone wall that gives none of its own.
        walls: WallFinish = {},
        /// Layers of tiles, which are drawn over the floors: the name of a file in assets/tilemaps.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tilemap: Option<Id>,
    }
}
