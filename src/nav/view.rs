//! Finds what a point sees by following cones of sight from triangle to triangle.
//!
//! The work is in proportion to what is seen, not to the level. A cone never has zero width, so
//! none passes a seam. A corner exactly behind another is hidden, and is reached through that one.

use super::mesh::{Mesh, NONE, Spot, next_side, previous_side};
use crate::geometry::{Point, turn};

/// The directions between the rays from the eye through two points; less than a half turn.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    pub right: Point,
    pub left: Point,
}

impl Cone {
    pub(super) fn includes(&self, eye: Point, p: Point) -> bool {
        turn(eye, self.right, p) >= 0.0 && turn(eye, self.left, p) <= 0.0
    }
}

pub(super) enum Sight {
    Waypoint(u32),
    /// The part of a triangle within a cone, or all of it.
    Triangle(u32, Option<Cone>),
}

/// Reports what `eye` sees, some of it twice. Cones that are `unwanted` are not followed, nor
/// any through a triangle's side that `is_too_far`.
pub(super) fn look(
    mesh: &Mesh,
    eye: &Spot,
    unwanted: impl Fn(Cone) -> bool,
    is_too_far: impl Fn(Point, Point) -> bool,
    mut see: impl FnMut(Sight),
) {
    let mut pending: Vec<(u32, Cone)> = Vec::with_capacity(24);
    for &triangle in &eye.triangles {
        see(Sight::Triangle(triangle, None));
        for index in 3 * triangle..3 * triangle + 3 {
            let side = mesh.side(index);
            if side.waypoint != NONE {
                see(Sight::Waypoint(side.waypoint));
            }
            let cone = Cone { right: side.start, left: mesh.side(next_side(index)).start };
            if side.twin != NONE && turn(eye.at, cone.right, cone.left) > 0.0 {
                pending.push((side.twin, cone));
            }
        }
    }
    while let Some((mut entry, cone)) = pending.pop() {
        if entry == NONE || unwanted(cone) {
            continue;
        }
        while entry != NONE {
            let (right_exit, left_exit) = (mesh.side(next_side(entry)), mesh.side(previous_side(entry)));
            if is_too_far(mesh.side(entry).start, right_exit.start) {
                break;
            }
            see(Sight::Triangle(entry / 3, Some(cone)));
            let apex = left_exit.start;
            if turn(eye.at, cone.right, apex) <= 0.0 {
                entry = left_exit.twin;
            } else if turn(eye.at, cone.left, apex) >= 0.0 {
                entry = right_exit.twin;
            } else {
                if left_exit.waypoint != NONE {
                    see(Sight::Waypoint(left_exit.waypoint));
                }
                pending.push((right_exit.twin, Cone { left: apex, ..cone }));
                pending.push((left_exit.twin, Cone { right: apex, ..cone }));
                break;
            }
        }
    }
}
