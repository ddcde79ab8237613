use super::measure::Measure;
use crate::{
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct FilterPlaces {
    measure: Measure,
    min: Option<Param<f64>>,
    max: Option<Param<f64>>,
}

impl Behavior<Mind> for FilterPlaces {
    const INFO: NodeInfo = NodeInfo::leaf(
        "filter_places",
        super::CATEGORY,
        "Keeps the candidate places whose measure is within bounds, and succeeds. If that would leave none, it keeps them all and fails: under force_success it is a preference.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let filter = Self {
            measure: Measure::new(params),
            min: params.number("min", "The least value to keep.").optional(),
            max: params.number("max", "The greatest value to keep.").optional(),
        };
        let bounds = [&filter.min, &filter.max].map(|bound| bound.as_ref().and_then(Param::constant));
        if matches!(bounds, [Some(min), Some(max)] if min > max) {
            params.refuse("max", "this keeps nothing: \"max\" is below \"min\"", "swap them");
        }
        filter
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let min = self.min.as_ref().map_or(Some(f64::MIN), |min| min.get(tick));
        let max = self.max.as_ref().map_or(Some(f64::MAX), |max| max.get(tick));
        let Some((min, max)) = min.zip(max) else { return Status::Failure };
        let values = match self.measure.take(tick) {
            Ok(values) => values,
            Err(reason) => return tick.fail(|| reason.to_owned()),
        };
        let passes = |value: Option<f64>| value.is_some_and(|value| (min..=max).contains(&value));
        if !values.iter().any(|&(_, value)| passes(value)) {
            return tick.fail(|| {
                format!("none of {} places is within bounds by {}", values.len(), self.measure.name())
            });
        }
        let places = tick.host.places.get_or_insert_default();
        for (index, value) in values {
            places.candidates[index].is_kept = passes(value);
        }
        Status::Success
    }
}
