//! The canvas with a graph on it: live marks, what gestures mean, and the context menus.

use std::collections::HashMap;

use egui::{Align2, Button, FontId, Response, RichText, Ui, vec2};

use super::{heat, node::story};
use crate::{
    Action, Intent,
    canvas::{ArrowMarks, Gesture, Graph, Hit, Marks},
    document::Severity,
    graph_edit::{self, id_of},
    kinds::{Shown, state_of},
    link::Heat,
    panel_context::PanelContext,
    project::{OpenGraph, Shelf},
    theme,
};

/// One for each card. With `is_heat_map`, the heat takes the place of what runs.
pub fn marks(cx: PanelContext, is_heat_map: bool) -> Vec<Marks> {
    let graph = &cx.sheet.graph;
    let problems = cx.draft().map(|draft| worst_problems(draft, graph)).unwrap_or_default();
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
            heat_on_arrows(graph, heat, &mut marks);
        }
    }
    marks
}

/// The more often a transition has fired, the thicker its arrow.
fn heat_on_arrows(graph: &Graph, heat: &Heat, marks: &mut [Marks]) {
    let counts = graph.arrows.iter().filter_map(|arrow| {
        let tally = heat.tallies.get(graph.cards[arrow.from].id.as_str())?;
        Some((arrow, tally.fired.get(arrow.entry).copied().unwrap_or(0)))
    });
    let most = counts.clone().map(|(_, count)| count).max().unwrap_or(0).max(1);
    for marks in &mut *marks {
        marks.arrows.clear();
    }
    for (arrow, count) in counts {
        let strength = (count as f32 / most as f32).sqrt();
        let (color, tag) = match count {
            0 => (theme::FAINT, "never".to_owned()),
            _ => (theme::GOLD.lerp_to_gamma(theme::kind::UTILITY, strength), format!("{count}×")),
        };
        marks[arrow.from].arrows.push(ArrowMarks { entry: arrow.entry, color, strength, tag: Some(tag) });
    }
}

/// By card. One answers for the nodes that it hides.
fn worst_problems<'a>(draft: &'a OpenGraph, graph: &Graph) -> HashMap<&'a str, Severity> {
    let mut problems: HashMap<&str, Severity> = HashMap::new();
    for finding in &draft.findings {
        let Some(id) = finding.node.as_deref() else { continue };
        let is_shown = |id: &&str| graph.index_of(id).is_some();
        let above = || graph_edit::ancestors(draft.root(), id).map(id_of).find(is_shown);
        if let Some(card) = Some(id).filter(is_shown).or_else(above) {
            let worst = problems.entry(card).or_insert(finding.problem.severity);
            *worst = finding.problem.severity.max(*worst);
        }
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
    for card in
        graph.cards.iter().enumerate().filter(|(index, card)| card.is_box && graph.members(*index).is_empty())
    {
        let (at, hint) = (canvas.screen_rect(card.1).center(), "Double-click to add a state");
        ui.painter_at(canvas.area).text(
            at,
            Align2::CENTER_TOP,
            hint,
            FontId::proportional(13.0),
            theme::FAINT,
        );
    }
    follow_button(ui, cx, out);
    if let Hit::Card(card) = canvas.hovered
        && !response.dragged()
        && !response.context_menu_opened()
    {
        tooltip(response, cx, draft, &graph.cards[card].id);
    }

    let shown = Shown { root: draft.root(), graph, library: &Shelf(cx.project) };
    let gesture =
        gesture.map(|it| cx.lesson().map_or(it, |lesson| super::lesson::meaning_of(cx, lesson, it)));
    out.extend(gesture.and_then(|gesture| match gesture {
        Gesture::Move(by) => Some(Intent::Move(by)),
        Gesture::MoveInto(machine, by) => Some(Intent::MoveInto(graph.cards[machine].id.clone(), by)),
        Gesture::Fold(card) => Some(Intent::Fold(graph.cards[card].id.clone())),
        Gesture::Open(Hit::Grid | Hit::Inside(_)) => Some(Intent::Perform(Create)),
        Gesture::Open(hit) if hit.card().is_some() => {
            let action =
                [OpenSubtree, OpenState, Collapse].into_iter().find(|&action| cx.commands.can(action));
            hit.card().and_then(|card| edit_elsewhere(&graph.cards[card])).or(action.map(Intent::Perform))
        }
        _ => cx.kind().interpret(shown, gesture, canvas.pointer),
    }));
    response.context_menu(|ui| {
        ui.set_min_width(200.0);
        match cx.sheet.menu_target {
            None | Some((Hit::Grid | Hit::Inside(_), _)) => cx.commands.menu_items(
                ui,
                &[&[Create, AddNote, Paste], &[Save, Validate], &[Tidy, Fit, Follow]],
                out,
            ),
            Some(target) => cx.kind().menu(ui, shown, target, cx.commands, out),
        }
    });
}

/// For a card of an opened subtree: goes to its node in the file that it is written in.
pub(super) fn edit_elsewhere(card: &crate::canvas::Card) -> Option<Intent> {
    let graph = card.source.clone().filter(|name| !name.is_empty())?;
    Some(Intent::RevealIn(graph, card.title.clone()))
}

/// In the canvas's top right corner, beside a program's own button.
fn follow_button(ui: &Ui, cx: PanelContext, out: &mut Vec<Intent>) {
    if !cx.commands.can(Action::Follow) {
        return;
    }
    let (is_on, corner) = (cx.sheet.is_following(), cx.sheet.canvas.area.right_top() + vec2(-122.0, 8.0));
    let area = egui::Area::new("follow".into()).pivot(Align2::RIGHT_TOP).fixed_pos(corner).fade_in(false);
    area.show(ui.ctx(), |ui| {
        let text = RichText::new("Follow").color(if is_on { theme::TEXT } else { theme::FAINT });
        let help = format!("Open what runs, and fold the rest  {}", Action::Follow.shortcut_text(ui.ctx()));
        if ui
            .add(Button::new(text).small().selected(is_on).wrap_mode(egui::TextWrapMode::Extend))
            .on_hover_text(help)
            .clicked()
        {
            out.push(Intent::Perform(Action::Follow));
        }
    });
}

/// Only what the card does not already say.
fn tooltip(response: &Response, cx: PanelContext, draft: &OpenGraph, id: &str) {
    let findings = draft.findings.iter().filter(|finding| finding.node.as_deref() == Some(id));
    let mut lines: Vec<_> = findings
        .map(|finding| (finding.problem.message.clone(), theme::of_severity(finding.problem.severity)))
        .collect();
    let state = cx.live().and_then(|snapshot| state_of(snapshot, id));
    let ended = state.filter(|state| state.running == 0).and_then(|state| story(state, cx.snapshot));
    lines.extend(ended.map(|story| (story, theme::TEXT)));
    for goal in state.and_then(|state| state.plan.as_ref()).into_iter().flat_map(|plan| &plan.goals) {
        lines.extend(
            goal.trouble.as_ref().map(|trouble| (format!("No plan for {}: {trouble}", goal.id), theme::TEXT)),
        );
    }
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
