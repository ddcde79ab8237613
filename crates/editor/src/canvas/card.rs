//! One card: what is written on it, how large that makes it, and what changes from frame to frame.

use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::Look;

pub const TITLE_SIZE: f32 = 15.0;
pub const LINE_SIZE: f32 = 13.0;
pub const LINE_HEIGHT: f32 = 15.0;
pub const TITLE_HEIGHT: f32 = 23.0;
/// At each side of a card's text.
pub const PADDING: f32 = 8.0;
/// The side of the square that holds the icon.
pub const TILE: f32 = 16.0;
/// What a gate's icon takes from its line.
pub const GATE_INDENT: f32 = 15.0;
pub const BAR_HEIGHT: f32 = 20.0;
pub const CHIP_HEIGHT: f32 = 22.0;
/// Between two chips, and between two that an arrow joins.
pub const CHIP_GAPS: [f32; 2] = [4.0, 18.0];
pub const PIN_ROW: f32 = 19.0;

const HEADING_HEIGHT: f32 = 20.0;
const FOLD: Vec2 = vec2(24.0, 15.0);
const SWITCH: Vec2 = vec2(30.0, 16.0);

/// An estimate, so that layout needs no fonts and is the same on every screen.
pub fn text_width(text: &str, size: f32) -> f32 {
    unicode_width::UnicodeWidthStr::width(text) as f32 * size * 0.5
}

/// A node or a note.
#[derive(Clone, Debug)]
pub struct Card {
    /// Its own among the graph's cards, unless it [is an inset](Self::is_inset).
    pub id: String,
    /// On the graph.
    pub rect: Rect,
    /// A note has none.
    pub look: Option<Look>,
    /// Written at its top.
    pub title: String,
    /// Written faintly after that. What keeps a gate closed takes its place.
    pub subtitle: String,
    /// Whether the subtitle shares the title's line.
    pub is_wide: bool,
    /// What stands under those.
    pub rows: Vec<Row>,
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
    /// Written above it, as "root" is.
    pub prefix: Option<&'static str>,
    /// The text of a button that shows or hides what lies below it.
    pub fold: Option<String>,
    /// Whether its children are listed under it, indented.
    pub stacks: bool,
    /// Whether it is in such a list.
    pub is_stacked: bool,
    /// Whether it is a box that holds other cards.
    pub is_box: bool,
    /// The index of the box that holds it. Arrows join such cards, and wires do not.
    pub within: Option<usize>,
    /// Whether it repeats a card in a box, to head a list that stands apart from the rest. The two share an id.
    pub is_inset: bool,
    /// The sign that its box starts here.
    pub start: Option<Start>,
    /// Whether it has the double border of an end.
    pub is_final: bool,
    /// How far it is drawn from the place that its file would give it. `None` if it cannot be placed by hand.
    pub offset: Option<Vec2>,
    /// The ids of the leaves that it stands for.
    pub hides: Vec<String>,
    /// The other graph that it belongs to.
    pub source: Option<String>,
}

/// How a box is entered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// Always at this card.
    Always,
    /// Where it was left, or else at this card.
    History,
}

/// One row of a card.
#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// A line of text.
    Text(String, Color32),
    /// A line of the condition that lets the node run.
    Gate(String),
    /// The title of the rows that follow, and a remark on them.
    Heading(&'static str, String),
    /// A number as a length.
    Bar(Bar),
    /// Words in small boxes.
    Chips {
        /// Each word, and its colour.
        chips: Vec<(String, Color32)>,
        /// Whether an arrow leads from each to the next.
        is_chain: bool,
        /// How many lines they may take.
        lines: usize,
    },
}

/// A labelled bar.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// At its left.
    pub label: String,
    /// After that.
    pub remark: String,
    /// At its right.
    pub value: String,
    /// How full it is, from 0 to 1.
    pub share: f32,
    /// Of what fills it.
    pub color: Color32,
}

impl Row {
    /// An empty bar.
    pub fn bar(label: &str, remark: String) -> Self {
        let label = label.to_owned();
        Self::Bar(Bar { label, remark, value: String::new(), share: 0.0, color: crate::theme::FAINT })
    }

    /// The width of the chip that holds a word.
    pub fn chip_width(word: &str) -> f32 {
        text_width(word, LINE_SIZE) * 1.08 + 12.0
    }

    /// How many lines of a card this wide these words take as chips.
    pub fn lines_for<'a>(words: impl Iterator<Item = &'a str>, is_chain: bool, card_width: f32) -> usize {
        let (mut lines, mut used) = (1, 0.0);
        for width in words.map(Self::chip_width) {
            if used > 0.0 && used + width > card_width - 2.0 * PADDING {
                lines += 1;
                used = 0.0;
            }
            used += width + CHIP_GAPS[usize::from(is_chain)];
        }
        lines
    }

    pub(super) fn height(&self) -> f32 {
        match self {
            Self::Text(..) | Self::Gate(_) => LINE_HEIGHT,
            Self::Heading(..) => HEADING_HEIGHT,
            Self::Bar(_) => BAR_HEIGHT,
            Self::Chips { lines, .. } => CHIP_HEIGHT * *lines as f32,
        }
    }

    fn width(&self) -> f32 {
        match self {
            Self::Text(text, _) => text_width(text, LINE_SIZE),
            Self::Gate(text) => GATE_INDENT + text_width(text, LINE_SIZE),
            Self::Bar(bar) => text_width(&bar.label, LINE_SIZE) + 120.0,
            Self::Heading(..) | Self::Chips { .. } => 0.0,
        }
    }
}

