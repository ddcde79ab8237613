//! Tokens to [`Json`]. It carries on past small slips, so that one pass finds them all.

use std::collections::HashMap;

use super::{
    Json, JsonValue, Member, Report, Source, Span, limits, quoted,
    scan::{Scanner, Token, word_value},
};

pub(super) fn one_value(source: &Source, report: &mut Report) -> Option<Json> {
    let mut parser = Parser::new(source, report);
    if parser.token == Token::End {
        let remedy = r#"start with { "version": 1, "kind": … }"#;
        parser.report.error(Span::default(), "the file is empty", remedy);
        return None;
    }
    let mut root = parser.value(0)?;
    if parser.token != Token::End {
        let remedy = "remove it, or look for a bracket that closes too early";
        parser.report.error(parser.span, "there is more after the end of the JSON value", remedy);
        return None;
    }
    let last_comments = parser.take_comments();
    if !last_comments.is_empty() {
        root.comments_mut().after.extend(last_comments);
    }
    Some(root)
}

pub(super) fn many_values(source: &Source, report: &mut Report) -> Vec<Json> {
    let mut parser = Parser::new(source, report);
    std::iter::from_fn(|| {
        while parser.eat(b',') {}
        if parser.token == Token::End { None } else { parser.value(0) }
    })
    .collect()
}

struct Parser<'a, 'r> {
    scanner: Scanner<'a>,
    report: &'a mut Report<'r>,
    token: Token,
    span: Span,
    values: usize,
}

impl<'a, 'r> Parser<'a, 'r> {
    fn new(source: &'a Source, report: &'a mut Report<'r>) -> Self {
        let mut scanner = Scanner::new(&source.text);
        let (token, span) = scanner.next(report);
        Self { scanner, report, token, span, values: 0 }
    }

    fn advance(&mut self) -> Token {
        let (token, span) = self.scanner.next(self.report);
        self.span = span;
        std::mem::replace(&mut self.token, token)
    }

    fn eat(&mut self, mark: u8) -> bool {
        let found = self.token == Token::Mark(mark);
        if found {
            self.advance();
        }
        found
    }

    fn take_comments(&mut self) -> Vec<String> {
        self.scanner.comments.drain(..).map(|comment| comment.text).collect()
    }

    /// `None` means that parsing cannot go on.
    fn value(&mut self, depth: usize) -> Option<Json> {
        let span = self.span;
        self.values += 1;
        if self.values > limits::JSON_VALUES {
            let message = format!("the file holds more than {} values", limits::JSON_VALUES);
            self.report.error(span, message, "split it, or move repeated parts into files of their own");
            return None;
        }
        if depth > limits::JSON_NESTING {
            let message = format!("lists and objects are nested more than {} deep", limits::JSON_NESTING);
            self.report.error(span, message, "flatten this part");
            return None;
        }
        let before = self.take_comments();
        let mut json = match self.token {
            Token::Mark(b'[') => self.list(depth)?,
            Token::Mark(b'{') => self.object(depth)?,
            Token::Mark(_) | Token::End => {
                self.report.error(span, "a value is missing here", "write one, or remove its key or comma");
                if self.token == Token::End {
                    return None;
                }
                if self.token == Token::Mark(b':') || depth == 0 {
                    self.advance();
                }
                Json { value: JsonValue::Broken, span, comments: None }
            }
            Token::Text(_) | Token::Word => {
                let value = match self.advance() {
                    Token::Text(text) => JsonValue::Text(text),
                    _ => word_value(span, self.report),
                };
                Json { value, span, comments: None }
            }
        };
        if !before.is_empty() {
            json.comments_mut().before = before;
        }
        Some(json)
    }

    fn list(&mut self, depth: usize) -> Option<Json> {
        let open = self.span;
        self.advance();
        let mut items = Vec::new();
        while !self.at_close(b']', open)? {
            let mut item = self.value(depth + 1)?;
            if self.token == Token::Mark(b':') {
                let line = self.report.source.line_of(open);
                let remedy = format!("close the list from line {line} with ], or put the key inside {{ }}");
                self.report.error(item.span, "a key cannot stand in a list", remedy);
                return None;
            }
            self.finish_entry(&mut item);
            items.push(item);
        }
        Some(self.close(JsonValue::List(items), open))
    }

