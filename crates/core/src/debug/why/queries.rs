//! Why a spatial query picked the place that it did.

use super::{Inquiry, visit::Visit};
use crate::{
    debug::{Simulation, agent_log::QUERIES},
    expr::Value,
    id::Id,
    tree::{Finalist, Happening, PlaceMark, QueryStep},
};

/// A query whose steps lie on more ticks than this is told in part.
const MOST_TICKS: usize = 32;

/// What one node made of each finalist.
struct Term {
    node: Id,
    tick: u64,
    measure: &'static str,
    marks: Vec<PlaceMark>,
}

impl<S: Simulation> Inquiry<'_, S> {
    /// Sets the winner's scores beside the runner-up's, if the visit picked a place.
    pub(super) fn choice(&mut self, depth: usize, visit: &Visit<S>) {
        let picked = visit.events().find_map(|(place, event)| match &event.what {
            Happening::Query(step) => match &**step {
                QueryStep::Picked { among, best } => Some((place, *among, best)),
                _ => None,
            },
            _ => None,
        });
        let Some((place, among, best)) = picked else { return };
        let id = visit.id();
        let text = match best[..] {
            [only] => format!("`{id}` picked {}, the only place left.", Value::from(only.at)),
            [winner, second] => {
                let [high, low] = told_apart(winner.score, second.score);
                let beside = if winner.score == second.score { "level with" } else { "ahead of" };
                let [winner, second] = [winner.at, second.at].map(Value::from);
                format!(
                    "Of {among} places, `{id}` picked {winner} with {high}, {beside} {second} with {low}."
                )
            }
            _ => return,
        };
        if !self.told.insert(format!("{} {text}", visit.tick())) {
            return;
        }
        self.say_of(depth, visit, text);
        for term in self.terms(visit, place, best) {
            let [winner, second] = term.marks[..] else { continue };
            let [gain, other_gain] = told_apart(winner.gain, second.gain);
            let [measured, other_measured] = told_apart(winner.measured, second.measured);
            let text = format!(
                "`{}` gave it {gain} against {other_gain}: by {} it measured {measured} against {other_measured}.",
                term.node, term.measure
            );
            let line = self.say(depth + 1, text);
            line.node = Some(term.node);
            line.tick = Some(term.tick);
        }
    }

    /// The scorings between the making of the candidates and the event at `place`, in order.
    fn terms(&mut self, visit: &Visit<S>, place: usize, best: &[Finalist]) -> Vec<Term> {
        let mut terms = Vec::new();
        let mut thought = visit.thought.clone();
        let mut end = place;
        'ticks: for _ in 0..MOST_TICKS {
            for event in thought.events[..end].iter().rev() {
                let Happening::Query(step) = &event.what else { continue };
                let QueryStep::Scored { measure, marks } = &**step else { break 'ticks };
                let mark_of =
                    |finalist: &Finalist| marks.iter().find(|mark| mark.place == finalist.place).copied();
                let marks = best.iter().filter_map(mark_of).collect();
                terms.push(Term { node: thought.id(event.node).clone(), tick: thought.tick, measure, marks });
            }
            let earlier = self.log.steps.last_by(QUERIES, thought.tick - 1);
            let Some(earlier) = earlier.and_then(|tick| self.thought(tick)) else { break };
            end = earlier.events.len();
            thought = earlier;
        }
        terms.reverse();
        terms
    }
}

/// Two numbers, with as many decimals as it takes to show that they differ.
fn told_apart(a: f64, b: f64) -> [String; 2] {
    let rounded = |decimals: i32| {
        let scale = 10f64.powi(decimals);
        [a, b].map(|number| (number * scale).round() / scale + 0.0)
    };
    let shown = (2..=6).map(rounded).find(|[a, b]| a != b).unwrap_or(rounded(2));
    shown.map(|number| number.to_string())
}
