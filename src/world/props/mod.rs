//! Props and lights: the plan and the state that each has. What each kind is and does is in `kinds`.

pub(super) mod crates;
pub(super) mod detection;
mod dispatch;
pub(super) mod doorways;
pub(super) mod handling;
pub(super) mod kind;
pub(super) mod kinds;
pub(crate) mod linking;
pub(super) mod rules;
mod serial;
mod spawns;
pub(super) mod stones;

use std::sync::Arc;

use self::{
    doorways::Occupancy,
    kind::{Footprint, Mobility},
    kinds::PropKind,
};
use crate::{
    geometry::{Point, Polygon},
    id::Id,
    world::format::{PropLook, Sprite},
};

/// The size of a lamp or an item, in metres.
const SMALL_PROP: f64 = 0.3;

/// What never changes about a prop.
#[derive(Clone, Debug)]
pub(crate) struct PropPlan {
    pub id: Id,
    pub kind: PropKind,
    pub radius: f64,
    pub is_breakable: bool,
    pub color: String,
    pub look: Option<PropLook>,
    pub image: Option<Arc<Sprite>>,
    pub tags: Vec<Id>,
    pub start: Prop,
}

/// What turns a zone, a plate or a tripwire on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Detects {
    Anyone,
    Body(u32),
    Team(u32),
    /// An index into the rules' tags.
    Tag(u32),
    /// An item or a crate.
    Item(u32),
    Crates,
}

impl Detects {
    /// Any living body or crate.
    pub const ANY_WEIGHT: [Self; 2] = [Self::Anyone, Self::Crates];
}

impl PropPlan {
    /// A small prop that no stone breaks. With no `id`, the linker makes one.
    fn new(kind: impl Into<PropKind>, id: Option<Id>, at: Point, on: bool, color: String) -> Self {
        let start = Prop { at, on, ..Prop::default() };
        Self {
            id: id.unwrap_or_default(),
            kind: kind.into(),
            radius: SMALL_PROP,
            is_breakable: false,
            color,
            look: None,
            image: None,
            tags: Vec::new(),
            start,
        }
    }

    /// Its id, as words for the player.
    pub fn spoken_name(&self) -> String {
        self.id.replace(['_', '-'], " ")
    }

    #[inline]
    pub fn door_shape(&self) -> Option<&Polygon> {
        if self.kind.info().is_door
            && let Footprint::Area(shape) = self.kind.footprint()
        {
            Some(shape)
        } else {
            None
        }
    }

    #[inline]
    pub fn can_be_seen(&self) -> bool {
        self.kind.info().is_visible && self.has_place()
    }

    pub fn has_place(&self) -> bool {
        !matches!(self.kind.footprint(), Footprint::Nowhere)
    }

    pub fn is_item(&self) -> bool {
        self.kind.info().mobility == Mobility::Carried
    }

    pub fn is_crate(&self) -> bool {
        self.kind.info().mobility == Mobility::Pushed
    }

    pub fn can_move(&self) -> bool {
        self.kind.info().mobility != Mobility::Fixed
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
    /// Such a prop lies far outside the level, where nothing meets it.
    pub is_removed: bool,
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
