//! What floats over the canvas: why agents are not on the draft, clashes with the file, and passing news.

use egui::{Align2, Color32, Context, Frame, Stroke, Ui};

use super::{DockTab, widgets::sentence};
use crate::{
    document::FileKind,
    editor::{Editor, theme, world_view::is_running},
    playback::Playback,
    world::World,
};

/// What the banners leave to the button that tells who shares the graph.
const SHARING_WIDTH: f32 = 110.0;

pub struct Notice {
    pub text: String,
    pub color: Color32,
    seconds_left: f32,
    /// The frame on which it was made, and the revision of the drafts that it is true of.
    made: Option<(u64, u64)>,
}

impl Notice {
    pub fn news(text: String) -> Self {
        Self { text, color: theme::SUCCESS, seconds_left: 6.0, made: None }
    }

    pub fn warning(text: String) -> Self {
        Self { color: theme::GOLD, seconds_left: 15.0, ..Self::news(text) }
    }

    pub fn refusal(text: String) -> Self {
        Self { color: theme::DANGER, ..Self::warning(text) }
    }

    /// Call at the end of every frame. Gives the frame on which it was made, if it is a refusal.
    pub fn stamp(&mut self, frame: u64, revision: u64) -> Option<u64> {
        let since = self.made.get_or_insert((frame, revision)).0;
        (self.color == theme::DANGER).then_some(since)
    }

    /// Gives whether it is over. Any change to a draft outdates it.
    pub fn age(&mut self, seconds: f32, revision: u64) -> bool {
        self.seconds_left -= seconds;
        self.seconds_left <= 0.0 || self.made.is_some_and(|(_, then)| then != revision)
    }
}

fn banner(ui: &mut Ui, color: Color32, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(theme::PANEL)
        .stroke(Stroke::new(1.0, color))
        .corner_radius(6)
        .inner_margin(egui::Margin::symmetric(10, 5));
    frame.show(ui, |ui| ui.horizontal_wrapped(content));
}

impl Editor {
    /// They float, so that the graph does not jump when one appears in the middle of typing.
    pub(super) fn banners(&mut self, context: &Context, playback: &mut Playback) {
        let area = self.view.canvas.area.shrink(8.0);
        let floating = |name: &'static str, anchor: Align2| {
            egui::Area::new(name.into()).pivot(anchor).fixed_pos(anchor.pos_in_rect(&area)).fade_in(false)
        };
        let shown = floating("banners", Align2::LEFT_TOP).show(context, |ui| {
            ui.set_max_width(area.width() - if self.is_shareable() { SHARING_WIDTH } else { 0.0 });
            if let Some(left) = self.trail.last().cloned()
                && ui.button(format!("⏴ Back to {left}")).clicked()
            {
                self.trail.pop();
                self.open(&left);
            }
            if let Some(file) = self.file_in_doubt() {
                banner(ui, theme::GOLD, |ui| self.choice_row(ui, file));
            }
            self.validity_banner(ui, &playback.world);
            if let Some(lost) = self.lost_bindings(&playback.world).first() {
                banner(ui, theme::GOLD, |ui| self.lost_binding_row(ui, lost));
            }
            if let Some(fault) = self.workspace.store.recovery.fault() {
                banner(ui, theme::GOLD, |ui| {
                    _ = ui.label(format!("Unsaved edits would not survive a crash: {fault}"))
                });
            }
        });
        self.view.canvas.covered = shown.response.rect.height().min(area.height() / 2.0);
        // At the foot, so that the graph stays where it is under the first edit.
        let warning = self.sharing_warning(&playback.world);
        if warning.is_some() || self.notice.is_some() {
            let foot = floating("notice", Align2::LEFT_BOTTOM).interactable(warning.is_some());
            foot.show(context, |ui| {
                ui.set_max_width(area.width());
                if let Some(notice) = &self.notice {
                    banner(ui, notice.color, |ui| _ = ui.label(&notice.text));
                }
                if let Some(warning) = warning {
                    banner(ui, theme::EDGE, |ui| self.sharing_row(ui, &warning, playback));
                }
            });
        }
        if self.is_shareable() {
            floating("sharing", Align2::RIGHT_TOP).show(context, |ui| self.sharing_menu(ui, playback));
        }
    }

    fn validity_banner(&mut self, ui: &mut Ui, world: &World) {
        let current = self.draft().filter(|draft| draft.has_errors());
        let troubled = current
            .or_else(|| self.workspace.graphs().find(|graph| graph.has_errors() && is_running(graph, world)));
        let is_used = |name: &str| {
            world
                .living_agents()
                .map(|(agent, _)| agent.task.tree().name())
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .any(|tree| world.trees[tree].nodes_from(name).next().is_some())
        };
        let Some(draft) = troubled.filter(|graph| !self.workspace.store[graph.home.file].needs_a_choice())
        else {
            let agent = self.live.chosen_id().zip(self.live.chosen(world));
            if let Some((id, _)) = agent.filter(|(_, agent)| {
                !self.shows_circuit() && agent.task.tree().nodes_from(&self.current).next().is_none()
            }) {
                ui.colored_label(
                    theme::FAINT,
                    format!("{id} does not run this tree. Its Tree drop-down can give it to it."),
                );
            }
            return;
        };
        if draft.kind() == FileKind::Tree && draft.tree().get("root").is_none() && !is_used(&draft.name) {
            return;
        }
        let effect = match (is_used(&draft.name), &draft.last_valid) {
            (_, Some(_)) if draft.kind() == FileKind::Circuit => "The last valid version keeps running.",
            (_, None) if draft.kind() == FileKind::Circuit => "It does not run until it is mended.",
            (true, Some(_)) => "Agents keep the last valid version.",
            (true, None) => "Its agents stand still until it is mended.",
            (false, _) => "No agent can take it yet.",
        };
        let (name, first) = (
            draft.name.clone(),
            draft.errors().next().map(|finding| (sentence(&finding.problem.message), finding.node.clone())),
        );
        let (cause, node) = first.unwrap_or_default();
        let mut shows = false;
        banner(ui, theme::DANGER, |ui| {
            ui.colored_label(theme::DANGER, format!("⚠ {name} is not valid. {effect}"));
            ui.label(cause);
            shows = ui.small_button("Show").clicked();
        });
        if shows {
            self.open(&name);
            if let Some(node) = node {
                self.reveal(&node);
            }
            self.dock = DockTab::Problems;
        }
    }
}
