//! The project's sound files. Each is read when it is first wanted, and again when it changes.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use crate::{
    assets::{Fault, Folder, Stamp},
    sounds::{self, Clip},
};

/// When the files that are held come to more bytes than this, they are let go, and read again as they are wanted.
const MOST_HELD: usize = 256 << 20;

pub(super) struct Recording {
    pub clip: Clip,
    /// Set by a player that meets damage, perhaps on the output's thread.
    pub damage: OnceLock<Fault>,
}

struct Entry {
    /// From just before it was read.
    file: Option<(PathBuf, Stamp)>,
    recording: Option<Arc<Recording>>,
}

pub(super) struct Recordings {
    root: Option<PathBuf>,
    folder: Folder,
    /// By name in lower case.
    entries: BTreeMap<String, Entry>,
    /// The names whose faults have been told since their files last changed.
    told: BTreeSet<String>,
    /// For the player to read.
    pub notices: Vec<String>,
}

impl Recordings {
    pub fn new(root: Option<&Path>) -> Self {
        let (entries, told, notices) = Default::default();
        Self { root: root.map(Path::to_owned), folder: sounds::folder(root), entries, told, notices }
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Forgets each that has changed, come or gone, and tells of damage that has been met.
    pub fn refresh(&mut self) {
        self.folder = sounds::folder(self.root());
        for (name, entry) in std::mem::take(&mut self.entries) {
            if self.folder.find(&name).map(|path| (path.to_owned(), Stamp::of(path))) != entry.file {
                self.told.remove(&name);
                continue;
            }
            if let Some(fault) = entry.recording.as_ref().and_then(|it| it.damage.get()) {
                self.tell(&name, fault);
            }
            self.entries.insert(name, entry);
        }
    }

    /// `None` if there is no such file, or if it cannot be played, which is told.
    pub fn replacement(&mut self, name: &str) -> Option<Arc<Recording>> {
        let name = name.to_ascii_lowercase();
        if let Some(entry) = self.entries.get(&name) {
            return entry.recording.clone();
        }
        let file = self.folder.find(&name).map(|path| (path.to_owned(), Stamp::of(path)));
        let clip = file.as_ref().map(|(path, _)| sounds::read(&self.folder, path));
        let clip = clip.and_then(|clip| clip.inspect_err(|fault| self.tell(&name, fault)).ok());
        let recording = clip.map(|clip| Arc::new(Recording { clip, damage: OnceLock::new() }));
        let held = self.entries.values().filter_map(|entry| entry.recording.as_ref());
        if held.map(|it| it.clip.size()).sum::<usize>() > MOST_HELD {
            // What is playing would only start again.
            self.entries
                .retain(|_, entry| entry.recording.as_ref().is_none_or(|it| Arc::strong_count(it) > 1));
        }
        self.entries.insert(name, Entry { file, recording: recording.clone() });
        recording
    }

    /// The same for a name that nothing built in answers to, so that a missing file is told too.
    pub fn named(&mut self, name: &str) -> Option<Arc<Recording>> {
        let (recording, key) = (self.replacement(name), name.to_ascii_lowercase());
        if recording.is_none() && !self.told.contains(&key) {
            self.tell(&key, &self.folder.lacks("sound", name, &[]));
        }
        recording
    }

    fn tell(&mut self, name: &str, Fault { message, .. }: &Fault) {
        if self.told.insert(name.to_owned()) {
            self.notices.push(message.clone());
        }
    }
}
