//! Gathers what is given in metres into a few large meshes, which software GL needs to keep up.

use macroquad::prelude::{Color, Mesh, Vec2, Vec3, Vec4, Vertex, draw_mesh, gl_use_default_material};

use super::studio::{Brush, Studio};
use crate::geometry::{Point, Rect};

pub(in crate::app) const BATCH_VERTICES: usize = 30_000;

pub(super) fn mix(from: Color, to: Color, share: f64) -> Color {
    let share = share.clamp(0.0, 1.0) as f32;
    let between = |from: f32, to: f32| from + (to - from) * share;
    Color::new(between(from.r, to.r), between(from.g, to.g), between(from.b, to.b), between(from.a, to.a))
}

pub(super) fn faded(color: Color, opacity: f64) -> Color {
    color.with_alpha(color.a * opacity.clamp(0.0, 1.0) as f32)
}

/// Brighter or darker, in the same hue.
pub(super) fn shaded(color: Color, light: f64) -> Color {
    let light = light as f32;
    Color::new(color.r * light, color.g * light, color.b * light, color.a)
}

/// A corner of a textured shape.
#[derive(Clone, Copy)]
pub(super) struct Pin {
    pub at: Point,
    /// On the texture, which repeats after 1.
    pub uv: Point,
    pub color: Color,
    /// The place on the ground whose light it takes.
    pub lit_as: Point,
    /// How far the moon makes up for it, if that place is dark.
    pub moonlit: f32,
}

impl Pin {
    pub fn new(at: Point, uv: Point, color: Color) -> Self {
        Self { at, uv, color, lit_as: at, moonlit: 0.0 }
    }
}

pub(super) struct Batch {
    mesh: Mesh,
    brush: Option<Brush>,
    /// Where the world's origin is drawn.
    origin: Point,
    scale: f64,
    /// The display's pixels in a metre.
    pub sharpness: f64,
    /// What the light map covers.
    pub light_area: Rect,
    pub visible: Rect,
    /// The width of a screen point, in metres.
    pub pixel: f64,
}

impl Batch {
    /// Draws `visible` from `corner` on, at `scale` points to a metre and `density` pixels to a point.
    pub fn new(visible: Rect, corner: Point, scale: f64, density: f64) -> Self {
        Self {
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            brush: None,
            origin: corner - visible.min * scale,
            scale,
            sharpness: scale * density,
            light_area: visible,
            visible,
            pixel: 1.0 / scale,
        }
    }

    /// Draws what has been gathered, and leaves macroquad ready for anything else.
    pub fn flush(&mut self) {
        if let Some(brush) = self.brush.filter(|_| !self.mesh.indices.is_empty()) {
            self.mesh.texture = Studio::get().take_up(brush);
            draw_mesh(&self.mesh);
            gl_use_default_material();
        }
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }

    /// A convex shape, or any that its first corner sees all of. Each change of brush is a draw call.
    pub fn textured(&mut self, brush: Brush, corners: impl IntoIterator<Item = Pin>) {
        let first = self.begin(brush);
        for Pin { at, uv, color, lit_as, moonlit } in corners {
            let [x, y] = self.on_light_map(lit_as);
            self.corner(at, uv, color, [x, y, moonlit, 0.0]);
        }
        self.end(first);
    }

    pub fn on_light_map(&self, at: Point) -> [f32; 2] {
        let Rect { min, max } = self.light_area;
        ((at - min) / (max - min)).as_vec2().into()
    }

    /// The picture at `index` on a sheet that has `side` of them each way. `half` is its two half-axes.
    pub fn sprite(
        &mut self,
        brush: Brush,
        [index, side]: [u8; 2],
        at: Point,
        half: [Point; 2],
        color: Color,
    ) {
        let cell = Point::new((index % side).into(), (index / side).into());
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            let uv = (cell + 0.5 + 0.49 * Point::new(x, y)) / f64::from(side);
            Pin::new(at + half[0] * x + half[1] * y, uv, color)
        });
        self.textured(brush, corners);
    }

    /// Starts a fan of corners, and gives the number for [`Self::end`].
    pub fn begin(&mut self, brush: Brush) -> u16 {
        let brush = match (self.brush, brush) {
            (Some(held @ Brush::Sprite(_)), Brush::Shapes) => held,
            _ => brush,
        };
        // No single shape comes near the rest of the room.
        if self.brush != Some(brush) || self.mesh.vertices.len() > BATCH_VERTICES * 3 / 4 {
            self.flush();
            self.brush = Some(brush);
        }
        self.mesh.vertices.len() as u16
    }

    /// What `uv` and `extra` mean is up to the brush's shader.
    pub fn corner(&mut self, at: Point, uv: Point, color: Color, extra: [f32; 4]) {
        let (x, y) = (self.origin.x + at.x * self.scale, self.origin.y + at.y * self.scale);
        let byte = |channel: f32| (channel * 255.0 + 0.5) as u8;
        self.mesh.vertices.push(Vertex {
            position: Vec3 { x: x as f32, y: y as f32, z: 0.0 },
            uv: Vec2 { x: uv.x as f32, y: uv.y as f32 },
            color: [byte(color.r), byte(color.g), byte(color.b), byte(color.a)],
            normal: Vec4::from_array(extra),
        });
    }

    pub fn end(&mut self, first: u16) {
        for last in first + 2..self.mesh.vertices.len() as u16 {
            self.mesh.indices.extend_from_slice(&[first, last - 1, last]);
        }
    }
}
