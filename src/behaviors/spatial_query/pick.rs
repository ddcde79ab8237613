use crate::{
    expr::ValueType,
    tree::{Behavior, Finalist, Happening, Key, NodeInfo, Params, QueryStep, Status, Tick},
    world::Mind,
};

pub struct PickPlace {
    into: Key,
}

fn note_finalists(tick: &mut Tick<Mind>) {
    let candidates = tick.host.places.iter().flat_map(|places| places.candidates.iter().enumerate());
    let kept = candidates.filter(|(_, candidate)| candidate.is_kept);
    let mut ranked: Vec<_> =
        kept.map(|(place, candidate)| Finalist { place, at: candidate.at, score: candidate.score }).collect();
    // The sort is stable, so of equals the last wins, as it does in the decision.
    ranked.sort_by(|a, b| a.score.total_cmp(&b.score));
    let best = ranked.iter().rev().take(2).copied().collect();
    tick.record(Happening::Query(Box::new(QueryStep::Picked { among: ranked.len(), best })));
}

impl Behavior<Mind> for PickPlace {
    const INFO: NodeInfo = NodeInfo::leaf(
        "pick_place",
        super::CATEGORY,
        "Ends a spatial query: writes the candidate place with the highest score, and succeeds. Fails if none is left.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self { into: params.key_to_write("into", "The key to write.", ValueType::Point) }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        if tick.is_watched() {
            note_finalists(tick);
        }
        let now = tick.now();
        let chosen = tick.host.places.as_mut().and_then(|places| places.decide(now));
        let Some(chosen) = chosen else { return tick.fail(|| super::NO_CANDIDATES.to_owned()) };
        tick.write(self.into, chosen);
        Status::Success
    }
}
