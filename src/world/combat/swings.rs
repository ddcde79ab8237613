//! An attack from its start to its hit.

use super::harm::Blow;
use crate::{
    geometry::{Cone, Point, Segment},
    world::{Body, Event, SoundKind, World, format::Attack, movement::neighbours::Neighbours, ticks_in},
};

impl Body {
    /// The attack of the last swing that it began.
    pub fn attack(&self) -> &Attack {
        self.traits.attack_numbered(self.swing.using)
    }

    /// The ticks from the start of that swing to its hit, and to its end.
    pub fn swing_ticks(&self) -> (u64, u64) {
        let attack = self.attack();
        (ticks_in(attack.windup), ticks_in(attack.windup + attack.recovery))
    }

    pub fn reaches(&self, attack: &Attack, at: Point, radius: f64) -> bool {
        self.at.distance(at) - self.radius() - radius <= attack.reach
    }

    /// Whether any part of a disc that is within reach lies in the arc of its swing.
    fn arc_touches(&self, at: Point, radius: f64) -> bool {
        let attack = self.attack();
        let arc = Cone::new(self.facing, attack.arc);
        let edge = |side: Point| Segment { a: self.at, b: self.at + side * (self.radius() + attack.reach) };
        arc.contains(at - self.at) || arc.sides().into_iter().any(|side| edge(side).distance(at) <= radius)
    }
}

impl World {
    /// `busy` has at least the bodies that are swinging, in order.
    pub(in crate::world) fn land_strikes(
        &mut self,
        busy: &[u32],
        neighbours: &Neighbours,
        events: &mut Vec<Event>,
    ) {
        // All hits are found before any lands, so two bodies can kill each other on one tick.
        let mut hits = Vec::new();
        for &index in busy {
            let body = &self.stage.bodies[index as usize];
            let Some(start) = body.swing_start else { continue };
            let (age, (hit_age, end_age)) = (self.stage.tick.saturating_sub(start), body.swing_ticks());
            let (at, shoots) = (body.at, body.attack().projectile.is_some());
            if age == hit_age && shoots {
                self.stage.shoot(index, self.seed);
            } else if age == hit_age {
                let range = body.radius() + body.attack().reach + neighbours.largest_radius;
                let victims = neighbours
                    .within(at, range)
                    .filter(|&victim| victim != index && self.is_hit(body, victim));
                hits.extend(victims.map(|victim| (index, victim)));
            }
            if age == 0 && !shoots {
                self.stage.make_sound(SoundKind::Swing, index, at);
            }
            if age >= end_age {
                self.stage.bodies[index as usize].swing_start = None;
            }
        }
        for (source, victim) in hits {
            let (attacker, body) = (&self.stage.bodies[source as usize], &self.stage.bodies[victim as usize]);
            let (blow, from) =
                (Blow::of(attacker.attack(), source, attacker.at, body.at - attacker.at), attacker.at);
            if body.is_alive() {
                self.stage.make_sound(SoundKind::Hit, source, from);
                self.land_blow(victim, blow, events);
            }
        }
    }

    fn is_hit(&self, attacker: &Body, victim: u32) -> bool {
        let victim = &self.stage.bodies[victim as usize];
        self.stage.rules.can_hit(attacker.team, victim, attacker.attack().friendly_fire)
            && attacker.reaches(attacker.attack(), victim.at, victim.radius())
            && attacker.arc_touches(victim.at, victim.radius())
            && self.stage.map.colliders().first_hit(attacker.at, victim.at, self.stage.solid()).is_none()
    }
}
