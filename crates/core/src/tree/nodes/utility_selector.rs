use crate::{
    document::quoted,
    expr::Value,
    id::Id,
    tree::{Behavior, Considered, Curve, Happening, Host, NodeInfo, Param, Params, Scoring, Status, Tick},
};

pub struct UtilitySelector {
    options: Vec<Choice>,
    stickiness: Param<f64>,
}

/// How one child is scored.
struct Choice {
    weight: Param<f64>,
    considerations: Vec<Consideration>,
}

struct Consideration {
    name: Id,
    input: Param<Value>,
    curve: Curve,
    if_null: f64,
}

fn measure(input: &Value) -> Option<f64> {
    input.as_number().or(input.as_bool().map(f64::from))
}

impl Consideration {
    fn new(params: &mut Params) -> Self {
        let name = params.text("name", "What it stands for, such as \"hunger\".").fixed().optional();
        // With no name, its input says what it is.
        let input_text = params.json().and_then(|json| json.text_of("input")).unwrap_or("constant");
        let name = name
            .as_ref()
            .and_then(Param::constant)
            .map_or(input_text.trim_start_matches(['$', '=']), |name| name);
        let if_null = "The output while the input is no number, as when there is no target.";
        let input = params
            .value("input", "What is measured: \"$key\" or \"=expression\". True is 1, and false 0.")
            .required();
        if let Some(given) = input.constant().filter(|given| measure(given).is_none()) {
            let remedy = match given {
                Value::Text(text) => format!("write {} to compute it", quoted(&format!("={text}"))),
                _ => "write \"$key\" or \"=expression\"".to_owned(),
            };
            params.refuse("input", format!("{given} is no number"), remedy);
        }
        Self {
            name: name.into(),
            input,
            curve: params
                .curve("curve", "The output, from 0 to 1, for each input. It is level past its ends."),
            if_null: params
                .number("if_null", if_null)
                .range(0.0, 1.0, "")
                .fixed()
                .or(0)
                .constant()
                .copied()
                .unwrap_or(0.0),
        }
    }

    fn output<H: Host>(&self, tick: &Tick<H>) -> f64 {
        self.input.peek(tick).as_ref().and_then(measure).map_or(self.if_null, |input| self.curve.at(input))
    }

    fn account<H: Host>(&self, tick: &Tick<H>) -> Considered {
        Considered {
            name: self.name.clone(),
            input: self.input.peek(tick).as_ref().and_then(measure),
            output: self.output(tick),
            evaluation: self.input.evaluation(tick),
        }
    }
}

impl Choice {
    fn new(params: &mut Params) -> Self {
        let score = "How much this child is wanted, often \"=expression\". With 0 or less it is not run.";
        let considerations = "Inputs, each through a curve. The score is multiplied by all their outputs.";
        Self {
            weight: params.number("score", score).or(1),
            considerations: params.each_record(
                "considerations",
                "consideration",
                considerations,
                Consideration::new,
            ),
        }
    }

    fn score<H: Host>(&self, child: usize, tick: &mut Tick<H>) -> Option<f64> {
        let weight = self.weight.if_set(tick);
        let outputs = self.considerations.iter().map(|consideration| consideration.output(tick));
        let score = weight.map(|weight| weight * outputs.product::<f64>());
        let node = tick.node.children[child];
        tick.record_of(node, |_| Happening::Scored(score));
        if !self.considerations.is_empty() && tick.is_explained() {
            tick.record_of(node, |tick| {
                let considerations = self.considerations.iter().map(|it| it.account(tick)).collect();
                Happening::Considered(Box::new(Scoring { weight, considerations }))
            });
        }
        score
    }
}

impl UtilitySelector {
    /// The best child that has not failed on this tick. The earlier wins a tie.
    fn best<H: Host>(&self, tick: &mut Tick<H>) -> Option<usize> {
        let (mut best, mut best_score) = (None, 0.0);
        for (child, option) in self.options.iter().enumerate() {
            let bonus = match tick.result_of(child) {
                None => 0.0,
                Some(Status::Running) => self.stickiness.if_set(tick).unwrap_or(0.0),
                Some(_) => continue,
            };
            let score = option.score(child, tick);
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
    ).letting_sleep();
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let stickiness = "Added to the running child's score, so that near ties do not flicker.";
        Self {
            stickiness: params.number("stickiness", stickiness).range(0.0, 1e9, "").or(0),
            options: params.each_child(Choice::new),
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
