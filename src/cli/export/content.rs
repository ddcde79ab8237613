//! The files of a project that go into its export.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde_json::json;

use super::Failure;
use crate::{
    document::{FileKind, Json, Problems, Severity, VERSION, files},
    images::Pixels,
    project::{MANIFEST_FILE, Manifest, PROJECT_KIND, Project, title_for},
};

/// The folders that a game reads.
pub(super) const FOLDERS: [&str; 3] = ["levels", "graphs", "assets"];
/// What it can read in them. Anything else, such as an artist's working files, stays behind.
const EXTENSIONS: [&str; 7] = ["json", "txt", "png", "wav", "ogg", "ttf", "otf"];

pub(super) struct Content {
    pub manifest: Manifest,
    pub icon: Option<Pixels>,
    /// By path from the project's folder, with `/` between the parts.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Content {
    /// Refuses a project that has errors, and tells of any warnings.
    pub fn gather(project: &Project, folder: &Path) -> Result<Self, Failure> {
        let mut problems = Problems::default();
        let given = project.read_manifest(&mut problems);
        if let Some(path) = project.manifest_path().filter(|_| given.is_some()) {
            problems.absorb(project.check(&path), Severity::Error);
        }
        let mut paths = Vec::new();
        for name in FOLDERS {
            list(&folder.join(name), folder, &mut paths, &mut problems);
        }
        // Content may also lie in the folder itself, beside a level.
        let is_content = |path: &PathBuf| {
            has_extension(path, "json")
                && files::read_document(path, &mut Problems::default())
                    .is_some_and(|it| FileKind::of(&it.root).is_some())
        };
        for path in files::entries(folder).into_iter().filter(is_content) {
            list(&path, folder, &mut paths, &mut problems);
        }
        let mut content = BTreeMap::new();
        for path in paths {
            let is_in = |kind: &FileKind| path.starts_with(folder.join(kind.folder()));
            if has_extension(&path, "json")
                && (path.parent() == Some(folder) || FileKind::ALL.iter().any(is_in))
            {
                problems.absorb(project.check(&path), Severity::Error);
            }
            let parts: Vec<_> = path
                .strip_prefix(folder)
                .unwrap_or(&path)
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            match files::read(&path) {
                Ok(bytes) => _ = content.insert(parts.join("/"), bytes),
                Err(error) => problems.about_file(
                    &files::shown(&path),
                    format!("the file cannot be read: {error}"),
                    "check its permissions",
                ),
            }
        }
        let (manifest, text) = match given {
            Some(manifest) => (manifest, files::read(&folder.join(MANIFEST_FILE))?),
            None => stand_in(folder),
        };
        super::super::accept(Some(()), problems)?;
        if manifest.levels.is_none() && project.own_levels().is_empty() {
            let remedy = "put one in its levels/ folder, or start a project there with `glassmind new`";
            return Err(Failure::Unavailable(format!(
                "the folder {} holds no level; {remedy}",
                files::shown(folder)
            )));
        }
        content.insert(MANIFEST_FILE.to_owned(), text);
        Ok(Self { manifest, icon: project.icon(), files: content })
    }
}

/// For a project that has no manifest.
fn stand_in(folder: &Path) -> (Manifest, Vec<u8>) {
    let plain = json!({ "version": VERSION, "kind": PROJECT_KIND, "title": title_for(folder) });
    (
        crate::document::typed(plain.clone(), &Manifest::file_shape()),
        Json::from(plain).to_file_text().into_bytes(),
    )
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Adds `path`, or what is under it. Hidden files are not listed.
fn list(path: &Path, top: &Path, paths: &mut Vec<PathBuf>, problems: &mut Problems) {
    let is_wanted = files::is_file(path) && EXTENSIONS.iter().any(|extension| has_extension(path, extension));
    if !is_wanted && !files::is_folder(path) {
        return;
    }
    let real = files::resolved(path);
    if !real.starts_with(top) {
        problems.about_file(
            &files::shown(path),
            "this is a link that leaves the project",
            "copy in what it leads to",
        );
    } else if is_wanted {
        paths.push(path.to_owned());
    } else if path.ancestors().skip(1).all(|above| files::resolved(above) != real) {
        for inner in files::entries(path) {
            list(&inner, top, paths, problems);
        }
    }
}
