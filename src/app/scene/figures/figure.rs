//! What is known of a body as it is drawn on this frame.

use super::pose::Pose;
use crate::{geometry::Point, world::Body};

/// How far below its body's centre a figure stands, in radii.
const FEET: f64 = 0.55;

/// A body that is more than a speck.
pub(super) struct Figure<'a> {
    pub index: u32,
    pub body: &'a Body,
    pub at: Point,
    /// From 1 to 3: a pawn, a doll, or a doll with eyes.
    pub detail: usize,
    pub is_player: bool,
    pub is_friend: bool,
    pub pose: Pose,
}

impl Figure<'_> {
    pub fn feet(&self) -> Point {
        self.at + Point::Y * FEET * self.body.radius()
    }
}
