//! One playing of an emitter.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use glam::DVec3;

use super::{
    Emitter, Form,
    launch::{Launch, chance, launch},
    rgb,
};
use crate::geometry::Point;

/// How far up the screen a metre of height is drawn.
const LIFT: f64 = 0.5;
/// The share of `life_min` that a firework's particles spend as its rocket.
const CLIMB: f64 = 0.4;

struct Particle {
    launch: Launch,
    born: f64,
    life: f64,
    size: f64,
}

/// A particle as it looks at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Speck {
    /// From the effect's centre. z is height.
    pub offset: DVec3,
    pub size: f64,
    pub color: [u8; 3],
    pub opacity: f64,
}

impl Speck {
    /// Its offset as the game shows it, from above and a little in front.
    pub fn seen_from_above(&self) -> Point {
        Point::new(self.offset.x, self.offset.y - LIFT * self.offset.z)
    }

    /// How it is drawn: a halo and a core, each a disc of this radius and opacity that fades to its rim.
    pub fn discs(&self) -> [(f64, f64); 2] {
        [(1.6 * self.size, 0.3 * self.opacity), (0.7 * self.size, (1.6 * self.opacity).min(1.0))]
    }
}

pub(crate) struct Burst {
    emitter: Arc<Emitter>,
    seed: u64,
    age: f64,
    /// The index of the next particle to fall due.
    next: u64,
    particles: Vec<Particle>,
    /// When those alive at the last birth die, as bits, which order as positive numbers do.
    deaths: BinaryHeap<Reverse<u64>>,
}

impl Burst {
    pub fn new(emitter: Arc<Emitter>, seed: u64) -> Self {
        Self { emitter, seed, age: 0.0, next: 0, particles: Vec::new(), deaths: BinaryHeap::new() }
    }

    /// Brings it to `age` seconds. The result is the same whatever ages and emitters it had before.
    pub fn seek(&mut self, emitter: &Arc<Emitter>, age: f64) {
        if age < self.age || !Arc::ptr_eq(emitter, &self.emitter) {
            *self = Self::new(emitter.clone(), self.seed);
        }
        self.age = age;
        self.particles.retain(|particle| age < particle.born + particle.life);
        while emitter.on && self.next < emitter.total() && emitter.birth(self.next) <= age {
            self.bear(self.next);
            self.next += 1;
        }
    }

    fn bear(&mut self, index: u64) {
        let (emitter, born) = (&*self.emitter, self.emitter.birth(index));
        while self.deaths.peek().is_some_and(|death| f64::from_bits(death.0) <= born) {
            self.deaths.pop();
        }
        if self.deaths.len() as u64 >= emitter.max_particles {
            return;
        }
        let between = |min: f64, max: f64, purpose| min + (max - min) * chance(self.seed, index, purpose);
        let life = between(emitter.life_min, emitter.life_max, "life");
        self.deaths.push(Reverse((born + life).to_bits()));
        if self.age < born + life {
            let size = between(emitter.size_min, emitter.size_max, "size");
            self.particles.push(Particle { launch: launch(emitter, self.seed, index), born, life, size });
        }
    }

    /// The living particles, oldest first.
    pub fn specks(&self) -> impl ExactSizeIterator<Item = Speck> {
        let emitter = &*self.emitter;
        let first = rgb(&emitter.color);
        let last = emitter.end_color.as_deref().map_or(first, rgb);
        let climb = if emitter.shape == Form::Firework { CLIMB * emitter.life_min } else { 0.0 };
        self.particles.iter().map(move |Particle { launch, born, life, size }| {
            let age = self.age - born;
            let offset = if age < climb {
                launch.from * (1.0 - (1.0 - age / climb).powi(2))
            } else {
                launch.from + launch.way * emitter.speed * emitter.travel(age - climb)
            };
            // A whole batch in one place would be a blot at full size.
            let size = if age < climb { 0.4 * size } else { *size };
            let spent = ((age - climb) / (life - climb)).max(0.0);
            let blend = |channel: usize| {
                (f64::from(first[channel]) * (1.0 - spent) + f64::from(last[channel]) * spent).round() as u8
            };
            Speck { offset, size, color: std::array::from_fn(blend), opacity: 1.0 - spent * spent }
        })
    }
}
