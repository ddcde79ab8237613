//! Projectiles and blasts.

use macroquad::prelude::{Color, WHITE};

use super::{
    art::Art,
    batch::{Batch, faded, mix},
    glyphs::Glyph,
    palette::{INK, color_named},
    sprites::{self, Placing},
};
use crate::{
    geometry::{Point, heading},
    images::Playhead,
    world::{Stage, format::ShotLook},
};

pub(super) const BLAST_TICKS: f64 = 22.0;
const FIRE: Color = Color::from_hex(0xff9a3c);

pub(super) fn draw(batch: &mut Batch, art: &mut Art, stage: &Stage, blend: f64) {
    let visible = batch.visible.grown(2.0);
    for shot in stage.shots.iter().filter(|shot| visible.contains(shot.at)) {
        let Some(projectile) = &shot.attack.projectile else { continue };
        let (at, color) = (shot.was_at.lerp(shot.at, blend), color_named(&projectile.color));
        let radius = projectile.radius.max(1.5 * batch.pixel);
        let facing = heading(shot.way);
        if let Some(sprite) = &projectile.image {
            let clock = at.distance(shot.from) / projectile.speed;
            let placing = Placing { facing, turns: true, lift: 1.0, ..Placing::new(at, 4.0 * radius, color) };
            let wishes = [sprites::fixed(sprite, clock), Some(("idle", Playhead::Looping(clock)))];
            sprites::draw(batch, art, sprite, placing, &wishes, clock);
            continue;
        }
        let glyph = match projectile.look.unwrap_or(ShotLook::Bolt) {
            ShotLook::Bolt => None,
            ShotLook::Arrow => {
                arrow(batch, at, shot.way, radius, color);
                continue;
            }
            ShotLook::Disc => Some(Glyph::Disc),
            ShotLook::Square => Some(Glyph::Square),
            ShotLook::Triangle => Some(Glyph::Triangle(facing)),
            ShotLook::Diamond => Some(Glyph::Diamond),
            ShotLook::None => continue,
        };
        if let Some(glyph) = glyph {
            glyph.draw(batch, at, radius, color, INK);
            continue;
        }
        let tail = at.move_towards(shot.from, (0.035 * projectile.speed).min(2.0));
        batch.shine(at, 4.0 * radius, faded(color, 0.45));
        batch.stroke(tail, at, 1.1 * radius, faded(color, 0.5));
        batch.disc(at, radius, color);
        batch.disc(at, 0.55 * radius, mix(color, WHITE, 0.8));
    }
}

/// Its head is `at`. It glows, so that it can be dodged at night.
fn arrow(batch: &mut Batch, at: Point, way: Point, radius: f64, color: Color) {
    let (nock, width) = (at - way * 0.95, (0.4 * radius).max(1.5 * batch.pixel));
    batch.shine(at - way * 0.3, 4.0 * radius, faded(color, 0.4));
    batch.stroke(nock, at, width, mix(color, WHITE, 0.6));
    for side in [-1.0, 1.0] {
        let aside = way.perp() * side * 0.11;
        batch.stroke(at, at - way * 0.22 + aside, width, WHITE);
        batch.stroke(nock + way * 0.2, nock + aside, width, color);
    }
}

/// `age` goes from 0 to 1. The ring stops where the harm does.
pub(super) fn blast(batch: &mut Batch, at: Point, radius: f64, age: f64) {
    let (reach, left) = (radius * (1.0 - (1.0 - age).powi(5)), 1.0 - age);
    batch.shine(at, 1.4 * radius, faded(FIRE, 0.9 * left * left));
    batch.band(
        at,
        [(reach * age, faded(FIRE, 0.0)), (reach, faded(mix(WHITE, FIRE, 3.0 * age), 0.8 * left))],
        0.0,
        360.0,
    );
    batch.disc(at, 0.5 * reach * left.powi(3), faded(WHITE, left));
}
