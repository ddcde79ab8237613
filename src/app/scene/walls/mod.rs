//! Walls, seen from above and a little in front. What each is built of follows from its shape.

mod painted;
mod piece;
mod rocks;
mod roofs;

use macroquad::prelude::{Color, WHITE};

pub(super) use self::piece::{FOOT, TOP};
use self::{
    painted::Coating,
    piece::{Build, Piece},
};
use super::{
    art::Art,
    batch::{Batch, Pin, faded, mix, shaded},
    floors::Floors,
    palette::{BRASS, INK, WOOD},
    studio::{Brush, Tile},
};
use crate::{
    geometry::{BoxTree, Point, Polygon, Rect, Segment, Solid},
    world::{
        Terrain,
        format::{Material, Theme, WallFinish, WallLook},
    },
};

const GLASS: Color = Color::new(0.6, 0.82, 0.95, 0.22);
const OUTLINE: Color = Color::new(1.0, 0.35, 0.85, 0.9);
const SLATE: Color = Color::from_hex(0x6678a8);
/// With more walls than this in view, each is only filled in.
const MOST_BUILT: usize = 4000;
const CHEST: Color = Color::from_hex(0xf0d0c8);
/// With more metres than this to a screen point, ridges and posts are left out.
const FINEST: f64 = 0.2;

/// The edges of all walls, whatever their look.
pub(super) fn draw_edges(batch: &mut Batch, solid: &Solid) {
    let mut edges = Vec::new();
    solid.edges_near(batch.visible, |edge| edges.push([edge.a, edge.b]));
    // So many would be a blur.
    if edges.len() <= 4 * MOST_BUILT {
        for [a, b] in edges {
            batch.stroke(a, b, 2.0 * batch.pixel, OUTLINE);
        }
    }
}

pub(super) struct Walls {
    /// From the back to the front.
    pieces: Vec<Piece>,
    tree: BoxTree,
    coatings: Vec<Coating>,
}

impl Walls {
    pub fn new(terrain: &Terrain, floors: &Floors) -> Self {
        let cells = terrain.grid.iter().flat_map(|grid| grid.to_grid().rects());
        let cells = cells.map(|rect| (Polygon::rect(rect), Material::Stone, None));
        let shapes = (terrain.walls.iter()).filter_map(|wall| {
            Some((Polygon::new(wall.corners.clone()).ok()?, wall.material, wall.finish.as_deref()))
        });
        // Those of walls that have no look of their own come first: stone, and then glass.
        let shared = [&terrain.scenery.walls, &WallFinish::default()];
        let mut coatings = vec![Coating::new(shared[0], false), Coating::new(shared[1], true)];
        let mut pieces = Vec::new();
        for (shape, material, own) in cells.chain(shapes) {
            let is_glass = material == Material::Glass;
            let build = match (look_of(own.unwrap_or(shared[usize::from(is_glass)]), terrain.theme), own) {
                (WallLook::None, _) => continue,
                (WallLook::Moonlit, _) if !is_glass => build_of(&shape, floors),
                (WallLook::Moonlit | WallLook::Lattice, _) => Build::Lattice,
                (WallLook::Rock, _) => Build::Crag,
                (WallLook::Plain, None) => Build::Painted(is_glass.into()),
                (WallLook::Plain, Some(own)) => {
                    coatings.push(Coating::new(own, is_glass));
                    Build::Painted(coatings.len() - 1)
                }
            };
            let triangles =
                if matches!(build, Build::Roofed | Build::Boulder) { Vec::new() } else { shape.triangles() };
            pieces.push(Piece { shape, build, triangles });
        }
        pieces.sort_by(|a, b| a.shape.bounds().max.y.total_cmp(&b.shape.bounds().max.y));
        Self { tree: BoxTree::new(pieces.iter().map(|piece| piece.shape.bounds())), pieces, coatings }
    }

