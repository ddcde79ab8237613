//! Which of a tick's sounds an agent hears.

use super::{Clue, Perception};
use crate::world::{Body, Sound, SoundKind, Stage, Stance, Thing, neighbours::Neighbours};

/// Pairs of a listener and a sound that it would hear in the open, sorted.
///
/// Sounds find their listeners, since most agents hear nothing on most ticks. What walls do to each
/// pair is left to the listener, so that it can be worked out on any thread.
pub(in crate::world) struct Earshot(Vec<(u32, u32)>);

impl Earshot {
    pub fn new(stage: &Stage, living: &Neighbours) -> Self {
        let mut pairs = Vec::new();
        if !stage.unheard_sounds().is_empty() {
            let keenest = stage.bodies.iter().map(|body| body.traits.hearing.acuity).fold(0.0, f64::max);
            for (sound, index) in stage.unheard_sounds().iter().zip(0..) {
                let listeners = living.within(sound.at, sound.radius * keenest + living.largest_radius);
                let heeding = listeners.filter(|&body| heeds(body, sound, stage));
                pairs.extend(heeding.map(|body| (body, index)));
            }
            pairs.sort_unstable();
        }
        Self(pairs)
    }

    fn of(&self, listener: u32) -> impl Iterator<Item = usize> {
        let first = self.0.partition_point(|&(body, _)| body < listener);
        self.0[first..]
            .iter()
            .take_while(move |&&(body, _)| body == listener)
            .map(|&(_, sound)| sound as usize)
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

fn is_hostile(listener: &Body, sound: &Sound, stage: &Stage) -> bool {
    sound.source.is_none_or(|source| stage.rules.are_hostile(listener, &stage.bodies[source as usize]))
}

impl Perception {
    /// Of several sounds on one tick, it attends to the one that is loudest where it stands.
    pub(in crate::world) fn listen(&mut self, own_index: u32, stage: &Stage, earshot: &Earshot) {
        let me = &stage.bodies[own_index as usize];
        let mut loudest = f64::NEG_INFINITY;
        for sound in earshot.of(own_index).map(|index| &stage.unheard_sounds()[index]) {
            let radius = sound.radius * me.traits.hearing.acuity;
            if !stage.acoustics().carries_to_disc(sound.at, radius, me.at, me.radius()) {
                continue;
            }
            match (is_hostile(me, sound, stage), sound.kind) {
                (true, _) => {}
                (false, SoundKind::Call(place)) => self.called = Some(Clue::new(place, sound.tick)),
                // A stone is heard where its thrower is not.
                (false, SoundKind::Land | SoundKind::Break) => continue,
                (false, kind) => {
                    let Some(source) = sound.source else { continue };
                    let ally = self.note_unseen(Thing::Body(source), sound.at, stage.tick);
                    if let SoundKind::Step(stance) = kind {
                        ally.is_crouching = stance == Stance::Crouch;
                    }
                    continue;
                }
            }
            let loudness = radius - sound.at.distance(me.at);
            if loudness > loudest {
                (self.heard, self.heard_kind) = (Some(Clue::new(sound.at, sound.tick)), Some(sound.kind));
                loudest = loudness;
            }
        }
    }
}
