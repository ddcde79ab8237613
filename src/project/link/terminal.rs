//! Makes a terminal's crossword from the word list that it names.

use super::Loader;
use crate::{
    crossword::{Crossword, WordList},
    document::{Document, Json, Problems, name_fault, quoted},
    id::Id,
};

impl Loader<'_> {
    /// An empty one if there is an error.
    pub(super) fn puzzle(
        &self,
        words: &Id,
        seed: u64,
        json: &Json,
        level: &Document,
        problems: &mut Problems,
    ) -> Crossword {
        let (name, span) = (quoted(words), json.span_of("words"));
        let found = name_fault(words).map_or_else(|| self.project.word_list(words, problems), Err);
        let missing = |remedy| {
            problems.about(&level.source).error(span, format!("there is no word list named {name}"), remedy)
        };
        let Ok(Some(source)) = found.map_err(missing) else { return Crossword::default() };
        let mark = problems.error_mark();
        let list = WordList::read(&source, &mut problems.about(&source));
        if problems.error_mark() > mark {
            return Crossword::default();
        }

        let puzzle = Crossword::new(&list.entries, seed);
        let mut report = problems.about(&level.source);
        if puzzle.words.is_empty() {
            report.error(
                span,
                format!("no word of {name} can be placed"),
                "list words of two letters or more",
            );
        } else if !puzzle.unplaced.is_empty() {
            let message = format!("the crossword has no place for {}", quoted(&puzzle.unplaced.join(", ")));
            report.warning(span, message, "add words that share their letters, or try another \"seed\"");
        }
        if let Some(word) = puzzle.words.iter().find(|word| word.clue.is_empty()) {
            report.warning(
                span,
                format!("{} has no clue", quoted(&word.word)),
                "write one after it, behind a colon",
            );
        }
        puzzle
    }
}
