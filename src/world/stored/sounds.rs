//! Recent sounds.

use serde::{Deserialize, Serialize};

use crate::{
    geometry::Point,
    world::{Sound, SoundKind, Stance},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSound {
    kind: StoredSoundKind,
    at: Point,
    radius: f64,
    source: Option<u32>,
    tick: u64,
}

impl From<&Sound> for StoredSound {
    fn from(live: &Sound) -> Self {
        Self {
            kind: StoredSoundKind::from(&live.kind),
            at: live.at,
            radius: live.radius,
            source: live.source,
            tick: live.tick,
        }
    }
}

impl From<StoredSound> for Sound {
    fn from(stored: StoredSound) -> Self {
        Self {
            kind: stored.kind.into(),
            at: stored.at,
            radius: stored.radius,
            source: stored.source,
            tick: stored.tick,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredSoundKind {
    Step(Stance),
    Swing,
    Hit,
    Throw,
    Land,
    Break,
    Door,
    Item,
    Alarm,
    Call(Point),
    Shot,
    Blast,
    Noise,
}

impl From<&SoundKind> for StoredSoundKind {
    fn from(live: &SoundKind) -> Self {
        match live {
            SoundKind::Step(stance) => Self::Step(*stance),
            SoundKind::Swing => Self::Swing,
            SoundKind::Hit => Self::Hit,
            SoundKind::Throw => Self::Throw,
            SoundKind::Land => Self::Land,
            SoundKind::Break => Self::Break,
            SoundKind::Door => Self::Door,
            SoundKind::Item => Self::Item,
            SoundKind::Alarm => Self::Alarm,
            SoundKind::Call(at) => Self::Call(*at),
            SoundKind::Shot => Self::Shot,
            SoundKind::Blast => Self::Blast,
            SoundKind::Noise => Self::Noise,
        }
    }
}

impl From<StoredSoundKind> for SoundKind {
    fn from(stored: StoredSoundKind) -> Self {
        match stored {
            StoredSoundKind::Step(stance) => Self::Step(stance),
            StoredSoundKind::Swing => Self::Swing,
            StoredSoundKind::Hit => Self::Hit,
            StoredSoundKind::Throw => Self::Throw,
            StoredSoundKind::Land => Self::Land,
            StoredSoundKind::Break => Self::Break,
            StoredSoundKind::Door => Self::Door,
            StoredSoundKind::Item => Self::Item,
            StoredSoundKind::Alarm => Self::Alarm,
            StoredSoundKind::Call(at) => Self::Call(at),
            StoredSoundKind::Shot => Self::Shot,
            StoredSoundKind::Blast => Self::Blast,
            StoredSoundKind::Noise => Self::Noise,
        }
    }
}
