//! The editor on a program in another process, on a trace that one wrote, or on the descriptions of its nodes alone.

use std::path::Path;

use egui::{CentralPanel, Color32, Context, RichText, TopBottomPanel, Ui};

use super::{Editor, Event};
use crate::{
    Folder, Project,
    link::{Client, Edit, GraphSource, News, Request, Snapshot, TracePlayer, Vocabulary},
    theme,
    tree::Registry,
    widgets::{clipped_label, padded_frame},
    words::sentence,
};

/// What an [`AttachedEditor`] looks at.
#[derive(Debug)]
pub enum Program {
    /// Another process.
    Running(Box<Client>),
    /// What one did.
    Traced(Box<TracePlayer>),
    /// Nothing: its trees are only edited.
    Absent,
}

impl Program {
    fn snapshot(&mut self, seconds: f64) -> (Snapshot, Vec<News>) {
        match self {
            Self::Running(client) => (client.snapshot(), client.take_news()),
            Self::Traced(player) => {
                player.play(seconds);
                (player.snapshot(), Vec::new())
            }
            Self::Absent => (Snapshot::still(), Vec::new()),
        }
    }

    fn serve(&mut self, request: Request) {
        match self {
            Self::Running(client) => client.serve(request),
            Self::Traced(player) => player.serve(request),
            Self::Absent => {}
        }
    }

    /// A heading in its colour, and what else there is to say.
    fn status(&self) -> (String, Color32, Option<String>) {
        match self {
            Self::Running(client) => {
                let (name, address) = (client.program().unwrap_or("a program"), client.address());
                match client.fault() {
                    Some(fault) => {
                        let more = format!(
                            "{} Your edits are kept, and are sent when it is back.",
                            sentence(&fault.to_string())
                        );
                        (format!("Waiting for {name} at {address}"), theme::GOLD, Some(more))
                    }
                    None if client.is_stalled() => {
                        let more = "It may be loading, or stopped in a debugger.".to_owned();
                        (format!("{name} at {address} does not answer"), theme::GOLD, Some(more))
                    }
                    None => (format!("Attached to {name} at {address}"), theme::SUCCESS, None),
                }
            }
            Self::Traced(player) => {
                let more =
                    "Some agents are left out: their trees do not fit the nodes that the trace describes.";
                ("A trace".to_owned(), theme::SUCCESS, player.has_left_out().then(|| more.to_owned()))
            }
            Self::Absent => {
                let more = "Trees are checked against the descriptions of its nodes.".to_owned();
                ("No program is running".to_owned(), theme::TEXT, Some(more))
            }
        }
    }
}

/// The editor, filling a window, on a [`Program`] that is somewhere else. Its trees are a [`Folder`] on this side.
#[derive(Debug)]
pub struct AttachedEditor {
    /// The editor itself.
    pub editor: Editor,
    /// The trees.
    pub folder: Folder<()>,
    program: Program,
}

impl AttachedEditor {
    /// `nodes` serves until a running program has described its own.
    pub fn new(folder: impl AsRef<Path>, program: Program, nodes: Option<&Vocabulary>) -> Self {
        let mut folder = Folder::new(folder, Registry::new());
        let traced = if let Program::Traced(player) = &program { Some(player.vocabulary()) } else { None };
        if let Some(vocabulary) = traced.or(nodes) {
            folder.enter_program(vocabulary.registry());
        }
        let mut editor = Editor::default();
        editor.link.is_remote = true;
        editor.link.is_gone = matches!(program, Program::Traced(_));
        Self { editor, folder, program }
    }

    /// Shows it for one frame. Gives what the window may have to answer.
    pub fn show(&mut self, context: &Context) -> Vec<Event> {
        let (mut snapshot, news) = self.program.snapshot(context.input(|input| input.unstable_dt).into());
        for news in news {
            self.hear(news);
        }
        if self.folder.store().recovery.has_offers() {
            // The unsaved work may be of a tree that has no file yet, so none is opened, and no agent chosen for it.
            snapshot.roster = None;
        } else {
            self.follow_trees(&snapshot);
        }
        if matches!(self.program, Program::Traced(_))
            && !snapshot.is_past()
            && self.folder.graphs().has_edits()
        {
            // There is nothing that could take the edits.
            snapshot.sources.clear();
        }
        if self.editor.sheet.picking.take().is_some() {
            self.editor
                .notices
                .refuse("There is no world to click in this window. Type the point.".to_owned());
        }
        // Nor is there one for keys to go to.
        self.editor.focus.has_keyboard = true;
        let (status, path) = (self.program.status(), self.folder.path().display().to_string());
        let has_past = !matches!(self.program, Program::Absent);
        self.editor.show_beside(
            context,
            &mut self.folder,
            snapshot,
            |editor, context, project, hears_keys| {
                TopBottomPanel::top("program")
                    .frame(padded_frame())
                    .show(context, |ui| show_status(ui, status, &path));
                editor.overlays(context, project, &mut ());
                editor.timeline(context, project, has_past, hears_keys, &mut ());
                let rest = context.available_rect();
                CentralPanel::default()
                    .frame(padded_frame())
                    .show(context, |ui| editor.agents_within(ui, project));
                editor.history_banner(context, rest, project, &mut ());
            },
        );
        for request in self.editor.take_requests(&self.folder) {
            let is_for_an_agent = matches!(request, Request::Edit(Edit::SetKey { .. } | Edit::Force { .. }));
            if is_for_an_agent && self.editor.link.is_gone {
                self.editor.notices.refuse("A trace can be looked at, and not changed.".to_owned());
            }
            self.program.serve(request);
        }
        self.editor.take_events()
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Attached(vocabulary) => {
                self.folder.enter_program(vocabulary.registry());
                self.editor.enter_run();
                // Merely attaching changes nothing. But a program that has started again has lost the edits.
                if self.folder.graphs().has_edits() {
                    self.folder.drafts_mut().1.apply_again();
                }
            }
            News::Refused(why) => self.editor.notices.refuse(why),
            _ => {}
        }
    }

    fn follow_trees(&mut self, snapshot: &Snapshot) {
        for source in &snapshot.sources {
            let GraphSource::Tree(source) = source else { continue };
            match self.folder.follow_program(source) {
                // Its agents may have been chosen before it was known.
                Ok(true) if self.editor.sheet.name.is_empty() => {
                    self.editor.watch.awaits_tree = self.editor.chosen().is_some()
                }
                Ok(_) => {}
                Err(why) => self.editor.notices.refuse(why),
            }
        }
    }
}

fn show_status(ui: &mut Ui, (heading, color, more): (String, Color32, Option<String>), folder: &str) {
    ui.spacing_mut().item_spacing.y = 2.0;
    clipped_label(ui, RichText::new(heading).color(color));
    if let Some(more) = more {
        ui.label(more);
    }
    clipped_label(ui, RichText::new(format!("Trees are saved in {folder}")).small().color(theme::FAINT));
}
