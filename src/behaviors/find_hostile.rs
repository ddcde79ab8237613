use crate::{
    document::limits,
    expr::{Value, ValueType},
    tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct FindHostile {
    around: Param<Value>,
    within: Param<f64>,
    into: Key,
}

impl Behavior<Mind> for FindHostile {
    const INFO: NodeInfo = NodeInfo::leaf(
        "find_hostile",
        "Squads",
        "Of the hostile bodies inside a circle that the agent has in sight and is sure of, writes the one nearest to itself. Fails if there is none.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            around: params.target("around", "The circle's centre.").or("$squad.centre"),
            within: params
                .number("within", "The circle's radius.")
                .range(0.0, limits::EXTENT, "m")
                .or("$squad.radius"),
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
        let inside = (tick.host.perception.in_sight())
            .filter(|percept| percept.awareness >= 1.0 && percept.at.distance(centre) <= radius);
        let Some(nearest) = inside.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))) else {
            return tick
                .fail(|| format!("it senses no hostile within {radius} m of {}", Value::Point(centre)));
        };
        tick.write(self.into, stage.id_of(nearest.thing).clone());
        Status::Success
    }
}
