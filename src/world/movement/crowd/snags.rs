//! A walker that is held up learns what by, and from then on plans its paths round that.

use super::Footing;
use crate::{
    geometry::Segment,
    world::{Body, Stage, Thing, movement::obstacles::Snag},
};

/// The gap, in metres, at which a walker is up against something.
const CONTACT: f64 = 0.02;
/// How many it remembers. The oldest is forgotten first.
const MOST_SNAGS: usize = 16;
/// One that is further off than this, in metres, is not what it is stuck on.
const BEHIND: f64 = 1.0;

impl Stage {
    /// A body's snags, with those that have moved away dropped and new ones added. `None` if nothing changes.
    pub(in crate::world) fn revised_snags(&self, body: &Body, company: &[u32]) -> Option<Vec<Snag>> {
        let (known, met) = (&body.footing.snags, self.snags_ahead(body, company));
        let stays = |snag: &Snag| {
            self.still_standing(*snag).is_some() && met.iter().all(|new| new.thing != snag.thing)
        };
        if met.is_empty() && known.iter().all(stays) {
            return None;
        }
        let mut snags: Vec<_> = known.iter().copied().filter(stays).chain(met.iter().copied()).collect();
        snags.drain(..snags.len().saturating_sub(MOST_SNAGS));
        Some(snags)
    }

    /// What a walker is pressing against that is going nowhere itself, if it is time to look for another way.
    fn snags_ahead(&self, body: &Body, company: &[u32]) -> Vec<Snag> {
        let Some(progress) = body.footing.progress.filter(|_| body.footing.needs_new_path()) else {
            return Vec::new();
        };
        let stands = |other: &Body| {
            // Those gathered at its own goal are why it may stop, not something to get past.
            let is_gathered =
                other.footing.rest.is_some_and(|rest| rest.goal.distance(progress.goal) <= other.radius());
            other.footing.progress.is_none() && !is_gathered && !self.squeeze_past(body, other)
        };
        let standing = company.iter().filter(|&&other| stands(&self.bodies[other as usize]));
        let mut things: Vec<_> = standing.map(|&other| Thing::Body(other)).collect();
        let reach = body.radius() + CONTACT;
        self.obstacles_along(Segment { a: body.at, b: body.at }, reach, |thing, _| {
            things.extend(matches!(thing, Thing::Prop(_)).then_some(thing));
        });
        let snag = |thing| {
            let shape = self.shape_of(thing)?;
            let is_against =
                shape.distance(body.at) < reach && shape.outwards(body.at).dot(body.velocity) < 0.0;
            is_against.then_some(Snag { thing, at: shape.centre })
        };
        things.into_iter().filter_map(snag).collect()
    }

    /// The last thing that held a body up, if it is still beside it.
    pub(in crate::world) fn snag_beside(&self, body: &Body) -> Option<Thing> {
        let is_beside = |snag: &&Snag| {
            self.still_standing(**snag).is_some_and(|shape| shape.distance(body.at) < body.radius() + BEHIND)
        };
        body.footing.snags.iter().rev().find(is_beside).map(|snag| snag.thing)
    }
}

impl Footing {
    pub(in crate::world) fn note_snags(&mut self, snags: Vec<Snag>) {
        // With one more thing to go round, it is too soon to give up.
        if snags.len() > self.snags.len()
            && let Some(progress) = &mut self.progress
        {
            progress.forgive_earlier_tries();
        }
        self.snags = snags;
    }
}
