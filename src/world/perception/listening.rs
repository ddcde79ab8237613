//! What an agent makes of a tick's sounds.

use super::{
    Clue, Earshot, MOST_FRIENDS, Perception,
    earshot::{Bound, Voice, is_hostile},
    groups::Teams,
    nearest::Nearest,
};
use crate::world::{Body, Sound, SoundKind, Stage, Stance, Thing};

/// An agent in the act of listening.
struct Ear<'a> {
    index: u32,
    me: &'a Body,
    friends: Teams,
    stage: &'a Stage,
    earshot: &'a Earshot,
}

impl Ear<'_> {
    fn radius_of(&self, sound: &Sound) -> f64 {
        sound.radius * self.me.traits.hearing.acuity
    }

    fn hears(&self, sound: &Sound) -> bool {
        self.stage.acoustics().carries_to_disc(sound.at, self.radius_of(sound), self.me.at, self.me.radius())
    }

    /// Of the calls and the hostile sounds, the loudest where it stands; the first, if several are.
    fn loudest(&self) -> Option<u32> {
        let foes = Teams::foes_of(self.me.team, &self.stage.rules);
        let is_wanted = |voice: Voice| voice.is_call || voice.team.meets(foes);
        let faintness = |bound: Bound| bound.distance - bound.radius;
        let mut best = (f64::INFINITY, None);
        self.earshot.search(self.index, self.stage, is_wanted, faintness, |index, sound| {
            let rank = (sound.at.distance(self.me.at) - self.radius_of(sound), Some(index));
            let matters =
                || matches!(sound.kind, SoundKind::Call(_)) || is_hostile(self.me, sound, self.stage);
            if rank < best && matters() && self.hears(sound) {
                best = rank;
            }
            best.0
        });
        best.1
    }

    /// The last call of an ally.
    fn last_call(&self) -> Option<u32> {
        let is_wanted = |voice: Voice| voice.is_call && voice.team.meets(self.friends);
        let mut last = None;
        self.earshot.search(
            self.index,
            self.stage,
            is_wanted,
            |bound| -bound.index,
            |index, sound| {
                let is_call = matches!(sound.kind, SoundKind::Call(_));
                if is_call
                    && Some(index) > last
                    && !is_hostile(self.me, sound, self.stage)
                    && self.hears(sound)
                {
                    last = Some(index);
                }
                last.map_or(f64::INFINITY, |last| -f64::from(last))
            },
        );
        last
    }

    /// The sounds that tell where allies are.
    fn nearest_of_allies(&self) -> Nearest {
        let is_wanted = |voice: Voice| !voice.is_call && voice.team.meets(self.friends);
        let mut nearest = Nearest::new(MOST_FRIENDS);
        self.earshot.search(
            self.index,
            self.stage,
            is_wanted,
            |bound| bound.distance,
            |index, sound| {
                // A stone is heard where its thrower is not.
                let is_telling =
                    !matches!(sound.kind, SoundKind::Call(_) | SoundKind::Land | SoundKind::Break)
                        && sound.source.is_some_and(|body| self.stage.bodies[body as usize].is_present());
                if is_telling && !is_hostile(self.me, sound, self.stage) {
                    nearest.offer(index, sound.at.distance(self.me.at), || self.hears(sound));
                }
                nearest.limit()
            },
        );
        nearest
    }
}

impl Perception {
    /// False if there was surely nothing to hear.
    #[inline]
    pub(in crate::world) fn listen(&mut self, own_index: u32, stage: &Stage, earshot: &Earshot) -> bool {
        let me = &stage.bodies[own_index as usize];
        let may_hear = me.traits.hearing.acuity > 0.0 && earshot.may_reach(own_index);
        if may_hear {
            let friends = Teams::friends_of(me.team, &stage.rules);
            self.listen_with(&Ear { index: own_index, me, friends, stage, earshot });
        }
        may_hear
    }

    #[inline(never)]
    fn listen_with(&mut self, ear: &Ear) {
        let Ear { me, stage, .. } = *ear;
        let sound = |index: u32| &stage.unheard_sounds()[index as usize];
        if let Some(loudest) = ear.loudest().map(sound) {
            self.heard = Some(Clue::new(loudest.at, loudest.tick));
            self.heard_kind = Some(loudest.kind);
        }
        if let Some(&Sound { kind: SoundKind::Call(place), tick, .. }) = ear.last_call().map(sound) {
            self.called = Some(Clue::new(place, tick));
        }
        if !me.traits.hearing.allies {
            return;
        }
        for sound in ear.nearest_of_allies().into_indices().map(sound) {
            let Some(source) = sound.source else { continue };
            let ally = self.note_unseen(Thing::Body(source), sound.at, stage.tick);
            if let SoundKind::Step(stance) = sound.kind {
                ally.is_crouching = stance == Stance::Crouch;
            }
        }
        self.forget_surplus(|body| stage.rules.are_hostile(me, &stage.bodies[body as usize]));
    }
}
