//! An emitter, which plays bursts of particles while it is on.

use serde::{Deserialize, Serialize};

use crate::{
    document::{FileKind, Shape, record},
    geometry::Point,
    id::Id,
    world::{
        Event, PropPlan,
        props::{
            kind::{Kind, KindInfo, SwitchedBy},
            linking::{Need, Source},
            rules::{LiveProp, interval_ticks},
            spawns::Spawns,
        },
    },
};

record! {
    pub(crate) struct EmitterFile: Record {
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Emitter {
    pub emitter: Id,
    /// In ticks. With 0 it acts once each time that it turns on.
    pub interval: u64,
}

impl Kind for Emitter {
    type File = EmitterFile;
    const INFO: KindInfo =
        KindInfo { can_be_switched: true, switched_by: SwitchedBy::Wiring, ..KindInfo::DEFAULT };

    fn read(file: EmitterFile, source: &mut dyn Source) -> Option<PropPlan> {
        source.need(Need::File { field: "emitter", kind: FileKind::Emitter, name: file.emitter.clone() });
        let emitter = Self { emitter: file.emitter, interval: interval_ticks(file.interval) };
        Some(PropPlan::new(emitter, file.id, file.at, file.on, file.color))
    }

    fn act(&self, prop: &mut LiveProp, _: &mut Spawns) {
        if prop.pulse(self.interval) {
            prop.events.push(Event::Emitted { emitter: self.emitter.clone(), at: prop.state().at });
        }
    }
}
