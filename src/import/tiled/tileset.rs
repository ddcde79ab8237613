//! Tilesets: their collision shapes and properties, and which images their tiles are in.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use glam::DAffine2;

use super::{
    art,
    object::{Object, class},
    properties,
    settings::Settings,
    types::Types,
};
use crate::{
    document::{Document, Problems},
    geometry::Point,
    import::{
        art::Sheet,
        entry::{Entry, Read, SAVE_AGAIN, open},
        names::{means_wall, wall_flag},
        notes::Notes,
        sketch::{Figure, Form, MOST_DETAIL},
    },
    tilemap::Tile as Gid,
};

#[derive(Default)]
pub(super) struct Tile {
    pub size: Point,
    pub class: String,
    pub settings: Settings,
    /// What its class or a property such as `collides` says.
    pub is_wall: Option<bool>,
    /// Whether only a word in its class says so.
    pub is_guess: bool,
    /// From its top-left corner, in pixels.
    pub solids: Vec<Figure>,
    /// In a collection of images.
    pub sheet: Option<Sheet>,
    /// If it moves: tiles by id, each with its seconds.
    pub frames: Vec<(u32, f64)>,
}

impl Tile {
    /// Its size once it is turned as `gid` says.
    pub fn turned_size(&self, gid: u32) -> Point {
        Gid(gid).turned(self.size)
    }

    /// Its collision shapes, flipped as `gid` says and stretched over a box at the origin.
    fn solids_in(&self, gid: u32, size: Point) -> impl Iterator<Item = Figure> {
        let [origin, right, down] =
            [Point::ZERO, Point::X, Point::Y].map(|corner| Gid(gid).place(corner) * size);
        let place =
            DAffine2::from_cols((right - origin) / self.size.x, (down - origin) / self.size.y, origin);
        self.solids.iter().map(move |solid| solid.moved(place))
    }
}

pub(super) struct Tileset {
    tiles: BTreeMap<u32, Tile>,
    /// Any tile that it says nothing about.
    plain: Tile,
    pub sheet: Option<Sheet>,
    pub offset: Point,
    /// Where in a tile object its position is, as fractions of its size.
    pub anchor: Point,
    /// Whether its tiles are drawn at the size of the map's cells.
    pub fits_grid: bool,
    keeps_aspect: bool,
}

/// Each with its first global id.
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    pub fn tile(&self, gid: u32, user: Entry) -> Read<(&Tileset, &Tile)> {
        let Some((set, id)) = self.holder(gid) else {
            return Err(user.fault(format!("the tile {} is in no tileset", Gid(gid).number()), SAVE_AGAIN));
        };
        Ok((set, set.tile(id)))
    }

    /// With the tile's id in it.
    pub fn holder(&self, gid: u32) -> Option<(&Tileset, u32)> {
        let (first, set) = self.0.range(..=Gid(gid).number()).next_back()?;
        Some((set, Gid(gid).number() - first))
    }
}

/// The files that a map refers to, each read once.
pub(super) struct Library<'a> {
    pub types: &'a Types,
    templates: BTreeMap<PathBuf, Rc<Document>>,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    /// The corners and properties of all the tiles so far, which templates and classes multiply.
    detail: usize,
}

impl<'a> Library<'a> {
    pub fn new(types: &'a Types) -> Self {
        Self { types, templates: BTreeMap::new(), tilesets: BTreeMap::new(), detail: 0 }
    }

    fn spend(&mut self, detail: usize, origin: Entry) -> Read<()> {
        self.detail += detail;
        if self.detail > MOST_DETAIL {
            let message =
                format!("with this, the tilesets have more than {MOST_DETAIL} corners and properties");
            return Err(origin.fault(message, "use simpler collision shapes and classes"));
        }
        Ok(())
    }

    /// The template of an object in the file `holder`, with its path.
    pub fn template(&mut self, object: Entry, holder: &Path) -> Read<Option<(Rc<Document>, PathBuf)>> {
        if !object.has("template") {
            return Ok(None);
        }
        let path = object.file("template", holder)?;
        if !self.templates.contains_key(&path) {
            self.templates.insert(path.clone(), Rc::new(open(&path)?));
        }
        Ok(Some((self.templates[&path].clone(), path)))
    }

