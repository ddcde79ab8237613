//! Reads an LDtk project: every level of every world.

mod art;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    rc::Rc,
};

use serde_json::Value;

use self::art::Tilesets;
use super::{
    art::{Layer, Stamp, Style},
    entry::{Entry, Read, SAVE_AGAIN, open},
    names::{WallNames, means_wall},
    notes::Subject,
    sketch::{Figure, Properties, Property, Sketch, Thing},
};
use crate::{document::quoted, geometry::Point};

/// The first to give an IntGrid as `intGridCsv`, and an entity's size.
const OLDEST: [u32; 2] = [0, 8];

/// For each layer's definition, the names of its IntGrid values.
type ValueNames<'a> = BTreeMap<u32, BTreeMap<u32, &'a str>>;

/// What all the levels of a project share.
struct Defs<'a> {
    path: &'a Path,
    scale: f64,
    values: ValueNames<'a>,
    tilesets: Tilesets,
}

pub(super) fn read(project: Entry, path: &Path, walls: &mut WallNames) -> Read<Vec<Sketch>> {
    check_version(project.need("jsonVersion")?)?;
    let mut values = ValueNames::new();
    for layer in project.need("defs")?.list("layers")? {
        let names = values.entry(layer.whole("uid")?).or_default();
        for (position, value) in (1..).zip(layer.list("intGridValues")?) {
            names
                .insert(value.get("value").map_or(Ok(position), Entry::as_whole)?, value.text("identifier")?);
        }
    }
    let mut levels = Vec::new();
    for (number, world) in (0..).zip([project].into_iter().chain(project.list("worlds")?)) {
        // In a row or a column, levels have no places. Worlds lie far apart, as storeys of their own.
        let has_places = !world.text("worldLayout")?.starts_with("Linear");
        levels.extend(
            world
                .list("levels")?
                .into_iter()
                .map(|level| (level, has_places.then_some(1e6 * f64::from(number)))),
        );
    }
    if levels.is_empty() {
        return Err(project.fault("this project has no levels", "add one in LDtk"));
    }
    let scale = f64::from(project.side("defaultGridSize")?);
    let defs = Defs { path, scale, values, tilesets: Tilesets::read(project.need("defs")?, path)? };
    let read_one = |(level, world): (Entry, Option<f64>)| {
        let mut sketch = if level.has("layerInstances") || !level.has("externalRelPath") {
            read_level(level, &defs, walls)?
        } else {
            read_level(Entry::root(&open(&level.file("externalRelPath", path)?)?), &defs, walls)?
        };
        if let Some(world) = world.filter(|_| level.has("worldX")) {
            sketch.place = Some((level.point("worldX", "worldY")?, world + level.number("worldDepth", 0.0)?));
        }
        Ok(sketch)
    };
    levels.into_iter().map(read_one).collect()
}

fn check_version(version: Entry) -> Read<()> {
    let which = match version.json.as_str() {
        Some(text) => {
            let numbers: Vec<u32> = text.trim().split('.').map_while(|number| number.parse().ok()).collect();
            if numbers.len() < 2 || numbers[..] >= OLDEST[..] {
                return Ok(());
            }
            format!("LDtk {}", quoted(text))
        }
        // The first releases counted their formats instead.
        None => "an early LDtk".to_owned(),
    };
    let [major, minor] = OLDEST;
    let message =
        format!("this project is from {which}, which is too old: {major}.{minor} is the oldest that is read");
    Err(version.fault(message, "open it in a newer LDtk, and save it"))
}

