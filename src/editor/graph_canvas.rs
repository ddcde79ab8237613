//! The canvas with a graph on it: live marks, what gestures mean, and the context menus.

use std::collections::HashMap;

use egui::{Align2, FontId, Pos2, Ui};

use super::{
    Editor,
    action::Action,
    canvas::{Graph, Hit, Marks, Pin, Request, Symbol},
    editing::Attachment,
    graph_edit::{self, id_of},
    live::NodeState,
    panels::DockTab,
    theme,
};
use crate::{document::Severity, playback::Playback, tree::Status};

/// What the open context menu was opened on.
#[derive(Default)]
pub struct MenuTarget {
    /// On the graph. `None` while no menu is open.
    pub at: Option<Pos2>,
    kind: MenuKind,
}

#[derive(Clone, Copy, Default)]
enum MenuKind {
    #[default]
    Grid,
    Card,
    Wire(usize),
}

impl Editor {
    pub(super) fn graph_canvas(&mut self, ui: &mut Ui, playback: &mut Playback) {
        self.refresh_graph();
        let graph = self.view.graph.clone();
        let states = self.live.states(&self.current, &playback.world);
        let mut marks = self.marks(&graph, &states);
        self.heat_marks(&graph, &mut marks, playback);
        if self.shows_circuit() {
            self.run_bench(&playback.world);
            self.mark_circuit(&graph, &mut marks, &playback.world);
        }
        let selection = self.view.canvas.selection.clone();
        let (response, request) = self.view.canvas.show(ui, &graph, &marks);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Canvas"));
        self.view.is_hovered = response.hovered();
        let is_asking = matches!(self.dock, DockTab::Why | DockTab::Heat);
        if selection != self.view.canvas.selection && !self.view.canvas.selection.is_empty() && !is_asking {
            self.dock = DockTab::Node;
        }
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
        if let Hit::Card(card) = self.view.canvas.hovered
            && !response.dragged()
            && !response.context_menu_opened()
        {
            let id = graph.cards[card].id.as_str();
            let story =
                states.get(id).filter(|state| state.running == 0).and_then(|state| state.story.as_deref());
            self.card_tooltip(&response, id, story);
        }
        if response.secondary_clicked() {
            let kind = match self.view.canvas.hovered {
                Hit::Grid => MenuKind::Grid,
                Hit::Wire(wire) => MenuKind::Wire(wire),
                Hit::Card(_) | Hit::Pin(_) => MenuKind::Card,
            };
            self.view.menu_target = MenuTarget { at: Some(self.view.canvas.pointer), kind };
        }
        let request = match request {
            Some(request) if self.shows_circuit() => self.grant_in_circuit(request, &graph, playback),
            other => other,
        };
        if let Some(request) = request {
            self.grant(request, &graph, ui.ctx(), playback);
        }
        response.context_menu(|ui| self.context_menu(ui, playback));
        if !response.context_menu_opened() {
            self.view.menu_target.at = None;
        }
    }

