//! The editor, in egui alone.
//!
//! `drafts` is the store of every edited file, `workspace` adds what the game's files mean, and `references` finds
//! where they name each other. `graph_edit` changes a graph, `canvas` draws any, `tree_graph` turns a tree into
//! one, `circuit` does so for circuits, `live` follows the running agents, and `panels` is everything around the
//! canvas. `particles`, `tools`, `graphics` and `level` are tabs of their own, and `reload` keeps the world in step
//! with the level.

mod action;
pub mod bindings;
mod canvas;
mod casting;
mod circuit;
mod drafts;
mod editing;
mod file_commands;
mod graph_canvas;
mod graph_edit;
mod graphics;
mod level;
mod live;
mod panels;
mod particles;
mod references;
mod reload;
mod rewind;
pub mod theme;
mod tools;
mod tree_graph;
mod workspace;
mod world_view;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use egui::{Context, Key, Modifiers, Ui};

use self::{
    bindings::Bindings,
    canvas::{Canvas, Graph},
    circuit::Probe,
    editing::Place,
    file_commands::Pending,
    graph_edit::Refusal,
    graphics::DebugLines,
    level::LevelTab,
    live::Live,
    panels::{DockTab, Notice, Picker, Question, Quitting, Sharing, Tab},
    particles::ParticleTab,
    reload::Reload,
    rewind::Rewind,
    tools::ToolsTab,
    workspace::{OpenGraph, Workspace, kind_and_name},
};
pub(crate) use self::{workspace::finish_interrupted_saves, world_view::Projection};
use crate::{
    document::{Document, FileKind, Json},
    id::Id,
    playback::Playback,
    profile::{self, Component},
    project::Project,
    world::{AgentTrace, Body, World, guide::Control},
};

/// Seconds between looks at the files, and between recovery copies.
const POLL_INTERVAL: f64 = 0.2;

pub(crate) struct Editor {
    pub is_open: bool,
    /// The keyboard goes to whichever of the editor and the world was clicked last.
    has_keyboard: bool,
    /// Whether a text field had the focus on the last frame.
    is_typing: bool,
    /// The same for the frame before, whose keys may have been typed just before the field was left.
    was_typing: bool,
    tab: Tab,
    pub particles: ParticleTab,
    pub tools: ToolsTab,
    pub level: LevelTab,
    pub reload: Reload,
    pub debug_lines: DebugLines,
    pub rewind: Rewind,
    workspace: Workspace,
    /// The full name of the graph on the canvas.
    current: String,
    view: View,
    other_views: BTreeMap<String, Canvas>,
    /// The trees that were left by opening a subtree.
    trail: Vec<String>,
    live: Live,
    probe: Probe,
    /// The graph that was on the canvas before this one.
    previous: String,
    sharing: Sharing,
    pending: Option<Pending>,
    question: Option<Question>,
    /// The frame on which a button of the pointer last went down.
    pressed_on: u64,
    picker: Option<Picker>,
    /// Where the next click in the world is written, as a point.
    picking: Option<Place>,
    /// A note has just been added, and is to be typed into.
    has_new_note: bool,
    notice: Option<Notice>,
    dock: DockTab,
    shows_agents: bool,
    agent_filter: String,
    quitting: Quitting,
    /// The editor's share of the window's width.
    split: f32,
    /// Whether Esc was the editor's on this frame, and so does not open the menu.
    pub used_escape: bool,
    /// Asks the window for a paste event, as egui cannot read the clipboard itself.
    pub wants_clipboard: bool,
    /// Asks a web page for its list of saved files.
    pub wants_files: bool,
    /// Changes with each click and each move of the focus. Changes to one field within one count as one step.
    gesture: u64,
    focus: Option<egui::Id>,
    next_poll: f64,
    /// How many agents the level's `scatter` is to place, if not as many as its file says.
    pub scattered: Option<usize>,
    /// Whether the game is taking text, in which the editor's key may be a letter.
    pub is_game_typing: bool,
    /// Whether the graph on the canvas is left over from another level.
    is_view_stale: bool,
}

#[derive(Default)]
struct View {
    canvas: Canvas,
    graph: Arc<Graph>,
    /// With the workspace's count of checks, as a circuit's pins also follow from other circuits.
    built_from: Option<(Arc<Document>, u64)>,
    is_hovered: bool,
    /// What the open context menu is about.
    menu_target: graph_canvas::MenuTarget,
}

