//! The geometry of each shape: where a particle starts and which way it flies. z is height.

use glam::DVec3;

use super::{Emitter, Form};
use crate::geometry::{Point, direction};

/// Multiples of this fill the range from 0 to 1 evenly, however many are taken.
const GOLDEN: f64 = 0.618_033_988_749_895;

pub(super) struct Launch {
    pub from: DVec3,
    /// Its velocity at a speed of 1 m/s.
    pub way: DVec3,
}

/// A number from 0 to 1 that is always the same for the same arguments.
pub(super) fn chance(seed: u64, index: u64, purpose: &str) -> f64 {
    let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed);
    (xxhash_rust::xxh3::xxh3_64_with_seed(purpose.as_bytes(), seed) >> 11) as f64 / (1_u64 << 53) as f64
}

pub(super) fn launch(emitter: &Emitter, seed: u64, index: u64) -> Launch {
    let (batch, place) = (index / emitter.batch_size, index % emitter.batch_size);
    // Both run from 0 to 1: `round` along the arc, and `across` over the shape's other dimension.
    let (round, across) = if emitter.random_placement {
        (chance(seed, index, "round"), chance(seed, index, "across"))
    } else {
        // A whole turn ends where it began, so its last place stops one short.
        let gaps = (emitter.batch_size - u64::from(emitter.arc < 360.0)).max(1);
        (place as f64 / gaps as f64, ((index as f64 + 0.5) * GOLDEN).fract())
    };
    let (degrees, radius) = (round * emitter.arc, emitter.radius);
    let outwards = direction(emitter.facing + degrees);
    let radial = |way: DVec3| Launch { from: way * radius, way };
    match emitter.shape {
        Form::Circle => radial(outwards.extend(0.0)),
        Form::Sphere => radial(on_sphere(outwards, across)),
        Form::Heart => radial(direction(emitter.facing).rotate(on_heart(degrees)).extend(0.0)),
        Form::AngleRing => {
            Launch { from: outwards.extend(0.0) * radius, way: raised(outwards, emitter.angle) }
        }
        Form::Torus => {
            let way = raised(outwards, 360.0 * across);
            Launch { from: outwards.extend(0.0) * radius + way * emitter.thickness / 2.0, way }
        }
        Form::Cone => {
            let axis = direction(emitter.facing);
            // The root spreads them evenly over the mouth's area.
            let (aside, depth) = (raised(axis.perp(), degrees), across.sqrt());
            let slope = direction(emitter.angle * depth);
            Launch { from: aside * radius * depth, way: axis.extend(0.0) * slope.x + aside * slope.y }
        }
        Form::Firework => {
            let bearing = direction(360.0 * (chance(seed, 0, "bearing") + batch as f64 * GOLDEN));
            let lean = emitter.angle * chance(seed, batch, "lean").sqrt();
            Launch { from: raised(bearing, 90.0 - lean) * radius, way: on_sphere(outwards, across) }
        }
    }
}

/// A direction on the ground, tilted up by so many degrees.
fn raised(flat: Point, degrees: f64) -> DVec3 {
    let slope = direction(degrees);
    (flat * slope.x).extend(slope.y)
}

/// Even steps in height cut a sphere into equal areas.
fn on_sphere(outwards: Point, share: f64) -> DVec3 {
    let height = 2.0 * share - 1.0;
    (outwards * (1.0 - height * height).sqrt()).extend(height)
}

/// Clockwise from the notch at the top. No point is further than 1 from the centre.
fn on_heart(degrees: f64) -> Point {
    let cos = |multiple: f64| direction(multiple * degrees).x;
    let up = 13.0 * cos(1.0) - 5.0 * cos(2.0) - 2.0 * cos(3.0) - cos(4.0);
    Point::new(16.0 * direction(degrees).y.powi(3), -up) / 17.0
}
