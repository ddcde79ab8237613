//! Walls as data, and what happens when they change under a running world.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    document::limits,
    expr::Value,
    geometry::{Blockers, Grid, Point, Polygon, PolygonFault, count_crossings},
    world::{
        GridPlan, Map, Stage, Terrain, World,
        format::{Material, WallFinish},
    },
};

/// One of a level's `walls`. See [`Command::SetWalls`](crate::world::Command::SetWalls).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    pub(crate) corners: Vec<Point>,
    pub(crate) material: Material,
    /// Its node set, if that was drawn by hand.
    pub(crate) waypoints: Option<Vec<Point>>,
    /// Its look, if it has one of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) finish: Option<Arc<WallFinish>>,
}

impl Wall {
    /// A stone wall with these corners, in either direction.
    pub fn new(corners: impl Into<Vec<Point>>) -> Self {
        Self { corners: corners.into(), material: Material::Stone, waypoints: None, finish: None }
    }

    /// The same wall in glass, which does not stop sight or light.
    pub fn of_glass(self) -> Self {
        Self { material: Material::Glass, ..self }
    }

    /// The same wall with a loop of waypoints for paths to go round.
    pub fn with_waypoints(self, waypoints: impl Into<Vec<Point>>) -> Self {
        Self { waypoints: Some(waypoints.into()), ..self }
    }

    /// Its outline.
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// Whether it lets sight and light through.
    pub fn is_glass(&self) -> bool {
        self.material == Material::Glass
    }

    /// The waypoints that it was given, if any.
    pub fn waypoints(&self) -> Option<&[Point]> {
        self.waypoints.as_deref()
    }

    fn loops(&self) -> impl Iterator<Item = &[Point]> {
        std::iter::once(&self.corners[..]).chain(self.waypoints.as_deref())
    }

    fn fault(&self) -> Option<String> {
        let set = || Some(format!("has a node set that {}", loop_fault(self.waypoints.as_ref()?)?));
        loop_fault(&self.corners).or_else(set)
    }
}

fn loop_fault(points: &[Point]) -> Option<String> {
    if let Some(point) = points.iter().find(|point| !point.is_finite()) {
        return Some(format!("has the point {point}, which is not finite"));
    }
    Some(match Polygon::new(points.to_vec()).err()? {
        PolygonFault::TooFewCorners => "has fewer than three corners".to_owned(),
        PolygonFault::NoArea => "has no area".to_owned(),
        PolygonFault::Crossing { at, .. } => format!("crosses itself at {}", Value::Point(at)),
    })
}

/// Why there are too many corners to fuse, if there are.
pub(crate) fn excess_of_corners(grid: Option<&Grid>, walls: &[Wall]) -> Option<String> {
    const LIMIT: usize = limits::WALL_CORNERS;
    let loops = || walls.iter().flat_map(Wall::loops);
    let corners = grid.map_or(0, Grid::corner_count) + loops().map(<[Point]>::len).sum::<usize>();
    let Some(spare) = LIMIT.checked_sub(corners) else {
        return Some(format!("the walls have {corners} corners, and the limit is {LIMIT}"));
    };
    let cells = grid.filter(|_| !walls.is_empty()).map(Grid::rects).unwrap_or_default();
    (count_crossings(loops(), &cells, spare) > spare)
        .then(|| format!("the walls cross so often that they have more than the limit of {LIMIT} corners"))
}

impl World {
    /// The walls as they stand, without the level's grid.
    pub fn walls(&self) -> &[Wall] {
        &self.stage.map.terrain.walls
    }

    pub(in crate::world) fn set_walls(&mut self, walls: &[Wall]) -> Result<(), String> {
        if walls == self.walls() {
            return Ok(());
        }
        if let Some((number, fault)) =
            (1..).zip(walls).find_map(|(number, wall)| Some((number, wall.fault()?)))
        {
            return Err(format!("wall {number} {fault}"));
        }
        let terrain = &*self.stage.map.terrain;
        excess_of_corners(terrain.grid.as_ref().map(GridPlan::to_grid).as_ref(), walls)
            .map_or(Ok(()), Err)?;
        let map = Arc::new(Map::new(Arc::new(Terrain { walls: walls.to_vec(), ..terrain.clone() })));
        self.stage = self.stage.rebuilt(map)?;
        for agent in &mut self.agents {
            agent.mind.route = None;
            agent.mind.dead_end = None;
        }
        Ok(())
    }
}

impl Stage {
    /// `at`, or the nearest open floor if a wall has since been put there.
    pub(in crate::world) fn out_of_walls(&self, at: Point, radius: f64) -> Point {
        let nearest = || self.map.navigator.nearest_open(at, radius, self.solid().closed, |_| true);
        self.map.solid.contains(at).then(nearest).flatten().unwrap_or(at)
    }

    /// A copy among other walls, with whatever they landed on moved out.
    fn rebuilt(&self, map: Arc<Map>) -> Result<Stage, String> {
        let (old, new) = (self.solid(), Blockers { walls: &map.solid, ..self.solid() });
        let place = |at: Point, radius: f64, id: &str| {
            if new.clearance(at, radius) >= old.clearance(at, radius) - 1e-6 && !new.walls.contains(at) {
                return Ok(at);
            }
            let nearest =
                |accept: &dyn Fn(Point) -> bool| map.navigator.nearest_open(at, radius, new.closed, accept);
            // If it can, it stays on its own side of the walls that were there before.
            nearest(&|to| old.is_clear(at, to, 0.0))
                .or_else(|| nearest(&|_| true))
                .ok_or_else(|| format!("these walls leave no open floor for {id}"))
        };
        let mut stage = self.clone();
        for body in stage.bodies.iter_mut().filter(|body| body.is_present()) {
            let at = place(body.at, body.radius(), &body.id)?;
            if at != body.at {
                body.at = at;
                body.was_at = at;
            }
        }
        for (plan, prop) in map.terrain.props.iter().zip(&mut stage.props) {
            match prop.carrier {
                Some(carrier) if new.walls.contains(prop.at) => prop.at = stage.bodies[carrier as usize].at,
                None if plan.can_move() && !prop.is_removed => {
                    prop.at = place(prop.at, plan.radius, &plan.id)?;
                }
                _ => {}
            }
        }
        stage.map = map;
        stage.light_bodies();
        Ok(stage)
    }
}
