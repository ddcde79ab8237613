//! What can be said of a condition before it runs.

use super::{Expr, Scope, Variable};

impl Expr {
    /// Whether it holds, if that follows from the names that `is_fixed` says never change.
    pub fn foresee(&self, scope: &impl Scope, is_fixed: &impl Fn(Variable) -> bool) -> Option<bool> {
        match self {
            Self::Not(operand) => operand.foresee(scope, is_fixed).map(|holds| !holds),
            Self::And(pair) | Self::Or(pair) => {
                let decisive = matches!(self, Self::Or(_));
                let sides = [&pair[0], &pair[1]].map(|side| side.foresee(scope, is_fixed));
                if sides.contains(&Some(decisive)) { Some(decisive) } else { sides[0].and(sides[1]) }
            }
            _ => self.never_changes(is_fixed).then(|| self.holds(scope)),
        }
    }

    fn never_changes(&self, is_fixed: &impl Fn(Variable) -> bool) -> bool {
        match self {
            Self::Constant(_) => true,
            Self::Read(variable) => is_fixed(*variable),
            Self::CompareSlot(slot, _) => is_fixed(Variable::Slot(*slot)),
            Self::CompareHost(index, _) => is_fixed(Variable::Host(*index)),
            Self::Not(operand) => operand.never_changes(is_fixed),
            Self::And(pair)
            | Self::Or(pair)
            | Self::Compare(_, pair)
            | Self::Arithmetic(_, pair)
            | Self::Index(pair) => pair.iter().all(|operand| operand.never_changes(is_fixed)),
            Self::List(items) => items.iter().all(|item| item.never_changes(is_fixed)),
            // A function may ask where an entity is.
            Self::Call(..) | Self::Random(_) => false,
        }
    }
}
