//! Everything in a level that blocks, as one shape.

use std::sync::Arc;

use super::{Beyond, Grid, Outline, Point, Polygon, Rect, Segment, TOUCH, clearance_grid::ClearanceGrid};

/// The union of a level's blockers and of everything outside the level.
#[derive(Clone, Debug)]
pub(crate) struct Solid {
    size: Point,
    outline: Arc<Outline>,
    clearance_grid: Arc<ClearanceGrid>,
}

impl Solid {
    /// Blockers may overlap each other and stick out of the level. Coordinates are rounded to 0.1 µm.
    pub(crate) fn new(size: Point, grid: Option<&Grid>, polygons: &[Polygon]) -> Solid {
        let level = Rect { min: Point::ZERO, max: size.max(Point::ZERO) };
        let facing_out = |corners: &[Point]| corners.iter().rev().copied().collect::<Vec<_>>();
        let cells = grid.map(Grid::rects).unwrap_or_default();
        let mut loops = vec![level.corners().to_vec()];
        loops
            .extend(cells.iter().filter(|rect| rect.overlaps(level)).map(|rect| facing_out(&rect.corners())));
        loops.extend(polygons.iter().filter(|p| p.bounds().overlaps(level)).map(|p| facing_out(p.corners())));
        let mut outline = Outline::stitched(&loops, Beyond::Solid);
        let cracks = cracks(&outline);
        if !cracks.is_empty() {
            let plug = |&p: &Point| facing_out(&Rect::around([p]).grown(CRACK + 1e-7).corners());
            loops.extend(cracks.iter().map(plug));
            outline = Outline::stitched(&loops, Beyond::Solid);
        }
        Solid {
            size,
            clearance_grid: Arc::new(ClearanceGrid::new(size, &outline)),
            outline: Arc::new(outline),
        }
    }

    pub(crate) fn size(&self) -> Point {
        self.size
    }

    pub(crate) fn outline(&self) -> &Arc<Outline> {
        &self.outline
    }

    /// Whether `p` is strictly inside a wall or outside the level.
    pub(crate) fn contains(&self, p: Point) -> bool {
        !self.surely_has_room(p, 0.0) && self.outline.contains(p)
    }

    /// Does now what so many bodies would have it do in their first seconds.
    pub(crate) fn prepare_for(&self, bodies: usize) {
        self.clearance_grid.prepare(64 * bodies, &self.outline);
    }

    /// True only if `p` is further than `radius` from every wall. It is far quicker than [`Self::clearance`].
    #[inline]
    pub(crate) fn surely_has_room(&self, p: Point, radius: f64) -> bool {
        self.clearance_grid.at(p, radius, &self.outline) > radius
    }

    /// The whole outline, the level's edge included. Edges meet only at their ends, and
    /// `(b - a).perp()` points into free space.
    pub(crate) fn edges(&self) -> &[Segment] {
        self.outline.edges()
    }

    /// Visits at least the edges that meet `area`, once and in a fixed order.
    pub(crate) fn edges_near(&self, area: Rect, visit: impl FnMut(&Segment)) {
        if !self.surely_has_room(area.min.midpoint(area.max), area.min.distance(area.max) / 2.0) {
            self.outline.edges_near(area, visit);
        }
    }

    /// The distance to the nearest wall, but at most `up_to`; 0 inside a wall.
    pub(crate) fn clearance(&self, p: Point, up_to: f64) -> f64 {
        if self.surely_has_room(p, up_to.max(0.0)) {
            up_to
        } else if self.contains(p) {
            0.0
        } else {
            self.outline.distance(p, up_to)
        }
    }

    /// Whether a disc, or with radius 0 a line, gets from `a` to `b`. It may touch walls.
    pub(crate) fn is_clear(&self, a: Point, b: Point, radius: f64) -> bool {
        if radius <= 2.0 * TOUCH {
            return self.ray(a, b).is_none();
        }
        self.is_surely_clear(a, b, radius)
            || if self.surely_has_room(a, 0.0) {
                self.outline.misses_edges(a, b, radius)
            } else {
                self.outline.is_clear(a, b, radius)
            }
    }

    /// The fraction of the way at which a line enters a wall or a seam; 0 if it starts inside one.
    /// It may start on, end on, graze or run along a wall.
    pub(crate) fn ray(&self, from: Point, to: Point) -> Option<f64> {
        if self.is_surely_clear(from, to, 0.0) {
            None
        } else {
            self.outline.ray_with(from, to, |p| !self.surely_has_room(from, 0.0) && self.contains(p))
        }
    }

    fn is_surely_clear(&self, a: Point, b: Point, radius: f64) -> bool {
        self.clearance_grid.is_surely_clear(a, b, radius.max(0.0), &self.outline)
    }
}

/// The widest gap that rounding can open between slanted walls that touch.
const CRACK: f64 = TOUCH / 2.0;

