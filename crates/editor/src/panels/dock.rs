//! The tabs under the canvas.

use egui::{RichText, ScrollArea, Ui};

use super::{bindings, heat, keys, node::NodeInspector, problems, why};
use crate::{Intent, panel_context::PanelContext, theme};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum DockTab {
    #[default]
    Node,
    Keys,
    Problems,
    Why,
    Heat,
}

#[derive(Debug, Default)]
pub struct Dock {
    pub tab: DockTab,
    pub node: NodeInspector,
}

impl Dock {
    /// Whether a click on a node asks about it, and does not turn to its fields.
    pub fn is_asking(&self) -> bool {
        matches!(self.tab, DockTab::Why | DockTab::Heat)
    }

    pub fn show(&mut self, ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) {
        // Red and amber text cannot be read on the usual blue.
        if self.tab == DockTab::Problems {
            ui.visuals_mut().selection.bg_fill = theme::RAISED;
        }
        let findings = cx.draft().map_or(&[][..], |draft| &draft.findings);
        let count = findings.len() + cx.circuit().map_or(0, |circuit| circuit.lost.len());
        let worst = findings.iter().map(|finding| finding.problem.severity).max();
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.tab, DockTab::Node, "Node");
            ui.selectable_value(
                &mut self.tab,
                DockTab::Keys,
                if cx.is_run_by_agents() { "Keys" } else { "In the level" },
            );
            let title = RichText::new(format!("Problems ({count})"))
                .color(worst.map_or(theme::TEXT, theme::of_severity));
            ui.selectable_value(&mut self.tab, DockTab::Problems, title);
            ui.selectable_value(&mut self.tab, DockTab::Why, "Why");
            ui.selectable_value(&mut self.tab, DockTab::Heat, "Heat");
            match self.tab {
                DockTab::Node => NodeInspector::heading(ui, cx),
                DockTab::Why => why::heading(ui, cx),
                DockTab::Heat => heat::heading(ui, cx),
                DockTab::Keys | DockTab::Problems => {}
            }
        });
        let about = cx.sheet.selected().filter(|_| self.tab != DockTab::Heat);
        ScrollArea::vertical().id_salt((self.tab, about)).auto_shrink(false).show(ui, |ui| match self.tab {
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
    }
}
