//! Draws the marks that the simulation's systems emit.

use macroquad::prelude::{Color, draw_rectangle, draw_text, measure_text};

use super::{
    batch::{Batch, faded, mix},
    palette::INK,
};
use crate::{
    app::camera::Camera,
    debug_draw::{DebugDraw, Figure, Layer, Layers, Mark, Tone},
    geometry::Point,
    ui::crowding::place_labels,
    world::World,
};

const YES: Color = Color::from_hex(0x5dff9a);
const NO: Color = Color::from_hex(0xff5f6e);
const WORST: Color = Color::from_hex(0x4d6bff);
const FONT_SIZE: u16 = 16;
const LABEL_HEIGHT: f32 = 15.0;
/// How near an agent the pointer must be, in metres, to single it out.
const POINTING: f64 = 1.2;

pub(super) fn draw(
    batch: &mut Batch,
    camera: &Camera,
    world: &World,
    focus: Option<&str>,
    pointer: Option<Point>,
    layers: Layers,
) {
    let is_pointed_at = |at: Point| pointer.is_some_and(|pointer| pointer.distance(at) < POINTING);
    let pointed_at = world.living_agents().find(|(_, body)| is_pointed_at(body.at));
    let mut marks = DebugDraw { layers, ..DebugDraw::new(batch.visible) };
    world.debug_draw(focus.or(pointed_at.map(|(_, body)| body.id.as_str())), &mut marks);
    for mark in &marks.marks {
        let color = color_of(mark);
        match mark.figure {
            Figure::Line(a, b) => batch.line(a, b, 1.2 * batch.pixel, color),
            Figure::Circle(centre, radius) => batch.arc(centre, radius, 0.0, 360.0, color),
            Figure::Dot(at) if mark.tone == Tone::No => batch.disc(at, 1.5 * batch.pixel, color),
            Figure::Dot(at) => batch.disc(at, 3.5 * batch.pixel, color),
            Figure::Text(..) => {}
        }
    }
    batch.flush();
    draw_labels(camera, &marks.marks);
}

fn draw_labels(camera: &Camera, marks: &[Mark]) {
    let mut labels = Vec::new();
    for mark in marks {
        if let Figure::Text(at, text) = &mark.figure {
            let size = egui::vec2(measure_text(text, None, FONT_SIZE, 1.0).width + 4.0, LABEL_HEIGHT);
            labels.push((mark, text, egui::Rect::from_center_size(camera.to_screen(*at), size)));
        }
    }
    // Who is doing what has the first claim to room.
    labels.sort_by_key(|(mark, ..)| mark.layer != Layer::Labels);
    let places = place_labels(labels.iter().map(|&(.., wanted)| wanted));
    let placed: Vec<_> =
        labels.iter().zip(places).filter_map(|(label, place)| Some((label, place?))).collect();
    for (_, place) in &placed {
        let corner = place.min.round();
        draw_rectangle(corner.x, corner.y, place.width(), place.height(), INK.with_alpha(0.6));
    }
    for ((mark, text, _), place) in placed {
        let corner = place.min.round();
        draw_text(text, corner.x + 2.0, corner.y + 11.0, FONT_SIZE.into(), color_of(mark).with_alpha(1.0));
    }
}

fn color_of(mark: &Mark) -> Color {
    match (mark.tone, mark.layer) {
        (Tone::Yes, _) => YES,
        (Tone::No, _) => NO,
        (Tone::Score(share), _) => mix(WORST, YES, share),
        (Tone::Plain, layer @ (Layer::Sounds | Layer::WaypointLinks)) => {
            faded(Color::from_hex(layer.color()), 0.45)
        }
        (Tone::Plain, layer) => Color::from_hex(layer.color()),
    }
}
