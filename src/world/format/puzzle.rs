//! What makes a level a puzzle: which of its graphs the player may change, and how.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Plain;

use crate::{
    document::{Shape, record},
    id::Id,
};

/// The most entries in any list of a puzzle.
const ENTRIES: usize = 64;
const EDITS: Shape = Shape::Integer { min: 0, max: 1_000 };

fn node_ids() -> Shape {
    Shape::list(Shape::Id, 1_000)
}

record! {
    pub(crate) struct PuzzleFile: Record {
        /// The graphs that may be changed. The first is on the canvas at the start.
        graphs: Vec<FreedomsFile> as (Shape::list(FreedomsFile::shape(), ENTRIES)),
        /// The most edits that a solution may have. Left out: any number.
        budget: Option<usize> as (EDITS),
        /// How many edits a good solution has.
        par: Option<usize> as (EDITS),
        /// How many seeds a solution must win on, counting up from the level's.
        seeds: u64 as (Shape::Integer { min: 1, max: 20 }) = 1,
        /// Whether the timeline and Why are shown.
        debugger: bool = false,
        /// What to do, shown one at a time.
        steps: Vec<AdviceFile> as (Shape::list(AdviceFile::shape(), ENTRIES)) = [],
        /// More help, one for each press of Hint.
        hints: Vec<AdviceFile> as (Shape::list(AdviceFile::shape(), ENTRIES)) = [],
    }
}

record! {
    pub(crate) struct FreedomsFile: Record {
        /// Whose graph it is: the id of an agent or of a circuit, or the name of an entry of `scatter`.
        of: Id,
        /// The nodes whose children may be put in another order.
        reorder: Vec<Id> as (node_ids()) = [],
        /// The nodes that may be given more children.
        add_to: Vec<Id> as (node_ids()) = [],
        /// The nodes that may be moved to another parent, or deleted.
        loose: Vec<Id> as (node_ids()) = [],
        /// In a circuit, the nodes whose incoming wires may be changed.
        rewire: Vec<Id> as (node_ids()) = [],
        /// By the id of a node, the fields that may be changed. `transitions.when` is one field of each entry of a list.
        fields: BTreeMap<Id, Vec<String>> as (Shape::map(Shape::list(Shape::Text, ENTRIES))) = {},
        /// By the name of a field, the values that it may be given. A field with none here takes any.
        choices: BTreeMap<String, Vec<Plain>> as (Shape::map(Shape::list(Shape::Value, ENTRIES))) = {},
        /// The nodes that may be added, each with an id and no children.
        #[untyped = "read in the document, which has the spans"]
        palette: _ as (Shape::list(Shape::Node, ENTRIES)) = [],
    }
}

record! {
    pub(crate) struct AdviceFile: Shorthand {
        /// A sentence or two.
        text: String,
        /// The id of a node to point at: on the canvas, or else in the palette.
        node: Option<Id>,
        /// A control to point at.
        control: Option<PuzzleControl> as (Shape::Keyword(&["run", "hint", "why", "timeline"])),
        /// What ends a step: its node being selected, a run ending, a rewind, or asking why.
        until: Option<Until> as (Shape::Keyword(&["selected", "ended", "rewound", "asked"])),
        /// A step ends, with all before it, once the solution has this many edits.
        edits: Option<usize> as (EDITS),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PuzzleControl {
    Run,
    Hint,
    Why,
    Timeline,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Until {
    Selected,
    Ended,
    Rewound,
    Asked,
}
