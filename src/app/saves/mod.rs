//! The player's saves in one project: for each level, the newest and the one before.
//!
//! A save is `LEVEL-quick-N.json`, where N counts the project's saves. So the names alone give their order,
//! and the newest is never written over.

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
};

use crate::{
    document::{FileKind, Problems, files, name_fault},
    history::{Elsewhere, StoredRun, Summary, as_test_run, save_text},
    playback::Playback,
    project::Project,
    world::{Outcome, World},
};

const BEFORE_NUMBER: &str = "-quick-";
/// Of a level's or a project's name, in a file's. File systems allow 255 bytes, and a letter may take four.
const LONGEST_NAME: usize = 48;

pub(super) struct Save {
    pub path: PathBuf,
    /// What its file's name has for its level, and its number. `None` if the game did not name the file.
    place: Option<(String, u64)>,
    summary: OnceCell<Option<Summary>>,
}

impl Save {
    fn at(path: PathBuf) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let parts = stem.rsplit_once(BEFORE_NUMBER);
        let place =
            parts.and_then(|(level, number)| Some((level.to_owned(), number.parse::<u32>().ok()?.into())));
        Self { path, place, summary: OnceCell::new() }
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What progress knows it by.
    pub fn key(&self) -> String {
        self.path.display().to_string()
    }

    /// `None` if the file is damaged.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.get_or_init(|| Summary::read(&files::read(&self.path).ok()?)).as_ref()
    }

    pub fn is_of_same_level(&self, other: &Self) -> bool {
        self.level() == other.level()
    }

    fn level(&self) -> Option<&str> {
        self.place.as_ref().map(|(level, _)| level.as_str())
    }

    pub fn number(&self) -> u64 {
        self.place.as_ref().map_or(0, |(_, number)| *number)
    }
}

/// Its methods take a level as the project opens it: by a name or a path.
pub(super) struct Saves {
    project: Project,
    /// The data directory.
    home: Option<PathBuf>,
    /// The folder in it that the project has to itself, if it has a manifest.
    own_home: Option<PathBuf>,
    /// The project's, from the newest.
    pub own: Vec<Save>,
    /// Files in `saves/` that the game did not name. They may be of any project, so only the player picks one.
    pub others: Vec<Save>,
}

impl Saves {
    pub fn open(project: Project, home: Option<PathBuf>) -> Self {
        let own_home = project.own_folder(home.clone()).filter(|own| Some(own) != home.as_ref());
        let mut saves = Self { project, home, own_home, own: Vec::new(), others: Vec::new() };
        saves.refresh();
        saves
    }

    /// Lists the files again, as another window may have saved.
    pub fn refresh(&mut self) {
        let Some(home) = &self.home else { return };
        let Some((folder, by_path)) = self.folder().zip(self.folder_by_path()) else { return };
        // A save keeps its content for as long as its name, so what has been read of it still holds.
        let mut known = std::mem::take(&mut self.own);
        known.append(&mut self.others);
        let mut list = |folder: &Path| {
            let mut saves = Vec::new();
            for path in files::entries(folder) {
                if let Some(index) = known.iter().position(|save| save.path == path) {
                    saves.push(known.swap_remove(index));
                } else if path.extension().is_some_and(|it| it == "json") && files::is_file(&path) {
                    saves.push(Save::at(path));
                }
            }
            saves
        };
        let common = home.join("saves");
        let mut saves = list(&folder);
        if folder != by_path {
            // From before the project had a manifest.
            saves.extend(list(&by_path).into_iter().map(|save| Save { place: None, ..save }));
        } else if folder != common {
            saves.extend(list(&common).into_iter().filter(|save| save.place.is_none()));
        }
        for save in saves {
            if save.place.is_some() { &mut self.own } else { &mut self.others }.push(save);
        }
        self.own.sort_by_key(|save| std::cmp::Reverse(save.number()));
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.others.is_empty()
    }

    pub fn newest_of(&self, level: &str) -> Option<&Save> {
        self.all_of(level).first().copied()
    }

    pub fn is_same_level(&self, one: &str, other: &str) -> bool {
        self.lasting_reference(one) == self.lasting_reference(other)
    }

    /// A failure leaves the saves as they were.
    pub fn save(&mut self, playback: &Playback, level: &str, elsewhere: &Elsewhere) -> Result<(), String> {
        let text = self.copy_moment(playback, level, elsewhere)?();
        self.store(&text?, level)
    }

    /// Gives the slow part of saving, which makes the file's text and can be done on another thread.
    pub fn copy_moment(
        &self,
        playback: &Playback,
        level: &str,
        elsewhere: &Elsewhere,
    ) -> Result<impl FnOnce() -> Result<String, String> + Send + use<>, String> {
        let Playback { world, guidance, .. } = playback;
        if let Some(fault) = saving_fault(world) {
            return Err(fault.to_owned());
        }
        let (level, guide) = (self.lasting_reference(level), guidance.bookmarks(world.tick()));
        let (world, elsewhere, is_test) = (world.clone(), elsewhere.clone(), playback.is_test);
        Ok(move || {
            let text = save_text(&world, &level, &guide, &elsewhere)?;
            Ok(if is_test { as_test_run(&text) } else { text })
        })
    }

