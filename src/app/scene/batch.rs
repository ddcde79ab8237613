//! Gathers shapes given in metres into a few large meshes, which software GL needs to keep up.
//!
//! Curves and lines get a rim one pixel wide that fades out, which is far cheaper than multisampling.

use macroquad::prelude::{Color, Mesh, Vertex, draw_mesh};

use crate::{
    app::camera::Camera,
    geometry::{Point, Rect, direction},
};

pub(in crate::app) const BATCH_VERTICES: usize = 30_000;

pub(super) fn mix(from: Color, to: Color, share: f64) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share.clamp(0.0, 1.0) as f32))
}

pub(super) fn faded(color: Color, opacity: f64) -> Color {
    color.with_alpha(color.a * opacity.clamp(0.0, 1.0) as f32)
}

pub(super) struct Batch<'a> {
    camera: &'a Camera,
    mesh: Mesh,
    pub visible: Rect,
    /// The width of a screen point, in metres.
    pub pixel: f64,
}

impl<'a> Batch<'a> {
    pub fn new(camera: &'a Camera) -> Self {
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Self { camera, mesh, visible: camera.visible(), pixel: 1.0 / camera.scale() }
    }

    pub fn flush(&mut self) {
        draw_mesh(&self.mesh);
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }

    /// A convex shape, or any that its first corner sees all of, shaded between its corners.
    pub fn fan(&mut self, corners: impl IntoIterator<Item = (Point, Color)>) {
        // No single shape comes near the other half.
        if self.mesh.vertices.len() > BATCH_VERTICES / 2 {
            self.flush();
        }
        let first = self.mesh.vertices.len() as u16;
        for (point, color) in corners {
            let at = self.camera.to_screen(point);
            self.mesh.vertices.push(Vertex::new(at.x, at.y, 0.0, 0.0, 0.0, color));
        }
        self.mesh
            .indices
            .extend((first + 2..self.mesh.vertices.len() as u16).flat_map(|last| [first, last - 1, last]));
    }

    pub fn flat(&mut self, corners: impl IntoIterator<Item = Point>, color: Color) {
        self.fan(corners.into_iter().map(|corner| (corner, color)));
    }

    /// A convex shape with a smooth edge.
    pub fn smooth(&mut self, corners: &[Point], color: Color) {
        let centre = corners.iter().sum::<Point>() / corners.len() as f64;
        self.flat(corners.iter().copied(), color);
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let normal = (b - a).perp().normalize_or_zero() * self.pixel;
            self.fade(a, b, if normal.dot(a - centre) < 0.0 { -normal } else { normal }, color);
        }
    }

    /// A strip beside a line that fades out over `offset`.
    pub fn fade(&mut self, a: Point, b: Point, offset: Point, color: Color) {
        let clear = faded(color, 0.0);
        self.fan([(a, color), (b, color), (b + offset, clear), (a + offset, clear)]);
    }

    pub fn line(&mut self, a: Point, b: Point, width: f64, color: Color) {
        let normal = (b - a).perp().normalize_or_zero();
        let (side, color) = (normal * (width - self.pixel).max(0.0) / 2.0, faded(color, width / self.pixel));
        self.flat([a + side, b + side, b - side, a - side], color);
        self.fade(a + side, b + side, normal * self.pixel, color);
        self.fade(a - side, b - side, -normal * self.pixel, color);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, color: Color) {
        self.oval(centre, Point::new(radius, 0.0), radius, color);
    }

    /// `along` is one half-axis, and `across` the length of the other.
    pub fn oval(&mut self, centre: Point, along: Point, across: f64, color: Color) {
        let across = along.perp().normalize_or_zero() * across;
        let corners: Vec<_> = self
            .around(along.length(), 0.0, 360.0)
            .skip(1)
            .map(|unit| centre + along * unit.x + across * unit.y)
            .collect();
        self.smooth(&corners, color);
    }

    /// A disc that fades from `color` at its centre to nothing.
    pub fn glow(&mut self, centre: Point, radius: f64, color: Color) {
        self.band(centre, [(0.0, color), (radius, faded(color, 0.0))], 0.0, 360.0);
    }

    /// Part of a ring, from the angle `from` through `sweep` degrees, shaded between two radii.
    pub fn band(
        &mut self,
        centre: Point,
        [(inner, inner_color), (outer, outer_color)]: [(f64, Color); 2],
        from: f64,
        sweep: f64,
    ) {
        let units = self.around(outer, from, sweep);
        for (a, b) in units.clone().zip(units.skip(1)) {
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
        let (width, clear) = (1.6 * self.pixel, faded(color, 0.0));
        self.band(centre, [((radius - width).max(0.0), clear), (radius, color)], from, sweep);
        self.band(centre, [(radius, color), (radius + width, clear)], from, sweep);
    }

    /// Unit vectors along an arc, both ends included, as many as its size on screen needs.
    fn around(&self, radius: f64, from: f64, sweep: f64) -> impl Iterator<Item = Point> + Clone + use<> {
        let steps = ((radius / self.pixel).sqrt() * 5.0 * sweep.abs() / 360.0).clamp(5.0, 96.0) as u32;
        (0..=steps).map(move |step| direction(from + sweep * f64::from(step) / f64::from(steps)))
    }
}
