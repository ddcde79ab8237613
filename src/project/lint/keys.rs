//! Blackboard keys that are read and never written.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::trees::{Loose, Study};
use crate::{
    document::{
        Document, Field, FileKind, Json, Member, Problems, Shape, Source, Span, misspelling_of, quoted,
    },
    project::Origin,
    tree::{CANDIDATE, SUBTREE},
    tree::{Host, NodeType, Registry, reader::Written},
    world::{Mind, VARIABLE_PREFIX},
};

const SQUAD_PREFIX: &str = "squad.";

/// What a tree does with keys. Those of its subtrees are named `call/key`.
#[derive(Default)]
pub(super) struct KeyUse {
    /// Each with the first place that reads it.
    read: BTreeMap<String, (Arc<Source>, Span)>,
    written: BTreeMap<String, (Arc<Source>, Span)>,
    /// Those with a starting value, and those that `keys` says are to come from outside.
    declared: BTreeSet<String>,
}

impl KeyUse {
    pub fn declared_by(tree: &Json) -> Self {
        let members =
            ["blackboard", "keys"].into_iter().filter_map(|field| tree.get(field)).flat_map(Json::members);
        Self { declared: members.map(|member| member.key.clone()).collect(), ..Self::default() }
    }

    pub fn note_node(&mut self, document: &Document, node: &Json, node_type: &NodeType) {
        let guard = Field::optional("while", "", Shape::Expression);
        let own = node_type.fields.iter().chain([&guard]).map(|field| (node, field));
        let of_children = node
            .items_of("children")
            .iter()
            .flat_map(|child| node_type.child_fields.iter().map(move |field| (child, field)));
        // A planner's facts are keys, but for those that it works out itself.
        let computed = node.get("facts").map_or(&[][..], Json::members);
        for (owner, field) in own.chain(of_children) {
            self.note_field(document, owner, field, node_type, computed);
        }
    }

    fn note_field(
        &mut self,
        document: &Document,
        owner: &Json,
        field: &Field,
        node_type: &NodeType,
        computed: &[Member],
    ) {
        let Some(json) = owner.get(field.name) else { return };
        let place = |span| (document.source.clone(), span);
        let names_in = |json| Loose::condition(json).into_iter().flat_map(|loose| loose.names);
        match &field.shape {
            Shape::Key if node_type.keys_to_read.contains(&field.name) => {
                self.note_reads(document, json.span, json.as_str().map(str::to_owned));
            }
            Shape::Key => self.written.extend(json.as_str().map(|key| (key.to_owned(), place(json.span)))),
            Shape::Expression => {
                let has_candidate = !field.required && node_type.fields.contains(field);
                self.note_reads(
                    document,
                    json.span,
                    names_in(json).filter(|key| !(has_candidate && key == CANDIDATE)),
                );
            }
            Shape::Map(entry) => {
                for Member { key, key_span, value } in json.members() {
                    match **entry {
                        _ if key == "note" && value.as_str().is_some() => {}
                        Shape::Expression => self.note_reads(document, value.span, names_in(value)),
                        Shape::Bool if computed.iter().any(|fact| fact.key == *key) => {}
                        Shape::Bool if field.name == "gives" => {
                            _ = self.written.insert(key.clone(), place(*key_span))
                        }
                        Shape::Bool => self.note_reads(document, *key_span, [key.clone()]),
                        _ if field.bindable && node_type.info.name != SUBTREE => {
                            self.note_binding(document, value)
                        }
                        _ => {}
                    }
                }
            }
            Shape::List { item, .. } if !item.fields().is_empty() => {
                for record in json.items() {
                    for field in item.fields() {
                        self.note_field(document, record, field, node_type, computed);
                    }
                }
            }
            _ if field.bindable => self.note_binding(document, json),
            _ => {}
        }
    }

    /// `inner` is of the tree that the subtree node `call` runs.
    pub fn note_call(&mut self, document: &Document, call: &Json, id: &str, inner: &Self) {
        let with = call.get("with").map_or(&[][..], Json::members);
        for member in with.iter().filter(|member| member.key != "note") {
            let Some(Written::Key(outer)) = member.value.as_str().map(Written::of) else {
                self.note_binding(document, &member.value);
                continue;
            };
            if inner.written.contains_key(&member.key) {
                self.written.insert(outer.to_owned(), (document.source.clone(), member.value.span));
            } else if inner.read.contains_key(&member.key) {
                self.note_binding(document, &member.value);
            }
        }
        self.written.extend(
            inner
                .written
                .iter()
                .filter(|(key, _)| key.contains('.'))
                .map(|(key, place)| (key.clone(), place.clone())),
        );
        for (key, place) in inner.unwritten().filter(|(key, _)| with.iter().all(|member| member.key != **key))
        {
            let key = if key.contains('.') { key.clone() } else { format!("{id}/{key}") };
            self.read.entry(key).or_insert_with(|| place.clone());
        }
    }

    fn note_binding(&mut self, document: &Document, json: &Json) {
        match json.as_str().map(Written::of) {
            Some(Written::Key(key)) => self.note_reads(document, json.span, [key.to_owned()]),
            Some(Written::Expression(text)) => {
                self.note_reads(
                    document,
                    json.span,
                    Loose::compile(text).into_iter().flat_map(|loose| loose.names),
                );
            }
            _ => {}
        }
    }

