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

pub(crate) struct Horizon {
    origin: Point,
    /// By sector: every longer line meets a wall.
    depths: Vec<Cell<f64>>,
}

/// A direction in sectors. It grows with the angle, though not evenly, and needs no trigonometry.
fn bearing(way: Point) -> f64 {
    let rise = way.y / way.abs().element_sum();
    let quarters = if way.x < 0.0 { 2.0 - rise } else { rise.rem_euclid(4.0) };
    quarters * TURN / 4.0
}

/// The unit vector at which a sector starts.
fn side_of(sector: usize) -> Point {
    let quarters = (sector % SECTORS) as f64 * 4.0 / TURN;
    let x = (quarters - 2.0).abs() - 1.0;
    Point::new(x, (1.0 - x.abs()).copysign(2.0 - quarters)).normalize()
}

impl Horizon {
    /// Only walls in the boxes that `matters` takes are looked at, and not those that nearer ones hide.
    pub(crate) fn new(origin: Point, walls: &Solid, matters: impl Fn(&Rect) -> bool) -> Self {
        let horizon = Self { origin, depths: vec![Cell::new(f64::INFINITY); SECTORS] };
        let cost = |area: &Rect| (matters(area) && !horizon.hides(area)).then(|| area.distance(origin));
        walls.outline().search_edges(cost, |edge| horizon.add(edge));
        horizon
    }

    fn add(&self, edge: &Segment) {
        let inwards = -edge.direction().perp();
        let height = inwards.dot(edge.a - self.origin);
        let first = bearing(edge.a - self.origin);
        let width = (bearing(edge.b - self.origin) - first).rem_euclid(TURN);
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
        let (mut least, mut most) = (0.0_f64, 0.0_f64);
        for corner in area.corners() {
            let aside = (bearing(corner - self.origin) - middle + TURN / 2.0).rem_euclid(TURN) - TURN / 2.0;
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
            let horizon = Horizon::new(origin, &walls, |_| true);
            for _ in 0..100 {
                let min = place();
                let area = Rect { min, max: min + place() / 24.0 };
                let mut points = area.corners().into_iter().chain([area.min.midpoint(area.max)]);
                let is_blocked = points.all(|to| !walls.is_clear(origin, to, 0.0));
                assert!(is_blocked || !horizon.hides(&area), "{area:?} from {origin}");
                blocked += usize::from(is_blocked);
                hidden += usize::from(horizon.hides(&area));
            }
        }
        assert!(hidden > 500 && 4 * hidden > 3 * blocked, "{hidden} of {blocked}");
    }
}
