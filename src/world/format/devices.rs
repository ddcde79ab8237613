//! The records of a level's circuits, and of the props that they are built from.

use std::collections::BTreeMap;

use super::Stop;
use crate::{
    document::{FileKind, Shape, limits, record},
    geometry::Point,
    id::Id,
};

const MOST_NAMES: usize = 10_000;

pub(super) fn several(item: Shape) -> Shape {
    Shape::Several { item: Box::new(item), max: MOST_NAMES }
}

record! {
    pub(crate) struct InstanceFile: Record {
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// The circuit.
        #[untyped = "followed in the document, which has the spans"]
        graph: _ as (Shape::Reference(FileKind::Circuit)),
        /// For each input, the signal or signals that turn it on.
        inputs: BTreeMap<Id, Vec<Id>> as (Shape::map(several(Shape::Text))) = {},
        /// For each output, the signal or signals that it drives.
        outputs: BTreeMap<Id, Vec<Id>> as (Shape::map(several(Shape::Text))) = {},
    }
}

record! {
    pub(crate) struct ButtonFile: Record {
        /// Where it is.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// How long it stays on after a press.
        hold: f64 as (Shape::SECONDS) = 0.5,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#e2574c",
    }
}

record! {
    pub(crate) struct LeverFile: Record {
        /// Where it is.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it is on at the start.
        on: bool = false,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#f2c66d",
    }
}

record! {
    pub(crate) struct PlateFile: Record {
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Its shape, as a rectangle.
        rect: Option<[f64; 4]> as (Shape::Rect),
        /// Its shape, as corners in either direction.
        polygon: Option<Vec<Point>> as (Shape::list(Shape::Point, 1_000)),
        /// Who can press it: bodies, teams, items, crates, or "crates" for any. Left out: any living body or crate.
        #[untyped = "looked up in the document, once the bodies are known"]
        detects: Option<_> as (several(Shape::Id)),
        /// How long it stays on after it is left.
        hold: f64 as (Shape::SECONDS) = 0,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#6fd3c0",
    }
}

record! {
    pub(crate) struct TripwireFile: Record {
        /// One end.
        from: Point,
        /// The other end.
        to: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Who can trip it: bodies, teams, items, crates, or "crates" for any. Left out: any living body or crate.
        #[untyped = "looked up in the document, once the bodies are known"]
        detects: Option<_> as (several(Shape::Id)),
        /// How long it stays on after it is left.
        hold: f64 as (Shape::SECONDS) = 0,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#e2574c",
    }
}

record! {
    pub(crate) struct CrateFile: Record {
        /// Where its middle is at the start.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// The length of a side.
        size: f64 as (Shape::metres(0.2, 8.0)) = 0.9,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#b98a55",
    }
}

record! {
    pub(crate) struct FlagFile: Record {
        /// Its name.
        id: Id,
        /// Whether it is on at the start.
        on: bool = false,
    }
}

record! {
    pub(crate) struct AlarmFile: Record {
        /// Where it hangs.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it rings at the start.
        on: bool = false,
        /// How far it is heard.
        radius: f64 as (Shape::metres(0.01, 1024.0)) = 25,
        /// The time between strokes. With 0 it rings once each time that it turns on.
        interval: f64 as (Shape::SECONDS) = 1,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#d9a441",
    }
}

record! {
    pub(crate) struct EmitterPropFile: Record {
        /// Where it plays.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// The name of the particle emitter that it plays.
        emitter: Id = "firework",
        /// Whether it is on at the start.
        on: bool = false,
        /// The time between bursts. With 0 it plays once each time that it turns on.
        interval: f64 as (Shape::SECONDS) = 0,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#b89cf0",
    }
}

record! {
    pub(crate) struct MessageFile: Record {
        /// What the player reads.
        text: String,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it is on at the start.
        on: bool = false,
        /// How long it shows after it turns on. With 0 it shows for as long as it is on.
        seconds: f64 as (Shape::SECONDS) = 4,
        /// The colour of its text.
        color: String as (Shape::Color) = "#f0e6cf",
    }
}

record! {
    pub(crate) struct SpawnerFile: Record {
        /// The middle of where agents appear.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// What its agents are.
        #[untyped = "followed in the document, which has the spans"]
        archetype: _ as (Shape::Reference(FileKind::Archetype)),
        /// Their mind. Left out: their archetype's.
        #[untyped = "followed in the document, which has the spans"]
        tree: Option<_> as (Shape::Reference(FileKind::Tree)),
        /// Whether it is on at the start.
        on: bool = false,
        /// How many appear at a time.
        count: usize as (Shape::Integer { min: 1, max: 1000 }) = 1,
        /// The time between spawnings. With 0 it spawns once each time that it turns on.
        interval: f64 as (Shape::SECONDS) = 0,
        /// It spawns no more while this many of their team are alive.
        most: usize as (Shape::Integer { min: 1, max: limits::AGENTS as u64 }) = 100,
        /// Their self.route.
        route: Vec<Stop> as (Shape::list(Stop::shape(), limits::VALUE_ITEMS)) = [],
        /// Its colour on screen.
        color: String as (Shape::Color) = "#b06cd9",
    }
}
