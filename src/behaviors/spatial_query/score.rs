use super::measure::Measure;
use crate::{
    tree::{Behavior, Happening, NodeInfo, Param, Params, PlaceMark, QueryStep, Status, Tick},
    world::Mind,
};

pub struct ScorePlaces {
    measure: Measure,
    weight: Param<f64>,
}

impl Behavior<Mind> for ScorePlaces {
    const INFO: NodeInfo = NodeInfo::leaf(
        "score_places",
        super::CATEGORY,
        "Adds to each candidate place's score: nothing for the lowest measure, up to the weight for the highest. It drops places that the measure finds no way to. Fails if it cannot measure.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let measure = Measure::new(params);
        let weight =
            params.number("weight", "Below zero, a low measure is better.").range(-1000.0, 1000.0, "");
        Self { measure, weight: weight.or(1) }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(weight) = self.weight.get(tick) else { return Status::Failure };
        let values = match self.measure.take(tick) {
            Ok(values) => values,
            Err(reason) => return tick.fail(|| reason.to_owned()),
        };
        let measured = || values.iter().filter_map(|&(_, value)| value);
        let (lowest, highest) = (measured().fold(f64::MAX, f64::min), measured().fold(f64::MIN, f64::max));
        // Rounding alone must not be stretched into a preference.
        let differ = highest - lowest > 1e-6;
        let gain = |value: f64| if differ { weight * (value - lowest) / (highest - lowest) } else { 0.0 };
        let places = tick.host.places.get_or_insert_default();
        for &(index, value) in &values {
            let candidate = &mut places.candidates[index];
            match value {
                Some(value) => candidate.score += gain(value),
                None => candidate.is_kept = false,
            }
        }
        tick.record_with(|| {
            let mark = |&(place, value): &(usize, Option<f64>)| {
                value.map(|measured| PlaceMark { place, measured, gain: gain(measured) })
            };
            let marks = values.iter().filter_map(mark).collect();
            Happening::Query(Box::new(QueryStep::Scored { measure: self.measure.name(), marks }))
        });
        Status::Success
    }
}
