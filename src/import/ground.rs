//! A level's size, grid and walls, and the open floor between them.

use std::cell::OnceCell;

use serde_json::{Map, Value, json};

use super::{
    notes::{Notes, Subject},
    repair,
    sketch::{Figure, Form, MOST_TILES},
    walls::Drawing,
};
use crate::{
    document::limits,
    geometry::{BoxTree, Point, Polygon, Rect, Solid, direction},
    world::{GridPlan, Wall, excess_of_corners},
};

/// The thickness of a wall that is drawn as a line, in metres.
const LINE: f64 = 0.1;
/// How far a thing is moved at most to get it out of a wall, in metres.
const NUDGE: f64 = 2.0;
/// The ways to look for room. Straight down is first: that is the side of a wall which top-down art shows.
const TURNS: [f64; 8] = [90.0, 0.0, 180.0, 270.0, 45.0, 135.0, 225.0, 315.0];
/// What a body needs round it, in metres.
pub(super) const BODY_ROOM: f64 = 0.4;

/// To a tenth of a millimetre.
pub(super) fn rounded(point: Point) -> Point {
    (point * 1e4).round() / 1e4
}

/// A whole number is written with no point.
fn exact(number: f64) -> Value {
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}

pub(super) fn number(number: f64) -> Value {
    exact((number * 1e4).round() / 1e4)
}

pub(super) fn point(point: Point) -> Value {
    json!([number(point.x), number(point.y)])
}

/// A figure as a level holds it; `None` if it has no area, crosses itself or reaches too far.
pub(super) fn polygon(figure: &Figure) -> Option<Polygon> {
    let figure = Figure { form: figure.form, points: figure.points.iter().copied().map(rounded).collect() };
    if figure.is_sliver() || !figure.is_within_reach() {
        return None;
    }
    Polygon::new(figure.points).ok()
}

/// The `rect` or `polygon` field of a figure.
pub(super) fn shape(figure: &Figure) -> (&'static str, Value) {
    let figure = Figure { form: figure.form, points: figure.points.iter().copied().map(rounded).collect() };
    match figure.as_rect() {
        Some(Rect { min, max }) => {
            ("rect", [min.x, min.y, max.x - min.x, max.y - min.y].into_iter().map(number).collect())
        }
        None => ("polygon", figure.points.into_iter().map(point).collect()),
    }
}

/// A thin box round the line from `a` to `b`.
pub(super) fn thickened(a: Point, b: Point) -> Figure {
    Figure { form: Form::Box, points: repair::band(a, b, LINE / 2.0) }
}

pub(super) struct Ground {
    /// `size`, `grid` and `walls`, where they are needed.
    pub fields: Map<String, Value>,
    pub is_bare: bool,
    solid: Solid,
    /// Closed doors, in which no body may start.
    doors: Vec<Polygon>,
    door_boxes: OnceCell<BoxTree>,
}

