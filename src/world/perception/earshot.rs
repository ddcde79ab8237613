//! Which of a tick's sounds each agent would hear in the open.
//!
//! What walls do to them is left to the listener, so that it can be worked out on any thread.

use super::{
    Surroundings,
    groups::{Group, ROUNDING, Teams},
};
use crate::{
    geometry::Rect,
    world::{Body, Sound, SoundKind, Stage},
};

/// A listener's own search costs about as much as reading this many entries of the spatial hash.
const SEARCH_COST: usize = 64;

/// Both kinds give the same, so the choice is one of cost alone.
pub(in crate::world) enum Earshot {
    /// Sounds have found their listeners, since most agents hear nothing on most ticks. Each pair is a
    /// listener and a sound, and they are sorted.
    Pairs(Vec<(u32, u32)>),
    /// Sounds carry so far that each listener had better search for the few that matter to it.
    Groups(Vec<SoundGroup>),
}

pub(in crate::world) struct SoundGroup {
    sounds: Group<Voice>,
    /// For each box of the tree, the largest radius in it and the highest index.
    radii: Vec<f64>,
    indices: Vec<f64>,
}

/// What the sounds of a group have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Voice {
    pub team: Teams,
    pub is_call: bool,
}

/// No sound in some part of a group is nearer than this, carries further to the listener, or has a higher index.
pub(super) struct Bound {
    pub distance: f64,
    pub radius: f64,
    pub index: f64,
}

impl Earshot {
    pub fn new(stage: &Stage, Surroundings { living, keenest, .. }: &Surroundings) -> Self {
        let (sounds, mut pairs) = (stage.unheard_sounds(), Vec::new());
        if sounds.is_empty() || *keenest == 0.0 {
            return Self::Pairs(pairs);
        }
        let mut work = 0;
        for (sound, index) in sounds.iter().zip(0..) {
            let range = sound.radius * keenest + living.largest_radius;
            let listeners = || living.within_area(sound.at, range, Rect::around([sound.at]).grown(range));
            work += listeners().work();
            if work > SEARCH_COST * living.len() {
                return Self::grouped(stage);
            }
            pairs.extend(
                listeners().filter(|&(body, _)| heeds(body, sound, stage)).map(|(body, _)| (body, index)),
            );
        }
        pairs.sort_unstable();
        Self::Pairs(pairs)
    }

    pub(super) fn grouped(stage: &Stage) -> Self {
        let all = stage.unheard_sounds();
        let groups = Group::all(all.iter().zip(0..).map(|(sound, index)| {
            let team = sound.source.map_or(Teams::NOBODY, |body| Teams::of(stage.bodies[body as usize].team));
            (
                Voice { team, is_call: matches!(sound.kind, SoundKind::Call(_)) },
                index,
                Rect::around([sound.at]),
            )
        }));
        let with_maxima = |sounds: Group<Voice>| SoundGroup {
            radii: sounds.tree.maxima(|member| all[sounds.members[member] as usize].radius),
            indices: sounds.tree.maxima(|member| f64::from(sounds.members[member])),
            sounds,
        };
        Self::Groups(groups.into_iter().map(with_maxima).collect())
    }

    /// False only if the listener surely hears nothing.
    #[inline]
    pub(super) fn may_reach(&self, listener: u32) -> bool {
        match self {
            Self::Pairs(pairs) => pairs.binary_search_by_key(&listener, |&(body, _)| body).is_ok(),
            Self::Groups(_) => true,
        }
    }

    /// Visits sounds that the listener heeds, in no set order. It may leave out those whose voice is not
    /// wanted, and those whose `cost` is above what `visit` last gave.
    pub(super) fn search(
        &self,
        listener: u32,
        stage: &Stage,
        is_wanted: impl Fn(Voice) -> bool,
        cost: impl Fn(Bound) -> f64,
        mut visit: impl FnMut(u32, &Sound) -> f64,
    ) {
        let (me, all) = (&stage.bodies[listener as usize], stage.unheard_sounds());
        let groups = match self {
            Self::Groups(groups) => groups,
            Self::Pairs(pairs) => {
                let first = pairs.partition_point(|&(body, _)| body < listener);
                for &(_, index) in pairs[first..].iter().take_while(|&&(body, _)| body == listener) {
                    visit(index, &all[index as usize]);
                }
                return;
            }
        };
        let mut lowest = f64::INFINITY;
        for SoundGroup { sounds, radii, indices } in groups.iter().filter(|group| is_wanted(group.sounds.key))
        {
            let cost = |node: usize, area: &Rect| {
                let (distance, radius) =
                    (area.distance(me.at) - ROUNDING, radii[node] * me.traits.hearing.acuity);
                (distance - me.radius() <= radius)
                    .then(|| cost(Bound { distance, radius, index: indices[node] }))
            };
            sounds.tree.search_numbered(lowest, cost, |member, limit| {
                let index = sounds.members[member];
                if heeds(listener, &all[index as usize], stage) {
                    lowest = visit(index, &all[index as usize]);
                    *limit = lowest;
                }
            });
        }
    }
}

fn heeds(index: u32, sound: &Sound, stage: &Stage) -> bool {
    let listener = &stage.bodies[index as usize];
    let hearing = &listener.traits.hearing;
    Some(index) != sound.source
        && hearing.acuity > 0.0
        && listener.at.distance(sound.at) - listener.radius() <= sound.radius * hearing.acuity
        && (hearing.allies || matches!(sound.kind, SoundKind::Call(_)) || is_hostile(listener, sound, stage))
}

pub(super) fn is_hostile(listener: &Body, sound: &Sound, stage: &Stage) -> bool {
    sound.source.is_none_or(|source| stage.rules.are_hostile(listener, &stage.bodies[source as usize]))
}
