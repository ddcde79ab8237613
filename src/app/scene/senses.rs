//! What agents can see and hear: cones and rings.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, Pin, faded, mix},
    cast::{Cast, is_foe},
    lights::Lights,
    studio::{Brush, Tile},
};
use crate::{
    geometry::{Point, Rect, direction},
    sense::{LIT, View},
    world::{SOUND_TICKS, Sound, SoundKind, Stage, World, guide::Hud},
};

const CALM: Color = Color::from_hex(0xb4ffe0);
const WARY: Color = Color::from_hex(0xffd24a);
const SURE: Color = Color::from_hex(0xff5548);
const RING: Color = Color::from_hex(0xdfe8ff);
/// More cones or rings than this would hide everything else.
const MOST: usize = 32;
/// Cones in a throng: those nearest the player, and with no player the one nearest the pointer.
const MOST_IN_THRONG: usize = 6;
/// Square metres. A few larger cones would wash the whole view in their colour, so they are only outlined.
const LARGEST_FILL: f64 = 160.0;
/// Rings that are shaped by walls, which takes a search for each part of each.
const MOST_SHAPED: usize = 8;

pub(super) fn awareness_color(awareness: f64) -> Color {
    if awareness < 0.3 { mix(CALM, WARY, awareness / 0.3) } else { mix(WARY, SURE, (awareness - 0.3) / 0.7) }
}

pub(super) fn draw_cones(
    batch: &mut Batch,
    world: &World,
    hud: &Hud,
    cast: &Cast,
    lights: &mut Lights,
    blend: f64,
) {
    let (stage, visible) = (&world.stage, batch.visible);
    let shows_all = hud.shows("all_cones");
    if !shows_all && !hud.shows("cones") {
        return;
    }
    let watchers = cast.near.iter().copied().filter(|&body| {
        let body = &stage.bodies[body as usize];
        // A squad shows its detection radius instead.
        !body.traits.sight.through_walls
            && body.squad.is_none()
            && body.traits.sight.range > 0.0
            && (shows_all || is_foe(body, world))
            && visible.distance(body.at) < body.traits.sight.range
    });
    // With nobody to hide from them, only the one at the pointer is of interest.
    let most = if !cast.is_throng && (shows_all || world.player.is_some()) {
        MOST
    } else if world.player.is_some() {
        MOST_IN_THRONG
    } else {
        1
    };
    let mut outlines = Vec::new();
    for (mind, body) in cast.nearest(watchers.collect(), most, world) {
        let view = View { origin: body.was_at.lerp(body.at, blend), ..body.view() };
        let color = awareness_color(mind.perception.awareness);
        let (mut whole, mut opacities) = (view, [0.36, 0.12]);
        if stage.map.terrain.ambient < LIT {
            let rim = view.rim(stage.opaque());
            lit_part_of_cone(batch, view, &rim, color, lights.lit_floor());
            // Over shadow there is only a faint outline, to tell which way the agent looks.
            outlines.push((view, rim, faded(color, 0.22)));
            // Only the near part sees into it.
            whole.range = body.traits.sight.shadow_range.min(view.range);
            opacities = [0.3, 0.46];
        }
        if whole.range > 0.0 {
            let rim = whole.rim(stage.opaque());
            let is_vast =
                whole.range * whole.range * body.traits.sight.angle.to_radians() / 2.0 > LARGEST_FILL;
            for pair in rim.windows(2).filter(|_| !is_vast) {
                fill(batch, [view.origin, pair[0], pair[1]], whole, color, opacities);
            }
            outlines.push((whole, rim, faded(color, if is_vast { 0.25 } else { 0.55 })));
        }
    }
    // After all the fills, which makes two draw calls.
    for (view, rim, color) in outlines {
        outline(batch, view, &rim, color);
    }
}

fn fill(
    batch: &mut Batch,
    corners: impl IntoIterator<Item = Point>,
    view: View,
    color: Color,
    [near, far]: [f64; 2],
) {
    let origin = (view.origin / Tile::Hatch.metres()).floor();
    let pin = |at: Point| {
        let opacity = near + (far - near) * at.distance(view.origin) / view.range;
        Pin::new(at, at / Tile::Hatch.metres() - origin, faded(color, opacity))
    };
    batch.textured(Brush::Plain(Tile::Hatch), corners.into_iter().map(pin));
}

