use crate::{
    expr::Value,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Handling, Mind, OwnBody, Thing},
};

pub struct Interact {
    target: Param<Value>,
}

impl Behavior<Mind> for Interact {
    const INFO: NodeInfo = NodeInfo::leaf(
        "interact",
        "Props",
        "Picks up an item, opens or closes a door, or works a lever or a button, and succeeds. Fails if it is out of reach or locked.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            target: super::entity(
                params,
                "target",
                "An item, a door, a lever or a button that the agent has seen.",
            ),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let known = match self.target.get(tick) {
            Some(Value::Entity(id)) => tick.host.recall(&id, tick.world),
            _ => None,
        };
        let Some(Thing::Prop(prop)) = known.map(|percept| percept.thing) else {
            return tick.fail(|| "its target is not a prop that it has seen".to_owned());
        };
        match tick.world.handling_of(tick.me(), prop) {
            None => tick.fail(|| {
                "its target is not a door, a lever, a button or a free item within reach".to_owned()
            }),
            Some(Handling::Open(door) | Handling::Close(door))
                if !tick.world.can_move_door(tick.me(), door) =>
            {
                tick.host.perception.feel_lock(door, tick.world.props[door as usize].is_locked);
                tick.fail(|| "the door is locked".to_owned())
            }
            handling => {
                tick.host.intent.handling = handling;
                Status::Success
            }
        }
    }
}