/// The corners that all but touch another part of the outline.
fn cracks(outline: &Outline) -> Vec<Point> {
    let is_cracked = |&corner: &Point| {
        let mut cracked = false;
        outline.edges_near(Rect::around([corner]).grown(CRACK), |edge| {
            cracked |= edge.a != corner && edge.b != corner && edge.distance(corner) <= CRACK;
        });
        cracked
    };
    outline.edges().iter().map(|edge| edge.a).filter(is_cracked).collect()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::geometry::direction;

    fn at(x: f64, y: f64) -> Point {
        Point::new(x, y)
    }

    fn solid(rects: &[[f64; 4]]) -> Solid {
        let wall = |&[x, y, w, h]: &[f64; 4]| Polygon::rect(Rect { min: at(x, y), max: at(x + w, y + h) });
        Solid::new(at(10.0, 10.0), None, &rects.iter().map(wall).collect::<Vec<_>>())
    }

    #[test]
    fn walls_whose_decimals_touch_fuse_into_one() {
        let solid = solid(&[[0.1, 1.0, 0.2, 2.0], [0.3, 1.0, 0.6, 2.0], [0.1 + 0.2 + 0.6, 1.0, 1.0, 2.0]]);
        assert_eq!(solid.edges().len(), 8);
        assert!(solid.contains(at(0.3, 2.0)) && !solid.contains(at(0.1, 2.0)));
        assert_eq!(solid.ray(at(0.3, 0.0), at(0.3, 4.0)), Some(0.25));
    }

    #[test]
    fn every_edge_has_free_space_on_its_left() {
        let solid = solid(&[[2.0, 2.0, 3.0, 3.0], [4.0, 4.0, 30.0, 2.0], [-5.0, 8.0, 6.0, 1.0]]);
        for edge in solid.edges() {
            let (middle, normal) = (edge.a.midpoint(edge.b), edge.direction().perp() * 0.01);
            assert!(!solid.contains(middle + normal) && solid.contains(middle - normal), "{edge:?}");
        }
    }

    #[test]
    fn a_ray_grazes_walls_but_does_not_enter_them() {
        let solid = solid(&[[2.0, 2.0, 2.0, 2.0]]);
        assert_eq!(solid.ray(at(0.0, 2.0), at(8.0, 2.0)), None);
        assert_eq!(solid.ray(at(1.0, 3.0), at(3.0, 1.0)), None);
        assert_eq!(solid.ray(at(0.0, 3.0), at(2.0, 3.0)), None);
        assert_eq!(solid.ray(at(2.0, 3.0), at(4.0, 3.0)), Some(0.0));
        assert_eq!(solid.ray(at(3.0, 3.0), at(8.0, 3.0)), Some(0.0));
        assert_eq!(solid.ray(at(8.0, 5.0), at(12.0, 5.0)), Some(0.5));
        assert!((solid.ray(at(0.0, 0.0), at(8.0, 8.0)).unwrap() - 0.25).abs() < 1e-12);
    }

    #[test]
    fn a_disc_needs_its_radius() {
        let solid = solid(&[[2.0, 2.0, 4.0, 4.0]]);
        assert!(solid.is_clear(at(1.0, 1.5), at(8.0, 1.5), 0.5));
        assert!(!solid.is_clear(at(1.0, 1.5), at(8.0, 1.5), 0.51));
        assert!(!solid.is_clear(at(4.0, 4.0), at(4.1, 4.0), 0.5));
        assert_eq!(
            [at(7.0, 4.0), at(8.0, 8.0), at(4.0, 4.0)].map(|p| solid.clearance(p, 1.5)),
            [1.0, 1.5, 0.0]
        );
    }

    #[test]
    fn a_ray_does_not_slip_between_slanted_walls() {
        for degrees in (0..200).map(|i| f64::from(i) * 1.7) {
            let place = |x: f64, y: f64| at(5.0, 5.0) + direction(degrees).rotate(at(x, y));
            let wall = |min, max| {
                Polygon::new(Rect { min, max }.corners().map(|p| place(p.x, p.y)).to_vec()).unwrap()
            };
            let walls = [wall(at(-2.0, 0.0), at(2.0, 1.0)), wall(at(-1.0, -1.0), at(1.0, 0.0))];
            let solid = Solid::new(at(10.0, 10.0), None, &walls);
            let hit = solid.ray(place(-4.0, 0.0), place(4.0, 0.0));
            assert!(hit.is_some_and(|hit| (hit - 0.375).abs() < 1e-6), "{degrees}°: {hit:?}");
        }
    }

    /// Lines between cell corners meet every kind of seam. One is clear exactly if it can be followed
    /// from floor cell to floor cell without a diagonal step.
    #[test]
    fn rays_between_cell_corners_agree_with_the_cells() {
        let rng = &mut Pcg32::seed_from_u64(1);
        for _ in 0..60 {
            let grid = Grid::new(1.0, 8, 8, (0..64).map(|_| rng.random_bool(0.25)).collect());
            let solid = Solid::new(at(8.0, 8.0), Some(&grid), &[]);
            let floor_at = |p: Point| -> Vec<Point> {
                let cells = Rect::around([p]).grown(1e-9).corners().map(Point::floor).into_iter();
                let in_level = |c: &Point| c.min_element() >= 0.0 && c.max_element() < 8.0;
                cells.filter(|c| in_level(c) && !grid.is_wall(c.x as usize, c.y as usize)).collect()
            };
            for _ in 0..40 {
                let [a, b] = [0; 2].map(|_| at(rng.random_range(0..9).into(), rng.random_range(0..9).into()));
                let is_open = |step: i32| match floor_at(a.lerp(b, f64::from(step) / 840.0))[..] {
                    [] => false,
                    [first, second] => a == b || first.x == second.x || first.y == second.y,
                    _ => true,
                };
                assert_eq!(solid.ray(a, b).is_none(), (1..840).all(is_open), "{a} to {b} in {grid:?}");
                assert_eq!(solid.contains(a), floor_at(a).is_empty());
            }
        }
    }
}
