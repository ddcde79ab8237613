//! The trees of another program, by the descriptions of its nodes.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::Value as Plain;

use super::Failure;
use crate::{
    document::{Document, FileKind, Problems, did_you_mean, files},
    link::Vocabulary,
    project::Project,
    schema::Subject,
    tree::{self, Registry, TreeFiles},
};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Nodes {
    /// Use another program's nodes and keys, from the file that its `Vocabulary::write` made.
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
}

impl Nodes {
    pub fn read(&self) -> Result<Option<Vocabulary>, Failure> {
        let Some(path) = &self.nodes else { return Ok(None) };
        let failure = |error| Failure::Unavailable(format!("cannot use {}: {error}", path.display()));
        Vocabulary::read(path).map(Some).map_err(failure)
    }
}

pub(super) fn tree_schema(vocabulary: &Vocabulary) -> String {
    let mut schema = Subject::Content(FileKind::Tree).schema(&Project::built_in(vocabulary.registry()));
    drop_suggested_files(&mut schema);
    format!("{schema:#}\n")
}

/// The names of the game's own files mean nothing to another program.
fn drop_suggested_files(schema: &mut Plain) {
    match schema {
        Plain::Object(members) => {
            members.retain(|key, value| !(key == "examples" && value.is_array()));
            for value in members.values_mut() {
                drop_suggested_files(value);
            }
        }
        Plain::Array(items) => {
            for item in items {
                drop_suggested_files(item);
            }
        }
        _ => {}
    }
}

/// Checks trees whose subtrees are the files beside them.
pub(super) struct TreeChecker {
    registry: Registry<()>,
    visited: BTreeSet<PathBuf>,
    pub problems: Problems,
    pub files: usize,
}

impl TreeChecker {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        Self {
            registry: vocabulary.registry(),
            visited: BTreeSet::new(),
            problems: Problems::default(),
            files: 0,
        }
    }

    pub fn argument(&mut self, path: &Path) {
        let (before, is_new) = (self.files, !self.visited.contains(&files::resolved(path)));
        self.visit(path, true);
        if is_new && self.files == before && !self.problems.has_errors() {
            self.problems.about_file(
                &files::shown(path),
                "this folder holds no trees",
                "name a tree's .json file, or its folder",
            );
        }
    }

    /// Unless it `is_named`, good JSON that is no tree is passed over.
    fn visit(&mut self, path: &Path, is_named: bool) {
        let path = files::resolved(path);
        if !self.visited.insert(path.clone()) {
            return;
        }
        if files::is_folder(&path) {
            for inner in files::entries(&path) {
                let is_ours = !inner.ends_with("target") && !inner.ends_with("node_modules");
                if is_ours && (files::is_folder(&inner) || name_of(&inner).is_some()) {
                    self.visit(&inner, false);
                }
            }
            return;
        }
        let Some(document) = files::read_document(&path, &mut self.problems) else {
            self.files += 1;
            return;
        };
        if is_named || FileKind::of(&document.root) == Some(FileKind::Tree) {
            let (name, mut beside) =
                (name_of(&path).unwrap_or("tree"), Beside(path.parent().unwrap_or(&path)));
            tree::compile(&self.registry, name, &document, &document.root, &mut beside, &mut self.problems);
            self.files += 1;
        }
    }
}

fn name_of(path: &Path) -> Option<&str> {
    path.extension().filter(|extension| extension.eq_ignore_ascii_case("json"))?;
    path.file_stem()?.to_str()
}

struct Beside<'a>(&'a Path);

impl TreeFiles for Beside<'_> {
    fn find_tree(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        let paths = files::entries(self.0);
        match paths.iter().find(|path| name_of(path).is_some_and(|it| it.eq_ignore_ascii_case(name))) {
            Some(path) => Ok(files::read_document(&files::resolved(path), problems).map(Arc::new)),
            None => Err(did_you_mean(name, paths.iter().filter_map(|path| name_of(path)))),
        }
    }
}
