//! The game's editor: the node editor of `glassmind-editor` and the level's tabs, side by side over one workspace.
//!
//! `tabs` lays them out. `link` serves the node editor from the game, with `circuits` for what only a level can
//! say. `reload` keeps the world in step with the level, `casting` and `sharing` change who runs which graph,
//! `runs` files and ghosts whole runs, and `world_view` is the editor's part in the view of the world. `puzzle`
//! takes the place of the tabs while a puzzle is played.

mod casting;
mod circuits;
mod link;
mod puzzle;
mod reload;
mod runs;
mod sharing;
mod side;
mod tabs;
mod world_view;

use std::path::PathBuf;

use egui::{Context, Key, Modifiers, Vec2};
use glassmind_editor::{
    Action, Deferred, Editor as NodeEditor, Intent, kinds::full_name, widgets::PanelLayout,
};

pub(crate) use self::puzzle::{PuzzleStatus, Solution, Standing};
use self::{
    circuits::Bench,
    puzzle::Attempt,
    reload::Reload,
    runs::Runs,
    sharing::Sharing,
    tabs::{Move, Tab, Tabs},
};
use crate::{
    debug_draw::Layers,
    document::FileKind,
    id::Id,
    level_editor::DebugLines,
    link::Inspector,
    particles::Emitters,
    playback::Playback,
    profile::{self, Component},
    project::{Origin, Project},
    ui::controls::{Bindings, Device, Labels, hotkeys},
    workspace::Workspace,
    world::{Agent, AgentTrace, Body, World, format::DEFAULT_TREE, guide::Control},
};

/// What the editor asks of the window.
#[derive(Debug, PartialEq)]
pub(crate) enum Event {
    /// Esc was the editor's on this frame, and so does not open the menu.
    UsedEscape,
    /// The playback has become another, so drop what was kept of the last.
    NewWorld,
    /// The editor has gone to another level, or has renamed this one. See [`Editor::level`].
    NewLevel,
    /// A save has moved the level's file from the first to the second.
    LevelMoved([Origin; 2]),
    /// Send a paste event, as egui cannot read the clipboard itself.
    Paste,
    /// Show a web page's list of saved files.
    ShowFiles,
    /// Open the game's menu.
    Menu,
    QuickSave,
    QuickLoad,
    /// Play a lost level again.
    Retry,
    /// Play this emitter once.
    TryEmitter(String),
    /// The user has dragged the floor by so many screen points.
    Pan(Vec2),
    ShowWholeLevel,
    /// The player has changed a puzzle's graphs to these.
    SolutionChanged(Solution),
    /// It has been solved, with no more edits than before. If this `is_first`, any earlier solution is of another version of it.
    Solved {
        solution: Solution,
        edits: usize,
        is_first: bool,
    },
    /// Another program has changed it, so it is to be opened again.
    PuzzleFileChanged,
}

pub(crate) struct Editor {
    pub is_open: bool,
    workspace: Workspace,
    nodes: NodeEditor,
    /// The game's side of the node editor's link.
    inspector: Inspector,
    bench: Bench,
    tabs: Tabs,
    reload: Reload,
    pub runs: Runs,
    sharing: Sharing,
    attempt: Option<Attempt>,
    deferred: Deferred<Move>,
    events: Vec<Event>,
    /// Whether the camera follows the chosen agent, which it does until the player moves.
    is_following: bool,
    /// Whether the graph on the canvas is left over from another level.
    is_view_stale: bool,
    /// How many agents the level's `scatter` is to place, if not as many as its file says.
    pub scattered: Option<usize>,
}

impl Editor {
    /// `home` is the folder for recovery copies.
    pub fn new(project: Project, home: Option<PathBuf>) -> Self {
        let _scope = profile::scope(Component::Editor);
        let mut workspace = Workspace::new(project, home.as_deref());
        Self {
            is_open: false,
            tabs: Tabs::new(&mut workspace),
            workspace,
            nodes: NodeEditor::default(),
            inspector: Inspector::default(),
            bench: Bench::default(),
            reload: Reload::default(),
            runs: Runs::default(),
            sharing: Sharing::default(),
            attempt: None,
            deferred: Deferred::default(),
            events: Vec::new(),
            is_following: false,
            is_view_stale: false,
            scattered: None,
        }
    }

    /// A project as it would be with every draft saved. Levels are opened from that, so that edits carry over.
    pub fn with_drafts(&self, project: &Project) -> Project {
        project.with_overlay(self.workspace.store.overlay(|_| true))
    }

    /// What the game should play, unsaved edits included.
    pub fn project(&self) -> &Project {
        &self.workspace.project
    }

    pub fn emitters(&self) -> &Emitters {
        self.tabs.particles.emitters()
    }

    /// The debug lines to draw now.
    pub fn debug_layers(&self) -> Layers {
        self.tabs.graphics.shown()
    }

    /// The agent that they are limited to.
    pub fn debug_focus(&self) -> Option<&Id> {
        self.nodes.chosen().filter(|_| self.tabs.graphics.is_for_the_chosen)
    }

