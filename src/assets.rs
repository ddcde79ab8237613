//! A folder of a project's files that are not JSON: finds them by name, and notices when they change.

use std::path::{Path, PathBuf};

use crate::document::files;
pub(crate) use crate::document::files::Stamp;

/// Why an asset cannot be had.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub message: String,
    pub remedy: String,
}

impl Fault {
    pub fn new(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { message: message.into(), remedy: remedy.into() }
    }
}

pub(crate) struct Folder {
    /// The project's folder, which links may not leave.
    root: Option<PathBuf>,
    path: &'static str,
    extensions: &'static [&'static str],
    listing: Vec<PathBuf>,
}

impl Folder {
    /// Lists those files at `path` in `root` that have one of the `extensions`.
    pub fn open(root: Option<&Path>, path: &'static str, extensions: &'static [&'static str]) -> Self {
        let mut listing = root.map(|root| files::entries(&root.join(path))).unwrap_or_default();
        listing.retain(|file| {
            let is_known = |wanted: &&str| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
            extensions.iter().any(is_known) && files::is_file(file)
        });
        Self { root: root.map(Path::to_owned), path, extensions, listing }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.listing.iter().filter_map(|path| path.file_stem()?.to_str())
    }

    /// Letter case does not matter, as on Windows and macOS.
    pub fn find(&self, name: &str) -> Option<&Path> {
        let stems = || self.listing.iter().filter_map(|path| Some((path, path.file_stem()?)));
        let exact = stems().find(|(_, stem)| *stem == name);
        exact.or_else(|| stems().find(|(_, stem)| stem.eq_ignore_ascii_case(name))).map(|(path, _)| &**path)
    }

    /// For a name that has no file. `others` are the names that need none.
    pub fn lacks(&self, noun: &str, name: &str, others: &[&str]) -> Fault {
        let remedy = match crate::document::nearest(name, self.names().chain(others.iter().copied())) {
            Some(meant) => crate::document::did_you_mean(name, [meant]),
            None => format!("save it as {}/{name}.{}", self.path, self.extensions[..2].join(" or .")),
        };
        Fault::new(format!("there is no {noun} named {}", crate::document::quoted(name)), remedy)
    }

    pub fn read(&self, path: &Path, most_bytes: usize) -> Result<Vec<u8>, Fault> {
        let shown = files::shown(path);
        if self.root.as_ref().is_none_or(|root| !files::resolved(path).starts_with(root)) {
            return Err(Fault::new(format!("{shown} is a link that leaves the project"), "copy the file in"));
        }
        let too_large = || {
            Fault::new(
                format!("{shown} is larger than {} MiB", most_bytes >> 20),
                "make a smaller file of it",
            )
        };
        if std::fs::metadata(path).is_ok_and(|file| file.len() > most_bytes as u64) {
            return Err(too_large());
        }
        match files::read(path) {
            Ok(bytes) if bytes.len() > most_bytes => Err(too_large()),
            Ok(bytes) => Ok(bytes),
            Err(error) => {
                Err(Fault::new(format!("{shown} cannot be read: {error}"), "check its permissions"))
            }
        }
    }
}
