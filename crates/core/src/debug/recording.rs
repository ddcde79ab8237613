//! The commands of a run, and enough copies of the world to reach any tick quickly.

use std::{collections::BTreeMap, path::Path};

use serde::Serialize;

use super::{AgentTrace, Digest, Simulation, Watch, keyframes::Keyframes, simulation::in_order};
use crate::document::Problems;

/// Bytes. Between these, the default budget is room for [`COPIES`] of the world as it starts.
const LEAST_BUDGET: usize = 128 << 20;
const MOST_BUDGET: usize = 1 << 30;
const COPIES: usize = 12;
/// On the way to a tick that is asked about, copies are this share of the way that is left apart, but at least
/// so many ticks, and may take so many times the budget.
const APPROACH_SHARE: u64 = 3;
const APPROACH_GAP: u64 = 8;
const APPROACH_BUDGETS: usize = 3;

/// A run, from which the world at any of its ticks can be had again.
///
/// Make every change to the world through [`step`](Self::step) or [`apply`](Self::apply).
#[derive(Clone)]
pub struct Recording<S: Simulation> {
    keyframes: Keyframes<S>,
    turns: BTreeMap<u64, Turn<S::Command>>,
    end: u64,
    turn_bytes: usize,
    budget: usize,
    /// Whether it is the later part of another.
    is_excerpt: bool,
}

/// What was done to the world at one tick.
#[derive(Clone, Debug)]
pub struct Turn<C> {
    /// Carried out at once, so they show at this tick.
    pub edits: Vec<C>,
    /// Given to the step that leaves this tick.
    pub inputs: Vec<C>,
}

impl<C: Serialize> Turn<C> {
    const EMPTY: Self = Self { edits: Vec::new(), inputs: Vec::new() };

    fn bytes(&self) -> usize {
        // A map's nodes are about half full.
        2 * size_of::<(u64, Self)>() + self.edits.iter().chain(&self.inputs).map(weight).sum::<usize>()
    }
}

fn weight<C: Serialize>(command: &C) -> usize {
    size_of::<C>() + crate::hash::size_of_data(command)
}

impl<S: Simulation> Recording<S> {
    /// Starts at this world, with a budget of 128 MiB, or up to 1 GiB for a world of thousands of agents.
    pub fn new(world: &S) -> Self {
        let keyframes = Keyframes::new(world);
        let budget = keyframes.bytes().saturating_mul(COPIES).clamp(LEAST_BUDGET, MOST_BUDGET);
        Self {
            keyframes,
            turns: BTreeMap::new(),
            end: world.tick(),
            turn_bytes: 0,
            budget,
            is_excerpt: false,
        }
    }

