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
use crate::{document::Span, expr::Expr};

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
    /// Linking fills it in.
    node: u32,
    transitions: Vec<Transition>,
    /// If it is a machine, and this is the outermost's copy: its own states.
    inner: Vec<State>,
    /// The `when` of each transition, if nothing else can take the machine out of this state.
    only_guards: Option<Guards>,
    is_final: bool,
    /// Whether a transition waits for it to succeed, and to fail.
    is_awaited: [bool; 2],
    place: Span,
}

/// The first is kept apart, as a state often has no other, and it is then tested with no loop and no pointer to follow.
struct Guards {
    first: Expr,
    others: Box<[Expr]>,
}

impl Guards {
    fn of(transitions: &[Transition]) -> Option<Self> {
        let mut guards = transitions.iter().map(Transition::only_guard);
        let first = guards.next().unwrap_or(Some(Expr::Constant(false.into())))?;
        Some(Self { first, others: guards.collect::<Option<_>>()? })
    }

    /// The place of the first that holds.
    #[inline(always)]
    fn holding<H: Host>(&self, tick: &Tick<H>) -> Option<usize> {
        if self.first.holds(tick) {
            return Some(0);
        }
        self.others.iter().position(|guard| guard.holds(tick)).map(|place| place + 1)
    }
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
            only_guards: None,
            node: 0,
            is_final: is_final.constant() == Some(&true),
            place: params.json().map(|json| json.span_of("id")).unwrap_or_default(),
        }
    }
}

impl<H: Host> Behavior<H> for StateMachine {
    const INFO: NodeInfo = NodeInfo::composite(STATE_MACHINE, HELP).marking_children().letting_sleep();
    type Memory = ();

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
    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        // On most ticks a state is running, and nothing more has to be looked at than its `when`s.
        if let Some(child) = tick.running_child()
            && let State { only_guards: Some(guards), node, transitions, .. } = &self.states[child]
            && !tick.is_debugged
        {
            let node = &tick.tree.nodes[*node as usize];
            if let Some(index) = guards.holding(tick) {
                return self.switch(node, &transitions[index], tick);
            }
            tick.run_child(node, true);
            return Status::Running;
        }
        self.update_in_full(tick)
    }

    #[inline(never)]
    fn exit(&self, _: &mut (), tick: &mut Tick<H>, ending: Ending) {
        // To resume in a final state would only end it again.
        leave(tick.node, if ending == Ending::Halted { REMEMBERED } else { 0 }, tick);
    }
}

impl StateMachine {
    #[inline(never)]
    fn update_in_full<H: Host>(&self, tick: &mut Tick<H>) -> Status {
        let child = self.settle(tick);
        if self.is_nested {
            return self.run_state(child, tick);
        }
        // A state that has no result has only just been entered, as on the machine's first tick.
        let is_tested = tick.result_of(child).is_some();
        let fired = if is_tested { fire_first(&self.states, tick.node, child, tick) } else { None };
        let status = self.run_state(if fired.is_some() { self.settle(tick) } else { child }, tick);
        if tick.is_watched() && (fired.is_some() || !is_tested) {
            note_missed_events(&self.states, tick.node, fired, tick);
        }
        status
    }

    /// Takes a transition of its running child `left`, on a tick that is not debugged.
    #[inline(always)]
    fn switch<'a, H: Host>(
        &self,
        left: &'a Node<H>,
        transition: &Transition,
        tick: &mut Tick<'a, H>,
    ) -> Status {
        let state = &self.states[transition.enters_child];
        if transition.path.len() > 1 || state.is_final {
            return self.fire_and_run(transition, tick);
        }
        // From one child to another, with no machine between them to leave or enter.
        let entered = &tick.tree.nodes[state.node as usize];
        tick.halt_below(left);
        tick.exit_alone(left);
        tick.words[left.mark_word()] = 0;
        tick.words[entered.mark_word()] = ACTIVE + tick.now;
        entered.result.set(tick.words, None);
        tick.run_child(entered, false);
        Status::Running
    }

    #[inline(never)]
    fn fire_and_run<H: Host>(&self, transition: &Transition, tick: &mut Tick<H>) -> Status {
        transition.fire(tick);
        self.run_state(transition.enters_child, tick)
    }

    #[inline(always)]
    fn run_state<H: Host>(&self, child: usize, tick: &mut Tick<H>) -> Status {
        let state = &self.states[child];
        if !state.is_final {
            tick.tick_child(child);
            return Status::Running;
        }
        if let Some(result @ (Status::Success | Status::Failure)) = tick.result_of(child) {
            let id = &tick.tree.labels[tick.node.children[child] as usize].id;
            tick.explain_with(|_| format!("its final state `{id}` has finished, and no transition fired"));
            return result;
        }
        let result = tick.tick_child(child);
        if state.is_awaited[usize::from(result == Status::Failure)] { Status::Running } else { result }
    }

    /// The active child. If there is none, it enters one.
    #[inline]
    fn settle<H: Host>(&self, tick: &mut Tick<H>) -> usize {
        let machine = tick.node;
        if let Some(child) = active_child(machine, tick.words, &tick.tree.nodes) {
            return child;
        }
        let remembered =
            machine.children.iter().position(|&state| self.has_history && tick.mark(state) == REMEMBERED);
        let child = remembered.unwrap_or(self.initial);
        deactivate_all(machine, tick);
        enter(machine.children[child], remembered.map_or(Entry::Initial, |_| Entry::History), tick);
        child
    }
}

