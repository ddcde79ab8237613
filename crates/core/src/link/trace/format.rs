//! The entries of a trace, which are the same on a socket and in a file. Each is encoded with postcard.

use std::{ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    expr::Value,
    geometry::Point,
    id::Id,
    tree::{Host, TaskOutline, TreeOutline},
};

/// Of trace files, and of the traces that programs send.
pub const TRACE_VERSION: u32 = 1;

/// Bytes. A larger entry is left out.
pub(super) const LARGEST_ENTRY: usize = 15 << 20;
/// Bytes of trees that a reader holds before it is told to forget them.
pub(super) const TREE_BYTES: usize = 4 << 20;
/// The timeline draws ticks as `f64`.
pub const LATEST_TICK: u64 = 1 << 53;
/// Ticks in a second.
pub const RATES: RangeInclusive<f64> = 1e-3..=1e6;

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Entry {
    /// Comes before the first frame that uses this number.
    Tree(u64, TreeOutline),
    /// Any tree that is used again will be given again.
    ForgetTrees,
    Frame(Frame),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Frame {
    pub tick: u64,
    pub kind: FrameKind,
    /// Any other agent is as it was.
    pub agents: Vec<Record>,
    /// Those that have left the world, or are no longer traced.
    pub gone: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FrameKind {
    /// The step that led to its tick.
    Step,
    /// How agents stand between two steps, as the editor has just come to look at them.
    Look,
    /// The same after an edit, with the agent, the key and the value if it set one.
    Edit(Option<(Id, Id, Value)>),
}

/// One agent in one frame. Its parts stay encoded until they are looked at, which most never are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub id: Id,
    pub tree: u64,
    /// A [`State`].
    pub state: Bytes,
    /// A list of `TreeEvent`s.
    pub events: Bytes,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct State {
    pub task: TaskOutline,
    pub host: Recorded,
}

/// What an agent's host said of itself after a tick. It stands in for that host.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Recorded {
    pub keys: Vec<Value>,
    pub shared: Vec<(Id, Value)>,
    /// Of the entities that its leaves were given, those whose places it knew.
    pub places: Vec<(Id, Point)>,
}

impl Host for Recorded {
    type World = ();

    fn read_added_key(&self, _: &(), index: usize) -> Value {
        self.keys.get(index).cloned().unwrap_or_default()
    }

    fn read_shared(&self, _: &(), key: &Id) -> Value {
        self.shared.iter().find(|(known, _)| known == key).map(|(_, value)| value.clone()).unwrap_or_default()
    }

    fn locate(&self, _: &(), entity: &Id) -> Option<Point> {
        self.places.iter().find(|(known, _)| known == entity).map(|&(_, place)| place)
    }
}

/// Copied whole, where serde would go through a `Vec<u8>` a byte at a time.
#[derive(Clone, Debug)]
pub(super) struct Bytes(pub Arc<[u8]>);

impl Bytes {
    pub fn of(value: &(impl Serialize + ?Sized)) -> Self {
        let encoded = postcard::to_extend(value, Vec::with_capacity(1024));
        Self(encoded.expect("a trace has only sequences of known length").into())
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(from).map(|bytes| Self(bytes.into()))
    }
}
