//! JSON that remembers its comments, its key order and where each value stood.

use serde_json::Number;

/// A range of bytes in a [`Source`](super::Source).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

impl Span {
    /// The limit on file size keeps offsets within `u32`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Whether it has no bytes.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// In bytes.
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// A JSON value with its place and its comments.
#[derive(Clone, Debug, Default)]
pub struct Json {
    /// The value itself.
    pub value: JsonValue,
    /// Where it stood in its file.
    pub span: Span,
    /// Those that belong to it.
    pub comments: Option<Box<Comments>>,
}

/// The kinds of value in JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum JsonValue {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(Number),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Json>),
    /// An object, in file order.
    Object(Vec<Member>),
    /// Stands where the parser has already reported an error, so that checks stay quiet about it.
    Broken,
}

/// One entry of an object.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name.
    pub key: String,
    /// Where its name stood.
    pub key_span: Span,
    /// Its value.
    pub value: Json,
}

/// Comments travel with a value when an editor moves it. Each is stored with its `//` or `/* */`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comments {
    /// On the lines above the value.
    pub before: Vec<String>,
    /// On the line where the value ends.
    pub after: Vec<String>,
    /// After the last entry of a list or object, before its bracket.
    pub closing: Vec<String>,
}

/// Spans take no part: a document equals itself reformatted.
impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && self.comments == other.comments
    }
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.value == other.value
    }
}

impl Json {
    pub(crate) fn comments_mut(&mut self) -> &mut Comments {
        self.comments.get_or_insert_default()
    }

    /// The text, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            JsonValue::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The number, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        match &self.value {
            JsonValue::Number(number) => number.as_f64(),
            _ => None,
        }
    }

    /// Whether it is an object.
    pub fn is_object(&self) -> bool {
        matches!(self.value, JsonValue::Object(_))
    }

    /// Whether the parser has already reported an error here.
    pub fn is_broken(&self) -> bool {
        matches!(self.value, JsonValue::Broken)
    }

    /// The items of a list; nothing for any other value.
    pub fn items(&self) -> &[Json] {
        match &self.value {
            JsonValue::List(items) => items,
            _ => &[],
        }
    }

    /// The members of an object; nothing for any other value.
    pub fn members(&self) -> &[Member] {
        match &self.value {
            JsonValue::Object(members) => members,
            _ => &[],
        }
    }

    /// The items, if it is a list.
    pub fn items_mut(&mut self) -> Option<&mut Vec<Json>> {
        match &mut self.value {
            JsonValue::List(items) => Some(items),
            _ => None,
        }
    }

    /// The members, if it is an object.
    pub fn members_mut(&mut self) -> Option<&mut Vec<Member>> {
        match &mut self.value {
            JsonValue::Object(members) => Some(members),
            _ => None,
        }
    }

    /// A field of a record. Field names are keywords, so letter case does not matter.
    pub fn get(&self, field: &str) -> Option<&Json> {
        self.members()
            .iter()
            .find(|member| member.key.eq_ignore_ascii_case(field))
            .map(|member| &member.value)
    }

    /// As [`get`](Self::get), to change it.
    pub fn get_mut(&mut self, field: &str) -> Option<&mut Json> {
        let member = self.members_mut()?.iter_mut().find(|member| member.key.eq_ignore_ascii_case(field));
        member.map(|member| &mut member.value)
    }

    /// The text in `field`, if that holds text.
    pub fn text_of(&self, field: &str) -> Option<&str> {
        self.get(field)?.as_str()
    }

    /// The items of the list in `field`; nothing if there is no such list.
    pub fn items_of(&self, field: &str) -> &[Json] {
        self.get(field).map_or(&[], Json::items)
    }

    /// Where to point at `field`: its value, or this object if it is missing.
    pub fn span_of(&self, field: &str) -> Span {
        self.get(field).unwrap_or(self).span
    }

    /// Gives `field` a value, keeping its place and its comments. A new field goes last.
    pub fn set(&mut self, field: &str, value: impl Into<Json>) {
        let value = value.into();
        if let Some(old) = self.get_mut(field) {
            old.value = value.value;
        } else if let Some(members) = self.members_mut() {
            members.push(Member::new(field, value));
        }
    }

    /// Takes a field out, and gives its value.
    pub fn remove(&mut self, field: &str) -> Option<Json> {
        let members = self.members_mut()?;
        let index = members.iter().position(|member| member.key.eq_ignore_ascii_case(field))?;
        Some(members.remove(index).value)
    }

    /// The plain value, without comments or spans.
    pub fn to_plain(&self) -> serde_json::Value {
        match &self.value {
            JsonValue::Null | JsonValue::Broken => serde_json::Value::Null,
            JsonValue::Bool(value) => (*value).into(),
            JsonValue::Number(number) => number.clone().into(),
            JsonValue::Text(text) => text.as_str().into(),
            JsonValue::List(items) => items.iter().map(Json::to_plain).collect(),
            JsonValue::Object(members) => {
                members.iter().map(|m| (m.key.clone(), m.value.to_plain())).collect()
            }
        }
    }

    /// What this is, for an error message: "the text \"abc\"".
    pub fn description(&self) -> String {
        match &self.value {
            JsonValue::Null | JsonValue::Broken => "null".to_owned(),
            JsonValue::Bool(value) => value.to_string(),
            JsonValue::Number(number) => format!("the number {number}"),
            JsonValue::Text(text) => format!("the text {}", super::quoted(text)),
            JsonValue::List(items) => format!("a list of {}", items.len()),
            JsonValue::Object(_) => "an object".to_owned(),
        }
    }
}

impl Member {
    /// A member that stands in no file yet.
    pub fn new(key: &str, value: Json) -> Self {
        Self { key: key.to_owned(), key_span: Span::default(), value }
    }
}

impl From<JsonValue> for Json {
    fn from(value: JsonValue) -> Self {
        Self { value, ..Self::default() }
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        JsonValue::Text(text.to_owned()).into()
    }
}

impl From<serde_json::Value> for Json {
    fn from(plain: serde_json::Value) -> Self {
        use serde_json::Value;
        Self::from(match plain {
            Value::Null => JsonValue::Null,
            Value::Bool(value) => JsonValue::Bool(value),
            Value::Number(number) => JsonValue::Number(number),
            Value::String(text) => JsonValue::Text(text),
            Value::Array(items) => JsonValue::List(items.into_iter().map(Json::from).collect()),
            Value::Object(members) => JsonValue::Object(
                members.into_iter().map(|(key, value)| Member::new(&key, value.into())).collect(),
            ),
        })
    }
}
