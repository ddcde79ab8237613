//! The labelled arrows of a state chart, and how they keep clear of cards and of each other.

use egui::{Pos2, Rect, Vec2, epaint::CubicBezierShape, pos2, vec2};

use super::{
    Graph,
    card::{LINE_HEIGHT, LINE_SIZE, text_width},
    routes::distance_to,
};

const STEPS: u8 = 24;
const BOWS: [f32; 13] =
    [0.0, 22.0, -22.0, 44.0, -44.0, 75.0, -75.0, 115.0, -115.0, 170.0, -170.0, 240.0, -240.0];
/// With more in one chart, each takes its first choice of course.
const MOST_ROUTED: usize = 80;

/// An arrow from one card in a box to another.
#[derive(Clone, Debug)]
pub struct Arrow {
    /// Its own among the graph's cards and arrows.
    pub id: String,
    /// The index of the card that it leaves.
    pub from: usize,
    /// Of the one that it points to.
    pub to: usize,
    /// Its place in the list that it comes from.
    pub entry: usize,
    /// The lines of its label.
    pub label: Vec<String>,
    course: Course,
}

#[derive(Clone, Copy, Debug, Default)]
struct Course {
    /// How far its middle lies to the left of the straight way.
    bow: f32,
    /// How far along it the label is, from 0 to 1.
    along: f32,
    /// 0 for a label on the line, and 1 or -1 for one beside it.
    side: f32,
}

impl Arrow {
    /// A straight one.
    pub fn new(id: String, [from, to]: [usize; 2], entry: usize, label: Vec<String>) -> Self {
        Self { id, from, to, entry, label, course: Course { along: 0.5, ..Course::default() } }
    }

    pub(super) fn label_size(&self) -> Vec2 {
        let widest = self.label.iter().map(|line| text_width(line, LINE_SIZE)).fold(0.0, f32::max);
        vec2(widest + 10.0, LINE_HEIGHT * self.label.len() as f32 + 4.0)
    }

    /// Its line and its label, between cards that are here.
    pub fn shape(&self, from: Rect, to: Rect) -> (Vec<Pos2>, Rect) {
        let line = line_between(from, to, self.course.bow);
        let label = label_on(&line, self.label_size(), self.course);
        (line, label)
    }
}

fn label_on(line: &[Pos2], size: Vec2, course: Course) -> Rect {
    let place = (line.len() - 1) as f32 * course.along;
    let [before, after] = [line[place as usize], line[place as usize + 1]];
    let aside = (after - before).normalized().rot90();
    let clear = (aside.abs().dot(size) / 2.0 + 3.0) * course.side;
    Rect::from_center_size(before.lerp(after, place.fract()) + aside * clear, size)
}

/// At least two points, from the edge of one card to the edge of the other.
pub(super) fn line_between(from: Rect, to: Rect, bow: f32) -> Vec<Pos2> {
    let shares = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
    if from == to {
        let (y, outwards) = if bow >= 0.0 { (from.top(), -1.0) } else { (from.bottom(), 1.0) };
        let rise = outwards * (44.0 + bow.abs());
        let [start, end] = [pos2(from.center().x - 22.0, y), pos2(from.center().x + 22.0, y)];
        let points = [start, start + vec2(-20.0, rise), end + vec2(20.0, rise), end];
        let curve =
            CubicBezierShape::from_points_stroke(points, false, Default::default(), egui::Stroke::NONE);
        return shares.map(|share| curve.sample(share)).collect();
    }
    if from.contains_rect(to) || to.contains_rect(from) {
        let (outer, inner) = if from.contains_rect(to) { (from, to) } else { (to, from) };
        let x = inner.x_range().shrink(8.0).clamp(inner.center().x + bow / 2.0);
        let mut ends = [pos2(x, outer.bottom()), pos2(x, inner.bottom())];
        if outer == to {
            ends.reverse();
        }
        return shares.map(|share| ends[0].lerp(ends[1], share)).collect();
    }
    // Aimed at the nearest part of a large box, and not at its middle.
    let core = |rect: Rect| rect.shrink2((rect.size() / 2.0).min(vec2(56.0, 30.0)));
    let between = core(from).clamp(to.center()).lerp(core(to).clamp(from.center()), 0.5);
    let [start, end] = [core(from).clamp(between), core(to).clamp(between)];
    let aside = (end - start).normalized().rot90();
    let apart = aside * bow.clamp(-9.0, 9.0);
    let pull = start.lerp(end, 0.5) + aside * bow * 2.0 - apart;
    let at = |share: f32| (start + apart).lerp(pull, share).lerp(pull.lerp(end + apart, share), share);
    let edge = |rect: Rect, mut inside: f32, mut outside: f32| {
        for _ in 0..12 {
            let middle = inside.midpoint(outside);
            *(if rect.contains(at(middle)) { &mut inside } else { &mut outside }) = middle;
        }
        outside
    };
    let (first, last) = (edge(from, 0.0, 1.0), edge(to, 1.0, 0.0));
    shares.map(|share| at(egui::lerp(first..=last, share))).collect()
}

