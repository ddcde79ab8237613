//! The list of the graph's problems.

use egui::{FontId, TextFormat, Ui, text::LayoutJob};

use super::bindings::lost_binding_row;
use crate::{
    Intent, document::Severity, kinds::Shown, panel_context::PanelContext, project::Shelf, theme,
    words::sentence,
};

pub fn show(ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) {
    let Some(draft) = cx.draft() else { return };
    let lost = cx.circuit().map_or(&[][..], |circuit| &circuit.lost);
    for lost in lost {
        ui.horizontal_wrapped(|ui| lost_binding_row(ui, lost, out));
    }
    if let Some((label, plan)) =
        cx.kind().remedy(Shown { root: draft.root(), graph: &cx.sheet.graph, library: &Shelf(cx.project) })
        && ui.button(label).clicked()
    {
        out.push(Intent::Apply(plan));
    }
    if draft.findings.is_empty() && lost.is_empty() {
        ui.colored_label(theme::FAINT, "No problems.");
    }
    for finding in &draft.findings {
        let (problem, node) = (&finding.problem, finding.node.as_deref());
        let (mut text, font) = (LayoutJob::default(), FontId::proportional(14.0));
        let kind = if problem.severity == Severity::Error { "Error" } else { "Warning" };
        let cause = format!("{kind} in {}: {}.", node.unwrap_or(&problem.file), problem.message);
        text.append(&cause, 0.0, TextFormat::simple(font.clone(), theme::of_severity(problem.severity)));
        text.append(&sentence(&problem.remedy), 6.0, TextFormat::simple(font, theme::FAINT));
        if ui.selectable_label(node.is_some() && node == cx.sheet.selected(), text).clicked() {
            out.push(
                finding.node.clone().map_or_else(|| Intent::Descend(problem.file.clone()), Intent::Reveal),
            );
        }
    }
}
