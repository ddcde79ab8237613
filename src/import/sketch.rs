//! A level as a map describes it: in pixels, and in the map's own words.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use glam::DAffine2;
use serde_json::Value;

use super::{
    art::Art,
    entry::{Entry, Read},
    exits::Lead,
    names::snake,
    notes::{Notes, Subject},
    roles::Role,
    walls::Drawing,
};
use crate::{
    document::{limits, quoted},
    geometry::{Point, Rect},
    tilemap::Tile,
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

    pub fn transform(&mut self, by: DAffine2) {
        for point in &mut self.points {
            *point = by.transform_point2(*point);
        }
    }

    pub fn moved(&self, by: DAffine2) -> Self {
        let mut moved = self.clone();
        moved.transform(by);
        moved
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied())
    }

    pub fn middle(&self) -> Point {
        let Rect { min, max } = self.bounds();
        min.midpoint(max)
    }

    /// Whether, in metres, it is too thin for a level to hold.
    pub fn is_sliver(&self) -> bool {
        let Rect { min, max } = self.bounds();
        (max - min).min_element() < 0.002
    }

    /// Whether, in metres, a level can hold its coordinates.
    pub fn is_within_reach(&self) -> bool {
        self.points.iter().all(|point| point.abs().max_element() <= limits::EXTENT)
    }

    /// If it is a rectangle that lies along the axes.
    pub fn as_rect(&self) -> Option<Rect> {
        let (bounds, points) = (self.bounds(), &self.points);
        let is_level = |i: usize| (points[i] - points[(i + 1) % 4]).abs().min_element() < 1e-9;
        let is_reached = |corner: &Point| points.iter().any(|point| point.distance(*corner) < 1e-9);
        let is_rect = self.form != Form::Line && points.len() == 4 && (0..4).all(is_level);
        let has_area = (bounds.max - bounds.min).min_element() > 1e-9;
        (is_rect && has_area && bounds.corners().iter().all(is_reached)).then_some(bounds)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Property {
    Plain(Value),
    /// The handles of other things.
    Links(Vec<String>),
    Places(Vec<Point>),
}

impl Property {
    /// Its text, as names of things: those between commas, or the items of a list.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Plain(Value::String(text)) => text.split(',').collect(),
            Self::Plain(Value::Array(items)) => items.iter().filter_map(Value::as_str).collect(),
            _ => Vec::new(),
        }
    }

    fn weight(&self) -> usize {
        match self {
            Self::Plain(value) => value.as_array().map_or(1, Vec::len),
            Self::Links(handles) => handles.len(),
            Self::Places(places) => places.len(),
        }
    }
}

/// A dot in a name leads into a record, as in `sight.range`.
pub(super) type Properties = BTreeMap<String, Property>;

/// One of Tiled's objects or LDtk's entities.
pub(super) struct Thing {
    /// Its id, which links and notes call it by. Old maps give none.
    pub handle: String,
    pub class: String,
    pub name: String,
    pub figure: Figure,
    pub facing: f64,
    pub properties: Properties,
    pub layer: Rc<str>,
    pub is_on_wall_layer: bool,
    /// The collision shapes of its tile.
    pub solids: Vec<Figure>,
    /// What it looks like, and how wide that is drawn, in pixels.
    pub tile: Option<(Tile, f64)>,
    /// What it has to become, whatever it is called.
    pub role: Option<Role>,
    pub lead: Option<Lead>,
}

impl Thing {
    pub fn new(handle: String, figure: Figure, layer: Rc<str>) -> Self {
        let (class, name, properties, solids, tile, role, lead) = Default::default();
        Self {
            handle,
            class,
            name,
            figure,
            facing: 0.0,
            properties,
            layer,
            is_on_wall_layer: false,
            solids,
            tile,
            role,
            lead,
        }
    }

    /// What it goes by: its name, or else what an item such as LDtk's says that it is.
    pub fn given_name(&self) -> &str {
        let is_naming = |name: &str| matches!(&*snake(name), "id" | "name" | "type");
        let named = self.properties.iter().find_map(|(name, property)| match property {
            Property::Plain(value) if is_naming(name) => value.as_str(),
            _ => None,
        });
        if self.name.is_empty() { named.unwrap_or("") } else { &self.name }
    }

    /// Its type, or failing that its name.
    pub fn label(&self) -> &str {
        if self.class.is_empty() { &self.name } else { &self.class }
    }

    pub fn subject(&self) -> Subject {
        let words = match (self.class.as_str(), self.name.as_str()) {
            ("", "") => "an object with no type or name".to_owned(),
            (one, "") | ("", one) => quoted(one),
            (class, name) => format!("{} of type {}", quoted(name), quoted(class)),
        };
        Subject { words, id: self.handle.clone() }
    }

    pub fn property_subject(&self, name: &str) -> Subject {
        self.subject().part(&format!("the property {}", quoted(name)))
    }
}

pub(super) struct Sketch {
    pub name: String,
    /// The file that holds it, and what tells it from the others in that.
    pub source: PathBuf,
    pub identity: String,
    /// Where its pixel 0, 0 lies in its world, and on which storey.
    pub place: Option<(Point, f64)>,
    /// Its top-left corner is that of a cell.
    pub bounds: Rect,
    pub cell: Point,
    /// The pixels to a metre, unless the user says otherwise.
    pub scale: f64,
    /// Whole cells of wall, by column and row.
    pub cells: Vec<[i32; 2]>,
    pub walls: Drawing,
    pub things: Vec<Thing>,
    pub properties: Properties,
    pub art: Art,
    pub notes: Notes,
    detail: usize,
}

impl Sketch {
    pub fn new(name: &str, file: &Path, size: Point, cell: Point) -> Self {
        Self {
            name: name.to_owned(),
            source: file.to_owned(),
            identity: String::new(),
            place: None,
            art: Art::default(),
            bounds: Rect { min: Point::ZERO, max: size },
            cell,
            scale: cell.x,
            cells: Vec::new(),
            walls: Drawing::default(),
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
        self.walls.blocks.push(Rect { min, max: min + size });
        Ok(())
    }

    pub fn add_wall(&mut self, figure: Figure, owner: &Rc<Subject>, origin: Entry) -> Read<()> {
        self.spend(figure.points.len(), origin)?;
        if let Some(Rect { min, max }) = figure.as_rect() {
            return self.add_block(min, max - min, origin);
        }
        let remedy = "split the map, or use simpler collision shapes";
        self.walls
            .add(figure, owner)
            .map_err(|cause| origin.fault(format!("with this, the map {cause}"), remedy))
    }

    pub fn add_thing(&mut self, thing: Thing, origin: Entry) -> Read<()> {
        let corners: usize =
            thing.solids.iter().chain([&thing.figure]).map(|figure| figure.points.len()).sum();
        self.spend(corners + thing.properties.values().map(Property::weight).sum::<usize>(), origin)?;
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
