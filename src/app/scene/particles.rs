//! Plays emitters for what happens in the world. They follow the simulation's time, so they pause with it.

use macroquad::prelude::Color;

use super::batch::{Batch, faded};
use crate::{
    geometry::{Point, direction},
    particles::{Emitters, Show},
    world::{Event, Outcome, TICKS_PER_SECOND, World},
};

#[derive(Default)]
pub(in crate::app) struct Particles {
    show: Show,
    /// The last tick that was noted.
    tick: u64,
}

impl Particles {
    /// Plays the emitter of this name once, from now. A name that no emitter has shows nothing.
    pub fn emit(&mut self, name: &str, at: Point) {
        // What is drawn lags the world by up to a tick.
        self.show.emit(name, at, (self.tick as f64 - 1.0) / TICKS_PER_SECOND);
    }

    pub(super) fn note(&mut self, events: &[Event], world: &World) {
        self.tick = world.tick();
        for event in events {
            match *event {
                Event::Hit { at, .. } => self.emit("hit", at),
                Event::Spawned { at, .. } => self.emit("spawn", at),
                Event::Died { at, .. } => self.emit("death", at),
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
        // Eight sides are enough for a disc whose rim is clear.
        let rim: [Point; 9] = std::array::from_fn(|corner| direction(45.0 * corner as f64));
        self.show.play(emitters, now / TICKS_PER_SECOND, batch.visible, |at, speck| {
            let [red, green, blue] = speck.color;
            let color = Color::from_rgba(red, green, blue, 255);
            for (radius, opacity) in speck.discs() {
                let radius = radius.max(1.5 * batch.pixel);
                let edge = rim.map(|unit| (at + unit * radius, faded(color, 0.0)));
                batch.fan([(at, faded(color, opacity))].into_iter().chain(edge));
            }
        });
    }
}
