//! Quests: their steps are ticked off by signals, and any one route completes them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::News;
use crate::{
    id::Id,
    world::{
        Event, World,
        format::{Quest, Route},
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Standing {
    #[default]
    Unknown,
    Active,
    Done,
    Failed,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct QuestState {
    pub standing: Standing,
    pub(in crate::world) routes: BTreeMap<Id, RouteState>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::world) struct RouteState {
    pub is_revealed: bool,
    /// A bit for each step that is done.
    pub steps: u32,
}

impl QuestState {
    pub fn has_done(&self, route: &Route, step: usize) -> bool {
        self.routes.get(&route.id).is_some_and(|state| state.steps >> step & 1 == 1)
    }

    pub fn has_finished(&self, route: &Route) -> bool {
        (0..route.steps.len()).all(|step| self.has_done(route, step))
    }

    /// A secret route also comes to light by being finished.
    #[cfg(feature = "app")]
    pub fn shows(&self, route: &Route) -> bool {
        self.routes.get(&route.id).is_some_and(|state| state.is_revealed) || self.has_finished(route)
    }
}

impl World {
    pub(super) fn advance_quests(&mut self, events: &mut Vec<Event>) {
        let rules = self.stage.rules.clone();
        for quest in &rules.adventure.quests {
            let before = self.stage.progress.quests.entry(quest.id.clone()).or_default().standing;
            if matches!(before, Standing::Done | Standing::Failed) {
                continue;
            }
            // Also before it starts, so that what the player did early still counts.
            for route in quest.routes.iter() {
                self.tick_off(quest, route);
            }
            let standing = self.standing_of(quest, before);
            if standing != before {
                self.stage.progress.quests.entry(quest.id.clone()).or_default().standing = standing;
                self.stage.announce(News::Quest { quest: quest.id.clone(), standing });
                if standing == Standing::Done {
                    self.reward(&quest.give, &quest.set, &quest.press, events);
                }
            }
        }
    }

    fn tick_off(&mut self, quest: &Quest, route: &Route) {
        let done = route.steps.iter().zip(0..u32::BITS).filter(|(step, _)| self.allows(Some(&step.done)));
        let steps = done.fold(0, |steps, (_, bit)| steps | 1 << bit);
        let is_revealed = self.allows(route.reveal.as_ref());
        let routes = &mut self.stage.progress.quests.entry(quest.id.clone()).or_default().routes;
        let state = routes.entry(route.id.clone()).or_default();
        state.steps |= steps;
        state.is_revealed = state.is_revealed || is_revealed;
    }

    fn standing_of(&self, quest: &Quest, before: Standing) -> Standing {
        let state = &self.stage.progress.quests[&quest.id];
        let is_reached = || match &quest.goal {
            Some(goal) => self.allows(Some(goal)),
            None => quest.routes.iter().any(|route| state.has_finished(route)),
        };
        if before == Standing::Unknown && !self.allows(quest.start.as_ref()) {
            Standing::Unknown
        } else if quest.fail.is_some() && self.allows(quest.fail.as_ref()) {
            Standing::Failed
        } else if is_reached() {
            Standing::Done
        } else {
            Standing::Active
        }
    }
}
