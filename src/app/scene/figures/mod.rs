//! The player and the agents. A gait shows in a figure's shape and trail as well as its colour.

mod heads;
mod structures;

use macroquad::prelude::{Color, WHITE};

use super::{
    INK,
    batch::{Batch, faded, mix},
    color_named,
};
use crate::{
    geometry::{Point, direction, turn_between},
    playback::Playback,
    world::{Body, Stance, format::Look},
};

const MOON: Color = Color::from_hex(0xe9eefc);
const ROBE: Color = Color::from_hex(0x7f9be0);
const HORN: Color = Color::from_hex(0xf1e4c3);
const EYE: Color = Color::from_hex(0xffe08a);
const LEADER: Color = Color::from_hex(0xffe81f);
const THREAT: Color = Color::from_hex(0xff5548);
/// From this speed up, in m/s, a figure is drawn running.
const RUNNING: f64 = 4.2;
/// The size of a crouching figure.
const CROUCHED: f64 = 0.78;
/// How fast a drawn figure turns to its true facing, as a rate a second.
const TURN_RATE: f64 = 18.0;

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Standing,
    Walking,
    Running,
}

struct Pose {
    at: Point,
    /// Ahead, as long as the body's radius.
    ahead: Point,
    gait: Gait,
    /// From -1 to 1, through a stride or a breath.
    sway: f64,
}

impl Pose {
    /// A place on the figure, in radii ahead and to the right.
    fn place(&self, ahead: f64, right: f64) -> Point {
        self.at + self.ahead * ahead + self.ahead.perp() * right
    }
}

#[derive(Default)]
pub(super) struct Figures {
    /// Each body's facing as drawn.
    facings: Vec<f64>,
}

impl Figures {
    /// `now` is in ticks.
    pub fn draw(&mut self, batch: &mut Batch, playback: &Playback, now: f64, seconds: f64) {
        let (world, bodies) = (&playback.world, &playback.world.stage.bodies);
        self.facings.extend(bodies.iter().skip(self.facings.len()).map(|body| body.facing));
        let visible = batch.visible;
        let in_view =
            |body: &Body| visible.grown(5.0 * body.radius() + body.traits.attack.reach).contains(body.at);
        let place = |body: &Body| body.was_at.lerp(body.at, playback.blend());

        for body in bodies.iter().filter(|body| in_view(body) && !body.is_alive()) {
            remains(batch, place(body), body);
        }
        for (index, body) in bodies.iter().enumerate().filter(|(_, body)| in_view(body) && body.is_alive()) {
            let turn = turn_between(self.facings[index], body.facing);
            self.facings[index] += turn * (1.0 - (-TURN_RATE * seconds).exp());
            let is_player = world.player.as_ref().is_some_and(|player| player.body as usize == index);
            let color = if world.stage.is_leader(index as u32) { LEADER } else { color_of(body) };
            if body.radius() < 2.5 * batch.pixel {
                batch.flat(
                    [Point::X, Point::Y, -Point::X, -Point::Y]
                        .map(|unit| place(body) + unit * 2.5 * batch.pixel),
                    if is_player { MOON } else { color },
                );
                continue;
            }
            let (gait, pace) = match body.velocity.length() {
                ..0.1 => (Gait::Standing, 0.05),
                ..RUNNING => (Gait::Walking, 0.22),
                _ => (Gait::Running, 0.36),
            };
            let pose = Pose {
                at: place(body),
                ahead: direction(self.facings[index])
                    * body.radius()
                    * if body.stance == Stance::Crouch { CROUCHED } else { 1.0 },
                gait,
                sway: (now * pace + index as f64).sin(),
            };
            let is_friend = world.player_body().is_some_and(|player| player.team == body.team);
            swing(batch, pose.at, body, now, if is_friend { MOON } else { THREAT });
            if is_player && body.is_lit() {
                batch.glow(pose.at, 3.5 * body.radius(), faded(MOON, 0.4));
                trunk(batch, &pose, mix(ROBE, WHITE, 0.3));
                heads::moon_mask(batch, &pose, true);
            } else if is_player {
                trunk(batch, &pose, mix(ROBE, INK, 0.68));
                batch.arc(pose.at, 1.1 * pose.ahead.length(), 0.0, 360.0, ROBE);
                heads::moon_mask(batch, &pose, false);
            } else {
                let color = mix(color, INK, if body.is_lit() { 0.0 } else { 0.25 });
                match body.traits.look {
                    Look::Shrine => structures::shrine(batch, pose.at, body.radius(), color, now),
                    Look::Banner => structures::banner(batch, pose.at, body.radius(), color, now),
                    look if world.stage.is_leader(index as u32) => leader(batch, &pose, look, color_of(body)),
                    look => {
                        trunk(batch, &pose, color);
                        heads::draw(batch, &pose, look, color);
                    }
                }
                health_bar(batch, pose.at, body);
            }
        }
    }
}

