//! A level's walls, and all that is derived from them and shared between copies of a world.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{format::Material, physics::WallColliders};
use crate::{
    geometry::{Grid, Point, Polygon, Solid},
    nav::{Navigator, Path},
    profile::{self, Component},
};

/// The walls as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terrain {
    pub size: Point,
    pub grid: Option<GridPlan>,
    pub walls: Vec<WallPlan>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GridPlan {
    pub cell: f64,
    pub rows: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WallPlan {
    pub corners: Vec<Point>,
    pub material: Material,
}

impl GridPlan {
    pub fn columns(&self) -> usize {
        self.rows.iter().map(String::len).max().unwrap_or(0)
    }

    /// A short row ends in floor, since editors strip trailing spaces.
    pub fn to_grid(&self) -> Grid {
        let columns = self.columns();
        let cells = self
            .rows
            .iter()
            .flat_map(|row| (0..columns).map(|column| row.as_bytes().get(column) == Some(&b'#')));
        Grid::new(self.cell, columns, self.rows.len(), cells.collect())
    }
}

pub(crate) struct Map {
    pub terrain: Arc<Terrain>,
    /// What stops bodies.
    pub solid: Arc<Solid>,
    /// What stops sight.
    pub opaque: Arc<Solid>,
    navigator: Navigator,
    colliders: OnceLock<WallColliders>,
    hash: OnceLock<u64>,
}

impl Map {
    pub fn new(terrain: Arc<Terrain>) -> Self {
        let grid = terrain.grid.as_ref().map(GridPlan::to_grid);
        let union = |stops: fn(&&WallPlan) -> bool| {
            let polygons =
                terrain.walls.iter().filter(stops).filter_map(|wall| Polygon::new(wall.corners.clone()).ok());
            Arc::new(Solid::new(terrain.size, grid.as_ref(), &polygons.collect::<Vec<_>>()))
        };
        let solid = union(|_| true);
        let is_opaque = |wall: &&WallPlan| wall.material != Material::Glass;
        let opaque =
            if terrain.walls.iter().all(|wall| is_opaque(&wall)) { solid.clone() } else { union(is_opaque) };
        let navigator = Navigator::new(solid.clone(), Vec::new());
        Self { terrain, solid, opaque, navigator, colliders: OnceLock::new(), hash: OnceLock::new() }
    }

    pub fn find_path(&self, from: Point, to: Point, radius: f64) -> Option<Path> {
        self.navigator.find_path(from, to, radius, &[])
    }

    pub fn find_path_near(&self, from: Point, to: Point, radius: f64) -> Option<Path> {
        self.navigator.find_path_near(from, to, radius, &[])
    }

    /// Built on first use, as checking a level or finding a path needs no physics.
    pub(super) fn colliders(&self) -> &WallColliders {
        let _scope = profile::scope(Component::Physics);
        self.colliders.get_or_init(|| WallColliders::new(self.solid.clone()))
    }

    pub(super) fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| crate::hash::of(&self.terrain))
    }
}
