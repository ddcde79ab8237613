//! Finds the earlier visits that led up to one.

use super::{Inquiry, visit::Visit};
use crate::{debug::Simulation, tree::Status};

/// Each step back runs a tick again.
const MOST_STEPS: usize = 64;

impl<S: Simulation> Inquiry<'_, S> {
    /// The visit on which this run of the node started. `None` if that is not recorded, or an edit started it.
    pub(super) fn beginning(&mut self, visit: &Visit<S>) -> Option<Visit<S>> {
        if visit.has_started() {
            return Some(visit.clone());
        }
        let before = visit.tick() - 1;
        let start = self.log.starts.last_by(visit.id(), before)?;
        self.log.runs.latest(visit.id(), before).filter(|&[first, last]| first <= start && last == before)?;
        // Only the last visit of a tick can carry on into the next.
        self.thought(start)?.last_visit_of(visit.id()).filter(|then| then.has_started() && then.goes_on())
    }

    /// What its siblings answered in this run of a parent that resumes, oldest first, back until `is_enough`.
    pub(super) fn answers_before(
        &mut self,
        visit: &Visit<S>,
        is_enough: impl Fn(&[Visit<S>]) -> bool,
    ) -> Vec<Visit<S>> {
        let mut answers = visit.earlier_siblings();
        let mut current = visit.clone();
        for _ in 0..MOST_STEPS {
            let Some(parent) = current.parent().filter(|parent| !parent.has_started()) else { break };
            let Some(resumed) = parent.children().into_iter().next() else { break };
            if resumed.has_started() || is_enough(&answers) {
                break;
            }
            let Some(began) = self.beginning(&resumed) else { break };
            answers.splice(0..0, began.earlier_siblings());
            current = began;
        }
        answers
    }

    /// How a child that has no visit here ended in this run of a parent whose children run side by side.
    pub(super) fn ending_beside(&mut self, parent: &Visit<S>, child: &str) -> Option<Visit<S>> {
        if parent.has_started() {
            return None;
        }
        let start = self.beginning(parent).map(|began| began.tick());
        let ran = self.log.runs.last_by(child, parent.tick() - 1);
        let ticks = [ran.map(|tick| tick + 1), ran, start];
        for tick in ticks.into_iter().flatten().filter(|&tick| Some(tick) >= start && tick < parent.tick()) {
            let Some(then) = self.thought(tick).and_then(|then| then.last_visit_of(parent.id())) else {
                continue;
            };
            let has_ended =
                |visit: &Visit<S>| visit.id().as_str() == child && visit.status() != Status::Running;
            if let Some(ending) = then.children().into_iter().find(has_ended) {
                return Some(ending);
            }
        }
        None
    }

    /// The last failure of a rival since `holder` took the turn, or on the tick that it did.
    pub(super) fn failure_against(&mut self, holder: &Visit<S>, rival: &str) -> Option<Visit<S>> {
        let began = self.beginning(holder)?;
        let since = self.log.starts.last_by(rival, holder.tick() - 1).filter(|&tick| tick > began.tick());
        let then = match since {
            Some(tick) => self.thought(tick)?.last_visit_of(holder.id())?,
            None => began,
        };
        then.earlier_siblings().into_iter().find(|sibling| sibling.id().as_str() == rival)
    }
}
