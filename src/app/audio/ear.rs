//! Picks, of all that happens in a frame, the few things that are worth a voice.

use std::sync::{Arc, Weak};

use super::{
    dsp::Random,
    effect::{Effect, Family},
    happenings::{self, Happening, Signs},
    placement::{Listener, Placement},
    recordings::Recordings,
    score,
    voice::Voice,
};
use crate::{
    geometry::{Point, Rect},
    world::{Event, Map, World, format::Surface},
};

/// Of each family, only the loudest few in a frame are considered.
const CANDIDATES: usize = 3;
/// The most sounds in a frame that are traced through the walls, and so the most that start.
pub(super) const QUERIES_PER_FRAME: usize = 6;
/// Above this game speed, footsteps would be a rattle.
const FASTEST_STEPS: f64 = 2.0;
/// The world runs on once the level is decided, but must not drown the tune that says so.
const AFTERMATH: f32 = 0.4;
/// A watcher whose view is more metres high than this hears further in proportion.
const USUAL_VIEW: f64 = 22.0;
/// Up to this many wall corners, a waypoint graph is built too fast to notice.
const FEW_CORNERS: usize = 400;

pub(super) struct Ear {
    /// What is on screen.
    pub view: Rect,
    /// By family, each with its gain in the open, loudest first.
    candidates: [Vec<(f64, Happening)>; Family::COUNT],
    /// By family, the time until which its allowance is spent.
    spent_until: [f64; Family::COUNT],
    signs: Signs,
    /// Whether sound can be traced round the corners of this map without a stall.
    finds_ways: (Weak<Map>, bool),
    random: Random,
}

impl Default for Ear {
    fn default() -> Self {
        Self {
            view: Rect { min: Point::ZERO, max: Point::ZERO },
            candidates: Default::default(),
            spent_until: Default::default(),
            signs: Signs::default(),
            finds_ways: (Weak::new(), false),
            random: Random::default(),
        }
    }
}

impl Ear {
    pub fn note(&mut self, events: &[Event], world: &World) {
        let listener = self.listener(world);
        let mut hear = |happening: Happening| {
            let gain = happening.at.map_or(1.0, |at| listener.gain_in_the_open(at, happening.radius));
            let loudest = &mut self.candidates[happening.effect.family() as usize];
            let rank = loudest.partition_point(|&(other, _)| other >= gain);
            // Two of one thing in one place are no more news than one.
            let is_same = |(_, other): &(f64, Happening)| {
                (other.effect, &other.file, other.at) == (happening.effect, &happening.file, happening.at)
            };
            if gain > 0.0 && rank < CANDIDATES && !loudest.iter().any(is_same) {
                loudest.truncate(CANDIDATES - 1);
                loudest.insert(rank, (gain, happening));
            }
        };
        happenings::each(events, world, listener.at, &mut hear);
        self.signs.each_change(world, &mut hear);
    }

    /// Drops all that it has noted.
    pub fn forget(&mut self) {
        for candidates in &mut self.candidates {
            candidates.clear();
        }
        self.signs.forget();
    }

    /// For what was noted since the last call. `now` is in real seconds, so a faster game is no denser.
    pub fn voices(&mut self, world: &World, recordings: &mut Recordings, now: f64, speed: f64) -> Vec<Voice> {
        let (listener, mut voices, mut queries) = (self.listener(world), Vec::new(), 0);
        // The first of every family has its turn before the second of any.
        for (rank, index) in
            (0..CANDIDATES).flat_map(|rank| (0..Family::COUNT).map(move |index| (rank, index)))
        {
            let Some((gain, Happening { effect, file, at, radius })) =
                self.candidates[index].get(rank).cloned()
            else {
                continue;
            };
            let family = effect.family();
            // A loud sound can draw further on the allowance, so faint ones never use it all.
            let is_allowed = self.spent_until[index] - now <= family.spacing() * family.burst() * gain.sqrt();
            let is_rattle = speed > FASTEST_STEPS && matches!(effect, Effect::Step(..));
            if !is_allowed || is_rattle || queries == QUERIES_PER_FRAME {
                continue;
            }
            let recording = match file {
                Some(name) => recordings.named(&name),
                None => effect.name().and_then(|name| recordings.replacement(name)),
            };
            if effect == Effect::Own && recording.is_none() {
                continue;
            }
            queries += 1;
            let place = |at| listener.place(at, radius, world.stage.acoustics(), self.finds_ways(world));
            let Some(mut placement) = at.map_or(Some(Placement::HERE), place) else { continue };
            if world.outcome().is_some() && family != Family::Verdict {
                placement.gain *= AFTERMATH;
            }
            self.spent_until[index] = self.spent_until[index].max(now) + family.spacing();
            let mut voice = match recording {
                Some(recording) => {
                    if let Effect::Step(stance, walker) = effect {
                        placement.gain *= score::step_gain(stance, walker);
                    }
                    Voice::recorded(recording, placement)
                }
                None => {
                    let layers = score::of(effect, || floor_at(world, at?), &mut self.random);
                    Voice::new(layers, placement, self.random.fork())
                }
            };
            voice.is_verdict = family == Family::Verdict;
            voices.push(voice);
        }
        for candidates in &mut self.candidates {
            candidates.clear();
        }
        voices
    }

    fn listener(&self, world: &World) -> Listener {
        let Rect { min, max } = self.view;
        let watcher = Listener { at: min.midpoint(max), scale: ((max.y - min.y) / USUAL_VIEW).max(1.0) };
        world.player_body().map_or(watcher, |player| Listener { at: player.at, scale: 1.0 })
    }

    /// Where any agent hears, the world needs the graph that sound follows anyway.
    fn finds_ways(&mut self, world: &World) -> bool {
        let map = &world.stage.map;
        if self.finds_ways.0.as_ptr() != Arc::as_ptr(map) {
            let mut corners = 0;
            let whole = Rect { min: Point::ZERO, max: map.terrain.size };
            world.stage.solid().edges_near(whole, |_| corners += 1);
            let is_built = || world.living_agents().any(|(_, body)| body.traits.hearing.acuity > 0.0);
            self.finds_ways = (Arc::downgrade(map), corners <= FEW_CORNERS || is_built());
        }
        self.finds_ways.1
    }
}

/// Later floors lie over earlier ones.
pub(super) fn floor_at(world: &World, at: Point) -> Option<Surface> {
    let covers =
        |[x, y, width, height]: [f64; 4]| (x..x + width).contains(&at.x) && (y..y + height).contains(&at.y);
    world.stage.map.terrain.floors.iter().rfind(|floor| covers(floor.rect)).and_then(|floor| floor.surface)
}
