//! The signs that mark moments on the timeline. Each kind has a shape as well as a colour.

use egui::{Color32, Painter, Pos2, Shape, Stroke, pos2, vec2};

use crate::{
    Id,
    link::{Moment, MomentKind},
    theme,
};

/// The more notable is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sign {
    /// False for what only another agent than the chosen one saw or heard.
    is_near: bool,
    kind: MomentKind,
}

impl Sign {
    pub fn of(moment: &Moment, chosen: Option<&Id>) -> Self {
        let is_near = chosen.zip(moment.witness.as_ref()).is_none_or(|(chosen, witness)| chosen == witness);
        Self { is_near, kind: moment.kind }
    }

    pub fn color(self) -> Color32 {
        let color = match self.kind {
            MomentKind::Sound => theme::SUCCESS,
            MomentKind::Signal => Color32::from_rgb(0x5f, 0xd8, 0xc8),
            MomentKind::Sighting => theme::GOLD,
            MomentKind::Death => theme::DANGER,
            MomentKind::Ending | MomentKind::Edit => theme::TEXT,
            MomentKind::Difference => theme::WHAT_IF,
        };
        if self.is_near { color } else { theme::CANVAS.lerp_to_gamma(color, 0.55) }
    }

    /// A flag's pole reaches down to `foot`.
    pub fn paint(self, painter: &Painter, centre: Pos2, foot: f32) {
        let color = self.color();
        let at = |x: f32, y: f32| centre + vec2(x, y);
        let filled =
            |corners: Vec<Pos2>| _ = painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        let line = |from, to| _ = painter.line_segment([from, to], Stroke::new(2.0, color));
        match self.kind {
            MomentKind::Sound => _ = painter.circle_stroke(centre, 2.5, Stroke::new(1.0, color)),
            MomentKind::Signal => filled(vec![at(-3.0, -3.0), at(3.0, -3.0), at(3.0, 3.0), at(-3.0, 3.0)]),
            MomentKind::Sighting => filled(vec![at(0.0, -5.5), at(4.5, 0.0), at(0.0, 5.5), at(-4.5, 0.0)]),
            MomentKind::Death => {
                for way in [1.0, -1.0] {
                    line(at(-4.0, -4.0 * way), at(4.0, 4.0 * way));
                }
            }
            MomentKind::Ending => line(at(0.0, -6.0), at(0.0, 6.0)),
            MomentKind::Edit => filled(vec![at(-4.5, -4.0), at(4.5, -4.0), at(0.0, 5.0)]),
            MomentKind::Difference => {
                line(at(0.0, -6.0), pos2(centre.x, foot));
                filled(vec![at(0.0, -6.0), at(10.0, -1.5), at(0.0, 3.0)]);
            }
        }
    }
}
