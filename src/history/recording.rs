//! The commands of a run, and enough copies of the world to reach any tick quickly.

use std::collections::BTreeMap;

use super::keyframes::Keyframes;
use crate::{
    profile::{self, Component},
    world::{Agent, AgentTrace, Command, Event, Renaming, World},
};

/// Bytes. Between these, the default budget is room for [`COPIES`] of the world as it starts.
const LEAST_BUDGET: usize = 128 << 20;
const MOST_BUDGET: usize = 1 << 30;
const COPIES: usize = 12;

/// Picks the agents whose trees a step traces.
pub(crate) type Watch<'a> = &'a (dyn Fn(usize, &Agent) -> bool + Sync);

pub(crate) const NOBODY: Watch = &|_, _| false;

/// A run, from which the world at any of its ticks can be had again.
///
/// Make every change to the world through [`step`](Self::step) or [`apply`](Self::apply).
#[derive(Clone)]
pub struct Recording {
    keyframes: Keyframes,
    turns: BTreeMap<u64, Turn>,
    end: u64,
    turn_bytes: usize,
    budget: usize,
}

/// What was done to the world at one tick.
#[derive(Clone, Default)]
pub(crate) struct Turn {
    /// Carried out at once, so they show at this tick.
    pub edits: Vec<Command>,
    /// Given to the step that leaves this tick.
    pub inputs: Vec<Command>,
}

impl Turn {
    fn bytes(&self) -> usize {
        // A map's nodes are about half full.
        2 * size_of::<(u64, Self)>() + self.edits.iter().chain(&self.inputs).map(weight).sum::<usize>()
    }
}

fn weight(command: &Command) -> usize {
    size_of::<Command>() + crate::hash::size_of_data(command)
}

impl Recording {
    /// Starts at this world, with a budget of 128 MiB, or up to 1 GiB for a world of thousands of agents.
    pub fn new(world: &World) -> Self {
        let keyframes = Keyframes::new(world);
        let budget = keyframes.bytes().saturating_mul(COPIES).clamp(LEAST_BUDGET, MOST_BUDGET);
        Self { keyframes, turns: BTreeMap::new(), end: world.tick(), turn_bytes: 0, budget }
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

    /// [`World::step`], recorded. If `world` is from an earlier tick, what followed that tick is forgotten.
    pub fn step(&mut self, world: &mut World, commands: &[Command]) -> Vec<Event> {
        self.step_watched(world, commands, NOBODY).0
    }

    /// [`World::apply`], recorded. If `world` is from an earlier tick, the later commands stay, and
    /// later ticks are what comes of them now.
    pub fn apply(&mut self, world: &mut World, commands: &[Command]) -> Vec<Event> {
        self.keyframes.forget_after(world.tick());
        self.add(world.tick(), commands, &[]);
        world.apply(commands)
    }

    /// The world at `tick`, or at the nearest tick that is held, with the edits made at that tick.
    pub fn world_at(&self, tick: u64) -> World {
        let mut world = self.unedited_at(tick);
        self.redo_edits(&mut world);
        world
    }

    /// How many bytes it may hold.
    pub fn budget(&self) -> usize {
        self.budget
    }

    pub(crate) fn step_watched(
        &mut self,
        world: &mut World,
        commands: &[Command],
        is_watched: Watch,
    ) -> (Vec<Event>, Vec<AgentTrace>) {
        if world.tick() < self.end {
            self.cut(world.tick());
        }
        self.add(world.tick(), &[], commands);
        let stepped = world.step_watched(commands, is_watched);
        self.end = world.tick();
        self.keyframes.offer(world);
        if self.bytes() > self.budget {
            self.fit(false);
        }
        stepped
    }

    /// Notes commands without carrying them out. No snapshot may be later than `tick`.
    pub(crate) fn add(&mut self, tick: u64, edits: &[Command], inputs: &[Command]) {
        if !(edits.is_empty() && inputs.is_empty()) {
            let _scope = profile::scope(Component::History);
            let turn = self.turns.entry(tick).or_insert_with(|| {
                self.turn_bytes += Turn::default().bytes();
                Turn::default()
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
    pub(super) fn revise_edits_after(&mut self, tick: u64, mut revise: impl FnMut(&mut Command) -> bool) {
        self.keyframes.forget_after(tick);
        self.turns.range_mut(tick + 1..).for_each(|(_, turn)| turn.edits.retain_mut(&mut revise));
        self.weigh_turns();
    }

    pub(super) fn rename(&mut self, renaming: &mut Renaming) {
        self.keyframes.revise(|world| renaming.world(world));
        for command in self.turns.values_mut().flat_map(|turn| turn.edits.iter_mut().chain(&mut turn.inputs))
        {
            renaming.command(command);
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

    pub(crate) fn turns(&self) -> impl DoubleEndedIterator<Item = (u64, &Turn)> {
        self.turns.iter().map(|(&tick, turn)| (tick, turn))
    }

    pub(super) fn commands_at(&self, tick: u64) -> impl Iterator<Item = &Command> {
        self.turns.get(&tick).into_iter().flat_map(|turn| turn.edits.iter().chain(&turn.inputs))
    }

    /// The world straight after the step to `tick`.
    pub(super) fn unedited_at(&self, tick: u64) -> World {
        let mut world = self.keyframes.before(tick).clone();
        while world.tick() < tick.min(self.end) {
            self.redo_edits(&mut world);
            self.redo_step(&mut world, NOBODY);
        }
        world
    }

    pub(super) fn redo_edits(&self, world: &mut World) -> Vec<Event> {
        let turn = self.turns.get(&world.tick()).filter(|turn| !turn.edits.is_empty());
        turn.map_or_else(Vec::new, |turn| world.apply(&turn.edits))
    }

    pub(super) fn redo_step(&self, world: &mut World, is_watched: Watch) -> (Vec<Event>, Vec<AgentTrace>) {
        world.step_watched(self.inputs_at(world.tick()), is_watched)
    }

    pub(super) fn inputs_at(&self, tick: u64) -> &[Command] {
        self.turns.get(&tick).map_or(&[], |turn| &turn.inputs)
    }

    /// Offers a world that has just been through [`Self::redo_step`], where an edit has left no snapshots.
    pub(super) fn offer(&mut self, world: &World) {
        self.keyframes.offer(world);
        if self.bytes() > self.budget {
            self.fit(true);
        }
    }
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recording")
            .field("start", &self.start())
            .field("end", &self.end)
            .finish_non_exhaustive()
    }
}
