use crate::{
    document::limits,
    expr::{Value, ValueType},
    tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, Percept},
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
        "Of the hostile bodies that reach into a circle that the agent has in sight and is sure of, writes the nearest that it can get at, or else the nearest. Fails if there is none.",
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
                    "Only one that it can get at: that it can walk up to, straying no further from it than the radius.",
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
        let reaches_in = |foe: &Percept| foe.at.distance(centre) <= radius + stage.radius_of(foe.thing);
        let mut inside: Vec<_> = tick.host.foes().filter(reaches_in).collect();
        inside.sort_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)));
        let found = match inside.as_slice() {
            [only] if !must_reach => Some(only),
            // On a way that strays further than the radius, it would lose its foe, turn back and find it again.
            foes => foes.iter().find(|foe| tick.host.can_get_at(foe, radius, stage)),
        };
        let Some(nearest) = found.or(inside.first().filter(|_| !must_reach)) else {
            let lack = if inside.is_empty() { "senses" } else { "can get at" };
            return tick
                .fail(|| format!("it {lack} no hostile within {radius} m of {}", Value::Point(centre)));
        };
        tick.write(self.into, stage.id_of(nearest.thing).clone());
        Status::Success
    }
}
