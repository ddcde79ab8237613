//! Compiles a tree's document, with its subtrees expanded, and reports all that is wrong with it.

mod node;
mod size;
mod source;
mod subtree;

use std::{collections::HashMap, sync::Arc};

use super::{
    Host, Mention, Mentioned, Registry, Tree, TreeSource,
    compiled::{Node, NodeLabel, lay_out},
    format::{self, IdGenerator, Referent},
    keys::{KeyScope, Resolver, SharedTypes},
    reader::Reader,
};
use crate::{
    document::{
        Document, FileKind, Json, Problems, Report, Severity, Span, check, check_header, did_you_mean,
        limits::expansion::Expansion, quoted,
    },
    expr::{KeyTable, Value, ValueType, Variable},
    id::Id,
};

/// Finds the trees that `subtree` nodes name.
pub trait TreeFiles {
    /// `Ok(None)`: it exists and cannot be read, which is in `problems`. `Err`: there is none, and this is the remedy.
    fn find_tree(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String>;

    /// What the shared keys hold where the tree is to run, if that is known.
    fn shared_types(&self) -> SharedTypes {
        SharedTypes::new()
    }
}

/// Compiles `json`, which is the root of `document` or a tree inline in it.
pub fn compile<H: Host>(
    registry: &Registry<H>,
    name: &str,
    document: &Document,
    json: &Json,
    files: &mut dyn TreeFiles,
    problems: &mut Problems,
) -> Option<Arc<Tree<H>>> {
    let _scope = H::profile_scope();
    let errors_before = problems.error_mark();
    let mut expansion = Expansion::new(&size::RULES, name);
    let mut find = |name: &str, problems: &mut Problems| files.find_tree(name, problems);
    if !expansion.admit(size::content(json), document, json.span, &mut find, problems) {
        return None;
    }
    let mut compiler = Compiler {
        registry,
        shared_types: files.shared_types(),
        files,
        expansion,
        problems,
        worst: Severity::Error,
        host_keys: registry.key_set.keys.iter().map(|key| (key.name, key.value_type)).collect(),
        output: Output::default(),
    };
    let mut file = compiler.open(document, json, KeyScope::default())?;
    compiler.root(&mut file, json, 0);
    let output = std::mem::take(&mut compiler.output);
    compiler.check_unused_parts(&mut file, json);
    if compiler.problems.error_mark() != errors_before {
        return None;
    }
    let source =
        TreeSource { name: name.into(), json: source::self_contained(json, &compiler.expansion).into() };
    let Output { mut nodes, labels, memory_words, keys, defaults, mentions, .. } = output;
    Some(Arc::new(Tree {
        task_words: lay_out(&mut nodes, memory_words),
        nodes,
        labels,
        memory_words,
        keys: Arc::new(keys),
        key_types: file.scope.declared,
        key_referents: file.referents,
        defaults,
        reads_fields: mentions.iter().any(|mention| mention.what == Mentioned::Field),
        mentions,
        source,
        key_set: registry.key_set.clone(),
    }))
}

struct Compiler<'a, H: Host> {
    registry: &'a Registry<H>,
    files: &'a mut dyn TreeFiles,
    problems: &'a mut Problems,
    /// Warning, while detached nodes are checked.
    worst: Severity,
    host_keys: Vec<(&'static str, ValueType)>,
    shared_types: SharedTypes,
    output: Output<H>,
    expansion: Expansion,
}

struct Output<H: Host> {
    nodes: Vec<Node<H>>,
    labels: Vec<NodeLabel>,
    memory_words: usize,
    keys: KeyTable,
    defaults: Vec<(u32, Value)>,
    mentions: Vec<Mention>,
    /// The node whose parameters are being read.
    current: u32,
}

impl<H: Host> Default for Output<H> {
    fn default() -> Self {
        Self {
            nodes: vec![],
            labels: vec![],
            memory_words: 0,
            keys: KeyTable::default(),
            defaults: vec![],
            mentions: vec![],
            current: 0,
        }
    }
}

/// One use of one tree file.
struct OpenTree<'d> {
    document: &'d Document,
    scope: KeyScope,
    referents: Vec<(Id, Referent)>,
    new_ids: IdGenerator,
    ids: HashMap<String, Span>,
}

