//! What tells one kind of node from another at any zoom: an outline, an icon and a colour.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

/// How a kind of node is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The shape of its card.
    pub outline: Outline,
    /// Before its name.
    pub icon: Icon,
    /// Of its icon and its border.
    pub color: Color32,
}

/// The shape of a card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// With slightly round corners.
    Rounded,
    /// With round ends.
    Pill,
    /// With sharp corners.
    Square,
    /// With every corner cut off.
    Octagon,
    /// With a point at its right.
    Pointed,
    /// With its top corners cut off.
    Roof,
    /// With its bottom corners cut off.
    Shield,
    /// With another sheet behind it.
    Sheets,
}

#[derive(Clone, Copy)]
enum Corner {
    Round(f32),
    Cut(f32),
}

impl Outline {
    /// Clockwise from the top left.
    fn corners(self) -> [Corner; 4] {
        use Corner::*;
        match self {
            Self::Rounded => [Round(6.0); 4],
            Self::Pill => [Round(13.0); 4],
            Self::Square | Self::Sheets => [Cut(0.0); 4],
            Self::Octagon => [Cut(8.0); 4],
            Self::Pointed => [Cut(0.0), Cut(13.0), Cut(13.0), Cut(0.0)],
            Self::Roof => [Cut(9.0), Cut(9.0), Cut(0.0), Cut(0.0)],
            Self::Shield => [Cut(0.0), Cut(0.0), Cut(11.0), Cut(11.0)],
        }
    }

    /// A convex polygon that fills `rect`.
    pub(super) fn points(self, rect: Rect, zoom: f32) -> Vec<Pos2> {
        // Corners shrink more slowly than the card, so that its shape still shows from afar.
        let scaled =
            |size: f32| (size * zoom.max(zoom.sqrt())).min(rect.size().min_elem() / 2.0 - 0.5).max(0.0);
        let tips = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        let mut points = Vec::new();
        for ((tip, corner), quarter) in tips.into_iter().zip(self.corners()).zip(2u8..) {
            let (size, steps) = match corner {
                Corner::Round(radius) => (scaled(radius), 5u8),
                Corner::Cut(size) => (scaled(size), 1),
            };
            if size < 0.5 {
                points.push(tip);
                continue;
            }
            let inwards = rect.center() - tip;
            let centre = tip + vec2(inwards.x.signum(), inwards.y.signum()) * size;
            for step in 0..=steps {
                let angle = FRAC_PI_2 * (f32::from(quarter) + f32::from(step) / f32::from(steps));
                points.push(centre + Vec2::angled(angle) * size);
            }
        }
        points
    }
}

/// A small line drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is named for what it shows")]
pub enum Icon {
    Question,
    Arrow,
    Lanes,
    Fork,
    Die,
    Bars,
    States,
    Flag,
    Loop,
    Clock,
    Diamond,
    Branches,
    Tick,
    Equals,
    Chevrons,
    Sword,
    Eye,
    Waves,
    Target,
    Bolt,
    Enter,
    Leave,
    AndGate,
    OpenGate,
    ClosedGate,
}

type Line = &'static [[f32; 2]];

