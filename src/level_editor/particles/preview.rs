//! Plays one emitter over and over, on a clock of its own, so that it runs while the game is paused.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Mesh, Painter, Rect, Sense, Slider, Stroke, Ui, Vec2};
use glassmind_editor::theme;

use crate::{
    geometry::Point,
    particles::{Burst, Emitter, Speck},
    ui::projection::Projection,
};

/// Seconds between one playing and the next.
const REST: f64 = 0.3;
/// The radius of the body that is drawn for scale.
const BODY_RADIUS: f64 = 0.4;
const CONTROLS_HEIGHT: f32 = 60.0;

#[derive(Default)]
pub(super) struct Preview {
    burst: Option<Burst>,
    age: f64,
    is_held: bool,
    is_from_side: bool,
    /// Metres from the centre to the nearest edge. It eases, so that a change of size can be seen as one.
    extent: Option<f64>,
}

impl Preview {
    pub fn restart(&mut self) {
        self.age = 0.0;
        self.is_held = false;
        self.extent = None;
    }

    pub fn show(&mut self, ui: &mut Ui, emitter: &Arc<Emitter>) {
        let seconds = f64::from(ui.input(|input| input.unstable_dt.min(0.1)));
        if !self.is_held {
            self.age = if self.age > emitter.duration() + REST { 0.0 } else { self.age + seconds };
        }
        let wanted = (1.1 * emitter.reach() + emitter.size_max).max(1.2);
        let extent = self.extent.get_or_insert(wanted);
        *extent = wanted + (*extent - wanted) * (-2.0 * seconds).exp();

        let size = (ui.available_size() - Vec2::Y * CONTROLS_HEIGHT).max(Vec2::splat(40.0));
        let (response, painter) = ui.allocate_painter(size, Sense::hover());
        let area = response.rect;
        let scale = f64::from(size.min_elem()) / 2.0 / *extent;
        let projection = Projection { origin: area.center(), centre: Point::ZERO, scale };
        let square = ground(&painter, area, projection, self.is_from_side);

        let burst = self.burst.get_or_insert_with(|| Burst::new(emitter.clone(), 1));
        burst.seek(emitter, self.age);
        let mut mesh = Mesh::default();
        for speck in burst.specks() {
            add_speck(&mut mesh, &speck, projection, self.is_from_side);
        }
        painter.add(mesh);

        let status = match emitter.on {
            true => format!("{} of at most {} particles", burst.specks().len(), emitter.max_particles),
            false => "It is off, and emits nothing.".to_owned(),
        };
        let legend = format!("A square is {square} m. The ring is the size of an agent.");
        for (corner, text) in [(Align2::LEFT_TOP, status), (Align2::LEFT_BOTTOM, legend)] {
            painter.text(
                corner.pos_in_rect(&area.shrink(8.0)),
                corner,
                text,
                FontId::proportional(12.0),
                theme::FAINT,
            );
        }
        self.controls(ui, emitter.duration());
    }

    fn controls(&mut self, ui: &mut Ui, duration: f64) {
        ui.horizontal(|ui| {
            let button = egui::Button::new(if self.is_held { "▶" } else { "⏸" });
            self.is_held ^=
                ui.add_sized([30.0, 22.0], button).on_hover_text("Hold or play the preview").clicked();
            ui.spacing_mut().slider_width = (ui.available_width() - 104.0).max(30.0);
            let mut age = self.age.min(duration);
            let slider =
                Slider::new(&mut age, 0.0..=duration).show_value(false).trailing_fill(true).smart_aim(false);
            if ui.add(slider).on_hover_text("Drag to look at one moment").changed() {
                self.age = age;
                self.is_held = true;
            }
            ui.colored_label(theme::FAINT, format!("{age:.2} of {duration:.2} s"));
        });
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.is_from_side, false, "As in the game");
            ui.selectable_value(&mut self.is_from_side, true, "From the side");
        });
    }
}

/// Gives the side of its squares, in metres.
fn ground(painter: &Painter, area: Rect, projection: Projection, is_from_side: bool) -> f64 {
    painter.rect_filled(area, 6, theme::CANVAS);
    let square = 10_f64.powf((14.0 / projection.scale).log10().ceil().max(0.0));
    let step = (square * projection.scale) as f32;
    let lines = (area.size().max_elem() / 2.0 / step) as i32;
    let stroke = Stroke::new(1.0, theme::RAISED.gamma_multiply(0.6));
    for line in -lines..=lines {
        let crossing = area.center() + Vec2::splat(line as f32 * step);
        painter.vline(crossing.x, area.y_range(), stroke);
        painter.hline(area.x_range(), crossing.y, stroke);
    }
    let stroke = Stroke::new(1.0, theme::EDGE);
    if is_from_side {
        painter.hline(area.x_range(), area.center().y, stroke);
    }
    painter.circle_stroke(area.center(), (BODY_RADIUS * projection.scale) as f32, stroke);
    square
}

fn add_speck(mesh: &mut Mesh, speck: &Speck, projection: Projection, is_from_side: bool) {
    const SIDES: u32 = 10;
    let place =
        if is_from_side { Point::new(speck.offset.x, -speck.offset.z) } else { speck.seen_from_above() };
    let (centre, [red, green, blue]) = (projection.to_screen(place), speck.color);
    for (radius, opacity) in speck.discs() {
        let (first, radius) = (mesh.vertices.len() as u32, (radius * projection.scale).max(1.5) as f32);
        mesh.colored_vertex(centre, Color32::from_rgb(red, green, blue).gamma_multiply(opacity as f32));
        for side in 0..SIDES {
            let way = Vec2::angled(std::f32::consts::TAU * side as f32 / SIDES as f32);
            mesh.colored_vertex(centre + way * radius, Color32::TRANSPARENT);
            mesh.add_triangle(first, first + 1 + side, first + 1 + (side + 1) % SIDES);
        }
    }
}
