//! The inventory, and the recipes beside it.

use egui::{
    Align, Align2, Button, Key, Layout, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2,
};
use glassmind_editor::theme;

use super::{
    Keys,
    look::{self, JADE, PAPER, faint},
};
use crate::{
    app::typeface::game_font,
    id::Id,
    world::{
        Command, World,
        format::{Ingredient, Recipe},
    },
};

const SLOT: f32 = 58.0;
const FEWEST_SLOTS: usize = 12;

#[derive(Default)]
pub(super) struct Inventory {
    /// The ware that is described.
    ware: Option<Id>,
    /// Among the recipes in view.
    recipe: usize,
    /// The alternatives that the player has clicked.
    preferred: Vec<Id>,
}

impl Inventory {
    /// False once it is closed.
    pub fn show(&mut self, keys: Keys, world: &World, view: Rect, commands: &mut Vec<Command>) -> bool {
        let help = keys.help([
            "Arrows  choose a recipe      Enter  make it      Click an ingredient to use it in place of another",
            "Stick  choose a recipe      A  make it",
            "Tap an ingredient to use it in place of another",
        ]);
        look::sheet(keys, view, vec2(930.0, 330.0), "Inventory", help, |ui| {
            let [mut left, mut right] = look::halves(ui, 0.3);
            ScrollArea::vertical().show(&mut left, |ui| self.wares(ui, world));
            ScrollArea::vertical().show(&mut right, |ui| commands.extend(self.recipes(ui, keys, world)));
        })
    }

    fn wares(&mut self, ui: &mut Ui, world: &World) {
        let (adventure, progress) = (&world.stage.rules.adventure, &world.stage.progress);
        let held: Vec<_> = adventure.wares.iter().filter(|ware| progress.count(&ware.id) > 0).collect();
        let described = held.iter().find(|ware| Some(&ware.id) == self.ware.as_ref()).or(held.first());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
            for place in 0..held.len().max(FEWEST_SLOTS) {
                let slot = look::slot(ui, held.get(place).copied(), SLOT, 1.0);
                let Some(ware) = held.get(place) else { continue };
                let (corner, count) = (slot.rect.max - vec2(5.0, 3.0), progress.count(&ware.id));
                ui.painter().text(
                    corner,
                    Align2::RIGHT_BOTTOM,
                    count,
                    game_font(ui.ctx(), 13.0),
                    theme::TEXT,
                );
                if described.is_some_and(|described| described.id == ware.id) {
                    ui.painter().rect_stroke(
                        slot.rect,
                        5.0,
                        Stroke::new(1.5, theme::GOLD),
                        StrokeKind::Inside,
                    );
                }
                if slot.hovered() {
                    self.ware = Some(ware.id.clone());
                }
            }
        });
        ui.add_space(10.0);
        match described {
            Some(ware) => {
                ui.label(RichText::new(adventure.name_of(&ware.id)).size(18.0).color(PAPER));
                ui.colored_label(theme::FAINT, &ware.text);
            }
            None => _ = ui.colored_label(theme::FAINT, "You have gathered nothing yet."),
        }
    }

    fn recipes(&mut self, ui: &mut Ui, keys: Keys, world: &World) -> Option<Command> {
        let adventure = &world.stage.rules.adventure;
        let is_known = |recipe: &&Recipe| recipe.hint.is_some() || world.allows(recipe.r#if.as_ref());
        let known: Vec<_> = adventure.recipes.iter().filter(is_known).collect();
        if known.is_empty() {
            ui.colored_label(theme::FAINT, "You know no recipes.");
        }
        let has_moved = keys.steer(&mut self.recipe, known.len());
        let mut command = None;
        for (place, recipe) in known.into_iter().enumerate() {
            let is_allowed = world.allows(recipe.r#if.as_ref());
            let chosen = recipe.choose(&world.stage.progress.wares, &self.preferred);
            let is_ready = is_allowed && chosen.is_some();
            let mut makes = place == self.recipe && keys.pressed(&[Key::Enter]);
            let row = look::row(ui, place == self.recipe, |ui| {
                ui.horizontal(|ui| {
                    look::slot(ui, adventure.ware(&recipe.makes), SLOT, if is_ready { 1.0 } else { 0.55 });
                    ui.add_space(4.0);
                    ui.vertical(|ui| {
                        ui.horizontal(|ui| {
                            let name =
                                RichText::new(adventure.amount_of(&recipe.makes, recipe.count)).size(17.0);
                            ui.label(name.color(if is_ready { theme::GOLD } else { theme::TEXT }));
                            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                                let button = Button::new("Make").fill(if is_ready {
                                    look::VERMILION
                                } else {
                                    theme::CANVAS
                                });
                                makes |=
                                    ui.add_enabled(is_ready, button.min_size(vec2(64.0, 24.0))).clicked();
                                if let Some(hint) = recipe.hint.as_ref().filter(|_| !is_allowed) {
                                    ui.add(egui::Label::new(faint(format!("🔒 {hint}"))).truncate());
                                }
                            });
                        });
                        ui.horizontal_wrapped(|ui| {
                            for (index, need) in recipe.needs.iter().enumerate() {
                                if index > 0 {
                                    ui.colored_label(theme::GOLD, "+");
                                }
                                self.ingredient(
                                    ui,
                                    world,
                                    need,
                                    chosen.as_ref().map(|chosen| &chosen[index]),
                                );
                            }
                        });
                    });
                });
            });
            if has_moved && place == self.recipe {
                row.scroll_to_me(None);
            }
            if row.clicked() || makes {
                self.recipe = place;
            }
            if let Some(using) = chosen.filter(|_| makes && is_ready) {
                self.ware = Some(recipe.makes.clone());
                command = Some(Command::Craft { recipe: recipe.id().clone(), using });
            }
        }
        command
    }

    /// A chip for each alternative. The one that would be used is outlined.
    fn ingredient(&mut self, ui: &mut Ui, world: &World, need: &Ingredient, used: Option<&Id>) {
        let adventure = &world.stage.rules.adventure;
        for (index, id) in need.alternatives().enumerate() {
            if index > 0 {
                ui.label(faint("or"));
            }
            let held = world.stage.progress.count(id);
            let (color, opacity) = if held >= need.count { (JADE, 1.0) } else { (theme::FAINT, 0.55) };
            let text = format!(
                "{} {held}/{}{}",
                adventure.name_of(id),
                need.count,
                if need.kept { ", kept" } else { "" }
            );
            let text = ui.painter().layout_no_wrap(text, game_font(ui.ctx(), 13.0), color);
            let (rect, chip) = ui.allocate_exact_size(vec2(text.size().x + 36.0, 26.0), Sense::CLICK);
            let edge = if used == Some(id) { Stroke::new(1.0, JADE) } else { Stroke::NONE };
            ui.painter().rect(rect, 13.0, theme::CANVAS, edge, StrokeKind::Inside);
            if let Some(ware) = adventure.ware(id) {
                look::paint_icon(ui.painter(), ware, rect.left_center() + vec2(15.0, 0.0), 8.5, opacity);
            }
            ui.painter().galley(rect.left_center() + vec2(28.0, -text.size().y / 2.0), text, color);
            if chip.clicked() {
                self.preferred.retain(|ware| need.alternatives().all(|rival| rival != ware));
                self.preferred.push(id.clone());
            }
        }
    }
}