/// Tests the active states of `machine`, from the innermost out to its child `child`. Gives the transition that fired.
#[inline]
fn fire_first<'s, H: Host>(
    states: &'s [State],
    machine: &Node<H>,
    child: usize,
    tick: &mut Tick<H>,
) -> Option<&'s Transition> {
    let (state, node) = (&states[child], &tick.tree.nodes[machine.children[child] as usize]);
    if !state.inner.is_empty()
        && let Some(fired) = fire_within(state, node, tick)
    {
        return Some(fired);
    }
    let (_, due) = state
        .transitions
        .iter()
        .enumerate()
        .find(|(index, transition)| transition.is_due(*index, node, tick))?;
    due.fire(tick);
    Some(due)
}

#[inline(never)]
fn fire_within<'s, H: Host>(
    state: &'s State,
    machine: &Node<H>,
    tick: &mut Tick<H>,
) -> Option<&'s Transition> {
    let child = active_child(machine, tick.words, &tick.tree.nodes)
        .filter(|_| machine.result.is_running(tick.words))?;
    fire_first(&state.inner, machine, child, tick)
}

/// An event lasts for one tick, so whoever asks why has to be told of one that no transition got to hear.
#[cold]
fn note_missed_events<H: Host>(
    states: &[State],
    machine: &Node<H>,
    fired: Option<&Transition>,
    tick: &mut Tick<H>,
) {
    let Some(state) = active_child(machine, tick.words, &tick.tree.nodes).map(|child| &states[child]) else {
        return;
    };
    for (index, transition) in state.transitions.iter().enumerate() {
        transition.note_if_missed(index, state.node, fired, tick);
    }
    if !state.inner.is_empty() {
        note_missed_events(&state.inner, &tick.tree.nodes[state.node as usize], fired, tick);
    }
}

#[inline]
fn active_child<H: Host>(machine: &Node<H>, words: &[u64], nodes: &[Node<H>]) -> Option<usize> {
    let is_active = |&state: &u32| words[nodes[state as usize].mark_word()] >= ACTIVE;
    machine.row.first_running(words).or_else(|| machine.children.iter().position(is_active))
}

/// For after an edit, which may have put this running state into another machine.
pub(super) fn take_over<H: Host>(state: u32, tick: &mut Tick<H>) {
    if tick.mark(state) < ACTIVE {
        let nodes = &tick.tree.nodes;
        deactivate_all(&nodes[nodes[state as usize].parent as usize], tick);
        tick.set_mark(state, ACTIVE + tick.now);
    }
}

/// Makes a state active from now, with no result left over from an earlier stay. Its siblings have no marks.
#[inline]
fn enter<H: Host>(state: u32, how: Entry, tick: &mut Tick<H>) {
    tick.set_mark(state, ACTIVE + tick.now);
    tick.tree.nodes[state as usize].result.set(tick.words, None);
    tick.record_of(state, |_| Happening::StateEntered(how));
}

/// Leaves a machine with no active state, and no history.
fn deactivate_all<H: Host>(machine: &Node<H>, tick: &mut Tick<H>) {
    leave(machine, 0, tick);
    for &state in &machine.children {
        tick.set_mark(state, 0);
    }
}

/// Gives the active child of a machine that has stopped this mark.
fn leave<H: Host>(machine: &Node<H>, mark: u64, tick: &mut Tick<H>) {
    for &state in &machine.children {
        if tick.mark(state) >= ACTIVE {
            tick.set_mark(state, mark);
            abandon(&tick.tree.nodes[state as usize], tick);
        }
    }
}

/// For a state that is left while it does not run. A transition may have led to a state inside it, although its
/// `while` kept it from starting.
fn abandon<H: Host>(state: &Node<H>, tick: &mut Tick<H>) {
    if state.is_machine() {
        leave(state, REMEMBERED, tick);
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
                Some((state, self.words[nodes[state as usize].mark_word()].saturating_sub(ACTIVE)))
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
