//! Swings, hits and death.

use super::{Body, Event, TICKS_PER_SECOND, World, neighbours::Neighbours};
use crate::geometry::{Point, is_within_cone};

impl Body {
    /// The ticks from the start of a swing to its hit, and to its end.
    pub fn swing_ticks(&self) -> (u64, u64) {
        let attack = &self.traits.attack;
        let ticks = |seconds: f64| (seconds * TICKS_PER_SECOND).round() as u64;
        (ticks(attack.windup), ticks(attack.windup + attack.recovery))
    }

    pub fn can_reach(&self, at: Point, radius: f64) -> bool {
        self.at.distance(at) - self.radius() - radius <= self.traits.attack.reach
    }
}

impl World {
    pub(super) fn land_strikes(&mut self, neighbours: &Neighbours, events: &mut Vec<Event>) {
        // All hits are found before any lands, so two bodies can kill each other on one tick.
        let mut hits = Vec::new();
        for index in 0..self.stage.bodies.len() {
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
            if age >= end_age {
                self.stage.bodies[index].swing_start = None;
            }
        }
        for (attacker, victim) in hits {
            let [attacker, body] =
                self.stage.bodies.get_disjoint_mut([attacker, victim]).expect("nobody is hostile to itself");
            if body.is_alive() {
                let attack = &attacker.traits.attack;
                body.knockback = (body.at - attacker.at).normalize_or_zero() * attack.knockback;
                let damage = attack.damage.min(body.health);
                events.push(Event::Hit {
                    by: attacker.id.clone(),
                    victim: body.id.clone(),
                    at: body.at,
                    damage,
                });
                self.hurt(victim, damage, events);
            }
        }
    }

    fn is_hit(&self, attacker: &Body, victim: &Body) -> bool {
        self.stage.rules.are_hostile(attacker, victim)
            && attacker.can_reach(victim.at, victim.radius())
            && is_within_cone(victim.at - attacker.at, attacker.facing, attacker.traits.attack.arc)
            && self.stage.map.colliders().lets_strike(attacker.at, victim.at)
    }

    pub(super) fn hurt(&mut self, index: usize, damage: f64, events: &mut Vec<Event>) {
        let body = &mut self.stage.bodies[index];
        let was_alive = body.is_alive();
        body.health = (body.health - damage).max(0.0);
        if was_alive && !body.is_alive() {
            (body.velocity, body.swing_start) = (Point::ZERO, None);
            events.push(Event::Died { id: body.id.clone(), at: body.at });
            if let Ok(agent) = self.agents.binary_search_by_key(&index, |agent| agent.mind.body as usize) {
                let agent = &mut self.agents[agent];
                agent.task.halt(&mut agent.mind, &self.stage, self.stage.tick);
            }
        }
    }
}
