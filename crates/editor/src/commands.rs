//! Which commands can be done now, and the buttons and menu items for them.

use egui::{Button, Ui};

use crate::{Action, Intent};

/// The selected node, as far as commands care.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SelectedNode {
    /// Its place among its siblings, and how many they are.
    pub place: Option<(usize, usize)>,
    pub is_linked: bool,
    pub is_state: bool,
    pub can_be_entered: bool,
    pub stands_for_a_graph: bool,
}

/// Which commands can be done on this frame.
#[derive(Clone, Copy, Debug)]
pub struct Commands {
    /// `None` for a command that the kind of graph on the canvas does not have.
    pub(crate) label: fn(Action) -> Option<&'static str>,
    pub(crate) is_lesson: bool,
    pub(crate) has_circuits: bool,
    pub(crate) can_undo: bool,
    pub(crate) can_redo: bool,
    /// Whether what is being edited has unsaved edits.
    pub(crate) is_dirty: bool,
    pub(crate) has_graph: bool,
    pub(crate) has_selection: bool,
    pub(crate) node: Option<SelectedNode>,
    /// Whether the selected card has anything below it to show or hide.
    pub(crate) can_fold: bool,
    pub(crate) has_agent: bool,
    pub(crate) has_trail: bool,
    pub(crate) has_breakpoints: bool,
}

impl Commands {
    fn label_of(&self, action: Action) -> Option<&'static str> {
        use Action::*;
        let is_offered = match action {
            Undo | Redo | Delete | Create | InsertDecorator | Unlink | Earlier | Later => true,
            OpenState | Back | Collapse | Fit | ZoomIn | ZoomOut | Pause | Step => true,
            _ if self.is_lesson => false,
            NewCircuit => self.has_circuits,
            _ => true,
        };
        (self.label)(action).filter(|_| is_offered)
    }

    /// Whether it can be done.
    pub fn can(&self, action: Action) -> bool {
        use Action::*;
        let place = self.node.and_then(|node| node.place);
        match action {
            _ if self.label_of(action).is_none() => false,
            New | NewCircuit | Open | Save | SaveAll | Pause | Step => true,
            Undo => self.can_undo,
            Redo => self.can_redo,
            Revert => self.is_dirty,
            _ if !self.has_graph => false,
            Cut | Copy | Duplicate | Delete | SelectBranch => self.has_selection,
            InsertDecorator | MakeRoot | Extract | Breakpoint | BreakpointForAny => self.node.is_some(),
            ForceSuccess | ForceFailure | Unforce => self.has_agent && self.node.is_some(),
            Unlink => self.node.is_some_and(|node| node.is_linked),
            Earlier => place.is_some_and(|(place, _)| place > 0),
            Later => place.is_some_and(|(place, count)| place + 1 < count),
            OpenSubtree => self.node.is_some_and(|node| node.stands_for_a_graph),
            MakeInitial => self.node.is_some_and(|node| node.is_state),
            OpenState => self.node.is_some_and(|node| node.can_be_entered),
            Collapse => self.can_fold,
            Back => self.has_trail,
            ClearBreakpoints => self.has_breakpoints,
            Clear | Validate | Paste | SelectAll | Create | AddNote | Find | Tidy | Turn | Fit | ZoomIn
            | ZoomOut | Follow => true,
        }
    }

    /// Groups of commands, with a line between them.
    pub fn menu_items(&self, ui: &mut Ui, groups: &[&[Action]], out: &mut Vec<Intent>) {
        let offered =
            groups.iter().filter(|group| group.iter().any(|&action| self.label_of(action).is_some()));
        for (index, group) in offered.enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &action in *group {
                let Some(label) = self.label_of(action) else { continue };
                let button = Button::new(label).shortcut_text(action.shortcut_text(ui.ctx()));
                if ui.add_enabled(self.can(action), button).clicked() {
                    ui.close_menu();
                    out.push(Intent::Perform(action));
                }
            }
        }
    }

    /// A button for one command.
    pub fn button(&self, ui: &mut Ui, action: Action, label: &str, out: &mut Vec<Intent>) {
        let response = ui.add_enabled(self.can(action), Button::new(label));
        let name = if action == Action::Save { "Save it, and what it uses" } else { action.label() };
        if response.on_hover_text(format!("{name}  {}", action.shortcut_text(ui.ctx()))).clicked() {
            out.push(Intent::Perform(action));
        }
    }
}
