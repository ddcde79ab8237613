//! The files that outlast a run: settings and progress.

mod progress;
mod settings;

use std::path::{Path, PathBuf};

use serde_json::{Value as Plain, json};

pub(super) use self::{progress::Progress, settings::Settings};
use crate::document::{Document, Json, Problems, Report, Shape, VERSION, files, header_fields, read};

pub(super) trait Content: Clone + Default {
    /// The file's `kind`, and its name.
    const KIND: &str;

    /// A problem that is reported as an error counts as damage.
    fn read(json: &Json, report: &mut Report) -> Option<Self>;

    fn fields(&self) -> Plain;

    /// Makes the changes that led from `before` to `after`, and keeps all else.
    fn merge(&mut self, before: &Self, after: &Self);
}

/// Checks a record that has a file's header beside its own fields.
fn read_file<T: serde::de::DeserializeOwned>(json: &Json, own: &Shape, report: &mut Report) -> Option<T> {
    let fields = header_fields().into_iter().chain(own.fields().to_vec());
    read(json, &Shape::Record(fields.collect()), "the file", report)
}

pub(crate) const USER_FILE_KINDS: [&str; 2] = [Settings::KIND, Progress::KIND];

/// Checks a file whose kind is one of [`USER_FILE_KINDS`].
pub(crate) fn check_user_file(Document { root, source }: &Document, problems: &mut Problems) {
    let report = &mut problems.about(source);
    match root.text_of("kind") {
        Some(Settings::KIND) => _ = Settings::read(root, report),
        _ => _ = Progress::read(root, report),
    }
}

/// A value and its file. A file that cannot be understood is never written over.
pub(super) struct UserFile<T> {
    value: T,
    /// What the file held when it was last read or written. Where `value` differs, this window has changed it.
    filed: T,
    path: Option<PathBuf>,
    /// What the player has yet to be told.
    pub notices: Vec<String>,
    /// The last of those, which is not said twice running.
    last_notice: String,
}

enum Found<T> {
    Nothing,
    Sound(T),
    Damaged(String),
    /// It may well be sound, so it has to stay.
    Closed(String),
}

impl<T> std::ops::Deref for UserFile<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Content> UserFile<T> {
    pub fn open(folder: Option<PathBuf>) -> Self {
        let path = folder.map(|folder| folder.join(format!("{}.json", T::KIND)));
        let mut kept = Self {
            value: T::default(),
            path,
            filed: T::default(),
            notices: Vec::new(),
            last_notice: String::new(),
        };
        kept.refresh();
        kept
    }

    /// Changes what the file holds now, since another window may have written it, and saves that.
    pub fn change(&mut self, change: impl FnOnce(&mut T)) {
        let path = self.refresh();
        change(&mut self.value);
        let Some(path) = path else { return };
        let mut whole = json!({ "version": VERSION, "kind": T::KIND });
        for (name, value) in self.value.fields().as_object().into_iter().flatten() {
            whole[name] = value.clone();
        }
        match files::save(&path, &format!("{whole:#}\n")) {
            Ok(()) => self.filed = self.value.clone(),
            Err(error) => self.tell_of_loss(&format!("{} cannot be written: {error}", files::shown(&path))),
        }
    }

    /// Takes in what other windows have saved. A fault waits for the next change, as someone may be typing in the file.
    pub fn catch_up(&mut self) {
        if let Some(Found::Sound(found)) = self.path.as_deref().map(find) {
            self.take_in(found);
        }
    }

    /// Changes that could not be written yet stay.
    fn take_in(&mut self, found: T) {
        let mut merged = found.clone();
        merged.merge(&self.filed, &self.value);
        self.value = merged;
        self.filed = found;
    }

    /// Takes in the file, and gives its path if it may be written.
    fn refresh(&mut self) -> Option<PathBuf> {
        let Some(path) = self.path.clone() else {
            self.tell_of_loss("There is no folder to save in; set GLASSMIND_HOME");
            return None;
        };
        let name = files::shown(&path);
        let fault = match find(&path) {
            Found::Sound(found) => {
                self.take_in(found);
                None
            }
            Found::Nothing => None,
            Found::Closed(why) => Some(format!("{name} {why}, and is left as it is")),
            Found::Damaged(why) => match files::set_aside(&path) {
                Ok(aside) => {
                    let aside = files::shown(&aside);
                    self.tell(format!(
                        "The {} file was damaged ({why}). It is set aside as {aside}.",
                        T::KIND
                    ));
                    None
                }
                Err(error) => Some(format!("{name} is damaged ({why}), and cannot be set aside: {error}")),
            },
        };
        for fault in fault.iter() {
            self.tell_of_loss(fault);
        }
        fault.is_none().then_some(path)
    }

    fn tell_of_loss(&mut self, cause: &str) {
        self.tell(format!("{cause}. Changes to your {} last until you quit.", T::KIND));
    }

    fn tell(&mut self, notice: String) {
        if notice != self.last_notice {
            self.last_notice.clone_from(&notice);
            self.notices.push(notice);
        }
    }
}

fn find<T: Content>(path: &Path) -> Found<T> {
    let bytes = match files::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Found::Nothing,
        Err(error) => return Found::Closed(format!("cannot be read ({error})")),
    };
    let (mut problems, mut value) = (Problems::default(), None);
    if let Some(Document { root, source }) = Document::from_bytes(T::KIND, &bytes, &mut problems) {
        if root.get("version").and_then(Json::as_f64).is_some_and(|version| version > VERSION as f64) {
            return Found::Closed("is from a newer Glassmind".to_owned());
        }
        let report = &mut problems.about(&source);
        if root.text_of("kind") == Some(T::KIND) {
            value = T::read(&root, report);
        } else {
            report.error(root.span, format!("its \"kind\" is not \"{}\"", T::KIND), "");
        }
    }
    match (problems.first_error(), value) {
        (Some(problem), _) => Found::Damaged(format!("line {}: {}", problem.line, problem.message)),
        (None, Some(value)) => Found::Sound(value),
        (None, None) => Found::Damaged("it holds nothing".to_owned()),
    }
}

#[cfg(test)]
mod tests;
