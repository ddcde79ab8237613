//! A level's objectives, prompts, checkpoints and endings. They read the world, and are no part of it.

use super::{Goal, Outcome, Stage, format::HudFile};
use crate::{
    document::{Described, typed},
    expr::Value,
    geometry::Point,
    id::Id,
};

macro_rules! controls {
    ($($control:ident: $name:literal,)*) => {
        /// What the player can put on a key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Control {
            $($control,)*
        }

        impl Control {
            pub const ALL: &[Self] = &[$(Self::$control,)*];
            /// As files spell them, in the same order.
            pub const NAMES: &[&str] = &[$($name,)*];
        }
    };
}

controls! {
    Up: "up",
    Left: "left",
    Down: "down",
    Right: "right",
    Run: "run",
    Crouch: "crouch",
    Strike: "strike",
    Throw: "throw",
    Use: "use",
    Minds: "minds",
    Inventory: "inventory",
    Quests: "quests",
    PreviousMinion: "previous_minion",
    NextMinion: "next_minion",
    AddPoint: "add_point",
    Sensors: "sensors",
    LinesOn: "lines_on",
    LinesOff: "lines_off",
    Profiler: "profiler",
    GiveUp: "give_up",
}

impl Control {
    pub const MOVES: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|control| control.name().eq_ignore_ascii_case(name))
    }
}

/// A part of a text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Words(String),
    /// The key that this is bound to.
    Key(Control),
    /// This signal's value.
    Signal(Id),
    /// The key of one of the player's actions.
    Action(Id),
}

/// A signal's value as a text shows it.
pub(crate) fn signal_in_words(name: &str, stage: &Stage) -> String {
    match stage.signal(name).unwrap_or_default() {
        Value::Number(number) => ((number * 10.0).round() / 10.0 + 0.0).to_string(),
        other => other.to_string(),
    }
}

/// A text with its keys and signals named in braces.
pub(crate) fn spelled(text: &[Piece]) -> String {
    let spell = |piece: &Piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Key(control) => format!("{{{}}}", control.name()),
        Piece::Signal(name) | Piece::Action(name) => format!("{{{name}}}"),
    };
    text.iter().map(spell).collect()
}

#[derive(Default)]
pub(crate) struct Guide {
    pub objectives: Vec<Objective>,
    pub prompts: Vec<Prompt>,
    pub checkpoints: Vec<Goal>,
    pub endings: Vec<Ending>,
    pub hud: Hud,
}

/// What is shown over the world.
pub(crate) struct Hud {
    pub readouts: Vec<Readout>,
    /// The keywords of the panels and the overlays that show.
    pub parts: Vec<String>,
    pub shows_whole_level: bool,
}

impl Hud {
    /// With no readouts.
    pub fn new(file: &HudFile) -> Self {
        let parts = file.panels.iter().chain(&file.overlays).cloned().collect();
        Self { readouts: Vec::new(), parts, shows_whole_level: file.view == "whole" }
    }

    pub fn shows(&self, part: &str) -> bool {
        self.parts.iter().any(|shown| shown == part)
    }
}

impl Default for Hud {
    fn default() -> Self {
        Self::new(&typed(serde_json::json!({}), &HudFile::shape()))
    }
}

pub(crate) struct Readout {
    pub label: String,
    pub value: Goal,
    pub form: Form,
    pub color: String,
    pub show: Option<Goal>,
}

pub(crate) enum Form {
    Number,
    /// With the value that fills it.
    Bar(Goal),
    Timer,
}

pub(crate) struct Objective {
    pub text: Vec<Piece>,
    pub show: Option<Goal>,
    pub done: Option<Goal>,
    pub at: Option<Point>,
}

pub(crate) struct Prompt {
    pub text: Vec<Piece>,
    pub show: Option<Goal>,
    pub done: Option<Goal>,
    pub press: Option<Control>,
    pub seconds: Option<f64>,
    pub in_editor: bool,
}

pub(crate) struct Ending {
    pub outcome: Outcome,
    pub when: Option<Goal>,
    pub text: Vec<Piece>,
}
