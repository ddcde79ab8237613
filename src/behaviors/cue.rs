use crate::{
    tree::{Behavior, NodeInfo, Params, Status, Tick},
    world::{Cue, Mind},
};

pub struct ShowCue {
    cue: Option<Cue>,
}

impl Behavior<Mind> for ShowCue {
    const INFO: NodeInfo = NodeInfo::decorator(
        "cue",
        "Shows a sign over the agent's head while its child runs, and gives the child's result. Of several, the innermost shows.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let word = params.keyword("show", "Which sign.", Cue::KEYWORDS).or("suspect");
        let is_named =
            |&cue: &Cue| word.constant().is_some_and(|word| &**word == Cue::KEYWORDS[cue as usize]);
        Self { cue: Cue::ALL.into_iter().find(is_named) }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let status = tick.tick_child(0);
        if status == Status::Running {
            tick.host.intent.cue = tick.host.intent.cue.or(self.cue);
        }
        status
    }
}
