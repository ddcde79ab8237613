//! Why a node had no turn, or was halted.

use std::rc::Rc;

use super::{Inquiry, keys::Detail, thought::Thought, visit::Visit};
use crate::{debug::Simulation, expr::Value, id::Id, tree::Status};

/// The visit in which a node's fate was settled.
struct Fork<S: Simulation> {
    above: Visit<S>,
    /// Its child that the node is, or is under.
    branch: u32,
    /// Where among the events the node was halted, if it was.
    halt: Option<usize>,
    /// "`x` did not run: ".
    opening: String,
    /// What to call the branch.
    subject: String,
}

impl<S: Simulation> Fork<S> {
    fn of(thought: &Rc<Thought<S>>, node: u32) -> Option<Self> {
        let path: Vec<u32> = thought.tree().ancestry(node).collect();
        let is_above = |visit: &Visit<S>| path[1..].contains(&visit.node());
        let halt = thought.last_halt(node);
        let above = match halt {
            Some(place) => thought.visit_at(place)?.ancestry().find(is_above)?,
            None => {
                let below = |visit: &Visit<S>| visit.children().into_iter().rfind(is_above);
                std::iter::successors(thought.last_visit(0), below).last()?
            }
        };
        let branch = *path.iter().take_while(|&&step| step != above.node()).last()?;
        let what = if halt.is_some() { "was stopped" } else { "did not run" };
        let subject =
            if branch == node { "it".to_owned() } else { format!("its branch `{}`", thought.id(branch)) };
        Some(Self { above, branch, halt, opening: format!("`{}` {what}: ", thought.id(node)), subject })
    }

    fn branch_id(&self) -> &Id {
        self.above.thought.id(self.branch)
    }

    fn end(&self) -> usize {
        self.halt.unwrap_or(self.above.places().end)
    }
}

