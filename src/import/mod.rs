//! Levels from the maps of Tiled and LDtk.
//!
//! A reader turns a map into sketches, in pixels and in the map's own words. Each of those becomes
//! a level's text, which is loaded once before it is handed over.

mod entry;
mod fields;
mod goals;
mod ground;
mod ldtk;
mod level;
mod names;
mod notes;
mod repair;
mod roles;
mod sketch;
mod things;
mod tiled;
mod walls;
mod wiring;

use std::{collections::BTreeSet, path::Path};

use self::{
    entry::{Entry, Read, open, refusal},
    names::{Names, WallNames},
    notes::Notes,
    roles::Roles,
};
use crate::{
    document::{Document, Json, Problems, did_you_mean, files, limits, quoted},
    project::{Loader, Project},
};

/// The text of all the levels of one map.
const MOST_BYTES: usize = 4 * limits::FILE_BYTES;

#[derive(Default)]
pub(crate) struct Options {
    /// Layers that are walls whatever their names say.
    pub walls: Vec<String>,
    /// Pixels to a metre. `None`: the width of a tile.
    pub scale: Option<f64>,
    /// Types in the map, each with the kind of thing that it becomes.
    pub kinds: Vec<(String, String)>,
}

pub(crate) struct Imported {
    pub name: String,
    pub text: String,
    /// What was guessed, repaired, skipped, moved or added, a line each.
    pub notes: Vec<String>,
}

/// `project` is the one that the levels will lie in, whose archetypes and trees they may name.
pub(crate) fn import(map: &Path, options: &Options, project: &Project) -> Read<Vec<Imported>> {
    let file = files::shown(map);
    let roles =
        Roles::new(project, &options.kinds).map_err(|(message, remedy)| refusal(&file, message, remedy))?;
    let document = open(map)?;
    let root = Entry::root(&document);
    let mut walls = WallNames::new(&options.walls);
    let sketches = if root.has("jsonVersion") {
        ldtk::read(root, map, &mut walls)?
    } else if root.has("orientation") {
        vec![tiled::read(root, map, &mut walls)?]
    } else if tiled::world::is_world(root) {
        tiled::world::read(root, map, &mut walls)?
    } else {
        return Err(
            root.fault("this is not a map from Tiled or LDtk", "name a .tmx, .tmj, .world or .ldtk file")
        );
    };
    if let Some(name) = walls.unused() {
        let remedy = did_you_mean(name, walls.seen.iter().map(String::as_str));
        return Err(refusal(&file, format!("--walls: the map has no layer named {}", quoted(name)), remedy));
    }
    let types: BTreeSet<_> = sketches
        .iter()
        .flat_map(|sketch| &sketch.things)
        .flat_map(|thing| [&*thing.class, &*thing.name])
        .collect();
    let is_used = |wanted: &str| types.iter().any(|name| names::same(name, wanted));
    if let Some((name, _)) = options.kinds.iter().find(|(name, _)| !is_used(name)) {
        let remedy = did_you_mean(name, types.iter().copied().filter(|name| !name.is_empty()));
        return Err(refusal(&file, format!("--as: nothing in the map is called {}", quoted(name)), remedy));
    }

    let (mut names, mut levels, mut bytes) = (Names::default(), Vec::new(), 0);
    for sketch in sketches {
        let name = names.claim(&sketch.name, "level");
        let too_much = |cause| {
            refusal(&file, format!("the level {} {cause}", quoted(&name)), "split the map, or change --scale")
        };
        let (plain, notes) = level::build(&name, sketch, options.scale, &roles, project).map_err(too_much)?;
        let text = Json::from(plain).to_file_text();
        bytes += text.len();
        if bytes > MOST_BYTES {
            return Err(too_much(format!("takes the map's levels past {} MiB", MOST_BYTES >> 20)));
        }
        levels.push(proven(name, text, notes, project)?);
    }
    Ok(levels)
}

/// A property can still name something that is not there, as a `win` can.
fn proven(name: String, text: String, notes: Notes, project: &Project) -> Read<Imported> {
    let mut problems = Problems::default();
    let level = Document::from_text(&format!("{name}.json (not written)"), &text, &mut problems)
        .and_then(|document| Loader::new(project).level(&document, &mut problems));
    problems.into_result(level)?;
    Ok(Imported { name, text, notes: notes.lines() })
}

#[cfg(test)]
mod tests;
