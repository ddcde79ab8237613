//! What the editor needs to know of a kind of graph.

use std::sync::Arc;

use egui::{Pos2, Ui};

use super::View;
use crate::{
    Action, Attachment, Commands, Intent, Plan,
    canvas::{Gesture, Graph, Hit, Marks},
    circuit::PinInfo,
    document::{Field, FileKind, Json},
    link::{NodeDescription, Snapshot, Vocabulary},
};

/// What a graph's nodes may refer to.
pub trait Library {
    /// The program's node types.
    fn vocabulary(&self) -> &Vocabulary;

    /// The document of another open graph, by its full name.
    fn graph(&self, name: &str) -> Option<&Json>;

    /// The pins that wires enter a circuit's node by. `None` if its type is unknown.
    fn pins_of(&self, node: &Json) -> Option<Vec<PinInfo>>;
}

/// The graph on the canvas.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    /// Its document.
    pub root: &'a Json,
    /// Its cards and wires.
    pub graph: &'a Arc<Graph>,
    /// What it may refer to.
    pub library: &'a dyn Library,
}

/// What runs a graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Runner {
    /// Agents, which have keys, a heat map and reasons.
    Agents,
    /// Copies that are bound to signals.
    Instances,
}

/// What is fixed about a kind of graph.
#[derive(Debug)]
pub struct Traits {
    /// The kind of its files.
    pub file_kind: FileKind,
    /// The field by which a file names a graph of this kind.
    pub reference_field: &'static str,
    /// What runs it.
    pub runner: Runner,
    /// How to work its canvas, for when nothing is selected.
    pub hints: &'static str,
    /// What it calls a command, or `None` if it has no such thing.
    pub label: fn(Action) -> Option<&'static str>,
}

/// One row of a searchable list.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What is chosen.
    pub name: String,
    /// The heading that it is under.
    pub category: String,
    /// Beside the name.
    pub tag: String,
    /// Under the list.
    pub help: String,
}

impl Entry {
    /// A node type in the palette.
    pub fn of(node: &NodeDescription, tag: &str) -> Self {
        Self {
            name: node.name.clone(),
            category: node.category.clone(),
            tag: tag.to_owned(),
            help: node.help.clone(),
        }
    }
}

/// A kind of graph: how it is drawn, what gestures on it mean, and how it shows what runs.
///
/// It holds no state and changes nothing. Drafts, undo, saving, the clipboard and the inspector are the same for all.
pub trait GraphKind: std::fmt::Debug {
    /// What is fixed about it.
    fn traits(&self) -> &'static Traits;

    /// The document of a new graph.
    fn blank(&self, name: &str) -> Json;

    /// Its node types.
    fn types<'a>(&self, vocabulary: &'a Vocabulary) -> &'a [NodeDescription];

    /// Lays a document out.
    fn cards(&self, root: &Json, library: &dyn Library, view: &View) -> Graph;

    /// The node types that can be attached in this way.
    fn palette(&self, vocabulary: &Vocabulary, attachment: &Attachment) -> Vec<Entry>;

    /// A node's `own` fields, with those that it has for being in this graph.
    fn fields(&self, shown: Shown, node: &Json, own: Vec<Field>) -> Vec<Field>;

    /// Adds a node.
    fn attach(&self, shown: Shown, node: Json, attachment: Attachment, at: Pos2) -> Plan;

    /// Whether [`unlink`](Self::unlink) may have anything to do for this node.
    fn is_linked(&self, root: &Json, id: &str) -> bool;

    /// Frees a node from what it is linked to.
    fn unlink(&self, id: String) -> Plan;

    /// What a gesture on a pin, a wire, an arrow or a switch means. The pointer is `at`.
    fn interpret(&self, shown: Shown, gesture: Gesture, at: Pos2) -> Option<Intent>;

    /// The context menu that was opened `at` a card or a wire.
    fn menu(
        &self,
        ui: &mut Ui,
        shown: Shown,
        target: (Hit, Pos2),
        commands: &Commands,
        out: &mut Vec<Intent>,
    );

    /// Shows on each card how it runs. `has_agent` says whether one is chosen.
    fn mark(&self, graph: &Graph, snapshot: &Snapshot, has_agent: bool, marks: &mut [Marks]);

    /// The signals that [`mark`](Self::mark) needs the program to read.
    fn pins(&self, _graph: &Graph) -> Vec<String> {
        Vec::new()
    }

    /// A button's label and its edit, if one edit would mend several problems.
    fn remedy(&self, _shown: Shown) -> Option<(&'static str, Plan)> {
        None
    }

    /// The kind of its files.
    fn file_kind(&self) -> FileKind {
        self.traits().file_kind
    }

    /// The field by which a file names a graph of this kind.
    fn reference_field(&self) -> &'static str {
        self.traits().reference_field
    }

    /// The description of a node's type.
    fn type_of<'a>(&self, vocabulary: &'a Vocabulary, node: &Json) -> Option<&'a NodeDescription> {
        NodeDescription::find(self.types(vocabulary), node.text_of("type")?)
    }
}

impl std::fmt::Debug for Shown<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shown").field("cards", &self.graph.cards.len()).finish_non_exhaustive()
    }
}
