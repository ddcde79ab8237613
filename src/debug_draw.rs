//! Debug drawing as data: systems emit marks, and the window draws them.

use crate::geometry::{Point, Rect};
pub(crate) use crate::tree::Figure;

/// Declares the layers, so that none can be missing from the list of switches.
macro_rules! layers {
    ($(#[doc = $help:literal] $name:ident,)*) => {
        /// What a mark is about, so that each subject can be shown alone.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Layer {
            $(#[doc = $help] $name,)*
        }

        impl Layer {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn help(self) -> &'static str {
                match self {
                    $(Self::$name => $help.trim(),)*
                }
            }
        }
    };
}

layers! {
    /// Walls, closed doors and bodies
    Colliders,
    /// The stitched node sets
    WaypointOutlines,
    /// The legs that paths are made of
    WaypointLinks,
    /// The way ahead, and patrol stops
    Paths,
    /// Where each body is heading
    Velocities,
    /// How far each agent sees
    Cones,
    /// Green is seen, red is not
    SightRays,
    /// What each light reaches
    Lights,
    /// Their reach, and what was heard
    Sounds,
    /// Where others were last known to be
    Memory,
    /// The rays that tell tight from open
    AreaRays,
    /// Candidates, and the one chosen
    Places,
    /// Detection radii, and links to leaders
    Squads,
    /// What leaves draw for themselves
    LeafLines,
    /// Each agent's current leaf
    Labels,
}

impl Layer {
    /// Its name in words: "Sight rays".
    pub fn title(self) -> String {
        let mut title = String::new();
        for letter in format!("{self:?}").chars() {
            if letter.is_uppercase() && !title.is_empty() {
                title.extend([' ', letter.to_ascii_lowercase()]);
            } else {
                title.push(letter);
            }
        }
        title
    }

    /// The colour of its plain marks, as `0xrrggbb`.
    pub fn color(self) -> u32 {
        match self {
            Self::Colliders => 0xff8ad8,
            Self::WaypointOutlines => 0x3fd6c6,
            Self::WaypointLinks => 0x2f9c94,
            Self::Paths => 0x6cc8ff,
            Self::Velocities => 0xfff06b,
            Self::Lights => 0xffc46b,
            Self::Sounds => 0xd9a0ff,
            Self::Memory => 0xff9a4d,
            Self::Squads => 0xffd84a,
            Self::LeafLines => 0xb8f25a,
            _ => 0xf0f4ff,
        }
    }
}

/// A set of layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layers(u64);

impl Layers {
    pub const ALL: Self = Self(u64::MAX);
    pub const NONE: Self = Self(0);

    pub fn contains(self, layer: Layer) -> bool {
        self.0 & (1 << layer as u64) != 0
    }

    pub fn with(self, layer: Layer, is_in: bool) -> Self {
        Self((self.0 & !(1 << layer as u64)) | (u64::from(is_in) << layer as u64))
    }
}

/// What a mark says. The window picks the colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    /// Its layer's own colour.
    Plain,
    /// Clear, heard or chosen.
    Yes,
    /// Blocked or refused.
    No,
    /// From the worst at 0 to the best at 1.
    Score(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub layer: Layer,
    pub tone: Tone,
    pub figure: Figure,
}

/// The marks of one frame.
pub(crate) struct DebugDraw {
    /// Marks wholly outside this are dropped, and systems need not work them out.
    pub area: Rect,
    /// So are marks of other layers.
    pub layers: Layers,
    pub marks: Vec<Mark>,
}

impl DebugDraw {
    pub fn new(area: Rect) -> Self {
        Self { area, layers: Layers::ALL, marks: Vec::new() }
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.layers.contains(layer)
    }

    pub fn add(&mut self, layer: Layer, tone: Tone, figure: Figure) {
        let bounds = match figure {
            Figure::Line(a, b) => Rect::around([a, b]),
            Figure::Circle(centre, radius) => Rect::around([centre]).grown(radius),
            Figure::Dot(at) | Figure::Text(at, _) => Rect::around([at]),
        };
        if self.shows(layer) && bounds.overlaps(self.area) {
            self.marks.push(Mark { layer, tone, figure });
        }
    }

    /// Lines from each point to the next.
    pub fn add_lines(&mut self, layer: Layer, tone: Tone, points: impl IntoIterator<Item = Point>) {
        points.into_iter().reduce(|from, to| {
            self.add(layer, tone, Figure::Line(from, to));
            to
        });
    }
}
