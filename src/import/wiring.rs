//! References between switches and what they drive, as circuits.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{
    fields::fitted,
    names::{leaf, snake},
    notes::Notes,
    roles::Role,
    sketch::{Property, Thing},
    things::{Cast, Directory},
};
use crate::{
    document::{FileKind, Shape, quoted},
    project::Project,
};

/// Properties whose text names things. A real reference counts under any name but `detects`.
const NAMING: [&str; 6] = ["target", "targets", "opens", "opened_by", "switch", "trigger"];

/// A switch and something that it drives, as indices of things. Either may hold the reference.
pub(super) struct Link<'a> {
    switch: usize,
    pub target: usize,
    pub holder: usize,
    pub property: &'a str,
    /// Whether the same property also points to something that cannot be wired.
    has_strays: bool,
}

fn is_switch(role: &Role) -> bool {
    matches!(role, Role::Prop("button" | "lever" | "plate" | "tripwire" | "zone"))
}

fn is_driven(role: &Role) -> bool {
    matches!(role, Role::Wall | Role::Light(_) | Role::Prop("door" | "alarm"))
}

pub(super) fn names_things(property: &str) -> bool {
    NAMING.contains(&leaf(property).as_str())
}

pub(super) fn chooses_circuit(property: &str, role: &Role) -> bool {
    is_switch(role) && snake(property) == "circuit"
}

pub(super) fn links<'a>(things: &'a [Thing], roles: &[Option<Role>]) -> Vec<Link<'a>> {
    let (directory, mut links) = (Directory::new(things), Vec::new());
    let is = |index: usize, test: fn(&Role) -> bool| roles[index].as_ref().is_some_and(test);
    for (holder, thing) in things.iter().enumerate() {
        for (name, property) in &thing.properties {
            let word = leaf(name);
            if word == "detects" || !(matches!(property, Property::Links(_)) || names_things(name)) {
                continue;
            }
            let found = directory.find(property);
            let pairs = found.iter().flatten().flat_map(|&other| [(holder, other), (other, holder)]);
            let pairs: Vec<_> = pairs.filter(|&(a, b)| is(a, is_switch) && is(b, is_driven)).collect();
            let has_strays = pairs.len() < found.len();
            links.extend(pairs.into_iter().map(|(switch, target)| Link {
                switch,
                target,
                holder,
                property: name,
                has_strays,
            }));
        }
    }
    links
}

/// One for each switch. A button's effect lasts, since nobody could hold it and walk through the door.
pub(super) fn circuits(links: &[Link], cast: &mut Cast, project: &Project, notes: &mut Notes) -> Vec<Value> {
    let (mut targets, mut lost) = (BTreeMap::<usize, BTreeSet<usize>>::new(), BTreeSet::new());
    for link in links {
        let is_whole = cast.members.contains_key(&link.switch) && cast.members.contains_key(&link.target);
        if is_whole {
            targets.entry(link.switch).or_default().insert(link.target);
        }
        if link.has_strays || !is_whole {
            lost.insert((link.holder, link.property));
        }
    }
    for (holder, property) in lost {
        let what = cast.things[holder].subject().part(&format!("a reference in {}", quoted(property)));
        notes.skip(&what, "it is not to something in this level that can be wired");
    }
    let mut circuits = Vec::new();
    for (switch, targets) in targets {
        let mut pins = Vec::new();
        for target in targets {
            let Some(member) = cast.members.get_mut(&target) else { continue };
            if matches!(member.role, Role::Light(_)) {
                member.fields.entry("on").or_insert(json!(false));
            }
            // A switch changes what the map shows: it shuts a door that starts open.
            let starts_on = member.fields.get("on") == Some(&json!(true));
            pins.push(if starts_on { format!("{}.off", member.id) } else { member.id.clone() });
        }
        let (member, thing) = (&cast.members[&switch], &cast.things[switch]);
        let mut graph = json!(if member.role == Role::Prop("button") { "remember" } else { "relay" });
        for (name, property) in
            thing.properties.iter().filter(|(name, _)| chooses_circuit(name, &member.role))
        {
            let Property::Plain(value) = property else { continue };
            match fitted(value, &Shape::Reference(FileKind::Circuit), project) {
                Ok(chosen) => graph = chosen,
                Err(why) => notes.skip(&thing.property_subject(name), &why),
            }
        }
        let id = cast.names.claim(&format!("{}_wire", member.id), "wire");
        circuits.push(
            json!({ "id": id, "graph": graph, "inputs": { "in": member.id }, "outputs": { "out": pins } }),
        );
    }
    circuits
}
