//! Finds, renames and takes out the signals that one text names. All else in it stays as it was typed.

use std::cell::RefCell;

use super::Site;
use crate::{tree::reader::Written, world::SIGNAL_PREFIX};

/// Given `id` or `id.pin`, gives what to write in its place.
type Rename<'a> = &'a dyn Fn(&str) -> Option<String>;

const KEYWORDS: [&str; 6] = ["and", "or", "not", "true", "false", "null"];

pub fn with_signals(site: Site, text: &str, rename: Rename) -> String {
    let renamed = match site {
        Site::File(_) => None,
        Site::Signal => rename(text),
        Site::Key => in_key(text, rename),
        Site::Condition => Some(in_expression(text, rename, rename)),
        Site::Expression => Some(in_expression(text, rename, &|key| in_key(key, rename))),
        Site::Caption => Some(in_caption(text, rename)),
        Site::Param | Site::SignalParam => match Written::of(text) {
            Written::Key(key) => in_key(key, rename).map(|key| format!("${key}")),
            Written::Expression(rest) => Some(format!("={}", with_signals(Site::Expression, rest, rename))),
            Written::Literal(_) if site == Site::Param => None,
            Written::Literal(_) if text.starts_with(SIGNAL_PREFIX) => in_key(text, rename),
            Written::Literal(_) => rename(text),
        },
    };
    renamed.unwrap_or_else(|| text.to_owned())
}

pub fn signals_in(site: Site, text: &str) -> Vec<String> {
    let found = RefCell::new(Vec::new());
    with_signals(site, text, &|signal| {
        found.borrow_mut().push(signal.to_owned());
        None
    });
    found.into_inner()
}

/// What is left without the signals that are gone. A condition keeps its other terms, and any other text goes whole.
pub fn without_signals(site: Site, text: &str, is_gone: &dyn Fn(&str) -> bool) -> Option<String> {
    if !signals_in(site, text).iter().any(|signal| is_gone(signal)) {
        return Some(text.to_owned());
    }
    if site != Site::Condition {
        return None;
    }
    let tokens = tokens(text.trim());
    for keyword in ["or", "and"] {
        let terms = split(&tokens, keyword);
        if terms.len() > 1 {
            let left: Vec<_> =
                terms.iter().filter_map(|term| without_signals(site, term.trim(), is_gone)).collect();
            return (!left.is_empty()).then(|| left.join(&format!(" {keyword} ")));
        }
    }
    match tokens[..] {
        [not, ref rest @ ..] if not.eq_ignore_ascii_case("not") => {
            Some(format!("not {}", without_signals(site, rest.concat().trim(), is_gone)?))
        }
        ["(", ref inner @ .., ")"] if depths(inner).all(|depth| depth >= 0) => {
            Some(format!("({})", without_signals(site, &inner.concat(), is_gone)?))
        }
        _ => None,
    }
}

fn in_key(key: &str, rename: Rename) -> Option<String> {
    Some(format!("{SIGNAL_PREFIX}{}", rename(key.strip_prefix(SIGNAL_PREFIX)?)?))
}

fn in_expression(text: &str, entity: Rename, name: Rename) -> String {
    let (tokens, mut out) = (tokens(text), String::new());
    for (index, &token) in tokens.iter().enumerate() {
        let is_call = tokens[index + 1..].iter().find(|next| !next.trim().is_empty()) == Some(&"(");
        let renamed = match token.trim_matches('`') {
            id if out.ends_with('@') => entity(id),
            word if token.starts_with('`') || (is_plain_name(word) && !is_call) => name(word),
            _ => None,
        };
        match renamed {
            Some(new) if is_plain_name(&new) => out.push_str(&new),
            Some(new) => out.extend(["`", &new, "`"]),
            None => out.push_str(token),
        }
    }
    out
}

fn in_caption(text: &str, rename: Rename) -> String {
    let in_part = |part: &str| {
        let mut pieces = part.split('{');
        let mut out = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            // With no pin, it is a control.
            let signal = piece.split_once('}').filter(|(name, _)| name.contains('.'));
            match signal.and_then(|(name, rest)| Some((rename(name)?, rest))) {
                Some((new, rest)) => out.extend(["{", &new, "}", rest]),
                None => out.extend(["{", piece]),
            }
        }
        out
    };
    // A doubled brace is only text.
    text.split("{{").map(in_part).collect::<Vec<_>>().join("{{")
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '.'
}

fn is_plain_name(name: &str) -> bool {
    name.chars().all(is_word)
        && name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(name))
}

/// Words, quoted texts and single other characters. Unlike the compiler's, it takes a half-typed expression.
fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '`' | '\'' | '"' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
            _ => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()).max(first.len_utf8()),
        };
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens
}

/// How many brackets are open after each token.
fn depths(tokens: &[&str]) -> impl Iterator<Item = i32> {
    tokens.iter().scan(0, |depth, token| {
        *depth += i32::from(matches!(*token, "(" | "[")) - i32::from(matches!(*token, ")" | "]"));
        Some(*depth)
    })
}

/// At each `keyword` that is in no bracket.
fn split(tokens: &[&str], keyword: &str) -> Vec<String> {
    let (mut terms, mut term) = (Vec::new(), String::new());
    for (token, depth) in tokens.iter().zip(depths(tokens)) {
        if depth == 0 && token.eq_ignore_ascii_case(keyword) {
            terms.push(std::mem::take(&mut term));
        } else {
            term.push_str(token);
        }
    }
    terms.push(term);
    terms
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circuit::format::split_pin;

    #[test]
    fn a_rename_changes_only_whole_names_where_they_mean_a_signal() {
        let rename =
            |signal: &str| (split_pin(signal).0 == "gate").then(|| signal.replacen("gate", "a b", 1));
        let cases = [
            (
                Site::Condition,
                "gate.on and not gate_2 or `gate.off` or x.gate == 'gate' or distance(@gate, [1, 2]) > 1",
                "`a b.on` and not gate_2 or `a b.off` or x.gate == 'gate' or distance(@`a b`, [1, 2]) > 1",
            ),
            (
                Site::Expression,
                "gate or signal.gate.on or \"gate\" == @gate",
                "gate or `signal.a b.on` or \"gate\" == @`a b`",
            ),
            (Site::Caption, "gate {gate} {gate.on} {{gate.on}}", "gate {gate} {a b.on} {{gate.on}}"),
            (Site::Param, "gate", "gate"),
            (Site::Param, "$signal.gate", "$signal.a b"),
            (Site::Param, "=position(@gate)", "=position(@`a b`)"),
            (Site::SignalParam, "gate.on", "a b.on"),
            (Site::SignalParam, "$gate", "$gate"),
        ];
        for (site, old, new) in cases {
            assert_eq!(with_signals(site, old, &rename), new);
        }
    }

    #[test]
    fn a_condition_keeps_the_terms_that_do_not_name_what_is_gone() {
        let cases = [
            ("a or (b and distance(@door, [1, 2]) > 2)", Some("a or (b)")),
            ("door.on and not (a or door)  and b", Some("not (a) and b")),
            ("(a) == (door)", None),
            ("not door.on", None),
            ("a  or b", Some("a  or b")),
        ];
        for (old, new) in cases {
            let left = without_signals(Site::Condition, old, &|signal| split_pin(signal).0 == "door");
            assert_eq!(left.as_deref(), new);
        }
    }
}
