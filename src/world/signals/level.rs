//! The pins of the level itself.

use super::{Family, Pin};
use crate::{
    expr::Value,
    id::Id,
    world::{Event, Stage, TICKS_PER_SECOND, World},
};

/// `level.win` and `level.lose`, which end the level as its `win` and `lose` do, and `level.time`.
pub(super) struct Verdicts;

impl Family for Verdicts {
    fn ids(&self, _: &Stage) -> Vec<Id> {
        vec!["level".into()]
    }

    fn pin<'a>(&self, _: &'a Stage, _: usize, pin: usize) -> Option<Pin<'a>> {
        [Pin::driven("win"), Pin::driven("lose"), Pin::number("time")].get(pin).copied()
    }

    fn read(&self, stage: &Stage, _: usize, pin: usize) -> Value {
        stage
            .circuits
            .verdicts
            .get(pin)
            .map_or((stage.tick as f64 / TICKS_PER_SECOND).into(), |&on| on.into())
    }

    fn drive(&self, world: &mut World, _: usize, pin: usize, on: bool, _: &mut Vec<Event>) {
        world.stage.circuits.verdicts[pin] = on;
    }
}

pub(super) struct Waves;

impl Family for Waves {
    fn ids(&self, _: &Stage) -> Vec<Id> {
        vec!["waves".into()]
    }

    fn pin<'a>(&self, _: &'a Stage, _: usize, pin: usize) -> Option<Pin<'a>> {
        [Pin::flag("done"), Pin::number("count")].get(pin).copied()
    }

    fn read(&self, stage: &Stage, _: usize, pin: usize) -> Value {
        let come = stage.waves_come();
        if pin == 0 { (come == stage.rules.waves.len()).into() } else { (come as f64).into() }
    }
}
