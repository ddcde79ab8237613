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
mod ldtk;
mod level;
mod merge;
mod names;
mod notes;
mod overhead;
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
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use self::{
    entry::{Entry, Read, open, refusal},
    gallery::Gallery,
    level::Builder,
    names::{Names, WallNames},
    record::{Earlier, Record},
    roles::Roles,
    sketch::Sketch,
    update::Update,
};
use crate::{
    document::{Problems, did_you_mean, files, limits, quoted},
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
    let (file, out) = (files::shown(map), asked.out.as_deref());
    let stem = map.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut records = out.map(Record::all).unwrap_or_default();
    let last = records.values().find(|record| record.map == stem && !asked.is_forced);
    let options = &last.map_or_else(|| asked.clone(), |record| asked.or(&record.options));
    let roles =
        Roles::new(project, &options.kinds).map_err(|(message, remedy)| refusal(&file, message, remedy))?;
    let mut sketches = read(map, options, asked)?;

    let (mut names, mut pasts) = (Names::default(), Vec::new());
    for sketch in &sketches {
        let key = names.claim(&sketch.name, "level");
        // Another map may have a level of the same name, as every LDtk project has its `Level_0`.
        let record = records.remove(&key).filter(|record| record.source == sketch.source);
        pasts.push(Past::find(key, record, options)?);
    }
    let names: Vec<_> = pasts.iter().map(Past::name).collect();
    exits::find_leads(&mut sketches, &names, &roles, project);
    let copies = pasts.iter().flat_map(|past| past.images.clone()).collect();
    let mut builder = Builder { options, roles: &roles, project, gallery: Gallery::new(out, copies) };
    let (mut levels, mut sources, mut images, mut bytes) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for ((sketch, past), name) in sketches.into_iter().zip(&pasts).zip(&names) {
        let too_much = |cause| {
            refusal(&file, format!("the level {} {cause}", quoted(name)), "split the map, or change --scale")
        };
        sources.push(sketch.source.clone());
        let level = builder.build([&past.key, name], sketch, past.earlier.as_ref()).map_err(too_much)?;
        bytes += level.size();
        if bytes > MOST_BYTES {
            return Err(too_much(format!("takes the map's levels past {} MiB", MOST_BYTES >> 20)));
        }
        images.push(std::mem::take(&mut builder.gallery.outputs));
        levels.push(level);
    }
    exits::join(&mut levels);

    let (update, mut imported) = (Update { project, out, is_forced: options.is_forced }, Vec::new());
    for (((level, past), source), images) in levels.into_iter().zip(pasts).zip(sources).zip(images) {
        let record = Record::new(stem.clone(), source, options.clone());
        let mut level = update.files(level, record, past.earlier, past.tilemap)?;
        level.others.extend(images);
        imported.push(level);
    }
    Ok(imported)
}

/// What the last import of a level left behind.
struct Past {
    /// What imports call the level.
    key: String,
    earlier: Option<Earlier>,
    images: gallery::Copies,
    tilemap: Option<String>,
}

impl Past {
    fn find(key: String, record: Option<Record>, options: &Options) -> Read<Self> {
        let Some((record, out)) = record.zip(options.out.as_deref()) else {
            return Ok(Self { key, earlier: None, images: BTreeMap::new(), tilemap: None });
        };
        let (images, tilemap, mut earlier) = (record.images.clone(), record.tilemap.clone(), None);
        if let Some(path) = Earlier::file(out, &key).filter(|_| !options.is_forced) {
            let mut problems = Problems::default();
            let document = files::read_document(&out.join(&path), &mut problems);
            let document = problems.into_result(document)?;
            // Any other level of that name is the author's own.
            let is_imported = document.root.text_of("imported") == Some(&key);
            earlier = is_imported.then_some(Earlier { record, path, document });
        }
        Ok(Self { key, earlier, images, tilemap })
    }

    /// What the project calls the level.
    fn name(&self) -> String {
        let stem = self.earlier.as_ref().and_then(|earlier| earlier.path.file_stem()?.to_str());
        stem.unwrap_or(&self.key).to_owned()
    }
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
