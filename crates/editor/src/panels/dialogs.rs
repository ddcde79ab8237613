//! What the editor asks before work could be lost. Each gives its answer, once there is one.

use egui::Context;

use crate::{
    Notices, Project,
    drafts::Way,
    project::Home,
    theme,
    widgets::{answer, confirm, dialog},
};

/// A command that would take other edits with it.
#[derive(Debug)]
pub enum Question {
    /// `others` lists the files whose steps build on this one.
    Step {
        home: Home,
        way: Way,
        others: String,
    },
    Revert {
        home: Home,
        files: String,
    },
}

impl Question {
    pub fn ask(&self, context: &Context) -> Option<bool> {
        match self {
            Self::Step { way: Way::Undo, others, .. } => {
                let text = format!(
                    "Later edits to {others} build on this one, and would be undone with it. Redo brings them all back."
                );
                confirm(context, "Undo other edits too?", &text, "Undo them all")
            }
            Self::Step { others, .. } => {
                let text = format!("This edit builds on others to {others} that have been undone since.");
                confirm(context, "Redo other edits too?", &text, "Redo them all")
            }
            Self::Revert { files, .. } => {
                let text = format!(
                    "An unsaved change spans {files}, so they go back together. Undo brings their edits back."
                );
                confirm(context, "Revert several files?", &text, "Revert them all")
            }
        }
    }
}

#[derive(Clone, Copy)]
pub enum Parting {
    Save,
    Leave,
    Stay,
}

pub fn quit(context: &Context, project: &dyn Project, notices: &Notices) -> Option<Parting> {
    let (store, mut given) = (project.store(), None);
    let is_dismissed = dialog(context, "Quit with unsaved edits?", |ui| {
        ui.label(format!("Not saved: {}.", store.listed(store.unsaved())));
        for graph in
            project.graphs().iter().filter(|it| it.home.inline.is_none() && it.is_dirty() && it.has_errors())
        {
            ui.colored_label(
                theme::GOLD,
                format!("{} has errors. If it is saved, it will not run until they are mended.", graph.name),
            );
        }
        let fault = store.recovery.fault();
        match fault {
            None => {
                ui.colored_label(theme::FAINT, "If you do not save, the next start offers the edits back.")
            }
            Some(fault) => {
                ui.colored_label(theme::DANGER, format!("They cannot be kept for the next start: {fault}"))
            }
        };
        if let Some((text, _)) = notices.shown() {
            ui.colored_label(theme::DANGER, text);
        }
        let leave = if fault.is_none() { "Quit and keep for later" } else { "Quit without saving" };
        given = answer(
            ui,
            &[(Parting::Save, "Save all and quit"), (Parting::Leave, leave), (Parting::Stay, "Cancel")],
        );
    });
    given.or(is_dismissed.then_some(Parting::Stay))
}

#[derive(Clone, Copy)]
pub enum Recovering {
    Restore,
    Postpone,
    Discard,
}

pub fn recovery(context: &Context, files: &str) -> Option<Recovering> {
    let mut given = None;
    let is_dismissed = dialog(context, "Unsaved edits from last time", |ui| {
        ui.label(format!("Edits to {files} were not saved."));
        ui.colored_label(theme::FAINT, "Restore brings them back, for you to save or undo.");
        given = answer(
            ui,
            &[
                (Recovering::Restore, "Restore"),
                (Recovering::Postpone, "Ask me next time"),
                (Recovering::Discard, "Discard"),
            ],
        );
    });
    given.or(is_dismissed.then_some(Recovering::Postpone))
}
