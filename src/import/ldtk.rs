//! Reads an LDtk project: every level of every world.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    rc::Rc,
};

use serde_json::Value;

use super::{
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
    let mut levels = project.list("levels")?;
    for world in project.list("worlds")? {
        levels.extend(world.list("levels")?);
    }
    if levels.is_empty() {
        return Err(project.fault("this project has no levels", "add one in LDtk"));
    }
    let scale = f64::from(project.side("defaultGridSize")?);
    let read_one = |level: Entry| {
        if level.has("layerInstances") || !level.has("externalRelPath") {
            return read_level(level, scale, &values, walls);
        }
        read_level(Entry::root(&open(&level.file("externalRelPath", path)?)?), scale, &values, walls)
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

fn read_level(level: Entry, scale: f64, values: &ValueNames, walls: &mut WallNames) -> Read<Sketch> {
    let size = Point::new(level.side("pxWid")?.into(), level.side("pxHei")?.into());
    let mut sketch = Sketch::new(level.text("identifier")?, size, Point::splat(scale));
    sketch.properties = properties(level, Point::ZERO, scale)?;
    level.need("layerInstances")?;
    for layer in level.list("layerInstances")? {
        let name = layer.text("__identifier")?;
        let cell = f64::from(layer.side("__gridSize")?);
        let offset = layer.point("__pxTotalOffsetX", "__pxTotalOffsetY")?;
        let (is_asked, kind) = (walls.has(name), layer.text("__type")?);
        // An auto-layer called "Walls" is the picture of an IntGrid, and often overhangs it.
        let is_wall = is_asked || (kind != "AutoLayer" && means_wall(name));
        let subject = Subject::new(format!("the layer {}", quoted(name)));
        let mut is_guess = is_wall && !is_asked;
        let corners = match kind {
            "Entities" => {
                let name = Rc::from(name);
                for entity in layer.list("entityInstances")? {
                    sketch.add_thing(thing(entity, offset, cell, &name, is_wall)?, entity)?;
                }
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
                corners
            }
            "Tiles" | "AutoLayer" if is_wall => {
                let tiles = [layer.list("gridTiles")?, layer.list("autoLayerTiles")?].concat();
                tiles.into_iter().map(|tile| pair(tile, "px")).collect::<Read<_>>()?
            }
            "Tiles" | "AutoLayer" => {
                sketch.notes.skip(&subject, "it is only art");
                continue;
            }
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
    Ok(sketch)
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
    Ok(Thing {
        handle: entity.text("iid")?.to_owned(),
        class: entity.text("__identifier")?.to_owned(),
        name: String::new(),
        figure: Figure::boxed(offset + pair(entity, "px")? - pair(entity, "__pivot")? * size, size),
        facing: 0.0,
        properties: properties(entity, offset, cell)?,
        layer: layer.clone(),
        is_on_wall_layer,
        solids: Vec::new(),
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
