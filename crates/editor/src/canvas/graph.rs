//! What the canvas shows: cards and wires, with no word of what they mean.

use egui::{Color32, Pos2, Rect, Vec2, epaint::CubicBezierShape, pos2, vec2};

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

    /// The card of this size whose input side has its middle at `anchor`.
    pub fn rect(self, anchor: Pos2, size: Vec2) -> Rect {
        Rect::from_min_size(anchor - size * self.vector(0.5, 0.0), size)
    }

    /// The middle of a card's input side.
    pub fn anchor(self, rect: Rect) -> Pos2 {
        rect.lerp_inside(self.vector(0.5, 0.0))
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
    /// In the order that they are drawn.
    pub cards: Vec<Card>,
    /// Between the cards' pins.
    pub wires: Vec<Wire>,
}

/// A node or a note.
#[derive(Clone, Debug)]
pub struct Card {
    /// Its own among the graph's cards.
    pub id: String,
    /// On the graph.
    pub rect: Rect,
    /// A note has none.
    pub badge: Option<&'static str>,
    /// Written at its top.
    pub title: String,
    /// Written under that.
    pub lines: Vec<(String, Color32)>,
    /// How many pins wires enter by.
    pub inputs: usize,
    /// How many they leave by.
    pub outputs: usize,
    /// Of its inputs, then of its outputs. A side with none has its pins spread evenly.
    pub pin_names: [Vec<String>; 2],
    /// A switch that shows whether it glows, and can be clicked.
    pub has_switch: bool,
    /// It takes no part in what runs.
    pub is_dim: bool,
    /// Written before the input pin, as "root" is.
    pub prefix: Option<&'static str>,
    /// Written after the output pin, for what is folded away.
    pub suffix: Option<String>,
}

pub const TITLE_SIZE: f32 = 15.0;
pub const LINE_SIZE: f32 = 13.0;
pub const LINE_HEIGHT: f32 = 15.0;
pub const PADDING: Vec2 = vec2(8.0, 11.0);
pub const TITLE_HEIGHT: f32 = 18.0;

const PIN_ROW: f32 = 19.0;
const SWITCH: Vec2 = vec2(30.0, 16.0);

impl Card {
    /// A card with no size, text or pins.
    pub fn blank(id: String) -> Self {
        Self {
            id,
            rect: Rect::ZERO,
            badge: None,
            title: String::new(),
            lines: Vec::new(),
            inputs: 0,
            outputs: 0,
            pin_names: Default::default(),
            has_switch: false,
            is_dim: false,
            prefix: None,
            suffix: None,
        }
    }

    fn pin_rows(&self) -> f32 {
        self.pin_names[0].len().max(self.pin_names[1].len()) as f32
    }

    /// Where its switch is when it is drawn at `rect`.
    pub fn switch(&self, rect: Rect) -> Option<Rect> {
        let zoom = rect.width() / self.rect.width();
        let centre = rect.right_center() - Vec2::X * (SWITCH.x / 2.0 + 12.0) * zoom;
        self.has_switch.then(|| Rect::from_center_size(centre, SWITCH * zoom))
    }

    /// An estimate from its text, so that layout needs no fonts and is the same on every screen.
    pub fn natural_size(&self, least_width: f32) -> Vec2 {
        let width = |text: &str, size: f32| unicode_width::UnicodeWidthStr::width(text) as f32 * size * 0.5;
        let widest = self
            .lines
            .iter()
            .map(|(line, _)| width(line, LINE_SIZE))
            .fold(width(&self.title, TITLE_SIZE * 1.06), f32::max);
        let title = if self.title.is_empty() { 0.0 } else { TITLE_HEIGHT };
        let longest =
            |names: &Vec<String>| names.iter().map(|name| width(name, LINE_SIZE)).fold(0.0, f32::max);
        let widest = widest.max(self.pin_names.iter().map(longest).sum::<f32>() + 20.0);
        let switch = if self.has_switch { SWITCH.x + 12.0 } else { 0.0 };
        vec2(
            (widest + switch + 2.0 * PADDING.x).clamp(least_width, 216.0),
            PADDING.y + title + LINE_HEIGHT * self.lines.len() as f32 + PIN_ROW * self.pin_rows() + 9.0,
        )
    }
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
    /// How far it bows aside, to pass clear of other cards.
    pub bow: f32,
    /// How far it runs straight after its curve and its label, to pass between its card's neighbours.
    pub tail: f32,
}

/// What changes from frame to frame about a card.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Whether it is running, or on.
    pub glows: bool,
    /// Its last result, and how fresh that is from 1 down to 0.
    pub symbol: Option<(Symbol, f32)>,
    /// Written on the top edge.
    pub tag: Option<(String, Color32)>,
    /// The colour of its worst problem.
    pub problem: Option<Color32>,
    /// In place of the usual.
    pub fill: Option<Color32>,
    /// Whether it has a red dot.
    pub has_breakpoint: bool,
    /// Which of its outputs glow. With none given, a wire glows when the cards at both its ends do.
    pub outputs_on: Vec<bool>,
    /// Written under it.
    pub caption: Option<String>,
}

/// A sign on a card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    /// It is at work.
    Running,
    /// It returned success.
    Succeeded,
    /// It returned failure.
    Failed,
    /// It was stopped (aborted).
    Halted,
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
        let count = if pin.is_output { card.outputs } else { card.inputs };
        rect.lerp_inside(
            self.flow.vector((pin.index + 1) as f32 / (count.max(1) + 1) as f32, f32::from(pin.is_output)),
        )
    }

    /// The box round all its cards.
    pub fn bounds(&self) -> Rect {
        self.cards
            .iter()
            .map(|card| card.rect)
            .reduce(Rect::union)
            .unwrap_or(Rect::from_center_size(pos2(0.0, 150.0), Vec2::ZERO))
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
            self.wires[index].bow = BOWS.into_iter().find(is_clear).unwrap_or(0.0);
        }
    }

    /// The shortest move across the flow that takes these boxes, as one, clear of every card.
    pub fn way_to_free_room(&self, rects: &[Rect]) -> Vec2 {
        let whole = rects.iter().copied().fold(Rect::NOTHING, Rect::union).expand(8.0);
        let across = self.flow.vector(1.0, 0.0);
        let mut shift = Vec2::ZERO;
        while let Some(card) = self.cards.iter().find(|card| card.rect.intersects(whole.translate(shift))) {
            shift = across * ((card.rect.max - whole.min).dot(across) + 8.0);
        }
        shift
    }

    /// `card` and every card that its wires lead to.
    pub fn downstream(&self, card: usize) -> Vec<usize> {
        let mut found = vec![card];
        let (mut is_found, mut next) = (vec![false; self.cards.len()], 0);
        is_found[card] = true;
        while let Some(&card) = found.get(next) {
            let onward = self.wires.iter().filter(|wire| wire.from.card == card).map(|wire| wire.to.card);
            found.extend(onward.filter(|&to| !std::mem::replace(&mut is_found[to], true)));
            next += 1;
        }
        found
    }
}
