//! The playable crossword.

use egui::{Align2, Color32, Event, Key, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use glassmind_editor::theme;

use super::{
    Keys,
    look::{self, JADE, PAPER, faint},
};
use crate::{
    app::typeface::game_font,
    crossword::{Cell, Crossword, Placed, letters_of},
    ui::controls::Bindings,
    world::{Command, Terminal, guide::Control},
};

const LARGEST_SQUARE: f32 = 56.0;
const IN_WORD: Color32 = Color32::from_rgb(0xc4, 0xd6, 0xf2);
const RIGHT_INK: Color32 = Color32::from_rgb(0x12, 0x6b, 0x4c);

/// The square that the next letter goes in.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cursor {
    word: usize,
    letter: usize,
    /// False while the key that opened the terminal is still down, and repeats.
    is_listening: bool,
    /// It has just left a finished word by itself, so an Enter out of habit must not skip a clue.
    has_moved_on: bool,
}

/// A square's letter once the commands that wait for the next tick have been obeyed.
fn letter_at(terminal: &Terminal, waiting: &[Command], cell: Cell) -> Option<char> {
    let typed = waiting.iter().rev().find_map(|command| match command {
        Command::Write { at, text, .. } if *at == cell => text.chars().next(),
        _ => None,
    });
    typed.or_else(|| terminal.letter(cell)).filter(|&letter| letter != '_')
}

fn will_be_right(terminal: &Terminal, waiting: &[Command], word: &Placed) -> bool {
    word.cells().map(|cell| letter_at(terminal, waiting, cell)).eq(word.word.chars().map(Some))
}

/// The squares of a right word keep their letters.
fn write(terminal: &Terminal, commands: &mut Vec<Command>, at: Cell, letter: char) {
    let mut through = terminal.puzzle.words.iter().filter(|word| word.cells().any(|cell| cell == at));
    if !through.any(|word| will_be_right(terminal, commands, word)) {
        commands.push(Command::Write { at, across: true, text: letter.to_string() });
    }
}

fn is_right(terminal: &Terminal, word: &Placed) -> bool {
    will_be_right(terminal, &[], word)
}

impl Cursor {
    pub fn show(&mut self, keys: Keys, terminal: &Terminal, view: Rect, commands: &mut Vec<Command>) {
        let (before, puzzle) = (*self, terminal.puzzle);
        if self.cell(puzzle).is_none() {
            *self = Self::default();
        }
        let opener = Bindings::of(keys.context).key(Control::Use);
        self.is_listening |= !opener.is_some_and(|key| keys.context.input(|input| input.key_down(key)));
        if keys.is_heard && self.is_listening && !terminal.is_solved {
            for event in keys.context.input(|input| input.events.clone()) {
                self.hear(&event, terminal, commands);
            }
        }
        let help = keys.help([
            "Type to write      Enter  next clue      Space  turn      Backspace  rub out      A word turns green when it is right",
            "This needs a keyboard      B  leave",
            "Press Keyboard to write      A word turns green when it is right",
        ]);
        let stays_open = look::sheet(keys, view, vec2(900.0, 470.0), terminal.title, help, |ui| {
            let [mut left, mut right] = look::halves(ui, 0.56);
            self.grid(&mut left, terminal);
            let has_moved = self.word != before.word;
            ScrollArea::vertical().show(&mut right, |ui| self.clues(ui, terminal, has_moved));
        });
        if !stays_open || terminal.is_solved && keys.pressed(&[Key::Enter]) {
            commands.push(Command::Leave);
        }
    }

    fn cell(self, puzzle: &Crossword) -> Option<Cell> {
        puzzle.words.get(self.word)?.cells().nth(self.letter)
    }

    /// Goes to a square, in a word of this direction if there is one.
    fn go_to(&mut self, puzzle: &Crossword, cell: Cell, across: bool) {
        let words = puzzle.words.iter().enumerate();
        let places = words.filter_map(|(index, word)| {
            Some((word.across == across, index, word.cells().position(|at| at == cell)?))
        });
        if let Some((_, word, letter)) = places.max() {
            self.word = word;
            self.letter = letter;
            self.has_moved_on = false;
        }
    }

