//! What floats over the canvas: why agents are not on the draft, clashes with the file, and passing news.

use egui::{Align2, Context, Ui};

use super::{bindings::lost_binding_row, file_bar::FileBar};
use crate::{
    Action, Intent, Plugin, Slot, kinds::Runner, panel_context::PanelContext, theme, widgets::banner,
    words::sentence,
};

/// What they leave free at the top right, for Follow and a program's own button.
const CORNER_WIDTH: f32 = 176.0;

/// They float, so that the graph does not jump when one appears in the middle of typing. Gives the height of
/// those at the top.
pub fn show(
    context: &Context,
    cx: PanelContext,
    bar: FileBar,
    plugin: &mut dyn Plugin,
    out: &mut Vec<Intent>,
) -> f32 {
    let area = cx.sheet.canvas.area.shrink(8.0);
    let floating = |name: &'static str, anchor: Align2| {
        egui::Area::new(name.into()).pivot(anchor).fixed_pos(anchor.pos_in_rect(&area)).fade_in(false)
    };
    let shown = floating("banners", Align2::LEFT_TOP).show(context, |ui| {
        ui.set_max_width(area.width() - CORNER_WIDTH);
        if let Some(left) = cx.sheet.trail.last()
            && ui.button(format!("⏴ Back to {left}")).clicked()
        {
            out.push(Intent::Perform(Action::Back));
        }
        // A lesson has no files to speak of, and a half-built graph is no cause for alarm.
        if cx.lesson().is_some() {
            if let Some(first) = cx.draft().and_then(|draft| draft.errors().next()) {
                let node = first.node.as_ref().map_or(String::new(), |id| format!("{id}: "));
                let text = format!("Not ready to run. {node}{}.", first.problem.message);
                banner(ui, theme::GOLD, |ui| _ = ui.label(text));
            }
            return;
        }
        if let Some(file) = bar.file_in_doubt(true) {
            banner(ui, theme::GOLD, |ui| bar.choice_row(ui, file, out));
        }
        validity(ui, cx, out);
        if let Some(lost) = cx.circuit().and_then(|circuit| circuit.lost.first()) {
            banner(ui, theme::GOLD, |ui| lost_binding_row(ui, lost, out));
        }
        if let Some(warning) = bar.recovery_warning() {
            banner(ui, theme::GOLD, |ui| _ = ui.label(warning));
        }
    });

    // At the foot, so that the graph stays where it is under the first edit.
    let has_more = plugin.fills(Slot::CanvasFoot);
    if has_more || bar.notices.shown().is_some() {
        floating("notice", Align2::LEFT_BOTTOM).interactable(has_more).show(context, |ui| {
            ui.set_max_width(area.width());
            if let Some((text, color)) = bar.notices.shown() {
                banner(ui, color, |ui| _ = ui.label(text));
            }
            if has_more {
                banner(ui, theme::EDGE, |ui| plugin.show(Slot::CanvasFoot, ui));
            }
        });
    }
    shown.response.rect.height().min(area.height() / 2.0)
}

fn validity(ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) {
    let is_used = |name: &str| cx.snapshot.in_use.contains(name);
    let current = cx.draft().filter(|draft| draft.has_errors());
    // A subtree's errors are its users' too, and it is the one to mend.
    let broken = || cx.project.graphs().iter().filter(|graph| graph.has_errors() && is_used(&graph.name));
    let troubled = current
        .or_else(|| broken().min_by_key(|graph| graph.errors().all(|it| it.problem.file != graph.name)));
    let Some(draft) = troubled.filter(|graph| !cx.project.store()[graph.home.file].needs_a_choice()) else {
        if let Some(agent) = cx.agent().filter(|agent| cx.is_run_by_agents() && !agent.runs(&cx.sheet.name)) {
            ui.colored_label(
                theme::FAINT,
                format!("{} does not run this tree. Its Tree drop-down can give it to it.", agent.id),
            );
        }
        return;
    };
    let effect = match (draft.kind().traits().runner, is_used(&draft.name), draft.last_valid.is_some()) {
        (Runner::Instances, _, true) => "The last valid version keeps running.",
        (Runner::Instances, _, false) => "It does not run until it is mended.",
        (Runner::Agents, true, true) => "Agents keep the last valid version.",
        (Runner::Agents, true, false) => "Its agents stand still until it is mended.",
        // A new tree is not at fault for being empty.
        (Runner::Agents, false, _) if draft.root().get("root").is_none() => return,
        (Runner::Agents, false, _) => "No agent can take it yet.",
    };
    let Some(first) = draft.errors().next() else { return };
    banner(ui, theme::DANGER, |ui| {
        ui.colored_label(theme::DANGER, format!("⚠ {} is not valid. {effect}", draft.name));
        ui.label(sentence(&first.problem.message));
        if ui.small_button("Show").clicked() {
            out.extend((draft.name != cx.sheet.name).then(|| Intent::Open(draft.name.clone())));
            out.extend(first.node.clone().map(Intent::Reveal));
            out.push(Intent::ShowProblems);
        }
    });
}
