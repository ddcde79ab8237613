//! The record of a floor.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Sprite;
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
        /// What it sounds like, and what it looks like unless it has a colour or an image.
        surface: Option<Surface> as (Shape::Keyword(&["tatami", "boards", "gravel", "paving", "moss"])),
        /// A plain colour.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<String> as (Shape::Color),
        /// An image that is repeated over it, from its top left corner.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        image: Option<Arc<Sprite>> as (Sprite::shape()),
    }
}
