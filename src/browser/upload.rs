//! Unpacks uploaded files, proposes each at its place, and judges them. It is the page that stores them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{
    File, archive, bundle, checking, page,
    placing::{self, Format},
};
use crate::{
    document::{Document, Problems, Severity, limits},
    project::Project,
};

#[derive(Serialize)]
pub(super) struct Verdict {
    is_refused: bool,
    /// The editor saves graphs that have errors, so a whole project may hold some, and has to come back.
    has_errors: bool,
    problems: String,
    /// What a folder held that is not for the game, such as an artist's working files.
    left_out: Vec<String>,
}

pub(super) fn judge(files: impl Iterator<Item = File>, project: &Project) -> Verdict {
    let mut upload = Upload::default();
    let mut folders = BTreeMap::<String, Vec<File>>::new();
    for file in files {
        match file.path.split_once('/') {
            Some((folder, _)) => folders.entry(folder.to_owned()).or_default().push(file),
            None => upload.take_file(file),
        }
    }
    for files in folders.into_values() {
        upload.take_folder(files);
    }

    let Upload { arrivals, mut faults, left_out, .. } = upload;
    let mut flaws = Problems::default();
    for Arrival { key, is_of_a_project } in &arrivals {
        let mut problems = Problems::default();
        checking::check(key, project, &mut problems);
        if *is_of_a_project { &mut flaws } else { &mut faults }.absorb(problems, Severity::Error);
    }
    let is_refused = faults.has_errors();
    faults.absorb(flaws, Severity::Error);
    Verdict { is_refused, has_errors: faults.has_errors(), problems: faults.to_string(), left_out }
}

struct Arrival {
    key: String,
    is_of_a_project: bool,
}

#[derive(Default)]
struct Upload {
    arrivals: Vec<Arrival>,
    keys: BTreeSet<String>,
    /// Any one of these refuses all of it.
    faults: Problems,
    left_out: Vec<String>,
}

impl Upload {
    /// One that was chosen by itself.
    fn take_file(&mut self, file: File) {
        if file.path.to_ascii_lowercase().ends_with(".zip") {
            let files = archive::unpack(&file, &mut self.faults);
            return self.take_folder(files);
        }
        let mut problems = Problems::default();
        let is_json = Format::of(&file.path) == Some(Format::Json);
        let document = is_json.then(|| Document::from_bytes(&file.path, &file.bytes, &mut problems));
        let Some(document) = document.flatten().filter(|it| bundle::is_one(&it.root)) else {
            return self.place(&file, false);
        };
        for File { path, bytes } in bundle::read(&document, &mut problems) {
            self.propose(&path, &bytes, true);
        }
        self.faults.absorb(problems, Severity::Error);
    }

    /// All that a folder or a ZIP file holds. If there is a project in it, that keeps its layout.
    fn take_folder(&mut self, mut files: Vec<File>) {
        files.retain(|file| placing::is_inside(&file.path));
        let top_of =
            |File { path, .. }: &File| Some(path.strip_suffix(placing::in_project(path)?)?.to_owned());
        let top = files.iter().filter_map(top_of).min_by_key(String::len);
        for file in files {
            let key = top.as_ref().and_then(|top| file.path.strip_prefix(top));
            let format = Format::of(&file.path);
            let is_wanted = match key {
                Some(key) if placing::in_project(key) == Some(key) || placing::is_bookkeeping(key) => {
                    self.propose(key, &file.bytes, true);
                    continue;
                }
                // The manifest, the settings, and content that lies beside a level.
                Some(key) => !key.contains('/') && format == Some(Format::Json) && placing::has_a_kind(&file),
                None if top.is_some() => false,
                None if format == Some(Format::Json) => placing::has_a_kind(&file),
                // Text among loose art is its licence, and no word list.
                None => format.is_some_and(|it| it != Format::Text) || placing::is_bookkeeping(&file.path),
            };
            if is_wanted {
                self.place(&file, top.is_some());
            } else {
                self.left_out.push(file.path);
            }
        }
    }

    fn place(&mut self, file: &File, is_of_a_project: bool) {
        let mut problems = Problems::default();
        if let Some(key) = placing::place(file, &mut problems) {
            self.propose(&key, &file.bytes, is_of_a_project);
        }
        // Warnings are found again, under the file's new path.
        if problems.has_errors() {
            self.faults.absorb(problems, Severity::Error);
        }
    }

    fn propose(&mut self, key: &str, bytes: &[u8], is_of_a_project: bool) {
        // Names are looked up in any letter case.
        let twin = page::keys("").into_iter().find(|known| known.eq_ignore_ascii_case(key));
        let key = twin.unwrap_or_else(|| key.to_owned());
        if bytes.len() > limits::FILE_BYTES {
            let message = format!("the file is larger than {} MiB", limits::FILE_BYTES >> 20);
            self.faults.about_file(&key, message, "make a smaller file of it");
        } else if self.keys.insert(key.clone()) {
            page::propose(&key, bytes);
            self.arrivals.push(Arrival { key, is_of_a_project });
        } else {
            self.faults.about_file(&key, "two of the files would be stored here", "upload one of them");
        }
    }
}
