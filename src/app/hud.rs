//! What is written over the world: the objective, health and the main keys.

use egui::{Align2, Color32, FontId, Painter, Rect, Ui, vec2};

use super::camera::Camera;
use crate::{editor::theme, playback::Playback, world::World};

const MARGIN: f32 = 14.0;
const BACKING: Color32 = Color32::from_rgba_premultiplied(6, 8, 14, 190);
/// The objective is shown for this many ticks.
const OBJECTIVE_TICKS: u64 = 10 * 60;

/// With the editor open, the HUD leaves the bottom line to it.
pub(super) fn show(ui: &Ui, playback: &Playback, camera: &Camera, is_editing: bool) {
    let (painter, view, world) = (ui.painter(), camera.view.shrink(MARGIN), &playback.world);
    status(painter, view, world);
    if !is_editing {
        let keys = "WASD move    Shift run    Click strike    Tab see their minds    Esc menu";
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
    painter.rect_filled(rect, 6.0, BACKING);
    painter.galley((rect.min + PADDING).round(), text, color);
}

fn status(painter: &Painter, view: Rect, world: &World) {
    let player = world.player_body();
    let card = Rect::from_min_size(view.min, vec2(210.0, if player.is_some() { 76.0 } else { 36.0 }));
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
    let foes = world.living_agents().filter(|(_, body)| world.stage.rules.are_hostile(player, body)).count();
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
