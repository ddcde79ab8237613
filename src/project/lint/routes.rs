//! Route points that their agents cannot get to.

use std::collections::BTreeSet;

use super::possible::solid_with;
use crate::{
    document::{Json, Report, quoted},
    geometry::{Point, Polygon},
    nav::Rooms,
    world::Level,
};

/// Each radius costs a mesh of the whole level. Larger bodies are checked as the largest of these.
const MOST_RADII: usize = 4;

fn point(json: &Json) -> Option<Point> {
    let [x, y] = json.get("at").unwrap_or(json).items() else { return None };
    Some(Point::new(x.as_f64()?, y.as_f64()?))
}

/// `shut` are the doors that never open.
pub(super) fn check(level: &Level, shut: &[Polygon], json: &Json, report: &mut Report) {
    let agents = level.agents.iter().zip(json.items_of("agents")).map(|(agent, json)| {
        let body = &level.bodies[agent.body as usize];
        (json, body.radius(), Some(&body.id))
    });
    let parties =
        json.items_of("waves").iter().flat_map(|wave| wave.items_of("parties")).chain(json.items_of("props"));
    let least = level.rules.blueprints.iter().map(|blueprint| blueprint.traits.radius).reduce(f64::min);
    let parties = parties.filter_map(|json| Some((json, least?, None)));
    let walkers: Vec<_> =
        agents.chain(parties).filter(|(json, ..)| !json.items_of("route").is_empty()).collect();
    if walkers.is_empty() {
        return;
    }

    let solid = solid_with(&level.map, &shut.iter().collect::<Vec<_>>());
    let radii: BTreeSet<u64> = walkers.iter().map(|(_, radius, _)| radius.to_bits()).collect();
    let radii: Vec<f64> = radii.into_iter().take(MOST_RADII).map(f64::from_bits).collect();
    let plans: Vec<_> = radii.iter().map(|&radius| Rooms::new(solid.clone(), radius)).collect();
    for (json, radius, id) in walkers {
        let rooms = &plans[radii.partition_point(|&known| known <= radius) - 1];
        let start = point(json).map(|at| rooms.at(at)).unwrap_or_default();
        for stop in json.items_of("route") {
            let Some(at) = point(stop).filter(|&at| Some(at) != point(json)) else { continue };
            // The loader tells of a point in a wall.
            if !rooms.at(at).iter().any(|room| start.contains(room)) && !level.map.solid.contains(at) {
                let who = id.map_or("these agents".to_owned(), |id| quoted(id));
                let door = if shut.is_empty() { "" } else { ", a door that never opens" };
                let message = format!(
                    "{who} cannot get to this route point: a wall{door} or a gap under {} m is in the way",
                    2.0 * radius
                );
                report.warning(stop.span, message, "move the point, or open a way to it");
            }
        }
    }
}
