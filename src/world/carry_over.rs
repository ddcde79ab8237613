//! What a reloaded level keeps of the run before it.

use super::World;
use crate::geometry::Point;

impl World {
    /// Puts the player on the open floor nearest a place. With none, the player stays.
    pub(crate) fn put_player(&mut self, at: Point) {
        let Some(player) = &self.player else { return };
        let (index, stage) = (player.body as usize, &mut self.stage);
        let (radius, solid) = (stage.bodies[index].radius(), stage.solid());
        let is_open = !solid.contains(at) && solid.clearance(at, radius) >= radius - 1e-6;
        let nearest = || stage.map.navigator.nearest_open(at, radius, solid.closed, |_| true);
        if let Some(at) = is_open.then_some(at).or_else(nearest) {
            stage.bodies[index].at = at;
            stage.bodies[index].was_at = at;
            stage.light_bodies();
            stage.forget_tracks();
        }
    }

    /// Gives the player the place, facing and share of health of the one in `before`, if that one lives.
    pub(crate) fn keep_player_of(&mut self, before: &World) {
        let old = before.player_body().filter(|body| body.is_alive());
        let Some((old, player)) = old.zip(self.player.as_ref()) else { return };
        let body = &mut self.stage.bodies[player.body as usize];
        body.facing = old.facing;
        body.turning_to = old.facing;
        body.health = body.traits.health * (old.health / old.traits.health);
        self.put_player(old.at);
    }
}
