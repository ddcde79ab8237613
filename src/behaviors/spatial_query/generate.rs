use std::sync::Arc;

use crate::{
    behaviors::{metres, place},
    document::Shape,
    expr::Value,
    geometry::{Point, direction},
    tree::{Behavior, Happening, NodeInfo, Param, Params, QueryStep, Status, Tick},
    world::{Candidate, Mind, OwnBody},
};

const MOST_CANDIDATES: u64 = 1024;
/// Turning by this for each point fills a disc evenly.
const GOLDEN_ANGLE: f64 = 137.507_764;

pub struct GeneratePlaces {
    pattern: Arc<str>,
    around: Param<Value>,
    range: Param<f64>,
    count: Param<u64>,
    points: Option<Param<Value>>,
}

impl GeneratePlaces {
    fn points(&self, tick: &mut Tick<Mind>) -> Option<Vec<Point>> {
        if let Some(points) = &self.points {
            return Some(match points.get(tick)? {
                Value::List(items) => items.iter().filter_map(|item| tick.place_of(item)).collect(),
                single => vec![tick.place_of(&single)?],
            });
        }
        let (around, range) = (place(&self.around, tick)?, self.range.get(tick)?);
        // A new turn each time, so that a place missed once is not missed for ever.
        let (count, turn) = (self.count.get(tick)? as f64, 360.0 * tick.random());
        let side = count.sqrt().floor();
        let offset = |index: f64| match &*self.pattern {
            "ring" => Some(direction(turn + 360.0 * index / count)),
            "grid" => (index < side * side)
                .then(|| (Point::new(index % side, (index / side).floor()) + 0.5) * 2.0 / side - 1.0),
            _ => Some(direction(turn + GOLDEN_ANGLE * index) * ((index + 0.5) / count).sqrt()),
        };
        Some((0..count as u32).filter_map(|index| Some(around + offset(index.into())? * range)).collect())
    }
}

impl Behavior<Mind> for GeneratePlaces {
    const INFO: NodeInfo = NodeInfo::leaf(
        "generate_places",
        super::CATEGORY,
        "Starts a spatial query with new candidate places, of which it keeps those where the agent's body fits. Fails if there are none.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let pattern = params.keyword("pattern", "How they are spread.", &["disc", "ring", "grid"]).or("disc");
        let count = Shape::Integer { min: 1, max: MOST_CANDIDATES };
        let query = Self {
            pattern: pattern.constant().cloned().unwrap_or_default(),
            around: params.target("around", "The middle of the pattern.").or("$self.at"),
            range: metres(params, "range", "The pattern's radius, or half the grid's side.", 8.0),
            count: params.declare("count", "How many to try.", count).or(48),
            points: params.value("points", "A list of places to use, in place of a pattern.").optional(),
        };
        for name in ["pattern", "around", "range", "count"].into_iter().filter(|_| query.points.is_some()) {
            params.refuse(name, format!("\"{name}\" has no effect beside \"points\""), "remove one of them");
        }
        query
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let points = self.points(tick);
        tick.record_with(|| Happening::Query(Box::new(QueryStep::Generated)));
        let (radius, solid) = (tick.me().radius(), tick.world.solid());
        let fitting = points.iter().flatten().filter(|&&at| solid.clearance(at, radius) >= radius);
        let places = tick.host.places.get_or_insert_default();
        places.candidates.clear();
        places.candidates.extend(fitting.map(|&at| Candidate { at, score: 0.0, is_kept: true }));
        match (places.candidates.is_empty(), points) {
            (false, _) => Status::Success,
            (true, Some(_)) => tick.fail(|| "its body fits at none of the places".to_owned()),
            (true, None) => tick.fail(|| "it does not know where to look for places".to_owned()),
        }
    }
}
