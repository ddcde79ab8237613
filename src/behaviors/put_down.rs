use crate::{
    tree::{Behavior, NodeInfo, Params, Status, Tick},
    world::{Handling, Mind, OwnBody},
};

pub struct PutDown;

impl Behavior<Mind> for PutDown {
    const INFO: NodeInfo = NodeInfo::leaf(
        "put_down",
        "Props",
        "Puts down the item that it picked up last, and succeeds. Fails if it carries nothing.",
    );
    type Memory = ();

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        if tick.me().carrying.is_empty() {
            return tick.fail(|| "it carries nothing".to_owned());
        }
        tick.host.intent.handling = Some(Handling::PutDown);
        Status::Success
    }
}
