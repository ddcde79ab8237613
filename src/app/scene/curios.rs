//! Pickups, signs and terminals, and the bubble over an agent that has something to say.

use macroquad::prelude::{Color, WHITE};

use super::{
    batch::{Batch, faded, mix},
    blocks::{block, eaves},
    cast::Cast,
    cues::overhead,
    palette::{INK, WOOD, color_named},
    sparks::taken,
};
use crate::{
    app::icons::facets,
    geometry::{Point, Segment},
    world::{Prop, Stage, format::Ware},
};

const GOLD: Color = Color::from_hex(0xf2c66d);

pub(super) fn draw_bubbles(batch: &mut Batch, stage: &Stage, cast: &Cast, now: f64, blend: f64) {
    for dialogue in &stage.rules.adventure.dialogues {
        let mut shown = cast.shown.iter().map(|&body| &stage.bodies[body as usize]);
        let talker = shown.find(|body| body.id == dialogue.with && body.is_alive());
        let Some(body) = talker.filter(|_| stage.progress.focus.is_none()) else { continue };
        let lift = overhead(body) + Point::new(0.45, 0.04 * (now * 0.06).sin());
        let at = body.was_at.lerp(body.at, blend) + lift;
        let paper = if stage.progress.said.contains_key(&dialogue.id) { mix(WHITE, INK, 0.4) } else { GOLD };
        batch.smooth(
            &[[-0.22, 0.1], [0.02, 0.15], [-0.3, 0.42]].map(|corner| at + Point::from(corner)),
            paper,
        );
        batch.oval(at, Point::X * 0.38, 0.25, paper);
        for x in [-0.17, 0.0, 0.17] {
            batch.disc(at + Point::X * x, 0.05, INK);
        }
    }
}

fn slab(batch: &mut Batch, at: Point, [x, y]: [f64; 2], color: Color) {
    batch.smooth(&[[-x, -y], [x, -y], [x, y], [-x, y]].map(|corner| at + Point::from(corner)), color);
}

/// It bobs until it is taken, and then flies up. `phase`, in ticks, keeps neighbours out of step.
pub(super) fn pickup(batch: &mut Batch, ware: &Ware, prop: &Prop, phase: f64, now: f64) {
    if !prop.on {
        bobbing(batch, ware, prop.at, now + phase);
    } else if let Some(age) = taken(batch, prop, prop.at, color_named(&ware.color), now) {
        icon(batch, ware, prop.at - Point::Y * 1.6 * age.sqrt(), 0.5 * (1.0 - age.powi(3)));
    }
}

fn bobbing(batch: &mut Batch, ware: &Ware, at: Point, now: f64) {
    let (color, bob) = (color_named(&ware.color), (now * 0.05).sin());
    batch.shine(at, 1.0 + 0.08 * bob, faded(color, 0.25));
    batch.pool(at + Point::Y * 0.42, 0.48, faded(INK, 0.8));
    icon(batch, ware, at + Point::Y * 0.05 * (bob - 1.0), 0.42);
}

fn icon(batch: &mut Batch, ware: &Ware, at: Point, size: f64) {
    let (color, mut facets) = (color_named(&ware.color), facets(ware.icon));
    for corner in facets.iter_mut().flat_map(|(corners, _)| corners) {
        *corner = at + *corner * size;
    }
    for edge in facets.iter().flat_map(|(corners, _)| Segment::around(corners)) {
        batch.stroke(edge.a, edge.b, 0.2 * size, INK);
    }
    for (corners, shade) in facets {
        batch.smooth(&corners, mix(color, if shade < 0.0 { INK } else { WHITE }, shade.abs().into()));
    }
}

/// A notice board with a little roof, and columns of writing.
pub(super) fn sign(batch: &mut Batch, at: Point, color: Color) {
    batch.pool(at + Point::new(0.08, 0.45), 0.6, faded(INK, 0.7));
    let at = at - Point::Y * 0.15;
    for x in [-0.3, 0.3] {
        block(batch, at + Point::new(x, 0.4), Point::new(0.04, 0.2), WOOD);
    }
    block(batch, at, Point::new(0.42, 0.3), WOOD);
    slab(batch, at, [0.35, 0.23], color);
    eaves(batch, at - Point::Y * 0.26, Point::new(0.62, 0.3), mix(WOOD, WHITE, 0.15));
    for (x, length) in [(-0.2, 0.16), (0.0, 0.3), (0.2, 0.24)] {
        batch.stroke(at + Point::new(x, -0.13), at + Point::new(x, length - 0.15), 0.05, INK);
    }
}

/// A lacquered box with a lit grid for a lid.
pub(super) fn terminal(batch: &mut Batch, prop: &Prop, color: Color, now: f64) {
    let (at, color) = (prop.at, if prop.on { GOLD } else { color });
    batch.shine(at, 1.4 + 0.1 * (now * 0.05).sin(), faded(color, 0.4));
    block(batch, at + Point::Y * 0.1, Point::splat(0.52), mix(WOOD, INK, 0.3));
    let at = at - Point::Y * 0.12;
    block(batch, at, Point::splat(0.52), WOOD);
    slab(batch, at, [0.45, 0.45], INK);
    for (square, mark) in (0..).zip("###.#.#..####.#.".chars()) {
        let place = Point::new(f64::from(square % 4), f64::from(square / 4)) * 0.21 - 0.315;
        slab(batch, at + place, [0.08, 0.08], if mark == '#' { color } else { faded(color, 0.12) });
    }
}
