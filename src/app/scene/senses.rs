//! What agents can see and hear: cones and rings.

use macroquad::prelude::Color;

use super::batch::{Batch, faded, mix};
use crate::{
    geometry::{Point, direction},
    sense::{LIT, View},
    world::{Body, SOUND_TICKS, Sound, SoundKind, Stage, World},
};

const CALM: Color = Color::from_hex(0x8ff0c8);
const WARY: Color = Color::from_hex(0xffd24a);
const SURE: Color = Color::from_hex(0xff5548);
const RING: Color = Color::from_hex(0xdfe8ff);
/// In a crowd, more cones or rings than this would hide everything else.
const MOST: usize = 32;

pub(super) fn awareness_color(awareness: f64) -> Color {
    if awareness < 0.3 { mix(CALM, WARY, awareness / 0.3) } else { mix(WARY, SURE, (awareness - 0.3) / 0.7) }
}

fn is_foe(body: &Body, world: &World) -> bool {
    world.player_body().is_none_or(|player| world.stage.rules.are_hostile(player, body))
}

pub(super) fn draw_cones(batch: &mut Batch, world: &World, blend: f64) {
    let (stage, visible) = (&world.stage, batch.visible);
    let watchers = world.living_agents().filter(|(_, body)| {
        // A squad shows its detection radius instead.
        !body.traits.sight.through_walls
            && body.squad.is_none()
            && is_foe(body, world)
            && body.view().bounds().overlaps(visible)
    });
    for (agent, body) in watchers.take(MOST) {
        let view = View { origin: body.was_at.lerp(body.at, blend), ..body.view() };
        let color = awareness_color(agent.mind.perception.awareness);
        cone(batch, view, stage, color, [0.2, 0.07]);
        // Only the near part sees into shadow.
        if stage.map.terrain.ambient < LIT {
            let range = body.traits.sight.shadow_range.min(view.range);
            cone(batch, View { range, ..view }, stage, color, [0.3, 0.2]);
        }
    }
}

fn cone(batch: &mut Batch, view: View, stage: &Stage, color: Color, [near, far]: [f64; 2]) {
    if view.range <= 0.0 {
        return;
    }
    let rim = view.rim(stage.opaque());
    let shaded = |at: Point| (at, faded(color, near + (far - near) * at.distance(view.origin) / view.range));
    let edge = faded(color, 0.45);
    for pair in rim.windows(2) {
        batch.fan([view.origin, pair[0], pair[1]].map(shaded));
        batch.line(pair[0], pair[1], batch.pixel, edge);
    }
    for &side in rim.first().into_iter().chain(rim.last()).filter(|_| !view.cone.is_full()) {
        batch.line(view.origin, side, batch.pixel, edge);
    }
}

/// `now` is in ticks.
pub(super) fn draw_sounds(batch: &mut Batch, world: &World, now: f64) {
    let (stage, visible) = (&world.stage, batch.visible);
    let is_overheard =
        world.living_agents().any(|(_, body)| body.traits.hearing.acuity > 0.0 && is_foe(body, world));
    let player = world.player.as_ref().map(|player| player.body);
    let sounds = stage.sounds.iter().rev().filter(|sound| visible.distance(sound.at) < sound.radius);
    for sound in sounds.filter(|_| is_overheard).take(MOST) {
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
