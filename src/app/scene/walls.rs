//! Walls: a shadow, a top, and edges that catch the moon.

use macroquad::prelude::Color;

use super::batch::{Batch, mix};
use crate::{
    geometry::{Point, Polygon, Rect, Segment},
    world::{Map, format::Material},
};

const STONE: Color = Color::from_hex(0x7d869e);
const GLASS: Color = Color::new(0.55, 0.8, 0.95, 0.4);
const LIT_EDGE: Color = Color::from_hex(0xdbe3f5);
const DARK_EDGE: Color = Color::from_hex(0x1c2233);
const SHADOW: Color = Color::new(0.01, 0.02, 0.05, 0.6);
/// The way that shadows fall, and their length.
const MOONLIGHT: Point = Point::new(0.45, 0.7);
const BEVEL: f64 = 0.16;

pub(super) struct Walls {
    triangles: Vec<([Point; 3], Color)>,
}

impl Walls {
    pub fn new(map: &Map) -> Self {
        let terrain = &map.terrain;
        let cells = terrain
            .grid
            .iter()
            .flat_map(|grid| grid.to_grid().rects())
            .map(|rect| (Polygon::rect(rect), Material::Stone));
        let shapes = terrain
            .walls
            .iter()
            .filter_map(|wall| Some((Polygon::new(wall.corners.clone()).ok()?, wall.material)));
        let triangles = cells.chain(shapes).flat_map(|(polygon, material)| {
            let color = if material == Material::Glass { GLASS } else { STONE };
            polygon.triangles().into_iter().map(move |triangle| (triangle, color))
        });
        Self { triangles: triangles.collect() }
    }

    pub fn draw_shadows(&self, batch: &mut Batch, map: &Map) {
        map.opaque.edges_near(batch.visible.grown(1.0), |edge| {
            if outward(edge).dot(MOONLIGHT) > 0.0 {
                batch.fade(edge.a, edge.b, MOONLIGHT, SHADOW);
            }
        });
    }

    pub fn draw(&self, batch: &mut Batch, map: &Map) {
        let visible = batch.visible;
        for (triangle, color) in
            self.triangles.iter().filter(|(triangle, _)| Rect::around(*triangle).overlaps(visible))
        {
            batch.flat(*triangle, *color);
        }
        map.solid.edges_near(visible.grown(1.0), |edge| {
            let color = mix(LIT_EDGE, DARK_EDGE, 0.5 + 0.6 * outward(edge).dot(MOONLIGHT));
            batch.fade(edge.a, edge.b, -outward(edge) * BEVEL, color.with_alpha(0.55));
            batch.line(edge.a, edge.b, 1.3 * batch.pixel, color);
        });
    }
}

/// The unit vector from an edge into the open.
fn outward(edge: &Segment) -> Point {
    (edge.b - edge.a).perp().normalize_or_zero()
}
