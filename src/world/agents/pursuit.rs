//! Which foes an agent can get at, so that it turns from one that it cannot to one that it can.

use crate::{
    geometry::Point,
    id::Id,
    world::{Body, Mind, Percept, Stage, TICKS_PER_SECOND, Thing},
};

/// For this many ticks, what a search found of the way to a foe is taken to hold.
const TRUSTED: u64 = 30;
/// After this many ticks without a thought of a foe, the way to it may be forgotten.
const KEPT: u64 = 300;
/// A walk that ends within this many metres of the target is a chase.
const CHASING: f64 = 1.5;
/// The foe that it turned to is kept until another is this much nearer, so that two do not take turns.
const LOYALTY: f64 = 0.75;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pursuit {
    pub(in crate::world) ways: Vec<Way>,
    /// The body that is its target in place of a nearer one.
    pub(in crate::world) instead: Option<u32>,
    /// The speed of its last walk, in m/s.
    pub pace: f64,
}

/// What a search found of the way to a foe.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Way {
    pub foe: Thing,
    /// How far from the foe it leads, or 0 if never further than it starts. `None` if there is no way.
    pub detour: Option<f64>,
    pub searched: u64,
}

impl Pursuit {
    fn way_to(&self, foe: Thing) -> Option<Way> {
        self.ways.iter().copied().find(|way| way.foe == foe)
    }

    fn has_no_way_to(&self, foe: Thing) -> bool {
        self.way_to(foe).is_some_and(|way| way.detour.is_none())
    }
}

impl Percept {
    /// Where it has got to by a tick, if it has kept its course since the last look.
    pub fn place_on(&self, tick: u64) -> Point {
        self.at + self.velocity * (tick.saturating_sub(self.tick) as f64 / TICKS_PER_SECOND)
    }
}

fn strikes_from(place: Point, me: &Body, foe: &Percept, stage: &Stage) -> bool {
    place.distance(foe.at) <= me.radius() + stage.radius_of(foe.thing) + me.traits.longest_reach()
        && stage.impassable_for(me).is_clear(place, foe.at, 0.0)
}

impl Mind {
    /// The hostile bodies in sight that it is sure of.
    pub(crate) fn foes(&self) -> impl Iterator<Item = Percept> {
        self.perception.in_sight().filter(|percept| percept.awareness >= 1.0)
    }

    /// Whether it can walk to where it could strike `foe`, straying no further from it than `leash`.
    /// With no search to spare and nothing to go by, it assumes so.
    pub(crate) fn can_get_at(&mut self, foe: &Percept, leash: f64, stage: &Stage) -> bool {
        if strikes_from(self.body(stage).at, self.body(stage), foe, stage) {
            return true;
        }
        let mut way = self.pursuit.way_to(foe.thing);
        if way.is_none_or(|way| way.searched + TRUSTED <= stage.tick) && self.searches.has_spare() {
            way = Some(self.search_way_to(foe, stage));
        }
        way.is_none_or(|way| way.detour.is_some_and(|detour| detour <= leash))
    }

    fn search_way_to(&mut self, foe: &Percept, stage: &Stage) -> Way {
        let me = self.body(stage);
        let points = stage.partial_path_for(me, me.at, foe.at).map_or(Vec::new(), |path| path.points);
        // A straight line needs no search, and is free.
        if points != [me.at, foe.at] {
            self.searches.spend();
        }
        let start = me.at.distance(foe.at);
        let distances = points.iter().map(|point| point.distance(foe.at));
        let detour = distances.filter(|&distance| distance > start).fold(0.0, f64::max);
        let arrives = points.last().is_some_and(|&end| strikes_from(end, me, foe, stage));
        let way = Way { foe: foe.thing, detour: arrives.then_some(detour), searched: stage.tick };
        self.pursuit.ways.retain(|old| old.foe != foe.thing && old.searched + KEPT > stage.tick);
        self.pursuit.ways.push(way);
        way
    }

