//! Doors: two paper screens that slide apart.

use macroquad::prelude::{Color, WHITE};

use super::{
    batch::{Batch, faded, mix, shaded},
    palette::{BRASS, INK, WOOD},
    walls::{FOOT, TOP},
};
use crate::{
    geometry::{Point, Polygon, Segment, direction},
    world::Prop,
};

/// A door takes this many ticks to slide on screen. To the senses it moves at once.
const SLIDE_TICKS: f64 = 7.0;

/// `now` is in ticks.
pub(super) fn draw(batch: &mut Batch, shape: &Polygon, prop: &Prop, color: Color, now: f64) {
    let moved = prop.changed.map_or(1.0, |tick| ((now + 1.0 - tick as f64) / SLIDE_TICKS).clamp(0.0, 1.0));
    let shut = if prop.on { 1.0 - moved } else { moved };
    let paper = if prop.is_locked || prop.is_wired { mix(WOOD, color, 0.25) } else { mix(color, WHITE, 0.1) };
    let triangles = shape.triangles();
    for &triangle in triangles.iter() {
        batch.flat(triangle, faded(WOOD, 0.4));
    }
    if let &[a, b, c, d] = shape.corners() {
        let [a, b, c, d] = if a.distance(b) >= b.distance(c) { [a, b, c, d] } else { [b, c, d, a] };
        for track in [0.35, 0.65] {
            batch.line(a.lerp(d, track), b.lerp(c, track), 0.03, faded(INK, 0.6));
        }
        // Across the view, a screen shows its face. Along it, it shows its top.
        let across = |share: f64| [a.lerp(b, share), d.lerp(c, share)].map(|at| at + TOP * 0.6);
        let upright = |share: f64| {
            let [near, far] = [a.lerp(b, share), d.lerp(c, share)];
            let [back, front] = if near.y < far.y { [near, far] } else { [far, near] };
            [back + TOP * 0.6, front + FOOT * 0.5]
        };
        let is_across = (b - a).x.abs() > (b - a).y.abs();
        let rib = |share| if is_across { upright(share) } else { across(share) };
        for (frame, way) in [(0.0, 1.0), (1.0, -1.0)] {
            screen(batch, [rib(frame), rib(frame + way * (0.08 + 0.42 * shut))], paper);
        }
    } else {
        for &triangle in triangles.iter() {
            batch.flat(triangle, faded(paper, shut));
        }
        for edge in Segment::around(shape.corners()) {
            batch.line(edge.a, edge.b, 0.05, WOOD);
        }
    }
    let at = prop.at + TOP * 0.3;
    if prop.is_wired && !prop.on {
        // A cog, where a lock would be.
        batch.disc(at, 0.29, INK);
        for spoke in [0.0, 45.0, 90.0, 135.0].map(|turn| direction(turn) * 0.25) {
            batch.line(at - spoke, at + spoke, 0.09, BRASS);
        }
        batch.disc(at, 0.18, BRASS);
        batch.disc(at, 0.08, INK);
    } else if prop.is_locked && !prop.on {
        batch.disc(at, 0.24, INK);
        batch.disc(at, 0.19, BRASS);
        batch.disc(at - Point::Y * 0.04, 0.06, INK);
        batch.line(at, at + Point::Y * 0.11, 0.05, INK);
    }
}

fn screen(batch: &mut Batch, [[p, q], [r, s]]: [[Point; 2]; 2], paper: Color) {
    batch.fan([(p, paper), (r, paper), (s, shaded(paper, 0.72)), (q, shaded(paper, 0.72))]);
    let bars = (p.distance(r) / 0.26).round().min(64.0);
    for share in (1..bars as u32).map(|bar| f64::from(bar) / bars) {
        batch.line(p.lerp(r, share), q.lerp(s, share), 0.025, WOOD);
    }
    for share in [0.33, 0.67] {
        batch.line(p.lerp(q, share), r.lerp(s, share), 0.025, WOOD);
    }
    for edge in Segment::around(&[p, r, s, q]) {
        batch.stroke(edge.a, edge.b, 0.07, shaded(WOOD, 0.7));
    }
}