    /// How the user has resized and folded the panels.
    pub fn panel_layout(&mut self) -> &mut PanelLayout {
        &mut self.nodes.panels
    }

    pub fn debug_lines(&mut self) -> &mut DebugLines {
        &mut self.tabs.graphics
    }

    /// Whether the player's actions may use the pointer in the world beside it.
    pub fn shares_the_pointer(&self) -> bool {
        self.is_open
            && self.tabs.open == Tab::NodeGraph
            && self.nodes.sheet.picking.is_none()
            && !self.has_dialog()
    }

    /// Whether keys are the editor's, and must not move the player.
    pub fn wants_keyboard(&self) -> bool {
        self.nodes.wants_keyboard(&self.workspace) || self.has_dialog()
    }

    /// Whether even keys that are nothing to the editor must be left alone.
    pub fn is_taking_text(&self) -> bool {
        self.nodes.focus.is_typing() || self.nodes.focus.was_typing() || self.has_dialog()
    }

    #[cfg(target_arch = "wasm32")]
    pub fn is_typing(&self) -> bool {
        self.nodes.focus.is_typing() || self.nodes.focus.was_typing()
    }

    /// Whether a question waits for an answer. That stops the game.
    pub fn has_dialog(&self) -> bool {
        self.nodes.has_dialog(&self.workspace) || self.tabs.naming.is_some()
    }

    /// The editor agrees at once unless there are unsaved edits. See [`Self::has_quit`].
    pub fn ask_to_quit(&mut self) {
        self.tabs.naming = None;
        self.nodes.ask_to_quit(&mut self.workspace);
    }

    pub fn is_asking_to_quit(&self) -> bool {
        self.nodes.is_asking_to_quit()
    }

