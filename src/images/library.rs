//! Finds images by name, reads each once, and notices when their files change.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{FOLDER, Fault, Image, Pixels, Sheet, aseprite};
use crate::{
    assets::Stamp,
    document::{Problems, did_you_mean, files, limits, quoted},
};

pub(crate) struct Library {
    /// The project's folder, which links may not leave.
    root: Option<PathBuf>,
    listing: Vec<PathBuf>,
    /// By name in lower case.
    images: BTreeMap<String, Result<Arc<Image>, Fault>>,
    /// Of each file that was read, from just before.
    stamps: Vec<(PathBuf, Stamp)>,
    /// How many more pixels may be decoded.
    room: u64,
}

impl Library {
    pub fn new(root: Option<&Path>) -> Self {
        Self {
            root: root.map(Path::to_owned),
            listing: list(root),
            images: BTreeMap::new(),
            stamps: Vec::new(),
            room: limits::IMAGE_PIXELS,
        }
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    pub fn names(&self) -> BTreeSet<&str> {
        self.listing.iter().filter_map(|path| path.file_stem()?.to_str()).collect()
    }

    /// Whether a new library might answer otherwise than this one has.
    pub fn is_stale(&self) -> bool {
        !self.images.is_empty()
            && (list(self.root()) != self.listing
                || self.stamps.iter().any(|(path, stamp)| Stamp::of(path) != *stamp))
    }

    /// Letter case does not matter, as on Windows and macOS.
    pub fn get(&mut self, name: &str) -> Result<Arc<Image>, Fault> {
        let key = name.to_ascii_lowercase();
        if let Some(known) = self.images.get(&key) {
            return known.clone();
        }
        if self.images.is_empty() {
            self.listing = list(self.root());
        }
        let image = self.load(name).map(Arc::new);
        self.images.insert(key, image.clone());
        image
    }

    fn load(&mut self, name: &str) -> Result<Image, Fault> {
        const EXPORT: &str = "export the sheet from Aseprite again, with its JSON data";
        let mut description = None;
        if let Some((file, bytes)) = self.read(&format!("{name}.json"))? {
            let mut problems = Problems::default();
            description = crate::document::Document::from_bytes(&file, &bytes, &mut problems);
            if problems.has_errors() {
                return Err(Fault::new(first_of(&problems), EXPORT));
            }
        }
        // A sheet that was renamed with its image still holds the old name.
        let mut found = self.read(&format!("{name}.png"))?;
        if let Some(named) = description.as_ref().and_then(|it| aseprite::image_file(&it.root))
            && found.is_none()
        {
            found = self.read(named)?;
        }
        let Some((file, bytes)) = found else {
            let others = self.names().into_iter().filter(|other| !other.eq_ignore_ascii_case(name));
            let remedy = match crate::document::nearest(name, others) {
                Some(meant) => did_you_mean(name, [meant]),
                None => format!("save it as {FOLDER}/{name}.png"),
            };
            return Err(Fault::new(format!("there is no image named {}", quoted(name)), remedy));
        };
        let pixels = Pixels::decode(&file, &bytes, self.room)?;
        let sheet = match description {
            None => Sheet::single(pixels.size),
            Some(document) => aseprite::read(&document.root, pixels.size).map_err(|(span, message)| {
                let mut problems = Problems::default();
                problems.about(&document.source).error(span, message, EXPORT);
                Fault::new(first_of(&problems), EXPORT)
            })?,
        };
        self.room -= u64::from(pixels.size[0]) * u64::from(pixels.size[1]);
        Ok(Image { pixels, sheet })
    }

    /// Gives what messages call the file, and its bytes. `None` if there is no such file.
    fn read(&mut self, file: &str) -> Result<Option<(String, Vec<u8>)>, Fault> {
        let names = || self.listing.iter().filter_map(|path| Some((path, path.file_name()?)));
        let exact = names().find(|(_, name)| *name == file);
        let Some((path, _)) = exact.or_else(|| names().find(|(_, name)| name.eq_ignore_ascii_case(file)))
        else {
            return Ok(None);
        };
        let shown = files::shown(path);
        self.stamps.push((path.clone(), Stamp::of(path)));
        if self.root().is_none_or(|root| !files::resolved(path).starts_with(root)) {
            return Err(Fault::new(format!("{shown} is a link that leaves the project"), "copy the file in"));
        }
        match files::read(path) {
            Ok(bytes) => Ok(Some((shown, bytes))),
            Err(error) => {
                Err(Fault::new(format!("{shown} cannot be read: {error}"), "check its permissions"))
            }
        }
    }
}

fn list(root: Option<&Path>) -> Vec<PathBuf> {
    let mut paths = root.map(|root| files::entries(&root.join(FOLDER))).unwrap_or_default();
    let is_known =
        |extension: &std::ffi::OsStr| ["png", "json"].iter().any(|it| extension.eq_ignore_ascii_case(it));
    paths.retain(|path| path.extension().is_some_and(is_known) && files::is_file(path));
    paths
}

/// With its place, as it is told where the image is named.
fn first_of(problems: &Problems) -> String {
    let told =
        problems.first_error().map(|it| format!("{}:{}:{}: {}", it.file, it.line, it.column, it.message));
    told.unwrap_or_default()
}
