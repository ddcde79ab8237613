//! Draws a frame of an image at a thing's place.

use macroquad::prelude::{Color, WHITE};

use super::{
    art::{Art, Picture},
    batch::{Batch, faded},
    palette::INK,
    studio::Brush,
};
use crate::{
    geometry::{Point, Rect, direction},
    images::{Frame, Playhead, Sheet},
    world::format::Sprite,
};

/// An animation that would suit, if the sheet has it.
pub(super) type Wish<'a> = (&'a str, Playhead);

/// What a thing asks of its image.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub at: Point,
    /// In metres, for an image that has no scale.
    pub width: f64,
    /// In degrees.
    pub facing: f64,
    /// Whether it is rotated to that, unless its sprite says.
    pub turns: bool,
    /// Degrees that it has toppled by.
    pub tilt: f64,
    /// The thing's own.
    pub color: Color,
    /// What it is multiplied by.
    pub shade: Color,
    /// From 0 to 1: how much of the dark it makes up for, and how white it flashes.
    pub lift: f32,
    pub flash: f64,
    pub stands: bool,
}

impl Placing {
    pub fn new(at: Point, width: f64, color: Color) -> Self {
        Self {
            at,
            width,
            facing: 0.0,
            turns: false,
            tilt: 0.0,
            color,
            shade: WHITE,
            lift: 0.3,
            flash: 0.0,
            stands: false,
        }
    }
}

/// The frame of the first wish that the sheet has, and whether it is mirrored. `clock` is in seconds.
pub(super) fn choose(sheet: &Sheet, wishes: &[Option<Wish>], facing: f64, clock: f64) -> (Frame, bool) {
    let grant = |&(name, playhead): &Wish| {
        sheet.animation(name, facing).map(|(animation, is_mirrored)| (animation.frame(playhead), is_mirrored))
    };
    wishes.iter().flatten().find_map(grant).unwrap_or_else(|| sheet.fallback(clock, facing))
}

/// The wish of a sprite that names its animation.
pub(super) fn fixed(sprite: &Sprite, clock: f64) -> Option<Wish<'_>> {
    Some((sprite.animation.as_deref()?, Playhead::Looping(clock)))
}

/// Metres to a pixel. `width` is what a frame is fitted to if nothing gives a scale.
pub(super) fn scale_of(art: &Art, sprite: &Sprite, picture: &Picture, frame: Frame, width: f64) -> f64 {
    let natural = art.pixels_per_metre.filter(|_| sprite.width.is_none() && !picture.is_stand_in);
    natural.map_or(sprite.width.unwrap_or(width) / f64::from(frame.size[0]), f64::recip)
}

/// `wishes` are in order of preference, and `clock` is in seconds.
pub(super) fn draw(
    batch: &mut Batch,
    art: &mut Art,
    sprite: &Sprite,
    placing: Placing,
    wishes: &[Option<Wish>],
    clock: f64,
) {
    let (picture, turns) = (art.picture(sprite), sprite.turns.unwrap_or(placing.turns));
    let (frame, is_mirrored) =
        choose(&picture.sheet, wishes, if turns { 0.0 } else { placing.facing }, clock);
    let is_stand_in = picture.is_stand_in;
    // A stand-in must be large enough to be noticed.
    let width = if is_stand_in { placing.width.max(0.4) } else { placing.width };
    let scale = scale_of(art, sprite, &picture, frame, width);
    let point = |[x, y]: [u32; 2]| Point::new(x.into(), y.into());
    let (size, [x, y, across, down]) = (point(frame.size), frame.rect);
    let middle = Point::new(size.x / 2.0, size.y - if turns { size.y } else { size.min_element() } / 2.0);
    let anchor = sprite.anchor.map_or(middle, |share| share * size);
    let flip = Point::new(if is_mirrored && sprite.mirrors { -scale } else { scale }, scale);
    let rotation = direction(placing.tilt + if turns { placing.facing } else { 0.0 });
    let part = Rect { min: Point::ZERO, max: point([across, down]) };
    let places =
        part.corners().map(|it| placing.at + rotation.rotate((it + point(frame.offset) - anchor) * flip));
    if across == 0 || down == 0 || !Rect::around(places).overlaps(batch.visible.grown(1.0)) {
        return;
    }
    if placing.stands && sprite.shadow {
        let foot = if turns { 0.0 } else { (size.y - anchor.y - 0.16 * size.x) * scale };
        batch.pool(placing.at + Point::Y * foot, 0.55 * size.x * scale, faded(INK, 0.6));
    }
    let (tint, shade) = (if sprite.tint && !is_stand_in { placing.color } else { WHITE }, placing.shade);
    let color = Color::from_vec(tint.to_vec() * shade.to_vec());
    let lift = if is_stand_in { 1.0 } else { placing.lift };
    // Its neighbours on the sheet must not bleed in.
    let inner = part.grown(if sprite.smooth { -0.5 } else { -0.01 });
    let origin = point(picture.spot.corner) + point([x, y]);
    let first = batch.begin(Brush::Sprite(picture.spot.texture));
    for (at, texel) in places.into_iter().zip(inner.corners()) {
        let uv = (origin + texel) / f64::from(picture.spot.side);
        // What stands is lit as a whole, as the senses have it. On what lies flat, the edge of a light shows.
        let light = batch.on_light_map(if placing.stands { placing.at } else { at });
        batch.corner(at, uv, color, [light[0], light[1], lift, -1.0 - placing.flash as f32]);
    }
    batch.end(first);
}
