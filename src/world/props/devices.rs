//! The props that circuits are built from: what each is, and what it does while on.

use serde::{Deserialize, Serialize};

use crate::{
    geometry::{Point, Polygon},
    id::Id,
    world::{Detects, Event, Party, PropKind, Sound, SoundKind, Stage, World},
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
    /// One that is still on goes off for this tick, so that the press is a rise to all that read it.
    pub(in crate::world) fn press_button(&mut self, index: u32, events: &mut Vec<Event>) {
        let button = &mut self.props[index as usize];
        if button.active.is_none_or(|pressed| pressed < self.tick) {
            let was_on = button.on;
            button.active = Some(self.tick + u64::from(was_on));
            self.set_on(index, !was_on, events);
        }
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
    pub(in crate::world) fn work_devices(&mut self, events: &mut Vec<Event>) {
        let (map, now) = (self.stage.map.clone(), self.stage.tick);
        let mut parties = Vec::new();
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
                Device::Spawner { party: Some(party), most, .. } => parties.push((party, *most)),
                _ => {}
            }
        }
        if !parties.is_empty() {
            self.work_spawners(&parties, events);
        }
    }

    /// Each party comes with the most living that its team may have.
    fn work_spawners(&mut self, parties: &[(&Party, usize)], events: &mut Vec<Event>) {
        let mut living = vec![0; self.stage.rules.teams.len()];
        for (_, body) in self.living_agents() {
            living[body.team as usize] += 1;
        }
        let (agents_before, mut census) = (self.agents.len(), None);
        for &(party, most) in parties {
            let living = &mut living[self.stage.rules.blueprints[party.blueprint].team as usize];
            let count = party.count.min(most.saturating_sub(*living));
            if count == 0 {
                continue;
            }
            let census = census.get_or_insert_with(|| self.census());
            match self.admit(&Party { count, ..party.clone() }, None, census, events) {
                Ok(()) => *living += count,
                Err(reason) => events.push(Event::Refused(reason)),
            }
        }
        if self.agents.len() > agents_before {
            self.settle_newcomers();
        }
    }
}
