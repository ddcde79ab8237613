//! How the world lies on the screen, and marks that tools draw over it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, Vec2};
use glassmind_editor::theme;

use crate::geometry::Point;

/// How the world lies on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    /// Where the point `centre` is drawn.
    pub origin: Pos2,
    pub centre: Point,
    /// Screen points in a metre.
    pub scale: f64,
}

impl Projection {
    pub fn to_screen(self, point: Point) -> Pos2 {
        let offset = (point - self.centre) * self.scale;
        self.origin + Vec2::new(offset.x as f32, offset.y as f32)
    }

    pub fn to_world(self, position: Pos2) -> Point {
        let offset = position - self.origin;
        self.centre + Point::new(offset.x.into(), offset.y.into()) / self.scale
    }
}

/// On a dark patch, so that it can be read over any floor. It is left out if its place is `taken`.
pub(crate) fn name_tag(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    name: &str,
    color: Color32,
    taken: &mut Vec<egui::Rect>,
) {
    let text = painter.layout_no_wrap(name.to_owned(), FontId::proportional(12.0), color);
    let rect = anchor.anchor_size(at, text.size());
    let patch = rect.expand2(Vec2::new(4.0, 1.0));
    if taken.iter().any(|other| other.intersects(patch)) {
        return;
    }
    taken.push(patch);
    painter.rect_filled(patch, 4.0, theme::CANVAS.gamma_multiply(0.7));
    painter.galley(rect.min.round(), text, color);
}

pub(crate) fn arrow(painter: &Painter, [from, to]: [Pos2; 2], color: Color32, is_solid: bool) {
    let stroke = Stroke::new(if is_solid { 2.5 } else { 1.5 }, color);
    painter.line_segment([from, to], Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(110)));
    // Dashes along a line that runs far off the screen would be many, and unseen.
    if is_solid || from.distance(to) > 4000.0 {
        painter.line_segment([from, to], stroke);
    } else {
        painter.extend(Shape::dashed_line(&[from, to], stroke, 6.0, 5.0));
    }
    let (middle, way) = (from.lerp(to, 0.5), (to - from).normalized() * 6.0);
    let head = vec![middle + way, middle - way - way.rot90() * 0.8, middle - way + way.rot90() * 0.8];
    painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
}
