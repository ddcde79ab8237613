use std::sync::Arc;

use crate::{
    document::{FileKind, Shape},
    expr::{Value, ValueType},
    geometry::Point,
    id::Id,
    tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    world::{Birth, Mind},
};

pub struct Spawn {
    archetype: Param<Arc<str>>,
    at: Param<Value>,
    count: Param<u64>,
    facing: Param<f64>,
    velocity: Param<Point>,
    with: Vec<(Id, Param<Value>)>,
    into: Option<Key>,
}

impl Behavior<Mind> for Spawn {
    const INFO: NodeInfo = NodeInfo::leaf(
        "spawn",
        "Things",
        "Makes agents at the end of the tick, on the nearest open floor, and succeeds. Fails if the place is unknown, or the level has reached its spawn_limit.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            archetype: params.file("archetype", "What to make.", FileKind::Archetype),
            at: params.target("at", "Where.").or("$self.at"),
            count: params
                .declare(
                    "count",
                    "How many. They stand round the place.",
                    Shape::Integer { min: 0, max: 1000 },
                )
                .or(1),
            facing: params.number("facing", "The way they face, in degrees.").or("$self.facing"),
            velocity: params.point("velocity", "A push that they start with, in m/s.").or([0, 0]),
            with: params.entries("with", "Values for their blackboards."),
            into: params.optional_key_to_write(
                "into",
                "The key to write the first of them to.",
                ValueType::Entity,
            ),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let stage = tick.world;
        let (Some(name), Some(count), Some(facing), Some(velocity)) =
            (self.archetype.get(tick), self.count.get(tick), self.facing.get(tick), self.velocity.get(tick))
        else {
            return Status::Failure;
        };
        let Some(blueprint) = stage.rules.blueprint_named(&name) else {
            return tick.fail(|| {
                format!(
                    "the level has not loaded the archetype `{name}`: list it under the level's `archetypes`"
                )
            });
        };
        let Some(at) = super::place(&self.at, tick) else {
            return tick.fail(|| "it does not know where to make it".to_owned());
        };
        let blackboard =
            self.with.iter().map(|(key, value)| (key.clone(), value.get(tick).unwrap_or_default())).collect();
        let (count, velocity) = (count as usize, super::within_speed(velocity));
        let birth = Birth { blueprint, count, ids: Vec::new(), at, facing, velocity, blackboard };
        let ids = match tick.host.ask_for_birth(birth, stage) {
            Ok(ids) => ids,
            Err(reason) => return tick.fail(|| reason),
        };
        if let Some(into) = self.into {
            tick.write(into, ids.into_iter().next());
        }
        Status::Success
    }
}
