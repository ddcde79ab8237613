use crate::{
    expr::Value,
    tree::{Behavior, Ending, NodeInfo, Param, Params, Status, Tick},
    world::{Answer, Mind},
};

pub struct Claim {
    what: Param<Value>,
    slots: Param<u64>,
}

impl Behavior<Mind> for Claim {
    const INFO: NodeInfo = NodeInfo::decorator(
        "claim",
        "Runs its child while the agent holds one of the slots of something, and gives its result. It runs for a tick while it asks, and fails if all are taken. A free slot goes to whoever has been asking longest.",
    );
    /// The fingerprint of what it has asked for, and whether it holds that.
    type Memory = (Option<u64>, bool);

    fn new(params: &mut Params) -> Self {
        Self {
            what: params.value("what", "An entity, or a text such as \"attack_token\".").required(),
            slots: params.count("slots", "How many agents may hold it at once.", 0).or(1),
        }
    }

    fn update(&self, (claim, is_held): &mut Self::Memory, tick: &mut Tick<Mind>) -> Status {
        if let Some(asked) = claim.filter(|_| !*is_held) {
            *is_held = tick.host.holds(asked, tick.world);
            if !*is_held {
                *claim = None;
                return self.refuse(tick);
            }
        } else if claim.is_none() {
            let Some(slots) = self.slots.get(tick) else { return Status::Failure };
            let Some(what) = self.what.get(tick).filter(|what| *what != Value::Null) else {
                return tick.fail(|| "it has nothing to claim".to_owned());
            };
            match tick.host.ask_for_slot(what.fingerprint(), slots as usize, tick.world) {
                Answer::Refused => return self.refuse(tick),
                answer => *is_held = matches!(answer, Answer::Held),
            }
            *claim = Some(what.fingerprint());
        }
        if *is_held {
            return tick.tick_child(0);
        }
        tick.explain_with(|_| "it is asking for a slot".to_owned());
        Status::Running
    }

    fn exit(&self, (claim, _): &mut Self::Memory, tick: &mut Tick<Mind>, _: Ending) {
        if let Some(claim) = claim.take() {
            tick.host.release_slot(claim);
        }
    }
}

impl Claim {
    fn refuse(&self, tick: &mut Tick<Mind>) -> Status {
        if !tick.is_explained() {
            return Status::Failure;
        }
        let (what, slots) = (self.what.get(tick).unwrap_or_default(), self.slots.get(tick).unwrap_or(0));
        let (stage, id) = (tick.world, tick.host.id(tick.world));
        tick.fail(|| stage.claims.refusal(&what, id, slots as usize))
    }
}
