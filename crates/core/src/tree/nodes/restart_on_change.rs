use crate::tree::{Behavior, Host, Key, NodeInfo, Params, Status, Tick};

pub struct RestartOnChange {
    key: Key,
}

impl<H: Host> Behavior<H> for RestartOnChange {
    const INFO: NodeInfo = NodeInfo::decorator(
        "restart_on_change",
        "Halts its child and starts it again when a key has changed since the last tick. The child's own writes do not count.",
    ).letting_sleep();
    /// A fingerprint of the key's value.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        Self { key: params.key_to_read("key", "The key to watch.") }
    }

    fn init(&self, seen: &mut u64, tick: &mut Tick<H>) {
        *seen = tick.read(self.key).fingerprint();
    }

    fn update(&self, seen: &mut u64, tick: &mut Tick<H>) -> Status {
        if tick.read(self.key).fingerprint() != *seen {
            tick.explain_with(|tick| {
                format!("that starts again as `{}` has changed", tick.tree.key_name(self.key.0))
            });
            tick.halt_children();
        }
        let status = tick.tick_child(0);
        *seen = tick.read(self.key).fingerprint();
        status
    }
}
