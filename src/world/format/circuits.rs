//! The record of a circuit that runs in a level.

use std::collections::BTreeMap;

use super::several;
use crate::{
    document::{FileKind, Shape, record},
    id::Id,
};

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
