//! The editor's commands. Each has one name and one shortcut, wherever it is offered.

use egui::{Button, Context, Event, Key, KeyboardShortcut, Modifiers, Ui};

use super::{
    Editor,
    canvas::{Flow, ZOOM_STEP},
    drafts::Way,
    editing::Attachment,
    file_commands::Request,
    graph_edit,
    panels::{DockTab, Tab},
    workspace::reference_field,
};
use crate::{document::FileKind, playback::Playback};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    New,
    NewCircuit,
    Open,
    Save,
    SaveAll,
    Revert,
    Clear,
    Validate,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    SelectBranch,
    Create,
    AddNote,
    InsertDecorator,
    Unlink,
    MakeRoot,
    Earlier,
    Later,
    Extract,
    OpenSubtree,
    Back,
    Collapse,
    Find,
    Tidy,
    Turn,
    Fit,
    ZoomIn,
    ZoomOut,
    Pause,
    Step,
    Breakpoint,
    BreakpointForAny,
    ClearBreakpoints,
    ForceSuccess,
    ForceFailure,
    Unforce,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

/// An action's first entry is the one that menus show. Cut, copy and paste arrive as clipboard events, not keys.
const SHORTCUTS: &[(Modifiers, Key, Action)] = &[
    // A browser keeps Ctrl+T for itself.
    (if cfg!(target_arch = "wasm32") { Modifiers::ALT } else { CTRL }, Key::T, Action::New),
    (CTRL, Key::O, Action::Open),
    (CTRL, Key::S, Action::Save),
    (CTRL_SHIFT, Key::S, Action::SaveAll),
    (PLAIN, Key::F7, Action::Validate),
    (CTRL, Key::Z, Action::Undo),
    (CTRL_SHIFT, Key::Z, Action::Redo),
    (CTRL, Key::Y, Action::Redo),
    (CTRL, Key::X, Action::Cut),
    (CTRL, Key::C, Action::Copy),
    (CTRL, Key::V, Action::Paste),
    (CTRL, Key::D, Action::Duplicate),
    (PLAIN, Key::Delete, Action::Delete),
    (PLAIN, Key::Backspace, Action::Delete),
    (CTRL, Key::A, Action::SelectAll),
    (PLAIN, Key::B, Action::SelectBranch),
    (PLAIN, Key::Space, Action::Create),
    (PLAIN, Key::N, Action::AddNote),
    (PLAIN, Key::I, Action::InsertDecorator),
    (PLAIN, Key::U, Action::Unlink),
    (PLAIN, Key::PageUp, Action::Earlier),
    (PLAIN, Key::PageDown, Action::Later),
    (CTRL, Key::E, Action::Extract),
    (PLAIN, Key::O, Action::OpenSubtree),
    (Modifiers::ALT, Key::ArrowLeft, Action::Back),
    (PLAIN, Key::H, Action::Collapse),
    (CTRL, Key::F, Action::Find),
    (PLAIN, Key::T, Action::Tidy),
    (PLAIN, Key::F, Action::Fit),
    (PLAIN, Key::Equals, Action::ZoomIn),
    (PLAIN, Key::Minus, Action::ZoomOut),
    (PLAIN, Key::F5, Action::Pause),
    (PLAIN, Key::F10, Action::Step),
    (PLAIN, Key::F9, Action::Breakpoint),
    (Modifiers::SHIFT, Key::F9, Action::BreakpointForAny),
];

