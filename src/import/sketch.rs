//! A level as a map describes it: in pixels, and in the map's own words.

use std::collections::BTreeMap;

use glam::DAffine2;
use serde_json::Value;

use super::entry::{Entry, Read};
use crate::{
    document::quoted,
    geometry::{Point, Rect},
};

/// Tiles in all the layers of a level.
pub(super) const MOST_TILES: u64 = 32 << 20;
/// Corners and properties in a level, before its walls are merged. Tiles and templates multiply both.
pub(super) const MOST_DETAIL: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Point,
    Box,
    Round,
    Polygon,
    Line,
}

/// It has at least one point.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub form: Form,
    pub points: Vec<Point>,
}

impl Figure {
    pub fn boxed(min: Point, size: Point) -> Self {
        Self { form: Form::Box, points: Rect { min, max: min + size }.corners().to_vec() }
    }

    pub fn moved(&self, by: DAffine2) -> Self {
        Self {
            form: self.form,
            points: self.points.iter().map(|&point| by.transform_point2(point)).collect(),
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied())
    }

    pub fn middle(&self) -> Point {
        let Rect { min, max } = self.bounds();
        min.midpoint(max)
    }

    /// If it is a rectangle that lies along the axes.
    pub fn as_rect(&self) -> Option<Rect> {
        let (bounds, points) = (self.bounds(), &self.points);
        let is_level = |i: usize| (points[i] - points[(i + 1) % 4]).abs().min_element() < 1e-9;
        let is_reached = |corner: &Point| points.iter().any(|point| point.distance(*corner) < 1e-9);
        let is_rect = self.form != Form::Line && points.len() == 4 && (0..4).all(is_level);
        (is_rect && bounds.corners().iter().all(is_reached)).then_some(bounds)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Property {
    Plain(Value),
    /// The handles of other things.
    Links(Vec<String>),
    Places(Vec<Point>),
}

/// A dot in a name leads into a record, as in `sight.range`.
pub(super) type Properties = BTreeMap<String, Property>;

/// One of Tiled's objects or LDtk's entities.
pub(super) struct Thing {
    /// What links call it by.
    pub handle: String,
    pub class: String,
    pub name: String,
    pub figure: Figure,
    pub facing: f64,
    pub properties: Properties,
    pub is_on_wall_layer: bool,
    /// The collision shapes of its tile.
    pub solids: Vec<Figure>,
}

impl Thing {
    /// What notes call it.
    pub fn label(&self) -> String {
        match (self.class.as_str(), self.name.as_str()) {
            ("", "") => "an object with no type or name".to_owned(),
            (one, "") | ("", one) => quoted(one),
            (class, name) => format!("{} of type {}", quoted(name), quoted(class)),
        }
    }
}

/// What was skipped, moved or added. Repeats are counted.
#[derive(Default)]
pub(super) struct Notes(BTreeMap<String, usize>);

impl Notes {
    pub fn add(&mut self, note: String) {
        *self.0.entry(note).or_default() += 1;
    }

    pub fn skip(&mut self, what: &str, why: &str) {
        self.add(format!("skipped {what}: {why}"));
    }

    pub fn lines(self) -> Vec<String> {
        let line = |(note, count)| if count > 1 { format!("{note} ({count} times)") } else { note };
        self.0.into_iter().map(line).collect()
    }
}

pub(super) struct Sketch {
    pub name: String,
    /// Its top-left corner is that of a cell.
    pub bounds: Rect,
    pub cell: Point,
    /// The pixels to a metre, unless the user says otherwise.
    pub scale: f64,
    /// Whole cells of wall, by column and row.
    pub cells: Vec<[i32; 2]>,
    pub walls: Vec<Figure>,
    pub things: Vec<Thing>,
    pub properties: Properties,
    pub notes: Notes,
    detail: usize,
}

impl Sketch {
    pub fn new(name: &str, size: Point, cell: Point) -> Self {
        Self {
            name: name.to_owned(),
            bounds: Rect { min: Point::ZERO, max: size },
            cell,
            scale: cell.x,
            cells: Vec::new(),
            walls: Vec::new(),
            things: Vec::new(),
            properties: Properties::new(),
            notes: Notes::default(),
            detail: 0,
        }
    }

    pub fn add_block(&mut self, min: Point, size: Point, origin: Entry) -> Read<()> {
        let place = min / self.cell;
        if size == self.cell && self.cell.x == self.cell.y && place == place.round() {
            self.cells.push([place.x as i32, place.y as i32]);
            return Ok(());
        }
        self.spend(4, origin)?;
        self.walls.push(Figure::boxed(min, size));
        Ok(())
    }

    pub fn add_wall(&mut self, figure: Figure, origin: Entry) -> Read<()> {
        self.spend(figure.points.len(), origin)?;
        match figure.as_rect() {
            Some(Rect { min, max }) => self.add_block(min, max - min, origin)?,
            None => self.walls.push(figure),
        }
        Ok(())
    }

    pub fn add_thing(&mut self, thing: Thing, origin: Entry) -> Read<()> {
        let corners: usize =
            thing.solids.iter().chain([&thing.figure]).map(|figure| figure.points.len()).sum();
        self.spend(corners + thing.properties.len(), origin)?;
        self.things.push(thing);
        Ok(())
    }

    fn spend(&mut self, detail: usize, origin: Entry) -> Read<()> {
        self.detail += detail;
        if self.detail > MOST_DETAIL {
            let message = format!("with this, the map has more than {MOST_DETAIL} corners and properties");
            return Err(origin.fault(message, "split the map, or use simpler collision shapes"));
        }
        Ok(())
    }
}
