//! Swings, hits and death.

use crate::{
    geometry::{Cone, Point, Segment},
    world::{Body, Event, Rules, SoundKind, World, movement::neighbours::Neighbours, ticks_in},
};

impl Body {
    /// The ticks from the start of a swing to its hit, and to its end.
    pub fn swing_ticks(&self) -> (u64, u64) {
        let attack = &self.traits.attack;
        (ticks_in(attack.windup), ticks_in(attack.windup + attack.recovery))
    }

    pub fn can_reach(&self, at: Point, radius: f64) -> bool {
        self.at.distance(at) - self.radius() - radius <= self.traits.attack.reach
    }

    /// Whether any part of a disc that is within reach lies in the arc of its swing.
    fn arc_touches(&self, at: Point, radius: f64) -> bool {
        let attack = &self.traits.attack;
        let arc = Cone::new(self.facing, attack.arc);
        let edge = |side: Point| Segment { a: self.at, b: self.at + side * (self.radius() + attack.reach) };
        arc.contains(at - self.at) || arc.sides().into_iter().any(|side| edge(side).distance(at) <= radius)
    }
}

impl Rules {
    pub fn are_teams_hostile(&self, a: u32, b: u32) -> bool {
        a != b && (self.allies.is_empty() || !self.allies.contains(&(a, b)))
    }
}

impl Body {
    /// Gets up if its time has come. Its tree was halted when it fell, and so starts afresh.
    pub(in crate::world) fn revive(&mut self, tick: u64) {
        if self.revives.take_if(|due| *due <= tick).is_some() {
            self.health = self.traits.health;
        }
    }
}

impl World {
    /// `busy` has at least the bodies that are swinging, in order. It gives those that were hit.
    pub(in crate::world) fn land_strikes(
        &mut self,
        busy: &[u32],
        neighbours: &Neighbours,
        events: &mut Vec<Event>,
    ) -> Vec<u32> {
        // All hits are found before any lands, so two bodies can kill each other on one tick.
        let mut hits = Vec::new();
        for index in busy.iter().map(|&index| index as usize) {
            let body = &self.stage.bodies[index];
            let Some(start) = body.swing_start else { continue };
            let (age, (hit_age, end_age)) = (self.stage.tick.saturating_sub(start), body.swing_ticks());
            if age == hit_age {
                let range = body.radius() + body.traits.attack.reach + neighbours.largest_radius;
                let victims = neighbours.within(body.at, range).map(|victim| victim as usize);
                hits.extend(
                    victims
                        .filter(|&victim| self.is_hit(body, &self.stage.bodies[victim]))
                        .map(|victim| (index, victim)),
                );
            }
            if age == 0 {
                self.stage.make_sound(SoundKind::Swing, index as u32, self.stage.bodies[index].at);
            }
            if age >= end_age {
                self.stage.bodies[index].swing_start = None;
            }
        }
        for &(source, victim) in &hits {
            let is_surprised = self
                .agent_of_body(victim)
                .is_some_and(|agent| self.agents[agent].mind.perception.awareness_of(source as u32) < 1.0);
            let [attacker, body] =
                self.stage.bodies.get_disjoint_mut([source, victim]).expect("nobody is hostile to itself");
            if body.is_alive() {
                let attack = &attacker.traits.attack;
                body.knockback = (body.at - attacker.at).normalize_or_zero() * attack.knockback;
                let damage =
                    (attack.damage * if is_surprised { attack.surprise } else { 1.0 }).min(body.health);
                events.push(Event::Hit {
                    by: attacker.id.clone(),
                    victim: body.id.clone(),
                    at: body.at,
                    damage,
                });
                let from = attacker.at;
                self.stage.make_sound(SoundKind::Hit, source as u32, from);
                if let Some(agent) = self.agent_of_body(victim) {
                    self.agents[agent].mind.perception.feel_blow(source as u32, from, self.stage.tick);
                    self.stage.bodies[victim].awareness = 1.0;
                }
                self.hurt(victim, damage, events);
            }
        }
        hits.into_iter().map(|(_, victim)| victim as u32).collect()
    }

    fn is_hit(&self, attacker: &Body, victim: &Body) -> bool {
        self.stage.rules.are_hostile(attacker, victim)
            && attacker.can_reach(victim.at, victim.radius())
            && attacker.arc_touches(victim.at, victim.radius())
            && self.stage.map.colliders().first_hit(attacker.at, victim.at, self.stage.solid()).is_none()
    }

    /// The player's body comes first, and then the agents', in their order.
    pub(in crate::world) fn first_agents_body(&self) -> usize {
        usize::from(self.player.is_some())
    }

    pub(in crate::world) fn agent_of_body(&self, body: usize) -> Option<usize> {
        let agent = body.checked_sub(self.first_agents_body())?;
        (agent < self.agents.len()).then_some(agent)
    }

    /// Whoever is hurt drops what they carry.
    pub(in crate::world) fn hurt(&mut self, index: usize, damage: f64, events: &mut Vec<Event>) {
        self.stage.drop_everything(index as u32, events);
        let body = &mut self.stage.bodies[index];
        let was_alive = body.is_alive();
        body.health = (body.health - damage).max(0.0);
        if was_alive && !body.is_alive() {
            body.velocity = Point::ZERO;
            body.swing_start = None;
            body.revives = body.traits.revive.map(|seconds| self.stage.tick + ticks_in(seconds));
            events.push(Event::Died { id: body.id.clone(), at: body.at });
            self.stage.leave_squad(index as u32);
            self.pay_bounty(index);
            if let Some(agent) = self.agent_of_body(index) {
                let agent = &mut self.agents[agent];
                agent.task.halt(&mut agent.mind, &self.stage, self.stage.tick);
                if self.stage.bodies[index].revives.is_none() {
                    agent.mind.perception.forget_all();
                }
            }
        }
    }
}
