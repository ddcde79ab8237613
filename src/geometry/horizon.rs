//! Occlusion culling: how far one can see at most in each direction, so that whole areas can be passed over.

use std::cell::Cell;

use super::{Point, Rect, Segment, Solid};

/// A wall hides only the sectors that one of its edges spans. An edge of 1 m spans one from up to about 100 m.
const SECTORS: usize = 1024;
const TURN: f64 = SECTORS as f64;
/// The part of a sector by which an edge must overlap it, so that no line in it grazes a corner.
const OVERLAP: f64 = 0.05;
/// An edge whose line passes nearer to the origin than this, in metres, hides nothing. Nor is anything
/// hidden that lies less than this behind one.
const CLOSE_CALL: f64 = 0.01;
/// It reaches this many times as far as it is asked to, so that it has to grow only a few times.
const GROWTH: f64 = 1.3;

pub(crate) struct Horizon {
    origin: Point,
    /// By sector: every longer line meets a wall.
    depths: Vec<Cell<f64>>,
    /// The walls within this many metres have been taken in.
    reach: Cell<f64>,
}

/// A direction in sectors. It grows with the angle, though not evenly, and needs no trigonometry.
fn bearing(way: Point) -> f64 {
    let rise = way.y / way.abs().element_sum();
    let quarters = if way.x < 0.0 { 2.0 - rise } else { rise + if rise < 0.0 { 4.0 } else { 0.0 } };
    quarters * TURN / 4.0
}

/// The same direction, from 0 up to a turn, for one that is less than a turn outside that.
fn within_turn(bearing: f64) -> f64 {
    bearing + TURN * (f64::from(bearing < 0.0) - f64::from(bearing >= TURN))
}

/// The unit vector at which a sector starts.
fn side_of(sector: usize) -> Point {
    let quarters = (sector % SECTORS) as f64 * 4.0 / TURN;
    let x = (quarters - 2.0).abs() - 1.0;
    Point::new(x, (1.0 - x.abs()).copysign(2.0 - quarters)).normalize()
}

impl Horizon {
    /// It knows of no wall yet, and so hides nothing.
    pub(crate) fn new(origin: Point) -> Self {
        Self { origin, depths: vec![Cell::new(f64::INFINITY); SECTORS], reach: Cell::new(0.0) }
    }

    /// Takes in the walls up to a distance, so that a look which ends nearby pays nothing for the rest of the level.
    /// Only those in the boxes that `matters` takes are looked at, and not those that nearer ones hide.
    pub(crate) fn extend(&self, distance: f64, walls: &Solid, matters: impl Fn(&Rect) -> bool) {
        if distance <= self.reach.get() {
            return;
        }
        let (inner, outer) = (self.reach.replace(GROWTH * distance), GROWTH * distance);
        let cost = |area: &Rect| {
            let nearest = area.distance(self.origin);
            let furthest = (area.min - self.origin).abs().max((area.max - self.origin).abs());
            let is_in_ring = nearest <= outer && furthest.length_squared() >= inner * inner;
            (is_in_ring && matters(area) && !self.hides(area)).then_some(nearest)
        };
        walls.outline().search_edges(cost, |edge| self.add(edge));
    }

    fn add(&self, edge: &Segment) {
        if (edge.b - edge.a).perp_dot(self.origin - edge.a) <= 0.0 {
            return;
        }
        let inwards = -edge.direction().perp();
        let height = inwards.dot(edge.a - self.origin);
        let first = bearing(edge.a - self.origin);
        let width = within_turn(bearing(edge.b - self.origin) - first);
        // Only rounding makes an edge span more than half a turn.
        if height < CLOSE_CALL || width > TURN / 2.0 {
            return;
        }
        let reach = |sector| (height + CLOSE_CALL) / inwards.dot(side_of(sector));
        for sector in (first + OVERLAP).ceil() as usize..(first + width - OVERLAP).floor() as usize {
            let depth = &self.depths[sector % SECTORS];
            if depth.get() > height {
                depth.set(depth.get().min(reach(sector).max(reach(sector + 1))));
            }
        }
    }

    /// True only if no line from the origin reaches any part of `area`.
    pub(crate) fn hides(&self, area: &Rect) -> bool {
        let distance = area.distance(self.origin);
        if distance < CLOSE_CALL {
            return false;
        }
        let middle = bearing(area.min.midpoint(area.max) - self.origin);
        if self.depths[middle as usize % SECTORS].get() >= distance {
            return false;
        }
        let (mut least, mut most) = (0.0_f64, 0.0_f64);
        for corner in area.corners() {
            let aside = within_turn(bearing(corner - self.origin) - middle + TURN / 2.0) - TURN / 2.0;
            least = least.min(aside);
            most = most.max(aside);
        }
        let [first, last] = [least, most].map(|aside| (middle + aside + TURN) as usize);
        (first..=last).all(|sector| self.depths[sector % SECTORS].get() < distance)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::geometry::{Grid, Polygon};

    /// Places on a half-metre lattice meet every corner, seam and edge; the rest are anywhere.
    #[test]
    fn what_a_horizon_hides_no_line_reaches() {
        let rng = &mut Pcg32::seed_from_u64(1);
        let (mut blocked, mut hidden) = (0, 0);
        for _ in 0..30 {
            let grid = Grid::new(1.0, 24, 24, (0..576).map(|_| rng.random_bool(0.08)).collect());
            let mut place = || {
                let anywhere = Point::new(rng.random(), rng.random()) * 24.0;
                if rng.random() { (anywhere * 2.0).round() / 2.0 } else { anywhere }
            };
            let slanted = Vec::from_iter(Polygon::new(vec![place(), place(), place()]));
            let (walls, origin) = (Solid::new(Point::splat(24.0), Some(&grid), &slanted), place());
            let horizon = Horizon::new(origin);
            for _ in 0..100 {
                let min = place();
                let area = Rect { min, max: min + place() / 24.0 };
                horizon.extend(area.distance(origin), &walls, |_| true);
                let mut points = area.corners().into_iter().chain([area.min.midpoint(area.max)]);
                let is_blocked = points.all(|to| !walls.is_clear(origin, to, 0.0));
                assert!(is_blocked || !horizon.hides(&area), "{area:?} from {origin}");
                blocked += usize::from(is_blocked);
                hidden += usize::from(horizon.hides(&area));
            }
        }
        assert!(hidden > 500 && 4 * hidden > 3 * blocked, "{hidden} of {blocked}");
    }

    #[test]
    fn a_near_look_costs_no_more_in_a_larger_level() {
        let boxes_read = |side: usize| {
            let pillars = (0..side * side)
                .map(|cell| cell.is_multiple_of(13) && (cell / side).is_multiple_of(11))
                .collect();
            let walls =
                Solid::new(Point::splat(side as f64), Some(&Grid::new(1.0, side, side, pillars)), &[]);
            let count = Cell::new(0);
            Horizon::new(Point::splat(side as f64 / 2.0 + 0.5)).extend(40.0, &walls, |_| {
                count.set(count.get() + 1);
                true
            });
            count.get()
        };
        let (small, large) = (boxes_read(150), boxes_read(600));
        assert!(small > 20 && large < 2 * small, "{small} and {large}");
    }
}
