//! Projectiles. Each tick's flight is swept against the way that each body went, so no speed skips a hit.

use std::sync::Arc;

use super::{blasts::Blast, harm::Blow};
use crate::{
    document::limits,
    geometry::{Point, Rect, Segment, direction},
    world::{
        Event, SoundKind, Stage, TICKS_PER_SECOND, Thing, World,
        format::{Attack, Projectile},
        movement::neighbours::Neighbours,
        perception::Clue,
    },
};

/// A shot that passes within this many metres of a body's edge is a near miss.
const NEAR_MISS: f64 = 1.5;
/// How far short of a wall a shot ends, so that its blast is on the side that it came from.
const REBOUND: f64 = 0.05;

#[derive(Clone, Debug)]
pub(crate) struct Shot {
    /// Its place is not given to another while the shot flies.
    pub shooter: u32,
    /// It has a projectile.
    pub attack: Arc<Attack>,
    pub from: Point,
    pub at: Point,
    pub was_at: Point,
    /// A unit vector.
    pub way: Point,
    /// The metres that it has yet to fly.
    pub left: f64,
    /// The bodies that it has passed through.
    pub pierced: Vec<u32>,
}

/// The share of a move from `a` to `b` at which a point first comes within `radius` of the origin.
fn entry(Segment { a, b }: Segment, radius: f64) -> Option<f64> {
    let (way, outside) = (b - a, a.length_squared() - radius * radius);
    if outside <= 0.0 {
        return Some(0.0);
    }
    let (closing, length_squared) = (-a.dot(way), way.length_squared());
    let discriminant = closing * closing - length_squared * outside;
    (closing > 0.0 && discriminant >= 0.0)
        .then(|| (closing - discriminant.sqrt()) / length_squared)
        .filter(|&share| share <= 1.0)
}

impl Stage {
    /// For the tick on which a swing with a projectile would hit.
    pub(in crate::world) fn shoot(&mut self, shooter: u32, seed: u64) {
        let body = &self.bodies[shooter as usize];
        let (attack, at) = (Arc::new(body.attack().clone()), body.at);
        let Some(Projectile { count, spread, blast, .. }) = attack.projectile else { return };
        let reach = body.radius() + attack.reach;
        let left = body.swing.range.filter(|_| blast > 0.0).map_or(reach, |range| range.min(reach));
        // A full circle has no two ends.
        let gaps = f64::from(if spread < 360.0 { count - 1 } else { count });
        for number in (0..count).take(limits::SHOTS.saturating_sub(self.shots.len())) {
            let share = match count {
                1 => (crate::hash::of(&(seed, self.tick, &body.id)) >> 11) as f64 / (1u64 << 53) as f64,
                _ if spread < 360.0 => f64::from(number) / gaps,
                _ => 0.5 + f64::from(number) / gaps,
            };
            let way = direction(body.facing + spread * (share - 0.5));
            let (attack, pierced) = (attack.clone(), Vec::new());
            self.shots.push(Shot { shooter, attack, from: at, at, was_at: at, way, left, pierced });
        }
        self.make_sound(SoundKind::Shot, shooter, at);
    }

    /// The share of a leg at which a wall, a closed door or a crate stops it.
    fn first_stop(&self, leg: Segment) -> Option<f64> {
        let mut first = self.map.colliders().first_hit(leg.a, leg.b, self.solid());
        self.obstacles_along(leg, 0.0, |thing, _| {
            let Thing::Prop(index) = thing else { return };
            let square = Rect::around([self.props[index as usize].at]).grown(self.plan(index).radius);
            for meeting in Segment::around(&square.corners()).filter_map(|side| leg.meeting(&side)) {
                let share = leg.a.distance(meeting) / leg.a.distance(leg.b);
                first = Some(first.map_or(share, |first| first.min(share)));
            }
        });
        first
    }
}

impl World {
    /// For after the bodies have moved.
    pub(in crate::world) fn fly_shots(&mut self, events: &mut Vec<Event>) {
        if self.stage.shots.is_empty() {
            return;
        }
        let breakables = self.stage.props().filter(|(_, plan, prop)| plan.is_breakable && !prop.is_broken);
        let breakables = Neighbours::new(breakables.map(|(index, plan, prop)| (index, prop.at, plan.radius)));
        let mut shots = std::mem::take(&mut self.stage.shots);
        shots.retain_mut(|shot| self.fly_shot(shot, &breakables, events));
        self.stage.shots = shots;
    }

