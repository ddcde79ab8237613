//! Remedies for the name of a signal that the level lacks, each of which then loads.

use super::Stage;
use crate::{
    circuit::format::split_pin,
    document::{did_you_mean, quoted},
    expr::{Fault, Value, ValueType},
    id::Id,
    world::SIGNAL_PREFIX,
};

impl Stage {
    /// For checking names: the trees set these, and those that the level lacks are their own.
    pub(crate) fn expect_from_trees(&mut self, names: &[&str]) {
        for &name in names {
            if split_pin(name).1.is_none() && self.find_signal(name).is_none() {
                self.circuits.loose.insert(name.into(), Value::Null);
            }
        }
    }

    pub(crate) fn is_set_by_trees_alone(&self, name: &str) -> bool {
        self.circuits.loose.contains_key(name)
    }

    /// Whether the level has the signal, and lets it be set if that is wanted.
    pub(crate) fn serves(&self, name: &str, to_drive: bool) -> bool {
        self.find_signal(name)
            .and_then(|signal| self.pin(signal))
            .is_some_and(|pin| pin.is_driven || !to_drive)
    }

    /// The type of a signal that a condition or a text reads, which may be the trees' own.
    pub(crate) fn check_readable(&self, name: &str) -> Result<ValueType, Fault> {
        if self.is_set_by_trees_alone(name) {
            return Ok(ValueType::Any);
        }
        match self.check_signal(name, false) {
            Ok(signal) => Ok(self.pin(signal).map_or(ValueType::Any, |pin| pin.value_type)),
            Err(fault) => Err(match name.strip_prefix(SIGNAL_PREFIX) {
                Some(rest) if self.is_set_by_trees_alone(rest) => Fault { remedy: unprefix(rest), ..fault },
                _ => fault,
            }),
        }
    }

    /// For a name whose entity the level lacks.
    pub(super) fn remedy_for_unknown(&self, name: &str, to_drive: bool) -> String {
        let rest = name.strip_prefix(SIGNAL_PREFIX).unwrap_or(name);
        if self.is_set_by_trees_alone(rest) {
            let flag = format!("{{\"id\": {}, \"type\": \"flag\"}}", quoted(rest));
            return format!(
                "trees set it, but it has no pin: add {flag} to \"props\", and write {rest} here"
            );
        }
        if self.variables.contains_key(&crate::world::variable_key(name)) {
            return format!("did you mean \"{}{name}\"?", crate::world::VARIABLE_PREFIX);
        }
        if rest == name {
            let (id, pin) = split_pin(name);
            let can_be_driven = |owner: &&str| match pin {
                Some(_) => self.pins_of(owner).any(|(_, pin)| pin.is_driven),
                None => self.serves(owner, true),
            };
            let owners = self.signal_owners().map(Id::as_str);
            return did_you_mean(id, owners.filter(|owner| !to_drive || can_be_driven(owner)));
        }
        // However often the prefix is repeated, this goes no deeper.
        let rest = rest.trim_start_matches(SIGNAL_PREFIX);
        match self.check_signal(rest, to_drive) {
            Ok(_) => unprefix(self.whole_name(rest).as_deref().unwrap_or(rest)),
            Err(fault) => format!(
                "leave out {SIGNAL_PREFIX}, which is for trees. Even so, {}: {}",
                fault.message, fault.remedy
            ),
        }
    }
}

fn unprefix(name: &str) -> String {
    format!("write {name}: only trees put {SIGNAL_PREFIX} before a signal's name")
}
