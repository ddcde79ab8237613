//! A node's compiled parameters.

use std::sync::Arc;

use super::{Evaluation, Host, Subject, Tick};
use crate::{
    expr::{Expr, Value, Variable},
    geometry::Point,
};

/// A type that a parameter can have. Only this crate implements it, one for each way to declare one
/// in [`Params`](super::Params).
#[expect(private_bounds, reason = "this seals it")]
pub trait ParamType: Clone + Default + FromValue {}

impl ParamType for f64 {}
impl ParamType for u64 {}
impl ParamType for bool {}
impl ParamType for Arc<str> {}
impl ParamType for Point {}
impl ParamType for Value {}

pub(super) trait FromValue: Sized {
    /// `None` if `value` is of another type. A number is brought within `range`.
    fn from_value(value: Value, range: [f64; 2]) -> Option<Self>;
}

impl FromValue for f64 {
    #[inline]
    fn from_value(value: Value, [min, max]: [f64; 2]) -> Option<Self> {
        Some(value.as_number()?.max(min).min(max))
    }
}

impl FromValue for u64 {
    #[inline]
    fn from_value(value: Value, range: [f64; 2]) -> Option<Self> {
        f64::from_value(value, range).map(|number| number.round() as u64)
    }
}

impl FromValue for bool {
    #[inline]
    fn from_value(value: Value, _: [f64; 2]) -> Option<Self> {
        Some(value.is_truthy())
    }
}

impl FromValue for Arc<str> {
    #[inline]
    fn from_value(value: Value, _: [f64; 2]) -> Option<Self> {
        if let Value::Text(text) = value { Some(text) } else { None }
    }
}

impl FromValue for Point {
    #[inline]
    fn from_value(value: Value, _: [f64; 2]) -> Option<Self> {
        value.as_point()
    }
}

impl FromValue for Value {
    #[inline]
    fn from_value(value: Value, _: [f64; 2]) -> Option<Self> {
        Some(value)
    }
}

/// A parameter as its author gave it: a constant, `"$key"` or `"=expression"`.
#[derive(Clone, Debug)]
pub struct Param<T>(pub(super) Binding<T>);

#[derive(Clone, Debug)]
pub(super) enum Binding<T> {
    Constant(T),
    Computed(Box<Computed>),
}

#[derive(Clone, Debug)]
pub(super) struct Computed {
    pub name: &'static str,
    pub expr: Expr,
    pub range: [f64; 2],
}

impl Computed {
    #[inline]
    fn value<T: ParamType, H: Host>(&self, tick: &mut Tick<H>) -> Option<T> {
        tick.record_with_evaluation(|tick| self.evaluation(tick));
        T::from_value(self.expr.value(tick), self.range)
    }

    fn evaluation<H: Host>(&self, tick: &Tick<H>) -> Evaluation {
        tick.evaluation_of(&self.expr, Subject::Parameter { name: self.name, value: self.expr.value(tick) })
    }
}

impl<T: ParamType> Param<T> {
    /// Its value now. `None` if it reads a key that is unset or of another type; a node then fails.
    #[inline]
    pub fn get<H: Host>(&self, tick: &mut Tick<H>) -> Option<T> {
        match &self.0 {
            Binding::Constant(value) => Some(value.clone()),
            Binding::Computed(computed) => {
                let value = computed.value(tick);
                if value.is_none() {
                    tick.explain_with(|tick| {
                        format!("`{}` cannot be {}", computed.name, computed.expr.value(tick))
                    });
                }
                value
            }
        }
    }

    /// As [`get`](Self::get), for a node that carries on without it: its lack is then no reason for a failure.
    #[inline]
    pub fn if_set<H: Host>(&self, tick: &mut Tick<H>) -> Option<T> {
        match &self.0 {
            Binding::Constant(value) => Some(value.clone()),
            Binding::Computed(computed) => computed.value(tick),
        }
    }

    /// As [`if_set`](Self::if_set), with no trace: for a node that gives its own account of it.
    #[inline]
    pub(super) fn peek<H: Host>(&self, tick: &Tick<H>) -> Option<T> {
        match &self.0 {
            Binding::Constant(value) => Some(value.clone()),
            Binding::Computed(computed) => T::from_value(computed.expr.value(tick), computed.range),
        }
    }

    /// What it comes to now and from what, unless it is a constant.
    pub(super) fn evaluation<H: Host>(&self, tick: &Tick<H>) -> Option<Evaluation> {
        if let Binding::Computed(computed) = &self.0 { Some(computed.evaluation(tick)) } else { None }
    }

    /// Its value, if that is known at load.
    pub fn constant(&self) -> Option<&T> {
        if let Binding::Constant(value) = &self.0 { Some(value) } else { None }
    }
}

/// A compiled expression that is tested for truth. See [`Tick::holds`].
#[derive(Clone, Debug)]
pub struct Condition {
    pub(super) expr: Expr,
    pub(super) text: Box<str>,
}

impl Condition {
    /// As its author wrote it.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// A key that a node reads or writes. See [`Tick::read`] and [`Tick::write`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub(super) Variable);
