//! What the canvas shows: cards and wires, with no word of what they mean.

use egui::{Color32, Pos2, Rect, Vec2, epaint::CubicBezierShape, pos2, vec2};

use super::{
    Arrow, Card,
    card::{PIN_ROW, TITLE_HEIGHT},
};

/// How far from a card's left edge the wires to a list of its children start.
const STEM: f32 = 16.0;

/// The way that wires run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flow {
    /// From top to bottom.
    #[default]
    Down,
    /// From left to right.
    Right,
}

impl Flow {
    /// A vector from its parts across and along the flow. It is its own inverse.
    pub fn vector(self, across: f32, along: f32) -> Vec2 {
        match self {
            Self::Down => vec2(across, along),
            Self::Right => vec2(along, across),
        }
    }

    /// The shape of a wire, which bows aside by `bow`.
    pub fn curve(self, from: Pos2, to: Pos2, bow: f32) -> CubicBezierShape {
        // It turns early and arrives straight, through its label.
        let pull =
            self.vector(0.0, (to - from).dot(self.vector(0.0, 1.0)).abs().max(from.distance(to) * 0.05));
        CubicBezierShape::from_points_stroke(
            if bow == 0.0 {
                [from, from + pull * 0.35, to - pull, to]
            } else {
                let aside = self.vector(bow, 0.0);
                [from, from + pull * 0.25 + aside, to - pull * 0.25 + aside, to]
            },
            false,
            Color32::TRANSPARENT,
            egui::Stroke::NONE,
        )
    }
}

/// A graph, laid out.
#[derive(Debug, Default)]
pub struct Graph {
    /// The way that its wires run.
    pub flow: Flow,
    /// In the order that they are drawn. What a box holds comes straight after it.
    pub cards: Vec<Card>,
    /// Between the cards' pins.
    pub wires: Vec<Wire>,
    /// Between the cards in boxes.
    pub arrows: Vec<Arrow>,
    /// The depth from which its layout lists children under their parents, if it does.
    pub stacks_from: Option<usize>,
    /// The part to keep in view when the whole would be too small to read.
    pub focus: Option<Rect>,
}

/// Where a wire meets a card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pin {
    /// The card's index.
    pub card: usize,
    /// Whether wires leave by it.
    pub is_output: bool,
    /// Its place on that side of the card.
    pub index: usize,
}

/// A line between two pins.
#[derive(Debug)]
pub struct Wire {
    /// The output.
    pub from: Pin,
    /// The input.
    pub to: Pin,
    /// Written near its end.
    pub label: Option<String>,
    /// Its place in the list that it comes from.
    pub entry: usize,
    /// The way that it takes.
    pub route: Route,
}

/// The way that a wire takes, clear of the cards.
#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// A curve that bows aside by this much.
    Curve(f32),
    /// Straight lines that turn at these points.
    Bends(Vec<Pos2>),
}

