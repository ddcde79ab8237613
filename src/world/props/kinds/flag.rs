//! A flag: a signal with no place, for circuits, trees and dialogues to set and read.

use serde::{Deserialize, Serialize};

use crate::{
    document::record,
    geometry::Point,
    id::Id,
    world::{
        PropPlan,
        props::{
            kind::{Footprint, Kind, KindInfo, SwitchedBy},
            linking::Source,
        },
    },
};

record! {
    pub(crate) struct FlagFile: Record {
        /// Its name.
        id: Id,
        /// Whether it is on at the start.
        on: bool = false,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Flag;

impl Kind for Flag {
    type File = FlagFile;
    const INFO: KindInfo =
        KindInfo { can_be_switched: true, switched_by: SwitchedBy::Wiring, ..KindInfo::DEFAULT };

    fn read(file: FlagFile, _: &mut dyn Source) -> Option<PropPlan> {
        Some(PropPlan::new(Self, Some(file.id), Point::ZERO, file.on, String::new()))
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::Nowhere
    }
}