/// What an arrow has to keep clear of.
#[derive(Default)]
struct Taken {
    lines: Vec<Vec<Pos2>>,
    labels: Vec<Rect>,
}

fn points_in(line: &[Pos2], rect: Rect) -> f32 {
    line.iter().filter(|&&point| rect.contains(point)).count() as f32
}

fn overlap(a: Rect, b: Rect) -> f32 {
    if a.intersects(b) { a.intersect(b).area() } else { 0.0 }
}

impl Graph {
    /// Chooses a course for each arrow in a box. Gives the room that they take.
    pub(super) fn route_arrows(&mut self, chart: usize) -> Rect {
        let members = self.members(chart);
        let own: Vec<usize> =
            (0..self.arrows.len()).filter(|&it| members.contains(&self.arrows[it].from)).collect();
        let (mut taken, mut room) = (Taken::default(), Rect::NOTHING);
        for &index in &own {
            let arrow = &self.arrows[index];
            let has_twin = self.arrows.iter().any(|other| (other.to, other.from) == (arrow.from, arrow.to));
            let bows = &BOWS[usize::from(has_twin && arrow.from != arrow.to)..];
            let course =
                self.best_course(arrow, if own.len() > MOST_ROUTED { &bows[..1] } else { bows }, &taken);
            self.arrows[index].course = course;
            let arrow = &self.arrows[index];
            let (line, label) = arrow.shape(self.cards[arrow.from].rect, self.cards[arrow.to].rect);
            room = room.union(Rect::from_points(&line)).union(label);
            if own.len() <= MOST_ROUTED {
                taken.lines.push(line);
                taken.labels.push(label.expand(4.0));
            }
        }
        room
    }

    fn best_course(&self, arrow: &Arrow, bows: &[f32], taken: &Taken) -> Course {
        // Of a box that holds an end, only the heading is in the way.
        let solid = |index: usize| {
            let (card, members) = (&self.cards[index], self.members(index));
            let holds_an_end = members.contains(&arrow.from) || members.contains(&arrow.to);
            let rect = card.rect;
            if holds_an_end { rect.with_max_y(rect.top() + card.text_height()) } else { rect }
        };
        let mut cards: Vec<_> =
            self.members(self.outermost(arrow.from)).map(|card| (card, solid(card))).collect();
        let starts =
            self.members(self.outermost(arrow.from)).filter(|&card| self.cards[card].start.is_some());
        let sign =
            |card: usize| Rect::from_min_size(self.cards[card].rect.min - vec2(24.0, 16.0), vec2(20.0, 14.0));
        cards.extend(starts.map(|card| (usize::MAX, sign(card))));
        let mut best = (f32::MAX, arrow.course);
        for &bow in bows {
            let line = line_between(self.cards[arrow.from].rect, self.cards[arrow.to].rect, bow);
            let mut cost = bow.abs() * 0.3 + f32::from(bow < 0.0);
            for (_, rect) in cards.iter().filter(|(card, _)| ![arrow.from, arrow.to].contains(card)) {
                cost += 90.0 * points_in(&line, rect.expand(6.0));
            }
            if cost >= best.0 {
                continue;
            }
            cost += taken.labels.iter().map(|&label| 14.0 * points_in(&line, label)).sum::<f32>();
            for other in &taken.lines {
                cost += 5.0 * line.iter().filter(|&&point| distance_to(other, point) < 9.0).count() as f32;
            }
            for (along, side) in
                [0.5, 0.32, 0.68].into_iter().flat_map(|it| [(it, 0.0), (it, 1.0), (it, -1.0)])
            {
                let course = Course { bow, along, side };
                let label = label_on(&line, arrow.label_size(), course);
                let covered =
                    cards.iter().map(|(_, rect)| rect.expand(5.0)).chain(taken.labels.iter().copied());
                let cost = cost
                    + 9.0 * side.abs()
                    + 25.0 * (along - 0.5).abs()
                    + covered.map(|rect| overlap(label, rect) * 0.25).sum::<f32>()
                    + taken.lines.iter().map(|other| 14.0 * points_in(other, label)).sum::<f32>();
                if cost < best.0 {
                    best = (cost, course);
                }
            }
        }
        best.1
    }
}
