//! Hierarchical state machines. Each machine runs its active child; the outermost also tests the transitions of all.
//!
//! Which state is active is in the states' marks, and not in which node runs: a state stays active while its node
//! finishes and starts again.

mod link;
mod transition;

use std::any::Any;

pub(super) use self::link::link;
use self::transition::Transition;
use super::{
    Behavior, Ending, Entry, Happening, Host, NodeInfo, Param, Params, Status, Task, Tick, Tree,
    compiled::Node,
};
use crate::document::Span;

/// The type of the node whose children are states.
pub const STATE_MACHINE: &str = "state_machine";

const HELP: &str = "Runs one child, its active state, until one of that state's transitions leads to another. A state_machine directly inside is a nested state. It runs until a final state finishes.";

/// The mark of the state that was active when its machine was left.
const REMEMBERED: u64 = 1;
/// The mark of an active state is this, plus the tick on which it was entered.
const ACTIVE: u64 = 2;

pub(super) struct StateMachine {
    /// For each child. Linking moves the transitions of nested machines into the outermost.
    states: Vec<State>,
    initial_name: Option<StateName>,
    initial: usize,
    has_history: bool,
    /// Whether it is a state of another, which then tests its transitions.
    is_nested: bool,
}

#[derive(Default)]
struct State {
    transitions: Vec<Transition>,
    /// If it is a machine, and this is the outermost's copy: its own states.
    inner: Vec<State>,
    is_final: bool,
    /// Whether a transition waits for it to succeed, and to fail.
    is_awaited: [bool; 2],
    place: Span,
}

/// A state as a file names it.
struct StateName {
    id: String,
    place: Span,
}

impl StateName {
    fn new(param: Option<&Param<std::sync::Arc<str>>>, field: &str, params: &Params) -> Option<Self> {
        let id = param?.constant().filter(|id| !id.is_empty())?;
        Some(Self { id: id.to_string(), place: params.json()?.span_of(field) })
    }
}

impl State {
    fn new(params: &mut Params) -> Self {
        let help = "Its ways out. On each tick the first that holds is taken.";
        let transitions = params.each_record("transitions", "transition", help, Transition::new);
        let is_final =
            params.flag("final", "When it finishes, its machine ends with its result.").fixed().or(false);
        Self {
            is_awaited: [Status::Success, Status::Failure]
                .map(|result| transitions.iter().any(|it| it.awaits(result))),
            transitions,
            inner: Vec::new(),
            is_final: is_final.constant() == Some(&true),
            place: params.json().map(|json| json.span_of("id")).unwrap_or_default(),
        }
    }
}

impl<H: Host> Behavior<H> for StateMachine {
    const INFO: NodeInfo = NodeInfo::composite(STATE_MACHINE, HELP).marking_children();
    /// Whether it has had its first tick.
    type Memory = bool;

    fn new(params: &mut Params) -> Self {
        let initial = params
            .name("initial", "The id of the child that it starts in. Left out: the first.")
            .fixed()
            .optional();
        let history = params
            .flag("history", "Starts again in the child that was active when it was left.")
            .fixed()
            .or(false);
        Self {
            initial_name: StateName::new(initial.as_ref(), "initial", params),
            initial: 0,
            has_history: history.constant() == Some(&true),
            is_nested: false,
            states: params.each_child(State::new),
        }
    }

    #[inline]
    fn update(&self, has_begun: &mut bool, tick: &mut Tick<H>) -> Status {
        let mut child = self.settle(tick);
        if std::mem::replace(has_begun, true)
            && !self.is_nested
            && fire_first(&self.states, tick.node, child, tick)
        {
            child = self.settle(tick);
        }
        let state = &self.states[child];
        if !state.is_final {
            tick.tick_child(child);
            return Status::Running;
        }
        // It has waited a tick for a transition that did not fire.
        if let Some(result @ (Status::Success | Status::Failure)) = tick.result_of(child) {
            return result;
        }
        let result = tick.tick_child(child);
        if state.is_awaited[usize::from(result == Status::Failure)] { Status::Running } else { result }
    }

    fn exit(&self, _: &mut bool, tick: &mut Tick<H>, ending: Ending) {
        // To resume in a final state would only end it again.
        leave(tick.node, if ending == Ending::Halted { REMEMBERED } else { 0 }, tick);
    }
}

impl StateMachine {
    /// The active child. If there is none, it enters one.
    #[inline]
    fn settle<H: Host>(&self, tick: &mut Tick<H>) -> usize {
        match tick.running_child() {
            Some(child) if tick.mark(tick.node.children[child]) >= ACTIVE => child,
            running => self.settle_slowly(running, tick),
        }
    }

