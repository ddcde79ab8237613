use crate::{
    expr::ValueType,
    tree::{Behavior, Key, NodeInfo, Params, Status, Tick},
    world::Mind,
};

pub struct PickPlace {
    into: Key,
}

impl Behavior<Mind> for PickPlace {
    const INFO: NodeInfo = NodeInfo::leaf(
        "pick_place",
        super::CATEGORY,
        "Ends a spatial query: writes the candidate place with the highest score, and succeeds. Fails if none is left.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self { into: params.key_to_write("into", "The key to write.", ValueType::Point) }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let now = tick.now();
        let chosen = tick.host.places.as_mut().and_then(|places| places.decide(now));
        let Some(chosen) = chosen else { return tick.fail(|| super::NO_CANDIDATES.to_owned()) };
        tick.write(self.into, chosen);
        Status::Success
    }
}
