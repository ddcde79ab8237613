//! The corner of the view that tracks quests and tells of what was gained.

use egui::{Align2, Area, Color32, Context, Frame, Order, RichText, Ui, vec2};
use glassmind_editor::theme;

use super::{
    look::{self, faint},
    quest_log::{begun, described},
};
use crate::{
    app::{camera::Camera, phrase::Phrase},
    ui::controls::{Device, Labels},
    world::{News, QuestState, Stage, Standing, Thing, World, format::Quest, guide::Control},
};

const WIDTH: f32 = 230.0;
const NEWS_TICKS: u64 = 4 * 60;
const MOST_TRACKED: usize = 3;

/// What the key for using would do to a pickup, a terminal or a talker.
pub(in crate::app) fn prompt(stage: &Stage, thing: Thing) -> String {
    let adventure = &stage.rules.adventure;
    let dialogue = adventure.dialogues.iter().find(|dialogue| dialogue.with == *stage.id_of(thing));
    let speaker = dialogue.map(|dialogue| dialogue.speaker()).unwrap_or_default();
    let Thing::Prop(prop) = thing else { return format!("talk to {speaker}") };
    let kind = &stage.plan(prop).kind;
    kind.info().talk.map_or_else(|| kind.prompt(stage), |verb| format!("{verb} {speaker}"))
}

/// While a panel `is_open`, only the latest news is shown.
pub(super) fn show(context: &Context, world: &World, camera: &Camera, is_open: bool) {
    let adventure = &world.stage.rules.adventure;
    let pages = [
        (Control::Inventory, "inventory", adventure.wares.is_empty()),
        (Control::Quests, "quests", adventure.quests.is_empty()),
    ];
    let keys: Vec<_> = pages.into_iter().filter(|(.., is_empty)| !is_empty).collect();
    // On an upright screen it stands under the HUD's cards. Beside the editor or a panel there may be no room.
    let (view, under) = (camera.view, camera.covered.y);
    if keys.is_empty() || (view.width() < 3.0 * WIDTH && (under == 0.0 || is_open)) {
        return;
    }
    let area = Area::new("news".into()).order(Order::Foreground).interactable(false).pivot(Align2::RIGHT_TOP);
    // Over an open panel there is room for one card, which has to stay clear of its buttons.
    let (top, most) = if is_open { (2.0, 1) } else { ((under + 6.0).max(14.0), usize::MAX) };
    area.fixed_pos(view.right_top() + vec2(-14.0, top)).show(context, |ui| {
        ui.set_width(WIDTH + 24.0);
        let labels = Labels::of(context);
        let active = begun(world).into_iter().filter(|(_, state)| state.standing == Standing::Active);
        let tracked: Vec<_> = active.take(if under > 0.0 { 1 } else { MOST_TRACKED }).collect();
        if !is_open && (labels.device != Device::Touch || !tracked.is_empty()) {
            card(ui, |ui| {
                for (quest, state) in tracked {
                    ui.label(RichText::new(&quest.title).size(15.0).color(theme::GOLD));
                    next_step(quest, state).map(|step| ui.label(RichText::new(step).size(13.0)));
                    ui.add_space(5.0);
                }
                let hints = keys
                    .iter()
                    .fold(Phrase::default(), |row, &(key, page, _)| row.hint(labels.control(key), page));
                if labels.device != Device::Touch {
                    hints.lay_out(ui.painter(), 13.0, theme::FAINT, WIDTH).show(ui);
                }
            });
        }
        let all = &world.stage.progress.news;
        for (tick, news) in all.iter().skip(all.len().saturating_sub(most)) {
            let Some(left) = (tick + NEWS_TICKS).checked_sub(world.tick()) else { continue };
            ui.set_opacity((left as f32 / 20.0).min(1.0));
            card(ui, |ui| item(ui, world, news));
        }
    });
}

fn card(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(Color32::from_rgba_premultiplied(6, 8, 14, 215)).corner_radius(6);
    frame.inner_margin(vec2(12.0, 7.0)).show(ui, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        content(ui);
    });
}

/// On the known route that has come furthest, or the first of them.
fn next_step<'a>(quest: &'a Quest, state: &QuestState) -> Option<&'a str> {
    let known = quest.routes.iter().filter(|route| state.shows(route) && !state.has_finished(route));
    let route = known
        .rev()
        .max_by_key(|route| (0..route.steps.len()).filter(|&step| state.has_done(route, step)).count())?;
    let step = (0..route.steps.len()).find(|&step| !state.has_done(route, step))?;
    Some(&route.steps[step].text)
}

fn item(ui: &mut Ui, world: &World, news: &News) {
    let adventure = &world.stage.rules.adventure;
    match news {
        News::Gained { ware, count } => {
            ui.horizontal(|ui| {
                look::slot(ui, adventure.ware(ware), 28.0, 1.0);
                ui.add(egui::Label::new(format!("+{count}  {}", adventure.name_of(ware))).truncate());
            });
        }
        News::Quest { quest, standing } => {
            let (word, color) = described(*standing);
            let heading = if *standing == Standing::Active {
                "New quest".to_owned()
            } else {
                format!("Quest {}", word.to_lowercase())
            };
            ui.label(faint(heading).color(color));
            adventure.quests.iter().find(|known| known.id == *quest).map(|quest| ui.label(&quest.title));
        }
    }
}
