//! The look of each kind of prop, and the layer that it is drawn in.

use macroquad::prelude::Color;

use super::{batch::Batch, curios, devices, doors, floors::Floors, lanterns, palette::color_named, props};
use crate::{
    geometry::Rect,
    world::{Footprint, Prop, PropKind, PropPlan, Stage},
};

/// A device takes this many ticks to move on screen.
const THROW_TICKS: f64 = 6.0;
/// No look reaches further than this beyond its prop, in metres.
const OVERHANG: f64 = 2.5;

/// From the ground up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Inlaid,
    Flat,
    Mounted,
    Pushed,
    Standing,
    Foremost,
}

impl Layer {
    pub const UNDER_WALLS: &[Self] = &[Self::Inlaid, Self::Flat];
    pub const OVER_WALLS: &[Self] = &[Self::Mounted, Self::Pushed, Self::Standing, Self::Foremost];
}

/// The props that one frame shows.
pub(super) struct PropsInView<'a> {
    stage: &'a Stage,
    floors: &'a Floors,
    /// In ticks.
    now: f64,
    shown: Vec<(u32, Color)>,
}

/// The drawing of one layer.
struct Pass<'a> {
    batch: &'a mut Batch,
    layer: Layer,
}

impl Pass<'_> {
    fn draw(&mut self, layer: Layer, draw: impl FnOnce(&mut Batch)) {
        if layer == self.layer {
            draw(self.batch);
        }
    }
}

impl<'a> PropsInView<'a> {
    pub fn new(stage: &'a Stage, floors: &'a Floors, view: Rect, now: f64) -> Self {
        let shown = stage.props().filter(|(_, plan, prop)| may_show(plan, prop, view));
        let shown = shown.map(|(index, plan, _)| (index, color_named(&plan.color))).collect();
        Self { stage, floors, now, shown }
    }

    pub fn draw(&self, batch: &mut Batch, layers: &[Layer]) {
        for &layer in layers {
            let pass = &mut Pass { batch, layer };
            for &(index, color) in &self.shown {
                self.look(pass, index, color);
            }
        }
    }

    fn look(&self, pass: &mut Pass, index: u32, color: Color) {
        let (plan, prop) = (self.stage.plan(index), &self.stage.props[index as usize]);
        let (at, now) = (prop.at, self.now);
        if prop.is_broken {
            return pass.draw(Layer::Flat, |batch| props::shards(batch, index, at, color));
        }
        let on = || travel(prop, now);
        match &plan.kind {
            PropKind::Door(door) => {
                pass.draw(Layer::Flat, |batch| doors::draw(batch, &door.shape, prop, color, now))
            }
            PropKind::Light(_) => pass.draw(Layer::Standing, |batch| {
                let lantern =
                    if self.floors.is_indoors(at) { lanterns::of_paper } else { lanterns::of_stone };
                lantern(batch, prop, color, now + 170.0 * f64::from(index));
            }),
            PropKind::Item(_) => {
                if prop.carrier.is_none() {
                    pass.draw(Layer::Standing, |batch| props::lying_item(batch, plan, at, now));
                }
            }
            PropKind::Breakable(_) => {
                pass.draw(Layer::Standing, |batch| props::pot(batch, at, plan.radius, color))
            }
            PropKind::Zone(zone) => {
                if zone.label.is_some() {
                    pass.draw(Layer::Flat, |batch| props::zone(batch, &zone.shape, color));
                    pass.draw(Layer::Standing, |batch| props::torii(batch, zone.shape.bounds(), color));
                }
            }
            PropKind::Button(_) => pass.draw(Layer::Mounted, |batch| devices::button(batch, at, color, on())),
            PropKind::Lever(_) => pass.draw(Layer::Mounted, |batch| devices::lever(batch, at, color, on())),
            PropKind::Plate(plate) => {
                pass.draw(Layer::Inlaid, |batch| devices::plate(batch, &plate.shape, color, on()))
            }
            PropKind::Tripwire(wire) => {
                pass.draw(Layer::Inlaid, |batch| devices::tripwire(batch, wire.ends, color, on(), now))
            }
            PropKind::Crate(_) => {
                pass.draw(Layer::Pushed, |batch| devices::wooden_crate(batch, at, plan.radius, color))
            }
            PropKind::Alarm(_) => {
                pass.draw(Layer::Mounted, |batch| devices::gong(batch, prop, color, on(), now))
            }
            PropKind::Emitter(_) => {
                pass.draw(Layer::Mounted, |batch| devices::brazier(batch, at, color, on()))
            }
            PropKind::Spawner(_) => {
                pass.draw(Layer::Inlaid, |batch| devices::sigil(batch, at, color, on(), now))
            }
            PropKind::Pickup(pickup) => pass.draw(Layer::Foremost, |batch| {
                if let Some(ware) = self.stage.rules.adventure.ware(&pickup.ware) {
                    curios::pickup(batch, ware, prop, 40.0 * f64::from(index), now);
                }
            }),
            PropKind::Sign(_) => pass.draw(Layer::Foremost, |batch| curios::sign(batch, at, color)),
            PropKind::Terminal(_) => {
                pass.draw(Layer::Foremost, |batch| curios::terminal(batch, prop, color, now))
            }
            PropKind::Flag(_) | PropKind::Message(_) => {}
        }
    }
}

fn may_show(plan: &PropPlan, prop: &Prop, view: Rect) -> bool {
    let is_near = view.grown(OVERHANG + plan.radius).contains(prop.at);
    match plan.kind.footprint() {
        Footprint::Nowhere => false,
        Footprint::Spot | Footprint::Line(_) => is_near,
        // Its radius need not span it.
        Footprint::Area(shape) => is_near || shape.bounds().overlaps(view.grown(OVERHANG)),
    }
}

/// How far a prop has moved from off to on.
fn travel(prop: &Prop, now: f64) -> f64 {
    let moved = prop.changed.map_or(1.0, |tick| ((now + 1.0 - tick as f64) / THROW_TICKS).clamp(0.0, 1.0));
    if prop.on { moved } else { 1.0 - moved }
}
