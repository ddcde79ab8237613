//! Which names fit the word that is being typed, and what choosing one does to the text.

use std::ops::Range;

use crate::expr::function_usages;

/// A name that a field offers.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// What is matched.
    pub name: String,
    /// What is put in the field.
    pub text: String,
    /// A few words beside it, such as its type.
    pub detail: String,
    /// What it means.
    pub help: String,
}

impl Suggestion {
    /// A name that is a whole field's text.
    pub fn name(name: &str, detail: &str, help: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: name.to_owned(),
            detail: detail.to_owned(),
            help: help.to_owned(),
        }
    }

    /// The same name within an expression, where an odd one needs backticks.
    pub fn in_expression(self) -> Self {
        let is_bare =
            self.name.chars().all(is_in_word) && !self.name.starts_with(|it: char| it.is_ascii_digit());
        if is_bare { self } else { Self { text: format!("`{}`", self.name), ..self } }
    }

    /// Every function of expressions.
    pub fn functions() -> impl Iterator<Item = Self> {
        function_usages().filter_map(|usage| {
            let (name, arguments) = usage.split_at(usage.find('(')?);
            Some(Self { text: format!("{name}("), ..Self::name(name, arguments, "") })
        })
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '.'
}

/// The bytes of the name round the cursor, which may be none. `None` in quotes, in a number and in an `@id`.
pub(super) fn word_at(text: &str, cursor: usize) -> Option<Range<usize>> {
    let mut quote = None;
    for letter in text[..cursor].chars().filter(|letter| "'\"`".contains(*letter)) {
        quote = match quote {
            None => Some(letter),
            Some(open) => Some(open).filter(|&open| open != letter),
        };
    }
    let start = text[..cursor].trim_end_matches(is_in_word).len();
    let end = text.len() - text[cursor..].trim_start_matches(is_in_word).len();
    let is_number = text[start..end].starts_with(|it: char| it.is_ascii_digit() || it == '.');
    (quote.is_none() && !is_number && !text[..start].ends_with('@')).then_some(start..end)
}

/// Those that start with what is typed, then those with a part that does, then those that hold it.
pub(super) fn fitting(all: Vec<Suggestion>, typed: &str) -> Vec<Suggestion> {
    let lower = typed.to_lowercase();
    let rank = |suggestion: &Suggestion| {
        let name = suggestion.name.to_lowercase();
        let mut parts = name.match_indices(['.', '_']).map(|(place, _)| &name[place + 1..]);
        if suggestion.text == typed {
            None
        } else if name.starts_with(&lower) {
            Some(0)
        } else if parts.any(|part| part.starts_with(&lower)) {
            Some(1)
        } else {
            (lower.len() > 3 && name.contains(&lower)).then_some(2)
        }
    };
    let mut ranked: Vec<_> = all.into_iter().filter_map(|it| Some((rank(&it)?, it))).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, suggestion)| suggestion).collect()
}

/// Puts a suggestion in place of a word. Gives where the cursor goes.
pub(super) fn complete(text: &mut String, mut word: Range<usize>, suggestion: &Suggestion) -> usize {
    if suggestion.text.ends_with('(') && text[word.end..].starts_with('(') {
        word.end += 1;
    }
    text.replace_range(word.clone(), &suggestion.text);
    word.start + suggestion.text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_is_completed() {
        let word = |text: &'static str| {
            let (cursor, text) = (text.find('|').unwrap(), text.replace('|', ""));
            word_at(&text, cursor).map(|word| text[word].to_owned())
        };
        assert_eq!(word("1 + self.he|lth > 3").unwrap(), "self.helth");
        assert_eq!(word("'é\"' == hö|").unwrap(), "hö");
        assert_eq!(word("a and |").unwrap(), "");
        assert_eq!(["mood == 'ang|", "@pla|", "1e|", "`odd na|"].map(word), [None, None, None, None]);
    }

    #[test]
    fn the_best_fits_come_first_and_are_written_as_an_expression_needs() {
        let keys = ["self.distance", "dis", "Dish of the day", "mood"];
        let keys = keys.map(|name| Suggestion::name(name, "", "").in_expression());
        let found = fitting(keys.into_iter().chain(Suggestion::functions()).collect(), "dis");
        let texts: Vec<_> = found.iter().map(|it| it.text.as_str()).collect();
        assert_eq!(texts, ["`Dish of the day`", "distance(", "self.distance"]);
        let mut text = "1 + dis(a, b)".to_owned();
        assert_eq!((complete(&mut text, 4..7, &found[1]), text.as_str()), (13, "1 + distance(a, b)"));
    }
}
