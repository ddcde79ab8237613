//! A prop that is drawn as an image, whose animation follows its state.

use macroquad::prelude::Color;

use super::{
    art::Art,
    batch::Batch,
    props,
    sprites::{self, Placing, Wish},
};
use crate::{
    geometry::{Point, heading},
    images::Playhead,
    world::{
        Footprint, Prop, PropPlan, TICKS_PER_SECOND,
        format::{Depth, Sprite},
    },
};

pub(super) fn depth(plan: &PropPlan, sprite: &Sprite) -> Depth {
    let is_spot = matches!(plan.kind.footprint(), Footprint::Spot);
    sprite.layer.unwrap_or(if is_spot { Depth::Standing } else { Depth::Ground })
}

fn wishes<'a>(plan: &PropPlan, prop: &Prop, sprite: &'a Sprite, now: f64) -> [Option<Wish<'a>>; 6] {
    let clock = now / TICKS_PER_SECOND;
    let age = prop.changed.map(|tick| (now + 1.0 - tick as f64) / TICKS_PER_SECOND);
    let (once, looping) = (Playhead::Once(age.unwrap_or(f64::MAX)), Playhead::Looping(age.unwrap_or(clock)));
    [
        prop.is_broken.then_some(("broken", once)),
        sprites::fixed(sprite, clock),
        (prop.is_locked && !prop.on).then_some(("locked", looping)),
        plan.kind.info().is_door.then_some((if prop.on { "open" } else { "closed" }, once)),
        Some((if prop.on { "on" } else { "off" }, looping)),
        Some(("idle", Playhead::Looping(clock))),
    ]
}

/// `at` is where it is, or is carried. `now` is in ticks.
pub(super) fn draw(
    batch: &mut Batch,
    art: &mut Art,
    (plan, prop): (&PropPlan, &Prop),
    at: Point,
    color: Color,
    now: f64,
) {
    let Some(sprite) = &plan.image else { return };
    let picture = art.picture(sprite);
    let has = |name| picture.sheet.animation(name, 0.0).is_some();
    if prop.is_broken && !has("broken") {
        return props::shards(batch, (at.x * 7.0 + at.y * 13.0) as u32, at, color);
    }
    let mut placing = Placing::new(at, if plan.is_crate() { 2.0 } else { 3.0 } * plan.radius, color);
    placing.stands = depth(plan, sprite) == Depth::Standing && prop.carrier.is_none() && !prop.is_broken;
    match plan.kind.footprint() {
        Footprint::Area(shape) => {
            let size = shape.bounds().max - shape.bounds().min;
            let is_turned = sprite.turns == Some(true) && size.y > size.x;
            placing.at = shape.bounds().min + size / 2.0;
            placing.width = if is_turned { size.y } else { size.x };
            placing.facing = if is_turned { 90.0 } else { 0.0 };
            // With no picture of it open, a door must still not look shut.
            if plan.kind.info().is_door && prop.on && !has("open") && !has("on") {
                placing.shade.a = 0.2;
            }
        }
        Footprint::Line(line) => {
            placing.at = line.a.midpoint(line.b);
            placing.width = line.a.distance(line.b);
            placing.facing = heading(line.b - line.a);
            placing.turns = true;
        }
        Footprint::Spot | Footprint::Nowhere => {}
    }
    if plan.kind.stands_out() && (prop.on || plan.kind.light().is_none()) {
        placing.lift = 1.0;
    }
    sprites::draw(batch, art, sprite, placing, &wishes(plan, prop, sprite, now), now / TICKS_PER_SECOND);
}
