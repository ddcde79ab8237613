//! The player and the agents, in as much detail as their size on screen and their number allow.

mod colors;
mod doll;
mod figure;
mod imaged;
mod looks;
mod marks;
mod pose;
mod structures;
mod tokens;

use std::f64::consts::FRAC_PI_2;

use std::collections::HashMap;

use macroquad::prelude::{Color, WHITE};

use self::{
    colors::{HORN, LEADER, MOON},
    doll::Doll,
    figure::Figure,
    pose::Pose,
};
use super::{
    art::Art,
    batch::{Batch, faded, mix, shaded},
    cast::{Cast, is_foe},
    palette::{INK, color_named},
    prop_looks::PropsInView,
    shapes::Capsule,
};
use crate::{
    geometry::{Point, direction},
    id::Id,
    playback::Playback,
    sense::LIT,
    world::{
        Body, Event, World,
        format::{Look, Theme},
    },
};

const ROBE: Color = Color::from_hex(0x5f8af0);
const DUSK: Color = Color::from_hex(0x161d3a);
/// A figure's unit of size, in radii.
const STATURE: f64 = 1.05;
/// The least radius in screen points for a pawn, a doll, and a doll's eyes. Anything smaller is a speck.
const SIZES: [f64; 3] = [2.6, 5.0, 8.0];
/// The most figures in view that are drawn as pawns, as dolls, and with eyes.
const BUDGETS: [usize; 3] = [4000, 700, 350];

#[derive(Default)]
pub(super) struct Figures {
    /// By body.
    poses: Vec<Pose>,
    /// The health that bodies have taken from themselves since the last frame, as hunger does. That is no blow.
    spent: HashMap<Id, f64>,
    doll: Doll,
}

impl Figures {
    pub fn note(&mut self, events: &[Event]) {
        for event in events {
            if let Event::HealthChanged { by, id, change } = event
                && by == id
                && *change < 0.0
            {
                *self.spent.entry(id.clone()).or_default() -= change;
            }
        }
    }

    /// With the props whose images stand among them.
    pub fn draw(
        &mut self,
        batch: &mut Batch,
        art: &mut Art,
        playback: &Playback,
        cast: &Cast,
        props: &PropsInView,
        seconds: f64,
    ) {
        let (world, blend, now) = (&playback.world, playback.clock.blend(), props.now);
        let terrain = &world.stage.map.terrain;
        self.poses.resize(world.stage.bodies.len(), Pose::default());
        let player = world.player.as_ref().map(|player| player.body);
        let dolls = cast
            .shown
            .iter()
            .filter(|&&index| !look_of(&world.stage.bodies[index as usize], terrain.theme, false).is_token())
            .count();
        let afforded = BUDGETS.iter().filter(|&&most| dolls <= most).count();
        let (mut figures, mut paint) = (Vec::new(), ("", WHITE));
        let spent = std::mem::take(&mut self.spent);
        for &index in &cast.shown {
            let (body, pose) = (&world.stage.bodies[index as usize], &mut self.poses[index as usize]);
            if let Some(&health) = spent.get(&body.id) {
                pose.spend(health);
            }
            let (at, size, is_player) =
                (body.was_at.lerp(body.at, blend), body.radius() / batch.pixel, player == Some(index));
            // Where there are few, they keep their outlines for longer.
            let detail =
                SIZES.partition_point(|&least| least <= if cast.is_throng { size } else { 1.5 * size });
            let look = look_of(body, terrain.theme, is_player);
            let is_token = look.is_token() && cast.shown.len() <= BUDGETS[0];
            let detail =
                if is_player || body.traits.fixed || is_token { detail.max(1) } else { detail.min(afforded) };
            if detail > 0 {
                pose.follow(index, body, now, seconds);
                figures.push(Figure {
                    index,
                    body,
                    look,
                    at,
                    detail,
                    is_player,
                    is_friend: is_friend(body, world),
                    is_neutral: world.stage.rules.is_neutral(body.team),
                    pose: *pose,
                });
            } else if body.is_alive() && look != Look::None {
                if paint.0 != body.traits.color {
                    paint = (&body.traits.color, shaded(color_named(&body.traits.color), 1.15));
                }
                pose.feel(body, now);
                speck(batch, at, body, mix(paint.1, WHITE, pose.flinch));
            }
        }
        figures.sort_by(|a, b| a.depth().cmp(&b.depth()).then(a.at.y.total_cmp(&b.at.y)));
        let large = || {
            figures
                .iter()
                .filter(|figure| figure.detail > 1 && figure.body.is_alive() && figure.look != Look::None)
        };
        for figure in large() {
            marks::beneath(batch, figure, now, cast.is_throng, terrain.ambient < LIT);
        }
        let mut among = props.sorted().into_iter().peekable();
        for figure in figures.iter() {
            while let Some((.., prop)) =
                among.next_if(|&(depth, y, _)| (depth, y) <= (figure.depth(), figure.at.y))
            {
                props.image(batch, art, prop);
            }
            self.figure(batch, art, figure, world, now);
        }
        for (.., prop) in among {
            props.image(batch, art, prop);
        }
        for figure in large() {
            marks::above(batch, figure, now);
            if playback.hud().shows("wounds") && (!cast.is_throng || figure.detail > 2) {
                marks::wounds(batch, figure);
            }
        }
        if let Some(player) = figures.iter().find(|figure| figure.is_player) {
            marks::for_player(batch, player);
        }
    }

