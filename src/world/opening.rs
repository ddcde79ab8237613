//! A level as play finds it.

use super::{Level, World};

impl World {
    /// The first tick with nobody thinking, moving or spawning, which spares it the waypoint graphs.
    /// Props have sensed who stands on them, and circuits have driven their doors.
    pub(crate) fn opening(level: &Level) -> Self {
        let (mut world, events) = (Self::new(level, level.seed), &mut Vec::new());
        world.stage.tick = 1;
        world.stage.settle_props(events);
        world.advance_adventure(events);
        world.run_circuits(&[], events);
        world.stage.light_bodies();
        world
    }
}
