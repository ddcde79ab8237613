//! What filters and scores ask of a place. Each uses the level's layout and light, and nobody's true position.

use crate::{
    behaviors::place,
    expr::Value,
    geometry::{Point, Segment},
    sense::{LIT, View},
    tree::{Condition, Key, Param, Params, Tick},
    world::{Mind, OwnBody},
};

/// Past these distances, in metres, places are alike.
const FAR_FROM_WALLS: f64 = 4.0;
const FAR_FROM_TRAIL: f64 = 12.0;
/// Metres between the tests along a way: for light, and for being watched.
const LIGHT_STEP: f64 = 0.75;
const WATCH_STEP: f64 = 0.4;

#[derive(Clone, Copy)]
enum Kind {
    Distance,
    Path,
    Light,
    LitWay,
    Watched,
    WatchedWay,
    Exposed,
    Passes,
    Wall,
    Novelty,
    Random,
}

impl Kind {
    const ALL: [Self; 11] = [
        Self::Distance,
        Self::Path,
        Self::Light,
        Self::LitWay,
        Self::Watched,
        Self::WatchedWay,
        Self::Exposed,
        Self::Passes,
        Self::Wall,
        Self::Novelty,
        Self::Random,
    ];
    const KEYWORDS: &[&str] = &[
        "distance",
        "path",
        "light",
        "lit_way",
        "watched",
        "watched_way",
        "exposed",
        "passes",
        "wall",
        "novelty",
        "random",
    ];
}

pub(super) struct Measure {
    kind: Kind,
    of: Param<Value>,
    then: Option<Param<Value>>,
    relative: Param<bool>,
    /// With the key `it`. It stands in for the kind.
    expression: Option<(Condition, Key)>,
}

impl Measure {
    pub fn new(params: &mut Params) -> Self {
        let help = "distance or path: metres from `of`, straight or walking. light: 0 to 1. lit_way: metres of light on the way there. watched: 1 if an enemy that it has seen would see it there, 0.25 if nearly. watched_way: that, summed over the metres of the way there. exposed: 1 if `of` has a line to it. passes: how near the way there comes to `of`. wall: metres to a wall. novelty: metres from the agent's trail. random: 0 to 1.";
        let word = params.keyword("measure", help, Kind::KEYWORDS).or("distance");
        let is_named =
            |&kind: &Kind| word.constant().is_some_and(|word| &**word == Kind::KEYWORDS[kind as usize]);
        let kind = Kind::ALL.into_iter().find(is_named).unwrap_or(Kind::Distance);
        let uses = [
            ("of", matches!(kind, Kind::Distance | Kind::Path | Kind::Exposed | Kind::Passes)),
            ("then", matches!(kind, Kind::LitWay | Kind::WatchedWay | Kind::Passes)),
        ];
        for (name, _) in uses.into_iter().filter(|&(_, is_used)| !is_used) {
            let message =
                format!("the measure \"{}\" has no use for \"{name}\"", Kind::KEYWORDS[kind as usize]);
            params.refuse(name, message, "remove it, or choose another measure");
        }
        let help = "In place of a measure: a number or a condition, in which `it` is the place. Null drops the place.";
        let expression =
            params.optional_expression("expression", help).map(|expression| (expression, params.candidate()));
        for name in ["measure", "of", "then"].into_iter().filter(|_| expression.is_some()) {
            params.refuse(name, format!("an expression has no use for \"{name}\""), "remove one of the two");
        }
        Self {
            expression,
            kind,
            of: params
                .target("of", "What distance, path, exposed and passes are measured from.")
                .or("$self.at"),
            then: params
                .target(
                    "then",
                    "For lit_way, watched_way and passes: the way goes on from the place to here.",
                )
                .optional(),
            relative: params.flag("relative", "Subtracts the value where the agent stands.").or(false),
        }
    }

