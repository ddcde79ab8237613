//! What is known of a body as it is drawn on this frame.

use super::pose::Pose;
use crate::{
    geometry::Point,
    world::{
        Body,
        format::{Depth, Look},
    },
};

/// How far below its body's centre a figure stands, in radii.
const FEET: f64 = 0.55;

/// A body that is more than a speck.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    pub index: u32,
    pub body: &'a Body,
    /// Never the default. A body with an image has the marker's.
    pub look: Look,
    pub at: Point,
    /// From 1 to 3: a pawn, a doll, or a doll with eyes.
    pub detail: usize,
    pub is_player: bool,
    pub is_friend: bool,
    pub is_neutral: bool,
    pub pose: Pose,
}

impl Figure<'_> {
    /// What lies on the ground is drawn under what stands.
    pub fn depth(&self) -> Depth {
        let traits = &self.body.traits;
        let is_flat =
            matches!(self.look, Look::Disc | Look::Square | Look::Triangle | Look::Diamond | Look::Grass);
        if !self.body.is_alive() || (is_flat && !traits.solid) {
            return Depth::Ground;
        }
        traits.image.as_ref().and_then(|sprite| sprite.layer).unwrap_or(Depth::Standing)
    }

    pub fn feet(&self) -> Point {
        self.at + Point::Y * FEET * self.body.radius()
    }
}