    /// One texture after another, so that the number of draw calls does not grow.
    pub fn draw(&self, batch: &mut Batch, art: &mut Art, clock: f64) {
        let (view, mut found) = (batch.visible.grown(1.5), Vec::new());
        self.tree.within(view, |piece| {
            found.extend(self.pieces[piece].shape.bounds().overlaps(view).then_some(piece))
        });
        if found.len() > MOST_BUILT {
            for &piece in &found {
                plan(batch, &self.pieces[piece], &self.coatings);
            }
            return;
        }
        found.sort_unstable();
        let of = |build: Build| {
            found.iter().map(|&piece| &self.pieces[piece]).filter(move |piece| piece.build == build)
        };
        let is_near = batch.pixel < FINEST;

        let coated = found.iter().map(|&piece| &self.pieces[piece]).filter_map(|piece| match piece.build {
            Build::Painted(coating) => Some((piece, &self.coatings[coating])),
            _ => None,
        });
        painted::draw(batch, art, &coated.collect::<Vec<_>>(), clock);
        for piece in of(Build::Lattice) {
            lattice(batch, piece, is_near);
        }
        let boulders: Vec<_> = of(Build::Boulder).map(|piece| rocks::Boulder::new(&piece.shape)).collect();
        if is_near {
            for boulder in boulders.iter() {
                boulder.outline(batch);
            }
            for piece in of(Build::Roofed).chain(of(Build::Chest)).chain(of(Build::Crag)) {
                outline(batch, piece);
            }
        }
        for piece in of(Build::Chest) {
            chest(batch, piece);
        }
        for edge in of(Build::Roofed).flat_map(Piece::fronts) {
            face(batch, edge);
        }
        for piece in of(Build::Crag) {
            rocks::crag_faces(batch, piece);
        }
        for piece in of(Build::Crag) {
            rocks::crag_top(batch, piece);
        }
        for boulder in boulders.iter() {
            boulder.draw(batch);
        }
        for boulder in boulders.iter() {
            boulder.moss(batch);
        }
        for piece in of(Build::Crag).filter(|_| is_near) {
            rocks::crag_moss(batch, piece);
        }
        let roofs: Vec<_> = of(Build::Roofed).map(|piece| roofs::Roof::new(piece.shape.corners())).collect();
        for roof in roofs.iter() {
            roof.slopes(batch);
        }
        if is_near {
            roofs::ridges(batch, &roofs);
            for piece in of(Build::Chest) {
                fittings(batch, piece);
            }
            for piece in of(Build::Crag) {
                rocks::crag_rim(batch, piece);
            }
        } else {
            for roof in roofs.iter() {
                roof.glint(batch);
            }
        }
    }
}

fn look_of(finish: &WallFinish, theme: Theme) -> WallLook {
    let is_bare = *finish == WallFinish::default();
    finish.look.unwrap_or(if is_bare && theme == Theme::Moonlit {
        WallLook::Moonlit
    } else {
        WallLook::Plain
    })
}

fn build_of(shape: &Polygon, floors: &Floors) -> Build {
    let (corners, Rect { min, max }) = (shape.corners(), shape.bounds());
    let (count, size) = (corners.len(), max - min);
    let is_convex = (0..count).all(|index| {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(index + step) % count]);
        (b - a).perp_dot(c - b) >= -1e-9
    });
    let centre = corners.iter().sum::<Point>() / count as f64;
    let is_plump = Segment::around(corners)
        .all(|edge| edge.direction().perp().dot(centre - edge.a) > 0.1 * size.min_element());
    let is_opposite = |(a, b): (&Point, &Point)| a.midpoint(*b).distance(centre) < 0.01;
    // A long wall may be a little out of true. A squat shape that is, is a rock.
    let is_skewed = matches!(*corners, [a, b, c, d] if {
        let is_long = (a.distance(b) / b.distance(c)).ln().abs() > 0.8;
        (a.distance(c) / b.distance(d)).ln().abs() > if is_long { 0.05 } else { 0.001 }
    });
    let is_even = is_convex
        && count % 2 == 0
        && !is_skewed
        && corners.iter().zip(&corners[count / 2..]).all(is_opposite);
    let is_squat = count == 4 && size.min_element() > 0.8 && size.max_element() < 5.5;
    let is_indoors = |at| floors.is_indoors(at);
    match is_even {
        _ if count > 32 => Build::Crag,
        true if is_squat && shape.bounds().grown(0.2).corners().into_iter().all(is_indoors) => Build::Chest,
        true => Build::Roofed,
        false if is_convex || is_plump => Build::Boulder,
        false => Build::Crag,
    }
}

fn plan(batch: &mut Batch, piece: &Piece, coatings: &[Coating]) {
    let color = match piece.build {
        Build::Lattice => GLASS,
        Build::Painted(coating) => coatings[coating].color,
        _ => SLATE,
    };
    if piece.triangles.is_empty() {
        batch.flat(piece.shape.corners().iter().copied(), color);
    }
    for &triangle in piece.triangles.iter() {
        batch.flat(triangle, color);
    }
}

/// It goes under the textures, and hides their jagged edges.
fn outline(batch: &mut Batch, piece: &Piece) {
    let width = 3.0 * batch.pixel;
    for edge in piece.edges() {
        batch.stroke(edge.a + TOP, edge.b + TOP, width, INK);
    }
    for Segment { a, b } in piece.fronts() {
        for (from, to) in [(a + TOP, a + FOOT), (a + FOOT, b + FOOT), (b + FOOT, b + TOP)] {
            batch.line(from, to, width, INK);
        }
    }
}