    fn figure(&mut self, batch: &mut Batch, art: &mut Art, figure: &Figure, world: &World, now: f64) {
        let Figure { body, pose, is_player, .. } = figure;
        // A save from before the player had a look holds an agent's default.
        let is_unstyled = *is_player && body.traits.look == Look::Beast;
        let side = if is_unstyled { ROBE } else { color_named(&body.traits.color) };
        // Whoever cannot be hurt blinks.
        let blinks = body.is_alive() && body.invulnerable_until > world.tick() && now % 12.0 < 5.0;
        let is_leader = world.stage.is_leader(figure.index);
        let color = if is_leader { LEADER } else { side };
        let gloom = if body.is_lit() {
            0.0
        } else if *is_player {
            0.42
        } else {
            0.25
        };
        let wash = if blinks {
            (WHITE, 0.6)
        } else if pose.flinch > 0.3 {
            (WHITE, 0.75 * pose.flinch)
        } else {
            (DUSK, (0.55 * pose.fallen).max(gloom))
        };
        let flash = if wash.0 == WHITE { wash.1 } else { 0.0 };
        if body.traits.image.is_some() {
            return imaged::draw(batch, art, figure, side, flash, now);
        }
        if figure.look.is_token() {
            let side = if figure.look == Look::Marker { color } else { side };
            return tokens::draw(batch, figure, mix(side, WHITE, flash), now);
        }
        let (doll, at, radius) = (&mut self.doll, figure.at, body.radius());
        // From the side it is turned a little to the eye, so that both ears or horns show.
        let ahead = direction(pose.facing);
        let (ahead, size) = ((ahead + Point::Y * 0.32 * ahead.x.abs()).normalize(), STATURE * radius);
        // It falls backwards, and comes to lie across its place.
        let fall = -ahead.x.signum() * pose.fallen * pose.fallen;
        doll.stand(
            figure.feet() - Point::new(1.3 * fall, 0.4 * fall.abs()) * size,
            ahead,
            size,
            fall * FRAC_PI_2,
            figure.detail > 2,
        );
        // Friend and foe differ by light and dark, not only by hue.
        let sash = if figure.is_friend { MOON } else { mix(side, INK, 0.8) };
        match figure.look {
            Look::Shrine | Look::Banner if !body.is_alive() => {
                return structures::ruin(batch, at, radius, side);
            }
            Look::Shrine => return structures::shrine(batch, at, radius, mix(side, WHITE, pose.flinch), now),
            Look::Banner => return structures::banner(batch, at, radius, mix(side, WHITE, pose.flinch), now),
            _ if figure.detail < 2 => return pawn(batch, figure, mix(color, wash.0, wash.1)),
            Look::Beast if !is_unstyled => looks::beast(doll, pose, color, sash),
            Look::Samurai => looks::samurai(doll, pose, color, sash),
            Look::Archer => looks::archer(doll, pose, color, sash),
            Look::Ninja => looks::ninja(doll, pose, color, sash),
            Look::Fox => looks::fox(doll, pose, color, sash),
            _ => looks::hare(doll, pose, color),
        }
        if is_leader {
            looks::pennant(doll, pose, side);
        }
        doll.draw(batch, if *is_player && !body.is_lit() { mix(MOON, ROBE, 0.3) } else { INK }, wash);
    }
}

fn look_of(body: &Body, theme: Theme, is_player: bool) -> Look {
    match (body.traits.look, theme) {
        _ if body.traits.image.is_some() => Look::Marker,
        (Look::Default, Theme::Plain) => Look::Marker,
        (Look::Default, Theme::Moonlit) if is_player => Look::Hare,
        (Look::Default, Theme::Moonlit) => Look::Beast,
        (look, _) => look,
    }
}

/// With no player, every other team passes for a friend, so that two sides can be told apart.
fn is_friend(body: &Body, world: &World) -> bool {
    if world.player.is_some() { !is_foe(body, world) } else { body.team.is_multiple_of(2) }
}

/// One triangle, which points up or down by team.
fn speck(batch: &mut Batch, at: Point, body: &Body, color: Color) {
    let size =
        (1.3 * body.radius()).max(1.5 * batch.pixel) * if body.team.is_multiple_of(2) { 1.0 } else { -1.0 };
    let corner = |x: f64, y: f64| (Point::new(at.x + x * size, at.y + y * size), color);
    batch.fan([corner(0.0, -1.1), corner(1.0, 0.7), corner(-1.0, 0.7)]);
}

/// A robe and a head, which is pale for a friend and dark for a foe.
fn pawn(batch: &mut Batch, figure: &Figure, color: Color) {
    let (pose, radius) = (&figure.pose, figure.body.radius().max(SIZES[0] * batch.pixel));
    if !figure.body.is_alive() {
        return batch.oval(figure.at, Point::X * 1.3 * radius, 0.6 * radius, faded(color, 0.8));
    }
    let height = 1.3 - 0.5 * pose.crouching + 0.3 * pose.stride().abs();
    let head = figure.at + (direction(pose.facing) * (0.3 + 0.5 * pose.swing) - Point::Y * height) * radius;
    for (rim, color) in [(batch.pixel, faded(INK, 0.8)), (0.0, color)] {
        batch.capsule(
            Capsule { ends: [(figure.at, 0.9 * radius + rim), (head, 0.6 * radius + rim)], squash: 0.9 },
            color,
            0.2,
        );
    }
    batch.disc(head, 0.55 * radius, if figure.is_friend { HORN } else { mix(color, INK, 0.55) });
}
