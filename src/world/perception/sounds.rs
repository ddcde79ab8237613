//! The sounds that actions make.

use crate::{
    geometry::Point,
    world::{Body, Stage, Stance, format::Loudness},
};

/// How long a sound is kept so that its ring can be drawn. It is heard only once.
pub(crate) const SOUND_TICKS: u64 = 40;
/// Below this share of a body's usual pace its steps soften, until they are as quiet as a crouching one.
const SLOW: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SoundKind {
    Step(Stance),
    Swing,
    Hit,
    Throw,
    Land,
    Break,
    Door,
    Item,
    Alarm,
    /// It tells allies of a place.
    Call(Point),
    Shot,
    Blast,
    /// Made by a `play` node.
    Noise,
}

impl SoundKind {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Step(_) => "step",
            Self::Swing => "swing",
            Self::Hit => "hit",
            Self::Throw => "throw",
            Self::Land => "land",
            Self::Break => "break",
            Self::Door => "door",
            Self::Item => "item",
            Self::Alarm => "alarm",
            Self::Call(_) => "call",
            Self::Shot => "shot",
            Self::Blast => "blast",
            Self::Noise => "noise",
        }
    }

    fn radius(self, loudness: &Loudness) -> f64 {
        match self {
            Self::Step(Stance::Crouch) => loudness.crouch,
            Self::Step(Stance::Walk) => loudness.walk,
            Self::Step(Stance::Run) => loudness.run,
            Self::Swing => loudness.swing,
            Self::Hit => loudness.hit,
            Self::Throw => loudness.throw,
            Self::Land => loudness.land,
            Self::Break => loudness.r#break,
            Self::Door => loudness.door,
            Self::Item => loudness.item,
            Self::Call(_) => loudness.call,
            Self::Shot => loudness.shot,
            Self::Blast => loudness.blast,
            // Each has a radius of its own.
            Self::Alarm | Self::Noise => 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sound {
    pub kind: SoundKind,
    pub at: Point,
    pub radius: f64,
    /// The body that caused it. The sound is of that body's team. An alarm's is of none, and all heed it.
    pub source: Option<u32>,
    pub tick: u64,
}

impl Body {
    /// Its first step sounds at once, so that no distance is covered in silence. `stride` is in ticks.
    pub(in crate::world) fn is_step_due(&self, now: u64, stride: u64) -> bool {
        self.velocity != Point::ZERO
            && self.last_step.is_none_or(|(tick, stance)| tick + stride <= now || stance < self.stance)
    }
}

impl Stage {
    pub(in crate::world) fn make_sound(&mut self, kind: SoundKind, source: u32, at: Point) {
        let (loudness, body) = (&self.rules.sounds, &self.bodies[source as usize]);
        let mut radius = kind.radius(loudness);
        if matches!(kind, SoundKind::Step(_)) && body.velocity.length() < SLOW * body.traits.speed {
            let softened = radius * body.velocity.length() / (SLOW * body.traits.speed);
            radius = softened.max(loudness.crouch).min(radius);
        }
        if radius > 0.0 {
            self.add_sound(Sound { kind, at, radius, source: Some(source), tick: self.tick });
        }
    }

    /// One that friends heed as much as foes.
    pub(in crate::world) fn make_din(&mut self, kind: SoundKind, at: Point, radius: f64) {
        if radius > 0.0 {
            self.add_sound(Sound { kind, at, radius, source: None, tick: self.tick });
        }
    }

    pub(in crate::world) fn add_sound(&mut self, sound: Sound) {
        self.sounds.push(sound);
        self.fresh_sounds += 1;
    }

    pub(in crate::world) fn unheard_sounds(&self) -> &[Sound] {
        &self.sounds[self.sounds.len() - self.fresh_sounds..]
    }

    /// For after every agent has listened.
    pub(in crate::world) fn age_sounds(&mut self) {
        self.fresh_sounds = 0;
        let faded = self.sounds.partition_point(|sound| sound.tick + SOUND_TICKS <= self.tick);
        self.sounds.drain(..faded);
    }

    /// `due` has the bodies for which [`Body::is_step_due`] holds.
    pub(in crate::world) fn make_footsteps(&mut self, due: &[u32]) {
        for &index in due {
            let body = &mut self.bodies[index as usize];
            if body.is_moving() {
                body.last_step = Some((self.tick, body.stance));
                let (kind, at) = (SoundKind::Step(body.stance), body.at);
                self.make_sound(kind, index, at);
            }
        }
    }
}
