use crate::{
    expr::Value,
    tree::{Behavior, Host, NodeInfo, Param, Params, Status, Tick},
};

pub struct Switch {
    on: Param<Value>,
    cases: Vec<Option<Param<Value>>>,
}

impl<H: Host> Behavior<H> for Switch {
    const INFO: NodeInfo = NodeInfo::composite(
        "switch",
        "Runs the first child whose case equals a value, or else the first with no case, and gives its result. It chooses again on every tick. Fails if no child fits.",
    ).letting_sleep();
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            on: params.value("on", "The value to choose by, such as \"$phase\".").required(),
            cases: params.each_child(|child| {
                child.value("case", "The value that chooses this child. Left out: any other.").optional()
            }),
        }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        let value = self.on.get(tick).unwrap_or_default();
        let fits = |case: &Option<Param<Value>>| {
            case.as_ref().and_then(|case| case.get(tick)).as_ref() == Some(&value)
        };
        let chosen = self.cases.iter().position(fits).or_else(|| self.cases.iter().position(Option::is_none));
        let Some(child) = chosen else { return tick.fail(|| format!("no child has the case {value}")) };
        if tick.running_child() != Some(child) {
            tick.halt_children();
        }
        tick.tick_child(child)
    }
}
