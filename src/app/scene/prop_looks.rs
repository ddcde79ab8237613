//! The look of each kind of prop, and the layer that it is drawn in.

use macroquad::prelude::Color;

use super::{
    art::Art,
    batch::Batch,
    curios, devices, doors,
    floors::Floors,
    glyphs::Glyph,
    lanterns,
    palette::{INK, color_named},
    plain_props, prop_images, props,
    sparks::taken,
};
use crate::{
    geometry::{Point, Rect},
    world::{
        Footprint, Prop, PropKind, PropPlan, Stage,
        format::{Depth, PropLook, Theme},
    },
};

/// A device takes this many ticks to move on screen.
const THROW_TICKS: f64 = 6.0;
/// No look reaches further than this beyond its prop, in metres.
const OVERHANG: f64 = 2.5;
/// The same for an image, unless it is given a width.
const IMAGE_OVERHANG: f64 = 24.0;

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
    pub now: f64,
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

    /// All but the images that are [sorted with the bodies](Self::sorted).
    pub fn draw(&self, batch: &mut Batch, art: &mut Art, layers: &[Layer]) {
        for &layer in layers {
            let pass = &mut Pass { batch, layer };
            for &(index, color) in &self.shown {
                let plan = self.stage.plan(index);
                match &plan.image {
                    None => self.look(pass, index, color),
                    Some(sprite) if prop_images::depth(plan, sprite) == Depth::Ground => {
                        pass.draw(Layer::Flat, |batch| self.image(batch, art, index))
                    }
                    Some(_) => {}
                }
            }
        }
    }

    /// The images that stand or hang overhead, from the back to the front, each with its depth and its y.
    pub fn sorted(&self) -> Vec<(Depth, f64, u32)> {
        let placed = |&(index, _): &(u32, Color)| {
            let plan = self.stage.plan(index);
            let depth = prop_images::depth(plan, plan.image.as_ref()?);
            (depth != Depth::Ground).then(|| (depth, self.stage.props[index as usize].at.y, index))
        };
        let mut sorted: Vec<_> = self.shown.iter().filter_map(placed).collect();
        sorted.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        sorted
    }

    pub fn image(&self, batch: &mut Batch, art: &mut Art, index: u32) {
        let (plan, prop) = (self.stage.plan(index), &self.stage.props[index as usize]);
        let color = color_named(&plan.color);
        if is_collected(plan, prop) {
            taken(batch, prop, prop.at, color, self.now);
        } else if prop.carrier.is_none() {
            prop_images::draw(batch, art, (plan, prop), prop.at, color, self.now);
        }
    }

    /// An item in someone's hands.
    pub fn carried(&self, batch: &mut Batch, art: &mut Art, index: u32, at: Point) {
        let (plan, prop) = (self.stage.plan(index), &self.stage.props[index as usize]);
        let color = color_named(&plan.color);
        match self.look_of(plan) {
            _ if plan.image.is_some() => prop_images::draw(batch, art, (plan, prop), at, color, self.now),
            PropLook::Moonlit | PropLook::Gem => props::item(batch, plan, at, 0.7, self.now),
            look => self.chosen(batch, look, index, &Prop { at, ..*prop }, color),
        }
    }

    fn look_of(&self, plan: &PropPlan) -> PropLook {
        plan.look.unwrap_or(match self.stage.map.terrain.theme {
            Theme::Moonlit => PropLook::Moonlit,
            Theme::Plain => PropLook::Plain,
        })
    }

    /// Any look that is not its kind's own in the moonlit theme.
    fn chosen(&self, batch: &mut Batch, look: PropLook, index: u32, prop: &Prop, color: Color) {
        let (plan, at, now, on) = (self.stage.plan(index), prop.at, self.now, travel(prop, self.now));
        let (area, bounds) = match plan.kind.footprint() {
            Footprint::Area(shape) => (Some(shape), shape.bounds()),
            _ => (None, Rect::around([at]).grown(plan.radius)),
        };
        let radius = (bounds.max - bounds.min).min_element() / 2.0;
        let is_open = plan.kind.info().is_door && prop.on;
        let fill = color.with_alpha(if is_open { 0.2 } else { 1.0 });
        let mut glyph = |glyph: Glyph| glyph.draw(batch, at, radius, fill, INK.with_alpha(fill.a));
        match (look, area) {
            (PropLook::Square, Some(shape)) => plain_props::area(batch, shape, color, fill.a.into()),
            (PropLook::Square, None) => glyph(Glyph::Square),
            (PropLook::Disc, _) => glyph(Glyph::Disc),
            (PropLook::Triangle, _) => glyph(Glyph::Triangle(-90.0)),
            (PropLook::Diamond, _) => glyph(Glyph::Diamond),
            (PropLook::Plain, _) => match &plan.kind {
                PropKind::Pickup(pickup) => {
                    let ware = self.stage.rules.adventure.ware(&pickup.ware);
                    plain_props::draw(batch, plan, prop, ware.map_or(color, |it| color_named(&it.color)), on)
                }
                _ => plain_props::draw(batch, plan, prop, color, on),
            },
            (PropLook::Lantern, _) => lanterns::of_stone(batch, prop, color, now),
            (PropLook::PaperLantern, _) => lanterns::of_paper(batch, prop, color, now),
            (PropLook::Gem, _) => props::lying_item(batch, plan, at, now),
            (PropLook::Pot, _) => props::pot(batch, at, radius, color),
            (PropLook::Crate, _) => devices::wooden_crate(batch, at, radius, color),
            (PropLook::Sign, _) => curios::sign(batch, at, color),
            (PropLook::Gong, _) => devices::gong(batch, prop, color, on, now),
            (PropLook::Brazier, _) => devices::brazier(batch, at, color, on),
            (PropLook::Torii, _) => {
                props::torii(batch, if area.is_some() { bounds } else { bounds.grown(1.0) }, color)
            }
            (PropLook::Moonlit | PropLook::None, _) => {}
        }
    }

    fn look(&self, pass: &mut Pass, index: u32, color: Color) {
        let (plan, prop) = (self.stage.plan(index), &self.stage.props[index as usize]);
        let (at, now) = (prop.at, self.now);
        match self.look_of(plan) {
            PropLook::None => return,
            _ if prop.is_broken => {
                return pass.draw(Layer::Flat, |batch| props::shards(batch, index, at, color));
            }
            PropLook::Moonlit => {}
            _ if prop.carrier.is_some() => return,
            _ if is_collected(plan, prop) => {
                return pass.draw(Layer::Foremost, |batch| _ = taken(batch, prop, at, color, now));
            }
            look => {
                let layer = if matches!(plan.kind.footprint(), Footprint::Spot) {
                    Layer::Standing
                } else {
                    Layer::Flat
                };
                return pass.draw(layer, |batch| self.chosen(batch, look, index, prop, color));
            }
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
            PropKind::Exit(exit) => pass.draw(Layer::Flat, |batch| props::zone(batch, &exit.shape, color)),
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

fn is_collected(plan: &PropPlan, prop: &Prop) -> bool {
    prop.on && matches!(plan.kind, PropKind::Pickup(_))
}

fn may_show(plan: &PropPlan, prop: &Prop, view: Rect) -> bool {
    let overhang =
        plan.image.as_ref().map_or(OVERHANG, |it| it.width.map_or(IMAGE_OVERHANG, |width| 4.0 * width));
    let is_near = view.grown(overhang + plan.radius).contains(prop.at);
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