impl Action {
    pub fn label(self) -> &'static str {
        match self {
            Self::New => "New",
            Self::NewCircuit => "New circuit",
            Self::Open => "Open Graph",
            Self::Save => "Save Graph",
            Self::SaveAll => "Save all",
            Self::Revert => "Revert to saved",
            Self::Clear => "Clear Graph",
            Self::Validate => "Validate",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Delete => "Delete",
            Self::SelectAll => "Select all",
            Self::SelectBranch => "Select branch",
            Self::Create => "Create…",
            Self::AddNote => "Add note",
            Self::InsertDecorator => "Insert above…",
            Self::Unlink => "Unlink from parent",
            Self::MakeRoot => "Make root",
            Self::Earlier => "Run earlier",
            Self::Later => "Run later",
            Self::Extract => "Extract subtree",
            Self::OpenSubtree => "Open subtree",
            Self::Back => "Back",
            Self::Collapse => "Collapse or expand",
            Self::Find => "Find…",
            Self::Tidy => "Tidy",
            Self::Turn => "Top-down or left to right",
            Self::Fit => "Fit",
            Self::ZoomIn => "Zoom in",
            Self::ZoomOut => "Zoom out",
            Self::Pause => "Pause or resume",
            Self::Step => "Step one tick",
            Self::Breakpoint => "Breakpoint for this agent",
            Self::BreakpointForAny => "Breakpoint for any agent",
            Self::ClearBreakpoints => "Clear breakpoints",
            Self::ForceSuccess => "Force success",
            Self::ForceFailure => "Force failure",
            Self::Unforce => "Stop forcing",
        }
    }

    /// Circuits have no order, no root and no agents.
    fn is_for_trees_alone(self) -> bool {
        use Action::*;
        let shapes = [InsertDecorator, MakeRoot, Earlier, Later, Extract, Collapse, Turn];
        let debugs = [Breakpoint, BreakpointForAny, ForceSuccess, ForceFailure, Unforce];
        shapes.contains(&self) || debugs.contains(&self)
    }

    fn label_in_circuit(self) -> &'static str {
        match self {
            Self::Unlink => "Disconnect",
            Self::OpenSubtree => "Open circuit",
            Self::SelectBranch => "Select all that it feeds",
            other => other.label(),
        }
    }

    pub fn shortcut_text(self, context: &Context) -> String {
        let shortcut = SHORTCUTS.iter().find(|(.., action)| *action == self);
        shortcut.map_or(String::new(), |&(modifiers, key, _)| {
            context.format_shortcut(&KeyboardShortcut::new(modifiers, key))
        })
    }
}

impl Editor {
    /// Plain keys need the editor to have the keyboard. The rest are no keys of the game's, and always work.
    pub(super) fn shortcuts(&mut self, context: &Context, playback: &mut Playback) {
        for event in context.input(|input| input.events.clone()) {
            let is_free = !self.is_typing && self.picker.is_none();
            let action = match event {
                Event::Copy if is_free => Action::Copy,
                Event::Cut if is_free => Action::Cut,
                Event::Paste(text) if is_free && self.tab == Tab::NodeGraph => {
                    self.paste(&text);
                    continue;
                }
                Event::Key { key: Key::Escape, pressed: true, .. } if is_free => {
                    self.escape(context);
                    continue;
                }
                Event::Key { key, pressed: true, modifiers, .. } => {
                    let Some(&(.., action)) = SHORTCUTS
                        .iter()
                        .find(|(wanted, known, _)| *known == key && modifiers.matches_exact(*wanted))
                    else {
                        continue;
                    };
                    let is_function_key = matches!(key, Key::F5 | Key::F7 | Key::F9 | Key::F10);
                    if !(is_function_key
                        || matches!(action, Action::Save | Action::SaveAll)
                        || (is_free && (modifiers.command || action == Action::New || self.has_keyboard)))
                    {
                        continue;
                    }
                    action
                }
                _ => continue,
            };
            let is_on_its_tab = match action {
                Action::Save | Action::SaveAll => true,
                Action::Undo | Action::Redo => self.tab != Tab::Level || !self.level.is_in_a_gesture(),
                Action::Pause | Action::Step => self.tab != Tab::Level,
                _ => self.tab == Tab::NodeGraph,
            };
            if is_on_its_tab && self.can(action, playback) {
                self.perform(action, context, playback);
            }
        }
    }

    /// Backs out of one thing. With nothing left to back out of, the keyboard returns to the game.
    fn escape(&mut self, context: &Context) {
        let has_popup = context.is_context_menu_open() || context.memory(|memory| memory.any_popup_open());
        let is_busy = self.picking.take().is_some()
            || self.view.canvas.is_busy()
            || has_popup
            || (self.tab == Tab::Tools
                && self.workspace.level_mut().is_some_and(|mut draft| self.tools.back_out(&mut draft)))
            || (self.tab == Tab::Level
                && self.workspace.level_mut().is_some_and(|mut draft| self.level.back_out(&mut draft)));
        self.used_escape = is_busy || self.has_keyboard;
        if !is_busy && self.has_keyboard {
            self.has_keyboard =
                self.tab == Tab::NodeGraph && !std::mem::take(&mut self.view.canvas.selection).is_empty();
        }
    }

