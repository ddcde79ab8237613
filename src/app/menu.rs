//! The Esc menu, and the card that ends a level.

use egui::{Align2, Button, Context, Key, Modifiers, RichText, Ui, vec2};

use super::controls;
use crate::{document::FileKind, editor::theme, project::Project, world::Outcome};

const WIDTH: f32 = 180.0;

pub(super) enum Choice {
    Restart,
    Rewind,
    Level(String),
    Quit,
}

#[derive(Default)]
pub(super) struct Menu {
    /// The levels on offer, while the menu is open.
    levels: Option<Vec<String>>,
    /// Why a level could not be opened.
    problems: Option<String>,
    /// Which keys it lists.
    pub has_minions: bool,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        self.levels.is_some() || self.problems.is_some()
    }

    pub fn show_problems(&mut self, problems: String) {
        self.problems = Some(problems);
    }

    /// Unless it `has_keyboard`, Esc and Enter are left to the editor.
    pub fn show(
        &mut self,
        context: &Context,
        project: &Project,
        outcome: Option<Outcome>,
        world_view: egui::Rect,
        has_keyboard: bool,
    ) -> Option<Choice> {
        let pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let mut choice = None;
        let mut closes = self.is_open() && pressed(Key::Escape);
        if let Some(problems) = &self.problems {
            egui::Modal::new("problems".into()).show(context, |ui| {
                ui.heading("The level cannot be opened");
                egui::ScrollArea::both()
                    .max_height(360.0)
                    .max_width(900.0)
                    .show(ui, |ui| ui.add(egui::Label::new(RichText::new(problems).monospace()).extend()));
                closes |= ui.button("Back to the game").clicked();
            });
        } else if let Some(levels) = &self.levels {
            let frame = egui::Frame::popup(&context.style()).inner_margin(22);
            egui::Modal::new("menu".into()).frame(frame).show(context, |ui| {
                ui.label(RichText::new("Glassmind").size(30.0).color(theme::GOLD));
                ui.add_space(10.0);
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        closes |= wide_button(ui, "Resume");
                        choice = choices(ui, levels);
                    });
                    ui.add_space(24.0);
                    bindings(ui, self.has_minions);
                });
            });
        } else if has_keyboard && pressed(Key::Escape) {
            self.levels = Some(project.list(FileKind::Level).into_keys().collect());
        } else if let Some(outcome) = outcome {
            choice = ending(context, outcome, world_view)
                .or_else(|| (has_keyboard && pressed(Key::Enter)).then_some(Choice::Restart));
        }
        if closes || choice.is_some() {
            *self = Self::default();
        }
        choice
    }
}

fn wide_button(ui: &mut Ui, text: &str) -> bool {
    ui.add_sized([WIDTH, 30.0], Button::new(text).truncate()).clicked()
}

fn choices(ui: &mut Ui, levels: &[String]) -> Option<Choice> {
    let mut choice = wide_button(ui, "Restart").then_some(Choice::Restart);
    if wide_button(ui, "Quit") {
        choice = Some(Choice::Quit);
    }
    ui.add_space(8.0);
    ui.colored_label(theme::FAINT, "Levels");
    egui::ScrollArea::vertical().min_scrolled_height(180.0).max_height(180.0).show(ui, |ui| {
        for level in levels {
            if wide_button(ui, level) {
                choice = Some(Choice::Level(level.clone()));
            }
        }
    });
    choice
}

fn bindings(ui: &mut Ui, has_minions: bool) {
    egui::Grid::new("bindings").spacing([16.0, 4.0]).show(ui, |ui| {
        for (keys, action) in controls::bindings(has_minions) {
            ui.colored_label(theme::GOLD, *keys);
            ui.label(*action);
            ui.end_row();
        }
    });
}

/// The world runs on behind the card.
fn ending(context: &Context, outcome: Outcome, world_view: egui::Rect) -> Option<Choice> {
    let (title, color) =
        if outcome == Outcome::Won { ("Victory", theme::GOLD) } else { ("Defeat", theme::DANGER) };
    let area = egui::Area::new("ending".into())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(world_view.center_top() + vec2(0.0, 104.0));
    let card = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        ui.vertical_centered(|ui| ui.label(RichText::new(title).size(34.0).color(color)));
        let restarts = wide_button(ui, "Play again (Enter)").then_some(Choice::Restart);
        (outcome == Outcome::Lost && wide_button(ui, "Rewind and ask why"))
            .then_some(Choice::Rewind)
            .or(restarts)
    };
    area.show(context, |ui| egui::Frame::popup(ui.style()).inner_margin(16).show(ui, card).inner).inner
}
