//! A level's fixed parts.

use serde::{Deserialize, Serialize};

use super::prop_plans::StoredPropPlan;
use crate::{
    geometry::Point,
    world::{
        GridPlan, Terrain, Wall,
        format::{Floor, Scenery, Theme},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredTerrain {
    size: Point,
    grid: Option<StoredGridPlan>,
    walls: Vec<Wall>,
    ambient: f64,
    props: Vec<StoredPropPlan>,
    floors: Vec<Floor>,
    #[serde(default)]
    theme: Theme,
    #[serde(default)]
    scenery: Scenery,
}

impl From<&Terrain> for StoredTerrain {
    fn from(live: &Terrain) -> Self {
        Self {
            size: live.size,
            grid: live.grid.as_ref().map(Into::into),
            walls: live.walls.clone(),
            ambient: live.ambient,
            props: live.props.iter().map(Into::into).collect(),
            floors: live.floors.clone(),
            theme: live.theme,
            scenery: live.scenery.clone(),
        }
    }
}

impl From<StoredTerrain> for Terrain {
    fn from(stored: StoredTerrain) -> Self {
        Self {
            size: stored.size,
            grid: stored.grid.map(Into::into),
            walls: stored.walls,
            ambient: stored.ambient,
            props: stored.props.into_iter().map(Into::into).collect(),
            floors: stored.floors,
            theme: stored.theme,
            scenery: stored.scenery,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredGridPlan {
    cell: f64,
    rows: Vec<String>,
}

impl From<&GridPlan> for StoredGridPlan {
    fn from(live: &GridPlan) -> Self {
        Self { cell: live.cell, rows: live.rows.clone() }
    }
}

impl From<StoredGridPlan> for GridPlan {
    fn from(stored: StoredGridPlan) -> Self {
        Self { cell: stored.cell, rows: stored.rows }
    }
}
