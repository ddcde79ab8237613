//! How a parent rated its children.

use super::{Inquiry, keys::Detail, phrase::reads, thought::Evaluated, visit::Visit};
use crate::{
    debug::Simulation,
    expr::Value,
    tree::{Considered, Happening, Status, Subject},
};

pub(super) struct Score {
    pub node: u32,
    pub value: Option<f64>,
    /// Among the thought's events.
    place: usize,
}

impl<S: Simulation> Visit<S> {
    /// The last that it gave each child before the event at `end`, in the children's order.
    pub fn scores_before(&self, end: usize) -> Vec<Score> {
        let mut scores = std::collections::BTreeMap::new();
        for (place, event) in self.events().take_while(|(place, _)| *place < end) {
            if let Happening::Scored(value) = event.what {
                scores.insert(event.node, Score { node: event.node, value, place });
            }
        }
        scores.into_values().collect()
    }

    pub fn scores(&self) -> Vec<Score> {
        self.scores_before(self.places().end)
    }

    /// The siblings that its parent rated above it when it had this turn. `None` if its parent rates none.
    fn betters(&self) -> Option<Vec<u32>> {
        let scores = self.parent()?.scores_before(self.places().start);
        let own = scores.iter().find(|score| score.node == self.node())?;
        // The earlier wins a tie.
        let is_better =
            |rival: &&Score| rival.value > own.value || (rival.value == own.value && rival.node < own.node);
        Some(scores.iter().filter(is_better).map(|rival| rival.node).collect())
    }

    /// Whether it failed with a child untried, because of that child's score.
    pub fn has_ruled_out(&self) -> bool {
        self.status() == Status::Failure && self.scores().len() > self.children().len()
    }

    pub fn scored_best(&self) -> bool {
        self.betters().is_some_and(|betters| betters.is_empty())
    }

    /// The siblings that were rated above it, and that it went ahead of because it was running.
    pub fn stuck_ahead_of(&self) -> Vec<u32> {
        let tried = self.earlier_siblings();
        let mut betters = self.betters().unwrap_or_default();
        betters.retain(|&rival| tried.iter().all(|visit| visit.node() != rival));
        betters
    }

    /// The evaluation that gave a score, unless that is a constant.
    fn scoring(&self, score: &Score) -> Option<Evaluated<'_>> {
        let evaluated = self.evaluations().find(|(place, _)| place + 1 == score.place)?;
        matches!(evaluated.1.subject, Subject::Parameter { name: "score", .. }).then_some(evaluated)
    }
}

impl<S: Simulation> Inquiry<'_, S> {
    pub(super) fn scores(&mut self, depth: usize, parent: &Visit<S>) {
        let thought = &parent.thought;
        let tried = parent.children();
        for score in parent.scores() {
            let scoring = parent.scoring(&score);
            let mut text = format!("`{}` scored {}", thought.id(score.node), Value::from(score.value));
            let parts = thought.events.get(score.place + 1).and_then(|event| match &event.what {
                Happening::Considered(parts) => Some(parts),
                _ => None,
            });
            if let Some(parts) = parts {
                text += &format!(", from a weight of {}", Value::from(parts.weight));
            }
            if let Some((_, evaluation)) = scoring {
                if !evaluation.reads.is_empty() {
                    text += &format!(" ({})", reads(thought, evaluation));
                }
                text.extend(self.nulls(thought, evaluation).map(|nulls| format!(", as {nulls}")));
            }
            text += match tried.iter().find(|visit| visit.node() == score.node) {
                Some(visit) if !visit.stuck_ahead_of().is_empty() => {
                    ", and kept its turn by stickiness, as it was already running."
                }
                None if score.value <= Some(0.0) => ", which rules it out.",
                _ => ".",
            };
            self.say_of(depth, parent, text).node = Some(thought.id(score.node).clone());
            if let Some(evaluated) = scoring {
                let detail = if score.value.is_none() { Detail::Full } else { Detail::Brief };
                self.causes(depth + 1, thought, evaluated, detail);
            }
            if let Some(parts) = parts {
                self.considerations(depth + 1, parent, &score, &parts.considerations);
            }
        }
    }

    fn considerations(&mut self, depth: usize, parent: &Visit<S>, score: &Score, parts: &[Considered]) {
        let thought = &parent.thought;
        let lowest =
            parts.iter().filter(|part| part.output < 1.0).min_by(|a, b| a.output.total_cmp(&b.output));
        for part in parts {
            let is_lowest = lowest.is_some_and(|lowest| std::ptr::eq(lowest, part));
            let verb = if is_lowest { "holds it down most, at" } else { "gives" };
            let input = part.evaluation.as_ref().map(|evaluation| self.phrase(thought, evaluation));
            let input = input.unwrap_or_else(|| format!("its input was {}", Value::from(part.input)));
            let text = format!("`{}` {verb} {}: {input}.", part.name, Value::from(part.output));
            self.say_of(depth, parent, text).node = Some(thought.id(score.node).clone());
            if let Some(evaluation) = part.evaluation.as_ref().filter(|_| is_lowest) {
                self.causes(depth + 1, thought, (score.place, evaluation), Detail::Brief);
            }
        }
    }
}
