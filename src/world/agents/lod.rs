//! Level of detail: an agent that is far from the player thinks less often, and carries on in between.

use super::body::Intent;
use crate::{
    geometry::Point,
    tree::Phase,
    world::{Agent, Cue, Journey, Mind, Stage, Stance, Thing},
};

/// What a thought asked for, as far as that lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::world) struct Habit {
    pub velocity: Point,
    pub stance: Option<Stance>,
    pub cue: Option<Cue>,
    /// If the velocity was a step along its route: the goal, how near is near enough, and the speed.
    pub walk: Option<(Point, f64, f64)>,
}

impl Habit {
    const IDLE: Self = Self { velocity: Point::ZERO, stance: None, cue: None, walk: None };
}

impl Agent {
    /// Its turns are spread over the interval by index. What lasts only a tick, it thinks about at once.
    #[inline]
    pub(in crate::world) fn skips_thought(&self, stage: &Stage) -> bool {
        let Some(interval) = self.mind.lod_interval(stage) else { return false };
        let has_mail = || {
            let mut addresses = stage.mail.by_event.values();
            addresses.any(|to| stage.names_of(Thing::Body(self.mind.body)).any(|name| to.contains_key(name)))
        };
        !(stage.tick + u64::from(self.mind.body)).is_multiple_of(interval)
            && self.task.phase() != Phase::Starting
            && !self.mind.body(stage).footing.needs_new_path()
            && !has_mail()
    }
}

impl Mind {
    /// The ticks from one thought to the next, while its `lod` makes that more than one.
    #[inline]
    pub(crate) fn lod_interval(&self, stage: &Stage) -> Option<u64> {
        let me = self.body(stage);
        let lod = me.traits.lod.as_ref().filter(|lod| lod.interval > 1 && self.may_sleep(stage))?;
        let player = stage.bodies.first().filter(|body| body.id.as_str() == crate::world::PLAYER)?;
        (me.at.distance(player.at) > lod.distance).then_some(lod.interval)
    }

    /// For after its tree has ticked. One that is near notes it too, as it may be far on the next tick.
    #[inline]
    pub(in crate::world) fn note_habit(&mut self, stage: &Stage) {
        if self.body(stage).traits.lod.is_none() {
            return;
        }
        let Intent { velocity, stance, cue, walk, pace, .. } = self.intent;
        let walk = walk.filter(|walk| walk.remaining.is_some()).map(|walk| (walk.goal, walk.within, pace));
        match (Habit { velocity, stance, cue, walk }, &mut self.habit) {
            (new, old) if new == Habit::IDLE => *old = None,
            (new, Some(old)) => **old = new,
            (new, old) => *old = Some(Box::new(new)),
        }
    }

    /// In place of a thought.
    pub(in crate::world) fn carry_on(&mut self, stage: &Stage) {
        let Habit { velocity, stance, cue, walk } = self.habit.as_deref().copied().unwrap_or(Habit::IDLE);
        self.intent = Intent { stance, cue, ..Intent::default() };
        match walk {
            Some((goal, within, speed)) => self.walk_on(Journey::to(goal, within), speed, stage),
            None => self.intent.velocity = velocity,
        }
        self.take_notes(stage);
    }
}
