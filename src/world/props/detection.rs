//! Zones, plates and tripwires, which detect what is on them and what has crossed them within a tick.

use std::cell::OnceCell;

use crate::{
    geometry::{Point, Polygon, Rect, Segment},
    world::{Detects, Device, Event, Prop, PropKind, Stage, movement::neighbours::Neighbours},
};

/// The way that a body, an item or a crate went on this tick.
#[derive(Clone, Copy)]
struct Track {
    line: Segment,
    radius: f64,
}

/// Where a detector feels.
enum Field<'a> {
    /// It feels centres. If it `was_on`, it has already told of those that set out from it.
    Area { shape: &'a Polygon, was_on: bool },
    /// It feels edges.
    Wire(Segment),
}

/// The things that move, indexed by place when a detector first asks for them.
#[derive(Default)]
struct Traffic {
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
            Self::Area { shape, was_on } => {
                shape.contains(line.b) || (shape.is_met_by(&line) && !(was_on && shape.contains(line.a)))
            }
            Self::Wire(wire) => {
                wire.bounds().grown(radius).overlaps(line.bounds()) && wire.gap(&line) < radius
            }
        }
    }
}

impl Stage {
    /// Brings the props up to date with where the bodies have gone.
    pub(in crate::world) fn settle_props(&mut self, events: &mut Vec<Event>) {
        for prop in &mut self.props {
            prop.at = prop.carrier.map_or(prop.at, |carrier| self.bodies[carrier as usize].at);
        }
        let traffic = Traffic::default();
        self.begin_switching();
        for index in 0..self.props.len() as u32 {
            if self.props[index as usize].is_closing {
                self.switch(index, false, events);
            } else {
                self.detect(index, &traffic, events);
            }
        }
        self.end_switching();
        for &index in &self.map.crates {
            self.props[index as usize].pushed_from = None;
        }
    }

    /// Turns a zone, a plate, a tripwire or a button on or off.
    fn detect(&mut self, index: u32, traffic: &Traffic, events: &mut Vec<Event>) {
        let kind = &self.plan(index).kind;
        let was_on = self.props[index as usize].on;
        let (field, hold) = match kind {
            PropKind::Zone { shape, .. } => (Some(Field::Area { shape, was_on }), None),
            PropKind::Device(Device::Plate { shape, hold, .. }) => {
                (Some(Field::Area { shape, was_on }), Some(*hold))
            }
            &PropKind::Device(Device::Tripwire { ends: [a, b], hold, .. }) => {
                (Some(Field::Wire(Segment { a, b })), Some(hold))
            }
            // The tick of the press is the first of its time.
            PropKind::Device(Device::Button { hold }) => (None, Some(hold.saturating_sub(1))),
            _ => return,
        };
        let counts_carried = matches!(kind, PropKind::Zone { .. });
        let is_touched = field.is_some_and(|field| {
            kind.detects().iter().any(|&detects| self.is_felt(detects, &field, counts_carried, traffic))
        });
        let prop = &mut self.props[index as usize];
        if is_touched && hold.is_some() {
            prop.active = Some(self.tick);
        }
        let is_held = hold
            .zip(prop.active)
            .is_some_and(|(hold, tick)| (tick..=tick.saturating_add(hold)).contains(&self.tick));
        self.set_on(index, is_touched || is_held, events);
    }

    fn is_felt(&self, detects: Detects, field: &Field, counts_carried: bool, traffic: &Traffic) -> bool {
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
