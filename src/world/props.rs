//! Doors, lights, items, pots and zones: what each is, and the state that it is in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    crossword::Crossword,
    geometry::{Point, Polygon},
    id::Id,
    sense::Light,
};

/// The size of a lamp or an item, in metres.
pub(crate) const SMALL_PROP: f64 = 0.3;

/// What never changes about a prop.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PropPlan {
    pub id: Id,
    pub kind: PropKind,
    pub radius: f64,
    pub is_breakable: bool,
    pub color: String,
    pub start: Prop,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum PropKind {
    Door { shape: Polygon, key: Option<Id> },
    Light(Light),
    Item { glows: bool },
    Breakable,
    Zone { shape: Polygon, detects: Detects, label: Option<String> },
    Pickup { ware: Id, count: u64 },
    Sign,
    Terminal { title: String, puzzle: Arc<Crossword> },
}

/// What turns a zone on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Detects {
    Anyone,
    Body(u32),
    Team(u32),
    Item(u32),
}

impl PropKind {
    /// The kinds that can be seen.
    pub const KEYWORDS: &[&str] = &["item", "door", "light", "breakable"];

    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Door { .. } => "door",
            Self::Light(_) => "light",
            Self::Item { .. } => "item",
            Self::Breakable => "breakable",
            Self::Zone { .. } => "zone",
            Self::Pickup { .. } => "pickup",
            Self::Sign => "sign",
            Self::Terminal { .. } => "terminal",
        }
    }
}

impl PropPlan {
    pub fn door_shape(&self) -> Option<&Polygon> {
        if let PropKind::Door { shape, .. } = &self.kind { Some(shape) } else { None }
    }

    pub fn can_be_seen(&self) -> bool {
        !matches!(
            self.kind,
            PropKind::Zone { .. }
                | PropKind::Light(Light::Directional { .. })
                | PropKind::Pickup { .. }
                | PropKind::Sign
                | PropKind::Terminal { .. }
        )
    }

    /// The part of the prop that someone at `from` looks at or reaches for.
    pub fn nearest_point(&self, prop: &Prop, from: Point) -> Point {
        self.door_shape().map_or(prop.at, |shape| shape.closest_point(from))
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Prop {
    pub at: Point,
    /// A door is open, a light shines, an item is carried, a pot is whole, a zone is occupied.
    pub on: bool,
    pub is_broken: bool,
    pub is_locked: bool,
    /// A door that waits for its doorway to clear.
    pub is_closing: bool,
    pub carrier: Option<u32>,
    /// The tick on which `on` last changed.
    pub changed: Option<u64>,
}

/// Which doors block, by gate. It follows from the props, and is kept for the geometry's sake.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doors {
    pub closed: Gating,
    /// Closed and locked: what stops someone who can open doors.
    pub barred: Gating,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gating {
    pub blocks: Vec<bool>,
    /// Equal for equal `blocks`, so that a path can tell whether it is stale.
    pub fingerprint: u64,
}

impl Doors {
    /// `doors` has the prop of each gate.
    pub fn new(doors: &[u32], props: &[Prop]) -> Self {
        let gating = |blocks: fn(&Prop) -> bool| {
            let blocks: Vec<bool> = doors.iter().map(|&door| blocks(&props[door as usize])).collect();
            Gating { fingerprint: crate::hash::of(&blocks), blocks }
        };
        Self { closed: gating(|door| !door.on), barred: gating(|door| !door.on && door.is_locked) }
    }
}