impl Ground {
    /// All in metres. An error completes "the level …".
    pub fn new(
        size: Point,
        cell: f64,
        cells: impl Iterator<Item = [i64; 2]>,
        mut drawing: Drawing,
        notes: &mut Notes,
    ) -> Result<Self, String> {
        if size.max_element() > limits::EXTENT || size.min_element() < 1.0 || !(0.01..=1024.0).contains(&cell)
        {
            let [x, y, cell] = [size.x, size.y, cell].map(number);
            return Err(format!(
                "would be {x} by {y} m with tiles of {cell} m; a side can be 1 to {} m, and a tile 0.01 to 1024 m",
                limits::EXTENT
            ));
        }
        let grid = grid(size, cell, cells, &mut drawing.blocks)?;
        let covered = grid
            .as_ref()
            .map_or(Point::ZERO, |grid| Point::new(grid.columns() as f64, grid.rows.len() as f64) * cell);
        let mut fields = Map::new();
        let size =
            if covered.abs_diff_eq(size, 1e-3) { covered } else { ((size * 1e4).ceil() / 1e4).max(covered) };
        if size != covered {
            fields.insert("size".into(), json!([exact(size.x), exact(size.y)]));
        }
        if let Some(grid) = &grid {
            fields.insert("grid".into(), json!({ "cell": exact(cell), "rows": grid.rows }));
        }
        let mut walls = Vec::new();
        let mut polygons = Vec::new();
        for figure in drawing.finished(size, notes)? {
            if let Some(polygon) = polygon(&figure) {
                polygons.push(polygon);
                walls.push(figure);
            } else {
                notes.skip(&Subject::new(format!("the wall at {}", point(figure.middle()))), BAD_SHAPE);
            }
        }
        let cells = grid.as_ref().map(GridPlan::to_grid);
        let plans: Vec<_> = polygons.iter().map(|polygon| Wall::new(polygon.corners())).collect();
        if let Some(excess) = excess_of_corners(cells.as_ref(), &plans) {
            return Err(format!("is too detailed: {excess}"));
        }
        let is_bare = grid.is_none() && walls.is_empty();
        if !walls.is_empty() {
            let walls = walls.iter().map(shape).map(|(field, value)| json!({ field: value }));
            fields.insert("walls".into(), walls.collect());
        }
        Ok(Self {
            fields,
            is_bare,
            solid: Solid::new(size, cells.as_ref(), &polygons),
            doors: Vec::new(),
            door_boxes: OnceCell::new(),
        })
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: Point::ZERO, max: self.solid.size() }
    }

    pub fn has_room(&self, at: Point, room: f64) -> bool {
        self.is_clear(at, room) && !self.is_in_door(at)
    }

    /// The same, with every door open.
    pub fn is_clear(&self, at: Point, room: f64) -> bool {
        self.bounds().contains(at) && self.solid.clearance(at, room) >= room - 1e-9
    }

    pub fn add_door(&mut self, door: Polygon) {
        self.doors.push(door);
        self.door_boxes.take();
    }

    fn is_in_door(&self, at: Point) -> bool {
        let boxes = self.door_boxes.get_or_init(|| BoxTree::new(self.doors.iter().map(Polygon::bounds)));
        let mut is_inside = false;
        boxes
            .within(Rect { min: at, max: at }, |door| is_inside = is_inside || self.doors[door].contains(at));
        is_inside
    }

    /// Where a body can stand a step away from `at`, on the same side of every wall and door.
    pub fn beside(&self, at: Point) -> Option<Point> {
        let is_open = |place: &Point| {
            self.has_room(*place, BODY_ROOM)
                && self.solid.ray(at, *place).is_none()
                && (1..20).all(|step| !self.is_in_door(at.lerp(*place, f64::from(step) / 20.0)))
        };
        TURNS.into_iter().map(|turn| rounded(at + direction(turn))).find(is_open)
    }

    /// The nearest place with this much room, unless that is far off.
    pub fn room_near(&self, at: Point, room: f64) -> Option<Point> {
        let ring =
            |step: u8| TURNS.map(|turn| rounded(at + direction(turn) * NUDGE * f64::from(step) / 40.0));
        (1..=40).flat_map(ring).find(|&place| self.has_room(place, room))
    }

    /// For a level with no player: the way in if it is walled round, or else the floor nearest its middle.
    pub fn entrance(&self) -> Option<Point> {
        let size = self.solid.size();
        let step = (size.max_element() / 256.0).ceil();
        let [columns, rows] = (size / step).to_array().map(|side| (side as u32).max(1));
        let place = |(x, y): (u32, u32)| (Point::new(x.into(), y.into()) + 0.5) * step;
        let all = || (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
        let rim: Vec<_> =
            all().filter(|&(x, y)| x == 0 || y == 0 || x == columns - 1 || y == rows - 1).collect();
        let is_open = |at: &Point| self.has_room(*at, BODY_ROOM);
        let gaps: Vec<_> = rim.iter().copied().map(place).filter(is_open).collect();
        let is_walled = !gaps.is_empty() && gaps.len() * 4 < rim.len();
        let places = if is_walled { gaps } else { all().map(place).filter(is_open).collect() };
        places.into_iter().min_by(|a, b| a.distance(size / 2.0).total_cmp(&b.distance(size / 2.0)))
    }
}

/// A cell that the level's edge cuts through joins `blocks`.
fn grid(
    size: Point,
    cell: f64,
    cells: impl Iterator<Item = [i64; 2]>,
    blocks: &mut Vec<Rect>,
) -> Result<Option<GridPlan>, String> {
    let mut cells = cells.peekable();
    if cells.peek().is_none() {
        return Ok(None);
    }
    let [columns, rows] = (size / cell + 1e-6).to_array().map(|side| side as i64);
    if columns.max(rows) > limits::GRID_SIDE as i64 || columns * rows > MOST_TILES as i64 {
        let side = limits::GRID_SIDE;
        return Err(format!(
            "has {columns} by {rows} cells; the limits are {side} a side and {MOST_TILES} in all"
        ));
    }
    let mut picture = vec![vec![b'.'; columns as usize]; rows as usize];
    for [x, y] in cells {
        let min = Point::new(x as f64, y as f64) * cell;
        if (0..columns).contains(&x) && (0..rows).contains(&y) {
            picture[y as usize][x as usize] = b'#';
        } else if x >= 0 && y >= 0 && (size - min).min_element() > 1e-3 {
            blocks.push(Rect { min, max: min + cell });
        }
    }
    let rows = picture.iter().map(|row| String::from_utf8_lossy(row).into_owned()).collect();
    Ok(Some(GridPlan { cell, rows }).filter(|grid| grid.columns() > 0))
}

pub(super) const BAD_SHAPE: &str = "its shape has no area or reaches too far";