    pub fn has_quit(&self) -> bool {
        self.nodes.has_quit()
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn has_unsaved_edits(&self) -> bool {
        self.workspace.store.unsaved().next().is_some()
    }

    fn chosen<'a>(&self, world: &'a World) -> Option<&'a Agent> {
        self.inspector.chosen(world).map(|index| &world.agents[index])
    }

    /// The body that the camera should follow in place of the player.
    pub fn followed<'a>(&self, world: &'a World) -> Option<&'a Body> {
        let is_followed = self.is_open && !self.tabs.open.is_slim() && self.is_following;
        self.chosen(world).filter(|_| is_followed).map(|agent| world.body_of(agent))
    }

    /// Whether the next step should trace this agent.
    pub fn watches(&self, index: usize) -> bool {
        self.inspector.watches(index)
    }

    /// Takes in a step's traces. At a breakpoint it pauses the game.
    pub fn observe(&mut self, traces: &[AgentTrace], playback: &mut Playback) {
        // In the past it is the recording that moves the player, which does not take the camera.
        let is_still =
            playback.world.player.as_ref().is_none_or(|player| player.direction == crate::Point::ZERO);
        self.is_following &= is_still || playback.is_past();
        self.inspector.observe(playback, traces);
    }

    /// Shows the editor's panels, leaving the rest of the window to the world. With `is_covered`, a menu has
    /// the keys. Gives what it has asked of the window since the last frame.
    pub fn show(&mut self, context: &Context, playback: &mut Playback, is_covered: bool) -> Vec<Event> {
        let _scope = profile::scope(Component::Editor);
        let polls = self.nodes.begin_frame(context, &mut self.workspace, self.is_open);
        self.tabs.particles.follow(&mut self.workspace, polls);
        self.deferred.leave_field(context);
        if self.nodes.focus.is_typing() || self.has_dialog() {
            self.events.push(Event::UsedEscape);
        }
        let hears_keys = !is_covered && !self.has_dialog();
        let (was_open, device) = (self.is_open, Labels::of(context).device);
        // A gamepad cannot point at an agent, so it is shown the nearest.
        self.is_view_stale |= !was_open && device == Device::Gamepad;
        let toggles = hears_keys && self.hear_own_keys(context, playback);
        self.exchange(playback);

        if self.is_open {
            self.nodes.focus.has_keyboard |= context.input(|input| input.pointer.any_pressed());
            // With nobody to steer, there is no hold on the keyboard for Esc to back out of.
            if self.attempt.is_some() && playback.world.player.is_none() {
                self.nodes.focus.has_keyboard = !self.nodes.sheet.canvas.selection.is_empty();
            }
            if hears_keys {
                self.shortcuts(context);
            }
            match self.attempt {
                Some(_) => self.puzzle_panels(context, playback, hears_keys),
                None => self.panels(context, playback, hears_keys),
            }
        }
        if !self.is_drawing() {
            self.timeline(context, playback, hears_keys);
        }
        self.carry_out(context, playback);
        self.dialogs(context, playback);
        // Outside the editor, only a keyboard can end a pause.
        if was_open && !self.is_open && device != Device::Keyboard {
            playback.clock.paused = false;
        }
        if !self.is_open || self.tabs.open != Tab::Tools {
            self.tabs.tools.leave();
        }

        // Or a rename on this frame would be in the level and not yet in the world, which would start again.
        self.settle(playback);
        self.follow_level(context, playback, polls);
        self.follow_puzzle(playback);
        if toggles {
            // Tab has also walked egui's focus on.
            context.memory_mut(|memory| memory.stop_text_input());
        }
        self.nodes.end_frame(context, &mut self.workspace);
        self.serve(playback);
        self.events.dedup_by(|a, b| (&*a, &*b) == (&Event::NewWorld, &Event::NewWorld));
        std::mem::take(&mut self.events)
    }

    /// The keys that work while the editor is closed too. Gives whether it has been opened or closed.
    fn hear_own_keys(&mut self, context: &Context, playback: &mut Playback) -> bool {
        let world = &playback.world;
        // While the game takes text, the editor's key may be a letter.
        let key = Bindings::of(context)
            .key(Control::Minds)
            .filter(|&key| key == Key::Tab || world.stage.terminal().is_none());
        let toggles = !self.nodes.focus.is_typing() && key.is_some_and(|key| take_press(context, key));
        if self.attempt.is_some() {
            return toggles;
        }
        if toggles {
            self.toggle(world);
        }
        if self.is_drawing() {
            if hotkeys::PLAY_FROM_POINTER.take_press(context) {
                self.deferred.ask(Move::Play(self.tabs.level.pointer));
            } else if hotkeys::DRAW_LEVEL.take_press(context) {
                self.deferred.ask(Move::Play(None));
            }
        } else if hotkeys::DRAW_LEVEL.take_press(context) {
            if !self.is_open {
                self.toggle(world);
            }
            self.nodes.focus.has_keyboard = false;
            self.deferred.ask(Move::Show(Tab::Level));
        }
        if !self.is_open && Action::Pause.hotkey().take_press(context) {
            playback.clock.paused = !playback.clock.paused;
        }
        toggles
    }

    fn shortcuts(&mut self, context: &Context) {
        let is_on_level = self.tabs.open == Tab::Level;
        let allows = |action| match action {
            Action::Undo | Action::Redo => !(is_on_level && self.tabs.level.is_in_a_gesture()),
            Action::Pause | Action::Step => !is_on_level,
            _ => true,
        };
        if self.nodes.shortcuts(context, &mut self.workspace, allows)
            && self.nodes.escape(context, || self.tabs.back_out(&mut self.workspace))
        {
            self.events.push(Event::UsedEscape);
        }
    }

    /// Opens it on the nearest agent, with the world held still.
    pub fn open_paused(&mut self, playback: &mut Playback) {
        self.close();
        self.toggle(&playback.world);
        playback.clock.paused = true;
    }

    /// Call before it is left without frames for a while.
    pub fn set_aside(&mut self) {
        self.close();
        self.workspace.store.keep_unsaved();
    }

    /// For another level. It opens next on the nearest agent there.
    pub fn close(&mut self) {
        self.is_open = false;
        self.is_view_stale = true;
        self.nodes.focus.release();
        self.show_tab(Tab::NodeGraph);
    }

    fn toggle(&mut self, world: &World) {
        self.is_open = !self.is_open;
        self.nodes.focus.has_keyboard = false;
        self.nodes.put_tools_down();
        if self.is_open {
            self.find_a_graph(world);
        }
    }

    /// Opens on the canvas as it is.
    fn show_canvas(&mut self) {
        self.is_open = true;
        self.is_view_stale = false;
        self.tabs.open = Tab::NodeGraph;
    }

    /// Puts the nearest agent's tree on a canvas that is empty, or is left over from another level.
    fn find_a_graph(&mut self, world: &World) {
        let is_empty = self.nodes.sheet.name.is_empty();
        if !std::mem::take(&mut self.is_view_stale) && !is_empty {
            return;
        }
        let centre = world.player_body().map_or(world.stage.map.solid.size() / 2.0, |player| player.at);
        let is_friend = |body: &Body| {
            world.player_body().is_some_and(|player| !world.stage.rules.are_hostile(player, body))
        };
        let rank = |(agent, body): &(&Agent, &Body)| {
            let is_scenery = agent.task.tree().name().as_str() == DEFAULT_TREE || !body.traits.solid;
            (is_scenery, is_friend(body), body.at.distance(centre).to_bits())
        };
        if let Some((_, body)) = world.living_agents().min_by_key(rank) {
            self.nodes.choose(Some(body.id.clone()));
        } else if let Some(instance) = world.stage.circuits.instances.first() {
            self.nodes.open(&mut self.workspace, &full_name(FileKind::Circuit, instance.circuit().name()));
        } else if is_empty {
            self.nodes.intents.push(Intent::Perform(Action::New));
        }
    }
}

/// A held key must not flicker the panel, and Alt+Tab is not ours. Shift may be down for running.
fn take_press(context: &Context, wanted: Key) -> bool {
    let is_press = |event: &mut egui::Event| {
        matches!(*event, egui::Event::Key { key, pressed: true, repeat: false, modifiers, .. }
            if key == wanted && !modifiers.alt && modifiers.matches_logically(Modifiers::NONE))
    };
    context.input_mut(|input| input.events.extract_if(.., is_press).next().is_some())
}

#[cfg(test)]
mod tests;
