//! What an agent is doing, and why a node runs.

use std::rc::Rc;

use super::{Inquiry, keys::Detail, thought::Thought, visit::Visit};
use crate::{
    debug::{Simulation, words},
    expr::Value,
    tree::{Happening, Status, Subject},
};

impl<S: Simulation> Inquiry<'_, S> {
    pub(super) fn doing(&mut self, thought: &Rc<Thought<S>>) {
        let (agent, tree) = (self.agent, thought.tree());
        let running: Vec<u32> = thought.agent().task.running_nodes().collect();
        let Some(&last) = running.last() else {
            let text = format!(
                "{agent} is in no node: its tree finished on this tick, and starts again on the next."
            );
            self.say(0, text);
            if let Some(root) = thought.last_visit(0) {
                self.finished(1, &root, Detail::Full);
                self.let_in(1, root);
            }
            return;
        };
        let is_deepest = |node: &&u32| !tree.children_of(**node).iter().any(|child| running.contains(child));
        let described = |&node: &u32| match thought.type_of(node) {
            kind if thought.id(node).rsplit('/').next() == Some(kind) => format!("`{}`", thought.id(node)),
            kind => format!("`{}` ({kind})", thought.id(node)),
        };
        let leaves: Vec<_> = running.iter().filter(is_deepest).map(described).collect();
        self.say(0, format!("{agent} is in {}.", words::listed(&leaves))).node =
            Some(thought.id(last).clone());
        for visit in running.iter().filter(is_deepest).filter_map(|&node| thought.last_visit(node)) {
            self.own_account(&visit);
        }
        for visit in running.iter().filter_map(|&node| thought.last_visit(node)) {
            self.chosen(1, &visit);
        }
        for visit in running.iter().filter(is_deepest).filter_map(|&node| thought.last_visit(node)) {
            self.within(1, &visit);
        }
    }

    /// What a running state machine or planner is at.
    fn within(&mut self, depth: usize, visit: &Visit<S>) {
        let last = visit.children().pop();
        if let Some(state) = last.as_ref().filter(|last| visit.thought.tree().is_state(last.node())) {
            self.say_of(depth, state, format!("`{}` is in the state `{}`.", visit.id(), state.id()));
            self.active_state(depth + 1, &visit.thought, state.node());
        } else if visit.is_planner() {
            self.planning(depth, visit);
        } else {
            return;
        }
        if let Some(last) = last.filter(|last| last.status() != Status::Running) {
            self.finished(depth, &last, Detail::Full);
        }
    }

    /// What a running node says of how it is getting on.
    fn own_account(&mut self, visit: &Visit<S>) {
        if let Some(reason) = visit.reason() {
            self.say_of(1, visit, format!("In `{}`, {reason}.", visit.id()));
        }
    }

    /// The conditions that held on the way down to the node with which the tree finished.
    fn let_in(&mut self, depth: usize, root: Visit<S>) {
        for visit in std::iter::successors(Some(root), |visit| visit.children().pop()) {
            if let Some(guard) = visit.guard().filter(|_| !visit.is_overruled()) {
                let text = format!(
                    "`{}` had its turn because {}.",
                    visit.id(),
                    self.phrase(&visit.thought, guard.1)
                );
                self.say_of(depth, &visit, text);
                self.causes(depth + 1, &visit.thought, guard, Detail::Full);
            }
        }
    }

    pub(super) fn about_node(&mut self, thought: &Rc<Thought<S>>, name: &str) {
        let tree = thought.tree();
        // Of several uses of one subtree, the one that came nearest to running.
        let is_reached = |node: u32| thought.last_visit(node).is_some_and(|visit| !visit.is_overruled());
        let nearness = |&node: &u32| {
            (!thought.is_running(node), tree.ancestry(node).take_while(|&node| !is_reached(node)).count())
        };
        let Some(node) = tree.nodes_named(name).into_iter().min_by_key(nearness) else {
            let text =
                format!("`{name}` was added on this tick, after {} had thought. Go on one tick.", self.agent);
            self.say(0, text);
            return;
        };
        let id = thought.id(node);
        if thought.is_running(node) {
            self.say(0, format!("`{id}` is running.")).node = Some(id.clone());
            let path: Vec<_> = tree.ancestry(node).filter_map(|node| thought.last_visit(node)).collect();
            if let Some(visit) = thought.last_visit(node) {
                self.own_account(&visit);
            }
            for visit in path.iter().rev() {
                self.chosen(1, visit);
            }
            if let Some(visit) = thought.last_visit(node) {
                self.within(1, &visit);
            }
            return;
        }
        match thought.last_visit(node).filter(|visit| visit.status() != Status::Running) {
            Some(visit) => {
                self.finished(0, &visit, Detail::Full);
                self.active_state(1, thought, node);
            }
            None => self.passed_over(thought, node),
        }
        self.last_run(thought, id);
    }

    /// When a node that is not running last did.
    fn last_run(&mut self, thought: &Thought<S>, id: &str) {
        let tried = self.log.starts.last_by(id, thought.tick);
        let Some(last) = self.log.runs.last_by(id, thought.tick) else {
            let text = match (tried, self.recording.start()) {
                (Some(_), 0) => "Whenever it was tried, it failed at once.".to_owned(),
                (Some(_), start) => format!("Whenever it was tried since tick {start}, it failed at once."),
                (None, 0) => "It has not run so far.".to_owned(),
                (None, start) if self.recording.is_excerpt() => format!("It has not run since tick {start}."),
                (None, start) => format!("It has not run since tick {start}, where the recording starts."),
            };
            self.say(1, text);
            return;
        };
        if last < thought.tick {
            let next = self.thought(last + 1).and_then(|then| then.last_visit_of(id));
            let has_failed_since = tried > Some(last) || next.is_some_and(|visit| !visit.is_overruled());
            let ran = if has_failed_since { "last ran without failing" } else { "last ran" };
            self.say(1, format!("It {ran} {}.", self.when(last))).tick = Some(last);
        }
    }

    /// Why a running node has its turn. It says nothing of a node that only passes the tick on.
    pub(super) fn chosen(&mut self, depth: usize, visit: &Visit<S>) {
        let (thought, id) = (&visit.thought, visit.id());
        let tree = thought.tree();
        let parent = visit.parent().filter(|parent| {
            tree.children_of(parent.node()).len() > 1 || tree.is_state(visit.node()) || parent.is_planner()
        });
        let is_deepest = !tree.children_of(visit.node()).iter().any(|&child| thought.is_running(child));
        let guard = visit.guard();
        if parent.is_none() && !is_deepest && guard.is_none() {
            return;
        }
        let began = self.beginning(visit);
        let mut text = match &began {
            Some(began) => format!("`{id}` started {}", self.when(began.tick())),
            None => format!("`{id}` was already running"),
        };
        let displaced = began.as_ref().and_then(displaced_by);
        text.extend(displaced.map(|rival| format!(", in place of `{rival}`")));
        text.extend(guard.map(|(_, test)| format!(", and goes on because {}", self.phrase(thought, test))));
        let first_line = self.lines.len();
        self.say_of(depth, visit, text + ".").tick = began.as_ref().map(Visit::tick);
        if let Some(guard) = guard {
            self.causes(depth + 1, thought, guard, Detail::Full);
        }
        if tree.is_state(visit.node()) {
            self.active_state(depth + 1, thought, visit.node());
        } else if let Some(planner) = parent.as_ref().filter(|parent| parent.is_planner()) {
            self.planning(depth + 1, planner);
        } else if let Some(parent) = parent.filter(|parent| !tree.is_concurrent(parent.node())) {
            self.scores(depth + 1, &parent);
            for rival in self.rivals_before(&parent, visit) {
                self.finished(depth + 1, &rival, Detail::Brief);
            }
        }
        if is_deepest {
            self.parameters(depth + 1, visit, |_| true, Detail::Brief);
        }
        // That it started with its parent, for no reason of its own, is no news.
        let is_bare =
            guard.is_none() && !is_deepest && displaced.is_none() && self.lines.len() == first_line + 1;
        let is_with_parent =
            began.as_ref().is_none_or(|began| began.parent().is_some_and(|it| it.has_started()));
        if is_bare && first_line > 1 && is_with_parent {
            self.lines.pop();
        }
    }

    /// The answers of siblings that left the turn to this one.
    fn rivals_before(&mut self, parent: &Visit<S>, visit: &Visit<S>) -> Vec<Visit<S>> {
        if parent.scores().is_empty() {
            // Every failure made way for it, but of the steps of a sequence only the last ones did.
            return self
                .answers_before(visit, |answers| answers.iter().any(|it| it.status() == Status::Success));
        }
        let mut rivals = visit.earlier_siblings();
        for rival in visit.stuck_ahead_of() {
            rivals.extend(self.failure_against(visit, visit.thought.id(rival)));
        }
        rivals
    }

    /// The parameters that a node took from keys, of those whose values are `wanted`.
    pub(super) fn parameters(
        &mut self,
        depth: usize,
        visit: &Visit<S>,
        wanted: fn(&Value) -> bool,
        detail: Detail,
    ) {
        let thought = &visit.thought;
        for (key, value) in visit.shared_reads().filter(|(_, value)| wanted(value)) {
            if self.say_once(depth, format!("It read `{key}` as {value}."), Some(thought.tick)) {
                self.shared(depth + 1, thought, key, value, detail);
            }
        }
        for evaluated in visit.evaluations() {
            let Subject::Parameter { name, value } = &evaluated.1.subject else { continue };
            let phrase = self.phrase(thought, evaluated.1);
            if *name != "score" && wanted(value) && self.told.insert(format!("{} {phrase}", visit.id())) {
                self.say_of(depth, visit, words::capitalised(&phrase) + ".");
                self.causes(depth + 1, thought, evaluated, detail);
            }
        }
    }
}

/// The sibling that was halted to make way for a node that started on this visit.
fn displaced_by<S: Simulation>(began: &Visit<S>) -> Option<&crate::id::Id> {
    let thought = &began.thought;
    let siblings = thought.tree().children_of(began.parent()?.node());
    let mut halts = thought.events[began.places()].iter().filter(|event| event.what == Happening::Halted);
    let halt = halts.find(|event| event.node != began.node() && siblings.contains(&event.node))?;
    Some(thought.id(halt.node))
}
