//! The parts that each kind of figure is made of. Each has an outline of its own: long ears, a broad hat,
//! ribbons, horns or a tail.

use macroquad::prelude::Color;

use super::{
    colors::{EYE, HORN, LEADER, MOON},
    doll::{Doll, Joint, joint},
    pose::Pose,
};
use crate::app::scene::{
    batch::{mix, shaded},
    palette::INK,
};

const STEEL: Color = Color::from_hex(0xd5def0);
const LACQUER: Color = Color::from_hex(0x343850);
const VERMILION: Color = Color::from_hex(0xe8553f);
const SKIN: Color = Color::from_hex(0xe8c4a0);
const STRAW: Color = Color::from_hex(0xcdb27a);
const SHAFT: Color = Color::from_hex(0x8a6244);
const SIDES: [f64; 2] = [-1.0, 1.0];

/// Legs, robe, sash and sleeves. Gives the head, the right hand, and the way that a weapon in it points.
fn trunk(doll: &mut Doll, pose: &Pose, girth: f64, [robe, sash, legs]: [Color; 3]) -> [Joint; 3] {
    let [hips, chest, head] = pose.spine();
    for side in SIDES {
        doll.limb((hips + joint(0.0, 0.3 * side, -0.2), 0.3), (pose.foot(side), 0.21), legs);
    }
    doll.cone((hips - Joint::Z * 0.08, 0.72 * girth), (chest, 0.56 * girth), 0.72, shaded(robe, 0.82));
    let waist = hips.lerp(chest, 0.36);
    doll.cone((waist, 0.64 * girth), (chest, 0.5 * girth), 0.6, sash);
    doll.layer();
    doll.cone((waist + Joint::Z * 0.2, 0.61 * girth), (chest, 0.58 * girth), 0.62, robe);
    doll.layer();
    let (back, out) = ((-pose.swing).max(0.0), pose.swing.max(0.0));
    let mut hand = chest;
    for side in SIDES {
        let sway = -side * pose.stride() * (0.35 + 0.35 * pose.running);
        hand = chest
            + joint(
                0.15 + sway + 0.35 * pose.crouching,
                side * (0.72 * girth + 0.12),
                -0.55 + 0.2 * pose.running,
            );
        if side > 0.0 {
            hand += joint(-0.6, 0.1, 1.1) * back + joint(1.0, -0.7, 0.3) * out;
        }
        doll.limb(
            (chest + joint(0.0, side * 0.55 * girth, 0.0), 0.23 * girth),
            (hand, 0.25 * girth),
            shaded(robe, 1.1),
        );
    }
    let rest = joint(0.75, 0.3, 0.5).lerp(joint(-0.9, 0.35, 0.1), pose.running.max(pose.crouching));
    [head, hand, rest.lerp(joint(-0.7, 0.2, 0.75), back).lerp(joint(0.95, -0.5, 0.0), out)]
}

fn eyes(doll: &mut Doll, head: Joint, radius: f64, color: Color) {
    for side in SIDES {
        let at = head + joint(0.8, 0.42 * side, 0.16) * radius;
        doll.mark(at, at + joint(-0.04, 0.06 * side, 0.08), 0.085, color);
    }
}

/// It hangs at rest, and streams out at speed.
fn ribbon(doll: &mut Doll, pose: &Pose, from: Joint, side: f64, width: f64, color: Color) {
    let flying = 0.35 + 0.35 * pose.moving + 0.4 * pose.running;
    let step =
        |lag: f64| joint(-0.95 * flying, 0.2 * side + 0.2 * pose.flutter(lag + side), 0.55 * (flying - 0.9));
    let middle = from + step(0.0);
    doll.limb((from, 0.8 * width), (middle, width), color);
    doll.limb((middle, width), (middle + step(1.6), 0.4 * width), color);
}

/// The player: a swordsman in the mask of the moon's hare.
pub(super) fn hare(doll: &mut Doll, pose: &Pose, robe: Color) {
    let [head, hand, aim] = trunk(doll, pose, 1.0, [robe, VERMILION, LACQUER]);
    doll.ball(head, 0.68, MOON);
    eyes(doll, head, 0.68, VERMILION);
    let swept = (0.25 * pose.moving + 0.6 * pose.running + 0.8 * pose.crouching).min(1.0);
    for side in SIDES {
        let root = head + joint(-0.05, 0.28 * side, 0.5);
        let tip = root
            + joint(
                -0.15 - 0.14 * side - swept,
                side * (0.22 + 0.05 * pose.flutter(side)),
                0.95 - 0.7 * swept,
            );
        doll.limb((root, 0.14), (tip, 0.21), MOON);
        doll.mark(
            root.lerp(tip, 0.4) + Joint::X * 0.08,
            tip + Joint::X * 0.04,
            0.08,
            mix(VERMILION, MOON, 0.5),
        );
    }
    ribbon(doll, pose, head + joint(-0.4, 0.0, -0.55), 0.0, 0.2, VERMILION);
    doll.limb((hand, 0.09), (hand + aim * 1.9, 0.05), STEEL);
    doll.mark(hand + aim * 0.3, hand + aim * 0.3, 0.15, EYE);
}

