//! Text to tokens. serde_json decodes the strings and numbers.

use super::{JsonValue, Report, Span, quoted};

#[derive(Debug, PartialEq)]
pub(super) enum Token {
    /// One of `{ } [ ] : ,`.
    Mark(u8),
    Text(String),
    /// Anything outside quotes: a number, `true`, or a mistake.
    Word,
    End,
}

pub(super) struct Comment {
    pub text: String,
    /// No line break lies between the end of the last value and this comment.
    pub trails_value: bool,
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    /// Comments passed over and not yet given to a value.
    pub comments: Vec<Comment>,
    on_value_line: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, comments: Vec::new(), on_value_line: false }
    }

    pub fn next(&mut self, report: &mut Report) -> (Token, Span) {
        self.skip_space_and_comments(report);
        let start = self.offset;
        let token = match self.rest().chars().next() {
            None => Token::End,
            Some(mark @ ('{' | '}' | '[' | ']' | ':' | ',')) => {
                self.offset += 1;
                Token::Mark(mark as u8)
            }
            Some('"') => self.string(report),
            Some(quote @ ('\'' | '“' | '”' | '‘' | '„')) => self.misquoted_string(quote, report),
            Some(first) => {
                let ends_word = |c: char| c.is_whitespace() || "{}[]:,\"/".contains(c);
                self.offset += first.len_utf8();
                self.offset += self.rest().find(ends_word).unwrap_or(self.rest().len());
                Token::Word
            }
        };
        if token != Token::Mark(b',') {
            self.on_value_line = !matches!(token, Token::Mark(b'{' | b'[' | b':'));
        }
        (token, Span::new(start, self.offset))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn skip_space_and_comments(&mut self, report: &mut Report) {
        loop {
            let rest = self.rest();
            let trimmed = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
            self.pass(&rest[..rest.len() - trimmed.len()]);
            let length = if trimmed.starts_with("//") {
                trimmed.find(['\n', '\r']).unwrap_or(trimmed.len())
            } else if let Some(body) = trimmed.strip_prefix("/*") {
                body.find("*/").map(|end| end + 4).unwrap_or_else(|| {
                    let span = Span::new(self.offset, self.offset + 2);
                    report.error(span, "this comment never ends", "close it with */");
                    trimmed.len()
                })
            } else {
                return;
            };
            let text = trimmed[..length].trim_end().replace('\r', "");
            self.comments.push(Comment { text, trails_value: self.on_value_line });
            self.pass(&trimmed[..length]);
        }
    }

    fn pass(&mut self, text: &str) {
        self.on_value_line &= !text.contains(['\n', '\r']);
        self.offset += text.len();
    }

    fn string(&mut self, report: &mut Report) -> Token {
        let (start, rest) = (self.offset, self.rest());
        let bytes = rest.as_bytes();
        let mut end = 1;
        while end < bytes.len() && !matches!(bytes[end], b'"' | b'\n' | b'\r') {
            end +=
                if bytes[end] == b'\\' && matches!(bytes.get(end + 1), Some(b'"' | b'\\')) { 2 } else { 1 };
        }
        if bytes.get(end) != Some(&b'"') {
            self.offset += end;
            let remedy = "close it with \" on the same line; write a line break as \\n";
            report.error(Span::new(start, self.offset), "this text has no closing quote", remedy);
            return Token::Text(rest[1..end].trim_end_matches(',').to_owned());
        }
        self.offset += end + 1;
        let body = &rest[1..end];
        if !body.bytes().any(|byte| byte == b'\\' || byte < b' ') {
            return Token::Text(body.to_owned());
        }
        Token::Text(serde_json::from_str(&rest[..=end]).unwrap_or_else(|error| {
            let at = start + rest.floor_char_boundary(error.column().saturating_sub(1));
            let remedy = "write a backslash as \\\\, a tab as \\t and a line break as \\n";
            report.error(Span::new(at, at + 1), "this text has a bad escape or a control character", remedy);
            body.to_owned()
        }))
    }

    fn misquoted_string(&mut self, quote: char, report: &mut Report) -> Token {
        let start = self.offset;
        let body = &self.rest()[quote.len_utf8()..];
        let closers: &[char] =
            if matches!(quote, '\'' | '‘') { &['\'', '’', '\n'] } else { &['”', '“', '"', '\n'] };
        let end = body.find(closers).unwrap_or(body.len());
        self.offset += quote.len_utf8() + end + body[end..].chars().next().map_or(0, char::len_utf8);
        let remedy = format!("write it in straight double quotes: {}", quoted(&body[..end]));
        report.error(Span::new(start, self.offset), format!("JSON does not quote text with {quote}"), remedy);
        Token::Text(body[..end].to_owned())
    }
}

/// The value that a word outside quotes stands for.
pub(super) fn word_value(span: Span, report: &mut Report) -> JsonValue {
    let word = report.source.slice(span);
    for (keyword, value) in
        [("true", JsonValue::Bool(true)), ("false", JsonValue::Bool(false)), ("null", JsonValue::Null)]
    {
        if word.eq_ignore_ascii_case(keyword) {
            return value;
        }
    }
    if let Ok(number) = serde_json::from_str(word) {
        return JsonValue::Number(number);
    }
    let shown = quoted(word);
    match word.parse::<f64>() {
        Ok(number) if number.is_finite() => {
            report.error(span, format!("{shown} is not how JSON writes a number"), format!("write {number}"));
        }
        Ok(_) => report.error(span, format!("{shown} is not a finite number"), "write an ordinary number"),
        Err(_) if word.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            report.error(span, format!("{shown} is not a number"), "write digits alone, such as 12 or -0.5");
        }
        Err(_) => report.error(span, format!("{shown} is not a JSON value"), "put text in double quotes"),
    }
    JsonValue::Broken
}
