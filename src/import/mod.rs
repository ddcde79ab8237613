//! Levels from the maps of Tiled and LDtk.
//!
//! A reader turns a map into sketches, in pixels and in the map's own words. Each of those becomes a level and
//! a tilemap. The level is merged with what its author has added since, and is loaded once before it is handed over.

mod art;
mod entry;
mod exits;
mod fields;
mod gallery;
mod goals;
mod ground;
mod ids;
mod ldtk;
mod level;
mod merge;
mod names;
mod notes;
mod overhead;
mod past;
mod record;
mod repair;
mod roles;
mod scenery;
mod sketch;
mod things;
mod tiled;
mod update;
mod walls;
mod wiring;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use self::{
    entry::{Entry, Read, open, refusal},
    gallery::Gallery,
    level::Builder,
    names::WallNames,
    past::{History, Past},
    roles::Roles,
    sketch::Sketch,
    update::Update,
};
use crate::{
    document::{did_you_mean, files, limits, quoted},
    project::Project,
};

/// The text of all the levels of one map, and of their tilemaps.
const MOST_BYTES: usize = 4 * limits::FILE_BYTES;

/// The next import of a map takes those that it is not given from the last.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Options {
    /// Layers that are walls whatever their names say.
    pub walls: Vec<String>,
    /// Layers that are drawn over bodies.
    pub overhead: Vec<String>,
    /// Pixels to a metre. `None`: the width of a tile.
    pub scale: Option<f64>,
    /// Types in the map, each with the kind of thing that it becomes.
    pub kinds: Vec<(String, String)>,
    /// The project's folder, in which earlier imports are looked for.
    #[serde(skip)]
    pub out: Option<PathBuf>,
    /// Whether levels start afresh, with nothing of their author's and no option from before.
    #[serde(skip)]
    pub is_forced: bool,
}

impl Options {
    fn or(&self, earlier: &Self) -> Self {
        fn either<T: Clone>(own: &[T], earlier: &[T]) -> Vec<T> {
            if own.is_empty() { earlier } else { own }.to_vec()
        }
        Self {
            walls: either(&self.walls, &earlier.walls),
            overhead: either(&self.overhead, &earlier.overhead),
            scale: self.scale.or(earlier.scale),
            kinds: either(&self.kinds, &earlier.kinds),
            ..self.clone()
        }
    }
}

/// A level. Its paths are from the project's folder.
pub(crate) struct Imported {
    pub path: PathBuf,
    pub text: String,
    /// Whether it takes the place of one from an earlier import, whose author's changes it holds.
    pub is_update: bool,
    /// Its tilemap, its record, and the images that it is the first to use.
    pub others: Vec<Output>,
    /// What was guessed, repaired, skipped, moved or added, a line each.
    pub notes: Vec<String>,
}

pub(crate) struct Output {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Whether the file that is there is an earlier import's own.
    pub replaces: bool,
}

/// `project` is the one that the levels will lie in, whose archetypes and trees they may name.
pub(crate) fn import(map: &Path, asked: &Options, project: &Project) -> Read<Vec<Imported>> {
    let history = History::of(asked.out.as_deref());
    // Alone, a map would lose its exits and its player.
    if let Some(world) = history.world_of(map).filter(|_| !asked.is_forced) {
        let options = history.options(&world).map_or_else(|| asked.clone(), |last| asked.or(last));
        let mut sketches = read(&world, &options, asked)?;
        if let Some(own) =
            sketches.iter_mut().find(|sketch| files::resolved(&sketch.source) == files::resolved(map))
        {
            own.notes.add(format!(
                "imported all of {}, which this map is part of",
                files::shown(&files::resolved(&world))
            ));
            return build(&world, sketches, &options, history, project);
        }
    }
    let last = history.options(map).filter(|_| !asked.is_forced);
    let options = last.map_or_else(|| asked.clone(), |last| asked.or(last));
    build(map, read(map, &options, asked)?, &options, history, project)
}

fn build(
    map: &Path,
    mut sketches: Vec<Sketch>,
    options: &Options,
    mut history: History,
    project: &Project,
) -> Read<Vec<Imported>> {
    let (file, out) = (files::shown(map), options.out.as_deref());
    let roles =
        Roles::new(project, &options.kinds).map_err(|(message, remedy)| refusal(&file, message, remedy))?;
    let pasts = history.take(map, &mut sketches, options.is_forced)?;
    let names: Vec<_> = pasts.iter().map(Past::name).collect();
    exits::find_leads(&mut sketches, &names, &roles, project);
    let copies =
        pasts.iter().flat_map(|past| &past.record).flat_map(|record| record.images.clone()).collect();
    let gallery = Gallery::new(out, copies, history.images_of_other_maps());
    let mut builder = Builder { options, roles: &roles, project, gallery };
    let (mut levels, mut bytes) = (Vec::new(), 0);
    for ((sketch, past), name) in sketches.into_iter().zip(&pasts).zip(&names) {
        let too_much = |cause| {
            refusal(&file, format!("the level {} {cause}", quoted(name)), "split the map, or change --scale")
        };
        let level = builder.build([&past.key, name], sketch, past.earlier.as_ref()).map_err(too_much)?;
        bytes += level.size();
        if bytes > MOST_BYTES {
            return Err(too_much(format!("takes the map's levels past {} MiB", MOST_BYTES >> 20)));
        }
        levels.push(level);
    }
    exits::join(&mut levels, &pasts);
    let update = Update { project, map, options };
    levels.into_iter().zip(pasts).map(|(level, past)| update.files(level, past)).collect()
}

/// A name in `asked` that the map lacks is an error. One from an earlier import is not.
fn read(map: &Path, options: &Options, asked: &Options) -> Read<Vec<Sketch>> {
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
    let layers: BTreeSet<_> = walls.seen.iter().map(String::as_str).collect();
    let things = sketches.iter().flat_map(|sketch| &sketch.things);
    let types: BTreeSet<_> = things.flat_map(|thing| [&*thing.class, &*thing.name]).collect();
    let kinds: Vec<_> = asked.kinds.iter().map(|(name, _)| name.clone()).collect();
    let checks = [
        ("--walls: the map has no layer named", &asked.walls, &layers),
        ("--overhead: the map has no layer named", &asked.overhead, &layers),
        ("--as: nothing in the map is called", &kinds, &types),
    ];
    for (fault, wanted, known) in checks {
        if let Some(name) = wanted.iter().find(|wanted| !known.iter().any(|name| names::same(name, wanted))) {
            let remedy = did_you_mean(name, known.iter().copied().filter(|name| !name.is_empty()));
            return Err(refusal(&files::shown(map), format!("{fault} {}", quoted(name)), remedy));
        }
    }
    Ok(sketches)
}

#[cfg(test)]
mod tests;
