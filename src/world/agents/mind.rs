//! The game as a host for behaviour trees: what an agent's leaves can know and ask for.

use std::sync::Arc;

#[cfg(not(target_arch = "wasm32"))]
use crate::world::{
    Map, Terrain,
    format::{RouteMode, Traits},
};
use crate::{
    document::limits,
    expr::Value,
    geometry::Point,
    id::Id,
    nav::Path,
    tree::{Armed, Embodied, Host, HostKey, Message, Tick},
    world::{
        AreaReading, Body, Handling, Letter, PatrolPlan, SIGNAL_PREFIX, Stage, TICKS_PER_SECOND,
        VARIABLE_PREFIX,
        agents::{
            body::Intent,
            lod::Habit,
            notes::{Patrol, Places, ShownCue, Speech},
            pursuit::Pursuit,
        },
        debug_draw::sketch::Sketch,
        deeds::{Deed, births::Births},
        format::{Attack, FollowMethod},
        movement::{
            route::{DeadEnd, Route},
            search_budget::SearchBudget,
        },
        perception::Perception,
    },
};

/// One agent's senses, memory and intentions: the game's [`Host`].
///
/// A leaf for the game implements `Behavior<Mind>`, and uses the methods of [`Tick<Mind>`](Tick), with those that
/// [`Perceiver`](crate::world::Perceiver), [`PathFinder`](crate::world::PathFinder) and
/// [`PathFollower`](crate::world::PathFollower) add.
/// It serialises for the sake of [`Snapshot`](crate::world::Snapshot), in a layout that is not fixed.
#[derive(Clone, Debug)]
pub struct Mind {
    /// The body that has its id.
    pub(crate) body: u32,
    /// The body that it senses and acts with: the same, unless it is one of the player's minds.
    pub(crate) acts_as: u32,
    pub(crate) perception: Perception,
    pub(crate) patrol: Patrol,
    pub(crate) route: Option<Route>,
    pub(in crate::world) dead_end: Option<DeadEnd>,
    pub(crate) pursuit: Pursuit,
    pub(crate) cue: Option<ShownCue>,
    /// `None` until its first spatial query, so that most agents keep no trail.
    pub(crate) places: Option<Box<Places>>,
    pub(crate) area: Option<AreaReading>,
    /// How it last followed someone.
    pub(crate) following: Option<FollowMethod>,
    /// The middle of the formation that it last took a place in.
    pub(crate) gathers_at: Option<Point>,
    /// What it has written to its squad's blackboard, and the squad has yet to see.
    pub(in crate::world) squad_writes: Vec<(Id, Value)>,
    /// The signals that it has set, and the level has yet to see.
    pub(crate) signal_writes: Vec<(Id, Value)>,
    /// What it has asked to have done to the world. Emptied within the step that fills it.
    pub(crate) deeds: Vec<Deed>,
    /// Lent to it while it thinks in a step.
    pub(in crate::world) births: Option<Box<Births>>,
    pub(crate) speech: Option<Box<Speech>>,
    /// What its last thought asked for, if it has a `lod` and that was anything.
    pub(in crate::world) habit: Option<Box<Habit>>,
    pub(in crate::world) sketch: Option<Box<Sketch>>,
    /// Limited only while it thinks in a step.
    pub(crate) searches: SearchBudget,
    /// From where it stands, found on this tick. The next leaf often sets out on it.
    pub(crate) found_path: Option<Path>,
    /// Emptied within the step that fills it.
    pub(crate) intent: Intent,
}

impl Mind {
    pub(in crate::world) fn new(body: u32, patrol: Arc<PatrolPlan>) -> Self {
        Self {
            body,
            acts_as: body,
            deeds: Vec::new(),
            births: None,
            speech: None,
            habit: None,
            perception: Perception::default(),
            patrol: Patrol { plan: patrol, visited: 0 },
            route: None,
            dead_end: None,
            pursuit: Pursuit::default(),
            cue: None,
            places: None,
            area: None,
            following: None,
            gathers_at: None,
            squad_writes: Vec::new(),
            signal_writes: Vec::new(),
            sketch: None,
            searches: SearchBudget::default(),
            found_path: None,
            intent: Intent::default(),
        }
    }

