//! A pot for a stone to break, which is on while it is whole.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, limits, record},
    geometry::Point,
    id::Id,
    world::{
        PropPlan,
        props::{
            kind::{Kind, KindInfo},
            linking::Source,
        },
    },
};

record! {
    pub(crate) struct BreakableFile: Record {
        /// Where it stands.
        at: Point,
        /// Its size, to a stone and to the eye.
        radius: f64 as (Shape::metres(0.05, limits::BODY_RADIUS)) = 0.3,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#a9714b",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Breakable;

impl Kind for Breakable {
    type File = BreakableFile;
    const INFO: KindInfo = KindInfo { is_visible: true, ..KindInfo::DEFAULT };

    fn read(file: BreakableFile, _: &mut dyn Source) -> Option<PropPlan> {
        let plan = PropPlan::new(Self, file.id, file.at, true, file.color);
        Some(PropPlan { radius: file.radius, is_breakable: true, ..plan })
    }
}