    /// Whether it is still in the air.
    fn fly_shot(&mut self, shot: &mut Shot, breakables: &Neighbours, events: &mut Vec<Event>) -> bool {
        let attack = shot.attack.clone();
        let Some(projectile) = &attack.projectile else { return false };
        let full_step = projectile.speed / TICKS_PER_SECOND;
        let step = full_step.min(shot.left);
        let leg = Segment { a: shot.at, b: shot.at + shot.way * step };
        let wall = self.stage.first_stop(leg);
        let mut end = wall.map(|share| share - REBOUND / step);
        for (share, thing) in self.met_by(shot, leg, step / full_step, projectile.radius, breakables) {
            if wall.is_some_and(|wall| wall < share) {
                break;
            }
            match thing {
                Thing::Prop(prop) => self.stage.shatter(prop, shot.shooter, events),
                Thing::Body(_) if projectile.blast > 0.0 => {}
                Thing::Body(victim) => {
                    self.land_blow(victim, Blow::of(&attack, shot.shooter, shot.from, shot.way), events);
                    shot.pierced.push(victim);
                    if shot.pierced.len() <= projectile.pierce {
                        continue;
                    }
                }
            }
            end = Some(share);
            break;
        }
        shot.was_at = leg.a;
        shot.at = end.map_or(leg.b, |share| leg.a.lerp(leg.b, share));
        shot.left -= step;
        let is_spent = end.is_some() || shot.left <= 0.0;
        self.note_near_misses(shot, is_spent);
        if is_spent && projectile.blast > 0.0 {
            let Attack { damage, knockback, friendly_fire: hits_friends, .. } = *attack;
            let blast = Blast {
                at: shot.at,
                radius: projectile.blast,
                damage,
                knockback,
                hits_friends,
                hits_source: true,
            };
            self.set_off(shot.shooter, blast, events);
        }
        !is_spent
    }

    /// What a leg meets, each at a share of it, in order. The leg takes `time` of the tick.
    fn met_by(
        &self,
        shot: &Shot,
        leg: Segment,
        time: f64,
        radius: f64,
        breakables: &Neighbours,
    ) -> Vec<(f64, Thing)> {
        let (stage, area, mut met) = (&self.stage, leg.bounds().grown(radius), Vec::new());
        let team = stage.bodies[shot.shooter as usize].team;
        for index in
            stage.bodies_through(area).filter(|index| *index != shot.shooter && !shot.pierced.contains(index))
        {
            let body = &stage.bodies[index as usize];
            if body.is_alive() && stage.rules.can_hit(team, body, shot.attack.friendly_fire) {
                let passing = Segment { a: leg.a - body.was_at, b: leg.b - body.was_at.lerp(body.at, time) };
                // A wide shot does not reach through the wall that it flies along.
                let is_open = |share: &f64| {
                    stage.solid().is_clear(
                        leg.a.lerp(leg.b, *share),
                        body.was_at.lerp(body.at, share * time),
                        0.0,
                    )
                };
                met.extend(
                    entry(passing, radius + body.radius())
                        .filter(is_open)
                        .map(|share| (share, Thing::Body(index))),
                );
            }
        }
        for index in breakables.around(area).filter(|&index| !stage.props[index as usize].is_broken) {
            let at = stage.props[index as usize].at;
            let share = entry(Segment { a: leg.a - at, b: leg.b - at }, radius + stage.plan(index).radius);
            met.extend(share.map(|share| (share, Thing::Prop(index))));
        }
        met.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        met
    }

    /// A shot is a near miss once it has gone by, or has ended close to a body that it did not hit.
    fn note_near_misses(&mut self, shot: &Shot, is_spent: bool) {
        let (stage, leg) = (&self.stage, Segment { a: shot.was_at, b: shot.at });
        let shooter = &stage.bodies[shot.shooter as usize];
        for index in stage.bodies_through(leg.bounds().grown(NEAR_MISS)) {
            let body = &stage.bodies[index as usize];
            let has_passed = is_spent || (body.at - shot.at).dot(shot.way) <= 0.0;
            if has_passed
                && leg.distance(body.at) <= body.radius() + NEAR_MISS
                && stage.rules.are_hostile(shooter, body)
                && !shot.pierced.contains(&index)
                && stage.solid().is_clear(leg.closest_point(body.at), body.at, 0.0)
            {
                for agent in self.minds_of(index) {
                    self.agents[agent].mind.perception.near_miss = Some(Clue::new(shot.from, stage.tick));
                }
            }
        }
    }
}
