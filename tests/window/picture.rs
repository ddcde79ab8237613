//! Finds things in a screenshot by their colour.

use std::path::Path;

use image::RgbImage;

/// A box in pixels, both corners included.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub min: [u32; 2],
    pub max: [u32; 2],
}

impl Area {
    pub fn centre(self) -> [u32; 2] {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    pub fn width(self) -> u32 {
        self.max[0] - self.min[0]
    }

    pub fn contains(self, point: [u32; 2]) -> bool {
        (0..2).all(|axis| (self.min[axis]..=self.max[axis]).contains(&point[axis]))
    }
}

pub struct Picture(RgbImage);

impl Picture {
    pub fn from_png(png: &[u8]) -> Self {
        Self(image::load_from_memory(png).unwrap().into_rgb8())
    }

    pub fn save(&self, path: &Path) {
        self.0.save(path).unwrap();
    }

    pub fn at(&self, [x, y]: [u32; 2]) -> [i32; 3] {
        self.0.get_pixel(x, y).0.map(i32::from)
    }

    pub fn is_blank(&self) -> bool {
        self.0.pixels().all(|pixel| pixel == self.0.get_pixel(0, 0))
    }

    /// The connected patches of at least `least` pixels that `is_wanted` accepts, from the top down.
    pub fn patches(&self, within: Area, least: usize, is_wanted: impl Fn([i32; 3]) -> bool) -> Vec<Area> {
        let mut is_seen = vec![false; (self.0.width() * self.0.height()) as usize];
        let mut takes = |[x, y]: [u32; 2]| {
            within.contains([x, y])
                && is_wanted(self.0.get_pixel(x, y).0.map(i32::from))
                && !std::mem::replace(&mut is_seen[(y * self.0.width() + x) as usize], true)
        };
        let mut patches = Vec::new();
        for start in
            (within.min[1]..=within.max[1]).flat_map(|y| (within.min[0]..=within.max[0]).map(move |x| [x, y]))
        {
            let mut pending = Vec::from_iter(takes(start).then_some(start));
            let (mut patch, mut count) = (Area { min: start, max: start }, 0);
            while let Some([x, y]) = pending.pop() {
                count += 1;
                patch = Area {
                    min: [patch.min[0].min(x), patch.min[1].min(y)],
                    max: [patch.max[0].max(x), patch.max[1].max(y)],
                };
                pending.extend(
                    [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]]
                        .into_iter()
                        .filter(|&next| takes(next)),
                );
            }
            patches.extend((count >= least).then_some(patch));
        }
        patches
    }
}
