//! Props in the plain theme. Each kind has a sign of its own, which is bright while it is on.

use macroquad::prelude::{Color, WHITE};

use super::{
    batch::{Batch, faded, mix},
    glyphs::Glyph,
    palette::INK,
};
use crate::{
    geometry::{Point, Polygon, Rect, Segment, direction},
    world::{Prop, PropKind, PropPlan},
};

/// Filled to `opacity`, within a solid line.
pub(super) fn area(batch: &mut Batch, shape: &Polygon, color: Color, opacity: f64) {
    for triangle in shape.triangles() {
        batch.flat(triangle, faded(color, opacity));
    }
    for edge in Segment::around(shape.corners()) {
        batch.stroke(edge.a, edge.b, 0.05_f64.max(batch.pixel), color);
    }
}

/// `on` is how far it has moved from off to on.
pub(super) fn draw(batch: &mut Batch, plan: &PropPlan, prop: &Prop, color: Color, on: f64) {
    let (at, lit) = (prop.at, mix(mix(color, INK, 0.55), color, on));
    let place = |x: f64, y: f64| at + Point::new(x, y);
    match &plan.kind {
        PropKind::Door(door) => {
            area(batch, &door.shape, color, 0.9 - 0.8 * on);
            if prop.is_wired && !prop.on {
                Glyph::Diamond.draw(batch, at, 0.13, WHITE, INK);
            } else if prop.is_locked && !prop.on {
                batch.disc(place(0.0, -0.06), 0.11, INK);
                batch.line(at, place(0.0, 0.18), 0.1, INK);
            }
        }
        PropKind::Zone(zone) if zone.label.is_some() => area(batch, &zone.shape, color, 0.14 + 0.14 * on),
        // It is a trigger, which a prototype's author still needs to find.
        PropKind::Zone(zone) => area(batch, &zone.shape, faded(color, 0.3), 0.15 + 0.3 * on),
        PropKind::Exit(exit) => area(batch, &exit.shape, color, 0.25),
        PropKind::Plate(plate) => {
            area(batch, &plate.shape, color, 0.25 + 0.5 * on);
            Glyph::Square.draw(batch, at, 0.14, lit, INK);
        }
        PropKind::Tripwire(wire) => {
            let [a, b] = wire.ends;
            batch.line(a, b, 0.04 + 0.05 * on, mix(color, WHITE, 0.6 * on));
            for end in wire.ends {
                Glyph::Disc.draw(batch, end, 0.1, color, INK);
            }
        }
        PropKind::Light(_) => {
            for ray in (0..8).map(|ray| direction(45.0 * f64::from(ray))) {
                batch.stroke(at + ray * 0.27, at + ray * (0.3 + 0.12 * on), 0.06, lit);
            }
            Glyph::Disc.draw(batch, at, 0.17, mix(lit, WHITE, 0.5 * on), INK);
        }
        PropKind::Item(_) | PropKind::Pickup(_) => Glyph::Diamond.draw(batch, at, 0.22, color, INK),
        PropKind::Breakable(_) => {
            Glyph::Disc.draw(batch, at, plan.radius, color, INK);
            let crack = [(0.1, -0.95), (-0.25, -0.25), (0.25, 0.1), (-0.1, 0.7)];
            for pair in crack.map(|(x, y)| at + Point::new(x, y) * plan.radius).windows(2) {
                batch.stroke(pair[0], pair[1], 0.045, INK);
            }
        }
        PropKind::Button(_) => {
            Glyph::Square.draw(batch, at, 0.3, mix(color, INK, 0.75), color);
            Glyph::Disc.draw(batch, at, 0.16, mix(lit, WHITE, 0.5 * on), INK);
        }
        PropKind::Lever(_) => {
            let (foot, tip) = (place(0.0, 0.18), place(0.0, 0.18) + direction(-130.0 + 80.0 * on) * 0.52);
            batch.stroke(foot, tip, 0.08, WHITE);
            batch.stroke(place(-0.22, 0.2), place(0.22, 0.2), 0.18, color);
            Glyph::Disc.draw(batch, tip, 0.11, lit, INK);
        }
        PropKind::Crate(_) => {
            let square = Rect::around([at]).grown(plan.radius);
            batch.smooth(&square.corners(), INK);
            let [a, b, c, d] = square.grown(-0.05).corners();
            batch.smooth(&[a, b, c, d], color);
            batch.line(a, c, 0.06, faded(INK, 0.5));
            batch.line(b, d, 0.06, faded(INK, 0.5));
        }
        PropKind::Alarm(_) => {
            Glyph::Triangle(-90.0).draw(batch, at, 0.3, lit, color);
            batch.line(place(0.0, -0.2), place(0.0, 0.03), 0.07, WHITE);
            batch.disc(place(0.0, 0.12), 0.04, WHITE);
        }
        PropKind::Emitter(_) => {
            Glyph::Disc.draw(batch, place(0.0, 0.12), 0.14, lit, color);
            for way in [-130.0, -90.0, -50.0] {
                batch.disc(place(0.0, 0.12) + direction(way) * 0.36, 0.06, color);
            }
        }
        PropKind::Spawner(_) => {
            for from in (0..6).map(|dash| 60.0 * f64::from(dash)) {
                batch.curve(at, 0.55, [from, 38.0], 0.07, color);
            }
            for way in [Point::X * 0.24, Point::Y * 0.24] {
                batch.stroke(at - way, at + way, 0.1, lit);
            }
        }
        PropKind::Sign(_) => {
            Glyph::Square.draw(batch, at, 0.3, color, INK);
            for y in [-0.12, 0.0, 0.12] {
                batch.line(place(-0.17, y), place(0.17, y), 0.045, INK);
            }
        }
        PropKind::Terminal(_) => {
            Glyph::Square.draw(batch, at, 0.32, mix(INK, color, 0.6 * on), color);
            for (from, to) in
                [((-0.17, -0.12), (-0.03, 0.0)), ((-0.03, 0.0), (-0.17, 0.12)), ((0.04, 0.12), (0.18, 0.12))]
            {
                batch.stroke(place(from.0, from.1), place(to.0, to.1), 0.05, WHITE);
            }
        }
        PropKind::Flag(_) | PropKind::Message(_) => {}
    }
}
