//! What readings from outside do: they cross thresholds, write keys and tilt the ground.

use std::collections::BTreeMap;

use super::{
    Command, PLAYER, Stage, World,
    format::{Sliders, Threshold, Tilt},
    ticks_in,
};
use crate::{
    document::quoted,
    expr::Value,
    geometry::Point,
    osc::{Listener, Reading, address_matches},
};

/// A reading is held within this, so that no sum of squares overflows.
const LARGEST_VALUE: f64 = 1e100;

/// What the level's sensors last read, each by its index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sensed {
    pub(in crate::world) gauges: BTreeMap<usize, Gauge>,
    /// A velocity, and the last tick on which it applies.
    pub(in crate::world) slopes: BTreeMap<usize, (Point, u64)>,
}

/// The state of a threshold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gauge {
    pub on: bool,
    pub value: f64,
    pub(in crate::world) is_past: bool,
    /// It stays on through this tick, so that a tap between two ticks is not lost.
    pub(in crate::world) held_until: u64,
    pub(in crate::world) heard: u64,
}

impl Sensed {
    pub fn gauge(&self, threshold: usize) -> Gauge {
        self.gauges.get(&threshold).copied().unwrap_or_default()
    }
}

impl Threshold {
    /// A message with no values is a tap, and reads as 1.
    fn read(&self, values: &[f64]) -> Option<f64> {
        match (self.argument, values) {
            (Some(argument), _) => values.get(argument as usize).copied(),
            (None, []) => Some(1.0),
            (None, &[value]) => Some(value),
            (None, _) => Some(values.iter().map(|value| value * value).sum::<f64>().sqrt()),
        }
    }

    fn is_past(&self, value: f64, was_past: bool) -> bool {
        let margin = if was_past { self.margin } else { 0.0 };
        let above = self.above.or(self.below.is_none().then_some(0.5));
        above.is_none_or(|above| value > above - margin)
            && self.below.is_none_or(|below| value < below + margin)
    }
}

impl Tilt {
    fn read(&self, values: &[f64]) -> Option<Point> {
        let lean = Point::new(*values.get(self.x as usize)?, *values.get(self.y as usize)?)
            * Point::from(self.scale);
        Some(if lean.length() <= self.dead_zone { Point::ZERO } else { lean.clamp_length_max(self.limit) })
    }
}

impl World {
    /// What has reached `listener` for this level since the last call, as commands.
    pub(crate) fn readings(&self, listener: &Listener) -> Vec<Command> {
        let readings = listener.take(self.stage.rules.sensors.addresses());
        readings.into_iter().map(|Reading { address, values }| Command::Sense { address, values }).collect()
    }

    /// A mapping that wants a value which the message lacks is passed over.
    pub(super) fn sense(&mut self, address: &str, values: &[f64]) -> Result<(), String> {
        if values.iter().any(|value| !value.is_finite()) {
            return Err(format!("a value for {} is not a finite number", quoted(address)));
        }
        let values: Vec<_> = values.iter().map(|value| value.clamp(-LARGEST_VALUE, LARGEST_VALUE)).collect();
        let (rules, tick) = (self.stage.rules.clone(), self.stage.tick);
        let is_for = |pattern: &str| address_matches(pattern, address);
        if !rules.sensors.addresses().any(is_for) {
            return Err(format!("the level has no sensor at {}", quoted(address)));
        }
        for (index, threshold) in rules.sensors.thresholds.iter().enumerate() {
            let Some(value) = threshold.read(&values).filter(|_| is_for(&threshold.address)) else {
                continue;
            };
            let gauge = self.stage.sensed.gauges.entry(index).or_default();
            let is_past = threshold.is_past(value, gauge.is_past);
            if is_past {
                gauge.held_until = tick + ticks_in(threshold.hold).max(1);
            }
            gauge.value = value;
            gauge.heard = tick;
            gauge.is_past = is_past && !values.is_empty();
        }
        for (index, tilt) in rules.sensors.tilts.iter().enumerate().filter(|(_, tilt)| is_for(&tilt.address))
        {
            let until = tick + ticks_in(tilt.timeout).max(1);
            self.stage.sensed.slopes.extend(tilt.read(&values).map(|slope| (index, (slope, until))));
        }
        for feed in rules.sensors.keys.iter().filter(|feed| is_for(&feed.address)) {
            let value = match (feed.argument, &values[..]) {
                (Some(argument), _) => values.get(argument as usize).copied().map(Value::from),
                (None, []) => Some(true.into()),
                (None, &[value]) => Some(value.into()),
                (None, _) => Some(Value::list(values.iter().copied().map(Value::from).collect())),
            };
            let Some(value) = value else { continue };
            for agent in &mut self.agents {
                let body = &self.stage.bodies[agent.mind.body as usize];
                if feed
                    .agents
                    .as_ref()
                    .is_none_or(|id| body.id == *id || rules.teams.get(body.team as usize) == Some(id))
                {
                    agent.task.blackboard_mut().set(&feed.key, value.clone());
                }
            }
        }
        Ok(())
    }
}

impl Stage {
    /// First thing in a tick.
    pub(super) fn settle_sensors(&mut self) {
        let tick = self.tick;
        for (index, gauge) in &mut self.sensed.gauges {
            let timeout = self.rules.sensors.thresholds.get(*index).and_then(|threshold| threshold.timeout);
            gauge.is_past &= timeout.is_none_or(|timeout| tick <= gauge.heard + ticks_in(timeout));
            gauge.on = gauge.is_past || tick <= gauge.held_until;
        }
        self.sensed.slopes.retain(|_, (_, until)| tick <= *until);
    }

    pub(super) fn slide_of(&self, body: u32) -> Point {
        let body = &self.bodies[body as usize];
        if !self.is_tilted() || !body.is_alive() {
            return Point::ZERO;
        }
        self.slide(if body.id.as_str() == PLAYER { Sliders::Player } else { Sliders::Everything })
    }

    pub(super) fn is_tilted(&self) -> bool {
        !self.sensed.slopes.is_empty()
    }

    /// The velocity at which the tilt of the ground carries these along. `Everything` asks for an agent.
    pub(crate) fn slide(&self, what: Sliders) -> Point {
        let applies = |index: &usize| {
            self.rules
                .sensors
                .tilts
                .get(*index)
                .is_some_and(|tilt| [what, Sliders::Everything].contains(&tilt.moves))
        };
        self.sensed.slopes.iter().filter(|(index, _)| applies(index)).map(|(_, (slope, _))| *slope).sum()
    }
}
