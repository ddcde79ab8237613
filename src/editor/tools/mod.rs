//! The Tools tab: edit the level's blockers and their node sets, and try out paths among them.
//!
//! `walls` reads them from the level's draft and `blocker` changes one; `pointer` and `paint` are the part
//! in the view of the world, `panel` and `level_bar` are the part beside it, and `probe` asks the path finder.

mod blocker;
mod level_bar;
mod paint;
mod panel;
mod pointer;
mod probe;
mod walls;

use std::{path::PathBuf, sync::Arc};

pub(super) use self::blocker::{Blocker, written};
use self::{pointer::Drag, probe::Probe, walls::Walls};
use super::level_draft::{LevelDraft, LevelDrafts};
use crate::{
    document::Json,
    playback::Playback,
    project::{Origin, Project},
    world::{Command, Event},
};

/// In a level with more edges than this, the world follows a drag only when it ends.
const MOST_LIVE_EDGES: usize = 3_000;

/// What the next press in the world does.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Select,
    AddBlocker,
    /// The start is 0, and the goal 1.
    PlaceMarker(usize),
}

pub(crate) struct ToolsTab {
    pub(super) levels: LevelDrafts,
    walls: Walls,
    /// Whether the world has yet to be given them.
    is_unapplied: bool,
    /// Why the world did not take them.
    refusal: Option<String>,
    mode: Mode,
    selected: Option<usize>,
    /// A node of the selected blocker's set.
    selected_node: Option<usize>,
    drag: Option<Drag>,
    probe: Probe,
    /// Ctrl+S waits a frame, so that a field first takes what was typed.
    is_save_due: bool,
    /// How the last command went.
    message: Option<Result<String, String>>,
    /// How far the user has dragged the floor, in screen points, for the camera to take.
    pub pan: egui::Vec2,
}

impl ToolsTab {
    /// `home` is the folder for recovery copies.
    pub(super) fn new(home: Option<PathBuf>) -> Self {
        Self {
            levels: LevelDrafts::new(home),
            walls: Walls::default(),
            is_unapplied: false,
            refusal: None,
            mode: Mode::Select,
            selected: None,
            selected_node: None,
            drag: None,
            probe: Probe::default(),
            is_save_due: false,
            message: None,
            pan: egui::Vec2::ZERO,
        }
    }

    /// Unsaved edits to this level carry over into the new world.
    pub(super) fn enter_level(&mut self, origin: Origin, project: Project, playback: &mut Playback) {
        if !self.levels.enter(origin, project) {
            (self.probe, self.message) = (Probe::default(), None);
            self.select(None);
        }
        (self.drag, self.mode, self.refusal, self.is_unapplied) = (None, Mode::Select, None, true);
        self.apply(playback);
    }

    /// Gives the world the draft's walls, if they have changed.
    pub(super) fn apply(&mut self, playback: &mut Playback) {
        // Something else has changed them, so a blocker's number may now mean another one.
        if self.follow_draft() {
            self.drag = None;
            self.select(None);
        }
        let waits = self.drag.is_some() && playback.world.stage.map.solid.edges().len() > MOST_LIVE_EDGES;
        if waits || !std::mem::take(&mut self.is_unapplied) {
            return;
        }
        let earlier = playback.events.len();
        if self.walls.differ_from(&playback.world) {
            playback.command(Command::SetWalls(
                self.blockers().iter().map(|blocker| blocker.wall.clone()).collect(),
            ));
        }
        self.refusal = playback.events[earlier..].iter().find_map(|event| match event {
            Event::Refused(why) => Some(format!("The game keeps its old walls: {why}.")),
            _ => None,
        });
    }

    /// Gives whether the draft's walls had changed.
    fn follow_draft(&mut self) -> bool {
        let has_changed = self.walls.follow(self.levels.current().and_then(|draft| draft.field("walls")));
        self.is_unapplied |= has_changed;
        has_changed
    }

    /// Gives whether there was a drag, a tool or a selection to back out of.
    pub(super) fn back_out(&mut self) -> bool {
        if self.cancel_drag() || std::mem::replace(&mut self.mode, Mode::Select) != Mode::Select {
            return true;
        }
        self.selected_node.take().is_some() || self.selected.take().is_some()
    }

    /// For when the tab goes out of sight: a drag ends where it is.
    pub(super) fn leave(&mut self) {
        (self.drag, self.mode) = (None, Mode::Select);
    }

    fn blockers(&self) -> &[Arc<Blocker>] {
        &self.walls.blockers
    }

    fn selected_blocker(&self) -> Option<Arc<Blocker>> {
        self.blockers().get(self.selected?).cloned()
    }

    fn select(&mut self, blocker: Option<usize>) {
        (self.selected, self.selected_node) = (blocker, None);
    }

    fn edit_walls(&mut self, gesture: Option<u64>, edit: impl FnOnce(&mut Vec<Json>)) {
        if let Some(draft) = self.levels.current_mut().filter(|_| self.walls.fault.is_none()) {
            draft.edit_list("walls", gesture, edit);
            self.follow_draft();
        }
    }

    /// Puts `changed` in the selected blocker's place, which may be just past the last, or says why not.
    fn put(&mut self, changed: Result<Blocker, String>, gesture: Option<u64>) {
        self.message = changed.as_ref().err().map(|why| Err(format!("Not done: {why}.")));
        if let (Ok(changed), Some(index)) = (changed, self.selected) {
            self.edit_walls(gesture, |walls| match walls.get_mut(index) {
                Some(place) => *place = changed.json,
                None => walls.push(changed.json),
            });
        }
    }

    fn delete_blocker(&mut self) {
        if let Some(index) = self.selected.filter(|&index| index < self.blockers().len()) {
            self.edit_walls(None, |walls| drop(walls.remove(index)));
            (self.drag, self.message) = (None, None);
            self.select(None);
        }
    }

    fn remove_node(&mut self, node: usize) {
        if let Some(blocker) = self.selected_blocker().filter(|blocker| node < blocker.node_set().len()) {
            (self.drag, self.selected_node) = (None, None);
            self.put(blocker.with_nodes(|nodes| _ = nodes.remove(node)), None);
        }
    }

    /// Undo, redo or revert.
    fn go_to_version(&mut self, go: impl FnOnce(&mut LevelDraft)) {
        let count = self.blockers().len();
        if let Some(draft) = self.levels.current_mut() {
            go(draft);
        }
        self.follow_draft();
        (self.drag, self.message) = (None, None);
        // With a blocker more or less, the number would mean another one.
        self.select(self.selected.filter(|_| self.blockers().len() == count));
    }
}
