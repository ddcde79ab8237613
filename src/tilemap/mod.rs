//! Tilemaps: layers of tiles that are drawn under or over a level.
//!
//! They are art alone. A world holds a tilemap's name, and never its tiles.

mod cutting;
mod format;
mod overview;
mod quads;
mod reading;
#[cfg(test)]
mod tests;

use std::{collections::HashMap, sync::Arc};

pub(crate) use self::cutting::Cutting;
#[cfg(target_arch = "wasm32")]
use self::format::Tile;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::format::{Tile, tilemap_shape};
#[cfg(feature = "app")]
pub(crate) use self::quads::Quad;
use crate::{
    geometry::{BoxTree, Point, Rect},
    id::Id,
    images::Image,
};

/// All its lengths are in metres.
pub(crate) struct Tilemap {
    /// By their first tile.
    pub tilesets: Vec<Tileset>,
    /// By tile, each frame with the time at which it ends.
    animations: HashMap<u32, Vec<(f64, u32)>>,
    pub layers: Vec<Layer>,
}

pub(crate) struct Tileset {
    pub name: Id,
    /// `None` if it cannot be had.
    pub image: Option<Arc<Image>>,
    first: u32,
    cutting: Cutting,
    size: Point,
    offset: Point,
}

pub(crate) struct Layer {
    pub is_overhead: bool,
    /// Red, green, blue and opacity, from 0 to 1.
    pub color: [f32; 4],
    corner: Point,
    cell: Point,
    /// Whether columns, and rows, are drawn from the last.
    is_backwards: [bool; 2],
    /// A row ends at its last tile.
    rows: Vec<Vec<Tile>>,
    columns: usize,
    /// The share of its cells that hold a tile.
    density: f64,
    /// What a tile may cover, from the top left corner of its cell.
    reach: Rect,
    stamps: Vec<Stamp>,
    stamp_tree: BoxTree,
    /// Round all that it draws. `None` if that is nothing.
    bounds: Option<Rect>,
}

struct Stamp {
    tile: Tile,
    corner: Point,
    /// Along its top, and down its left side.
    sides: [Point; 2],
    opacity: f32,
}

impl Tilemap {
    /// Whether every image is there.
    pub fn is_whole(&self) -> bool {
        self.tilesets.iter().all(|tileset| tileset.image.is_some())
    }

    /// The index of the one that holds a tile.
    fn tileset_of(&self, number: u32) -> Option<usize> {
        self.tilesets.partition_point(|tileset| tileset.first <= number).checked_sub(1)
    }
}

impl Tileset {
    /// A tile's corner and size in the image. `None` if the image lacks it.
    fn cut(&self, number: u32) -> Option<[u32; 4]> {
        self.cutting.cut(number - self.first, self.image.as_ref()?.pixels.size)
    }

    /// What a tile covers, from the top left corner of its cell.
    fn cover(&self, tile: Tile, cell: Point) -> Rect {
        let size = tile.turned(self.size);
        let min = self.offset + Point::new(0.0, cell.y - size.y);
        Rect { min, max: min + size }
    }
}

impl Stamp {
    fn place(&self, share: Point) -> Point {
        self.corner + self.sides[0] * share.x + self.sides[1] * share.y
    }

    fn bounds(&self) -> Rect {
        Rect::around(UNIT.corners().map(|corner| self.place(corner)))
    }
}

const UNIT: Rect = Rect { min: Point::ZERO, max: Point::ONE };
