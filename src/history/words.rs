//! Small pieces of the sentences that history writes.

use crate::world::{Outcome, PLAYER, Sound, SoundKind, Stage, TICKS_PER_SECOND};

/// A body, in the middle of a sentence.
pub(super) fn named(id: &str) -> &str {
    if id == PLAYER { "the player" } else { id }
}

/// Ids keep their case, so only the article changes.
pub(super) fn opening(text: &str) -> String {
    text.strip_prefix("the ").map_or_else(|| text.to_owned(), |rest| format!("The {rest}"))
}

/// For words that never start with an id.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a, b and c".
pub(super) fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

pub(super) fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

pub(crate) fn outcome(outcome: Outcome) -> &'static str {
    if outcome == Outcome::Won { "won" } else { "lost" }
}

pub(crate) fn seconds(ticks: u64) -> String {
    format!("{:.1} s", ticks as f64 / TICKS_PER_SECOND)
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
