//! Shows the panels. Each method is one part of the editor, so that a program can lay them out as it likes.

use egui::{Align, Align2, CentralPanel, Context, Frame, Layout, Order, Rect, SidePanel, TopBottomPanel, Ui};

use super::Editor;
use crate::{
    Commands, Plugin, Project,
    canvas::Marks,
    panel_context::PanelContext,
    panels::{FileBar, banners, dock::DockTab, graph, toolbar},
    theme,
    timeline::{self, banner::Banner},
    widgets::{banner, contained, padded_frame},
};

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

/// Panels keep their proportions when the window is resized, as each size has panels of its own.
fn sized_id(context: &Context, name: impl std::hash::Hash) -> egui::Id {
    egui::Id::new((name, context.screen_rect().size().round().to_string()))
}

impl Editor {
    pub(super) fn usual_layout(&mut self, context: &Context, project: &dyn Project, hears_keys: bool) {
        let width = context.screen_rect().width();
        let panel = SidePanel::right(sized_id(context, "editor")).frame(Frame::new().fill(theme::PANEL));
        panel.default_width(width * 0.64).width_range(width * 0.3..=width * 0.9).show(context, |ui| {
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
        });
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
            (self.commands(project), self.agents.is_wanted, Vec::new());
        let bar = self.file_bar(project, &commands);
        ui.horizontal_wrapped(|ui| toolbar::file_row(ui, &self.sheet.name, bar, &mut shows_agents, &mut out));
        self.agents.is_wanted = shows_agents;
        self.intents.append(&mut out);
    }

    /// Fills `ui` with the canvas, and the tabs under it.
    pub fn canvas_and_dock(&mut self, ui: &mut Ui, project: &dyn Project) {
        let (commands, screen) = (self.commands(project), ui.ctx().screen_rect());
        let is_tall = self.dock.is_asking();
        let height =
            if is_tall { screen.height() * 0.38 } else { (screen.height() * 0.23).clamp(166.0, 240.0) };
        let dock = TopBottomPanel::bottom(sized_id(ui.ctx(), ("dock", is_tall)))
            .frame(padded_frame())
            .resizable(true);
        dock.default_height(height).height_range(36.0..=screen.height() * 0.6).show_inside(ui, |ui| {
            contained(ui, |ui| {
                self.dock.show(ui, panel_context!(self, project, &commands), &mut self.intents)
            });
        });
        self.link.drawing.why = self.dock.tab == DockTab::Why;
        self.link.drawing.heat = self.dock.tab == DockTab::Heat;
        self.link.is_dragging = ui.input(|input| input.pointer.any_down());
        CentralPanel::default().frame(Frame::NONE).show_inside(ui, |ui| self.canvas(ui, project));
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
        if !self.agents.is_wanted || self.link.snapshot.agent_count == 0 {
            return;
        }
        self.link.drawing.agents = true;
        let (commands, height) = (self.commands(project), context.screen_rect().height());
        let panel = TopBottomPanel::bottom(sized_id(context, "agents")).frame(padded_frame()).resizable(true);
        panel.default_height(height * 0.38 - timeline::HEIGHT).height_range(80.0..=height * 0.8).show(
            context,
            |ui| {
                contained(ui, |ui| {
                    self.agents.show(ui, panel_context!(self, project, &commands), &mut self.intents)
                });
            },
        );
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
        self.link.drawing.track =
            self.timeline.show(context, cx, is_wanted, is_asking, plugin, &mut self.intents);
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
        let banner = Banner { snapshot, graphs, is_editor_open: self.link.is_open, is_behind };
        self.sheet.picking.is_none() && banner.show(context, world, plugin, &mut self.intents)
    }
}
