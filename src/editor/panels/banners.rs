//! What floats over the canvas: why agents are not on the draft, clashes with the file, and passing news.

use egui::{Align2, Color32, Context, Frame, Stroke, Ui};

use super::{DockTab, widgets::sentence};
use crate::{
    document::FileKind,
    editor::{Editor, live::nodes_of, theme, workspace::Clash, world_view::is_troubled},
    playback::Playback,
    world::World,
};

pub struct Notice {
    pub text: String,
    color: Color32,
    seconds_left: f32,
}

impl Notice {
    pub fn news(text: String) -> Self {
        Self { text, color: theme::SUCCESS, seconds_left: 6.0 }
    }

    pub fn refusal(text: String) -> Self {
        Self { text, color: theme::DANGER, seconds_left: 15.0 }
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
            ui.set_max_width(area.width());
            if let Some(left) = self.trail.last().cloned()
                && ui.button(format!("⏴ Back to {left}")).clicked()
            {
                self.trail.pop();
                self.open(&left);
            }
            self.clash_banner(ui);
            self.validity_banner(ui, &playback.world);
            if let Some(lost) = self.lost_bindings(&playback.world).first() {
                banner(ui, theme::GOLD, |ui| self.lost_binding_row(ui, lost, playback));
            }
            if let Some(fault) = &self.workspace.recovery.fault {
                banner(ui, theme::GOLD, |ui| {
                    _ = ui.label(format!("Unsaved edits would not survive a crash: {fault}"))
                });
            }
        });
        self.view.canvas.covered = shown.response.rect.height().min(area.height() / 2.0);
        if let Some(notice) = &mut self.notice {
            notice.seconds_left -= context.input(|input| input.stable_dt.min(0.1));
            floating("notice", Align2::LEFT_BOTTOM).interactable(false).show(context, |ui| {
                ui.set_max_width(area.width());
                banner(ui, notice.color, |ui| _ = ui.label(&notice.text));
            });
        }
        self.notice.take_if(|notice| notice.seconds_left <= 0.0);
    }

    /// For the tree on the canvas, or else any other.
    fn clash_banner(&mut self, ui: &mut Ui) {
        let clashing =
            self.draft().into_iter().chain(self.workspace.drafts()).find(|draft| draft.clash.is_some());
        let Some((name, clash)) = clashing.map(|draft| (draft.name.clone(), draft.clash.clone())) else {
            return;
        };
        let mut keeps_draft = None;
        banner(ui, theme::GOLD, |ui| match clash {
            Some(Clash::Unreadable(why)) => {
                ui.label(format!("The file of {name} cannot be read, and reloads once it is mended. {why}"));
                if ui
                    .button("Keep the editor's version")
                    .on_hover_text("The next save replaces the file.")
                    .clicked()
                {
                    keeps_draft = Some(true);
                }
            }
            _ => {
                ui.label(format!("The file of {name} changed while you had unsaved edits."));
                if ui.button("Keep my edits").on_hover_text("The next save replaces the file.").clicked() {
                    keeps_draft = Some(true);
                }
                if ui.button("Load the file").on_hover_text("Undo brings your edits back.").clicked() {
                    keeps_draft = Some(false);
                }
            }
        });
        if let Some(keeps_draft) = keeps_draft {
            let resolved = self.workspace.resolve_clash(&name, keeps_draft);
            self.accept(resolved);
        }
    }

    fn validity_banner(&mut self, ui: &mut Ui, world: &World) {
        let current = self.draft().filter(|draft| draft.has_errors());
        let troubled = current.or_else(|| {
            self.workspace.drafts().find(|draft| draft.has_errors() && is_troubled(draft, world))
        });
        let is_used = |name: &str| {
            world
                .living_agents()
                .map(|(agent, _)| agent.task.tree().name())
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .any(|tree| nodes_of(&world.trees[tree], name).next().is_some())
        };
        let Some(draft) = troubled.filter(|draft| draft.clash.is_none()) else {
            let agent = self.live.chosen_id().zip(self.live.chosen(world));
            if let Some((id, _)) = agent.filter(|(_, agent)| {
                !self.shows_circuit() && nodes_of(agent.task.tree(), &self.current).next().is_none()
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
            node.into_iter().for_each(|node| self.reveal(&node));
            self.dock = DockTab::Problems;
        }
    }
}
