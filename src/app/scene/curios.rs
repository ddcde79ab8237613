//! Pickups, signs and terminals, and the bubble over an agent that has something to say.

use macroquad::prelude::{Color, WHITE};

use super::{
    INK,
    batch::{Batch, faded, mix},
    color_named,
};
use crate::{
    app::icons::facets,
    geometry::Point,
    world::{PropKind, Stage, format::Ware},
};

const WOOD: Color = Color::from_hex(0x5a3526);
const GOLD: Color = Color::from_hex(0xf2c66d);

/// `now` is in ticks.
pub(super) fn draw_low(batch: &mut Batch, stage: &Stage, now: f64) {
    let visible = batch.visible.grown(2.0);
    for (index, plan, prop) in stage.props().filter(|(.., prop)| visible.contains(prop.at)) {
        match &plan.kind {
            PropKind::Pickup { ware, .. } if !prop.on => {
                if let Some(ware) = stage.rules.adventure.ware(ware) {
                    pickup(batch, ware, prop.at, now + 40.0 * f64::from(index));
                }
            }
            PropKind::Sign => sign(batch, prop.at, color_named(&plan.color)),
            PropKind::Terminal { .. } => {
                terminal(batch, prop.at, if prop.on { GOLD } else { color_named(&plan.color) }, now)
            }
            _ => {}
        }
    }
}

pub(super) fn draw_bubbles(batch: &mut Batch, stage: &Stage, now: f64, blend: f64) {
    for dialogue in &stage.rules.adventure.dialogues {
        let talker = stage.bodies.iter().find(|body| body.id == dialogue.with && body.is_alive());
        let Some(body) = talker.filter(|_| stage.progress.focus.is_none()) else { continue };
        let lift = Point::new(0.45, -body.radius() - 0.65 + 0.04 * (now * 0.06).sin());
        let at = body.was_at.lerp(body.at, blend) + lift;
        let paper = if stage.progress.said.contains_key(&dialogue.id) { mix(WHITE, INK, 0.4) } else { GOLD };
        batch.smooth(
            &[[-0.22, 0.1], [0.02, 0.15], [-0.3, 0.42]].map(|corner| at + Point::from(corner)),
            paper,
        );
        batch.oval(at, Point::X * 0.38, 0.25, paper);
        [-0.17, 0.0, 0.17].into_iter().for_each(|x| batch.disc(at + Point::X * x, 0.05, INK));
    }
}

fn slab(batch: &mut Batch, at: Point, [x, y]: [f64; 2], color: Color) {
    batch.smooth(&[[-x, -y], [x, -y], [x, y], [-x, y]].map(|corner| at + Point::from(corner)), color);
}

fn pickup(batch: &mut Batch, ware: &Ware, at: Point, now: f64) {
    let (color, bob) = (color_named(&ware.color), (now * 0.05).sin());
    batch.glow(at, 1.0 + 0.08 * bob, faded(color, 0.35));
    batch.oval(at + Point::Y * 0.42, Point::X * 0.32, 0.1, faded(INK, 0.6));
    for (corners, shade) in facets(ware.icon) {
        let corners: Vec<_> =
            corners.iter().map(|&corner| at + corner * 0.42 + Point::Y * 0.05 * (bob - 1.0)).collect();
        batch.smooth(&corners, mix(color, if shade < 0.0 { INK } else { WHITE }, shade.abs().into()));
    }
}

/// A notice board with a little roof, and columns of writing.
fn sign(batch: &mut Batch, at: Point, color: Color) {
    batch.line(at, at + Point::Y * 0.55, 0.12, WOOD);
    slab(batch, at, [0.42, 0.3], WOOD);
    slab(batch, at, [0.36, 0.24], color);
    batch.smooth(
        &[[-0.56, -0.26], [0.0, -0.52], [0.56, -0.26]].map(|corner| at + Point::from(corner)),
        mix(WOOD, WHITE, 0.15),
    );
    for (x, length) in [(-0.2, 0.16), (0.0, 0.3), (0.2, 0.24)] {
        batch.line(at + Point::new(x, -0.15), at + Point::new(x, length - 0.15), 0.05, INK);
    }
}

/// A lacquered box with a lit grid for a lid.
fn terminal(batch: &mut Batch, at: Point, color: Color, now: f64) {
    batch.glow(at, 1.4 + 0.1 * (now * 0.05).sin(), faded(color, 0.5));
    slab(batch, at, [0.52, 0.52], WOOD);
    slab(batch, at, [0.45, 0.45], INK);
    for (square, mark) in (0..).zip("###.#.#..####.#.".chars()) {
        let place = Point::new(f64::from(square % 4), f64::from(square / 4)) * 0.21 - 0.315;
        slab(batch, at + place, [0.08, 0.08], if mark == '#' { color } else { faded(color, 0.12) });
    }
}
