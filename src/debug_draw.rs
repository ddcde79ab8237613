//! Debug drawing as data: systems emit marks, and the window draws them.

use crate::geometry::{Point, Rect};

/// What a mark is about, so that each subject can be shown alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Paths,
    Cones,
    SightRays,
    Lights,
    Sounds,
    Memory,
    AreaRays,
    Places,
    Squads,
    Labels,
}

/// What a mark says. The window picks the colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    /// Its layer's own colour.
    Plain,
    /// Clear, heard or chosen.
    Yes,
    /// Blocked or refused.
    No,
    /// From the worst at 0 to the best at 1.
    Score(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    Line(Point, Point),
    Circle(Point, f64),
    Dot(Point),
    Text(Point, String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub layer: Layer,
    pub tone: Tone,
    pub figure: Figure,
}

/// The marks of one frame.
pub(crate) struct DebugDraw {
    /// Marks wholly outside this are dropped, and systems need not work them out.
    pub area: Rect,
    pub marks: Vec<Mark>,
}

impl DebugDraw {
    pub fn new(area: Rect) -> Self {
        Self { area, marks: Vec::new() }
    }

    pub fn add(&mut self, layer: Layer, tone: Tone, figure: Figure) {
        let bounds = match figure {
            Figure::Line(a, b) => Rect::around([a, b]),
            Figure::Circle(centre, radius) => Rect::around([centre]).grown(radius),
            Figure::Dot(at) | Figure::Text(at, _) => Rect::around([at]),
        };
        if bounds.overlaps(self.area) {
            self.marks.push(Mark { layer, tone, figure });
        }
    }

    /// Lines from each point to the next.
    pub fn add_lines(&mut self, layer: Layer, tone: Tone, points: impl IntoIterator<Item = Point>) {
        points.into_iter().reduce(|from, to| {
            self.add(layer, tone, Figure::Line(from, to));
            to
        });
    }
}
