//! Runs each prop's rules on a step, and gives those rules the parts that they share.

use super::{Prop, PropPlan, detection::Traffic, spawns::Spawns};
use crate::world::{Event, SoundKind, Stage, World, ticks_in};

/// Like [`ticks_in`], for a time whose 0 has a meaning of its own: one too short to count is still not none.
pub(super) fn interval_ticks(seconds: f64) -> u64 {
    ticks_in(seconds).max((seconds > 0.0).into())
}

/// One prop of a running world, for its kind to change.
pub(crate) struct LiveProp<'a> {
    pub stage: &'a mut Stage,
    pub index: u32,
    pub events: &'a mut Vec<Event>,
}

impl LiveProp<'_> {
    pub fn plan(&self) -> &PropPlan {
        self.stage.plan(self.index)
    }

    pub fn state(&self) -> &Prop {
        &self.stage.props[self.index as usize]
    }

    /// Change `on` through [`Self::set_on`], which reports it.
    pub fn state_mut(&mut self) -> &mut Prop {
        &mut self.stage.props[self.index as usize]
    }

    pub fn set_on(&mut self, on: bool) {
        self.stage.set_on(self.index, on, self.events);
    }

    /// A sound at the prop, which the body `actor` made.
    pub fn make_sound(&mut self, kind: SoundKind, actor: u32) {
        self.stage.make_sound(kind, actor, self.state().at);
    }

    /// Keeps it on while it is touched, and for `ticks` after it was last active.
    pub fn hold(&mut self, is_touched: bool, ticks: u64) {
        let now = self.stage.tick;
        if is_touched {
            self.state_mut().active = Some(now);
        }
        let is_held =
            self.state().active.is_some_and(|tick| (tick..=tick.saturating_add(ticks)).contains(&now));
        self.set_on(is_held);
    }

    /// True as it turns on, and then every `interval` ticks while it stays on. With 0, only as it turns on.
    pub fn pulse(&mut self, interval: u64) -> bool {
        let now = self.stage.tick;
        let prop = self.state_mut();
        if !prop.on {
            prop.active = None;
            return false;
        }
        let is_due = prop.active.is_none_or(|last| interval != 0 && last.saturating_add(interval) <= now);
        if is_due {
            prop.active = Some(now);
        }
        is_due
    }
}

impl Stage {
    /// Brings the props up to date with where the bodies have gone.
    pub(in crate::world) fn settle_props(&mut self, events: &mut Vec<Event>) {
        for prop in &mut self.props {
            prop.at = prop.carrier.map_or(prop.at, |carrier| self.bodies[carrier as usize].at);
        }
        let (map, traffic) = (self.map.clone(), Traffic::default());
        self.begin_switching();
        for (index, plan) in (0..).zip(&map.terrain.props) {
            if !self.props[index as usize].is_removed {
                plan.kind.sense(&mut LiveProp { stage: self, index, events }, &traffic);
            }
        }
        self.end_switching();
        for &index in &map.crates {
            self.props[index as usize].pushed_from = None;
        }
    }
}

impl World {
    /// Lets each prop act. For after the circuits have run.
    pub(in crate::world) fn work_devices(&mut self, events: &mut Vec<Event>) {
        let (map, mut spawns) = (self.stage.map.clone(), Spawns::default());
        for (index, plan) in (0..).zip(&map.terrain.props) {
            if !self.stage.props[index as usize].is_removed {
                plan.kind.act(&mut LiveProp { stage: &mut self.stage, index, events }, &mut spawns);
            }
        }
        self.admit_spawns(spawns, events);
    }
}
