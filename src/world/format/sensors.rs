//! The records that map OSC addresses to signals, keys and tilt.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Described, Shape, record},
    id::Id,
    osc::MOST_VALUES,
};

const ARGUMENT: Shape = Shape::Integer { min: 0, max: MOST_VALUES as u64 - 1 };

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum SensorFile {
    Threshold(Threshold),
    Key(KeyFeed),
    Tilt(Tilt),
}

impl Described for SensorFile {
    fn shape() -> Shape {
        Shape::Tagged(vec![
            ("threshold", Threshold::shape()),
            ("key", KeyFeed::shape()),
            ("tilt", Tilt::shape()),
        ])
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Threshold: Record {
        /// The name of its signal.
        id: Id,
        /// The OSC address. A part that is * stands for any one part.
        address: String,
        /// Which of a message's values to read, from 0. Left out: a lone value, or the length of several.
        argument: Option<u64> as (ARGUMENT),
        /// It is on above this. With neither this nor "below": 0.5.
        above: Option<f64>,
        /// It is on below this. With both, it is on between them.
        below: Option<f64>,
        /// How far back past the threshold the value must go to turn it off.
        margin: f64 as (Shape::number(0.0, 1e9, "")) = 0,
        /// The least time that it stays on after a value past the threshold.
        hold: f64 as (Shape::SECONDS) = 0,
        /// It turns off after this long with no message. Left out: the last value stands.
        timeout: Option<f64> as (Shape::SECONDS),
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct KeyFeed: Record {
        /// The OSC address. A part that is * stands for any one part.
        address: String,
        /// The blackboard key to write.
        key: Id,
        /// The id of an agent or a team. Left out: every agent.
        agents: Option<Id>,
        /// Which of a message's values to write, from 0. Left out: one as a number, two as a point, more as a list.
        argument: Option<u64> as (ARGUMENT),
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Tilt: Record {
        /// The OSC address. A part that is * stands for any one part.
        address: String,
        /// Which of a message's values pushes along x, from 0.
        x: u64 as (ARGUMENT) = 0,
        /// The same for y.
        y: u64 as (ARGUMENT) = 1,
        /// Multiplies the two values into a speed. The default suits an Android accelerometer.
        scale: [f64; 2] as (Shape::Point) = [-0.4, 0.4],
        /// A slower slide than this is none, so that a phone on a table moves nothing.
        dead_zone: f64 as (Shape::SPEED) = 0.3,
        /// The fastest slide.
        limit: f64 as (Shape::SPEED) = 3,
        /// What slides.
        moves: Sliders as (Shape::Keyword(&["crates", "player", "everything"])) = "everything",
        /// The ground is level again after this long with no message.
        timeout: f64 as (Shape::SECONDS) = 2,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sliders {
    Crates,
    Player,
    Everything,
}

/// A level's mappings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sensors {
    pub thresholds: Vec<Threshold>,
    pub keys: Vec<KeyFeed>,
    pub tilts: Vec<Tilt>,
}

impl Sensors {
    pub fn addresses(&self) -> impl Iterator<Item = &str> + Clone {
        let thresholds = self.thresholds.iter().map(|threshold| threshold.address.as_str());
        let keys = self.keys.iter().map(|feed| feed.address.as_str());
        thresholds.chain(keys).chain(self.tilts.iter().map(|tilt| tilt.address.as_str()))
    }
}
