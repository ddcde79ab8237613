//! Crates, which bodies push about. To a body a crate is a square, so that it goes straight.

use std::cell::OnceCell;

use crate::{
    document::limits,
    geometry::{Point, Rect, Segment},
    world::{Stage, TICKS_PER_SECOND, format::Sliders, movement::neighbours::Neighbours},
};

/// The most that a crate moves in a tick, in metres.
const PACE: f64 = 2.2 / TICKS_PER_SECOND;

/// How far a disc has to move to be clear of a square, if it overlaps it.
fn way_out(disc: Point, radius: f64, centre: Point, half: f64) -> Option<Point> {
    let offset = disc - centre;
    let outside = offset - offset.clamp(Point::splat(-half), Point::splat(half));
    match outside.try_normalize() {
        Some(away) => (outside.length() < radius - 1e-6).then(|| away * (radius - outside.length())),
        None => Some(main_axis(offset) * (half + radius - offset.abs().max_element())),
    }
}

/// The unit vector along x or y that is nearest a direction.
pub(in crate::world) fn main_axis(way: Point) -> Point {
    if way.x.abs() >= way.y.abs() { Point::X * way.x.signum() } else { Point::Y * way.y.signum() }
}

/// The crates by place, so that each is tested only against those near it.
#[derive(Default)]
struct Yard {
    /// Made for the first crate that moves on a tick, so it has them all where they stood before.
    crates: OnceCell<Neighbours>,
    /// The furthest that any has moved since.
    drift: f64,
}

impl Stage {
    /// For after the bodies have moved. `neighbours` has them where they stood before.
    pub(in crate::world) fn push_crates(&mut self, neighbours: &Neighbours) {
        let (map, mut edges) = (self.map.clone(), Vec::new());
        let mut yard = Yard::default();
        for &index in &map.crates {
            if self.props[index as usize].is_removed {
                continue;
            }
            let half = self.plan(index).radius;
            let range = 1.5 * half + neighbours.largest_radius + limits::SPEED / TICKS_PER_SECOND;
            let mut near: Vec<_> = neighbours.within(self.props[index as usize].at, range).collect();
            near.retain(|&body| self.bodies[body as usize].is_alive());
            near.sort_unstable();
            self.shove(index, &near, &mut yard, &mut edges);
            for body in near.into_iter().map(|body| body as usize) {
                let (at, radius) = (self.bodies[body].at, self.bodies[body].radius());
                if !self.bodies[body].traits.fixed
                    && let Some(out) = way_out(at, radius, self.props[index as usize].at, half)
                {
                    self.bodies[body].at = map.colliders().sweep(at, out, radius, self.solid(), &mut edges);
                    self.bodies[body].jostled = true;
                }
            }
        }
    }

    /// Moves a crate away from those who walk into it, as far as walls and other crates allow.
    fn shove(&mut self, index: u32, near: &[u32], yard: &mut Yard, edges: &mut Vec<Segment>) {
        let (from, half) = (self.props[index as usize].at, self.plan(index).radius);
        let push = |&body: &u32| {
            let body = &self.bodies[body as usize];
            let out = way_out(body.at, body.radius(), from, half)
                .filter(|_| !body.traits.yields && body.footing.may_push_crates())?;
            let way = -main_axis(out);
            (body.velocity.normalize_or_zero().dot(way) > 0.5).then(|| way * -out.dot(way))
        };
        let slide = self.slide(Sliders::Crates) / TICKS_PER_SECOND;
        let offset = (near.iter().filter_map(push).sum::<Point>() + slide).clamp_length_max(PACE);
        if offset == Point::ZERO {
            return;
        }
        let to = self.map.colliders().sweep(from, offset, half, self.solid(), edges);
        let runs_into = |other: u32| {
            let (at, reach) = (self.props[other as usize].at, half + self.plan(other).radius - 1e-6);
            other != index
                && Rect { min: at, max: at }.grown(reach).contains(to)
                && at.distance(to) < at.distance(from)
        };
        // It must not press a body into a wall, so it stops at one.
        let crushes = |&body: &u32| {
            let body = &self.bodies[body as usize];
            let depth = |centre| way_out(body.at, body.radius(), centre, half).map_or(0.0, Point::length);
            depth(to) > depth(from).max(1.5 * PACE)
        };
        let disc = |&prop: &u32| (prop, self.props[prop as usize].at, self.plan(prop).radius);
        let crates = yard.crates.get_or_init(|| Neighbours::new(self.map.crates.iter().map(disc)));
        let is_stopped = crates.around(Rect::around([to]).grown(half + yard.drift)).any(runs_into);
        if !is_stopped && !near.iter().any(crushes) {
            yard.drift = yard.drift.max(from.distance(to));
            self.props[index as usize].at = to;
            self.props[index as usize].pushed_from = Some(from);
        }
    }
}
