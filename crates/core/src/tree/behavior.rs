//! What a node type is: one description and one behaviour.

use std::any::Any;

use serde::{Deserialize, Serialize};

use super::{Ending, Happening, Host, Memory, Params, Status, Tick, compiled::Node};

/// How many children a node takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum NodeKind {
    /// At least one.
    Composite,
    /// Exactly one.
    Decorator,
    /// None.
    Leaf,
}

/// What the loader, the editor and the reference page know about a node type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeInfo {
    /// The `type` in a file, in lower case.
    pub name: &'static str,
    /// How many children it takes.
    pub kind: NodeKind,
    /// Its heading in the editor's palette.
    pub category: &'static str,
    /// What it does and what it returns.
    pub help: &'static str,
    pub(crate) concurrent: bool,
    pub(crate) keeps_memory: bool,
    pub(crate) marks_children: bool,
    pub(crate) lets_sleep: bool,
}

impl NodeInfo {
    /// A node with no children.
    pub const fn leaf(name: &'static str, category: &'static str, help: &'static str) -> Self {
        Self {
            name,
            kind: NodeKind::Leaf,
            category,
            help,
            concurrent: false,
            keeps_memory: false,
            marks_children: false,
            lets_sleep: false,
        }
    }

    /// A node with one child.
    pub const fn decorator(name: &'static str, help: &'static str) -> Self {
        Self { kind: NodeKind::Decorator, ..Self::leaf(name, "Decorators", help) }
    }

    /// A node with children of which one runs at a time. When it ticks another and that is going
    /// to run, the runtime halts the first.
    pub const fn composite(name: &'static str, help: &'static str) -> Self {
        Self { kind: NodeKind::Composite, ..Self::leaf(name, "Composites", help) }
    }

    /// Lets several children run at once.
    pub const fn concurrent(self) -> Self {
        Self { concurrent: true, ..self }
    }

    /// Keeps the node's memory from one start to the next, where it would be zeroed.
    pub const fn keeping_memory(self) -> Self {
        Self { keeps_memory: true, ..self }
    }

    /// Promises that the node uses nothing but its memory, its parameters and the methods that [`Tick`] has for time,
    /// keys, chance, children, events and signals. A task that only runs such nodes can [sleep](super::Sleep).
    pub const fn letting_sleep(self) -> Self {
        Self { lets_sleep: true, ..self }
    }

    /// Gives each child a word for this node's use.
    pub(super) const fn marking_children(self) -> Self {
        Self { marks_children: true, ..self }
    }
}

/// A node type. One value of it serves every agent, so it holds parameters and no state.
///
/// Each start calls [`init`](Self::init), then [`update`](Self::update) on every tick until that stops
/// returning [`Status::Running`] or the node is halted, then [`exit`](Self::exit) exactly once.
/// Children exit before their parent.
pub trait Behavior<H: Host>: Send + Sync + Sized + 'static {
    /// Its name, kind and help.
    const INFO: NodeInfo;

    /// What it remembers for each agent; `()` if nothing.
    type Memory: Memory;

    /// Declares and reads its parameters. This also runs once with no file, to learn what they are,
    /// so it must always declare the same ones.
    fn new(params: &mut Params) -> Self;

    /// Does one tick's work.
    fn update(&self, memory: &mut Self::Memory, tick: &mut Tick<H>) -> Status;

    /// Asked of a leaf before `init`. If true, the branch that it displaces exits first. Return false
    /// if the first `update` will succeed or fail at once: then asking it disturbs nothing.
    fn will_run(&self, _memory: &Self::Memory, _tick: &mut Tick<H>) -> bool {
        true
    }

    /// Called when it starts.
    fn init(&self, _memory: &mut Self::Memory, _tick: &mut Tick<H>) {}

    /// Called when it finishes or is halted.
    fn exit(&self, _memory: &mut Self::Memory, _tick: &mut Tick<H>, _ending: Ending) {}
}

/// A [`Behavior`] with its type erased. Each method is a whole step in a node's life, so that
/// ticking a node is one dynamic call with the rest inlined.
pub(super) trait Runnable<H: Host>: Any + Send + Sync {
    fn run<'a>(&self, tick: &mut Tick<'a, H>, node: &'a Node<H>, is_running: bool) -> Status;
    fn halt(&self, tick: &mut Tick<H>);
    /// Starts a node that an edit has put above a running one.
    fn adopt(&self, tick: &mut Tick<H>);
    fn lets_sleep(&self) -> bool;
}

impl<H: Host, B: Behavior<H>> Runnable<H> for B {
    fn run<'a>(&self, tick: &mut Tick<'a, H>, node: &'a Node<H>, is_running: bool) -> Status {
        let caller = std::mem::replace(&mut tick.node, node);
        let mut memory = load::<H, B>(tick, is_running);
        if !is_running {
            if node.has_dice {
                tick.draw_for_dice(B::Memory::WORDS);
            }
            if node.children.is_empty() {
                if self.will_run(&memory, tick) {
                    tick.halt_displaced();
                }
            } else if tick.checks_passed() == 0 {
                tick.forget_results();
            }
            tick.record_with(|| Happening::Started);
            self.init(&mut memory, tick);
        }
        let status = self.update(&mut memory, tick);
        if status != Status::Running {
            tick.halt_children();
            self.exit(
                &mut memory,
                tick,
                if status == Status::Success { Ending::Succeeded } else { Ending::Failed },
            );
        }
        store(&memory, tick);
        tick.conclude(status, is_running);
        tick.node = caller;
        status
    }

    fn halt(&self, tick: &mut Tick<H>) {
        let mut memory = load::<H, B>(tick, true);
        self.exit(&mut memory, tick, Ending::Halted);
        store(&memory, tick);
    }

    fn adopt(&self, tick: &mut Tick<H>) {
        let mut memory = load::<H, B>(tick, false);
        if tick.node.has_dice {
            tick.draw_for_dice(B::Memory::WORDS);
        }
        self.init(&mut memory, tick);
        store(&memory, tick);
    }

    fn lets_sleep(&self) -> bool {
        B::INFO.lets_sleep
    }
}

#[inline]
fn load<H: Host, B: Behavior<H>>(tick: &mut Tick<H>, is_running: bool) -> B::Memory {
    let words = tick.memory_words(B::Memory::WORDS);
    if !is_running && !B::INFO.keeps_memory {
        words.fill(0);
    }
    B::Memory::load(words)
}

#[inline]
fn store<H: Host, M: Memory>(memory: &M, tick: &mut Tick<H>) {
    if M::WORDS > 0 {
        memory.store(tick.memory_words(M::WORDS));
    }
}
