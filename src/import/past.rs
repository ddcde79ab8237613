//! Finds what earlier imports made of each of a map's levels, and what its author has made of that.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    Options,
    entry::{Read, refusal},
    gallery::Copied,
    merge,
    names::Names,
    record::{Edition, Ids, Link, Record, key_in},
    sketch::Sketch,
};
use crate::document::{Document, FileKind, Json, Problems, files, quoted};

/// The records of a project.
pub(super) struct History<'a> {
    out: Option<&'a Path>,
    /// Those that no level of this import has taken.
    records: BTreeMap<String, Record>,
}

pub(super) struct Past {
    /// What imports call the level.
    pub key: String,
    pub record: Option<Record>,
    pub earlier: Option<Earlier>,
}

/// A level that has been imported before, as its author has left it.
pub(super) struct Earlier {
    /// The one that it comes from.
    pub edition: Edition,
    /// From the project's folder.
    pub path: PathBuf,
    pub document: Document,
}

impl<'a> History<'a> {
    pub fn of(out: Option<&'a Path>) -> Self {
        Self { out, records: out.map(Record::all).unwrap_or_default() }
    }

    /// Those of the last import of this file.
    pub fn options(&self, map: &Path) -> Option<&Options> {
        let (out, link) = (self.out?, Link::to(map, self.out));
        self.records.values().find(|record| record.map.has_become(&link, out)).map(|record| &record.options)
    }

    /// The world that a map was last imported in.
    pub fn world_of(&self, map: &Path) -> Option<PathBuf> {
        let link = Link::to(map, self.out);
        self.records.values().find(|record| record.source == link && record.map != link)?.map.file(self.out?)
    }

    /// One for each sketch.
    pub fn take(&mut self, map: &Path, sketches: &mut [Sketch], is_forced: bool) -> Read<Vec<Past>> {
        let (map, mut names) = (Link::to(map, self.out), Names::default());
        let mut found: Vec<_> =
            sketches.iter().map(|sketch| self.take_one(|it, out| it.is_of(sketch, out))).collect();
        for (sketch, found) in sketches.iter_mut().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = self.take_one(|it, out| it.map.has_become(&map, out) && it.was_renamed_to(sketch, out));
            if let Some((_, record)) = found {
                sketch.notes.add(format!(
                    "guessed that this map is {} under a new name, from its objects",
                    record.source.0
                ));
            }
        }
        for (key, _) in found.iter().flatten() {
            names.reserve(key);
        }
        let mut pasts = Vec::new();
        for (sketch, found) in sketches.iter().zip(found) {
            let (key, record) = found
                .map_or_else(|| (names.claim_file(&sketch.name, "level"), None), |(key, it)| (key, Some(it)));
            let earlier = match self.out.filter(|_| !is_forced) {
                Some(out) => self.earlier(out, &key, record.as_ref())?,
                None => None,
            };
            pasts.push(Past { key, record, earlier });
        }
        self.records.retain(|key, _| pasts.iter().all(|past| past.key != *key));
        if let Some((out, first)) = self.out.zip(sketches.first_mut()) {
            for (key, _) in self.records.iter().filter(|(_, record)| record.map.has_become(&map, out)) {
                if files::exists(&out.join(level_path(key))) {
                    first
                        .notes
                        .add(format!("left the level {} as it is: the map no longer has it", quoted(key)));
                }
            }
        }
        Ok(pasts)
    }

    /// Call after [`Self::take`].
    pub fn images_of_other_maps(&self) -> Vec<Copied> {
        self.records.values().flat_map(|record| record.images.values().cloned()).collect()
    }

    fn take_one(&mut self, is_it: impl Fn(&Record, &Path) -> bool) -> Option<(String, Record)> {
        let out = self.out?;
        let key = self.records.iter().find(|(_, record)| is_it(record, out))?.0.clone();
        self.records.remove_entry(&key)
    }

    /// `None` if there is no such level, or if it is the author's own, which the command will not replace.
    fn earlier(&self, out: &Path, key: &str, record: Option<&Record>) -> Read<Option<Earlier>> {
        let own = level_path(key);
        let Some(record) = record else {
            let Some(other) = self.records.get(key).filter(|_| files::exists(&out.join(&own))) else {
                return Ok(None);
            };
            let message =
                format!("this level is from another map, {}, so nothing was written", other.source.0);
            return Err(refusal(
                &files::shown(&out.join(own)),
                message,
                "rename one of the maps, or add --force to replace it",
            ));
        };
        let path = if files::exists(&out.join(&own)) { Some(own) } else { renamed(out, key)? };
        let Some(path) = path else { return Ok(None) };
        let mut problems = Problems::default();
        let document = files::read_document(&out.join(&path), &mut problems);
        let document = problems.into_result(document)?;
        let Some(mark) = document.root.text_of("imported").filter(|mark| key_in(mark) == key) else {
            return Ok(None);
        };
        let edition =
            record.editions.iter().find(|it| it.level["imported"] == mark).unwrap_or(&record.editions[0]);
        Ok(Some(Earlier { edition: edition.clone(), path, document }))
    }
}

