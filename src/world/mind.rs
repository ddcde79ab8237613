//! The game as a host for behaviour trees: what an agent's leaves can know and ask for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Body, Map, Rules, TICKS_PER_SECOND, Terrain, body::Intent, format::Traits, perception::Perception,
    steering::Route,
};
use crate::{
    document::limits,
    expr::{Value, ValueType},
    geometry::{Point, heading},
    id::Id,
    tree::{Host, HostKey, Tick},
};

/// One agent's senses, memory and intentions: the game's [`Host`].
///
/// A leaf for the game implements `Behavior<Mind>`, and uses the methods of `Tick<Mind>`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    pub(crate) body: u32,
    pub(crate) perception: Perception,
    /// The list of points that the level gave it.
    patrol: Value,
    pub(crate) route: Option<Route>,
    /// Emptied within the step that fills it.
    #[serde(skip)]
    pub(super) intent: Intent,
}

/// The world as it stands, frozen, while agents think. Leaves cannot see into it.
#[derive(Clone)]
pub struct Stage {
    pub(crate) tick: u64,
    pub(crate) bodies: Vec<Body>,
    pub(crate) map: Arc<Map>,
    pub(crate) rules: Arc<Rules>,
}

impl Mind {
    pub(super) fn new(body: u32, patrol: Value) -> Self {
        Self { body, perception: Perception::default(), patrol, route: None, intent: Intent::default() }
    }

    /// An agent alone in the middle of an empty field, for running a tree with no world.
    pub(crate) fn alone() -> (Self, Stage) {
        let terrain = Terrain { size: Point::splat(limits::EXTENT), grid: None, walls: Vec::new() };
        let body = Body::new("agent".into(), 0, Arc::new(Traits::defaults()), terrain.size / 2.0, 0.0);
        let stage = Stage {
            tick: 0,
            bodies: vec![body],
            map: Arc::new(Map::new(Arc::new(terrain))),
            rules: Arc::default(),
        };
        (Self::new(0, Value::List([].into())), stage)
    }

    pub(crate) fn body<'a>(&self, stage: &'a Stage) -> &'a Body {
        &stage.bodies[self.body as usize]
    }
}

type Key = HostKey<Mind>;

impl Host for Mind {
    type World = Stage;

    const TICKS_PER_SECOND: f64 = TICKS_PER_SECOND;

    const KEYS: &[HostKey<Self>] = &[
        Key::new("self.id", ValueType::Entity, "This agent.", |mind, stage| {
            mind.body(stage).id.clone().into()
        }),
        Key::new("self.at", ValueType::Point, "Where it is.", |mind, stage| mind.body(stage).at.into()),
        Key::new("self.home", ValueType::Point, "Where it started.", |mind, stage| {
            mind.body(stage).home.into()
        }),
        Key::new("self.facing", ValueType::Number, "The way it faces, in degrees.", |mind, stage| {
            mind.body(stage).facing.into()
        }),
        Key::new("self.health", ValueType::Number, "Its health.", |mind, stage| {
            mind.body(stage).health.into()
        }),
        Key::new("self.max_health", ValueType::Number, "The health that it started with.", |mind, stage| {
            mind.body(stage).traits.health.into()
        }),
        Key::new("self.speed", ValueType::Number, "Its usual pace, in m/s.", |mind, stage| {
            mind.body(stage).traits.speed.into()
        }),
        Key::new("self.route", ValueType::List, "The points of its route.", |mind, _| mind.patrol.clone()),
        Key::new("self.time", ValueType::Number, "Seconds since the level began.", |_, stage| {
            (stage.tick as f64 / TICKS_PER_SECOND).into()
        }),
        Key::new(
            "sense.target",
            ValueType::Entity,
            "The nearest hostile body in sight, or null.",
            |mind, stage| mind.perception.target.map(|body| stage.bodies[body as usize].id.clone()).into(),
        ),
        Key::new("sense.last_seen", ValueType::Point, "Where it last saw a target, or null.", |mind, _| {
            mind.perception.last_seen.into()
        }),
    ];

    fn locate(&self, stage: &Stage, entity: &Id) -> Option<Point> {
        let me = self.body(stage);
        if me.id == *entity {
            Some(me.at)
        } else {
            self.perception.recall(entity, stage).map(|percept| percept.at)
        }
    }
}

/// The agent's own body. What a leaf asks for happens after every agent has thought.
impl<'a> Tick<'a, Mind> {
    pub(crate) fn me(&self) -> &'a Body {
        self.host.body(self.world)
    }

    /// Where the agent is.
    pub fn position(&self) -> Point {
        self.me().at
    }

    /// The way it faces in degrees, counting any turn already asked for on this tick.
    pub fn facing(&self) -> f64 {
        self.host.intent.facing.unwrap_or(self.me().facing)
    }

    /// Turns to a direction in degrees.
    pub fn face(&mut self, degrees: f64) {
        if degrees.is_finite() {
            self.host.intent.facing = Some(degrees.rem_euclid(360.0));
        }
    }

    /// Turns towards a point.
    pub fn face_towards(&mut self, point: Point) {
        if point != self.position() {
            self.face(heading(point - self.position()));
        }
    }

    /// Moves at this velocity, in m/s, for this tick.
    pub fn steer(&mut self, velocity: Point) {
        if velocity.length().is_finite() {
            self.host.intent.velocity = velocity.clamp_length_max(limits::SPEED);
        }
    }

    /// Whether the agent can walk straight to a point without meeting a wall.
    pub fn has_room_to(&self, point: Point) -> bool {
        // A little under the radius, or a body that touches a wall could go nowhere.
        self.world.map.solid.is_clear(self.position(), point, 0.95 * self.me().radius())
    }

    /// Starts a swing, unless one is in progress.
    pub fn strike(&mut self) {
        self.host.intent.strikes = true;
    }

    /// Whether a swing is in progress.
    pub fn is_swinging(&self) -> bool {
        self.me().swing_start.is_some()
    }

    /// Whether an entity is in sight and within reach, with no wall between.
    pub fn can_strike(&self, entity: &Id) -> bool {
        let perception = &self.host.perception;
        perception.recall(entity, self.world).is_some_and(|percept| {
            perception.is_in_sight(&percept)
                && self.me().can_reach(percept.at, self.world.bodies[percept.body as usize].radius())
                && self.world.map.colliders().lets_strike(self.position(), percept.at)
        })
    }
}
