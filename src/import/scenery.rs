//! A map's art as a tilemap, and as the images of its things.

use std::{collections::BTreeMap, fmt::Write, rc::Rc};

use serde_json::{Value, json};

use super::{
    art::{Art, Layer, Stamp, color_text},
    fields::Fields,
    gallery::{Gallery, Image},
    ground::{number, point},
    names::Names,
    notes::Notes,
};
use crate::{
    document::{Document, Json, Problems, VERSION, files, limits},
    geometry::{Point, Rect},
    images::{Library, Pixels},
    tilemap::{Cutting, Tile, Tilemap},
};

/// Under and round a map that names no colour.
const BACKGROUND: &str = "#14161c";
/// Of an animation in a thing's image, in which a longer frame is repeated.
const MOST_STEPS: f64 = 250.0;

pub(super) struct Painter<'a> {
    art: &'a Art,
    gallery: &'a mut Gallery,
    /// Of the level, in the map's pixels.
    bounds: Rect,
    scale: f64,
    /// By the art's number, each tile that has been asked for. `None` if it cannot be had.
    tiles: BTreeMap<u32, Option<Piece>>,
    /// Whether a tile of a layer has been left out.
    has_gaps: bool,
}

#[derive(Clone)]
struct Piece {
    image: Rc<Image>,
    cutting: Cutting,
    cut: [u32; 4],
}

/// What a level is given, and the text of its tilemap.
pub(super) struct Painting {
    pub scenery: Value,
    pub text: String,
}

impl<'a> Painter<'a> {
    pub fn new(art: &'a Art, gallery: &'a mut Gallery, bounds: Rect, scale: f64) -> Self {
        Self { art, gallery, bounds, scale, tiles: BTreeMap::new(), has_gaps: false }
    }

    fn piece(&mut self, number: u32, notes: &mut Notes) -> Option<Piece> {
        let (art, gallery) = (self.art, &mut *self.gallery);
        let find = || {
            let source = art.source(number);
            let sheet = &art.sheets[source.sheet];
            let image = gallery.open(&sheet.picture, notes)?;
            let cutting = sheet.cutting.unwrap_or(Cutting::whole(image.pixels.size));
            let cut = cutting.cut(source.index, image.pixels.size);
            if cut.is_none() {
                let file = files::shown(&sheet.picture.path);
                notes.add_once(format!("warning: some tiles lie outside the image {file}, and are left out"));
            }
            Some(Piece { image, cutting, cut: cut? })
        };
        self.tiles.entry(number).or_insert_with(find).clone()
    }

