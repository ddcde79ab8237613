//! The node types that trees may use.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Behavior, Host, HostKey, KeySet, Memory, Naming, NodeInfo, Params, Tree, TreeFiles, TreeSource,
    behavior::Runnable, compile, nodes,
};
use crate::{
    circuit::{self, Gate},
    document::{Document, Field, Problems, Shape, did_you_mean},
    expr::{Value, ValueType},
};

/// The node types that trees for the host `H` may use.
pub struct Registry<H: Host> {
    pub(super) types: BTreeMap<&'static str, Registered<H>>,
    gates: circuit::Registry,
    pub(crate) key_set: Arc<KeySet<H>>,
}

/// All that is known about a node type without running it.
#[derive(Clone, Debug)]
pub struct NodeType {
    /// Its name, kind and help.
    pub info: NodeInfo,
    /// Its parameters.
    pub fields: Vec<Field>,
    /// Parameters that it reads from each of its children.
    pub child_fields: Vec<Field>,
    /// The parameters that name a key which it only reads.
    pub keys_to_read: Vec<&'static str>,
    pub(super) namings: Vec<(&'static str, Naming)>,
    pub(super) memory_words: usize,
    /// Whether it is core's own, and so is the same in every program.
    pub(crate) is_standard: bool,
}

impl NodeType {
    /// What the parameter's value is the name of, if the node declares that.
    pub fn naming_of(&self, param: &str) -> Option<Naming> {
        self.namings.iter().find(|(name, _)| name.eq_ignore_ascii_case(param)).map(|&(_, naming)| naming)
    }

    /// The parameters that name a key which it writes.
    pub fn keys_to_write(&self) -> impl Iterator<Item = &'static str> {
        let keys = self.fields.iter().filter(|field| field.shape == Shape::Key).map(|field| field.name);
        keys.filter(|name| !self.keys_to_read.contains(name))
    }
}

pub(super) struct Registered<H: Host> {
    pub node_type: NodeType,
    pub build: fn(&mut Params, &NodeType) -> Box<dyn Runnable<H>>,
}

impl<H: Host> Clone for Registry<H> {
    fn clone(&self) -> Self {
        let copy = |(&name, known): (&&'static str, &Registered<H>)| {
            (name, Registered { node_type: known.node_type.clone(), build: known.build })
        };
        Self {
            types: self.types.iter().map(copy).collect(),
            gates: self.gates.clone(),
            key_set: self.key_set.clone(),
        }
    }
}

impl<H: Host> Default for Registry<H> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H: Host> Registry<H> {
    /// A registry of the standard nodes, which need no world.
    pub fn new() -> Self {
        let mut registry =
            Self { types: BTreeMap::new(), gates: circuit::Registry::new(), key_set: Arc::default() };
        nodes::register(&mut registry);
        for standard in registry.types.values_mut() {
            standard.node_type.is_standard = true;
        }
        registry
    }

    /// Adds a node type. It replaces any of the same name, so a later release's new nodes cannot clash with yours.
    pub fn add<B: Behavior<H>>(&mut self) -> &mut Self {
        let mut params = Params::default();
        B::new(&mut params);
        let Params { fields, child_fields, keys_to_read, namings, .. } = params;
        let node_type = NodeType {
            info: B::INFO,
            fields,
            child_fields,
            keys_to_read,
            namings,
            memory_words: B::Memory::WORDS,
            is_standard: false,
        };
        self.types
            .insert(B::INFO.name, Registered { node_type, build: |params, _| Box::new(B::new(params)) });
        self
    }

    /// Adds a key to those in [`Host::KEYS`], for a host that learns of its keys only as it runs. Trees that are
    /// compiled from now on read it through [`Host::read_added_key`]. `name` must contain a dot.
    pub fn add_key(&mut self, name: &'static str, value_type: ValueType, help: &'static str) -> &mut Self {
        Arc::make_mut(&mut self.key_set).keys.push(HostKey::new(name, value_type, help, |_, _| Value::Null));
        self
    }

    /// Adds a node type for the circuits of levels, as [`circuit::Registry::add`] does.
    pub fn add_gate<G: Gate>(&mut self) -> &mut Self {
        self.gates.add::<G>();
        self
    }

    /// The node types that the circuits of levels may use.
    pub fn gates(&self) -> &circuit::Registry {
        &self.gates
    }

    /// Compiles the text of a tree file. `name` is what messages call it.
    pub fn compile(&self, name: &str, json: &str) -> Result<Arc<Tree<H>>, Problems> {
        self.compile_with(name, json, &[])
    }

    /// Compiles a tree whose `subtree` nodes name others, given as (name, text of the file).
    pub fn compile_with(
        &self,
        name: &str,
        json: &str,
        subtrees: &[(&str, &str)],
    ) -> Result<Arc<Tree<H>>, Problems> {
        let mut problems = Problems::default();
        let tree = Document::from_text(name, json, &mut problems).and_then(|document| {
            compile(self, name, &document, &document.root, &mut GivenTrees(subtrees), &mut problems)
        });
        problems.into_result(tree)
    }

    /// Compiles a tree again from its [source](Tree::source).
    pub fn compile_source(&self, source: &TreeSource) -> Result<Arc<Tree<H>>, Problems> {
        self.compile(&source.name, &source.json)
    }

    /// Every node type, by name.
    pub fn node_types(&self) -> impl Iterator<Item = &NodeType> {
        self.types.values().map(|registered| &registered.node_type)
    }

    /// One node type, by its name in any letter case.
    pub fn node_type(&self, name: &str) -> Option<&NodeType> {
        self.find(name).map(|registered| &registered.node_type)
    }

    pub(super) fn find(&self, name: &str) -> Option<&Registered<H>> {
        let name = name.trim();
        self.types.get(name).or_else(|| {
            self.types.values().find(|known| known.node_type.info.name.eq_ignore_ascii_case(name))
        })
    }
}

struct GivenTrees<'a>(&'a [(&'a str, &'a str)]);

impl TreeFiles for GivenTrees<'_> {
    fn find_tree(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        match self.0.iter().find(|(known, _)| *known == name) {
            Some((_, text)) => Ok(Document::from_text(name, text, problems).map(Arc::new)),
            None => Err(did_you_mean(name, self.0.iter().map(|(known, _)| *known))),
        }
    }
}

impl<H: Host> std::fmt::Debug for Registry<H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Registry")
            .field("nodes", &self.types.keys())
            .field("gates", &self.gates)
            .finish_non_exhaustive()
    }
}
