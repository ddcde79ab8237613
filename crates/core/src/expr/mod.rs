//! Values, blackboards and expressions.

mod blackboard;
mod chance;
mod compare;
mod custom;
mod eval;
mod expression;
mod foresight;
mod function;
mod hindsight;
mod lex;
mod parse;
mod value;

pub use blackboard::Blackboard;
pub use blackboard::KeyTable;
pub(crate) use blackboard::Rekeying;
pub use chance::Die;
pub(crate) use compare::Bounds;
pub use custom::{BlackboardType, Custom};
pub(crate) use eval::Expr;
pub use eval::Scope;
pub use expression::Expression;
pub use function::function_usages;
pub use lex::entities_in;
pub(crate) use parse::compile;
pub use parse::{Fault, Names};
pub use value::{Value, ValueType};

/// Where a name's value is found at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Variable {
    /// A slot of the blackboard.
    Slot(u32),
    /// A value that the host supplies, by its index in the host's list.
    Host(u32),
    /// A key that several agents share, by its index in the tree's key table.
    Shared(u32),
}

#[cfg(test)]
mod tests;
