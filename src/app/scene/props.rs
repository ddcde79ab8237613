//! Zones, pots, items and stones.

use macroquad::prelude::{Color, WHITE};

use super::{
    batch::{Batch, faded, mix, shaded},
    palette::{BRASS, INK, STONE, color_named},
    scatter::scatter,
    shapes::Capsule,
    sparks::taken,
};
use crate::{
    geometry::{Point, Polygon, Rect, Segment, direction},
    world::{PropPlan, Stage},
};

/// What is carried or in the air. `now` is in ticks. `carried` draws a prop at a place.
pub(super) fn draw_high(
    batch: &mut Batch,
    stage: &Stage,
    now: f64,
    blend: f64,
    mut carried: impl FnMut(&mut Batch, u32, Point),
) {
    let visible = batch.visible.grown(2.0);
    for (index, plan, prop) in stage.props() {
        let carrier = prop.carrier.map(|body| &stage.bodies[body as usize]);
        let Some(body) = carrier.filter(|body| visible.contains(body.at)) else { continue };
        let place = body.carrying.iter().position(|&item| item == index).unwrap_or(0) as f64;
        let offset =
            direction(body.facing + 150.0 + 55.0 * place) * (body.radius() + 0.25) - Point::Y * body.radius();
        let at = body.was_at.lerp(body.at, blend) + offset;
        taken(batch, prop, at, color_named(&plan.color), now);
        carried(batch, index, at);
    }
    for stone in stage.stones.iter().filter(|stone| visible.contains(stone.at)) {
        let (at, length) = (stone.was_at.lerp(stone.at, blend), stone.from.distance(stone.to).max(0.01));
        let share = stone.from.distance(at) / length;
        let lifted = at - Point::Y * share * (1.0 - share) * length.min(10.0) * 0.3;
        batch.pool(at, 0.2, INK);
        batch.line(lifted, lifted + (at.move_towards(stone.from, 0.7) - at), 0.04, faded(WHITE, 0.4));
        batch.disc(lifted, 0.1, WHITE);
    }
}

/// Roped off, with paper streamers.
pub(super) fn zone(batch: &mut Batch, shape: &Polygon, color: Color) {
    for triangle in shape.triangles() {
        batch.flat(triangle, faded(color, 0.08));
    }
    for edge in Segment::around(shape.corners()) {
        batch.fade(edge.a, edge.b, edge.direction().perp() * 0.35, faded(color, 0.3));
        batch.stroke(edge.a, edge.b, 0.05, mix(color, BRASS, 0.5));
        let count = edge.a.distance(edge.b).clamp(1.0, 64.0).round();
        for at in (0..count as u32).map(|paper| edge.a.lerp(edge.b, (f64::from(paper) + 0.5) / count)) {
            batch.line(at, at + Point::new(0.04, 0.12), 0.07, faded(WHITE, 0.8));
            batch.line(at + Point::new(-0.03, 0.1), at + Point::new(0.01, 0.22), 0.07, faded(WHITE, 0.8));
        }
        batch.disc(edge.a, 0.09, color);
    }
}

pub(super) fn torii(batch: &mut Batch, Rect { min, max }: Rect, color: Color) {
    let size = ((max - min).min_element() * 0.36).min(1.0);
    let place = |x: f64, y: f64| min.midpoint(max) + Point::new(x, y - 0.3) * size;
    for x in [-0.66, 0.66] {
        batch.pool(place(x + 0.1, 0.75), 0.45 * size, INK);
    }
    for (rim, paint) in [(0.07, INK), (0.0, color)] {
        for side in [-1.0, 1.0] {
            batch.stroke(
                place(0.56 * side, -0.8),
                place(0.66 * side, 0.7),
                0.18 * size + rim,
                shaded(paint, 0.9 - 0.1 * side),
            );
            batch.stroke(place(0.0, -0.8), place(0.95 * side, -0.85), 0.17 * size + rim, paint);
        }
        batch.stroke(place(-0.88, -0.38), place(0.88, -0.38), 0.12 * size + rim, paint);
        batch.stroke(place(0.0, -0.8), place(0.0, -0.38), 0.14 * size + rim, paint);
    }
    for side in [-1.0, 1.0] {
        for [from, to] in [
            [place(0.0, -0.93), place(0.8 * side, -0.98)],
            [place(0.8 * side, -0.98), place(1.15 * side, -1.1)],
        ] {
            batch.stroke(from, to, 0.15 * size, mix(INK, STONE, 0.3));
        }
        batch.stroke(place(0.645 * side, 0.56), place(0.66 * side, 0.7), 0.22 * size, mix(INK, STONE, 0.2));
    }
}

