//! The HUD of a level with minions, waves or structures.

use egui::{Align2, Color32, Painter, PointerButton, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use glassmind_editor::{theme, widgets::is_touched};

use super::{BACKING, CARD_WIDTH, MARGIN, cover, plaque};
use crate::{
    app::{camera::Camera, orders::Orders, typeface::game_font},
    playback::Playback,
    ui::controls::{Device, Labels, Trigger},
    world::{
        Body, Group, MinionRules, MinionType, Order, Stage, TICKS_PER_SECOND, World, format::GROUPS,
        guide::Control,
    },
};

const BAR_HEIGHT: f32 = 54.0;
const PURSE_WIDTH: f32 = 150.0;
const TYPE_WIDTH: f32 = 138.0;
/// What a type's card needs beside its name.
const TYPE_PADDING: f32 = 54.0;
const NAME_SIZE: f32 = 17.0;
const GROUP_WIDTH: f32 = 40.0;
const GAP: f32 = 5.0;
const HINT_HEIGHT: f32 = 43.0;
/// A wave is announced for this many ticks.
const ANNOUNCEMENT_TICKS: u64 = 4 * 60;
const MOST_STRUCTURES: usize = 8;

/// A part of the bar.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Purse,
    Type { index: usize, width: f32 },
    Groups,
}

pub(in crate::app) fn show(ui: &Ui, playback: &Playback, camera: &Camera, orders: &mut Orders) {
    let world = &playback.world;
    let (painter, view, stage) = (ui.painter(), camera.view.shrink(MARGIN), &world.stage);
    let mut row = Rect::from_min_size(view.right_top() - vec2(CARD_WIDTH, 0.0), vec2(CARD_WIDTH, 40.0));
    if !stage.rules.waves.is_empty() {
        waves(painter, row, view, stage);
        row = row.translate(vec2(0.0, row.height() + GAP));
    }
    let most = if playback.hud().shows("health") { MOST_STRUCTURES } else { 0 };
    for body in playback.census.structures(world).take(most) {
        let (name, color) = (capitalised(&body.id.replace(['_', '-'], " ")), side_color(body, world));
        let note = if body.is_alive() { format!("{:.0}", body.health.ceil()) } else { "fallen".to_owned() };
        gauge(painter, row, [&name, &note], body.health / body.traits.health, color);
        if body.is_alive() && !camera.visible().contains(body.at) {
            compass(painter, row, camera.to_screen(body.at) - camera.view.center(), color);
        }
        row = row.translate(vec2(0.0, row.height() + GAP));
    }
    let gauges = row.with_min_y(view.top()).with_max_y(row.top() - GAP);
    cover(painter, gauges);
    let Some(minions) = &stage.rules.minions else { return };
    for (number, at) in
        (1..).zip(stage.army.order_of(orders.selection.group).into_iter().flat_map(Order::places))
    {
        painter.text(
            camera.to_screen(at),
            Align2::CENTER_CENTER,
            number,
            game_font(painter.ctx(), 14.0),
            theme::TEXT,
        );
    }
    let mut foot = view.center_bottom() - vec2(0.0, keys_height(painter));
    for (number, parts) in rows_of(painter, minions, view.width()).iter().rev().enumerate() {
        area(("army", number))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(foot)
            .show(ui.ctx(), |ui| bar(ui, parts, stage, minions, &mut orders.selection.group));
        foot.y -= BAR_HEIGHT + GAP;
    }
    let above_bar = view.with_max_y(foot.y);
    if let Some(reason) = orders.refusal(stage.tick) {
        plaque(painter, above_bar, Align2::CENTER_BOTTOM, &capitalised(reason), theme::DANGER);
    } else if let Some(hint) = hint(stage, minions, orders.selection.group, &Labels::of(ui.ctx()))
        .filter(|_| world.outcome().is_none())
    {
        plaque(painter, above_bar, Align2::CENTER_BOTTOM, &hint, theme::GOLD);
    }
}

/// What the bar and its hint take at the foot of `view`, in a level that has them.
pub(in crate::app) fn height(painter: &Painter, view: Rect, stage: &Stage) -> Option<f32> {
    let rows = rows_of(painter, stage.rules.minions.as_ref()?, view.width() - 2.0 * MARGIN).len();
    Some(keys_height(painter) + rows as f32 * (BAR_HEIGHT + GAP) + HINT_HEIGHT)
}

/// What the bar leaves under it for the line of keys, which a touch screen does without.
fn keys_height(painter: &Painter) -> f32 {
    if is_touched(painter.ctx()) { 0.0 } else { 34.0 }
}

fn rows_of(painter: &Painter, minions: &MinionRules, room: f32) -> Vec<Vec<Part>> {
    let width_of = |text: String, size| {
        painter.layout_no_wrap(text, game_font(painter.ctx(), size), theme::TEXT).size().x
    };
    let widths = minions.types.iter().map(|kind| {
        let words = width_of(capitalised(&kind.id), NAME_SIZE).max(width_of(price(kind), 13.0));
        (words + TYPE_PADDING).max(TYPE_WIDTH).min(room)
    });
    rows(widths, room)
}

