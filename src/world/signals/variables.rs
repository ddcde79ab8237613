//! The level's variables, as the pins of `var`.

use super::{Family, Pin};
use crate::{
    expr::{Value, ValueType},
    id::Id,
    world::{Event, Stage, VARIABLE_PREFIX, World, variable_key},
};

pub(super) struct Variables;

impl Family for Variables {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        Vec::from_iter(
            (!stage.rules.variables.is_empty()).then(|| VARIABLE_PREFIX.trim_end_matches('.').into()),
        )
    }

    fn pin<'a>(&self, stage: &'a Stage, _: usize, pin: usize) -> Option<Pin<'a>> {
        let (name, start) = stage.rules.variables.get(pin)?;
        Some(Pin { name, value_type: start.value_type(), is_driven: start.value_type() == ValueType::Bool })
    }

    fn read(&self, stage: &Stage, _: usize, pin: usize) -> Value {
        stage.variables.get(&variable_key(&stage.rules.variables[pin].0)).cloned().unwrap_or_default()
    }

    fn drive(&self, world: &mut World, _: usize, pin: usize, on: bool, _: &mut Vec<Event>) {
        world.stage.variables.insert(variable_key(&world.stage.rules.variables[pin].0), on.into());
    }
}