    /// Sets how many bytes it may hold. To stay within that it thins its older snapshots, and then gives
    /// up its oldest ticks. It always holds one snapshot.
    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
        self.fit(true);
    }

    /// An estimate of the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.keyframes.bytes() + self.turn_bytes
    }

    /// The earliest tick that it still holds.
    pub fn start(&self) -> u64 {
        self.keyframes.first().tick()
    }

    /// The latest tick that it holds.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// A step of the world, recorded. If `world` is from an earlier tick, what followed that tick is forgotten.
    pub fn step(&mut self, world: &mut S, commands: &[S::Command]) -> Vec<S::Event> {
        self.step_watched(world, commands, &|_, _| false).0
    }

    /// [`Simulation::apply`], recorded. If `world` is from an earlier tick, the later commands stay, and
    /// later ticks are what comes of them now.
    pub fn apply(&mut self, world: &mut S, commands: &[S::Command]) -> Vec<S::Event> {
        self.keyframes.forget_after(world.tick());
        self.add(world.tick(), commands, &[]);
        world.apply(commands)
    }

    /// The world at `tick`, or at the nearest tick that is held, with the edits made at that tick.
    pub fn world_at(&self, tick: u64) -> S {
        let mut world = self.unedited_at(tick);
        self.redo_edits(&mut world);
        world
    }

    /// How many bytes it may hold.
    pub fn budget(&self) -> usize {
        self.budget
    }

    /// As [`step`](Self::step), with traces of the agents that `is_watched` picks.
    pub fn step_watched(
        &mut self,
        world: &mut S,
        commands: &[S::Command],
        is_watched: Watch<S::Host>,
    ) -> (Vec<S::Event>, Vec<AgentTrace>) {
        if world.tick() < self.end {
            self.cut(world.tick());
        }
        self.add(world.tick(), &[], commands);
        let stepped = in_order(world.step_watched(commands, is_watched), world);
        self.end = world.tick();
        self.keyframes.offer(world);
        if self.bytes() > self.budget {
            self.fit(false);
        }
        stepped
    }

    /// Notes commands without carrying them out. No snapshot may be later than `tick`, so this is for a
    /// recording that is being read from a file.
    pub fn add(&mut self, tick: u64, edits: &[S::Command], inputs: &[S::Command]) {
        if !(edits.is_empty() && inputs.is_empty()) {
            let _scope = S::profile_scope();
            let turn = self.turns.entry(tick).or_insert_with(|| {
                self.turn_bytes += Turn::<S::Command>::EMPTY.bytes();
                Turn::EMPTY
            });
            for (list, more) in [(&mut turn.edits, edits), (&mut turn.inputs, inputs)] {
                list.reserve_exact(more.len());
                list.extend_from_slice(more);
                self.turn_bytes += more.iter().map(weight).sum::<usize>();
            }
        }
        self.end = self.end.max(tick);
    }

    /// Makes `tick` the end.
    pub(super) fn cut(&mut self, tick: u64) {
        self.keyframes.forget_after(tick);
        self.turns.split_off(&(tick + 1));
        self.turns.entry(tick).and_modify(|turn| turn.inputs.clear());
        self.end = tick;
        self.weigh_turns();
    }

    /// Lets `revise` change each edit made after `tick`, or drop it by giving false.
    pub(super) fn revise_edits_after(&mut self, tick: u64, mut revise: impl FnMut(&mut S::Command) -> bool) {
        self.keyframes.forget_after(tick);
        for (_, turn) in self.turns.range_mut(tick + 1..) {
            turn.edits.retain_mut(&mut revise);
        }
        self.weigh_turns();
    }

    pub(super) fn rewrite(&mut self, rewrite: &mut impl Rewrite<S>) {
        self.keyframes.revise(|world| rewrite.world(world));
        for command in self.turns.values_mut().flat_map(|turn| turn.edits.iter_mut().chain(&mut turn.inputs))
        {
            rewrite.command(command);
        }
        self.weigh_turns();
    }

    fn weigh_turns(&mut self) {
        self.turn_bytes = self.turns.values().map(Turn::bytes).sum();
    }

    fn fit(&mut self, keeps_start: bool) {
        self.keyframes.fit(self.budget.saturating_sub(self.turn_bytes), keeps_start);
        let start = self.start();
        while let Some(old) = self.turns.first_entry().filter(|turn| *turn.key() < start) {
            self.turn_bytes -= old.remove().bytes();
        }
    }

    /// Each tick that has commands, in order.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = (u64, &Turn<S::Command>)> {
        self.turns.iter().map(|(&tick, turn)| (tick, turn))
    }

    /// The edits of a tick, and then its inputs.
    pub fn commands_at(&self, tick: u64) -> impl Iterator<Item = &S::Command> {
        self.turns.get(&tick).into_iter().flat_map(|turn| turn.edits.iter().chain(&turn.inputs))
    }

    /// The world straight after the step to `tick`.
    pub fn unedited_at(&self, tick: u64) -> S {
        let mut world = self.keyframes.before(tick).clone();
        while world.tick() < tick.min(self.end) {
            self.redo_turn(&mut world);
        }
        world
    }

    /// Carries out again the edits that were made at the world's tick.
    pub fn redo_edits(&self, world: &mut S) -> Vec<S::Event> {
        let turn = self.turns.get(&world.tick()).filter(|turn| !turn.edits.is_empty());
        turn.map_or_else(Vec::new, |turn| world.apply(&turn.edits))
    }

    /// Takes the step from the world's tick again, with the inputs that it had.
    pub fn redo_step(&self, world: &mut S, is_watched: Watch<S::Host>) -> (Vec<S::Event>, Vec<AgentTrace>) {
        let inputs = self.inputs_at(world.tick());
        in_order(world.step_watched(inputs, is_watched), world)
    }

    /// The same, with the lesser traces of [`Simulation::step_outlined`].
    pub fn redo_step_outlined(
        &self,
        world: &mut S,
        is_outlined: Watch<S::Host>,
    ) -> (Vec<S::Event>, Vec<AgentTrace>) {
        let inputs = self.inputs_at(world.tick());
        in_order(world.step_outlined(inputs, is_outlined), world)
    }

    /// Takes the edits and the step from the world's tick again, with no traces.
    pub(crate) fn redo_turn(&self, world: &mut S) {
        self.redo_edits(world);
        self.redo_step(world, &|_, _| false);
    }

    /// Runs it all again, and gives the [digest](Simulation::digest) of each tick after the start. It tells
    /// `reached` of each.
    pub fn digests(&self, reached: impl Fn(u64)) -> Vec<Digest> {
        let (mut world, mut digests) = (self.keyframes.first().clone(), Vec::new());
        while world.tick() < self.end {
            self.redo_turn(&mut world);
            digests.push(world.digest());
            reached(world.tick());
        }
        digests
    }

    /// The latest copy that is not after `tick`, or else the first.
    pub(crate) fn copy_before(&self, tick: u64) -> &S {
        self.keyframes.before(tick)
    }

    /// The part from a world on, which is one of its own with that tick's edits not yet made.
    pub(crate) fn excerpt_from(&self, world: S) -> Self {
        let start = world.tick();
        let turns = self.turns.range(start..).map(|(&tick, turn)| (tick, turn.clone())).collect();
        let is_excerpt = start > self.start();
        let mut excerpt = Self { keyframes: self.keyframes.starting_at(world), turns, is_excerpt, ..*self };
        excerpt.weigh_turns();
        excerpt
    }

    /// Whether the run has earlier ticks, which have only been left out of this.
    pub(super) fn is_excerpt(&self) -> bool {
        self.is_excerpt
    }

    pub(super) fn inputs_at(&self, tick: u64) -> &[S::Command] {
        self.turns.get(&tick).map_or(&[], |turn| &turn.inputs)
    }

    /// Offers a world that has just been through [`Self::redo_step`], where an edit has left no snapshots.
    pub(super) fn offer(&mut self, world: &S) {
        self.keyframes.offer(world);
        if self.bytes() > self.budget {
            self.fit(true);
        }
    }

    /// The same on the way to a tick that is asked about. An answer runs several of the ticks shortly before that
    /// again, so the copies get closer as it nears.
    pub(super) fn offer_on_the_way(&mut self, world: &S, goal: u64) {
        let gap = match goal.saturating_sub(world.tick()) {
            0 => return,
            1 => 1,
            left => APPROACH_GAP.max(left / APPROACH_SHARE),
        };
        self.keyframes.offer_within(world, gap, goal);
        self.keyframes.fit(self.budget.saturating_mul(APPROACH_BUDGETS), true);
    }

    /// Offers the world on show, with its tick's edits not yet made, so that a question about it starts close by.
    pub(super) fn offer_recent(&mut self, world: &S) {
        self.keyframes.offer_recent(world);
    }
}

/// A change to every world and every command of a run, such as a new name for a tree.
pub trait Rewrite<S: Simulation> {
    /// Changes one world.
    fn world(&mut self, world: &mut S);
    /// Changes one command.
    fn command(&mut self, command: &mut S::Command);
}

/// A simulation that has a file format for its runs.
pub trait Replayable: Simulation {
    /// Does the work of [`Recording::save_replay`].
    fn save_replay(recording: &mut Recording<Self>, path: &Path, level: &str) -> Result<(), Problems>;
}

impl<S: Replayable> Recording<S> {
    /// Writes a replay. `level` names what the run started from.
    ///
    /// # Errors
    /// The file cannot be written, would be too large to read back, or would replace one that is no replay.
    pub fn save_replay(&mut self, path: impl AsRef<Path>, level: &str) -> Result<(), Problems> {
        S::save_replay(self, path.as_ref(), level)
    }
}

impl<S: Simulation> std::fmt::Debug for Recording<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recording")
            .field("start", &self.start())
            .field("end", &self.end)
            .finish_non_exhaustive()
    }
}
