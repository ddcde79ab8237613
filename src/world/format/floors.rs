//! The record of a floor.

use serde::{Deserialize, Serialize};

use crate::document::{Shape, record};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Surface {
    Tatami,
    Boards,
    Gravel,
    Paving,
    Moss,
}

record! {
    /// For the eye, and for the sound of footsteps. Agents hear no difference.
    #[derive(Serialize)]
    pub(crate) struct Floor: Record {
        /// Where it lies.
        rect: [f64; 4] as (Shape::Rect),
        /// What it looks like.
        surface: Surface as (Shape::Keyword(&["tatami", "boards", "gravel", "paving", "moss"])),
    }
}