pub(super) fn samurai(doll: &mut Doll, pose: &Pose, color: Color, sash: Color) {
    let [head, hand, _] = trunk(doll, pose, 1.1, [color, sash, LACQUER]);
    doll.ball(head, 0.56, SKIN);
    let brim = head + joint(-0.1, 0.0, 0.4);
    doll.cone((brim, 1.12), (brim, 1.12), 0.46, shaded(STRAW, 0.72));
    doll.layer();
    doll.cone((brim + Joint::Z * 0.07, 1.0), (brim + Joint::Z * 0.62, 0.06), 0.46, STRAW);
    doll.layer();
    doll.cone((brim + Joint::Z * 0.4, 0.36), (brim + Joint::Z * 0.62, 0.06), 0.46, color);
    doll.layer();
    eyes(doll, head - Joint::Z * 0.14, 0.56, INK);
    // The spear is carried upright, and levelled to run or to strike.
    let aim = joint(0.12, 0.1, 1.0)
        .lerp(joint(1.0, 0.0, 0.12), pose.running.max((2.0 * pose.swing.abs()).min(1.0)));
    let neck = hand + aim * 2.0;
    doll.limb((hand - aim * 0.9, 0.06), (neck, 0.06), SHAFT);
    doll.limb((neck, 0.14), (neck + aim * 0.65, 0.02), STEEL);
}

pub(super) fn ninja(doll: &mut Doll, pose: &Pose, color: Color, sash: Color) {
    let [head, hand, aim] = trunk(doll, pose, 0.8, [color, sash, mix(color, INK, 0.55)]);
    doll.limb((head, 0.62), (head + joint(-0.2, 0.0, 0.5), 0.2), mix(color, INK, 0.3));
    for side in SIDES {
        doll.mark(head + joint(0.52, 0.0, 0.14), head + joint(0.4, 0.3 * side, 0.14), 0.16, SKIN);
        ribbon(doll, pose, head + joint(-0.5, 0.0, 0.25), side, 0.11, mix(color, MOON, 0.6));
    }
    eyes(doll, head + joint(0.1, 0.0, 0.06), 0.56, INK);
    doll.limb((hand, 0.1), (hand + aim * 1.1, 0.03), STEEL);
}

/// A tall cap, a quiver, and a long bow that bends as it is drawn.
pub(super) fn archer(doll: &mut Doll, pose: &Pose, color: Color, sash: Color) {
    let [head, hand, _] = trunk(doll, pose, 0.9, [color, sash, LACQUER]);
    let (chest, drawn) = (pose.spine()[1], (-pose.swing).max(0.0));
    doll.ball(head, 0.56, SKIN);
    doll.limb((head + joint(-0.1, 0.0, 0.35), 0.46), (head + joint(-0.35, 0.0, 1.0), 0.26), LACQUER);
    eyes(doll, head - Joint::Z * 0.14, 0.56, INK);
    let mouth = chest + joint(-0.75, 0.4, 0.55);
    doll.limb((chest + joint(-0.6, -0.2, -0.7), 0.2), (mouth, 0.24), SHAFT);
    doll.limb((mouth, 0.14), (mouth + joint(-0.1, 0.2, 0.5), 0.2), MOON);
    let grip = chest + joint(1.3 + 0.35 * drawn, -0.3, -0.25 + 0.3 * drawn);
    let tips = [(1.9, -0.25), (-1.15, 0.15)].map(|(up, right)| grip + joint(-0.55 - 0.3 * drawn, right, up));
    let nock = tips[0].lerp(tips[1], 0.6).lerp(hand, drawn);
    for tip in tips {
        let belly = grip.lerp(tip, 0.55) + Joint::X * 0.22;
        doll.limb((grip, 0.1), (belly, 0.09), STRAW);
        doll.limb((belly, 0.09), (tip, 0.05), STRAW);
        doll.mark(tip, nock, 0.03, MOON);
    }
}