fn color_of(body: &Body) -> Color {
    color_named(&body.traits.color)
}

/// Yellow at any gait, inside a ring of its own side's colour.
fn leader(batch: &mut Batch, pose: &Pose, look: Look, side: Color) {
    let radius = pose.ahead.length();
    batch.band(pose.at, [(1.3 * radius, side), (1.55 * radius, side)], 0.0, 360.0);
    batch.arc(pose.at, 1.55 * radius, 0.0, 360.0, side);
    trunk(batch, pose, LEADER);
    batch.disc(pose.at, radius, LEADER);
    heads::draw(batch, pose, look, LEADER);
}

fn trunk(batch: &mut Batch, pose: &Pose, color: Color) {
    let radius = pose.ahead.length();
    batch.glow(pose.at + Point::new(0.3, 0.45) * radius, 1.7 * radius, faded(INK, 0.8));
    let (color, length, width, stride) = match pose.gait {
        Gait::Standing => (mix(color, INK, 0.3), 0.85 + 0.04 * pose.sway, 1.0 + 0.04 * pose.sway, 0.0),
        Gait::Walking => (color, 0.8, 1.0, 0.75),
        Gait::Running => (mix(color, EYE, 0.3), 1.15, 0.8, 1.1),
    };
    if pose.gait == Gait::Running {
        for (right, trail) in [(-0.55, 2.8), (0.0, 3.8), (0.55, 2.8)] {
            batch.fade(
                pose.place(-0.6, right - 0.1),
                pose.place(-0.6, right + 0.1),
                -pose.ahead * (trail + 0.4 * pose.sway),
                faded(color, 0.75),
            );
        }
    }
    for side in [-1.0, 1.0].into_iter().filter(|_| pose.gait != Gait::Standing) {
        batch.oval(
            pose.place(stride * pose.sway * side, 0.48 * side),
            pose.ahead * 0.42,
            0.24 * radius,
            mix(color, WHITE, 0.35),
        );
    }
    batch.oval(pose.at, pose.ahead * (length + 0.1), (width + 0.1) * radius, INK);
    batch.oval(pose.at, pose.ahead * length, width * radius, color);
}

/// The ground that a swing will sweep fills up until the hit, and flashes when it lands.
fn swing(batch: &mut Batch, at: Point, body: &Body, now: f64, color: Color) {
    const FLASH_TICKS: f64 = 10.0;
    let Some(start) = body.swing_start else { return };
    let (age, windup) = ((now - start as f64).max(0.0), body.swing_ticks().0 as f64);
    let attack = &body.traits.attack;
    let (inner, outer, from) =
        (body.radius(), body.radius() + attack.reach + 0.2, body.facing - attack.arc / 2.0);
    if age < windup {
        batch.band(
            at,
            [(inner, faded(color, 0.1)), (inner + (outer - inner) * age / windup, faded(color, 0.4))],
            from,
            attack.arc,
        );
        batch.arc(at, outer, from, attack.arc, faded(color, 0.7));
    } else {
        let left = 1.0 - (age - windup) / FLASH_TICKS;
        batch.band(
            at,
            [(outer * 0.55, faded(color, 0.0)), (outer, faded(color, 0.85 * left))],
            from,
            attack.arc,
        );
        batch.arc(at, outer, from, attack.arc, faded(WHITE, left));
    }
}

fn health_bar(batch: &mut Batch, at: Point, body: &Body) {
    let share = body.health / body.traits.health;
    if share < 1.0 {
        let left = at + Point::new(-0.45, body.radius() + 0.3);
        batch.line(left, left + Point::X * 0.9, 0.14, INK);
        batch.line(left, left + Point::X * 0.9 * share, 0.08, THREAT);
    }
}

fn remains(batch: &mut Batch, at: Point, body: &Body) {
    let ahead = direction(body.facing) * body.radius();
    batch.oval(at, ahead * 1.25, 0.8 * body.radius(), faded(mix(color_of(body), INK, 0.7), 0.85));
    for arm in [ahead + ahead.perp(), ahead - ahead.perp()] {
        batch.line(at - arm * 0.3, at + arm * 0.3, 0.05, faded(HORN, 0.5));
    }
}