impl<S: Simulation> Inquiry<'_, S> {
    pub(super) fn passed_over(&mut self, thought: &Rc<Thought<S>>, node: u32) {
        let Some(fork) = Fork::of(thought, node) else {
            self.say(0, format!("`{}` is not running.", thought.id(node)));
            return;
        };
        let above = &fork.above;
        if above.is_overruled() {
            let opening = format!("{}it is inside `{}`, and ", fork.opening, above.id());
            return self.barred(0, above, opening, Detail::Full);
        }
        if thought.tree().is_state(fork.branch) {
            if !fork.halt.is_some_and(|halt| self.left_state(&fork.opening, above, fork.branch, halt)) {
                self.inactive_state(&fork.opening, above, fork.branch);
            }
            return;
        }
        if above.is_planner() {
            return self.unplanned(&fork.opening, above, fork.branch, &fork.subject);
        }
        let last = above.children().into_iter().rfind(|child| child.places().start < fork.end());
        match last.filter(|last| last.node() != fork.branch) {
            None => self.withheld(&fork),
            Some(other) if !above.scores().is_empty() => self.outscored(&fork, &other),
            Some(other) if thought.tree().is_concurrent(above.node()) => self.beside(&fork, &other),
            Some(other) => self.in_turn(&fork, &other),
        }
    }

    fn lead(&mut self, fork: &Fork<S>, visit: &Visit<S>, reason: String) {
        self.say_of(0, visit, format!("{}{reason}.", fork.opening));
    }

    /// Why the sibling that had the turn ran, or ended.
    fn instead(&mut self, other: &Visit<S>) {
        if other.goes_on() {
            self.chosen(1, other);
        } else if other.status() != Status::Running {
            self.finished(1, other, Detail::Full);
        }
    }

    /// The parent gave the turn to no other child.
    fn withheld(&mut self, fork: &Fork<S>) {
        let Fork { above, subject, .. } = fork;
        let (id, kind) = (above.id(), above.kind());
        let reason = match above.reason_before(fork.end()) {
            Some(reason) => format!("it is inside `{id}`, and {reason}"),
            None if fork.halt.is_some() => format!("`{id}` ({kind}) halted {subject}"),
            None => format!("`{id}` ({kind}) did not tick {subject}"),
        };
        self.lead(fork, above, reason);
        self.scores(1, above);
        self.parameters(1, above, |_| true, Detail::Full);
    }

    fn outscored(&mut self, fork: &Fork<S>, other: &Visit<S>) {
        let Fork { above, subject, .. } = fork;
        let score =
            above.scores().into_iter().find(|score| score.node == fork.branch).and_then(|it| it.value);
        if score <= Some(0.0) {
            self.lead(fork, above, format!("{subject} scored {}, which rules it out", Value::from(score)));
            return self.scores(1, above);
        }
        if !other.stuck_ahead_of().contains(&fork.branch) {
            self.lead(fork, other, format!("`{}` chose `{}` by its score", above.id(), other.id()));
            if !other.goes_on() {
                self.scores(1, above);
            }
            return self.instead(other);
        }
        let sticks = format!("`{}` kept its turn by stickiness", other.id());
        match self.failure_against(other, fork.branch_id()) {
            Some(failure) => {
                self.finished(0, &failure, Detail::Full);
                self.say_of(1, other, format!("It was not tried again on this tick, as {sticks}."));
            }
            None => self.lead(fork, other, format!("{sticks}, though {subject} scored no less")),
        }
        self.scores(1, above);
    }

    fn beside(&mut self, fork: &Fork<S>, other: &Visit<S>) {
        let Fork { above, subject, .. } = fork;
        let ending = if fork.halt.is_none() { self.ending_beside(above, fork.branch_id()) } else { None };
        let awaited = above.children().into_iter().rfind(Visit::goes_on);
        match (ending, awaited) {
            (Some(ending), Some(awaited)) => {
                let reason =
                    format!("{subject} has finished, and `{}` waits for `{}`", above.id(), awaited.id());
                self.lead(fork, &awaited, reason);
                self.finished(1, &ending, Detail::Full);
            }
            (Some(ending), None) => {
                self.lead(
                    fork,
                    above,
                    format!("{subject} has finished, and `{}` runs it only once", above.id()),
                );
                self.finished(1, &ending, Detail::Full);
            }
            _ if above.status() != Status::Running && other.status() != Status::Running => {
                self.lead(fork, other, format!("`{}` ended `{}`", other.id(), above.id()));
                self.instead(other);
            }
            _ => self.withheld(fork),
        }
    }

    /// The parent ticks one child at a time.
    fn in_turn(&mut self, fork: &Fork<S>, other: &Visit<S>) {
        let Fork { above, subject, .. } = fork;
        let (id, kind, other_id) = (above.id(), above.kind(), other.id());
        let is_in_order = matches!(kind.trim_start_matches("reactive_"), "sequence" | "selector");
        if is_in_order && other.node() < fork.branch {
            let state = match other.status() {
                Status::Running if kind.ends_with("sequence") || !other.goes_on() => "has not finished",
                Status::Running => "is running",
                Status::Success => "succeeded",
                Status::Failure => "failed",
            };
            self.lead(fork, other, format!("{subject} comes after `{other_id}`, which {state}"));
            return self.instead(other);
        }
        let is_it = |answer: &Visit<S>| answer.id() == fork.branch_id();
        let answer = self.answers_before(other, |answers| answers.iter().any(is_it)).into_iter().rfind(is_it);
        let reason = match kind {
            "sequence" | "selector" => {
                format!(
                    "`{id}` is a {kind} that has gone on to `{other_id}`, and only a reactive_{kind} goes back"
                )
            }
            "switch" => match above.evaluations().next() {
                Some((_, on)) => format!("`{id}` chose `{other_id}`, as {}", self.phrase(&above.thought, on)),
                None => format!("`{id}` chose `{other_id}`"),
            },
            "random_selector" if answer.is_some() => format!("{subject} has failed, so `{id}` drew again"),
            "random_selector" if above.status() == Status::Failure => {
                format!("`{id}` gave {subject} no weight")
            }
            "random_selector" => format!("`{id}` drew `{other_id}` at random, by weight"),
            _ => format!("`{id}` ({kind}) chose `{other_id}`"),
        };
        self.lead(fork, other, reason);
        match answer {
            Some(answer) => self.finished(1, &answer, Detail::Full),
            None => self.instead(other),
        }
    }
}
