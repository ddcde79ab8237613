//! A file's text, and the line and column of each place in it.

use std::sync::OnceLock;

use super::{
    Problems, Span,
    decode::{self, Decoded},
    limits,
};

/// The text of one file.
#[derive(Debug)]
pub struct Source {
    /// The file as messages name it.
    pub file: String,
    /// All of it.
    pub text: String,
    /// Built only once there is a problem to place.
    line_starts: OnceLock<Vec<u32>>,
}

/// A place as a person finds it, with the text around it.
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
    pub before: String,
    pub marked: String,
    pub after: String,
}

/// Characters shown on either side of a problem. Minified files are one huge line.
const CONTEXT_CHARS: usize = 48;

impl Source {
    /// `file` is what messages call it.
    pub fn new(file: &str, text: String) -> Self {
        Self { file: file.to_owned(), text, line_starts: OnceLock::new() }
    }

    /// Takes UTF-8, or UTF-16 with a byte-order mark. Anything else is one of the `problems`.
    pub fn decode(file: &str, bytes: &[u8], problems: &mut Problems) -> Option<Self> {
        let limit = limits::bytes_of_file(bytes);
        if bytes.len() > limit {
            let message = format!("the file is larger than {} MiB", limit >> 20);
            problems.about_file(file, message, "split it, or move repeated parts into files of their own");
            return None;
        }
        let Decoded { mut text, is_whole, encoding } = decode::to_text(bytes);
        // Zero is valid UTF-8, but the parsers could make no sense of it for the reader.
        let (message, remedy) = if let Some(zero) = text.find('\0') {
            text.truncate(zero);
            let message = "this is a zero byte, so the file is not text or is UTF-16 with no byte-order mark";
            (message.to_owned(), "save the file as UTF-8, or as UTF-16 with a byte-order mark")
        } else if is_whole {
            return Some(Self::new(file, text));
        } else {
            (format!("this character is not valid {encoding}"), "save the file as UTF-8")
        };
        let start = text.len();
        text.push(char::REPLACEMENT_CHARACTER);
        let span = Span::new(start, text.len());
        problems.about(&Self::new(file, text)).error(span, message, remedy);
        None
    }

    /// The text of a span; nothing if that lies outside it.
    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or("")
    }

    /// The line that `span` starts on, counted from 1.
    pub fn line_of(&self, span: Span) -> usize {
        self.line_starts().partition_point(|&start| start <= span.start)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line =
                |&i: &usize| bytes[i] == b'\n' || (bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n'));
            std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|i| i as u32 + 1)).collect()
        })
    }

    pub(super) fn place(&self, span: Span) -> Place {
        let start = self.text.floor_char_boundary(span.start as usize);
        let end = self.text.floor_char_boundary(span.end as usize).max(start);
        let line = self.line_of(Span::new(start, start));
        let lead = &self.text[self.line_starts()[line - 1] as usize..start];
        let column = lead.chars().count() + 1;

        let mut before: Vec<char> = lead.chars().rev().take(CONTEXT_CHARS).collect();
        if before.len() < column - 1 {
            before.push('…');
        }
        let before: String = before.into_iter().rev().map(printable).collect();
        let (marked, whole) = clip_to_line(&self.text[start..end]);
        let after = if whole { clip_to_line(&self.text[end..]).0 } else { String::new() };
        Place { line, column, before: before.trim_start().to_owned(), marked, after }
    }
}

/// The start of `text`, and whether that is all of it.
fn clip_to_line(text: &str) -> (String, bool) {
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if matches!(character, '\n' | '\r') {
            return (shown, false);
        }
        if count == CONTEXT_CHARS {
            return (shown + "…", false);
        }
        shown.push(printable(character));
    }
    (shown, true)
}

/// A file's control characters must not reach the terminal.
fn printable(character: char) -> char {
    if character.is_control() { ' ' } else { character }
}
