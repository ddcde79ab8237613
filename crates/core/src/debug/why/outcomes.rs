//! Why a node succeeded or failed.

use super::{DEEPEST, Inquiry, keys::Detail, visit::Visit};
use crate::{
    debug::{Observer, Simulation, words},
    expr::Value,
    id::Id,
    tree::{Happening, Host, Mentioned, Status, Subject, entities_of},
};

impl<S: Simulation> Inquiry<'_, S> {
    pub(super) fn finished(&mut self, depth: usize, visit: &Visit<S>, detail: Detail) {
        let (id, status) = (visit.id(), visit.status());
        let when = self.if_earlier(visit.tick());
        let was_best = status == Status::Failure && visit.scored_best();
        if visit.is_overruled() {
            let best = if was_best { " scored best, but" } else { "" };
            let what = if visit.has(&Happening::Halted) { "was stopped" } else { "did not run" };
            return self.barred(depth, visit, format!("`{id}`{best} {what}{when}: "), detail);
        }
        // Down to the node that has a reason of its own, or to where several children share the blame.
        let mut source = visit.clone();
        let culprits = loop {
            let culprits = self.culprits(&source);
            match &culprits[..] {
                [only] if only.status() == status && !only.is_overruled() && !source.has_ruled_out() => {
                    source = only.clone()
                }
                _ => break culprits,
            }
        };
        let best = if was_best { " scored best, and" } else { "" };
        let verb = if status == Status::Success { "succeeded" } else { "failed" };
        let place = if source.id() == id { String::new() } else { format!(" at `{}`", source.id()) };
        let decided = |&(_, holds): &(_, bool)| culprits.is_empty() && holds == (status == Status::Success);
        let test = source.test().filter(decided).map(|(evaluated, _)| evaluated);
        let reason = test.map(|(_, evaluation)| self.phrase(&source.thought, evaluation));
        let reason =
            reason.as_deref().or(source.reason()).map_or(String::new(), |reason| format!(": {reason}"));
        self.say_of(depth, &source, format!("`{id}`{best} {verb}{place}{when}{reason}."));
        match test {
            _ if depth >= DEEPEST => {}
            Some(evaluated) => self.causes(depth + 1, &source.thought, evaluated, detail),
            None if status == Status::Success && detail == Detail::Brief => {}
            None if culprits.is_empty() => self.own_doing(depth + 1, &source, detail),
            None => {
                for culprit in &culprits {
                    self.finished(depth + 1, culprit, detail);
                }
                if source.has_ruled_out() {
                    self.scores(depth + 1, &source);
                }
            }
        }
    }

    /// What a node went by that ended with no child to thank or blame.
    fn own_doing(&mut self, depth: usize, visit: &Visit<S>, detail: Detail) {
        if visit.status() == Status::Failure {
            self.unknown_targets(depth, visit);
        }
        self.scores(depth, visit);
        self.choice(depth, visit);
        self.planning(depth, visit);
        match detail {
            Detail::Full => self.parameters(depth, visit, |_| true, detail),
            Detail::Brief => self.parameters(depth, visit, |value| *value == Value::Null, detail),
        }
    }

    /// The entities that a leaf was given, and whose places it does not know.
    fn unknown_targets(&mut self, depth: usize, visit: &Visit<S>) {
        let thought = &visit.thought;
        let constants = thought.tree().mentions.iter();
        let constants =
            constants.filter(|mention| mention.node == visit.node() && mention.what == Mentioned::Entity);
        let mut entities: Vec<&Id> = constants.filter_map(|mention| mention.name.as_ref()).collect();
        for (_, evaluation) in visit.evaluations() {
            if let Subject::Parameter { name, value } = &evaluation.subject
                && *name != "signal"
            {
                entities.extend(entities_of(value));
            }
        }
        let agent = thought.agent();
        for entity in entities {
            if agent.host.locate(agent.world, entity).is_none() {
                let text = words::capitalised(&S::Observer::why_unplaced(self, thought, entity)) + ".";
                if self.say_once(depth, text, Some(thought.tick)) {
                    S::Observer::explain_hidden(self, depth + 1, thought, entity);
                }
            }
        }
    }

    /// Ends `opening` with why a node's `while`, or a debugger, kept it out.
    pub(super) fn barred(&mut self, depth: usize, visit: &Visit<S>, opening: String, detail: Detail) {
        let Some(guard) = visit.guard() else {
            self.say_of(depth, visit, format!("{opening}its result is forced."));
            return;
        };
        self.say_of(depth, visit, format!("{opening}{}.", self.phrase(&visit.thought, guard.1)));
        self.causes(depth + 1, &visit.thought, guard, detail);
    }

    /// The children whose results made a finished node's.
    fn culprits(&mut self, visit: &Visit<S>) -> Vec<Visit<S>> {
        let Some(last) = visit.children().pop().filter(|last| last.status() != Status::Running) else {
            return Vec::new();
        };
        // It ends by its goals, whatever its last action gave.
        if visit.is_planner() {
            return Vec::new();
        }
        if visit.kind() == "finally" {
            // What cleans up has no say in the result.
            let work = visit.thought.id(visit.thought.tree().children_of(visit.node())[0]);
            let now = visit.children().into_iter().find(|child| child.id() == work);
            return now.or_else(|| self.ending_beside(visit, work)).into_iter().collect();
        }
        let has_tried_all = visit.kind().ends_with("selector") && visit.status() == Status::Failure;
        let mut culprits = match has_tried_all {
            true if visit.scores().is_empty() => self.answers_before(&last, |_| false),
            true => last.earlier_siblings(),
            false => Vec::new(),
        };
        culprits.push(last);
        culprits
    }
}
