//! Packs images into a few large textures, as each change of texture is a draw call.

use macroquad::{
    miniquad::TextureId,
    prelude::{FilterMode, Image, Texture2D},
};

use crate::images::Pixels;

/// In texels. A larger image has a page that just holds it.
const PAGE_SIDE: u32 = 1024;

/// Where an image lies in the atlas, in texels.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub texture: TextureId,
    pub side: u32,
    pub corner: [u32; 2],
}

/// Gives out room in a square, row by row.
struct Shelves {
    side: u32,
    next: [u32; 2],
    /// Of the row that is being filled.
    height: u32,
}

impl Shelves {
    fn take(&mut self, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
        let fits_row = self.next[0] + width <= self.side;
        let [x, y] = if fits_row { self.next } else { [0, self.next[1] + self.height] };
        if x + width > self.side || y + height > self.side {
            return None;
        }
        self.height = if fits_row { self.height.max(height) } else { height };
        self.next = [x + width, y];
        Some([x, y])
    }
}

struct Page {
    texture: Texture2D,
    is_smooth: bool,
    shelves: Shelves,
}

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Page>,
}

impl Atlas {
    pub fn add(&mut self, pixels: &Pixels, is_smooth: bool) -> Spot {
        let [width, height] = pixels.size;
        let mut pages = self.pages.iter_mut().enumerate().filter(|(_, page)| page.is_smooth == is_smooth);
        let found = pages.find_map(|(index, page)| Some((index, page.shelves.take(pixels.size)?)));
        let (index, corner) = found.unwrap_or_else(|| {
            let side = width.max(height).max(PAGE_SIDE);
            let texture =
                Texture2D::from_rgba8(side as u16, side as u16, &vec![0; (4 * side * side) as usize]);
            texture.set_filter(if is_smooth { FilterMode::Linear } else { FilterMode::Nearest });
            self.pages.push(Page { texture, is_smooth, shelves: Shelves { side, next: [width, 0], height } });
            (self.pages.len() - 1, [0, 0])
        });
        // The shaders blend colours that are multiplied by their alpha.
        let mut bytes = pixels.rgba.clone();
        for pixel in bytes.chunks_exact_mut(4).filter(|pixel| pixel[3] < 255) {
            for channel in 0..3 {
                pixel[channel] = (u16::from(pixel[channel]) * u16::from(pixel[3]) / 255) as u8;
            }
        }
        let (page, part) = (&self.pages[index], Image { bytes, width: width as u16, height: height as u16 });
        page.texture.update_part(&part, corner[0] as i32, corner[1] as i32, width as i32, height as i32);
        Spot { texture: page.texture.raw_miniquad_id(), side: page.shelves.side, corner }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_images_overlap_and_none_leaves_its_page() {
        let mut shelves = Shelves { side: 64, next: [0, 0], height: 0 };
        let mut taken = [[false; 64]; 64];
        let sizes = (0..200).map(|index| [1 + index * 7 % 23, 1 + index * 5 % 13]);
        let placed: Vec<_> = sizes.filter_map(|size| Some((shelves.take(size)?, size))).collect();
        assert!(placed.len() > 20 && placed.len() < 200);
        for ([x, y], [width, height]) in placed {
            for row in &mut taken[y as usize..(y + height) as usize] {
                for texel in &mut row[x as usize..(x + width) as usize] {
                    assert!(!std::mem::replace(texel, true));
                }
            }
        }
    }
}