    /// Groups of actions, with a line between them.
    pub(super) fn menu_items(&mut self, ui: &mut Ui, groups: &[&[Action]], playback: &mut Playback) {
        let is_circuit = self.shows_circuit();
        let fits = |action: &&Action| !(is_circuit && action.is_for_trees_alone());
        for (index, group) in
            groups.iter().filter(|group| group.iter().any(|action| fits(&action))).enumerate()
        {
            if index > 0 {
                ui.separator();
            }
            for &action in group.iter().filter(fits) {
                self.menu_item(ui, action, playback);
            }
        }
    }

    fn menu_item(&mut self, ui: &mut Ui, action: Action, playback: &mut Playback) {
        let label = if self.shows_circuit() { action.label_in_circuit() } else { action.label() };
        let button = Button::new(label).shortcut_text(action.shortcut_text(ui.ctx()));
        if ui.add_enabled(self.can(action, playback), button).clicked() {
            ui.close_menu();
            self.perform(action, ui.ctx(), playback);
        }
    }

    pub(super) fn action_button(
        &mut self,
        ui: &mut Ui,
        action: Action,
        label: &str,
        playback: &mut Playback,
    ) {
        let response = ui.add_enabled(self.can(action, playback), Button::new(label));
        let name = if action == Action::Save { "Save it, and what it uses" } else { action.label() };
        if response.on_hover_text(format!("{name}  {}", action.shortcut_text(ui.ctx()))).clicked() {
            self.perform(action, ui.ctx(), playback);
        }
    }

    pub(super) fn can(&self, action: Action, playback: &Playback) -> bool {
        match action {
            Action::New | Action::NewCircuit | Action::Open | Action::Save | Action::SaveAll => return true,
            Action::Pause | Action::Step => return true,
            Action::Undo => return self.can_step_history(Way::Undo),
            Action::Redo => return self.can_step_history(Way::Redo),
            Action::Revert => return self.is_subject_dirty(),
            _ => {}
        }
        let Some(draft) = self.draft() else { return false };
        let node = || graph_edit::find(draft.tree(), &self.selected()?);
        let place = || graph_edit::parent_of(draft.tree(), &self.selected()?);
        let has_agent = self.live.chosen(&playback.world).is_some();
        match action {
            _ if self.shows_circuit() && action.is_for_trees_alone() => false,
            Action::Unlink if self.shows_circuit() => node().is_some(),
            Action::Cut | Action::Copy | Action::Duplicate | Action::Delete | Action::SelectBranch => {
                !self.view.canvas.selection.is_empty()
            }
            Action::InsertDecorator
            | Action::MakeRoot
            | Action::Extract
            | Action::Breakpoint
            | Action::BreakpointForAny => node().is_some(),
            Action::ForceSuccess | Action::ForceFailure | Action::Unforce => has_agent && node().is_some(),
            Action::Unlink => place().is_some(),
            Action::Earlier => place().is_some_and(|(_, place)| place > 0),
            Action::Later => {
                place().is_some_and(|(parent, place)| place + 1 < parent.items_of("children").len())
            }
            Action::OpenSubtree => {
                node().is_some_and(|node| node.get(reference_field(self.kind())).is_some())
            }
            Action::Collapse => node().is_some_and(|node| graph_edit::children(node).next().is_some()),
            Action::Back => !self.trail.is_empty(),
            Action::ClearBreakpoints => !self.live.breakpoints.is_empty(),
            _ => true,
        }
    }

