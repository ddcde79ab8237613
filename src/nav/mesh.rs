//! The free space cut into triangles, through which [`super::view`] looks.

use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geometry::{BoxTree, Outline, Point, Rect, Segment, TOUCH, turn};

/// Stands for no side, waypoint or component.
pub(super) const NONE: u32 = u32::MAX;

/// One side of a triangle, which lies on its left. Triangle `t` has sides `3t` to `3t + 2`.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub start: Point,
    /// The same side in the neighbouring triangle; [`NONE`] at a wall.
    pub twin: u32,
    /// The waypoint at `start`, or [`NONE`].
    pub waypoint: u32,
}

pub(super) fn next_side(side: u32) -> u32 {
    if side % 3 == 2 { side - 2 } else { side + 1 }
}

pub(super) fn previous_side(side: u32) -> u32 {
    if side.is_multiple_of(3) { side + 2 } else { side - 1 }
}

/// A point in free space with the triangles that hold it: several if it is on their border.
#[derive(Clone)]
pub(super) struct Spot {
    pub at: Point,
    pub triangles: Vec<u32>,
}

/// A convex corner of the outline. Where walls touch, each wedge of free space is taken alone.
pub(super) struct Corner {
    pub previous: Point,
    pub next: Point,
    pub spot: Spot,
}

pub(super) struct Mesh {
    sides: Vec<Side>,
    /// For each triangle, the connected piece of free space that it is in.
    components: Vec<u32>,
    component_count: usize,
    tree: BoxTree,
}

impl Mesh {
    /// Also gives the convex corners, numbered as in [`Side::waypoint`].
    pub(super) fn new(outline: &Outline, extra_points: &[Point]) -> (Mesh, Vec<Corner>) {
        let (sides, components) = triangulate(outline, extra_points).unwrap_or_default();
        let tree = BoxTree::new(sides.chunks(3).map(|sides| Rect::around(sides.iter().map(|s| s.start))));
        let component_count = components.last().map_or(0, |&last| last as usize + 1);
        let mut mesh = Mesh { sides, components, component_count, tree };
        let corners = mesh.number_corners();
        (mesh, corners)
    }

    fn number_corners(&mut self) -> Vec<Corner> {
        let mut corners = Vec::new();
        for wall in 0..self.sides.len() as u32 {
            if self.side(wall).twin != NONE {
                continue;
            }
            let (mut fan, mut last) = (vec![wall], wall);
            while self.side(previous_side(last)).twin != NONE {
                last = self.side(previous_side(last)).twin;
                fan.push(last);
            }
            let [previous, at, next] =
                [previous_side(last), wall, next_side(wall)].map(|s| self.side(s).start);
            if turn(previous, at, next) <= 0.0 {
                for &side in fan.iter() {
                    self.sides[side as usize].waypoint = corners.len() as u32;
                }
                let triangles = fan.iter().map(|side| side / 3).collect();
                corners.push(Corner { previous, next, spot: Spot { at, triangles } });
            }
        }
        corners
    }

    pub(super) fn side(&self, side: u32) -> &Side {
        &self.sides[side as usize]
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.components.len()
    }

    pub(super) fn component_count(&self) -> usize {
        self.component_count
    }

    /// In square metres.
    pub(super) fn area(&self) -> f64 {
        let triangles = (0..self.triangle_count()).map(|triangle| self.corners(triangle));
        triangles.map(|[a, b, c]| (b - a).perp_dot(c - a) / 2.0).sum()
    }

    /// The pieces of free space that a spot is in, with repeats; they differ only at a seam.
    pub(super) fn components<'a>(&'a self, spot: &'a Spot) -> impl Iterator<Item = u32> + 'a {
        spot.triangles.iter().map(|&triangle| self.components[triangle as usize])
    }

    /// Whether walls touch each other at the spot, which then borders several wedges of free space.
    pub(super) fn is_on_seam(&self, spot: &Spot) -> bool {
        let sides = spot.triangles.iter().flat_map(|&t| 3 * t..3 * t + 3).map(|side| self.side(side));
        sides.filter(|side| side.twin == NONE && side.start == spot.at).count() > 1
    }

    /// None in a wall. A point that only touches free space is nudged into it.
    pub(super) fn locate(&self, p: Point) -> Option<Spot> {
        self.locate_exactly(p).or_else(|| self.locate_exactly(self.nudged(p)?))
    }

