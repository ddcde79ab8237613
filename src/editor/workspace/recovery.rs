//! Keeps a copy of every unsaved draft, and offers the copies back after a crash or a quit.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Clash, Draft, Workspace};
use crate::{
    document::{FileKind, files},
    editor::graph_edit::Refusal,
    project::Project,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    version: u32,
    drafts: Vec<Unsaved>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Unsaved {
    name: String,
    /// What the file held, to tell whether it has changed since.
    saved: String,
    text: String,
}

pub struct Recovery {
    /// This run's own, so that it cannot overwrite what an earlier run left.
    file: Option<PathBuf>,
    kept: Vec<Unsaved>,
    /// From earlier runs, oldest first.
    offers: Vec<(PathBuf, Vec<Unsaved>)>,
    /// Why the copies could not be written, the last time that they were tried.
    pub fault: Option<String>,
}

impl Recovery {
    pub(super) fn new(home: Option<PathBuf>, project: &Project) -> Self {
        let trees = project.save_path(FileKind::Tree, "", None).unwrap_or_default();
        let folder = home.map(|home| {
            home.join("recovery").join(format!("{:016x}", crate::hash::of(&trees.to_string_lossy())))
        });
        let read = |path: PathBuf| {
            let file: RecoveryFile = serde_json::from_slice(&files::read(&path).ok()?).ok()?;
            (file.version == VERSION).then_some((path, file.drafts))
        };
        let offers = folder.iter().flat_map(|folder| files::entries(folder)).filter_map(read).collect();
        Self {
            file: folder.map(|folder| folder.join(files::unique_name() + ".json")),
            kept: Vec::new(),
            offers,
            fault: None,
        }
    }

    /// The names of the trees that earlier runs left unsaved.
    pub fn offered(&self) -> Vec<&str> {
        self.offers.iter().flat_map(|(_, drafts)| drafts).map(|draft| draft.name.as_str()).collect()
    }

    /// Leaves the copies for the next start.
    pub fn postpone(&mut self) {
        self.offers.clear();
    }

    pub fn discard(&mut self) {
        self.offers.drain(..).for_each(|(path, _)| _ = files::remove(&path));
    }

    pub(super) fn keep<'a>(&mut self, drafts: impl Iterator<Item = &'a Draft>) {
        let unsaved = |draft: &Draft| Unsaved {
            name: draft.name.clone(),
            saved: draft.saved.clone(),
            text: draft.text().to_owned(),
        };
        let drafts: Vec<_> = drafts.filter(|draft| draft.is_dirty()).map(unsaved).collect();
        if drafts == self.kept {
            return;
        }
        let written = match &self.file {
            None => Err("there is no data directory; set GLASSMIND_HOME".to_owned()),
            Some(path) => {
                let text =
                    serde_json::json!(RecoveryFile { version: VERSION, drafts: drafts.clone() }).to_string();
                let written = if drafts.is_empty() { files::remove(path) } else { files::save(path, &text) };
                written.map_err(|error| format!("{}: {error}", files::shown(path)))
            }
        };
        self.fault = written.err().filter(|_| !drafts.is_empty());
        if self.fault.is_none() {
            self.kept = drafts;
        }
    }
}

impl Workspace {
    /// Brings back what earlier runs left, each as an unsaved edit. Gives the name of the last.
    pub fn restore(&mut self) -> Result<Option<String>, Refusal> {
        let mut last = None;
        for Unsaved { name, saved, text } in
            self.recovery.offers.clone().into_iter().flat_map(|(_, drafts)| drafts)
        {
            let name = self.open(&name).unwrap_or_else(|_| self.create(&name));
            let draft = self.change(&name)?;
            draft.commit(text, None)?;
            if draft.saved != saved
                && draft.is_dirty()
                && draft.home != super::Home::Nowhere
                && draft.clash.is_none()
            {
                draft.clash = Some(Clash::Changed(draft.saved.clone()));
            }
            last = Some(name);
        }
        self.keep_unsaved();
        match self.recovery.fault {
            None => self.recovery.discard(),
            Some(_) => self.recovery.postpone(),
        }
        Ok(last)
    }

    /// Brings the recovery copies up to date now.
    pub fn keep_unsaved(&mut self) {
        self.recovery.keep(self.drafts.values());
    }
}
