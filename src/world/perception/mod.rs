//! What one agent senses and remembers. Its leaves know of other bodies and of props only through this.

mod earshot;
mod eye;
mod groups;
mod listening;
mod looking;
mod nearest;
pub(super) mod perceiver;
mod sightings;
pub(super) mod sounds;
mod staring;
mod surroundings;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub(super) use self::{earshot::Earshot, surroundings::Surroundings};
use super::{
    SoundKind, Stage, TICKS_PER_SECOND, Thing, agents::knowledge::Details, format::Traits, ticks_in,
};
use crate::{geometry::Point, id::Id};

/// The most bodies that an agent keeps in mind. Otherwise time and memory would grow with the square of a throng.
const MOST_BODIES: usize = 256;
/// The most of them that are living friends, so that there is always room for foes.
const MOST_FRIENDS: usize = MOST_BODIES / 2;
/// The most props that one look takes in.
const MOST_PROPS: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Perception {
    /// Sorted by thing.
    pub(in crate::world) percepts: Vec<Percept>,
    /// The tick of the last look.
    pub(in crate::world) looked: Option<u64>,
    /// The hostile body in sight, of those that it is sure of, that matters most.
    pub target: Option<u32>,
    /// `None` if it has no target, or has to look it up.
    pub(in crate::world) quarry: Option<Quarry>,
    /// The highest of its percepts'.
    pub awareness: f64,
    /// Where a target was last seen.
    pub last_seen: Option<Clue>,
    /// Where any hostile body was last in sight, however briefly.
    pub glimpse: Option<Clue>,
    pub heard: Option<Clue>,
    pub heard_kind: Option<SoundKind>,
    /// The place that an ally last called it to.
    pub called: Option<Clue>,
    /// Where the last blow that it took came from.
    pub struck: Option<Clue>,
    /// Where the last hostile shot that flew close by came from.
    pub near_miss: Option<Clue>,
    /// Of some of its percepts, in the same order.
    pub(in crate::world) details: Vec<Details>,
    /// Whether the percepts in sight have yet to be given the tick of the last look, which showed nothing new.
    pub(in crate::world) is_behind: bool,
}

/// A copy of what trees ask about the target on every tick, as the originals lie far off in memory.
#[derive(Clone, Debug)]
pub(in crate::world) struct Quarry {
    body: u32,
    id: Id,
    at: Point,
    /// Among the percepts.
    place: usize,
}

/// A body or a prop as it was when last sensed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Percept {
    pub thing: Thing,
    pub at: Point,
    pub velocity: Point,
    /// The way that it last moved, or else faced.
    pub course: Option<Point>,
    /// As it was last seen, or last heard to step.
    pub is_crouching: bool,
    pub is_in_sight: bool,
    /// From 0 to 1, for a hostile body.
    pub awareness: f64,
    /// A fallen ally, or a broken prop.
    pub is_amiss: bool,
    /// Whether the agent is done with its being amiss.
    pub is_dismissed: bool,
    pub is_carried: bool,
    /// A door, as it was last seen or tried.
    pub is_locked: bool,
    /// A body of any team.
    pub is_fallen: bool,
    pub tick: u64,
}

/// A place worth a thought.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    pub at: Point,
    pub tick: u64,
    /// Whether the agent's tree is done with it, and so no longer reads it.
    pub is_dismissed: bool,
}

impl Percept {
    /// Of a thing of which only the place is known.
    #[inline]
    pub(super) fn new(thing: Thing, at: Point, tick: u64) -> Self {
        Self {
            thing,
            at,
            velocity: Point::ZERO,
            course: None,
            is_crouching: false,
            is_in_sight: false,
            awareness: 0.0,
            is_amiss: false,
            is_dismissed: false,
            is_carried: false,
            is_locked: false,
            is_fallen: false,
            tick,
        }
    }
}

impl Clue {
    pub(super) fn new(at: Point, tick: u64) -> Self {
        Self { at, tick, is_dismissed: false }
    }

    pub fn place(self) -> Option<Point> {
        (!self.is_dismissed).then_some(self.at)
    }

