//! Walkers among other bodies: who goes first, how the rest make room, and where a crowd comes to rest.
//!
//! This runs between thinking and moving, and reaches no further than an arm's length. Of all that it
//! finds, a leaf learns only that its own journey is over or stuck, and on what.

mod avoidance;
pub(in crate::world) mod precedence;
pub(in crate::world) mod settling;
mod snags;
mod squeezing;
pub(in crate::world) mod stuck;

use precedence::Precedence;
use settling::Rest;
use stuck::Progress;
pub(crate) use stuck::WalkIntent;

use crate::{
    geometry::{Point, Rect},
    world::{
        Body, PLAYER, Stage,
        movement::{neighbours::Neighbours, obstacles::Snag},
        prefetch::prefetch,
    },
};

/// The gap, in metres, at which a body heeds a friend.
pub(in crate::world) const ARMS_LENGTH: f64 = 0.6;
/// The same for a foe, which may be sneaking past unsensed.
const TOUCHING: f64 = 0.15;
/// Bounds the work in a pile of any size. A packed crowd puts 18 within reach.
const MOST_HEEDED: usize = 24;

/// The same for those that are looked at, which among bodies of many sizes are many more.
const MOST_COMPANY: usize = 1024;

/// A body's part in the crowd around it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footing {
    /// `None` unless it is on its way somewhere.
    pub(in crate::world) progress: Option<Progress>,
    pub(in crate::world) rest: Option<Rest>,
    pub(in crate::world) passage: Passage,
    /// What has held it up, the latest last.
    pub(in crate::world) snags: Vec<Snag>,
}

/// What came of a body's last meeting with its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::world) struct Passage {
    /// The velocity that those who come after it must make room for.
    pub claim: Point,
    /// The precedence of the walker that it is making room for, which it needs to get through the rest.
    pub borrowed: Option<Precedence>,
    pub rounding: Option<Rounding>,
    /// Whether a walker that goes first held it up.
    pub is_waiting: bool,
    /// Whether other bodies take up all the room between it and its goal.
    pub is_crowded_out: bool,
}

/// A latecomer's way round the edge of those gathered at its goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::world) struct Rounding {
    /// 1 or -1. It keeps to one, or every dent in the edge would trap it.
    pub hand: f64,
    /// The least way that has remained since it came up to them, and the ticks since that fell.
    pub best: f64,
    pub fruitless: u32,
}

/// Another body within reach.
#[derive(Clone, Copy)]
struct Near<'a> {
    index: u32,
    body: &'a Body,
    /// The unit vector from it to the body that heeds it.
    away: Point,
    /// Metres between their edges; negative if they overlap.
    gap: f64,
}

/// Lists that one body after another fills.
#[derive(Default)]
pub(in crate::world) struct Heeding<'a> {
    near: Vec<Near<'a>>,
    limits: avoidance::Limits,
}

impl Stage {
    /// Turns the velocity that a body wants into one that the others leave room for. It reads only what
    /// all bodies chose before, so their order and the number of threads cannot change the result.
    pub(in crate::world) fn share_the_way<'a>(
        &'a self,
        index: u32,
        company: &[u32],
        Heeding { near, limits }: &mut Heeding<'a>,
    ) -> (Point, Passage) {
        let body = &self.bodies[index as usize];
        let takes_part = body.footing.progress.is_some() || body.footing.rest.is_some() || body.jostled;
        if !takes_part || !body.is_alive() {
            return (body.velocity, Passage::default());
        }
        near.clear();
        if !company.is_empty() {
            near.extend(self.heeded_by(index, company).take(MOST_HEEDED));
        }
        if near.is_empty() {
            return (body.velocity, Passage { claim: body.velocity, ..Passage::default() });
        }
        let (velocity, passage) = avoidance::choose(index, body, near, self.solid(), limits);
        let is_crowded_out = settling::is_crowded_out(body, passage.rounding, near, self.solid());
        (velocity, Passage { is_crowded_out, ..passage })
    }

    /// The other bodies that one may heed or touch.
    pub(in crate::world) fn find_company(&self, me: u32, neighbours: &Neighbours, company: &mut Vec<u32>) {
        let body = &self.bodies[me as usize];
        let range = body.radius() + neighbours.largest_radius + ARMS_LENGTH;
        company.clear();
        if !body.traits.solid {
            return;
        }
        let gather = |batch: &[u32]| {
            for &index in batch.iter().filter(|&&index| index != me) {
                prefetch(&self.bodies[index as usize]);
                company.push(index);
            }
            company.len() < MOST_COMPANY
        };
        neighbours.within_area(body.at, range, Rect::around([body.at]).grown(range)).sift(|_| true, gather);
        company.truncate(MOST_COMPANY);
    }

    fn heeded_by(&self, me: u32, company: &[u32]) -> impl Iterator<Item = Near<'_>> {
        let (heeder, solid) = (&self.bodies[me as usize], self.solid());
        company.iter().filter_map(move |&index| {
            let body = &self.bodies[index as usize];
            let (away, distance) = (heeder.at - body.at).normalize_and_length();
            let gap = distance - heeder.radius() - body.radius();
            let reach = if self.rules.are_hostile(heeder, body) { TOUCHING } else { ARMS_LENGTH };
            // The player takes no turns, and is met by contact alone.
            let is_heeded = gap < reach
                && distance > 0.0
                && body.is_alive()
                && !body.is_loose()
                && (heeder.traits.yields || !body.traits.yields)
                && body.id.as_str() != PLAYER
                && !self.squeeze_past(heeder, body);
            // A wall that passes between two bodies needs a gap to pass through.
            let is_walled_off = || gap >= 0.0 && !solid.is_clear(heeder.at, body.at, 0.0);
            (is_heeded && !is_walled_off()).then_some(Near { index, body, away, gap })
        })
    }
}
