//! A tripwire, which is on while something touches it, and for a while after.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    geometry::{Point, Segment},
    id::Id,
    world::{
        Detects, PropPlan,
        format::several,
        props::{
            detection::{Field, Traffic},
            kind::{Footprint, Kind, KindInfo, SwitchSound, SwitchedBy},
            linking::{Names, Source},
            rules::LiveProp,
        },
        ticks_in,
    },
};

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tripwire {
    pub ends: [Point; 2],
    pub detects: Vec<Detects>,
    /// In ticks.
    pub hold: u64,
}

impl Tripwire {
    fn line(&self) -> Segment {
        let [a, b] = self.ends;
        Segment { a, b }
    }
}

impl Kind for Tripwire {
    type File = TripwireFile;
    const INFO: KindInfo = KindInfo {
        switched_by: SwitchedBy::Detection,
        switch_sound: Some(SwitchSound::Tripwire),
        ..KindInfo::DEFAULT
    };

    fn read(file: TripwireFile, source: &mut dyn Source) -> Option<PropPlan> {
        let TripwireFile { from, to, id, hold, color } = file;
        if from == to {
            source.error("to", "this tripwire has no length", "move one of its ends");
        }
        let wire = Self { ends: [from, to], detects: Detects::ANY_WEIGHT.to_vec(), hold: ticks_in(hold) };
        let plan = PropPlan::new(wire, id, from.midpoint(to), false, color);
        Some(PropPlan { radius: from.distance(to) / 2.0, ..plan })
    }

    fn resolve(&mut self, names: &mut dyn Names) {
        if let Some(detects) = names.detected("detects") {
            self.detects = detects;
        }
    }

    fn sense(&self, wire: &mut LiveProp, traffic: &Traffic) {
        wire.hold(wire.stage.feels(&Field::Wire(self.line()), &self.detects, traffic), self.hold);
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::Line(self.line())
    }

    fn detects(&self) -> &[Detects] {
        &self.detects
    }
}
