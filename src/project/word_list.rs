//! Finds a crossword's word list by name.

use super::Project;
use crate::document::{Problems, Source, files};

/// The list that is built in.
pub(crate) const DEFAULT_WORDS: &str = "crossword";

impl Project {
    /// `name.txt` in the project's `assets/`, beside the level, or built in. `Ok(None)` is a file that
    /// cannot be read; `Err` is the remedy for one that is missing.
    pub(crate) fn word_list(&self, name: &str, problems: &mut Problems) -> Result<Option<Source>, String> {
        let file = format!("{name}.txt");
        let in_project = self.root.iter().map(|root| (root.join("assets"), root));
        for (folder, boundary) in in_project.chain(self.beside.iter().map(|beside| (beside.clone(), beside)))
        {
            let mut paths = files::entries(&folder).into_iter();
            let found =
                paths.find(|path| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(&file)));
            let Some(path) = found else { continue };
            if !files::resolved(&path).starts_with(boundary) {
                return Err(format!(
                    "{} is a link that leaves the project: copy the file in",
                    files::shown(&path)
                ));
            }
            return Ok(files::read_source(&path, problems));
        }
        if name.eq_ignore_ascii_case(DEFAULT_WORDS) {
            let text = include_str!("../../assets/crossword.txt");
            return Ok(Some(Source::new("built-in/assets/crossword.txt", text.to_owned())));
        }
        Err(format!("write it as assets/{file}, or beside the level"))
    }
}
