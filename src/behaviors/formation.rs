use crate::{
    expr::{Value, ValueType},
    geometry::Point,
    tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody, Thing},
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
fn beside_structures(place: Point, tick: &Tick<Mind>) -> Point {
    let (me, stage) = (tick.me(), tick.world);
    tick.host.perception.percepts().iter().fold(place, |place, percept| {
        let Thing::Body(body) = percept.thing else { return place };
        let body = &stage.bodies[body as usize];
        let gap = body.radius() + me.radius() + 0.2;
        if body.traits.fixed && !percept.is_fallen && place.distance(percept.at) < gap {
            percept.at + (place - percept.at).normalize_or(Point::X) * gap
        } else {
            place
        }
    })
}