impl Card {
    /// A card with no size, text or pins.
    pub fn blank(id: String) -> Self {
        Self {
            id,
            rect: Rect::ZERO,
            look: None,
            title: String::new(),
            subtitle: String::new(),
            is_wide: false,
            rows: Vec::new(),
            inputs: 0,
            outputs: 0,
            pin_names: Default::default(),
            has_switch: false,
            is_dim: false,
            prefix: None,
            fold: None,
            stacks: false,
            is_stacked: false,
            is_box: false,
            within: None,
            is_inset: false,
            start: None,
            is_final: false,
            offset: Some(Vec2::ZERO),
            hides: Vec::new(),
            source: None,
        }
    }

    /// Its title, or a note's first line.
    pub(super) fn name(&self) -> &str {
        match self.rows.first() {
            Some(Row::Text(text, _)) if self.title.is_empty() => text,
            _ => &self.title,
        }
    }

    pub(super) fn pin_rows(&self) -> f32 {
        self.pin_names[0].len().max(self.pin_names[1].len()) as f32
    }

    pub(super) fn has_subtitle_row(&self) -> bool {
        !self.is_wide && !self.subtitle.is_empty()
    }

    /// Where its switch is when it is drawn at `rect`.
    pub fn switch(&self, rect: Rect) -> Option<Rect> {
        let zoom = rect.width() / self.rect.width();
        let centre = rect.right_center() - Vec2::X * (SWITCH.x / 2.0 + 12.0) * zoom;
        self.has_switch.then(|| Rect::from_center_size(centre, SWITCH * zoom))
    }

    /// Where its [fold](Self::fold) button is when it is drawn at `rect`.
    pub fn fold_button(&self, rect: Rect) -> Option<Rect> {
        let zoom = rect.width() / self.rect.width();
        let centre = rect.right_top() + vec2(-FOLD.x / 2.0 - 11.0, TITLE_HEIGHT / 2.0 + 1.0) * zoom;
        self.fold.as_ref().map(|_| Rect::from_center_size(centre, FOLD * zoom))
    }

    /// The height of all that is written on it. Of a box, that is its heading.
    pub fn text_height(&self) -> f32 {
        let title = if self.title.is_empty() { 7.0 } else { TITLE_HEIGHT };
        let subtitle = if self.has_subtitle_row() { LINE_HEIGHT } else { 0.0 };
        let rows = subtitle + self.rows.iter().map(Row::height).sum::<f32>() + PIN_ROW * self.pin_rows();
        title + rows + if self.is_wide && self.rows.len() < 2 { 2.0 } else { 6.0 }
    }

    /// The width of a card that shows any of these rows whole, with a tenth to spare for wide letters.
    pub fn width_for(rows: impl Iterator<Item = Row>) -> f32 {
        rows.map(|row| row.width()).fold(0.0, f32::max) * 1.1 + 2.0 * PADDING
    }

    /// Gives it the size that its text needs, with a width in this range.
    pub fn size_to_fit(&mut self, [least, most]: [f32; 2]) {
        let subtitle = text_width(&self.subtitle, LINE_SIZE);
        let mut title = TILE + 6.0 + text_width(&self.title, TITLE_SIZE * 1.06);
        title += if self.fold.is_some() { FOLD.x + 6.0 } else { 0.0 };
        title += if self.is_wide { subtitle + 10.0 } else { 0.0 };
        let longest =
            |names: &Vec<String>| names.iter().map(|it| text_width(it, LINE_SIZE)).fold(0.0, f32::max);
        let pins = self.pin_names.iter().map(longest).sum::<f32>() + 20.0;
        let widest = self.rows.iter().map(Row::width).fold(title.max(subtitle).max(pins), f32::max);
        let switch = if self.has_switch { SWITCH.x + 12.0 } else { 0.0 };
        // Even, so that its middle is a whole number, as a place in a file is.
        let width = ((widest + switch + 2.0 * PADDING).clamp(least, most) / 2.0).ceil() * 2.0;
        self.rect = Rect::from_min_size(Pos2::ZERO, vec2(width, self.text_height()));
    }
}

/// What changes from frame to frame about a card.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Whether it is running, or on.
    pub glows: bool,
    /// Its last result, and how fresh that is from 1 down to 0.
    pub symbol: Option<(Symbol, f32)>,
    /// If its gate is closed, the values that keep it so.
    pub closed: Option<String>,
    /// In place of the card's rows, and as tall.
    pub rows: Option<Vec<Row>>,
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
    /// Those of the arrows that leave it which stand out.
    pub arrows: Vec<ArrowMarks>,
    /// Written under it.
    pub caption: Option<String>,
}

/// How an arrow stands out.
#[derive(Clone, Debug, PartialEq)]
pub struct ArrowMarks {
    /// Which arrow, by its [entry](super::Arrow::entry).
    pub entry: usize,
    /// Its colour.
    pub color: Color32,
    /// How thick and bright it is, from 0 to 1.
    pub strength: f32,
    /// Written on its label's edge.
    pub tag: Option<String>,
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