    pub fn name(&self) -> &'static str {
        if self.expression.is_some() { "its expression" } else { Kind::KEYWORDS[self.kind as usize] }
    }

    /// The index and the value of each kept candidate. One that there is no way to has no value.
    pub fn take(&self, tick: &mut Tick<Mind>) -> Result<Vec<(usize, Option<f64>)>, &'static str> {
        const UNKNOWN: &str = "it does not know the place to measure from";
        let of = place(&self.of, tick).ok_or(UNKNOWN)?;
        let then = self.then.as_ref().map(|then| place(then, tick).ok_or(UNKNOWN)).transpose()?;
        if let Some(places) = &mut tick.host.places {
            let me = &tick.world.bodies[tick.host.acts_as as usize];
            places.lookouts.update(me, &tick.host.perception, tick.world);
        }
        let zero = match self.relative.get(tick) {
            Some(true) => {
                self.value(tick.position(), of, then, tick).ok_or("there is no way from where it stands")?
            }
            _ => 0.0,
        };
        let candidates = tick.host.places.iter().flat_map(|places| places.candidates.iter().enumerate());
        let kept: Vec<_> =
            candidates.filter(|(_, place)| place.is_kept).map(|(index, place)| (index, place.at)).collect();
        if kept.is_empty() {
            return Err(super::NO_CANDIDATES);
        }
        Ok(kept
            .into_iter()
            .map(|(index, at)| (index, self.value(at, of, then, tick).map(|value| value - zero)))
            .collect())
    }

    fn value(&self, at: Point, of: Point, then: Option<Point>, tick: &mut Tick<Mind>) -> Option<f64> {
        if let Some((expression, it)) = &self.expression {
            let value = tick.value_for(expression, *it, at.into());
            return value.as_number().or(value.as_bool().map(f64::from));
        }
        let (me, stage) = (tick.me(), tick.world);
        let way = || {
            let mut points = stage.path_for(me, me.at, at)?.points;
            if let Some(then) = then {
                points.extend(stage.path_for(me, at, then)?.points);
            }
            Some((1..points.len()).map(move |end| Segment { a: points[end - 1], b: points[end] }))
        };
        let lookouts = tick.host.places.as_ref().map(|places| &places.lookouts);
        let exposure = |at| lookouts.map_or(0.0, |lookouts| lookouts.exposure(at, me.radius(), stage));
        Some(match self.kind {
            Kind::Distance => at.distance(of),
            Kind::Path => stage.path_for(me, of, at)?.length,
            Kind::Light => stage.brightness(at),
            Kind::LitWay => way()?
                .map(|leg| sum_along(leg, LIGHT_STEP, |at| f64::from(stage.brightness(at) >= LIT)))
                .sum(),
            Kind::Watched => exposure(at),
            Kind::WatchedWay => way()?.map(|leg| sum_along(leg, WATCH_STEP, exposure)).sum(),
            Kind::Exposed => {
                let view = View::new(of, 0.0, 360.0, f64::MAX);
                f64::from(view.sees_disc(at, me.radius(), stage.opaque()))
            }
            Kind::Passes => way()?.map(|leg| leg.distance(of)).fold(f64::MAX, f64::min),
            Kind::Wall => stage.solid().clearance(at, FAR_FROM_WALLS),
            Kind::Novelty => {
                // The far side of a wall is new, however near it is.
                let trail = tick.host.places.iter().flat_map(|places| &places.trail).chain([&me.at]);
                trail.fold(FAR_FROM_TRAIL, |least, &been| {
                    let distance = been.distance(at);
                    if distance < least && stage.opaque().is_clear(been, at, 0.0) { distance } else { least }
                })
            }
            Kind::Random => tick.random(),
        })
    }
}

/// The sum of a value over the metres of a leg.
fn sum_along(leg: Segment, step: f64, value: impl Fn(Point) -> f64) -> f64 {
    let length = leg.a.distance(leg.b);
    let steps = (length / step).ceil().max(1.0);
    let middles = (0..steps as u32).map(|step| leg.a.lerp(leg.b, (f64::from(step) + 0.5) / steps));
    middles.map(value).sum::<f64>() * length / steps
}
