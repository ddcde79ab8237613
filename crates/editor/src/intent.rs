//! What a panel asks for. Panels change nothing themselves: the editor carries their intents out afterwards.

use std::collections::BTreeSet;

use egui::{Pos2, Vec2};
use serde_json::Value as Plain;

use crate::{
    Action, Id,
    document::Json,
    drafts::FileId,
    graph_edit::Refusal,
    link::{Plotted, Request},
};

/// Something that the user has asked for.
#[derive(Debug)]
pub enum Intent {
    /// A command, if it can be done.
    Perform(Action),
    /// Show the graph of this full name.
    Open(String),
    /// The same, with a way back to this one.
    Descend(String),
    /// Select a node, and bring it into view.
    Reveal(String),
    /// The same for a node of the chosen agent's tree, in whichever file it stands.
    RevealInAgent(Id),
    /// The same for the node with this id in the graph of that full name, with a way back.
    RevealIn(String, String),
    /// Show the list of problems.
    ShowProblems,
    /// Edit the graph on the canvas.
    Apply(Plan),
    /// Move the selection.
    Move(Vec2),
    /// The same, into the state machine with this id.
    MoveInto(String, Vec2),
    /// Show or hide what lies below the card with this id.
    Fold(String),
    /// Offer node types for a new node here.
    Palette(Attachment, Pos2),
    /// Make a node of this type.
    Create(String, Attachment, Pos2),
    /// Add the node with this id from a lesson's palette, where it was dropped on the screen if it was.
    Place(String, Option<Pos2>),
    /// Paste this text at the pointer.
    Paste(String),
    /// Give a field a value, or take it out.
    Write(Place, Option<Plain>),
    /// Have the next click in the world written here.
    PickPoint(Place),
    /// Give the graph on the canvas another name.
    RenameGraph(String),
    /// Give the node with the first id the second.
    RenameNode(String, String),
    /// Watch this agent, or all.
    Choose(Option<Id>),
    /// Give the chosen agent this tree.
    Assign(String),
    /// Watch this copy of the circuit on the canvas.
    WatchInstance(Id),
    /// Follow this key on the timeline.
    FollowKey(Option<Id>),
    /// Plot this on the timeline, or stop.
    Plot(Plotted),
    /// Pause, and explain the chosen agent.
    AskWhy,
    /// Give the world the editor's graphs again.
    UseDrafts,
    /// End a clash with a file, keeping the draft if `true`.
    Resolve(FileId, bool),
    /// Say why something was not done.
    Refuse(Refusal),
    /// Pass a request on to the program.
    Ask(Request),
}

/// A value that a widget or a click in the world writes.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Place {
    /// A field of a node or a note.
    Node(String, Vec<String>),
    /// A field of the graph itself.
    Graph(Vec<String>),
    /// A key on an agent's blackboard.
    Agent(Id, Id),
}

/// How a new node joins the graph.
#[derive(Clone, Debug, PartialEq)]
pub enum Attachment {
    /// It does not.
    Alone,
    /// As this node's last child.
    Below(String),
    /// Between this node and its parent, with room made for it.
    Above(String),
    /// The same, at the place where a wire was dropped.
    ParentOf(String),
    /// As a new state, with a transition to it.
    Target {
        /// The machine that it is a state of.
        machine: String,
        /// The state that the transition leaves.
        from: String,
    },
    /// By wires.
    Wired(Splice),
}

/// The wires of a new node.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Splice {
    /// What feeds it.
    pub from: Option<String>,
    /// What it feeds.
    pub to: Option<String>,
    /// The places of the wires that make way for it.
    pub replaces: BTreeSet<usize>,
}

/// What an edit does to the places of the nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// They stay where they are, although automatic layout would move them.
    Kept,
    /// The same, and then the whole graph is brought into view.
    KeptInView,
    /// Those with no place of their own follow the edit.
    Automatic,
}

type Edit = Box<dyn FnOnce(&mut Json) -> Result<Option<String>, Refusal> + Send + Sync>;

/// One undoable edit to a graph's document.
pub struct Plan {
    pub(crate) layout: Layout,
    /// It gives the id of the node that it has made, if any.
    pub(crate) edit: Edit,
}

impl Plan {
    /// An edit that makes no node.
    pub fn new(
        layout: Layout,
        edit: impl FnOnce(&mut Json) -> Result<(), Refusal> + Send + Sync + 'static,
    ) -> Self {
        Self { layout, edit: Box::new(|root| edit(root).map(|()| None)) }
    }

    /// An edit that gives the id of a new node, which is then selected.
    pub fn creating(
        layout: Layout,
        edit: impl FnOnce(&mut Json) -> Result<String, Refusal> + Send + Sync + 'static,
    ) -> Self {
        Self { layout, edit: Box::new(|root| edit(root).map(Some)) }
    }
}

impl std::fmt::Debug for Plan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Plan").field("layout", &self.layout).finish_non_exhaustive()
    }
}
