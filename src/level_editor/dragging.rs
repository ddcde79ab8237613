//! How a drag moves or stretches a wall, or anything else with an area. The Level and Tools tabs both go by this.

use super::reshape;
use crate::{
    document::Json,
    geometry::{Point, Rect},
};

/// Half of a side must be this long on the screen, with the handles' standoff, to leave room between them.
const ROOM: f64 = 11.0;
/// The least side that a drag leaves, in metres, however finely it snaps.
const LEAST_SIDE: f64 = 0.1;

pub fn snapped(point: Point, step: f64) -> Point {
    (point / step).round() * step
}

/// The handles on a box, each with its place. A handle is a corner or a side: on each axis -1, 0 or 1.
/// `scale` is in screen points a metre, and the handles stand `standoff` points outside the box.
pub fn side_handles(
    Rect { min, max }: Rect,
    scale: f64,
    standoff: f64,
) -> impl Iterator<Item = (Point, Point)> {
    let (centre, half) = (min.midpoint(max), (max - min) / 2.0 + standoff / scale);
    let is_long = (half * scale).cmpgt(Point::splat(ROOM));
    // Those that stand on a small box would cover it, and leave nothing to move it by.
    let fits = move |side: &Point| match (side.x != 0.0, side.y != 0.0) {
        (true, true) => standoff > 0.0 || is_long.any() || *side == Point::ONE,
        (true, false) => is_long.y && (standoff > 0.0 || is_long.x),
        (false, true) => is_long.x && (standoff > 0.0 || is_long.y),
        (false, false) => false,
    };
    let sides = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| Point::new(x, y)));
    sides.filter(fits).map(move |side| (side, centre + side * half))
}

/// A drag so far, in metres. It is always applied to the thing as it was at the press.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub from: Point,
    pub to: Point,
    /// What places snap to.
    pub step: f64,
}

impl Stroke {
    pub fn offset(self) -> Point {
        snapped(self.to - self.from, self.step)
    }

    /// Without `with_route`, only the stops that it stands on go along.
    pub fn carry(self, json: &mut Json, with_route: bool) {
        reshape::shift(json, self.offset(), with_route);
    }

    /// Pulls one of the [`side_handles`].
    pub fn pull_side(self, json: &mut Json, side: Point) {
        let Some(Rect { min, max }) = reshape::bounds(json).filter(|_| self.from != self.to) else { return };
        let least = (max - min).min(Point::splat(self.step.max(LEAST_SIDE)));
        let moved = |edge: Point| snapped(edge + self.to - self.from, self.step);
        let stretched = Rect {
            min: Point::select(side.cmplt(Point::ZERO), moved(min).min(max - least), min),
            max: Point::select(side.cmpgt(Point::ZERO), moved(max).max(min + least), max),
        };
        reshape::stretch(json, stretched);
    }
}