impl<H: Host> Compiler<'_, H> {
    fn report<'r>(&'r mut self, file: &OpenTree<'r>) -> Report<'r> {
        self.problems.about(&file.document.source).at_worst(self.worst)
    }

    fn reader<'r>(&'r mut self, file: &'r mut OpenTree, node: &'r Json) -> Reader<'r> {
        let names = Resolver {
            scope: &mut file.scope,
            table: &mut self.output.keys,
            host_keys: &self.host_keys,
            shared_types: &self.shared_types,
            shared_prefixes: self.registry.key_set.shared_prefixes,
            pinned_prefixes: self.registry.key_set.pinned_prefixes,
            dice_word: None,
        };
        Reader {
            node,
            index: self.output.current,
            file: &file.document.source.file,
            report: self.problems.about(&file.document.source).at_worst(self.worst),
            names,
            mentions: &mut self.output.mentions,
        }
    }

    /// Checks all of a tree but its nodes, and declares its keys.
    fn open<'d>(&mut self, document: &'d Document, json: &Json, scope: KeyScope) -> Option<OpenTree<'d>> {
        let mut file = OpenTree {
            document,
            scope,
            referents: Vec::new(),
            new_ids: IdGenerator::new(json),
            ids: HashMap::new(),
        };
        let inline = !std::ptr::eq(json, &document.root);
        check_header(json, Some(FileKind::Tree), inline, &mut self.report(&file))?;
        let plain =
            check(json, &format::file_shape(), "the tree", &mut self.report(&file)).unwrap_or_default();

        for member in
            json.get("keys").map_or(&[][..], Json::members).iter().filter(|member| member.value.is_object())
        {
            let declared =
                serde_json::from_value(plain["keys"][&member.key]["type"].clone()).unwrap_or_default();
            file.scope.declared.insert(member.key.clone(), declared);
            let referent = serde_json::from_value(plain["keys"][&member.key]["refers_to"].clone()).ok();
            file.referents.extend(referent.map(|referent| (member.key.as_str().into(), referent)));
            self.own_key(&mut file, &member.key, member.key_span);
        }
        for member in json.get("blackboard").map_or(&[][..], Json::members) {
            let Some(value) = plain["blackboard"].get(&member.key).map(Value::from_plain) else { continue };
            if file.scope.shared.contains_key(&member.key) {
                file.scope.used.insert(member.key.clone());
            } else if let Some((slot, declared)) = self.own_key(&mut file, &member.key, member.key_span) {
                if !value.value_type().may_be(&[declared]) {
                    let message = format!(
                        "{} is declared to hold {declared}, not {}",
                        quoted(&member.key),
                        value.value_type()
                    );
                    self.report(&file).error(
                        member.value.span,
                        message,
                        format!("write {}, or change its type under \"keys\"", declared.spelling_for(&value)),
                    );
                }
                self.output.defaults.push((slot, value));
            }
        }
        Some(file)
    }

    fn own_key(&mut self, file: &mut OpenTree, name: &str, span: Span) -> Option<(u32, ValueType)> {
        if file.scope.shared.contains_key(name) {
            return None;
        }
        let mut reader = self.reader(file, &file.document.root);
        match reader.names.resolve_own(name) {
            Ok((Variable::Slot(slot), declared)) => return Some((slot, declared)),
            Ok(_) => {
                let message =
                    format!("{} is shared, so no one tree gives it a type or a starting value", quoted(name));
                reader.report.error(span, message, "remove it here, and write it with a set node");
            }
            Err(fault) => reader.report.error(span, fault.message, fault.remedy),
        }
        None
    }

    fn root(&mut self, file: &mut OpenTree, tree: &Json, parent: u32) -> Option<u32> {
        let root = tree.get("root")?;
        self.node(file, root, node::Place { parent, parent_fields: Some(&[]), is_marked: false })
    }

    /// Detached nodes and the layout can only give warnings.
    fn check_unused_parts(&mut self, file: &mut OpenTree, tree: &Json) {
        self.worst = Severity::Warning;
        let mut find = |name: &str, problems: &mut Problems| self.files.find_tree(name, problems);
        let mut found = Problems::default();
        let span = tree.span_of("detached");
        let fits = self.expansion.admit(size::detached(tree), file.document, span, &mut find, &mut found);
        self.problems.absorb(found, self.worst);
        if !fits {
            return;
        }
        for top in tree.items_of("detached") {
            self.node(file, top, node::Place { parent: 0, parent_fields: None, is_marked: false });
        }
        let placed = tree
            .get("layout")
            .map_or(&[][..], Json::members)
            .iter()
            .filter(|member| member.value.as_str().is_none());
        let collapsed = tree.items_of("collapsed").iter().filter_map(|id| Some((id.as_str()?, id.span)));
        let mut known: Vec<&str> = file.ids.keys().map(String::as_str).collect();
        known.sort_unstable();
        for (id, span) in placed.map(|member| (member.key.as_str(), member.key_span)).chain(collapsed) {
            if !file.ids.contains_key(id) {
                let remedy = format!("remove this entry, or {}", did_you_mean(id, known.iter().copied()));
                self.report(file).warning(span, format!("no node has the id {}", quoted(id)), remedy);
            }
        }
    }
}
