//! Shows the panels. Each method is one part of the editor, so that a program can lay them out as it likes.

use egui::{Align, Align2, CentralPanel, Context, Frame, Layout, Order, Rect, SidePanel, TopBottomPanel, Ui};

use super::Editor;
use crate::{
    Commands, Plugin, Project,
    canvas::Marks,
    panel_context::PanelContext,
    panels::{FileBar, banners, dock::DockTab, graph, toolbar},
    theme,
    timeline::banner::Banner,
    widgets::{Edge, Resizable, banner, contained, padded_frame},
};

/// What the panel of agents is kept under.
const AGENTS: &str = "agents";

/// A panel's view of the editor. As a macro, it leaves the other fields free to be changed.
macro_rules! panel_context {
    ($editor:ident, $project:expr, $commands:expr) => {
        PanelContext {
            project: $project,
            sheet: &$editor.sheet,
            snapshot: &$editor.link.snapshot,
            watch: &$editor.watch,
            commands: $commands,
        }
    };
}

impl Editor {
    pub(super) fn canvas_side(&mut self, context: &Context, project: &dyn Project) {
        let width = context.screen_rect().width();
        let range = (width * 0.3..=width * 0.9).into();
        let size = Resizable { name: "editor", edge: Edge::Left, usual: width * 0.64, range };
        let panel = SidePanel::right("editor").frame(Frame::new().fill(theme::PANEL)).resizable(false);
        panel.exact_width(self.panels.size(context, size)).show(context, |ui| {
            let area = ui.max_rect();
            ui.set_clip_rect(ui.max_rect());
            TopBottomPanel::top("toolbar").frame(padded_frame()).show_inside(ui, |ui| {
                egui::menu::bar(ui, |ui| {
                    self.menus(ui, project, &mut ());
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.set_style(ui.ctx().style());
                        self.clock(ui, project);
                    });
                });
                self.file_row(ui, project);
            });
            self.canvas_and_dock(ui, project);
            self.panels.grip(ui, size, area);
        });
    }

    pub(super) fn world_side(&mut self, context: &Context, project: &dyn Project, hears_keys: bool) {
        self.agent_panel(context, project);
        self.overlays(context, project, &mut ());
        self.timeline(context, project, true, hears_keys, &mut ());
        let world = context.available_rect();
        if let Some(at) = context.input(|input| {
            input
                .pointer
                .press_origin()
                .or(input.pointer.interact_pos())
                .filter(|_| input.pointer.any_pressed())
        }) {
            let is_on_world = world.contains(at)
                && context.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background);
            self.focus.has_keyboard = !is_on_world || self.sheet.picking.is_some();
        }
        if self.sheet.picking.is_some() {
            let area = egui::Area::new("picking".into()).pivot(Align2::CENTER_BOTTOM).interactable(false);
            area.fixed_pos(world.shrink(6.0).center_bottom()).show(context, |ui| {
                ui.set_width(world.width().min(300.0));
                banner(ui, theme::GOLD, |ui| _ = ui.label("Click the point in the world. Esc cancels."));
            });
        }
        self.history_banner(context, world, project, &mut ());
    }

    /// The buttons and messages about the [subject](Self::set_subject)'s file.
    fn file_bar<'a>(&'a self, project: &'a dyn Project, commands: &'a Commands) -> FileBar<'a> {
        FileBar {
            store: project.store(),
            file: self.home(project).map(|home| home.file),
            commands,
            notices: &self.notices,
        }
    }

    /// The Graph, Edit, Nodes, View and Debug menus.
    pub fn menus(&mut self, ui: &mut Ui, project: &dyn Project, plugin: &mut dyn Plugin) {
        toolbar::menus(ui, &self.commands(project), plugin, &mut self.intents);
    }

    /// Speed, Step and Pause, for a layout that runs from right to left.
    pub fn clock(&mut self, ui: &mut Ui, project: &dyn Project) {
        toolbar::clock(ui, &self.link.snapshot, &self.commands(project), &mut self.intents);
    }

    /// The graph's name, and the commands for its file.
    pub fn file_row(&mut self, ui: &mut Ui, project: &dyn Project) {
        let (commands, mut shows_agents, mut out) =
            (self.commands(project), !self.panels.is_folded(AGENTS), Vec::new());
        let bar = self.file_bar(project, &commands);
        ui.horizontal_wrapped(|ui| toolbar::file_row(ui, &self.sheet.name, bar, &mut shows_agents, &mut out));
        self.panels.set_folded(AGENTS, !shows_agents);
        self.intents.append(&mut out);
    }

    /// Fills `ui` with the canvas, and the tabs under it.
    pub fn canvas_and_dock(&mut self, ui: &mut Ui, project: &dyn Project) {
        let commands = self.commands(project);
        let cx = panel_context!(self, project, &commands);
        self.dock.show(ui, cx, &mut self.panels, &mut self.intents);
        self.link.drawing.why = self.dock.tab == DockTab::Why;
        self.link.drawing.heat = self.dock.tab == DockTab::Heat;
        self.link.is_dragging = ui.input(|input| input.pointer.any_down());
        let before = self.sheet.canvas.area;
        CentralPanel::default().frame(Frame::NONE).show_inside(ui, |ui| self.canvas(ui, project));
        if !self.link.is_dragging {
            self.uncover_selected(before);
        }
    }

    /// For when the dock has come up over the card that it is about. The canvas lay in `before`.
    fn uncover_selected(&mut self, before: Rect) {
        let Some(index) = self.sheet.selected().and_then(|id| self.sheet.graph.index_of(id)) else { return };
        let (card, canvas) = (&self.sheet.graph.cards[index], &mut self.sheet.canvas);
        if canvas.area.bottom() < before.bottom() && before.intersects(canvas.screen_rect(card)) {
            canvas.uncover(card);
        }
    }

    /// How each card of the canvas is marked now.
    pub fn marks(&self, project: &dyn Project) -> Vec<Marks> {
        graph::marks(panel_context!(self, project, &self.commands(project)), self.dock.tab == DockTab::Heat)
    }

    fn canvas(&mut self, ui: &mut Ui, project: &dyn Project) {
        self.sheet.refresh(project);
        let marks = self.marks(project);
        let canvas = &mut self.sheet.canvas;
        let before = canvas.selection.clone();
        let (response, gesture) = canvas.show(ui, &self.sheet.graph, &marks);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Canvas"));
        if before != canvas.selection && !canvas.selection.is_empty() && !self.dock.is_asking() {
            self.dock.tab = DockTab::Node;
        }
        if response.secondary_clicked() {
            self.sheet.menu_target = Some((canvas.hovered, canvas.pointer));
        }
        self.sheet.is_hovered = response.hovered();
        let commands = self.commands(project);
        graph::answer(ui, panel_context!(self, project, &commands), &response, gesture, &mut self.intents);
    }

    /// The list of agents and the chosen one's blackboard, at the foot of what is left of the window.
    pub fn agent_panel(&mut self, context: &Context, project: &dyn Project) {
        if self.panels.is_folded(AGENTS) || self.link.snapshot.agent_count == 0 {
            return;
        }
        self.link.drawing.agents = true;
        let (commands, height) = (self.commands(project), context.screen_rect().height());
        let range = (80.0..=height * 0.7).into();
        let size = Resizable { name: AGENTS, edge: Edge::Top, usual: height * 0.37, range };
        let panel = TopBottomPanel::bottom(AGENTS).frame(padded_frame());
        panel.exact_height(self.panels.size(context, size)).show(context, |ui| {
            let cx = panel_context!(self, project, &commands);
            contained(ui, |ui| self.agents.show(ui, cx, &mut self.panels, &mut self.intents));
            self.panels.grip(ui, size, ui.clip_rect());
        });
    }

    /// The same, filling `ui`.
    pub(super) fn agents_within(&mut self, ui: &mut Ui, project: &dyn Project) {
        if self.panels.is_folded(AGENTS) || self.link.snapshot.agent_count == 0 {
            return;
        }
        self.link.drawing.agents = true;
        let commands = self.commands(project);
        let cx = panel_context!(self, project, &commands);
        contained(ui, |ui| self.agents.show(ui, cx, &mut self.panels, &mut self.intents));
    }

    /// What floats over the canvas: banners, and the palette.
    pub fn overlays(&mut self, context: &Context, project: &dyn Project, plugin: &mut dyn Plugin) {
        let (commands, mut out) = (self.commands(project), Vec::new());
        let (cx, bar) = (panel_context!(self, project, &commands), self.file_bar(project, &commands));
        self.sheet.canvas.covered = banners::show(context, cx, bar, plugin, &mut out);
        self.picker = self.picker.take().and_then(|picker| picker.show(context, &mut out));
        self.intents.append(&mut out);
    }

    /// The timeline, at the foot of what is left of the window, if it `is_wanted` or the program is in its past.
    pub fn timeline(
        &mut self,
        context: &Context,
        project: &dyn Project,
        is_wanted: bool,
        hears_keys: bool,
        plugin: &mut dyn Plugin,
    ) {
        let commands = self.commands(project);
        let cx = panel_context!(self, project, &commands);
        if hears_keys && !self.focus.is_typing() {
            self.timeline.hear_keys(context, cx, &mut self.intents);
        }
        let is_asking = self.link.is_open && self.dock.tab == DockTab::Why;
        self.link.drawing.track = self.timeline.is_shown(cx, is_wanted, &mut self.intents);
        if self.link.drawing.track {
            self.timeline.show(context, cx, is_asking, &mut self.panels, plugin, &mut self.intents);
        }
        self.link.drawing.track |= self.timeline.awaits_track();
    }

    /// Says at the foot of the `world`'s view where in time this is, unless it is now. Gives whether it said anything.
    pub fn history_banner(
        &mut self,
        context: &Context,
        world: Rect,
        project: &dyn Project,
        plugin: &mut dyn Plugin,
    ) -> bool {
        let (snapshot, graphs) = (&self.link.snapshot, project.graphs());
        let is_behind = !self.link.has_unseen_edits && graphs.is_ahead_of(project.store(), &snapshot.sources);
        let is_replay = graphs.is_world_foreign() && !self.link.is_remote;
        let banner = Banner {
            snapshot,
            is_replay,
            is_editor_open: self.link.is_open,
            is_behind,
            is_gone: self.link.is_gone,
        };
        self.sheet.picking.is_none() && banner.show(context, world, plugin, &mut self.intents)
    }
}