impl Editor {
    /// `home` is the folder for recovery copies.
    pub fn new(project: Project, home: Option<PathBuf>) -> Self {
        let _scope = profile::scope(Component::Editor);
        let mut workspace = Workspace::new(project, home.as_deref());
        Self {
            is_open: false,
            has_keyboard: false,
            is_typing: false,
            was_typing: false,
            tab: Tab::NodeGraph,
            particles: ParticleTab::new(&mut workspace),
            tools: ToolsTab::default(),
            level: LevelTab::default(),
            reload: Reload::default(),
            debug_lines: DebugLines::default(),
            rewind: Rewind::default(),
            workspace,
            current: String::new(),
            view: View::default(),
            other_views: BTreeMap::new(),
            trail: Vec::new(),
            live: Live::default(),
            probe: Probe::default(),
            previous: String::new(),
            sharing: Sharing::default(),
            pending: None,
            question: None,
            pressed_on: 0,
            picker: None,
            picking: None,
            has_new_note: false,
            notice: None,
            dock: DockTab::Node,
            agent_filter: String::new(),
            shows_agents: true,
            quitting: Quitting::No,
            split: 0.64,
            used_escape: false,
            wants_clipboard: false,
            wants_files: false,
            gesture: 0,
            focus: None,
            next_poll: 0.0,
            scattered: None,
            is_game_typing: false,
            is_view_stale: false,
        }
    }

    /// A project as it would be with every draft saved. Levels are opened from that, so that edits carry over.
    pub fn with_drafts(&self, project: &Project) -> Project {
        project.with_overlay(self.workspace.store.overlay(|_| true))
    }

    /// Brings the canvas and the run up to date with the drafts.
    fn settle(&mut self, playback: &mut Playback) {
        let run = self.reload.set_aside.as_mut().unwrap_or(playback);
        let renames = self.workspace.settle_names(run);
        self.reload.wants_recast |= self.workspace.settle(run);
        for renames in renames {
            self.follow_renames(&renames);
        }
        if !self.current.is_empty() && self.draft().is_none() {
            self.leave_missing_graph(&playback.world);
        }
        self.refresh_graph();
    }

    fn follow_renames(&mut self, renames: &[(String, String)]) {
        let rename =
            |name: &str| renames.iter().find(|(old, _)| old == name).map_or(name, |(_, new)| new).to_owned();
        for name in self.trail.iter_mut().chain([&mut self.current, &mut self.previous]) {
            *name = rename(name);
        }
        let breakpoints = std::mem::take(&mut self.live.breakpoints).into_iter();
        self.live.breakpoints =
            breakpoints.map(|((tree, node), agent)| ((rename(&tree), node), agent)).collect();
        let views = std::mem::take(&mut self.other_views).into_iter();
        self.other_views = views.map(|(name, canvas)| (rename(&name), canvas)).collect();
        self.probe.follow_renames(rename);
    }

    /// For when the graph on the canvas is no more, as after its extraction is undone.
    fn leave_missing_graph(&mut self, world: &World) {
        let agents = self.live.chosen(world).map(|agent| agent.task.tree().name().to_string());
        let names = [self.current.clone(), self.previous.clone()].into_iter().chain(agents);
        let notice = self.notice.take();
        match names.into_iter().find_map(|name| self.workspace.open(&name).ok()) {
            Some(name) => self.open(&name),
            None => {
                self.current.clear();
                self.view = View::default();
            }
        }
        self.trail.retain(|left| *left != self.current);
        self.notice = notice;
    }

    /// Whether keys are the editor's, and must not move the player.
    pub fn wants_keyboard(&self) -> bool {
        self.is_typing || self.has_dialog() || (self.is_open && self.has_keyboard)
    }

    /// Whether even keys that are nothing to the editor must be left alone.
    pub fn is_taking_text(&self) -> bool {
        self.is_typing || self.was_typing || self.has_dialog()
    }

