//! Reading and writing fields.
//!
//! A path is a field's name and then keys within it. Those are the author's, so their letter case counts.
//! Within a list, a key is an index.

use super::{Refusal, drop_if_empty, find, find_mut, list_mut, map_mut, note_index, put, wires};
use crate::document::{Json, JsonValue, Member, id_fault, quoted};

/// The value at the end of a path of fields.
pub fn field<'a>(object: &'a Json, path: &[&str]) -> Option<&'a Json> {
    let (name, keys) = path.split_first()?;
    keys.iter().try_fold(object.get(name)?, |json, key| {
        let member = json.members().iter().find(|member| member.key == *key);
        member.map(|member| &member.value).or_else(|| json.items().get(key.parse::<usize>().ok()?))
    })
}

/// The same, to change it.
pub fn field_mut<'a>(object: &'a mut Json, path: &[&str]) -> Option<&'a mut Json> {
    let (name, keys) = path.split_first()?;
    keys.iter().try_fold(object.get_mut(name)?, |json, key| {
        if json.is_object() {
            json.members_mut()?.iter_mut().find(|member| member.key == *key).map(|member| &mut member.value)
        } else {
            json.items_mut()?.get_mut(key.parse::<usize>().ok()?)
        }
    })
}

/// Sets a field of a node or a note, or with `None` removes it.
pub fn set_field(tree: &mut Json, id: &str, path: &[&str], value: Option<Json>) -> Result<(), Refusal> {
    let owner = match note_index(id) {
        Some(index) => list_mut(tree, "notes")?.get_mut(index).ok_or("That note is gone.")?,
        None => find_mut(tree, id)?,
    };
    set_tree_field(owner, path, value)
}

/// Sets a field of the tree itself, or with `None` removes it.
pub fn set_tree_field(object: &mut Json, path: &[&str], value: Option<Json>) -> Result<(), Refusal> {
    match (path, value) {
        ([], _) => {}
        ([name], Some(value)) => put(object, name, value),
        ([name], None) => drop(object.remove(name)),
        ([name, keys @ ..], value) => {
            match object.get_mut(name).and_then(Json::items_mut).filter(|_| keys[0].parse::<usize>().is_ok())
            {
                Some(items) => set_item(items, keys, value),
                None => set_entry(map_mut(object, name)?, keys, value),
            }
            drop_if_empty(object, name);
        }
    }
    Ok(())
}

/// The index after the last adds an item. One that is emptied stays.
fn set_item(items: &mut Vec<Json>, keys: &[&str], value: Option<Json>) {
    let Some((Ok(index), deeper)) = keys.split_first().map(|(key, deeper)| (key.parse::<usize>(), deeper))
    else {
        return;
    };
    match (items.get_mut(index), value) {
        (Some(item), value) if !deeper.is_empty() => {
            if let Some(members) = item.members_mut() {
                set_entry(members, deeper, value);
            }
        }
        (Some(item), Some(value)) => item.value = value.value,
        (Some(_), None) => drop(items.remove(index)),
        (None, value) => items.extend(value.filter(|_| deeper.is_empty())),
    }
}

fn set_entry(members: &mut Vec<Member>, keys: &[&str], value: Option<Json>) {
    let Some((key, deeper)) = keys.split_first() else { return };
    let place = members.iter().position(|member| member.key == *key).unwrap_or_else(|| {
        members.push(Member::new(key, JsonValue::Object(Vec::new()).into()));
        members.len() - 1
    });
    let entry = &mut members[place].value;
    if let Some(items) = entry.items_mut().filter(|_| !deeper.is_empty()) {
        return set_item(items, deeper, value);
    }
    let is_gone = match (entry.members_mut().filter(|_| !deeper.is_empty()), value) {
        (Some(inner), value) => {
            set_entry(inner, deeper, value);
            inner.is_empty()
        }
        (None, Some(value)) => {
            entry.value = value.value;
            false
        }
        (None, None) => true,
    };
    if is_gone {
        members.remove(place);
    }
}

/// Gives a node another id, wherever its file names it.
pub fn rename_node(tree: &mut Json, old: &str, new: &str) -> Result<(), Refusal> {
    if let Some(fault) = id_fault(new) {
        return Err(format!("{} cannot be an id: {fault}.", quoted(new)));
    }
    if old != new && find(tree, new).is_some() {
        return Err(format!("Another node has the id {new}."));
    }
    find_mut(tree, old)?.set("id", new);
    let new_ids = [(old.to_owned(), new.to_owned())].into();
    wires::follow_ids(tree, &new_ids);
    super::states::follow_ids(tree, &new_ids);
    if let Some(layout) = tree.get_mut("layout").and_then(Json::members_mut) {
        // An entry may be left from a node that a text editor removed.
        layout.retain(|member| member.key != new || old == new);
        for member in layout.iter_mut().filter(|member| member.key == old) {
            member.key = new.to_owned();
        }
    }
    for field in ["collapsed", "stacked"] {
        let listed = tree.get_mut(field).and_then(Json::items_mut).into_iter().flatten();
        for id in listed.filter(|id| id.as_str() == Some(old)) {
            id.value = JsonValue::Text(new.to_owned());
        }
    }
    Ok(())
}
