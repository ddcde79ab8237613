//! The Tools tab: edit the level's blockers and their node sets, and try out paths among them.
//!
//! `walls` reads them from the level's draft and `blocker` changes one; `pointer` and `paint` are the part
//! in the view of the world, `panel` is the part beside it, and `probe` asks the path finder.

mod blocker;
mod paint;
mod panel;
mod pointer;
mod probe;
mod walls;

use std::sync::Arc;

use self::{blocker::Blocker, pointer::Drag, probe::Probe, walls::Walls};
use crate::{
    document::Json,
    playback::Playback,
    workspace::LevelDraft,
    world::{Command, Event},
};

/// In a level with more edges than this, the world follows a drag only when it ends.
const MOST_LIVE_EDGES: usize = 3_000;

/// What the next press in the world does.
#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Select,
    AddBlocker,
    /// The start is 0, and the goal 1.
    PlaceMarker(usize),
}

#[derive(Default)]
pub(crate) struct ToolsTab {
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
    /// Why the last command was not carried out.
    message: Option<String>,
    /// How far the user has dragged the floor, in screen points, for the camera to take.
    pub pan: egui::Vec2,
}

impl ToolsTab {
    pub fn enter_level(&mut self, is_the_same: bool) {
        if !is_the_same {
            *self = Self::default();
        }
        self.leave();
        self.refusal = None;
        self.is_unapplied = true;
    }

    /// Gives the world the draft's walls, if they have changed.
    pub fn apply(&mut self, draft: &LevelDraft, playback: &mut Playback) {
        let count = self.blockers().len();
        // Something else has changed them. With a blocker more or less, a number would mean another one.
        if self.follow_draft(draft) {
            self.drag = None;
            self.message = None;
            self.select(self.selected.filter(|_| self.blockers().len() == count));
        }
        let waits = self.drag.is_some() && playback.world.stage.map.solid.edges().len() > MOST_LIVE_EDGES;
        if waits || !std::mem::take(&mut self.is_unapplied) {
            return;
        }
        let earlier = playback.events.len();
        if self.walls.differ_from(&playback.world) {
            playback.is_test = true;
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
    fn follow_draft(&mut self, draft: &LevelDraft) -> bool {
        let has_changed = self.walls.follow(draft.field("walls"));
        self.is_unapplied |= has_changed;
        has_changed
    }

    /// Gives whether there was a drag, a tool or a selection to back out of.
    pub fn back_out(&mut self, draft: &mut LevelDraft) -> bool {
        if self.cancel_drag(draft) || std::mem::take(&mut self.mode) != Mode::Select {
            return true;
        }
        self.selected_node.take().is_some() || self.selected.take().is_some()
    }

    /// For when the tab goes out of sight: a drag ends where it is.
    pub fn leave(&mut self) {
        self.drag = None;
        self.mode = Mode::Select;
    }

    fn blockers(&self) -> &[Arc<Blocker>] {
        &self.walls.blockers
    }

    fn selected_blocker(&self) -> Option<Arc<Blocker>> {
        self.blockers().get(self.selected?).cloned()
    }

    fn select(&mut self, blocker: Option<usize>) {
        self.selected = blocker;
        self.selected_node = None;
    }

    fn edit_walls(
        &mut self,
        draft: &mut LevelDraft,
        gesture: Option<u64>,
        edit: impl FnOnce(&mut Vec<Json>),
    ) {
        if self.walls.fault.is_none() {
            draft.edit_list("walls", gesture, edit);
            self.follow_draft(draft);
        }
    }

    /// Puts `changed` in the selected blocker's place, which may be just past the last, or says why not.
    fn put(&mut self, draft: &mut LevelDraft, changed: Result<Blocker, String>, gesture: Option<u64>) {
        self.message = changed.as_ref().err().map(|why| format!("Not done: {why}."));
        if let (Ok(changed), Some(index)) = (changed, self.selected) {
            self.edit_walls(draft, gesture, |walls| match walls.get_mut(index) {
                Some(place) => *place = changed.json,
                None => walls.push(changed.json),
            });
        }
    }

    fn delete_blocker(&mut self, draft: &mut LevelDraft) {
        if let Some(index) = self.selected.filter(|&index| index < self.blockers().len()) {
            self.edit_walls(draft, None, |walls| drop(walls.remove(index)));
            self.drag = None;
            self.message = None;
            self.select(None);
        }
    }

    fn remove_node(&mut self, draft: &mut LevelDraft, node: usize) {
        if let Some(blocker) = self.selected_blocker().filter(|blocker| node < blocker.node_set().len()) {
            self.drag = None;
            self.selected_node = None;
            self.put(draft, blocker.with_nodes(|nodes| _ = nodes.remove(node)), None);
        }
    }
}
