//! Writes an edited document into the text that it came from, so that a small edit makes a small diff
//! whatever the file's layout.

use super::{
    Document, Json, Problems,
    write::{brackets, closing_comments, write_entry, write_key},
};

/// How far ahead an entry of a list is looked for, after others have been taken out.
const LOOK_AHEAD: usize = 256;

impl Json {
    /// The text of a whole file. Whatever is as in `original` keeps its bytes.
    pub fn to_text_like(&self, original: &Document) -> String {
        let (text, old) = (original.source.text.as_str(), &original.root);
        if self == old {
            return text.to_owned();
        }
        let out = text[..old.span.start as usize].to_owned();
        let mut splice = Splice { text, newline: if text.contains("\r\n") { "\r\n" } else { "\n" }, out };
        splice.value(None, old, self);
        let out = splice.out + &text[old.span.end as usize..];
        // No layout is worth a change of meaning, such as a comment that has passed to another entry.
        let mut problems = Problems::default();
        let is_same = Document::from_text("", &out, &mut problems).is_some_and(|read| read.root == *self);
        if is_same && !problems.has_errors() { out } else { self.to_file_text() }
    }
}

struct Entry<'a> {
    key: Option<&'a str>,
    /// Of its key, if it has one.
    start: usize,
    json: &'a Json,
}

impl Entry<'_> {
    /// Those before it, and those after it.
    fn comments(&self) -> [&[String]; 2] {
        self.json.comments.as_deref().map_or([&[], &[]], |comments| [&comments.before, &comments.after])
    }
}

fn entries(json: &Json) -> Vec<Entry<'_>> {
    let items = json.items().iter().map(|json| Entry { key: None, start: json.span.start as usize, json });
    let members = json.members().iter().map(|member| Entry {
        key: Some(&member.key),
        start: member.key_span.start as usize,
        json: &member.value,
    });
    items.chain(members).collect()
}

/// For each new entry, the old one whose text it takes over.
fn align(old: &[Entry], new: &[Entry]) -> Vec<Option<usize>> {
    let is_same = |a: &Entry, b: &Entry| a.key == b.key && (a.key.is_some() || a.json == b.json);
    let ending = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| is_same(a, b)).count();
    let (old_end, new_end) = (old.len() - ending, new.len() - ending);
    let (mut sources, mut next) = (Vec::new(), 0);
    for (index, entry) in new[..new_end].iter().enumerate() {
        let found = if old_end == new_end && entry.key.is_none() {
            Some(index)
        } else {
            (next..old_end).take(LOOK_AHEAD).find(|&source| is_same(&old[source], entry))
        };
        next = found.map_or(next, |source| source + 1);
        sources.push(found);
    }
    sources.extend((old_end..old.len()).map(Some));
    let keeps_comments = |source: &usize, entry: &Entry| old[*source].comments() == entry.comments();
    sources.iter().zip(new).map(|(source, entry)| source.filter(|it| keeps_comments(it, entry))).collect()
}

struct Splice<'a> {
    text: &'a str,
    newline: &'a str,
    out: String,
}

