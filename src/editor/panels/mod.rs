//! Everything around the canvas.

mod agents;
mod banners;
mod dialogs;
mod field;
mod file_bar;
mod keys;
mod node;
mod picker;
mod questions;
mod sharing;
mod toolbar;
mod typing;
mod widgets;

use egui::{CentralPanel, Context, Frame, RichText, ScrollArea, SidePanel, TopBottomPanel, Ui};

pub use self::{
    banners::Notice,
    dialogs::Quitting,
    field::row_label,
    file_bar::whereabouts,
    picker::Picker,
    questions::{LevelNaming, Question},
    sharing::Sharing,
    typing::{held_text, refuse, take_refusal, typed_number},
    widgets::{Change, ValueEditor, capitalised, number, sentence, starting_value},
};
use super::{Editor, theme};
use crate::playback::Playback;

/// The least width that leaves the toolbar whole, and the least that is left to the world.
const NARROWEST: [f32; 2] = [600.0, 300.0];

/// The least width of a slim tab.
const SLIM: f32 = 390.0;

/// The tool that fills the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    NodeGraph,
    Tools,
    Graphics,
    Particles,
    Level,
}

impl Tab {
    const TITLED: &[(Self, &str)] = &[
        (Self::NodeGraph, "Node Graph"),
        (Self::Tools, "Tools"),
        (Self::Graphics, "Graphics"),
        (Self::Particles, "Particles"),
        (Self::Level, "Level"),
    ];

    /// Other tabs show the timeline only while the game is rewound.
    pub(super) fn has_timeline(self) -> bool {
        self == Self::NodeGraph
    }

    /// What all the titles and the button that closes the editor need.
    fn row_width(context: &egui::Context) -> f32 {
        let font = egui::TextStyle::Button.resolve(&context.style());
        let width = |title: &str| {
            context.fonts(|fonts| title.chars().map(|letter| fonts.glyph_width(&font, letter)).sum::<f32>())
        };
        Self::TITLED.iter().map(|(_, title)| width(title) + 15.0).sum::<f32>().ceil() + 42.0
    }