    /// In seconds.
    pub fn age(self, now: u64) -> Option<f64> {
        (!self.is_dismissed).then(|| now.saturating_sub(self.tick) as f64 / TICKS_PER_SECOND)
    }
}

impl Perception {
    pub fn percepts(&self) -> &[Percept] {
        &self.percepts
    }

    pub fn last_look(&self) -> Option<u64> {
        self.looked
    }

    pub fn in_sight(&self) -> impl Iterator<Item = Percept> {
        self.percepts.iter().copied().filter(|percept| percept.is_in_sight)
    }

    pub fn recall(&self, id: &str, stage: &Stage) -> Option<Percept> {
        let is_it = |percept: &&Percept| stage.id_of(percept.thing).as_str() == id;
        let target = self.quarry_named(id).map(|quarry| &self.percepts[quarry.place]);
        target.or_else(|| self.percepts.iter().find(is_it)).copied()
    }

    pub(super) fn percept_of(&self, thing: Thing) -> Option<Percept> {
        Some(self.percepts[self.index_of(thing).ok()?])
    }

    pub(super) fn details_of(&self, thing: Thing) -> Option<&Details> {
        self.details.get(self.details.binary_search_by_key(&thing, |known| known.thing).ok()?)
    }

    /// Takes in the details of what is in sight, if it has looked on this tick.
    pub(super) fn look_closely(&mut self, stage: &Stage) {
        if self.looked == Some(stage.tick) {
            let details = |percept: &Percept| match percept.is_in_sight {
                true => Some(stage.details_of(percept.thing)),
                false => self.details_of(percept.thing).cloned(),
            };
            self.details = self.percepts.iter().filter_map(details).collect();
        }
    }

    /// An agent knows where what it has made appeared.
    pub(super) fn note_birth(&mut self, body: u32, at: Point, tick: u64, is_foe: impl Fn(u32) -> bool) {
        self.note_unseen(Thing::Body(body), at, tick);
        self.forget_surplus(is_foe);
    }

    /// For things that have left the world. Gives whether it knew of any.
    pub(super) fn forget(&mut self, is_gone: impl Fn(Thing) -> bool) -> bool {
        let before = self.percepts.len();
        self.percepts.retain(|percept| !is_gone(percept.thing));
        self.details.retain(|details| !is_gone(details.thing));
        self.target.take_if(|body| is_gone(Thing::Body(*body)));
        if self.percepts.len() < before {
            self.quarry = None;
        }
        self.percepts.len() < before
    }

    /// Where the target was last sensed, if `id` is its name and that is quick to tell.
    pub(super) fn quarry_at(&self, id: &str) -> Option<Point> {
        self.quarry_named(id).map(|quarry| quarry.at)
    }

    pub(super) fn target_at(&self) -> Option<Point> {
        let looked_up = || Some(self.percepts[self.index_of(Thing::Body(self.target?)).ok()?].at);
        self.quarry.as_ref().map(|quarry| quarry.at).or_else(looked_up)
    }

    fn quarry_named(&self, id: &str) -> Option<&Quarry> {
        self.quarry.as_ref().filter(|quarry| std::ptr::eq(quarry.id.as_str(), id) || quarry.id.as_str() == id)
    }

    pub(super) fn target_id<'a>(&'a self, stage: &'a Stage) -> Option<&'a Id> {
        let looked_up = || self.target.map(|body| &stage.bodies[body as usize].id);
        self.quarry.as_ref().map(|quarry| &quarry.id).or_else(looked_up)
    }

    pub fn awareness_of(&self, body: u32) -> f64 {
        self.index_of(Thing::Body(body)).map_or(0.0, |index| self.percepts[index].awareness)
    }

    /// What it has found amiss and not yet dismissed, bodies first.
    pub fn oddity(&self) -> Option<Percept> {
        self.percepts.iter().copied().find(|percept| percept.is_amiss && !percept.is_dismissed)
    }

    pub fn dismiss_oddity(&mut self) {
        if let Some(index) = self.oddity().and_then(|oddity| self.index_of(oddity.thing).ok()) {
            self.percepts[index].is_dismissed = true;
        }
    }

