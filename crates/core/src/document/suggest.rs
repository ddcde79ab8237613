//! Remedies for a misspelt name.

/// Enough for any real list of names; a level with 100,000 bad references must still be refused quickly.
const COMPARED: usize = 500;

/// Text in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    const SHOWN_CHARS: usize = 60;
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}", format!("{}…", &text[..end])),
        None => format!("{text:?}"),
    }
}

/// The known word that `word` is only a slip of the fingers away from.
pub fn misspelling_of<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let is_slip = |candidate: &&str| {
        // Short words differ by one letter on purpose, but seldom by a swap of two.
        let is_likely = || word.len() > 4 || (word.len() > 2 && strsim::levenshtein(word, candidate) == 2);
        candidate.eq_ignore_ascii_case(word) || (strsim::osa_distance(word, candidate) == 1 && is_likely())
    };
    known.into_iter().take(COMPARED).find(is_slip)
}

/// The known word that `word` is most like, if it is like any.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(super::limits::ID_CHARS).flat_map(char::to_lowercase).collect();
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::osa_distance(&word, &candidate);
        let is_part =
            word.len().min(candidate.len()) >= 3 && (candidate.contains(&word) || word.contains(&candidate));
        let starts_alike = word.get(..3).is_some_and(|start| candidate.starts_with(start));
        (edits <= word.len().div_ceil(3) && edits < word.len() || edits == 0 || is_part || starts_alike)
            .then_some(edits)
    };
    let alike =
        known.into_iter().take(COMPARED).filter_map(|candidate| Some((distance(candidate)?, candidate)));
    alike.min().map(|(_, candidate)| candidate)
}

/// Names the known word nearest to `word`, or else lists the choices.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().take(COMPARED).collect();
    match nearest(word, known.iter().copied()) {
        Some(candidate) => format!("did you mean {}?", quoted(candidate)),
        None if known.is_empty() => "remove it: there is nothing to choose from here".to_owned(),
        None if known.len() > LISTED => format!("use one of: {}, …", known[..LISTED].join(", ")),
        None => format!("use one of: {}", known.join(", ")),
    }
}
