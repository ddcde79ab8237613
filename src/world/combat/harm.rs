//! Wounds, healing and death.

use crate::{
    geometry::Point,
    world::{Body, DIRECTOR, Event, Rules, World, format::Attack, perception::Clue, ticks_in},
};

/// The events that the engine itself sends: to whoever another has hurt, and to the director.
pub(crate) const ENGINE_EVENTS: [&str; 2] = ["hurt", "died"];

/// One body's harm to another.
#[derive(Clone, Copy)]
pub(in crate::world) struct Blow {
    pub source: u32,
    /// Where it seems to its victim to come from.
    pub from: Point,
    pub damage: f64,
    /// Multiplies the damage to an agent that is not yet sure of the source.
    pub surprise: f64,
    pub knockback: Option<Point>,
}

impl Blow {
    /// It throws its victim along `way`.
    pub fn of(attack: &Attack, source: u32, from: Point, way: Point) -> Self {
        let knockback = Some(way.normalize_or_zero() * attack.knockback);
        Self { source, from, damage: attack.damage, surprise: attack.surprise, knockback }
    }
}

impl Rules {
    /// A neutral body is in everyone's way if it is solid, and otherwise in nobody's. Its own attacks spare no team.
    pub fn can_hit(&self, team: u32, victim: &Body, hits_friends: bool) -> bool {
        if self.is_neutral(victim.team) {
            victim.traits.solid
        } else {
            hits_friends || self.is_neutral(team) || self.are_teams_hostile(team, victim.team)
        }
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
    pub(in crate::world) fn land_blow(&mut self, victim: u32, blow: Blow, events: &mut Vec<Event>) {
        let (agent, tick) = (self.agent_of_body(victim as usize), self.stage.tick);
        let [attacker, body] = [blow.source, victim].map(|index| &self.stage.bodies[index as usize]);
        if !body.is_alive() || body.invulnerable_until > tick {
            return;
        }
        let is_foe = attacker.is_present() && self.stage.rules.are_hostile(attacker, body);
        let is_surprised =
            agent.is_some_and(|agent| self.agents[agent].mind.perception.awareness_of(blow.source) < 1.0);
        let damage = (blow.damage * if is_surprised { blow.surprise } else { 1.0 }).min(body.health);
        let (by, id) = (attacker.id.clone(), body.id.clone());
        events.push(Event::Hit { by: by.clone(), victim: id.clone(), at: body.at, damage });
        let sender = attacker.is_present().then_some(by);
        self.stage.mail.post(&ENGINE_EVENTS[0].into(), &[id], sender, damage.into());
        let body = &mut self.stage.bodies[victim as usize];
        if let Some(knockback) = blow.knockback {
            body.knock(knockback);
        }
        if body.traits.grace > 0.0 && damage > 0.0 {
            body.invulnerable_until = tick + ticks_in(body.traits.grace);
        }
        match agent {
            Some(agent) if is_foe => {
                self.agents[agent].mind.perception.feel_blow(blow.source, blow.from, tick);
                body.awareness = 1.0;
            }
            Some(agent) => self.agents[agent].mind.perception.struck = Some(Clue::new(blow.from, tick)),
            None => {}
        }
        self.stage.drop_everything(victim, events);
        self.hurt(victim as usize, damage, events);
    }

    /// What a body does to itself is no blow, so being invulnerable does not stop it.
    pub(in crate::world) fn change_health(
        &mut self,
        source: u32,
        index: u32,
        by: f64,
        events: &mut Vec<Event>,
    ) {
        let (author, body) = (&self.stage.bodies[source as usize], &self.stage.bodies[index as usize]);
        if by < 0.0 && source != index {
            let from = if author.is_present() { author.at } else { body.at };
            return self.land_blow(
                index,
                Blow { source, from, damage: -by, surprise: 1.0, knockback: None },
                events,
            );
        }
        let change = by.clamp(-body.health, body.traits.health - body.health);
        if body.is_alive() && change != 0.0 {
            events.push(Event::HealthChanged { by: author.id.clone(), id: body.id.clone(), change });
            self.hurt(index as usize, -change, events);
        }
    }

    pub(in crate::world) fn hurt(&mut self, index: usize, damage: f64, events: &mut Vec<Event>) {
        let body = &mut self.stage.bodies[index];
        let was_alive = body.is_alive();
        body.health = (body.health - damage).clamp(0.0, body.traits.health);
        if was_alive && !body.is_alive() {
            body.revives = body.traits.revive.map(|seconds| self.stage.tick + ticks_in(seconds));
            let (id, at) = (body.id.clone(), body.at);
            self.stage.drop_everything(index as u32, events);
            events.push(Event::Died { id: id.clone(), at });
            if self.stage.rules.has_director {
                self.stage.mail.post(&ENGINE_EVENTS[1].into(), &[DIRECTOR.into()], None, id.into());
            }
            self.pay_bounty(index);
            self.bring_down(index);
        }
    }

    /// Ends all that a body was doing, once it has no health.
    pub(in crate::world) fn bring_down(&mut self, index: usize) {
        let body = &mut self.stage.bodies[index];
        body.velocity = Point::ZERO;
        body.swing_start = None;
        let stays_down = body.revives.is_none();
        self.stage.leave_squad(index as u32);
        for agent in self.minds_of(index as u32) {
            self.halt(agent);
            if stays_down {
                self.agents[agent].mind.perception.forget_all();
            }
        }
    }
}