fn lit_part_of_cone(batch: &mut Batch, view: View, rim: &[Point], color: Color, lit: &[(Rect, [Point; 3])]) {
    let bounds = Rect::around(rim.iter().copied().chain([view.origin]));
    let nearby: Vec<_> = lit.iter().filter(|(around, _)| around.overlaps(bounds)).collect();
    for pair in rim.windows(2) {
        let wedge = [view.origin, pair[0], pair[1]];
        let bounds = Rect::around(wedge);
        for (_, triangle) in nearby.iter().filter(|(around, _)| around.overlaps(bounds)) {
            fill(batch, overlap(wedge, *triangle), view, color, [0.46, 0.26]);
        }
    }
}

/// The corners of what two triangles share.
fn overlap(triangle: [Point; 3], [a, b, c]: [Point; 3]) -> Vec<Point> {
    let inward = (b - a).perp_dot(c - a).signum();
    [(a, b), (b, c), (c, a)].into_iter().fold(triangle.to_vec(), |corners, (from, to)| {
        let depth = |at: Point| (to - from).perp_dot(at - from) * inward;
        let mut kept = Vec::new();
        for (&here, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (near, far) = (depth(here), depth(next));
            kept.extend((near > 0.0).then_some(here));
            kept.extend(((near > 0.0) != (far > 0.0)).then(|| here.lerp(next, near / (near - far))));
        }
        kept
    })
}

fn outline(batch: &mut Batch, view: View, rim: &[Point], color: Color) {
    for pair in rim.windows(2) {
        batch.line(pair[0], pair[1], batch.pixel, color);
    }
    for &side in rim.first().into_iter().chain(rim.last()).filter(|_| !view.cone.is_full()) {
        batch.line(view.origin, side, batch.pixel, color);
    }
}

/// `now` is in ticks.
pub(super) fn draw_sounds(batch: &mut Batch, world: &World, cast: &Cast, now: f64) {
    let (stage, visible) = (&world.stage, batch.visible);
    let player = world.player.as_ref().map(|player| player.body);
    if !cast.is_overheard() || (cast.is_throng && player.is_none()) {
        return;
    }
    let stands_out = |sound: &Sound| !cast.is_throng || sound.source == player || sound.source.is_none();
    let sounds = stage
        .sounds
        .iter()
        .rev()
        .filter(|sound| stands_out(sound) && visible.distance(sound.at) < sound.radius);
    let mut shaped = 0;
    for sound in sounds.take(MOST) {
        if sound.source != player && !matches!(sound.kind, SoundKind::Step(_)) {
            shaped += 1;
            if shaped > MOST_SHAPED {
                continue;
            }
        }
        let age = ((now + 1.0 - sound.tick as f64) / SOUND_TICKS as f64).clamp(0.0, 1.0);
        let spread = 1.0 - (1.0 - age).powi(4);
        match sound.kind {
            // At their full size, the steps of a whole watch would bury the player's own.
            SoundKind::Step(_) if sound.source != player => {
                batch.arc(sound.at, 0.16 * sound.radius * spread, 0.0, 360.0, faded(RING, 0.3 * (1.0 - age)));
            }
            SoundKind::Step(_) => ring(batch, sound, spread, stage, faded(RING, 0.55 * (1.0 - age))),
            SoundKind::Call(_) | SoundKind::Alarm => {
                ring(batch, sound, spread, stage, faded(SURE, 1.0 - age * age))
            }
            _ => ring(batch, sound, spread, stage, faded(RING, 1.0 - age * age)),
        }
    }
}

/// It is faint wherever walls keep the sound from reaching.
fn ring(batch: &mut Batch, sound: &Sound, spread: f64, stage: &Stage, color: Color) {
    const ARCS: u32 = 36;
    let (radius, sweep) = (sound.radius * spread, 360.0 / f64::from(ARCS));
    for from in (0..ARCS).map(|arc| sweep * f64::from(arc)) {
        let middle = sound.at + direction(from + sweep / 2.0) * radius * 0.9;
        if batch.visible.distance(middle) < 0.2 * radius + 0.1 {
            let is_heard = stage.acoustics().carries(sound.at, sound.radius, middle);
            batch.arc(sound.at, radius, from, sweep, faded(color, if is_heard { 1.0 } else { 0.12 }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_triangles_share_the_same_area_whichever_way_they_are_wound() {
        let area = |other: [[f64; 2]; 3]| {
            let corners =
                overlap([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]].map(Point::from), other.map(Point::from));
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            sides.map(|(a, b)| a.perp_dot(*b)).sum::<f64>().abs() / 2.0
        };
        assert_eq!(area([[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]]), 4.0);
        assert_eq!(area([[0.0, 0.0], [4.0, 4.0], [4.0, 0.0]]), 4.0);
        assert_eq!(area([[5.0, 5.0], [9.0, 5.0], [9.0, 9.0]]), 0.0);
    }
}
