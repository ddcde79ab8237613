//! Tries many orders of the words, and keeps the grid with the most words and then the smallest area.

use std::cmp::Reverse;

use rand_pcg::{Pcg32, rand_core::Rng};

use super::board::{Board, Letter, Place};

/// The budget. It is counted in tries and not in time, so that every machine finds the same grid.
const POSITIONS: usize = 8_000_000;
const ORDERS: usize = 24_000;
/// Orders in one round. A round starts afresh, and then reworks the best grid that it has.
const ROUND: usize = 400;
const FRESH_STARTS: usize = 40;

/// What a position scores for each word that it crosses, and loses for each row or column that it adds.
const CROSSING: f64 = 2.0;
const GROWTH: f64 = 1.0;
/// The most that chance adds to a score.
const CHANCE: f64 = 1.5;

#[derive(Clone, Default)]
struct Layout {
    /// In the order of writing, so that any start of the list is a valid grid.
    places: Vec<Place>,
    area: usize,
}

impl Layout {
    fn merit(&self) -> (usize, Reverse<usize>) {
        (self.places.len(), Reverse(self.area))
    }
}

struct Search {
    words: Vec<Vec<Letter>>,
    board: Board,
    random: Pcg32,
    positions_tried: usize,
}

/// `words` come longest first.
pub(super) fn best_layout(words: &[Vec<char>], seed: u64) -> Vec<Place> {
    if words.is_empty() {
        return Vec::new();
    }
    let mut search = Search::new(words, seed);
    let (mut best, mut best_of_round) = (Layout::default(), Layout::default());
    for order in 0..ORDERS {
        if order % ROUND == 0 {
            best_of_round = Layout::default();
        }
        let layout = if order % ROUND < FRESH_STARTS {
            // Starting from the longest word would lose all that cannot be joined to it.
            let left_out = words.len() - best.places.len();
            let first =
                if order > 0 && left_out > 0 && order % 2 == 1 { search.below(words.len()) } else { 0 };
            search.complete(&[Place::central(first, words[first].len())])
        } else {
            let kept = 1 + search.below(best_of_round.places.len());
            search.complete(&best_of_round.places[..kept])
        };
        if layout.merit() > best.merit() {
            best = layout.clone();
        }
        if layout.merit() >= best_of_round.merit() {
            best_of_round = layout;
        }
        // Searched to the end, a short list would give its one smallest grid for every seed.
        let is_good_enough = best.places.len() == words.len() && order >= words.len().pow(3) / 2;
        if is_good_enough || search.is_spent() {
            break;
        }
    }
    best.places
}

impl Search {
    fn new(words: &[Vec<char>], seed: u64) -> Self {
        let mut alphabet = words.concat();
        alphabet.sort_unstable();
        alphabet.dedup();
        let letter = |letter: &char| alphabet.partition_point(|known| known <= letter) as Letter;
        Self {
            words: words.iter().map(|word| word.iter().map(letter).collect()).collect(),
            board: Board::new(alphabet.len()),
            random: Pcg32::new(crate::hash::of(&seed), 0),
            positions_tried: 0,
        }
    }

    fn is_spent(&self) -> bool {
        self.positions_tried >= POSITIONS
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    /// Writes `start`, then every other word that fits, roughly from the longest to the shortest.
    fn complete(&mut self, start: &[Place]) -> Layout {
        self.board.clear();
        let mut is_written = vec![false; self.words.len()];
        for &place in start {
            self.board.write(place, &self.words[place.word]);
            is_written[place.word] = true;
        }
        let mut waiting: Vec<_> = (0..self.words.len()).filter(|&word| !is_written[word]).collect();
        waiting.sort_by_cached_key(|&word| Reverse(16 * self.words[word].len() + self.below(64)));
        // A word that fits nowhere yet may cross one that comes after it.
        loop {
            let before = waiting.len();
            waiting.retain(|&word| self.is_spent() || !self.place(word));
            if waiting.len() == before {
                break;
            }
        }
        let [width, height] = self.board.size();
        Layout { places: self.board.places.clone(), area: width * height }
    }

    /// Writes a word where it scores best, if it fits anywhere.
    fn place(&mut self, word: usize) -> bool {
        let Self { words, board, random, positions_tried } = self;
        let (letters, [width, height]) = (&words[word], board.size());
        let mut best: Option<(f64, Place)> = None;
        *positions_tried += letters.len();
        board.for_each_meeting(word, letters, |place| {
            *positions_tried += 1;
            let Some(crossings) = board.crossings(place, letters) else { return };
            let [new_width, new_height] = board.size_with(place, letters.len());
            let growth = (new_width * new_height - width * height) as f64 / width.max(height) as f64;
            let chance = f64::from(random.next_u32()) / f64::from(u32::MAX);
            let score = CROSSING * crossings as f64 - GROWTH * growth + CHANCE * chance;
            if best.is_none_or(|(best, _)| score > best) {
                best = Some((score, place));
            }
        });
        best.map(|(_, place)| board.write(place, letters)).is_some()
    }
}