impl Icon {
    /// Its lines, and its circles as centre and radius, in a square from -5 to 5.
    #[rustfmt::skip]
    fn drawing(self) -> (&'static [Line], &'static [[f32; 3]]) {
        match self {
            Self::Question => (&[&[[-3., -2.5], [-2., -4.4], [0., -5.], [2., -4.4], [3., -2.5], [2., -0.7], [0., 0.4], [0., 2.]]], &[[0., 4.6, 0.4]]),
            Self::Arrow => (&[&[[-5., 0.], [4.5, 0.]], &[[0.8, -4.], [4.8, 0.], [0.8, 4.]]], &[]),
            Self::Lanes => (&[&[[-3.8, -5.], [-3.8, 5.]], &[[0., -5.], [0., 5.]], &[[3.8, -5.], [3.8, 5.]]], &[]),
            Self::Fork => (&[&[[-5., 0.], [5., 0.]], &[[5., -4.5], [1.5, -4.5], [-2., 0.], [1.5, 4.5], [5., 4.5]]], &[]),
            Self::Die => (&[], &[[-3.4, -3.4, 0.7], [3.4, -3.4, 0.7], [0., 0., 0.7], [-3.4, 3.4, 0.7], [3.4, 3.4, 0.7]]),
            Self::Bars => (&[&[[-3.8, 5.], [-3.8, 1.]], &[[0., 5.], [0., -5.]], &[[3.8, 5.], [3.8, -2.]]], &[]),
            Self::States => (&[&[[-1.3, -1.3], [1.3, 1.3]]], &[[-3., -3., 2.2], [3., 3., 2.2]]),
            Self::Flag => (&[&[[-3.5, 5.5], [-3.5, -5.], [4.5, -2.], [-3.5, 1.]]], &[]),
            Self::Loop => (&[&[[4.2, 1.8], [2.6, 3.9], [0., 4.6], [-3.2, 3.2], [-4.6, 0.], [-3.2, -3.2], [0., -4.6], [4., -2.2]], &[[4.6, -5.4], [4.6, -1.4], [0.8, -1.2]]], &[]),
            Self::Clock => (&[&[[0., -3.], [0., 0.3], [2.4, 1.4]]], &[[0., 0., 5.]]),
            Self::Diamond => (&[&[[0., -5.], [5., 0.], [0., 5.], [-5., 0.], [0., -5.]]], &[]),
            Self::Branches => (&[&[[0., -3.], [0., 0.]], &[[-3.8, 3.], [-3.8, 0.], [3.8, 0.], [3.8, 3.]]], &[[0., -4., 0.9], [-3.8, 4., 0.9], [3.8, 4., 0.9]]),
            Self::Tick => (&[&[[-4.5, 0.], [-1.5, 3.8], [4.5, -3.8]]], &[]),
            Self::Equals => (&[&[[-4.5, -2.], [4.5, -2.]], &[[-4.5, 2.], [4.5, 2.]]], &[]),
            Self::Chevrons => (&[&[[-4.5, -4.], [-0.8, 0.], [-4.5, 4.]], &[[0.8, -4.], [4.5, 0.], [0.8, 4.]]], &[]),
            Self::Sword => (&[&[[-5., 5.], [5., -5.]], &[[-4.6, -0.2], [0.2, 4.6]]], &[]),
            Self::Eye => (&[&[[-5.6, 0.], [-2.6, -3.2], [2.6, -3.2], [5.6, 0.], [2.6, 3.2], [-2.6, 3.2], [-5.6, 0.]]], &[[0., 0., 0.8]]),
            Self::Waves => (&[&[[-1., -3.], [0.4, 0.], [-1., 3.]], &[[2.2, -5.], [4.2, -1.8], [4.2, 1.8], [2.2, 5.]]], &[[-4., 0., 0.6]]),
            Self::Target => (&[], &[[0., 0., 4.6], [0., 0., 0.8]]),
            Self::Bolt => (&[&[[2., -5.4], [-3., 0.6], [3., -0.6], [-2., 5.4]]], &[]),
            Self::Enter => (&[&[[-5., 0.], [1., 0.]], &[[-1.5, -3.], [1.5, 0.], [-1.5, 3.]], &[[4.4, -5.], [4.4, 5.]]], &[]),
            Self::Leave => (&[&[[-1.5, 0.], [4.5, 0.]], &[[2., -3.], [5., 0.], [2., 3.]], &[[-4.4, -5.], [-4.4, 5.]]], &[]),
            Self::AndGate => (&[&[[-4., -4.4], [1., -4.4], [3.6, -2.6], [4.6, 0.], [3.6, 2.6], [1., 4.4], [-4., 4.4], [-4., -4.4]]], &[]),
            Self::OpenGate => (&[&[[-4.5, 5.], [-4.5, -1.], [2., -6.]], &[[4.5, 5.], [4.5, 0.]]], &[]),
            Self::ClosedGate => (&[&[[-4.5, 5.], [-4.5, -5.]], &[[4.5, 5.], [4.5, -5.]], &[[-4.5, -2.], [4.5, -2.]], &[[-4.5, 2.], [4.5, 2.]]], &[]),
        }
    }

    /// Draws it `size` wide.
    pub fn paint(self, painter: &Painter, centre: Pos2, size: f32, color: Color32) {
        let (unit, (lines, circles)) = (size / 11.0, self.drawing());
        let stroke = Stroke::new((1.6 * unit).max(1.0), color);
        for line in lines {
            // One piece at a time, as a sharp turn in a path grows a spike.
            for ends in line.windows(2) {
                painter.line_segment([ends[0], ends[1]].map(|end| centre + Vec2::from(end) * unit), stroke);
            }
        }
        for &[x, y, radius] in circles {
            let middle = centre + vec2(x, y) * unit;
            if radius < 1.0 {
                painter.circle_filled(middle, (radius + 0.8) * unit, color);
            } else {
                let ring =
                    (0..16u8).map(|step| middle + Vec2::angled(TAU * f32::from(step) / 16.0) * radius * unit);
                painter.add(Shape::closed_line(ring.collect(), stroke));
            }
        }
    }
}
