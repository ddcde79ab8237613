//! A tilemap as one small picture, for views that hold too many tiles to draw one by one.

use glam::{DAffine2, Vec4};

use super::{Tilemap, quads::Quad};
use crate::{
    geometry::{Point, Rect},
    images::Pixels,
};

/// A square, whose colours are multiplied by their alpha.
pub(crate) struct Overview {
    pub area: Rect,
    pub side: usize,
    pub rgba: Vec<u8>,
}

impl Tilemap {
    /// Of the layers that are overhead, or of the others. `None` if they draw nothing.
    pub fn overview(&self, is_overhead: bool, side: usize) -> Option<Overview> {
        let layers = || self.layers.iter().filter(|layer| layer.is_overhead == is_overhead);
        let area = layers().filter_map(|layer| layer.bounds).reduce(Rect::joined)?;
        let mut overview = Overview { area, side, rgba: vec![0; 4 * side * side] };
        for layer in layers() {
            self.quads(layer, area, 0.0, |quad| {
                if let Some((index, cut)) = quad.source
                    && let Some(image) = &self.tilesets[index].image
                {
                    overview.paint(&quad, &image.pixels, cut, Vec4::from_array(layer.color));
                }
            });
        }
        Some(overview)
    }
}

impl Overview {
    /// Each texel whose middle is in the quad takes the pixel that lies there.
    fn paint(&mut self, quad: &Quad, pixels: &Pixels, [left, top, width, height]: [u32; 4], color: Vec4) {
        let scale = self.side as f64 / (self.area.max - self.area.min);
        let corners = quad.corners.map(|corner| (corner - self.area.min) * scale);
        let to_tile =
            DAffine2::from_cols(corners[1] - corners[0], corners[3] - corners[0], corners[0]).inverse();
        let Rect { min, max } = Rect::around(corners);
        let range = |axis: usize| min[axis].round() as usize..(max[axis].round() as usize).min(self.side);
        let (columns, rows) = (range(0), range(1));
        let (source, target) = (pixels.rgba.as_chunks::<4>().0, self.rgba.as_chunks_mut::<4>().0);
        for y in rows {
            for x in columns.clone() {
                let share = to_tile.transform_point2(Point::new(x as f64, y as f64) + 0.5);
                if !(share.min_element() > -1e-6 && share.max_element() < 1.0 + 1e-6) {
                    continue;
                }
                let along = |share: f64, length: u32| ((share * f64::from(length)) as u32).min(length - 1);
                let at = (top + along(share.y, height)) * pixels.size[0] + left + along(share.x, width);
                let paint = Vec4::from_array(source[at as usize].map(f32::from)) * color;
                let opacity = paint.w * quad.opacity / 255.0;
                let texel = &mut target[y * self.side + x];
                let blend = Vec4::from_array(texel.map(f32::from)).lerp(paint.with_w(255.0), opacity);
                *texel = (blend + 0.5).to_array().map(|channel| channel as u8);
            }
        }
    }
}
