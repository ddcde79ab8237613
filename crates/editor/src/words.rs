//! Pieces of the editor's sentences.

pub use glassmind_core::debug::words::capitalised;

/// A loader's message or remedy, as a sentence of its own.
pub fn sentence(text: &str) -> String {
    let starts_with_name = text
        .split(' ')
        .nth(1)
        .is_some_and(|second| second == "is" && !text.starts_with("there") && !text.starts_with("this"));
    let text = if starts_with_name { text.to_owned() } else { capitalised(text) };
    if text.ends_with(['?', '.']) { text } else { text + "." }
}

/// `a, b and c`. Of a long list, the first few and a count.
pub fn listed(mut names: Vec<String>) -> String {
    const MOST: usize = 6;
    if names.len() > MOST {
        let more = names.split_off(MOST - 1).len();
        names.push(format!("{more} more"));
    }
    glassmind_core::debug::words::listed(&names)
}
