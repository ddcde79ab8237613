//! The canvas with a graph on it: live marks, what gestures mean, and the context menus.

use std::collections::HashMap;

use egui::{Align2, FontId, Response, Ui};

use super::{heat, node::story};
use crate::{
    Action, Intent,
    canvas::{Gesture, Hit, Marks},
    document::Severity,
    graph_edit::{self, id_of},
    kinds::Shown,
    panel_context::PanelContext,
    project::{OpenGraph, Shelf},
    theme,
};

/// One for each card. With `is_heat_map`, the heat takes the place of what runs.
pub fn marks(cx: PanelContext, is_heat_map: bool) -> Vec<Marks> {
    let graph = &cx.sheet.graph;
    let problems = cx.draft().map(worst_problems).unwrap_or_default();
    let breakpoints: Vec<_> =
        cx.watch.breakpoints.keys().filter(|(tree, _)| *tree == cx.sheet.name).map(|(_, id)| id).collect();
    let still = graph.cards.iter().map(|card| Marks {
        problem: problems.get(card.id.as_str()).map(|&severity| theme::of_severity(severity)),
        has_breakpoint: breakpoints.contains(&&card.id),
        ..Marks::default()
    });
    let mut marks: Vec<_> = still.collect();
    if let Some(snapshot) = cx.live() {
        cx.kind().mark(graph, snapshot, cx.watch.agent.is_some(), &mut marks);
        if let Some(heat) = snapshot.heat.as_ref().filter(|_| is_heat_map) {
            heat::mark(graph, heat, &mut marks);
        }
    }
    marks
}

/// By node.
fn worst_problems(draft: &OpenGraph) -> HashMap<&str, Severity> {
    let mut problems: HashMap<&str, Severity> = HashMap::new();
    for finding in &draft.findings {
        if let Some(id) = &finding.node {
            let worst = problems.entry(id).or_insert(finding.problem.severity);
            *worst = finding.problem.severity.max(*worst);
        }
    }
    // A collapsed node answers for what it hides.
    for folded in graph_edit::collapsed(draft.root()).into_iter().filter(|_| !draft.findings.is_empty()) {
        let hidden = graph_edit::find(draft.root(), folded).into_iter().flat_map(graph_edit::branch);
        let worst = hidden.filter_map(|node| problems.get(id_of(node)).copied()).max();
        problems.extend(worst.map(|worst| (folded, worst)));
    }
    problems
}

/// Call once the canvas has been shown, with what it gave.
pub fn answer(
    ui: &Ui,
    cx: PanelContext,
    response: &Response,
    gesture: Option<Gesture>,
    out: &mut Vec<Intent>,
) {
    use Action::*;
    let (canvas, graph) = (&cx.sheet.canvas, &cx.sheet.graph);
    let Some(draft) = cx.draft() else { return };
    if graph.cards.is_empty() {
        let hint = "Right-click to create the first node";
        ui.painter().text(
            response.rect.center(),
            Align2::CENTER_CENTER,
            hint,
            FontId::proportional(16.0),
            theme::FAINT,
        );
    }
    if let Hit::Card(card) = canvas.hovered
        && !response.dragged()
        && !response.context_menu_opened()
    {
        tooltip(response, cx, draft, &graph.cards[card].id);
    }

    let shown = Shown { root: draft.root(), graph, library: &Shelf(cx.project) };
    out.extend(gesture.and_then(|gesture| match gesture {
        Gesture::Move(by) => Some(Intent::Move(by)),
        Gesture::Open(Hit::Grid) => Some(Intent::Perform(Create)),
        Gesture::Open(Hit::Card(_) | Hit::Pin(_)) => {
            [OpenSubtree, Collapse].into_iter().find(|&action| cx.commands.can(action)).map(Intent::Perform)
        }
        _ => cx.kind().interpret(shown, gesture, canvas.pointer),
    }));
    response.context_menu(|ui| {
        ui.set_min_width(200.0);
        match cx.sheet.menu_target {
            None | Some((Hit::Grid, _)) => {
                cx.commands.menu_items(ui, &[&[Create, AddNote], &[Save, Validate], &[Tidy, Fit]], out)
            }
            Some(target) => cx.kind().menu(ui, shown, target, cx.commands, out),
        }
    });
}

/// Only what the card does not already say.
fn tooltip(response: &Response, cx: PanelContext, draft: &OpenGraph, id: &str) {
    let findings = draft.findings.iter().filter(|finding| finding.node.as_deref() == Some(id));
    let mut lines: Vec<_> = findings
        .map(|finding| (finding.problem.message.clone(), theme::of_severity(finding.problem.severity)))
        .collect();
    let state = cx.live().and_then(|snapshot| snapshot.nodes.get(id)).filter(|state| state.running == 0);
    lines.extend(state.and_then(|state| story(state, cx.snapshot)).map(|story| (story, theme::TEXT)));
    let note = graph_edit::find(draft.root(), id).and_then(|node| node.text_of("note"));
    lines.extend(note.map(|note| (note.to_owned(), theme::FAINT)));
    if !lines.is_empty() {
        response.clone().on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(340.0);
            for (text, color) in lines {
                ui.colored_label(color, text);
            }
        });
    }
}
