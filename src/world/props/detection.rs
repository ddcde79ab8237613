//! What is on an area or a wire, and what has crossed it within a tick.

use std::cell::OnceCell;

use crate::{
    geometry::{Point, Polygon, Rect, Segment},
    world::{Detects, Prop, Stage, movement::neighbours::Neighbours},
};

/// The way that a body, an item or a crate went on this tick.
#[derive(Clone, Copy)]
struct Track {
    line: Segment,
    radius: f64,
}

/// Where a detector feels.
pub(super) enum Field<'a> {
    /// It feels centres. If it `was_on`, it has already told of those that set out from it.
    Area { shape: &'a Polygon, was_on: bool, feels_carried: bool },
    /// It feels edges.
    Wire(Segment),
}

/// The things that move, indexed by place when a detector first asks for them.
#[derive(Default)]
pub(crate) struct Traffic {
    bodies: OnceCell<Neighbours>,
    crates: OnceCell<Neighbours>,
}

impl Track {
    /// An entry for [`Neighbours`]: a disc round all that the thing passed over.
    fn disc(self, index: u32) -> (u32, Point, f64) {
        (index, self.line.b, self.line.a.distance(self.line.b) + self.radius)
    }
}

impl Field<'_> {
    fn bounds(&self) -> Rect {
        match self {
            Self::Area { shape, .. } => shape.bounds(),
            Self::Wire(wire) => wire.bounds(),
        }
    }

    fn feels(&self, Track { line, radius }: Track) -> bool {
        match *self {
            Self::Area { shape, was_on, .. } => {
                shape.contains(line.b) || (shape.is_met_by(&line) && !(was_on && shape.contains(line.a)))
            }
            Self::Wire(wire) => {
                wire.bounds().grown(radius).overlaps(line.bounds()) && wire.gap(&line) < radius
            }
        }
    }
}

impl Stage {
    /// Whether any of `detects` is in a field, or has crossed it on this tick.
    pub(super) fn feels(&self, field: &Field, detects: &[Detects], traffic: &Traffic) -> bool {
        detects.iter().any(|&detects| self.is_felt(detects, field, traffic))
    }

    fn is_felt(&self, detects: Detects, field: &Field, traffic: &Traffic) -> bool {
        let counts_carried = matches!(field, Field::Area { feels_carried: true, .. });
        let feels_body =
            |body: u32| self.bodies[body as usize].is_alive() && field.feels(self.track_of_body(body));
        let feels_prop = |prop: u32| {
            (counts_carried || self.props[prop as usize].carrier.is_none())
                && field.feels(self.track_of_prop(prop))
        };
        let bodies = || {
            let living = (0..self.bodies.len() as u32).filter(|&body| self.bodies[body as usize].is_alive());
            let index = || Neighbours::new(living.map(|body| self.track_of_body(body).disc(body)));
            traffic.bodies.get_or_init(index).around(field.bounds())
        };
        match detects {
            Detects::Body(body) => feels_body(body),
            Detects::Anyone => bodies().any(feels_body),
            Detects::Team(team) => {
                bodies().any(|body| self.bodies[body as usize].team == team && feels_body(body))
            }
            Detects::Tag(tag) => self.rules.tags.get(tag as usize).is_some_and(|tag| {
                bodies().any(|body| self.bodies[body as usize].traits.tags.contains(tag) && feels_body(body))
            }),
            Detects::Item(item) => feels_prop(item),
            Detects::Crates => {
                let index = || {
                    Neighbours::new(self.map.crates.iter().map(|&prop| self.track_of_prop(prop).disc(prop)))
                };
                traffic.crates.get_or_init(index).around(field.bounds()).any(feels_prop)
            }
        }
    }

    fn track_of_body(&self, index: u32) -> Track {
        let body = &self.bodies[index as usize];
        Track { line: Segment { a: body.was_at, b: body.at }, radius: body.radius() }
    }

    fn track_of_prop(&self, index: u32) -> Track {
        let Prop { at, carrier, pushed_from, .. } = self.props[index as usize];
        let from = carrier.map(|carrier| self.bodies[carrier as usize].was_at).or(pushed_from);
        Track { line: Segment { a: from.unwrap_or(at), b: at }, radius: self.plan(index).radius }
    }
}
