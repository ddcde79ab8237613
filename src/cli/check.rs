use std::{
    collections::BTreeSet,
    io::Write,
    path::{Path, PathBuf},
};

use super::{
    Failure,
    nodes::{Nodes, TreeChecker},
    tell,
};
use crate::{
    crossword::WordList,
    document::{Document, FileKind, Problems, Severity, files},
    history::{RunFile, Scenario, StoredRun},
    project::{Loader, MANIFEST_FILE, Manifest, Origin, PROJECT_KIND, Project},
    world::input::read_input,
};

/// Lists every problem in files or folders, with its place, cause and remedy.
#[derive(clap::Args)]
pub(super) struct Check {
    /// Files, folders, or names of built-in content.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    nodes: Nodes,
}

impl Check {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let (problems, files) = if let Some(vocabulary) = self.nodes.read()? {
            let mut checker = TreeChecker::new(&vocabulary);
            for path in &self.paths {
                checker.argument(path);
            }
            (checker.problems, checker.files)
        } else {
            let mut checker = Checker::new(project);
            for path in &self.paths {
                checker.argument(path);
            }
            (checker.problems, checker.files)
        };
        if !problems.is_empty() {
            writeln!(out, "{problems}")?;
            out.flush()?;
        }
        let count = |severity| problems.iter().filter(|problem| problem.severity == severity).count();
        let counted =
            |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let [errors, warnings] = [Severity::Error, Severity::Warning].map(count);
        tell(&format!(
            "checked {}: {}, {}",
            counted(files, "file"),
            counted(errors, "error"),
            counted(warnings, "warning")
        ));
        if problems.has_errors() { Err(Failure::Reported) } else { Ok(()) }
    }
}

impl Project {
    /// Every problem in a file, a folder or the content of this name, as `glassmind check` finds them.
    /// Unlike loading, it gives warnings too, among them mistakes of design.
    ///
    /// ```
    /// let project = glassmind::Project::built_in(glassmind::registry());
    /// assert!(project.check("relay").is_empty());
    /// assert!(project.check("no/such/level.json").has_errors());
    /// ```
    pub fn check(&self, path: impl AsRef<Path>) -> Problems {
        let mut checker = Checker::new(self);
        checker.argument(path.as_ref());
        checker.problems
    }
}

struct Checker<'a> {
    project: &'a Project,
    problems: Problems,
    /// Folders, with links followed, so that a link to a parent does not loop.
    visited: BTreeSet<PathBuf>,
    files: usize,
}

impl<'a> Checker<'a> {
    fn new(project: &'a Project) -> Self {
        Self { project, problems: Problems::default(), visited: BTreeSet::new(), files: 0 }
    }

    fn argument(&mut self, path: &Path) {
        let named = |kind| {
            self.project.locate(kind, path.to_str().filter(|name| !name.contains(['.', '/', '\\']))?).ok()
        };
        let origins: Vec<_> = FileKind::ALL.into_iter().filter_map(named).collect();
        if files::is_folder(path) {
            let files_before = self.files;
            if self.folder(path) && self.files == files_before {
                self.problems.about_file(
                    &files::shown(path),
                    "this folder holds no Glassmind files",
                    "name a project, or a .json file",
                );
            }
        } else if files::is_file(path) || origins.is_empty() {
            self.file(path, true);
        } else {
            for origin in origins {
                let mut problems = Problems::default();
                let document = origin.read(&mut problems);
                let project =
                    if let Origin::Disk(path) = &origin { &self.project.around(path) } else { self.project };
                self.document(project, document, problems);
            }
        }
    }

    /// False if it has been checked already.
    fn folder(&mut self, folder: &Path) -> bool {
        if !self.visited.insert(files::resolved(folder)) {
            return false;
        }
        for path in files::entries(folder) {
            if files::is_folder(&path) && !path.ends_with("target") && !path.ends_with("node_modules") {
                self.folder(&path);
            } else if files::is_file(&path) && has_extension(&path, "json") {
                let is_content =
                    |folder: &Path| FileKind::ALL.iter().any(|kind| folder.ends_with(kind.folder()));
                self.file(&path, files::resolved(folder).ancestors().any(is_content));
            }
        }
        true
    }

    /// Unless it `must_be_content`, good JSON with no `kind` is taken to be some other program's.
    fn file(&mut self, path: &Path, must_be_content: bool) {
        let mut problems = Problems::default();
        if has_extension(path, "jsonl") {
            files::read_source(path, &mut problems).map(|source| read_input(&source, None, &mut problems));
            return self.document(self.project, None, problems);
        }
        if has_extension(path, "txt") {
            files::read_source(path, &mut problems)
                .map(|source| WordList::read(&source, &mut problems.about(&source)));
            return self.document(self.project, None, problems);
        }
        // By its full path, as a level's references find it, so that its problems are told once.
        let document = files::read_document(&files::resolved(path), &mut problems);
        if let Some((kind, document)) =
            document.as_ref().and_then(|file| Some((RunFile::of(&file.root)?, file)))
        {
            match kind {
                RunFile::Scenario => drop(Scenario::read(document, path, self.project, &mut problems)),
                _ => drop(StoredRun::read(document, &self.project.registry, &mut problems)),
            }
            return self.document(self.project, None, problems);
        }
        if let Some(document) = document.as_ref().filter(|document| Manifest::is_one(&document.root)) {
            let project = self.project.around(path);
            project.check_manifest(document, &mut problems);
            project.check_font(document, &mut problems);
            project.check_icon(document, &mut problems);
            if !path.ends_with(MANIFEST_FILE) {
                let remedy = format!("call it {MANIFEST_FILE}, in the project's top folder");
                problems.about(&document.source).warning(
                    document.root.span_of("kind"),
                    "this file is not read under this name",
                    remedy,
                );
            }
            return self.document(self.project, None, problems);
        }
        if path.ends_with(MANIFEST_FILE) && !must_be_content && !problems.has_errors() {
            self.project.around(path).read_manifest(&mut self.problems);
        }
        if document.as_ref().is_some_and(|document| document.root.text_of("kind") == Some(PROJECT_KIND)) {
            if must_be_content {
                let message = "this is a whole project, packed by the browser";
                problems.about_file(
                    &files::shown(path),
                    message,
                    "unpack it as docs/browser.md shows, and check the folder",
                );
                self.document(self.project, None, problems);
            }
            return;
        }
        // The data directory is a project too.
        #[cfg(feature = "app")]
        if let Some(document) = &document
            && document.root.text_of("kind").is_some_and(|kind| crate::app::USER_FILE_KINDS.contains(&kind))
        {
            crate::app::check_user_file(document, &mut problems);
            return self.document(self.project, None, problems);
        }
        if must_be_content
            || problems.has_errors()
            || document.as_ref().is_some_and(|document| document.root.get("kind").is_some())
        {
            self.document(&self.project.around(path), document, problems);
        }
    }

    fn document(&mut self, project: &Project, document: Option<Document>, mut problems: Problems) {
        if let Some(document) = document {
            Loader::new(project).check(&document, &mut problems);
        }
        self.problems.absorb(problems, Severity::Error);
        self.files += 1;
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
