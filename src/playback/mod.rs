//! A level that is being played: its world, its past, its pace and its guide.

mod census;
mod guidance;
mod target;

use std::sync::Arc;

use self::{census::Census, guidance::Guidance};
use crate::{
    geometry::Point,
    history::{Recording, Timeline, Watch},
    link::Clock,
    world::{AgentTrace, Body, Command, Event, Renaming, TICKS_PER_SECOND, World, guide::Guide},
};

pub(crate) struct Playback {
    /// Change it only through [`Self::step`] and [`Self::command`], or a rewind will lose the change.
    pub world: World,
    pub timeline: Timeline,
    pub guidance: Guidance,
    pub census: Census,
    pub clock: Clock,
    /// What commands given between ticks have caused.
    pub events: Vec<Event>,
    /// Set by a seek, for the window to drop the effects that are playing.
    pub has_jumped: bool,
    /// Whether the editor began the run or moved its walls, so that a win says nothing of the level.
    pub is_test: bool,
}

impl Playback {
    pub fn hud(&self) -> &crate::world::guide::Hud {
        &self.guidance.guide.hud
    }

    pub fn new(world: World) -> Self {
        Self::of(Timeline::new(Recording::new(&world)))
    }

    /// At the start of a run.
    pub fn of(timeline: Timeline) -> Self {
        let world = timeline.recording.world_at(0);
        world.prepare();
        Self {
            guidance: Guidance::default(),
            census: Census::of(&world),
            world,
            timeline,
            clock: Clock::new(TICKS_PER_SECOND),
            events: Vec::new(),
            has_jumped: false,
            is_test: false,
        }
    }

    /// With its level's objectives, prompts and checkpoints.
    pub fn guided(mut self, guide: Arc<Guide>) -> Self {
        self.guidance = Guidance::new(guide);
        self.guidance.observe(&self.world);
        self
    }

    /// The tick of the last checkpoint, if the recording still holds it.
    pub fn checkpoint(&self) -> Option<u64> {
        self.guidance.checkpoint(self.world.tick()).filter(|&tick| tick >= self.timeline.recording.start())
    }

    /// Plays on from the last checkpoint, as if what followed it had never been.
    pub fn retry(&mut self) {
        let Some(tick) = self.checkpoint() else { return };
        self.seek(tick);
        self.take_over();
        self.end_what_if(true);
        self.clock.paused = false;
    }

    /// Forgets what followed this tick, so that the next step takes new inputs.
    pub fn take_over(&mut self) {
        self.timeline.take_over(&self.world);
        self.guidance.forget_after(self.world.tick());
    }

    /// Keeps either the what-if or the first run.
    pub fn end_what_if(&mut self, keeps_it: bool) {
        self.timeline.end_what_if(&mut self.world, keeps_it);
        if !keeps_it {
            self.guidance.forget_after(self.world.tick());
            self.look_again();
        }
    }

    /// For a world that has changed by other means than a step.
    fn look_again(&mut self) {
        self.census = Census::of(&self.world);
        self.guidance.observe(&self.world);
    }

    /// Whether steps replay what was recorded.
    pub fn is_past(&self) -> bool {
        self.timeline.is_past(&self.world)
    }

    /// Pauses on a tick.
    pub fn seek(&mut self, tick: u64) {
        self.guide_up_to(tick.min(self.timeline.recording.end()));
        self.timeline.seek(&mut self.world, tick);
        self.clock.stop();
        self.has_jumped = true;
        self.events.clear();
        self.look_again();
    }

    /// A condition may hold only on ticks that a seek passes over.
    fn guide_up_to(&mut self, tick: u64) {
        let Some(seen) = self.guidance.seen().filter(|&seen| seen + 1 < tick) else { return };
        let recording = &self.timeline.recording;
        let mut world = recording.world_at(seen);
        while world.tick() < tick {
            recording.redo_step(&mut world, &|_, _| false);
            recording.redo_edits(&mut world);
            self.guidance.observe(&world);
        }
    }

    /// Takes a tick that is due. In the past, a player who acts takes over; otherwise the recording
    /// plays, and pauses at its end.
    pub fn step(&mut self, inputs: &[Command], is_watched: Watch) -> (Vec<Event>, Vec<AgentTrace>) {
        if inputs.iter().any(is_deliberate) {
            self.take_over();
        }
        let was_past = self.is_past();
        let stepped = self.timeline.step(&mut self.world, inputs, is_watched);
        self.census.follow(&self.world);
        self.guidance.observe(&self.world);
        self.clock.paused |= was_past && !self.is_past();
        stepped
    }

    /// Where a body is drawn.
    pub fn drawn_at(&self, body: &Body) -> Point {
        body.was_at.lerp(body.at, self.clock.blend())
    }

    /// A rename is no event of the run: every tick, earlier or later, has the new names.
    pub fn rename(&mut self, renaming: &mut Renaming) {
        self.timeline.rewrite(&mut self.world, renaming);
    }

    /// The one way in which tools change the world.
    pub fn command(&mut self, command: Command) {
        let events = self.timeline.edit(&mut self.world, command);
        self.events.extend(events);
        self.guidance.forget_after(self.world.tick());
        self.look_again();
    }
}

/// Idle controls give commands too: they would stop a player whom the recording has running. And a
/// click, which strikes, may only be meant to focus the window.
fn is_deliberate(command: &Command) -> bool {
    match command {
        Command::Move(direction) => *direction != Point::ZERO,
        Command::Stance(_) | Command::Face(_) | Command::Aim(_) | Command::Strike | Command::Sense { .. } => {
            false
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests;
