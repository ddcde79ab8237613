//! Checks a tilemap's file, and finds its images.

use std::collections::{HashMap, HashSet};

use super::{
    Cutting, Layer, Stamp, Tile, Tilemap, Tileset,
    format::{LayerFile, StampFile, TilemapFile, TilesetFile, tilemap_shape},
};
use crate::{
    document::{Document, FileKind, Json, Problems, Report, Span, check_header, limits, quoted, read},
    geometry::{BoxTree, Point, Rect, direction},
    images::{Fault, Library},
};

impl Tilemap {
    /// An image or a tile that is missing is an error, but leaves the rest to be drawn.
    pub fn read(document: &Document, library: &mut Library, problems: &mut Problems) -> Option<Self> {
        let (json, report) = (&document.root, &mut problems.about(&document.source));
        check_header(json, Some(FileKind::Tilemap), false, report)?;
        let file: TilemapFile = read(json, &tilemap_shape(), "the tilemap", report)?;
        let scale = file.pixels_per_metre;
        let mut map = Self { tilesets: Vec::new(), animations: HashMap::new(), layers: Vec::new() };
        for (tileset, json) in file.tilesets.into_iter().zip(json.items_of("tilesets")) {
            if map.tilesets.last().is_some_and(|before| before.first >= tileset.first) {
                let message = "this tileset does not start after the one before it";
                report.error(json.span_of("first"), message, "give it a higher \"first\"");
                return None;
            }
            map.tilesets.push(read_tileset(tileset, json, scale, library, report)?);
        }
        for (animation, json) in file.animations.iter().zip(json.items_of("animations")) {
            let (mut frames, mut end) = (Vec::new(), 0.0);
            for (frame, json) in animation.frames.iter().zip(json.items_of("frames")) {
                map.check_tile(frame.tile, json.span, report);
                end += frame.seconds;
                frames.push((end, frame.tile));
            }
            map.animations.insert(animation.tile, frames);
        }
        let mut room = limits::TILES;
        for (layer, json) in file.layers.into_iter().zip(json.items_of("layers")) {
            let layer = map.read_layer(layer, json, scale, &mut room, report)?;
            map.layers.push(layer);
        }
        Some(map)
    }

    fn check_tile(&self, number: u32, span: Span, report: &mut Report) {
        let tileset = self.tileset_of(number).map(|index| &self.tilesets[index]);
        match tileset {
            None => {
                report.error(span, format!("the tile {number} is in no tileset"), "add one that holds it")
            }
            Some(tileset) if tileset.image.is_some() && tileset.cut(number).is_none() => {
                let message = format!("the tile {number} lies outside the image {}", quoted(&tileset.name));
                report.error(span, message, "compare its tileset's \"first\" and \"tile\" with the image");
            }
            Some(_) => {}
        }
    }

