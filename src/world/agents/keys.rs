//! The values that the game's trees can read.

use crate::{
    expr::{
        Value,
        ValueType::{Bool, Entity, List, Number, Point, Text},
    },
    tree::HostKey,
    world::{
        Body, Mind, Order, Squad, Stage, Stance, TICKS_PER_SECOND, Thing, agents::player::Input,
        perception::Clue,
    },
};

type Key = HostKey<Mind>;

fn place(clue: Option<Clue>) -> Value {
    clue.and_then(Clue::place).into()
}

fn age(clue: Option<Clue>, stage: &Stage) -> Value {
    clue.and_then(|clue| clue.age(stage.tick)).into()
}

fn entity(thing: Option<Thing>, stage: &Stage) -> Value {
    thing.map(|thing| stage.id_of(thing).clone()).into()
}

fn carried(body: &Body) -> Option<Thing> {
    body.carrying.last().copied().map(Thing::Prop)
}

fn squad<'a>(mind: &Mind, stage: &'a Stage) -> Option<&'a Squad> {
    stage.squad_of(mind.body(stage))
}

fn order<'a>(mind: &Mind, stage: &'a Stage) -> Option<&'a Order> {
    stage.army.order_of(mind.body(stage).group?)
}

fn input<'a>(mind: &Mind, stage: &'a Stage) -> Option<&'a Input> {
    (mind.is_the_players() || mind.knows_everything(stage)).then_some(&stage.input)
}

