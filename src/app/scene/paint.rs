//! What covers a floor or a wall: a plain colour or a repeated image, under the light map.

use std::sync::Arc;

use macroquad::prelude::{Color, WHITE};

use super::{
    art::{Art, Pattern},
    atlas::Spot,
    batch::{Batch, shaded},
    sprites::{choose, fixed, scale_of},
    studio::Brush,
};
use crate::{geometry::Point, world::format::Sprite};

#[derive(Clone)]
pub(super) enum Paint {
    Color(Color),
    /// In squares of a metre, by which distances can be judged.
    Squared(Color),
    Image(Arc<Sprite>, Color),
}

impl Paint {
    /// `color` is the image's too, if that takes a tint.
    pub fn new(image: Option<&Arc<Sprite>>, color: Color) -> Self {
        match image {
            Some(sprite) => Self::Image(sprite.clone(), if sprite.tint { color } else { WHITE }),
            None => Self::Color(color),
        }
    }

    /// As it is after `clock` seconds.
    pub fn coat(&self, art: &mut Art, clock: f64) -> Coat {
        let (picture, color) = match self {
            Self::Color(color) => (art.pattern(Pattern::Blank), *color),
            Self::Squared(color) => (art.pattern(Pattern::Squares), *color),
            Self::Image(sprite, color) => (art.picture(sprite), *color),
        };
        let sprite = if let Self::Image(sprite, _) = self { Some(&**sprite) } else { None };
        let (frame, _) = choose(&picture.sheet, &[sprite.and_then(|it| fixed(it, clock))], 0.0, clock);
        let scale = sprite.map_or(1.0, |sprite| scale_of(art, sprite, &picture, frame, 1.0));
        let rect = [frame.rect[0], frame.rect[1], frame.rect[2].max(1), frame.rect[3].max(1)];
        let size = Point::new(rect[2].into(), rect[3].into()) * scale;
        Coat { spot: picture.spot, rect, size, color: if picture.is_stand_in { WHITE } else { color } }
    }
}

/// A paint that is ready to draw with.
#[derive(Clone, Copy)]
pub(super) struct Coat {
    spot: Spot,
    rect: [u32; 4],
    /// The metres after which it repeats.
    size: Point,
    color: Color,
}

/// A corner of a painted shape.
#[derive(Clone, Copy)]
pub(super) struct Daub {
    pub at: Point,
    /// Its place on the paint, in metres.
    pub on_paint: Point,
    /// The place on the ground whose light it takes.
    pub lit_as: Point,
}

impl Coat {
    pub fn shaded(self, light: f64) -> Self {
        Self { color: shaded(self.color, light), ..self }
    }

    /// A convex shape. `lift` is how much of the dark it makes up for.
    pub fn fill<const N: usize>(&self, batch: &mut Batch, corners: [Daub; N], lift: f32) {
        let (Spot { texture, side, corner }, [x, y, width, height]) = (self.spot, self.rect);
        // Each pair is below 2^24, so a float holds it exactly. The vertex shader takes them apart.
        let pack = |high: u32, low: u32| (high * 4096 + low) as f32;
        let frame = [pack(corner[0] + x, corner[1] + y), pack(width - 1, height - 1)];
        // Whole repeats are dropped, as the card's floats are too coarse far from the origin.
        let repeats = (corners[0].on_paint / self.size).floor();
        let first = batch.begin(Brush::Repeat(texture, side));
        for Daub { at, on_paint, lit_as } in corners {
            let light = batch.on_light_map(lit_as);
            let extra = [light[0], light[1], frame[0], frame[1]];
            batch.corner(at, on_paint / self.size - repeats, self.color.with_alpha(lift), extra);
        }
        batch.end(first);
    }
}