    /// The `image` of a thing that is this many metres wide. The engine mirrors a body by itself.
    pub fn portrait(&mut self, tile: Tile, width: f64, is_body: bool, notes: &mut Notes) -> Option<Value> {
        let (first, source) = (self.piece(tile.number(), notes)?, self.art.source(tile.number()));
        let [.., across, down] = first.cut;
        let mut frames = Vec::new();
        for &(number, seconds) in source.frames.iter().take((limits::IMAGE_SIDE / across) as usize) {
            frames.extend(
                self.piece(number, notes).filter(|it| it.cut[2..] == first.cut[2..]).zip(Some(seconds)),
            );
        }
        if frames.is_empty() {
            frames.push((first.clone(), 1.0));
        }
        let tile = if is_body { Tile(tile.0 & !Tile::MIRRORED) } else { tile };
        let along = |at: u32, length: u32, flip| if tile.has(flip) { length - 1 - at } else { at };
        let mut strip = Pixels { size: [across * frames.len() as u32, down], rgba: Vec::new() };
        for y in 0..down {
            for (Piece { image, cut: [left, top, ..], .. }, _) in &frames {
                let row = top + along(y, down, Tile::UPSIDE_DOWN);
                let line = image
                    .pixels
                    .sampled([across, 1], |[x, _]| Some([left + along(x, across, Tile::MIRRORED), row]));
                strip.rgba.extend(line.rgba);
            }
        }
        let [left, top, ..] = first.cut;
        let place =
            if strip.size == first.image.pixels.size { String::new() } else { format!("_{left}_{top}") };
        let count = if frames.len() > 1 { format!("_x{}", frames.len()) } else { String::new() };
        let wanted = format!("{}{place}{count}_sprite{}", first.image.wanted, tile.flips());
        // The whole image is kept in any case, for when the map's own has gone missing.
        let mut file = self.gallery.keep(&first.image, notes);
        if strip.size != first.image.pixels.size || strip.rgba != first.image.pixels.rgba {
            file = self.gallery.keep_as(&wanted, &strip.to_png().ok()?, &first.image, notes);
        }
        let mut image = json!({ "file": file, "width": number(width.clamp(0.01, 1024.0)) });
        if across != down {
            image["anchor"] = json!([0.5, 0.5]);
        }
        if !is_body {
            image["shadow"] = false.into();
        }
        if frames.len() > 1 {
            let times = || frames.iter().map(|&(_, seconds)| seconds);
            let step =
                times().fold(100.0, f64::min).max(times().sum::<f64>() / MOST_STEPS).clamp(0.001, 100.0);
            let held = |(index, seconds): (usize, f64)| {
                vec![index; (seconds / step).round().min(MOST_STEPS) as usize]
            };
            let order: Vec<_> = times().enumerate().flat_map(held).collect();
            image["frame"] = json!([across, down]);
            image["animations"] = json!({ "idle": { "frames": order, "fps": number(1.0 / step) } });
        }
        Some(image)
    }

    /// `None` if nothing is drawn. `overhead` tells of each layer, and `is_drawn` of each thing whether the level draws it.
    pub fn finish(
        mut self,
        name: &str,
        overhead: &[bool],
        is_drawn: impl Fn(usize) -> bool,
        notes: &mut Notes,
    ) -> Option<Painting> {
        let art = self.art;
        let is_shown = |stamp: &&Stamp| !stamp.thing.is_some_and(&is_drawn);
        self.tiles.clear();
        for layer in &art.layers {
            let stamps = layer.stamps.iter().filter(is_shown).map(|stamp| stamp.tile);
            for tile in layer.cells.iter().map(|&(_, tile)| tile).chain(stamps) {
                if !self.tiles.contains_key(&tile.number()) {
                    self.has_gaps |= self.piece(tile.number(), notes).is_none();
                }
            }
        }
        let used: Vec<_> = self.tiles.keys().copied().collect();
        for &(frame, _) in used.iter().flat_map(|&number| &art.source(number).frames) {
            self.piece(frame, notes);
        }
        let (tilesets, numbers) = self.tilesets(notes);
        let renumber = |tile: Tile| Some(tile.numbered(*numbers.get(&tile.number())?));
        let (mut layers, mut ids, mut room) = (Vec::new(), Names::default(), limits::TILES);
        for (layer, &is_overhead) in art.layers.iter().zip(overhead) {
            let stamps = layer.stamps.iter().filter(is_shown);
            let Some(content) = self.content(layer, stamps, &renumber, &mut room) else {
                notes.add(format!(
                    "warning: the map has more than {} cells of art, so it is left out",
                    limits::TILES
                ));
                return None;
            };
            if !content.is_empty() {
                let mut fields =
                    Fields::from_iter([("id".to_owned(), ids.claim(layer.name(), "layer").into())]);
                fields.extend(is_overhead.then(|| ("overhead".to_owned(), true.into())));
                layers.push(Value::from_iter(fields.into_iter().chain(content)));
            }
        }
        let has_ground =
            art.layers.iter().any(|it| !it.cells.is_empty() || it.stamps.iter().any(|it| it.thing.is_none()));
        let mut tilemap = json!({ "version": VERSION, "kind": "tilemap", "pixels_per_metre": self.scale, "tilesets": tilesets });
        let animations = animations(art, &used, &numbers);
        if !animations.is_empty() {
            tilemap["animations"] = animations.into();
        }
        tilemap["layers"] = Some(layers).filter(|layers| !layers.is_empty())?.into();
        let text = proven(Json::from(tilemap).to_file_text(), notes)?;
        let background = art.background.as_deref().unwrap_or(BACKGROUND);
        let mut scenery =
            json!({ "tilemap": name, "background": BACKGROUND, "ground": { "color": background } });
        if (0.01..=10_000.0).contains(&self.scale) {
            scenery["pixels_per_metre"] = number(self.scale);
        }
        if has_ground && !self.has_gaps && !art.has_bare_walls {
            scenery["walls"] = json!({ "look": "none" });
        }
        Some(Painting { scenery, text })
    }

