use crate::tree::{Behavior, Host, NodeInfo, Param, Params, Status, Tick};

pub struct RandomSelector {
    weights: Vec<Param<f64>>,
}

impl RandomSelector {
    /// Draws one of the children that have not failed yet.
    fn draw<H: Host>(&self, tick: &mut Tick<H>) -> Option<usize> {
        let (mut chosen, mut total) = (None, 0.0);
        for (child, weight) in self.weights.iter().enumerate() {
            let weight =
                if tick.result_of(child).is_none() { weight.if_set(tick).unwrap_or(0.0) } else { 0.0 };
            total += weight;
            // Replacing the choice with chance weight / total gives each child its share in one pass.
            if weight > 0.0 && tick.random() * total < weight {
                chosen = Some(child);
            }
        }
        chosen
    }
}

impl<H: Host> Behavior<H> for RandomSelector {
    const INFO: NodeInfo = NodeInfo::composite(
        "random_selector",
        "Runs a child drawn at random by weight. If that fails it draws again from the rest, and fails when none is left.",
    ).letting_sleep();
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let help = "This child's share of the chance. With 0 it is never drawn.";
        Self { weights: params.each_child(|child| child.number("weight", help).range(0.0, 1e9, "").or(1)) }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        while let Some(child) = tick.running_child().or_else(|| self.draw(tick)) {
            let status = tick.tick_child(child);
            if status != Status::Failure {
                return status;
            }
        }
        tick.fail(|| "no child is left with a weight above 0".to_owned())
    }
}
