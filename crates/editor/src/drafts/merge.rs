//! Tells whether two changes to one file can both stand, and joins those that can.

use std::sync::Arc;

use super::Content;
use crate::document::{Json, JsonValue, Member};

/// How finely a file's changes are told apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grain {
    /// Its parts depend on each other, so any two changes clash.
    Whole,
    /// Changes clash only within one field, or within one entry of a list whose entries have ids.
    Parts,
}

#[derive(Debug)]
struct Clash;

/// `ours` with the change from `base` to `theirs`, and the fields in which the two clash. Those stay ours.
pub(super) fn merge(
    base: &Content,
    ours: &Content,
    theirs: &Content,
    grain: Grain,
) -> (Content, Vec<String>) {
    if ours == base || ours == theirs {
        return (theirs.clone(), Vec::new());
    }
    let (mut merged, mut clashes) = (ours.clone(), Vec::new());
    merged.original.clone_from(&theirs.original);
    let changed = base.differences(theirs);
    if grain == Grain::Whole && !changed.is_empty() {
        return (merged, ours.differences(theirs).into_iter().map(str::to_owned).collect());
    }
    for name in changed {
        match merge_values([base, ours, theirs].map(|it| it.field(name).map(Arc::as_ref))) {
            Ok(value) => merged.put(name, value.map(Arc::new)),
            Err(Clash) => clashes.push(name.to_owned()),
        }
    }
    (merged, clashes)
}

fn merge_values([base, ours, theirs]: [Option<&Json>; 3]) -> Result<Option<Json>, Clash> {
    if theirs == base {
        return Ok(ours.cloned());
    }
    if ours == base || ours == theirs {
        return Ok(theirs.cloned());
    }
    let versions @ [_, ours, theirs] = of_one_thing([base, ours, theirs]).ok_or(Clash)?;
    let value = if ours.is_object() {
        let mut members = Vec::new();
        for key in keys([theirs, ours]) {
            let merged = merge_values(versions.map(|json| member(json, key)))?;
            members.extend(merged.map(|value| Member::new(key, value)));
        }
        JsonValue::Object(members)
    } else {
        let mut items = Vec::new();
        for index in 0..ours.items().len() {
            items.extend(merge_values(versions.map(|json| json.items().get(index)))?);
        }
        JsonValue::List(items)
    };
    Ok(Some(Json { value, comments: theirs.comments.clone(), ..Json::default() }))
}

/// Whether two changes, each a version before and a version after, touch the same part.
pub(super) fn overlap(one: [&Content; 2], other: [&Content; 2], grain: Grain) -> bool {
    let versions = [one[0], one[1], other[0], other[1]];
    let overlaps_in = |name: &str| values_overlap(versions.map(|it| it.field(name).map(Arc::as_ref)));
    grain == Grain::Whole || one[0].differences(one[1]).into_iter().any(overlaps_in)
}

fn values_overlap(versions: [Option<&Json>; 4]) -> bool {
    if versions[0] == versions[1] || versions[2] == versions[3] {
        return false;
    }
    let Some(versions @ [before, after, ..]) = of_one_thing(versions) else { return true };
    keys([before, after]).any(|key| values_overlap(versions.map(|json| member(json, key))))
        || (0..before.items().len()).any(|index| values_overlap(versions.map(|json| json.items().get(index))))
}

/// The versions, if they can be compared part by part: objects of one id and type, or lists of such in one order.
fn of_one_thing<const N: usize>(versions: [Option<&Json>; N]) -> Option<[&Json; N]> {
    let first = versions[0]?;
    let is_same_object = |a: &Json, b: &Json| {
        a.is_object() && b.is_object() && a.get("id") == b.get("id") && a.get("type") == b.get("type")
    };
    let is_same_entry =
        |(a, b): (&Json, &Json)| (a.get("id").is_some() && a.get("id") == b.get("id")) || a == b;
    let is_same_list = |other: &Json| {
        !first.items().is_empty()
            && first.items().len() == other.items().len()
            && first.items().iter().zip(other.items()).all(is_same_entry)
    };
    let are_alike =
        versions.iter().all(|it| it.is_some_and(|it| is_same_object(first, it) || is_same_list(it)));
    are_alike.then(|| versions.map(|json| json.unwrap_or(first)))
}

/// By its exact key, as below the top of a file the keys may be the author's.
fn member<'a>(object: &'a Json, key: &str) -> Option<&'a Json> {
    object.members().iter().find(|member| member.key == key).map(|member| &member.value)
}

fn keys([first, second]: [&Json; 2]) -> impl Iterator<Item = &str> {
    let others = second.members().iter().filter(move |it| member(first, &it.key).is_none());
    first.members().iter().chain(others).map(|member| member.key.as_str())
}