fn read_level(level: Entry, defs: &Defs, walls: &mut WallNames) -> Read<Sketch> {
    let &Defs { path, scale, ref values, ref tilesets } = defs;
    let size = Point::new(level.side("pxWid")?.into(), level.side("pxHei")?.into());
    let mut sketch = Sketch::new(level.text("identifier")?, path, size, Point::splat(scale));
    sketch.identity = level.text(if level.has("iid") { "iid" } else { "identifier" })?.to_owned();
    sketch.properties = properties(level, Point::ZERO, scale)?;
    level.need("layerInstances")?;
    let (mut has_walls_in_colour, mut has_auto_tiles) = (false, false);
    for layer in level.list("layerInstances")? {
        let name = layer.text("__identifier")?;
        let cell = f64::from(layer.side("__gridSize")?);
        let offset = layer.point("__pxTotalOffsetX", "__pxTotalOffsetY")?;
        let (is_asked, kind) = (walls.has(name), layer.text("__type")?);
        // An auto-layer called "Walls" is the picture of an IntGrid, and often overhangs it.
        let is_wall = is_asked || (kind != "AutoLayer" && means_wall(name));
        let subject = Subject::new(format!("the layer {}", quoted(name)));
        let mut is_guess = is_wall && !is_asked;
        let color = [1.0, 1.0, 1.0, layer.number("__opacity", 1.0)?.clamp(0.0, 1.0)];
        let is_visible = !layer.has("visible") || layer.flag("visible");
        let style =
            Style { names: vec![name.to_owned()], offset, is_visible, color, is_overhead: None, is_wall };
        // LDtk lists its layers from the top down.
        let drawn = tilesets.layers(layer, &style, &mut sketch.art)?;
        has_auto_tiles |= kind != "Tiles" && !drawn.is_empty();
        sketch.art.layers.splice(..0, drawn);
        let corners = match kind {
            "Entities" => {
                read_entities(layer, style, tilesets, &mut sketch)?;
                continue;
            }
            "IntGrid" => {
                let names = values.get(&layer.whole("layerDefUid")?).cloned().unwrap_or_default();
                let is_own = |name: &str, walls: &mut WallNames| walls.has(name) || means_wall(name);
                let solid: Vec<_> =
                    names.iter().filter(|(_, name)| is_own(name, walls)).map(|(&value, _)| value).collect();
                // Where values say which of them are walls, the layer's name does not overrule them.
                let is_all = is_asked || (is_wall && solid.is_empty());
                is_guess &= is_all;
                let (corners, present) = int_grid(layer, cell, |value| is_all || solid.contains(&value))?;
                for value in present.into_iter().filter(|_| !is_all) {
                    let label = names.get(&value).copied().unwrap_or("");
                    let shown = if label.is_empty() { value.to_string() } else { quoted(label) };
                    let part = subject.part(&format!("the value {shown}"));
                    if !solid.contains(&value) {
                        sketch.notes.skip(&part, "it is not a wall");
                    } else if !walls.has(label) {
                        sketch.notes.guess(&part, "walls", "its name");
                    }
                }
                has_walls_in_colour |= !corners.is_empty() && is_visible;
                corners
            }
            "Tiles" | "AutoLayer" if is_wall => {
                let tiles = [layer.list("gridTiles")?, layer.list("autoLayerTiles")?].concat();
                tiles.into_iter().map(|tile| pair(tile, "px")).collect::<Read<_>>()?
            }
            "Tiles" | "AutoLayer" => continue,
            _ => {
                return Err(layer
                    .need("__type")?
                    .mismatch("a layer's type", "IntGrid, Entities, Tiles or AutoLayer"));
            }
        };
        if is_guess && !corners.is_empty() {
            sketch.notes.guess(&subject, "walls", "its name");
        }
        // The first layer of walls decides the level's grid.
        if sketch.cells.is_empty() && !corners.is_empty() {
            sketch.cell = Point::splat(cell);
        }
        for corner in corners {
            sketch.add_block(corner + offset, Point::splat(cell), layer)?;
        }
    }
    sketch.art.has_bare_walls = has_walls_in_colour && !has_auto_tiles;
    art::background(level, path, &mut sketch.art)?;
    Ok(sketch)
}