/// An ogre with a club.
pub(super) fn beast(doll: &mut Doll, pose: &Pose, color: Color, sash: Color) {
    let [head, hand, aim] = trunk(doll, pose, 1.3, [color, sash, shaded(color, 0.65)]);
    let head = head + joint(0.28, 0.0, -0.12);
    doll.limb(
        (head + joint(-0.22, 0.0, 0.12), 0.72),
        (head + joint(-0.8, 0.1 * pose.flutter(0.0), -0.05), 0.36),
        mix(color, INK, 0.78),
    );
    doll.ball(head + joint(0.12, 0.0, -0.04), 0.58, mix(color, HORN, 0.16));
    eyes(doll, head + Joint::X * 0.12, 0.58, EYE);
    for side in SIDES {
        let bend = head + joint(0.1, 0.72 * side, 0.72);
        doll.limb((head + joint(0.1, 0.42 * side, 0.42), 0.17), (bend, 0.14), HORN);
        doll.limb((bend, 0.14), (bend + joint(0.15, -0.06 * side, 0.5), 0.02), HORN);
        doll.mark(head + joint(0.68, 0.2 * side, -0.2), head + joint(0.7, 0.24 * side, -0.1), 0.055, HORN);
    }
    doll.limb((hand, 0.1), (hand + aim * 1.45, 0.27), mix(LACQUER, STEEL, 0.2));
}

pub(super) fn fox(doll: &mut Doll, pose: &Pose, color: Color, sash: Color) {
    // At rest it sits.
    let (low, sits) = (0.45 * pose.crouching, (1.0 - pose.moving) * (1.0 - pose.crouching));
    let bound = 0.22 * pose.running * pose.phase.sin();
    let chest = joint(0.5 - 0.25 * sits + 0.5 * pose.swing, 0.0, 1.05 - low + bound);
    let rump = joint(-0.7 + 0.3 * sits, 0.0, 1.0 - low - 0.5 * sits - bound);
    let (dark, pale) = (mix(color, INK, 0.55), mix(color, MOON, 0.85));
    for side in SIDES {
        for (top, beat) in [(chest, side), (rump, -side)] {
            let step = pose.foot(beat);
            doll.limb(
                (top + joint(0.0, 0.25 * side, -0.3), 0.2),
                (joint(top.x + 0.8 * step.x, 0.3 * side, step.z), 0.13),
                dark,
            );
        }
    }
    doll.limb((rump, 0.56), (chest, 0.52), color);
    let brush = rump + joint(-1.0, 0.4 * pose.flutter(0.0), 0.65 - 0.55 * pose.running);
    let tip = brush + joint(-0.6 - 0.4 * pose.moving, 0.4 * pose.flutter(1.2), 0.75 - 0.6 * pose.moving);
    doll.limb((rump - Joint::X * 0.4, 0.2), (brush, 0.52), color);
    doll.limb((brush, 0.52), (tip, 0.08), color);
    doll.limb((brush.lerp(tip, 0.55), 0.29), (tip, 0.08), VERMILION);
    doll.layer();
    let head = chest + joint(0.45, 0.0, 0.8 - 0.3 * pose.moving - 0.4 * low);
    doll.ball(chest.lerp(head, 0.4), 0.5, mix(sash, VERMILION, 0.85));
    doll.ball(head, 0.6, color);
    doll.limb((head + joint(0.3, 0.0, -0.1), 0.36), (head + joint(1.0, 0.0, -0.15), 0.1), pale);
    doll.mark(head + joint(1.05, 0.0, -0.12), head + joint(1.05, 0.0, -0.12), 0.1, INK);
    eyes(doll, head + Joint::Z * 0.15, 0.6, INK);
    for side in SIDES {
        let [root, point] =
            [joint(-0.05, 0.34 * side, 0.4), joint(-0.15, 0.55 * side, 1.15)].map(|at| head + at);
        doll.limb((root, 0.27), (point, 0.03), color);
        doll.mark(
            root.lerp(point, 0.3) + Joint::X * 0.1,
            root.lerp(point, 0.6) + Joint::X * 0.1,
            0.08,
            VERMILION,
        );
    }
}

/// The flag on a squad leader's back, with a badge in its side's colour.
pub(super) fn pennant(doll: &mut Doll, pose: &Pose, side: Color) {
    let foot = pose.spine()[1] - Joint::X * 0.6;
    let top = foot + joint(-0.2, 0.0, 2.9);
    let hem = top + joint(-0.35, 0.12 * pose.flutter(0.0), -1.25);
    doll.limb((foot, 0.06), (top, 0.06), SHAFT);
    doll.cone((top - Joint::X * 0.3, 0.5), (hem, 0.5), 0.2, HORN);
    doll.ball(top.lerp(hem, 0.5) - Joint::X * 0.15, 0.33, side);
    doll.layer();
    doll.ball(top + Joint::Z * 0.2, 0.2, LEADER);
}