fn level_path(name: &str) -> PathBuf {
    Path::new(FileKind::Level.folder()).join(format!("{name}.json"))
}

/// The file that a level has been renamed to.
fn renamed(out: &Path, key: &str) -> Read<Option<PathBuf>> {
    let folder = Path::new(FileKind::Level.folder());
    let is_it = |path: &PathBuf| {
        let document = files::read_document(path, &mut Problems::default());
        document.is_some_and(|document| document.root.text_of("imported").map(key_in) == Some(key))
    };
    match &files::entries(&out.join(folder)).into_iter().filter(is_it).collect::<Vec<_>>()[..] {
        [one, other, ..] => {
            let message = format!(
                "this and {} both come from the level {} of the map",
                files::shown(other),
                quoted(key)
            );
            Err(refusal(
                &files::shown(one),
                message,
                "remove \"imported\" from the one that is not to follow it",
            ))
        }
        found => Ok(found.first().and_then(|path| Some(folder.join(path.file_name()?)))),
    }
}

impl Record {
    fn is_of(&self, sketch: &Sketch, out: &Path) -> bool {
        self.identity == sketch.identity && self.source.has_become(&Link::to(&sketch.source, Some(out)), out)
    }

    /// Whether its file is gone, and most of its things are in this one.
    fn was_renamed_to(&self, sketch: &Sketch, out: &Path) -> bool {
        let ids = &self.editions[0].ids;
        let kept = sketch
            .things
            .iter()
            .filter(|it| ids.get(&it.handle).is_some_and(|old| old.name == it.given_name()));
        self.source.file(out).is_none() && 2 * kept.count() > ids.len()
    }
}

impl Past {
    /// What the project calls the level.
    pub fn name(&self) -> String {
        let stem = self.earlier.as_ref().and_then(|earlier| earlier.path.file_stem()?.to_str());
        stem.unwrap_or(&self.key).to_owned()
    }
}

impl Earlier {
    pub fn base(&self) -> Json {
        Json::from(self.edition.level.clone())
    }

    /// The ids that the map's things have in the level now, and those of all that the last import did not make.
    pub fn ids(&self) -> (Ids, Vec<String>) {
        let (base, ours) = (self.base(), &self.document.root);
        let (mut renamed, mut added) = (BTreeMap::new(), Vec::new());
        for list in merge::LISTS {
            let (base, ours) = (base.items_of(list), ours.items_of(list));
            let mut own: Vec<_> = ours.iter().map(|json| json.text_of("id")).collect();
            for (old, partner) in base.iter().zip(merge::pair(base, ours)) {
                renamed.extend(old.text_of("id").zip(partner.and_then(|index| own[index].take())));
            }
            added.extend(own.into_iter().flatten().map(str::to_owned));
        }
        let mut ids = self.edition.ids.clone();
        for naming in ids.values_mut() {
            if let Some(&new) = renamed.get(naming.id.as_str()) {
                new.clone_into(&mut naming.id);
            }
        }
        (ids, added)
    }
}
