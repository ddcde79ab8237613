//! All that a level is made from, apart from its graphs, which the workspace follows.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::Hasher,
};

use glassmind_editor::drafts::Draft;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{
    document::{FileKind, Json, JsonValue, Problems},
    project::Project,
    tree::{Mentioned, Naming, Tree},
    world::Mind,
};

/// The files that are linked into a level. Each is named by a field that is called after its kind.
const LINKED: [FileKind; 2] = [FileKind::Archetype, FileKind::Adventure];

#[derive(Default)]
pub struct Sources {
    /// Of the draft, at the last look.
    version: Option<u64>,
    /// Each with the hash of its bytes, unless it is missing.
    files: BTreeMap<(FileKind, String), (Option<u64>, Json)>,
    /// The archetypes that trees spawn, each with that hash. A running world can take in a change to one.
    spawned: BTreeMap<String, Option<u64>>,
}

/// Hashes of what a running world cannot take in without starting again.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Essence {
    /// All but walls, graphs, bindings and notes.
    pub content: u64,
    /// Which graphs are used, and how they are bound. The node editor changes this in the world too.
    pub graph_names: u64,
}

impl Sources {
    /// Gives whether anything has changed since the last call. Known files are read only then, or if `polls`.
    pub fn follow(&mut self, draft: &Draft, project: &Project, polls: bool) -> bool {
        let mut has_changed = self.version.replace(draft.revision()) != Some(draft.revision());
        let reads = polls || has_changed;
        if has_changed {
            let mut names = BTreeSet::new();
            for (name, json) in draft.content().fields() {
                find_links(name, json, &mut names);
            }
            self.files.retain(|name, _| names.contains(name));
            for name in names {
                self.files.entry(name).or_default();
            }
        }
        for ((kind, name), (seen, json)) in self.files.iter_mut().filter(|_| reads) {
            let origin = project.locate(*kind, name).ok();
            let hash = origin.as_ref().and_then(|origin| project.bytes(origin)).map(|bytes| xxh3_64(&bytes));
            if std::mem::replace(seen, hash) != hash {
                let document = origin.and_then(|origin| project.read(&origin, &mut Problems::default()));
                *json = document.map(|document| document.root).unwrap_or_default();
                has_changed = true;
            }
        }
        for (name, seen) in self.spawned.iter_mut().filter(|_| reads) {
            let bytes =
                project.locate(FileKind::Archetype, name).ok().and_then(|origin| project.bytes(&origin));
            let hash = bytes.map(|bytes| xxh3_64(&bytes));
            has_changed |= std::mem::replace(seen, hash) != hash;
        }
        has_changed
    }

    /// Follows from now on all that these trees spawn. Gives whether any is new.
    pub fn follow_spawned<'a>(&mut self, trees: impl Iterator<Item = &'a Tree<Mind>>) -> bool {
        let before = self.spawned.len();
        for mention in trees.flat_map(|tree| &tree.mentions) {
            if let (Mentioned::Declared(Naming::File(FileKind::Archetype)), Some(name)) =
                (mention.what, &mention.name)
            {
                self.spawned.entry(name.to_string()).or_default();
            }
        }
        self.spawned.len() > before
    }

    /// An archetype that the level uses.
    pub fn archetype(&self, name: &str) -> Option<&Json> {
        self.files.get(&(FileKind::Archetype, name.to_owned())).map(|(_, json)| json)
    }

    pub fn essence(&self, draft: &Draft) -> Essence {
        let mut hashers = [Xxh3::new(), Xxh3::new()];
        let is_idle =
            |name: &str| ["walls", "menu", "note", "$schema"].iter().any(|it| it.eq_ignore_ascii_case(name));
        let mut fields: Vec<_> = draft.content().fields().filter(|(name, _)| !is_idle(name)).collect();
        fields.sort_by_key(|&(name, _)| name);
        for (name, json) in
            fields.into_iter().chain(self.files.iter().map(|((_, name), file)| (name.as_str(), &file.1)))
        {
            hashers[0].write(name.as_bytes());
            if name.eq_ignore_ascii_case("tree") {
                hashers[1].write(json.as_str().unwrap_or("#").as_bytes());
            } else {
                digest(json, &mut hashers);
            }
        }
        Essence { content: hashers[0].finish(), graph_names: hashers[1].finish() }
    }
}

fn find_links(field: &str, json: &Json, names: &mut BTreeSet<(FileKind, String)>) {
    let kind = LINKED.into_iter().find(|kind| kind.keyword().eq_ignore_ascii_case(field));
    names.extend(kind.zip(json.as_str()).map(|(kind, name)| (kind, name.to_owned())));
    let is = |name: &str| field.eq_ignore_ascii_case(name);
    if is("tree") {
        return;
    }
    for item in json.items().iter() {
        find_links(if is("archetypes") { "archetype" } else { "" }, item, names);
    }
    for member in json.members().iter() {
        find_links(if is("legend") { "archetype" } else { &member.key }, &member.value, names);
    }
}

fn digest(json: &Json, hashers: &mut [Xxh3; 2]) {
    match &json.value {
        JsonValue::List(items) => {
            for item in items.iter() {
                digest(item, hashers);
            }
        }
        JsonValue::Object(members) => {
            for member in members {
                let is = |name: &str| member.key.eq_ignore_ascii_case(name);
                if is("tree") || is("graph") {
                    hashers[1].write(member.value.as_str().unwrap_or("#").as_bytes());
                    hashers[1].write_u8(0xff);
                } else if is("inputs") || is("outputs") {
                    hashers[1].write(member.value.to_plain().to_string().as_bytes());
                } else if is("blackboard") || is("variables") {
                    // Its keys are the author's, and may be called anything.
                    hashers[0].write(member.value.to_plain().to_string().as_bytes());
                } else if !is("note") {
                    hashers[0].write(member.key.as_bytes());
                    digest(&member.value, hashers);
                }
            }
        }
        JsonValue::Number(number) => hashers[0].write_u64(number.as_f64().unwrap_or_default().to_bits()),
        _ => hashers[0].write(json.to_plain().to_string().as_bytes()),
    }
    hashers[0].write_u8(0xff);
}