impl Graph {
    /// The index of the card with this id.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.cards.iter().position(|card| card.id == id)
    }

    /// A card's inputs, and then its outputs.
    pub fn pins(&self, card: usize) -> impl Iterator<Item = Pin> + Clone {
        let side = move |is_output, count| (0..count).map(move |index| Pin { card, is_output, index });
        side(false, self.cards[card].inputs).chain(side(true, self.cards[card].outputs))
    }

    /// Where a pin is when its card is drawn at `rect`.
    pub fn pin_position(&self, pin: Pin, rect: Rect) -> Pos2 {
        let card = &self.cards[pin.card];
        if !card.pin_names[usize::from(pin.is_output)].is_empty() {
            let above_foot = 6.0 + PIN_ROW * (card.pin_rows() - pin.index as f32 - 0.5);
            return rect.lerp_inside(vec2(f32::from(pin.is_output), 1.0 - above_foot / card.rect.height()));
        }
        if pin.is_output && card.stacks {
            return rect.lerp_inside(vec2(STEM / card.rect.width(), 1.0));
        }
        if !pin.is_output && card.is_stacked {
            return rect.lerp_inside(self.anchor_share(card));
        }
        let count = if pin.is_output { card.outputs } else { card.inputs };
        rect.lerp_inside(
            self.flow.vector((pin.index + 1) as f32 / (count.max(1) + 1) as f32, f32::from(pin.is_output)),
        )
    }

    /// The way that a wire runs as it leaves or enters a pin.
    pub fn heading(&self, pin: Pin) -> Vec2 {
        match &self.cards[pin.card] {
            card if pin.is_output && card.stacks => Vec2::DOWN,
            card if !pin.is_output && card.is_stacked => Vec2::RIGHT,
            _ => self.flow.vector(0.0, 1.0),
        }
    }

    fn anchor_share(&self, card: &Card) -> Vec2 {
        match card {
            Card { within: Some(_), .. } => vec2(0.5, 0.0),
            Card { is_stacked: true, .. } => vec2(0.0, (TITLE_HEIGHT / 2.0).ceil() / card.rect.height()),
            _ => self.flow.vector(0.5, 0.0),
        }
    }

    /// The point that a file places a card by: the middle of its input side.
    pub fn anchor(&self, card: usize) -> Pos2 {
        self.cards[card].rect.lerp_inside(self.anchor_share(&self.cards[card]))
    }

    /// Moves a card, and all that it holds.
    pub fn shift(&mut self, card: usize, by: Vec2) {
        let end = self.members(card).end;
        for card in &mut self.cards[card..end] {
            card.rect = card.rect.translate(by);
        }
    }

    /// Moves a card, and all that it holds, until its [anchor](Self::anchor) is here.
    pub fn place(&mut self, card: usize, anchor: Pos2) {
        self.shift(card, anchor - self.anchor(card));
    }

    /// All that a box holds, at any depth.
    pub fn members(&self, card: usize) -> std::ops::Range<usize> {
        let is_held = |other: &&Card| other.within.is_some_and(|holder| holder >= card);
        card + 1..card + 1 + self.cards[card + 1..].iter().take_while(is_held).count()
    }

    /// The outermost box that holds a card, or else that card.
    pub fn outermost(&self, card: usize) -> usize {
        std::iter::successors(Some(card), |&card| self.cards[card].within).last().unwrap_or(card)
    }

    /// The innermost box of this graph's own at a point.
    pub fn box_at(&self, point: Pos2) -> Option<usize> {
        self.cards.iter().rposition(|card| card.is_box && card.source.is_none() && card.rect.contains(point))
    }

    /// What a file would say of a point, for a card in the box with this id.
    pub fn written_in(&self, holder: &str, point: Pos2) -> Pos2 {
        let first = self.index_of(holder).and_then(|card| self.members(self.outermost(card)).next());
        point - first.and_then(|card| self.cards[card].offset).unwrap_or_default()
    }

    /// Whether it is laid out for a passing view, and not as its file would have it.
    pub fn is_passing(&self) -> bool {
        self.cards.first().is_some_and(|card| card.offset.is_none())
    }

    /// The box round all its cards.
    pub fn bounds(&self) -> Rect {
        let with_prefix =
            |card: &Card| card.rect.with_min_y(card.rect.top() - card.prefix.map_or(0.0, |_| 20.0));
        let whole = self.cards.iter().map(with_prefix).reduce(Rect::union);
        whole.unwrap_or(Rect::from_center_size(pos2(0.0, 150.0), Vec2::ZERO))
    }

    /// A wire that ran behind a card would seem to come out of it. Large graphs are left as they are.
    pub fn bow_wires(&mut self) {
        const BOWS: [f32; 9] = [0.0, -70.0, 70.0, -120.0, 120.0, -190.0, 190.0, -280.0, 280.0];
        const MOST_PAIRS: usize = 40_000;
        if self.wires.len() * self.cards.len() > MOST_PAIRS {
            return;
        }
        for index in 0..self.wires.len() {
            let Wire { from, to, .. } = self.wires[index];
            let [from, to] = [from, to].map(|pin| self.pin_position(pin, self.cards[pin.card].rect));
            let is_clear = |bow: &f32| {
                let curve = self.flow.curve(from, to, *bow);
                let mut points = (2..23u8).map(|step| curve.sample(f32::from(step) / 24.0));
                points.all(|point| {
                    !self.cards.iter().any(|card| card.rect.expand2(vec2(-2.0, 8.0)).contains(point))
                })
            };
            self.wires[index].route = Route::Curve(BOWS.into_iter().find(is_clear).unwrap_or(0.0));
        }
    }

    /// The shortest move across the flow that takes these boxes, as one, clear of every card but those that hold them.
    pub fn way_to_free_room(&self, rects: &[Rect]) -> Vec2 {
        let whole = rects.iter().copied().fold(Rect::NOTHING, Rect::union).expand(8.0);
        let across = self.flow.vector(1.0, 0.0);
        let others = self.cards.iter().filter(|card| !(card.is_box && card.rect.contains_rect(whole)));
        let mut shift = Vec2::ZERO;
        while let Some(card) = others.clone().find(|card| card.rect.intersects(whole.translate(shift))) {
            shift = across * ((card.rect.max - whole.min).dot(across) + 8.0);
        }
        shift
    }

    /// `card`, every card that its wires lead to, and all that those hold.
    pub fn downstream(&self, card: usize) -> Vec<usize> {
        let mut found = vec![card];
        let (mut is_found, mut next) = (vec![false; self.cards.len()], 0);
        is_found[card] = true;
        while let Some(&card) = found.get(next) {
            let onward = self.wires.iter().filter(|wire| wire.from.card == card).map(|wire| wire.to.card);
            let onward = onward.chain(self.members(card));
            found.extend(onward.filter(|&to| !std::mem::replace(&mut is_found[to], true)));
            next += 1;
        }
        found
    }
}
