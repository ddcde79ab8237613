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

const COPIES_ON_THE_WAY: u64 = 100;

/// Where copies are further apart than this many ticks, one more is kept that is no further behind the world on show.
const RECENT: u64 = 80;

/// Each is the world straight after a step, before any edit made at that tick.
#[derive(Clone)]
pub(super) struct Keyframes<S: Simulation> {
    /// In order, and never empty.
    frames: Vec<Keyframe<S>>,
    bytes: usize,
    /// Outside the budget, and the latest last. The one before stays for a tick, as why starts from the tick before.
    recent: Vec<Keyframe<S>>,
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
        let frames = vec![Keyframe::new(world, bytes)];
        Self { frames, recent: Vec::new(), bytes, weight: bytes, weighed: world.tick() }
    }

    /// Those from this world on.
    pub fn starting_at(&self, world: S) -> Self {
        let later = self.frames[self.count_until(world.tick())..].iter().cloned();
        let first = Keyframe { world: Arc::new(world), bytes: self.weight };
        let frames: Vec<_> = std::iter::once(first).chain(later).collect();
        Self { bytes: frames.iter().map(|frame| frame.bytes).sum(), frames, recent: Vec::new(), ..*self }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn revise(&mut self, mut revise: impl FnMut(&mut S)) {
        let _scope = S::profile_scope();
        for frame in self.frames.iter_mut().chain(&mut self.recent) {
            revise(Arc::make_mut(&mut frame.world));
        }
    }

    pub fn first(&self) -> &S {
        &self.frames[0].world
    }

    /// The latest that is not after `tick`, or else the first.
    pub fn before(&self, tick: u64) -> &S {
        let mut latest = &self.frames[self.count_until(tick) - 1];
        for frame in &self.recent {
            if (latest.tick()..=tick).contains(&frame.tick()) {
                latest = frame;
            }
        }
        &latest.world
    }

    fn count_until(&self, tick: u64) -> usize {
        self.frames.partition_point(|frame| frame.tick() <= tick).max(1)
    }

    fn interval(&self) -> u64 {
        INTERVAL * (self.weight / LIGHT).clamp(1, 10) as u64
    }

    /// Takes a copy if one is due.
    pub fn offer(&mut self, world: &S) {
        if world.tick() >= self.frames[self.frames.len() - 1].tick() + self.interval() {
            self.insert(world);
        }
    }

    /// Takes a copy, even between two others, if the one before is at least `gap` ticks old. On the way to a
    /// far `goal` the copies are few, as each costs more than the steps that it may spare.
    pub fn offer_within(&mut self, world: &S, gap: u64, goal: u64) {
        let widest = self.interval().max(goal.saturating_sub(self.first().tick()) / COPIES_ON_THE_WAY);
        if world.tick() >= self.before(world.tick()).tick() + gap.clamp(1, widest) {
            self.insert(world);
        }
    }

    /// For the world on show.
    pub fn offer_recent(&mut self, world: &S) {
        if self.recent.len() > 1 {
            self.recent.remove(0);
        }
        if self.interval() > RECENT && world.tick() >= self.before(world.tick()).tick() + RECENT {
            self.recent.push(Keyframe::new(world, self.weight));
        }
    }

    fn insert(&mut self, world: &S) {
        let place = self.count_until(world.tick());
        let last = &self.frames[place - 1];
        let has_grown = world.agent_count() > last.world.agent_count();
        // Agents learn most in their first moments.
        let lasts = WEIGHT_LASTS.min(self.weighed - self.weighed.min(self.first().tick()));
        if has_grown || world.tick().abs_diff(self.weighed) >= lasts {
            self.weight = world.footprint();
            self.weighed = world.tick();
        }
        let bytes = self.weight + world.replaced_bytes(&last.world);
        self.bytes += bytes;
        self.frames.insert(place, Keyframe::new(world, bytes));
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.recent.retain(|frame| frame.tick() <= tick);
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
