//! A sign, which is there for a dialogue to be with.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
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
    pub(crate) struct SignFile: Record {
        /// Where it stands.
        at: Point,
        /// Its name, which a dialogue gives as its "with".
        id: Id,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#d9cba8",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sign;

impl Kind for Sign {
    type File = SignFile;
    const INFO: KindInfo = KindInfo { talk: Some("look at"), ..KindInfo::DEFAULT };

    fn read(file: SignFile, _: &mut dyn Source) -> Option<PropPlan> {
        Some(PropPlan::new(Self, Some(file.id), file.at, false, file.color))
    }
}