    pub fn tilesets(&mut self, entries: Vec<Entry>, holder: &Path, notes: &mut Notes) -> Read<Tilesets> {
        let mut sets = BTreeMap::new();
        for entry in entries {
            let set = if entry.has("source") {
                let path = entry.file("source", holder)?;
                if !self.tilesets.contains_key(&path) {
                    let set = self.tileset(Entry::root(&open(&path)?), &path, notes)?;
                    self.tilesets.insert(path.clone(), Rc::new(set));
                }
                self.tilesets[&path].clone()
            } else {
                Rc::new(self.tileset(entry, holder, notes)?)
            };
            sets.insert(entry.side("firstgid")?, set);
        }
        Ok(Tilesets(sets))
    }

    fn tileset(&mut self, set: Entry, path: &Path, notes: &mut Notes) -> Read<Tileset> {
        let size = Point::new(set.side("tilewidth")?.into(), set.side("tileheight")?.into());
        let mut tiles = BTreeMap::new();
        for tile in set.list("tiles")? {
            let mut solids = Vec::new();
            for own in tile.get("objectgroup").map_or(Ok(Vec::new()), |group| group.list("objects"))? {
                let template = self.template(own, path)?;
                let object = Object::new(own, template.as_ref().map(|(document, _)| &**document))?;
                let figure = object.figure()?.moved(object.placement()?);
                self.spend(figure.points.len(), own)?;
                solids.extend(Some(figure).filter(|figure| figure.form != Form::Point));
            }
            // In a collection of images, each tile has a size of its own.
            let side = |part, image, default| {
                Ok::<_, Problems>(tile.number(part, tile.number(image, default)?)?.max(1.0))
            };
            let size =
                Point::new(side("width", "imagewidth", size.x)?, side("height", "imageheight", size.y)?);
            let class = class(tile)?.to_owned();
            let properties = properties::of(tile, &class, "tile", self.types, notes)?;
            self.spend(properties.len(), tile)?;
            let flag = wall_flag(&properties);
            let is_wall = flag.or(means_wall(&class).then_some(true));
            let is_guess = flag != is_wall && !class.eq_ignore_ascii_case("wall");
            let settings = Settings::of(tile)?;
            let frame =
                |frame: Entry| Ok((frame.whole("tileid")?, frame.number("duration", 0.0)?.max(1.0) / 1000.0));
            let frames = tile.list("animation")?.into_iter().map(frame).collect::<Read<_>>()?;
            let sheet = art::sheet_of_tile(tile, path)?;
            tiles.insert(
                tile.whole("id")?,
                Tile { size, class, settings, is_wall, is_guess, solids, sheet, frames },
            );
        }
        let anchor = match set.text("objectalignment")? {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            _ => [0.0, 1.0],
        };
        Ok(Tileset {
            tiles,
            plain: Tile { size, ..Tile::default() },
            sheet: art::sheet_of_set(set, path)?,
            offset: set.get("tileoffset").map_or(Ok(Point::ZERO), |offset| offset.point("x", "y"))?,
            anchor: anchor.into(),
            fits_grid: set.text("tilerendersize")? == "grid",
            keeps_aspect: set.text("fillmode")? == "preserve-aspect-fit",
        })
    }
}

impl Tileset {
    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain)
    }

    /// The size that a tile is drawn at in a box.
    pub fn fitted(&self, own: Point, size: Point) -> Point {
        if self.keeps_aspect { own * (size / own).min_element() } else { size }
    }

    /// The collision shapes of a tile that is drawn in the box of this corner and size.
    pub fn drawn(&self, tile: &Tile, gid: u32, corner: Point, size: Point) -> Vec<Figure> {
        let own = tile.turned_size(gid);
        let fitted = self.fitted(own, size);
        let shift = DAffine2::from_translation(corner + (size - fitted) / 2.0 + self.offset * fitted / own);
        tile.solids_in(gid, fitted).map(|solid| solid.moved(shift)).collect()
    }
}
