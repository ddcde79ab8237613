//! Reads a Tiled map, as XML or JSON.
//!
//! The `tiled` crate is not used: it reads no JSON, unpacks tiles without a bound, and needs C for zstd.

mod art;
mod data;
mod object;
mod properties;
mod settings;
mod tileset;
mod types;
pub(super) mod world;
pub(super) mod xml;

use std::{collections::BTreeSet, path::Path, rc::Rc};

use self::{
    art::Palette,
    object::{Layer, Object},
    tileset::{Library, Tilesets},
    types::Types,
};
use super::{
    art::{Layer as ArtLayer, Sheet, Stamp, Style, color, color_text},
    entry::{Entry, Read},
    names::{WallNames, means_wall, wall_flag},
    notes::Subject,
    sketch::{MOST_TILES, Sketch},
};
use crate::{
    document::{files, quoted},
    geometry::{Point, Rect},
    tilemap::Tile,
};

pub(super) fn read(map: Entry, path: &Path, walls: &mut WallNames) -> Read<Sketch> {
    read_map(map, path, &Types::for_folder(&files::resolved(path).with_file_name(""))?, walls)
}

fn read_map(map: Entry, path: &Path, types: &Types, walls: &mut WallNames) -> Read<Sketch> {
    let orientation = map.text("orientation")?;
    if orientation != "orthogonal" {
        let message =
            format!("this map is {}, and only orthogonal maps can be imported", quoted(orientation));
        let remedy = "levels are seen from straight above: draw it on an orthogonal map";
        return Err(map.need("orientation")?.fault(message, remedy));
    }
    let cell = Point::new(map.side("tilewidth")?.into(), map.side("tileheight")?.into());
    let is_infinite = map.flag("infinite");
    let size = if is_infinite {
        cell
    } else {
        cell * Point::new(map.side("width")?.into(), map.side("height")?.into())
    };
    let mut sketch = Sketch::new(&path.file_stem().unwrap_or_default().to_string_lossy(), path, size, cell);
    sketch.art.background = color(map.text("backgroundcolor")?).map(color_text);
    for note in &types.notes {
        sketch.notes.add(note.clone());
    }
    sketch.properties = properties::of(map, map.text("class")?, "map", types, &mut sketch.notes)?;
    let mut library = Library::new(types);
    let tilesets = library.tilesets(map.list("tilesets")?, path, &mut sketch.notes)?;
    let named = map.text("renderorder")?.replace('-', "_");
    let (order, palette) =
        (["right_up", "left_down", "left_up"].into_iter().find(|order| *order == named), Palette::default());
    let mut reader =
        Reader { path, walls, library, tilesets, palette, order, sketch, tiles: 0, painted: None };
    reader.layers(map, &Style::default())?;

    let Reader { mut sketch, painted, .. } = reader;
    if is_infinite {
        let figures = sketch
            .walls
            .outlines
            .iter()
            .map(|(figure, _)| figure)
            .chain(sketch.things.iter().map(|thing| &thing.figure));
        let used = figures
            .map(|figure| figure.bounds())
            .chain(sketch.walls.blocks.iter().copied())
            .chain(painted)
            .reduce(Rect::joined);
        let Rect { min, max } =
            used.ok_or_else(|| map.fault("this infinite map is empty", "draw something on it"))?;
        let min = (min / cell).floor() * cell;
        sketch.bounds = Rect { min, max: ((max / cell).ceil() * cell).max(min + cell) };
        if min != Point::ZERO {
            sketch.notes.add(format!(
                "moved the origin to the map's pixel {}, {}: its top-left corner",
                min.x, min.y
            ));
        }
    }
    Ok(sketch)
}

struct Reader<'a, 'b> {
    path: &'a Path,
    walls: &'a mut WallNames<'b>,
    library: Library<'a>,
    tilesets: Tilesets,
    palette: Palette,
    order: Option<&'static str>,
    sketch: Sketch,
    /// In the layers so far.
    tiles: u64,
    /// Round every cell that holds a tile.
    painted: Option<Rect>,
}

impl Reader<'_, '_> {
    /// A group hands its style down. Hidden layers count: collision layers often are.
    fn layers(&mut self, group: Entry, outer: &Style) -> Read<()> {
        for layer in group.list("layers")? {
            let name = layer.text("name")?;
            let is_wall = outer.is_wall;
            let class = layer.text("class")?;
            let properties =
                properties::of(layer, class, "layer", self.library.types, &mut self.sketch.notes)?;
            let flag = self.walls.has(name).then_some(true).or(wall_flag(&properties));
            let label = Subject::new(format!("the layer {}", quoted(name)));
            let kind = layer.text("type")?;
            let is_named = means_wall(name) || means_wall(class);
            if is_named && flag.is_none() && !is_wall && kind != "imagelayer" {
                self.sketch.notes.guess(
                    &label,
                    "walls",
                    if means_wall(name) { "its name" } else { "its class" },
                );
            }
            let flag = flag.or((is_wall || is_named).then_some(true));
            let style = art::style(layer, outer, &properties, &mut self.sketch.notes)?;
            let style = Style { is_wall: flag == Some(true), ..style };
            let mut drawn =
                ArtLayer { style, cell: self.sketch.cell, order: self.order, ..ArtLayer::default() };
            match kind {
                "group" => self.layers(layer, &drawn.style)?,
                "objectgroup" => self.objects(layer, &mut drawn)?,
                "tilelayer" => {
                    let count = |sketch: &Sketch| {
                        sketch.cells.len() + sketch.walls.blocks.len() + sketch.walls.outlines.len()
                    };
                    let before = count(&self.sketch);
                    let pieces = if layer.has("data") { vec![layer] } else { layer.list("chunks")? };
                    let owner = Rc::new(label.part("a tile"));
                    for piece in pieces {
                        self.tiles(layer, piece, &mut drawn, flag, &owner)?;
                    }
                    if count(&self.sketch) == before && !drawn.style.is_visible {
                        self.sketch.notes.skip(&label, "it is hidden, and holds no walls");
                    }
                }
                "imagelayer" => match art::picture(layer, self.path)? {
                    Some(picture) if drawn.style.is_visible => {
                        let tile = self.sketch.art.lone_tile(&Sheet::new(picture, None));
                        drawn.stamps.push(Stamp::new(tile, Point::ZERO, None));
                        drawn.repeats = ["repeatx", "repeaty"].map(|axis| layer.flag(axis));
                    }
                    Some(_) => self.sketch.notes.skip(&label, "it is hidden"),
                    None => self.sketch.notes.skip(&label, "it names no image"),
                },
                _ => {
                    return Err(layer
                        .need("type")?
                        .mismatch("a layer's type", "tilelayer, objectgroup, imagelayer or group"));
                }
            }
            self.sketch.art.layers.push(drawn);
        }
        Ok(())
    }

