//! Finds the trees that a file holds or names, and studies each once.

use std::{collections::HashMap, rc::Rc};

use super::{branches::Results, keys::KeyUse};
use crate::{
    document::{Document, FileKind, Json, Problems},
    expr::{Blackboard, Expression, Fault, Names, Scope, Value, ValueType, Variable},
    geometry::Point,
    id::Id,
    project::{Project, loader::file_name},
    tree::{SUBTREE, format::IdGenerator},
};

/// What a tree's callers need to know of it.
pub(super) struct Summary {
    pub results: Results,
    pub keys: KeyUse,
}

pub(super) struct Study<'a> {
    pub project: &'a Project,
    pub problems: &'a mut Problems,
    /// The file being checked.
    pub subject: &'a Document,
    /// `None` while it is being studied, or if it cannot be read.
    named: HashMap<(FileKind, String), Option<Rc<Summary>>>,
    /// Whether anything in the project gives a key, by the tree's name and the key's.
    pub given: HashMap<(String, String), bool>,
}

/// `document` is a tree, an archetype or a level, and has loaded with no error.
pub(in crate::project) fn check_trees(project: &Project, document: &Document, problems: &mut Problems) {
    let mut study =
        Study { project, problems, subject: document, named: HashMap::new(), given: HashMap::new() };
    if FileKind::of(&document.root) == Some(FileKind::Tree) {
        let summary = study.summarise(document, &document.root);
        study.report_unwritten(file_name(document), &summary.keys);
    } else {
        study.search(document, &document.root);
    }
}

impl Study<'_> {
    fn search(&mut self, document: &Document, json: &Json) {
        for item in json.items().iter() {
            self.search(document, item);
        }
        for member in json.members() {
            let is = |field: &str| member.key.eq_ignore_ascii_case(field);
            match member.value.as_str() {
                name if is("tree") => {
                    let is_new =
                        name.is_none_or(|name| !self.named.contains_key(&(FileKind::Tree, name.into())));
                    if let Some(summary) = self.tree(document, &member.value).filter(|_| is_new) {
                        self.report_unwritten(name.unwrap_or_default(), &summary.keys);
                    }
                }
                Some(name) if is("archetype") => {
                    if self.named.insert((FileKind::Archetype, name.to_owned()), None).is_none()
                        && let Some(file) = self.read(FileKind::Archetype, name)
                    {
                        self.search(&file, &file.root);
                    }
                }
                // The members of these are the author's, and may have any name.
                _ if is("blackboard") || is("circuits") => {}
                _ => self.search(document, &member.value),
            }
        }
    }

    /// The tree that `reference`, in `document`, names or holds.
    pub(super) fn tree(&mut self, document: &Document, reference: &Json) -> Option<Rc<Summary>> {
        let Some(name) = reference.as_str() else {
            return Some(Rc::new(self.summarise(document, reference)));
        };
        let key = (FileKind::Tree, name.to_owned());
        if !self.named.contains_key(&key) {
            self.named.insert(key.clone(), None);
            let summary =
                self.read(FileKind::Tree, name).map(|file| Rc::new(self.summarise(&file, &file.root)));
            self.named.insert(key.clone(), summary);
        }
        self.named[&key].clone()
    }

    fn summarise(&mut self, document: &Document, tree: &Json) -> Summary {
        let mut walk = Walk { document, keys: KeyUse::declared_by(tree), ids: IdGenerator::new(tree) };
        let results = tree.get("root").map_or(Results::EITHER, |root| self.node(&mut walk, root));
        Summary { results, keys: walk.keys }
    }

    fn node(&mut self, walk: &mut Walk, node: &Json) -> Results {
        let id = node.text_of("id").map_or_else(|| walk.ids.id_for(node), str::to_owned);
        let project = self.project;
        let Some(node_type) = node.text_of("type").and_then(|name| project.registry.node_type(name)) else {
            return Results::EITHER;
        };
        walk.keys.note_node(walk.document, node, node_type);
        let mut children: Vec<_> =
            node.items_of("children").iter().map(|child| self.node(walk, child)).collect();
        if node_type.info.name == SUBTREE
            && let Some(called) = node.get("tree").and_then(|reference| self.tree(walk.document, reference))
        {
            walk.keys.note_call(walk.document, node, &id, &called.keys);
            children.push(called.results);
        }
        Results::of(node, node_type.info.name, &children, &mut self.problems.about(&walk.document.source))
    }

    fn read(&self, kind: FileKind, name: &str) -> Option<Document> {
        self.project.read(&self.project.locate(kind, name).ok()?, &mut Problems::default())
    }
}

/// One pass over one tree.
struct Walk<'d> {
    document: &'d Document,
    keys: KeyUse,
    ids: IdGenerator,
}

/// An expression apart from any tree.
pub(super) struct Loose {
    expr: Expression,
    pub names: Vec<String>,
}

impl Loose {
    pub fn compile(text: &str) -> Option<Self> {
        let mut loose = Self { expr: Expression::default(), names: Vec::new() };
        loose.expr = Expression::compile(text, &mut loose).ok()?.0;
        Some(loose)
    }

    /// A field that holds a condition.
    pub fn condition(json: &Json) -> Option<Self> {
        let text = json.as_str().map_or_else(|| json.to_plain().to_string(), str::to_owned);
        Self::compile(text.strip_prefix('=').unwrap_or(&text))
    }

    /// Whether it holds, if no key can make a difference.
    pub fn verdict(&self) -> Option<bool> {
        self.expr.foresee(self, &|_| false)
    }
}

impl Names for Loose {
    fn resolve(&mut self, name: &str) -> Result<(Variable, ValueType), Fault> {
        self.names.push(name.to_owned());
        Ok((Variable::Host(0), ValueType::Any))
    }
}

impl Scope for Loose {
    fn blackboard(&self) -> Option<&Blackboard> {
        None
    }

    fn host_value(&self, _: u32) -> Value {
        Value::Null
    }

    fn locate(&self, _: &Id) -> Option<Point> {
        None
    }
}
