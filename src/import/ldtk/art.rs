//! The tiles of LDtk's layers and entities, and a level's background.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use super::pair;
use crate::{
    geometry::{Point, Rect},
    import::{
        art::{Art, Layer, Picture, Sheet, Stamp, Style, color, color_text},
        entry::{Entry, Read},
    },
    tilemap::{Cutting, Tile},
};

/// By uid. LDtk's own icons have no file, and are left out.
pub(super) struct Tilesets(BTreeMap<u32, (Picture, Cutting)>);

impl Tilesets {
    pub fn read(defs: Entry, project: &Path) -> Read<Self> {
        let mut tilesets = BTreeMap::new();
        for set in defs.list("tilesets")? {
            let Some(path) = set.path("relPath", project)? else { continue };
            let (side, spacing) = (set.side("tileGridSize")?, set.count("spacing")?);
            let cutting =
                Cutting { tile: [side; 2], margin: [set.count("padding")?; 2], spacing, columns: None };
            let cutting = Cutting { columns: Some(cutting.columns_in([set.count("pxWid")?, 0])), ..cutting };
            tilesets.insert(set.whole("uid")?, (Picture { path, key: None }, cutting));
        }
        Ok(Self(tilesets))
    }

    /// From the bottom up. Tiles that lie on each other in a cell make more layers.
    pub fn layers(&self, layer: Entry, style: &Style, art: &mut Art) -> Read<Vec<Layer>> {
        let uid = layer.get("__tilesetDefUid").map(Entry::as_whole).transpose()?;
        let Some((picture, cutting)) = uid.and_then(|uid| self.0.get(&uid)).filter(|_| style.is_visible)
        else {
            return Ok(Vec::new());
        };
        let (cell, mut stamps) = (Point::splat(layer.side("__gridSize")?.into()), Vec::new());
        let sheet = art.sheet(&Sheet::new(picture.clone(), Some(*cutting)));
        for entry in [layer.list("autoLayerTiles")?, layer.list("gridTiles")?].concat() {
            let step = f64::from(cutting.tile[0]) + f64::from(cutting.spacing);
            let place = ((pair(entry, "src")? - f64::from(cutting.margin[0])) / step).round();
            let index = (place.y * f64::from(cutting.columns.unwrap_or(1)) + place.x) as u32;
            let flips = [0, Tile::MIRRORED, Tile::UPSIDE_DOWN, Tile::MIRRORED | Tile::UPSIDE_DOWN];
            let tile = Tile(art.tile(sheet, index).0 | flips[entry.count("f")? as usize % 4]);
            let opacity = entry.number("a", 1.0)?.clamp(0.0, 1.0);
            stamps.push(Stamp { opacity, ..Stamp::new(tile, pair(entry, "px")?, None) });
        }
        let blank = || Layer { style: style.clone(), cell, ..Layer::default() };
        let fills_a_cell = |stamp: &Stamp| stamp.opacity == 1.0 && stamp.at % cell == Point::ZERO;
        if f64::from(cutting.tile[0]) != cell.x || !stamps.iter().all(fills_a_cell) {
            return Ok(vec![Layer { stamps, ..blank() }]);
        }
        let (mut layers, mut heights) = (Vec::new(), HashMap::new());
        for stamp in stamps {
            let place = (stamp.at / cell).to_array().map(|side| side as i32);
            let height: &mut usize = heights.entry(place).or_default();
            if *height == layers.len() {
                layers.push(blank());
            }
            layers[*height].cells.push((place, stamp.tile));
            *height += 1;
        }
        Ok(layers)
    }

    /// An entity's, if it has one.
    pub fn tile_of(&self, entity: Entry, art: &mut Art) -> Read<Option<(Tile, Point)>> {
        let Some(part) = entity.get("__tile").filter(|part| part.has("w")) else { return Ok(None) };
        let Some((picture, _)) = self.0.get(&part.whole("tilesetUid")?) else { return Ok(None) };
        let size = [part.side("w")?, part.side("h")?];
        let cutting = Cutting { margin: [part.count("x")?, part.count("y")?], ..Cutting::whole(size) };
        Ok(Some((art.lone_tile(&Sheet::new(picture.clone(), Some(cutting))), size.map(f64::from).into())))
    }
}

/// A picture of this size, as large as fits in the middle of an area.
pub(super) fn fitted(size: Point, Rect { min, max }: Rect) -> (Point, Point) {
    let size = size * ((max - min) / size).min_element();
    (min.midpoint(max) - size / 2.0, size)
}

pub(super) fn background(level: Entry, project: &Path, art: &mut Art) -> Read<()> {
    art.background = color(level.text("__bgColor")?).map(color_text);
    let Some((path, place)) = level.path("bgRelPath", project)?.zip(level.get("__bgPos")) else {
        return Ok(());
    };
    let crop = place.need("cropRect")?;
    let [x, y, width, height] = crop.items().map(Entry::as_coordinate).collect::<Read<Vec<_>>>()?[..] else {
        return Err(crop.mismatch("\"cropRect\"", "four numbers"));
    };
    let tile = [width, height].map(|side| (side as u32).max(1));
    let cutting = Cutting { margin: [x as u32, y as u32], ..Cutting::whole(tile) };
    let tile = art.lone_tile(&Sheet::new(Picture { path, key: None }, Some(cutting)));
    let stamp =
        Stamp::new(tile, pair(place, "topLeftPx")?, Some(Point::new(width, height) * pair(place, "scale")?));
    let style = Style { names: vec!["background".to_owned()], ..Style::default() };
    art.layers.insert(0, Layer { style, stamps: vec![stamp], ..Layer::default() });
    Ok(())
}
