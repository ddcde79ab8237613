//! A figure as round parts in space, which can be shown facing any way.

use glam::DVec3;
use macroquad::prelude::Color;

use crate::{
    app::scene::{
        batch::{Batch, mix},
        shapes::Capsule,
    },
    geometry::Point,
};

/// How much of its depth on the ground a figure shows.
const FORESHORTENING: f64 = 0.6;

/// A place on a figure, in its radii: ahead, to its right, and up.
pub(super) type Joint = DVec3;

pub(super) fn joint(ahead: f64, right: f64, up: f64) -> Joint {
    DVec3::new(ahead, right, up)
}

struct Part {
    capsule: Capsule,
    color: Color,
    /// Greater is nearer the eye.
    nearness: f64,
    is_outlined: bool,
}

#[derive(Default)]
pub(super) struct Doll {
    parts: Vec<Part>,
    feet: Point,
    /// On screen, a step ahead, to the right and up.
    axes: [Point; 3],
    ahead: Point,
    size: f64,
    /// Whether it is large enough on screen for eyes and trim.
    is_fine: bool,
}

impl Doll {
    /// Starts another figure. It has toppled to its side by `fall` radians.
    pub fn stand(&mut self, feet: Point, ahead: Point, size: f64, fall: f64, is_fine: bool) {
        let (flat, tilt) = (Point::new(size, size * FORESHORTENING), Point::from_angle(fall));
        self.axes = [ahead * flat, ahead.perp() * flat, Point::Y * -size].map(|axis| tilt.rotate(axis));
        self.feet = feet;
        self.ahead = ahead;
        self.size = size;
        self.is_fine = is_fine;
        self.parts.clear();
    }

    fn place(&self, at: Joint) -> Point {
        let [ahead, right, up] = &self.axes;
        Point::new(
            self.feet.x + ahead.x * at.x + right.x * at.y + up.x * at.z,
            self.feet.y + ahead.y * at.x + right.y * at.y + up.y * at.z,
        )
    }

    /// `squash` flattens its ends, to make a hem or a brim.
    pub fn cone(&mut self, (a, first): (Joint, f64), (b, last): (Joint, f64), squash: f64, color: Color) {
        let nearness = (a.x + b.x) * self.ahead.y + (a.y + b.y) * self.ahead.x + 0.6 * (a.z + b.z);
        let ends = [(self.place(a), first * self.size), (self.place(b), last * self.size)];
        self.parts.push(Part { capsule: Capsule { ends, squash }, color, nearness, is_outlined: true });
    }

    pub fn limb(&mut self, from: (Joint, f64), to: (Joint, f64), color: Color) {
        self.cone(from, to, 1.0, color);
    }

    pub fn ball(&mut self, at: Joint, radius: f64, color: Color) {
        self.limb((at, radius), (at, radius), color);
    }

    /// A small mark on the surface, which is left out from afar.
    pub fn mark(&mut self, from: Joint, to: Joint, radius: f64, color: Color) {
        if self.is_fine {
            self.limb((from, radius), (to, radius), color);
            for part in self.parts.iter_mut().rev().take(1) {
                part.is_outlined = false;
            }
        }
    }

    /// Puts the last part just in front of the one before it, whichever way the figure faces.
    pub fn layer(&mut self) {
        if let [.., under, over] = &mut self.parts[..] {
            over.nearness = under.nearness + 1e-6;
        }
    }

    /// Every part is mixed with the colour of `wash` by its share.
    pub fn draw(&mut self, batch: &mut Batch, outline: Color, (wash, share): (Color, f64)) {
        let rim = (0.09 * self.size).max(batch.pixel);
        for part in self.parts.iter().filter(|part| part.is_outlined) {
            let Capsule { ends: [(a, first), (b, last)], squash } = part.capsule;
            batch.capsule(Capsule { ends: [(a, first + rim), (b, last + rim)], squash }, outline, 0.0);
        }
        self.parts.sort_by(|a, b| a.nearness.total_cmp(&b.nearness));
        for part in &self.parts {
            batch.capsule(
                part.capsule,
                mix(part.color, wash, share),
                if part.is_outlined { 0.2 } else { 0.0 },
            );
        }
    }
}
