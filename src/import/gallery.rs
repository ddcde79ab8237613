//! Opens the images of a map, and finds each a place in the project. None that the author has made or changed is replaced.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    rc::Rc,
};

use serde::{Deserialize, Serialize};

use super::{Output, art::Picture, names::Names, notes::Notes, record::Link};
use crate::{
    document::{files, limits},
    images::{FOLDER, Pixels},
};

/// An image as an import left it in the project.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Copied {
    file: String,
    from: Link,
    hash: String,
}

/// By the name that each asked for.
pub(super) type Copies = BTreeMap<String, Copied>;

pub(super) struct Image {
    pub pixels: Pixels,
    /// Unlike that of any other image in this import.
    pub wanted: String,
    png: Vec<u8>,
    from: Link,
}

pub(super) fn fingerprint(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

pub(super) struct Gallery {
    /// The project's images, by name in lower case.
    existing: BTreeMap<String, PathBuf>,
    project: Option<PathBuf>,
    earlier: Copies,
    /// Those that other maps use.
    foreign: Vec<Copied>,
    names: Names,
    opened: HashMap<Picture, Option<Rc<Image>>>,
    /// How many more pixels may be decoded.
    room: u64,
    kept: Copies,
    /// Since they were last taken.
    pub used: Copies,
    pub outputs: Vec<Output>,
}

impl Gallery {
    pub fn new(project: Option<&Path>, earlier: Copies, foreign: Vec<Copied>) -> Self {
        let paths = project.map(|root| files::entries(&root.join(FOLDER))).unwrap_or_default();
        let pngs = paths
            .into_iter()
            .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")));
        let existing =
            pngs.filter_map(|path| Some((path.file_stem()?.to_str()?.to_lowercase(), path))).collect();
        let (names, opened, kept, used, outputs) = Default::default();
        Self {
            existing,
            project: project.map(Path::to_owned),
            earlier,
            foreign,
            names,
            opened,
            room: limits::IMAGE_PIXELS,
            kept,
            used,
            outputs,
        }
    }

    /// `None` if it cannot be had, which is noted once.
    pub fn open(&mut self, picture: &Picture, notes: &mut Notes) -> Option<Rc<Image>> {
        if let Some(known) = self.opened.get(picture) {
            return known.clone();
        }
        let wanted =
            self.names.claim_file(&picture.path.file_stem().unwrap_or_default().to_string_lossy(), "image");
        let read = self.read(picture).or_else(|why| {
            let copy = self.earlier.get(&wanted).and_then(|copy| self.existing.get(&copy.file));
            let copy = copy.and_then(|path| self.read(&Picture { path: path.clone(), key: None }).ok());
            let outcome =
                if copy.is_some() { "the project's copy is used" } else { "its tiles are left out" };
            notes.add(format!("warning: {why}, so {outcome}"));
            copy.ok_or(())
        });
        let image = read.ok().map(|(pixels, png)| {
            self.room -= u64::from(pixels.size[0]) * u64::from(pixels.size[1]);
            Rc::new(Image { pixels, wanted, png, from: Link::to(&picture.path, self.project.as_deref()) })
        });
        self.opened.insert(picture.clone(), image.clone());
        image
    }

    fn read(&self, Picture { path, key }: &Picture) -> Result<(Pixels, Vec<u8>), String> {
        let name = format!("the image {}", files::shown(path));
        if !files::is_file(path) {
            return Err(format!("{name} is missing"));
        }
        let png = files::read(path).map_err(|error| format!("{name} cannot be read ({error})"))?;
        let mut pixels =
            Pixels::decode(&name, &png, self.room).map_err(|it| format!("{} ({})", it.message, it.remedy))?;
        let Some(key) = key else { return Ok((pixels, png)) };
        for pixel in pixels.rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel.starts_with(key)) {
            *pixel = [0; 4];
        }
        let png = pixels.to_png().map_err(|error| format!("{name} cannot be copied ({error})"))?;
        Ok((pixels, png))
    }

    /// Gives its name in the project.
    pub fn keep(&mut self, image: &Image, notes: &mut Notes) -> String {
        self.keep_as(&image.wanted, &image.png, image, notes)
    }

    /// `wanted` always stands for the same `png`, which was made from `image`.
    pub fn keep_as(&mut self, wanted: &str, png: &[u8], image: &Image, notes: &mut Notes) -> String {
        let copied = match self.kept.get(wanted) {
            Some(copied) => copied.clone(),
            None => Copied {
                file: self.place(wanted, png, &image.from, notes),
                from: image.from.clone(),
                hash: fingerprint(png),
            },
        };
        self.kept.insert(wanted.to_owned(), copied.clone());
        self.used.insert(wanted.to_owned(), copied.clone());
        copied.file
    }

    fn place(&mut self, wanted: &str, png: &[u8], from: &Link, notes: &mut Notes) -> String {
        let hash = fingerprint(png);
        let hash_of =
            |name: &str| Some(fingerprint(&files::read(self.existing.get(name)?).unwrap_or_default()));
        // Images that are alike today may not be tomorrow.
        let is_other =
            |it: &Copied| self.project.as_ref().is_some_and(|project| !it.from.has_become(from, project));
        let is_taken = |name: &String| {
            self.kept.values().any(|it| it.file == *name && (it.hash != hash || it.from != *from))
                || self.foreign.iter().any(|it| it.file == *name && is_other(it))
        };
        let earlier = self.earlier.get(wanted).filter(|it| crate::document::name_fault(&it.file).is_none());
        let earlier = earlier.filter(|it| !is_taken(&it.file));
        let is_free = |name: &String| !is_taken(name) && hash_of(name).is_none_or(|there| there == hash);
        let mut names = (1..).map(|n| if n == 1 { wanted.to_owned() } else { format!("{wanted}_{n}") });
        let name = earlier.map(|it| it.file.clone()).or_else(|| names.find(is_free)).unwrap_or_default();
        let file = self.existing.get(&name).and_then(|path| path.file_name()).map(PathBuf::from);
        let path = Path::new(FOLDER).join(file.unwrap_or_else(|| format!("{name}.png").into()));
        match (hash_of(&name), earlier) {
            (Some(there), _) if there == hash => {}
            (Some(there), Some(earlier)) if there != earlier.hash => {
                if earlier.hash != hash {
                    let path = path.display();
                    notes.add(format!(
                        "kept your {path}, which the map has changed too: delete it to take the map's"
                    ));
                }
            }
            _ if self.outputs.iter().any(|output| output.path == path) => {}
            (there, _) => self.outputs.push(Output { path, bytes: png.to_vec(), replaces: there.is_some() }),
        }
        name
    }
}
