//! Passes each method of [`Kind`] on to the kind that a [`PropKind`] holds.
//!
//! It matches and makes no virtual call, so that a default costs nothing: every prop is asked on each step, and
//! again by each agent that looks at it.

use super::{
    Detects, Prop, PropPlan,
    detection::Traffic,
    handling::Handling,
    kind::{Footprint, Kind},
    kinds::{PropKind, with_kind},
    linking::{Names, Supply},
    rules::LiveProp,
    spawns::Spawns,
};
use crate::{
    id::Id,
    sense::Light,
    world::{Body, Party, Stage},
};

impl PropKind {
    pub fn supply(&mut self, supply: Supply) {
        with_kind!(self, kind => kind.supply(supply))
    }

    pub fn resolve(&mut self, names: &mut dyn Names) {
        with_kind!(self, kind => kind.resolve(names))
    }

    #[inline]
    pub fn sense(&self, prop: &mut LiveProp, traffic: &Traffic) {
        with_kind!(self, kind => kind.sense(prop, traffic))
    }

    #[inline]
    pub fn act(&self, prop: &mut LiveProp, spawns: &mut Spawns) {
        with_kind!(self, kind => kind.act(prop, spawns))
    }

    pub fn handling(&self, index: u32, prop: &Prop) -> Option<Handling> {
        with_kind!(self, kind => kind.handling(index, prop))
    }

    pub fn handle(&self, prop: &mut LiveProp, actor: u32, handling: Handling) {
        with_kind!(self, kind => kind.handle(prop, actor, handling))
    }

    #[inline]
    pub fn footprint(&self) -> Footprint<'_> {
        with_kind!(self, kind => kind.footprint())
    }

    #[inline]
    pub fn stands_out(&self) -> bool {
        with_kind!(self, kind => kind.stands_out())
    }

    pub fn detects(&self) -> &[Detects] {
        with_kind!(self, kind => kind.detects())
    }

    pub fn key(&self) -> Option<&Id> {
        with_kind!(self, kind => kind.key())
    }

    pub fn light(&self) -> Option<Light> {
        with_kind!(self, kind => kind.light())
    }

    pub fn party(&self) -> Option<&Party> {
        with_kind!(self, kind => kind.party())
    }

    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window shows it"))]
    pub fn prompt(&self, stage: &Stage) -> String {
        with_kind!(self, kind => kind.prompt(stage))
    }

    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window shows it"))]
    pub fn label(&self) -> Option<&str> {
        with_kind!(self, kind => kind.label())
    }

    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window shows it"))]
    pub fn signpost(&self, index: u32, plan: &PropPlan, player: &Body) -> Option<String> {
        with_kind!(self, kind => kind.signpost(index, plan, player))
    }

    pub fn can_be_switched(&self) -> bool {
        self.info().can_be_switched
    }
}
