//! The tabs under the canvas.

use egui::{Align, Layout, RichText, ScrollArea, TopBottomPanel, Ui};

use super::{bindings, heat, keys, live, node::NodeInspector, problems, why};
use crate::{
    Intent,
    keymap::in_system_words,
    panel_context::PanelContext,
    theme,
    widgets::{Edge, PanelLayout, Resizable, clipped_label, contained, is_touched, padded_frame},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum DockTab {
    #[default]
    Node,
    Keys,
    Problems,
    Why,
    Heat,
}

/// What it is kept under.
const PANEL: &str = "dock";
/// Of the row of tabs alone.
const FOLDED_HEIGHT: f32 = 34.0;
/// Fields that are taller than the short dock by this factor get the tall one. A line or two more can be scrolled to.
const CROWDED: f32 = 1.25;

#[derive(Debug, Default)]
pub struct Dock {
    pub tab: DockTab,
    pub node: NodeInspector,
    /// Whether it has more to show than hints.
    has_content: bool,
    /// The node whose fields have needed the tall dock.
    crowded_by: Option<String>,
}

impl Dock {
    /// Whether a click on a node asks about it, and does not turn to its fields.
    pub fn is_asking(&self) -> bool {
        matches!(self.tab, DockTab::Why | DockTab::Heat)
    }

    /// Shows a tab, even if the dock was folded.
    pub fn turn_to(&mut self, tab: DockTab, panels: &mut PanelLayout) {
        self.tab = tab;
        panels.set_folded(PANEL, false);
    }

    /// At the foot of `ui`. With nothing to show it is only its tabs, and the canvas has the room.
    pub fn show(&mut self, ui: &mut Ui, cx: PanelContext, panels: &mut PanelLayout, out: &mut Vec<Intent>) {
        // It must not come up under a drag, or between the clicks of a double one.
        let delay = ui.ctx().options(|options| options.input_options.max_double_click_delay) as f32;
        let is_clicking =
            ui.input(|input| input.pointer.any_down() || input.pointer.time_since_last_click() < delay);
        if !is_clicking || self.tab != DockTab::Node || self.node.has_new_note {
            // A learner's graph should not move at every click, but a phone needs the room.
            let stays_up = cx.lesson().is_some() && !is_touched(ui.ctx());
            self.has_content = self.tab != DockTab::Node || cx.sheet.selected().is_some() || stays_up;
            self.crowded_by.take_if(|node| cx.sheet.selected() != Some(node));
        }
        let window = ui.ctx().screen_rect().height();
        let range = (80.0..=window * 0.7).into();
        let (name, usual) = match cx.lesson() {
            Some(_) => ("lesson_dock", (window * 0.2).clamp(124.0, 180.0)),
            None => (PANEL, (window * 0.23).clamp(166.0, 240.0)),
        };
        let short = Resizable { name, edge: Edge::Top, usual, range };
        let short_height = panels.size(ui.ctx(), short);
        let tall = Resizable { name: "tall_dock", usual: short_height.max(window * 0.38), ..short };
        let size = if self.is_asking() || self.crowded_by.is_some() { tall } else { short };
        let is_open = self.has_content && !panels.is_folded(PANEL);
        let height = if is_open { panels.size(ui.ctx(), size) } else { FOLDED_HEIGHT };
        // A phone has little room, of which the canvas must keep some.
        let share = if self.is_asking() || self.crowded_by.is_some() { 0.6 } else { 0.35 };
        let most =
            if is_touched(ui.ctx()) { (ui.available_height() * share).max(FOLDED_HEIGHT) } else { height };
        let height = height.min(most);
        TopBottomPanel::bottom(PANEL).frame(padded_frame()).exact_height(height).show_inside(ui, |ui| {
            contained(ui, |ui| {
                ui.horizontal(|ui| self.tabs(ui, cx, panels, out));
                if is_open {
                    let is_crowded = self.content(ui, cx, out) > CROWDED * short_height;
                    let is_still = !is_clicking && !ui.ctx().wants_keyboard_input();
                    if is_crowded && is_still && self.tab == DockTab::Node {
                        self.crowded_by = cx.sheet.selected().map(str::to_owned);
                    }
                }
            });
            if is_open {
                panels.grip(ui, size, ui.clip_rect());
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, cx: PanelContext, panels: &mut PanelLayout, out: &mut Vec<Intent>) {
        // Red and amber text cannot be read on the usual blue.
        if self.tab == DockTab::Problems {
            ui.visuals_mut().selection.bg_fill = theme::RAISED;
        }
        let findings = cx.draft().map_or(&[][..], |draft| &draft.findings);
        let count = findings.len() + cx.circuit().map_or(0, |circuit| circuit.lost.len());
        let worst = findings.iter().map(|finding| finding.problem.severity).max();
        let problems =
            RichText::new(format!("Problems ({count})")).color(worst.map_or(theme::TEXT, theme::of_severity));
        let tabs = [
            (DockTab::Node, "Node".into()),
            (DockTab::Keys, if cx.is_run_by_agents() { "Keys" } else { "In the level" }.into()),
            (DockTab::Problems, problems),
            (DockTab::Why, "Why".into()),
            (DockTab::Heat, "Heat".into()),
        ];
        let open = self.tab;
        let is_offered = |tab| {
            cx.lesson().is_none_or(|it| {
                [open, DockTab::Node].contains(&tab) || (tab == DockTab::Why && it.offers_why())
            })
        };
        for (tab, title) in tabs.into_iter().filter(|(tab, _)| is_offered(*tab)) {
            if ui.selectable_label(self.tab == tab, title).clicked() {
                self.turn_to(tab, panels);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if self.has_content || panels.is_folded(PANEL) {
                panels.fold_button(ui, PANEL, "the tabs", ["⏷", "⏶"]);
            }
            live::plot_scores_button(ui, cx, out);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| match self.tab {
                DockTab::Node if cx.sheet.selected().is_none() && cx.lesson().is_none() => hints(ui, cx),
                DockTab::Node => NodeInspector::heading(ui, cx),
                DockTab::Why => why::heading(ui, cx),
                DockTab::Heat => heat::heading(ui, cx),
                DockTab::Keys | DockTab::Problems => {}
            });
        });
    }

    /// Gives its height.
    fn content(&mut self, ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) -> f32 {
        let about = cx.sheet.selected().filter(|_| self.tab != DockTab::Heat);
        let list = ScrollArea::vertical().id_salt((self.tab, about)).auto_shrink(false);
        let shown = list.show(ui, |ui| match self.tab {
            DockTab::Node if cx.sheet.selected().is_none() && cx.lesson().is_some() => {
                let help = match cx.is_run_by_agents() {
                    true => "Click a node to read about it. One with a pencil has something to change.",
                    false if is_touched(ui.ctx()) => {
                        "Drag from dot to dot to make a wire. Undo takes one back."
                    }
                    false => "Drag from dot to dot to make a wire. Click a wire and press Delete to cut it.",
                };
                ui.colored_label(theme::FAINT, in_system_words(help, ui.ctx()));
            }
            DockTab::Node => self.node.show(ui, cx, out),
            DockTab::Keys if cx.is_run_by_agents() => keys::show(ui, cx, out),
            DockTab::Keys => {
                if let Some(circuit) = cx.circuit() {
                    bindings::show(ui, circuit, out);
                }
            }
            DockTab::Problems => problems::show(ui, cx, out),
            DockTab::Why => why::show(ui, cx, out),
            DockTab::Heat => heat::show(ui, cx, out),
        });
        shown.content_size.y
    }
}

/// The first of them, with the rest on hover.
fn hints(ui: &mut Ui, cx: PanelContext) {
    let all = match is_touched(ui.ctx()) {
        true => "Drag to pan, and pinch to zoom. Tap a node to edit it, or hold for its menu.".to_owned(),
        false => in_system_words(cx.kind().traits().hints, ui.ctx()),
    };
    let count = cx.sheet.canvas.selection.len();
    let first =
        if count > 1 { format!("{count} selected.") } else { all.lines().next().unwrap_or("").to_owned() };
    ui.separator();
    ui.label(RichText::new("Hints").small().color(theme::GOLD)).on_hover_text(all);
    clipped_label(ui, RichText::new(first).small().color(theme::FAINT));
}