impl Splice<'_> {
    fn value(&mut self, key: Option<&str>, old: &Json, new: &Json) {
        let (text, start, end) = (self.text, old.span.start as usize, old.span.end as usize);
        let has_same_frame = brackets(old) == brackets(new) && closing_comments(old) == closing_comments(new);
        if has_same_frame && old.value == new.value {
            return self.out.push_str(&text[start..end]);
        }
        let (olds, news) = (entries(old), entries(new));
        if !has_same_frame || olds.is_empty() || news.is_empty() {
            return self.fresh(key, new);
        }
        // What stands before an old entry, or before the closing bracket.
        let gap = |index: usize| {
            let from = index.checked_sub(1).map_or(start + 1, |last| olds[last].json.span.end as usize);
            &text[from..olds.get(index).map_or(end - 1, |entry| entry.start)]
        };
        // The same, without the comma and the comments of the entry before.
        let lead = |index: usize| {
            let trailing = index.checked_sub(1).map_or(&[][..], |last| olds[last].comments()[1]);
            let rest = trailing.iter().fold(gap(index), |rest, comment| {
                rest.split_once(comment.as_str()).map_or(rest, |(_, rest)| rest)
            });
            rest.trim_start().strip_prefix(',').unwrap_or(rest)
        };
        let last = lead(olds.len() - 1);
        let spacing = match last.rsplit_once('\n') {
            Some((_, line)) => [self.newline, &line[..line.len() - line.trim_start().len()]].concat(),
            None if olds.len() > 1 && last.is_empty() => String::new(),
            None => " ".to_owned(),
        };

        let sources = align(&olds, &news);
        self.out.push_str(&text[start..=start]);
        for index in 0..=news.len() {
            let (entry, previous) = (news.get(index), index.checked_sub(1));
            let source = sources.get(index).copied().unwrap_or(Some(olds.len()));
            let in_turn = previous.map_or(Some(0), |previous| sources[previous].map(|source| source + 1));
            if let Some(source) = source.filter(|_| source == in_turn) {
                self.out.push_str(gap(source));
            } else {
                self.out.extend((previous.is_some() && entry.is_some()).then_some(','));
                let own_lead = source.filter(|&source| source > 0 && previous.is_some()).map(lead);
                let is_first = previous.is_none() && gap(0).trim().is_empty();
                let space = own_lead.unwrap_or(if is_first { gap(0) } else { &spacing });
                let trailing = previous.map_or(&[][..], |previous| news[previous].comments()[1]);
                for comment in trailing {
                    self.out.extend([" ", comment]);
                }
                self.space_after(trailing.last(), space);
                for comment in entry.iter().filter(|_| own_lead.is_none()).flat_map(|it| it.comments()[0]) {
                    self.out.push_str(comment);
                    self.space_after(Some(comment), &spacing);
                }
            }
            match (entry, source) {
                (Some(entry), Some(source)) => {
                    let old = &olds[source];
                    self.out.push_str(&text[old.start..old.json.span.start as usize]);
                    self.value(entry.key, old.json, entry.json);
                }
                (Some(entry), None) => {
                    write_key(entry.key, &mut self.out);
                    self.fresh(entry.key, entry.json);
                }
                (None, _) => self.out.push_str(&text[end - 1..end]),
            }
        }
    }

    fn space_after(&mut self, comment: Option<&String>, space: &str) {
        let ends_line = space.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        if comment.is_some_and(|comment| comment.starts_with("//")) && !ends_line {
            self.out.push_str(self.newline);
        }
        self.out.push_str(space);
    }

    /// In the usual layout, at the indent of the line that it starts on.
    fn fresh(&mut self, key: Option<&str>, json: &Json) {
        let line = self.out.rsplit('\n').next().unwrap_or_default();
        let (indent, mut written) = (line.len() - line.trim_start().len(), String::new());
        write_entry(key, json, indent, indent + key.map_or(0, |key| key.len() + 4), &mut written);
        self.out.push_str(&written.replace('\n', self.newline));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const TEXT: &str = "// head\n{ \"size\":[40,24.0], \"seed\": 1,\n\t\"walls\": [\n\t\t{\"rect\":[1,1,1,1]}, // one\n\n\t\t// why\n\t\t{\"rect\":[2,2,2,2]},\n\t\t{\"rect\":[3,3,3,3]} // three\n\t]}";

    fn edited(text: &str, edit: impl FnOnce(&mut Json)) -> String {
        let document = Document::from_text("", text, &mut Problems::default()).unwrap();
        let mut root = document.root.clone();
        edit(&mut root);
        root.to_text_like(&document)
    }

    fn walls(root: &mut Json) -> &mut Vec<Json> {
        root.get_mut("walls").unwrap().items_mut().unwrap()
    }

    #[test]
    fn an_edit_leaves_every_other_byte_of_a_hand_formatted_file() {
        type Edit = fn(&mut Json);
        let cases: [(Edit, &str, &str); 7] = [
            (|root| walls(root)[1].set("rect", json!([2, 5, 2, 2])), "[2,2,", "[2,5,"),
            (|root| drop(root.remove("seed")), " \"seed\": 1,", ""),
            (|root| root.set("ambient", json!(0.5)), "\t]}", "\t],\n\t\"ambient\": 0.5}"),
            (|root| drop(walls(root).remove(0)), "\t\t{\"rect\":[1,1,1,1]}, // one\n\n", ""),
            (|root| drop(walls(root).remove(1)), "\n\t\t// why\n\t\t{\"rect\":[2,2,2,2]},\n", ""),
            (|root| drop(walls(root).pop()), ",\n\t\t{\"rect\":[3,3,3,3]} // three", ""),
            (|root| walls(root).push(json!({ "a": 1 }).into()), " // three", ", // three\n\t\t{ \"a\": 1 }"),
        ];
        for (edit, old, new) in cases {
            let wanted = TEXT.replace(old, new);
            assert_eq!(edited(TEXT, edit), wanted);
            assert_eq!(edited(&TEXT.replace('\n', "\r\n"), edit), wanted.replace('\n', "\r\n"));
        }
    }

    #[test]
    fn a_line_comment_does_not_swallow_what_comes_to_follow_it() {
        let text = edited("{\"walls\":[ 1, // one\n 2 ]}", |root| drop(walls(root).pop()));
        assert_eq!(text, "{\"walls\":[ 1 // one\n ]}");
    }
}
