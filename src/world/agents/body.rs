//! What the player and the agents have in common: a disc with health.

use std::sync::Arc;

use crate::{
    expr::{Blackboard, Value},
    geometry::{Point, turn_between, within_turn},
    id::Id,
    sense::LIT,
    world::{
        Cue, Group, Handling, Stance, TICKS_PER_SECOND,
        format::Traits,
        movement::crowd::{Footing, WalkIntent},
        tracked::Sleeper,
    },
};

/// An agent that goes this many times its usual pace is running.
const RUNNING: f64 = 1.4;

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub id: Id,
    pub team: u32,
    pub traits: Arc<Traits>,
    /// The number of its squad.
    pub squad: Option<u32>,
    /// Only the player's minions have one.
    pub group: Option<Group>,
    pub home: Point,
    pub at: Point,
    /// Where it was a tick ago, for drawing between ticks.
    pub was_at: Point,
    /// Degrees, from 0 up to 360.
    pub facing: f64,
    /// The facing that it is turning to.
    pub turning_to: f64,
    pub stance: Stance,
    /// Of the light at its centre, from 0 to 1.
    pub brightness: f64,
    /// How sure its mind is of a hostile body, for signals to read.
    pub awareness: f64,
    /// Its items, in the order that it picked them up.
    pub carrying: Vec<u32>,
    /// The tick and the stance of its last footstep.
    pub last_step: Option<(u64, Stance)>,
    pub last_throw: Option<u64>,
    pub health: f64,
    /// The tick on which it will get up again.
    pub revives: Option<u64>,
    /// The velocity that it chose on this tick.
    pub velocity: Point,
    /// How far a hit has yet to throw it.
    pub knockback: Point,
    /// Whether another body or a hit moved it, or turned it aside, on the last tick.
    pub jostled: bool,
    pub footing: Footing,
    /// The tick on which the swing in progress began.
    pub swing_start: Option<u64>,
    /// Of the last swing that it began.
    pub swing: Swing,
    pub presence: Presence,
    /// Whether a `spawn` node made it.
    pub is_spawned: bool,
    /// The first tick on which others can hurt it again.
    pub invulnerable_until: u64,
    /// The velocity of a loose body, which has no will of its own.
    pub drift: Point,
    /// One for each key that it shows, if there are any.
    pub shown: Option<Arc<[Value]>>,
    pub animating: Option<Box<Animating>>,
}

impl Sleeper for Body {}

/// An animation that a tree has chosen for a body's image. Its times are in ticks.
#[derive(Clone, Debug)]
pub(crate) struct Animating {
    pub name: Id,
    pub since: u64,
    pub until: Option<u64>,
}

impl Animating {
    pub fn lasts_at(&self, tick: u64) -> bool {
        self.until.is_none_or(|until| tick <= until)
    }
}

/// Whether a body is in the world at all. One that is not has no health, so whatever passes over the dead passes over it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Presence {
    #[default]
    Present,
    /// It only gives a name to a mind: the director's, or one of the player's.
    Nominal,
    Removed,
}

/// What a swing is made with.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Swing {
    /// See [`Traits::attack_numbered`].
    pub using: Option<u32>,
    /// Metres to what it is aimed at, where a projectile with a blast bursts.
    pub range: Option<f64>,
}

/// What a body means to do on this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub velocity: Point,
    /// The journey that the velocity is a step of.
    pub walk: Option<WalkIntent>,
    /// The speed that was asked for it, of which a step up to a waypoint has less.
    pub pace: f64,
    pub facing: Option<f64>,
    pub strikes: bool,
    /// Whether `facing` is the aim of an attack, which no later node may turn aside.
    pub is_aimed: bool,
    pub swing: Swing,
    /// `None` leaves it to the speed.
    pub stance: Option<Stance>,
    pub handling: Option<Handling>,
    /// Where it throws a stone.
    pub throw: Option<Point>,
    /// Where it calls its allies to.
    pub call: Option<Point>,
    pub cue: Option<Cue>,
}

