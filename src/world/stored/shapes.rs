//! Outlines, and cones of sight and light.

use serde::{Deserialize, Serialize};

use crate::{
    geometry::{Cone, Point, Polygon, Rect},
    sense::View,
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPolygon {
    corners: Vec<Point>,
    bounds: StoredRect,
}

impl From<&Polygon> for StoredPolygon {
    fn from(live: &Polygon) -> Self {
        Self { corners: live.corners().to_vec(), bounds: StoredRect::from(&live.bounds()) }
    }
}

impl From<StoredPolygon> for Polygon {
    fn from(stored: StoredPolygon) -> Self {
        Self::from_parts(stored.corners, stored.bounds.into())
    }
}

#[derive(Serialize, Deserialize)]
struct StoredRect {
    min: Point,
    max: Point,
}

impl From<&Rect> for StoredRect {
    fn from(live: &Rect) -> Self {
        Self { min: live.min, max: live.max }
    }
}

impl From<StoredRect> for Rect {
    fn from(stored: StoredRect) -> Self {
        Self { min: stored.min, max: stored.max }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredView {
    origin: Point,
    cone: StoredCone,
    range: f64,
}

impl From<&View> for StoredView {
    fn from(live: &View) -> Self {
        Self { origin: live.origin, cone: StoredCone::from(&live.cone), range: live.range }
    }
}

impl From<StoredView> for View {
    fn from(stored: StoredView) -> Self {
        Self { origin: stored.origin, cone: stored.cone.into(), range: stored.range }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredCone {
    facing: f64,
    angle: f64,
    axis: Point,
    half: Point,
}

impl From<&Cone> for StoredCone {
    fn from(live: &Cone) -> Self {
        Self { facing: live.facing, angle: live.angle, axis: live.axis, half: live.half }
    }
}

impl From<StoredCone> for Cone {
    fn from(stored: StoredCone) -> Self {
        Self { facing: stored.facing, angle: stored.angle, axis: stored.axis, half: stored.half }
    }
}
