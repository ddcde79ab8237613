//! Numbers over time, as the timeline plots them.

use serde::{Deserialize, Serialize};

use crate::{debug::Series, id::Id};

/// What of the chosen agent is plotted.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Plotted {
    /// A key, by its whole name.
    Key(Id),
    /// The scores that a node gives its children, by its id in the agent's tree.
    Scores(Id),
}

/// Lines that share a scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// What was asked for.
    pub of: Plotted,
    /// None if that has had no number yet.
    pub lines: Vec<PlotLine>,
}

/// One key, or one child's score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlotLine {
    /// The key, or the child's id in the agent's tree.
    pub name: Id,
    /// Its exact value on the tick on show.
    pub now: Option<f64>,
    /// [Thinned](Series::thinned) to the ticks in view.
    pub series: Series,
}
