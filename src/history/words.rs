//! Small pieces of the sentences that history writes.

pub(super) use glassmind_core::debug::words::{listed, opening};

#[cfg(not(target_arch = "wasm32"))]
use crate::world::Mind;
use crate::world::{Outcome, PLAYER, Sound, SoundKind, Stage};

/// A body, in the middle of a sentence.
pub(super) fn named(id: &str) -> &str {
    if id == PLAYER { "the player" } else { id }
}

pub(super) fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

pub(crate) fn outcome(outcome: Outcome) -> &'static str {
    if outcome == Outcome::Won { "won" } else { "lost" }
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn seconds(ticks: u64) -> String {
    glassmind_core::debug::words::seconds::<Mind>(ticks)
}

/// "the player's footstep".
pub(super) fn sound(sound: &Sound, stage: &Stage) -> String {
    let noun = match sound.kind {
        SoundKind::Step(_) => "footstep",
        SoundKind::Land => "stone landing",
        SoundKind::Break => "stone breaking something",
        SoundKind::Door => "use of a door",
        SoundKind::Item => "handling of an item",
        kind => kind.keyword(),
    };
    match sound.source.and_then(|source| stage.bodies.get(source as usize)) {
        Some(source) => format!("{}'s {noun}", named(&source.id)),
        None => format!("the sound of the {}", sound.kind.keyword()),
    }
}