    fn settle_slowly<H: Host>(&self, running: Option<usize>, tick: &mut Tick<H>) -> usize {
        let machine = tick.node;
        // An edit has put a running node into it.
        if let Some(child) = running {
            activate(machine.children[child], tick);
            return child;
        }
        if let Some(child) = active_child(machine, tick.words, &tick.tree.nodes) {
            return child;
        }
        let remembered =
            machine.children.iter().position(|&state| self.has_history && tick.mark(state) == REMEMBERED);
        let child = remembered.unwrap_or(self.initial);
        enter(machine.children[child], remembered.map_or(Entry::Initial, |_| Entry::History), tick);
        child
    }
}

/// Tests the active states of `machine`, from the innermost out to its child `child`. True if a transition fired.
#[inline]
fn fire_first<H: Host>(states: &[State], machine: &Node<H>, child: usize, tick: &mut Tick<H>) -> bool {
    let (state, node) = (&states[child], &tick.tree.nodes[machine.children[child] as usize]);
    if !state.inner.is_empty() && fire_within(state, node, tick) {
        return true;
    }
    for (index, transition) in state.transitions.iter().enumerate() {
        if transition.is_due(index, node, tick) {
            transition.fire(tick);
            return true;
        }
    }
    false
}

#[inline(never)]
fn fire_within<H: Host>(state: &State, machine: &Node<H>, tick: &mut Tick<H>) -> bool {
    machine.result.is_running(tick.words)
        && active_child(machine, tick.words, &tick.tree.nodes)
            .is_some_and(|child| fire_first(&state.inner, machine, child, tick))
}

#[inline]
fn active_child<H: Host>(machine: &Node<H>, words: &[u64], nodes: &[Node<H>]) -> Option<usize> {
    let is_active = |&state: &u32| words[nodes[state as usize].mark_word()] >= ACTIVE;
    match machine.row.first_running(words) {
        Some(child) => is_active(&machine.children[child]).then_some(child),
        None => machine.children.iter().position(is_active),
    }
}

/// Makes a state the active one of its machine, from now.
fn activate<H: Host>(state: u32, tick: &mut Tick<H>) {
    let nodes = &tick.tree.nodes;
    let machine = &nodes[nodes[state as usize].parent as usize];
    leave(machine, 0, tick);
    for &sibling in &machine.children {
        tick.set_mark(sibling, 0);
    }
    tick.set_mark(state, ACTIVE + tick.now);
}

/// The same, with no result left over from an earlier stay.
fn enter<H: Host>(state: u32, how: Entry, tick: &mut Tick<H>) {
    activate(state, tick);
    tick.tree.nodes[state as usize].result.set(tick.words, None);
    tick.record_of(state, |_| Happening::StateEntered(how));
}

/// Gives the active child of a machine that has stopped this mark.
fn leave<H: Host>(machine: &Node<H>, mark: u64, tick: &mut Tick<H>) {
    for &state in &machine.children {
        if tick.mark(state) >= ACTIVE {
            tick.set_mark(state, mark);
            // A transition may have led into a nested machine that its `while` kept from starting.
            let node = &tick.tree.nodes[state as usize];
            if node.is_machine() && !node.result.is_running(tick.words) {
                leave(node, REMEMBERED, tick);
            }
        }
    }
}

impl<H: Host> Node<H> {
    /// By type and not by name, as a program may register a `state_machine` of its own.
    pub(super) fn is_machine(&self) -> bool {
        (&*self.behavior as &dyn Any).is::<StateMachine>()
    }
}

impl<H: Host> Task<H> {
    /// The active state of each running machine, outermost first, with the tick on which it was entered. A state is
    /// active also between two runs of its node, when it is not among the [running nodes](Self::running_nodes).
    pub fn active_states(&self) -> impl Iterator<Item = (u32, u64)> {
        let nodes = &self.tree.nodes;
        self.running_nodes().map(|node| &nodes[node as usize]).filter(|node| node.is_machine()).filter_map(
            |machine| {
                let state = machine.children[active_child(machine, &self.words, nodes)?];
                Some((state, self.words[nodes[state as usize].mark_word()] - ACTIVE))
            },
        )
    }
}

impl<H: Host> Tree<H> {
    /// Whether the node is a state: a child of a state machine.
    pub fn is_state(&self, node: u32) -> bool {
        self.parent_of(node).is_some_and(|parent| self.nodes[parent as usize].is_machine())
    }

    /// Every transition in the chart that a state is part of: the state that has it, and its target.
    pub(crate) fn transitions_around(&self, state: u32) -> Vec<(u32, u32)> {
        let top = self.ancestry(state).find(|&node| !self.is_state(node)).unwrap_or(0);
        let machine = (&*self.nodes[top as usize].behavior as &dyn Any).downcast_ref::<StateMachine>();
        let mut open = Vec::from_iter(machine.map(|machine| (top, &machine.states)));
        let mut transitions = Vec::new();
        while let Some((machine, states)) = open.pop() {
            for (&node, state) in self.children_of(machine).iter().zip(states) {
                transitions.extend(state.transitions.iter().map(|transition| (node, transition.path[0])));
                open.push((node, &state.inner));
            }
        }
        transitions
    }
}
