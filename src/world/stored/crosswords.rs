//! A terminal's puzzle.

use serde::{Deserialize, Serialize};

use crate::crossword::{Crossword, Placed};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredCrossword {
    width: u32,
    height: u32,
    words: Vec<StoredPlaced>,
    unplaced: Vec<String>,
}

impl From<&Crossword> for StoredCrossword {
    fn from(live: &Crossword) -> Self {
        Self {
            width: live.width,
            height: live.height,
            words: live.words.iter().map(Into::into).collect(),
            unplaced: live.unplaced.clone(),
        }
    }
}

impl From<StoredCrossword> for Crossword {
    fn from(stored: StoredCrossword) -> Self {
        Self {
            width: stored.width,
            height: stored.height,
            words: stored.words.into_iter().map(Into::into).collect(),
            unplaced: stored.unplaced,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPlaced {
    word: String,
    x: u32,
    y: u32,
    across: bool,
    number: u32,
    clue: String,
}

impl From<&Placed> for StoredPlaced {
    fn from(live: &Placed) -> Self {
        Self {
            word: live.word.clone(),
            x: live.x,
            y: live.y,
            across: live.across,
            number: live.number,
            clue: live.clue.clone(),
        }
    }
}

impl From<StoredPlaced> for Placed {
    fn from(stored: StoredPlaced) -> Self {
        Self {
            word: stored.word,
            x: stored.x,
            y: stored.y,
            across: stored.across,
            number: stored.number,
            clue: stored.clue,
        }
    }
}
