//! The level's guide on the HUD: objectives, their places, the prompt, and news of a checkpoint.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glassmind_editor::theme;

use super::{BACKING, clear_of, cover, plaque};
use crate::{
    app::{camera::Camera, phrase::Phrase},
    playback::Playback,
};

/// An objective that is done stays listed, and a checkpoint is announced, for this many ticks.
const NEWS_TICKS: u64 = 4 * 60;
const PADDING: egui::Vec2 = vec2(12.0, 7.0);
const MARK_WIDTH: f32 = 22.0;

/// Hollow while it is to do, and ticked once it is done.
pub(in crate::app) fn mark(painter: &Painter, centre: Pos2, is_done: bool) {
    if is_done {
        painter.circle_filled(centre, 7.0, theme::GOLD);
        let tick = [vec2(-3.5, 0.0), vec2(-1.0, 2.8), vec2(3.5, -2.8)].map(|corner| centre + corner);
        painter.line(tick.to_vec(), Stroke::new(1.8, theme::CANVAS));
    } else {
        diamond(painter, centre, 6.0, Color32::TRANSPARENT);
    }
}

fn diamond(painter: &Painter, centre: Pos2, radius: f32, fill: Color32) {
    let corners =
        [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|(x, y)| centre + vec2(x, y) * radius);
    painter.add(Shape::convex_polygon(corners.to_vec(), fill, Stroke::new(1.5, theme::GOLD)));
}

/// Gives the card that it drew.
pub(super) fn objectives(painter: &Painter, corner: Pos2, width: f32, playback: &Playback) -> Option<Rect> {
    let (world, now) = (&playback.world, playback.world.tick());
    let backing = painter.add(Shape::Noop);
    let mut pen = corner + PADDING;
    for (objective, done) in playback.guidance.objectives(now) {
        if done.is_some_and(|tick| now > tick + NEWS_TICKS) {
            continue;
        }
        let color = if done.is_some() { theme::FAINT } else { theme::TEXT };
        let width = width - 2.0 * PADDING.x - MARK_WIDTH;
        let text =
            Phrase::of(&objective.text, painter.ctx(), &world.stage).lay_out(painter, 13.0, color, width);
        mark(painter, pen + vec2(7.0, 10.0), done.is_some());
        text.paint(painter, pen + vec2(MARK_WIDTH, 0.0));
        pen.y += text.size.y + 3.0;
    }
    let card = Rect::from_min_max(corner, Pos2::new(corner.x + width, pen.y + PADDING.y - 3.0));
    (pen != corner + PADDING).then(|| {
        painter.set(backing, Shape::rect_filled(card, 6.0, BACKING));
        card
    })
}

/// A diamond over the place of each objective, or at the edge of the view and pointing to it.
pub(super) fn places(painter: &Painter, camera: &Camera, playback: &Playback, cards: Rect) {
    let now = playback.world.tick();
    let open = playback.guidance.objectives(now).filter(|(_, done)| done.is_none());
    for place in open.filter_map(|(objective, _)| objective.at).map(|at| camera.to_screen(at)) {
        let centre = if camera.view.shrink(20.0).contains(place) {
            place - vec2(0.0, 26.0 + 3.0 * (now as f32 / 14.0).sin())
        } else {
            let (way, room) = ((place - camera.view.center()).normalized(), camera.view.size() / 2.0);
            let reach = ((room - vec2(34.0, 70.0)) / way.abs()).min_elem().max(0.0);
            let centre = clear_of(cards, camera.view, camera.view.center() + way * reach, 24.0);
            // On a disc with a nose, so that it is not taken for a mark on what lies under it.
            let wing = |side: f32| centre + way * 17.0 + way.rot90() * 10.0 * side;
            let nose = vec![wing(1.0), centre + way * 33.0, wing(-1.0)];
            painter.add(Shape::convex_polygon(nose, theme::GOLD, Stroke::new(1.5, theme::CANVAS)));
            painter.circle_filled(centre, 15.0, BACKING.to_opaque());
            centre
        };
        diamond(painter, centre, 9.0, BACKING);
        diamond(painter, centre, 3.0, theme::GOLD);
    }
}

/// At the foot of `area`. Gives what is left of that.
pub(super) fn prompt(painter: &Painter, area: Rect, playback: &Playback, in_editor: bool) -> Rect {
    let world = &playback.world;
    let Some(prompt) = playback.guidance.prompt(world, in_editor) else { return area };
    let (size, padding) = if in_editor { (14.0, vec2(14.0, 7.0)) } else { (17.0, vec2(20.0, 11.0)) };
    let width = (area.width() - 2.0 * padding.x).min(620.0);
    let text =
        Phrase::of(&prompt.text, painter.ctx(), &world.stage).lay_out(painter, size, theme::TEXT, width);
    let card = Align2::CENTER_BOTTOM.align_size_within_rect(text.size + 2.0 * padding, area);
    let edge = Stroke::new(1.0, theme::GOLD.gamma_multiply(0.6));
    painter.rect(card, 6.0, theme::PANEL, edge, StrokeKind::Inside);
    painter.rect_filled(card.with_max_x(card.left() + 4.0).shrink2(vec2(0.0, 8.0)), 2.0, theme::GOLD);
    text.paint(painter, card.min + padding);
    cover(painter, card);
    area.with_max_y(card.top() - 8.0)
}

/// Why a run of a puzzle was lost. It is no menu, as the editor beside it is still in use.
pub(in crate::app) fn setback(painter: &Painter, view: Rect, playback: &Playback) {
    let world = &playback.world;
    let words = match playback.guidance.ending(world.tick()) {
        Some((_, words)) if !words.is_empty() => Phrase::of(words, painter.ctx(), &world.stage),
        _ => Phrase::default().words("That did not work."),
    };
    let (area, padding) = (view.shrink(10.0), vec2(16.0, 9.0));
    let text = words.lay_out(painter, 16.0, theme::TEXT, area.width() - 2.0 * padding.x);
    let card = Align2::CENTER_BOTTOM.align_size_within_rect(text.size + 2.0 * padding, area);
    painter.rect(card, 6.0, theme::PANEL, Stroke::new(1.5, theme::DANGER), StrokeKind::Inside);
    text.paint(painter, card.min + padding);
}

pub(super) fn checkpoint_news(painter: &Painter, area: Rect, anchor: Align2, playback: &Playback) {
    let now = playback.world.tick();
    if playback.guidance.checkpoint(now).is_some_and(|tick| now < tick + NEWS_TICKS / 2) {
        plaque(painter, area, anchor, "✔ Checkpoint", theme::GOLD);
    }
}
