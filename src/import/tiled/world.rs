//! Tiled's `.world` files, which list maps by name or by pattern.

use std::{
    collections::{BTreeMap, BTreeSet, btree_map},
    path::{Path, PathBuf},
};

use regex_lite::Regex;

use super::{read_map, types::Types};
use crate::{
    document::{files, quoted},
    geometry::Point,
    import::{
        entry::{Entry, Read, open},
        names::WallNames,
        sketch::Sketch,
    },
};

/// A pattern may match a map's picture or its backup too.
const MAP_ENDINGS: [&str; 4] = ["tmx", "tmj", "xml", "json"];

pub(in crate::import) fn is_world(root: Entry) -> bool {
    root.has("maps") || root.has("patterns") || root.json.text_of("type") == Some("world")
}

pub(in crate::import) fn read(world: Entry, path: &Path, walls: &mut WallNames) -> Read<Vec<Sketch>> {
    let mut maps = Vec::new();
    for map in world.list("maps")? {
        map.need("fileName")?;
        maps.push((map.file("fileName", path)?, Some(map.point("x", "y")?)));
    }
    let mut notes = Vec::new();
    for pattern in world.list("patterns")? {
        let matched = matching(pattern, path)?;
        if matched.is_empty() {
            notes.push(format!(
                "skipped the world's pattern {}: no map matches it",
                quoted(pattern.text("regexp")?)
            ));
        }
        maps.extend(matched);
    }
    if !world.list("properties")?.is_empty() {
        notes.push("skipped the world's properties: set them on its maps".to_owned());
    }
    let mut seen = BTreeSet::new();
    maps.retain(|(map, _)| seen.insert(map.clone()));

    let mut projects = BTreeMap::new();
    let mut sketches = Vec::new();
    for (map, place) in maps {
        let document = open(&map)?;
        let root = Entry::root(&document);
        if !root.has("orientation") {
            return Err(
                root.fault("the world lists this, but it is not a Tiled map", "take it out of the world")
            );
        }
        let types = match projects.entry(map.with_file_name("")) {
            btree_map::Entry::Occupied(known) => known.into_mut(),
            btree_map::Entry::Vacant(new) => {
                let types = Types::for_folder(new.key())?;
                new.insert(types)
            }
        };
        let mut sketch = read_map(root, &map, types, walls)?;
        sketch.place = place.map(|at| (at, 0.0));
        sketches.push(sketch);
    }
    let Some(first) = sketches.first_mut() else {
        let remedy = "add maps to it in Tiled, or put those that its patterns match beside it";
        return Err(world.fault("this world has no maps", remedy));
    };
    for note in notes {
        first.notes.add(note);
    }
    Ok(sketches)
}

/// As in Tiled, a pattern is looked for in the names of the files beside the world. Its first two groups
/// are numbers that say where each lies.
fn matching(pattern: Entry, world: &Path) -> Read<Vec<(PathBuf, Option<Point>)>> {
    let text = pattern.need("regexp")?;
    let regex = Regex::new(pattern.text("regexp")?).map_err(|error| {
        text.fault(
            format!("this pattern cannot be read: {error}"),
            "mend it, or list the maps under \"maps\"",
        )
    })?;
    let mut maps = Vec::new();
    for path in files::entries(&files::resolved(world).with_file_name("")) {
        let ending = path.extension().unwrap_or_default();
        let is_map =
            MAP_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)) && files::is_file(&path);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(groups) = regex.captures(&name).filter(|_| is_map) {
            let number = |group: usize| groups.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
            let step = Point::new(pattern.number("multiplierX", 1.0)?, pattern.number("multiplierY", 1.0)?);
            let offset = pattern.point("offsetX", "offsetY")?;
            let place = number(1).zip(number(2)).map(|(x, y)| offset + Point::new(x, y) * step);
            maps.push((files::resolved(&path), place));
        }
    }
    Ok(maps)
}
