//! What each agent in view is doing, written beside it. It is the title screen's glimpse of the editor.

use egui::{Align2, FontId, Painter, Stroke, StrokeKind, vec2};
use glassmind_editor::theme;

use super::BACKING;
use crate::{app::camera::Camera, playback::Playback};

const MOST: usize = 12;
const MENU_SHARE: f32 = 0.4;
const PADDING: egui::Vec2 = vec2(8.0, 4.0);

pub(in crate::app) fn thoughts(painter: &Painter, camera: &Camera, playback: &Playback) {
    for (agent, body) in playback.census.within(&playback.world, camera.visible()).take(MOST) {
        let mut running =
            agent.task.active_branch().into_iter().map(|id| id.rsplit('/').next().unwrap_or_default());
        let path: Vec<_> =
            [running.next(), running.next(), running.next_back()].into_iter().flatten().collect();
        if path.is_empty() {
            continue;
        }
        let text = painter.layout_no_wrap(path.join("  ›  "), FontId::proportional(13.0), theme::TEXT);
        let at = camera.to_screen(playback.drawn_at(body));
        let card = Align2::LEFT_BOTTOM
            .anchor_size(at + vec2(28.0, -30.0), text.size() + 2.0 * PADDING + vec2(13.0, 0.0));
        // It fades before it would slip under the menu or off the screen.
        let clear = camera.view.with_min_x(camera.view.left() + MENU_SHARE * camera.view.width());
        let gaps = (card.min - clear.min).min(clear.max - card.max);
        let mut painter = painter.clone();
        painter.set_opacity((gaps.min_elem() / 30.0).clamp(0.0, 1.0));
        let edge = Stroke::new(1.0, theme::RUNNING.gamma_multiply(0.5));
        painter.line_segment([at + vec2(12.0, -13.0), card.left_bottom() + vec2(1.0, -1.0)], edge);
        painter.rect(card, 5.0, BACKING, edge, StrokeKind::Inside);
        painter.circle_filled(card.left_center() + vec2(11.0, 0.0), 3.0, theme::RUNNING);
        painter.galley(card.min + PADDING + vec2(13.0, 0.0), text, theme::TEXT);
    }
}
