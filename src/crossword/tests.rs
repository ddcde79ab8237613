use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::document::{Problems, Source};

fn read(text: &str) -> (Vec<Entry>, Problems) {
    let (source, mut problems) = (Source::new("words.txt", text.to_owned()), Problems::default());
    (WordList::read(&source, &mut problems.about(&source)).entries, problems)
}

fn crossword(words: &str, seed: u64) -> Crossword {
    Crossword::new(&read(&words.replace(' ', "\n")).0, seed)
}

/// Reads the grid back as a solver would, knowing nothing of how it was made.
fn assert_sound(puzzle: &Crossword) {
    let grid = puzzle.solution();
    let mut runs = Vec::new();
    for &[x, y] in grid.keys() {
        for [dx, dy] in [[1, 0], [0, 1]] {
            let run: String = (0..).map_while(|step| grid.get(&[x + dx * step, y + dy * step])).collect();
            if run.chars().count() > 1 && !grid.contains_key(&[x.wrapping_sub(dx), y.wrapping_sub(dy)]) {
                runs.push(run);
            }
        }
    }
    let mut words: Vec<_> = puzzle.words.iter().map(|word| word.word.clone()).collect();
    words.sort();
    runs.sort();
    assert_eq!(runs, words);

    let mut unseen: BTreeSet<_> = grid.keys().copied().collect();
    let mut frontier = Vec::from_iter(unseen.first().copied());
    while let Some([x, y]) = frontier.pop() {
        if unseen.remove(&[x, y]) {
            frontier.extend([[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]]);
        }
    }
    assert!(unseen.is_empty(), "the grid is in pieces");
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    /// With four letters, words overlap and lie side by side at every chance.
    #[test]
    fn a_grid_is_one_piece_with_no_accidental_words(words in prop::collection::vec("[a-d]{1,6}", 1..14), seed: u64) {
        let puzzle = crossword(&words.join(" "), seed);
        assert_sound(&puzzle);
        prop_assert_eq!(puzzle.words.len() + puzzle.unplaced.len(), BTreeSet::from_iter(words).len());
    }
}

#[test]
fn the_seed_decides_the_grid_and_the_order_of_the_list_does_not() {
    let words = "lantern moon heron temple maple stone reed torii";
    assert_eq!(crossword(words, 1), crossword("torii reed stone maple temple heron moon lantern", 1));
    assert!((2..5).any(|seed| crossword(words, seed) != crossword(words, 1)));
}

#[test]
fn a_longest_word_that_crosses_nothing_is_the_one_left_out() {
    assert_eq!(crossword("zzzzzzzz pear apple grape a", 0).unplaced, ["ZZZZZZZZ", "A"]);
}

#[test]
fn case_accents_blank_lines_and_duplicates_are_handled() {
    let list = "Word;Clue\r\n\r\n# drinks\ncafé\n  CAFE\u{301} : Coffee: black\n\"Straße\";\"A \"\"way\"\"\";;\n;;\n\
                jack-o'-lantern\tGourd\nガラス\nчай";
    let (entries, problems) = read(list);
    let entries: Vec<_> = entries.iter().map(|entry| (&*entry.word, &*entry.clue)).collect();
    let expected = [
        ("CAFE", "Coffee: black"),
        ("STRASSE", "A \"way\""),
        ("JACKOLANTERN", "Gourd"),
        ("ガラス", ""),
        ("ЧАЙ", ""),
    ];
    assert_eq!(entries, expected);
    assert!(
        !problems.has_errors() && problems.to_string().starts_with("words.txt:5:3: warning"),
        "{problems}"
    );
}

#[test]
fn a_line_that_is_not_a_word_is_refused() {
    for (list, message) in [
        ("pear\nplum,A fruit", "2:1: error: a word cannot contain ','"),
        ("1. pear", "cannot contain '1'"),
        (": A fruit", "has no word"),
        ("\n# nothing\n", "has no words"),
    ] {
        assert!(read(list).1.to_string().contains(message), "{list}");
    }
}

#[test]
fn words_that_start_on_one_square_share_a_number() {
    let puzzle = Crossword::new(&read("cat: Purrs\ncow: Moos").0, 0);
    let text = "\
+1--+---+---+
| _ | _ | _ |
+---+---+---+
| _ |
+---+
| _ |
+---+

Across
   1. Purrs (3)

Down
   1. Moos (3)";
    assert_eq!(puzzle.to_text(false), text);
}

#[test]
fn every_word_of_the_built_in_list_is_placed() {
    let (entries, problems) = read(include_str!("../../assets/crossword.txt"));
    let puzzle = Crossword::new(&entries, 0);
    assert_sound(&puzzle);
    assert!(problems.is_empty() && puzzle.unplaced.is_empty() && puzzle.words.len() > 5);
}