    fn go_to_unsolved(&mut self, terminal: &Terminal, waiting: &[Command], backwards: bool) {
        let words = &terminal.puzzle.words;
        let count = words.len();
        let mut others =
            (1..=count).map(|step| (self.word + if backwards { count - step } else { step }) % count);
        let next = others.find(|&index| !will_be_right(terminal, waiting, &words[index]));
        self.word = next.unwrap_or(self.word);
        self.letter = 0;
        self.has_moved_on = false;
    }

    fn type_letter(&mut self, letter: char, terminal: &Terminal, commands: &mut Vec<Command>) {
        let Some(cell) = self.cell(terminal.puzzle) else { return };
        write(terminal, commands, cell, letter);
        let word = &terminal.puzzle.words[self.word];
        let is_last = self.letter + 1 == word.cells().count();
        let is_finished = is_last && will_be_right(terminal, commands, word);
        if is_finished {
            self.go_to_unsolved(terminal, commands, false);
        } else if !is_last {
            self.letter += 1;
        }
        self.has_moved_on = is_finished;
    }

    fn hear(&mut self, event: &Event, terminal: &Terminal, commands: &mut Vec<Command>) {
        let puzzle = terminal.puzzle;
        let Some((word, cell)) = puzzle.words.get(self.word).zip(self.cell(puzzle)) else { return };
        let cells: Vec<_> = word.cells().collect();
        match event {
            Event::Text(text) => {
                for letter in letters_of(text).chars() {
                    self.type_letter(letter, terminal, commands);
                }
            }
            Event::Key { key, pressed: true, modifiers, .. } => match key {
                Key::Backspace => {
                    self.letter =
                        self.letter.saturating_sub(letter_at(terminal, commands, cell).is_none().into());
                    write(terminal, commands, cells[self.letter], '_');
                    self.letter = self.letter.saturating_sub((cells[self.letter] == cell).into());
                }
                Key::Delete => write(terminal, commands, cell, '_'),
                Key::Space => self.go_to(puzzle, cell, !word.across),
                Key::Enter if self.has_moved_on && !modifiers.shift => self.has_moved_on = false,
                Key::Enter => self.go_to_unsolved(terminal, commands, modifiers.shift),
                Key::ArrowLeft => self.go_to(puzzle, [cell[0].wrapping_sub(1), cell[1]], true),
                Key::ArrowRight => self.go_to(puzzle, [cell[0] + 1, cell[1]], true),
                Key::ArrowUp => self.go_to(puzzle, [cell[0], cell[1].wrapping_sub(1)], false),
                Key::ArrowDown => self.go_to(puzzle, [cell[0], cell[1] + 1], false),
                _ => {}
            },
            _ => {}
        }
    }

