//! Which tiles show in a view, and where. The work follows the size of the view, and not that of the map.

use std::ops::Range;

use super::{Layer, Tile, Tilemap, UNIT};
use crate::geometry::{Point, Rect};

/// A tile in its place.
pub(crate) struct Quad {
    /// Where its corners go, clockwise from the top left in its image.
    pub corners: [Point; 4],
    /// The index of its tileset, and its corner and size in that image. `None` if it is missing.
    pub source: Option<(usize, [u32; 4])>,
    pub opacity: f32,
}

impl Tilemap {
    /// In the order that they are drawn, as they are after `seconds`.
    pub fn quads(&self, layer: &Layer, view: Rect, seconds: f64, mut visit: impl FnMut(Quad)) {
        let [columns, rows] = layer.cells_in(view);
        let nth = |range: &Range<usize>, step: usize, axis: usize| match layer.is_backwards[axis] {
            true => range.end - 1 - step,
            false => range.start + step,
        };
        for y in (0..rows.len()).map(|step| nth(&rows, step, 1)) {
            let columns = columns.start..columns.end.min(layer.rows[y].len());
            for x in (0..columns.len()).map(|step| nth(&columns, step, 0)) {
                let tile = layer.rows[y][x];
                if tile.number() == 0 {
                    continue;
                }
                let (index, source) = self.showing(tile, seconds);
                let plain = Rect { min: Point::ZERO, max: layer.cell };
                let Rect { min, max } =
                    index.map_or(plain, |index| self.tilesets[index].cover(tile, layer.cell));
                let cell = layer.corner + Point::new(x as f64, y as f64) * layer.cell;
                let corners = UNIT.corners().map(|corner| cell + min + (max - min) * tile.place(corner));
                visit(Quad { corners, source, opacity: 1.0 });
            }
        }
        let mut found = Vec::new();
        layer
            .stamp_tree
            .within(view, |index| found.extend(layer.stamps[index].bounds().overlaps(view).then_some(index)));
        found.sort_unstable();
        for stamp in found.into_iter().map(|index| &layer.stamps[index]) {
            let corners = UNIT.corners().map(|corner| stamp.place(stamp.tile.place(corner)));
            visit(Quad { corners, source: self.showing(stamp.tile, seconds).1, opacity: stamp.opacity });
        }
    }

    /// About how many tiles show in a view.
    pub fn count_in(&self, view: Rect) -> usize {
        let count = |layer: &Layer| {
            let ([columns, rows], mut stamps) = (layer.cells_in(view), 0);
            layer.stamp_tree.within(view, |_| stamps += 1);
            ((columns.len() * rows.len()) as f64 * layer.density) as usize + stamps
        };
        self.layers.iter().map(count).sum()
    }

    /// The tileset of a tile's present frame, and where that frame is in it.
    fn showing(&self, tile: Tile, seconds: f64) -> (Option<usize>, Option<(usize, [u32; 4])>) {
        let frame = self.animations.get(&tile.number()).and_then(|frames| {
            let time = seconds.max(0.0) % frames.last()?.0;
            frames.get(frames.partition_point(|&(end, _)| end <= time))
        });
        let number = frame.map_or(tile.number(), |&(_, number)| number);
        let index = self.tileset_of(number);
        (index, index.and_then(|index| Some((index, self.tilesets[index].cut(number)?))))
    }
}

impl Layer {
    /// The columns and the rows whose tiles may reach into a view.
    fn cells_in(&self, view: Rect) -> [Range<usize>; 2] {
        let first = ((view.min - self.corner - self.reach.max) / self.cell).floor() + 1.0;
        let end = ((view.max - self.corner - self.reach.min) / self.cell).ceil();
        let range =
            |axis: usize, length: usize| (first[axis] as usize).min(length)..(end[axis] as usize).min(length);
        [range(0, self.columns), range(1, self.rows.len())]
    }

    /// Whether no tile lies over another, so that they can be drawn in any order.
    pub fn is_tidy(&self) -> bool {
        self.stamps.is_empty() && (self.reach.max - self.reach.min - self.cell).max_element() < 1e-9
    }
}
