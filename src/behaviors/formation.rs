use crate::{
    expr::{Value, ValueType},
    geometry::Point,
    tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody, Perceiver},
};

pub struct Formation {
    around: Param<Value>,
    into: Key,
}

impl Behavior<Mind> for Formation {
    const INFO: NodeInfo = NodeInfo::leaf(
        "formation",
        "Squads",
        "Writes this agent's place in its squad's loose formation round a spot, clear of walls and structures, for move_to to walk to. The leader's is the middle, and so is that of an agent with no squad. Fails if the spot is unknown.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            around: params.target("around", "The middle of the formation.").required(),
            into: params.key_to_write("into", "The key to write.", ValueType::Point),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(centre) = super::place(&self.around, tick) else {
            return tick.fail(|| "it does not know where to gather".to_owned());
        };
        let (me, stage, index) = (tick.me(), tick.world, tick.host.body);
        let place = stage.squad_of(me).zip(me.traits.squad.as_ref()).and_then(|(squad, settings)| {
            let rank = squad.members.iter().position(|&member| member == index)?;
            Some(stage.formation_place(centre, squad.first_place + rank, settings.spacing, me.radius()))
        });
        tick.host.gathers_at = Some(centre);
        tick.write(self.into, beside_structures(place.unwrap_or(centre), tick));
        Status::Success
    }
}

/// Moves a place out of any structure that the agent knows of, as nobody could ever stand there.
fn beside_structures(mut place: Point, tick: &Tick<Mind>) -> Point {
    for structure in tick.percepts().filter(|percept| percept.is_fixed() && !percept.is_fallen()) {
        let (at, gap) = (structure.position(), structure.radius() + tick.me().radius() + 0.2);
        if place.distance(at) < gap {
            place = at + (place - at).normalize_or(Point::X) * gap;
        }
    }
    place
}
