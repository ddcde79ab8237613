//! The ghosts of the first run, over a what-if.

use egui::{Align2, Painter, Shape, Stroke, vec2};
use glassmind_editor::theme::WHAT_IF;

use crate::{
    geometry::direction,
    link::Inspector,
    playback::Playback,
    ui::projection::{Projection, name_tag},
    world::World,
};

/// A ghost nearer than this to its body, in metres, would only blur it.
const APART: f64 = 0.15;
/// Nearer than this, its tether says whose it is.
const NAMED: f64 = 3.0;

pub fn paint(painter: &Painter, projection: Projection, playback: &Playback, first_run: &World) {
    let (bodies, mut taken) = (&playback.world.stage.bodies, Vec::new());
    for (index, ghost) in first_run.stage.bodies.iter().enumerate() {
        let body = bodies.get(index).filter(|body| body.id == ghost.id);
        let at = projection.to_screen(playback.drawn_at(ghost));
        let is_alike = body
            .is_some_and(|body| body.at.distance(ghost.at) < APART && body.is_alive() == ghost.is_alive());
        if is_alike || !painter.clip_rect().expand(20.0).contains(at) {
            continue;
        }
        let (radius, stroke) =
            (((ghost.radius() * projection.scale) as f32).max(3.0), Stroke::new(1.5, WHAT_IF));
        painter.circle(at, radius, WHAT_IF.gamma_multiply(0.25), stroke);
        if ghost.is_alive() {
            let ahead = direction(ghost.facing).as_vec2();
            painter.line_segment([at, at + vec2(ahead.x, ahead.y) * radius * 1.6], stroke);
        } else {
            for way in [vec2(0.6, 0.6), vec2(0.6, -0.6)] {
                painter.line_segment([at - way * radius, at + way * radius], stroke);
            }
        }
        if bodies.len() <= Inspector::CROWD {
            let name = (at - vec2(0.0, radius + 3.0)).round();
            if body.is_none_or(|body| body.at.distance(ghost.at) > NAMED) {
                name_tag(painter, name, Align2::CENTER_BOTTOM, &ghost.id, WHAT_IF, &mut taken);
            }
            let tether = body.map(|body| [at, projection.to_screen(playback.drawn_at(body))]);
            let faint = Stroke::new(1.0, WHAT_IF.gamma_multiply(0.45));
            painter.extend(tether.iter().flat_map(|ends| Shape::dashed_line(ends, faint, 3.0, 4.0)));
        }
    }
}
