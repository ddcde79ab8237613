//! What `say` nodes have agents say.

use egui::{Align2, Painter, Shape, Stroke, vec2};
use glassmind_editor::theme;

use crate::{
    app::{camera::Camera, typeface::game_font},
    geometry::Point,
    playback::Playback,
    world::{Agent, DIRECTOR, World},
};

/// More than this would hide the world.
const MOST: usize = 24;
const PADDING: egui::Vec2 = vec2(7.0, 3.0);
const WIDTH: f32 = 220.0;
/// The metres that a sign over a head takes.
const SIGN_HEIGHT: f64 = 1.2;

fn said<'a>(agent: &'a Agent, world: &World) -> Option<&'a str> {
    agent.mind.speech.as_ref().filter(|speech| speech.until > world.tick()).map(|speech| &*speech.text)
}

pub(super) fn of_director(world: &World) -> Option<&str> {
    said(world.stage.rules.has_director.then(|| world.agent(DIRECTOR))??, world)
}

pub(super) fn bubbles(painter: &Painter, camera: &Camera, playback: &Playback) {
    let (world, visible) = (&playback.world, camera.visible());
    let lines = world
        .agents
        .iter()
        .filter_map(|agent| Some((said(agent, world)?, agent, agent.mind.body(&world.stage))));
    let mut taken: Vec<egui::Rect> = Vec::new();
    for (text, agent, body) in
        lines.filter(|(.., body)| body.is_present() && visible.contains(body.at)).take(MOST)
    {
        let is_wary = agent.mind.perception.target.is_some() || agent.mind.perception.awareness > 0.0;
        let has_sign = (agent.mind.cue.is_some() || is_wary) && playback.hud().shows("cues");
        let height = 2.6 * body.radius() + if has_sign { SIGN_HEIGHT } else { 0.2 };
        let tip = camera.to_screen(playback.drawn_at(body) - Point::Y * height);
        let text = painter.layout(text.to_owned(), game_font(painter.ctx(), 14.0), theme::CANVAS, WIDTH);
        let mut card = Align2::CENTER_BOTTOM.anchor_size(tip - vec2(0.0, 6.0), text.size() + 2.0 * PADDING);
        while let Some(other) = taken.iter().find(|other| other.intersects(card)) {
            card = card.translate(vec2(0.0, other.top() - card.bottom() - 2.0));
        }
        taken.push(card);
        let tail = [-4.0, 4.0].map(|aside| card.center_bottom() + vec2(aside, -1.0));
        painter.add(Shape::convex_polygon(
            vec![tail[0], tail[1], card.center_bottom() + vec2(0.0, 6.0)],
            theme::TEXT,
            Stroke::NONE,
        ));
        painter.rect_filled(card, 6.0, theme::TEXT);
        painter.galley((card.min + PADDING).round(), text, theme::CANVAS);
    }
}
