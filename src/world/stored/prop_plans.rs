//! What never changes about a prop.
//!
//! Each kind's type in `props::kinds` is its own stored type, so that a new kind is one file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{props::StoredProp, shapes::StoredView};
use crate::{
    id::Id,
    sense::Light,
    world::{
        Detects, PropKind, PropPlan,
        format::{PropLook, Sprite},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPropPlan {
    id: Id,
    kind: PropKind,
    radius: f64,
    is_breakable: bool,
    color: String,
    start: StoredProp,
    #[serde(default)]
    tags: Vec<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    look: Option<PropLook>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    image: Option<Arc<Sprite>>,
}

impl From<&PropPlan> for StoredPropPlan {
    fn from(live: &PropPlan) -> Self {
        Self {
            id: live.id.clone(),
            kind: live.kind.clone(),
            radius: live.radius,
            is_breakable: live.is_breakable,
            color: live.color.clone(),
            tags: live.tags.clone(),
            look: live.look,
            image: live.image.clone(),
            start: StoredProp::from(&live.start),
        }
    }
}

impl From<StoredPropPlan> for PropPlan {
    fn from(stored: StoredPropPlan) -> Self {
        Self {
            id: stored.id,
            kind: stored.kind,
            radius: stored.radius,
            is_breakable: stored.is_breakable,
            color: stored.color,
            tags: stored.tags,
            look: stored.look,
            image: stored.image,
            start: stored.start.into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredDetects {
    Anyone,
    Body(u32),
    Team(u32),
    Tag(u32),
    Item(u32),
    Crates,
}

impl From<&Detects> for StoredDetects {
    fn from(live: &Detects) -> Self {
        match live {
            Detects::Anyone => Self::Anyone,
            Detects::Body(body) => Self::Body(*body),
            Detects::Team(team) => Self::Team(*team),
            Detects::Tag(tag) => Self::Tag(*tag),
            Detects::Item(item) => Self::Item(*item),
            Detects::Crates => Self::Crates,
        }
    }
}

impl From<StoredDetects> for Detects {
    fn from(stored: StoredDetects) -> Self {
        match stored {
            StoredDetects::Anyone => Self::Anyone,
            StoredDetects::Body(body) => Self::Body(body),
            StoredDetects::Team(team) => Self::Team(team),
            StoredDetects::Tag(tag) => Self::Tag(tag),
            StoredDetects::Item(item) => Self::Item(item),
            StoredDetects::Crates => Self::Crates,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredLight {
    Lamp(StoredView),
    Directional { facing: f64, shadow: f64 },
}

impl From<&Light> for StoredLight {
    fn from(live: &Light) -> Self {
        match live {
            Light::Lamp(view) => Self::Lamp(view.into()),
            Light::Directional { facing, shadow } => Self::Directional { facing: *facing, shadow: *shadow },
        }
    }
}

impl From<StoredLight> for Light {
    fn from(stored: StoredLight) -> Self {
        match stored {
            StoredLight::Lamp(view) => Self::Lamp(view.into()),
            StoredLight::Directional { facing, shadow } => Self::Directional { facing, shadow },
        }
    }
}
