//! Who is alive and where, so that a frame need not look at every agent.

use crate::{
    geometry::{Point, Rect},
    world::{Agent, Body, TICKS_PER_SECOND, World},
};

/// The side of a cell, in metres.
const CELL: f64 = 8.0;
/// A count serves one tick longer for each of this many agents.
const AGENTS_PER_TICK: usize = 500;
const MOST_TICKS: usize = 30;
/// Metres a second allowed for beyond the fastest body, which may yet be outrun or knocked back.
const HASTE: f64 = 10.0;

/// In a crowd it is up to half a second old.
#[derive(Default)]
pub(crate) struct Census {
    tick: u64,
    /// The agents that think.
    pub living: Vec<u32>,
    /// How many of them, structures apart, are hostile to the player.
    pub foes: usize,
    /// The bodies that are fixed, standing or fallen.
    structures: Vec<u32>,
    /// Each living agent after the row and column of its cell, sorted.
    places: Vec<([i32; 2], u32)>,
    top_speed: f64,
    largest_radius: f64,
}

fn cell_of(at: Point) -> [i32; 2] {
    [(at.y / CELL).floor() as i32, (at.x / CELL).floor() as i32]
}

impl Census {
    pub(super) fn of(world: &World) -> Self {
        let (mut census, stage) = (Self { tick: world.tick(), ..Self::default() }, &world.stage);
        let (player, mut minds) = (world.player_body(), 0);
        for (agent, index) in world.agents.iter().zip(0..) {
            let body = world.body_of(agent);
            census.structures.extend(
                (body.traits.fixed
                    && body.traits.solid
                    && body.is_present()
                    && !stage.rules.is_neutral(body.team))
                .then_some(index),
            );
            if body.is_alive() {
                let is_foe = player.is_some_and(|player| stage.rules.are_hostile(player, body));
                census.foes += usize::from(is_foe && !body.traits.fixed);
                census.living.push(index);
                census.places.push((cell_of(body.at), index));
                census.top_speed = census.top_speed.max(body.velocity.length());
                census.largest_radius = census.largest_radius.max(body.radius());
            } else if agent.mind.can_think(stage) {
                // The director and the player's minds come first, as no click in the world finds them.
                census.living.insert(minds, index);
                minds += 1;
            }
        }
        census.places.sort_unstable();
        census
    }

    /// Call after each step.
    pub(super) fn follow(&mut self, world: &World) {
        if self.tick.abs_diff(world.tick()) > (self.living.len() / AGENTS_PER_TICK).min(MOST_TICKS) as u64 {
            *self = Self::of(world);
        }
    }

    pub fn structures<'a>(&self, world: &'a World) -> impl Iterator<Item = &'a Body> {
        let agents = self.structures.iter().filter_map(|&index| world.agents.get(index as usize));
        agents.map(|agent| world.body_of(agent))
    }

    /// The living agents that reach into an area.
    pub fn within<'a>(&self, world: &'a World, area: Rect) -> impl Iterator<Item = (&'a Agent, &'a Body)> {
        let seconds = self.tick.abs_diff(world.tick()) as f64 / TICKS_PER_SECOND;
        let reach = area.grown(self.largest_radius + seconds * (self.top_speed + HASTE));
        let [top, left] = cell_of(reach.min.max(Point::ZERO));
        let [bottom, right] = cell_of(reach.max.min(world.stage.map.terrain.size));
        let row = move |row| {
            let from = &self.places[self.places.partition_point(|(cell, _)| *cell < [row, left])..];
            from.iter().take_while(move |(cell, _)| *cell <= [row, right])
        };
        (top..=bottom)
            .flat_map(row)
            .filter_map(|&(_, index)| world.agents.get(index as usize))
            .map(|agent| (agent, world.body_of(agent)))
            .filter(move |(_, body)| body.is_alive() && area.grown(body.radius()).contains(body.at))
    }
}