    /// With no word on whether the layer `is_wall`, each tile speaks for itself.
    fn tiles(
        &mut self,
        layer: Entry,
        piece: Entry,
        drawn: &mut ArtLayer,
        is_wall: Option<bool>,
        owner: &Rc<Subject>,
    ) -> Read<()> {
        let (columns, rows) = (piece.side("width")?, piece.side("height")?);
        let count = u64::from(columns) * u64::from(rows);
        self.tiles = self.tiles.saturating_add(count);
        if self.tiles > MOST_TILES {
            let message = format!("with these {columns} by {rows}, the map has more than {MOST_TILES} tiles");
            return Err(piece.fault(message, "split the map, or remove layers that are only art"));
        }
        let (cell, start) = (self.sketch.cell, piece.point("x", "y")?);
        let mut guessed = BTreeSet::new();
        for (index, gid) in (0..).zip(data::gids(layer, piece, count as usize)?) {
            if Tile(gid).number() == 0 {
                continue;
            }
            let place = start + Point::new(f64::from(index % columns), f64::from(index / columns));
            let min = drawn.style.offset + place * cell;
            let here = Rect { min, max: min + cell };
            self.painted = Some(self.painted.map_or(here, |painted| painted.joined(here)));
            let (set, tile) = self.tilesets.tile(gid, piece)?;
            if drawn.style.is_visible {
                match self.palette.tile(gid, &self.tilesets, cell, &mut self.sketch.art) {
                    Some(tile) => drawn.cells.push((place.to_array().map(|side| side as i32), tile)),
                    None => self.sketch.art.has_bare_walls = true,
                }
            }
            if is_wall == Some(false) || tile.is_wall == Some(false) {
                continue;
            }
            // A tile that is larger than a cell grows up and to the right.
            let size = if set.fits_grid { cell } else { tile.turned_size(gid) };
            let corner = min + Point::new(0.0, cell.y - size.y);
            if !tile.solids.is_empty() {
                for solid in set.drawn(tile, gid, corner, size) {
                    self.sketch.add_wall(solid, owner, piece)?;
                }
            } else if is_wall.or(tile.is_wall) == Some(true) {
                if is_wall.is_none() && tile.is_guess {
                    guessed.insert(&tile.class);
                }
                self.sketch.add_block(min, cell, piece)?;
            }
        }
        for class in guessed {
            self.sketch
                .notes
                .add_once(format!("guessed that each tile of the class {} is a wall", quoted(class)));
        }
        Ok(())
    }

    fn objects(&mut self, entry: Entry, drawn: &mut ArtLayer) -> Read<()> {
        let layer =
            &Layer { name: drawn.name().into(), offset: drawn.style.offset, is_wall: drawn.style.is_wall };
        let (first, mut stamps) = (self.sketch.things.len(), Vec::new());
        for own in entry.list("objects")? {
            let template = self.library.template(own, self.path)?;
            let object = Object::new(own, template.as_ref().map(|(document, _)| &**document))?;
            let notes = &mut self.sketch.notes;
            if object.with("text").has("text") {
                notes.skip(
                    &Subject { words: "a text object".to_owned(), id: object.id()? },
                    "text is not drawn",
                );
                continue;
            }
            // A template numbers its tiles in its own way.
            let (tilesets, palette) = match template.as_ref().filter(|_| !own.has("gid")) {
                Some((document, path)) => {
                    let entries = Entry::root(document).get("tileset").into_iter().collect();
                    (&self.library.tilesets(entries, path, notes)?, &mut Palette::default())
                }
                None => (&self.tilesets, &mut self.palette),
            };
            let mut thing = object.thing(tilesets, layer, self.library.types, notes)?;
            let sketch = &mut self.sketch;
            if let Some(stamp) =
                object.stamp(tilesets, |gid| palette.tile(gid, tilesets, sketch.cell, &mut sketch.art))?
            {
                thing.tile = stamp.size.map(|size| (stamp.tile, size.x));
                if drawn.style.is_visible && object.is_visible() {
                    stamps.push((own.number("y", 0.0)?, Stamp { thing: Some(sketch.things.len()), ..stamp }));
                }
            }
            sketch.add_thing(thing, own)?;
        }
        if entry.text("draworder")? != "index" {
            stamps.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        drawn.stamps = stamps.into_iter().map(|(_, stamp)| stamp).collect();
        drawn.things = first..self.sketch.things.len();
        Ok(())
    }
}
