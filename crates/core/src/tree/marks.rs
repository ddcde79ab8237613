//! A word that a parent keeps on each child, such as when a state was entered. Unlike the parent's own memory, it
//! follows the child through edits, and outlasts the parent's runs.

use super::{Host, Tick, compiled::Node};

impl<H: Host> Node<H> {
    /// Where its mark is in a task, if its parent is [marking](super::NodeInfo::marking_children).
    #[inline]
    pub(super) fn mark_word(&self) -> usize {
        self.memory as usize - 1
    }
}

/// These take a node's index in the tree, as a state machine reaches below its own children.
impl<H: Host> Tick<'_, H> {
    #[inline]
    pub(super) fn mark(&self, node: u32) -> u64 {
        self.words[self.tree.nodes[node as usize].mark_word()]
    }

    #[inline]
    pub(super) fn set_mark(&mut self, node: u32, mark: u64) {
        self.words[self.tree.nodes[node as usize].mark_word()] = mark;
    }
}
