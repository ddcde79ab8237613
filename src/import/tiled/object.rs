//! Tiled's objects and properties.

use glam::DAffine2;
use serde_json::Value;

use super::tileset::{MIRRORED, Tilesets};
use crate::{
    document::Document,
    geometry::{Point, direction},
    import::{
        entry::{Entry, Read, SAVE_AGAIN},
        sketch::{Figure, Form, Properties, Property, Thing},
    },
};

/// The corners of a quarter of an ellipse.
const QUARTER_STEPS: u8 = 4;

/// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
pub(super) fn class<'a>(entry: Entry<'a>) -> Read<&'a str> {
    entry.text(if entry.has("class") { "class" } else { "type" })
}

pub(super) fn properties(owner: Entry) -> Read<Properties> {
    let mut all = Properties::new();
    for entry in owner.list("properties")? {
        let name = entry.text("name")?;
        all.extend(properties(entry)?.into_iter().map(|(inner, value)| (format!("{name}.{inner}"), value)));
        let Some(value) = entry.get("value") else { continue };
        match (entry.text("type")?, value.json.to_plain()) {
            ("object", _) => match value.as_whole()? {
                0 => {}
                id => _ = all.insert(name.to_owned(), Property::Links(vec![id.to_string()])),
            },
            ("int" | "float" | "bool", Value::String(text)) => {
                flatten(name, serde_json::from_str(&text).unwrap_or(Value::String(text)), &mut all);
            }
            (_, plain) => flatten(name, plain, &mut all),
        }
    }
    Ok(all)
}

fn flatten(name: &str, value: Value, all: &mut Properties) {
    match value {
        Value::Object(members) => {
            members.into_iter().for_each(|(key, value)| flatten(&format!("{name}.{key}"), value, all))
        }
        Value::String(text) if text.is_empty() => {}
        value => _ = all.insert(name.to_owned(), Property::Plain(value)),
    }
}

/// An object over its template.
pub(super) struct Object<'a> {
    own: Entry<'a>,
    template: Option<Entry<'a>>,
}

impl<'a> Object<'a> {
    pub fn new(own: Entry<'a>, template: Option<&'a Document>) -> Read<Self> {
        Ok(Self { own, template: template.map(|file| Entry::root(file).need("object")).transpose()? })
    }

    /// Whichever of the two decides `field`.
    pub fn with(&self, field: &str) -> Entry<'a> {
        self.template.filter(|_| !self.own.has(field)).unwrap_or(self.own)
    }

    fn number(&self, field: &str, default: f64) -> Read<f64> {
        self.with(field).number(field, default)
    }

    /// From its own frame to that of its layer.
    pub fn placement(&self) -> Read<DAffine2> {
        let forward = direction(self.number("rotation", 0.0)?);
        Ok(DAffine2::from_cols(forward, forward.perp(), self.own.point("x", "y")?))
    }

    /// In its own frame.
    pub fn figure(&self) -> Read<Figure> {
        for (field, form) in [("polygon", Form::Polygon), ("polyline", Form::Line)] {
            let Some(list) = self.with(field).get(field) else { continue };
            let points = self.with(field).list(field)?.into_iter().map(|point| point.point("x", "y"));
            let points: Vec<_> = points.collect::<Read<_>>()?;
            if points.is_empty() {
                return Err(list.fault(format!("this {field} has no points"), SAVE_AGAIN));
            }
            return Ok(Figure { form, points });
        }
        let size = Point::new(self.number("width", 0.0)?, self.number("height", 0.0)?);
        let is = |field| self.with(field).flag(field);
        Ok(if is("point") || size == Point::ZERO {
            Figure { form: Form::Point, points: vec![Point::ZERO] }
        } else if size.x == 0.0 || size.y == 0.0 {
            Figure { form: Form::Line, points: vec![Point::ZERO, size] }
        } else if is("ellipse") {
            rounded_box(size, size / 2.0)
        } else if is("capsule") {
            rounded_box(size, Point::splat(size.min_element() / 2.0))
        } else {
            Figure::boxed(Point::ZERO, size)
        })
    }

    /// `tilesets` are those of the file that gives it its tile.
    pub fn thing(&self, tilesets: &Tilesets, offset: Point, is_on_wall_layer: bool) -> Read<Thing> {
        let place = DAffine2::from_translation(offset) * self.placement()?;
        let mut thing = Thing {
            handle: self.own.get("id").map(Entry::as_whole).transpose()?.unwrap_or(0).to_string(),
            class: String::new(),
            name: self.with("name").text("name")?.to_owned(),
            figure: self.figure()?.moved(place),
            facing: self.number("rotation", 0.0)?,
            properties: Properties::new(),
            is_on_wall_layer,
            solids: Vec::new(),
        };
        if let Some(entry) = self.with("gid").get("gid") {
            let gid = entry.as_whole()?;
            let (set, tile) = tilesets.tile(gid, entry)?;
            let size = Point::new(self.number("width", tile.size.x)?, self.number("height", tile.size.y)?);
            let size = if size.min_element() > 0.0 { size } else { tile.size };
            let corner = -set.anchor * size;
            thing.figure = Figure::boxed(corner + set.offset * size / tile.size, size).moved(place);
            if tile.is_wall != Some(false) {
                thing.solids =
                    set.drawn(tile, gid, corner, size).iter().map(|solid| solid.moved(place)).collect();
            }
            thing.facing += if gid & MIRRORED == 0 { 0.0 } else { 180.0 };
            (thing.class, thing.properties) = (tile.class.clone(), tile.properties.clone());
        }
        for layer in self.template.into_iter().chain([self.own]) {
            thing.properties.extend(properties(layer)?);
            if !class(layer)?.is_empty() {
                thing.class = class(layer)?.to_owned();
            }
        }
        Ok(thing)
    }
}

fn rounded_box(size: Point, radii: Point) -> Figure {
    let quarters = [(0.0, [1.0, 1.0]), (90.0, [-1.0, 1.0]), (180.0, [-1.0, -1.0]), (270.0, [1.0, -1.0])];
    let arc = |(start, side): (f64, [f64; 2])| {
        let centre = size / 2.0 + (size / 2.0 - radii) * Point::from(side);
        let turn = move |step| start + 90.0 * f64::from(step) / f64::from(QUARTER_STEPS);
        (0..=QUARTER_STEPS).map(move |step| centre + radii * direction(turn(step)))
    };
    let mut points: Vec<_> = quarters.into_iter().flat_map(arc).collect();
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    Figure { form: Form::Round, points }
}
