//! Settings to a sketch's properties: classes get their defaults, enums their names, and all is made flat.

use serde_json::Value;

use super::{
    settings::{Content, Setting, Settings},
    types::{Enum, Types},
};
use crate::{
    document::{limits, quoted},
    import::{
        entry::{Entry, Read},
        notes::Notes,
        sketch::{Properties, Property},
    },
};

/// The properties of a map, a layer or a tile, as `usage` says, over the defaults of its class.
pub(super) fn of(
    owner: Entry,
    class: &str,
    usage: &str,
    types: &Types,
    notes: &mut Notes,
) -> Read<Properties> {
    let mut settings = types.defaults(class, usage);
    settings.overlay(&Settings::of(owner)?);
    resolved(&settings, owner, types, notes)
}

pub(super) fn resolved(
    settings: &Settings,
    owner: Entry,
    types: &Types,
    notes: &mut Notes,
) -> Read<Properties> {
    let mut resolver = Resolver { types, owner, notes, count: 0 };
    let mut all = Properties::new();
    for (name, setting) in &settings.0 {
        resolver.add(name.clone(), setting, 0, &mut all)?;
    }
    Ok(all)
}

struct Resolver<'a> {
    types: &'a Types,
    owner: Entry<'a>,
    notes: &'a mut Notes,
    /// Classes in classes multiply.
    count: usize,
}

impl Resolver<'_> {
    fn add(&mut self, name: String, setting: &Setting, depth: usize, all: &mut Properties) -> Read<()> {
        self.count += 1;
        if self.count > limits::VALUE_ITEMS || depth > limits::VALUE_NESTING {
            let message = format!(
                "with its classes filled in, this has more than {} properties, or they are nested more than {} deep",
                limits::VALUE_ITEMS,
                limits::VALUE_NESTING
            );
            return Err(self.owner.fault(message, format!("simplify the property {}", quoted(&name))));
        }
        let class = self.types.classes.get(&setting.custom);
        let choices = self.types.enums.get(&setting.custom);
        if !setting.custom.is_empty() && class.is_none() && choices.is_none() {
            self.notes.add_once(format!(
                "found no definition of the type {}: put the .tiled-project file beside the map or above it",
                quoted(&setting.custom)
            ));
        }
        match &setting.content {
            Content::Members(own) => {
                let mut members = class.map(|class| class.members.clone()).unwrap_or_default();
                members.overlay(own);
                for (member, setting) in &members.0 {
                    self.add(format!("{name}.{member}"), setting, depth + 1, all)?;
                }
            }
            Content::List(items) => self.add_list(name, items, depth, all)?,
            Content::Plain(id) if setting.kind.as_deref() == Some("object") => {
                if let Some(id) = id.as_u64().filter(|&id| id != 0) {
                    all.insert(name, Property::Links(vec![id.to_string()]));
                }
            }
            Content::Plain(value) => {
                let value =
                    choices.and_then(|choices| named(value, choices)).unwrap_or_else(|| value.clone());
                // Tiled has no other way to leave a member unset.
                if !value.is_null() && value != "" && !value.as_array().is_some_and(Vec::is_empty) {
                    all.insert(name, Property::Plain(value));
                }
            }
        }
        Ok(())
    }

    /// A list of references, or of values, is one property. Any other gives `name.1`, `name.2` and so on.
    fn add_list(&mut self, name: String, items: &[Setting], depth: usize, all: &mut Properties) -> Read<()> {
        let mut numbered = Properties::new();
        let mut links = Vec::new();
        let mut values = Vec::new();
        let mut is_flat = true;
        for (number, item) in (1..).zip(items) {
            let item_name = format!("{name}.{number}");
            let before = numbered.len();
            self.add(item_name.clone(), item, depth + 1, &mut numbered)?;
            match numbered.get(&item_name) {
                Some(Property::Links(ids)) => links.extend(ids.iter().cloned()),
                Some(Property::Plain(value)) => values.push(value.clone()),
                _ => is_flat &= numbered.len() == before,
            }
        }
        match (is_flat, links.is_empty(), values.is_empty()) {
            (true, false, true) => _ = all.insert(name, Property::Links(links)),
            (true, true, false) => _ = all.insert(name, Property::Plain(values.into())),
            _ => all.extend(numbered),
        }
        Ok(())
    }
}

/// An enum's value by name, or a list of names if they are flags. Tiled saves either names or a number.
fn named(value: &Value, choices: &Enum) -> Option<Value> {
    if let Some(text) = value.as_str() {
        return choices.is_flags.then(|| text.split(',').filter(|name| !name.is_empty()).collect());
    }
    let number = value.as_u64()?;
    if !choices.is_flags {
        return Some(choices.values.get(usize::try_from(number).ok()?)?.as_str().into());
    }
    let set = (0..u64::BITS).zip(&choices.values).filter(|(bit, _)| (number >> bit) & 1 == 1);
    Some(set.map(|(_, name)| name.as_str()).collect())
}
