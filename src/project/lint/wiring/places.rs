//! Doors, plates, zones and tripwires that lie where no body can be.

use crate::{
    document::{Json, Report, quoted},
    geometry::{Point, Polygon, Rect, Segment, Solid},
    world::{Footprint, Level, SwitchedBy},
};

/// How far off a wall's face, in metres, a shape must reach to be on the floor.
const MARGIN: f64 = 1e-3;

pub(super) fn check(level: &Level, json: &Json, report: &mut Report) {
    let solid = &level.map.solid;
    let bounds = Rect { min: Point::ZERO, max: solid.size() };
    let sources = json.items_of("lights").iter().chain(json.items_of("props"));
    for (plan, json) in level.map.terrain.props.iter().zip(sources) {
        let is_buried = || match plan.kind.footprint() {
            // Linking has told of one that is wholly outside.
            Footprint::Area(shape) => shape.bounds().overlaps(bounds) && is_shape_buried(shape, solid),
            Footprint::Line(wire) => {
                solid.contains(wire.a.midpoint(wire.b))
                    && !any_floor_edge(wire.bounds(), solid, |edge| edge.meeting(&wire).is_some())
            }
            Footprint::Spot | Footprint::Nowhere => false,
        };
        if plan.door_shape().is_some_and(|shape| is_shape_buried(shape, solid)) {
            let message =
                format!("the door {} is inside a wall, so opening it makes no way", quoted(&plan.id));
            report.warning(json.span, message, "leave a gap in the wall for it");
        }
        if plan.kind.info().switched_by == SwitchedBy::Detection && is_buried() {
            let message =
                format!("{} is inside a wall or outside the level, so nothing turns it on", quoted(&plan.id));
            report.warning(json.span, message, "move it onto open floor");
        }
    }
}

fn is_shape_buried(shape: &Polygon, solid: &Solid) -> bool {
    let enters = |edge: Segment| {
        shape.contains(edge.a) || Segment::around(shape.corners()).any(|side| side.meeting(&edge).is_some())
    };
    shape.triangles().iter().all(|&[a, b, c]| solid.contains((a + b + c) / 3.0))
        && !any_floor_edge(shape.bounds(), solid, enters)
}

/// Tests the walls' faces near `area`, each moved a little onto the floor.
fn any_floor_edge(area: Rect, solid: &Solid, test: impl Fn(Segment) -> bool) -> bool {
    let mut is_found = false;
    solid.edges_near(area.grown(MARGIN), |edge| {
        let along = (edge.b - edge.a).normalize_or_zero() * MARGIN;
        is_found |= test(Segment { a: edge.a + along + along.perp(), b: edge.b - along + along.perp() });
    });
    is_found
}
