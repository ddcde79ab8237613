//! The ground: grass, and the floors that a level lays on it.

use macroquad::prelude::{Color, WHITE};

use super::{
    art::Art,
    batch::{Batch, Pin, shaded},
    paint::{Daub, Paint},
    palette::{PLAIN_GROUND, color_named},
    studio::{Brush, Tile},
};
use crate::{
    geometry::{BoxTree, Point, Rect},
    world::{
        Terrain,
        format::{Ground, Surface, Theme},
    },
};

/// A part of the view with more floors than this is quartered before they are cut out of each other.
const MOST_CUT: usize = 24;

pub(super) struct Floors {
    pub level: Rect,
    /// Those in the moonlit theme's tiles, from the bottom up, the grass first.
    layers: Vec<(Rect, Tile)>,
    tree: BoxTree,
    /// The others, from the bottom up. They are not cut out of each other, as an image may have holes.
    painted: Vec<Painted>,
    painted_tree: BoxTree,
}

struct Painted {
    rect: Rect,
    paint: Paint,
    /// Where its paint starts.
    origin: Point,
    /// How many of the layers are under it.
    above: usize,
}

/// Its tile in the moonlit theme, and its colour in the plain one.
fn look_of(surface: Option<Surface>) -> (Tile, Color) {
    let (tile, color) = match surface {
        Some(Surface::Tatami) => (Tile::Tatami, 0x5f6046),
        Some(Surface::Boards) => (Tile::Boards, 0x60503f),
        Some(Surface::Gravel) => (Tile::Gravel, 0x575659),
        Some(Surface::Paving) | None => (Tile::Paving, 0x4e586c),
        Some(Surface::Moss) => (Tile::Moss, 0x3e5a49),
    };
    (tile, Color::from_hex(color))
}

impl Floors {
    pub fn new(terrain: &Terrain) -> Self {
        let level = Rect { min: Point::ZERO, max: terrain.size };
        let ground = (level, terrain.scenery.ground.clone(), (Tile::Grass, PLAIN_GROUND));
        let laid = terrain.floors.iter().map(|floor| {
            let [x, y, width, height] = floor.rect;
            let rect = Rect { min: Point::new(x, y), max: Point::new(x + width, y + height) };
            (rect, Ground { color: floor.color.clone(), image: floor.image.clone() }, look_of(floor.surface))
        });
        let (mut layers, mut painted) = (Vec::new(), Vec::new());
        for (whole, Ground { color, image }, (tile, plain)) in std::iter::once(ground).chain(laid) {
            let Some(rect) = shared(whole, level) else { continue };
            let (paint, origin) = if color.is_some() || image.is_some() {
                (Paint::new(image.as_ref(), color.as_deref().map_or(WHITE, color_named)), whole.min)
            } else if terrain.theme == Theme::Plain {
                (Paint::Squared(plain), Point::ZERO)
            } else {
                layers.push((rect, tile));
                continue;
            };
            painted.push(Painted { rect, paint, origin, above: layers.len() });
        }
        Self {
            level,
            tree: BoxTree::new(layers.iter().map(|(rect, _)| *rect)),
            layers,
            painted_tree: BoxTree::new(painted.iter().map(|floor| floor.rect)),
            painted,
        }
    }

    /// From the bottom up.
    pub fn within(&self, area: Rect) -> Vec<(Rect, Tile)> {
        let mut found = Vec::new();
        self.tree.within(area, |layer| found.extend(self.layers[layer].0.overlaps(area).then_some(layer)));
        found.sort_unstable();
        found.into_iter().map(|layer| self.layers[layer]).collect()
    }

    /// The layers that touch an area and lie over a painted floor.
    fn over(&self, floor: &Painted, area: Rect) -> Vec<Rect> {
        let mut found = Vec::new();
        self.tree.within(area, |layer| {
            let rect = self.layers[layer].0;
            found.extend((layer >= floor.above && rect.overlaps(area)).then_some(rect));
        });
        found
    }

    /// Whether the floor on top is a colour or an image, on which the theme puts nothing.
    pub fn is_painted(&self, at: Point) -> bool {
        let (spot, mut is_painted) = (Rect::around([at]), false);
        self.painted_tree.within(spot, |index| {
            let floor = &self.painted[index];
            is_painted |= floor.rect.contains(at) && self.over(floor, spot).is_empty();
        });
        is_painted
    }

    pub fn tile_at(&self, at: Point) -> Option<Tile> {
        top_tile(&self.within(Rect::around([at])), at).filter(|_| !self.is_painted(at))
    }

    pub fn is_indoors(&self, at: Point) -> bool {
        matches!(self.tile_at(at), Some(Tile::Boards | Tile::Tatami))
    }

    /// `clock` is in seconds.
    pub fn draw(&self, batch: &mut Batch, art: &mut Art, clock: f64) {
        self.draw_tiles(batch);
        let (view, mut found) = (batch.visible, Vec::new());
        self.painted_tree.within(view, |index| found.push(index));
        found.sort_unstable();
        for floor in found.into_iter().map(|index| &self.painted[index]) {
            let Some(part) = shared(floor.rect, view) else { continue };
            let mut pieces = vec![part];
            for hole in self.over(floor, part) {
                pieces = pieces.into_iter().flat_map(|piece| without(piece, hole)).collect();
            }
            let coat = match floor.paint {
                // From afar, squares only shimmer.
                Paint::Squared(color) if batch.pixel > 0.2 => Paint::Color(color).coat(art, clock),
                _ => floor.paint.coat(art, clock),
            };
            for piece in pieces {
                coat.fill(
                    batch,
                    piece.corners().map(|at| Daub { at, on_paint: at - floor.origin, lit_as: at }),
                    0.0,
                );
            }
        }
    }

