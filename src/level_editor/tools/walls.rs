//! The `walls` of the level's draft, read into blockers.

use std::sync::Arc;

use super::blocker::Blocker;
use crate::{
    document::{Json, JsonValue},
    world::World,
};

#[derive(Default)]
pub(super) struct Walls {
    read_from: Option<Arc<Json>>,
    /// None while there is a fault.
    pub blockers: Vec<Arc<Blocker>>,
    /// What is wrong with them, which only a text editor can have done.
    pub fault: Option<String>,
}

impl Walls {
    /// Gives whether `list` is another than last time.
    pub fn follow(&mut self, list: Option<&Arc<Json>>) -> bool {
        if list.map(Arc::as_ptr) == self.read_from.as_ref().map(Arc::as_ptr) {
            return false;
        }
        let read = list.map_or(Ok(Vec::new()), |list| self.read(list));
        self.read_from = list.cloned();
        self.fault = read.as_ref().err().cloned();
        self.blockers = read.unwrap_or_default();
        true
    }

    fn read(&self, list: &Json) -> Result<Vec<Arc<Blocker>>, String> {
        let JsonValue::List(entries) = &list.value else {
            return Err(format!("\"walls\" must be a list, not {}", list.description()));
        };
        let read = |(index, json): (usize, &Json)| match self.blockers.get(index) {
            Some(known) if known.json == *json => Ok(known.clone()),
            _ => {
                Blocker::read(json.clone()).map(Arc::new).map_err(|why| format!("wall {}: {why}", index + 1))
            }
        };
        entries.iter().enumerate().map(read).collect()
    }

    /// Whether they are sound, and the world has others.
    pub fn differ_from(&self, world: &World) -> bool {
        self.fault.is_none() && self.blockers.iter().map(|blocker| &blocker.wall).ne(world.walls())
    }
}