    /// With the number that each of the art's tiles has in them.
    fn tilesets(&mut self, notes: &mut Notes) -> (Vec<Value>, BTreeMap<u32, u32>) {
        let mut sheets = BTreeMap::<usize, Vec<(u32, &Piece)>>::new();
        for (&number, piece) in &self.tiles {
            if let Some(piece) = piece {
                sheets.entry(self.art.source(number).sheet).or_default().push((number, piece));
            }
        }
        let (mut tilesets, mut numbers, mut first) = (Vec::new(), BTreeMap::new(), 1_u32);
        for (sheet, pieces) in sheets {
            let (sheet, Piece { image, cutting, .. }) = (&self.art.sheets[sheet], pieces[0].1);
            let mut tileset = json!({ "image": self.gallery.keep(image, notes), "first": first });
            let fields = [
                ("tile", sheet.cutting.map(|_| json!(cutting.tile))),
                ("margin", (cutting.margin != [0; 2]).then(|| json!(cutting.margin))),
                ("spacing", (cutting.spacing > 0).then(|| json!(cutting.spacing))),
                ("columns", sheet.cutting.map(|_| json!(cutting.columns_in(image.pixels.size)))),
                ("size", sheet.size.map(point)),
                ("offset", (sheet.offset != Point::ZERO).then(|| point(sheet.offset))),
            ];
            set_given(&mut tileset, fields);
            tilesets.push(tileset);
            let start = first;
            for (number, _) in pieces {
                let own = start.saturating_add(self.art.source(number).index);
                numbers.insert(number, own);
                first = first.max(own.saturating_add(1));
            }
        }
        (tilesets, numbers)
    }

