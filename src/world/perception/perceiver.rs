//! An agent's percepts, as its leaves read them.

use crate::{
    geometry::Point,
    id::Id,
    tree::Tick,
    world::{Body, Mind, OwnBody, Percept, Stage, Thing, agents::mind::Sealed},
};

/// Tells a leaf what its agent has sensed of other bodies and of props, and still remembers.
///
/// ```
/// use glassmind::{tree::Tick, world::{Mind, Perceiver}};
///
/// fn foes_in_sight(tick: &Tick<Mind>) -> usize {
///     tick.percepts().filter(|other| other.is_hostile() && other.is_in_sight() && !other.is_fallen()).count()
/// }
/// ```
#[expect(private_bounds, reason = "this seals it")]
pub trait Perceiver<'a>: Sealed {
    /// All that it has in mind: bodies and then props, each in the level's order.
    fn percepts(&self) -> impl Iterator<Item = Perceived<'a>>;

    /// What it knows of the body or the prop with this id.
    fn percept_of(&self, id: &str) -> Option<Perceived<'a>>;
}

impl<'a> Perceiver<'a> for Tick<'a, Mind> {
    fn percepts(&self) -> impl Iterator<Item = Perceived<'a>> {
        let (me, stage) = (self.me(), self.world);
        self.host.perception.percepts().iter().map(move |&percept| Perceived { percept, me, stage })
    }

    #[inline]
    fn percept_of(&self, id: &str) -> Option<Perceived<'a>> {
        let percept = self.host.recall(id, self.world)?;
        Some(Perceived { percept, me: self.me(), stage: self.world })
    }
}

/// A body or a prop as one agent last sensed it, which may no longer be how it is. See [`Perceiver`].
#[derive(Clone, Copy)]
pub struct Perceived<'a> {
    percept: Percept,
    me: &'a Body,
    /// Read only for what never changes about the thing, or it would tell what the agent has not sensed.
    stage: &'a Stage,
}

impl<'a> Perceived<'a> {
    /// Its id. As a [`Value`](crate::Value), that is an entity which other nodes can take as a target.
    pub fn id(&self) -> &'a Id {
        self.stage.id_of(self.percept.thing)
    }

    /// The kind of a prop, such as `"door"` or `"item"`. `None` for a body.
    pub fn prop_kind(&self) -> Option<&'static str> {
        match self.percept.thing {
            Thing::Body(_) => None,
            Thing::Prop(prop) => Some(self.stage.plan(prop).kind.keyword()),
        }
    }

    /// In metres.
    pub fn radius(&self) -> f64 {
        self.stage.radius_of(self.percept.thing)
    }

    /// Whether it is a body, standing or fallen, of a team that is neither the agent's nor an ally.
    pub fn is_hostile(&self) -> bool {
        self.body().is_some_and(|body| self.stage.rules.are_hostile(self.me, body))
    }

    /// Whether it is a `fixed` body, such as a tower.
    pub fn is_fixed(&self) -> bool {
        self.body().is_some_and(|body| body.traits.fixed)
    }

    /// The tick on which it was last sensed. See [`Tick::has_elapsed`].
    pub fn last_sensed(&self) -> u64 {
        self.percept.tick
    }

    /// Where it was.
    pub fn position(&self) -> Point {
        self.percept.at
    }

    /// Where it will have got to by a tick, if it keeps its velocity.
    pub fn position_on(&self, tick: u64) -> Point {
        self.percept.place_on(tick)
    }

    /// In m/s.
    pub fn velocity(&self) -> Point {
        self.percept.velocity
    }

    /// The direction in which a body last moved, or else faced, if that is known.
    pub fn course(&self) -> Option<Point> {
        self.percept.course
    }

    /// Whether the agent's last look saw it. If not, it was heard or felt, or is remembered.
    pub fn is_in_sight(&self) -> bool {
        self.percept.is_in_sight
    }

    /// How sure the agent is of a hostile body, from 0 to 1. Only at 1 can it be `sense.target`.
    pub fn awareness(&self) -> f64 {
        self.percept.awareness
    }

    /// Whether it is a body that was seen to have fallen.
    pub fn is_fallen(&self) -> bool {
        self.percept.is_fallen
    }

    /// Whether it is a body that crouched when it was last seen, or last heard to step.
    pub fn is_crouching(&self) -> bool {
        self.percept.is_crouching
    }

    /// Whether it is an item that somebody carried.
    pub fn is_carried(&self) -> bool {
        self.percept.is_carried
    }

    /// Whether it is a door that was locked when it was last seen or tried.
    pub fn is_locked(&self) -> bool {
        self.percept.is_locked
    }

    /// Whether it is a fallen ally or a broken prop.
    pub fn is_amiss(&self) -> bool {
        self.percept.is_amiss
    }

    fn body(&self) -> Option<&'a Body> {
        match self.percept.thing {
            Thing::Body(body) => Some(&self.stage.bodies[body as usize]),
            Thing::Prop(_) => None,
        }
    }
}

impl std::fmt::Debug for Perceived<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Perceived")
            .field("id", self.id())
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}