    fn grid(&mut self, ui: &mut Ui, terminal: &Terminal) {
        let puzzle = terminal.puzzle;
        let Some(word) = puzzle.words.get(self.word) else { return };
        let heading = if terminal.is_solved {
            RichText::new(format!("✔  {}", terminal.solved)).color(JADE)
        } else {
            RichText::new(format!("{}:  {}", word.name(), word.hint())).color(PAPER)
        };
        // Two lines high whatever it says, so that the grid stays where it is.
        let line = ui.allocate_space(vec2(ui.available_width(), 42.0)).1;
        look::part(ui, line).label(heading.size(17.0));
        let (board, pointer) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
        ui.painter().rect_filled(board, 5.0, theme::CANVAS);
        let squares = vec2(puzzle.width as f32, puzzle.height as f32);
        let side = (board.shrink(10.0).size() / squares).min_elem().clamp(2.0, LARGEST_SQUARE).floor();
        let origin = (board.center() - squares * side / 2.0).round();
        let right: Vec<_> =
            puzzle.words.iter().filter(|word| is_right(terminal, word)).flat_map(Placed::cells).collect();
        let pointed = self.cell(puzzle);
        for cell in puzzle.solution().into_keys() {
            let rect =
                Rect::from_min_size(origin + vec2(cell[0] as f32, cell[1] as f32) * side, Vec2::splat(side));
            let fill = match () {
                () if terminal.is_solved => PAPER.lerp_to_gamma(JADE, 0.5),
                () if pointed == Some(cell) => theme::GOLD,
                () if word.cells().any(|at| at == cell) => IN_WORD,
                () if right.contains(&cell) => PAPER.lerp_to_gamma(JADE, 0.5),
                () => PAPER,
            };
            ui.painter().rect_filled(rect.shrink(1.0), side / 14.0, fill);
            if let Some(number) = puzzle.number_at(cell) {
                let font = game_font(ui.ctx(), (side * 0.25).max(7.0));
                ui.painter().text(
                    rect.min + vec2(side / 12.0, side / 24.0),
                    Align2::LEFT_TOP,
                    number,
                    font,
                    theme::EDGE,
                );
            }
            if let Some(letter) = terminal.letter(cell) {
                let ink = if right.contains(&cell) { RIGHT_INK } else { theme::CANVAS };
                let centre = rect.center() + vec2(0.0, side / 20.0);
                ui.painter().text(
                    centre,
                    Align2::CENTER_CENTER,
                    letter,
                    game_font(ui.ctx(), side * 0.58),
                    ink,
                );
            }
            if pointer.clicked() && pointer.interact_pointer_pos().is_some_and(|at| rect.contains(at)) {
                self.go_to(puzzle, cell, word.across != (pointed == Some(cell)));
            }
        }
    }

    fn clues(&mut self, ui: &mut Ui, terminal: &Terminal, has_moved: bool) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let words = &terminal.puzzle.words;
        for (index, word) in words.iter().enumerate() {
            if index == 0 || words[index - 1].across != word.across {
                ui.add_space(if index == 0 { 0.0 } else { 12.0 });
                ui.label(
                    RichText::new(if word.across { "Across" } else { "Down" }).size(17.0).color(theme::GOLD),
                );
            }
            let color = if is_right(terminal, word) { JADE } else { theme::TEXT };
            let row = look::row(ui, index == self.word && !terminal.is_solved, |ui| {
                ui.horizontal_top(|ui| {
                    ui.add_sized([18.0, 17.0], egui::Label::new(faint(word.number.to_string())));
                    ui.add(egui::Label::new(RichText::new(word.hint()).color(color)).wrap());
                });
            });
            if has_moved && index == self.word {
                row.scroll_to_me(None);
            }
            if row.clicked() {
                self.word = index;
                self.letter = 0;
                self.has_moved_on = false;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{project::tests::level, world::World};

    #[test]
    fn typing_runs_on_to_the_next_unsolved_clue_and_spares_right_words() {
        let props = json!([{ "type": "terminal", "at": [6, 5] }]);
        let mut world = World::new(&level(json!({ "player": { "at": [5, 5] }, "props": props })), 1);
        world.step(&[Command::Interact]);
        let (mut cursor, mut commands) = (Cursor::default(), Vec::new());
        let terminal = world.stage.terminal().unwrap();
        let words = terminal.puzzle.words.clone();
        let modifiers = egui::Modifiers::NONE;
        let enter =
            Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers };
        for event in [Event::Text(words[0].word.clone()), enter, Event::Text(words[1].word.clone())] {
            cursor.hear(&event, &terminal, &mut commands);
        }
        assert_eq!((cursor.word, cursor.letter), (2, 0));
        cursor.hear(&Event::Text("q".to_owned()), &terminal, &mut commands);
        Cursor::default().hear(&Event::Text("qq".to_owned()), &terminal, &mut commands);
        world.step(&commands);
        let terminal = world.stage.terminal().unwrap();
        assert!(is_right(&terminal, &words[0]) && is_right(&terminal, &words[1]));
        assert_eq!(terminal.letter([words[2].x, words[2].y]), Some('Q'));
    }
}
