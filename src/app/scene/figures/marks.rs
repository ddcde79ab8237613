//! What goes with a figure: its shadow, its dust, its swing and its wounds.

use macroquad::prelude::{Color, WHITE};

use super::{
    colors::{MOON, THREAT},
    figure::Figure,
};
use crate::{
    app::scene::{
        batch::{Batch, faded, mix},
        palette::INK,
    },
    geometry::{Point, Segment, direction},
    world::format::Look,
};

const DUST: Color = Color::from_hex(0xc5cde6);
const SLASH_TICKS: f64 = 11.0;

/// `now` is in ticks.
pub(super) fn beneath(batch: &mut Batch, figure: &Figure, now: f64, is_throng: bool, is_dark: bool) {
    let (Figure { body, pose, .. }, feet, radius) = (figure, figure.feet(), figure.body.radius());
    if !figure.look.is_token() {
        batch.pool(feet + Point::new(0.25, 0.1) * radius, 1.7 * radius, faded(INK, 0.8));
    }
    if pose.running > 0.1 && figure.detail > 2 && figure.look != Look::Marker {
        for puff in 0..3 {
            let age = (pose.phase / 7.0 + f64::from(puff) / 3.0).fract();
            let at = feet
                - (body.velocity.normalize_or_zero() * (0.8 + 3.2 * age) + Point::Y * 0.5 * age) * radius;
            batch.pool(at, (0.6 + 0.8 * age) * radius, faded(DUST, 0.7 * (1.0 - age) * pose.running));
        }
    }
    if figure.is_player && (is_dark || !figure.look.is_token()) {
        // The moon is full in the light, and a crescent in shadow.
        if body.is_lit() {
            batch.curve(figure.at, 1.6 * radius, [0.0, 360.0], 0.05, faded(MOON, 0.7));
        } else {
            for (half, width) in [(80.0, 0.03), (55.0, 0.06), (30.0, 0.08)] {
                batch.curve(figure.at, 1.6 * radius, [90.0 - half, 2.0 * half], width, faded(MOON, 0.4));
            }
        }
    }
    // A line grows along the way that a foe is about to shoot.
    if let Some(start) =
        body.swing_start.filter(|_| body.attack().projectile.is_some() && !figure.is_friend && !is_throng)
    {
        let share = (now - start as f64) / body.swing_ticks().0 as f64;
        if (0.0..1.0).contains(&share) {
            let end = figure.at + direction(body.facing) * (radius + 3.0 * share);
            batch.line(figure.at, end, 0.06, faded(THREAT, 0.7));
        }
    }
    // The ground that a foe's swing will sweep fills up until the hit.
    if let Some((age, [inner, outer], [from, arc])) =
        swing(figure, now).filter(|_| !figure.is_friend && !is_throng)
    {
        let windup = body.swing_ticks().0 as f64;
        if age < 0.0 {
            let reached = outer + (outer - inner) * age / windup;
            batch.band(figure.at, [(inner, faded(THREAT, 0.1)), (reached, faded(THREAT, 0.45))], from, arc);
            batch.arc(figure.at, outer, from, arc, faded(THREAT, 0.8));
        }
    }
}

pub(super) fn above(batch: &mut Batch, figure: &Figure, now: f64) {
    let Figure { body, at, pose, .. } = *figure;
    if let Some((age, [inner, outer], [from, arc])) =
        swing(figure, now).filter(|(age, ..)| (0.0..SLASH_TICKS).contains(age))
    {
        // A crescent, thickest at the blade's end of its sweep.
        let (left, color) =
            (1.0 - age / SLASH_TICKS, if figure.is_friend { MOON } else { mix(THREAT, WHITE, 0.35) });
        let steps = (arc / 12.0).ceil().max(4.0);
        let rib = |step: f64| {
            let (share, way) = (step / steps, direction(from + arc * step / steps));
            let depth = 3.2 * share * (1.0 - share) * (1.0 - share) * (outer - inner) * (0.4 + left);
            [
                (at + way * outer, faded(color, 1.6 * left * (1.0 - share))),
                (at + way * (outer - depth), faded(color, 0.1 * left)),
            ]
        };
        for step in (0..steps as u32).map(f64::from) {
            let ([a, b], [d, c]) = (rib(step), rib(step + 1.0));
            batch.fan([a, b, c, d]);
        }
    }
    if pose.flinch > 0.0 {
        let (chest, reach) =
            (at - Point::Y * body.radius(), (0.5 + 0.5 * (1.0 - pose.flinch)) * body.radius().max(0.4) * 2.2);
        for way in [direction(-50.0) * reach, direction(35.0) * 0.6 * reach] {
            let side = way.perp().normalize() * 0.09 * pose.flinch;
            batch.smooth(
                &[chest - way, chest + side, chest + way, chest - side],
                faded(WHITE, 2.0 * pose.flinch),
            );
        }
    }
}

pub(super) fn wounds(batch: &mut Batch, figure: &Figure) {
    let body = figure.body;
    let share = body.health / body.traits.health;
    if share < 1.0 && !figure.is_player {
        let half = Point::X * body.radius().max(0.36);
        let left = figure.feet() + Point::Y * (0.5 * body.radius() + 0.12) - half;
        batch.stroke(left, left + 2.0 * half, 0.14, faded(INK, 0.85));
        batch.stroke(left, left + 2.0 * half * share, 0.07, if figure.is_friend { MOON } else { THREAT });
    }
}

/// Reddens the edges of the view at a blow, and rings a player who is too small to find.
pub(super) fn for_player(batch: &mut Batch, player: &Figure) {
    if player.detail < 2 {
        batch.arc(player.at, 11.0 * batch.pixel, 0.0, 360.0, MOON);
    }
    if player.pose.flinch > 0.0 && player.body.is_alive() {
        for edge in Segment::around(&batch.visible.corners()) {
            let inward = edge.direction().perp() * 70.0 * batch.pixel;
            batch.fade(edge.a, edge.b, inward, faded(THREAT, 0.4 * player.pose.flinch));
        }
    }
}

/// The ticks since a swing's hit, its radii, and its first angle and its arc.
fn swing(Figure { body, .. }: &Figure, now: f64) -> Option<(f64, [f64; 2], [f64; 2])> {
    let (age, attack) = ((now - body.swing_start? as f64).max(0.0), body.attack());
    if attack.projectile.is_some() {
        return None;
    }
    let radii = [body.radius(), body.radius() + attack.reach + 0.2];
    Some((age - body.swing_ticks().0 as f64, radii, [body.facing - attack.arc / 2.0, attack.arc]))
}
