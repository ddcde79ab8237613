//! What a change to which may be felt anywhere: the walls, the rules, the doors and the lights.

use std::sync::Arc;

use crate::world::{Map, Rules, Stage};

/// As they last stood. The walls and the rules are shared, so to change them is to replace them.
#[derive(Default)]
pub(super) struct Fixtures {
    plans: Option<(Arc<Map>, Arc<Rules>)>,
    closed: Vec<bool>,
    /// Each with whether it was on.
    lights: Vec<(u32, bool)>,
}

impl Fixtures {
    /// Gives whether any was otherwise.
    pub fn update(&mut self, stage: &Stage) -> bool {
        let is_current =
            |(map, rules): &(_, _)| Arc::ptr_eq(map, &stage.map) && Arc::ptr_eq(rules, &stage.rules);
        let mut has_changed = !self.plans.as_ref().is_some_and(is_current);
        if has_changed {
            self.plans = Some((stage.map.clone(), stage.rules.clone()));
            let lights = stage.props().filter(|(_, plan, _)| plan.kind.light().is_some());
            self.lights = lights.map(|(index, _, prop)| (index, prop.on)).collect();
        }
        for (light, was_on) in &mut self.lights {
            let is_on = stage.props[*light as usize].on;
            has_changed |= std::mem::replace(was_on, is_on) != is_on;
        }
        if self.closed != stage.doors.closed.blocks {
            self.closed.clone_from(&stage.doors.closed.blocks);
            has_changed = true;
        }
        has_changed
    }
}