    /// The fields of a layer, or none if it draws nothing. `None` if its cells are more than there is `room` for.
    fn content<'s>(
        &self,
        layer: &Layer,
        stamps: impl Iterator<Item = &'s Stamp>,
        renumber: &impl Fn(Tile) -> Option<Tile>,
        room: &mut usize,
    ) -> Option<Fields> {
        let (mut offset, mut cell) = (layer.style.offset - self.bounds.min, layer.cell);
        let mut cells: Vec<_> =
            layer.cells.iter().filter_map(|&([x, y], it)| Some(([y, x], renumber(it)?))).collect();
        let mut stamps: Vec<_> = stamps.filter_map(|stamp| Some((stamp, renumber(stamp.tile)?))).collect();
        if layer.repeats != [false; 2]
            && let Some((stamp, tile)) = stamps.pop()
            && let Some(Some(piece)) = self.tiles.get(&stamp.tile.number())
        {
            cell = Point::new(piece.cut[2].into(), piece.cut[3].into());
            let [first, end] = [-offset / cell, (self.bounds.max - self.bounds.min - offset) / cell];
            let range = |axis: usize| match layer.repeats[axis] {
                true => first[axis].floor() as i32..end[axis].ceil() as i32,
                false => 0..1,
            };
            room.checked_sub(range(0).len().checked_mul(range(1).len())?)?;
            cells.extend(range(1).flat_map(|y| range(0).map(move |x| ([y, x], tile))));
        }
        cells.sort_by_key(|&(place, _)| place);
        let [top, left] = [0, 1].map(|axis| cells.iter().map(|(place, _)| place[axis]).min().unwrap_or(0));
        offset += Point::new(left.into(), top.into()) * cell;
        let mut rows = Vec::<String>::new();
        for row in cells.chunk_by(|a, b| a.0[0] == b.0[0]) {
            let gap = row[0].0[0].abs_diff(top) as usize - rows.len();
            *room = room.checked_sub(gap + row[row.len() - 1].0[1].abs_diff(left) as usize + 1)?;
            rows.extend(std::iter::repeat_n(String::new(), gap));
            let (mut text, mut next) = (String::new(), 0);
            for &([_, x], tile) in row {
                let column = x.abs_diff(left) as usize;
                _ = write!(text, "{}{tile} ", ". ".repeat(column.saturating_sub(next)));
                next = column + 1;
            }
            rows.push(text.trim_end().to_owned());
        }
        if rows.is_empty() && stamps.is_empty() {
            return Some(Fields::new());
        }
        let (color, mut fields) = (layer.style.color, json!({}));
        let tint = color.map(|channel| (channel * 255.0).round() as u8);
        let has_rows = !rows.is_empty();
        set_given(
            &mut fields,
            [
                ("offset", (offset != Point::ZERO).then(|| point(offset))),
                ("opacity", (color[3] < 1.0).then(|| number(color[3]))),
                ("tint", (tint[..3] != [255; 3]).then(|| color_text(tint).into())),
                ("cell", has_rows.then(|| point(cell))),
                ("order", layer.order.filter(|_| has_rows).map(Value::from)),
                ("rows", has_rows.then(|| rows.into())),
                ("stamps", (!stamps.is_empty()).then(|| stamps.into_iter().map(stamp).collect())),
            ],
        );
        fields.as_object_mut().map(std::mem::take)
    }
}

fn set_given<const N: usize>(record: &mut Value, fields: [(&str, Option<Value>); N]) {
    for (name, value) in fields {
        if let Some(value) = value {
            record[name] = value;
        }
    }
}

fn stamp((stamp, tile): (&Stamp, Tile)) -> Value {
    let (mut fields, rotation) =
        (json!({ "tile": tile.number(), "at": point(stamp.at) }), stamp.rotation % 360.0);
    set_given(
        &mut fields,
        [
            ("size", stamp.size.map(|size| point(size.max(Point::splat(0.01))))),
            ("rotation", (rotation != 0.0).then(|| number(rotation))),
            ("flip", Some(tile.flips()).filter(|flips| !flips.is_empty()).map(Value::from)),
            ("opacity", (stamp.opacity < 1.0).then(|| number(stamp.opacity))),
        ],
    );
    fields
}

fn animations(art: &Art, used: &[u32], numbers: &BTreeMap<u32, u32>) -> Vec<Value> {
    let frame =
        |&(tile, seconds): &(u32, f64)| Some(json!({ "tile": numbers.get(&tile)?, "seconds": seconds }));
    let animation = |tile: &u32| {
        let frames: Vec<_> = art.source(*tile).frames.iter().filter_map(frame).collect();
        Some(json!({ "tile": numbers.get(tile).filter(|_| !frames.is_empty())?, "frames": frames }))
    };
    used.iter().filter_map(animation).collect()
}

/// Art that is past a limit must not cost the level.
fn proven(text: String, notes: &mut Notes) -> Option<String> {
    let mut problems = Problems::default();
    let document = Document::from_bytes("the tilemap", text.as_bytes(), &mut problems);
    // Its images are not in the project yet, so errors about those do not count.
    if document
        .and_then(|document| Tilemap::read(&document, &mut Library::new(None), &mut problems))
        .is_some()
    {
        return Some(text);
    }
    let why = problems.iter().last().map(|problem| problem.message.as_str()).unwrap_or_default();
    notes.add(format!("warning: the map's art is left out: {why}"));
    None
}
