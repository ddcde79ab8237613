//! Lays out a state chart: cards in a grid with those that arrows join side by side, and a box round them.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::{Graph, USUAL_ROOM};

/// Between a box and what it holds. The sign of a start fits in it.
const MARGIN: Vec2 = vec2(32.0, 22.0);
const EMPTY: Vec2 = vec2(260.0, 110.0);
/// The least room that is kept between two cards, however they were placed.
const LEAST_GAP: f32 = 16.0;
/// With more cards than this in a box, they keep the order of the file.
const MOST_SORTED: usize = 14;

/// Two of a box's cards that an arrow joins, by their places in it, and the size of its label.
type Link = ([usize; 2], Vec2);

impl Graph {
    /// Lays out an outermost box and routes its arrows. `pinned` gives the anchors that were placed by hand. Gives
    /// whether any were, and so whether the box stands where it is meant to.
    pub fn lay_out_chart(&mut self, chart: usize, pinned: &dyn Fn(&str) -> Option<Pos2>) -> bool {
        let (content, is_pinned) = self.fill_box(chart, pinned);
        let arrows = self.route_arrows(chart).expand2(vec2(-20.0, -8.0));
        self.enclose(chart, if arrows.is_finite() { content.union(arrows) } else { content });
        is_pinned
    }

    fn enclose(&mut self, index: usize, content: Rect) {
        let card = &mut self.cards[index];
        let mut rect = content.expand2(MARGIN);
        rect.min.y -= card.text_height();
        rect.max.x = rect.max.x.max(rect.min.x + card.rect.width());
        card.rect = Rect::from_min_max(rect.min.floor(), rect.max.ceil());
    }

    /// Places what a box holds. Gives the room that it takes, and whether any of it was placed by hand.
    fn fill_box(&mut self, holder: usize, pinned: &dyn Fn(&str) -> Option<Pos2>) -> (Rect, bool) {
        let held: Vec<usize> =
            self.members(holder).filter(|&it| self.cards[it].within == Some(holder)).collect();
        if held.is_empty() {
            return (Rect::from_min_size(Pos2::ZERO, EMPTY), false);
        }
        let (mut placed, mut loose) = (Vec::new(), Vec::new());
        for &card in &held {
            let mut is_placed = false;
            if self.cards[card].is_box {
                let (content, is_pinned) = self.fill_box(card, pinned);
                self.enclose(card, content);
                is_placed = is_pinned;
            }
            if let Some(anchor) = pinned(&self.cards[card].id).filter(|_| !is_placed) {
                self.place(card, anchor);
                is_placed = true;
            }
            if is_placed { placed.push(card) } else { loose.push(card) }
        }
        self.separate(&placed);
        let taken = self.room_of(&placed);
        let corner = if placed.is_empty() { Pos2::ZERO } else { taken.right_top() + Vec2::X * 120.0 };
        let sizes: Vec<Vec2> = loose.iter().map(|&card| self.cards[card].rect.size()).collect();
        let first = loose.iter().position(|&card| self.cards[card].start.is_some()).unwrap_or(0);
        for (&card, centre) in loose.iter().zip(grid(
            &sizes,
            &self.links_among(&loose),
            first,
            self.cards[holder].within.is_none(),
        )) {
            self.shift(card, (corner + centre - self.cards[card].rect.center()).round());
        }
        (self.room_of(&held), !placed.is_empty())
    }

    fn room_of(&self, cards: &[usize]) -> Rect {
        cards.iter().map(|&card| self.cards[card].rect).fold(Rect::NOTHING, Rect::union)
    }

    /// A box grows with what it holds, and must not come to cover its neighbours.
    fn separate(&mut self, cards: &[usize]) {
        let mut order = cards.to_vec();
        order.sort_by(|&a, &b| self.cards[a].rect.left().total_cmp(&self.cards[b].rect.left()));
        for (place, &card) in order.iter().enumerate() {
            loop {
                let rect = self.cards[card].rect;
                let mut earlier = order[..place].iter().map(|&other| self.cards[other].rect);
                let Some(other) = earlier.find(|other| other.intersects(rect)) else { break };
                let way = (other.max - rect.min + Vec2::splat(LEAST_GAP)).ceil();
                self.shift(card, if way.x < way.y { Vec2::X * way.x } else { Vec2::Y * way.y });
            }
        }
    }

