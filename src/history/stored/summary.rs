//! What a list of saves says of each, read without restoring its world.

use serde::Deserialize;

pub(crate) struct Summary {
    /// The level's name, as the player knows it.
    pub title: String,
    pub tick: u64,
}

#[derive(Deserialize)]
struct File {
    world: World,
}

#[derive(Deserialize)]
struct World {
    state: State,
}

#[derive(Deserialize)]
struct State {
    tick: u64,
    rules: Rules,
}

#[derive(Deserialize)]
struct Rules {
    name: String,
}

impl Summary {
    /// Only loading the file tells whether it is sound, and what is wrong if not.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let State { tick, rules } = serde_json::from_slice::<File>(bytes).ok()?.world.state;
        Some(Self { title: rules.name, tick })
    }
}
