//! A compiled tree: flat arrays, in the order that the nodes stand in the file.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Condition, Host, HostKey, KeySet, Mention,
    behavior::Runnable,
    format::Referent,
    opening::Opening,
    result_bits::{BitLayout, ChildResults, ResultBits},
    screen::Screen,
};
use crate::{
    expr::{KeyTable, Value, ValueType, Variable},
    id::Id,
};

/// A compiled behaviour tree. It holds no state, and any number of [`Task`](super::Task)s share it.
pub struct Tree<H: Host> {
    pub(super) nodes: Vec<Node<H>>,
    pub(super) memory_words: usize,
    /// How many words a task has: its memory, and then its results.
    pub(super) task_words: usize,
    /// By node.
    pub labels: Vec<NodeLabel>,
    /// The keys that it uses.
    pub keys: Arc<KeyTable>,
    /// The types that its file declares for its own keys.
    pub key_types: BTreeMap<String, ValueType>,
    /// Its own keys that have `refers_to`.
    pub key_referents: Vec<(Id, Referent)>,
    /// The starting value of each slot that has one.
    pub defaults: Vec<(u32, Value)>,
    /// What its nodes name outside it.
    pub mentions: Vec<Mention>,
    /// Whether it calls `get`. If not, its host need not note the fields of what it senses.
    pub reads_fields: bool,
    pub(crate) source: TreeSource,
    pub(crate) key_set: Arc<KeySet<H>>,
}

/// What the tick reads. The root is node 0, and its own parent.
pub(super) struct Node<H: Host> {
    pub behavior: Box<dyn Runnable<H>>,
    pub guard: Option<Box<Condition>>,
    pub opening: Option<Opening>,
    pub screen: Option<Box<Screen>>,
    pub index: u32,
    pub parent: u32,
    /// The first node after all that are below it.
    pub end: u32,
    pub children: Box<[u32]>,
    /// Where its result is in a task.
    pub result: ResultBits,
    /// Where its children's are.
    pub row: ChildResults,
    /// Where its memory starts in a task.
    pub memory: u32,
    pub concurrent: bool,
    /// Whether its parameters call `random`. A word after its memory then holds what it drew as it started.
    pub has_dice: bool,
}

/// Fills in what depends on the whole tree, and gives how many words a task has.
pub(super) fn lay_out<H: Host>(nodes: &mut [Node<H>], memory_words: usize) -> usize {
    let mut layout = BitLayout::after(memory_words);
    nodes[0].result = layout.row(1).bits_of(0);
    for index in 0..nodes.len() {
        let row = layout.row(nodes[index].children.len());
        for place in 0..nodes[index].children.len() {
            nodes[nodes[index].children[place] as usize].result = row.bits_of(place);
        }
        nodes[index].row = row;
        nodes[index].opening = Opening::of(&nodes[index], nodes);
    }
    for index in 0..nodes.len() {
        nodes[index].screen = Screen::of(&nodes[index], nodes).map(Box::new);
    }
    layout.words()
}

/// What editors and migration read.
#[derive(Clone, Debug)]
pub struct NodeLabel {
    /// `call/inner` inside a subtree.
    pub id: Id,
    /// Its `type` in the file.
    pub type_name: &'static str,
    /// For a `subtree` node, the name of the tree that it runs.
    pub calls: Option<Id>,
    /// For a `subtree` node, the keys that its `with` shares, by their names inside.
    pub(super) shared_keys: Vec<(String, crate::expr::Variable)>,
    pub(super) id_is_generated: bool,
    /// A hash of its parameters, to recognise a node that has no id.
    pub(super) signature: u64,
    pub(super) memory_words: usize,
    /// Whether its parent keeps a word on it, just before its memory.
    pub(super) has_mark: bool,
}

/// A tree as one self-contained text, with its subtrees inline. Commands and snapshots carry this.
///
/// [`Tree::source`] gives one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Eq, Hash)]
pub struct TreeSource {
    /// The name that levels know it by.
    pub name: Id,
    /// The text of its file, with its subtrees inline.
    pub json: Arc<str>,
}

