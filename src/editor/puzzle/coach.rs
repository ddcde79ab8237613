//! Which of a puzzle's steps and hints is on show.

use crate::world::format::{AdviceFile, PuzzleFile, Until};

/// What the player is doing, as far as a step can wait for it.
pub(super) struct Doings<'a> {
    pub edits: usize,
    pub selected: Option<&'a str>,
    pub has_ended: bool,
    pub is_past: bool,
    pub is_asking: bool,
}

#[derive(Debug, Default)]
pub(super) struct Coach {
    step: usize,
    /// How many hints have been asked for. After the last, they start again.
    asked: usize,
}

impl Coach {
    pub fn follow(&mut self, steps: &[AdviceFile], now: &Doings) {
        // Whoever has made the edit needs none of the steps that lead up to it.
        let reached = steps.iter().rposition(|step| step.edits.is_some_and(|edits| now.edits >= edits));
        self.step = self.step.max(reached.map_or(0, |step| step + 1));
        // Whoever takes it back needs its step again.
        let undone = steps.iter().position(|step| step.edits.is_some_and(|edits| now.edits < edits));
        self.step = self.step.min(undone.unwrap_or(usize::MAX));
        let is_done = |step: &AdviceFile| match step.until {
            Some(Until::Selected) => now.selected == step.node.as_deref(),
            Some(Until::Ended) => now.has_ended,
            Some(Until::Rewound) => now.is_past,
            Some(Until::Asked) => now.is_asking,
            None => false,
        };
        self.step += usize::from(steps.get(self.step).is_some_and(is_done));
    }

    pub fn step<'a>(&self, file: &'a PuzzleFile) -> Option<&'a AdviceFile> {
        file.steps.get(self.step)
    }

    pub fn ask_for_hint(&mut self) {
        self.asked += 1;
    }

    /// With its number.
    pub fn hint<'a>(&self, file: &'a PuzzleFile) -> Option<(usize, &'a AdviceFile)> {
        let index = self.asked.checked_sub(1)?.checked_rem(file.hints.len())?;
        Some((index + 1, &file.hints[index]))
    }
}