    /// For after its tree has ticked. Only an agent that goes for its target asks whether there is a way
    /// there, so those who roam, watch or flee pay for no search.
    pub(in crate::world) fn note_pursuit(&mut self, stage: &Stage) {
        let walk = self.intent.walk;
        if walk.is_some_and(|walk| walk.remaining.is_some()) {
            self.pursuit.pace = self.intent.velocity.length();
        }
        if self.perception.last_look() != Some(stage.tick) {
            return;
        }
        let Some(at) = self.target_at() else { return };
        let is_chasing = walk.is_some_and(|walk| walk.goal.distance(at) <= CHASING);
        let is_thwarted = self.dead_end.is_some_and(|end| end.searched + TRUSTED > stage.tick);
        if (is_chasing || is_thwarted)
            && let Some(target) = self.target()
        {
            self.can_get_at(&target, f64::MAX, stage);
        }
    }

    /// For after a look. If it has found no way to the nearest foe, the target is the nearest that it can get at.
    pub(in crate::world) fn pass_over_unreachable(&mut self, stage: &Stage) {
        if self.perception.last_look() != Some(stage.tick) {
            return;
        }
        let before = self.pursuit.instead.take().map(Thing::Body);
        if self.perception.target.is_none_or(|body| !self.pursuit.has_no_way_to(Thing::Body(body)))
            || self.target().is_none_or(|nearest| self.can_get_at(&nearest, f64::MAX, stage))
        {
            return;
        }
        let at = self.body(stage).at;
        let distance =
            |foe: &Percept| foe.at.distance(at) * if Some(foe.thing) == before { LOYALTY } else { 1.0 };
        let mut foes: Vec<_> = self.foes().collect();
        foes.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(foe) = foes.into_iter().find(|foe| self.can_get_at(foe, f64::MAX, stage))
            && let Thing::Body(body) = foe.thing
        {
            self.pursuit.instead = Some(body);
            self.perception.target = Some(body);
            if let Some(clue) = &mut self.perception.last_seen {
                clue.at = foe.at;
            }
        }
    }

    /// Whether the two above have nothing to do while it stands and keeps its target.
    pub(in crate::world) fn is_after_nobody(&self, stage: &Stage) -> bool {
        let is_thwarted = self.dead_end.is_some_and(|end| end.searched + TRUSTED > stage.tick);
        self.pursuit.instead.is_none()
            && self
                .perception
                .target
                .is_none_or(|body| !is_thwarted && !self.pursuit.has_no_way_to(Thing::Body(body)))
    }

    /// While it has no way to the foe that it is sure of: where it last sensed the nearest other.
    pub(in crate::world) fn other_foe(&self, stage: &Stage) -> Option<Point> {
        let is_cut_off = |thing| self.pursuit.has_no_way_to(thing);
        let noticed = || self.perception.percepts().iter().filter(|percept| percept.awareness > 0.0);
        let is_thwarted = match self.perception.target {
            Some(body) => is_cut_off(Thing::Body(body)),
            None => noticed().any(|foe| foe.awareness >= 1.0 && is_cut_off(foe.thing)),
        };
        if !is_thwarted {
            return None;
        }
        let at = self.body(stage).at;
        let others = noticed().filter(|foe| !is_cut_off(foe.thing)).map(|foe| foe.at);
        others.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
    }

    /// The nearest foe in sight, if its target is another because it has found no way to this one.
    pub(crate) fn passed_over(&self, stage: &Stage) -> Option<Thing> {
        let at = self.body(stage).at;
        let nearest = self.foes().min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))?;
        let is_passed_over = self.pursuit.instead.is_some_and(|target| Thing::Body(target) != nearest.thing);
        (is_passed_over && self.pursuit.has_no_way_to(nearest.thing)).then_some(nearest.thing)
    }

    fn target(&self) -> Option<Percept> {
        let thing = Thing::Body(self.perception.target?);
        self.perception.percepts().iter().copied().find(|percept| percept.thing == thing)
    }

    /// Where its target was last sensed.
    pub(in crate::world) fn target_at(&self) -> Option<Point> {
        match self.pursuit.instead {
            Some(_) => self.target().map(|target| target.at),
            None => self.perception.target_at(),
        }
    }

    pub(in crate::world) fn target_id<'a>(&'a self, stage: &'a Stage) -> Option<&'a Id> {
        match self.pursuit.instead {
            Some(_) => self.target().map(|target| stage.id_of(target.thing)),
            None => self.perception.target_id(stage),
        }
    }
}
