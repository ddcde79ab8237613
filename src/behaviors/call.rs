use crate::{
    expr::Value,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct Call {
    to: Param<Value>,
}

impl Behavior<Mind> for Call {
    const INFO: NodeInfo = NodeInfo::leaf(
        "call",
        "Senses",
        "Shouts, and succeeds. Allies who hear it get the place as sense.called. Fails if the place is unknown.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self { to: params.target("to", "Where allies should come.").or("$self.at") }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(place) = super::place(&self.to, tick) else {
            return tick.fail(|| "it does not know where to call them to".to_owned());
        };
        tick.host.intent.call = Some(place);
        Status::Success
    }
}
