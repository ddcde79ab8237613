//! Area detection: rays all round a place tell a tight space from an open one.

use serde::{Deserialize, Serialize};

use crate::geometry::{Blockers, Point, direction};

/// Where the rays end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pattern {
    /// Evenly round a circle, starting at 0°.
    Radial,
    /// Evenly along the sides of a square, starting at a corner.
    Square,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AreaProbe {
    pub rays: u32,
    pub pattern: Pattern,
    /// The circle's radius, or half the square's side.
    pub range: f64,
}

impl AreaProbe {
    /// Where each ray stops, and whether it hit something.
    pub fn cast(self, centre: Point, blockers: Blockers) -> impl Iterator<Item = (Point, bool)> {
        (0..self.rays).map(move |ray| {
            let end = centre + self.offset(f64::from(ray) / f64::from(self.rays)) * self.range;
            blockers.ray(centre, end).map_or((end, false), |fraction| (centre.lerp(end, fraction), true))
        })
    }

    /// Whether at least `share` of the rays hit.
    pub fn is_tight(self, centre: Point, share: f64, blockers: Blockers) -> bool {
        self.cast(centre, blockers).filter(|&(_, hits)| hits).count() as f64 >= share * f64::from(self.rays)
    }

    fn offset(self, lap: f64) -> Point {
        match self.pattern {
            Pattern::Radial => direction(360.0 * lap),
            Pattern::Square => {
                let (side, along) = ((4.0 * lap).floor(), (4.0 * lap).fract());
                direction(90.0 * side).rotate(Point::new(1.0 - 2.0 * along, 1.0))
            }
        }
    }
}
