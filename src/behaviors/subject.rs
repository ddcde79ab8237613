//! The thing that a leaf changes: the agent itself, or something that it knows of.

use crate::{
    expr::Value,
    tree::{Param, Params, Status, Tick},
    world::{Change, Deed, Footprint, Mind, OwnBody, Percept, Stage, Thing},
};

pub(super) struct Subject(Option<Param<Value>>);

impl Subject {
    pub fn new(params: &mut Params, help: &'static str) -> Self {
        let target = params.target("target", help).optional();
        if let Some(Value::Point(_)) = target.as_ref().and_then(Param::constant) {
            params.refuse(
                "target",
                "\"target\" cannot be a point",
                "write {\"entity\": \"id\"}, or a \"$key\"",
            );
        }
        Self(target)
    }

    pub fn change(&self, change: Change, tick: &mut Tick<Mind>) -> Status {
        let (me, stage) = (tick.me(), tick.world);
        let id = match self.0.as_ref().map(|target| target.get(tick).unwrap_or_default()) {
            None => me.id.clone(),
            Some(Value::Entity(id)) => id,
            Some(Value::Null) => return tick.fail(|| "it has no target".to_owned()),
            Some(other) => return tick.fail(|| format!("{other} is not an entity")),
        };
        if id == me.id && tick.host.knows_everything(stage) {
            return tick.fail(|| "the director has no body, so it needs a `target`".to_owned());
        }
        if id != me.id && !tick.host.is_making(&id) {
            let Some(percept) = tick.host.recall(&id, stage) else {
                return tick.fail(|| format!("it does not know of `{id}`"));
            };
            if let Some(fault) = fault(change, &percept, stage) {
                return tick.fail(|| format!("`{id}` {fault}"));
            }
        }
        tick.host.deeds.push(Deed::Change(id, change));
        Status::Success
    }
}

fn fault(change: Change, percept: &Percept, stage: &Stage) -> Option<&'static str> {
    let Thing::Prop(prop) = percept.thing else {
        return (percept.is_fallen && matches!(change, Change::Health(_))).then_some("is dead");
    };
    let plan = stage.plan(prop);
    match change {
        Change::Remove if matches!(plan.kind.footprint(), Footprint::Spot) => None,
        Change::Teleport(_) if plan.can_move() => None,
        Change::Remove | Change::Teleport(_) => Some("is built into the level"),
        Change::Health(_) | Change::Push(_) | Change::Invulnerable(_) => Some("is a prop, and not a body"),
    }
}