    pub(super) fn perform(&mut self, action: Action, context: &Context, playback: &mut Playback) {
        let node = self.selected().unwrap_or_default();
        let is_circuit = self.shows_circuit();
        let canvas = &mut self.view.canvas;
        match action {
            Action::New => self.new_graph(FileKind::Tree),
            Action::NewCircuit => self.new_graph(FileKind::Circuit),
            Action::Open => self.pick_tree(),
            Action::Save => self.request(Request::Save),
            Action::SaveAll => self.request(Request::SaveAll),
            Action::Revert => self.revert(playback),
            Action::Clear => {
                self.edit_surely(graph_edit::clear);
                self.tell(format!("Cleared. {} brings it back.", Action::Undo.shortcut_text(context)));
            }
            Action::Validate => {
                self.dock = DockTab::Problems;
                let count = self.draft().map_or(0, |draft| draft.findings.len());
                self.tell(if count == 0 {
                    format!("{} is valid.", self.current)
                } else {
                    format!("Problems: {count}. Click one to go to it.")
                });
            }
            Action::Undo => self.step_history(Way::Undo, playback),
            Action::Redo => self.step_history(Way::Redo, playback),
            Action::Copy | Action::Cut => {
                if let Some(text) = self.copied() {
                    context.copy_text(text);
                }
                if action == Action::Cut {
                    self.delete();
                }
            }
            Action::Paste => self.wants_clipboard = true,
            Action::Duplicate => self.duplicate(),
            Action::Delete => self.delete(),
            Action::SelectAll => {
                canvas.selection = self.view.graph.cards.iter().map(|card| card.id.clone()).collect()
            }
            Action::SelectBranch => {
                let graph = &self.view.graph;
                let below: Vec<_> = canvas
                    .selection
                    .iter()
                    .filter_map(|id| graph.index_of(id))
                    .flat_map(|card| graph.downstream(card))
                    .collect();
                canvas.selection.extend(below.into_iter().map(|card| graph.cards[card].id.clone()));
            }
            Action::Create => self.pick_node_type(Attachment::Alone, self.creation_point()),
            Action::AddNote => self.add_note(),
            Action::InsertDecorator => self.pick_node_type(Attachment::Above(node), self.creation_point()),
            Action::Unlink if is_circuit => {
                self.rearrange(|circuit| {
                    graph_edit::wires::cut_from(circuit, |id| id == node);
                    Ok(())
                });
            }
            Action::Unlink => _ = self.rearrange(|tree| graph_edit::unlink(tree, &node)),
            Action::MakeRoot => _ = self.rearrange(|tree| graph_edit::make_root(tree, &node)),
            Action::Earlier | Action::Later => {
                self.edit(|tree| {
                    let place = graph_edit::parent_of(tree, &node).map_or(0, |(_, place)| place);
                    graph_edit::reorder(
                        tree,
                        &node,
                        if action == Action::Later { place + 1 } else { place.saturating_sub(1) },
                    )
                });
            }
            Action::Extract => self.extract(&node),
            Action::OpenSubtree => self.open_subtree(&node, &playback.world),
            Action::Back => {
                if let Some(name) = self.trail.pop() {
                    self.open(&name);
                }
            }
            Action::Collapse => {
                _ = self.edit(|tree| {
                    graph_edit::set_collapsed(
                        tree,
                        &node,
                        !graph_edit::collapsed(tree).contains(node.as_str()),
                    )
                })
            }
            Action::Find => self.pick_node(),
            Action::Tidy => {
                canvas.keeps_fitting = true;
                self.edit_surely(graph_edit::tidy);
            }
            Action::Turn => {
                canvas.keeps_fitting = true;
                let flow = if self.view.graph.flow == Flow::Down { Flow::Right } else { Flow::Down };
                self.edit_surely(|tree| graph_edit::set_flow(tree, flow));
            }
            Action::Fit => canvas.keeps_fitting = true,
            Action::ZoomIn => canvas.zoom_by(ZOOM_STEP, canvas.area.center()),
            Action::ZoomOut => canvas.zoom_by(1.0 / ZOOM_STEP, canvas.area.center()),
            Action::Pause => {
                playback.paused = !playback.paused;
                self.notice = None;
            }
            Action::Step => playback.step_once(),
            Action::Breakpoint | Action::BreakpointForAny => {
                let agent = self.live.chosen_id().filter(|_| action == Action::Breakpoint).cloned();
                let key = (self.current.clone(), node);
                if self.live.breakpoints.remove(&key) != Some(agent.clone()) {
                    self.live.breakpoints.insert(key, agent);
                }
            }
            Action::ClearBreakpoints => self.live.breakpoints.clear(),
            Action::ForceSuccess | Action::ForceFailure => {
                self.force(&node, Some(action == Action::ForceSuccess), playback)
            }
            Action::Unforce => self.force(&node, None, playback),
        }
        self.refresh_graph();
    }
}
