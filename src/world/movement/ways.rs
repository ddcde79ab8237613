//! The way that a body takes: round every obstacle if it can, and else through what may give.

use crate::{
    geometry::{Point, Segment},
    nav::{Obstacle, Path, Trip},
    world::{
        Body, Journey, Stage, Thing,
        movement::obstacles::{Course, Firmness},
    },
};

/// With no way to the goal, it tries to get up to this many of the obstacles before it.
const MOST_APPROACHES: usize = 8;
/// It stops this many radii from an obstacle.
const STANDOFF: f64 = 1.02;

/// A path, and what it does about obstacles.
#[derive(Clone, Debug)]
pub(in crate::world) struct Way {
    pub path: Path,
    /// It keeps clear of all that are at least this firm.
    pub avoids: Firmness,
    pub hindrance: Option<Hindrance>,
}

/// The first thing that was in the way, and what the walker does about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::world) enum Hindrance {
    GoesRound(Thing),
    Pushes(Thing),
    StopsAt(Thing),
}

impl Hindrance {
    /// For why.
    pub fn account(self, stage: &Stage) -> Option<String> {
        Some(match self {
            Self::GoesRound(thing) => {
                format!("it is on a path that was planned round {}", stage.name_obstacle(thing)?)
            }
            Self::Pushes(thing) => {
                format!("{} is in the way, and there is no way round it", stage.name_obstacle(thing)?)
            }
            Self::StopsAt(thing) => format!("{} is in the way", stage.name_obstacle(thing)?),
        })
    }
}

impl From<Path> for Way {
    fn from(path: Path) -> Self {
        Self { path, avoids: Firmness::Loose, hindrance: None }
    }
}

impl Stage {
    /// The path that a body would take to a point. What has proved not to give leaves it none.
    pub(crate) fn path_for(&self, body: &Body, from: Point, to: Point) -> Option<Path> {
        let shortest =
            self.map.navigator.find_path(from, to, body.radius(), &self.gating_for(body).blocks)?;
        let way = self.way_along(body, shortest, 0.0).ok()?;
        (way.avoids < Firmness::Fixed).then_some(way.path)
    }

    /// To the reachable place nearest `to`.
    pub(crate) fn partial_path_for(&self, body: &Body, from: Point, to: Point) -> Option<Path> {
        let Way { path, avoids, .. } =
            self.way_for(body, from, Journey { goal: to, within: 0.0, partial: true })?;
        if avoids < Firmness::Fixed {
            return Some(path);
        }
        let trip = Trip { from, to, within: 0.0, radius: body.radius() };
        let course = Course { stage: self, body, trip, avoids: Firmness::Proved };
        let snag = path.legs().find_map(|leg| course.first_on(leg));
        Some(snag.map(|(_, shape)| cut_before(&path, &shape, body.radius())).unwrap_or(path))
    }

    /// Whether the goal can be walked to with no search.
    pub(in crate::world) fn is_straight_way(&self, body: &Body, journey: Journey) -> bool {
        let trip = Trip { from: body.at, to: journey.goal, within: journey.within, radius: body.radius() };
        let course = Course { stage: self, body, trip, avoids: Firmness::Loose };
        self.impassable_for(body).is_clear(trip.from, trip.to, trip.radius)
            && course.first_on(Segment { a: trip.from, b: trip.to }).is_none()
    }

    /// It may end short of the goal, even for a journey that is not partial.
    pub(in crate::world) fn way_for(&self, body: &Body, from: Point, journey: Journey) -> Option<Way> {
        let (navigator, closed) = (&self.map.navigator, &self.gating_for(body).blocks);
        let shortest = if journey.partial || journey.within > body.radius() {
            navigator.find_path_near(from, journey.goal, body.radius(), closed)?
        } else {
            navigator.find_path(from, journey.goal, body.radius(), closed)?
        };
        if !self.has_obstacles_for(body) {
            return Some(shortest.into());
        }
        let within = (journey.within - shortest.end().distance(journey.goal)).max(0.0);
        let mut way = match self.way_along(body, shortest, within) {
            Ok(way) => way,
            Err(shortest) => return self.way_up_to_an_obstacle(body, &shortest),
        };
        match self.what_covers(body, way.path.end(), within) {
            Some((thing, shape)) if journey.partial => {
                way.path = cut_before(&way.path, &shape, body.radius());
                way.hindrance = Some(Hindrance::StopsAt(thing));
            }
            Some((thing @ Thing::Prop(_), _)) => way.hindrance = Some(Hindrance::Pushes(thing)),
            _ => {}
        }
        Some(way)
    }

