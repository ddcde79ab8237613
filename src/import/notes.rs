//! What an import guessed, repaired, skipped, moved or added.

use std::collections::{BTreeMap, BTreeSet};

/// What a note is about.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub words: String,
    /// The id of the object in the map. Empty for anything else.
    pub id: String,
}

impl Subject {
    pub fn new(words: String) -> Self {
        Self { words, id: String::new() }
    }

    /// Something that belongs to it, such as a property.
    pub fn part(&self, part: &str) -> Self {
        Self { words: format!("{part} of {}", self.words), id: self.id.clone() }
    }
}

#[derive(Default)]
struct Repeats {
    count: usize,
    /// With its length first, so that 9 comes before 10.
    ids: BTreeSet<(usize, String)>,
}

/// By the text before and after the ids. Notes that differ only in those make one line.
#[derive(Default)]
pub(super) struct Notes(BTreeMap<(String, String), Repeats>);

impl Notes {
    pub fn add(&mut self, note: String) {
        self.0.entry((note, String::new())).or_default().count += 1;
    }

    /// For what is as true of one tile as of a thousand.
    pub fn add_once(&mut self, note: String) {
        self.0.entry((note, String::new())).or_default().count = 1;
    }

    pub fn tell(&mut self, verb: &str, subject: &Subject, rest: String) {
        let repeats = self.0.entry((format!("{verb} {}", subject.words), rest)).or_default();
        repeats.count += 1;
        if !subject.id.is_empty() {
            repeats.ids.insert((subject.id.len(), subject.id.clone()));
        }
    }

    pub fn skip(&mut self, subject: &Subject, why: &str) {
        self.tell("skipped", subject, format!(": {why}"));
    }

    pub fn guess(&mut self, subject: &Subject, what: &str, clue: &str) {
        self.tell("guessed that", subject, format!(" is {what}, from {clue}"));
    }

    pub fn lines(self) -> Vec<String> {
        let mut lines = Vec::new();
        for ((start, rest), Repeats { count, ids }) in self.0 {
            let ids: Vec<_> = ids.into_iter().map(|(_, id)| id).collect();
            lines.push(match &ids[..] {
                [] if count > 1 => format!("{start}{rest} ({count} times)"),
                [] => format!("{start}{rest}"),
                [id] => format!("{start} (id {id}){rest}"),
                _ => format!("{start} (ids {}){rest}", ids.join(", ")),
            });
        }
        lines
    }
}
