//! What never changes about each kind of prop.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    crosswords::StoredCrossword,
    props::StoredProp,
    shapes::{StoredPolygon, StoredView},
    spawning::StoredParty,
};
use crate::{
    geometry::Point,
    id::Id,
    sense::Light,
    world::{Detects, Device, PropKind, PropPlan},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPropPlan {
    id: Id,
    kind: StoredPropKind,
    radius: f64,
    is_breakable: bool,
    color: String,
    start: StoredProp,
}

impl From<&PropPlan> for StoredPropPlan {
    fn from(live: &PropPlan) -> Self {
        Self {
            id: live.id.clone(),
            kind: StoredPropKind::from(&live.kind),
            radius: live.radius,
            is_breakable: live.is_breakable,
            color: live.color.clone(),
            start: StoredProp::from(&live.start),
        }
    }
}

impl From<StoredPropPlan> for PropPlan {
    fn from(stored: StoredPropPlan) -> Self {
        Self {
            id: stored.id,
            kind: stored.kind.into(),
            radius: stored.radius,
            is_breakable: stored.is_breakable,
            color: stored.color,
            start: stored.start.into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
enum StoredPropKind {
    Door { shape: StoredPolygon, key: Option<Id> },
    Light(StoredLight),
    Item { glows: bool },
    Breakable,
    Zone { shape: StoredPolygon, detects: StoredDetects, label: Option<String> },
    Device(StoredDevice),
    Pickup { ware: Id, count: u64 },
    Sign,
    Terminal { title: String, solved: String, puzzle: StoredCrossword },
}

impl From<&PropKind> for StoredPropKind {
    fn from(live: &PropKind) -> Self {
        match live {
            PropKind::Door { shape, key } => Self::Door { shape: shape.into(), key: key.clone() },
            PropKind::Light(light) => Self::Light(light.into()),
            PropKind::Item { glows } => Self::Item { glows: *glows },
            PropKind::Breakable => Self::Breakable,
            PropKind::Zone { shape, detects, label } => {
                Self::Zone { shape: shape.into(), detects: detects.into(), label: label.clone() }
            }
            PropKind::Device(device) => Self::Device(device.into()),
            PropKind::Pickup { ware, count } => Self::Pickup { ware: ware.clone(), count: *count },
            PropKind::Sign => Self::Sign,
            PropKind::Terminal { title, solved, puzzle } => Self::Terminal {
                title: title.clone(),
                solved: solved.clone(),
                puzzle: puzzle.as_ref().into(),
            },
        }
    }
}

impl From<StoredPropKind> for PropKind {
    fn from(stored: StoredPropKind) -> Self {
        match stored {
            StoredPropKind::Door { shape, key } => Self::Door { shape: shape.into(), key },
            StoredPropKind::Light(light) => Self::Light(light.into()),
            StoredPropKind::Item { glows } => Self::Item { glows },
            StoredPropKind::Breakable => Self::Breakable,
            StoredPropKind::Zone { shape, detects, label } => {
                Self::Zone { shape: shape.into(), detects: detects.into(), label }
            }
            StoredPropKind::Device(device) => Self::Device(device.into()),
            StoredPropKind::Pickup { ware, count } => Self::Pickup { ware, count },
            StoredPropKind::Sign => Self::Sign,
            StoredPropKind::Terminal { title, solved, puzzle } => {
                Self::Terminal { title, solved, puzzle: Arc::new(puzzle.into()) }
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
enum StoredDevice {
    Button { hold: u64 },
    Lever,
    Plate { shape: StoredPolygon, detects: Vec<StoredDetects>, hold: u64 },
    Tripwire { ends: [Point; 2], detects: Vec<StoredDetects>, hold: u64 },
    Crate,
    Flag,
    Alarm { radius: f64, interval: u64 },
    Emitter { emitter: Id, interval: u64 },
    Message { text: String, ticks: u64 },
    Spawner { party: Option<StoredParty>, interval: u64, most: usize },
}

impl From<&Device> for StoredDevice {
    fn from(live: &Device) -> Self {
        match live {
            Device::Button { hold } => Self::Button { hold: *hold },
            Device::Lever => Self::Lever,
            Device::Plate { shape, detects, hold } => Self::Plate {
                shape: shape.into(),
                detects: detects.iter().map(Into::into).collect(),
                hold: *hold,
            },
            Device::Tripwire { ends, detects, hold } => {
                Self::Tripwire { ends: *ends, detects: detects.iter().map(Into::into).collect(), hold: *hold }
            }
            Device::Crate => Self::Crate,
            Device::Flag => Self::Flag,
            Device::Alarm { radius, interval } => Self::Alarm { radius: *radius, interval: *interval },
            Device::Emitter { emitter, interval } => {
                Self::Emitter { emitter: emitter.clone(), interval: *interval }
            }
            Device::Message { text, ticks } => Self::Message { text: text.clone(), ticks: *ticks },
            Device::Spawner { party, interval, most } => {
                Self::Spawner { party: party.as_ref().map(Into::into), interval: *interval, most: *most }
            }
        }
    }
}

impl From<StoredDevice> for Device {
    fn from(stored: StoredDevice) -> Self {
        match stored {
            StoredDevice::Button { hold } => Self::Button { hold },
            StoredDevice::Lever => Self::Lever,
            StoredDevice::Plate { shape, detects, hold } => Self::Plate {
                shape: shape.into(),
                detects: detects.into_iter().map(Into::into).collect(),
                hold,
            },
            StoredDevice::Tripwire { ends, detects, hold } => {
                Self::Tripwire { ends, detects: detects.into_iter().map(Into::into).collect(), hold }
            }
            StoredDevice::Crate => Self::Crate,
            StoredDevice::Flag => Self::Flag,
            StoredDevice::Alarm { radius, interval } => Self::Alarm { radius, interval },
            StoredDevice::Emitter { emitter, interval } => Self::Emitter { emitter, interval },
            StoredDevice::Message { text, ticks } => Self::Message { text, ticks },
            StoredDevice::Spawner { party, interval, most } => {
                Self::Spawner { party: party.map(Into::into), interval, most }
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
enum StoredDetects {
    Anyone,
    Body(u32),
    Team(u32),
    Item(u32),
    Crates,
}

impl From<&Detects> for StoredDetects {
    fn from(live: &Detects) -> Self {
        match live {
            Detects::Anyone => Self::Anyone,
            Detects::Body(body) => Self::Body(*body),
            Detects::Team(team) => Self::Team(*team),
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
            StoredDetects::Item(item) => Self::Item(item),
            StoredDetects::Crates => Self::Crates,
        }
    }
}

#[derive(Serialize, Deserialize)]
enum StoredLight {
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
