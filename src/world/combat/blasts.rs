//! Blasts, which hit all within a radius that no wall shields.

use super::harm::Blow;
use crate::{
    geometry::{Point, Rect, direction},
    sense::View,
    world::{Event, SoundKind, World},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blast {
    pub at: Point,
    pub radius: f64,
    pub damage: f64,
    /// At its middle. At its rim it is half of this.
    pub knockback: f64,
    pub hits_friends: bool,
    /// Whether it can hit the body that set it off.
    pub hits_source: bool,
}

impl World {
    pub(in crate::world) fn set_off(&mut self, source: u32, blast: Blast, events: &mut Vec<Event>) {
        let Blast { at, radius, damage, .. } = blast;
        events.push(Event::Blast { at, radius });
        self.stage.make_din(SoundKind::Blast, at, self.stage.rules.sounds.blast);
        let (stage, reach) = (&self.stage, View::new(at, 0.0, 360.0, radius));
        let team = stage.bodies[source as usize].team;
        let is_hit = |&index: &u32| {
            let body = &stage.bodies[index as usize];
            (index != source || blast.hits_source)
                && stage.rules.can_hit(team, body, blast.hits_friends)
                && reach.sees_disc(body.at, body.radius(), stage.solid())
        };
        let mut victims: Vec<_> =
            stage.bodies_through(Rect::around([at]).grown(radius)).filter(is_hit).collect();
        victims.sort_unstable();
        let breakables = stage.props().filter(|(_, plan, prop)| plan.is_breakable && !prop.is_broken);
        let broken =
            breakables.filter(|(_, plan, prop)| reach.sees_disc(prop.at, plan.radius, stage.solid()));
        for prop in broken.map(|(index, ..)| index).collect::<Vec<_>>() {
            self.stage.shatter(prop, source, events);
        }
        for victim in victims {
            let body = &self.stage.bodies[victim as usize];
            let away = (body.at - at).try_normalize().unwrap_or(-direction(body.facing));
            let force = 1.0 - 0.5 * (body.at.distance(at) / radius).min(1.0);
            let knockback = Some(away * blast.knockback * force);
            self.land_blow(victim, Blow { source, from: at, damage, surprise: 1.0, knockback }, events);
        }
    }
}
