//! What a panel may look at, and where a program can add to the panels.

use egui::Ui;

use crate::{
    Commands, Project, Sheet,
    kinds::{GraphKind, Runner},
    link::{AgentState, CircuitState, Snapshot},
    project::{Lesson, OpenGraph},
    watch::Watch,
};

/// All that a panel reads. It changes none of it, and asks through [`Intent`](crate::Intent)s.
#[derive(Clone, Copy)]
pub(crate) struct PanelContext<'a> {
    pub project: &'a dyn Project,
    pub sheet: &'a Sheet,
    pub snapshot: &'a Snapshot,
    pub watch: &'a Watch,
    pub commands: &'a Commands,
}

impl<'a> PanelContext<'a> {
    pub fn kind(self) -> &'static dyn GraphKind {
        self.sheet.kind()
    }

    pub fn is_run_by_agents(self) -> bool {
        self.kind().traits().runner == Runner::Agents
    }

    pub fn lesson(self) -> Option<&'a dyn Lesson> {
        self.project.graphs().lesson()
    }

    pub fn draft(self) -> Option<&'a OpenGraph> {
        self.sheet.draft(self.project)
    }

    /// The snapshot, unless it is still about the graph before this one.
    pub fn live(self) -> Option<&'a Snapshot> {
        Some(self.snapshot).filter(|snapshot| snapshot.graph == self.sheet.name)
    }

    pub fn agent(self) -> Option<&'a AgentState> {
        self.snapshot.agent.as_ref().filter(|agent| self.watch.agent.as_ref() == Some(&agent.id))
    }

    pub fn circuit(self) -> Option<&'a CircuitState> {
        self.live()?.circuit.as_ref()
    }
}

/// A place in the editor where a program can put widgets of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// At the end of the Graph menu.
    GraphMenu,
    /// A banner at the foot of the canvas.
    CanvasFoot,
    /// The timeline's Run menu.
    RunMenu,
    /// The first line of the banner that says where in time this is.
    HistoryNews,
    /// Among that banner's buttons.
    HistoryButtons,
    /// After them, while the editor is closed: how to open it.
    HistoryHint,
}

/// A program's additions to the editor. `()` has none.
pub trait Plugin {
    /// Whether it has anything for this place now.
    fn fills(&self, slot: Slot) -> bool;

    /// Shows that.
    fn show(&mut self, slot: Slot, ui: &mut Ui);
}

impl Plugin for () {
    fn fills(&self, _: Slot) -> bool {
        false
    }

    fn show(&mut self, _: Slot, _: &mut Ui) {}
}
