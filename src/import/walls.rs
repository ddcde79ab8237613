//! A level's `walls`, from the shapes that a map draws them with.

use std::rc::Rc;

use glam::DAffine2;

use super::{
    ground::{BAD_SHAPE, rounded, thickened},
    notes::{Notes, Subject},
    repair,
    sketch::{Figure, Form},
};
use crate::{
    document::limits,
    geometry::{Point, Polygon, Rect, count_crossings},
};

/// As many as a level's list takes.
const MOST_WALLS: usize = limits::WALL_CORNERS / 4;

/// The shapes of walls, as they are drawn.
#[derive(Default)]
pub(super) struct Drawing {
    /// Rectangles along the axes. Any number of them may join into one wall.
    pub blocks: Vec<Rect>,
    /// Each with the object or the layer that it comes from.
    pub outlines: Vec<(Figure, Rc<Subject>)>,
    /// Of the outlines, which never join.
    corners: usize,
}

impl Drawing {
    pub fn transform(&mut self, by: DAffine2) {
        for block in &mut self.blocks {
            *block = Rect::around([block.min, block.max].map(|corner| by.transform_point2(corner)));
        }
        for (figure, _) in &mut self.outlines {
            figure.transform(by);
        }
    }

    /// An error completes "the level …".
    pub fn add(&mut self, figure: Figure, owner: &Rc<Subject>) -> Result<(), String> {
        if let Some(rect) = figure.as_rect() {
            self.blocks.push(rect);
            return Ok(());
        }
        self.corners += figure.points.len();
        self.outlines.push((figure, owner.clone()));
        if self.corners > limits::WALL_CORNERS { Err(too_many_corners()) } else { Ok(()) }
    }

    /// Simple polygons, for a level of this size. An error completes "the level …".
    pub fn finished(self, size: Point, notes: &mut Notes) -> Result<Vec<Figure>, String> {
        let is_outside = |Rect { min, max }| max.min_element() <= 0.0 || (size - min).min_element() <= 0.0;
        let mut blocks = self.blocks;
        let mut others = Vec::new();
        let mut spare = limits::WALL_CORNERS;
        for (figure, owner) in self.outlines {
            if is_outside(figure.bounds().grown(1e-9)) {
                notes.skip(&owner, "it is outside the map");
                continue;
            }
            for piece in simple_pieces(figure, &owner, spare, notes)? {
                if let Some(rect) = piece.as_rect() {
                    blocks.push(rect);
                } else {
                    spare = spare.checked_sub(piece.points.len()).ok_or_else(too_many_corners)?;
                    others.push(piece);
                }
            }
        }
        let drawn = blocks.len();
        blocks.retain(|block| !is_outside(*block));
        for _ in blocks.len()..drawn {
            notes.add("skipped a wall: it is outside the map".to_owned());
        }
        for block in &mut blocks {
            *block = Rect { min: rounded(block.min.max(Point::ZERO)), max: rounded(block.max.min(size)) };
        }
        let blocks = merged(blocks);
        if 4 * blocks.len() > spare {
            return Err(too_many_corners());
        }
        if blocks.len() + others.len() > MOST_WALLS {
            return Err(format!("is too detailed: it has more than {MOST_WALLS} walls"));
        }
        Ok(blocks.into_iter().map(|Rect { min, max }| Figure::boxed(min, max - min)).chain(others).collect())
    }
}

fn too_many_corners() -> String {
    format!("is too detailed: its walls have more than the limit of {} corners", limits::WALL_CORNERS)
}

/// `spare` is how many corners the level can still take.
fn simple_pieces(
    figure: Figure,
    owner: &Subject,
    spare: usize,
    notes: &mut Notes,
) -> Result<Vec<Figure>, String> {
    let along = |points: &[Point]| -> Vec<Figure> {
        points.windows(2).filter(|ends| ends[0] != ends[1]).map(|ends| thickened(ends[0], ends[1])).collect()
    };
    let mut points: Vec<_> = figure.points.iter().copied().map(rounded).collect();
    if points.iter().all(|point| *point == points[0]) || !figure.is_within_reach() {
        notes.skip(owner, BAD_SHAPE);
        return Ok(Vec::new());
    }
    if figure.form == Form::Line {
        return Ok(along(&figure.points));
    }
    if Polygon::new(points.clone()).is_ok() {
        return Ok(vec![figure]);
    }
    // Each crossing becomes a corner, and a scribble has millions.
    if count_crossings([&points[..]].into_iter(), &[], spare) > spare {
        return Err(too_many_corners());
    }
    let pieces = repair::pieces(&points);
    if pieces.is_empty() {
        notes.tell("repaired", owner, ": its outline has no area, so it is a thin wall".to_owned());
        if points.len() > 2 {
            points.push(points[0]);
        }
        return Ok(along(&points));
    }
    notes.tell("repaired", owner, TANGLED.to_owned());
    let pieces = pieces.into_iter().map(|points| Figure { form: Form::Polygon, points });
    Ok(pieces.filter(|piece| !piece.is_sliver()).collect())
}

pub(super) const TANGLED: &str = ": its outline touches or crosses itself";

/// Joins rectangles that continue each other, so that a run of tiles is one wall.
fn merged(mut rects: Vec<Rect>) -> Vec<Rect> {
    for (along, across) in [(0, 1), (1, 0), (0, 1)] {
        let key = |rect: &Rect| {
            [rect.min[across], rect.max[across], rect.min[along]].map(|n| (n * 1e4).round() as i64)
        };
        rects.sort_by_key(key);
        rects.dedup_by(|next, run| {
            let joins = key(next)[..2] == key(run)[..2] && next.min[along] <= run.max[along];
            if joins {
                run.max[along] = run.max[along].max(next.max[along]);
            }
            joins
        });
    }
    rects
}