fn read_entities(layer: Entry, style: Style, tilesets: &Tilesets, sketch: &mut Sketch) -> Read<()> {
    let (name, cell) = (Rc::from(layer.text("__identifier")?), layer.side("__gridSize")?.into());
    let (first, mut stamps) = (sketch.things.len(), Vec::new());
    for entity in layer.list("entityInstances")? {
        let mut thing = thing(entity, style.offset, cell, &name, style.is_wall)?;
        if let Some((tile, size)) = tilesets.tile_of(entity, &mut sketch.art)? {
            let (at, size) = art::fitted(size, thing.figure.bounds());
            thing.tile = Some((tile, size.x));
            let stamp =
                Stamp { thing: Some(sketch.things.len()), ..Stamp::new(tile, at - style.offset, Some(size)) };
            stamps.extend(style.is_visible.then_some(stamp));
        }
        sketch.add_thing(thing, entity)?;
    }
    sketch
        .art
        .layers
        .insert(0, Layer { style, stamps, things: first..sketch.things.len(), ..Layer::default() });
    Ok(())
}

/// The top-left corners of its wall cells, and all the values that it holds.
fn int_grid(layer: Entry, cell: f64, is_wall: impl Fn(u32) -> bool) -> Read<(Vec<Point>, BTreeSet<u32>)> {
    let (columns, rows) = (u64::from(layer.side("__cWid")?), u64::from(layer.side("__cHei")?));
    let cells = layer.need("intGridCsv")?;
    let count = cells.json.items().len() as u64;
    if count != columns * rows {
        return Err(
            cells.fault(format!("this layer is {columns} by {rows}, but has {count} cells"), SAVE_AGAIN)
        );
    }
    let (mut corners, mut present) = (Vec::new(), BTreeSet::new());
    for (index, value) in (0..).zip(cells.items()) {
        let value = value.as_whole()?;
        if value == 0 {
            continue;
        }
        present.insert(value);
        if is_wall(value) {
            corners.push(Point::new((index % columns) as f64, (index / columns) as f64) * cell);
        }
    }
    Ok((corners, present))
}

fn pair(entry: Entry, field: &str) -> Read<Point> {
    let list = entry.need(field)?;
    match list.items().collect::<Vec<_>>()[..] {
        [x, y] => Ok(Point::new(x.as_coordinate()?, y.as_coordinate()?)),
        _ => Err(list.mismatch(&quoted(field), "a pair of numbers")),
    }
}

fn thing(entity: Entry, offset: Point, cell: f64, layer: &Rc<str>, is_on_wall_layer: bool) -> Read<Thing> {
    let size = Point::new(entity.side("width")?.into(), entity.side("height")?.into());
    let figure = Figure::boxed(offset + pair(entity, "px")? - pair(entity, "__pivot")? * size, size);
    Ok(Thing {
        class: entity.text("__identifier")?.to_owned(),
        properties: properties(entity, offset, cell)?,
        is_on_wall_layer,
        ..Thing::new(entity.text("iid")?.to_owned(), figure, layer.clone())
    })
}

/// A point is a cell of the layer that has this offset and cell size.
fn properties(owner: Entry, offset: Point, cell: f64) -> Read<Properties> {
    let mut properties = Properties::new();
    for field in owner.list("fieldInstances")? {
        let Some(value) = field.get("__value") else { continue };
        let kind = field.text("__type")?;
        let each = value.items().chain([value]).filter(|item| item.json.is_object());
        let property = match value.json.to_plain() {
            Value::Array(items) if items.iter().all(Value::is_null) => continue,
            _ if matches!(kind, "EntityRef" | "Array<EntityRef>") => Property::Links(
                each.map(|link| link.text("entityIid").map(str::to_owned)).collect::<Read<_>>()?,
            ),
            _ if matches!(kind, "Point" | "Array<Point>") => {
                let middle = |place: Entry| Ok(offset + (place.point("cx", "cy")? + 0.5) * cell);
                Property::Places(each.map(middle).collect::<Read<_>>()?)
            }
            plain => Property::Plain(plain),
        };
        properties.insert(field.text("__identifier")?.to_owned(), property);
    }
    Ok(properties)
}
