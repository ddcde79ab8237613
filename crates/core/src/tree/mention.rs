//! What a tree names outside itself. The compiler notes it, so that checks need not know any node.

use std::sync::Arc;

use crate::{
    document::{FileKind, Json, Span},
    expr::Value,
    id::Id,
};

/// What the value of a parameter is the name of. See [`Declaration::naming`](super::Declaration::naming).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Naming {
    /// A signal that the node reads.
    SignalToRead,
    /// A signal that the node sets.
    SignalToWrite,
    /// A prop, by its id.
    Prop,
    /// An event that the node sends.
    EventToSend,
    /// An event that the node waits for.
    EventToAwait,
    /// A tag.
    Tag,
    /// Whom an event is for: a tag, a team or an id.
    Audience,
    /// One of the agent's attacks.
    Attack,
    /// A sound to play.
    Sound,
    /// A file of this kind.
    File(FileKind),
}

/// How a tree names something outside itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mentioned {
    /// `{"entity": id}`.
    Entity,
    /// `@id`.
    EntityInExpression,
    /// A shared key, by its whole name.
    KeyToRead,
    /// A shared key that it writes.
    KeyToWrite,
    /// A field that `get` asks for.
    Field,
    /// In a parameter that is declared to be a name.
    Declared(Naming),
}

/// One place where a tree names something outside itself.
#[derive(Clone, Debug)]
pub struct Mention {
    /// The node's index.
    pub node: u32,
    /// How it is named.
    pub what: Mentioned,
    /// `None` if it is computed, and may be any.
    pub name: Option<Id>,
    /// The file that the node is in, which may be a subtree's.
    pub file: Id,
    /// Where in that file.
    pub span: Span,
    /// The content of a file that is written in place of its name.
    pub inline: Option<Arc<Json>>,
}

/// The entities in a value, at any depth.
pub fn entities_of(value: &Value) -> Vec<&Id> {
    match value {
        Value::Entity(id) => vec![id],
        Value::List(items) => items.iter().flat_map(entities_of).collect(),
        _ => Vec::new(),
    }
}
