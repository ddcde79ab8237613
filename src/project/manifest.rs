//! `project.json`: what makes a folder of levels one game.

use std::path::PathBuf;

use super::Project;
use crate::{
    document::{
        Described, Document, FileKind, Json, Problems, Shape, VERSION, header_fields, name_fault, quoted,
        read, record,
    },
    world::format::{THEME, Theme},
};

pub(crate) const MANIFEST_FILE: &str = "project.json";
/// Its `kind`. A project that a browser has packed has the same one, and is told apart by its `files`.
pub(crate) const PROJECT_KIND: &str = "project";

const MOST_LEVELS: usize = 1_000;
const TITLE_CHARS: usize = 80;
const SLUG_CHARS: usize = 40;

record! {
    pub(crate) struct Manifest: Record {
        /// The game's name, on the title screen and the window.
        title: String,
        /// A line under the title.
        tagline: Option<String>,
        /// An image in assets/images, by its name, for the title screen, the window and a browser's tab.
        icon: Option<String> as (Shape::Id),
        /// The name of the folder for its players' settings, progress and saves. Left out: made from the title.
        id: Option<String> as (Shape::Id),
        /// The levels that the menu offers, in order. Left out: all of the project's, by the order in their `menu`.
        levels: Option<Vec<String>> as (Shape::list(Shape::Id, MOST_LEVELS)),
        /// Whether the players of an exported game can open the editor.
        editor: bool = true,
        /// The theme of each level that names none. Left out: moonlit.
        theme: Option<Theme> as (THEME),
        /// A TrueType or OpenType file in assets/fonts, by its name, for the menus, the HUD and speech.
        font: Option<String> as (Shape::Id),
    }
}

impl Manifest {
    pub fn file_shape() -> Shape {
        Shape::Record(header_fields().into_iter().chain(Self::shape().fields().to_vec()).collect())
    }

    /// Whether a file is one, and not a browser's pack or another program's file of the same name.
    pub fn is_one(root: &Json) -> bool {
        let is_ours = root.text_of("kind").is_some_and(|kind| kind.trim().eq_ignore_ascii_case(PROJECT_KIND));
        is_ours && root.get("files").is_none()
    }

    pub fn id(&self) -> String {
        self.id.clone().unwrap_or_else(|| slug(&self.title))
    }
}

/// A title as the name of a file: `Fox & Hen` is `fox-hen`.
pub(crate) fn slug(title: &str) -> String {
    let words: Vec<_> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(SLUG_CHARS).collect();
    match slug.trim_end_matches('-') {
        "" => "game".to_owned(),
        slug if name_fault(slug).is_some() => format!("{slug}-game"),
        slug => slug.to_owned(),
    }
}

/// A title for a project that has none: its folder's name, in words.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn title_for(folder: &std::path::Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let words: Vec<_> = name
        .split(|letter: char| letter.is_control() || "_- ".contains(letter))
        .filter(|word| !word.is_empty())
        .collect();
    let title: String =
        glassmind_core::debug::words::capitalised(&words.join(" ")).chars().take(TITLE_CHARS).collect();
    if title.trim().is_empty() { "Game".to_owned() } else { title }
}

impl Project {
    pub(crate) fn manifest_path(&self) -> Option<PathBuf> {
        self.folder().map(|folder| folder.join(MANIFEST_FILE)).filter(|path| self.has_file(path))
    }

    /// `None` if the project has none, or one that cannot be read.
    pub(crate) fn manifest(&self) -> Option<Manifest> {
        self.read_manifest(&mut Problems::default())
    }

    /// The same, with what is wrong with it.
    pub(crate) fn read_manifest(&self, problems: &mut Problems) -> Option<Manifest> {
        let document = self.read_file(&self.manifest_path()?, problems)?;
        let has = |field| document.root.get(field).is_some();
        // Its own schema has the same name, and a title too.
        let lacks_its_kind = has("title") && !has("kind") && !has("properties");
        if lacks_its_kind {
            let remedy = format!("add \"kind\": \"{PROJECT_KIND}\"");
            problems.about(&document.source).warning(
                document.root.span,
                "the file does not say what kind it is, and is not used",
                remedy,
            );
        }
        Manifest::is_one(&document.root).then(|| self.check_manifest(&document, problems))?
    }

    /// A level that is missing is an error, and the rest of the manifest still counts.
    pub(crate) fn check_manifest(
        &self,
        Document { root, source }: &Document,
        problems: &mut Problems,
    ) -> Option<Manifest> {
        let report = &mut problems.about(source);
        if let Some(version) =
            root.get("version").and_then(Json::as_f64).filter(|&it| it >= (VERSION + 1) as f64)
        {
            let message =
                format!("this is format version {version}, and this Glassmind reads up to version {VERSION}");
            report.error(root.span_of("version"), message, "open it with a newer Glassmind");
            return None;
        }
        let mut manifest: Manifest = read(root, &Manifest::file_shape(), "the project", report)?;
        let title = &manifest.title;
        if title.trim().is_empty() || title.chars().count() > TITLE_CHARS || title.contains(char::is_control)
        {
            report.error(
                root.span_of("title"),
                format!("a title is one line of 1 to {TITLE_CHARS} characters"),
                "put the rest in \"tagline\"",
            );
            return None;
        }
        if let Some(fault) = manifest.id.as_deref().and_then(name_fault) {
            report.error(
                root.span_of("id"),
                format!("this cannot be a folder's name: {fault}"),
                "use letters, digits and -",
            );
            manifest.id = None;
        }
        let Some(levels) = &mut manifest.levels else { return Some(manifest) };
        let mut found = Vec::new();
        for (name, place) in levels.iter().zip(root.items_of("levels")) {
            match self.locate(FileKind::Level, name).map(|origin| origin.name().to_owned()) {
                Err(remedy) => {
                    report.error(place.span, format!("there is no level {}", quoted(name)), remedy)
                }
                Ok(name) if found.contains(&name) => {
                    report.error(place.span, format!("{} is listed twice", quoted(&name)), "remove one")
                }
                Ok(name) => found.push(name),
            }
        }
        if levels.is_empty() {
            report.error(
                root.span_of("levels"),
                "the game has no level",
                "name one, or leave \"levels\" out to offer all",
            );
        }
        *levels = found;
        Some(manifest)
    }

    /// Apart from the rest of the manifest, as it reads every glyph.
    pub(crate) fn check_font(&self, Document { root, source }: &Document, problems: &mut Problems) {
        if let Some(name) = root.text_of("font").filter(|name| crate::document::id_fault(name).is_none())
            && let Err(fault) = crate::fonts::read(&crate::fonts::folder(self.folder()), name)
        {
            problems.about(source).error(root.span_of("font"), fault.message, fault.remedy);
        }
    }

    /// Whether the editor can be opened. Its author can always open it.
    #[cfg(feature = "app")]
    pub(crate) fn offers_the_editor(&self) -> bool {
        !self.is_exported || self.manifest().is_none_or(|manifest| manifest.editor)
    }

    /// The folder under `common` for what its players keep. A game in a web page has storage of its own already.
    #[cfg(feature = "app")]
    pub(crate) fn own_folder(&self, common: Option<PathBuf>) -> Option<PathBuf> {
        match self.manifest().filter(|_| !cfg!(target_arch = "wasm32")) {
            Some(manifest) => Some(common?.join("games").join(manifest.id())),
            None => common,
        }
    }
}
