//! Zones, doors, lanterns, pots, items and stones.

use macroquad::prelude::{Color, WHITE};

use super::{
    INK,
    batch::{Batch, faded, mix},
    color_named, scatter,
};
use crate::{
    geometry::{Point, Polygon, Rect, Segment, direction},
    sense::Light,
    world::{Prop, PropKind, PropPlan, Stage},
};

pub(super) const WOOD: Color = Color::from_hex(0x5a3526);
pub(super) const STONE: Color = Color::from_hex(0x8b93a8);
pub(super) const BRASS: Color = Color::from_hex(0xf2c66d);
/// A door takes this many ticks to slide on screen. To the senses it moves at once.
const SLIDE_TICKS: f64 = 7.0;

/// What lies under the bodies. `now` is in ticks.
pub(super) fn draw_low(batch: &mut Batch, stage: &Stage, now: f64) {
    let visible = batch.visible;
    for (index, plan, prop) in stage.props() {
        let color = color_named(&plan.color);
        match &plan.kind {
            PropKind::Zone { shape, label: Some(_), .. } if shape.bounds().overlaps(visible) => {
                zone(batch, shape, color)
            }
            _ if !visible.grown(plan.radius + 1.5).contains(prop.at) => {}
            PropKind::Door { shape, .. } => door(batch, shape, prop, color, now),
            PropKind::Light(Light::Lamp(_)) | PropKind::Breakable if prop.is_broken => {
                shards(batch, index, prop.at, color)
            }
            PropKind::Light(Light::Lamp(_)) => lantern(batch, prop, color, now + 17.0 * f64::from(index)),
            PropKind::Breakable => pot(batch, prop.at, plan.radius, color),
            PropKind::Item { .. } if prop.carrier.is_none() => item(batch, plan, prop.at, 1.0, now),
            _ => {}
        }
    }
}

/// What is carried or in the air.
pub(super) fn draw_high(batch: &mut Batch, stage: &Stage, now: f64, blend: f64) {
    for (index, plan, prop) in stage.props() {
        let Some(body) = prop.carrier.map(|body| &stage.bodies[body as usize]) else { continue };
        let place = body.carrying.iter().position(|&item| item == index).unwrap_or(0) as f64;
        let offset = direction(body.facing + 150.0 + 55.0 * place) * (body.radius() + 0.15);
        item(batch, plan, body.was_at.lerp(body.at, blend) + offset, 0.75, now);
    }
    for stone in &stage.stones {
        let (at, length) = (stone.was_at.lerp(stone.at, blend), stone.from.distance(stone.to).max(0.01));
        let share = stone.from.distance(at) / length;
        let lifted = at - Point::Y * share * (1.0 - share) * length.min(10.0) * 0.3;
        batch.disc(at, 0.08, faded(INK, 0.6));
        batch.line(lifted, lifted + (at.move_towards(stone.from, 0.7) - at), 0.04, faded(WHITE, 0.4));
        batch.disc(lifted, 0.1, WHITE);
    }
}

/// Marked with a torii.
fn zone(batch: &mut Batch, shape: &Polygon, color: Color) {
    shape.triangles().into_iter().for_each(|triangle| batch.flat(triangle, faded(color, 0.1)));
    Segment::around(shape.corners()).for_each(|edge| batch.line(edge.a, edge.b, 0.05, faded(color, 0.7)));
    let Rect { min, max } = shape.bounds();
    let place =
        |x: f64, y: f64| min.midpoint(max) + Point::new(x, y) * ((max - min).min_element() * 0.28).min(0.8);
    for side in [-1.0, 1.0] {
        batch.line(place(0.55 * side, -0.8), place(0.68 * side, 0.7), 0.14, color);
        batch.line(place(0.0, -0.8), place(0.8 * side, -0.84), 0.17, color);
        batch.line(place(0.78 * side, -0.84), place(1.12 * side, -0.98), 0.14, color);
    }
    batch.line(place(-0.85, -0.38), place(0.85, -0.38), 0.1, color);
}

