use crate::tree::{Behavior, Host, NodeInfo, Params, Status, Tick};

pub struct RunOnce {
    /// `None` repeats the child's result.
    then: Option<Status>,
}

impl<H: Host> Behavior<H> for RunOnce {
    const INFO: NodeInfo = NodeInfo::decorator(
        "run_once",
        "Lets its child finish once in the agent's life, and afterwards answers without running it. A halted run does not count.",
    )
    .keeping_memory().letting_sleep();
    /// Whether the child succeeded, once it has finished.
    type Memory = Option<bool>;

    fn new(params: &mut Params) -> Self {
        let help = "What it gives afterwards: the child's result again, or this.";
        let then = params.keyword("then", help, &["same", "success", "failure"]).or("same");
        Self {
            then: then
                .constant()
                .filter(|word| &***word != "same")
                .map(|word| Status::from_bool(&**word == "success")),
        }
    }

    fn update(&self, succeeded: &mut Option<bool>, tick: &mut Tick<H>) -> Status {
        if let Some(succeeded) = *succeeded {
            tick.explain_with(|_| "it has had its one run".to_owned());
            return self.then.unwrap_or(Status::from_bool(succeeded));
        }
        let status = tick.tick_child(0);
        *succeeded = (status != Status::Running).then_some(status == Status::Success);
        status
    }
}