    /// A blow needs neither eyes nor ears. It makes the agent sure of the attacker, and tells only where that stood.
    pub(super) fn feel_blow(&mut self, attacker: u32, from: Point, tick: u64) {
        let thing = Thing::Body(attacker);
        let percept = match self.index_of(thing) {
            Ok(index) if self.percepts[index].is_in_sight => &mut self.percepts[index],
            _ => self.note_unseen(thing, from, tick),
        };
        percept.awareness = 1.0;
        self.awareness = 1.0;
        self.struck = Some(Clue::new(from, tick));
    }

    /// A hand on a door tells whether it is locked, with no need for a look.
    pub fn feel_lock(&mut self, door: u32, is_locked: bool) {
        if let Ok(index) = self.index_of(Thing::Prop(door)) {
            self.percepts[index].is_locked = is_locked;
        }
    }

    /// The dead keep their place for good, and need not keep this with it.
    pub(super) fn forget_all(&mut self) {
        self.percepts = Vec::new();
        self.details = Vec::new();
        self.quarry = None;
    }

    fn index_of(&self, thing: Thing) -> Result<usize, usize> {
        self.percepts.binary_search_by_key(&thing, |known| known.thing)
    }

    /// As [`Self::note`], between looks.
    fn note_unseen(&mut self, thing: Thing, at: Point, tick: u64) -> &mut Percept {
        self.quarry = None;
        self.note(thing, at, tick)
    }

    /// The percept of a thing that is sensed at `at` on this tick.
    fn note(&mut self, thing: Thing, at: Point, tick: u64) -> &mut Percept {
        let index = self.index_of(thing).unwrap_or_else(|index| {
            self.percepts.insert(index, Percept::new(thing, at, tick));
            index
        });
        let percept = &mut self.percepts[index];
        percept.at = at;
        percept.tick = tick;
        percept
    }

    /// Keeps to the limits by forgetting bodies that are out of sight: friends first, and then the longest unsensed.
    fn forget_surplus(&mut self, is_foe: impl Fn(u32) -> bool) {
        if self.percepts.len() <= MOST_FRIENDS {
            return;
        }
        let (mut unseen, mut bodies, mut friends) = (Vec::new(), 0, 0);
        for percept in &self.percepts {
            let Thing::Body(body) = percept.thing else { break };
            let is_friend = !percept.is_fallen && !is_foe(body);
            bodies += 1;
            friends += usize::from(is_friend);
            if !percept.is_in_sight {
                unseen.push((is_friend, Reverse(percept.tick), percept.thing));
            }
        }
        let surplus = bodies.max(MOST_BODIES) - MOST_BODIES;
        let surplus = surplus.max(friends.saturating_sub(MOST_FRIENDS));
        if surplus > 0 {
            unseen.sort_unstable();
            let mut forgotten: Vec<_> = unseen.iter().rev().take(surplus).map(|&(.., thing)| thing).collect();
            forgotten.sort_unstable();
            self.percepts.retain(|percept| forgotten.binary_search(&percept.thing).is_err());
            self.quarry = None;
        }
    }

    fn forget_old_clues(&mut self, traits: &Traits, now: u64) {
        let (seen, heard) = (ticks_in(traits.awareness.memory), ticks_in(traits.hearing.memory));

        let clues = [
            (&mut self.last_seen, seen),
            (&mut self.glimpse, seen),
            (&mut self.struck, seen),
            (&mut self.near_miss, seen),
            (&mut self.heard, heard),
            (&mut self.called, heard),
        ];
        for (clue, memory) in clues {
            clue.take_if(|clue| clue.tick + memory < now);
        }
    }

    /// Whether everything that this mentions exists.
    pub(super) fn fits(&self, bodies: usize, props: usize) -> bool {
        let mut things =
            self.percepts.iter().map(|percept| percept.thing).chain(self.target.map(Thing::Body));
        things.all(|thing| match thing {
            Thing::Body(body) => (body as usize) < bodies,
            Thing::Prop(prop) => (prop as usize) < props,
        })
    }
}