/// Two paper screens that slide apart.
fn door(batch: &mut Batch, shape: &Polygon, prop: &Prop, color: Color, now: f64) {
    let moved = prop.changed.map_or(1.0, |tick| ((now + 1.0 - tick as f64) / SLIDE_TICKS).clamp(0.0, 1.0));
    let shut = if prop.on { 1.0 - moved } else { moved };
    let paper = if prop.is_locked || prop.is_wired { mix(WOOD, color, 0.25) } else { mix(color, INK, 0.2) };
    let triangles = shape.triangles();
    triangles.iter().for_each(|&triangle| batch.flat(triangle, faded(WOOD, 0.45)));
    if let &[a, b, c, d] = shape.corners() {
        let [a, b, c, d] = if a.distance(b) >= b.distance(c) { [a, b, c, d] } else { [b, c, d, a] };
        let across = |share: f64| [a.lerp(b, share), d.lerp(c, share)];
        for (frame, way) in [(0.0, 1.0), (1.0, -1.0)] {
            let width = 0.07 + 0.43 * shut;
            let ([p, q], [r, s]) = (across(frame), across(frame + way * width));
            batch.flat([p, r, s, q], paper);
            batch.line(p.midpoint(q), r.midpoint(s), 0.03, WOOD);
            for [from, to] in [[p, q], [r, s], [p, r], [q, s], across(frame + way * width / 2.0)] {
                batch.line(from, to, 0.05, WOOD);
            }
        }
    } else {
        triangles.iter().for_each(|&triangle| batch.flat(triangle, faded(paper, shut)));
        Segment::around(shape.corners()).for_each(|edge| batch.line(edge.a, edge.b, 0.05, WOOD));
    }
    if prop.is_wired && !prop.on {
        // A cog, where a lock would be.
        for spoke in [0.0, 45.0, 90.0, 135.0].map(|turn| direction(turn) * 0.25) {
            batch.line(prop.at - spoke, prop.at + spoke, 0.09, BRASS);
        }
        batch.disc(prop.at, 0.18, BRASS);
        batch.disc(prop.at, 0.08, INK);
    } else if prop.is_locked && !prop.on {
        batch.disc(prop.at, 0.19, BRASS);
        batch.disc(prop.at - Point::Y * 0.04, 0.06, INK);
        batch.line(prop.at, prop.at + Point::Y * 0.11, 0.05, INK);
    }
}

/// A six-sided stone lantern, seen from above.
fn lantern(batch: &mut Batch, prop: &Prop, color: Color, now: f64) {
    let hexagon =
        |radius: f64| [0, 1, 2, 3, 4, 5].map(|corner| prop.at + direction(60.0 * f64::from(corner)) * radius);
    if prop.on {
        batch.glow(prop.at, 1.1 + 0.06 * (now * 0.13).sin(), faded(color, 0.8));
    }
    batch.smooth(&hexagon(0.36), INK);
    batch.smooth(&hexagon(0.3), if prop.on { mix(color, WHITE, 0.55) } else { mix(STONE, INK, 0.5) });
    hexagon(0.32).into_iter().for_each(|corner| batch.line(prop.at, corner, 0.04, WOOD));
    batch.disc(prop.at, 0.09, WOOD);
}

fn pot(batch: &mut Batch, at: Point, radius: f64, color: Color) {
    batch.disc(at, radius + 0.04, INK);
    batch.disc(at, radius, color);
    batch.disc(at, 0.62 * radius, mix(color, WHITE, 0.25));
    batch.disc(at, 0.44 * radius, mix(color, INK, 0.8));
}

fn shards(batch: &mut Batch, index: u32, at: Point, color: Color) {
    for shard in 0..7 {
        let chance = |salt| scatter(shard, index.into(), salt);
        let centre = at + direction(51.0 * shard as f64) * (0.1 + 0.35 * chance(0));
        let corners = [0.0, 130.0, 220.0].map(|turn| centre + direction(turn + 360.0 * chance(1)) * 0.12);
        batch.smooth(&corners, mix(mix(color, STONE, 0.5), INK, 0.2 + 0.4 * chance(2)));
    }
}

/// A cut gem that twinkles.
fn item(batch: &mut Batch, plan: &PropPlan, at: Point, scale: f64, now: f64) {
    let (color, size) = (color_named(&plan.color), 0.3 * scale);
    if matches!(plan.kind, PropKind::Item { glows: true }) {
        batch.glow(at, size * (3.6 + 0.4 * (now * 0.07).sin()), faded(color, 0.6));
    }
    let diamond =
        |size: f64| [Point::X * 0.8, Point::Y, Point::X * -0.8, -Point::Y].map(|corner| at + corner * size);
    batch.smooth(&diamond(size + 0.07), INK);
    let corners = diamond(size);
    batch.smooth(&corners, color);
    batch.flat([at, corners[2], corners[3]], mix(color, WHITE, 0.7));
    batch.flat([at, corners[0], corners[1]], mix(color, INK, 0.35));
}
