//! A cone that walls clip: what an eye sees, and what a lamp lights.

use serde::{Deserialize, Serialize};

use crate::geometry::{Blockers, Cone, Outlook, Point, Rect, Segment, direction, heading};

/// The widest step along the drawn arc, in degrees. Its chord then sags by 0.035% of the range.
const ARC_STEP: f64 = 3.0;
/// Degrees to each side of a corner at which the rim is sampled, to catch the jump behind it.
const PAST_CORNER: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    pub origin: Point,
    pub cone: Cone,
    pub range: f64,
}

impl View {
    /// `angle` is the whole cone, in degrees.
    pub fn new(origin: Point, facing: f64, angle: f64, range: f64) -> Self {
        Self { origin, cone: Cone::new(facing, angle), range }
    }

    pub fn bounds(&self) -> Rect {
        Rect::around([self.origin]).grown(self.range)
    }

    /// The same, close round the cone.
    pub fn tight_bounds(&self) -> Rect {
        let Rect { min, max } = self.cone.unit_bounds();
        // A cone takes in a hair more than its angle.
        Rect { min: self.origin + min * self.range, max: self.origin + max * self.range }
            .grown(1e-3 * self.range + 1e-3)
    }

    /// Whether a point is within the range and the angle, whatever stands between.
    pub fn covers(&self, point: Point) -> bool {
        let offset = point - self.origin;
        offset.length_squared() <= self.range * self.range && self.cone.contains(offset)
    }

    pub fn sees_point(&self, point: Point, blockers: Blockers) -> bool {
        self.covers(point) && blockers.is_clear(self.origin, point, 0.0)
    }

    /// Whether any part of a disc whose centre is in range is seen.
    pub fn sees_disc(&self, centre: Point, radius: f64, blockers: Blockers) -> bool {
        self.sight_lines(centre, radius).any(|point| blockers.is_clear(self.origin, point, 0.0))
    }

    /// The same, for one of many discs, which [`Self::may_cover`] has passed.
    #[inline]
    pub fn sees_disc_in(&self, centre: Point, radius: f64, outlook: &Outlook) -> bool {
        // The centre mostly settles it.
        (self.cone.contains(centre - self.origin) && outlook.is_clear_to(centre))
            || (!outlook.surely_hides(centre, radius) && self.sees_edge_of_disc(centre, radius, outlook))
    }

    #[inline(never)]
    fn sees_edge_of_disc(&self, centre: Point, radius: f64, outlook: &Outlook) -> bool {
        self.sight_lines(centre, radius).any(|point| outlook.is_clear_to(point))
    }

    pub fn outlook<'a>(&self, blockers: Blockers<'a>) -> Outlook<'a> {
        let matters =
            |a, b| Segment { a, b }.distance(Point::ZERO) <= self.range + 1e-3 && self.cone.may_meet(a, b);
        Outlook::new(self.origin, self.tight_bounds(), blockers, matters)
    }

    /// A quick test that passes every disc which [`Self::sees_disc`] would.
    #[inline]
    pub fn may_cover(&self, centre: Point, radius: f64) -> bool {
        let offset = centre - self.origin;
        offset.length_squared() <= self.range * self.range && self.cone.may_overlap(offset, radius)
    }

    /// The points of a disc that lines are tested to, its centre first. None, if it is outside the cone.
    pub fn sight_lines(&self, centre: Point, radius: f64) -> impl Iterator<Item = Point> {
        let (origin, offset) = (self.origin, centre - self.origin);
        let may_cover = self.may_cover(centre, radius);
        let bounds = std::iter::once_with(move || {
            // The two edges of its silhouette, where lines from the origin graze it.
            let towards = offset.normalize_or_zero();
            let sine = (radius / offset.length()).min(1.0);
            let (back, aside) =
                (towards * radius * sine, towards.perp() * radius * (1.0 - sine * sine).sqrt());
            let silhouette = [1.0, -1.0, 0.5, -0.5].map(|share| Some(centre - back + aside * share));
            // A cone may cut the disc between those.
            let on_sides = self.cone.sides().map(|along| {
                let nearest = origin + along * offset.dot(along).max(0.0);
                (!self.cone.is_full() && nearest != origin && nearest.distance(centre) <= radius)
                    .then_some(nearest)
            });
            silhouette.into_iter().chain(on_sides).flatten()
        });
        let points = std::iter::once(centre).chain(bounds.take(usize::from(radius > 0.0)).flatten());
        points.take_while(move |_| may_cover).filter(|&point| self.covers(point))
    }

    /// The far border of what is seen, in order of angle. With the origin, neighbours make a fan of triangles.
    pub fn rim(&self, blockers: Blockers) -> Vec<Point> {
        let (start, angle) = self.cone.sweep();
        let steps = (angle / ARC_STEP).ceil().max(1.0);
        let mut turns: Vec<f64> = (0..=steps as u32).map(|step| angle * f64::from(step) / steps).collect();
        for corner in self.corners(blockers) {
            let turn = heading(corner - self.origin) - start;
            let beside = [turn - PAST_CORNER, turn + PAST_CORNER].map(|turn| turn.rem_euclid(360.0));
            turns.extend(beside.into_iter().filter(|&turn| turn < angle));
        }
        turns.sort_unstable_by(f64::total_cmp);
        turns.dedup();
        let end = |turn: f64| blockers.reach(self.origin, self.origin + direction(start + turn) * self.range);
        turns.into_iter().map(end).collect()
    }

    /// The places at which the rim can bend.
    fn corners(&self, blockers: Blockers) -> Vec<Point> {
        let mut corners = Vec::new();
        let faces_origin = |edge: &Segment| (edge.b - edge.a).perp_dot(self.origin - edge.a) >= 0.0;
        blockers.edges_near(self.bounds(), |edge| {
            if faces_origin(edge) {
                corners.extend(self.part_in_range(edge).into_iter().flatten());
            }
        });
        // Walls are fused, but a gate may cut across a wall or another gate.
        blockers.gate_edges_near(self.bounds(), |gate| {
            blockers.edges_near(gate.bounds(), |edge| corners.extend(gate.meeting(edge)));
        });
        corners
    }

    fn part_in_range(&self, edge: &Segment) -> Option<[Point; 2]> {
        let (along, length) = (edge.direction(), edge.a.distance(edge.b));
        let offset = self.origin - edge.a;
        let (middle, height) = (along.dot(offset), along.perp_dot(offset));
        let half = (height.abs() < self.range).then(|| (self.range * self.range - height * height).sqrt())?;
        let (enters, leaves) = ((middle - half).max(0.0), (middle + half).min(length));
        (enters <= leaves).then(|| [edge.a + along * enters, edge.a + along * leaves])
    }
}
