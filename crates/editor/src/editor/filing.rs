//! Saving, undoing, reverting, quitting and recovering, which work alike for every kind of file.

use egui::Context;

use super::{Editor, Event};
use crate::{
    Deferred, Project,
    drafts::{FileId, Way},
    graph_edit::Refusal,
    kinds::{self, full_name},
    panels::dialogs::{self, Parting, Question, Recovering},
    project::{Home, Receipt},
    words::listed,
};

/// What Save, Undo and Revert are about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Subject {
    /// The graph on the canvas.
    #[default]
    Graph,
    /// A file that a tab of the program's own edits.
    File(FileId),
    /// Nothing, so that Save saves all.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Deed {
    Save,
    SaveAll,
    Quit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Quitting {
    #[default]
    No,
    Asking,
    Yes,
}

#[derive(Debug, Default)]
pub(super) struct Filing {
    pub subject: Subject,
    deferred: Deferred<Deed>,
    question: Option<Question>,
    quitting: Quitting,
}

impl Filing {
    pub fn defer(&mut self, deed: Deed) {
        self.deferred.ask(deed);
    }

    pub fn begin_frame(&mut self, context: &Context) {
        self.deferred.leave_field(context);
    }
}

impl Editor {
    /// Says what Save, Undo and Revert are about. Unless that is the graph, its other commands are off.
    pub fn set_subject(&mut self, subject: Subject) {
        self.filing.subject = subject;
    }

    /// Whether Save has been asked for, and is yet to be done.
    pub fn is_about_to_save(&self) -> bool {
        self.filing.deferred.waiting() == Some(&Deed::Save)
    }

    pub(super) fn home(&self, project: &dyn Project) -> Option<Home> {
        match self.filing.subject {
            Subject::Graph => self.sheet.draft(project).map(|graph| graph.home.clone()),
            Subject::File(file) => Some(Home { file, inline: None }),
            Subject::Nothing => None,
        }
    }

    pub(super) fn is_subject_dirty(&self, project: &dyn Project) -> bool {
        match self.filing.subject {
            Subject::Graph => self.sheet.draft(project).is_some_and(|graph| graph.is_dirty()),
            Subject::File(file) => project.store()[file].is_dirty(),
            Subject::Nothing => false,
        }
    }

    pub(super) fn do_what_is_due(&mut self, context: &Context, project: &mut dyn Project) {
        match self.filing.deferred.take_due(context, &self.focus, &self.notices) {
            Some(Ok(Deed::Quit)) => self.ask_to_quit_now(project),
            Some(Ok(deed)) => {
                let saved = match self.home(project).filter(|_| deed == Deed::Save) {
                    Some(home) => project.save(home.file),
                    None => project.save_all(),
                };
                self.report(project, saved);
            }
            Some(Err(Deed::Save | Deed::SaveAll)) => self.notices.prefix("Nothing was saved. "),
            Some(Err(Deed::Quit)) | None => {}
        }
    }

    /// Tells the user what a save did. Gives whether it was done.
    pub fn report(&mut self, project: &dyn Project, saved: Result<Receipt, Refusal>) -> bool {
        let Some(receipt) = self.notices.accept(saved) else { return false };
        match receipt.text(project.store()) {
            text if receipt.warnings.is_empty() => self.notices.tell(text),
            text => self.notices.warn(text),
        }
        true
    }

    /// Asks first if other steps would have to go with this one.
    pub(super) fn step_history(&mut self, project: &mut dyn Project, way: Way) -> Result<(), Refusal> {
        let Some(home) = self.home(project) else { return Ok(()) };
        let others = project.store().also_stepped(&home.topic(), way);
        if others.is_empty() {
            return self.step_history_of(project, &home, way);
        }
        self.filing.question = Some(Question::Step { home, way, others: project.store().listed(others) });
        Ok(())
    }

    fn step_history_of(&mut self, project: &mut dyn Project, home: &Home, way: Way) -> Result<(), Refusal> {
        let files =
            project.drafts_mut().0.step(&home.topic(), way).map_err(|why| format!("Not done, as {why}."))?;
        if files.iter().any(|&file| file != home.file) {
            let verb = if way == Way::Undo { "Undone" } else { "Redone" };
            self.notices.tell(format!("{verb} in {}.", project.store().listed(files)));
        }
        self.settle(project);
        Ok(())
    }

