//! What a commander needs to see on the ground: detection radii, paths, the chosen group and the reticle.

use macroquad::prelude::{Color, WHITE};

use super::{
    batch::{Batch, faded, mix},
    palette::{INK, color_named},
};
use crate::{
    app::orders::Selection,
    geometry::{Point, direction},
    playback::Playback,
    world::{Group, MinionRules, Stage, World},
};

const DANGER: Color = Color::from_hex(0xff5548);
/// In a crowd, more rings than this would hide everything else.
const MOST_RINGS: usize = 32;
/// The radius of the mark on a path's point.
const POINT: f64 = 0.55;

fn color_of(group: Group, stage: &Stage) -> Color {
    let kind = stage.rules.minions.as_ref().and_then(|minions| minions.types.get(group.kind));
    kind.map_or(WHITE, |kind| color_named(&stage.rules.blueprints[kind.blueprint].traits.color))
}

fn is_shown(group: Group, selection: &Selection) -> bool {
    group == selection.group || selection.highlights(group)
}

/// What lies under the bodies. `now` is in ticks.
pub(super) fn draw_low(batch: &mut Batch, playback: &Playback, selection: &Selection, now: f64) {
    let stage = &playback.world.stage;
    detection_rings(batch, &playback.world);
    for order in &stage.army.orders {
        let is_shown = is_shown(order.group, selection);
        let color = faded(color_of(order.group, stage), if is_shown { 1.0 } else { 0.35 });
        for (from, to) in order.places().zip(order.places().skip(1)) {
            dashes(batch, from, to, now, color);
        }
        for at in order.places() {
            batch.disc(at, POINT, faded(mix(color, INK, 0.6), color.a.into()));
            batch.arc(at, POINT, 0.0, 360.0, color);
            if is_shown {
                batch.arc(at, POINT * (1.5 + 0.2 * (now * 0.08).sin()), 0.0, 360.0, faded(color, 0.7));
            }
        }
    }
    let visible = batch.visible.grown(2.0);
    let minions = stage.rules.minions.iter().flat_map(|_| stage.minions());
    for (body, group) in
        minions.filter(|(body, group)| visible.contains(body.at) && is_shown(*group, selection))
    {
        let (at, radius, color) = (playback.drawn_at(body), body.radius(), color_of(group, stage));
        if selection.highlights(group) {
            batch.glow(at, 5.0 * radius, color);
            batch.curve(at, 1.9 * radius, [0.0, 360.0], 0.5 * radius, WHITE);
        } else {
            batch.arc(at, 1.75 * radius, 0.0, 360.0, faded(color, 0.7));
        }
    }
}

/// What lies over everything. `pointer` is in the world.
pub(super) fn draw_high(
    batch: &mut Batch,
    playback: &Playback,
    selection: &Selection,
    pointer: Option<Point>,
) {
    let (world, stage) = (&playback.world, &playback.world.stage);
    let Some(minions) = &stage.rules.minions else { return };
    let order = stage.army.order_of(selection.group);
    if let Some((aim, player)) = pointer.zip(world.player_body().filter(|player| player.is_alive())) {
        if selection.adds_points {
            let color = color_of(selection.group, stage);
            batch.arc(aim, POINT, 0.0, 360.0, color);
            if let Some(last) = order.and_then(|order| order.places().last()) {
                dashes(batch, last, aim, 0.0, faded(color, 0.6));
            }
        } else if selection.shows_reticle {
            reticle(batch, stage, minions, selection.group, [playback.drawn_at(player), aim]);
        }
    }
}

/// How near the player can come to each hostile squad.
fn detection_rings(batch: &mut Batch, world: &World) {
    let (stage, visible) = (&world.stage, batch.visible);
    let Some(player) = world.player_body() else { return };
    let rings = stage.squads.by_number.values().filter_map(|squad| {
        let leader = &stage.bodies[squad.leader() as usize];
        let radius = leader.traits.squad.as_ref()?.detection;
        (stage.rules.are_hostile(player, leader) && visible.distance(squad.centre) < radius)
            .then_some((squad.centre, radius))
    });
    for (centre, radius) in rings.take(MOST_RINGS) {
        batch.band(centre, [(0.88 * radius, faded(DANGER, 0.0)), (radius, faded(DANGER, 0.09))], 0.0, 360.0);
        for dash in 0..36 {
            batch.arc(centre, radius, 10.0 * f64::from(dash), 5.0, faded(DANGER, 0.4));
        }
    }
}

/// They creep the way that the path leads.
fn dashes(batch: &mut Batch, from: Point, to: Point, now: f64, color: Color) {
    let (length, way) = (from.distance(to), (to - from).normalize_or_zero());
    for dash in 0..length.min(1000.0) as u32 {
        let start = f64::from(dash) + (now / 60.0).fract();
        batch.line(from + way * start, from + way * (start + 0.5).min(length), 0.09, color);
    }
}

/// The player's range, and the very spots where a click would put minions. It is red if it would not.
fn reticle(batch: &mut Batch, stage: &Stage, minions: &MinionRules, group: Group, [player, aim]: [Point; 2]) {
    let Some(kind) = minions.types.get(group.kind) else { return };
    let traits = &stage.rules.blueprints[kind.blueprint].traits;
    let color = if stage.spawning_fault(minions, kind).is_some() { DANGER } else { color_of(group, stage) };
    let at = stage.spawning_place(player, aim);
    let rim = [(0.9 * minions.range, faded(color, 0.0)), (minions.range, faded(color, 0.2))];
    batch.band(player, rim, 0.0, 360.0);
    batch.arc(player, minions.range, 0.0, 360.0, faded(color, 0.7));
    dashes(batch, player, at, 0.0, faded(color, 0.4));
    for place in 0..kind.count {
        let spot = stage.formation_place(at, place, traits.spacing(), traits.radius);
        batch.disc(spot, traits.radius, faded(color, 0.55));
    }
    batch.curve(at, 0.75, [0.0, 360.0], 0.13, WHITE);
    for arm in [0.0, 90.0, 180.0, 270.0].map(direction) {
        batch.line(at + arm * 0.45, at + arm * 1.15, 0.13, WHITE);
    }
}