pub(super) fn pot(batch: &mut Batch, at: Point, radius: f64, color: Color) {
    let place = |x: f64, y: f64| at + Point::new(x, y) * radius;
    batch.pool(place(0.2, 0.7), 1.6 * radius, faded(INK, 0.8));
    for (rim, paint) in [(0.035, INK), (0.0, color)] {
        let ends = [(place(0.0, -0.2), radius + rim), (place(0.0, 0.4), 0.62 * radius + rim)];
        batch.capsule(Capsule { ends, squash: 0.9 }, paint, 0.35);
        batch.oval(
            place(0.0, -0.95),
            Point::X * (0.6 * radius + rim),
            0.34 * radius + rim,
            shaded(paint, 1.25),
        );
    }
    batch.oval(place(0.0, -0.95), Point::X * 0.42 * radius, 0.2 * radius, mix(color, INK, 0.85));
    batch.curve(place(0.0, -1.7), 1.7 * radius, [58.0, 64.0], 0.16 * radius, mix(color, INK, 0.5));
}

pub(super) fn shards(batch: &mut Batch, index: u32, at: Point, color: Color) {
    for shard in 0..7 {
        let chance = |salt| scatter(shard, index.into(), salt);
        let centre = at + direction(51.0 * shard as f64) * (0.1 + 0.35 * chance(0));
        let corners = [0.0, 130.0, 220.0].map(|turn| centre + direction(turn + 360.0 * chance(1)) * 0.12);
        batch.smooth(&corners, mix(mix(color, STONE, 0.5), INK, 0.2 + 0.4 * chance(2)));
    }
}

/// It hovers over its shadow.
pub(super) fn lying_item(batch: &mut Batch, plan: &PropPlan, at: Point, now: f64) {
    batch.pool(at + Point::Y * 0.3, 0.4, faded(INK, 0.8));
    item(batch, plan, at + Point::Y * 0.05 * ((now * 0.05).sin() - 2.0), 1.0, now);
}

/// A cut gem that twinkles.
pub(super) fn item(batch: &mut Batch, plan: &PropPlan, at: Point, scale: f64, now: f64) {
    let (color, size) = (color_named(&plan.color), 0.3 * scale);
    if plan.kind.stands_out() {
        batch.shine(at, size * (4.0 + 0.4 * (now * 0.07).sin()), faded(color, 0.45));
    }
    let diamond =
        |size: f64| [Point::X * 0.8, Point::Y, Point::X * -0.8, -Point::Y].map(|corner| at + corner * size);
    batch.smooth(&diamond(size + 0.07), INK);
    let corners = diamond(size);
    batch.smooth(&corners, color);
    batch.flat([at, corners[2], corners[3]], mix(color, WHITE, 0.7));
    batch.flat([at, corners[0], corners[1]], mix(color, INK, 0.35));
    let (glint, reach) = (at - 0.4 * size, size * (now * 0.06).sin().powi(9));
    for way in [Point::X, Point::Y].into_iter().filter(|_| reach > 0.02) {
        batch.stroke(glint - way * reach, glint + way * reach, 0.035, WHITE);
    }
}