/// It takes the light of the ground before it.
fn face(batch: &mut Batch, edge: Segment) {
    let way = -edge.direction();
    let pin = |at: Point, lift: Point, down: f64| Pin {
        lit_as: at + way.perp() * 0.5,
        moonlit: 0.52,
        ..Pin::new(at + lift, Point::new(at.dot(way) / Tile::Plaster.metres(), down), WHITE)
    };
    let Segment { a, b } = edge;
    batch.textured(
        Brush::Lit(Tile::Plaster),
        [pin(a, TOP, 0.004), pin(b, TOP, 0.004), pin(b, FOOT, 0.12), pin(a, FOOT, 0.12)],
    );
}

fn chest(batch: &mut Batch, piece: &Piece) {
    let pin = |at: Point, light| Pin {
        moonlit: 0.8,
        ..Pin::new(at, at / Tile::Boards.metres() * 1.5, shaded(CHEST, light))
    };
    for Segment { a, b } in piece.fronts() {
        let corners = [pin(a + TOP, 0.6), pin(b + TOP, 0.6), pin(b + FOOT, 0.35), pin(a + FOOT, 0.35)];
        batch.textured(Brush::Lit(Tile::Boards), corners);
    }
    batch.textured(Brush::Lit(Tile::Boards), piece.shape.corners().iter().map(|&at| pin(at + TOP, 1.0)));
}

/// A chest's frame, brass corners and handles.
fn fittings(batch: &mut Batch, piece: &Piece) {
    let brass = mix(BRASS, INK, 0.4);
    for edge in piece.edges() {
        let (way, inset) = (edge.direction(), TOP + edge.direction().perp() * 0.05);
        batch.line(edge.a + inset, edge.b + inset, 0.1, mix(WOOD, INK, 0.3));
        for (end, way) in [(edge.a, way), (edge.b, -way)] {
            batch.line(end + inset, end + inset + way * 0.24, 0.1, brass);
        }
    }
    for edge in piece.fronts() {
        batch.disc(edge.a.midpoint(edge.b) + TOP.midpoint(FOOT), 0.07, brass);
    }
}

/// Panes in a timber frame, through which the floor shows.
fn lattice(batch: &mut Batch, piece: &Piece, is_near: bool) {
    let timber = mix(WOOD, WHITE, 0.2);
    for triangle in piece.triangles.iter() {
        batch.flat(triangle.map(|at| at + TOP), GLASS);
    }
    for Segment { a, b } in piece.fronts() {
        batch.flat([a + TOP, b + TOP, b + FOOT, a + FOOT], faded(GLASS, 0.7));
        batch.line(a + FOOT, b + FOOT, 0.08, WOOD);
    }
    let view = batch.visible.grown(1.0);
    for edge in piece.edges().filter(|_| is_near) {
        let bars = (edge.a.distance(edge.b) / 0.3).ceil().min(2000.0);
        let posts = (0..=bars as u32).map(|bar| edge.a.lerp(edge.b, f64::from(bar) / bars));
        for at in posts.filter(|&at| view.contains(at)) {
            batch.line(at + TOP, at + TOP + edge.direction().perp() * 0.3, 0.035, timber);
            if edge.b.x < edge.a.x {
                batch.line(at + TOP, at + FOOT, 0.045, timber);
            }
        }
    }
    for edge in piece.edges() {
        batch.stroke(edge.a + TOP, edge.b + TOP, 0.07_f64.max(batch.pixel), timber);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::format::{Floor, Surface};

    #[test]
    fn a_wall_is_built_to_suit_its_shape_and_its_floor() {
        let floors = vec![Floor {
            rect: [10.0, 0.0, 10.0, 10.0],
            surface: Some(Surface::Boards),
            color: None,
            image: None,
        }];
        let floors = Floors::new(&Terrain { floors, ..Terrain::open(Point::splat(20.0)) });
        let build = |corners: &[[f64; 2]]| {
            build_of(&Polygon::new(corners.iter().map(|&corner| corner.into()).collect()).unwrap(), &floors)
        };
        assert_eq!(build(&[[1.0, 1.0], [1.0, 3.0], [3.0, 3.0], [3.0, 1.0]]), Build::Roofed);
        assert_eq!(build(&[[11.0, 1.0], [13.0, 1.0], [13.0, 3.0], [11.0, 3.0]]), Build::Chest);
        assert_eq!(build(&[[1.0, 1.0], [4.0, 2.0], [3.0, 4.0], [1.0, 3.0]]), Build::Boulder);
        assert_eq!(build(&[[1.0, 1.0], [5.0, 1.0], [2.0, 2.0], [1.0, 5.0]]), Build::Crag);
    }
}
