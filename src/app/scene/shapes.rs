//! Untextured shapes. A round one is a single quad that the shader cuts out, with a smooth edge.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, faded, shaded},
    palette::MOONLIGHT,
    studio::Brush,
};
use crate::geometry::{Point, direction};

/// To the shader, a place well inside a shape.
const SOLID: [f32; 4] = [0.0, 8.0, 0.0, 0.0];

#[derive(Clone, Copy)]
enum Finish {
    Crisp = 0,
    Soft = 1,
    Shining = 2,
}

/// Two discs and all between them.
#[derive(Clone, Copy)]
pub(super) struct Capsule {
    pub ends: [(Point, f64); 2],
    /// Below 1, the discs are flattened, as if they lay on the ground.
    pub squash: f64,
}

impl Batch {
    /// A convex shape, or any that its first corner sees all of, shaded between its corners.
    pub fn fan(&mut self, corners: impl IntoIterator<Item = (Point, Color)>) {
        let first = self.begin(Brush::Shapes);
        for (at, color) in corners {
            self.corner(at, Point::ZERO, color, SOLID);
        }
        self.end(first);
    }

    pub fn flat(&mut self, corners: impl IntoIterator<Item = Point>, color: Color) {
        self.fan(corners.into_iter().map(|corner| (corner, color)));
    }

