//! A cone that walls clip: what an eye sees, and what a lamp lights.

use serde::{Deserialize, Serialize};

use crate::geometry::{Blockers, Cone, Outlook, Point, Rect, Segment};
#[cfg(feature = "app")]
use crate::geometry::{direction, heading};

/// The widest step along the drawn arc, in degrees. Its chord then sags by 0.035% of the range.
#[cfg(feature = "app")]
const ARC_STEP: f64 = 3.0;
/// Degrees to each side of a corner at which the rim is sampled, to catch the jump behind it.
#[cfg(feature = "app")]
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

    /// Whether any part of a disc is seen.
    pub fn sees_disc(&self, centre: Point, radius: f64, blockers: Blockers) -> bool {
        self.sight_lines(centre, radius).any(|point| blockers.is_clear(self.origin, point, 0.0))
    }

    /// The same, for one of many discs, which [`Self::may_cover`] has passed.
    #[inline]
    pub fn sees_disc_in(&self, centre: Point, radius: f64, outlook: &Outlook) -> bool {
        // The line to the centre mostly settles it, as far as the range lets that go.
        let offset = centre - self.origin;
        let is_far = offset.length_squared() > self.range * self.range;
        let middle = if is_far { self.origin + offset * (self.range / offset.length()) } else { centre };
        (self.cone.contains(offset) && outlook.is_clear_to(middle))
            || (!outlook.surely_hides(centre, radius) && self.sees_edge_of_disc(centre, radius, outlook))
    }

    #[inline(never)]
    fn sees_edge_of_disc(&self, centre: Point, radius: f64, outlook: &Outlook) -> bool {
        if radius == 0.0 {
            return false;
        }
        for point in self.points_off_centre(centre, radius) {
            if let Some(point) = point
                && self.cone.contains(point - self.origin)
                && outlook.is_clear_to(point)
            {
                return true;
            }
        }
        false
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
        let reach = self.range + radius;
        offset.length_squared() <= reach * reach && self.cone.may_overlap(offset, radius)
    }

    /// Whether any part of a disc is within the range and the angle, whatever stands between.
    #[inline]
    pub fn covers_disc(&self, centre: Point, radius: f64) -> bool {
        self.covers(centre) || self.sight_lines(centre, radius).next().is_some()
    }

    /// The points of a disc that lines are tested to, its centre first. None, if it is outside the view.
    pub fn sight_lines(&self, centre: Point, radius: f64) -> impl Iterator<Item = Point> {
        let has_edge = radius > 0.0 && self.may_cover(centre, radius);
        let others =
            has_edge.then_some(()).into_iter().flat_map(move |()| self.points_off_centre(centre, radius));
        let in_cone = others.flatten().filter(|&point| self.cone.contains(point - self.origin));
        self.covers(centre).then_some(centre).into_iter().chain(in_cone)
    }

    /// Points across the part of a disc that is in range, for a disc that has such a part.
    fn points_off_centre(&self, centre: Point, radius: f64) -> [Option<Point>; 7] {
        let offset = centre - self.origin;
        let (distance, towards) = (offset.length(), offset.normalize_or_zero());
        // That part is widest where lines from the origin graze the disc, or else where the range cuts it.
        let grazing_squared = distance * distance - radius * radius;
        let edge_squared = grazing_squared.min(self.range * self.range);
        let (middle, half_width) = if grazing_squared > 0.0 {
            let ahead = (grazing_squared + edge_squared) / (2.0 * distance);
            (self.origin + towards * ahead, (edge_squared - ahead * ahead).max(0.0).sqrt())
        } else {
            (self.origin, 0.0)
        };
        let aside = towards.perp() * half_width;
        let across = |share: f64| Some(middle + aside * share);
        // A cone may cut the disc between those.
        let [first_side, second_side] = self.cone.sides().map(|along| {
            let nearest = self.origin + along * offset.dot(along).clamp(0.0, self.range);
            (!self.cone.is_full() && nearest.distance(centre) <= radius).then_some(nearest)
        });
        let nearest_to_centre = (distance > self.range).then(|| self.origin + towards * self.range);
        [nearest_to_centre, across(1.0), across(-1.0), across(0.5), across(-0.5), first_side, second_side]
    }

    /// The far border of what is seen, in order of angle. With the origin, neighbours make a fan of triangles.
    #[cfg(feature = "app")]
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
    #[cfg(feature = "app")]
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

    #[cfg(feature = "app")]
    fn part_in_range(&self, edge: &Segment) -> Option<[Point; 2]> {
        let (along, length) = (edge.direction(), edge.a.distance(edge.b));
        let offset = self.origin - edge.a;
        let (middle, height) = (along.dot(offset), along.perp_dot(offset));
        let half = (height.abs() < self.range).then(|| (self.range * self.range - height * height).sqrt())?;
        let (enters, leaves) = ((middle - half).max(0.0), (middle + half).min(length));
        (enters <= leaves).then(|| [edge.a + along * enters, edge.a + along * leaves])
    }
}
