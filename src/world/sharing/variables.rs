//! The level's variables, and sums to any shared key.

use crate::{
    document::{did_you_mean, quoted},
    expr::Value,
    id::Id,
    world::{SIGNAL_PREFIX, Stage, World},
};

/// What stands before a variable's name wherever it is read.
pub(crate) const VARIABLE_PREFIX: &str = "var.";

/// One `add`. They are applied after every plain write of their tick, so none is lost.
#[derive(Clone)]
pub(in crate::world) struct Sum {
    pub key: Id,
    pub by: f64,
    /// Of the agent that added.
    pub squad: Option<u32>,
}

pub(crate) fn variable_key(name: &str) -> Id {
    format!("{VARIABLE_PREFIX}{name}").into()
}

impl Stage {
    /// The value of a key that is a signal or a variable, and so is the same for all agents.
    pub(in crate::world) fn level_value(&self, key: &Id) -> Value {
        match key.strip_prefix(SIGNAL_PREFIX) {
            Some(name) => self.signal(name).unwrap_or_default(),
            None => self.variables.get(key).cloned().unwrap_or_default(),
        }
    }

    pub(in crate::world) fn add_to_shared(&mut self, Sum { key, by, squad }: Sum) {
        let value = if key.starts_with(VARIABLE_PREFIX) {
            self.variables.entry(key).or_default()
        } else if let Some(name) = key.strip_prefix(SIGNAL_PREFIX) {
            // A pin is on or off, or is worked out from the world.
            if self.find_signal(name).is_some() {
                return;
            }
            self.circuits.loose.entry(name.into()).or_default()
        } else {
            let Some(squad) = squad.and_then(|number| self.squads.by_number.get_mut(&number)) else { return };
            squad.blackboard.entry(key).or_default()
        };
        *value = (value.as_number().unwrap_or(0.0) + by).clamp(f64::MIN, f64::MAX).into();
    }

    pub(in crate::world) fn set_variable(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let Some(variable) = self.variables.get_mut(&variable_key(name)) else {
            let remedy = did_you_mean(name, self.rules.variables.iter().map(|(name, _)| name.as_str()));
            return Err(format!("the level has no variable {}: {remedy}", quoted(name)));
        };
        *variable = value.clone();
        Ok(())
    }
}

impl World {
    /// The value of one of the level's variables, by its name with no `var.`.
    pub fn variable(&self, name: &str) -> Option<&Value> {
        self.stage.variables.get(&variable_key(name))
    }

    /// The variables that the level's `carry` names, as they stand. Give each to the next level with
    /// [`Command::SetVariable`](crate::world::Command::SetVariable).
    pub fn carried(&self) -> impl Iterator<Item = (&Id, &Value)> {
        self.stage.rules.carry.iter().filter_map(|name| Some((name, self.variable(name)?)))
    }
}