pub(in crate::world) const KEYS: &[Key] = &[
    Key::new("self.id", Entity, "This agent.", |mind, stage| mind.body(stage).id.clone().into()),
    Key::new("self.at", Point, "Where it is.", |mind, stage| mind.body(stage).at.into()),
    Key::new("self.home", Point, "Where it started.", |mind, stage| mind.body(stage).home.into()),
    Key::new("self.facing", Number, "The way it faces, in degrees.", |mind, stage| {
        mind.body(stage).facing.into()
    }),
    Key::new("self.health", Number, "Its health.", |mind, stage| mind.body(stage).health.into()),
    Key::new("self.max_health", Number, "The health that it started with.", |mind, stage| {
        mind.body(stage).traits.health.into()
    }),
    Key::new("self.speed", Number, "Its usual pace, in m/s.", |mind, stage| {
        mind.body(stage).traits.speed.into()
    }),
    Key::new("self.route", List, "The points of its route.", |mind, _| mind.patrol.plan.points.clone()),
    Key::new("self.route_waits", List, "The wait at each of those points, in seconds.", |mind, _| {
        mind.patrol.plan.waits()
    }),
    Key::new("self.route_facings", List, "The way to face at each, in degrees, or null.", |mind, _| {
        mind.patrol.plan.facings()
    }),
    Key::new(
        "self.route_mode",
        Text,
        "'loop' or 'back_and_forth', or null if the level gives neither.",
        |mind, _| mind.patrol.plan.named_mode().into(),
    ),
    Key::new("self.time", Number, "Seconds since the level began.", |_, stage| {
        (stage.tick as f64 / TICKS_PER_SECOND).into()
    }),
    Key::new("self.in_light", Bool, "Whether it stands in light.", |mind, stage| {
        mind.body(stage).is_lit().into()
    }),
    Key::new("self.crouching", Bool, "Whether it crouches.", |mind, stage| {
        (mind.body(stage).stance == Stance::Crouch).into()
    }),
    Key::new("self.swinging", Bool, "Whether a swing is in progress.", |mind, stage| {
        mind.body(stage).swing_start.is_some().into()
    }),
    Key::new("self.carrying", Entity, "The item that it picked up last, or null.", |mind, stage| {
        entity(carried(mind.body(stage)), stage)
    }),
    Key::new("self.is_leader", Bool, "Whether it leads a squad.", |mind, stage| {
        stage.is_leader(mind.acts_as).into()
    }),
    Key::new(
        "self.group",
        Number,
        "The group that it was spawned into, from 1 to 10, or null.",
        |mind, stage| mind.body(stage).group.map(|group| f64::from(group.number)).into(),
    ),
    Key::new("squad.id", Number, "The number of its squad, or null.", |mind, stage| {
        mind.body(stage).squad.map(f64::from).into()
    }),
    Key::new("squad.leader", Entity, "Who leads its squad, or null.", |mind, stage| {
        entity(squad(mind, stage).map(|squad| Thing::Body(squad.leader())), stage)
    }),
    Key::new("squad.size", Number, "How many are in its squad, or null.", |mind, stage| {
        squad(mind, stage).map(|squad| squad.members.len() as f64).into()
    }),
    Key::new("squad.centre", Point, "The middle of its squad, or null.", |mind, stage| {
        squad(mind, stage).map(|squad| squad.centre).into()
    }),
    Key::new(
        "squad.radius",
        Number,
        "Its squad's detection radius, which is the leader's, or null.",
        |mind, stage| {
            let leader = squad(mind, stage).map(|squad| &stage.bodies[squad.leader() as usize]);
            leader.and_then(|leader| leader.traits.squad.as_ref()).map(|settings| settings.detection).into()
        },
    ),
    Key::new(
        "order.points",
        List,
        "The path that the player has given its group, or null.",
        |mind, stage| order(mind, stage).map(|order| Value::List(order.points.clone())).into(),
    ),
    Key::new(
        "order.id",
        Number,
        "Changes when that path is replaced, but not when it grows. Null with no path.",
        |mind, stage| order(mind, stage).map(|order| order.serial as f64).into(),
    ),
    Key::new(
        "sense.target",
        Entity,
        "The nearest hostile body in sight that it is sure of, or null. One that it has found no way to gives place to one that it can get at.",
        |mind, stage| mind.target_id(stage).cloned().into(),
    ),
    Key::new(
        "sense.target_distance",
        Number,
        "Metres to where it last saw that target, centre to centre, or null.",
        |mind, stage| mind.target_at().map(|at| at.distance(mind.body(stage).at)).into(),
    ),
    Key::new(
        "sense.other_foe",
        Point,
        "While it has found no way to its foe: where it last sensed another, which may be out of sight. Else null.",
        |mind, stage| mind.other_foe(stage).into(),
    ),
    Key::new("sense.awareness", Number, "How sure it is of a hostile body, from 0 to 1.", |mind, _| {
        mind.perception.awareness.into()
    }),
    Key::new("sense.sees", List, "The bodies and props in sight.", |mind, stage| {
        Value::List(mind.perception.in_sight().map(|percept| entity(Some(percept.thing), stage)).collect())
    }),
    Key::new(
        "sense.crouching",
        List,
        "The bodies that were crouching when last sensed, or null.",
        |mind, stage| {
            let crouching = mind.perception.percepts().iter().filter(|percept| percept.is_crouching);
            let mut ids = crouching.map(|percept| entity(Some(percept.thing), stage)).peekable();
            if ids.peek().is_some() { Value::List(ids.collect()) } else { Value::Null }
        },
    ),
    Key::new("sense.last_seen", Point, "Where it last saw a target, or null.", |mind, _| {
        place(mind.perception.last_seen)
    }),
    Key::new("sense.last_seen_age", Number, "Seconds since then, or null.", |mind, stage| {
        age(mind.perception.last_seen, stage)
    }),
    Key::new(
        "sense.glimpse",
        Point,
        "Where a hostile body was last in sight, sure or not, or null.",
        |mind, _| place(mind.perception.glimpse),
    ),
    Key::new("sense.glimpse_age", Number, "Seconds since then, or null.", |mind, stage| {
        age(mind.perception.glimpse, stage)
    }),
    Key::new("sense.heard", Point, "Where the last sound came from, or null.", |mind, _| {
        place(mind.perception.heard)
    }),
    Key::new("sense.heard_age", Number, "Seconds since then, or null.", |mind, stage| {
        age(mind.perception.heard, stage)
    }),
    Key::new("sense.heard_kind", Text, "What it was, such as 'step' or 'break', or null.", |mind, _| {
        let perception = &mind.perception;
        perception.heard.and_then(Clue::place).and(perception.heard_kind).map(|kind| kind.keyword()).into()
    }),
    Key::new("sense.called", Point, "Where an ally last called it to, or null.", |mind, _| {
        place(mind.perception.called)
    }),
    Key::new("sense.called_age", Number, "Seconds since then, or null.", |mind, stage| {
        age(mind.perception.called, stage)
    }),
    Key::new("sense.struck", Point, "Where the last blow that it took came from, or null.", |mind, _| {
        place(mind.perception.struck)
    }),
    Key::new("sense.struck_age", Number, "Seconds since then, or null.", |mind, stage| {
        age(mind.perception.struck, stage)
    }),
    Key::new(
        "sense.oddity",
        Entity,
        "A fallen ally or a broken prop that it has seen, or null.",
        |mind, stage| entity(mind.perception.oddity().map(|percept| percept.thing), stage),
    ),
    Key::new(
        "sense.oddity_kind",
        Text,
        "What that is: 'body', 'light' or 'breakable', or null.",
        |mind, stage| {
            let kind = |thing| match thing {
                Thing::Body(_) => "body",
                Thing::Prop(prop) => stage.plan(prop).kind.keyword(),
            };
            mind.perception.oddity().map(|percept| kind(percept.thing)).into()
        },
    ),
    Key::new(
        "sense.touching",
        List,
        "The living bodies and the props that overlap or touch it.",
        |mind, stage| {
            Value::List(
                stage.touching(mind.acts_as).into_iter().map(|thing| entity(Some(thing), stage)).collect(),
            )
        },
    ),
    Key::new(
        "sense.near_miss",
        Point,
        "Where the last hostile shot that flew close by came from, or null.",
        |mind, _| place(mind.perception.near_miss),
    ),
    Key::new("sense.near_miss_age", Number, "Seconds since then, or null.", |mind, stage| {
        age(mind.perception.near_miss, stage)
    }),
    Key::new("self.velocity", Point, "How it moved on the last tick, in m/s.", |mind, stage| {
        stage.percept_of(Thing::Body(mind.acts_as)).velocity.into()
    }),
    Key::new("self.invulnerable", Bool, "Whether others cannot hurt it.", |mind, stage| {
        (mind.body(stage).invulnerable_until > stage.tick).into()
    }),
    Key::new(
        "input.pointer",
        Point,
        "For the player's trees and the director: where the pointer is, or null.",
        |mind, stage| input(mind, stage).and_then(|input| input.pointer).into(),
    ),
    Key::new(
        "input.move",
        Point,
        "For them too: the way that the keys for moving point, or [0, 0].",
        |mind, stage| input(mind, stage).map(|input| input.direction).into(),
    ),
    Key::new("input.held", Bool, "For an action's tree: whether its key is down.", |mind, stage| {
        stage.action_of(mind.body).is_some_and(|action| stage.input.held.contains(&action.name)).into()
    }),
];