    /// An agent alone in the middle of an empty field, for running a tree with no world.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn alone() -> (Self, Stage) {
        let terrain = Terrain::open(Point::splat(limits::EXTENT));
        let body = Body::new("agent".into(), 0, Arc::new(Traits::defaults()), terrain.size / 2.0, 0.0);
        let patrol = PatrolPlan::new(Vec::new(), RouteMode::Loop, body.at, body.facing);
        let stage = Stage::new(vec![body], Arc::new(Map::new(Arc::new(terrain))), Arc::default());
        (Self::new(0, Arc::new(patrol)), stage)
    }

    /// For after its tree has ticked.
    pub(in crate::world) fn take_notes(&mut self, stage: &Stage) {
        self.found_path = None;
        // Leaves ask to move only a door that will give, and that unlocks it.
        if let Some(Handling::Open(door) | Handling::Close(door)) = self.intent.handling {
            self.perception.feel_lock(door, false);
        }
        self.speech.take_if(|speech| speech.until <= stage.tick);
        self.cue = ShownCue::after(self.cue, self.intent.cue, stage.tick);
        let me = self.body(stage);
        if let Some(places) = &mut self.places {
            places.extend_trail(me.at);
            places.lookouts.update(me, &self.perception, stage);
        }
    }

    /// Whether all that follows a tick of its tree would change nothing, so long as it senses the same and asks
    /// for nothing.
    pub(in crate::world) fn has_nothing_to_note(&self, stage: &Stage) -> bool {
        self.speech.is_none()
            && self.cue.is_none()
            && self.places.as_ref().is_none_or(|places| places.lookouts.0.is_empty())
            && self.is_after_nobody(stage)
    }

    /// The director and the player's minds go by more than one body of their own.
    #[inline]
    pub(in crate::world) fn may_sleep(&self, stage: &Stage) -> bool {
        !self.is_the_players() && !self.knows_everything(stage)
    }

    pub(crate) fn body<'a>(&self, stage: &'a Stage) -> &'a Body {
        &stage.bodies[self.acts_as as usize]
    }

    pub(crate) fn id<'a>(&self, stage: &'a Stage) -> &'a Id {
        &stage.bodies[self.body as usize].id
    }

    pub(crate) fn is_the_players(&self) -> bool {
        self.acts_as != self.body
    }

    /// Whether it has a living body, or needs none.
    #[inline]
    pub(crate) fn can_think(&self, stage: &Stage) -> bool {
        self.body(stage).is_alive() || self.knows_everything(stage)
    }
}

impl Host for Mind {
    type World = Stage;

    const TICKS_PER_SECOND: f64 = TICKS_PER_SECOND;

    const KEYS: &[HostKey<Self>] = crate::world::agents::keys::KEYS;

    const SHARED_PREFIXES: &[&str] = &["squad.", SIGNAL_PREFIX, VARIABLE_PREFIX];

    const PINNED_PREFIXES: &[&str] = &[SIGNAL_PREFIX];

    fn read_shared(&self, stage: &Stage, key: &Id) -> Value {
        if key.starts_with(SIGNAL_PREFIX) || key.starts_with(VARIABLE_PREFIX) {
            return stage.level_value(key);
        }
        stage
            .squad_of(self.body(stage))
            .and_then(|squad| squad.blackboard.get(key))
            .cloned()
            .unwrap_or_default()
    }

    fn write_shared(&mut self, key: &Id, value: Value) {
        // Adds are applied after all else, so one that this overwrites has to go.
        self.deeds.retain(|deed| !matches!(deed, Deed::Add(added, _) if added == key));
        match key.strip_prefix(SIGNAL_PREFIX) {
            Some(name) => self.signal_writes.push((name.into(), value)),
            None if key.starts_with(VARIABLE_PREFIX) => self.deeds.push(Deed::Set(key.clone(), value)),
            None => self.squad_writes.push((key.clone(), value)),
        }
    }

    fn add_shared(&mut self, _: &Stage, key: &Id, by: f64) {
        self.deeds.push(Deed::Add(key.clone(), by));
    }

