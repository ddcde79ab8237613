//! Opens levels for the window, which has to show even those that cannot be played.

use std::collections::BTreeMap;

use super::{InlineGraph, Loader, Origin, Project};
use crate::{
    document::{Document, FileKind, Json, Problems, Span, files},
    profile::{self, Component},
    puzzle::Puzzle,
    world::Level,
};

pub(crate) struct OpenedLevel {
    pub level: Level,
    /// The project that it was linked in.
    pub project: Project,
    pub inline_graphs: BTreeMap<(FileKind, String), InlineGraph>,
    /// Where the entry of each of the level's blueprints is written.
    pub blueprint_spans: Vec<Option<Span>>,
    pub origin: Origin,
    /// Whether the level has errors, and `level` is only its ground.
    pub is_broken: bool,
    pub has_puzzle: bool,
}

impl Project {
    /// Loads a level for the window: see [`Loader::for_editing`].
    pub(crate) fn open_level(&self, level: &str, problems: &mut Problems) -> Option<OpenedLevel> {
        let _scope = profile::scope(Component::Level);
        let (project, document) = self.resolve(FileKind::Level, level, problems)?;
        project.link_level(&document, problems)
    }

    /// The same with its puzzle. A level that has none gives `None`, and no problems.
    pub(crate) fn open_puzzle(&self, level: &str, problems: &mut Problems) -> Option<(OpenedLevel, Puzzle)> {
        let (project, document) = self.resolve(FileKind::Level, level, &mut Problems::default())?;
        document.root.get("puzzle")?;
        let opened = project.link_level(&document, problems)?;
        let puzzle = Loader::new(&project).puzzle_of(&opened.level, &document, problems)?;
        Some((opened, puzzle))
    }

    /// Loads a level that has been read already, or that an editor holds.
    pub(crate) fn link_level(&self, document: &Document, problems: &mut Problems) -> Option<OpenedLevel> {
        let mut loader = Loader::new(self).for_editing();
        let level = loader.level(document, problems)?;
        let trees = loader.inline_trees?.into_iter().map(|(name, place)| ((FileKind::Tree, name), place));
        let circuits =
            loader.circuits.inline.into_iter().map(|(name, place)| ((FileKind::Circuit, name), place));
        Some(OpenedLevel {
            level,
            inline_graphs: trees.chain(circuits).collect(),
            blueprint_spans: loader.blueprint_spans,
            origin: Origin::of(document),
            project: self.clone(),
            is_broken: false,
            has_puzzle: document.root.get("puzzle").is_some(),
        })
    }

    /// For a level with errors: as much of its ground as can be drawn, for the editor to mend it over.
    /// `None` if there is no such file, or if it says that it is no level or is from a newer version.
    pub(crate) fn open_broken_level(&self, level: &str) -> Option<OpenedLevel> {
        let (project, origin) = self.find(FileKind::Level, level).ok()?;
        let origin = match origin {
            Origin::Disk(path) => Origin::Disk(Some(files::resolved(&path)).filter(|it| self.has_file(it))?),
            built_in => built_in,
        };
        let root = self.read(&origin, &mut Problems::default()).map(|file| file.root).unwrap_or_default();
        let is_another_kind = root.get("kind").is_some() && FileKind::of(&root) != Some(FileKind::Level);
        let is_newer = root.get("version").and_then(Json::as_f64) > Some(crate::document::VERSION as f64);
        let opened = project.ground_of(&root).filter(|_| !is_another_kind && !is_newer)?;
        Some(OpenedLevel { origin, is_broken: true, ..opened })
    }

    /// A level of only those fields of `root` that make up its ground and that have no errors.
    pub(crate) fn ground_of(&self, root: &Json) -> Option<OpenedLevel> {
        let attempts: [&[&str]; 4] = [
            &["name", "size", "grid", "walls", "floors", "theme", "scenery"],
            &["name", "size", "grid", "walls", "floors"],
            &["size"],
            &[],
        ];
        attempts.into_iter().find_map(|fields| {
            let mut ground = Json::from(serde_json::json!({ "kind": "level" }));
            for (name, value) in fields.iter().filter_map(|name| Some((name, root.get(name)?))) {
                ground.set(name, value.clone());
            }
            if fields.is_empty() {
                ground.set("size", serde_json::json!([40, 24]));
            }
            let problems = &mut Problems::default();
            let document =
                Document::from_text("built-in/levels/blank.json", &ground.to_file_text(), problems)?;
            self.link_level(&document, problems)
        })
    }

    /// An empty level, for the editor to start from where no other is at hand.
    pub(crate) fn open_blank_level(&self) -> Option<OpenedLevel> {
        let origin = Origin::BuiltIn {
            file: "built-in/levels/blank.json".to_owned(),
            bytes: br#"{ "kind": "level", "size": [40, 24] }"#,
        };
        Some(OpenedLevel { origin, ..self.ground_of(&Json::default())? })
    }
}
