//! How a leaf names, reads and sets a signal.

use crate::{
    expr::Value,
    id::Id,
    tree::{Naming, Param, Params, Tick, Wired},
    world::{Mind, SIGNAL_PREFIX, Stage},
};

/// The `signal` of the leaves that name one.
pub(super) fn declare(params: &mut Params, naming: Naming) -> Param<Value> {
    let help = "A name such as \"gate.on\", or an entity for its first pin.";
    let signal = params.value("signal", help).naming(naming).required();
    if signal
        .constant()
        .is_some_and(|given| !matches!(given, Value::Text(_) | Value::Entity(_) | Value::Null))
    {
        params.refuse(
            "signal",
            "\"signal\" must be a signal's name",
            "write one such as \"gate.on\", or a \"$key\"",
        );
    }
    signal
}

pub(super) fn name(signal: &Param<Value>, tick: &mut Tick<Mind>) -> Option<Id> {
    match signal.get(tick)? {
        Value::Entity(id) => Some(id),
        Value::Text(name) => Some(unprefixed(&name).into()),
        other => {
            tick.fail(|| format!("{other} is not a signal's name"));
            None
        }
    }
}

/// A name may be written as a key is, with `signal.` before it.
fn unprefixed(name: &str) -> &str {
    name.strip_prefix(SIGNAL_PREFIX).unwrap_or(name)
}

impl Wired for Mind {
    fn signal(&self, stage: &Stage, name: &str) -> Option<Value> {
        stage.signal(unprefixed(name))
    }

    fn set_signal(&mut self, stage: &Stage, name: &str, on: bool) -> Result<(), String> {
        let name = unprefixed(name);
        if let Err(fault) = stage.check_signal(name, true)
            && (name.contains('.') || stage.find_signal(name).is_some())
        {
            return Err(fault.message);
        }
        self.signal_writes.push((name.into(), on.into()));
        Ok(())
    }

    fn signal_key(&self, stage: &Stage, name: &str) -> Id {
        stage.signal_key(unprefixed(name))
    }
}
