//! The pins of wares, dialogues, quests and outside sensors.

use super::{Family, Pin};
use crate::{
    expr::Value,
    id::Id,
    world::{Focus, Stage, Standing},
};

pub(super) struct Wares;

impl Family for Wares {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.rules.adventure.wares.iter().map(|ware| ware.id.clone()).collect()
    }

    fn pin<'a>(&self, _: &'a Stage, _: usize, pin: usize) -> Option<Pin<'a>> {
        [Pin::flag("held"), Pin::number("count"), Pin::flag("found")].get(pin).copied()
    }

    fn read(&self, stage: &Stage, ware: usize, pin: usize) -> Value {
        let id = &stage.rules.adventure.wares[ware].id;
        match pin {
            0 => (stage.progress.count(id) > 0).into(),
            1 => (stage.progress.count(id) as f64).into(),
            _ => stage.progress.found.contains(id).into(),
        }
    }
}

/// `talking`, and then a pin for each line.
pub(super) struct Dialogues;

impl Family for Dialogues {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.rules.adventure.dialogues.iter().map(|dialogue| dialogue.id.clone()).collect()
    }

    fn pin<'a>(&self, stage: &'a Stage, dialogue: usize, pin: usize) -> Option<Pin<'a>> {
        let lines = &stage.rules.adventure.dialogues[dialogue].lines;
        Some(Pin::flag(if pin == 0 { "talking" } else { &lines.get(pin - 1)?.id }))
    }

    fn read(&self, stage: &Stage, dialogue: usize, pin: usize) -> Value {
        let (plan, progress) = (&stage.rules.adventure.dialogues[dialogue], &stage.progress);
        Value::from(match pin {
            0 => matches!(&progress.focus, Some(Focus::Talk { dialogue, .. }) if *dialogue == plan.id),
            _ => progress.said.get(&plan.id).is_some_and(|said| said.contains_key(&plan.lines[pin - 1].id)),
        })
    }
}

/// These, and then a pin for each route.
const STANDINGS: [(&str, Standing); 3] =
    [("done", Standing::Done), ("active", Standing::Active), ("failed", Standing::Failed)];

pub(super) struct Quests;

impl Family for Quests {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.rules.adventure.quests.iter().map(|quest| quest.id.clone()).collect()
    }

    fn pin<'a>(&self, stage: &'a Stage, quest: usize, pin: usize) -> Option<Pin<'a>> {
        let routes = stage.rules.adventure.quests[quest].routes.iter().map(|route| route.id.as_str());
        STANDINGS.map(|(name, _)| name).into_iter().chain(routes).nth(pin).map(Pin::flag)
    }

    fn read(&self, stage: &Stage, quest: usize, pin: usize) -> Value {
        let quest = &stage.rules.adventure.quests[quest];
        Value::from(stage.progress.quests.get(&quest.id).is_some_and(|state| match STANDINGS.get(pin) {
            Some((_, standing)) => state.standing == *standing,
            None => state.has_finished(&quest.routes[pin - STANDINGS.len()]),
        }))
    }
}

pub(super) struct Thresholds;

impl Family for Thresholds {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.rules.sensors.thresholds.iter().map(|threshold| threshold.id.clone()).collect()
    }

    fn pin<'a>(&self, _: &'a Stage, _: usize, pin: usize) -> Option<Pin<'a>> {
        [Pin::flag("on"), Pin::number("value")].get(pin).copied()
    }

    fn read(&self, stage: &Stage, threshold: usize, pin: usize) -> Value {
        let gauge = stage.sensed.gauge(threshold);
        if pin == 0 { gauge.on.into() } else { gauge.value.into() }
    }
}
