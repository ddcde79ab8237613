//! A level's outside sensors, and what they last read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    geometry::Point,
    world::{
        format::{KeyFeed, Sensors, Threshold, Tilt},
        sensors::{Gauge, Sensed},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSensors {
    thresholds: Vec<Threshold>,
    keys: Vec<KeyFeed>,
    tilts: Vec<Tilt>,
}

impl From<&Sensors> for StoredSensors {
    fn from(live: &Sensors) -> Self {
        Self { thresholds: live.thresholds.clone(), keys: live.keys.clone(), tilts: live.tilts.clone() }
    }
}

impl From<StoredSensors> for Sensors {
    fn from(stored: StoredSensors) -> Self {
        Self { thresholds: stored.thresholds, keys: stored.keys, tilts: stored.tilts }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSensed {
    gauges: BTreeMap<usize, StoredGauge>,
    slopes: BTreeMap<usize, (Point, u64)>,
}

impl From<&Sensed> for StoredSensed {
    fn from(live: &Sensed) -> Self {
        Self {
            gauges: live.gauges.iter().map(|(index, gauge)| (*index, gauge.into())).collect(),
            slopes: live.slopes.clone(),
        }
    }
}

impl From<StoredSensed> for Sensed {
    fn from(stored: StoredSensed) -> Self {
        Self {
            gauges: stored.gauges.into_iter().map(|(index, gauge)| (index, gauge.into())).collect(),
            slopes: stored.slopes,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredGauge {
    on: bool,
    value: f64,
    is_past: bool,
    held_until: u64,
    heard: u64,
}

impl From<&Gauge> for StoredGauge {
    fn from(live: &Gauge) -> Self {
        Self {
            on: live.on,
            value: live.value,
            is_past: live.is_past,
            held_until: live.held_until,
            heard: live.heard,
        }
    }
}

impl From<StoredGauge> for Gauge {
    fn from(stored: StoredGauge) -> Self {
        Self {
            on: stored.on,
            value: stored.value,
            is_past: stored.is_past,
            held_until: stored.held_until,
            heard: stored.heard,
        }
    }
}
