//! The Tools tab: edit the level's blockers and their node sets, and try out paths among them.
//!
//! `draft` holds the walls and `blocker` changes one; `pointer` and `paint` are the part in the view of
//! the world, `panel` is the part beside it, and `probe` asks the path finder.

mod blocker;
mod draft;
mod paint;
mod panel;
mod pointer;
mod probe;

use std::sync::Arc;

use self::{blocker::Blocker, draft::LevelDraft, pointer::Drag, probe::Probe};
use super::panels::sentence;
use crate::{
    document::files,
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
    project: Project,
    /// The level that is being played.
    draft: Option<LevelDraft>,
    /// Levels that were left with unsaved edits.
    set_aside: Vec<LevelDraft>,
    /// The draft's revision that the world has been given.
    applied: u64,
    /// Why the world did not take it.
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
    pub(super) fn new(project: Project) -> Self {
        Self {
            project,
            draft: None,
            set_aside: Vec::new(),
            applied: 0,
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
    pub(super) fn enter_level(&mut self, origin: Origin, playback: &mut Playback) {
        self.drafts_mut().for_each(|(draft, project)| draft.look_at_file(project));
        let is_it = |draft: &LevelDraft| is_same_file(&draft.origin, &origin);
        if !self.draft.as_ref().is_some_and(is_it) {
            self.set_aside.extend(self.draft.take().filter(LevelDraft::is_dirty));
            let kept = self.set_aside.iter().position(is_it).map(|index| self.set_aside.remove(index));
            self.draft = Some(kept.unwrap_or_else(|| LevelDraft::open(origin, &self.project)));
            (self.probe, self.message) = (Probe::default(), None);
            self.select(None);
        }
        (self.drag, self.mode, self.refusal) = (None, Mode::Select, None);
        self.applied =
            self.draft.as_ref().filter(|draft| !draft.is_dirty()).map_or(u64::MAX, |draft| draft.revision);
        self.apply(playback);
    }

    pub(super) fn poll_files(&mut self) {
        let Some(draft) = &mut self.draft else { return };
        let before = draft.revision;
        draft.look_at_file(&self.project);
        if draft.revision != before {
            self.drag = None;
            self.select(None);
        }
    }

    /// Gives the world the draft's walls, if they have changed.
    pub(super) fn apply(&mut self, playback: &mut Playback) {
        let Some(draft) = self.draft.as_ref().filter(|draft| draft.revision != self.applied) else { return };
        if self.drag.is_some() && playback.world.stage.map.solid.edges().len() > MOST_LIVE_EDGES {
            return;
        }
        let earlier = playback.events.len();
        playback.command(Command::SetWalls(
            draft.blockers().iter().map(|blocker| blocker.wall.clone()).collect(),
        ));
        self.applied = draft.revision;
        self.refusal = playback.events[earlier..].iter().find_map(|event| match event {
            Event::Refused(why) => Some(format!("The game keeps its old walls: {why}.")),
            _ => None,
        });
    }

    /// The names of the levels with unsaved edits.
    pub(super) fn unsaved(&self) -> Vec<String> {
        let drafts = self.draft.iter().chain(&self.set_aside).filter(|draft| draft.is_dirty());
        drafts.map(|draft| draft.origin.name().to_owned()).collect()
    }

    /// Stops at the first that fails, and says why.
    pub(super) fn save_all(&mut self) -> Result<(), String> {
        self.drafts_mut()
            .filter(|(draft, _)| draft.is_dirty())
            .try_for_each(|(draft, project)| save(draft, project).map(drop))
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

    fn drafts_mut(&mut self) -> impl Iterator<Item = (&mut LevelDraft, &Project)> {
        self.draft.iter_mut().chain(&mut self.set_aside).map(|draft| (draft, &self.project))
    }

    fn blockers(&self) -> &[Arc<Blocker>] {
        self.draft.as_ref().map_or(&[], LevelDraft::blockers)
    }

    fn selected_blocker(&self) -> Option<Arc<Blocker>> {
        self.blockers().get(self.selected?).cloned()
    }

    fn select(&mut self, blocker: Option<usize>) {
        (self.selected, self.selected_node) = (blocker, None);
    }

    /// Puts `changed` in the selected blocker's place, which may be just past the last, or says why not.
    fn put(&mut self, changed: Result<Blocker, String>, gesture: Option<u64>) -> bool {
        let (Some(draft), Some(index)) = (&mut self.draft, self.selected) else { return false };
        self.message = changed.as_ref().err().map(|why| Err(format!("Not done: {why}.")));
        let Ok(changed) = changed.map(Arc::new) else { return false };
        draft.edit(gesture, |blockers| match blockers.get_mut(index) {
            Some(place) => *place = changed,
            None => blockers.push(changed),
        });
        true
    }

    fn delete_blocker(&mut self) {
        if let (Some(draft), Some(index)) = (&mut self.draft, self.selected)
            && index < draft.blockers().len()
        {
            draft.edit(None, |blockers| drop(blockers.remove(index)));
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
        if let Some(draft) = &mut self.draft {
            go(draft);
        }
        (self.drag, self.message) = (None, None);
        // With a blocker more or less, the number would mean another one.
        self.select(self.selected.filter(|_| self.blockers().len() == count));
    }
}

fn is_same_file(a: &Origin, b: &Origin) -> bool {
    match (a, b) {
        (Origin::Disk(a), Origin::Disk(b)) => files::resolved(a) == files::resolved(b),
        _ => a == b,
    }
}

/// Either way, a sentence for the user.
fn save(draft: &mut LevelDraft, project: &Project) -> Result<String, String> {
    let (name, was_built_in) =
        (draft.origin.name().to_owned(), matches!(draft.origin, Origin::BuiltIn { .. }));
    match draft.save(project) {
        Ok(path) if was_built_in => {
            Ok(format!("Saved a copy of the built-in level as {}.", files::shown(&path)))
        }
        Ok(path) => Ok(format!("Saved {}.", files::shown(&path))),
        Err(why) => Err(format!(
            "{} Your edits are kept.",
            sentence(&format!("the level {name} was not saved: {why}"))
        )),
    }
}
