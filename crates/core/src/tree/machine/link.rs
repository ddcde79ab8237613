//! Joins a compiled machine and those nested in it into one chart, and reports the names that lead nowhere.

use std::{any::Any, collections::BTreeMap};

use super::{Guards, State, StateMachine, StateName, Transition};
use crate::{
    document::{Report, Span, did_you_mean, quoted},
    tree::{Host, NodeLabel, compiled::Node},
};

/// If `top` is a machine, whose children have been compiled, makes it the outermost of a chart.
pub fn link<H: Host>(nodes: &mut [Node<H>], labels: &[NodeLabel], top: u32, report: &mut Report) {
    let mut chart = Chart { top, labels, by_id: BTreeMap::new(), facts: BTreeMap::new(), is_sound: true };
    if !nodes[top as usize].is_machine() || !chart.survey(nodes, top) {
        return;
    }
    let states = chart.gather(nodes, top, report);
    if let Some(machine) = machine_at(nodes, top) {
        machine.states = states;
    }
    if chart.is_sound {
        chart.report_unreachable(nodes, report);
    }
}

struct Chart<'a> {
    top: u32,
    labels: &'a [NodeLabel],
    /// Every state, by its id in its file.
    by_id: BTreeMap<&'a str, u32>,
    /// By node, the outermost machine's included.
    facts: BTreeMap<u32, Facts>,
    /// Whether every name was found.
    is_sound: bool,
}

/// What decides whether a state can be reached.
#[derive(Default)]
struct Facts {
    place: Span,
    targets: Vec<u32>,
    /// For a machine.
    initial: Option<u32>,
    /// Whether it is a machine that can end while it stays the active state, and so start again.
    can_restart: bool,
}

fn machine_at<H: Host>(nodes: &mut [Node<H>], node: u32) -> Option<&mut StateMachine> {
    (&mut *nodes[node as usize].behavior as &mut dyn Any).downcast_mut()
}

