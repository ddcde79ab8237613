use std::sync::Arc;

use crate::{
    expr::ValueType,
    tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, Percept, PropKind, Thing},
};

pub struct Recall {
    what: Arc<str>,
    named: Option<Param<Arc<str>>>,
    into: Key,
}

impl Behavior<Mind> for Recall {
    const INFO: NodeInfo = NodeInfo::leaf(
        "recall",
        "Senses",
        "Writes the nearest prop of a kind that the agent has seen, and that was then neither broken nor carried. Fails if it knows of none.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let what = params.keyword("what", "The kind of prop.", PropKind::KEYWORDS).or("item");
        Self {
            what: what.constant().cloned().unwrap_or_default(),
            named: params.text("named", "Only the prop with this id. Left out or null: any.").optional(),
            into: params.key_to_write("into", "The key to write.", ValueType::Entity),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let (named, stage, at) =
            (self.named.as_ref().and_then(|named| named.get(tick)), tick.world, tick.position());
        let fits = |percept: &&Percept| {
            let Thing::Prop(prop) = percept.thing else { return false };
            let plan = stage.plan(prop);
            plan.kind.keyword() == &*self.what
                && named.as_deref().is_none_or(|named| named == plan.id.as_str())
                && !(percept.is_amiss || percept.is_carried)
        };
        let known = tick.host.perception.percepts().iter().filter(fits);
        let Some(nearest) = known.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).copied()
        else {
            return tick.fail(|| format!("it knows of no such {}", self.what));
        };
        tick.write(self.into, stage.id_of(nearest.thing).clone());
        Status::Success
    }
}