    /// Visits the component and the corners of each triangle that may overlap `area`.
    pub(super) fn triangles_within(&self, area: Rect, mut visit: impl FnMut(u32, [Point; 3])) {
        self.tree.within(area, |triangle| visit(self.components[triangle], self.corners(triangle)));
    }

    fn corners(&self, triangle: usize) -> [Point; 3] {
        [0, 1, 2].map(|i| self.sides[3 * triangle + i].start)
    }

    fn holds(&self, triangle: usize, p: Point) -> bool {
        let [a, b, c] = self.corners(triangle);
        turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0 && turn(c, a, p) >= 0.0
    }

    fn locate_exactly(&self, at: Point) -> Option<Spot> {
        let mut triangles = Vec::new();
        self.tree.within(Rect::around([at]), |t| triangles.extend(self.holds(t, at).then_some(t as u32)));
        (!triangles.is_empty()).then_some(Spot { at, triangles })
    }

    fn nudged(&self, p: Point) -> Option<Point> {
        let (mut least, mut found) = (2.0 * TOUCH, None);
        self.tree.within(Rect::around([p]).grown(least), |triangle| {
            let corners = self.corners(triangle);
            let centre = corners.iter().sum::<Point>() / 3.0;
            for on_side in Segment::around(&corners).map(|side| side.closest_point(p)) {
                let inwards = (centre - on_side).normalize_or_zero();
                for candidate in [0.0, 1e-11, 1e-9, 1e-7].map(|step| on_side + inwards * step) {
                    if candidate.distance(p) < least && self.holds(triangle, candidate) {
                        least = candidate.distance(p);
                        found = Some(candidate);
                    }
                }
            }
        });
        found
    }
}

/// The points sorted and without repeats, and where each given one is among them.
fn distinct(points: impl Iterator<Item = Point>) -> (Vec<Point>, Vec<usize>) {
    let mut given: Vec<(Point, usize)> = points.zip(0..).collect();
    given.sort_unstable_by(|(a, _), (b, _)| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let (mut distinct, mut numbers) = (Vec::with_capacity(given.len()), vec![0; given.len()]);
    for (point, index) in given {
        if distinct.last() != Some(&point) {
            distinct.push(point);
        }
        numbers[index] = distinct.len() - 1;
    }
    (distinct, numbers)
}

/// The sides of the free triangles and each triangle's component, which never decreases.
fn triangulate(outline: &Outline, extra_points: &[Point]) -> Option<(Vec<Side>, Vec<u32>)> {
    let corners = outline.edges().iter().map(|edge| edge.a);
    let (points, numbers) = distinct(corners.chain(extra_points.iter().copied()));
    let mut walls: Vec<[usize; 2]> = Vec::with_capacity(outline.edges().len());
    for edges in outline.loops() {
        let ends = &numbers[walls.len()..][..edges.len()];
        walls.extend(ends.iter().zip(ends.iter().cycle().skip(1)).map(|(&a, &b)| [a, b]));
    }
    let vertices = points.iter().map(|p| Point2::new(p.x, p.y)).collect();
    let all =
        ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(vertices, walls.clone(), |_| {});
    let all = all.ok()?;

    // Flood from the free side of each wall; the triangles that stay dry are inside blockers.
    let mut numbers = vec![NONE; all.num_all_faces()];
    let (mut faces, mut components) = (Vec::new(), Vec::new());
    for ends in walls {
        let [a, b] = ends.map(FixedVertexHandle::from_index);
        let component = components.last().map_or(0, |last| last + 1);
        let mut pending = Vec::from_iter(all.get_edge_from_neighbors(a, b).and_then(|e| e.face().as_inner()));
        while let Some(face) = pending.pop() {
            if numbers[face.index()] == NONE {
                numbers[face.index()] = faces.len() as u32;
                faces.push(face);
                components.push(component);
                let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                pending.extend(open.filter_map(|edge| edge.rev().face().as_inner()));
            }
        }
    }
    let sides = faces.iter().flat_map(|face| face.adjacent_edges()).map(|edge| {
        let neighbour = edge.rev().face().as_inner().filter(|_| !edge.is_constraint_edge());
        let twin = neighbour.and_then(|face| {
            let place = face.adjacent_edges().iter().position(|other| *other == edge.rev())?;
            Some(3 * numbers[face.index()] + place as u32)
        });
        Side { start: points[edge.from().index()], twin: twin.unwrap_or(NONE), waypoint: NONE }
    });
    Some((sides.collect(), components))
}
