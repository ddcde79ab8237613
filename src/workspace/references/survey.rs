//! A working copy of a project's files, in which a change that spans them is worked out.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    path::{Path, PathBuf},
};

use super::{Kind, Walker};
use crate::{
    document::{FileKind, Json, Problems, files},
    project::{Origin, Project, name_of},
};

/// Files and folders. More than this are not a project, but something that one lies in.
const MOST_ENTRIES: usize = 50_000;

/// How much of a project to read.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reach {
    /// Its own folder, the folders for content, and what is built in.
    Content,
    /// Every folder in it, as a scenario may be anywhere.
    Everything,
}

pub struct File {
    pub kind: Kind,
    pub root: Json,
    pub is_built_in: bool,
    pub is_edited: bool,
}

pub struct Survey {
    pub project: Project,
    /// By the path of its draft.
    pub files: BTreeMap<PathBuf, File>,
    unreadable: BTreeSet<PathBuf>,
    reach: Option<Reach>,
}

impl Survey {
    /// It reads files only as they are asked for.
    pub fn new(project: Project) -> Self {
        Self { project, files: BTreeMap::new(), unreadable: BTreeSet::new(), reach: None }
    }

    /// For a file that the caller has at hand.
    pub fn add(&mut self, path: &Path, kind: Kind, root: Json) {
        self.files.insert(path.to_owned(), File { kind, root, is_built_in: false, is_edited: false });
    }

    /// A new file, which names mean from now on.
    pub fn create(&mut self, kind: FileKind, name: &str, root: Json) {
        let (path, text) = (self.project.draft_path_of_new(kind, name), root.to_file_text());
        self.project = self.project.with_file(path.clone(), files::lazy_text(move || text));
        self.files.insert(path, File { kind: Kind::File(kind), root, is_built_in: false, is_edited: true });
    }

    pub fn edit(&mut self, path: &Path, root: Json) {
        if let Some(file) = self.files.get_mut(path).filter(|file| file.root != root) {
            file.root = root;
            file.is_edited = true;
        }
    }

    fn read(&mut self, path: PathBuf, origin: &Origin) {
        if self.files.contains_key(&path) || self.unreadable.contains(&path) {
            return;
        }
        let mut problems = Problems::default();
        let Some(document) = self.project.read(origin, &mut problems).filter(|_| !problems.has_errors())
        else {
            self.unreadable.insert(path);
            return;
        };
        if let Some(kind) = Kind::of(&document.root) {
            let is_built_in = matches!(origin, Origin::BuiltIn { .. });
            self.files.insert(path, File { kind, root: document.root, is_built_in, is_edited: false });
        }
    }

    pub fn read_all(&mut self, reach: Reach) -> Result<(), String> {
        if self.reach >= Some(reach) {
            return Ok(());
        }
        let project = self.project.clone();
        let top = project.folder().ok_or("there is no project folder; set GLASSMIND_HOME")?;
        for kind in FileKind::ALL {
            for origin in project.list(kind).into_values() {
                self.read(project.draft_path(kind, &origin), &origin);
            }
        }
        let mut found: Vec<PathBuf> = project.added_files().cloned().collect();
        let mut folders: VecDeque<_> = FileKind::ALL.iter().map(|kind| top.join(kind.folder())).collect();
        folders.push_back(top.to_owned());
        let (mut seen, mut count) = (BTreeSet::new(), 0);
        while let Some(folder) = folders.pop_front() {
            let folder = files::resolved(&folder);
            if !folder.starts_with(top) || !seen.insert(folder.clone()) {
                continue;
            }
            let goes_deeper = folder != top || (reach == Reach::Everything && project.has_root());
            for path in files::entries(&folder) {
                count += 1;
                let is_own = ["recovery", "saves", "replays"].iter().any(|name| path == top.join(name));
                let is_generated = ["target", "node_modules"].iter().any(|name| path.ends_with(name));
                if name_of(&path).is_some() && project.has_file(&path) {
                    found.push(path);
                } else if goes_deeper && !is_own && !is_generated && files::is_folder(&path) {
                    folders.push_back(path);
                }
            }
            if count > MOST_ENTRIES {
                return Err(format!("{} holds more than {MOST_ENTRIES} files", files::shown(top)));
            }
        }
        // A project within this one has names of its own.
        for path in found
            .into_iter()
            .filter(|path| project.holding(path).folder() == Some(top) || !project.has_root())
        {
            let origin = Origin::Disk(path);
            self.read(project.draft_path(FileKind::Level, &origin), &origin);
        }
        self.reach = Some(reach);
        Ok(())
    }

