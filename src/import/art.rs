//! What a map looks like: its layers of tiles in pixels, before any image is opened.

use std::{collections::HashMap, ops::Range, path::PathBuf};

use crate::{
    geometry::Point,
    tilemap::{Cutting, Tile},
};

/// An image that a map names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Picture {
    pub path: PathBuf,
    /// The colour that stands for clear.
    pub key: Option<[u8; 3]>,
}

#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub picture: Picture,
    /// `None`: it is one tile.
    pub cutting: Option<Cutting>,
    /// That a tile is drawn at in a cell, if not its own.
    pub size: Option<Point>,
    pub offset: Point,
}

impl Sheet {
    pub fn new(picture: Picture, cutting: Option<Cutting>) -> Self {
        Self { picture, cutting, size: None, offset: Point::ZERO }
    }
}

/// Where a tile comes from.
pub(super) struct Source {
    pub sheet: usize,
    pub index: u32,
    /// If it moves: tiles by number, each with its seconds.
    pub frames: Vec<(u32, f64)>,
}

/// What a layer hands down to those in it.
#[derive(Clone)]
pub(super) struct Style {
    /// Its own, after those of the groups that it is in.
    pub names: Vec<String>,
    pub offset: Point,
    pub is_visible: bool,
    /// Red, green, blue and opacity, from 0 to 1.
    pub color: [f64; 4],
    /// What a property says.
    pub is_overhead: Option<bool>,
    pub is_wall: bool,
}

impl Default for Style {
    fn default() -> Self {
        let (names, offset) = Default::default();
        Self { names, offset, is_visible: true, color: [1.0; 4], is_overhead: None, is_wall: false }
    }
}

#[derive(Default)]
pub(super) struct Layer {
    pub style: Style,
    pub cell: Point,
    /// As a tilemap has it. `None` is the usual.
    pub order: Option<&'static str>,
    /// By column and row, at most one to a cell.
    pub cells: Vec<([i32; 2], Tile)>,
    pub stamps: Vec<Stamp>,
    /// For a picture that is repeated: whether it is so across, and down. It is its one stamp.
    pub repeats: [bool; 2],
    /// The sketch's things that lie on it.
    pub things: Range<usize>,
}

impl Layer {
    pub fn name(&self) -> &str {
        self.style.names.last().map_or("", String::as_str)
    }
}

pub(super) struct Stamp {
    pub tile: Tile,
    /// Its top left corner, from the layer's.
    pub at: Point,
    /// `None`: that of its tile.
    pub size: Option<Point>,
    pub rotation: f64,
    pub opacity: f64,
    /// The thing that it shows.
    pub thing: Option<usize>,
}

impl Stamp {
    pub fn new(tile: Tile, at: Point, size: Option<Point>) -> Self {
        Self { tile, at, size, rotation: 0.0, opacity: 1.0, thing: None }
    }
}

/// Its tiles are numbered from 1, as they are first used.
#[derive(Default)]
pub(super) struct Art {
    pub sheets: Vec<Sheet>,
    sources: Vec<Source>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub background: Option<String>,
    /// Whether the map has walls that no tile shows.
    pub has_bare_walls: bool,
    sheet_numbers: HashMap<String, usize>,
    tile_numbers: HashMap<(usize, u32), u32>,
}

impl Art {
    pub fn sheet(&mut self, sheet: &Sheet) -> usize {
        // Floats have no hash, but their text has.
        *self.sheet_numbers.entry(format!("{sheet:?}")).or_insert_with(|| {
            self.sheets.push(sheet.clone());
            self.sheets.len() - 1
        })
    }

    pub fn tile(&mut self, sheet: usize, index: u32) -> Tile {
        Tile(*self.tile_numbers.entry((sheet, index)).or_insert_with(|| {
            self.sources.push(Source { sheet, index, frames: Vec::new() });
            self.sources.len() as u32
        }))
    }

    /// The one tile of a sheet.
    pub fn lone_tile(&mut self, sheet: &Sheet) -> Tile {
        let sheet = self.sheet(sheet);
        self.tile(sheet, 0)
    }

    pub fn animate(&mut self, tile: Tile, frames: Vec<(u32, f64)>) {
        self.sources[tile.number() as usize - 1].frames = frames;
    }

    pub fn source(&self, number: u32) -> &Source {
        &self.sources[number as usize - 1]
    }
}

/// Red, green, blue and alpha, from `#rrggbb` or Tiled's `#aarrggbb`, with or without the `#`.
pub(super) fn color(text: &str) -> Option<[u8; 4]> {
    let hex = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    match hex.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

pub(super) fn color_text([red, green, blue, _]: [u8; 4]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
