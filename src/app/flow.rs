//! From the title screen to a level, and from one level to the next.

use super::{
    App,
    adventure::Panels,
    camera::Camera,
    carrying,
    catalogue::{catalogue, progress_key},
    controls::Controls,
    crowd_panel::CrowdPanel,
    drawing::Drawing,
    journey::Journey,
    menu::Choice,
    saves::Save,
};
use crate::{
    document::Problems,
    geometry::Point,
    history::{RunFile, StoredRun},
    playback::Playback,
    project::{OpenedLevel, Origin},
    world::{Outcome, TICKS_PER_SECOND},
};

/// The title screen's scene starts again after this many ticks.
const BACKDROP_TICKS: u64 = 10 * 60 * 60;

/// The level that is open.
#[derive(Default)]
pub(super) struct Current {
    /// How the project loads it again.
    pub name: String,
    /// What progress knows it by.
    pub key: String,
    pub guide: std::sync::Arc<crate::world::guide::Guide>,
    pub crowd: Option<CrowdPanel>,
    /// Where the title screen looks.
    backdrop: Point,
    /// Whether a win still has to go into the player's progress. A replay's never does.
    pub awaits_win: bool,
    /// Whether it is a puzzle of the project's own, which its author may want to edit.
    pub is_own_puzzle: bool,
}

impl Current {
    pub fn new(name: String, opened: &OpenedLevel) -> Self {
        Self {
            name,
            key: progress_key(&opened.project, &opened.origin),
            guide: opened.level.guide.clone(),
            crowd: CrowdPanel::of(&opened.level),
            backdrop: opened.level.map.terrain.size / 2.0,
            awaits_win: true,
            is_own_puzzle: opened.has_puzzle
                && matches!(opened.origin, Origin::Disk(_))
                && !opened.project.is_exported,
        }
    }

    /// For a save whose level cannot be opened.
    pub fn without_files(name: String) -> Self {
        Self { key: name.clone(), name, ..Self::default() }
    }
}

impl App {
    pub(super) fn carry_out(&mut self, choice: Choice) {
        match choice {
            Choice::Restart if self.waiting_editor.is_some() => self.reopen_puzzle(),
            Choice::Restart => self.restart(),
            Choice::Level(name) => self.play_level(name),
            Choice::EditPuzzle => self.edit_puzzle(),
            Choice::Retry => {
                self.editor.retry(&mut self.playback);
                self.forget_the_last_run();
                self.menu.close();
            }
            Choice::Save => self.save(),
            Choice::Load(path) => self.load(&path),
            Choice::Rewind => self.editor.rewind_to_trouble(&mut self.playback),
            Choice::Title => self.show_title(),
            Choice::Quit => self.ask_to_quit(),
            Choice::Files => self.show_files(),
        }
    }

    /// From a look back at a defeat: to the checkpoint before this tick, or else to the start.
    pub(super) fn try_again(&mut self) {
        self.editor.close();
        self.carry_out(if self.playback.checkpoint().is_some() { Choice::Retry } else { Choice::Restart });
    }

    /// Over the first level that offers itself and opens, or else over the one that is open.
    pub(super) fn show_title(&mut self) {
        let levels = catalogue(&self.project);
        let backdrop = levels.iter().find_map(|level| {
            Some((level, level.backdrop?, self.project.open_level(&level.name, &mut Problems::default())?))
        });
        // A puzzle's world is of no use without its editor.
        let blank = self.waiting_editor.as_ref().and_then(|_| self.project.open_blank_level());
        self.leave_puzzle();
        if let Some((level, at, opened)) = backdrop {
            self.editor.scattered = None;
            self.enter_level(level.name.clone(), opened);
            self.current.backdrop = at;
        } else if let Some(blank) = blank {
            self.enter_level(self.current.name.clone(), blank);
        }
        self.editor.close();
        self.camera = Camera::new(&self.playback.world);
        self.playback.clock.paused = false;
        self.menu.open_title(levels, &self.project);
    }

    /// The title screen's camera wanders round its point, which it keeps clear of the menu.
    pub(super) fn drift(&mut self) {
        let world = &self.playback.world;
        if world.tick() >= BACKDROP_TICKS {
            self.playback = Playback::new(self.playback.timeline.recording.world_at(0));
            return self.forget_the_last_run();
        }
        let seconds = (world.tick() as f64 + self.playback.clock.blend()) / TICKS_PER_SECOND;
        let at =
            self.current.backdrop + Point::new(3.0 * (seconds / 11.0).sin(), 1.5 * (seconds / 17.0).sin());
        let focus = self.camera.view.lerp_inside(egui::vec2(0.68, 0.5));
        self.camera.pan(focus - self.camera.to_screen(at));
    }

