//! How Tiled's layers and tiles are drawn.

use std::{collections::HashMap, path::Path};

use super::tileset::{Tileset, Tilesets};
use crate::{
    geometry::Point,
    import::{
        art::{Art, Picture, Sheet, Style, color},
        entry::{Entry, Read},
        names::leaf,
        notes::Notes,
        overhead,
        sketch::{Properties, Property},
    },
    tilemap::{Cutting, Tile},
};

/// That of a tileset, a tile or an image layer, in the file `holder`.
pub(super) fn picture(owner: Entry, holder: &Path) -> Read<Option<Picture>> {
    let key = color(owner.text("transparentcolor")?).map(|[red, green, blue, _]| [red, green, blue]);
    Ok(owner.path("image", holder)?.map(|path| Picture { path, key }))
}

/// For a tileset that is one image.
pub(super) fn sheet_of_set(set: Entry, holder: &Path) -> Read<Option<Sheet>> {
    let (tile, margin) = ([set.side("tilewidth")?, set.side("tileheight")?], [set.count("margin")?; 2]);
    let cutting = Cutting { tile, margin, spacing: set.count("spacing")?, columns: None };
    Ok(picture(set, holder)?.map(|picture| Sheet::new(picture, Some(cutting))))
}

/// For a tile in a collection of images, which may be a part of one.
pub(super) fn sheet_of_tile(tile: Entry, holder: &Path) -> Read<Option<Sheet>> {
    let size = [tile.count("width")?, tile.count("height")?];
    let cutting = Cutting { margin: [tile.count("x")?, tile.count("y")?], ..Cutting::whole(size) };
    Ok(picture(tile, holder)?
        .map(|picture| Sheet::new(picture, Some(cutting).filter(|_| !size.contains(&0)))))
}

/// A layer's, in a group of this style.
pub(super) fn style(layer: Entry, group: &Style, properties: &Properties, notes: &mut Notes) -> Read<Style> {
    let (mut style, name) = (group.clone(), layer.text("name")?);
    style.names.push(name.to_owned());
    style.offset += layer.point("offsetx", "offsety")?;
    style.is_visible &= !layer.has("visible") || layer.flag("visible");
    for (channel, tint) in style.color.iter_mut().zip(color(layer.text("tintcolor")?).unwrap_or([255; 4])) {
        *channel *= f64::from(tint) / 255.0;
    }
    style.color[3] *= layer.number("opacity", 1.0)?.clamp(0.0, 1.0);
    for (name, property) in properties {
        if let (true, Property::Plain(value)) = (overhead::WORDS.contains(&leaf(name).as_str()), property) {
            style.is_overhead =
                value.as_bool().or_else(|| value.as_str()?.parse().ok()).or(style.is_overhead);
        }
    }
    let scrolls = layer.number("parallaxx", 1.0)? != 1.0 || layer.number("parallaxy", 1.0)? != 1.0;
    let blends = !matches!(layer.text("mode")?, "" | "normal");
    for (_, what) in [(scrolls, "parallax"), (blends, "blend mode")].iter().filter(|(is_so, _)| *is_so) {
        notes.add(format!("skipped the {what} of the layer {}", crate::document::quoted(name)));
    }
    Ok(style)
}

/// From the global ids of one file to the tiles of the art.
#[derive(Default)]
pub(super) struct Palette(HashMap<u32, Option<Tile>>);

impl Palette {
    /// `None` if its tileset has no image for it. `cell` is the map's.
    pub fn tile(&mut self, gid: u32, tilesets: &Tilesets, cell: Point, art: &mut Art) -> Option<Tile> {
        let find = || {
            let (set, id) = tilesets.holder(gid)?;
            let tile = set.still(id, cell, art)?;
            let frame = |&(id, seconds): &(u32, f64)| Some((set.still(id, cell, art)?.number(), seconds));
            let frames = set.tile(id).frames.iter().filter_map(frame).collect();
            art.animate(tile, frames);
            Some(tile)
        };
        let tile = (*self.0.entry(Tile(gid).number()).or_insert_with(find))?;
        Some(Tile(gid & (Tile::MIRRORED | Tile::UPSIDE_DOWN | Tile::TRANSPOSED) | tile.0))
    }
}

impl Tileset {
    /// A tile without its animation.
    fn still(&self, id: u32, cell: Point, art: &mut Art) -> Option<Tile> {
        let tile = self.tile(id);
        let own = tile.sheet.as_ref().map(|sheet| (sheet, 0));
        let (sheet, index) = own.or(self.sheet.as_ref().map(|sheet| (sheet, id)))?;
        let mut sheet = Sheet { offset: self.offset, ..sheet.clone() };
        if self.fits_grid {
            let size = self.fitted(tile.size, cell);
            sheet.offset = self.offset * size / tile.size + (cell - size) * Point::new(0.5, -0.5);
            sheet.size = Some(size);
        }
        let sheet = art.sheet(&sheet);
        Some(art.tile(sheet, index))
    }
}
