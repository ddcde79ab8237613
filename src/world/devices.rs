//! The props that circuits are built from: what each is, what it senses and what it does while on.

use serde::{Deserialize, Serialize};

use super::{Detects, Event, Party, Prop, PropKind, Sound, SoundKind, Stage, World};
use crate::{
    geometry::{Point, Polygon, Segment},
    id::Id,
};

/// Times are in ticks. An `interval` of 0 acts once each time that the device turns on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Device {
    Button {
        hold: u64,
    },
    Lever,
    Plate {
        shape: Polygon,
        detects: Vec<Detects>,
        hold: u64,
    },
    Tripwire {
        ends: [Point; 2],
        detects: Vec<Detects>,
        hold: u64,
    },
    Crate,
    Flag,
    Alarm {
        radius: f64,
        interval: u64,
    },
    Emitter {
        emitter: Id,
        interval: u64,
    },
    /// With 0 `ticks` it shows for as long as it is on.
    Message {
        text: String,
        ticks: u64,
    },
    /// `party` is `None` only while the level is being linked. `most` counts the living of its team.
    Spawner {
        party: Option<Party>,
        interval: u64,
        most: usize,
    },
}

impl Device {
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Button { .. } => "button",
            Self::Lever => "lever",
            Self::Plate { .. } => "plate",
            Self::Tripwire { .. } => "tripwire",
            Self::Crate => "crate",
            Self::Flag => "flag",
            Self::Alarm { .. } => "alarm",
            Self::Emitter { .. } => "emitter",
            Self::Message { .. } => "message",
            Self::Spawner { .. } => "spawner",
        }
    }

    /// Whether only bodies decide its `on`.
    pub fn is_sensor(&self) -> bool {
        matches!(self, Self::Button { .. } | Self::Plate { .. } | Self::Tripwire { .. } | Self::Crate)
    }

    pub fn detects(&self) -> &[Detects] {
        match self {
            Self::Plate { detects, .. } | Self::Tripwire { detects, .. } => detects,
            _ => &[],
        }
    }

    fn interval(&self) -> Option<u64> {
        match *self {
            Self::Alarm { interval, .. }
            | Self::Emitter { interval, .. }
            | Self::Spawner { interval, .. } => Some(interval),
            _ => None,
        }
    }
}

impl Stage {
    /// Whether a button, a plate or a tripwire is on now, and whether something is on it.
    pub(super) fn sense_device(&self, device: &Device, prop: &Prop) -> Option<(bool, bool)> {
        let (hold, is_touched) = match device {
            // The tick of the press is the first of its time.
            Device::Button { hold } => (hold.saturating_sub(1), false),
            Device::Plate { shape, detects, hold } => {
                let bounds = shape.bounds();
                (
                    *hold,
                    self.detects_any(detects, |path, _| bounds.contains(path.b) && shape.contains(path.b)),
                )
            }
            &Device::Tripwire { ends: [a, b], ref detects, hold } => {
                let wire = Segment { a, b };
                let touches = |path: Segment, radius| {
                    wire.bounds().grown(radius).overlaps(path.bounds()) && wire.gap(&path) < radius
                };
                (hold, self.detects_any(detects, touches))
            }
            _ => return None,
        };
        let is_held = prop.active.is_some_and(|tick| (tick..=tick.saturating_add(hold)).contains(&self.tick));
        Some((is_touched || is_held, is_touched))
    }

    /// One that is still on goes off for this tick, so that the press is a rise to all that read it.
    pub(super) fn press_button(&mut self, index: u32, events: &mut Vec<Event>) {
        let button = &mut self.props[index as usize];
        if button.active.is_none_or(|pressed| pressed < self.tick) {
            let was_on = button.on;
            button.active = Some(self.tick + u64::from(was_on));
            self.set_on(index, !was_on, events);
        }
    }

    /// `touches` is given the way that a thing went on this tick, and its radius.
    fn detects_any(&self, detects: &[Detects], touches: impl Fn(Segment, f64) -> bool) -> bool {
        let body = |body: &super::Body| {
            body.is_alive() && touches(Segment { a: body.was_at, b: body.at }, body.radius())
        };
        let prop = |index: u32| {
            let prop = &self.props[index as usize];
            prop.carrier.is_none() && touches(Segment { a: prop.at, b: prop.at }, self.plan(index).radius)
        };
        let any_crate = || self.map.crates.iter().any(|&index| prop(index));
        detects.iter().any(|detects| match *detects {
            Detects::Anyone => self.bodies.iter().any(body),
            Detects::Body(index) => body(&self.bodies[index as usize]),
            Detects::Team(team) => self.bodies.iter().filter(|body| body.team == team).any(body),
            Detects::Item(index) => prop(index),
            Detects::Crates => any_crate(),
        })
    }

    /// The messages that the player should see now, each with its colour, oldest first.
    pub(crate) fn messages(&self) -> Vec<(&str, &str)> {
        let shown = self.props().filter_map(|(_, plan, prop)| {
            let PropKind::Device(Device::Message { text, ticks }) = &plan.kind else { return None };
            let since = prop.rose.or(plan.start.on.then_some(0))?;
            let is_shown = if *ticks == 0 { prop.on } else { since.saturating_add(*ticks) > self.tick };
            is_shown.then_some((since, text.as_str(), plan.color.as_str()))
        });
        let mut shown: Vec<_> = shown.collect();
        shown.sort_by_key(|&(since, ..)| since);
        shown.into_iter().map(|(_, text, color)| (text, color)).collect()
    }
}

impl World {
    /// Alarms ring, emitters emit and spawners spawn. For after the circuits have run.
    pub(super) fn work_devices(&mut self, events: &mut Vec<Event>) {
        let (map, now) = (self.stage.map.clone(), self.stage.tick);
        for (index, plan) in map.terrain.props.iter().enumerate() {
            let PropKind::Device(device) = &plan.kind else { continue };
            let (Some(interval), prop) = (device.interval(), &mut self.stage.props[index]) else { continue };
            prop.active = prop.active.filter(|_| prop.on);
            if !prop.on
                || prop.active.is_some_and(|last| interval == 0 || last.saturating_add(interval) > now)
            {
                continue;
            }
            prop.active = Some(now);
            let at = prop.at;
            match device {
                &Device::Alarm { radius, .. } => self.stage.add_sound(Sound {
                    kind: SoundKind::Alarm,
                    at,
                    radius,
                    source: None,
                    tick: now,
                }),
                Device::Emitter { emitter, .. } => {
                    events.push(Event::Emitted { emitter: emitter.clone(), at })
                }
                Device::Spawner { party: Some(party), most, .. } => self.spawn_up_to(party, *most, events),
                _ => {}
            }
        }
    }

    fn spawn_up_to(&mut self, party: &Party, most: usize, events: &mut Vec<Event>) {
        let team = self.stage.rules.blueprints[party.blueprint].team;
        let living = self.living_agents().filter(|(_, body)| body.team == team).count();
        let count = party.count.min(most.saturating_sub(living));
        if count > 0
            && let Err(reason) = self.spawn(&Party { count, ..party.clone() }, None, events)
        {
            events.push(Event::Refused(reason));
        }
    }
}
