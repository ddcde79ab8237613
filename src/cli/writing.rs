//! Writes a command's files: all of them, or none.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::Failure;
use crate::document::{files, replacing};

/// What to do about a file that is already there.
#[derive(Clone, Copy)]
pub(super) enum Existing {
    Refuse,
    /// If it is of this kind.
    Replace(&'static str),
    /// The caller has made sure that it is the command's own.
    Update,
}

/// A step that has been taken, and can be taken back.
enum Step<'a> {
    MadeFolder(&'a Path),
    MadeFile(&'a Path),
    Replaced(&'a Path, Vec<u8>),
}

/// Fails if something is in the way of a file at `path`.
pub(super) fn check_way(path: &Path, existing: Existing, remedy: &str) -> Result<(), Failure> {
    let refusal = |fault| Failure::Unavailable(format!("{fault}, so nothing was written; {remedy}"));
    for above in path.ancestors().filter(|above| files::exists(above)) {
        let name = files::shown(above);
        if above == path
            && let Existing::Replace(kind) = existing
        {
            replacing::check(path, kind)
                .map_err(|why| refusal(format!("{name} exists already, and {why}")))?;
        } else if above == path && matches!(existing, Existing::Update) && files::is_file(path) {
            continue;
        } else if above == path || !files::is_folder(above) {
            return Err(refusal(format!("{name} exists already")));
        }
    }
    Ok(())
}

/// After a failure, the disk is as it was. `remedy` is for when something is in the way.
pub(super) fn write_all(
    new: &[(PathBuf, impl AsRef<[u8]>)],
    existing: Existing,
    remedy: &str,
) -> Result<(), Failure> {
    let new: Vec<_> = new.iter().map(|(path, bytes)| (path.clone(), bytes.as_ref(), existing)).collect();
    write_each(&new, remedy)
}

/// The same, with a rule of its own for each file.
pub(super) fn write_each(new: &[(PathBuf, &[u8], Existing)], remedy: &str) -> Result<(), Failure> {
    for (path, _, existing) in new {
        check_way(path, *existing, remedy)?;
    }
    let mut steps = Vec::new();
    for (path, text, existing) in new {
        if let Err(error) = write(path, text, *existing, &mut steps) {
            let outcome = take_back(steps);
            let name = files::shown(path);
            return Err(Failure::Unavailable(format!("{name} cannot be written: {error}; {outcome}")));
        }
    }
    Ok(())
}

fn write<'a>(path: &'a Path, text: &[u8], existing: Existing, steps: &mut Vec<Step<'a>>) -> io::Result<()> {
    if !matches!(existing, Existing::Refuse) && files::exists(path) {
        let old = files::read(path)?;
        files::save_bytes(path, text)?;
        steps.push(Step::Replaced(path, old));
        return Ok(());
    }
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !files::exists(folder);
    let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
    steps.extend(missing.into_iter().rev().map(Step::MadeFolder));
    let created = files::create(path, text);
    // A file that another program has just made is not ours to remove.
    if !created.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists) {
        steps.push(Step::MadeFile(path));
    }
    created
}

/// Gives what is left, in words.
fn take_back(steps: Vec<Step>) -> String {
    let mut left = Vec::new();
    for step in steps.into_iter().rev() {
        let (path, undone) = match step {
            Step::MadeFolder(path) => (path, fs::remove_dir(path)),
            Step::MadeFile(path) => (path, files::remove(path)),
            Step::Replaced(path, old) => (path, files::save_bytes(path, &old)),
        };
        if undone.is_err() && files::exists(path) {
            left.push(files::shown(path));
        }
    }
    if left.is_empty() {
        "nothing was changed".to_owned()
    } else {
        format!("these were written, and could not be taken back: {}", left.join(", "))
    }
}