    fn marks(&self, graph: &Graph, states: &HashMap<&str, NodeState>) -> Vec<Marks> {
        let mut problems: HashMap<&str, Severity> = HashMap::new();
        if let Some(draft) = self.draft() {
            for (id, severity) in draft
                .findings
                .iter()
                .filter_map(|finding| Some((finding.node.as_deref()?, finding.problem.severity)))
            {
                problems.entry(id).and_modify(|worst| *worst = severity.max(*worst)).or_insert(severity);
            }
            // A collapsed node answers for what it hides.
            for folded in
                graph_edit::collapsed(draft.tree()).into_iter().filter(|_| !draft.findings.is_empty())
            {
                let hidden = graph_edit::find(draft.tree(), folded).into_iter().flat_map(graph_edit::branch);
                let worst = hidden.filter_map(|node| problems.get(id_of(node)).copied()).max();
                problems.extend(worst.map(|worst| (folded, worst)));
            }
        }
        let counts_agents = self.live.chosen_id().is_none();
        let breakpoints: Vec<&str> = self
            .live
            .breakpoints
            .keys()
            .filter(|(tree, _)| *tree == self.current)
            .map(|(_, id)| id.as_str())
            .collect();
        let idle = NodeState::default();
        let marks = graph.cards.iter().map(|card| {
            let state = states.get(card.id.as_str()).unwrap_or(&idle);
            let is_running = state.running > 0;
            let tag = match state.forced {
                Some(forced) => Some((
                    "forced".to_owned(),
                    if forced == Status::Success { theme::SUCCESS } else { theme::DANGER },
                )),
                None => {
                    (counts_agents && is_running).then(|| (format!("{} here", state.running), theme::RUNNING))
                }
            };
            Marks {
                glows: is_running && !counts_agents,
                symbol: if is_running {
                    (!counts_agents).then_some((Symbol::Running, 1.0))
                } else {
                    state.result.filter(|(_, fresh)| *fresh > 0.0)
                },
                tag,
                problem: problems.get(card.id.as_str()).map(|&severity| theme::of_severity(severity)),
                has_breakpoint: breakpoints.contains(&card.id.as_str()),
                ..Marks::default()
            }
        });
        marks.collect()
    }

    /// Only what the card does not already say.
    fn card_tooltip(&self, response: &egui::Response, id: &str, story: Option<&str>) {
        let Some(draft) = self.draft() else { return };
        let note = graph_edit::find(draft.tree(), id).and_then(|node| node.text_of("note"));
        let findings = draft.findings.iter().filter(|finding| finding.node.as_deref() == Some(id));
        let mut lines: Vec<_> = findings
            .map(|finding| (finding.problem.message.as_str(), theme::of_severity(finding.problem.severity)))
            .collect();
        lines.extend(
            story.map(|story| (story, theme::TEXT)).into_iter().chain(note.map(|note| (note, theme::FAINT))),
        );
        if !lines.is_empty() {
            response.clone().on_hover_ui_at_pointer(|ui| {
                ui.set_max_width(340.0);
                for (text, color) in lines {
                    ui.colored_label(color, text);
                }
            });
        }
    }

    fn grant(&mut self, request: Request, graph: &Graph, context: &egui::Context, playback: &mut Playback) {
        let id = |pin: Pin| graph.cards[pin.card].id.clone();
        match request {
            Request::Move(by) => {
                let ids = self.whole_selection();
                self.rearrange(|tree| graph_edit::move_items(tree, &ids, by));
            }
            Request::Link { from, to } => self.link(&id(from), &id(to)),
            Request::Grow(pin, at) if pin.is_output => self.pick_node_type(Attachment::Below(id(pin)), at),
            Request::Grow(pin, at) => {
                self.pick_node_type(Attachment::ParentOf(id(pin)), at - graph.flow.vector(0.0, 50.0))
            }
            Request::Disconnect(pin) if pin.is_output => {
                self.rearrange(|tree| {
                    let children =
                        graph_edit::find(tree, &id(pin)).into_iter().flat_map(graph_edit::children);
                    let children: Vec<_> = children.map(|child| id_of(child).to_owned()).collect();
                    children.iter().try_for_each(|child| graph_edit::unlink(tree, child))
                });
            }
            Request::Disconnect(pin) => _ = self.rearrange(|tree| graph_edit::unlink(tree, &id(pin))),
            Request::Cut(wire) => {
                _ = self.rearrange(|tree| graph_edit::unlink(tree, &id(graph.wires[wire].to)))
            }
            Request::Slide(wire, to) => {
                let (wire, across) =
                    (&graph.wires[wire], |point: Pos2| graph.flow.vector(point.x, point.y).x);
                let siblings =
                    graph.wires.iter().filter(|other| other.from == wire.from && other.to != wire.to);
                let place = siblings
                    .filter(|other| across(graph.cards[other.to.card].rect.center()) < across(to))
                    .count();
                self.edit(|tree| graph_edit::reorder(tree, &id(wire.to), place));
            }
            Request::Switch(_) => {}
            Request::Open(Hit::Grid) => self.perform(Action::Create, context, playback),
            Request::Open(Hit::Wire(_)) => self.perform(Action::InsertDecorator, context, playback),
            Request::Open(_) => {
                let fitting = [Action::OpenSubtree, Action::Collapse]
                    .into_iter()
                    .find(|&action| self.can(action, playback));
                if let Some(action) = fitting {
                    self.perform(action, context, playback);
                }
            }
        }
    }

