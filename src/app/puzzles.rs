//! Puzzles in the window. Each has an editor of its own, while the usual one waits with its unsaved edits.

use super::{App, camera::Camera, flow::Current, journey::Journey};
use crate::{
    document::Problems,
    editor::{Editor, Solution},
    playback::Playback,
    project::OpenedLevel,
    puzzle::Puzzle,
    world::{TICKS_PER_SECOND, World},
};

impl App {
    /// The editor that has the user's own files.
    pub(super) fn own_editor(&self) -> &Editor {
        self.waiting_editor.as_ref().unwrap_or(&self.editor)
    }

    /// Opens a level to be played: as a puzzle, if its file is one.
    pub(super) fn play_level(&mut self, name: String) {
        let mut problems = Problems::default();
        match self.saved_puzzle(&name, &mut problems) {
            Some(opened) => self.enter_puzzle(name, opened),
            None if problems.has_errors() && !self.project.offers_the_editor() => {
                self.menu.show_problems(problems.to_string());
            }
            None => self.open_outside_a_puzzle(name, &problems),
        }
    }

    /// From its files. If those have errors, the puzzle stays as it is until they change again.
    pub(super) fn reopen_puzzle(&mut self) {
        let (name, mut problems) = (self.current.name.clone(), Problems::default());
        match self.saved_puzzle(&name, &mut problems) {
            Some(opened) => self.enter_puzzle(name, opened),
            None if problems.has_errors() => self.menu.show_problems(problems.to_string()),
            None => self.open_outside_a_puzzle(name, &problems),
        }
    }

    pub(super) fn edit_puzzle(&mut self) {
        if self.open_level(self.current.name.clone(), None) {
            self.editor.open_paused(&mut self.playback);
        }
    }

    fn saved_puzzle(&self, name: &str, problems: &mut Problems) -> Option<(OpenedLevel, Puzzle)> {
        self.project.with_overlay(Default::default()).open_puzzle(name, problems)
    }

    /// `problems` are those that keep it from being a puzzle.
    fn open_outside_a_puzzle(&mut self, name: String, problems: &Problems) {
        if self.open_level(name, None) {
            self.editor.close();
            self.camera = Camera::new(&self.playback.world);
            if problems.has_errors() {
                self.menu.show_problems(problems.to_string());
            }
        }
    }

    fn enter_puzzle(&mut self, name: String, (opened, puzzle): (OpenedLevel, Puzzle)) {
        self.current = Current::new(name, &opened);
        self.journey = Journey::default();
        let level = &opened.level;
        self.playback = Playback::new(World::new(level, level.seed())).guided(level.guide.clone());
        self.progress.catch_up();
        let kept = self.progress.solutions(&self.current.key);
        let (latest, best) = (kept.map(|kept| &kept.latest), kept.and_then(|kept| kept.best.clone()));
        let editor = Editor::for_puzzle(&mut self.playback, (opened, puzzle), latest, best);
        let mut last = std::mem::replace(&mut self.editor, editor);
        if self.waiting_editor.is_none() {
            last.set_aside();
            self.waiting_editor = Some(last);
        }
        self.has_editor = true;
        self.drawing = Default::default();
        self.camera = Camera::new(&self.playback.world);
        self.forget_the_last_run();
        self.menu.close();
    }

    /// Call before another level is entered.
    pub(super) fn leave_puzzle(&mut self) {
        if let Some(editor) = self.waiting_editor.take() {
            self.editor = editor;
            self.has_editor = self.project.offers_the_editor();
        }
    }

    /// Only the usual editor can have anything to lose.
    pub(super) fn ask_to_quit(&mut self) {
        if self.waiting_editor.is_some() {
            self.show_title();
        }
        self.editor.ask_to_quit();
    }

    pub(super) fn keep_solution(&mut self, solution: Solution) {
        self.progress.change(|progress| progress.note_solution(&self.current.key, solution));
    }

    pub(super) fn keep_solved(&mut self, solution: Solution, edits: usize, is_first: bool) {
        let now = self.playback.world.tick();
        let tick = self.playback.guidance.ending(now).map_or(now, |(tick, _)| tick);
        self.progress.change(|progress| {
            progress.note_win(&self.current.key, tick as f64 / TICKS_PER_SECOND, None);
            if is_first {
                progress.forget_best_solution(&self.current.key);
            }
            progress.note_solved(&self.current.key, solution, edits);
        });
    }
}
