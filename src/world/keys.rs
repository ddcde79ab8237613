//! The values that the game's trees can read.

use super::{Body, Mind, Stage, Stance, TICKS_PER_SECOND, Thing, perception::Clue};
use crate::{
    expr::{
        Value,
        ValueType::{Bool, Entity, List, Number, Point, Text},
    },
    tree::HostKey,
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

pub(super) const KEYS: &[Key] = &[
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
    Key::new("self.time", Number, "Seconds since the level began.", |_, stage| {
        (stage.tick as f64 / TICKS_PER_SECOND).into()
    }),
    Key::new("self.in_light", Bool, "Whether it stands in light.", |mind, stage| {
        mind.body(stage).is_lit().into()
    }),
    Key::new("self.crouching", Bool, "Whether it crouches.", |mind, stage| {
        (mind.body(stage).stance == Stance::Crouch).into()
    }),
    Key::new("self.carrying", Entity, "The item that it picked up last, or null.", |mind, stage| {
        entity(carried(mind.body(stage)), stage)
    }),
    Key::new(
        "sense.target",
        Entity,
        "The nearest hostile body in sight that it is sure of, or null.",
        |mind, stage| entity(mind.perception.target.map(Thing::Body), stage),
    ),
    Key::new("sense.awareness", Number, "How sure it is of a hostile body, from 0 to 1.", |mind, _| {
        mind.perception.awareness.into()
    }),
    Key::new("sense.sees", List, "The bodies and props in sight.", |mind, stage| {
        Value::List(mind.perception.in_sight().map(|percept| entity(Some(percept.thing), stage)).collect())
    }),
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
];
