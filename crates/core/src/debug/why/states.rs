//! Why a state machine is in one state, and not in another.

use std::rc::Rc;

use super::{Inquiry, keys::Detail, thought::Thought, visit::Visit};
use crate::{
    debug::{Simulation, agent_log::unused_event, words},
    tree::{Entry, Happening, TransitionTest},
};

/// One test of a transition, with its place among the thought's events and the state that has it.
#[derive(Clone, Copy)]
struct Tested<'a> {
    place: usize,
    from: u32,
    test: &'a TransitionTest,
}

impl<S: Simulation> Thought<S> {
    fn tests(&self) -> impl DoubleEndedIterator<Item = Tested<'_>> {
        self.events.iter().enumerate().filter_map(|(place, event)| match &event.what {
            Happening::Transition(test) => Some(Tested { place, from: event.node, test }),
            _ => None,
        })
    }

    /// The machine that tests this state's transitions.
    fn chart_of(&self, state: u32) -> Option<u32> {
        self.tree().ancestry(state).find(|&node| !self.tree().is_state(node))
    }

    /// The last transition to fire before the event at `end`, in the chart that `state` is part of.
    fn firing_before(&self, end: usize, state: u32) -> Option<Tested<'_>> {
        let chart = self.chart_of(state);
        self.tests().rfind(|it| it.place < end && it.test.fired && self.chart_of(it.from) == chart)
    }
}

