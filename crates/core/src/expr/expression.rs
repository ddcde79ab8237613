//! An expression outside any tree, such as a level's goal.

use super::{Expr, Fault, Names, Scope, Value, ValueType, Variable, compile};

/// A compiled expression. [`Names`] says what its names are, and a [`Scope`] gives their values.
#[derive(Clone, Debug)]
pub struct Expression(Expr);

/// The expression `null`.
impl Default for Expression {
    fn default() -> Self {
        Self(Expr::Constant(Value::Null))
    }
}

impl Expression {
    /// Also gives the type of its value.
    pub fn compile(text: &str, names: &mut dyn Names) -> Result<(Self, ValueType), Fault> {
        compile(text, names).map(|(expr, gives)| (Self(expr), gives))
    }

    /// Its value. What makes no sense, such as `null + 1`, gives null.
    #[inline]
    pub fn value(&self, scope: &impl Scope) -> Value {
        self.0.value(scope)
    }

    /// Whether its value counts as true.
    #[inline]
    pub fn holds(&self, scope: &impl Scope) -> bool {
        self.0.holds(scope)
    }

    /// Whether it holds, if that follows from the names that `is_fixed` says never change.
    pub fn foresee(&self, scope: &impl Scope, is_fixed: &impl Fn(Variable) -> bool) -> Option<bool> {
        self.0.foresee(scope, is_fixed)
    }
}
