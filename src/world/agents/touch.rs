//! What touches a body. It is swept, so that no speed takes one body through another unfelt.

use std::sync::Arc;

use crate::{
    geometry::{BoxTree, Point, Rect, Segment},
    world::{Body, Footprint, PropPlan, Stage, Thing, movement::neighbours::Neighbours},
};

/// Solid things touch across a gap of this many metres, which is a little more than a walker leaves.
const NEAR_ENOUGH: f64 = 0.12;
/// Bounds the work in a pile of any size.
const MOST_TRIED: usize = 1024;
/// Among no more bodies than this, it is quicker for each that asks to try everything than to sort things first.
const FEW: usize = 24;

/// Things by where they went on the last tick. It follows from the stage, and is made when it is first needed.
pub(in crate::world) struct Tracks {
    /// The living.
    bodies: Neighbours,
    props: Vec<u32>,
    prop_tree: BoxTree,
}

impl Body {
    pub fn track(&self) -> Segment {
        Segment { a: self.was_at, b: self.at }
    }
}

fn can_be_touched(plan: &PropPlan) -> bool {
    plan.can_be_seen() || (plan.has_place() && !plan.tags.is_empty())
}

impl Stage {
    fn boxes_to_touch(&self) -> impl Iterator<Item = (u32, Rect)> {
        let props = self.props().filter(|(_, plan, prop)| can_be_touched(plan) && !prop.is_removed);
        props.map(|(index, plan, prop)| match plan.kind.footprint() {
            Footprint::Area(shape) => (index, shape.bounds()),
            Footprint::Line(line) => (index, line.bounds()),
            Footprint::Spot | Footprint::Nowhere => (index, Rect::around([prop.at]).grown(plan.radius)),
        })
    }

    fn tracks(&self) -> &Tracks {
        self.tracks.get_or_init(|| {
            let living = (0..).zip(&self.bodies).filter(|(_, body)| body.is_alive());
            let discs =
                living.map(|(index, body)| (index, body.at, body.radius() + body.at.distance(body.was_at)));
            let (props, boxes): (Vec<_>, Vec<_>) = self.boxes_to_touch().unzip();
            Arc::new(Tracks { bodies: Neighbours::new(discs), props, prop_tree: BoxTree::new(boxes) })
        })
    }

    /// Call after anything has moved, come, gone or died, and before a tree may next ask what it touches.
    pub(in crate::world) fn forget_tracks(&mut self) {
        self.tracks.take();
    }

    /// The living bodies that were in an area on the last tick, and perhaps some others.
    pub(in crate::world) fn bodies_through(&self, area: Rect) -> impl Iterator<Item = u32> {
        self.tracks().bodies.around(area)
    }

    /// In order.
    pub(in crate::world) fn touching(&self, index: u32) -> Vec<Thing> {
        let me = &self.bodies[index as usize];
        let area = me.track().bounds().grown(me.radius() + NEAR_ENOUGH);
        if self.bodies.len() <= FEW {
            let props = self.boxes_to_touch().filter(|(_, bounds)| bounds.overlaps(area));
            let near = (0..self.bodies.len() as u32)
                .map(Thing::Body)
                .chain(props.map(|(prop, _)| Thing::Prop(prop)));
            return near.filter(|&thing| self.touches(index, thing)).collect();
        }
        let mut near: Vec<_> = self.bodies_through(area).take(MOST_TRIED).map(Thing::Body).collect();
        let Tracks { props, prop_tree, .. } = self.tracks();
        prop_tree.within(area, |place| near.push(Thing::Prop(props[place])));
        near.retain(|&thing| self.touches(index, thing));
        near.sort_unstable();
        near
    }

    pub(in crate::world) fn touches(&self, index: u32, thing: Thing) -> bool {
        let me = &self.bodies[index as usize];
        me.is_present()
            && match thing {
                Thing::Body(other) => other != index && self.touches_body(me, &self.bodies[other as usize]),
                Thing::Prop(prop) => self.touches_prop(me, prop),
            }
    }

    fn touches_body(&self, me: &Body, other: &Body) -> bool {
        let margin = if me.traits.solid && other.traits.solid { NEAR_ENOUGH } else { 0.0 };
        let passing = Segment { a: other.was_at - me.was_at, b: other.at - me.at };
        let nearest = passing.closest_point(Point::ZERO);
        if nearest.length() > me.radius() + other.radius() + margin || !other.is_alive() {
            return false;
        }
        let share = if passing.a == passing.b {
            1.0
        } else {
            nearest.distance(passing.a) / passing.b.distance(passing.a)
        };
        let at = me.was_at.lerp(me.at, share);
        self.solid().is_clear(at, at + nearest, 0.0)
    }

    fn touches_prop(&self, me: &Body, index: u32) -> bool {
        let (plan, prop, track) = (self.plan(index), &self.props[index as usize], me.track());
        let reach = me.radius() + NEAR_ENOUGH;
        can_be_touched(plan)
            && prop.carrier.is_none()
            && match plan.kind.footprint() {
                Footprint::Area(shape) => {
                    shape.contains(me.at)
                        || Segment::around(shape.corners()).any(|edge| edge.gap(&track) <= reach)
                }
                Footprint::Line(line) => line.gap(&track) <= reach,
                Footprint::Spot | Footprint::Nowhere => {
                    let square = self.shape_of(Thing::Prop(index)).filter(|_| plan.is_crate());
                    square.map_or(track.distance(prop.at) - plan.radius, |shape| shape.gap(track)) <= reach
                        && self.solid().is_clear(track.closest_point(prop.at), prop.at, 0.0)
                }
            }
    }
}
