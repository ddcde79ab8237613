//! One entry of a level's `walls`, and the changes that can be made to it.

use std::sync::OnceLock;

use serde_json::json;

use crate::{
    document::{Json, JsonValue},
    geometry::{Point, Polygon, Rect},
    level_editor::reshape::{set_rect, written_point},
    nav::default_node_set,
    project::read_lone_wall,
    world::{Wall, format::Material},
};

/// A change gives another blocker, or the loader's reason for refusing it.
#[derive(Clone)]
pub struct Blocker {
    pub json: Json,
    pub wall: Wall,
    node_set: OnceLock<Vec<Point>>,
}

/// Entry by entry where it can, so that comments on points stay.
fn set_list(json: &mut Json, field: &str, values: Vec<Json>) {
    match json.get_mut(field).and_then(Json::items_mut).filter(|items| items.len() == values.len()) {
        Some(items) => {
            for (item, new) in items.iter_mut().zip(values) {
                item.value = new.value;
            }
        }
        None => json.set(field, JsonValue::List(values)),
    }
}

impl Blocker {
    pub fn read(json: Json) -> Result<Self, String> {
        Ok(Self { wall: read_lone_wall(&json)?, json, node_set: OnceLock::new() })
    }

    pub fn rect(rect: Rect) -> Result<Self, String> {
        let mut json = json!({}).into();
        set_rect(&mut json, rect);
        Self::read(json)
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.wall.corners.iter().copied())
    }

    pub fn contains(&self, point: Point) -> bool {
        self.bounds().contains(point)
            && Polygon::new(self.wall.corners.clone()).is_ok_and(|shape| shape.contains(point))
    }

    pub fn is_hand_edited(&self) -> bool {
        self.wall.waypoints.is_some()
    }

    /// Counter-clockwise on the screen, whichever way the file lists it.
    pub fn node_set(&self) -> &[Point] {
        self.node_set.get_or_init(|| self.find_node_set())
    }

    fn find_node_set(&self) -> Vec<Point> {
        let Some(points) = &self.wall.waypoints else {
            return Polygon::new(self.wall.corners.clone())
                .map(|shape| default_node_set(&shape))
                .unwrap_or_default();
        };
        let Ok(shape) = Polygon::new(points.clone()) else { return Vec::new() };
        let (first, rest) = shape.corners().split_at(1);
        first.iter().chain(rest.iter().rev()).copied().collect()
    }

    /// With its entry changed by `change`.
    pub fn changed(&self, change: impl FnOnce(&mut Json)) -> Result<Self, String> {
        let mut json = self.json.clone();
        change(&mut json);
        Self::read(json)
    }

    /// With its node set changed by `change`, and so drawn by hand from now on.
    pub fn with_nodes(&self, change: impl FnOnce(&mut Vec<Point>)) -> Result<Self, String> {
        let (mut nodes, mut json) = (self.node_set().to_vec(), self.json.clone());
        change(&mut nodes);
        set_list(&mut json, "waypoints", nodes.into_iter().map(written_point).collect());
        Self::read(json)
    }

    pub fn with_default_nodes(&self) -> Result<Self, String> {
        let mut json = self.json.clone();
        json.remove("waypoints");
        Self::read(json)
    }

    pub fn with_material(&self, material: Material) -> Result<Self, String> {
        let mut json = self.json.clone();
        match material {
            Material::Glass => json.set("material", "glass"),
            Material::Stone => drop(json.remove("material")),
        }
        Self::read(json)
    }
}
