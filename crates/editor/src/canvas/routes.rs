//! Leads a tree's wires in straight lines with square turns, and round any card that is in the way.

use std::{cmp::Reverse, collections::BinaryHeap};

use egui::{Pos2, Rect, Vec2, pos2};

use super::{Graph, Route};

/// How far a wire runs straight into its card. Its label is on that stretch.
pub(super) const APPROACH: f32 = 32.0;
/// How far it runs straight out of a card, and keeps from those that it goes round.
const CLEARANCE: f32 = 8.0;
/// A turn is worth this much length.
const TURN: u32 = 40;
/// Beyond these, a graph or a detour would take too long to work out on each edit.
const MOST_PAIRS: usize = 250_000;
const MOST_OBSTACLES: usize = 48;

/// The usual turns of a wire that leaves and arrives with these headings. Its crossing is `before` its end.
pub(super) fn elbow([from, to]: [Pos2; 2], [leaving, arriving]: [Vec2; 2], before: f32) -> Vec<Pos2> {
    let ahead = (to - from).dot(leaving);
    if leaving != arriving {
        return vec![from + leaving * ahead];
    }
    let before = before.min(ahead - CLEARANCE).max(ahead.min(APPROACH) / 2.0);
    vec![from + leaving * (ahead - before), to - arriving * before]
}

fn crosses(line: &[Pos2], rect: Rect) -> bool {
    line.windows(2).any(|ends| Rect::from_two_pos(ends[0], ends[1]).intersects(rect))
}

impl Graph {
    /// Gives every wire its turns.
    pub fn bend_wires(&mut self) {
        let position = |pin: super::Pin| self.pin_position(pin, self.cards[pin.card].rect);
        let ahead =
            |wire: &super::Wire| (position(wire.to) - position(wire.from)).dot(self.heading(wire.from));
        // A parent's wires cross over together, before the nearest of its children.
        let mut nearest = vec![f32::MAX; self.cards.len()];
        for wire in self.wires.iter().filter(|wire| ahead(wire) > APPROACH) {
            nearest[wire.from.card] = nearest[wire.from.card].min(ahead(wire));
        }
        let is_small = self.wires.len() * self.cards.len() <= MOST_PAIRS;
        let solid = self.cards.iter().filter(|card| is_small && card.within.is_none());
        let obstacles: Vec<Rect> = solid.map(|card| card.rect.shrink(1.0)).collect();
        let mut routes = Vec::new();
        for wire in &self.wires {
            let ends = [wire.from, wire.to].map(position);
            let headings = [wire.from, wire.to].map(|pin| self.heading(pin));
            let bends = elbow(ends, headings, APPROACH + (ahead(wire) - nearest[wire.from.card]).max(0.0));
            let line = [&ends[..1], &bends, &ends[1..]].concat();
            let is_blocked = obstacles.iter().any(|&rect| crosses(&line, rect));
            routes.push(is_blocked.then(|| detour(ends, headings, &obstacles)).flatten().unwrap_or(bends));
        }
        for (wire, bends) in self.wires.iter_mut().zip(routes) {
            wire.route = Route::Bends(bends);
        }
    }
}

/// The shortest way along the lines that pass beside the obstacles, by Dijkstra's search.
fn detour([from, to]: [Pos2; 2], [leaving, arriving]: [Vec2; 2], obstacles: &[Rect]) -> Option<Vec<Pos2>> {
    let is_free = |point: &Pos2| !obstacles.iter().any(|rect| rect.contains(*point));
    let start = [CLEARANCE, 2.0].into_iter().map(|length| from + leaving * length).find(is_free)?;
    let goal = [APPROACH, CLEARANCE, 2.0].into_iter().map(|length| to - arriving * length).find(is_free)?;
    let region = Rect::from_two_pos(start, goal).expand(300.0);
    let near: Vec<Rect> = obstacles.iter().copied().filter(|rect| rect.intersects(region)).collect();
    if near.len() > MOST_OBSTACLES {
        return None;
    }
    let [xs, ys] = [0, 1].map(|axis| {
        let sides = near.iter().flat_map(|rect| [rect.min[axis] - CLEARANCE, rect.max[axis] + CLEARANCE]);
        let mut lines: Vec<f32> = sides.chain([start[axis], goal[axis]]).collect();
        lines.sort_by(f32::total_cmp);
        lines.dedup();
        lines
    });
    let point = |cell: usize| pos2(xs[cell % xs.len()], ys[cell / xs.len()]);
    let first = (0..xs.len() * ys.len()).find(|&cell| point(cell) == start)?;
    let mut came_from = vec![None; xs.len() * ys.len()];
    let mut open = BinaryHeap::from([Reverse((0, first, first))]);
    while let Some(Reverse((cost, cell, previous))) = open.pop() {
        if came_from[cell].is_some() {
            continue;
        }
        came_from[cell] = Some(previous);
        if point(cell) == goal {
            let back = std::iter::successors(Some(cell), |&cell| came_from[cell].filter(|_| cell != first));
            let mut bends: Vec<Pos2> = back.map(point).collect();
            bends.reverse();
            return Some(bends);
        }
        let (column, row) = (cell % xs.len(), cell / xs.len());
        let neighbours = [
            (column > 0).then(|| cell - 1),
            (column + 1 < xs.len()).then_some(cell + 1),
            (row > 0).then(|| cell - xs.len()),
            (row + 1 < ys.len()).then_some(cell + xs.len()),
        ];
        for next in neighbours.into_iter().flatten().filter(|&next| came_from[next].is_none()) {
            let step = [point(cell), point(next)];
            if !near.iter().any(|&rect| crosses(&step, rect.expand(2.0))) {
                let turn = if next + previous == 2 * cell { 0 } else { TURN };
                open.push(Reverse((cost + step[0].distance(step[1]) as u32 + turn, next, cell)));
            }
        }
    }
    None
}

/// The same line, with its turns rounded by up to `radius`.
pub(super) fn rounded(line: &[Pos2], radius: f32) -> Vec<Pos2> {
    let mut corners: Vec<Pos2> = Vec::new();
    for &point in line {
        match corners[..] {
            [.., last] if last.distance(point) < 0.75 => continue,
            [.., before, last] if (last - before).normalized().dot((point - last).normalized()) > 0.999 => {
                corners.pop();
            }
            _ => {}
        }
        corners.push(point);
    }
    let mut points = Vec::from_iter(corners.first().copied());
    for turn in corners.windows(3) {
        let reach = radius.min(turn[0].distance(turn[1]) / 2.0).min(turn[1].distance(turn[2]) / 2.0);
        let [before, after] = [turn[0], turn[2]].map(|end| turn[1] + (end - turn[1]).normalized() * reach);
        points.extend(
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| before.lerp(turn[1], t).lerp(turn[1].lerp(after, t), t)),
        );
    }
    points.extend(corners.last());
    points.dedup_by(|a, b| a.distance(*b) < 0.1);
    points
}

/// From a point to the nearest part of a line.
pub(super) fn distance_to(line: &[Pos2], point: Pos2) -> f32 {
    let to_piece = |ends: &[Pos2]| {
        let along = ends[1] - ends[0];
        let share = ((point - ends[0]).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
        point.distance(ends[0] + along * share)
    };
    line.windows(2).map(to_piece).fold(f32::MAX, f32::min)
}
