//! Buttons, levers, plates, tripwires, crates, alarms, emitters and spawners. `on` is how far one has moved from off to on.

use macroquad::prelude::{Color, WHITE};

use super::{
    batch::{Batch, faded, mix},
    blocks::block,
    palette::{BRASS, INK, MOONLIGHT, STONE, WOOD},
};
use crate::{
    geometry::{Point, Polygon, Rect, Segment, direction},
    world::Prop,
};

fn oblong(at: Point, half: Point) -> [Point; 4] {
    Rect { min: at - half, max: at + half }.corners()
}

/// A slab of stone with a dark edge, for something to be set in.
fn plinth(batch: &mut Batch, at: Point, half: Point) {
    batch.pool(at + Point::new(0.08, half.y + 0.1), 1.8 * half.x, faded(INK, 0.7));
    block(batch, at + Point::Y * 0.14, half, mix(STONE, INK, 0.55));
    block(batch, at, half, mix(STONE, INK, 0.15));
}

/// It stands proud while it is off, and is sunk and haloed while it is on.
pub(super) fn button(batch: &mut Batch, at: Point, color: Color, on: f64) {
    plinth(batch, at, Point::new(0.3, 0.25));
    batch.shine(at, 0.9, faded(color, 0.6 * on));
    let top = at - Point::Y * 0.11 * (1.0 - on);
    batch.stroke(at, top, 0.46, INK);
    batch.stroke(at, top, 0.38, mix(color, INK, 0.55));
    batch.disc(top, 0.19, mix(color, WHITE, 0.55 * on));
    batch.disc(top - 0.06, 0.05, faded(WHITE, 0.5));
    batch.arc(at, 0.48, 0.0, 360.0, faded(mix(color, WHITE, 0.5), on));
}

/// Left is off, and right is on.
pub(super) fn lever(batch: &mut Batch, at: Point, color: Color, on: f64) {
    plinth(batch, at, Point::new(0.36, 0.22));
    batch.line(at - Point::X * 0.25, at + Point::X * 0.25, 0.09, INK);
    let knob = at + direction(215.0 + 110.0 * on) * 0.58;
    batch.shine(knob, 0.7, faded(color, 0.7 * on));
    batch.line(at, knob, 0.14, INK);
    batch.line(at, knob, 0.07, mix(STONE, WHITE, 0.4));
    batch.disc(at, 0.09, BRASS);
    batch.disc(knob, 0.17, INK);
    batch.disc(knob, 0.13, mix(mix(color, INK, 0.35), mix(color, WHITE, 0.5), on));
}

/// Its diamond is hollow until it is pressed.
pub(super) fn plate(batch: &mut Batch, shape: &Polygon, color: Color, on: f64) {
    let Rect { min, max } = shape.bounds();
    let (middle, size) = (min.midpoint(max), ((max - min).min_element() * 0.3).min(0.6));
    batch.shine(middle, min.distance(max) * 0.85, faded(color, 0.6 * on));
    let face = mix(mix(STONE, INK, 0.35), color, 0.1 + 0.35 * on);
    for triangle in shape.triangles() {
        batch.flat(triangle, face);
    }
    let line = mix(color, WHITE, 0.1 + 0.5 * on);
    for edge in Segment::around(shape.corners()) {
        // Its bevel faces the moon while it is raised, and the other way once it has sunk.
        let inward = edge.direction().perp();
        let light = inward.dot(MOONLIGHT) * (1.0 - 2.0 * on);
        let bevel = faded(if light > 0.0 { WHITE } else { INK }, 0.6 * light.abs());
        batch.fade(edge.a, edge.b, inward * 0.6 * size, bevel);
    }
    for edge in Segment::around(shape.corners()) {
        batch.stroke(edge.a, edge.b, 0.07, INK);
    }
    if shape.contains(middle) {
        let diamond = [0.0, 90.0, 180.0, 270.0].map(|turn| middle + direction(turn) * size);
        for edge in Segment::around(&diamond) {
            batch.line(edge.a, edge.b, 0.05, line);
        }
        batch.smooth(&diamond, faded(line, on));
    }
}