/// On a structure's gauge, an arrow that points the `way` to it.
fn compass(painter: &Painter, gauge: Rect, way: egui::Vec2, color: Color32) {
    let (centre, way) = (gauge.right_top() + vec2(-66.0, 15.0), way.normalized());
    let stroke = Stroke::new(2.0, color);
    painter.line_segment([centre - way * 8.0, centre + way * 3.0], stroke);
    let head = vec![centre + way * 10.0, centre + way.rot90() * 6.0, centre - way.rot90() * 6.0];
    painter.add(egui::Shape::convex_polygon(head, color, Stroke::NONE));
}

/// A click on an area does not reach the world.
fn area(id: impl std::hash::Hash) -> egui::Area {
    egui::Area::new(egui::Id::new(id)).order(egui::Order::Background).fade_in(false)
}

/// The bar from top to bottom, for types of these widths. If one row is too long, the types get rows of their own.
fn rows(widths: impl Iterator<Item = f32>, room: f32) -> Vec<Vec<Part>> {
    let (mut rows, mut used) = (vec![Vec::new()], 0.0);
    for (index, width) in widths.enumerate() {
        if used + width > room {
            rows.push(Vec::new());
            used = 0.0;
        }
        used += width + GAP;
        if let Some(row) = rows.last_mut() {
            row.push(Part::Type { index, width });
        }
    }
    let rest = PURSE_WIDTH + 4.0 * GAP + f32::from(GROUPS) * (GROUP_WIDTH + GAP);
    match &mut rows[..] {
        [only] if used + rest <= room => {
            only.insert(0, Part::Purse);
            only.push(Part::Groups);
        }
        _ => rows.push(vec![Part::Purse, Part::Groups]),
    }
    rows
}

fn price(kind: &MinionType) -> String {
    format!("{} for {} gold", kind.count, kind.cost)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn side_color(body: &Body, world: &World) -> Color32 {
    let is_foe = world.player_body().is_some_and(|player| world.stage.rules.are_hostile(player, body));
    if is_foe { theme::DANGER } else { theme::SUCCESS }
}

/// The next thing to try with the chosen group.
fn hint(stage: &Stage, minions: &MinionRules, group: Group, labels: &Labels) -> Option<String> {
    let [spawn, send] =
        [PointerButton::Primary, PointerButton::Secondary].map(|it| labels.trigger(Trigger::Pointer(it)));
    let place = if labels.device == Device::Gamepad { "" } else { " the ground" };
    let name = format!("{} group {}", minions.types[group.kind].id, group.number);
    if !stage.minions().any(|(_, own)| own == group) {
        Some(format!("{spawn}{place} to spawn minions into {name}"))
    } else if stage.army.order_of(group).is_none() {
        Some(format!("{send} to send {name} somewhere"))
    } else {
        None
    }
}

fn text(painter: &Painter, area: Rect, anchor: Align2, text: &str, size: f32, color: Color32) {
    painter.text(anchor.pos_in_rect(&area), anchor, text, game_font(painter.ctx(), size), color);
}

fn gauge(painter: &Painter, card: Rect, [name, note]: [&str; 2], share: f64, color: Color32) {
    let (painter, inner) = (&painter.with_clip_rect(card), card.shrink2(vec2(12.0, 7.0)));
    painter.rect_filled(card, 6.0, BACKING);
    text(painter, inner, Align2::LEFT_TOP, name, 14.0, theme::TEXT);
    text(painter, inner, Align2::RIGHT_TOP, note, 14.0, theme::FAINT);
    let bar = inner.with_min_y(inner.bottom() - 6.0);
    painter.rect_filled(bar, 3.0, theme::RAISED);
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share as f32), 3.0, color);
}

/// Counts down to the next wave that has anyone left to send it, and announces the last.
fn waves(painter: &Painter, card: Rect, view: Rect, stage: &Stage) {
    let (past, future) = stage.rules.waves.split_at(stage.waves_come());
    let next = (past.len() + 1..).zip(future).find(|(_, wave)| wave.coming(stage).next().is_some());
    if let Some((number, wave)) = next {
        let (left, since) = ((wave.tick - stage.tick) as f64, past.last().map_or(0, |last| last.tick));
        let name = format!("Wave {number} of {}", stage.rules.waves.len());
        let note = format!("in {:.0} s", (left / TICKS_PER_SECOND).ceil());
        gauge(painter, card, [&name, &note], left / (wave.tick - since) as f64, theme::GOLD);
    } else {
        gauge(painter, card, ["No more waves", ""], 0.0, theme::GOLD);
    }
    if let Some(wave) = past.last().filter(|wave| stage.tick < wave.tick + ANNOUNCEMENT_TICKS)
        && let count @ 1.. = wave.coming(stage).map(|party| party.count).sum::<usize>()
    {
        let label = wave.label.clone().unwrap_or_else(|| format!("Wave {}", past.len()));
        let area = view.with_min_y(view.top() + 56.0);
        plaque(painter, area, Align2::CENTER_TOP, &format!("⚠ {label}: {count} are coming"), theme::DANGER);
    }
}

