use crate::{
    expr::Value,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, Speech, ticks_in},
};

pub struct Say {
    text: Param<Value>,
    seconds: Param<f64>,
}

impl Behavior<Mind> for Say {
    const INFO: NodeInfo = NodeInfo::leaf(
        "say",
        "Signals",
        "Shows a line over the agent's head, and succeeds at once. The director's lines show at the foot of the screen.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            text: params
                .value(
                    "text",
                    "The line, such as \"='Wave ' + text(var.wave)\". Empty or null ends the last one.",
                )
                .required(),
            seconds: params.seconds("seconds", "How long it shows.").or(2),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(seconds) = self.seconds.get(tick) else { return Status::Failure };
        let text = match self.text.get(tick).unwrap_or_default() {
            Value::Null => "".into(),
            Value::Text(text) => text,
            other => other.to_string().into(),
        };
        let until = tick.now() + ticks_in(seconds);
        tick.host.speech = (!text.is_empty()).then(|| Box::new(Speech { text, until }));
        Status::Success
    }
}
