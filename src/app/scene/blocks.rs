//! The blocks and little roofs that props and structures are built from.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, faded, shaded},
    palette::INK,
};
use crate::geometry::{Point, Rect};

/// An upright oblong with an inked edge, darker towards the ground.
pub(super) fn block(batch: &mut Batch, at: Point, half: Point, color: Color) {
    let rect = Rect { min: at - half, max: at + half };
    batch.smooth(&rect.grown(0.025).corners(), INK);
    batch.fan(rect.corners().into_iter().zip([1.1, 0.95, 0.7, 0.85].map(|light| shaded(color, light))));
}

/// A small roof with upturned corners, from the middle of its eaves. `size` is its half-width and height.
pub(super) fn eaves(batch: &mut Batch, at: Point, size: Point, color: Color) {
    const EDGE: [[f64; 2]; 6] =
        [[0.0, -1.0], [0.18, -0.92], [0.5, -0.45], [1.0, -0.24], [0.72, 0.0], [0.0, 0.06]];
    let half = |side: f64| EDGE.map(|[x, y]| at + Point::new(x * side, y) * size);
    for corners in [half(-1.0), half(1.0)] {
        for pair in corners.windows(2) {
            batch.stroke(pair[0], pair[1], 0.07, INK);
        }
    }
    for (side, light) in [(-1.0, 1.15), (1.0, 0.8)] {
        let corners = half(side);
        batch.flat([2, 3, 4, 5, 0, 1].map(|corner| corners[corner]), shaded(color, light));
        for pair in corners[3..].windows(2) {
            batch.stroke(pair[0], pair[1], 0.035, shaded(color, 1.4 * light));
        }
        for rib in [0.25, 0.5, 0.75] {
            batch.line(
                corners[0].lerp(corners[1], rib),
                corners[5].lerp(corners[4], rib),
                0.02,
                faded(INK, 0.4),
            );
        }
    }
}
