//! Draws the marks that the simulation's systems emit.

use macroquad::prelude::{Color, draw_text, measure_text};

use super::{
    batch::{Batch, faded, mix},
    palette::INK,
};
use crate::{
    app::camera::Camera,
    debug_draw::{DebugDraw, Figure, Layer, Layers, Mark, Tone},
    geometry::Point,
    world::World,
};

const YES: Color = Color::from_hex(0x5dff9a);
const NO: Color = Color::from_hex(0xff5f6e);
const WORST: Color = Color::from_hex(0x4d6bff);
const FONT_SIZE: u16 = 16;
/// How near an agent the pointer must be, in metres, to single it out.
const POINTING: f64 = 1.2;

pub(super) fn draw(
    batch: &mut Batch,
    camera: &Camera,
    world: &World,
    pointer: Option<Point>,
    layers: Layers,
) {
    let is_pointed_at = |at: Point| pointer.is_some_and(|pointer| pointer.distance(at) < POINTING);
    let focus = world.living_agents().find(|(_, body)| is_pointed_at(body.at));
    let mut marks = DebugDraw { layers, ..DebugDraw::new(batch.visible) };
    world.debug_draw(focus.map(|(_, body)| body.id.as_str()), &mut marks);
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
    for mark in &marks.marks {
        if let Figure::Text(at, text) = &mark.figure {
            let (at, width) = (camera.to_screen(*at), measure_text(text, None, FONT_SIZE, 1.0).width);
            let (x, y) = ((at.x - width / 2.0).round(), at.y.round() + 4.0);
            draw_text(text, x + 1.0, y + 1.0, FONT_SIZE.into(), INK);
            draw_text(text, x, y, FONT_SIZE.into(), color_of(mark).with_alpha(1.0));
        }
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
