//! Points, and degrees to directions and back with the same bits on every platform.

/// A place or an offset in metres; x grows right and y grows down.
pub use glam::DVec2 as Point;

/// As `rem_euclid(360.0)`, which is slow, for the angles that mostly come up.
#[inline]
pub fn within_turn(degrees: f64) -> f64 {
    if (0.0..360.0).contains(&degrees) {
        degrees
    } else if degrees < 0.0 && degrees > -360.0 {
        degrees + 360.0
    } else if (360.0..720.0).contains(&degrees) {
        degrees - 360.0
    } else {
        degrees.rem_euclid(360.0)
    }
}

/// The unit vector at an angle: 0 is +x and 90 is +y. Exact on multiples of 90.
#[inline]
pub fn direction(degrees: f64) -> Point {
    let degrees = within_turn(degrees);
    let quarters = (degrees / 90.0).round();
    let (sin, cos) = libm::sincos((degrees - quarters * 90.0).to_radians());
    // Subtracting from zero, unlike negating, never gives -0.
    match quarters as u8 {
        1 => Point::new(0.0 - sin, cos),
        2 => Point::new(0.0 - cos, 0.0 - sin),
        3 => Point::new(sin, 0.0 - cos),
        _ => Point::new(cos, sin),
    }
}

/// The angle of a vector in degrees, in `[0, 360)`; 0 for the zero vector.
#[inline]
pub fn heading(v: Point) -> f64 {
    let degrees = within_turn(libm::atan2(v.y + 0.0, v.x + 0.0).to_degrees());
    // A tiny negative angle rounds up to 360.
    if degrees < 360.0 { degrees } else { 0.0 }
}

/// The shorter turn from one heading to another, from -180 up to 180 degrees.
#[inline]
pub fn turn_between(from: f64, to: f64) -> f64 {
    within_turn(to - from + 180.0) - 180.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_angles_are_exact_both_ways() {
        for (degrees, v) in [(0.0, Point::X), (90.0, Point::Y), (180.0, -Point::X), (270.0, -Point::Y)] {
            assert_eq!(direction(degrees), v);
            assert_eq!(direction(degrees - 720.0), v);
            assert_eq!(heading(v), degrees);
        }
    }

    #[test]
    fn heading_undoes_direction_and_stays_below_360() {
        for degrees in (0..360).map(f64::from) {
            assert!((heading(direction(degrees + 0.25)) - degrees - 0.25).abs() < 1e-9);
        }
        assert_eq!(heading(Point::new(1.0, -1e-300)), 0.0);
        assert_eq!(heading(-Point::ZERO), 0.0);
    }
}