    /// Asks first if other files would have to go back with this one.
    pub(super) fn revert(&mut self, project: &mut dyn Project) {
        let (Some(home), store) = (self.home(project), project.store()) else { return };
        if !store.is_tied(home.file) {
            return self.revert_of(project, &home);
        }
        let files = store.group([home.file]).files.into_iter().filter(|&file| store[file].is_dirty());
        self.filing.question = Some(Question::Revert { files: store.listed(files), home });
    }

    fn revert_of(&mut self, project: &mut dyn Project, home: &Home) {
        let (store, graphs) = project.drafts_mut();
        graphs.revert(store, home);
        self.settle(project);
    }

    /// The editor agrees at once unless there are unsaved edits. See [`has_quit`](Self::has_quit).
    pub fn ask_to_quit(&mut self, project: &mut dyn Project) {
        if self.focus.is_typing() && !self.has_dialog(project) {
            self.filing.defer(Deed::Quit);
        } else {
            self.ask_to_quit_now(project);
        }
    }

    fn ask_to_quit_now(&mut self, project: &mut dyn Project) {
        let store = project.drafts_mut().0;
        store.keep_unsaved();
        self.notices.clear();
        self.filing.quitting =
            if store.unsaved().next().is_some() { Quitting::Asking } else { Quitting::Yes };
    }

    /// Whether the program may end with nothing lost.
    pub fn has_quit(&self) -> bool {
        self.filing.quitting == Quitting::Yes
    }

    /// Whether it is asking what to do with unsaved edits.
    pub fn is_asking_to_quit(&self) -> bool {
        self.filing.quitting == Quitting::Asking
    }

    /// Whether a question waits for an answer.
    pub fn has_dialog(&self, project: &dyn Project) -> bool {
        self.is_asking_to_quit() || project.store().recovery.has_offers() || self.filing.question.is_some()
    }

    /// Shows that question, and acts on its answer.
    pub fn dialogs(&mut self, context: &Context, project: &mut dyn Project) {
        if self.is_asking_to_quit() {
            self.filing.quitting = match dialogs::quit(context, project, &self.notices) {
                Some(Parting::Save) => {
                    let saved = project.save_all();
                    if self.report(project, saved) { Quitting::Yes } else { Quitting::Asking }
                }
                Some(Parting::Leave) => Quitting::Yes,
                Some(Parting::Stay) => Quitting::No,
                None => Quitting::Asking,
            };
        } else if project.store().recovery.has_offers() {
            let recovery = &mut project.drafts_mut().0.recovery;
            match dialogs::recovery(context, &recovery.offered()) {
                Some(Recovering::Restore) => self.restore(project),
                Some(Recovering::Postpone) => drop(recovery.take_offers()),
                Some(Recovering::Discard) => {
                    for offer in recovery.take_offers() {
                        offer.discard();
                    }
                }
                None => {}
            }
        } else if let Some(agrees) = self.filing.question.as_ref().and_then(|question| question.ask(context))
        {
            self.notices.clear();
            match self.filing.question.take().filter(|_| agrees) {
                Some(Question::Step { home, way, .. }) => {
                    if let Err(why) = self.step_history_of(project, &home, way) {
                        self.notices.refuse(why);
                    }
                }
                Some(Question::Revert { home, .. }) => self.revert_of(project, &home),
                None => {}
            }
        }
    }

    fn restore(&mut self, project: &mut dyn Project) {
        let restored = project.restore();
        self.settle(project);
        let drafts =
            restored.files.iter().map(|&file| &project.store()[file]).filter(|draft| draft.now().exists);
        let graph = drafts
            .into_iter()
            .find_map(|draft| Some(full_name(kinds::named(draft.format.kind)?.file_kind(), draft.name())));
        if let Some(name) = graph {
            self.open(project, &name);
        }
        if restored.files.is_empty() {
            return;
        }
        let mut text = format!("Restored {}.", project.store().listed(restored.files.iter().copied()));
        if !restored.copies.is_empty() {
            let copies = restored.copies.iter().map(|(old, new)| format!("{old} is now {new}")).collect();
            text += &format!(" Other work has its place, so {}.", listed(copies));
        }
        self.notices.warn(text);
        self.events.push(Event::Restored(restored.files));
    }
}
