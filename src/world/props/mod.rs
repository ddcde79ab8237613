//! Doors, lights, items, pots and zones: what each is, and the state that it is in.

pub(super) mod crates;
pub(super) mod detection;
pub(super) mod devices;
pub(super) mod doorways;
pub(super) mod handling;
pub(super) mod stones;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Device, props::doorways::Occupancy};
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
    Device(Device),
    Pickup { ware: Id, count: u64 },
    Sign,
    Terminal { title: String, solved: String, puzzle: Arc<Crossword> },
}

/// What turns a zone, a plate or a tripwire on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Detects {
    Anyone,
    Body(u32),
    Team(u32),
    /// An item or a crate.
    Item(u32),
    Crates,
}

impl PropKind {
    /// The kinds that can be seen.
    pub const KEYWORDS: &[&str] =
        &["item", "door", "light", "breakable", "lever", "button", "crate", "alarm"];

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
            Self::Device(device) => device.keyword(),
        }
    }

    /// Whether circuits, trees and commands can turn it on and off.
    pub fn can_be_switched(&self) -> bool {
        match self {
            Self::Door { .. } | Self::Light(_) => true,
            Self::Device(device) => !device.is_sensor(),
            _ => false,
        }
    }

    /// What turns it on, if it is a zone, a plate or a tripwire.
    pub fn detects(&self) -> &[Detects] {
        match self {
            Self::Zone { detects, .. } => std::slice::from_ref(detects),
            Self::Device(device) => device.detects(),
            _ => &[],
        }
    }
}

impl PropPlan {
    pub fn door_shape(&self) -> Option<&Polygon> {
        if let PropKind::Door { shape, .. } = &self.kind { Some(shape) } else { None }
    }

    pub fn can_be_seen(&self) -> bool {
        self.has_place() && PropKind::KEYWORDS.contains(&self.kind.keyword())
    }

    pub fn has_place(&self) -> bool {
        !matches!(
            self.kind,
            PropKind::Light(Light::Directional { .. })
                | PropKind::Device(Device::Flag | Device::Message { .. })
        )
    }

    pub fn is_crate(&self) -> bool {
        matches!(self.kind, PropKind::Device(Device::Crate))
    }

    pub fn is_button(&self) -> bool {
        matches!(self.kind, PropKind::Device(Device::Button { .. }))
    }

    /// The part of the prop that someone at `from` looks at or reaches for.
    pub fn nearest_point(&self, prop: &Prop, from: Point) -> Point {
        self.door_shape().map_or(prop.at, |shape| shape.closest_point(from))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prop {
    pub at: Point,
    /// A door is open, a light shines, an item is carried, a pot is whole, a zone is occupied.
    pub on: bool,
    pub is_broken: bool,
    pub is_locked: bool,
    /// A circuit drives its `on`. Such a door cannot be moved by hand.
    pub is_wired: bool,
    /// A door that waits for its doorway to clear.
    pub is_closing: bool,
    pub carrier: Option<u32>,
    /// The tick on which `on` last changed.
    pub changed: Option<u64>,
    /// The tick on which it last turned on.
    pub rose: Option<u64>,
    /// The last tick on which a device was pressed, or did its work.
    pub active: Option<u64>,
    /// Where a crate was pushed from. Emptied within the step that fills it.
    pub pushed_from: Option<Point>,
}

/// Which doors block, by gate. It follows from the props, and is kept for the geometry's sake.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doors {
    pub closed: Gating,
    /// Closed, and locked or wired: what stops someone who can open doors.
    pub barred: Gating,
    /// `None` between steps.
    pub occupancy: Option<Occupancy>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gating {
    pub blocks: Vec<bool>,
    /// Equal for equal `blocks`, so that a path can tell whether it is stale.
    pub fingerprint: u64,
}

impl Gating {
    fn set(&mut self, gate: usize, blocks: bool) {
        if std::mem::replace(&mut self.blocks[gate], blocks) != blocks {
            self.fingerprint ^= crate::hash::of(&(gate as u64));
        }
    }
}

impl Doors {
    /// `doors` has the prop of each gate.
    pub fn new(doors: &[u32], props: &[Prop]) -> Self {
        let open = Gating { blocks: vec![false; doors.len()], fingerprint: 0 };
        let mut gatings = Self { closed: open.clone(), barred: open, occupancy: None };
        for (gate, &door) in doors.iter().enumerate() {
            gatings.note(gate, &props[door as usize]);
        }
        gatings
    }

    pub fn note(&mut self, gate: usize, door: &Prop) {
        self.closed.set(gate, !door.on);
        self.barred.set(gate, !door.on && (door.is_locked || door.is_wired));
    }
}
