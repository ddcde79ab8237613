//! Bodies, props or sounds indexed by team and then by place, for senses that reach far.

use std::collections::BTreeMap;

use crate::{
    geometry::{BoxTree, Rect},
    world::Rules,
};

/// Covers the rounding in a distance to a box, in metres.
pub(super) const ROUNDING: f64 = 1e-6;

/// A set of teams. Past the first [`Self::BITS`] they share bits, so a set may hold more than was put in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Teams(u32);

impl Teams {
    const BITS: u32 = 31;
    /// Of what belongs to no team, and is a foe to all.
    pub const NOBODY: Self = Self(1 << Self::BITS);
    pub const ALL: Self = Self(u32::MAX);

    pub fn of(team: u32) -> Self {
        Self(1 << (team % Self::BITS))
    }

    pub fn friends_of(team: u32, rules: &Rules) -> Self {
        let allies = rules.allies.range((team, 0)..=(team, u32::MAX));
        Self(allies.fold(Self::of(team).0, |bits, &(_, ally)| bits | Self::of(ally).0))
    }

    pub fn foes_of(team: u32, rules: &Rules) -> Self {
        if rules.teams.len() > Self::BITS as usize {
            Self::ALL
        } else {
            Self(!Self::friends_of(team, rules).0)
        }
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Things that a search can pass over all at once, for what they have in common.
pub(super) struct Group<Key> {
    pub key: Key,
    /// The index of each of the tree's items.
    pub members: Vec<u32>,
    pub tree: BoxTree,
}

impl<Key: Ord> Group<Key> {
    pub fn all(things: impl Iterator<Item = (Key, u32, Rect)>) -> Vec<Self> {
        let mut sorted: BTreeMap<Key, (Vec<u32>, Vec<Rect>)> = BTreeMap::new();
        for (key, index, bounds) in things {
            let (members, boxes) = sorted.entry(key).or_default();
            members.push(index);
            boxes.push(bounds);
        }
        sorted
            .into_iter()
            .map(|(key, (members, boxes))| Self { key, members, tree: BoxTree::new(boxes) })
            .collect()
    }
}
