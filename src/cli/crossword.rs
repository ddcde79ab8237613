use std::{io::Write, path::PathBuf};

use serde_json::json;

use super::{Failure, accept};
use crate::{
    crossword::{Crossword, WordList},
    document::{Problems, files},
    project::{DEFAULT_WORDS, Project},
};

/// Makes a crossword from a list of words, and prints its numbered grid and clues.
#[derive(clap::Args)]
pub(super) struct MakeCrossword {
    /// A word to a line, then optionally `:`, `;` or a tab and its clue. [default: assets/crossword.txt]
    file: Option<PathBuf>,
    /// The same seed gives the same grid.
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print one line of JSON.
    #[arg(long)]
    json: bool,
    /// Leave out the answers, for solving on paper.
    #[arg(long, conflicts_with = "json")]
    blank: bool,
}

impl MakeCrossword {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let mut problems = Problems::default();
        let source = match &self.file {
            Some(path) => files::read_source(path, &mut problems),
            None => project.word_list(DEFAULT_WORDS, &mut problems).map_err(Failure::Unavailable)?,
        };
        let list = source.map(|source| WordList::read(&source, &mut problems.about(&source)));
        let puzzle = Crossword::new(&accept(list, problems)?.entries, self.seed);
        let Crossword { width, height, words, unplaced } = &puzzle;
        let text = if self.json {
            json!({ "words": words, "unplaced": unplaced, "width": width, "height": height }).to_string()
        } else {
            puzzle.to_text(!self.blank)
        };
        Ok(writeln!(out, "{text}")?)
    }
}
