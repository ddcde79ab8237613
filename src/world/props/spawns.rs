//! The agents that props bring on one tick. They are admitted together, so that the living are counted once.

use crate::world::{Event, Party, World};

#[derive(Default)]
pub(crate) struct Spawns(Vec<(Party, usize)>);

impl Spawns {
    /// As many of the party as leave no more than `most` of its team alive.
    pub fn add(&mut self, party: Party, most: usize) {
        self.0.push((party, most));
    }
}

impl World {
    pub(super) fn admit_spawns(&mut self, spawns: Spawns, events: &mut Vec<Event>) {
        if spawns.0.is_empty() {
            return;
        }
        let mut living = vec![0; self.stage.rules.teams.len()];
        for (_, body) in self.living_agents() {
            living[body.team as usize] += 1;
        }
        let mut census = None;
        for (party, most) in spawns.0 {
            let living = &mut living[self.stage.rules.blueprints[party.blueprint].team as usize];
            let count = party.count.min(most.saturating_sub(*living));
            if count == 0 {
                continue;
            }
            let census = census.get_or_insert_with(|| self.census());
            match self.admit(&Party { count, ..party }, None, census, events) {
                Ok(()) => *living += count,
                Err(reason) => events.push(Event::Refused(reason)),
            }
        }
        if census.is_some() {
            self.settle_newcomers();
        }
    }
}
