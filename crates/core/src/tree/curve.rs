//! A response curve: how much an input counts, from 0 to 1.

use crate::document::limits;

/// Passes through its points, and is level beyond the first and the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    points: Box<[[f64; 2]]>,
    /// At each point. Empty if straight lines join them.
    slopes: Box<[f64]>,
}

impl Default for Curve {
    /// Leaves an input from 0 to 1 as it is.
    fn default() -> Self {
        Self { points: [[0.0, 0.0], [1.0, 1.0]].into(), slopes: [].into() }
    }
}

impl Curve {
    /// `None` unless there are 2 to 32 points, each `[input, output]`, with inputs that rise and outputs from 0 to 1.
    pub fn new(points: &[[f64; 2]], smooth: bool) -> Option<Self> {
        let is_sound = (2..=limits::CURVE_POINTS).contains(&points.len())
            && points.iter().all(|[x, y]| x.abs() <= limits::CURVE_INPUT && (0.0..=1.0).contains(y))
            && points.windows(2).all(|pair| pair[0][0] < pair[1][0]);
        let slopes = || (0..points.len()).map(|index| slope_at(points, index)).collect();
        is_sound.then(|| Self { points: points.into(), slopes: if smooth { slopes() } else { [].into() } })
    }

    /// The output for an input.
    pub fn at(&self, input: f64) -> f64 {
        let next = self.points.partition_point(|[x, _]| *x <= input);
        let Some(last) = next.checked_sub(1) else { return self.points[0][1] };
        let [x0, y0] = self.points[last];
        let Some(&[x1, y1]) = self.points.get(next) else { return y0 };
        let (width, rise) = (x1 - x0, y1 - y0);
        let t = (input - x0) / width;
        let straight = y0 + rise * t;
        if self.slopes.is_empty() {
            return straight;
        }
        let (leaving, arriving) = (self.slopes[last] * width - rise, rise - self.slopes[next] * width);
        (straight + t * (1.0 - t) * (leaving * (1.0 - t) + arriving * t)).clamp(0.0, 1.0)
    }
}

/// The harmonic mean of the slopes on either side, so that the curve never overshoots a point. It is level at its
/// ends and where it turns.
fn slope_at(points: &[[f64; 2]], index: usize) -> f64 {
    let Some(&[[x0, y0], [x1, y1], [x2, y2]]) = points.get(index.wrapping_sub(1)..index + 2) else {
        return 0.0;
    };
    let (before, after) = ((y1 - y0) / (x1 - x0), (y2 - y1) / (x2 - x1));
    let slope = 2.0 / (1.0 / before + 1.0 / after);
    if before * after > 0.0 && slope.is_finite() { slope } else { 0.0 }
}
