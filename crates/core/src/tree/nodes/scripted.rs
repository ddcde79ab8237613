use crate::tree::{Behavior, Host, NodeInfo, Params, Status, Tick};

pub struct Scripted {
    results: Vec<Status>,
}

impl Scripted {
    fn result(&self, ticked: u64) -> Status {
        self.results[(ticked % self.results.len() as u64) as usize]
    }
}

impl<H: Host> Behavior<H> for Scripted {
    const INFO: NodeInfo = NodeInfo::leaf(
        "scripted",
        "Flow",
        "A stand-in for sketching and testing. Each tick it gives the next of its results, wrapping round. Its place survives a halt.",
    )
    .keeping_memory();
    /// How often it has been ticked.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        let letters = params
            .text("results", "The letters R (running), S (success) and F (failure), such as RRS.")
            .fixed()
            .or("S");
        let status = |letter: char| {
            [Status::Running, Status::Success, Status::Failure]
                .into_iter()
                .find(|status| status.letter().eq_ignore_ascii_case(&letter))
        };
        let results: Option<Vec<_>> =
            letters.constant().and_then(|letters| letters.chars().map(status).collect());
        let results = results.unwrap_or_default();
        if results.is_empty() {
            params.refuse(
                "results",
                "\"results\" must be one or more of the letters R, S and F",
                "write, for example, \"RRS\"",
            );
        }
        Self { results }
    }

    fn will_run(&self, ticked: &u64, _: &mut Tick<H>) -> bool {
        self.result(*ticked) == Status::Running
    }

    fn update(&self, ticked: &mut u64, _: &mut Tick<H>) -> Status {
        let status = self.result(*ticked);
        *ticked = ticked.wrapping_add(1);
        status
    }
}