    fn send(&mut self, stage: &Stage, event: &Id, to: Option<&[Id]>, value: &Value) -> bool {
        let to = to.map_or_else(|| vec![self.body(stage).id.clone()], <[Id]>::to_vec);
        self.deeds.push(Deed::Send { event: event.clone(), to, value: value.clone() });
        true
    }

    fn messages(&self, stage: &Stage, event: &str, most: usize) -> Vec<Message> {
        let message = |letter: &Letter| Message {
            event: event.into(),
            value: letter.value.clone(),
            from: letter.from.clone(),
        };
        self.letters(event, most, stage).into_iter().map(message).collect()
    }

    fn planning_ration(&mut self) -> Option<&mut u32> {
        Some(&mut self.searches.plan_states)
    }

    fn field(&self, stage: &Stage, entity: &Id, name: &str) -> Value {
        self.known_field(entity, name, stage).unwrap_or_default()
    }

    fn covers(&self, stage: &Stage, entity: &Id, place: Point) -> Option<bool> {
        stage.covers(entity, place, || self.locate(stage, entity))
    }

    fn is_open(&self, stage: &Stage, place: Point) -> bool {
        stage.is_open_at(place)
    }

    fn locate(&self, stage: &Stage, entity: &Id) -> Option<Point> {
        let me = self.body(stage);
        // What it always knows of is fresher than its last look.
        let goes_by_looks = me.traits.knows.is_empty() && !self.knows_everything(stage);
        if let Some(at) = self.perception.quarry_at(entity).filter(|_| goes_by_looks) {
            Some(at)
        } else if me.id == *entity {
            Some(me.at)
        } else {
            self.recall(entity, stage).map(|percept| percept.at)
        }
    }

    fn profile_scope() -> impl Sized {
        crate::profile::scope(crate::profile::Component::Trees)
    }
}

impl Embodied for Mind {
    #[inline]
    fn position(&self, stage: &Stage) -> Point {
        self.body(stage).at
    }

    #[inline]
    fn facing(&self, stage: &Stage) -> f64 {
        self.intent.facing.unwrap_or(self.body(stage).facing)
    }

    #[inline]
    fn face(&mut self, degrees: f64) {
        if !self.intent.is_aimed {
            self.intent.facing = Some(degrees);
        }
    }

    #[inline]
    fn steer(&mut self, velocity: Point) {
        self.intent.velocity = velocity.clamp_length_max(limits::SPEED);
    }

    fn has_room_to(&self, stage: &Stage, point: Point) -> bool {
        stage.has_room(self.body(stage), point, 0.95)
    }
}

impl Armed for Mind {
    fn strike(&mut self) {
        self.intent.strikes = true;
    }

    fn is_swinging(&self, stage: &Stage) -> bool {
        self.body(stage).swing_start.is_some()
    }

    fn can_strike(&self, stage: &Stage, entity: &Id) -> bool {
        self.can_hit(stage, entity, &self.body(stage).traits.attack)
    }
}

impl Mind {
    pub(crate) fn can_hit(&self, stage: &Stage, entity: &Id, attack: &Attack) -> bool {
        self.recall(entity, stage).is_some_and(|percept| {
            let radius = stage.radius_of(percept.thing);
            percept.is_in_sight
                && self.can_hit_at(stage, percept.at, radius, attack)
                && self.body(stage).reaches(attack, percept.place_on(stage.tick), radius)
        })
    }

    /// Whether a disc is within reach, with no wall between.
    pub(crate) fn can_hit_at(&self, stage: &Stage, at: Point, radius: f64, attack: &Attack) -> bool {
        let me = self.body(stage);
        me.reaches(attack, at, radius) && stage.map.colliders().first_hit(me.at, at, stage.solid()).is_none()
    }
}

/// Only the game's [`Tick`] has the traits that need this, so they can gain methods.
pub(in crate::world) trait Sealed {}

impl Sealed for Tick<'_, Mind> {}

/// Gives the game's own leaves `tick.me()`.
pub(crate) trait OwnBody<'a> {
    fn me(&self) -> &'a Body;
}

impl<'a> OwnBody<'a> for Tick<'a, Mind> {
    #[inline]
    fn me(&self) -> &'a Body {
        self.host.body(self.world)
    }
}
