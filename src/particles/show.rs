//! All the effects that are playing in one place.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use super::{Burst, Emitter, Speck};
use crate::{
    geometry::{Point, Rect},
    profile::{self, Component},
};

/// Beyond this many effects at once, the oldest end early.
const MOST_EFFECTS: usize = 4096;
/// Beyond this many particles in view, the oldest effects are not drawn.
const MOST_DRAWN: usize = 20_000;

/// By name, in lower case.
pub(crate) type Emitters = BTreeMap<String, Arc<Emitter>>;

struct Effect {
    name: String,
    at: Point,
    start: f64,
    seed: u64,
    /// An effect has no particles until it comes into view.
    burst: Option<Burst>,
}

#[derive(Default)]
pub(crate) struct Show {
    effects: VecDeque<Effect>,
    started: u64,
}

impl Show {
    /// Starts an effect at the time `now`, in seconds.
    pub fn emit(&mut self, name: &str, at: Point, now: f64) {
        let _scope = profile::scope(Component::Particles);
        if self.effects.len() == MOST_EFFECTS {
            self.effects.pop_front();
        }
        self.started += 1;
        let name = name.to_ascii_lowercase();
        self.effects.push_back(Effect { name, at, start: now, seed: self.started, burst: None });
    }

    /// Ends the effects that are over by `now`, and gives each particle in `view` with its place.
    pub fn play(&mut self, emitters: &Emitters, now: f64, view: Rect, mut draw: impl FnMut(Point, Speck)) {
        self.effects.retain(|effect| {
            emitters.get(&effect.name).is_some_and(|emitter| now - effect.start < emitter.duration())
        });
        let mut drawn = 0;
        for effect in self.effects.iter_mut().rev() {
            let emitter = &emitters[&effect.name];
            let view = view.grown(2.0 * emitter.size_max);
            // Height moves a particle up the screen, a little beyond its reach.
            if drawn >= MOST_DRAWN || !view.grown(1.2 * emitter.reach()).contains(effect.at) {
                effect.burst = None;
                continue;
            }
            let burst = effect.burst.get_or_insert_with(|| Burst::new(emitter.clone(), effect.seed));
            let scope = profile::scope(Component::Particles);
            burst.seek(emitter, now - effect.start);
            drop(scope);
            let placed = burst.specks().map(|speck| (effect.at + speck.seen_from_above(), speck));
            for (at, speck) in placed.filter(|(at, _)| view.contains(*at)).take(MOST_DRAWN - drawn) {
                draw(at, speck);
                drawn += 1;
            }
        }
    }
}
