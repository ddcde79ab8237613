//! Reading the fields of another program's file, with errors that point into it.

use std::path::{Path, PathBuf};

use super::tiled::xml;
use crate::{
    document::{Document, Json, JsonValue, Problems, Source, files, quoted},
    geometry::{FAR, Point},
};

pub(super) type Read<T> = Result<T, Problems>;

pub(super) const SAVE_AGAIN: &str = "the file may be damaged: save it again from its editor";

pub(super) fn refusal(file: &str, message: impl Into<String>, remedy: impl Into<String>) -> Problems {
    let mut problems = Problems::default();
    problems.about_file(file, message, remedy);
    problems
}

/// JSON, or Tiled's XML in the form of its JSON.
pub(super) fn open(path: &Path) -> Read<Document> {
    let mut problems = Problems::default();
    let document = match files::read_source(path, &mut problems) {
        Some(source) if source.text.trim_start().starts_with('<') => return xml::parse(source),
        Some(source) if source.text.trim().is_empty() => {
            return Err(refusal(&source.file, "the file is empty", SAVE_AGAIN));
        }
        source => source.and_then(|source| Document::parse(source, &mut problems)),
    };
    problems.into_result(document)
}

/// A value with the file that it is in. XML has only text, so text is read as a number or a flag too.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    source: &'a Source,
    pub json: &'a Json,
}

impl<'a> Entry<'a> {
    pub fn root(document: &'a Document) -> Self {
        Self { source: &document.source, json: &document.root }
    }

    pub fn fault(self, message: impl Into<String>, remedy: impl Into<String>) -> Problems {
        let mut problems = Problems::default();
        problems.about(self.source).error(self.json.span, message, remedy);
        problems
    }

    pub fn mismatch(self, what: &str, expected: &str) -> Problems {
        self.fault(format!("{what} must be {expected}, not {}", self.json.description()), SAVE_AGAIN)
    }

    /// A null counts as missing.
    pub fn get(self, field: &str) -> Option<Self> {
        let json = self.json.get(field).filter(|json| !matches!(json.value, JsonValue::Null))?;
        Some(Self { json, ..self })
    }

    pub fn has(self, field: &str) -> bool {
        self.get(field).is_some()
    }

    pub fn need(self, field: &str) -> Read<Self> {
        self.get(field).ok_or_else(|| self.fault(format!("{} is missing here", quoted(field)), SAVE_AGAIN))
    }

    pub fn items(self) -> impl Iterator<Item = Entry<'a>> {
        self.json.items().iter().map(move |json| Self { json, ..self })
    }

    pub fn members(self) -> impl Iterator<Item = (&'a str, Entry<'a>)> {
        self.json
            .members()
            .iter()
            .map(move |member| (member.key.as_str(), Self { json: &member.value, ..self }))
    }

    /// A list of texts; an empty one if it is missing.
    pub fn texts(self, field: &str) -> Read<Vec<String>> {
        let Some(list) = self.get(field) else { return Ok(Vec::new()) };
        let texts: Option<Vec<_>> = list.items().map(|item| item.json.as_str().map(str::to_owned)).collect();
        let is_list = matches!(list.json.value, JsonValue::List(_));
        texts.filter(|_| is_list).ok_or_else(|| list.mismatch(&quoted(field), "a list of texts"))
    }

    /// A list of objects; an empty one if it is missing.
    pub fn list(self, field: &str) -> Read<Vec<Self>> {
        let Some(list) = self.get(field) else { return Ok(Vec::new()) };
        if !matches!(list.json.value, JsonValue::List(_)) {
            return Err(list.mismatch(&quoted(field), "a list"));
        }
        match list.items().find(|item| !item.json.is_object()) {
            Some(item) => Err(item.mismatch(&format!("an entry of {}", quoted(field)), "an object")),
            None => Ok(list.items().collect()),
        }
    }

    /// Empty if it is missing.
    pub fn text(self, field: &str) -> Read<&'a str> {
        let Some(entry) = self.get(field) else { return Ok("") };
        entry.json.as_str().ok_or_else(|| entry.mismatch(&quoted(field), "text"))
    }

    pub fn flag(self, field: &str) -> bool {
        self.json.get(field).is_some_and(|json| {
            matches!(json.value, JsonValue::Bool(true)) || matches!(json.as_str(), Some("1" | "true"))
        })
    }

    fn as_number(self) -> Option<f64> {
        self.json.as_f64().or_else(|| self.json.as_str()?.trim().parse().ok())
    }

    pub fn as_whole(self) -> Read<u32> {
        let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(number);
        let whole = self.as_number().filter(is_whole).map(|number| number as u32);
        whole.ok_or_else(|| self.mismatch("this", "a whole number from 0 to 4294967295"))
    }

    pub fn as_coordinate(self) -> Read<f64> {
        let number = self.as_number().filter(|number| number.abs() <= FAR);
        number.ok_or_else(|| self.mismatch("this", "a number within a billion of 0"))
    }

    pub fn whole(self, field: &str) -> Read<u32> {
        self.need(field)?.as_whole()
    }

    /// 0 if it is missing.
    pub fn count(self, field: &str) -> Read<u32> {
        self.get(field).map_or(Ok(0), Self::as_whole)
    }

    /// The size of a tile, a layer or a level.
    pub fn side(self, field: &str) -> Read<u32> {
        match self.whole(field)? {
            0 => Err(self.need(field)?.mismatch(&quoted(field), "at least 1")),
            side => Ok(side),
        }
    }

    pub fn number(self, field: &str, default: f64) -> Read<f64> {
        self.get(field).map_or(Ok(default), Self::as_coordinate)
    }

    /// From two fields, each 0 if it is missing.
    pub fn point(self, x: &str, y: &str) -> Read<Point> {
        Ok(Point::new(self.number(x, 0.0)?, self.number(y, 0.0)?))
    }

    /// What `field` names, from the folder of `holder`, the file that this entry is in. It need not be there.
    pub fn path(self, field: &str, holder: &Path) -> Read<Option<PathBuf>> {
        let name = Some(self.text(field)?).filter(|name| !name.is_empty());
        Ok(name.map(|name| files::resolved(&holder.with_file_name("").join(name.replace('\\', "/")))))
    }

    /// The same, for a file that must be there.
    pub fn file(self, field: &str, holder: &Path) -> Read<PathBuf> {
        let name = self.text(field)?;
        let path = self.path(field, holder)?.unwrap_or_else(|| holder.with_file_name(""));
        if !files::is_file(&path) {
            let remedy = format!("put it at {}, or mend the link in the editor", files::shown(&path));
            return Err(self.need(field)?.fault(format!("the file {} is missing", quoted(name)), remedy));
        }
        Ok(path)
    }
}
