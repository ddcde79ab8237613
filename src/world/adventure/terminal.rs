//! Crossword terminals: the letters that the player has written, and the signal that solving raises.

use super::Focus;
use crate::{
    crossword::{Cell, Crossword, letters_of},
    document::quoted,
    world::{Event, Stage, props::kinds},
};

/// The terminal that the player is using.
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window uses it"))]
pub(crate) struct Terminal<'a> {
    pub title: &'a str,
    /// What it says once it is solved.
    pub solved: &'a str,
    pub puzzle: &'a Crossword,
    pub is_solved: bool,
    prop: u32,
    stage: &'a Stage,
}

impl Terminal<'_> {
    pub fn letter(&self, cell: Cell) -> Option<char> {
        let letters = self.stage.progress.letters.get(&self.stage.plan(self.prop).id)?;
        letters.get(&self.square(cell)).copied()
    }

    fn square(&self, [x, y]: Cell) -> u32 {
        y * self.puzzle.width + x
    }
}

impl Stage {
    pub(crate) fn terminal(&self) -> Option<Terminal<'_>> {
        let Some(Focus::Terminal(id)) = &self.progress.focus else { return None };
        let (prop, plan, state) = self.props().find(|(_, plan, _)| plan.id == *id)?;
        let kinds::Terminal { title, solved, puzzle } = plan.terminal()?;
        Some(Terminal { title, solved, puzzle, is_solved: state.on, prop, stage: self })
    }

    /// Writes from a square onwards. `_` rubs a square out.
    pub(in crate::world) fn write(
        &mut self,
        [x, y]: Cell,
        across: bool,
        text: &str,
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        let terminal = self.terminal().ok_or("the player is not at a terminal")?;
        if terminal.is_solved {
            return Err("the crossword is already solved".to_owned());
        }
        let letters = text.split('_').map(letters_of).collect::<Vec<_>>().join("_");
        if letters.is_empty() {
            return Err(format!("{} has no letters", quoted(text)));
        }
        let solution = terminal.puzzle.solution();
        let mut written = Vec::new();
        for (step, letter) in (0..).zip(letters.chars()) {
            // No step overflows: the first that leaves the grid is the last.
            let cell = if across { [x + step, y] } else { [x, y + step] };
            if !solution.contains_key(&cell) {
                return Err(format!(
                    "{} does not fit: the crossword has no square at {cell:?}",
                    quoted(text)
                ));
            }
            written.push((terminal.square(cell), letter));
        }

        let (prop, id) = (terminal.prop, self.plan(terminal.prop).id.clone());
        let letters = self.progress.letters.entry(id).or_default();
        letters.extend(written);
        letters.retain(|_, letter| *letter != '_');
        let is_solved =
            |terminal: Terminal| solution.iter().all(|(&cell, &right)| terminal.letter(cell) == Some(right));
        self.set_on(prop, self.terminal().is_some_and(is_solved), events);
        Ok(())
    }
}
