//! The editor as a whole. It holds the parts, and passes between them.
//!
//! `link` is its side of the link to the program, `layout` shows its panels, `intents` and `actions` carry out
//! what those ask for, `keys` hears the keyboard, and `filing` saves, undoes and quits. `attached` puts it on a program in
//! another process.

mod actions;
mod attached;
mod filing;
mod intents;
mod keys;
mod layout;
mod link;

use egui::Context;

pub use self::{
    attached::{AttachedEditor, Program},
    filing::Subject,
};
use self::{filing::Filing, link::Link};
use crate::{
    Action, Focus, Id, Intent, Notices, Project, Sheet,
    document::FileKind,
    drafts::FileId,
    link::{Request, Snapshot},
    panels::{agents::AgentPanel, dock::Dock, live, picker::Picker},
    theme,
    timeline::{Scrubber, TimelinePanel},
    watch::Watch,
    widgets::PanelLayout,
};

/// Seconds between looks at the files, and between recovery copies.
const POLL_INTERVAL: f64 = 0.2;

/// What a program that lays the editor out by itself may have to answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The user has asked why, so the canvas should be in sight.
    AskedWhy,
    /// A breakpoint's node is on the canvas, which should be in sight.
    Stopped,
    /// Another agent has been chosen, or none.
    Chose,
    /// Paste was chosen from a menu. Answer with egui's paste event, unless your window does so by itself.
    WantsClipboard,
    /// These drafts have come back from recovery copies. If one is a graph, it is on the canvas.
    Restored(Vec<FileId>),
}

/// The node editor and the debugger.
///
/// [`show`](Self::show) does a whole frame in the usual layout. For a layout of your own, do as it does.
#[derive(Debug, Default)]
pub struct Editor {
    /// The graph on the canvas.
    pub sheet: Sheet,
    /// What came of the last thing done.
    pub notices: Notices,
    /// Who has the keyboard.
    pub focus: Focus,
    /// How the user has resized and folded the panels.
    pub panels: PanelLayout,
    watch: Watch,
    link: Link,
    filing: Filing,
    dock: Dock,
    agents: AgentPanel,
    timeline: TimelinePanel,
    picker: Option<Picker>,
    /// What has been asked for on this frame, until it is [carried out](Self::carry_out).
    pub intents: Vec<Intent>,
    events: Vec<Event>,
    next_poll: f64,
    has_theme: bool,
}

impl Editor {
    /// Shows the editor for one frame: the canvas at the right, and the agents and the timeline at the foot.
    /// What is left of the window is for your world. Gives the requests for the program to carry out.
    ///
    /// On its first frame it [installs its theme](theme::install). It holds up the closing of the window while there
    /// are unsaved edits to ask about.
    pub fn show(&mut self, context: &Context, project: &mut dyn Project, snapshot: Snapshot) -> Vec<Request> {
        self.show_beside(context, project, snapshot, Self::world_side);
        self.events.clear();
        self.take_requests(project)
    }

    /// A whole frame, in which `rest` fills what the canvas leaves. That is told whether keys are heard.
    fn show_beside(
        &mut self,
        context: &Context,
        project: &mut dyn Project,
        snapshot: Snapshot,
        rest: impl FnOnce(&mut Self, &Context, &dyn Project, bool),
    ) {
        if !std::mem::replace(&mut self.has_theme, true) {
            theme::install(context);
        }
        self.begin_frame(context, project, true);
        self.receive(project, snapshot);
        self.find_a_graph(project);
        if context.input(|input| input.viewport().close_requested()) && !self.has_quit() {
            self.ask_to_quit(project);
            if !self.has_quit() {
                context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            }
        }
        let hears_keys = !self.has_dialog(project);
        if hears_keys && self.shortcuts(context, project, |_| true) {
            self.escape(context, || false);
        }
        self.canvas_side(context, project);
        rest(self, context, project, hears_keys);
        self.carry_out(context, project);
        self.dialogs(context, project);
        self.end_frame(context, project);
        if self.has_quit() {
            context.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        context.request_repaint();
    }

    /// Call first on each frame. `is_open` says whether any of the editor is in sight. Gives whether it has
    /// looked at the files.
    pub fn begin_frame(&mut self, context: &Context, project: &mut dyn Project, is_open: bool) -> bool {
        let (now, seconds) = context.input(|input| (input.time, input.stable_dt.min(0.1)));
        let polls = now >= self.next_poll;
        if polls {
            self.next_poll = now + POLL_INTERVAL;
            project.poll();
        }
        self.set_open(is_open);
        self.settle(project);
        self.focus.begin_frame(context);
        self.notices.age(if is_open { seconds } else { 0.0 }, project.store().revision());
        self.filing.begin_frame(context);
        polls
    }

    /// Call last on each frame.
    pub fn end_frame(&mut self, context: &Context, project: &mut dyn Project) {
        self.settle(project);
        self.notices.stamp(context.cumulative_pass_nr(), project.store().revision());
        self.focus.end_frame(context);
        self.link.end_frame();
        self.link.expressions = live::take_expressions(context);
        if !context.is_context_menu_open() {
            self.sheet.menu_target = None;
        }
    }

    /// Whether keys are the editor's, and must not reach your world. Plain keys go to whichever was clicked last.
    pub fn wants_keyboard(&self, project: &dyn Project) -> bool {
        self.focus.is_typing() || self.has_dialog(project) || (self.link.is_open && self.focus.has_keyboard)
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The chosen agent.
    pub fn chosen(&self) -> Option<&Id> {
        self.watch.agent.as_ref()
    }

    /// Watches an agent, and shows its tree. With `None`, nodes show how many agents are in them.
    pub fn choose(&mut self, agent: Option<Id>) {
        self.watch.awaits_tree = agent.is_some();
        self.watch.agent = agent;
        self.events.push(Event::Chose);
    }

    /// Shows the graph of this full name, or says why not.
    pub fn open(&mut self, project: &mut dyn Project, name: &str) {
        self.watch.awaits_tree = false;
        self.notices.accept(self.sheet.open(project, name));
    }

    /// Closes the palette, and stops waiting for a point.
    pub fn put_tools_down(&mut self) {
        self.picker = None;
        self.sheet.picking = None;
    }

    /// Call when the program has begun another run.
    pub fn enter_run(&mut self) {
        self.timeline.enter_run();
        self.watch.key = None;
    }

    /// The track of the timeline.
    pub fn scrubber(&self) -> &Scrubber {
        &self.timeline.scrubber
    }

    /// Fills an empty canvas: with the first agent's tree, or else any.
    fn find_a_graph(&mut self, project: &mut dyn Project) {
        let snapshot = &self.link.snapshot;
        if !self.sheet.name.is_empty() || self.watch.awaits_tree {
            return;
        }
        if let Some(first) = snapshot.roster.as_ref().and_then(|roster| roster.best.clone()) {
            // One whose tree is not in the project would be chosen on every frame.
            if self.watch.agent.is_none() {
                self.choose(Some(first));
            }
        } else if snapshot.agent_count == 0 {
            let kind = FileKind::Tree;
            match project.catalogue(kind).into_keys().next() {
                Some(name) => self.open(project, &name),
                None => self.intents.push(Intent::Perform(Action::New)),
            }
        }
    }
}
