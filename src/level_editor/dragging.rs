//! How a drag moves or stretches a wall, or anything else with an area. The Level and Tools tabs both go by this.

use super::reshape;
use crate::{
    document::Json,
    geometry::{Point, Rect},
};

/// A side that is shorter than this on the screen has no room for a handle in its middle.
const SHORTEST_SIDE: f64 = 13.0;
/// How far outside its corner or side a handle stands, in screen points, so that a thin wall can still be moved.
const STANDOFF: f64 = 4.0;
/// The least side that a drag leaves, in metres, however finely it snaps.
const LEAST_SIDE: f64 = 0.1;

pub fn snapped(point: Point, step: f64) -> Point {
    (point / step).round() * step
}

/// The handles on a box, each with its place. A handle is a corner or a side: on each axis -1, 0 or 1.
/// `scale` is in screen points a metre.
pub fn side_handles(Rect { min, max }: Rect, scale: f64) -> impl Iterator<Item = (Point, Point)> {
    let (centre, half) = (min.midpoint(max), (max - min) / 2.0);
    let is_long = (2.0 * half * scale).cmpgt(Point::splat(SHORTEST_SIDE));
    let sides = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| Point::new(x, y)));
    let fitting = sides.filter(move |side| *side != Point::ZERO && (side.cmpne(Point::ZERO) | is_long).all());
    fitting.map(move |side| (side, centre + side * (half + STANDOFF / scale)))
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
