//! The box in which a dialogue is spoken.

use egui::{Align2, Area, Color32, Key, Rect, RichText, Ui, vec2};
use glassmind_editor::theme;

use super::{
    Keys,
    look::{self, JADE, MARGIN, PAPER, VERMILION, faint},
};
use crate::{
    app::typeface::game_font,
    id::Id,
    world::{Command, Offer, World, guide::Control},
};

const WIDTH: f32 = 700.0;
const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

#[derive(Default)]
pub(super) struct Talk {
    line: Id,
    /// Among the open options.
    pointed: usize,
}

impl Talk {
    pub fn show(&mut self, keys: Keys, world: &World, view: Rect) -> Option<Command> {
        let ((dialogue, line), offers) = (world.talk()?, world.offers());
        if self.line != line.id {
            *self = Self { line: line.id.clone(), pointed: 0 };
        }
        let open: Vec<_> =
            offers.iter().filter(|offer| offer.lock.is_none()).map(|offer| offer.number).collect();
        keys.steer(&mut self.pointed, open.len());
        let pointed = open.get(self.pointed).copied();
        let goes_on = keys.pressed(&[Key::Enter]) || keys.pressed_for(Control::Use);
        let mut command = goes_on.then(|| pointed.map_or(Command::Continue, Command::Choose));

        let area = Area::new("talk".into())
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(view.center_bottom() - vec2(0.0, 12.0));
        area.show(keys.context, |ui| {
            ui.add_space(16.0);
            let panel = look::lacquer(ui, |ui| {
                ui.set_width(WIDTH.min(view.width() - 3.0 * MARGIN).max(200.0));
                ui.add_space(4.0);
                let most = (view.height() - 160.0).max(80.0);
                egui::ScrollArea::vertical().min_scrolled_height(most).max_height(most).show(ui, |ui| {
                    ui.label(RichText::new(&line.text).size(18.0).color(PAPER).line_height(Some(25.0)));
                    ui.add_space(6.0);
                    ui.spacing_mut().item_spacing.y = 1.0;
                    for (index, offer) in offers.iter().enumerate() {
                        let row = look::row(ui, pointed == Some(offer.number), |ui| {
                            option(ui, world, index + 1, offer)
                        });
                        let is_picked = row.clicked() || keys.pressed(&DIGITS[index.min(8)..=index.min(8)]);
                        if is_picked && offer.lock.is_none() {
                            command = Some(Command::Choose(offer.number));
                        }
                    }
                    let onward =
                        RichText::new(if line.next.is_some() { "Go on  ▶" } else { "Done" }).size(16.0);
                    if open.is_empty()
                        && look::row(ui, true, |ui| _ = ui.label(onward.color(theme::GOLD))).clicked()
                    {
                        command = Some(Command::Continue);
                    }
                });
                ui.label(faint(if open.is_empty() {
                    keys.help([
                        "Enter  go on      Esc  leave",
                        "A  go on      B  leave",
                        "Press Menu to leave",
                    ])
                } else {
                    keys.help([
                        "Number, or arrows and Enter  reply      Esc  leave",
                        "Stick and A  reply      B  leave",
                        "Tap a reply, or press Menu to leave",
                    ])
                }));
            });
            name_plate(ui, panel.response.rect, line.speaker.clone().unwrap_or_else(|| dialogue.speaker()));
        });
        command.or(keys.pressed(&[Key::Escape]).then_some(Command::Leave))
    }
}

fn name_plate(ui: &Ui, panel: Rect, name: String) {
    // A speaker is written as in a sentence, such as "the gatekeeper", for the prompt's sake.
    let name = name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect();
    let name = ui.painter().layout_no_wrap(name, game_font(ui.ctx(), 17.0), Color32::WHITE);
    let plate = Rect::from_min_size(panel.min + vec2(28.0, -15.0), name.size() + vec2(28.0, 10.0));
    ui.painter().rect_filled(plate, 4.0, VERMILION);
    ui.painter().galley(plate.min + vec2(14.0, 5.0), name, Color32::WHITE);
}

fn option(ui: &mut Ui, world: &World, place: usize, offer: &Offer) {
    let (number, text) = if offer.lock.is_some() {
        ("🔒".to_owned(), theme::FAINT)
    } else {
        (place.to_string(), theme::TEXT)
    };
    ui.horizontal_wrapped(|ui| {
        ui.add_sized([18.0, 20.0], egui::Label::new(RichText::new(number).color(theme::GOLD)));
        ui.label(RichText::new(&offer.reply.text).size(16.0).color(text));
        ui.add_space(8.0);
        if let Some(lock) = &offer.lock {
            ui.label(faint(lock).italics());
        } else {
            for (ware, &count) in &offer.reply.take {
                ui.label(
                    faint(format!("Give {}", world.stage.rules.adventure.amount_of(ware, count))).color(JADE),
                );
            }
        }
    });
}
