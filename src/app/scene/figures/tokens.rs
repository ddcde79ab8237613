//! Figures that are not dolls: plain shapes, a barrel, grass and a ghost.

use macroquad::prelude::{Color, WHITE};

use super::{colors::THREAT, figure::Figure};
use crate::{
    app::scene::{
        batch::{Batch, faded, mix, shaded},
        glyphs::Glyph,
        palette::INK,
        scatter::scatter,
    },
    geometry::{Point, Rect, direction},
    world::{Body, format::Look},
};

impl Look {
    pub(super) fn is_token(self) -> bool {
        !matches!(
            self,
            Self::Beast
                | Self::Samurai
                | Self::Ninja
                | Self::Archer
                | Self::Fox
                | Self::Shrine
                | Self::Banner
                | Self::Hare
        )
    }
}

/// `now` is in ticks.
pub(super) fn draw(batch: &mut Batch, figure: &Figure, color: Color, now: f64) {
    let Figure { body, at, .. } = *figure;
    let radius = body.radius().max(1.5 * batch.pixel);
    let color = if body.is_alive() { color } else { faded(mix(color, INK, 0.6), 0.6) };
    let rim = (0.12 * radius).min(0.05).max(batch.pixel);
    match figure.look {
        Look::Disc if !body.traits.solid => {
            batch.shine(at, 2.6 * radius, faded(color, 0.3));
            batch.disc(at, radius, color);
        }
        Look::Disc => {
            batch.pool(at + Point::new(0.2, 0.35) * radius, 1.5 * radius, faded(INK, 0.7));
            batch.disc(at, radius + rim, INK);
            batch.disc(at, radius, shaded(color, 0.8));
            batch.disc(at - 0.1 * radius, 0.84 * radius, color);
            batch.disc(at - 0.36 * radius, 0.22 * radius, mix(color, WHITE, 0.6));
        }
        Look::Square => {
            let square = |half: f64| Rect::around([at]).grown(half).corners();
            batch.smooth(&square(0.92 * radius + rim), faded(INK, if body.traits.solid { 1.0 } else { 0.3 }));
            batch.smooth(&square(0.92 * radius), shaded(color, 0.8));
            batch.smooth(&square(0.74 * radius), color);
        }
        Look::Triangle => Glyph::Triangle(figure.pose.facing).draw(batch, at, radius, color, INK),
        Look::Diamond => Glyph::Diamond.draw(batch, at, radius, color, INK),
        Look::Marker => marker(batch, figure, radius, color),
        Look::Barrel => barrel(batch, at, radius, color),
        Look::Grass => grass(batch, body, at, radius, color, now),
        Look::Ghost => ghost(batch, body, at, radius, color, now),
        _ => {}
    }
}

/// The plain theme's body: just its size, with a pointer for its facing and a rim for its side.
fn marker(batch: &mut Batch, figure: &Figure, radius: f64, color: Color) {
    let (Figure { body, at, .. }, facing) = (*figure, figure.pose.facing);
    if !body.is_alive() {
        for way in [direction(45.0) * radius, direction(135.0) * radius] {
            batch.stroke(at - way, at + way, 0.35 * radius, mix(color, WHITE, 0.2));
        }
        return;
    }
    let rim = match figure.is_friend {
        _ if figure.is_neutral => INK,
        true => WHITE,
        false => THREAT,
    };
    let radius = radius * (1.0 - 0.2 * figure.pose.crouching);
    let (glyph, shade) =
        (if body.traits.fixed { Glyph::Square } else { Glyph::Disc }, if body.is_lit() { 1.0 } else { 0.6 });
    if figure.is_player {
        batch.arc(at, 1.4 * radius, 0.0, 360.0, faded(WHITE, 0.8));
    }
    glyph.draw(batch, at, 0.9 * radius, shaded(color, shade), rim);
    if !body.traits.fixed && !body.is_loose() && figure.detail > 1 {
        let corner = |turn: f64, reach: f64| at + direction(facing + turn) * reach * radius;
        batch.smooth(&[corner(0.0, 0.85), corner(75.0, 0.45), corner(-75.0, 0.45)], faded(INK, 0.8));
    }
}

fn barrel(batch: &mut Batch, at: Point, radius: f64, color: Color) {
    let place = |y: f64| at + Point::Y * y * radius;
    batch.pool(place(0.5) + Point::X * 0.2 * radius, 1.6 * radius, faded(INK, 0.8));
    for (rim, paint) in [(0.04, INK), (0.0, shaded(color, 0.75))] {
        batch.oval(place(0.35), Point::X * (radius + rim), 0.6 * radius + rim, paint);
        batch.line(place(0.35), place(-0.85), 2.0 * (radius + rim), paint);
        batch.oval(place(-0.85), Point::X * (radius + rim), 0.6 * radius + rim, paint);
    }
    for hoop in [-0.05, 0.5] {
        batch.curve(place(hoop - 1.3), 1.62 * radius, [52.0, 76.0], 0.13 * radius, mix(color, INK, 0.7));
    }
    batch.oval(place(-0.85), Point::X * 0.84 * radius, 0.47 * radius, color);
    batch.oval(
        place(-0.85) + Point::X * 0.35 * radius,
        Point::X * 0.16 * radius,
        0.1 * radius,
        mix(color, INK, 0.7),
    );
}

/// It is as tall as it is healthy.
fn grass(batch: &mut Batch, body: &Body, at: Point, radius: f64, color: Color, now: f64) {
    let height = (0.7 + 1.3 * body.health / body.traits.health) * radius;
    for blade in -2..=2 {
        let chance = scatter(blade, (97.0 * (body.home.x + 31.0 * body.home.y)) as i64, 0);
        let foot = at + Point::new(0.3 * blade as f64, 0.5) * radius;
        let lean = 15.0 * blade as f64 + 6.0 * (0.03 * now + at.x).sin();
        let (tip, half) =
            (foot + direction(lean - 90.0) * height * (0.7 + 0.4 * chance), Point::X * 0.17 * radius);
        batch.fan([
            (foot - half, shaded(color, 0.6)),
            (foot + half, shaded(color, 0.6)),
            (tip, shaded(color, 1.1)),
        ]);
    }
}

fn ghost(batch: &mut Batch, body: &Body, at: Point, radius: f64, color: Color, now: f64) {
    let at = at + Point::Y * 0.08 * radius * (0.12 * now + body.home.x).sin();
    let place = |x: f64, y: f64| at + Point::new(x, y) * radius;
    let ahead = direction(body.facing);
    batch.shine(at, 2.4 * radius, faded(color, 0.3));
    // A flame with a trail, which streams out behind it.
    for (rim, paint) in [(0.04, faded(INK, 0.8)), (0.0, color)] {
        for wisp in 1..=3 {
            let (wisp, sway) = (f64::from(wisp), (0.2 * now - f64::from(wisp)).sin());
            let centre = at + (ahead.perp() * 0.1 * sway - ahead * 0.42 - Point::Y * 0.16) * wisp * radius;
            batch.disc(centre, (0.95 - 0.24 * wisp) * radius + rim, paint);
        }
        batch.disc(at, radius + rim, paint);
    }
    for side in [-0.36, 0.36] {
        let eye = place(side, -0.1) + ahead * 0.3 * radius;
        batch.oval(eye, Point::X * 0.17 * radius, 0.28 * radius, INK);
        batch.disc(eye - Point::Y * 0.1 * radius, 0.07 * radius, WHITE);
    }
}
