//! Saving, undoing and reverting, which work alike in every tab.

use egui::Context;

use super::{
    Editor,
    drafts::{FileId, Way},
    graph_edit::Refusal,
    panels::{Notice, Question, Tab, take_refusal},
    workspace::{Home, Receipt},
};
use crate::{geometry::Point, playback::Playback};

/// What must not be done before a field has taken what is typed in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    Save,
    SaveAll,
    Show(Tab),
    Toggle,
    /// Leaves the Level tab. Only with an edit or a starting place is the run a new one.
    Play(Option<Point>),
    PlayFromTheStart,
    Quit,
}

pub struct Pending {
    request: Request,
    /// The frame on which the key or the button for it went down.
    since: Option<u64>,
    has_left_field: bool,
}

impl Editor {
    pub(super) fn request(&mut self, request: Request) {
        self.pending = Some(Pending { request, since: None, has_left_field: false });
    }

    /// Call before the panels. The field sees on this frame that it has been left.
    pub(super) fn leave_field_for_request(&mut self, context: &Context) {
        if let Some(pending) = &mut self.pending {
            pending.has_left_field = true;
            context.memory_mut(|memory| memory.stop_text_input());
        }
    }

    /// Call after the panels.
    pub(super) fn grant_request(&mut self, context: &Context, playback: &mut Playback) {
        let pass = context.cumulative_pass_nr();
        if let Some(why) = take_refusal(context) {
            self.notice = Some(Notice::refusal(why));
        }
        let refused =
            self.notice.as_mut().and_then(|notice| notice.stamp(pass, self.workspace.store.revision()));
        let Some(pending) = &mut self.pending else { return };
        let is_click = context.input(|input| input.pointer.any_released());
        let since = *pending.since.get_or_insert(if is_click { self.pressed_on } else { pass });
        if !pending.has_left_field && (self.is_typing || context.memory(|memory| memory.focused().is_some()))
        {
            return;
        }
        let request = pending.request;
        self.pending = None;
        if let Some(notice) = self.notice.as_mut().filter(|_| refused >= Some(since)) {
            if matches!(request, Request::Save | Request::SaveAll) {
                notice.text.insert_str(0, "Nothing was saved. ");
            }
            return;
        }
        match request {
            Request::Save => self.save(),
            Request::SaveAll => _ = self.save_all(),
            Request::Show(tab) => {
                self.show_tab(tab);
                if tab == Tab::NodeGraph {
                    self.find_a_graph(&playback.world);
                }
            }
            Request::Toggle => self.toggle(&playback.world),
            Request::Play(from) => self.play_level(from, from.is_some()),
            Request::PlayFromTheStart => self.play_level(None, true),
            Request::Quit => self.ask_to_quit_now(),
        }
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.picker = None;
        self.picking = None;
        self.notice = None;
    }

    /// What the open tab edits.
    pub(super) fn subject(&self) -> Option<Home> {
        let whole = |file: FileId| Home { file, inline: None };
        match self.tab {
            Tab::NodeGraph => self.draft().map(|graph| graph.home.clone()),
            Tab::Level | Tab::Tools => self.workspace.level_file().map(whole),
            Tab::Particles => self.particles.file().map(whole),
            Tab::Graphics => None,
        }
    }

    pub(super) fn is_subject_dirty(&self) -> bool {
        match self.tab {
            Tab::NodeGraph => self.draft().is_some_and(|graph| graph.is_dirty()),
            _ => self.subject().is_some_and(|home| self.workspace.store[home.file].is_dirty()),
        }
    }

    pub(super) fn save(&mut self) {
        if self.tab == Tab::Particles {
            let named = self.particles.finish_naming(&mut self.workspace);
            if self.accept(named).is_none() {
                return;
            }
        }
        let saved = match self.subject() {
            Some(home) => self.workspace.save(home.file),
            None => self.workspace.save_all(),
        };
        self.report(saved);
    }

    /// Gives whether all were saved.
    pub(super) fn save_all(&mut self) -> bool {
        let saved = self.workspace.save_all();
        self.report(saved)
    }

    pub(super) fn report(&mut self, saved: Result<Receipt, Refusal>) -> bool {
        let Some(receipt) = self.accept(saved) else { return false };
        let notice = if receipt.has_warnings() { Notice::warning } else { Notice::news };
        self.notice = Some(notice(receipt.text()));
        true
    }

    pub(super) fn can_step_history(&self, way: Way) -> bool {
        self.subject().is_some_and(|home| self.workspace.store.can_step(&home.topic(), way))
    }

    /// Asks first if other steps would have to go with this one.
    pub(super) fn step_history(&mut self, way: Way, playback: &mut Playback) {
        let Some(home) = self.subject() else { return };
        let others = self.workspace.store.also_stepped(&home.topic(), way);
        if others.is_empty() {
            self.step_history_of(&home, way, playback);
        } else {
            self.question = Some(Question::Step { home, way, others: self.workspace.listed(others) });
        }
    }

    pub(super) fn step_history_of(&mut self, home: &Home, way: Way, playback: &mut Playback) {
        let stepped =
            self.workspace.store.step(&home.topic(), way).map_err(|why| format!("Not done, as {why}."));
        if let Some(files) = self.accept(stepped).filter(|files| files.iter().any(|&file| file != home.file))
        {
            let verb = if way == Way::Undo { "Undone" } else { "Redone" };
            self.tell(format!("{verb} in {}.", self.workspace.listed(files)));
        }
        self.level.message = None;
        self.settle(playback);
    }

    /// Asks first if other files would have to go back with this one.
    pub(super) fn revert(&mut self, playback: &mut Playback) {
        let Some(home) = self.subject() else { return };
        let store = &self.workspace.store;
        if store.is_tied(home.file) {
            let files = store.group([home.file]).files.into_iter().filter(|&file| store[file].is_dirty());
            self.question = Some(Question::Revert { files: self.workspace.listed(files), home });
        } else {
            self.revert_of(&home, playback);
        }
    }

    pub(super) fn revert_of(&mut self, home: &Home, playback: &mut Playback) {
        self.workspace.revert(home);
        self.notice = None;
        self.settle(playback);
    }
}