    /// Refuses if a file that cannot be read has this word in it, as a change to the word would pass it by.
    pub fn check_unreadable(&self, word: &str) -> Result<(), String> {
        for path in &self.unreadable {
            let bytes = files::read(path).unwrap_or_default();
            if String::from_utf8_lossy(&bytes).to_lowercase().contains(&word.to_lowercase()) {
                return Err(format!(
                    "{} may name it, and cannot be read; mend that first",
                    files::shown(path)
                ));
            }
        }
        Ok(())
    }

    /// Where the names in a file are looked up.
    fn project_of(&self, path: &Path) -> Project {
        match self.files.get(path) {
            Some(File { kind: Kind::LEVEL, is_built_in: false, .. }) => self.project.around(path),
            Some(File { kind: Kind::Scenario, .. }) => self.project.holding(path),
            _ => self.project.clone(),
        }
    }

    /// The file that a name in the file `from` means. A scenario may give its level by a path.
    pub fn meaning(&self, from: &Path, kind: FileKind, name: &str) -> Option<PathBuf> {
        let project = self.project_of(from);
        let origin = match kind {
            FileKind::Level if name.contains(['.', '/', '\\']) => Origin::Disk(from.parent()?.join(name)),
            _ => project.locate(kind, name).ok()?,
        };
        Some(project.draft_path(kind, &origin))
    }

    /// A file and all that it uses, however indirectly. A scenario does not use a level that it only names.
    pub fn used_by(&mut self, top: &Path) -> Vec<PathBuf> {
        let project = self.project_of(top);
        let walker = Walker::new(&project.registry);
        let (mut used, mut asked) = (vec![top.to_owned()], BTreeSet::new());
        let mut next = 0;
        while let Some(path) = used.get(next) {
            let named = self.files.get_mut(path).map(|file| walker.files(file.kind, &mut file.root));
            for (kind, name) in named.into_iter().flatten().filter(|(kind, _)| *kind != FileKind::Level) {
                let is_new = asked.insert((kind, name.to_ascii_lowercase()));
                if let Some(origin) = is_new.then(|| project.locate(kind, &name).ok()).flatten() {
                    let path = project.draft_path(kind, &origin);
                    self.read(path.clone(), &origin);
                    used.extend(Some(path).filter(|path| path != top));
                }
            }
            next += 1;
        }
        used.retain(|path| self.files.contains_key(path));
        used
    }

    /// The files that name this one.
    pub fn users_of(&mut self, path: &Path, kind: FileKind) -> Vec<PathBuf> {
        let registry = self.project.registry.clone();
        let (walker, stem) = (Walker::new(&registry), name_of(path).unwrap_or_default());
        let mut candidates = Vec::new();
        for (user, file) in &mut self.files {
            let named = walker.files(file.kind, &mut file.root).into_iter();
            let named = named.filter(|(its, name)| {
                *its == kind && (kind == FileKind::Level || name.eq_ignore_ascii_case(stem))
            });
            candidates.extend(named.map(|(_, name)| (user.clone(), name)));
        }
        candidates.retain(|(user, name)| self.meaning(user, kind, name).is_some_and(|meant| meant == path));
        candidates.into_iter().map(|(user, _)| user).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Whether a file names one that is not there.
    pub fn misses(&self, kind: FileKind, name: &str) -> bool {
        let walker = Walker::new(&self.project.registry);
        self.files.iter().any(|(path, file)| {
            let named = walker.files(file.kind, &mut file.root.clone());
            named.iter().any(|it| it.0 == kind && it.1.eq_ignore_ascii_case(name))
                && self.meaning(path, kind, name).is_none()
        })
    }

    /// The levels, and the scenarios that hold one inline.
    pub fn levels(&self) -> Vec<PathBuf> {
        let is_level = |file: &File| {
            file.kind == Kind::LEVEL
                || (file.kind == Kind::Scenario && file.root.get("level").is_some_and(Json::is_object))
        };
        self.files.iter().filter(|(_, file)| is_level(file)).map(|(path, _)| path.clone()).collect()
    }

    pub fn has_name(&self, kind: FileKind, name: &str) -> bool {
        let is_named = |path: &Path| name_of(path).is_some_and(|stem| stem.eq_ignore_ascii_case(name));
        self.files.iter().any(|(path, file)| file.kind == Kind::File(kind) && is_named(path))
    }
}