    /// `shortest` minds only walls and doors. It is given back if `fixed` bodies leave no way to its end.
    fn way_along(&self, body: &Body, shortest: Path, within: f64) -> Result<Way, Path> {
        if !self.has_obstacles_for(body) {
            return Ok(shortest.into());
        }
        let trip = Trip { from: shortest.points[0], to: shortest.end(), within, radius: body.radius() };
        let wary = Course { stage: self, body, trip, avoids: Firmness::Loose };
        let Some(first) = first_on_path(&wary, &shortest) else { return Ok(shortest.into()) };
        let tries = [
            (Firmness::Loose, true),
            (Firmness::Proved, !self.map.crates.is_empty()),
            (Firmness::Fixed, !body.footing.snags.is_empty()),
        ];
        for (avoids, _) in tries.into_iter().filter(|&(_, is_new)| is_new) {
            let course = Course { avoids, ..wary };
            let path = if first_on_path(&course, &shortest).is_none() {
                Some(shortest.clone())
            } else {
                let first_on = |leg| course.first_on(leg).map(|(_, shape)| shape);
                self.map.navigator.find_detour(trip, &self.gating_for(body).blocks, &first_on)
            };
            if let Some(path) = path {
                let pushed = first_on_path(&wary, &path).filter(|_| avoids > Firmness::Loose);
                let hindrance = Some(pushed.map_or(Hindrance::GoesRound(first), Hindrance::Pushes));
                return Ok(Way { path, avoids, hindrance });
            }
        }
        Err(shortest)
    }

    /// To the last `fixed` body on a path that can be got at.
    fn way_up_to_an_obstacle(&self, body: &Body, shortest: &Path) -> Option<Way> {
        let (from, radius) = (shortest.points[0], body.radius());
        let trip = Trip { from, to: shortest.end(), within: 0.0, radius };
        let course = Course { stage: self, body, trip, avoids: Firmness::Fixed };
        let mut met = Vec::new();
        for leg in shortest.legs() {
            course.along(leg, |thing, shape| {
                if trip.is_blocked(leg, &shape) {
                    met.push((thing, cut_before(shortest, &shape, radius)));
                }
            });
        }
        met.sort_by(|(a, to_a), (b, to_b)| to_b.length.total_cmp(&to_a.length).then(a.cmp(b)));
        met.dedup_by_key(|(thing, _)| *thing);
        // Nothing is before the first, so that one can always be got at.
        let first = met.pop();
        met.into_iter().take(MOST_APPROACHES).chain(first).find_map(|(thing, approach)| {
            let way = self.way_along(body, approach, 0.0).ok()?;
            Some(Way { hindrance: Some(Hindrance::StopsAt(thing)), ..way })
        })
    }

    /// The obstacle that leaves a body no room within `within` of `goal`.
    fn what_covers(&self, body: &Body, goal: Point, within: f64) -> Option<(Thing, Obstacle)> {
        let mut cover = None;
        self.obstacles_along(Segment { a: goal, b: goal }, body.radius(), |thing, shape| {
            if shape.covers(goal, within, body.radius()) && shape.distance(body.at) > 0.0 {
                cover = Some((thing, shape));
            }
        });
        cover
    }

    /// As why and failures speak of it.
    pub(in crate::world) fn name_obstacle(&self, thing: Thing) -> Option<String> {
        match thing {
            Thing::Body(body) => Some(format!("`{}`", self.bodies.get(body as usize)?.id)),
            Thing::Prop(prop) => {
                Some(format!("the crate `{}`", self.map.terrain.props.get(prop as usize)?.id))
            }
        }
    }
}

fn first_on_path(course: &Course, path: &Path) -> Option<Thing> {
    path.legs().find_map(|leg| course.first_on(leg)).map(|(thing, _)| thing)
}

/// The part of a path before a body on it would run into an obstacle.
fn cut_before(path: &Path, obstacle: &Obstacle, radius: f64) -> Path {
    let mut points = vec![path.points[0]];
    for leg in path.legs() {
        if obstacle.gap(leg) >= radius {
            points.push(leg.b);
            continue;
        }
        let (mut clear, mut blocked) = (leg.a, leg.b);
        while clear.distance(blocked) > 1e-3 * radius {
            let middle = clear.midpoint(blocked);
            if obstacle.gap(Segment { a: leg.a, b: middle }) >= STANDOFF * radius {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        points.push(clear);
        break;
    }
    Path::through(&points)
}
