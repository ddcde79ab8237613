//! Crosswords: from a list of words and clues to a numbered grid.

mod board;
mod list;
mod search;
mod text;

use std::collections::BTreeMap;

use serde::Serialize;

pub(crate) use list::{Entry, WordList, letters_of};

/// A column and a row, counted from the top left.
pub(crate) type Cell = [u32; 2];

/// One connected grid, in which every run of two or more letters is a word of the list.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Crossword {
    pub width: u32,
    pub height: u32,
    /// Those across and then those down, each by number.
    pub words: Vec<Placed>,
    pub unplaced: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Placed {
    pub word: String,
    pub x: u32,
    pub y: u32,
    pub across: bool,
    pub number: u32,
    pub clue: String,
}

impl Placed {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.word.chars().count() as u32)
            .map(|step| if self.across { [self.x + step, self.y] } else { [self.x, self.y + step] })
    }

    /// As a puzzle names it: `3 down`.
    #[cfg(feature = "app")]
    pub fn name(&self) -> String {
        format!("{} {}", self.number, if self.across { "across" } else { "down" })
    }

    /// The clue, with the answer's length.
    pub fn hint(&self) -> String {
        format!("{} ({})", self.clue, self.cells().count()).trim_start().to_owned()
    }
}

impl Crossword {
    /// The same for the same words and seed, in whatever order the words are listed.
    pub fn new(entries: &[Entry], seed: u64) -> Self {
        let mut fitting: Vec<&Entry> = entries.iter().filter(|entry| entry.can_be_placed()).collect();
        fitting.sort_by_key(|entry| (std::cmp::Reverse(entry.word.chars().count()), &entry.word));
        let spellings: Vec<Vec<char>> = fitting.iter().map(|entry| entry.word.chars().collect()).collect();
        let places = search::best_layout(&spellings, seed);

        let left = places.iter().map(|place| place.x).min().unwrap_or(0);
        let top = places.iter().map(|place| place.y).min().unwrap_or(0);
        let mut starts: Vec<_> = places.iter().map(|place| (place.y, place.x)).collect();
        starts.sort_unstable();
        starts.dedup();
        let placed = |place: &board::Place| Placed {
            word: fitting[place.word].word.clone(),
            x: (place.x - left) as u32,
            y: (place.y - top) as u32,
            across: place.across,
            number: starts.partition_point(|&start| start <= (place.y, place.x)) as u32,
            clue: fitting[place.word].clue.clone(),
        };
        let mut words: Vec<_> = places.iter().map(placed).collect();
        words.sort_by_key(|word| (!word.across, word.number));

        let extent = |axis: usize| words.iter().flat_map(Placed::cells).map(|cell| cell[axis] + 1).max();
        let is_left_out = |entry: &&Entry| words.iter().all(|placed| placed.word != entry.word);
        Self {
            width: extent(0).unwrap_or(0),
            height: extent(1).unwrap_or(0),
            unplaced: entries.iter().filter(is_left_out).map(|entry| entry.word.clone()).collect(),
            words,
        }
    }

    /// The right letter of every square.
    pub fn solution(&self) -> BTreeMap<Cell, char> {
        self.words.iter().flat_map(|word| word.cells().zip(word.word.chars())).collect()
    }

    pub fn number_at(&self, cell: Cell) -> Option<u32> {
        self.words.iter().find(|word| [word.x, word.y] == cell).map(|word| word.number)
    }
}

#[cfg(test)]
mod tests;
