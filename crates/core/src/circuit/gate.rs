//! What a node type is: one description and one behaviour.

use super::{Memory, Params};

/// What the loader, the editor and the reference page know about a node type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GateInfo {
    /// The `type` in a file, in lower case.
    pub name: &'static str,
    /// Its heading in the editor's palette.
    pub category: &'static str,
    /// When it is on.
    pub help: &'static str,
}

impl GateInfo {
    /// A node type with this name, heading and help.
    pub const fn new(name: &'static str, category: &'static str, help: &'static str) -> Self {
        Self { name, category, help }
    }
}

/// A node type of circuits. One value of it serves every board, so it holds parameters and no state.
pub trait Gate: Send + Sync + Sized + 'static {
    /// Its name and help.
    const INFO: GateInfo;

    /// What it remembers on each board; `()` if nothing.
    type Memory: Memory;

    /// Declares its parameters and its pins, and reads their values.
    fn new(params: &mut Params) -> Self;

    /// Gives its signal. It is called on a board's first tick, after an edit, when a wire into it has
    /// changed and when it asked to be woken, and always with every wire settled. Before the first
    /// tick it may also be called with a spare memory, to learn the starting state.
    fn update(&self, memory: &mut Self::Memory, inputs: &mut Inputs) -> bool;

    /// The ticks that pass before what `update` gives is seen. With 1 or more, a cycle may pass through it.
    fn delay(&self) -> u64 {
        0
    }
}

/// Where wires enter a node. See [`Params::pin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pin(pub(super) u32);

/// What the wires into one pin carry.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub wires: u32,
    pub on: u32,
    /// Since the node's last update.
    pub rises: u32,
}

/// What a node can know while it updates.
#[derive(Debug)]
pub struct Inputs<'a> {
    pub(super) pins: &'a [Tally],
    pub(super) now: u64,
    pub(super) wake: Option<u64>,
    /// While the board works out its starting state, of which a `constant` is no part.
    pub(super) is_before_start: bool,
}

impl Inputs<'_> {
    /// Whether any wire into the pin is on.
    #[inline]
    pub fn is_on(&self, pin: Pin) -> bool {
        self.count_on(pin) > 0
    }

    /// How many wires into the pin are on.
    #[inline]
    pub fn count_on(&self, pin: Pin) -> u32 {
        self.pins[pin.0 as usize].on
    }

    /// How many wires enter the pin.
    #[inline]
    pub fn wires(&self, pin: Pin) -> u32 {
        self.pins[pin.0 as usize].wires
    }

    /// How many wires into the pin have just turned on. One that only shows the starting state does not count.
    #[inline]
    pub fn rises(&self, pin: Pin) -> u32 {
        self.pins[pin.0 as usize].rises
    }

    /// The tick.
    #[inline]
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Asks for an update on a later tick. Each update replaces what the one before asked for.
    #[inline]
    pub fn wake_at(&mut self, tick: u64) {
        self.wake = Some(tick.max(self.now.saturating_add(1)));
    }
}

/// A [`Gate`] with its memory's type erased.
pub(super) trait Runnable: Send + Sync {
    fn update(&self, words: &mut [u64], inputs: &mut Inputs) -> bool;
    fn delay(&self) -> u64;
    fn words(&self) -> usize;
    fn name(&self) -> &'static str;
}

impl<G: Gate> Runnable for G {
    fn update(&self, words: &mut [u64], inputs: &mut Inputs) -> bool {
        let mut memory = G::Memory::load(words);
        let on = Gate::update(self, &mut memory, inputs);
        memory.store(words);
        on
    }

    fn delay(&self) -> u64 {
        Gate::delay(self)
    }

    fn words(&self) -> usize {
        G::Memory::WORDS
    }

    fn name(&self) -> &'static str {
        G::INFO.name
    }
}
