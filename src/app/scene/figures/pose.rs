//! How a body holds itself, eased from frame to frame.

use super::doll::{Joint, joint};
use crate::{
    geometry::turn_between,
    world::{Body, Stance, TICKS_PER_SECOND},
};

/// From this speed up, in m/s, a figure is drawn running.
const RUNNING: f64 = 4.2;
/// How fast a drawn figure takes up its true facing and gait, as a rate a second.
const EASING: f64 = 16.0;
/// A pose that was last drawn more ticks ago than this is taken afresh.
const STALE_TICKS: f64 = 60.0;
const FLINCH_TICKS: f64 = 14.0;
const FALL_TICKS: f64 = 16.0;

/// Each share is from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    pub facing: f64,
    /// Through its stride, in radians.
    pub phase: f64,
    pub moving: f64,
    pub running: f64,
    pub crouching: f64,
    /// 1 at a blow, and then less.
    pub flinch: f64,
    pub fallen: f64,
    /// How long it has been seen dead. One that was found so has been for ever.
    pub dead_ticks: f64,
    /// Down to -1 as it winds up, 1 at the hit, and back to 0.
    pub swing: f64,
    /// In ticks, and different for each body.
    pub clock: f64,
    health: f64,
    seen: Option<f64>,
    /// The hash of its body's id, as a newcomer may take the place of one that was removed.
    owner: u64,
}

impl Pose {
    /// Has the loss of so much health not shown as a blow.
    pub fn spend(&mut self, health: f64) {
        // With a margin, as a sum of changes may be rounded otherwise than the body's health was.
        self.health -= health + 1e-6;
    }

    /// All that a speck needs. Gives the ticks since it was last drawn, unless that is too long ago.
    pub fn feel(&mut self, body: &Body, now: f64) -> Option<f64> {
        let owner = xxhash_rust::xxh3::xxh3_64(body.id.as_bytes());
        if self.owner != owner {
            *self = Self { owner, ..Self::default() };
        }
        let ticks =
            self.seen.replace(now).map(|seen| now - seen).filter(|ticks| (-1.0..STALE_TICKS).contains(ticks));
        let ticks = ticks.map(|ticks| ticks.max(0.0));
        let is_hurt = body.health < std::mem::replace(&mut self.health, body.health);
        self.flinch = ticks
            .map_or(0.0, |ticks| if is_hurt { 1.0 } else { (self.flinch - ticks / FLINCH_TICKS).max(0.0) });
        self.fallen = if body.is_alive() {
            0.0
        } else {
            ticks.map_or(1.0, |ticks| (self.fallen + ticks / FALL_TICKS).min(1.0))
        };
        self.dead_ticks =
            if body.is_alive() { 0.0 } else { ticks.map_or(f64::INFINITY, |it| self.dead_ticks + it) };
        ticks
    }

    /// `now` is in ticks. `seconds` pass even in a pause, so that a single step shows its facing.
    pub fn follow(&mut self, index: u32, body: &Body, now: f64, seconds: f64) {
        let ticks = self.feel(body, now);
        let share = if ticks.is_some() { 1.0 - (-EASING * seconds).exp() } else { 1.0 };
        let speed = if body.is_moving() { body.velocity.length() } else { 0.0 };
        let ease = |value: &mut f64, wanted: bool| *value += (f64::from(u8::from(wanted)) - *value) * share;
        self.facing += turn_between(self.facing, body.facing) * share;
        ease(&mut self.moving, speed > 0.1);
        ease(&mut self.running, speed >= RUNNING || (speed > 0.1 && body.stance == Stance::Run));
        ease(&mut self.crouching, body.stance == Stance::Crouch && body.is_alive());
        self.phase +=
            ticks.map_or(index.into(), |ticks| ticks / TICKS_PER_SECOND * (5.0 + 2.2 * speed.min(8.0)));
        self.clock = if body.is_alive() { now + 37.0 * f64::from(index) } else { 0.0 };
        self.swing = body.swing_start.map_or(0.0, |start| {
            let (age, (hit, end)) = ((now - start as f64).max(0.0), body.swing_ticks());
            if age < hit as f64 {
                -(age / hit as f64).sqrt()
            } else {
                1.0 - ((age - hit as f64) / (end - hit).max(1) as f64).powi(2)
            }
        });
    }

    /// From -1 to 1: how far ahead the right foot is.
    pub fn stride(&self) -> f64 {
        self.phase.sin() * self.moving
    }

    /// From -1 to 1, for what flutters or wags.
    pub fn flutter(&self, lag: f64) -> f64 {
        (0.07 * self.clock - lag).sin() * (1.0 - self.moving) * 0.6 + (self.phase - lag).sin() * self.moving
    }

    /// On the right at `side` 1, and on the left at -1.
    pub fn foot(&self, side: f64) -> Joint {
        let lift = (side * self.phase.cos()).max(0.0) * self.moving * (0.25 + 0.4 * self.running);
        joint(
            side * self.stride() * (0.62 + 0.5 * self.running),
            side * (0.34 + 0.3 * self.crouching),
            0.1 + lift,
        )
    }

    /// The hips, the chest and the head of someone who stands on two legs.
    pub fn spine(&self) -> [Joint; 3] {
        let bob = 0.14 * self.moving * self.phase.cos().abs() + 0.035 * (0.05 * self.clock).sin();
        let lean = 0.1 * self.moving + 0.45 * self.running + 0.5 * self.crouching + 0.35 * self.swing
            - 0.4 * self.flinch;
        let hips = joint(-0.25 * self.crouching, 0.0, 0.9 - 0.45 * self.crouching + 0.6 * bob);
        let chest = hips + joint(lean, 0.0, 0.7 - 0.3 * self.crouching - 0.1 * self.running + 0.4 * bob);
        [hips, chest, chest + joint(0.05 + 0.6 * lean, 0.0, 0.78 - 0.28 * self.crouching)]
    }
}

#[cfg(test)]
mod tests {
    use super::Pose;
    use crate::{Problems, Project, project::tests::folder};

    #[test]
    fn a_body_flinches_at_a_blow_and_not_at_its_own_hunger() {
        let level = serde_json::json!({ "kind": "level", "size": [9, 9], "player": { "at": [5, 5] } });
        let folder = folder(&[("levels/yard.json", level)]);
        let opened =
            Project::open(folder.path(), crate::registry()).open_level("yard", &mut Problems::default());
        let mut body = opened.unwrap().level.bodies[0].clone();
        let mut pose = Pose::default();
        pose.feel(&body, 0.0);
        body.health -= 0.3;
        pose.spend(0.1 + 0.2);
        pose.feel(&body, 1.0);
        assert_eq!(pose.flinch, 0.0);
        body.health -= 0.3;
        pose.feel(&body, 2.0);
        assert_eq!(pose.flinch, 1.0);
    }
}
