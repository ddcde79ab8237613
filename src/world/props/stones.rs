//! Thrown stones. They fly over bodies, break what is breakable, and are heard where they land.

use crate::{
    geometry::{Point, Segment},
    world::{Body, Event, SoundKind, Stage, TICKS_PER_SECOND, movement::neighbours::Neighbours, ticks_in},
};

/// How near, in metres, a stone must pass to a prop's edge to break it.
const FORGIVENESS: f64 = 0.2;
/// How far short of a wall a stone drops, so that it is heard on the side that it came from.
const REBOUND: f64 = 0.15;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stone {
    pub from: Point,
    pub to: Point,
    pub at: Point,
    pub was_at: Point,
    pub thrower: u32,
}

impl Body {
    pub fn can_throw(&self, tick: u64) -> bool {
        self.last_throw.is_none_or(|last| last + ticks_in(self.traits.throw.recovery) <= tick)
    }

    /// The point nearest `target` that is within its range.
    pub fn aim(&self, target: Point) -> Point {
        self.at + (target - self.at).clamp_length_max(self.traits.throw.range)
    }
}

impl Stage {
    pub(in crate::world) fn throw(&mut self, thrower: u32, target: Point) {
        let body = &mut self.bodies[thrower as usize];
        if body.can_throw(self.tick) {
            body.last_throw = Some(self.tick);
            let (from, to) = (body.at, body.aim(target));
            self.stones.push(Stone { from, to, at: from, was_at: from, thrower });
            self.make_sound(SoundKind::Throw, thrower, from);
        }
    }

    pub(in crate::world) fn fly_stones(&mut self, events: &mut Vec<Event>) {
        if self.stones.is_empty() {
            return;
        }
        let breakables = self.props().filter(|(_, plan, _)| plan.is_breakable);
        let breakables = Neighbours::new(breakables.map(|(index, plan, prop)| (index, prop.at, plan.radius)));
        let mut stones = std::mem::take(&mut self.stones);
        stones.retain_mut(|stone| self.fly(stone, &breakables, events));
        self.stones = stones;
    }

    /// Whether the stone is still in the air.
    fn fly(&mut self, stone: &mut Stone, breakables: &Neighbours, events: &mut Vec<Event>) -> bool {
        let step = self.bodies[stone.thrower as usize].traits.throw.speed / TICKS_PER_SECOND;
        let next = stone.at.move_towards(stone.to, step);
        let hit = self.map.colliders().first_hit(stone.at, next, self.solid());
        let leg = Segment { a: stone.at, b: hit.map_or(next, |fraction| stone.at.lerp(next, fraction)) };
        stone.was_at = leg.a;
        stone.at = leg.b;
        if let Some(prop) = self.first_breakable(leg, stone, breakables) {
            self.shatter(prop, stone.thrower, events);
            return false;
        }
        let has_landed = hit.is_some() || next == stone.to;
        if has_landed {
            let at = if hit.is_some() { leg.b.move_towards(stone.from, REBOUND) } else { next };
            self.make_sound(SoundKind::Land, stone.thrower, at);
        }
        !has_landed
    }

    fn first_breakable(&self, leg: Segment, stone: &Stone, breakables: &Neighbours) -> Option<u32> {
        let struck = breakables.around(leg.bounds().grown(FORGIVENESS)).filter(|&index| {
            let prop = &self.props[index as usize];
            !prop.is_broken
                && leg.distance(prop.at) <= self.plan(index).radius + FORGIVENESS
                // One that the thrower stands beside is not hit by a throw the other way.
                && (prop.at - stone.from).dot(stone.to - stone.from) >= 0.0
                && self.solid().is_clear(leg.a, prop.at, 0.0)
        });
        let distance = |index: u32| self.props[index as usize].at.distance(leg.a);
        struck.min_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)))
    }
}