    fn note_reads(&mut self, document: &Document, span: Span, keys: impl IntoIterator<Item = String>) {
        let is_engines = |key: &str| Mind::KEYS.iter().any(|known| known.name.eq_ignore_ascii_case(key));
        let is_authors =
            |key: &String| !key.contains('.') || (key.starts_with(SQUAD_PREFIX) && !is_engines(key));
        for key in keys.into_iter().filter(is_authors) {
            self.read.entry(key).or_insert_with(|| (document.source.clone(), span));
        }
    }

    fn unwritten(&self) -> impl Iterator<Item = (&String, &(Arc<Source>, Span))> {
        self.read.iter().filter(|(key, _)| !self.written.contains_key(*key) && !self.declared.contains(*key))
    }
}

/// Whether anything in `json` gives `key` to the tree called `tree`: an agent, a sensor, a caller or a squad mate.
fn gives(json: &Json, tree: &str, key: &str, registry: &Registry<Mind>) -> bool {
    let has = |field| json.get(field).is_some_and(|map| map.members().iter().any(|member| member.key == key));
    let is = |field, wanted: &str| json.text_of(field).is_some_and(|text| text.eq_ignore_ascii_case(wanted));
    let is_given_here = if key.starts_with(SQUAD_PREFIX) {
        let shared =
            json.get("with").map_or(&[][..], Json::members).iter().filter_map(|member| member.value.as_str());
        let node_type = json.text_of("type").and_then(|name| registry.node_type(name));
        node_type.is_some_and(|known| known.keys_to_write().any(|param| is(param, key)))
            || (is("type", "key") && is("key", key))
            || has("gives")
            || (json.get("to").is_some() && is("into", key))
            || shared.map(Written::of).any(|written| written == Written::Key(key))
    } else {
        let in_a_call =
            |given: &str| given.strip_suffix(key).is_some_and(|call| call.is_empty() || call.ends_with('/'));
        let blackboard =
            json.get("blackboard").filter(|_| json.get("root").is_none()).map_or(&[][..], Json::members);
        blackboard.iter().any(|member| in_a_call(&member.key))
            || (is("type", "key") && is("key", key))
            || ((is("tree", tree) || json.get("archetype").is_some()) && has("with"))
    };
    let mut inner = json.items().iter().chain(json.members().iter().map(|member| &member.value));
    is_given_here || inner.any(|json| gives(json, tree, key, registry))
}

impl Study<'_> {
    /// A tree serves a whole project, so a key that any file there gives is taken to be meant.
    pub(super) fn report_unwritten(&mut self, tree: &str, keys: &KeyUse) {
        /// Each costs a search of the project.
        const MOST_KEYS: usize = 200;
        for (key, (source, span)) in keys.unwritten() {
            let entry = (tree.to_owned(), key.clone());
            if !self.given.contains_key(&entry) && self.given.len() < MOST_KEYS {
                self.given.insert(entry.clone(), self.is_given(tree, key));
            }
            if self.given.get(&entry) != Some(&false) {
                continue;
            }
            let name = key.rsplit('/').next().unwrap_or(key);
            let remedy = match misspelling_of(name, keys.written.keys().chain(&keys.declared).map(String::as_str)) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None if self.has_variable(name) => format!("did you mean \"{VARIABLE_PREFIX}{name}\"?"),
                None if self.has_entity(name) => format!("did you mean the entity, @{name}?"),
                None if key.starts_with(SQUAD_PREFIX) => "write it with a set node in some member's tree".to_owned(),
                None => "write it with a set node, give it a value under \"blackboard\", or list it under \"keys\"".to_owned(),
            };
            let message = format!("the key {} is read but never written, so it is always null", quoted(name));
            self.problems.about(source).warning(*span, message, remedy);
        }
        for (key, (source, span)) in &keys.written {
            if self.has_variable(key) && !keys.read.contains_key(key) && !keys.declared.contains(key) {
                let message =
                    format!("this writes a key of the tree's own, and not the variable {}", quoted(key));
                let remedy = format!("write \"{VARIABLE_PREFIX}{key}\", or list the key under \"keys\"");
                self.problems.about(source).warning(*span, message, remedy);
            }
        }
    }

    /// Whether the file that is being checked is a level with this variable.
    fn has_variable(&self, name: &str) -> bool {
        self.subject.root.get("variables").is_some_and(|variables| variables.get(name).is_some())
    }

    fn has_entity(&self, id: &str) -> bool {
        let mut things = ["agents", "props"].into_iter().flat_map(|field| self.subject.root.items_of(field));
        things.any(|thing| thing.text_of("id") == Some(id))
    }

    fn is_given(&self, tree: &str, key: &str) -> bool {
        let kinds = [FileKind::Archetype, FileKind::Tree, FileKind::Level];
        let origins = kinds.into_iter().flat_map(|kind| self.project.list(kind).into_values());
        let mentions = |bytes: Vec<u8>| bytes.contains(&0) || String::from_utf8_lossy(&bytes).contains(key);
        // A built-in file that has nothing to do with the tree may well have a key of the same name.
        let is_shared = key.starts_with(SQUAD_PREFIX) || Origin::built_in(FileKind::Tree, tree).is_some();
        let is_related = |origin: &Origin| {
            is_shared || matches!(origin, Origin::Disk(_)) || self.subject.source.text.contains(origin.name())
        };
        let mut files = origins
            .filter(is_related)
            .filter(|origin| self.project.bytes(origin).is_some_and(mentions))
            .filter_map(|origin| self.project.read(&origin, &mut Problems::default()));
        let registry = &self.project.registry;
        gives(&self.subject.root, tree, key, registry)
            || files.any(|file| gives(&file.root, tree, key, registry))
    }
}
