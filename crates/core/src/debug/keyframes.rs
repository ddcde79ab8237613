//! Copies of the world to start a seek from, thinned to fit a budget.

use std::sync::Arc;

use super::Simulation;

/// Ticks between copies, before any thinning.
const INTERVAL: u64 = 30;
/// Bytes. Copying a heavier world shows as a stutter, so it is done that much less often.
const LIGHT: usize = 2 << 20;
/// Thinning stops at this gap, which bounds a seek. After that the oldest ticks are given up.
const WIDEST_GAP: u64 = 480;
/// Weighing a world costs several steps, so a weight serves for this many ticks.
const WEIGHT_LASTS: u64 = 1200;

/// Each is the world straight after a step, before any edit made at that tick.
#[derive(Clone)]
pub(super) struct Keyframes<S: Simulation> {
    /// In order, and never empty.
    frames: Vec<Keyframe<S>>,
    bytes: usize,
    /// The weight of the last copy that was weighed, and its tick.
    weight: usize,
    weighed: u64,
}

#[derive(Clone)]
struct Keyframe<S: Simulation> {
    world: Arc<S>,
    bytes: usize,
}

impl<S: Simulation> Keyframe<S> {
    fn new(world: &S, bytes: usize) -> Self {
        let _scope = S::profile_scope();
        Self { world: Arc::new(world.clone()), bytes }
    }

    fn tick(&self) -> u64 {
        self.world.tick()
    }
}

impl<S: Simulation> Keyframes<S> {
    pub fn new(world: &S) -> Self {
        let bytes = world.footprint();
        Self { frames: vec![Keyframe::new(world, bytes)], bytes, weight: bytes, weighed: world.tick() }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn revise(&mut self, mut revise: impl FnMut(&mut S)) {
        let _scope = S::profile_scope();
        for frame in &mut self.frames {
            revise(Arc::make_mut(&mut frame.world));
        }
    }

    pub fn first(&self) -> &S {
        &self.frames[0].world
    }

    /// The latest that is not after `tick`, or else the first.
    pub fn before(&self, tick: u64) -> &S {
        &self.frames[self.count_until(tick) - 1].world
    }

    fn count_until(&self, tick: u64) -> usize {
        self.frames.partition_point(|frame| frame.tick() <= tick).max(1)
    }

    /// Takes a copy if one is due.
    pub fn offer(&mut self, world: &S) {
        let last = &self.frames[self.frames.len() - 1];
        let interval = INTERVAL * (self.weight / LIGHT).clamp(1, 10) as u64;
        if world.tick() < last.tick() + interval {
            return;
        }
        let has_grown = world.agent_count() > last.world.agent_count();
        // Agents learn most in their first moments.
        let lasts = WEIGHT_LASTS.min(self.weighed - self.weighed.min(self.first().tick()));
        if has_grown || world.tick().abs_diff(self.weighed) >= lasts {
            self.weight = world.footprint();
            self.weighed = world.tick();
        }
        let bytes = self.weight + world.replaced_bytes(&last.world);
        self.bytes += bytes;
        self.frames.push(Keyframe::new(world, bytes));
    }

    pub fn forget_after(&mut self, tick: u64) {
        let dropped = self.frames.drain(self.count_until(tick)..);
        self.bytes -= dropped.map(|frame| frame.bytes).sum::<usize>();
    }

    /// Thins, oldest first. With `keeps_start`, gaps grow without limit in place of losing the oldest ticks.
    pub fn fit(&mut self, budget: usize, keeps_start: bool) {
        while self.bytes > budget && self.frames.len() > 1 {
            let count = self.frames.len();
            if self.thin(count / 2, WIDEST_GAP) || self.thin(count - count / 8, WIDEST_GAP) {
                continue;
            }
            if !keeps_start {
                self.bytes -= self.frames.remove(0).bytes;
            } else if !self.thin(count, u64::MAX) {
                self.forget_after(0);
            }
        }
    }

    /// Drops every other one of the `oldest`, where that leaves a gap no wider than `widest`.
    fn thin(&mut self, oldest: usize, widest: u64) -> bool {
        let ticks: Vec<u64> = self.frames.iter().map(Keyframe::tick).collect();
        let (mut index, mut has_just_dropped) = (0, false);
        self.frames.retain(|frame| {
            let is_inner = index > 0 && index < oldest && index + 1 < ticks.len();
            has_just_dropped = is_inner && !has_just_dropped && ticks[index + 1] - ticks[index - 1] <= widest;
            self.bytes -= if has_just_dropped { frame.bytes } else { 0 };
            index += 1;
            !has_just_dropped
        });
        self.frames.len() < ticks.len()
    }
}
