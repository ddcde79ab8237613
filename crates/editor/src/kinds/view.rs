//! What is opened and folded on the canvas, apart from what the file says.

use std::collections::BTreeSet;

use crate::canvas::Flow;

/// How one graph is being looked at. None of it is saved, and none of it is an edit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// The nodes that are opened in place. One inside a subtree is `call/node`.
    pub opened: BTreeSet<String>,
    /// The states that have been entered. The last one's tree is on the canvas.
    pub entered: Vec<String>,
    /// If the view follows what runs, the nodes that it has opened. All others are folded.
    pub followed: Option<BTreeSet<String>>,
    /// The flow and the [depth of lists](crate::canvas::Graph::stacks_from) that it last had, which it keeps until
    /// another is much better.
    pub arrangement: Option<(Flow, Option<usize>)>,
}
