//! Word lists: a word to a line, then optionally `:`, `;` or a tab and its clue.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::document::{Report, Source, Span, quoted};

const MOST_WORDS: usize = 500;
const LONGEST_WORD: usize = 48;
/// What may stand inside an answer and takes no square, as in `jack-o'-lantern`.
const SILENT: &str = "-‐‑–'’`.!?\u{feff}\u{200b}";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    /// As the grid spells it.
    pub word: String,
    pub clue: String,
}

impl Entry {
    pub fn can_be_placed(&self) -> bool {
        (2..=LONGEST_WORD).contains(&self.word.chars().count())
    }
}

/// The letters of `text` as a grid holds them: capitals, with no accents on Latin and Greek letters.
///
/// In other scripts a mark makes another letter, such as Й or ガ, and stays.
pub(crate) fn letters_of(text: &str) -> String {
    let mut letters = String::new();
    for character in text.nfkd().flat_map(char::to_uppercase) {
        let drops_marks = letters.chars().next_back().is_none_or(|base| base < '\u{400}');
        match character {
            'Æ' => letters.push_str("AE"),
            'Œ' => letters.push_str("OE"),
            'ẞ' => letters.push_str("SS"),
            'Ø' => letters.push('O'),
            'Ł' => letters.push('L'),
            'Đ' => letters.push('D'),
            mark if is_combining_mark(mark) => letters.extend((!drops_marks).then_some(mark)),
            letter if letter.is_alphabetic() => letters.push(letter),
            _ => {}
        }
    }
    letters.nfc().collect()
}

/// A list with no word twice.
#[derive(Default)]
pub(crate) struct WordList {
    pub entries: Vec<Entry>,
}

impl WordList {
    /// `#` starts a comment line. A spreadsheet's quotes, empty cells and heading row are passed over.
    pub fn read(source: &Source, report: &mut Report) -> Self {
        let text = source.text.as_str();
        let mut list = Self::default();
        let mut has_lines = false;
        for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.starts_with('#')) {
            let (word, clue) = line.split_once([':', ';', '\t', '：']).unwrap_or((line, ""));
            let clue = unquoted(clue.trim().trim_end_matches([';', '\t']));
            let is_heading = !has_lines
                && ["WORD", "WORDS", "ANSWER"].contains(&&*letters_of(word))
                && ["CLUE", "CLUES", "HINT"].contains(&&*letters_of(&clue));
            if !(is_heading || word.trim().is_empty() && clue.is_empty()) {
                let start = line.as_ptr().addr() - text.as_ptr().addr();
                list.add(&unquoted(word), &clue, Span::new(start, start + word.len()), report);
                has_lines = true;
            }
        }
        if !has_lines {
            report.error(Span::default(), "the list has no words", "write a word to a line: pear: A fruit");
        }
        list
    }

    pub fn add(&mut self, written: &str, clue: &str, span: Span, report: &mut Report) {
        let is_allowed =
            |c: char| c.is_alphabetic() || c.is_whitespace() || is_combining_mark(c) || SILENT.contains(c);
        let entry = Entry { word: letters_of(written), clue: clue.to_owned() };
        if let Some(stray) = written.chars().find(|&c| !is_allowed(c)) {
            let remedy =
                "write the word in letters alone, then a colon, a semicolon or a tab before its clue";
            report.error(span, format!("a word cannot contain {stray:?}"), remedy);
        } else if let Some((word, rest)) = split_at_dash(written).filter(|_| clue.is_empty()) {
            let remedy = format!("put a colon before the clue: {}", quoted(&format!("{word}: {rest}")));
            report.error(span, "a dash does not part a word from its clue", remedy);
        } else if entry.word.is_empty() {
            report.error(span, "this entry has no word", "write the word before its clue");
        } else if let Some(first) = self.entries.iter_mut().find(|known| known.word == entry.word) {
            report.warning(
                span,
                format!("{} is listed twice, and is used once", quoted(&entry.word)),
                "remove one",
            );
            if first.clue.is_empty() {
                first.clue = entry.clue;
            }
        } else if self.entries.len() == MOST_WORDS {
            report.error(span, format!("a list holds at most {MOST_WORDS} words"), "split the list");
        } else {
            if !entry.can_be_placed() {
                let remedy =
                    format!("use a word of 2 to {LONGEST_WORD} letters, with a colon before its clue");
                report.warning(span, format!("{} cannot be placed", quoted(&entry.word)), remedy);
            }
            self.entries.push(entry);
        }
    }
}

/// At a dash with a space beside it and text on both sides, which is no hyphen.
fn split_at_dash(text: &str) -> Option<(&str, &str)> {
    text.match_indices(['-', '‐', '‑', '–']).find_map(|(at, dash)| {
        let (before, after) = (&text[..at], &text[at + dash.len()..]);
        let is_spaced = before.ends_with(char::is_whitespace) || after.starts_with(char::is_whitespace);
        let (word, rest) = (before.trim_end_matches(['-', ' ']), after.trim_start_matches(['-', ' ']));
        (is_spaced && !word.is_empty() && !rest.is_empty()).then_some((word, rest))
    })
}

/// A cell as a spreadsheet quotes it. Any other use of quotes is the author's.
fn unquoted(cell: &str) -> String {
    let cell = cell.trim();
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inner = inner.filter(|inner| !inner.replace("\"\"", "").contains('"'));
    inner.map_or_else(|| cell.to_owned(), |inner| inner.trim().replace("\"\"", "\""))
}