impl<'a> Chart<'a> {
    fn id_of(&self, node: u32) -> &'a str {
        let id = &self.labels[node as usize].id;
        id.rsplit('/').next().unwrap_or(id)
    }

    /// Lists the states. False if one did not compile, which has been reported.
    fn survey<H: Host>(&mut self, nodes: &mut [Node<H>], node: u32) -> bool {
        let children = nodes[node as usize].children.clone();
        let Some(machine) = machine_at(nodes, node) else { return true };
        machine.states.len() == children.len()
            && !children.is_empty()
            && children.iter().all(|&child| {
                self.by_id.insert(self.id_of(child), child);
                self.survey(nodes, child)
            })
    }

    /// The states of a machine with their transitions, which it gives up, and those of all nested in it.
    fn gather<H: Host>(&mut self, nodes: &mut [Node<H>], node: u32, report: &mut Report) -> Vec<State> {
        let (children, is_guarded) =
            (nodes[node as usize].children.clone(), nodes[node as usize].guard.is_some());
        let Some(machine) = machine_at(nodes, node) else { return Vec::new() };
        machine.is_nested = node != self.top;
        if let Some(name) = machine.initial_name.take() {
            machine.initial = self.initial(&name, &children, report).unwrap_or(0);
        }
        let facts = self.facts.entry(node).or_default();
        facts.initial = Some(children[machine.initial]);
        facts.can_restart = is_guarded || machine.states.iter().any(|state| state.is_final);
        let give_up = |state: &mut State| State {
            transitions: std::mem::take(&mut state.transitions),
            inner: Vec::new(),
            only_guards: None,
            ..*state
        };
        let mut states: Vec<_> = machine.states.iter_mut().map(give_up).collect();
        for (state, &child) in states.iter_mut().zip(&children) {
            state.node = child;
            self.route(state, child, nodes, report);
            state.inner = self.gather(nodes, child, report);
            if !state.inner.is_empty()
                && !self.facts[&child].can_restart
                && state.transitions.iter().any(Transition::has_on)
            {
                let message = "this machine never finishes, so its \"on\" transition never fires";
                report.warning(state.place, message, "give one of its states \"final\": true");
            }
            if state.inner.is_empty() && !state.is_final {
                state.only_guards = Guards::of(&state.transitions);
            }
        }
        states
    }

    fn initial(&mut self, name: &StateName, children: &[u32], report: &mut Report) -> Option<usize> {
        let found = children.iter().position(|&child| self.id_of(child) == name.id);
        if found.is_none() {
            self.is_sound = false;
            let remedy = if self.by_id.contains_key(name.id.as_str()) {
                "name one of its own children: a nested machine has an \"initial\" of its own".to_owned()
            } else {
                did_you_mean(&name.id, children.iter().map(|&child| self.id_of(child)))
            };
            report.error(name.place, format!("this machine has no child {}", quoted(&name.id)), remedy);
        }
        found
    }

    /// Works out what each transition of a state leaves and enters.
    fn route<H: Host>(&mut self, state: &mut State, source: u32, nodes: &[Node<H>], report: &mut Report) {
        let mut targets = Vec::new();
        let mut is_shadowed = false;
        for transition in &mut state.transitions {
            let target = transition
                .target_name
                .take()
                .and_then(|name| Some((self.target(&name, report)?, name.place)));
            let Some((target, place)) = target else {
                self.is_sound = false;
                continue;
            };
            if is_shadowed {
                let remedy = "give that one an \"event\", \"when\", \"after\" or \"on\", or move it last";
                report.warning(place, "this transition never fires: one before it has no condition", remedy);
            }
            is_shadowed |= transition.is_unconditional();
            targets.push(target);
            // The machine that stays is the nearest that has both inside it.
            let parent = |node: u32| &nodes[nodes[node as usize].parent as usize];
            let mut leaves = source;
            while !(parent(leaves).index + 1..parent(leaves).end).contains(&target) {
                leaves = parent(leaves).index;
            }
            let outwards = std::iter::successors(Some(target), |&node| Some(parent(node).index));
            transition.path = outwards.take_while(|&node| node != parent(leaves).index).collect();
            transition.leaves = leaves;
            transition.enters_child = parent(leaves).children.partition_point(|&child| child <= target) - 1;
        }
        self.facts.insert(source, Facts { place: state.place, targets, ..Facts::default() });
    }

    fn target(&self, name: &StateName, report: &mut Report) -> Option<u32> {
        let found = self.by_id.get(name.id.as_str()).copied();
        if found.is_none() {
            let remedy = if name.id == self.id_of(self.top) {
                "name one of its states: that is the machine itself".to_owned()
            } else {
                did_you_mean(&name.id, self.by_id.keys().copied())
            };
            report.error(name.place, format!("this machine has no state {}", quoted(&name.id)), remedy);
        }
        found
    }

    fn report_unreachable<H: Host>(&self, nodes: &[Node<H>], report: &mut Report) {
        // For each that is reached: whether it has been entered with no deeper target.
        let mut reached = BTreeMap::new();
        let mut open = vec![(self.top, true)];
        while let Some((node, is_target)) = open.pop() {
            let facts = &self.facts[&node];
            let is_target = is_target || facts.can_restart;
            if reached.get(&node) >= Some(&is_target) {
                continue;
            }
            reached.insert(node, is_target);
            open.extend(
                facts.initial.filter(|_| is_target).iter().chain(&facts.targets).map(|&next| (next, true)),
            );
            open.extend((node != self.top).then(|| (nodes[node as usize].parent, false)));
        }
        for (&node, facts) in &self.facts {
            if !reached.contains_key(&node) && reached.contains_key(&nodes[node as usize].parent) {
                let id = quoted(self.id_of(node));
                let remedy = format!("give a state that can be reached a transition with \"to\": {id}");
                report.warning(facts.place, format!("the state {id} can never be reached"), remedy);
            }
        }
    }
}
