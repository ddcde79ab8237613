use std::sync::Arc;

use crate::{
    tree::{Behavior, Happening, NodeInfo, Params, Status, Tick},
    world::Mind,
};

pub struct Forget {
    what: Arc<str>,
}

impl Behavior<Mind> for Forget {
    const INFO: NodeInfo = NodeInfo::leaf(
        "forget",
        "Senses",
        "Is done with something that it sensed, whose sense keys are null until there is news. Succeeds.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let words = &["clues", "last_seen", "glimpse", "heard", "called", "struck", "near_miss", "oddity"];
        let what =
            params.keyword("what", "Which sense key. clues is all of them but oddity.", words).or("clues");
        Self { what: what.constant().cloned().unwrap_or_default() }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        tick.record_with(|| Happening::Forgot(self.what.clone()));
        let (perception, what) = (&mut tick.host.perception, &*self.what);
        if what == "oddity" {
            perception.dismiss_oddity();
        }
        let clues = [
            ("last_seen", &mut perception.last_seen),
            ("glimpse", &mut perception.glimpse),
            ("heard", &mut perception.heard),
            ("called", &mut perception.called),
            ("struck", &mut perception.struck),
            ("near_miss", &mut perception.near_miss),
        ];
        for (_, clue) in clues.into_iter().filter(|&(name, _)| what == name || what == "clues") {
            for clue in clue.iter_mut() {
                clue.is_dismissed = true;
            }
        }
        Status::Success
    }
}
