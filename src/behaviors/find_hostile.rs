use crate::{
    document::limits,
    expr::{Value, ValueType},
    geometry::Point,
    tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody},
};

pub struct FindHostile {
    around: Param<Value>,
    within: Param<f64>,
    reachable: Param<bool>,
    into: Key,
}

impl Behavior<Mind> for FindHostile {
    const INFO: NodeInfo = NodeInfo::leaf(
        "find_hostile",
        "Squads",
        "Of the hostile bodies that reach into a circle that the agent has in sight and is sure of, writes the one nearest to itself. Fails if there is none.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            around: params.target("around", "The circle's centre.").or("$squad.centre"),
            within: params
                .number("within", "The circle's radius.")
                .range(0.0, limits::EXTENT, "m")
                .or("$squad.radius"),
            reachable: params
                .flag(
                    "reachable",
                    "Only one that it can walk up to, straying no further from it than the radius.",
                )
                .or(false),
            into: params.key_to_write("into", "The key to write.", ValueType::Entity),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some((centre, radius)) = super::place(&self.around, tick).zip(self.within.get(tick)) else {
            return tick.fail(|| "it does not know which circle to watch".to_owned());
        };
        let (at, stage) = (tick.position(), tick.world);
        let must_reach = self.reachable.get(tick) == Some(true);
        let mut inside: Vec<_> = (tick.host.perception.in_sight())
            .filter(|percept| {
                percept.awareness >= 1.0
                    && percept.at.distance(centre) <= radius + stage.radius_of(percept.thing)
            })
            .map(|percept| (percept.at, percept.thing))
            .collect();
        inside.sort_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)));
        let Some(&(_, nearest)) = inside
            .iter()
            .find(|&&(foe, thing)| !must_reach || can_get_at(foe, stage.radius_of(thing), radius, tick))
        else {
            let lack = if inside.is_empty() { "senses" } else { "can get at" };
            return tick
                .fail(|| format!("it {lack} no hostile within {radius} m of {}", Value::Point(centre)));
        };
        tick.write(self.into, stage.id_of(nearest).clone());
        Status::Success
    }
}

/// A way that strays further than `leash` will not do: the walker would lose its foe, turn back and find it again.
fn can_get_at(foe: Point, foe_radius: f64, leash: f64, tick: &Tick<Mind>) -> bool {
    let (me, stage) = (tick.me(), tick.world);
    let solid = stage.impassable_for(me);
    let strikes_from = |place: Point| {
        place.distance(foe) <= me.radius() + foe_radius + me.traits.attack.reach
            && solid.is_clear(place, foe, 0.0)
    };
    let leash = leash.max(me.at.distance(foe));
    strikes_from(me.at)
        || solid.is_clear(me.at, foe, 0.9 * me.radius())
        || stage.partial_path_for(me, me.at, foe).is_some_and(|way| {
            way.points.last().is_some_and(|&end| strikes_from(end))
                && way.points.iter().all(|point| point.distance(foe) <= leash)
        })
}
