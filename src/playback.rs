//! Paces a world against the wall clock: pause, speed, and the moment between two ticks.

use crate::{
    geometry::Point,
    history::Recording,
    world::{Agent, AgentTrace, Body, Command, Event, TICKS_PER_SECOND, World},
};

/// After a stall the game slows down, where catching up would only stall it again.
const LONGEST_FRAME: f64 = 0.1;

pub(crate) struct Playback {
    /// Change it only through [`Self::step`] and [`Self::command`], or a rewind will lose the change.
    pub world: World,
    recording: Recording,
    pub paused: bool,
    pub speed: f64,
    /// Ticks that the clock has earned and the world has not taken.
    owed: f64,
    single_steps: u32,
    /// What commands given between ticks have caused.
    pub events: Vec<Event>,
}

impl Playback {
    pub fn new(world: World) -> Self {
        world.prepare();
        let recording = Recording::new(&world);
        Self { world, recording, paused: false, speed: 1.0, owed: 0.0, single_steps: 0, events: Vec::new() }
    }

    pub fn pass_time(&mut self, seconds: f64) {
        if !self.paused {
            self.owed += seconds.clamp(0.0, LONGEST_FRAME) * self.speed * TICKS_PER_SECOND;
        }
    }

    /// Whether the world should step now. It is asked again after each step, so a breakpoint stops on its tick.
    pub fn take_due_tick(&mut self) -> bool {
        if self.paused {
            self.owed = 0.0;
            return self.single_steps.checked_sub(1).map(|left| self.single_steps = left).is_some();
        }
        let is_due = self.owed >= 1.0;
        self.owed -= f64::from(is_due);
        is_due
    }

    /// Takes a tick that is due.
    pub fn step(
        &mut self,
        inputs: &[Command],
        is_watched: &(dyn Fn(usize, &Agent) -> bool + Sync),
    ) -> (Vec<Event>, Vec<AgentTrace>) {
        self.recording.step_watched(&mut self.world, inputs, is_watched)
    }

    /// Drops the whole ticks that are owed.
    pub fn forgive(&mut self) {
        self.owed = self.owed.fract();
    }

    pub fn step_once(&mut self) {
        self.paused = true;
        self.single_steps += 1;
    }

    /// How far to draw bodies from their last place to their present one.
    pub fn blend(&self) -> f64 {
        if self.paused { 1.0 } else { self.owed.min(1.0) }
    }

    /// Where a body is drawn.
    pub fn drawn_at(&self, body: &Body) -> Point {
        body.was_at.lerp(body.at, self.blend())
    }

    /// The one way in which tools change the world.
    pub fn command(&mut self, command: Command) {
        let events = self.recording.apply(&mut self.world, &[command]);
        self.events.extend(events);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_follow_the_clock_but_not_a_stall_or_a_pause() {
        let mut playback = Playback::new(World::new(&crate::project::tests::level(serde_json::json!({})), 0));
        let ticks_in = |playback: &mut Playback, seconds| {
            playback.pass_time(seconds);
            std::iter::from_fn(|| playback.take_due_tick().then_some(())).count()
        };
        assert_eq!([0.01, 0.01, 60.0].map(|seconds| ticks_in(&mut playback, seconds)), [0, 1, 6]);
        playback.step_once();
        assert_eq!([1.0, 1.0].map(|seconds| ticks_in(&mut playback, seconds)), [1, 0]);
    }
}
