//! Saving and loading, whether a key, a menu or the editor asks.

use std::{
    path::Path,
    sync::mpsc::{Receiver, TryRecvError},
};

use egui::Context;

use super::{App, camera::Camera, flow::Current};
use crate::{document::Problems, ui::controls::hotkeys};

const KEPT_ANYWAY: &str = "a puzzle keeps your solution by itself";

/// A save whose text another thread is making.
pub(super) struct SaveUnderway {
    level: String,
    text: Receiver<Result<String, String>>,
}

impl App {
    /// Call before the menu.
    pub(super) fn hear_save_keys(&mut self, context: &Context) {
        self.finish_saving(false);
        let is_editing = !self.menu.is_open() && (self.editor.is_taking_text() || self.editor.is_drawing());
        let is_heard = !is_editing && !self.menu.needs_an_answer();
        if is_heard && hotkeys::QUICK_SAVE.take_press(context) {
            self.save();
        }
        if is_heard && hotkeys::QUICK_LOAD.take_press(context) {
            self.load_newest();
        }
    }

    /// Writes the save that is under way, if its text is ready or is waited for.
    pub(super) fn finish_saving(&mut self, waits: bool) {
        let Some(SaveUnderway { level, text }) = &self.save_underway else { return };
        let text = match if waits { text.recv().map_err(TryRecvError::from) } else { text.try_recv() } {
            Err(TryRecvError::Empty) => return,
            Err(TryRecvError::Disconnected) => Err("the world could not be written".to_owned()),
            Ok(text) => text,
        };
        let saved = text.and_then(|text| self.saves.store(&text, level));
        self.save_underway = None;
        self.editor.runs.report(saved.map(|()| "Saved.".to_owned()), "Not saved");
    }

    /// A crowd takes seconds to write, so the game goes on meanwhile. Gives what to tell the player.
    fn start_saving(&mut self) -> Result<&'static str, String> {
        let (level, elsewhere) = (&self.editor.runs.level, &self.journey.elsewhere);
        #[cfg(not(target_arch = "wasm32"))]
        if self.playback.world.agents.len() > crate::link::Inspector::CROWD {
            let (make_text, (sender, text)) =
                (self.saves.copy_moment(&self.playback, level, elsewhere)?, std::sync::mpsc::channel());
            crate::history::in_background(Box::new(move || _ = sender.send(make_text())));
            self.save_underway = Some(SaveUnderway { level: level.clone(), text });
            return Ok("Saving…");
        }
        self.saves.save(&self.playback, level, elsewhere).map(|()| "Saved.")
    }

    pub(super) fn save(&mut self) {
        self.finish_saving(true);
        let is_idle = self.menu.is_on_title() || self.editor.is_drawing();
        let saved = if self.waiting_editor.is_some() {
            Err(KEPT_ANYWAY.to_owned())
        } else if is_idle {
            Err("no level is being played".to_owned())
        } else {
            self.start_saving()
        };
        self.editor.runs.report(saved.map(str::to_owned), "Not saved");
    }

    /// Of this level, or on the title screen, of any.
    pub(super) fn load_newest(&mut self) {
        const WARNING: &str = "Loading drops this what-if and its recording. Load again to go ahead.";
        if self.waiting_editor.is_some() {
            return self.editor.runs.report(Err(KEPT_ANYWAY.to_owned()), "Not loaded");
        }
        self.finish_saving(true);
        self.saves.refresh();
        let (saves, level) = (&self.saves, self.level_to_load());
        let runs = &mut self.editor.runs;
        let newest = if self.menu.is_on_title() { saves.own.first() } else { saves.newest_of(&level) };
        let Some(path) = newest.map(|save| save.path.clone()) else {
            let why = match (saves.is_empty(), self.menu.is_on_title()) {
                (true, _) => "there is no save yet",
                (false, true) => "this project has no save yet. Others are under Load",
                (false, false) => "this level has no save yet. Others are under Load, in the Esc menu",
            };
            return runs.report(Err(why.to_owned()), "Not loaded");
        };
        if !self.playback.timeline.is_what_if() || runs.has_warned(WARNING) {
            self.load(&path);
        }
    }

    pub(super) fn load(&mut self, path: &Path) {
        let mut run = match self.saves.load(path) {
            Ok(run) => run,
            Err(why) => return self.editor.runs.report(Err(why), "Not loaded"),
        };
        // The title screen's level is only a backdrop, and the Level tab has a run of its own set aside.
        let is_open = self.saves.is_same_level(&run.level, &self.editor.runs.level)
            && !self.menu.is_on_title()
            && self.waiting_editor.is_none()
            && !self.editor.is_drawing();
        if is_open {
            run.level.clone_from(&self.editor.runs.level);
        } else {
            self.open_level_of_save(&mut run.level);
        }
        self.enter_run(run);
        self.menu.close();
        if !is_open {
            self.editor.close();
            self.camera = Camera::new(&self.playback.world);
        }
    }

    /// A save needs no files, but the editor and the guide do better with its level's.
    fn open_level_of_save(&mut self, level: &mut String) {
        let problems = &mut Problems::default();
        if let Some(opened) = self.project.open_level(level, problems) {
            self.editor.scattered = None;
            self.enter_level(level.clone(), opened);
            level.clone_from(&self.editor.runs.level);
            return;
        }
        if let Some(blank) = self.project.open_blank_level() {
            self.enter_level(level.clone(), blank);
        }
        self.current = Current::without_files(level.clone());
    }
}
