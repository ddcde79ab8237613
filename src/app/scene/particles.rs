//! Plays emitters for what happens in the world. They follow the simulation's time, so they pause with it.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, faded},
    shots::{self, BLAST_TICKS},
};
use crate::{
    geometry::{Point, Rect},
    particles::{Emitters, Show},
    world::{Event, Outcome, TICKS_PER_SECOND, World},
};

/// Hits, deaths and arrivals get this many effects at once, and then this many a tick.
const BURST: f64 = 24.0;
const RATE: f64 = 0.5;
/// They get none this many metres out of view, or with more metres than this to a screen point.
const MARGIN: f64 = 6.0;
const FINEST: f64 = 0.12;

const MOST_BLASTS: usize = 64;

#[derive(Default)]
pub(in crate::app) struct Particles {
    show: Show,
    /// The last tick that was noted.
    tick: u64,
    /// What was last drawn, and the metres to a screen point.
    view: Option<(Rect, f64)>,
    /// How much of [`BURST`] is used up.
    spent: f64,
    /// Each with its radius and its tick.
    blasts: Vec<(Point, f64, u64)>,
}

impl Particles {
    /// Plays the emitter of this name once, from now. A name that no emitter has shows nothing.
    pub fn emit(&mut self, name: &str, at: Point) {
        // What is drawn lags the world by up to a tick.
        self.show.emit(name, at, (self.tick as f64 - 1.0) / TICKS_PER_SECOND);
    }

    /// For what a throng does hundreds of times a second.
    fn emit_sparingly(&mut self, name: &str, at: Point) {
        let is_seen = self.view.is_none_or(|(view, pixel)| pixel < FINEST && view.grown(MARGIN).contains(at));
        if is_seen && self.spent < BURST {
            self.spent += 1.0;
            self.emit(name, at);
        }
    }

    pub(super) fn note(&mut self, events: &[Event], world: &World) {
        self.spent = (self.spent - RATE * world.tick().abs_diff(self.tick) as f64).max(0.0);
        self.tick = world.tick();
        self.blasts.retain(|&(.., tick)| (self.tick.abs_diff(tick) as f64) < BLAST_TICKS);
        for event in events {
            match *event {
                Event::Hit { at, .. } => self.emit_sparingly("hit", at),
                // What a tree makes has a `play` node if it wants one.
                Event::Spawned { at, by: None, .. } => self.emit_sparingly("spawn", at),
                Event::Died { at, .. } => self.emit_sparingly("death", at),
                Event::Blast { at, radius } if self.blasts.len() < MOST_BLASTS => {
                    self.blasts.push((at, radius, self.tick))
                }
                Event::Broke { at, .. } => self.emit("broken_light", at),
                Event::Emitted { ref emitter, at } => self.emit(emitter, at),
                Event::Ended(Outcome::Won) => {
                    let middle = world.stage.map.solid.size() / 2.0;
                    self.emit("victory", world.player_body().map_or(middle, |player| player.at));
                }
                _ => {}
            }
        }
    }

    /// `now` is in ticks.
    pub(super) fn draw(&mut self, batch: &mut Batch, emitters: &Emitters, now: f64) {
        self.view = Some((batch.visible, batch.pixel));
        for &(at, radius, tick) in &self.blasts {
            shots::blast(batch, at, radius, ((now + 1.0 - tick as f64) / BLAST_TICKS).clamp(0.0, 1.0));
        }
        self.show.play(emitters, now / TICKS_PER_SECOND, batch.visible, |at, speck| {
            let [red, green, blue] = speck.color;
            let color = Color::from_rgba(red, green, blue, 255);
            for (radius, opacity) in speck.discs() {
                batch.glow(at, radius.max(1.5 * batch.pixel), faded(color, opacity));
            }
        });
    }
}