    /// Whether its work is in the view of the world, which it then leaves most of the window.
    pub(super) fn is_slim(self) -> bool {
        matches!(self, Self::Tools | Self::Graphics | Self::Level)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum DockTab {
    Node,
    Keys,
    Problems,
    Why,
    Heat,
}

impl Editor {
    pub(super) fn panels(&mut self, context: &Context, playback: &mut Playback, hears_keys: bool) {
        let screen = context.screen_rect();
        let widest = (screen.width() - NARROWEST[1]).max(screen.width() / 2.0);
        let frame = Frame::new().fill(theme::PANEL);
        let padded = padded_frame();
        // A share of the window, so that the split keeps its proportions when the window is resized.
        let size_id = screen.size().round().to_string();
        let is_slim = self.tab.is_slim();
        let panel = SidePanel::right(egui::Id::new(("editor", &size_id, is_slim))).frame(frame);
        let panel = if is_slim {
            panel.exact_width(SLIM.max(Tab::row_width(context))).resizable(false)
        } else {
            panel.default_width(screen.width() * self.split).width_range(NARROWEST[0].min(widest)..=widest)
        };
        let shown = panel.show(context, |ui| {
            ui.set_clip_rect(ui.max_rect());
            TopBottomPanel::top("toolbar").frame(padded).show_inside(ui, |ui| self.toolbar(ui, playback));
            match self.tab {
                Tab::Tools => self.tools_tab(ui, hears_keys, playback),
                Tab::Level => self.level_tab(ui, hears_keys, playback),
                Tab::Graphics => self.debug_lines.show(ui),
                Tab::NodeGraph => self.node_graph_tab(ui, &size_id, playback),
                Tab::Particles => self.particles_tab(ui, playback),
            }
        });
        if !is_slim && context.input(|input| input.pointer.primary_down()) {
            self.split = shown.response.rect.width() / screen.width();
        }
        if self.tab != Tab::NodeGraph {
            return;
        }
        if self.shows_agents && !playback.world.agents.is_empty() {
            let panel =
                TopBottomPanel::bottom(egui::Id::new(("agents", &size_id))).frame(padded).resizable(true);
            let panel = panel
                .default_height(screen.height() * 0.38 - super::rewind::HEIGHT)
                .height_range(80.0..=screen.height() * 0.8);
            panel.show(context, |ui| contained(ui, |ui| self.agent_panel(ui, playback)));
        }
        self.banners(context, playback);
        self.picker(context);
    }

    fn node_graph_tab(&mut self, ui: &mut Ui, size_id: &str, playback: &mut Playback) {
        let (screen, padded) = (ui.ctx().screen_rect(), padded_frame());
        let is_tall = matches!(self.dock, DockTab::Why | DockTab::Heat);
        let dock =
            TopBottomPanel::bottom(egui::Id::new(("dock", size_id, is_tall))).frame(padded).resizable(true);
        let height =
            if is_tall { screen.height() * 0.38 } else { (screen.height() * 0.23).clamp(166.0, 240.0) };
        dock.default_height(height)
            .height_range(36.0..=screen.height() * 0.6)
            .show_inside(ui, |ui| contained(ui, |ui| self.dock(ui, playback)));
        CentralPanel::default().frame(Frame::NONE).show_inside(ui, |ui| self.graph_canvas(ui, playback));
    }

    fn dock(&mut self, ui: &mut Ui, playback: &mut Playback) {
        // Red and amber text cannot be read on the usual blue.
        if self.dock == DockTab::Problems {
            ui.visuals_mut().selection.bg_fill = theme::RAISED;
        }
        let lost = self.lost_bindings(&playback.world).len();
        let problems = self.draft().map_or(0, |draft| draft.findings.len()) + lost;
        let worst = self
            .draft()
            .and_then(|draft| draft.findings.iter().map(|finding| finding.problem.severity).max());
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.dock, DockTab::Node, "Node");
            let title = if self.shows_circuit() { "In the level" } else { "Keys" };
            ui.selectable_value(&mut self.dock, DockTab::Keys, title);
            let title = RichText::new(format!("Problems ({problems})"))
                .color(worst.map_or(theme::TEXT, theme::of_severity));
            ui.selectable_value(&mut self.dock, DockTab::Problems, title);
            ui.selectable_value(&mut self.dock, DockTab::Why, "Why");
            ui.selectable_value(&mut self.dock, DockTab::Heat, "Heat");
            match self.dock {
                DockTab::Node => self.node_heading(ui),
                DockTab::Why => self.why_heading(ui),
                DockTab::Heat if !self.shows_circuit() => self.heat_heading(ui, playback),
                _ => {}
            }
        });
        ScrollArea::vertical()
            .id_salt((self.dock as u8, self.selected().filter(|_| self.dock != DockTab::Heat)))
            .auto_shrink(false)
            .show(ui, |ui| match self.dock {
                DockTab::Node => self.node_inspector(ui, playback),
                DockTab::Keys if self.shows_circuit() => self.uses_panel(ui, &playback.world),
                DockTab::Keys => self.keys_panel(ui, playback),
                DockTab::Problems => self.problem_list(ui, playback),
                DockTab::Why => self.why_panel(ui, playback),
                DockTab::Heat => self.heat_panel(ui, playback),
            });
    }

    fn problem_list(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let lost = self.lost_bindings(&playback.world);
        for lost in &lost {
            ui.horizontal_wrapped(|ui| self.lost_binding_row(ui, lost));
        }
        let broken = self.broken_wires();
        if !broken.is_empty() && ui.button("Remove the wires that lead nowhere").clicked() {
            self.cut_wires(&broken);
        }
        let Some(draft) = self.draft() else { return };
        if draft.findings.is_empty() && lost.is_empty() {
            ui.colored_label(theme::FAINT, "No problems.");
        }
        let mut clicked = None;
        for finding in &draft.findings {
            let problem = &finding.problem;
            let place = finding.node.as_deref().unwrap_or(&problem.file);
            let mut text = egui::text::LayoutJob::default();
            let font = egui::FontId::proportional(14.0);
            let kind = if problem.severity == crate::Severity::Error { "Error" } else { "Warning" };
            text.append(
                &format!("{kind} in {place}: {}.", problem.message),
                0.0,
                egui::TextFormat::simple(font.clone(), theme::of_severity(problem.severity)),
            );
            text.append(
                &widgets::sentence(&problem.remedy),
                6.0,
                egui::TextFormat::simple(font, theme::FAINT),
            );
            if ui.selectable_label(finding.node.is_some() && finding.node == self.selected(), text).clicked()
            {
                clicked = Some((problem.file.clone(), finding.node.clone()));
            }
        }
        match clicked {
            Some((_, Some(node))) => self.reveal(&node),
            Some((file, None)) => self.descend(&file),
            None => {}
        }
    }
}

pub(super) fn padded_frame() -> Frame {
    Frame::new().fill(theme::PANEL).inner_margin(egui::Margin::symmetric(8, 6))
}

/// Fills a panel without letting its content resize it.
fn contained(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let area = ui.available_rect_before_wrap();
    let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(area));
    inner.set_clip_rect(area.expand(2.0).intersect(ui.clip_rect()));
    content(&mut inner);
    ui.advance_cursor_after_rect(area);
}
