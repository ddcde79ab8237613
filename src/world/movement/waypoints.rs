//! The part of a path that is still ahead.

use crate::geometry::Point;

/// What a walker reads on every tick is copied out of the list, which lies elsewhere in memory.
#[derive(Clone, Debug)]
pub(in crate::world) struct Waypoints {
    /// The next one is last.
    list: Vec<Point>,
    next: Point,
    after_next: Point,
    end: Point,
    /// From the next one to the end.
    length: f64,
}

impl From<Vec<Point>> for Waypoints {
    fn from(list: Vec<Point>) -> Self {
        let nth = |nth: usize| list.iter().nth_back(nth).copied().unwrap_or_default();
        let length = list.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        Self {
            next: nth(0),
            after_next: nth(1),
            end: list.first().copied().unwrap_or_default(),
            length,
            list,
        }
    }
}

impl Waypoints {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Point> {
        self.list.iter().rev().copied()
    }

    pub fn next(&self) -> Option<Point> {
        (!self.list.is_empty()).then_some(self.next)
    }

    pub fn after_next(&self) -> Option<Point> {
        (self.list.len() > 1).then_some(self.after_next)
    }

    pub fn end(&self) -> Option<Point> {
        (!self.list.is_empty()).then_some(self.end)
    }

    pub fn length_from(&self, at: Point) -> f64 {
        self.length + self.next().map_or(0.0, |next| next.distance(at))
    }

    pub fn pass_next(&mut self) {
        self.change(|list| _ = list.pop());
    }

    pub fn move_end(&mut self, to: Point) {
        self.change(|list| {
            if let Some(end) = list.first_mut() {
                *end = to;
            }
        });
    }

    fn change(&mut self, change: impl FnOnce(&mut Vec<Point>)) {
        let mut list = std::mem::take(&mut self.list);
        change(&mut list);
        *self = list.into();
    }
}
