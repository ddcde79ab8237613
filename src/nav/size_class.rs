//! Rounds radii up to a fixed ladder, so that bodies of nearly one size share a graph.
//!
//! A step is under 2.9%, and an arc sticks out by under 2%, so a gap of 2.1 radii stays open.

use std::sync::LazyLock;

use super::ring::MARGIN;
use crate::geometry::FAR;

/// Under each rung is a class for the radii that fall short of it. They pass a gap of exactly twice the rung.
const JUST_UNDER: f64 = 5.0 * MARGIN;

/// Ascending, from a micrometre. Every number of two significant digits is among them.
static RUNGS: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let decade = (1_000..1_750).step_by(25).chain((1_750..3_500).step_by(50));
    let decade = decade.chain((3_500..10_000).step_by(100));
    let (mut rungs, mut scale) = (Vec::new(), 1.0);
    while rungs.last().is_none_or(|&last| last < FAR) {
        // One division of whole numbers gives the very number that a file's decimal does.
        rungs.extend(decade.clone().map(|digits: u32| f64::from(digits) * scale / 1e9));
        scale *= 10.0;
    }
    rungs
});

/// The radius of the graph that a body uses. It depends on nothing but the body's own, which is at most [`FAR`].
pub(super) fn size_class(radius: f64) -> f64 {
    if radius == 0.0 {
        return 0.0;
    }
    let rung = RUNGS[RUNGS.partition_point(|&rung| rung < radius)];
    if radius <= rung - JUST_UNDER { rung - JUST_UNDER } else { rung }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_radius_of_two_digits_is_its_own_class() {
        for exponent in -4..=1 {
            for digits in 0..100 {
                let radius: f64 = format!("{digits}e{exponent}").parse().unwrap();
                assert_eq!(size_class(radius), radius);
            }
        }
    }

    #[test]
    fn bodies_fall_into_few_classes_that_are_barely_larger_than_they() {
        let mut classes = BTreeSet::new();
        for radius in (5_000..=800_000).map(|steps| f64::from(steps) / 1e5) {
            let class = size_class(radius);
            assert!((radius..1.029 * radius).contains(&class), "{class} for {radius}");
            classes.insert(class.to_bits());
        }
        assert_eq!(classes.len(), 581);
    }
}
