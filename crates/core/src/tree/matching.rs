//! Finds which nodes of an edited tree continue which of the old one.

use std::collections::{HashMap, VecDeque};

use super::{Host, Tree};

/// Nodes correspond by id. Generated ids shift when a node is inserted in a text editor, so those
/// are matched within their parent first: by parameters, and then by type alone.
pub(super) fn match_nodes<H: Host>(old: &Tree<H>, new: &Tree<H>) -> Vec<Option<u32>> {
    let by_id: HashMap<&str, u32> = old.labels.iter().map(|label| label.id.as_str()).zip(0..).collect();
    let mut matcher =
        Matcher { old, new, origins: vec![None; new.nodes.len()], taken: vec![false; old.nodes.len()] };
    for (label, node) in new.labels.iter().zip(0..) {
        let is_named =
            |&&origin: &&u32| !(label.id_is_generated && old.labels[origin as usize].id_is_generated);
        if let Some(&origin) = by_id.get(label.id.as_str()).filter(is_named) {
            matcher.pair(node, origin);
        }
    }
    matcher.pair_siblings(&[0], &[0]);
    for (label, node) in new.labels.iter().zip(0..) {
        let is_alike = |&&origin: &&u32| old.labels[origin as usize].signature == label.signature;
        if let Some(&origin) = by_id.get(label.id.as_str()).filter(is_alike) {
            matcher.pair(node, origin);
        }
        if let Some(origin) = matcher.origins[node as usize] {
            matcher.pair_siblings(new.children_of(node), old.children_of(origin));
        }
    }
    matcher.origins
}

struct Matcher<'a, H: Host> {
    old: &'a Tree<H>,
    new: &'a Tree<H>,
    origins: Vec<Option<u32>>,
    taken: Vec<bool>,
}

impl<H: Host> Matcher<'_, H> {
    /// Does nothing if either is spoken for, or they differ in type.
    fn pair(&mut self, node: u32, origin: u32) {
        let (to, from) = (&self.new.labels[node as usize], &self.old.labels[origin as usize]);
        let is_free = self.origins[node as usize].is_none() && !self.taken[origin as usize];
        let own_words = |tree: &Tree<H>, node: u32| {
            tree.labels[node as usize].memory_words - usize::from(tree.nodes[node as usize].has_dice)
        };
        if is_free
            && to.type_name == from.type_name
            && own_words(self.new, node) == own_words(self.old, origin)
        {
            self.origins[node as usize] = Some(origin);
            self.taken[origin as usize] = true;
        }
    }

    fn pair_siblings(&mut self, nodes: &[u32], origins: &[u32]) {
        let (old, new) = (self.old, self.new);
        for by_parameters in [true, false] {
            let likeness = |tree: &Tree<H>, node: u32| {
                let label = &tree.labels[node as usize];
                (label.type_name, by_parameters.then_some(label.signature))
            };
            // A node whose id was renamed is still the same node if all else about it is.
            let may_match =
                |tree: &Tree<H>, node: u32| by_parameters || tree.labels[node as usize].id_is_generated;
            let mut free: HashMap<_, VecDeque<u32>> = HashMap::new();
            for &origin in
                origins.iter().filter(|&&origin| !self.taken[origin as usize] && may_match(old, origin))
            {
                free.entry(likeness(old, origin)).or_default().push_back(origin);
            }
            for &node in nodes {
                if self.origins[node as usize].is_none()
                    && may_match(new, node)
                    && let Some(origin) = free.get_mut(&likeness(new, node)).and_then(VecDeque::pop_front)
                {
                    self.pair(node, origin);
                }
            }
        }
    }
}
