use crate::{
    expr::Value,
    tree::{Behavior, Happening, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct SetSignal {
    signal: Param<Value>,
    on: Param<bool>,
}

impl Behavior<Mind> for SetSignal {
    const INFO: NodeInfo = NodeInfo::leaf(
        "set_signal",
        "Signals",
        "Turns a signal on or off from the next tick, wherever the agent is, and succeeds. Fails if the signal can only be read.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self { signal: super::signal(params), on: params.flag("on", "What to set it to.").or(true) }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some((name, on)) = super::signal_name(&self.signal, tick).zip(self.on.get(tick)) else {
            return Status::Failure;
        };
        match tick.world.check_signal(&name, true) {
            Err(fault) if name.contains('.') || tick.world.find_signal(&name).is_some() => {
                tick.fail(|| fault.message)
            }
            _ => {
                if tick.is_watched() {
                    let key = tick.world.signal_key(&name);
                    tick.record(Happening::WroteShared { key, value: on.into() });
                }
                tick.host.signal_writes.push((name, on.into()));
                Status::Success
            }
        }
    }
}
