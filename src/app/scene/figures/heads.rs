//! What tells one kind of figure from another.

use macroquad::prelude::{Color, WHITE};

use super::{EYE, Gait, HORN, INK, MOON, Pose, ROBE};
use crate::{
    app::scene::batch::{Batch, faded, mix},
    world::format::Look,
};

const STEEL: Color = Color::from_hex(0xcfd8ea);
const LACQUER: Color = Color::from_hex(0x262a3a);
const VERMILION: Color = Color::from_hex(0xe8553f);
const SIDES: [f64; 2] = [-1.0, 1.0];

pub(super) fn draw(batch: &mut Batch, pose: &Pose, look: Look, color: Color) {
    match look {
        Look::Beast => horned_head(batch, pose, color),
        Look::Samurai => helmet_and_spear(batch, pose, color),
        Look::Ninja => hood(batch, pose, color),
        Look::Fox => muzzle_and_tail(batch, pose, color),
        Look::Shrine | Look::Banner => {}
    }
}

fn helmet_and_spear(batch: &mut Batch, pose: &Pose, color: Color) {
    let radius = pose.ahead.length();
    batch.line(pose.place(-1.3, 1.0), pose.place(2.0, 0.8), 0.12 * radius, mix(HORN, INK, 0.45));
    batch.smooth(&[pose.place(1.9, 0.62), pose.place(2.8, 0.75), pose.place(1.9, 0.98)], STEEL);
    for side in SIDES {
        let plate = [(-0.45, 0.6), (0.45, 0.6), (0.35, 1.15), (-0.35, 1.15)];
        batch.smooth(&plate.map(|(ahead, right)| pose.place(ahead, right * side)), mix(color, WHITE, 0.15));
    }
    batch.disc(pose.place(0.05, 0.0), 0.66 * radius, LACQUER);
    for side in SIDES {
        batch.smooth(&[pose.place(0.35, 0.0), pose.place(1.25, 0.5 * side), pose.place(0.7, 0.0)], EYE);
    }
    batch.disc(pose.place(0.0, 0.0), 0.14 * radius, EYE);
}

fn hood(batch: &mut Batch, pose: &Pose, color: Color) {
    let radius = pose.ahead.length();
    for side in SIDES {
        let tip = pose.place(-1.9, 0.35 * side + 0.25 * pose.sway);
        batch.line(pose.place(-0.3, 0.0), tip, 0.18 * radius, VERMILION);
    }
    batch.disc(pose.place(0.2, 0.0), 0.66 * radius, mix(color, INK, 0.6));
    batch.oval(pose.place(0.58, 0.0), pose.ahead * 0.14, 0.42 * radius, HORN);
}

fn muzzle_and_tail(batch: &mut Batch, pose: &Pose, color: Color) {
    let (radius, wag) = (pose.ahead.length(), 0.4 * pose.sway);
    let tail = pose.place(-1.9, wag) - pose.place(-0.9, 0.0);
    batch.oval(pose.place(-1.7, wag), tail, 0.55 * radius, color);
    batch.oval(pose.place(-1.7, wag) + tail * 0.7, tail * 0.4, 0.32 * radius, VERMILION);
    for side in SIDES {
        batch.smooth(
            &[pose.place(0.9, 0.2 * side), pose.place(0.1, 1.05 * side), pose.place(1.0, 0.7 * side)],
            VERMILION,
        );
    }
    batch.smooth(
        &[pose.place(0.55, 0.0), pose.place(0.9, -0.68), pose.place(2.0, 0.0), pose.place(0.9, 0.68)],
        WHITE,
    );
    batch.disc(pose.place(1.9, 0.0), 0.14 * radius, INK);
}

/// The moon is full in the light, and a thin crescent in shadow.
pub(super) fn moon_mask(batch: &mut Batch, pose: &Pose, is_lit: bool) {
    let radius = pose.ahead.length();
    batch.line(
        pose.place(-0.2, 0.85),
        pose.place(1.9, 0.6),
        0.14 * radius,
        faded(MOON, if is_lit { 1.0 } else { 0.5 }),
    );
    batch.disc(pose.place(0.2, 0.0), 0.66 * radius, MOON);
    if is_lit {
        batch.disc(pose.place(-0.25, 0.0), 0.3 * radius, mix(ROBE, INK, 0.4));
    } else {
        batch.disc(pose.place(0.0, 0.0), 0.64 * radius, mix(ROBE, INK, 0.85));
    }
}

fn horned_head(batch: &mut Batch, pose: &Pose, color: Color) {
    let radius = pose.ahead.length();
    let lean = if pose.gait == Gait::Running { 0.55 } else { 0.2 };
    for side in [-1.0, 1.0] {
        batch.smooth(
            &[
                pose.place(lean - 0.15, 0.55 * side),
                pose.place(lean + 1.15, 0.75 * side),
                pose.place(lean + 0.35, 0.25 * side),
            ],
            HORN,
        );
    }
    batch.disc(pose.place(lean, 0.0), 0.55 * radius, mix(color, INK, 0.55));
    for side in [-1.0, 1.0] {
        batch.disc(
            pose.place(lean + 0.25, 0.22 * side),
            0.09 * radius,
            faded(EYE, if pose.gait == Gait::Standing { 0.45 } else { 1.0 }),
        );
    }
}
