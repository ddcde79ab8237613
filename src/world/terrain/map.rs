//! A level's walls and fixtures, and all that is derived from them and shared between copies of a world.

use std::sync::{Arc, OnceLock};

use crate::{
    geometry::{Grid, Point, Polygon, Solid},
    nav::{Navigator, NodeSets, Path},
    profile::{self, Component},
    sense::Lighting,
    world::{
        Level, PropPlan, Wall,
        format::{Floor, Material, Scenery, Theme},
        props::Doors,
        terrain::physics::WallColliders,
    },
};

/// A level's fixed parts, as plain data. Changing a wall makes another.
#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub size: Point,
    pub grid: Option<GridPlan>,
    pub walls: Vec<Wall>,
    pub ambient: f64,
    /// The lights too.
    pub props: Vec<PropPlan>,
    pub floors: Vec<Floor>,
    pub theme: Theme,
    pub scenery: Scenery,
}

impl Terrain {
    /// An empty field in daylight.
    pub fn open(size: Point) -> Self {
        Self {
            size,
            grid: None,
            walls: Vec::new(),
            ambient: 1.0,
            props: Vec::new(),
            floors: Vec::new(),
            theme: Theme::default(),
            scenery: Scenery::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct GridPlan {
    pub cell: f64,
    pub rows: Vec<String>,
}

impl GridPlan {
    pub fn columns(&self) -> usize {
        self.rows.iter().map(String::len).max().unwrap_or(0)
    }

    /// A short row ends in floor, since editors strip trailing spaces.
    pub fn to_grid(&self) -> Grid {
        let columns = self.columns();
        let mut is_wall = Vec::with_capacity(columns * self.rows.len());
        for row in &self.rows {
            is_wall.extend(row.bytes().map(|cell| cell == b'#'));
            is_wall.resize(is_wall.len() + columns - row.len(), false);
        }
        Grid::new(self.cell, columns, self.rows.len(), is_wall)
    }
}

pub(crate) struct Map {
    pub terrain: Arc<Terrain>,
    /// What stops bodies.
    pub solid: Arc<Solid>,
    /// What stops sight.
    pub opaque: Arc<Solid>,
    pub(in crate::world) navigator: Navigator,
    pub(in crate::world) lighting: Lighting,
    /// The prop of each of the navigator's gates.
    pub(in crate::world) doors: Vec<u32>,
    /// The props that are crates.
    pub(in crate::world) crates: Vec<u32>,
    pub(in crate::world) doors_at_start: Doors,
    colliders: OnceLock<WallColliders>,
    hash: OnceLock<u64>,
}

impl Map {
    pub fn new(terrain: Arc<Terrain>) -> Self {
        let grid = terrain.grid.as_ref().map(GridPlan::to_grid);
        let union = |stops: fn(&&Wall) -> bool| {
            let polygons =
                terrain.walls.iter().filter(stops).filter_map(|wall| Polygon::new(wall.corners.clone()).ok());
            Arc::new(Solid::new(terrain.size, grid.as_ref(), &polygons.collect::<Vec<_>>()))
        };
        let solid = union(|_| true);
        let is_opaque = |wall: &&Wall| wall.material != Material::Glass;
        let opaque =
            if terrain.walls.iter().all(|wall| is_opaque(&wall)) { solid.clone() } else { union(is_opaque) };
        let props = || (0..).zip(&terrain.props);
        let (doors, gates): (Vec<u32>, _) =
            props().filter_map(|(index, plan)| Some((index, plan.door_shape()?.clone()))).unzip();
        let lights = props().filter_map(|(index, plan)| Some((index, plan.kind.light()?)));
        let node_sets = terrain
            .walls
            .iter()
            .filter_map(|wall| Some((wall.corners(), Polygon::new(wall.waypoints.clone()?).ok()?)));
        Self {
            navigator: Navigator::new(solid.clone(), gates).with_node_sets(NodeSets::new(node_sets)),
            lighting: Lighting::new(terrain.ambient, lights),
            doors_at_start: Doors::new(&doors, &props().map(|(_, plan)| plan.start).collect::<Vec<_>>()),
            doors,
            crates: props().filter(|(_, plan)| plan.is_crate()).map(|(index, _)| index).collect(),
            terrain,
            solid,
            opaque,
            colliders: OnceLock::new(),
            hash: OnceLock::new(),
        }
    }

    /// With the doors as the level starts.
    pub fn find_path(&self, from: Point, to: Point, radius: f64) -> Option<Path> {
        self.navigator.find_path(from, to, radius, &self.doors_at_start.closed.blocks)
    }

    /// Whether a point is inside a door that starts closed.
    pub fn is_in_closed_door(&self, at: Point) -> bool {
        self.navigator.gates().contains(at, &self.doors_at_start.closed.blocks)
    }

    /// Built on first use, as checking a level or finding a path needs no physics.
    pub(in crate::world) fn colliders(&self) -> &WallColliders {
        let _scope = profile::scope(Component::Physics);
        self.colliders.get_or_init(|| WallColliders::new(self.solid.clone()))
    }

    pub(in crate::world) fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| crate::hash::of(&self.terrain))
    }
}

impl Level {
    /// The shortest path for a body of `radius` metres, with the doors as the level starts. Its points are
    /// joined by straight legs, and include both ends. `None` if there is no way, or an end is in a wall.
    ///
    /// ```
    /// use glassmind::{Point, Project};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let file = folder.path().join("yard.json");
    /// std::fs::write(&file, r#"{ "kind": "level", "size": [12, 12], "walls": [{ "rect": [5, 0, 2, 5] }] }"#)?;
    /// let level = Project::built_in(glassmind::registry()).load_level(&file.to_string_lossy())?;
    /// let (from, to, in_wall) = (Point::new(2.0, 1.0), Point::new(10.0, 1.0), Point::new(5.5, 1.0));
    /// let round_the_wall = vec![from, Point::new(5.0, 5.0), Point::new(7.0, 5.0), to];
    /// assert_eq!(level.find_path(from, to, 0.0), Some(round_the_wall));
    /// assert_eq!(level.find_path(from, in_wall, 0.0), None);
    /// assert_eq!(level.find_path_near(from, in_wall, 0.0), Some(vec![from, Point::new(5.0, 1.0)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_path(&self, from: Point, to: Point, radius: f64) -> Option<Vec<Point>> {
        self.map.find_path(from, to, radius).map(|path| path.points)
    }

    /// As [`Self::find_path`] if there is a way, and otherwise to the reachable place nearest `to`.
    /// `None` only if `from` is in a wall.
    pub fn find_path_near(&self, from: Point, to: Point, radius: f64) -> Option<Vec<Point>> {
        let closed = &self.map.doors_at_start.closed.blocks;
        self.map.navigator.find_path_near(from, to, radius, closed).map(|path| path.points)
    }

    /// Builds the waypoint graph for a radius now. Otherwise the first path that needs it does.
    pub fn prepare_paths(&self, radius: f64) {
        self.map.navigator.prepare(radius);
    }
}
