//! Things that stand in a level and are no part of its graph, and what it takes to get past one.

use std::f64::consts::FRAC_PI_4;

use crate::geometry::{Point, Rect, Segment, direction};

/// How far a ring's corners may stick out, in radii. With [`BERTH`], it leaves a gap of 2.1 radii open.
const BULGE: f64 = 0.0825;
/// A ring's sides keep this many radii from the obstacle.
const BERTH: f64 = 1.005;
/// Bounds the ring of a huge obstacle round which a tiny body goes.
const MOST_STEPS_TO_A_QUARTER: f64 = 32.0;
/// A last leg of up to this many radii may come as near an obstacle as the goal is.
const LAST_STEP: f64 = 1.1;

/// A square with rounded corners, which covers both a crate and a disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Obstacle {
    pub centre: Point,
    half: f64,
    rounding: f64,
}

impl Obstacle {
    pub(crate) fn square(centre: Point, half: f64) -> Self {
        Self { centre, half, rounding: 0.0 }
    }

    pub(crate) fn disc(centre: Point, radius: f64) -> Self {
        Self { centre, half: 0.0, rounding: radius }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.core().grown(self.rounding)
    }

    fn core(&self) -> Rect {
        Rect { min: self.centre - self.half, max: self.centre + self.half }
    }

    /// Zero or less for a point inside.
    pub(crate) fn distance(&self, p: Point) -> f64 {
        self.core().distance(p) - self.rounding
    }

    /// The unit vector that leads straight out from it at `p`.
    pub(crate) fn outwards(&self, p: Point) -> Point {
        let core = self.core();
        (p - p.clamp(core.min, core.max)).normalize_or_zero()
    }

    /// The least distance from any point of `line`.
    pub(crate) fn gap(&self, line: Segment) -> f64 {
        if self.half == 0.0 {
            return line.distance(self.centre) - self.rounding;
        }
        let core = self.core();
        let sides = core.corners();
        Segment::around(&sides).map(|side| side.gap(&line)).fold(core.distance(line.a), f64::min)
            - self.rounding
    }

    /// Whether it keeps a body of this radius from getting `within` so many metres of `goal`.
    pub(crate) fn covers(&self, goal: Point, within: f64, radius: f64) -> bool {
        let distance = self.distance(goal);
        distance <= 0.0 && self.half > 0.0 || distance + within < radius
    }

    /// The places, in order round it, at which a body of this radius turns as it hugs the obstacle.
    pub(super) fn ring(&self, radius: f64) -> Vec<Point> {
        let reach = self.rounding + BERTH * radius;
        let widest_half_step = libm::acos(1.0 / (1.0 + BULGE * radius / (self.rounding + radius)));
        let steps = (FRAC_PI_4 / widest_half_step).ceil().min(MOST_STEPS_TO_A_QUARTER);
        let spoke = reach / libm::cos(FRAC_PI_4 / steps);
        let corner = |step: u32| {
            let way = direction((f64::from(step) + 0.5) * 90.0 / steps);
            self.centre + way.signum() * self.half + way * spoke
        };
        (0..4 * steps as u32).map(corner).collect()
    }

    /// Where such a body stands that has come as near as it can to `p`, if it cannot stand on `p`.
    pub(super) fn place_before(&self, p: Point, radius: f64) -> Option<Point> {
        let distance = self.distance(p);
        (distance < radius).then(|| p + self.outwards(p) * (BERTH * radius - distance))
    }
}

/// What a body asks of a path among obstacles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trip {
    pub from: Point,
    pub to: Point,
    /// How near `to` is near enough.
    pub within: f64,
    pub radius: f64,
}

impl Trip {
    /// The part of a leg that has to be walked.
    pub(crate) fn walked(&self, leg: Segment) -> Segment {
        if leg.b == self.to { Segment { b: leg.b.move_towards(leg.a, self.within), ..leg } } else { leg }
    }

    /// An obstacle that holds either end is never in the way, as it is the walker itself or what that makes for.
    pub(crate) fn is_blocked(&self, leg: Segment, obstacle: &Obstacle) -> bool {
        let (from_start, from_goal) = (obstacle.distance(self.from), obstacle.distance(self.to));
        if from_start <= 0.0 || from_goal <= 0.0 {
            return false;
        }
        let mut clearance = self.radius;
        if leg.a == self.from {
            clearance = clearance.min(from_start);
        }
        if leg.b == self.to && leg.a.distance(leg.b) <= LAST_STEP * self.radius {
            clearance = clearance.min(from_goal);
        }
        obstacle.gap(self.walked(leg)) < clearance - 1e-9
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_keeps_the_radius_and_leaves_a_gap_of_2_1_radii_open() {
        let centre = Point::new(3.0, 4.0);
        for size in [0.1, 0.5, 1.0, 5.0] {
            for obstacle in [Obstacle::square(centre, size), Obstacle::disc(centre, size)] {
                for radius in [0.1, 0.4, 2.0] {
                    for side in Segment::around(&obstacle.ring(radius)) {
                        assert!(obstacle.gap(side) > radius, "{obstacle:?} for {radius}");
                        assert!(obstacle.distance(side.a) < 1.1 * radius, "{obstacle:?} for {radius}");
                    }
                }
            }
        }
    }
}
