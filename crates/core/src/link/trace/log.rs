//! The newest frames that fit a budget, and a place among them to read on from.

use std::{
    collections::{HashSet, VecDeque},
    sync::Arc,
};

use super::format::{Bytes, Entry, LARGEST_ENTRY, TREE_BYTES};

const USUAL_BUDGET: usize = 32 << 20;
/// About what the allocator and the lists spend on each frame or tree.
const OVERHEAD: usize = 128;

/// An encoded [`Entry::Tree`].
#[derive(Debug)]
pub(super) struct TreeEntry {
    pub number: u64,
    pub bytes: Bytes,
}

#[derive(Debug)]
struct Kept {
    frame: Bytes,
    trees: Vec<Arc<TreeEntry>>,
    /// With the trees that the frame before it lacks.
    weight: usize,
}

#[derive(Debug)]
pub struct Log {
    frames: VecDeque<Kept>,
    /// How many earlier ones there have been.
    dropped: u64,
    bytes: usize,
    pub budget: usize,
}

impl Default for Log {
    fn default() -> Self {
        Self { frames: VecDeque::new(), dropped: 0, bytes: 0, budget: USUAL_BUDGET }
    }
}

impl Log {
    pub(super) fn push(&mut self, frame: Bytes, trees: Vec<Arc<TreeEntry>>) {
        let tree_bytes = |tree: &Arc<TreeEntry>| tree.bytes.0.len() + OVERHEAD;
        if frame.0.len() > LARGEST_ENTRY || trees.iter().map(tree_bytes).sum::<usize>() > LARGEST_ENTRY {
            return;
        }
        let before = self.frames.back().map_or(&[][..], |last| &last.trees);
        let new = trees.iter().filter(|tree| before.iter().all(|old| old.number != tree.number));
        let weight = frame.0.len() + OVERHEAD + new.map(tree_bytes).sum::<usize>();
        self.bytes += weight;
        self.frames.push_back(Kept { frame, trees, weight });
        while self.bytes > self.budget && self.frames.len() > 1 {
            self.bytes -= self.frames.pop_front().map_or(0, |oldest| oldest.weight);
            self.dropped += 1;
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// One reader's place in a log. It starts at the oldest frame, and skips what was dropped before it got there.
#[derive(Debug, Default)]
pub struct Cursor {
    next: u64,
    /// The trees that the reader has.
    known: HashSet<u64>,
    known_bytes: usize,
}

impl Cursor {
    /// Gives `take` the entries that come next, until they make `most` bytes or there are no more.
    pub fn read(&mut self, log: &Log, most: usize, mut take: impl FnMut(&[u8])) {
        self.next = self.next.max(log.dropped);
        let mut given = 0;
        while let Some(kept) = log.frames.get((self.next - log.dropped) as usize).filter(|_| given < most) {
            if self.known_bytes > TREE_BYTES
                && kept.trees.iter().any(|tree| !self.known.contains(&tree.number))
            {
                take(&Bytes::of(&Entry::ForgetTrees).0);
                self.known.clear();
                self.known_bytes = 0;
            }
            for tree in &kept.trees {
                if self.known.insert(tree.number) {
                    take(&tree.bytes.0);
                    self.known_bytes += tree.bytes.0.len();
                    given += tree.bytes.0.len();
                }
            }
            take(&kept.frame.0);
            given += kept.frame.0.len();
            self.next += 1;
        }
    }
}
