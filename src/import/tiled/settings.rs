//! Tiled's custom properties as a file gives them, before any class has added its defaults.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::import::entry::{Entry, Read};

#[derive(Clone)]
pub(super) enum Content {
    Plain(Value),
    List(Vec<Setting>),
    Members(Settings),
}

#[derive(Clone)]
pub(super) struct Setting {
    /// Such as `int` or `object`. JSON gives none for a member of a class, as the class knows it.
    pub kind: Option<String>,
    /// The name of its class or enum, or else empty.
    pub custom: String,
    pub content: Content,
}

#[derive(Clone, Default)]
pub(super) struct Settings(pub BTreeMap<String, Setting>);

impl Settings {
    pub fn of(owner: Entry) -> Read<Self> {
        Self::from_list(owner.list("properties")?)
    }

    pub fn from_list(entries: Vec<Entry>) -> Read<Self> {
        let mut settings = BTreeMap::new();
        for entry in entries {
            settings.insert(entry.text("name")?.to_owned(), typed(entry)?);
        }
        Ok(Self(settings))
    }

    /// Lays `newer` over these. A class keeps the members that `newer` does not set.
    pub fn overlay(&mut self, newer: &Settings) {
        for (name, new) in &newer.0 {
            let Some(old) = self.0.get_mut(name) else {
                self.0.insert(name.clone(), new.clone());
                continue;
            };
            let is_same_type = new.kind.is_none() || old.kind.is_none() || new.custom == old.custom;
            match (&mut old.content, &new.content) {
                (Content::Members(members), Content::Members(newer)) if is_same_type => {
                    members.overlay(newer)
                }
                _ => old.content = new.content.clone(),
            }
            if new.kind.is_some() {
                old.kind = new.kind.clone();
                old.custom = new.custom.clone();
            }
        }
    }
}

/// A property, a member in the definition of a class, or an item of a list.
fn typed(entry: Entry) -> Read<Setting> {
    let kind = entry.text("type")?;
    let content = match (kind, entry.get("value")) {
        ("class", None) => Content::Members(Settings::of(entry)?),
        (_, None) => Content::Plain(Value::Null),
        ("object", Some(value)) => Content::Plain(value.as_whole()?.into()),
        ("int" | "float" | "bool", Some(value)) => {
            // XML has only text.
            let parsed = value.json.as_str().and_then(|text| serde_json::from_str(text).ok());
            Content::Plain(parsed.unwrap_or_else(|| value.json.to_plain()))
        }
        (_, Some(value)) => content(value)?,
    };
    Ok(Setting { kind: Some(kind.to_owned()), custom: entry.text("propertytype")?.to_owned(), content })
}

fn untyped(value: Entry) -> Read<Setting> {
    Ok(Setting { kind: None, custom: String::new(), content: content(value)? })
}

fn content(value: Entry) -> Read<Content> {
    if value.json.is_object() {
        let mut members = BTreeMap::new();
        for (name, member) in value.members() {
            members.insert(name.to_owned(), untyped(member)?);
        }
        return Ok(Content::Members(Settings(members)));
    }
    if value.json.items().is_empty() {
        return Ok(Content::Plain(value.json.to_plain()));
    }
    let mut items = Vec::new();
    for item in value.items() {
        items.push(if item.json.is_object() { typed(item)? } else { untyped(item)? });
    }
    Ok(Content::List(items))
}
