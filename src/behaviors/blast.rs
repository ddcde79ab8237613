use crate::{
    expr::Value,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Blast, Deed, Mind},
};

pub struct SetOffBlast {
    at: Param<Value>,
    radius: Param<f64>,
    damage: Param<f64>,
    knockback: Param<f64>,
    friendly_fire: Param<bool>,
}

impl Behavior<Mind> for SetOffBlast {
    const INFO: NodeInfo = NodeInfo::leaf(
        "blast",
        "Combat",
        "Hurts and throws every other body within a radius that no wall shields, breaks what is breakable, and succeeds. Fails if the place is unknown.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            at: params.target("at", "Its middle.").or("$self.at"),
            radius: params.number("radius", "How far it reaches.").range(0.01, 1024.0, "m").or(3),
            damage: params.number("damage", "Health taken from each.").range(0.0, 1e9, "").or(50),
            knockback: params
                .number("knockback", "How far it throws a body at its middle. At its rim it is half that.")
                .range(0.0, 16.0, "m")
                .or(2),
            friendly_fire: params.flag("friendly_fire", "Whether it also hits friends.").or(true),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(at) = super::place(&self.at, tick) else {
            return tick.fail(|| "it does not know where to set it off".to_owned());
        };
        let (Some(radius), Some(damage), Some(knockback), Some(hits_friends)) = (
            self.radius.get(tick),
            self.damage.get(tick),
            self.knockback.get(tick),
            self.friendly_fire.get(tick),
        ) else {
            return Status::Failure;
        };
        tick.host.deeds.push(Deed::Blast(Box::new(Blast {
            at,
            radius,
            damage,
            knockback,
            hits_friends,
            hits_source: false,
        })));
        Status::Success
    }
}