    fn object(&mut self, depth: usize) -> Option<Json> {
        let open = self.span;
        self.advance();
        let mut members = Vec::new();
        while !self.at_close(b'}', open)? {
            let key_span = self.span;
            let key = self.key(open)?;
            if !self.eat(b':') {
                self.report.error(
                    key_span,
                    format!("{} has no colon after it", quoted(&key)),
                    "write \"key\": value",
                );
                if matches!(self.token, Token::Mark(b',' | b'}' | b']') | Token::End) {
                    self.eat(b',');
                    continue;
                }
                if self.report.source.slice(self.span) == "=" {
                    self.advance();
                }
            }
            let mut value = self.value(depth + 1)?;
            self.finish_entry(&mut value);
            members.push(Member { key, key_span, value });
        }
        self.drop_duplicates(&mut members);
        Some(self.close(JsonValue::Object(members), open))
    }

    fn key(&mut self, open: Span) -> Option<String> {
        let span = self.span;
        match self.advance() {
            Token::Text(key) => Some(key),
            Token::Word => {
                let key = self.report.source.slice(span).to_owned();
                if key.starts_with('#') {
                    self.report.error(span, "# does not start a comment", "start it with //");
                    return None;
                }
                self.report.error(span, "this key has no quotes", format!("write {}", quoted(&key)));
                Some(key)
            }
            _ => {
                let line = self.report.source.line_of(open);
                let remedy = format!("write \"key\": value, or close the object from line {line} with }}");
                self.report.error(span, "a key is missing here", remedy);
                None
            }
        }
    }

    fn drop_duplicates(&mut self, members: &mut Vec<Member>) {
        const SMALL: usize = 16;
        let is_repeat =
            |index: usize| members[..index].iter().any(|earlier| earlier.key == members[index].key);
        if members.len() <= SMALL && !(0..members.len()).any(is_repeat) {
            return;
        }
        let mut first_spans = HashMap::new();
        members.retain(|member| {
            let first = *first_spans.entry(member.key.clone()).or_insert(member.key_span);
            if first != member.key_span {
                let remedy =
                    format!("keep either this one or the one on line {}", self.report.source.line_of(first));
                self.report.error(member.key_span, format!("duplicate key {}", quoted(&member.key)), remedy);
            }
            first == member.key_span
        });
    }

    /// Passes the comma after an entry, and gives the entry the comments on its line.
    fn finish_entry(&mut self, entry: &mut Json) {
        if !self.eat(b',')
            && !matches!(self.token, Token::Mark(b']' | b'}') | Token::End)
            && !entry.is_broken()
        {
            self.report.error(self.span, "a comma is missing before this", "put a comma between the entries");
        }
        let trailing = self.scanner.comments.iter().take_while(|comment| comment.trails_value).count();
        if trailing > 0 {
            entry
                .comments_mut()
                .after
                .extend(self.scanner.comments.drain(..trailing).map(|comment| comment.text));
        }
    }

    /// Whether the container ends here; `None` if it ends wrongly.
    fn at_close(&mut self, closer: u8, open: Span) -> Option<bool> {
        while self.token == Token::Mark(b',') {
            self.report.error(self.span, "there is a comma too many", "remove it");
            self.advance();
        }
        let (what, mark) = (if closer == b']' { "list" } else { "object" }, closer as char);
        match self.token {
            Token::Mark(found) if found == closer => Some(true),
            Token::Mark(found @ (b']' | b'}')) => {
                let line = self.report.source.line_of(open);
                let message = format!("{} cannot close the {what} from line {line}", found as char);
                self.report.error(self.span, message, format!("close it with {mark}"));
                None
            }
            Token::End => {
                let remedy = format!("close it with {mark}; the file may have been cut short");
                self.report.error(open, format!("the file ends inside this {what}"), remedy);
                None
            }
            _ => Some(false),
        }
    }

    fn close(&mut self, value: JsonValue, open: Span) -> Json {
        let mut json = Json { value, span: Span { start: open.start, end: self.span.end }, comments: None };
        let closing = self.take_comments();
        if !closing.is_empty() {
            json.comments_mut().closing = closing;
        }
        self.advance();
        json
    }
}