/// A cord between two pegs, hung with little bells.
pub(super) fn tripwire(batch: &mut Batch, [a, b]: [Point; 2], color: Color, on: f64, now: f64) {
    let shake = (b - a).perp().normalize_or_zero() * 0.09 * on * (now * 1.3).sin();
    let place = |share: f64| a.lerp(b, share) + shake * (1.0 - (2.0 * share - 1.0).abs());
    for end in [a, b] {
        batch.line(end, place(0.5), 0.16, faded(color, 0.35 * on));
        batch.line(end, place(0.5), 0.035, mix(color, WHITE, 0.6 * on));
    }
    let bells = a.distance(b).clamp(1.0, 64.0) as u32;
    for bell in 1..=bells {
        batch.disc(place(f64::from(bell) / f64::from(bells + 1)), 0.06, BRASS);
    }
    for end in [a, b] {
        batch.disc(end, 0.13, INK);
        batch.disc(end, 0.09, mix(WOOD, WHITE, 0.25));
    }
}

/// It swings after each stroke.
pub(super) fn gong(batch: &mut Batch, prop: &Prop, color: Color, on: f64, now: f64) {
    let struck = prop.active.map_or(0.0, |tick| (1.0 - (now + 1.0 - tick as f64) / 40.0).clamp(0.0, 1.0));
    let at = prop.at + Point::X * 0.06 * struck * (now * 0.9).sin();
    batch.shine(prop.at, 1.5, faded(Color::from_hex(0xe2574c), on * (0.45 + 0.45 * struck)));
    let corner = |x: f64, y: f64| prop.at + Point::new(x, y);
    for (width, paint) in [(0.16, INK), (0.09, mix(WOOD, WHITE, 0.12))] {
        for side in [-0.48, 0.48] {
            batch.line(corner(side, -0.5), corner(side, 0.42), width, paint);
        }
        batch.line(corner(-0.64, -0.5), corner(0.64, -0.5), width, paint);
    }
    batch.line(corner(0.0, -0.5), at, 0.04, STONE);
    batch.disc(at, 0.37, INK);
    batch.disc(at, 0.33, mix(color, WHITE, 0.6 * struck));
    batch.disc(at, 0.24, mix(color, INK, 0.3));
    batch.disc(at, 0.1, mix(color, WHITE, 0.4));
}

pub(super) fn brazier(batch: &mut Batch, at: Point, color: Color, on: f64) {
    for leg in [90.0, 210.0, 330.0] {
        batch.line(at, at + direction(leg) * 0.36, 0.09, mix(STONE, INK, 0.35));
    }
    batch.disc(at, 0.27, INK);
    batch.disc(at, 0.23, mix(STONE, INK, 0.2));
    batch.disc(at, 0.15, mix(mix(color, INK, 0.55), WHITE, 0.7 * on));
    batch.shine(at, 0.8, faded(color, 0.7 * on));
}

/// A summoning circle, which turns while it is on.
pub(super) fn sigil(batch: &mut Batch, at: Point, color: Color, on: f64, now: f64) {
    let paint = faded(color, 0.55 + 0.45 * on);
    batch.disc(at, 0.85, faded(INK, 0.45));
    batch.shine(at, 1.4, faded(color, 0.15 + 0.5 * on));
    batch.arc(at, 0.85, 0.0, 360.0, paint);
    batch.arc(at, 0.7, 0.0, 360.0, paint);
    let turn = if on > 0.0 { now * 1.5 } else { 0.0 } - 90.0;
    let star = [0.0, 1.0, 2.0, 3.0, 4.0].map(|point| at + direction(turn + 144.0 * point) * 0.7);
    for edge in Segment::around(&star) {
        batch.line(edge.a, edge.b, 0.04, paint);
    }
}

pub(super) fn wooden_crate(batch: &mut Batch, at: Point, half: f64, color: Color) {
    batch.pool(at + Point::new(0.2, 0.9) * half, 1.9 * half, INK);
    block(batch, at + Point::Y * 0.2 * half, Point::splat(0.95 * half), mix(color, INK, 0.4));
    let at = at - Point::Y * 0.35 * half;
    let square = |half: f64| oblong(at, Point::splat(half));
    batch.smooth(&square(half), INK);
    batch.smooth(&square(half * 0.93), color);
    batch.smooth(&square(half * 0.7), mix(color, INK, 0.35));
    for seam in [-0.35, 0.0, 0.35] {
        let end = |y: f64| at + Point::new(seam, y) * half;
        batch.line(end(-0.7), end(0.7), 0.02, mix(color, INK, 0.65));
    }
    let [a, _, c, _] = square(half * 0.72);
    batch.line(a, c, half * 0.26, color);
    for nail in square(half * 0.81) {
        batch.disc(nail, half * 0.05, mix(color, INK, 0.7));
    }
}
