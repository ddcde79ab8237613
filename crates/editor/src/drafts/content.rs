//! What a file holds: a JSON object, kept field by field so that versions share what they have in common.

use std::sync::{Arc, OnceLock};

use crate::document::{Document, Json, JsonValue, Member, Problems};

/// What a file holds.
pub type Bytes = Arc<[u8]>;

type Fields = Vec<(String, Arc<Json>)>;

/// The JSON object in a file. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Content {
    fields: Fields,
    /// The object without its fields, for the comments round it.
    shell: Json,
    /// The file that this began as, whose layout a save keeps.
    pub(super) original: Option<Arc<Original>>,
}

#[derive(Debug)]
pub(super) struct Original {
    bytes: Bytes,
    document: Document,
    fields: Fields,
    has_usual_layout: OnceLock<bool>,
}

impl Default for Content {
    fn default() -> Self {
        Self { fields: Fields::new(), shell: JsonValue::Object(Vec::new()).into(), original: None }
    }
}

impl Content {
    /// For a file that has no text yet.
    pub fn new(root: Json) -> Self {
        Self::default().with_root(root)
    }

    /// `file` names it in the reason why it cannot be read.
    pub fn read(file: &str, bytes: Bytes) -> Result<Self, String> {
        let mut problems = Problems::default();
        let document = Document::from_bytes(file, &bytes, &mut problems);
        if let Some(error) = problems.first_error() {
            let (line, column) = (error.line, error.column);
            return Err(format!("{file}:{line}:{column}: {} ({})", error.message, error.remedy));
        }
        let Some(document) = document.filter(|document| document.root.is_object()) else {
            return Err(format!("{file} does not hold a JSON object"));
        };
        let mut content = Self::new(document.root.clone());
        content.original = Some(Arc::new(Original {
            bytes,
            document,
            fields: content.fields.clone(),
            has_usual_layout: OnceLock::new(),
        }));
        Ok(content)
    }

    /// It is the same `Arc` for as long as the field is unchanged. Letter case does not matter.
    pub fn field(&self, name: &str) -> Option<&Arc<Json>> {
        field_of(&self.fields, name)
    }

    /// In the file's order.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Json)> {
        self.fields.iter().map(|(name, json)| (name.as_str(), &**json))
    }

    /// The whole object.
    pub fn root(&self) -> Json {
        let members = self.fields().map(|(name, json)| Member::new(name, json.clone()));
        Json { value: JsonValue::Object(members.collect()), ..self.shell.clone() }
    }

    /// The same file after an edit to any part of it.
    pub fn with_root(&self, mut root: Json) -> Self {
        let mut fields = Fields::new();
        for member in root.members_mut().map(std::mem::take).unwrap_or_default() {
            let unchanged = self.field(&member.key).filter(|old| ***old == member.value).cloned();
            fields.push((member.key, unchanged.unwrap_or_else(|| Arc::new(member.value))));
        }
        Self { fields, shell: root, original: self.original.clone() }
    }

    /// Gives a field a value, keeping its place and its comments, or with `None` takes it out.
    pub fn set(&mut self, name: &str, value: Option<Json>) {
        let old = self.field(name).cloned();
        let comments = old.as_ref().and_then(|old| old.comments.clone());
        let new = value.map(|json| Json { comments, ..json });
        if new.as_ref() != old.as_deref() {
            self.put(name, new.map(Arc::new));
        }
    }

    pub(super) fn put(&mut self, name: &str, value: Option<Arc<Json>>) {
        let place = self.fields.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        match (place, value) {
            (Some(place), Some(value)) => self.fields[place].1 = value,
            (Some(place), None) => drop(self.fields.remove(place)),
            (None, Some(value)) => self.fields.push((name.to_owned(), value)),
            (None, None) => {}
        }
    }

    /// The names of the fields that are not the same in both.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        differences(&self.fields, &other.fields)
    }

    /// What a save writes.
    pub fn bytes(&self) -> Bytes {
        self.as_read().map_or_else(|| self.text().into_bytes().into(), |original| original.bytes.clone())
    }

    /// A file in the usual layout stays in it. In any other, all that was not edited keeps its text.
    pub fn text(&self) -> String {
        if let Some(original) = self.as_read() {
            return original.document.source.text.clone();
        }
        let has_own_layout = |Original { document, has_usual_layout, .. }: &&Original| {
            !has_usual_layout.get_or_init(|| document.root.to_file_text() == document.source.text)
        };
        match self.original.as_deref().filter(has_own_layout) {
            Some(original) => self.root().to_text_like(&original.document),
            None => self.root().to_file_text(),
        }
    }

    fn as_read(&self) -> Option<&Original> {
        self.original.as_deref().filter(|original| {
            original.document.root.comments == self.shell.comments
                && differences(&original.fields, &self.fields).is_empty()
        })
    }

    /// How many times `word` stands as a whole word in these fields' keys and texts.
    pub(super) fn mentions(&self, fields: &[&str], word: &str) -> usize {
        fields.iter().filter_map(|name| self.field(name)).map(|json| mentions(json, word)).sum()
    }

    /// How many values these fields hold.
    pub(super) fn weight(&self, fields: &[&str]) -> usize {
        fields.iter().filter_map(|name| self.field(name)).map(|json| weight(json)).sum()
    }
}

/// Layout and the order of the fields take no part.
impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        self.shell == other.shell && self.differences(other).is_empty()
    }
}

fn field_of<'a>(fields: &'a Fields, name: &str) -> Option<&'a Arc<Json>> {
    fields.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, json)| json)
}

fn differences<'a>(a: &'a Fields, b: &'a Fields) -> Vec<&'a str> {
    let differs = |name: &&str| match (field_of(a, name), field_of(b, name)) {
        (Some(a), Some(b)) => !Arc::ptr_eq(a, b) && a != b,
        _ => true,
    };
    let only_in_b = b.iter().filter(|(name, _)| field_of(a, name).is_none());
    a.iter().chain(only_in_b).map(|(name, _)| name.as_str()).filter(differs).collect()
}

fn mentions(json: &Json, word: &str) -> usize {
    let in_items = json.items().iter().map(|item| mentions(item, word));
    let in_members = json.members().iter().map(|it| count_word(&it.key, word) + mentions(&it.value, word));
    json.as_str().map_or(0, |text| count_word(text, word)) + in_items.chain(in_members).sum::<usize>()
}

fn count_word(text: &str, word: &str) -> usize {
    let (text, word) = (text.as_bytes(), word.as_bytes());
    let ends_word =
        |at: usize| text.get(at).is_none_or(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    let is_at = |(at, part): &(usize, &[u8])| {
        part.eq_ignore_ascii_case(word) && ends_word(at.wrapping_sub(1)) && ends_word(at + word.len())
    };
    text.windows(word.len().max(1)).enumerate().filter(is_at).count()
}

fn weight(json: &Json) -> usize {
    let inner = json.items().iter().chain(json.members().iter().map(|member| &member.value));
    1 + inner.map(weight).sum::<usize>()
}
