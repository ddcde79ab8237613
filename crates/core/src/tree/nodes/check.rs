use crate::tree::{Behavior, Condition, Host, NodeInfo, Params, Status, Tick};

pub struct Check(pub Condition);

impl<H: Host> Behavior<H> for Check {
    const INFO: NodeInfo =
        NodeInfo::leaf("check", "Blackboard", "Succeeds if an expression is true, and otherwise fails.")
            .letting_sleep();
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.condition("if", "The expression to test, such as self.health < 30."))
    }

    fn will_run(&self, _: &(), _: &mut Tick<H>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        Status::from_bool(tick.holds(&self.0))
    }
}
