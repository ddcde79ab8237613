//! The debug view of what collides and what moves: walls, bodies and the waypoint graph.

use crate::{
    debug_draw::{DebugDraw, Figure, Layer, Tone},
    geometry::direction,
    world::Stage,
};

/// More than this many links, or bodies, in view would be a solid blot.
const MOST_SHAPES: usize = 8_000;
/// A velocity's arrow is as long as the way covered in this many seconds.
const ARROW_SECONDS: f64 = 0.4;

/// With a `focus`, no other body is marked.
pub(in crate::world) fn mark_bodies_and_walls(stage: &Stage, focus: Option<&str>, draw: &mut DebugDraw) {
    let area = draw.area;
    if draw.shows(Layer::Colliders) {
        stage
            .solid()
            .edges_near(area, |edge| draw.add(Layer::Colliders, Tone::Plain, Figure::Line(edge.a, edge.b)));
    }
    let in_view =
        stage.bodies.iter().filter(|body| body.is_alive() && area.distance(body.at) < body.radius() + 2.0);
    for body in in_view.filter(|body| focus.is_none_or(|id| id == body.id.as_str())).take(MOST_SHAPES) {
        draw.add(Layer::Colliders, Tone::Plain, Figure::Circle(body.at, body.radius()));
        if let Some(way) = body.velocity.try_normalize() {
            let tip = body.at + body.velocity * ARROW_SECONDS;
            let [left, right] = [150.0, -150.0].map(|degrees| tip + direction(degrees).rotate(way) * 0.2);
            draw.add(Layer::Velocities, Tone::Plain, Figure::Line(body.at, tip));
            draw.add_lines(Layer::Velocities, Tone::Plain, [left, tip, right]);
        }
    }
}

/// The graph for bodies of this radius.
pub(in crate::world) fn mark_waypoints(stage: &Stage, radius: f64, draw: &mut DebugDraw) {
    let (area, outlines, links) = (draw.area, Layer::WaypointOutlines, Layer::WaypointLinks);
    if !draw.shows(outlines) && !draw.shows(links) {
        return;
    }
    stage.survey(radius, |survey| {
        if draw.shows(links) {
            for link in survey.links_in(area).take(MOST_SHAPES) {
                draw.add(links, Tone::Plain, Figure::Line(link.a, link.b));
            }
        }
        survey.outline_edges(area, |edge| draw.add(outlines, Tone::Plain, Figure::Line(edge.a, edge.b)));
        for at in survey.waypoints_in(area).take(MOST_SHAPES) {
            draw.add(outlines, Tone::Plain, Figure::Dot(at));
        }
    });
}
