//! The quest log: each quest's routes side by side, with their steps.

use egui::{Color32, Frame, Rect, RichText, ScrollArea, Stroke, Ui, vec2};
use glassmind_editor::theme;

use super::{
    Keys,
    look::{self, JADE, PAPER, faint},
};
use crate::world::{
    QuestState, Standing, World,
    format::{Quest, Route},
};

#[derive(Default)]
pub(super) struct QuestLog {
    chosen: usize,
}

/// The quests that have begun, the active ones first.
pub(super) fn begun(world: &World) -> Vec<(&Quest, &QuestState)> {
    let quests = world.stage.rules.adventure.quests.iter();
    let states = quests.filter_map(|quest| Some((quest, world.stage.progress.quests.get(&quest.id)?)));
    let mut begun: Vec<_> = states.filter(|(_, state)| state.standing != Standing::Unknown).collect();
    begun.sort_by_key(|(_, state)| state.standing);
    begun
}

pub(super) fn described(standing: Standing) -> (&'static str, Color32) {
    match standing {
        Standing::Unknown | Standing::Active => ("Under way", theme::GOLD),
        Standing::Done => ("Done", JADE),
        Standing::Failed => ("Failed", theme::DANGER),
    }
}

impl QuestLog {
    /// False once it is closed.
    pub fn show(&mut self, keys: Keys, world: &World, view: Rect) -> bool {
        let quests = begun(world);
        let has_moved = keys.steer(&mut self.chosen, quests.len());
        look::sheet(
            keys,
            view,
            vec2(930.0, 330.0),
            "Quests",
            keys.help(["Arrows  choose a quest", "Stick  choose a quest", ""]),
            |ui| {
                let [mut left, mut right] = look::halves(ui, 0.24);
                ScrollArea::vertical().show(&mut left, |ui| {
                    for (place, (quest, state)) in quests.iter().enumerate() {
                        let (standing, color) = described(state.standing);
                        let row = look::row(ui, place == self.chosen, |ui| {
                            ui.spacing_mut().item_spacing.y = 1.0;
                            ui.label(RichText::new(&quest.title).size(16.0));
                            ui.label(faint(standing).color(color));
                        });
                        if has_moved && place == self.chosen {
                            row.scroll_to_me(None);
                        }
                        self.chosen = if row.clicked() { place } else { self.chosen };
                    }
                });
                ScrollArea::vertical().show(&mut right, |ui| match quests.get(self.chosen) {
                    Some((quest, state)) => page(ui, world, quest, state),
                    None => _ = ui.colored_label(theme::FAINT, "Nobody has asked anything of you yet."),
                });
            },
        )
    }
}

fn page(ui: &mut Ui, world: &World, quest: &Quest, state: &QuestState) {
    ui.label(RichText::new(&quest.title).size(21.0).color(PAPER));
    ui.label(RichText::new(&quest.text).size(15.0).line_height(Some(21.0)));
    ui.add_space(8.0);
    if quest.routes.len() > 1 {
        ui.label(faint(format!("Any one of these {} ways will do.", quest.routes.len())));
    }
    for pair in quest.routes.chunks(2) {
        ui.columns(quest.routes.len().min(2), |columns| {
            for (ui, route) in columns.iter_mut().zip(pair) {
                ui.vertical(|ui| card(ui, route, state));
            }
        });
    }
    let adventure = &world.stage.rules.adventure;
    let rewards: Vec<_> = quest.give.iter().map(|(ware, &count)| adventure.amount_of(ware, count)).collect();
    if !rewards.is_empty() {
        ui.label(faint(format!("Reward: {}", rewards.join(", "))));
    }
}

fn card(ui: &mut Ui, route: &Route, state: &QuestState) {
    let edge = Stroke::new(1.0, if state.has_finished(route) { JADE } else { theme::RAISED });
    Frame::new().fill(theme::CANVAS).stroke(edge).corner_radius(5).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        if !state.shows(route) {
            ui.label(faint("A way that you have not found").italics());
            return;
        }
        ui.label(RichText::new(&route.title).size(16.0).color(theme::GOLD));
        for (index, step) in route.steps.iter().enumerate() {
            let is_done = state.has_done(route, index);
            ui.horizontal_top(|ui| {
                let mark = ui.allocate_space(vec2(16.0, 17.0)).1.center();
                if is_done {
                    ui.painter().circle_filled(mark, 7.0, JADE);
                    let tick =
                        [vec2(-3.5, 0.0), vec2(-1.0, 2.8), vec2(3.5, -2.8)].map(|corner| mark + corner);
                    ui.painter().line(tick.to_vec(), Stroke::new(1.8, theme::CANVAS));
                } else {
                    ui.painter().circle_stroke(mark, 6.0, Stroke::new(1.2, theme::FAINT));
                }
                let text = RichText::new(&step.text).color(if is_done { theme::FAINT } else { theme::TEXT });
                ui.add(egui::Label::new(text).wrap());
            });
        }
    });
}
