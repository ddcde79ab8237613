//! An expression's text to tokens.

use std::ops::Range;

use super::Fault;
use crate::document::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Text(&'a str),
    Name(&'a str),
    /// `@id`.
    Entity(&'a str),
    /// An operator, a bracket, or a keyword in lower case.
    Symbol(&'static str),
    End,
}

const KEYWORDS: [&str; 6] = ["and", "or", "not", "true", "false", "null"];
const SYMBOLS: [&str; 16] =
    ["==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]", ","];
/// Habits from other languages, and what to do instead.
const FOREIGN: [(&str, &str); 8] = [
    ("&", "write `and`"),
    ("|", "write `or`"),
    ("!", "write `not`"),
    ("=>", "write `>=`"),
    ("=<", "write `<=`"),
    ("=", "compare with `==`"),
    ("$", "write the key's name alone: inside an expression it needs no `$`"),
    (".", "read the parts of a point as p[0] and p[1]"),
];

/// The ids that an expression names with `@`.
pub fn entities_in(text: &str) -> Vec<String> {
    let id = |(token, _)| if let Token::Entity(id) = token { Some(str::to_owned(id)) } else { None };
    tokens(text).into_iter().flatten().filter_map(id).collect()
}

pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Fault> {
    let mut tokens = Vec::new();
    let mut start = 0;
    loop {
        start = text.len() - text[start..].trim_start().len();
        if start == text.len() {
            tokens.push((Token::End, start..start));
            return Ok(tokens);
        }
        if tokens.len() == limits::EXPRESSION_TOKENS {
            let message = format!("the expression has more than {} parts", limits::EXPRESSION_TOKENS);
            return Err(Fault::new(start..text.len(), message, "compute parts of it into keys with `set`"));
        }
        let (token, length) = first_token(&text[start..]).map_err(|fault| fault.shifted(start))?;
        tokens.push((token, start..start + length));
        start += length;
    }
}

fn first_token(text: &str) -> Result<(Token<'_>, usize), Fault> {
    let first = text.chars().next().unwrap_or(' ');
    if first.is_ascii_digit() || (first == '.' && text[1..].starts_with(|c: char| c.is_ascii_digit())) {
        return number(text);
    }
    if matches!(first, '\'' | '"') {
        return enclosed(text, first).map(|(body, length)| (Token::Text(body), length));
    }
    if let Some(rest) = text.strip_prefix('@') {
        let (id, length) = name(rest).map_err(|fault| fault.shifted(1))?;
        return Ok((Token::Entity(id), length + 1));
    }
    if first == '`' || first == '_' || first.is_alphabetic() {
        let (name, length) = name(text)?;
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(&text[..length]));
        return Ok((keyword.map_or(Token::Name(name), Token::Symbol), length));
    }
    if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)) {
        return Ok((Token::Symbol(symbol), symbol.len()));
    }
    let foreign = FOREIGN.into_iter().find(|(habit, _)| text.starts_with(habit));
    let (found, remedy) =
        foreign.unwrap_or((&text[..first.len_utf8()], "remove it, or put text in 'single quotes'"));
    Err(Fault::new(0..found.len(), format!("`{}` has no meaning here", found.escape_debug()), remedy))
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').unwrap_or(text.len())
}

/// A name, bare or in backticks.
fn name(text: &str) -> Result<(&str, usize), Fault> {
    match word_length(text) {
        _ if text.starts_with('`') => enclosed(text, '`'),
        0 => Err(Fault::new(0..0, "a name is missing here", "write an entity as @id")),
        length => Ok((&text[..length], length)),
    }
}

fn enclosed(text: &str, quote: char) -> Result<(&str, usize), Fault> {
    match text[1..].find(quote) {
        Some(length) => Ok((&text[1..=length], length + 2)),
        None => {
            Err(Fault::new(0..text.len(), "this quote is never closed", format!("close it with {quote}")))
        }
    }
}

fn number(text: &str) -> Result<(Token<'_>, usize), Fault> {
    let mut length = word_length(text);
    if text[..length].ends_with(['e', 'E']) && text[length..].starts_with(['+', '-']) {
        length += 1 + word_length(&text[length + 1..]);
    }
    match text[..length].parse::<f64>() {
        Ok(number) if number.is_finite() => Ok((Token::Number(number), length)),
        _ => Err(Fault::new(
            0..length,
            "this is not a number",
            "write digits alone, or put a name in `backticks`",
        )),
    }
}
