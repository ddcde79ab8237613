use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::Failure;
use crate::document::{Problems, Severity, files};

/// Rewrites files as the editor saves them. Comments, key order and unknown fields all stay.
#[derive(clap::Args)]
pub(super) struct Fmt {
    /// JSON files. One that is not well-formed, or has no "kind", is reported and left as it is.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Fmt {
    pub fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let mut all_problems = Problems::default();
        let mut changed = Vec::new();
        for path in &self.files {
            let mut problems = Problems::default();
            changed.extend(rewrite(path, &mut problems).map(|()| files::shown(path)));
            all_problems.absorb(problems, Severity::Error);
        }
        for file in changed.iter() {
            writeln!(out, "{file}")?;
        }
        Ok(all_problems.into_result(Some(()))?)
    }
}

/// `Some` if the file changed.
fn rewrite(path: &Path, problems: &mut Problems) -> Option<()> {
    let root = files::read_document(path, problems).filter(|_| !problems.has_errors())?.root;
    // Recorded input, for one, would not survive being spread over several lines.
    if root.text_of("kind").is_none() {
        let message = "the file does not say what kind it is, and is left as it is";
        problems.about_file(&files::shown(path), message, "if it is Glassmind's, add its \"kind\"");
        return None;
    }
    let text = root.to_file_text();
    if files::read(path).is_ok_and(|bytes| bytes == text.as_bytes()) {
        return None;
    }
    let report = |error| {
        problems.about_file(
            &files::shown(path),
            format!("the file cannot be written: {error}"),
            "check its permissions",
        )
    };
    files::save(path, &text).map_err(report).ok()
}