    /// The body that the camera should follow in place of the player.
    pub fn followed<'a>(&self, world: &'a World) -> Option<&'a Body> {
        self.live
            .chosen(world)
            .filter(|_| self.is_open && !self.tab.is_slim() && self.live.is_followed)
            .map(|agent| world.body_of(agent))
    }

    /// Whether the next step should trace this agent.
    pub fn watches(&self, index: usize) -> bool {
        self.live.watches(index, self.is_open)
    }

    /// Takes in a step's traces. At a breakpoint it pauses the game and shows the node.
    pub fn observe(&mut self, traces: &[AgentTrace], playback: &mut Playback) {
        if let Some(stop) = self.live.observe(traces, &playback.world, playback.is_past()) {
            playback.paused = true;
            // Taking a field away in the middle of a word would turn the rest of it into shortcuts.
            if !self.is_typing && self.picker.is_none() && !self.view.canvas.is_busy() {
                self.is_open = true;
                self.tab = Tab::NodeGraph;
                self.descend(&stop.tree);
                self.reveal(&stop.node);
            }
            self.tell(format!("Breakpoint: {} started {}. F5 goes on, F10 steps.", stop.agent, stop.node));
        }
    }

    /// Shows the editor's panels, leaving the rest of the window to the world. With `is_covered`, a menu has the keys.
    pub fn show(&mut self, context: &Context, playback: &mut Playback, is_covered: bool) {
        let _scope = profile::scope(Component::Editor);
        let (now, is_pressed) = context.input(|input| (input.time, input.pointer.any_pressed()));
        let polls = now >= self.next_poll;
        if polls {
            self.next_poll = now + POLL_INTERVAL;
            self.workspace.poll_files();
        }
        self.particles.follow(&mut self.workspace, polls);
        self.settle(playback);
        if is_pressed {
            self.gesture += 1;
            self.pressed_on = context.cumulative_pass_nr();
        }
        let (seconds, revision) =
            (context.input(|input| input.stable_dt.min(0.1)), self.workspace.store.revision());
        self.notice.take_if(|notice| notice.age(if self.is_open { seconds } else { 0.0 }, revision));
        self.leave_field_for_request(context);
        self.was_typing = self.is_typing;
        self.used_escape = self.is_typing || self.has_dialog();
        let hears_keys = !is_covered && !self.has_dialog();
        let key =
            Bindings::of(context).key(Control::Minds).filter(|&key| key == Key::Tab || !self.is_game_typing);
        let toggles = hears_keys
            && !self.is_typing
            && key.is_some_and(|key| context.input_mut(|input| consume_press(&mut input.events, key)));
        if toggles {
            self.toggle(&playback.world);
        }
        if hears_keys {
            self.switch_between_drawing_and_playing(context, &playback.world);
        }
        if self.is_open {
            self.has_keyboard |= is_pressed;
            if hears_keys {
                self.shortcuts(context, playback);
            }
            self.panels(context, playback, hears_keys);
        } else if hears_keys && context.input(|input| input.key_pressed(Key::F5)) {
            playback.paused = !playback.paused;
        }
        self.grant_request(context, playback);
        if !self.is_drawing() {
            self.history(context, playback, hears_keys);
        }
        self.dialogs(context, playback);
        if !self.is_open || self.tab != Tab::Tools {
            self.tools.leave();
        }
        // Or a rename on this frame would be in the level and not yet in the world, which would start again.
        self.settle(playback);
        self.follow_level(context, playback, polls);
        self.settle(playback);

        if let Some(notice) = &mut self.notice {
            notice.stamp(context.cumulative_pass_nr(), self.workspace.store.revision());
        }

        // Tab walks egui's focus onto buttons, which Space and Enter would then press from the game.
        let is_editing_text = context.output(|output| output.ime.is_some());
        let focus = context.memory(|memory| memory.focused());
        let is_field = |id| egui::TextEdit::load_state(context, id).is_some();
        if let Some(id) =
            focus.filter(|&id| toggles || (!is_editing_text && !self.is_typing && !is_field(id)))
        {
            context.memory_mut(|memory| memory.surrender_focus(id));
        }
        self.is_typing = !toggles && focus.is_some_and(is_field);
        self.gesture += u64::from(std::mem::replace(&mut self.focus, focus) != focus);
    }

    /// For another level. It opens next on the nearest agent there.
    pub fn close(&mut self) {
        self.is_open = false;
        self.is_view_stale = true;
        self.tab = Tab::NodeGraph;
        self.has_keyboard = false;
        self.is_typing = false;
        self.picker = None;
        self.picking = None;
        self.notice = None;
    }

    fn toggle(&mut self, world: &World) {
        self.is_open = !self.is_open;
        self.has_keyboard = false;
        self.picker = None;
        self.picking = None;
        if self.is_open {
            self.find_a_graph(world);
        }
    }

    /// Puts the nearest agent's tree on a canvas that is empty, or is left over from another level.
    fn find_a_graph(&mut self, world: &World) {
        if std::mem::take(&mut self.is_view_stale) || self.current.is_empty() {
            let centre = world.player_body().map_or(world.stage.map.solid.size() / 2.0, |player| player.at);
            let is_friend = |body: &Body| {
                world.player_body().is_some_and(|player| !world.stage.rules.are_hostile(player, body))
            };
            let rank = |body: &Body| (is_friend(body), body.at.distance(centre).to_bits());
            match world.living_agents().min_by_key(|(_, body)| rank(body)) {
                Some((_, body)) => self.choose(Some(body.id.clone()), world),
                None => match world.stage.circuits.instances.first() {
                    Some(instance) => {
                        self.open(&workspace::full_name(FileKind::Circuit, instance.circuit().name()))
                    }
                    None if self.current.is_empty() => self.new_graph(FileKind::Tree),
                    None => {}
                },
            }
        }
    }

    /// Shows an agent and its tree. With `None`, nodes show how many agents are in them.
    fn choose(&mut self, id: Option<Id>, world: &World) {
        self.live.choose(id, world);
        let Some(tree) = self.live.chosen(world).map(|agent| agent.task.tree()) else { return };
        let is_shown = tree.nodes_from(&self.current).next().is_some();
        if !is_shown {
            self.trail.clear();
            self.open(&tree.name().clone());
        }
    }

    fn open(&mut self, name: &str) {
        let opened = self.workspace.open(name);
        if let Some(name) = self.accept(opened).filter(|name| *name != self.current) {
            let canvas = self.other_views.remove(&name).unwrap_or_default();
            let left = std::mem::replace(&mut self.view, View { canvas, ..View::default() });
            self.previous = std::mem::replace(&mut self.current, name);
            self.other_views.insert(self.previous.clone(), left.canvas);
            self.picker = None;
            self.picking = None;
            self.workspace.check();
            self.refresh_graph();
        }
    }

    /// Opens a graph, with a way back to this one.
    fn descend(&mut self, name: &str) {
        let left = self.current.clone();
        self.open(name);
        self.trail.extend((left != self.current && !left.is_empty()).then_some(left));
    }

    fn kind(&self) -> FileKind {
        kind_and_name(&self.current).0
    }

    fn draft(&self) -> Option<&OpenGraph> {
        self.workspace.get(&self.current)
    }

    /// The document on the canvas, held apart from the editor so that both can be used at once.
    fn document(&self) -> Option<Arc<Document>> {
        self.draft().map(|draft| draft.document.clone())
    }

    /// Makes one undoable edit to the tree on the canvas, or says why not.
    fn edit<T>(&mut self, edit: impl FnOnce(&mut Json) -> Result<T, Refusal>) -> Option<T> {
        let result = self.workspace.edit(&self.current, None, edit);
        self.refresh_graph();
        self.accept(result)
    }

    /// Whatever has just been done outdates the last notice.
    fn accept<T>(&mut self, result: Result<T, Refusal>) -> Option<T> {
        self.notice = None;
        result.map_err(|refusal| self.notice = Some(Notice::refusal(refusal))).ok()
    }

    fn tell(&mut self, text: String) {
        self.notice = Some(Notice::news(text));
    }

    fn refresh_graph(&mut self) {
        let Some(document) = self.document() else { return };
        let checks = if self.shows_circuit() { self.workspace.checks } else { 0 };
        if !self
            .view
            .built_from
            .as_ref()
            .is_some_and(|(old, then)| Arc::ptr_eq(old, &document) && *then == checks)
        {
            let graph = if self.shows_circuit() {
                circuit::graph::build(&document.root, &self.workspace)
            } else {
                tree_graph::build(&document.root, &self.workspace.project.registry)
            };
            let selection = &mut self.view.canvas.selection;
            *selection = graph.cards.iter().filter_map(|card| selection.take(&card.id)).collect();
            self.view.canvas.cancel_gesture();
            self.view.graph = Arc::new(graph);
            self.view.built_from = Some((document, checks));
        }
    }

    /// The selected node or note, if there is exactly one.
    fn selected(&self) -> Option<String> {
        let selection = &self.view.canvas.selection;
        selection.first().filter(|_| selection.len() == 1).cloned()
    }
}

/// A held key must not flicker the panel, and Alt+Tab is not ours. Shift may be down for running.
fn consume_press(events: &mut Vec<egui::Event>, wanted: Key) -> bool {
    let is_press = |event: &egui::Event| {
        matches!(event, egui::Event::Key { key, pressed: true, repeat: false, modifiers, .. }
            if *key == wanted && modifiers.matches_logically(Modifiers::NONE) && !modifiers.alt)
    };
    events.iter().position(is_press).map(|index| events.remove(index)).is_some()
}

/// A label that is cut short, with all of it on hover, where a long one would widen its panel.
fn clipped_label(ui: &mut Ui, text: impl Into<egui::WidgetText>) -> egui::Response {
    ui.add(egui::Label::new(text).truncate())
}

#[cfg(test)]
mod tests;
