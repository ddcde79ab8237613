//! Sparks for hits, deaths and breakages. They follow the simulation's time, so they pause with it.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, faded},
    scatter,
};
use crate::{
    geometry::{Point, direction},
    world::{Event, World},
};

const SPARK: Color = Color::from_hex(0xffe9b0);
const SPIRIT: Color = Color::from_hex(0xb9c8ff);

struct Burst {
    at: Point,
    tick: u64,
    ticks: f64,
    reach: f64,
    color: Color,
}

#[derive(Default)]
pub(super) struct Effects {
    bursts: Vec<Burst>,
}

impl Effects {
    pub fn note(&mut self, events: &[Event], world: &World) {
        let tick = world.tick();
        self.bursts.retain(|burst| (tick.saturating_sub(burst.tick) as f64) < burst.ticks);
        self.bursts.extend(events.iter().filter_map(|event| match *event {
            Event::Hit { at, .. } => Some(Burst { at, tick, ticks: 14.0, reach: 1.0, color: SPARK }),
            Event::Died { at, .. } => Some(Burst { at, tick, ticks: 40.0, reach: 2.0, color: SPIRIT }),
            Event::Broke { at, .. } => Some(Burst { at, tick, ticks: 26.0, reach: 1.6, color: SPARK }),
            _ => None,
        }));
    }

    pub fn draw(&self, batch: &mut Batch, now: f64) {
        let visible = batch.visible;
        for burst in self.bursts.iter().filter(|burst| visible.grown(burst.reach).contains(burst.at)) {
            let left = 1.0 - ((now - burst.tick as f64) / burst.ticks).clamp(0.0, 1.0);
            batch.glow(burst.at, burst.reach, faded(burst.color, 0.7 * left * left));
            for spark in 0..9 {
                let way = direction(40.0 * (spark as f64 + scatter(spark, burst.tick as i64, 0)));
                let tip =
                    burst.reach * (1.0 - left * left) * (0.6 + 0.4 * scatter(spark, burst.tick as i64, 1));
                batch.line(
                    burst.at + way * tip * (1.0 - 0.4 * left),
                    burst.at + way * tip,
                    0.05,
                    faded(burst.color, left),
                );
            }
        }
    }
}
