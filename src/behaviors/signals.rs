//! How a leaf names, reads and sets a signal.

use crate::{
    expr::Value,
    id::Id,
    tree::{Happening, Naming, Param, Params, Status, Tick},
    world::{Mind, SIGNAL_PREFIX},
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

/// The level's signals. Take the name from a parameter that is declared with
/// [`naming`](crate::tree::Declaration::naming), so that `glassmind check` knows of it.
impl Tick<'_, Mind> {
    /// The value of a signal such as `"gate.on"`. `None` if the level lacks it and no tree has set it.
    pub fn signal(&mut self, name: &str) -> Option<Value> {
        let name = unprefixed(name);
        let value = self.world.signal(name);
        if self.is_watched() {
            let key = self.world.signal_key(name);
            self.record(Happening::ReadShared { key, value: value.clone().unwrap_or_default() });
        }
        value
    }

    /// Turns a signal on or off from the next tick. Fails if it can only be read, or is a pin that the level lacks.
    pub fn set_signal(&mut self, name: &str, on: bool) -> Status {
        let name = unprefixed(name);
        if let Err(fault) = self.world.check_signal(name, true)
            && (name.contains('.') || self.world.find_signal(name).is_some())
        {
            return self.fail(|| fault.message);
        }
        if self.is_watched() {
            let key = self.world.signal_key(name);
            self.record(Happening::WroteShared { key, value: on.into() });
        }
        self.host.signal_writes.push((name.into(), on.into()));
        Status::Success
    }
}
