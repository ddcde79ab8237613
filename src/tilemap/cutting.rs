//! How an image is cut into tiles.

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cutting {
    /// Neither side is 0.
    pub tile: [u32; 2],
    pub margin: [u32; 2],
    pub spacing: u32,
    /// `None`: as many as fit.
    pub columns: Option<u32>,
}

impl Cutting {
    /// All of an image, as one tile.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn whole(size: [u32; 2]) -> Self {
        Self { tile: size, margin: [0; 2], spacing: 0, columns: None }
    }

    pub fn columns_in(&self, image: [u32; 2]) -> u32 {
        let room = image[0].saturating_add(self.spacing).saturating_sub(self.margin[0]);
        self.columns.unwrap_or_else(|| (room / self.tile[0].saturating_add(self.spacing)).max(1))
    }

    /// A tile's corner and size in an image of this size. `None` if the image lacks it.
    pub fn cut(&self, index: u32, image: [u32; 2]) -> Option<[u32; 4]> {
        let start = |axis: usize, place: u32| {
            let step = self.tile[axis].checked_add(self.spacing)?;
            let start = place.checked_mul(step)?.checked_add(self.margin[axis])?;
            (start.checked_add(self.tile[axis])? <= image[axis]).then_some(start)
        };
        let columns = self.columns_in(image);
        Some([start(0, index % columns)?, start(1, index / columns)?, self.tile[0], self.tile[1]])
    }
}