    fn context_menu(&mut self, ui: &mut Ui, playback: &mut Playback) {
        use Action::*;
        ui.set_min_width(200.0);
        match self.view.menu_target.kind {
            MenuKind::Grid => {
                self.menu_items(ui, &[&[Create, AddNote], &[Save, Validate], &[Tidy, Fit]], playback)
            }
            MenuKind::Wire(wire) if self.shows_circuit() => self.wire_menu(ui, wire),
            MenuKind::Card if self.shows_circuit() => self.menu_items(
                ui,
                &[&[Unlink, OpenSubtree], &[SelectBranch, Copy, Duplicate, Delete]],
                playback,
            ),
            MenuKind::Wire(_) => {
                self.menu_items(ui, &[&[InsertDecorator], &[Earlier, Later], &[Unlink]], playback)
            }
            MenuKind::Card => {
                self.link_menu(ui);
                let fitting: Vec<_> =
                    [InsertDecorator, Earlier, Later, Unlink, MakeRoot, OpenSubtree, Extract, Collapse]
                        .into_iter()
                        .filter(|&action| self.can(action, playback))
                        .collect();
                self.menu_items(ui, &[&fitting, &[SelectBranch, Copy, Duplicate, Delete]], playback);
                ui.separator();
                ui.menu_button("Debug", |ui| {
                    self.menu_items(
                        ui,
                        &[&[Breakpoint, BreakpointForAny], &[ForceSuccess, ForceFailure, Unforce]],
                        playback,
                    )
                });
            }
        }
    }

    /// The nodes that could become the selected node's child: unlinked ones first.
    fn link_menu(&mut self, ui: &mut Ui) {
        let Some((parent, document)) = self.selected().zip(self.document()) else { return };
        let (graph, tree) = (self.view.graph.clone(), &document.root);
        let Some(card) =
            graph.index_of(&parent).map(|card| &graph.cards[card]).filter(|card| card.outputs > 0)
        else {
            return;
        };
        ui.menu_button("Link", |ui| {
            ui.set_min_width(200.0);
            if ui.button("New child…").clicked() {
                ui.close_menu();
                let below = graph.flow.vector(
                    0.0,
                    graph.flow.vector(card.rect.width(), card.rect.height()).y + super::canvas::LEVEL_GAP,
                );
                self.pick_node_type(Attachment::Below(parent.clone()), graph.flow.anchor(card.rect) + below);
            }
            let own = graph_edit::find(tree, &parent)
                .into_iter()
                .flat_map(|node| graph_edit::children(node).chain([node]));
            let barred: Vec<&str> = own.chain(graph_edit::ancestors(tree, &parent)).map(id_of).collect();
            let mut candidates: Vec<_> = graph
                .cards
                .iter()
                .filter(|card| card.inputs > 0 && !barred.contains(&card.id.as_str()))
                .collect();
            candidates.sort_by_key(|card| card.prefix.is_none());
            ui.separator();
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for candidate in candidates {
                    if ui
                        .add(
                            egui::Button::new(&candidate.id)
                                .shortcut_text(candidate.prefix.unwrap_or("move here")),
                        )
                        .clicked()
                    {
                        ui.close_menu();
                        self.link(&parent, &candidate.id);
                    }
                }
            });
        });
    }
}