impl<S: Simulation> Inquiry<'_, S> {
    /// How an active state came to be so, and what keeps it there.
    pub(super) fn active_state(&mut self, depth: usize, thought: &Rc<Thought<S>>, state: u32) {
        let id = thought.id(state);
        let since = thought.agent().task.active_states().find(|&(active, _)| active == state);
        if let Some(then) = since.and_then(|(_, tick)| self.thought(tick)) {
            // A state that has been renamed since is known by its place.
            let is_alike = || {
                then.tree().labels.iter().map(|it| it.type_name).eq(thought
                    .tree()
                    .labels
                    .iter()
                    .map(|it| it.type_name))
            };
            match then.tree().index_of(id).or_else(|| is_alike().then_some(state)) {
                Some(state) => self.entry(depth, &then, state),
                None => {
                    self.say(depth, format!("It became active {}.", self.when(then.tick))).tick =
                        Some(then.tick)
                }
            }
        }
        let entered = thought
            .events
            .iter()
            .rposition(|it| it.node == state && matches!(it.what, Happening::StateEntered(_)));
        for tested in
            thought.tests().filter(|it| it.from == state && !it.test.fired && Some(it.place) > entered)
        {
            let opening = format!("It has not gone on to `{}`", thought.id(tested.test.to));
            self.tested(depth, thought, tested, opening, Detail::Brief);
        }
    }

    /// `then` is the tick on which the state was entered.
    fn entry(&mut self, depth: usize, then: &Rc<Thought<S>>, state: u32) {
        let entry = then.events.iter().enumerate().rev().find_map(|(place, event)| match event.what {
            Happening::StateEntered(how) if event.node == state => Some((place, how)),
            _ => None,
        });
        let Some(((place, how), machine)) = entry.zip(then.tree().parent_of(state)) else { return };
        let (opening, machine) = (format!("It became active {}", self.when(then.tick)), then.id(machine));
        let text = match how {
            Entry::Initial => format!("{opening}, as the state that `{machine}` starts in."),
            Entry::History => format!("{opening}, as `{machine}` has history and was last in it."),
            Entry::Transition => {
                let Some(fired) = then.firing_before(place, state) else { return };
                let (from, to) = (then.id(fired.from), then.id(fired.test.to));
                let opening = format!("{opening}, by the transition from `{from}` to `{to}`");
                // The states that one transition entered share one cause.
                if self.is_news(&opening) {
                    self.tested(depth, then, fired, opening, Detail::Full);
                    let is_same = |it: Tested| {
                        it.test.fired && (it.from, it.test.index) == (fired.from, fired.test.index)
                    };
                    if self.thought(then.tick - 1).is_some_and(|before| before.tests().any(is_same)) {
                        let text =
                            format!("It fired on the tick before too, so `{to}` keeps starting afresh.");
                        self.say(depth + 1, text).tick = Some(then.tick - 1);
                    }
                }
                return;
            }
        };
        self.say(depth, text).tick = Some(then.tick);
    }

    /// Ends `opening` with why a transition fired, or did not.
    fn tested(
        &mut self,
        depth: usize,
        thought: &Rc<Thought<S>>,
        tested: Tested,
        opening: String,
        detail: Detail,
    ) {
        let Tested { place, from, test } = tested;
        let mut clauses = test.clauses.clone();
        clauses.extend(test.when.as_ref().map(|when| self.phrase(thought, when)));
        let reason =
            if clauses.is_empty() { "it has no condition".to_owned() } else { words::listed(&clauses) };
        let line = self.say(depth, format!("{opening}: {reason}."));
        line.node = Some(thought.id(from).clone());
        line.tick = Some(thought.tick);
        if let Some(when) = &test.when {
            self.causes(depth + 1, thought, (place, when), detail);
        }
        let last_heard = self.log.steps.last_by(&unused_event(thought.id(from), test.index), thought.tick);
        if let Some(then) =
            last_heard.filter(|_| !test.has_event && !test.fired).and_then(|tick| self.thought(tick))
            && let Some(unused) = then.tests().rfind(|it| {
                then.id(it.from) == thought.id(from) && it.test.index == test.index && it.test.has_event
            })
        {
            let opening = format!("Nor did it fire when its event last came, {}", self.when(then.tick));
            self.tested(depth + 1, &then, unused, opening, detail);
        }
        if test.awaited_result
            && let Some(ending) =
                self.thought(thought.tick - 1).and_then(|then| then.last_visit_of(thought.id(from)))
        {
            self.finished(depth + 1, &ending, Detail::Brief);
        }
    }

    /// Why a transition halted what ran in `state`, at the event `halt`. False if none did.
    pub(super) fn left_state(&mut self, opening: &str, machine: &Visit<S>, state: u32, halt: usize) -> bool {
        let thought = &machine.thought;
        let Some(fired) = thought.firing_before(halt, state) else { return false };
        let (from, to) = (thought.id(fired.from), thought.id(fired.test.to));
        self.tested(
            0,
            thought,
            fired,
            format!("{opening}the transition from `{from}` to `{to}` fired"),
            Detail::Full,
        );
        true
    }

    /// Why `machine` is not in its child `state`.
    pub(super) fn inactive_state(&mut self, opening: &str, machine: &Visit<S>, state: u32) {
        let thought = &machine.thought;
        let (tree, id) = (thought.tree(), thought.id(state));
        let Some(active) = machine.children().pop() else {
            self.say_of(0, machine, format!("{opening}`{}` has ended in a final state.", machine.id()));
            return;
        };
        self.say_of(0, &active, format!("{opening}`{}` is in the state `{}`.", machine.id(), active.id()));
        let is_inside = |node: u32| tree.ancestry(node).any(|above| above == state);
        let mut sources: Vec<_> = tree.transitions_around(state);
        sources.retain(|&(from, to)| is_inside(to) && !is_inside(from));
        let has_way_in = !sources.is_empty();
        for tested in
            thought.tests().filter(|it| is_inside(it.test.to) && !is_inside(it.from) && !it.test.fired)
        {
            sources.retain(|&(from, _)| from != tested.from);
            let opening = format!(
                "The transition from `{}` to `{}` did not fire",
                thought.id(tested.from),
                thought.id(tested.test.to)
            );
            self.tested(1, thought, tested, opening, Detail::Full);
        }
        if let Some(fired) = thought.firing_before(active.places().start, state) {
            let (from, to) = (thought.id(fired.from), thought.id(fired.test.to));
            self.tested(
                1,
                thought,
                fired,
                format!("On this tick the transition from `{from}` to `{to}` fired"),
                Detail::Full,
            );
        }
        sources.dedup_by_key(|&mut (from, _)| from);
        let names: Vec<_> = sources.iter().map(|&(from, _)| format!("`{}`", thought.id(from))).collect();
        if !names.is_empty() {
            self.say(
                1,
                format!(
                    "`{id}` can be reached from {}, but no such transition was tested on this tick.",
                    words::listed(&names)
                ),
            );
        } else if !has_way_in {
            self.say(1, format!("No transition from another state leads to `{id}`."));
        }
    }
}
