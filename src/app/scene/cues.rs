//! The signs over agents' heads. Each has its own shape, so none relies on colour.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, faded},
    cast::Cast,
    palette::INK,
    senses::awareness_color,
};
use crate::{
    geometry::{Point, direction},
    world::{Body, Cue, World},
};

const BADGE: f64 = 0.42;
const STROKE: f64 = 0.085;
/// A new sign swells for this many ticks, to catch the eye.
const POP_TICKS: f64 = 10.0;
/// Rays fly from a new alert for this many.
const ALERT_TICKS: f64 = 24.0;
/// How many agents may have a sign: most of the time, and in a throng.
const MOST: [usize; 2] = [128, 8];

/// From a body's centre to a sign that clears its head.
pub(super) fn overhead(body: &Body) -> Point {
    -Point::Y * (3.2 * body.radius() + 0.6)
}

/// `now` is in ticks.
pub(super) fn draw(batch: &mut Batch, world: &World, cast: &Cast, now: f64, blend: f64) {
    if BADGE < 4.0 * batch.pixel {
        return;
    }
    let living = cast.shown.iter().copied().filter(|&body| world.stage.bodies[body as usize].is_alive());
    for (mind, body) in cast.nearest(living.collect(), MOST[usize::from(cast.is_throng)], world) {
        let builds_up = body.traits.awareness.seconds > 0.0;
        let centre = body.was_at.lerp(body.at, blend) + overhead(body);
        // A tree with no cues of its own still shows that it has a target.
        // Not in a squad, which decides together whom to fight.
        let unprompted = mind
            .perception
            .target
            .filter(|_| body.squad.is_none() && !cast.is_throng)
            .map(|_| (Cue::Alert, 0.0));
        let sign = mind.cue.map(|shown| (shown.cue, shown.since as f64)).or(unprompted);
        let awareness = if builds_up { mind.perception.awareness } else { 0.0 };
        if sign.is_none() && awareness == 0.0 {
            continue;
        }
        let scale =
            1.0 + 0.5 * sign.map_or(0.0, |(_, since)| (1.0 - (now - since) / POP_TICKS).clamp(0.0, 1.0));
        let radius = BADGE * if sign.is_some() { scale } else { 0.5 };
        if let Some((Cue::Alert, since)) = sign.filter(|&(_, since)| since > 0.0 && now - since < ALERT_TICKS)
        {
            let age = ((now - since) / ALERT_TICKS).max(0.0);
            for ray in (0..10).map(|ray| direction(36.0 * f64::from(ray))) {
                let [from, to] = [0.6 + 0.8 * age, 1.0 + 0.5 * age].map(|reach| centre + ray * reach);
                batch.stroke(from, to, 0.09, faded(awareness_color(1.0), 2.0 - 2.0 * age));
            }
        }
        batch.smooth(
            &[[-0.12, 0.0], [0.12, 0.0], [0.0, 0.16]].map(|at| centre + Point::Y * radius + Point::from(at)),
            faded(INK, 0.85),
        );
        batch.disc(centre, radius, faded(INK, 0.85));
        if awareness > 0.0 {
            let color = awareness_color(awareness);
            batch.curve(centre, radius + 0.03, [-90.0, 360.0 * awareness], 0.09, color);
        }
        if let Some((cue, _)) = sign {
            glyph(batch, cue, centre, scale);
        }
    }
}

fn glyph(batch: &mut Batch, cue: Cue, centre: Point, scale: f64) {
    let color = Color::from_hex(match cue {
        Cue::Glance => 0xf4f1dc,
        Cue::Suspect => 0xffd24a,
        Cue::Search => 0xffa040,
        Cue::Alert => 0xff5548,
        Cue::GiveUp => 0xaab4cf,
        Cue::Hide => 0x9fb6ff,
        Cue::Flee => 0xf29bff,
    });
    let place = |x: f64, y: f64| centre + Point::new(x, y) * scale;
    let curve = |middle: Point, radius: f64, from: f64, sweep: f64| -> Vec<Point> {
        (0..=10)
            .map(|step| middle + direction(from + sweep * f64::from(step) / 10.0) * radius * scale)
            .collect()
    };
    let stroke = |batch: &mut Batch, points: &[Point]| {
        for pair in points.windows(2) {
            batch.stroke(pair[0], pair[1], STROKE * scale, color);
        }
    };
    let dot = |batch: &mut Batch, x: f64, y: f64| batch.disc(place(x, y), 0.055 * scale, color);
    match cue {
        Cue::Glance => {
            batch.oval(centre, Point::X * 0.3 * scale, 0.17 * scale, color);
            batch.disc(centre, 0.1 * scale, INK);
        }
        Cue::Suspect => {
            stroke(batch, &[curve(place(0.0, -0.13), 0.14, 180.0, 250.0), vec![place(0.0, 0.12)]].concat());
            dot(batch, 0.0, 0.25);
        }
        Cue::Search => {
            stroke(batch, &curve(place(-0.06, -0.06), 0.16, 45.0, 360.0));
            stroke(batch, &[place(0.06, 0.06), place(0.24, 0.24)]);
        }
        Cue::Alert => {
            batch
                .smooth(&[place(-0.08, -0.3), place(0.08, -0.3), place(0.04, 0.1), place(-0.04, 0.1)], color);
            dot(batch, 0.0, 0.24);
        }
        Cue::GiveUp => {
            for x in [-0.19, 0.0, 0.19] {
                dot(batch, x, 0.0);
            }
        }
        Cue::Hide => {
            stroke(batch, &curve(place(0.0, -0.24), 0.32, 35.0, 110.0));
            for x in [-0.16, 0.0, 0.16] {
                stroke(batch, &[place(x, 0.05), place(1.4 * x, 0.21)]);
            }
        }
        Cue::Flee => {
            for x in [-0.2, 0.03] {
                stroke(batch, &[place(x, -0.2), place(x + 0.2, 0.0), place(x, 0.2)]);
            }
        }
    }
}