impl Body {
    pub fn new(id: Id, team: u32, traits: Arc<Traits>, at: Point, facing: f64) -> Self {
        let (health, facing) = (traits.health, facing.rem_euclid(360.0));
        let (velocity, knockback) = (Point::ZERO, Point::ZERO);
        Self {
            id,
            team,
            traits,
            squad: None,
            group: None,
            home: at,
            at,
            was_at: at,
            facing,
            turning_to: facing,
            stance: Stance::Walk,
            brightness: 1.0,
            awareness: 0.0,
            carrying: Vec::new(),
            last_step: None,
            last_throw: None,
            health,
            revives: None,
            velocity,
            knockback,
            jostled: false,
            footing: Footing::default(),
            swing_start: None,
            swing: Swing::default(),
            presence: Presence::Present,
            is_spawned: false,
            invulnerable_until: 0,
            drift: Point::ZERO,
            shown: None,
            animating: None,
        }
    }

    /// See [`Presence::Nominal`].
    pub fn nominal(self) -> Self {
        Self { presence: Presence::Nominal, health: 0.0, ..self }
    }

    /// Standing or fallen.
    pub fn is_present(&self) -> bool {
        self.presence == Presence::Present
    }

    pub fn is_loose(&self) -> bool {
        self.traits.physics.is_some() && !self.traits.fixed
    }

    /// Brings the keys that it shows up to date, and gives whether they were not.
    pub(in crate::world) fn show(&mut self, blackboard: &Blackboard) -> bool {
        let values = self.traits.shows.iter().map(|key| blackboard.get(key));
        let is_stale = !self.traits.shows.is_empty()
            && self.shown.as_ref().is_none_or(|old| !old.iter().eq(values.clone()));
        if is_stale {
            self.shown = Some(values.cloned().collect());
        }
        is_stale
    }

    /// One that is showing already carries on, so a tree can ask for it on every tick.
    pub(in crate::world) fn animate(&mut self, mut new: Option<Box<Animating>>) {
        if let (Some(old), Some(new)) = (&self.animating, &mut new)
            && old.name == new.name
            && old.lasts_at(new.since)
        {
            new.since = old.since;
        }
        self.animating = new;
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn radius(&self) -> f64 {
        self.traits.radius
    }

    pub fn is_lit(&self) -> bool {
        self.brightness >= LIT
    }

    /// Whether it went anywhere by its own will on the last tick.
    pub fn is_moving(&self) -> bool {
        self.velocity != Point::ZERO && self.at.distance_squared(self.was_at) > 1e-10
    }

    /// False only if it stands just as it did.
    pub(in crate::world) fn take_intent(&mut self, intent: Intent, tick: u64) -> bool {
        let is_busy = |it: &Self| {
            it.velocity != Point::ZERO || it.footing.progress.is_some() || it.swing_start.is_some()
        };
        let pose = |it: &Self| (it.stance, it.facing, it.turning_to, it.footing.rest);
        let before = (!is_busy(self)).then(|| pose(self));
        self.follow_intent(intent, tick);
        before.is_none_or(|before| is_busy(self) || before != pose(self))
    }

    fn follow_intent(&mut self, intent: Intent, tick: u64) {
        let intent =
            if self.is_loose() { Intent { velocity: Point::ZERO, walk: None, ..intent } } else { intent };
        let is_running = intent.velocity.length() > RUNNING * self.traits.speed;
        self.stance = intent.stance.unwrap_or(if is_running { Stance::Run } else { Stance::Walk });
        self.velocity = intent.velocity;
        self.take_walk(intent.walk);
        // A swing commits to its direction, which is what lets it be dodged.
        if self.swing_start.is_none() {
            self.turning_to = intent.facing.map_or(self.turning_to, within_turn);
            let turn = turn_between(self.facing, self.turning_to);
            self.facing = match self.traits.turn_rate.map(|rate| rate / TICKS_PER_SECOND) {
                Some(most) if turn.abs() > most && !intent.strikes => {
                    within_turn(self.facing + most.copysign(turn))
                }
                _ => self.turning_to,
            };
            if intent.strikes {
                self.swing_start = Some(tick);
                self.swing = intent.swing;
            }
        }
    }
}
