//! A crate, which bodies push about and a circuit can put back.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    expr::ValueType,
    geometry::Point,
    id::Id,
    world::{
        PropPlan,
        props::{
            kind::{Kind, KindInfo, Mobility, PropPin},
            linking::Source,
            rules::LiveProp,
        },
    },
};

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Crate;

const RESET: PropPin = PropPin {
    name: "reset",
    value_type: ValueType::Bool,
    read: |_, _| false.into(),
    drive: Some(reset),
    follows_on: false,
};

fn reset(prop: &mut LiveProp, on: bool) {
    if on {
        prop.stage.move_prop(prop.index, prop.plan().start.at);
    }
}

impl Kind for Crate {
    type File = CrateFile;
    const INFO: KindInfo =
        KindInfo { is_visible: true, mobility: Mobility::Pushed, pins: &[RESET], ..KindInfo::DEFAULT };

    fn read(file: CrateFile, _: &mut dyn Source) -> Option<PropPlan> {
        Some(PropPlan { radius: file.size / 2.0, ..PropPlan::new(Self, file.id, file.at, false, file.color) })
    }
}
