//! What a tree names outside itself. The compiler notes it, so that checks need not know any node.

use crate::{document::Span, expr::Value, id::Id};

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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mentioned {
    /// `{"entity": id}`.
    Entity,
    /// `@id`.
    EntityInExpression,
    /// A shared key, by its whole name.
    KeyToRead,
    KeyToWrite,
    Declared(Naming),
}

#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub node: u32,
    pub what: Mentioned,
    /// `None` if it is computed, and may be any.
    pub name: Option<Id>,
    pub file: Id,
    pub span: Span,
}

/// The entities in a value, at any depth.
pub(crate) fn entities_of(value: &Value) -> Vec<&Id> {
    match value {
        Value::Entity(id) => vec![id],
        Value::List(items) => items.iter().flat_map(entities_of).collect(),
        _ => Vec::new(),
    }
}