    fn links_among(&self, cards: &[usize]) -> Vec<Link> {
        let spans: Vec<_> = cards.iter().map(|&card| card..self.members(card).end).collect();
        let place = |end: usize| spans.iter().position(|span| span.contains(&end));
        let links =
            self.arrows.iter().filter_map(|it| Some(([place(it.from)?, place(it.to)?], it.label_size())));
        links.filter(|([from, to], _)| from != to).collect()
    }
}

/// The middle of each card, in the grid that best fills a canvas.
fn grid(sizes: &[Vec2], links: &[Link], first: usize, prefers_wide: bool) -> Vec<Vec2> {
    let label = links.iter().map(|(_, size)| *size).fold(Vec2::ZERO, Vec2::max);
    let gap = vec2((label.x + 44.0).max(70.0), (label.y + 60.0).max(56.0));
    let mut best = (f32::MIN, Vec::new());
    for columns in 1..=sizes.len().min(sizes.len().isqrt() * 2 + 1) {
        let (cells, tangle) = untangled(sizes.len(), columns, links, first);
        let (centres, whole) = spread(sizes, &cells, gap);
        let worth = (USUAL_ROOM / (whole + 3.0 * MARGIN)).min_elem().min(1.1) - 0.05 * tangle;
        if worth > best.0 || (prefers_wide && worth == best.0) {
            best = (worth, centres);
        }
    }
    best.1
}

/// The column and row of each card, and how long and crossed the arrows then are on average.
fn untangled(count: usize, columns: usize, links: &[Link], first: usize) -> (Vec<Pos2>, f32) {
    let cell = |index: usize| pos2((index % columns) as f32, (index / columns) as f32);
    // The cells after the first `count` are empty.
    let mut cells: Vec<Pos2> = (0..count.div_ceil(columns) * columns).map(cell).collect();
    let tangle = |cells: &[Pos2]| {
        let mut sum = 0.3 * cells[first].to_vec2().length();
        for &([from, to], _) in links {
            let line = [cells[from], cells[to]];
            let is_crossed =
                |cell: &&Pos2| !line.contains(cell) && super::routes::distance_to(&line, **cell) < 0.3;
            sum += line[0].distance(line[1]) + 2.5 * cells[..count].iter().filter(is_crossed).count() as f32;
        }
        sum / links.len().max(1) as f32
    };
    let mut least = tangle(&cells);
    let mut is_improving = count <= MOST_SORTED;
    while std::mem::take(&mut is_improving) {
        for a in 0..count {
            for b in a + 1..cells.len() {
                cells.swap(a, b);
                let now = tangle(&cells);
                if now < least - 1e-4 {
                    least = now;
                    is_improving = true;
                } else {
                    cells.swap(a, b);
                }
            }
        }
    }
    cells.truncate(count);
    // It is read from the top left, and its mirror image is no more tangled.
    let far = cells.iter().copied().fold(Pos2::ZERO, Pos2::max);
    let start = cells[first];
    for axis in (0..2).filter(|&axis| 2.0 * start[axis] > far[axis]) {
        for cell in &mut cells {
            cell[axis] = far[axis] - cell[axis];
        }
    }
    (cells, least)
}

/// Each column is as wide, and each row as tall, as its largest card. Gives the middles, and the whole size.
fn spread(sizes: &[Vec2], cells: &[Pos2], gap: Vec2) -> (Vec<Vec2>, Vec2) {
    let (mut centres, mut whole) = (vec![Vec2::ZERO; sizes.len()], Vec2::ZERO);
    for axis in 0..2 {
        for line in 0..sizes.len() {
            let cards = (0..sizes.len()).filter(|&card| cells[card][axis] as usize == line);
            let Some(size) = cards.clone().map(|card| sizes[card][axis]).reduce(f32::max) else { continue };
            for card in cards {
                centres[card][axis] = whole[axis] + size / 2.0;
            }
            whole[axis] += size + gap[axis];
        }
    }
    (centres, whole - gap)
}
