//! What is written over the world: the objective, health, the light gem, prompts and the main keys.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};

use super::camera::Camera;
use crate::{
    editor::theme,
    geometry::Point,
    playback::Playback,
    sense::LIT,
    world::{Body, Detects, Device, Handling, PropKind, Stage, World},
};

pub(super) const MARGIN: f32 = 14.0;
pub(super) const CARD_WIDTH: f32 = 210.0;
pub(super) const BACKING: Color32 = Color32::from_rgba_premultiplied(6, 8, 14, 190);
pub(super) const STATUS_HEIGHT: f32 = 76.0;
/// The objective is shown for this many ticks.
const OBJECTIVE_TICKS: u64 = 10 * 60;

/// With the editor open, the HUD leaves the bottom line to it.
pub(super) fn show(ui: &Ui, playback: &Playback, camera: &Camera, is_editing: bool) {
    let (painter, view, world) = (ui.painter(), camera.view.shrink(MARGIN), &playback.world);
    zone_labels(&painter.with_clip_rect(camera.view), camera, &world.stage);
    status(painter, view, world);
    messages(painter, view, &world.stage);
    let is_dark = world.stage.map.terrain.ambient < LIT;
    if let Some(player) = world.player_body().filter(|player| player.is_alive()) {
        prompt(painter, camera, player, playback);
        signposts(painter, camera, player, &world.stage);
        let mut corner = view.min + vec2(0.0, 82.0);
        if is_dark {
            gem(painter, corner, player);
            corner.y += 50.0;
        }
        if !player.carrying.is_empty() {
            let names: Vec<_> = player.carrying.iter().map(|&item| spoken(&world.stage, item)).collect();
            let text = format!("Carrying: {}", names.join(", "));
            plaque(
                painter,
                Rect::from_min_size(corner, vec2(CARD_WIDTH, 30.0)),
                Align2::LEFT_TOP,
                &text,
                theme::GOLD,
            );
        }
    }
    if !is_editing {
        let stealth =
            if is_dark || !world.stage.props.is_empty() { "C crouch    G throw    R use    " } else { "" };
        let keys = &format!(
            "WASD move    Shift run    {stealth}Click strike    Wheel zoom    Tab see their minds    Esc menu"
        );
        let keys = if world.stage.rules.minions.is_some() { super::army_hud::KEYS } else { keys };
        plaque(painter, view, Align2::CENTER_BOTTOM, keys, theme::FAINT);
        if let Some(objective) =
            world.stage.rules.objective.as_deref().filter(|_| world.tick() < OBJECTIVE_TICKS)
        {
            plaque(
                painter,
                view.shrink2(vec2(240.0_f32.min(view.width() / 4.0), 0.0)),
                Align2::CENTER_TOP,
                objective,
                theme::TEXT,
            );
        }
    }
}

pub(super) fn plaque(painter: &Painter, area: Rect, anchor: Align2, text: &str, color: Color32) {
    const PADDING: egui::Vec2 = vec2(12.0, 6.0);
    let text =
        painter.layout(text.to_owned(), FontId::proportional(14.0), color, area.width() - 2.0 * PADDING.x);
    let rect = anchor.align_size_within_rect(text.size() + 2.0 * PADDING, area);
    // A bright edge that showed through one line of text would strike it out.
    painter.rect_filled(rect, 6.0, BACKING.to_opaque());
    painter.galley((rect.min + PADDING).round(), text, color);
}

