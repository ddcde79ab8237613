//! A crossword as plain text: the numbered grid, then the clues.

#[cfg(not(target_arch = "wasm32"))]
use std::fmt::Write;

#[cfg(not(target_arch = "wasm32"))]
use unicode_width::UnicodeWidthChar;

use super::Crossword;

impl Crossword {
    /// Without `answers`, it is a puzzle to print and fill in.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn to_text(&self, answers: bool) -> String {
        let solution = self.solution();
        let has = |x: u32, y: u32| solution.contains_key(&[x, y]);
        let mut text = String::new();
        for y in 0..=self.height {
            let (mut rule, mut row) = (String::new(), String::new());
            for x in 0..=self.width {
                let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
                let has_top = has(x, y) || has(x, up);
                rule.push(if has_top || has(left, y) || has(left, up) { '+' } else { ' ' });
                let number = self.number_at([x, y]).map(|number| number.to_string()).unwrap_or_default();
                rule += &if has_top { format!("{number:-<3}") } else { "   ".to_owned() };
                row.push(if has(x, y) || has(left, y) { '|' } else { ' ' });
                row += &match solution.get(&[x, y]) {
                    Some(letter) if answers && letter.width() == Some(2) => format!(" {letter}"),
                    Some(letter) if answers => format!(" {letter} "),
                    Some(_) => " _ ".to_owned(),
                    None => "   ".to_owned(),
                };
            }
            _ = writeln!(text, "{}\n{}", rule.trim_end(), row.trim_end());
        }
        for (heading, across) in [("Across", true), ("Down", false)] {
            let mut words = self.words.iter().filter(|word| word.across == across).peekable();
            if words.peek().is_some() {
                _ = writeln!(text, "{heading}");
                for word in words {
                    let answer = if answers { format!("  {}", word.word) } else { String::new() };
                    _ = writeln!(text, "{:>4}. {}{answer}", word.number, word.hint());
                }
                text.push('\n');
            }
        }
        if !self.unplaced.is_empty() {
            _ = writeln!(text, "Unplaced: {}", self.unplaced.join(", "));
        }
        text.trim_end().to_owned()
    }
}
