//! Decides where a line is stopped by the edges near it.
//!
//! A line stops where it crosses an edge, or where walls touch it from both sides at once. The
//! second rule covers entering a wall at a corner and slipping through a seam, yet allows grazing.

use super::{Point, Segment, TOUCH};

/// Places on the line are in metres from its start.
pub(super) struct LineCast {
    line: Segment,
    direction: Point,
    length: f64,
    first_crossing: f64,
    /// The first place past the start where any edge is met or left.
    first_event: f64,
    contacts: Vec<Contact>,
}

/// A point or stretch of the line that a wall touches from one side.
struct Contact {
    start: f64,
    end: f64,
    on_left: bool,
}

impl LineCast {
    pub(super) fn new(line: Segment) -> LineCast {
        let length = line.a.distance(line.b);
        let direction = (line.b - line.a) / length;
        LineCast {
            line,
            direction,
            length,
            first_crossing: f64::INFINITY,
            first_event: length,
            contacts: vec![],
        }
    }

    /// Takes an edge into account; the order does not matter.
    pub(super) fn meet(&mut self, edge: &Segment) {
        let (a, b) = (edge.a - self.line.a, edge.b - self.line.a);
        let (side_a, side_b) = (self.direction.perp_dot(a), self.direction.perp_dot(b));
        if side_a.min(side_b) > TOUCH || side_a.max(side_b) < -TOUCH {
            return;
        }
        let (at_a, at_b) = (self.direction.dot(a), self.direction.dot(b));
        let normal = edge.direction().perp();
        let (start_height, end_height) = (-normal.dot(a), normal.dot(self.line.b - edge.a));
        let (a_touches, b_touches) = (side_a.abs() <= TOUCH, side_b.abs() <= TOUCH);
        if (a_touches && b_touches) || start_height.abs().max(end_height.abs()) <= TOUCH {
            self.touch(at_a.min(at_b), at_a.max(at_b), at_b < at_a);
        } else if a_touches {
            self.touch(at_a, at_a, side_b > 0.0);
        } else if b_touches {
            self.touch(at_b, at_b, side_a > 0.0);
        } else if start_height.min(end_height) < -TOUCH && start_height.max(end_height) > TOUCH {
            let at = self.length * start_height / (start_height - end_height);
            self.first_crossing = self.first_crossing.min(at);
            self.first_event = self.first_event.min(at);
        }
    }

    fn touch(&mut self, start: f64, end: f64, on_left: bool) {
        if end > TOUCH && start < self.length - TOUCH {
            self.first_event = self.first_event.min(if start > TOUCH { start } else { end });
            self.contacts.push(Contact { start: start.max(0.0), end, on_left });
        }
    }

    /// The fraction of the line beyond which edges no longer matter.
    pub(super) fn open_fraction(&self) -> f64 {
        (self.first_crossing / self.length).min(1.0)
    }

    /// A point that is in a wall exactly if the line sets out through one.
    pub(super) fn point_before_any_edge(&self) -> Point {
        self.line.a + self.direction * (self.first_event / 2.0)
    }

    /// The fraction of the way at which a line that sets out through free space stops.
    pub(super) fn first_hit(mut self) -> Option<f64> {
        self.contacts.sort_unstable_by(|a, b| a.start.total_cmp(&b.start));
        let mut touched_until = [f64::NEG_INFINITY; 2];
        let pinch = self.contacts.iter().find(|contact| {
            let side = usize::from(contact.on_left);
            touched_until[side] = touched_until[side].max(contact.end);
            contact.start <= touched_until[1 - side] + TOUCH
        });
        let hit = pinch.map_or(self.first_crossing, |contact| contact.start.min(self.first_crossing));
        hit.is_finite().then(|| hit / self.length)
    }
}
