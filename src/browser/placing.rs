//! Where in the project an uploaded file belongs.

use super::{File, page};
use crate::{
    app,
    document::{Document, FileKind, Problems, check_header, name_fault, quoted},
    history::RunFile,
    images,
    project::{MANIFEST_FILE, Manifest},
};

/// The folders at the top of a project that the game reads.
const FOLDERS: [&str; 7] = ["levels", "graphs", "assets", "saves", "replays", "scenarios", "recovery"];

/// What a file holds, going by its extension.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Json,
    Text,
    Image,
    Sound,
    Font,
}

impl Format {
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "txt" => Some(Self::Text),
            "png" => Some(Self::Image),
            "wav" | "ogg" => Some(Self::Sound),
            "ttf" | "otf" => Some(Self::Font),
            _ => None,
        }
    }

    /// `None` for JSON, which goes by its `kind`.
    pub fn folder(self) -> Option<&'static str> {
        match self {
            Self::Json => None,
            Self::Text => Some("assets"),
            Self::Image => Some(images::FOLDER),
            Self::Sound => Some("assets/sounds"),
            Self::Font => Some("assets/fonts"),
        }
    }

    fn is_text(self) -> bool {
        matches!(self, Self::Json | Self::Text)
    }
}

/// Whether a path stays inside a project, and is not hidden.
pub(super) fn is_inside(path: &str) -> bool {
    let is_odd = |letter: char| letter.is_control() || letter == '\\';
    path.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(is_odd))
}

/// Whether the game or the page wrote this for itself. The game passes over any that it cannot read.
pub(super) fn is_bookkeeping(path: &str) -> bool {
    path.starts_with("recovery/")
        || path.ends_with(".journal")
        || (path.ends_with(".txt") && [".damaged-", ".older-"].iter().any(|mark| path.contains(mark)))
}

/// The path from the top of a project, if this one leads through a folder that projects have.
pub(super) fn in_project(path: &str) -> Option<&str> {
    let format = Format::of(path)?;
    let is_top = |rest: &&str| match format.folder().filter(|_| !format.is_text()) {
        // Many a folder of loose art is called `assets`.
        Some(folder) => within(rest, folder).is_some(),
        None => FOLDERS.iter().any(|folder| within(rest, folder).is_some()),
    };
    let starts = std::iter::once(0).chain(path.match_indices('/').map(|(at, _)| at + 1));
    starts.map(|start| &path[start..]).find(is_top)
}

/// The rest of a path that starts with `folder`.
pub(super) fn within<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    path.strip_prefix(folder)?.strip_prefix('/')
}

/// Whether a file says of itself that it is one of the game's, or a sheet.
pub(super) fn has_a_kind(file: &File) -> bool {
    let ignored = &mut Problems::default();
    let document = Document::from_bytes(&file.path, &file.bytes, ignored);
    document.is_some_and(|it| is_sheet(&it) || by_kind("", &it, ignored).is_some())
}

/// For a file that has come with no project around it.
pub(super) fn place(file: &File, problems: &mut Problems) -> Option<String> {
    let (folders, name) = file.path.rsplit_once('/').unwrap_or(("", &file.path));
    if is_bookkeeping(name) && is_inside(name) {
        return Some(name.to_owned());
    }
    let (Some(format), Some((stem, extension))) = (Format::of(name), name.rsplit_once('.')) else {
        let remedy =
            "use PNG for an image, WAV or Ogg Vorbis for a sound, and TrueType or OpenType for a font";
        problems.about_file(&file.path, "the game does not read this kind of file", remedy);
        return None;
    };
    let stem = if folders.is_empty() { without_copy_number(stem) } else { stem };
    let name = format!("{stem}.{}", extension.to_ascii_lowercase());
    let path = match format.folder() {
        Some(_) if format == Format::Image => among_images(folders, &name),
        Some(folder) => format!("{folder}/{name}"),
        None => match Document::from_bytes(&file.path, &file.bytes, problems)? {
            sheet if is_sheet(&sheet) => among_images(folders, &name),
            document => by_kind(stem, &document, problems)?,
        },
    };
    if let Some(fault) = name_fault(stem.strip_suffix(".save").unwrap_or(stem)) {
        let message = format!("{} cannot be a name: {fault}", quoted(stem));
        problems.about_file(&file.path, message, "rename the file");
        return None;
    }
    Some(path)
}

/// A browser calls the second download of `guard.json` `guard (1).json`.
fn without_copy_number(stem: &str) -> &str {
    let parts = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('));
    parts.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(stem, |(stem, _)| stem.trim_end())
}

fn is_sheet(Document { root, .. }: &Document) -> bool {
    root.get("frames").is_some() && root.get("kind").is_none()
}

/// Only a folder that is called `images` keeps its layout.
fn among_images(folders: &str, name: &str) -> String {
    let mut parts = folders.split('/').skip_while(|part| *part != "images");
    if parts.next().is_some() {
        return Vec::from_iter([images::FOLDER].into_iter().chain(parts).chain([name])).join("/");
    }
    // A download has lost its folder, and should still replace the file that it came from.
    let mut namesakes = page::keys(&format!("{}/", images::FOLDER));
    namesakes.retain(|key| key.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case(name)));
    match &namesakes[..] {
        [only] => only.clone(),
        _ => format!("{}/{name}", images::FOLDER),
    }
}

/// Where the game looks for a file of this kind.
pub(super) fn by_kind(
    stem: &str,
    Document { root, source }: &Document,
    problems: &mut Problems,
) -> Option<String> {
    if Manifest::is_one(root) {
        return Some(MANIFEST_FILE.to_owned());
    }
    if let Some(kind) = root.text_of("kind").filter(|kind| app::USER_FILE_KINDS.contains(kind)) {
        return Some(format!("{kind}.json"));
    }
    let folder = match RunFile::of(root) {
        // A scenario keeps the save that it starts from beside itself.
        Some(RunFile::Save) if !stem.ends_with(".save") => "saves",
        Some(RunFile::Save | RunFile::Scenario) => "scenarios",
        Some(RunFile::Replay) => "replays",
        None => check_header(root, None, false, &mut problems.about(source)).map(FileKind::folder)?,
    };
    Some(format!("{folder}/{stem}.json"))
}
