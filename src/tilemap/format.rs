//! The records of a tilemap's file. A field's doc comment is its help text.

use std::fmt;

use crate::{
    document::{Described, Shape, header_fields, limits, record},
    geometry::Point,
    id::Id,
};

const NUMBER: Shape = Shape::Integer { min: 1, max: Tile::MOST as u64 };
const OPACITY: Shape = Shape::number(0.0, 1.0, "");

record! {
    pub(super) struct TilemapFile: Record {
        /// Its scale. All its other lengths are in pixels.
        pixels_per_metre: f64 as (Shape::number(0.001, 1e6, "")) = 16,
        /// The images that its tiles are cut from.
        tilesets: Vec<TilesetFile> as (Shape::list(TilesetFile::shape(), limits::TILESETS)),
        /// The tiles that move.
        animations: Vec<AnimationFile> as (Shape::list(AnimationFile::shape(), 100_000)) = [],
        /// From the bottom up.
        layers: Vec<LayerFile> as (Shape::list(LayerFile::shape(), limits::TILE_LAYERS)),
    }
}

record! {
    pub(super) struct TilesetFile: Record {
        /// The name of a PNG file in assets/images, without .png.
        image: Id,
        /// The number of its first tile. The others follow row by row.
        first: u32 as (NUMBER) = 1,
        /// The width and height of a tile. Left out: the image is one tile.
        tile: Option<Point>,
        /// The top left corner of its first tile.
        margin: Point = [0, 0],
        /// The gap between tiles.
        spacing: u32 as (Shape::Integer { min: 0, max: limits::IMAGE_SIDE as u64 }) = 0,
        /// The tiles in a row. Left out: as many as fit.
        columns: Option<u32> as (Shape::Integer { min: 1, max: limits::IMAGE_SIDE as u64 }),
        /// The width and height that a tile is drawn at, from the bottom left corner of its cell. Left out: its own.
        size: Option<Point>,
        /// How far a tile is drawn from its cell.
        offset: Point = [0, 0],
    }
}

record! {
    pub(super) struct AnimationFile: Record {
        /// The tile that moves, wherever it is used.
        tile: u32 as (NUMBER),
        /// What it shows, in turn.
        frames: Vec<FrameFile> as (Shape::list(FrameFile::shape(), 1_000)),
    }
}

record! {
    pub(super) struct FrameFile: Shorthand {
        /// The tile that shows.
        tile: u32 as (NUMBER),
        /// For how long.
        seconds: f64 as (Shape::number(0.001, 1e6, "s")) = 0.1,
    }
}

record! {
    pub(super) struct LayerFile: Record {
        /// A name for it.
        #[untyped = "it is for the reader, and for a later import"]
        id: Option<Id>,
        /// Whether it is drawn over bodies, and not under them.
        overhead: bool = false,
        /// Where its top left corner is.
        offset: Point = [0, 0],
        /// How much it hides of what is under it.
        opacity: f64 as (OPACITY) = 1,
        /// What its colours are multiplied by.
        tint: String as (Shape::Color) = "#ffffff",
        /// The width and height of a cell. Left out: a metre.
        cell: Option<Point>,
        /// The order in which its cells are drawn, which shows where tiles overlap.
        order: String as (Shape::Keyword(&["right_down", "right_up", "left_down", "left_up"])) = "right_down",
        /// From the top down: tiles by number, with spaces between, and a dot for none. After a number, d swaps its axes, h mirrors it and v turns it upside down.
        rows: Vec<String> as (Shape::list(Shape::Text, limits::TILE_ROWS)) = [],
        /// Tiles that keep to no cell, drawn in order over the rows.
        stamps: Vec<StampFile> as (Shape::list(StampFile::shape(), limits::STAMPS)) = [],
    }
}

record! {
    pub(super) struct StampFile: Record {
        /// Its tile.
        tile: u32 as (NUMBER),
        /// Its top left corner.
        at: Point,
        /// Its width and height. Left out: its tile's.
        size: Option<Point>,
        /// How far it is turned about that corner, clockwise.
        rotation: f64 as (Shape::DEGREES) = 0,
        /// As after a number in a row.
        flip: Option<String> as (Shape::Keyword(&["h", "v", "hv", "d", "dh", "dv", "dhv"])),
        /// How much it hides of what is under it.
        opacity: f64 as (OPACITY) = 1,
    }
}

pub(crate) fn tilemap_shape() -> Shape {
    Shape::Record(header_fields().into_iter().chain(TilemapFile::shape().fields().to_vec()).collect())
}

/// A tile's number, with its flips in the high bits, as Tiled has them. The default is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tile(pub u32);

impl Tile {
    pub const MIRRORED: u32 = 1 << 31;
    pub const UPSIDE_DOWN: u32 = 1 << 30;
    pub const TRANSPOSED: u32 = 1 << 29;
    /// The greatest number. The bit above it turns Tiled's hexagons.
    pub const MOST: u32 = (1 << 28) - 1;
    const LETTERS: [(char, u32); 3] =
        [('d', Self::TRANSPOSED), ('h', Self::MIRRORED), ('v', Self::UPSIDE_DOWN)];

    pub fn number(self) -> u32 {
        self.0 & Self::MOST
    }

    pub fn has(self, flip: u32) -> bool {
        self.0 & flip != 0
    }

    /// Another tile, with the same flips.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn numbered(self, number: u32) -> Self {
        Self(self.0 & !Self::MOST | number)
    }

    pub fn flips(self) -> String {
        Self::LETTERS.iter().filter(|&&(_, flip)| self.has(flip)).map(|&(letter, _)| letter).collect()
    }

    pub(super) fn flipped(self, letters: &str) -> Option<Self> {
        letters.chars().try_fold(self, |tile, letter| {
            let (_, flip) = Self::LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter))?;
            Some(Self(tile.0 | flip))
        })
    }

    /// From a word of a row.
    pub(super) fn parse(word: &str) -> Option<Self> {
        if word == "." {
            return Some(Self::default());
        }
        let (digits, letters) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
        Self(digits.parse().ok().filter(|&number| number <= Self::MOST)?).flipped(letters)
    }

    /// Where a corner of the tile goes, both from 0 to 1.
    pub fn place(self, corner: Point) -> Point {
        let Point { x, y } = if self.has(Self::TRANSPOSED) { Point::new(corner.y, corner.x) } else { corner };
        Point::new(
            if self.has(Self::MIRRORED) { 1.0 - x } else { x },
            if self.has(Self::UPSIDE_DOWN) { 1.0 - y } else { y },
        )
    }

    /// A width and height, once it is flipped.
    pub fn turned(self, size: Point) -> Point {
        if self.has(Self::TRANSPOSED) { Point::new(size.y, size.x) } else { size }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number() {
            0 => f.write_str("."),
            number => write!(f, "{number}{}", self.flips()),
        }
    }
}
