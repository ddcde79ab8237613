//! The stored form of a world: what a save holds, and what the hash reads.
//!
//! These types are a file format. Their fields and variants keep their names, which saves hold, and their
//! order, which the hash reads. A new field needs `#[serde(default)]`. They hold only each other, plain values,
//! and the types of content files and commands, so a change to a live type stops at its two conversions.
//!
//! A conversion to a live type names every field, with no `..`, so that a new one cannot be left out unnoticed.
//! The outer record is in `snapshot`, circuits have their stored types in `wiring::saved`, and the kinds of
//! prop in `props::kinds`.

mod adventure;
mod bodies;
mod crosswords;
mod crowd;
mod input;
mod minds;
mod minions;
mod patrols;
mod perception;
mod places;
mod prop_plans;
mod props;
mod pursuit;
mod routes;
pub(super) mod rows;
mod rules;
mod sensors;
mod shapes;
pub(super) mod sharing;
mod shots;
mod sounds;
mod spawning;
mod squads;
mod terrain;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Army, Body, Detects, Mind, Party, Player, Prop, Rules, Shot, Sound, Squads, Stone, Terrain,
    adventure::Progress, agents::player::Input, sensors::Sensed, sharing::mail::Mail,
};
use crate::{crossword::Crossword, geometry::Polygon, sense::Light};

/// Makes a live type go through its stored type whenever it is written, read or hashed.
macro_rules! stored_as {
    ($live:ty, $stored:ty) => {
        impl Serialize for $live {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$stored>::from(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $live {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$stored>::deserialize(deserializer).map(Self::from)
            }
        }
    };
}

// The parts of a snapshot.
stored_as!(Army, minions::StoredArmy);
stored_as!(Body, bodies::StoredBody);
stored_as!(Input, input::StoredInput);
stored_as!(Mail, sharing::StoredMail);
stored_as!(Mind, minds::StoredMind);
stored_as!(Player, bodies::StoredPlayer);
stored_as!(Progress, adventure::StoredProgress);
stored_as!(Prop, props::StoredProp);
stored_as!(Rules, rules::StoredRules);
stored_as!(Sensed, sensors::StoredSensed);
stored_as!(Shot, shots::StoredShot);
stored_as!(Sound, sounds::StoredSound);
stored_as!(Squads, squads::StoredSquads);
stored_as!(Stone, props::StoredStone);
stored_as!(Terrain, terrain::StoredTerrain);

// What the kinds of prop hold.
stored_as!(Crossword, crosswords::StoredCrossword);
stored_as!(Detects, prop_plans::StoredDetects);
stored_as!(Light, prop_plans::StoredLight);
stored_as!(Party, spawning::StoredParty);
stored_as!(Polygon, shapes::StoredPolygon);