    /// Writes that text as a level's newest save.
    pub fn store(&mut self, text: &str, level: &str) -> Result<(), String> {
        let folder = self.folder().ok_or("there is no data folder; set GLASSMIND_HOME")?;
        self.refresh();
        let number = self.own.first().map_or(0, Save::number) + 1;
        let path = folder.join(format!("{}{BEFORE_NUMBER}{number}.json", self.file_stem(level)));
        let older: Vec<_> = self.all_of(level).into_iter().map(|save| save.path.as_path()).collect();
        let result = write(&path, text, &older).map_err(|error| format!("{}: {error}", files::shown(&path)));
        self.refresh();
        result
    }

    /// Call once a level's rename has been saved. A save that cannot follow stays where it is, under Load.
    /// Gives the old and the new [key](Save::key) of each that moved.
    pub fn follow_rename(&mut self, old: &str, new: &str) -> Vec<[String; 2]> {
        self.refresh();
        let mut moved = Vec::new();
        for save in self.all_of(old) {
            let path = save.path.with_file_name(format!(
                "{}{BEFORE_NUMBER}{}.json",
                self.file_stem(new),
                save.number()
            ));
            let Some(document) = files::read_document(&save.path, &mut Problems::default()) else { continue };
            let mut root = document.root.clone();
            root.set("level", self.lasting_reference(new).as_str());
            if files::create(&path, root.to_text_like(&document)).is_ok() {
                _ = files::remove(&save.path);
                moved.push([save.key(), Save::at(path).key()]);
            }
        }
        self.refresh();
        moved
    }

    pub fn load(&self, path: &Path) -> Result<StoredRun, String> {
        let mut problems = Problems::default();
        let document = files::read_document(path, &mut problems);
        let run = document.and_then(|it| StoredRun::read(&it, &self.project.registry, &mut problems));
        run.ok_or_else(|| {
            problems.first_error().map(|it| format!("{}: {}", it.file, it.message)).unwrap_or_default()
        })
    }

    /// From the newest.
    fn all_of(&self, level: &str) -> Vec<&Save> {
        let stem = self.file_stem(level);
        self.own.iter().filter(|save| save.level() == Some(&stem)).collect()
    }

    fn folder(&self) -> Option<PathBuf> {
        self.own_home.as_ref().map(|home| home.join("saves")).or_else(|| self.folder_by_path())
    }

    /// The project in the data directory, which is a browser's only one, has `saves/` itself.
    fn folder_by_path(&self) -> Option<PathBuf> {
        let home = self.home.as_ref()?;
        match self.project.folder().filter(|project| files::resolved(project) != files::resolved(home)) {
            Some(project) => Some(home.join("saves").join(name_for(project))),
            None => Some(home.join("saves")),
        }
    }

    /// One that opens the level from any working folder: its name if that will do, or else its whole path.
    pub fn lasting_reference(&self, level: &str) -> String {
        if name_fault(level).is_none() || level.is_empty() {
            return level.to_owned();
        }
        let path = files::resolved(Path::new(level));
        let levels = self.project.folder().map(|folder| folder.join(FileKind::Level.folder()));
        let name = path.file_stem().and_then(|stem| stem.to_str()).filter(|name| name_fault(name).is_none());
        match name {
            Some(name) if path.parent() == levels.as_deref() => name.to_owned(),
            _ => path.display().to_string(),
        }
    }

    fn file_stem(&self, level: &str) -> String {
        let level = self.lasting_reference(level);
        let is_plain = name_fault(&level).is_none() && level.chars().count() <= LONGEST_NAME;
        if is_plain { level } else { name_for(Path::new(&level)) }
    }
}

/// Why this moment is not worth a save, which would push out a better one.
pub(super) fn saving_fault(world: &World) -> Option<&'static str> {
    if world.player_body().is_some_and(|player| !player.is_alive()) {
        Some("the player is dead")
    } else if world.outcome() == Some(Outcome::Lost) {
        Some("the level is lost")
    } else {
        None
    }
}

/// A file's name that a person can recognise, and that no other path has.
fn name_for(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
    let stem: String = stem.chars().take(LONGEST_NAME).map(plain).collect();
    format!("{stem}-{:08x}", crate::hash::of(&*path.to_string_lossy()) as u32)
}

/// Writes a level's new save, and leaves one of its `older` ones, which come from the newest.
fn write(path: &Path, text: &str, older: &[&Path]) -> std::io::Result<()> {
    // The one before goes first, as a browser may have no room for three.
    let mut removed = Vec::new();
    for &old in older.iter().skip(1) {
        let content = files::read(old).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        if files::remove(old).is_ok() {
            removed.extend(content.map(|content| (old, content)));
        }
    }
    let written = files::create(path, text);
    // Saving one moment twice must not cost the save before it.
    let twin = older.first().filter(|newest| files::read(newest).is_ok_and(|old| old == text.as_bytes()));
    if let Some(twin) = twin.filter(|_| written.is_ok()) {
        _ = files::remove(twin);
    }
    if written.is_err() || twin.is_some() {
        for (old, content) in removed {
            _ = files::create(old, &content);
        }
    }
    written
}

#[cfg(test)]
mod tests;
