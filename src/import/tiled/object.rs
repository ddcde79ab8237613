//! Tiled's objects.

use std::rc::Rc;

use glam::DAffine2;

use super::{properties, settings::Settings, tileset::Tilesets, types::Types};
use crate::{
    document::Document,
    geometry::{Point, direction},
    import::{
        art::Stamp,
        entry::{Entry, Read, SAVE_AGAIN},
        names::wall_flag,
        notes::Notes,
        sketch::{Figure, Form, Thing},
    },
    tilemap::Tile,
};

/// The corners of a quarter of an ellipse.
const QUARTER_STEPS: u8 = 4;

/// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
pub(super) fn class<'a>(entry: Entry<'a>) -> Read<&'a str> {
    entry.text(if entry.has("class") { "class" } else { "type" })
}

/// What an object takes from its layer.
pub(super) struct Layer {
    pub name: Rc<str>,
    pub offset: Point,
    pub is_wall: bool,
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

    /// Empty if it has none.
    pub fn id(&self) -> Read<String> {
        Ok(self.own.get("id").map(Entry::as_whole).transpose()?.map(|id| id.to_string()).unwrap_or_default())
    }

    /// That of an object whose tile has this size.
    fn size_over(&self, tile: Point) -> Read<Point> {
        let size = Point::new(self.number("width", tile.x)?, self.number("height", tile.y)?);
        Ok(if size.min_element() > 0.0 { size } else { tile })
    }

    pub fn is_visible(&self) -> bool {
        !self.with("visible").has("visible") || self.with("visible").flag("visible")
    }

    /// How it is drawn, if it is a tile. `find` gives the art's tile for a global id.
    pub fn stamp(&self, tilesets: &Tilesets, find: impl FnOnce(u32) -> Option<Tile>) -> Read<Option<Stamp>> {
        let Some(entry) = self.with("gid").get("gid") else { return Ok(None) };
        let gid = entry.as_whole()?;
        let (set, tile) = tilesets.tile(gid, entry)?;
        let (size, own) = (self.size_over(tile.size)?, tile.turned_size(gid));
        let fitted = set.fitted(own, size);
        let corner = -set.anchor * size + (size - fitted) / 2.0 + set.offset * fitted / own;
        let at = self.placement()?.transform_point2(corner);
        let (rotation, opacity) =
            (self.number("rotation", 0.0)?, self.number("opacity", 1.0)?.clamp(0.0, 1.0));
        Ok(find(gid).map(|tile| Stamp { rotation, opacity, ..Stamp::new(tile, at, Some(fitted)) }))
    }

    /// `tilesets` are those of the file that gives it its tile.
    pub fn thing(&self, tilesets: &Tilesets, layer: &Layer, types: &Types, notes: &mut Notes) -> Read<Thing> {
        let place = DAffine2::from_translation(layer.offset) * self.placement()?;
        let mut thing = Thing {
            name: self.with("name").text("name")?.to_owned(),
            facing: self.number("rotation", 0.0)?,
            is_on_wall_layer: layer.is_wall,
            ..Thing::new(self.id()?, self.figure()?.moved(place), layer.name.clone())
        };
        let mut inherited = None;
        if let Some(entry) = self.with("gid").get("gid") {
            let gid = entry.as_whole()?;
            let (set, tile) = tilesets.tile(gid, entry)?;
            let size = self.size_over(tile.size)?;
            let corner = -set.anchor * size;
            thing.figure = Figure::boxed(corner + set.offset * size / tile.size, size).moved(place);
            thing.solids =
                set.drawn(tile, gid, corner, size).iter().map(|solid| solid.moved(place)).collect();
            thing.facing += if Tile(gid).has(Tile::MIRRORED) { 180.0 } else { 0.0 };
            inherited = Some(tile);
        }
        for entry in self.template.into_iter().chain([self.own]) {
            if !class(entry)?.is_empty() {
                thing.class = class(entry)?.to_owned();
            }
        }
        let mut settings = types.defaults(&thing.class, "object");
        if let Some(tile) = inherited {
            if thing.class.is_empty() {
                thing.class = tile.class.clone();
                settings = types.defaults(&tile.class, "tile");
                settings.overlay(&types.defaults(&tile.class, "object"));
            }
            settings.overlay(&tile.settings);
        }
        for entry in self.template.into_iter().chain([self.own]) {
            settings.overlay(&Settings::of(entry)?);
        }
        thing.properties = properties::resolved(&settings, self.own, types, notes)?;
        if wall_flag(&thing.properties) == Some(false) {
            thing.solids.clear();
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
