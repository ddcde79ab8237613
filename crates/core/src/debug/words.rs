//! Small pieces of the sentences that explanations are made of.

use crate::tree::Host;

/// The start of a sentence. Ids keep their case, so only the article changes.
pub fn opening(text: &str) -> String {
    text.strip_prefix("the ").map_or_else(|| text.to_owned(), |rest| format!("The {rest}"))
}

/// The same for words that never start with an id.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// "0.8 s".
pub fn seconds<H: Host>(ticks: u64) -> String {
    format!("{:.1} s", ticks as f64 / H::TICKS_PER_SECOND)
}