fn status(painter: &Painter, view: Rect, world: &World) {
    let player = world.player_body();
    let card =
        Rect::from_min_size(view.min, vec2(CARD_WIDTH, if player.is_some() { STATUS_HEIGHT } else { 36.0 }));
    painter.rect_filled(card, 6.0, BACKING);
    let inner = card.shrink2(vec2(12.0, 8.0));
    let painter = painter.with_clip_rect(card);
    painter.text(
        inner.min,
        Align2::LEFT_TOP,
        &world.stage.rules.name,
        FontId::proportional(17.0),
        theme::GOLD,
    );
    let Some(player) = player else { return };

    let bar = Rect::from_min_size(inner.min + vec2(0.0, 27.0), vec2(inner.width(), 9.0));
    let share = (player.health / player.traits.health) as f32;
    painter.rect_filled(bar, 4.0, theme::RAISED);
    painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * share),
        4.0,
        if share > 0.3 { theme::TEXT } else { theme::DANGER },
    );
    let foes = world
        .living_agents()
        .filter(|(_, body)| !body.traits.fixed && world.stage.rules.are_hostile(player, body))
        .count();
    let font = FontId::proportional(13.0);
    painter.text(
        inner.left_bottom(),
        Align2::LEFT_BOTTOM,
        format!("Health {:.0}", player.health.ceil()),
        font.clone(),
        theme::TEXT,
    );
    painter.text(inner.right_bottom(), Align2::RIGHT_BOTTOM, format!("Foes {foes}"), font, theme::TEXT);
}

/// Bright and solid in the light, dark and hollow in shadow.
fn gem(painter: &Painter, corner: Pos2, player: &Body) {
    let card = Rect::from_min_size(corner, vec2(CARD_WIDTH, 44.0));
    painter.rect_filled(card, 6.0, BACKING);
    let centre = card.left_center() + vec2(28.0, 0.0);
    let (fill, edge, word) = if player.is_lit() {
        painter.circle_filled(centre, 19.0, theme::GOLD.gamma_multiply(0.3 * player.brightness as f32));
        (theme::GOLD, Color32::WHITE, "Lit")
    } else {
        (theme::CANVAS, theme::BLUE, "Hidden")
    };
    let outline = [(-8.0, -11.0), (8.0, -11.0), (15.0, -3.0), (0.0, 14.0), (-15.0, -3.0)];
    let [.., right, tip, left] = outline.map(|(x, y)| centre + vec2(x, y));
    painter.add(Shape::convex_polygon(
        outline.map(|(x, y)| centre + vec2(x, y)).to_vec(),
        fill,
        Stroke::new(1.5, edge),
    ));
    for facet in [[left, right], [left.lerp(right, 0.3), tip], [left.lerp(right, 0.7), tip]] {
        painter.line_segment(facet, Stroke::new(1.0, edge));
    }
    let color = if player.is_lit() { theme::GOLD } else { theme::FAINT };
    painter.text(centre + vec2(28.0, 0.0), Align2::LEFT_CENTER, word, FontId::proportional(17.0), color);
}

/// A prop's id, as words.
fn spoken(stage: &Stage, prop: u32) -> String {
    stage.plan(prop).id.replace(['_', '-'], " ")
}

/// What R would do, under the player. Putting down is always possible, so it is not announced.
fn prompt(painter: &Painter, camera: &Camera, player: &Body, playback: &Playback) {
    let stage = &playback.world.stage;
    let text = match stage.nearest_handling(player) {
        Some(Handling::Open(door) | Handling::Close(door)) if !stage.can_move_door(player, door) => {
            match &stage.plan(door).kind {
                _ if stage.props[door as usize].is_wired => "It is worked from elsewhere".to_owned(),
                PropKind::Door { key: Some(key), .. } => {
                    format!("Locked: needs the {}", key.replace(['_', '-'], " "))
                }
                _ => "Locked".to_owned(),
            }
        }
        Some(Handling::Open(_)) => "R  open".to_owned(),
        Some(Handling::Close(_)) => "R  close".to_owned(),
        Some(Handling::PickUp(item)) => format!("R  take the {}", spoken(stage, item)),
        Some(Handling::Work(prop)) => match stage.plan(prop).kind {
            PropKind::Device(Device::Lever) => "R  pull the lever".to_owned(),
            _ => "R  press the button".to_owned(),
        },
        Some(Handling::Attend(_)) if stage.progress.focus.is_some() => return,
        Some(Handling::Attend(thing)) => super::adventure::prompt(stage, thing),
        Some(Handling::PutDown) | None => return,
    };
    let at = camera
        .to_screen(player.was_at.lerp(player.at, playback.blend()) + Point::Y * (player.radius() + 0.6));
    let area = Rect::from_center_size(at + vec2(0.0, 14.0), vec2(320.0, 28.0));
    plaque(&painter.with_clip_rect(camera.view), area, Align2::CENTER_TOP, &text, theme::TEXT);
}