    fn draw_tiles(&self, batch: &mut Batch) {
        let mut pieces = Vec::new();
        uncover(&self.within(batch.visible), batch.visible, 8.0 * batch.pixel, &mut pieces);
        pieces.sort_by_key(|&(tile, ..)| tile);
        // From afar it is darker, so that specks stand out.
        let light = shaded(WHITE, (1.25 - 2.0 * batch.pixel).clamp(0.6, 1.0));
        for (tile, whole, piece) in pieces {
            // Mats start at a room's corner. Anything else runs on from one floor into the next.
            let origin = if tile == Tile::Tatami { whole.min } else { Point::ZERO };
            let origin = origin + ((piece.min - origin) / tile.metres()).floor() * tile.metres();
            let pin = |at: Point| Pin::new(at, (at - origin) / tile.metres(), light);
            batch.textured(Brush::Floor(tile), piece.corners().map(pin));
        }
    }
}

pub(super) fn top_tile(layers: &[(Rect, Tile)], at: Point) -> Option<Tile> {
    layers.iter().rev().find(|(rect, _)| rect.contains(at)).map(|&(_, tile)| tile)
}

/// Adds the pieces of `view`, each with the tile on top and the floor that it is part of.
/// None overlaps another, so they can be drawn a tile at a time. Parts smaller than `finest` are not divided.
fn uncover(layers: &[(Rect, Tile)], view: Rect, finest: f64, found: &mut Vec<(Tile, Rect, Rect)>) {
    let lowest = layers.iter().rposition(|(rect, _)| rect.contains(view.min) && rect.contains(view.max));
    let mut layers: Vec<_> = layers[lowest.unwrap_or(0)..]
        .iter()
        .copied()
        .filter(|&(rect, _)| shared(rect, view).is_some())
        .collect();
    if layers.len() > MOST_CUT && (view.max - view.min).max_element() > finest {
        let middle = view.min.midpoint(view.max);
        for corner in view.corners() {
            uncover(&layers, Rect::around([corner, middle]), finest, found);
        }
        return;
    }
    if layers.len() > MOST_CUT {
        layers.drain(1..=layers.len() - MOST_CUT);
    }
    let mut pieces: Vec<(Tile, Rect, Rect)> = Vec::new();
    for top in layers.iter().filter_map(|&(whole, tile)| Some((tile, whole, shared(whole, view)?))) {
        let cut = |(tile, whole, piece)| without(piece, top.2).map(move |rest| (tile, whole, rest));
        pieces = pieces.into_iter().flat_map(cut).chain([top]).collect();
    }
    found.append(&mut pieces);
}

/// What two rectangles have in common, if it has any area.
pub(super) fn shared(a: Rect, b: Rect) -> Option<Rect> {
    Some(Rect { min: a.min.max(b.min), max: a.max.min(b.max) }).filter(|rect| rect.min.cmplt(rect.max).all())
}

pub(super) fn without(whole: Rect, hole: Rect) -> impl Iterator<Item = Rect> {
    let Rect { min, max } = shared(whole, hole).unwrap_or(Rect { min: whole.max, max: whole.max });
    let sides = [
        Rect { min: whole.min, max: Point::new(whole.max.x, min.y) },
        Rect { min: Point::new(whole.min.x, max.y), max: whole.max },
        Rect { min: Point::new(whole.min.x, min.y), max: Point::new(min.x, max.y) },
        Rect { min: Point::new(max.x, min.y), max: Point::new(whole.max.x, max.y) },
    ];
    sides.into_iter().filter(|rect| rect.min.cmplt(rect.max).all())
}

/// The squares of a grid that an area touches, row by row.
pub(super) fn cells(area: Rect, side: f64) -> impl Iterator<Item = (i64, i64)> {
    let (min, max) = ((area.min / side).floor(), (area.max / side).ceil());
    (min.y as i64..max.y as i64).flat_map(move |y| (min.x as i64..max.x as i64).map(move |x| (x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::scene::scatter::scatter;

    #[test]
    fn each_place_is_drawn_once_and_with_the_floor_on_top() {
        let view = Rect { min: Point::splat(2.0), max: Point::splat(18.0) };
        let mut layers = vec![(view.grown(2.0), Tile::Grass)];
        for (index, tile) in (0..80).zip([Tile::Moss, Tile::Boards, Tile::Gravel].into_iter().cycle()) {
            let corner = |salt| (Point::new(scatter(index, 0, salt), scatter(index, 1, salt)) * 20.0).round();
            layers.push((Rect::around([corner(0), corner(1)]), tile));
        }
        let mut pieces = Vec::new();
        uncover(&layers, view, 0.1, &mut pieces);
        for at in cells(view, 1.0).map(|(x, y)| Point::new(x as f64, y as f64) + 0.37) {
            let drawn: Vec<_> =
                pieces.iter().filter(|piece| piece.2.contains(at)).map(|piece| piece.0).collect();
            assert_eq!(drawn, Vec::from_iter(top_tile(&layers, at)), "{at}");
        }
    }
}