    /// A convex shape with a smooth edge.
    pub fn smooth(&mut self, corners: &[Point], color: Color) {
        let centre = corners.iter().sum::<Point>() / corners.len() as f64;
        self.flat(corners.iter().copied(), color);
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let normal = (b - a).perp().normalize_or_zero() / self.sharpness;
            self.fade(a, b, if normal.dot(a - centre) < 0.0 { -normal } else { normal }, color);
        }
    }

    /// A strip beside a line that fades out over `offset`.
    pub fn fade(&mut self, a: Point, b: Point, offset: Point, color: Color) {
        let clear = faded(color, 0.0);
        self.fan([(a, color), (b, color), (b + offset, clear), (a + offset, clear)]);
    }

    /// With square ends.
    pub fn line(&mut self, a: Point, b: Point, width: f64, color: Color) {
        let pixels = width * self.sharpness;
        let (half, color) = (pixels.max(1.0) / 2.0, faded(color, pixels));
        let (side, reach) = ((b - a).perp().normalize_or_zero() / self.sharpness, half + 0.5);
        let first = self.begin(Brush::Shapes);
        for (end, across) in [(a, reach), (b, reach), (b, -reach), (a, -reach)] {
            self.corner(end + side * across, Point::new(0.0, across), color, [0.0, half as f32, 0.0, 0.0]);
        }
        self.end(first);
    }

    /// With round ends.
    pub fn stroke(&mut self, a: Point, b: Point, width: f64, color: Color) {
        self.capsule(Capsule { ends: [(a, width / 2.0), (b, width / 2.0)], squash: 1.0 }, color, 0.0);
    }

    /// `relief` is how much brighter it is towards the moon.
    pub fn capsule(
        &mut self,
        Capsule { ends: [(a, first), (b, last)], squash }: Capsule,
        color: Color,
        relief: f64,
    ) {
        let offset = Point::new(b.x - a.x, (b.y - a.y) / squash);
        let length = offset.length();
        let way = if length > 1e-6 { offset / length } else { Point::X };
        let taper = ((first - last) / length.max(1e-6)).clamp(-0.99, 0.99);
        let (margin, sharpness) = (first.max(last) + 1.0 / self.sharpness, self.sharpness);
        let extra = [(length * sharpness) as f32, (first * sharpness) as f32, taper as f32, 0.0];
        let start = self.begin(Brush::Shapes);
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let (along, across) = (if x < 0.0 { -margin } else { length + margin }, y * margin);
            let at = Point::new(
                a.x + way.x * along - way.y * across,
                a.y + (way.y * along + way.x * across) * squash,
            );
            let away = (way.x * x - way.y * y) * MOONLIGHT.x + (way.y * x + way.x * y) * MOONLIGHT.y;
            let uv = Point::new(along * sharpness, across * sharpness);
            self.corner(at, uv, shaded(color, 1.0 - relief * away), extra);
        }
        self.end(start);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, color: Color) {
        self.round(centre, [Point::X, Point::Y], radius, color, Finish::Crisp);
    }

    /// `along` is one half-axis, and `across` the length of the other.
    pub fn oval(&mut self, centre: Point, along: Point, across: f64, color: Color) {
        self.round(centre, [along / across, along.perp().normalize_or_zero()], across, color, Finish::Crisp);
    }

    /// A disc that fades from `color` at its centre to nothing.
    pub fn glow(&mut self, centre: Point, radius: f64, color: Color) {
        self.round(centre, [Point::X, Point::Y], radius, color, Finish::Soft);
    }

    /// A glow that adds its light to what is beneath.
    pub fn shine(&mut self, centre: Point, radius: f64, color: Color) {
        self.round(centre, [Point::X, Point::Y], radius, color, Finish::Shining);
    }

    /// The part of a shine that falls on a triangle.
    pub fn shine_on(&mut self, triangle: [Point; 3], centre: Point, radius: f64, color: Color) {
        let extra = [0.0, (radius * self.sharpness) as f32, 0.0, f32::from(Finish::Shining as u8)];
        let first = self.begin(Brush::Shapes);
        for at in triangle {
            self.corner(at, (at - centre) * self.sharpness, color, extra);
        }
        self.end(first);
    }

    /// A glow that lies on the ground: a shadow, or mist.
    pub fn pool(&mut self, centre: Point, radius: f64, color: Color) {
        self.round(centre, [Point::X, Point::Y * 0.6], radius, color, Finish::Soft);
    }

    fn round(&mut self, centre: Point, [right, down]: [Point; 2], radius: f64, color: Color, finish: Finish) {
        if radius <= 0.0 || color.a <= 0.0 {
            return;
        }
        let (reach, pixels) = (radius + 0.5 / self.sharpness, radius * self.sharpness);
        let extra = [0.0, pixels as f32, 0.0, f32::from(finish as u8)];
        let first = self.begin(Brush::Shapes);
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let offset = Point::new(right.x * x + down.x * y, right.y * x + down.y * y);
            self.corner(centre + offset * reach, Point::new(x, y) * (pixels + 0.5), color, extra);
        }
        self.end(first);
    }

    /// Part of a ring, from the angle `from` through `sweep` degrees, shaded between two radii.
    pub fn band(
        &mut self,
        centre: Point,
        [(inner, inner_color), (outer, outer_color)]: [(f64, Color); 2],
        from: f64,
        sweep: f64,
    ) {
        for [a, b] in self.around(outer, from, sweep) {
            let corner = |unit: Point, radius: f64, color| (centre + unit * radius, color);
            self.fan([
                corner(a, inner, inner_color),
                corner(a, outer, outer_color),
                corner(b, outer, outer_color),
                corner(b, inner, inner_color),
            ]);
        }
    }

    /// A thin arc with smooth edges.
    pub fn arc(&mut self, centre: Point, radius: f64, from: f64, sweep: f64, color: Color) {
        self.curve(centre, radius, [from, sweep], 1.6 * self.pixel, color);
    }

    /// An arc of any width.
    pub fn curve(&mut self, centre: Point, radius: f64, [from, sweep]: [f64; 2], width: f64, color: Color) {
        let half = width * self.sharpness / 2.0;
        for [a, b] in self.around(radius, from, sweep) {
            let first = self.begin(Brush::Shapes);
            for (unit, side) in [(a, 1.0), (b, 1.0), (b, -1.0), (a, -1.0)] {
                let across = side * (half + 0.5);
                let at = centre + unit * (radius + across / self.sharpness);
                self.corner(at, Point::new(0.0, across), color, [0.0, half as f32, 0.0, 0.0]);
            }
            self.end(first);
        }
    }

    /// The unit vectors to both ends of each piece of an arc, in as many pieces as its size on screen needs.
    fn around(&self, radius: f64, from: f64, sweep: f64) -> impl Iterator<Item = [Point; 2]> + use<> {
        let steps = ((radius / self.pixel).sqrt() * 5.0 * sweep.abs() / 360.0).clamp(3.0, 96.0) as u32;
        let (mut unit, turn) = (direction(from), direction(sweep / f64::from(steps)));
        (0..steps).map(move |_| {
            let start = unit;
            unit = turn.rotate(unit);
            [start, unit]
        })
    }
}