/// One row of the purse, the types of minion and the chosen type's groups. A click chooses, as the keys do.
fn bar(ui: &mut Ui, parts: &[Part], stage: &Stage, minions: &MinionRules, chosen: &mut Group) {
    let color_of = |kind: usize| {
        let color = &stage.rules.blueprints[minions.types[kind].blueprint].traits.color;
        Color32::from_hex(color).unwrap_or(theme::TEXT)
    };
    let labels = Labels::of(ui.ctx());
    // Gives its inside, and whether it was clicked.
    let card = |ui: &mut Ui, width: f32, lit: Option<Color32>| {
        let (rect, response) = ui.allocate_exact_size(vec2(width, BAR_HEIGHT), Sense::CLICK);
        let fill = lit.map_or(theme::CANVAS, |color| theme::CANVAS.lerp_to_gamma(color, 0.3));
        let edge = lit.map_or(Stroke::new(1.0, theme::EDGE), |color| Stroke::new(2.0, color));
        ui.painter().rect(rect, 6.0, fill, edge, StrokeKind::Inside);
        (rect.shrink2(vec2(10.0, 7.0)), response.clicked())
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        if parts.contains(&Part::Purse) {
            let (purse, _) = card(ui, PURSE_WIDTH, None);
            let gold = format!("{:.0} gold", (stage.army.gold + 1e-6).floor());
            text(ui.painter(), purse, Align2::LEFT_TOP, &gold, 19.0, theme::GOLD);
            text(
                ui.painter(),
                purse,
                Align2::RIGHT_TOP,
                &format!("+{}/s", minions.income),
                12.0,
                theme::FAINT,
            );
            let count = format!("{} of {} minions", stage.minions().count(), minions.most);
            text(ui.painter(), purse, Align2::LEFT_BOTTOM, &count, 13.0, theme::FAINT);
            ui.add_space(2.0 * GAP);
        }

        for &part in parts {
            let Part::Type { index, width } = part else { continue };
            let kind = &minions.types[index];
            let (inside, is_clicked) = card(ui, width, (index == chosen.kind).then(|| color_of(index)));
            let painter = &ui.painter().with_clip_rect(inside.expand(4.0));
            let ends = [(0, Control::PreviousMinion), (minions.types.len() - 1, Control::NextMinion)];
            let key = ends
                .into_iter()
                .find(|(end, _)| *end == index && labels.device != Device::Touch)
                .map(|(_, control)| labels.control(control))
                .unwrap_or_default();
            let size = (32.0 / key.chars().count() as f32).clamp(8.0, 16.0);
            let cap = Rect::from_center_size(pos2(inside.left() + 12.0, inside.center().y), vec2(26.0, 26.0));
            painter.rect_filled(cap, 5.0, color_of(index));
            text(painter, cap, Align2::CENTER_CENTER, &key, size, theme::CANVAS);
            let words = inside.with_min_x(cap.right() + 8.0);
            text(painter, words, Align2::LEFT_TOP, &capitalised(&kind.id), NAME_SIZE, theme::TEXT);
            let ink = if stage.spawning_fault(minions, kind).is_some() { theme::DANGER } else { theme::GOLD };
            text(painter, words, Align2::LEFT_BOTTOM, &price(kind), 13.0, ink);
            if is_clicked {
                chosen.kind = index;
            }
        }
        if !parts.contains(&Part::Groups) {
            return;
        }
        ui.add_space(2.0 * GAP);

        // An upright phone has room for only the first few.
        let room = ui.ctx().screen_rect().width() - 2.0 * MARGIN - PURSE_WIDTH - 4.0 * GAP;
        for number in (1..=GROUPS).take((room / (GROUP_WIDTH + GAP)) as usize) {
            let (group, color) = (Group { number, ..*chosen }, color_of(chosen.kind));
            let (inside, is_clicked) = card(ui, GROUP_WIDTH, (group == *chosen).then_some(color));
            text(ui.painter(), inside, Align2::CENTER_TOP, &(number % 10).to_string(), 17.0, theme::TEXT);
            match stage.minions().filter(|(_, own)| *own == group).count() {
                0 => text(ui.painter(), inside, Align2::CENTER_BOTTOM, "–", 13.0, theme::EDGE),
                count => {
                    text(ui.painter(), inside, Align2::CENTER_BOTTOM, &format!("×{count}"), 13.0, theme::TEXT)
                }
            }
            if is_clicked {
                *chosen = group;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_takes_more_rows_rather_than_leave_the_window() {
        let lengths = |count, width| {
            rows(std::iter::repeat_n(width, count), 1252.0).iter().map(Vec::len).collect::<Vec<_>>()
        };
        assert_eq!(lengths(4, TYPE_WIDTH), [6]);
        assert_eq!(lengths(5, TYPE_WIDTH), [5, 2]);
        assert_eq!(lengths(8, 300.0), [4, 4, 2]);
    }
}