    pub(super) fn note_win(&mut self) {
        let (playback, current) = (&self.playback, &mut self.current);
        if playback.world.outcome() != Some(Outcome::Won) {
            current.awaits_win |= !playback.is_past();
        } else if !playback.is_past()
            && std::mem::take(&mut current.awaits_win)
            && !self.editor.is_test_run(playback)
        {
            let now = playback.world.tick();
            let tick = playback.guidance.ending(now).map_or(now, |(tick, _)| tick);
            self.saves.refresh();
            let save = self.saves.newest_of(&self.editor.runs.level).map(Save::key);
            self.progress.change(|progress| {
                progress.note_win(&current.key, tick as f64 / TICKS_PER_SECOND, save);
                progress.note_carried(&current.key, carrying::carried_from(&playback.world));
            });
        }
    }

    pub(super) fn enter_run(&mut self, run: StoredRun) {
        let StoredRun { kind, level, timeline, guide, is_test, elsewhere, .. } = run;
        self.journey = Journey::resumed(elsewhere, &self.project);
        self.playback = Playback::of(timeline).guided(self.current.guide.clone());
        self.playback.is_test = is_test;
        self.playback.guidance.resume(&guide, &self.playback.world);
        self.camera = self.camera.restarted(&self.playback.world);
        self.forget_the_last_run();
        self.current.awaits_win = false;
        if let Some(panel) = &mut self.current.crowd {
            panel.adopt(&self.playback.world);
        }
        let news = match kind {
            RunFile::Save => "Loaded.".to_owned(),
            _ => format!("Playing a {}.", kind.keyword()),
        };
        self.editor.enter_run(&self.playback, level, news);
    }

    /// For when the editor has gone to another level, or has renamed this one.
    pub(super) fn follow_new_level(&mut self) {
        if let Some(opened) = self.editor.level() {
            self.current = Current::new(self.editor.runs.level.clone(), opened);
            self.drawing.wants_whole_view = true;
        }
    }

    /// Saves and progress follow a level's file.
    pub(super) fn follow_moved_level(&mut self, [old, new]: [Origin; 2]) {
        self.finish_saving(true);
        let project = &self.project;
        let saves = self.saves.follow_rename(&project.level_reference(&old), &project.level_reference(&new));
        let [old, new] = [old, new].map(|origin| progress_key(project, &origin));
        if old != new && (self.progress.best(&old).is_some() || self.progress.solutions(&old).is_some()) {
            self.progress.change(|progress| progress.rename(&old, &new, &saves));
        }
    }

    /// From its files, so that a restart shows what a text editor has changed. One with errors opens to be
    /// mended. Gives whether it opened.
    pub(super) fn open_level(&mut self, name: String, scattered: Option<usize>) -> bool {
        let mut problems = Problems::default();
        let opened = self.project.open_level(&name, &mut problems);
        let Some(mut opened) =
            opened.or_else(|| self.project.open_broken_level(&name).filter(|_| self.has_editor))
        else {
            self.menu.show_problems(problems.to_string());
            return false;
        };
        if let Some(count) = scattered {
            opened.level.set_scattered(count);
        }
        self.leave_puzzle();
        self.editor.scattered = scattered;
        self.enter_level(name, opened);
        self.menu.close();
        true
    }

    pub(super) fn enter_level(&mut self, name: String, opened: OpenedLevel) {
        self.leave_puzzle();
        self.current = Current::new(name, &opened);
        self.journey = Journey::default();
        let level = &opened.level;
        let carried = carrying::carried_into(&self.current.key, &self.project, &self.progress);
        let world = carrying::start(level, &carried);
        self.playback = Playback::new(world).guided(level.guide.clone());
        self.camera = self.camera.restarted(&self.playback.world);
        self.drawing = Drawing::default();
        self.forget_the_last_run();
        self.editor.enter_level(&mut self.playback, opened);
        self.editor.carry_in(carried);
    }

    /// Drops what was kept for the eye and the hand about a world that has been replaced.
    pub(super) fn forget_the_last_run(&mut self) {
        self.scene.restart(&self.playback.world);
        self.controls = Controls::default();
        self.panels = Panels::default();
        self.profiler.forget();
    }
}
