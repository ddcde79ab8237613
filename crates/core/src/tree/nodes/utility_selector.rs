use crate::tree::{Behavior, Host, NodeInfo, Param, Params, Status, Tick};

pub struct UtilitySelector {
    scores: Vec<Param<f64>>,
    stickiness: Param<f64>,
}

impl UtilitySelector {
    /// The best child that has not failed on this tick. The earlier wins a tie.
    fn best<H: Host>(&self, tick: &mut Tick<H>) -> Option<usize> {
        let (mut best, mut best_score) = (None, 0.0);
        for (child, score) in self.scores.iter().enumerate() {
            let bonus = match tick.result_of(child) {
                None => 0.0,
                Some(Status::Running) => self.stickiness.if_set(tick).unwrap_or(0.0),
                Some(_) => continue,
            };
            let score = score.if_set(tick);
            tick.note_score(child, score);
            if let Some(score) = score.filter(|&score| score > 0.0 && score + bonus > best_score) {
                best = Some(child);
                best_score = score + bonus;
            }
        }
        best
    }
}

impl<H: Host> Behavior<H> for UtilitySelector {
    const INFO: NodeInfo = NodeInfo::composite(
        "utility_selector",
        "On every tick, runs the child with the highest score. If that fails it tries the next best, and fails when none is left.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let score = "How much this child is wanted, usually \"=expression\". With 0 or less it is not run.";
        let stickiness = "Added to the running child's score, so that near ties do not flicker.";
        Self {
            stickiness: params.number("stickiness", stickiness).range(0.0, 1e9, "").or(0),
            scores: params.each_child(|child| child.number("score", score).or(1)),
        }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        tick.forget_results();
        while let Some(child) = self.best(tick) {
            let status = tick.tick_child(child);
            if status != Status::Failure {
                return status;
            }
        }
        tick.fail(|| "no child is left with a score above 0".to_owned())
    }
}