/// The newest is lowest, above the line of keys.
fn messages(painter: &Painter, view: Rect, stage: &Stage) {
    const PADDING: egui::Vec2 = vec2(16.0, 9.0);
    let mut area = view.with_max_y(view.bottom() - 96.0);
    for (text, color) in stage.messages().into_iter().rev().take(4) {
        let color = Color32::from_hex(color).unwrap_or(theme::TEXT);
        let width = (view.width() - 2.0 * PADDING.x).min(560.0);
        let text = painter.layout(text.to_owned(), FontId::proportional(17.0), color, width);
        let card = Align2::CENTER_BOTTOM.align_size_within_rect(text.size() + 2.0 * PADDING, area);
        painter.rect(
            card,
            6.0,
            BACKING,
            Stroke::new(1.0, color.gamma_multiply(0.4)),
            egui::StrokeKind::Inside,
        );
        painter.galley((card.min + PADDING).round(), text, color);
        area.max.y = card.top() - 6.0;
    }
}

fn zone_labels(painter: &Painter, camera: &Camera, stage: &Stage) {
    for (_, plan, prop) in stage.props() {
        if let PropKind::Zone { shape, label: Some(label), .. } = &plan.kind
            && shape.bounds().overlaps(camera.visible())
        {
            let foot = camera.to_screen(Point::new(prop.at.x, shape.bounds().max.y)) - vec2(0.0, 3.0);
            painter.text(foot, Align2::CENTER_BOTTOM, label, FontId::proportional(13.0), theme::TEXT);
        }
    }
}

/// Arrows at the edge of the view: to each glowing item, and to the zone that awaits what the player carries.
fn signposts(painter: &Painter, camera: &Camera, player: &Body, stage: &Stage) {
    let frame = camera.view.shrink2(vec2(60.0, 84.0));
    for (index, plan, prop) in stage.props().filter(|(.., prop)| !camera.visible().contains(prop.at)) {
        let name = match &plan.kind {
            PropKind::Item { glows: true } if !player.carrying.contains(&index) => spoken(stage, index),
            PropKind::Zone { detects: Detects::Item(item), label: Some(label), .. }
                if player.carrying.contains(item) =>
            {
                label.clone()
            }
            _ => continue,
        };
        let (name, color) = if prop.carrier.is_some() {
            (format!("{name} taken!"), theme::DANGER)
        } else {
            (name, theme::GOLD)
        };
        signpost(painter, frame, camera.to_screen(prop.at), &name, color);
    }
}

/// A named arrow on the edge of `frame`, towards a place off the screen.
pub(super) fn signpost(painter: &Painter, frame: Rect, place: Pos2, name: &str, color: Color32) {
    let way = (place - frame.center()).normalized();
    let tip = frame.center() + way * (frame.size() / 2.0 / way.abs()).min_elem().max(0.0);
    let corners = vec![tip, tip - way * 16.0 + way.rot90() * 8.0, tip - way * 16.0 - way.rot90() * 8.0];
    painter.add(Shape::convex_polygon(corners, color, Stroke::new(1.0, theme::CANVAS)));
    let label = tip - way * 10.0 + vec2(0.0, if way.y > 0.0 { -26.0 } else { 26.0 });
    plaque(painter, Rect::from_center_size(label, vec2(240.0, 28.0)), Align2::CENTER_CENTER, name, color);
}