impl TreeSource {
    /// The name that levels know it by.
    pub fn name(&self) -> &Id {
        &self.name
    }

    /// The text, which [`Registry::compile`](super::Registry::compile) accepts.
    pub fn json(&self) -> &str {
        &self.json
    }
}

impl<H: Host> Tree<H> {
    /// The name that it was compiled under.
    pub fn name(&self) -> &Id {
        &self.source.name
    }

    /// The tree as data that serialises.
    pub fn source(&self) -> &TreeSource {
        &self.source
    }

    /// In file order. Here and below, a node is its index in [`labels`](Self::labels).
    #[inline]
    pub fn children_of(&self, node: u32) -> &[u32] {
        &self.nodes[node as usize].children
    }

    /// `None` for the root.
    pub fn parent_of(&self, node: u32) -> Option<u32> {
        (node != 0).then(|| self.nodes[node as usize].parent)
    }

    /// The node itself, and then each above it.
    pub fn ancestry(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| self.parent_of(node))
    }

    /// Whether it has a `while`.
    pub fn is_guarded(&self, node: u32) -> bool {
        self.nodes[node as usize].guard.is_some()
    }

    /// Whether several of its children may run at once.
    pub fn is_concurrent(&self, node: u32) -> bool {
        self.nodes[node as usize].concurrent
    }

    /// The keys that its host supplies, whether it reads them or not.
    pub fn host_keys(&self) -> &[HostKey<H>] {
        &self.key_set.keys
    }

    /// What a key is called.
    pub fn key_name(&self, variable: Variable) -> &str {
        match variable {
            Variable::Slot(slot) => &self.keys.names()[slot as usize],
            Variable::Shared(index) => self.keys.shared_name(index),
            Variable::Host(index) => self.key_set.keys[index as usize].name,
        }
    }

    /// The compiled nodes that come from the file `name`, each with its id in that file. The file may be
    /// the tree itself, or a subtree used any number of times.
    pub fn nodes_from<'a>(&'a self, name: &str) -> impl Iterator<Item = (u32, &'a str)> + use<'a, H> {
        let is_named = |other: &str| other.eq_ignore_ascii_case(name);
        let calls: HashSet<&str> = self
            .labels
            .iter()
            .filter(|label| label.calls.as_deref().is_some_and(is_named))
            .map(|label| label.id.as_str())
            .collect();
        let is_top = is_named(self.name());
        self.labels.iter().zip(0..).filter_map(move |(label, node)| match label.id.rsplit_once('/') {
            Some((call, inner)) => calls.contains(call).then_some((node, inner)),
            None => is_top.then_some((node, label.id.as_str())),
        })
    }

    /// The same with the nodes of that file's own subtrees, as `call/node`.
    pub fn nodes_within<'a>(&'a self, name: &str) -> impl Iterator<Item = (u32, &'a str)> + use<'a, H> {
        self.nodes_from(name).flat_map(move |(node, own_id)| {
            let label = &self.labels[node as usize];
            let prefix = label.id.len() - own_id.len();
            let is_call = label.type_name == super::SUBTREE;
            let end = if is_call { self.nodes[node as usize].end } else { node + 1 };
            (node..end).map(move |node| (node, &self.labels[node as usize].id[prefix..]))
        })
    }

    /// The nodes that `name` may mean: the one with that id, or else each of that name inside a subtree.
    pub fn nodes_named(&self, name: &str) -> Vec<u32> {
        let inner = |node: &u32| {
            let id = &self.labels[*node as usize].id;
            id.strip_suffix(name).is_some_and(|call| call.ends_with('/'))
        };
        self.index_of(name)
            .map_or_else(|| (0..self.labels.len() as u32).filter(inner).collect(), |node| vec![node])
    }

    /// The node with this id.
    pub fn index_of(&self, id: &str) -> Option<u32> {
        self.labels.iter().position(|label| label.id.as_str() == id).map(|index| index as u32)
    }
}

impl<H: Host> fmt::Debug for Tree<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("name", self.name()).field("nodes", &self.nodes.len()).finish()
    }
}
