//! The settings of squads, of the player's minions, of waves and of scattered agents.

use serde::Serialize;

use super::{Stop, inherited_fields};
use crate::{
    document::{Described, FileKind, Shape, limits, record},
    geometry::Point,
    id::Id,
};

/// Each type of minion has this many groups, numbered from 1.
pub(crate) const GROUPS: u8 = 10;
const GOLD: Shape = Shape::number(0.0, 1e9, "");
const COUNT: Shape = Shape::Integer { min: 1, max: 1000 };

record! {
    #[derive(Serialize)]
    pub(crate) struct SquadSettings: Record {
        /// Only those of one kind join each other.
        kind: Option<Id>,
        /// The most members that its squad may have.
        size: usize as (COUNT) = 9,
        /// Two squads become one when their leaders are this near, with no wall between.
        join: f64 as (Shape::metres(0.0, 64.0)) = 6,
        /// A member this far from its leader leaves the squad.
        leave: f64 as (Shape::metres(0.0, limits::EXTENT)) = 16,
        /// The squad's detection radius, which trees read as squad.radius.
        detection: f64 as (Shape::metres(0.0, limits::EXTENT)) = 7,
        /// The distance between neighbours in its formation.
        spacing: f64 as (Shape::metres(0.1, 64.0)) = 1.4,
    }
}

record! {
    pub(crate) struct MinionsFile: Record {
        /// The player's gold at the start.
        gold: f64 as (GOLD) = 100,
        /// Gold gained each second.
        income: f64 as (GOLD) = 0,
        /// Gold gained when a hostile agent dies.
        bounty: f64 as (GOLD) = 0,
        /// How far from the player minions can be spawned.
        range: f64 as (Shape::metres(0.0, limits::EXTENT)) = 8,
        /// The most minions that may be alive at once.
        most: usize as (Shape::Integer { min: 1, max: limits::AGENTS as u64 }) = 60,
        /// The types of minion, in the order that Q and E step through.
        #[untyped = "each is typed apart, after its archetype is merged in"]
        types: _ as (Shape::each(with_inherited(&MinionTypeFile::shape()), 8)),
    }
}

record! {
    /// The rest of its fields are those of an archetype.
    pub(crate) struct MinionTypeFile: Record {
        /// Its name in the HUD and in recorded input.
        id: Id,
        /// Where it takes its defaults from.
        #[untyped = "followed in the document, which has the spans"]
        archetype: Option<_> as (Shape::Reference(FileKind::Archetype)),
        /// The gold that one click costs.
        cost: f64 as (GOLD) = 0,
        /// How many one click spawns.
        count: usize as (COUNT) = 1,
    }
}

record! {
    pub(crate) struct WaveFile: Record {
        /// When it comes, counted from the start of the level.
        time: f64 as (Shape::SECONDS),
        /// A few words that announce it.
        label: Option<String>,
        /// Who comes.
        #[untyped = "each is typed apart, after its archetype is merged in"]
        parties: _ as (Shape::each(with_inherited(&PartyFile::shape()), 256)),
    }
}

record! {
    /// The rest of its fields are those of an archetype.
    pub(crate) struct PartyFile: Record {
        /// Where its members take their defaults from.
        #[untyped = "followed in the document, which has the spans"]
        archetype: Option<_> as (Shape::Reference(FileKind::Archetype)),
        /// How many come.
        count: usize as (COUNT) = 1,
        /// The middle of where they appear.
        at: Point,
        /// The id of an agent that sends them. Once it is dead, they do not come.
        sender: Option<Id>,
        /// Their self.route.
        route: Vec<Stop> as (Shape::list(Stop::shape(), limits::VALUE_ITEMS)) = [],
    }
}

record! {
    /// The rest of its fields are those of an archetype.
    pub(crate) struct ScatterFile: Record {
        /// Its agents are called this, with a number. Left out: its archetype's name.
        name: Option<Id>,
        /// Where its agents take their defaults from.
        #[untyped = "followed in the document, which has the spans"]
        archetype: Option<_> as (Shape::Reference(FileKind::Archetype)),
        /// How many there are.
        count: usize as (Shape::Integer { min: 1, max: limits::AGENTS as u64 }),
        /// Where they start. Left out: anywhere in the level.
        rect: Option<[f64; 4]> as (Shape::Rect),
    }
}

pub(super) fn scatter_shape() -> Shape {
    with_inherited(&ScatterFile::shape())
}

fn with_inherited(own: &Shape) -> Shape {
    Shape::Record(own.fields().iter().cloned().chain(inherited_fields()).collect())
}