    /// `room` is how many more cells there may be.
    fn read_layer(
        &self,
        file: LayerFile,
        json: &Json,
        scale: f64,
        room: &mut usize,
        report: &mut Report,
    ) -> Option<Layer> {
        let cell = size_of(file.cell, json, "cell", report)?.map_or(Point::ONE, |cell| cell / scale);
        let (mut rows, mut used) = (Vec::new(), HashSet::new());
        for (text, json) in file.rows.iter().zip(json.items_of("rows")) {
            let mut row = Vec::new();
            for word in text.split([' ', ',', '\t']).filter(|word| !word.is_empty()) {
                let start = json.span.start as usize + 1 + (word.as_ptr() as usize - text.as_ptr() as usize);
                let span = Span::new(start, start + word.len());
                let Some(tile) = Tile::parse(word) else {
                    let remedy = "write a number, with h, v or d after it to flip it, or a dot for none";
                    report.error(span, format!("{} is not a tile", quoted(word)), remedy);
                    return None;
                };
                if row.len() == *room {
                    let message = format!("with this, the tilemap has more than {} cells", limits::TILES);
                    report.error(span, message, "use fewer or smaller layers");
                    return None;
                }
                if tile.number() != 0 && row.last() != Some(&tile) && used.insert(tile) {
                    self.check_tile(tile.number(), span, report);
                }
                row.push(tile);
            }
            *room -= row.len();
            rows.push(row);
        }
        let corner = file.offset / scale;
        let mut stamps = Vec::new();
        for (stamp, json) in file.stamps.iter().zip(json.items_of("stamps")) {
            self.check_tile(stamp.tile, json.span_of("tile"), report);
            stamps.push(self.read_stamp(stamp, json, corner, scale, report)?);
        }
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let filled = rows.iter().flatten().filter(|tile| tile.number() != 0).count();
        let reach = self.reach(&used, cell);
        let last = corner + (Point::new(columns as f64, rows.len() as f64) - 1.0) * cell;
        let of_rows = (filled > 0).then_some(Rect { min: corner + reach.min, max: last + reach.max });
        let channel = |at: usize| file.tint.get(at..at + 2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        let [red, green, blue] = [1, 3, 5].map(|at| f32::from(channel(at).unwrap_or(255)) / 255.0);
        Some(Layer {
            is_overhead: file.overhead,
            color: [red, green, blue, file.opacity as f32],
            corner,
            cell,
            is_backwards: [file.order.starts_with("left"), file.order.ends_with("up")],
            density: filled as f64 / (columns * rows.len()).max(1) as f64,
            rows,
            columns,
            reach,
            bounds: stamps.iter().map(Stamp::bounds).chain(of_rows).reduce(Rect::joined),
            stamp_tree: BoxTree::new(stamps.iter().map(Stamp::bounds)),
            stamps,
        })
    }

    /// Round a cell, and all that these tiles and their frames cover.
    fn reach(&self, tiles: &HashSet<Tile>, cell: Point) -> Rect {
        let mut reach = Rect { min: Point::ZERO, max: cell };
        for &tile in tiles {
            let frames = self.animations.get(&tile.number()).into_iter().flatten().map(|&(_, number)| number);
            for index in frames.chain([tile.number()]).filter_map(|number| self.tileset_of(number)) {
                reach = reach.joined(self.tilesets[index].cover(tile, cell));
            }
        }
        reach
    }

    fn read_stamp(
        &self,
        file: &StampFile,
        json: &Json,
        corner: Point,
        scale: f64,
        report: &mut Report,
    ) -> Option<Stamp> {
        let tile = Tile(file.tile).flipped(file.flip.as_deref().unwrap_or(""))?;
        let own =
            self.tileset_of(file.tile).map_or(Point::ONE, |index| tile.turned(self.tilesets[index].size));
        let size = size_of(file.size, json, "size", report)?.map_or(own, |size| size / scale);
        let along = direction(file.rotation);
        Some(Stamp {
            tile,
            corner: corner + file.at / scale,
            sides: [along * size.x, along.perp() * size.y],
            opacity: file.opacity as f32,
        })
    }
}

/// `None` if it is given, and has no area.
fn size_of(size: Option<Point>, json: &Json, field: &str, report: &mut Report) -> Option<Option<Point>> {
    if size.is_some_and(|size| size.min_element() < 0.001) {
        report.error(json.span_of(field), "a width and a height must be above 0", "write [width, height]");
        return None;
    }
    Some(size)
}

fn read_tileset(
    file: TilesetFile,
    json: &Json,
    scale: f64,
    library: &mut Library,
    report: &mut Report,
) -> Option<Tileset> {
    let image = library.get(&file.image);
    let image =
        image.map_err(|Fault { message, remedy }| report.error(json.span_of("image"), message, remedy)).ok();
    let mut pixels = |field: &str, pair: Point, least: u32| {
        let range = f64::from(least)..=f64::from(limits::IMAGE_SIDE);
        if pair.fract() != Point::ZERO || !range.contains(&pair.x) || !range.contains(&pair.y) {
            let message = format!("these must be whole numbers of pixels, from {least} to {}", range.end());
            report.error(json.span_of(field), message, "compare them with the image");
            return None;
        }
        Some([pair.x as u32, pair.y as u32])
    };
    let margin = pixels("margin", file.margin, 0)?;
    // The stand-in for a whole image is a metre wide.
    let whole = image.as_ref().map_or([scale.ceil() as u32; 2], |image| image.pixels.size);
    let tile = file.tile.map_or(Some(whole), |tile| pixels("tile", tile, 1))?;
    Some(Tileset {
        name: file.image,
        image,
        first: file.first,
        cutting: Cutting { tile, margin, spacing: file.spacing, columns: file.columns },
        size: size_of(file.size, json, "size", report)?.unwrap_or(Point::from(tile.map(f64::from))) / scale,
        offset: file.offset / scale,
    })
}
