//! Compiled expressions, and how they are evaluated.
//!
//! Evaluation has no effects and cannot fail: what makes no sense, such as `null + 1`, gives null.

use std::borrow::Cow;

use super::{
    Blackboard, Die, Value, ValueType, Variable,
    compare::{Bounds, Comparison},
    function::Function,
};
use crate::{document::limits, geometry::Point, id::Id};

/// Where an expression's names get their values.
pub trait Scope {
    /// What a [`Variable::Slot`] is a slot of.
    fn blackboard(&self) -> Option<&Blackboard>;
    /// The value of a [`Variable::Host`].
    fn host_value(&self, index: u32) -> Value;
    /// NaN if it is not a number.
    fn host_number(&self, index: u32) -> f64 {
        self.host_value(index).as_number().unwrap_or(f64::NAN)
    }
    /// The value of a [`Variable::Shared`].
    fn shared_value(&self, _index: u32) -> Value {
        Value::Null
    }
    /// Where the reader believes the entity to be.
    fn locate(&self, entity: &Id) -> Option<Point>;

    /// What `get` gives: a field of an entity, as the reader knows it.
    fn field(&self, _entity: &Id, _name: &str) -> Value {
        Value::Null
    }

    /// What `inside` gives. `None` if the reader does not know where the entity is.
    fn covers(&self, _entity: &Id, _place: Point) -> Option<bool> {
        None
    }

    /// What `open` gives: whether nothing that stays put fills this place.
    fn is_open(&self, _place: Point) -> bool {
        true
    }

    /// What a call of `random` gives, from 0 up to 1. It is asked only if [`Names::die`](super::Names::die) gave one.
    fn cast(&self, _die: Die) -> f64 {
        0.0
    }

    /// The value of a [`Variable::Slot`].
    #[inline]
    fn slot(&self, slot: u32) -> &Value {
        self.blackboard().map_or(&Value::Null, |blackboard| blackboard.slot(slot))
    }

    /// A point itself, or where an entity is believed to be.
    fn place_of(&self, value: &Value) -> Option<Point> {
        match value {
            Value::Entity(id) => self.locate(id),
            other => other.as_point(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Constant(Value),
    Read(Variable),
    Not(Box<Expr>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    Compare(Comparison, Box<[Expr; 2]>),
    /// `key < 3`: the commonest condition, tested without building a value.
    CompareSlot(u32, Bounds),
    /// `self.health < 3`.
    CompareHost(u32, Bounds),
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    Index(Box<[Expr; 2]>),
    List(Box<[Expr]>),
    Call(&'static Function, Box<[Expr]>),
    Random(Die),
}

impl Expr {
    pub(super) fn comparison(comparison: Comparison, left: Expr, right: Expr) -> Self {
        match (left, right) {
            (Self::Read(Variable::Slot(slot)), Self::Constant(Value::Number(number))) => {
                Self::CompareSlot(slot, Bounds::new(comparison, number))
            }
            (Self::Read(Variable::Host(index)), Self::Constant(Value::Number(number))) => {
                Self::CompareHost(index, Bounds::new(comparison, number))
            }
            (left, right) => Self::Compare(comparison, Box::new([left, right])),
        }
    }

    /// A constant list is built once, not on every tick.
    pub(super) fn list(items: Vec<Expr>) -> Self {
        let constant =
            |item: &Expr| if let Self::Constant(value) = item { Some(value.clone()) } else { None };
        match items.iter().map(constant).collect() {
            Some(values) => Self::Constant(Value::list(values)),
            None => Self::List(items.into()),
        }
    }

    #[inline(always)]
    pub fn holds(&self, scope: &impl Scope) -> bool {
        match self {
            Self::CompareSlot(slot, bounds) => {
                bounds.accept(scope.slot(*slot).as_number().unwrap_or(f64::NAN))
            }
            Self::CompareHost(index, bounds) => bounds.accept(scope.host_number(*index)),
            _ => self.compound_holds(scope),
        }
    }

    fn compound_holds(&self, scope: &impl Scope) -> bool {
        match self {
            Self::Not(operand) => !operand.holds(scope),
            Self::And(pair) => pair[0].holds(scope) && pair[1].holds(scope),
            Self::Or(pair) => pair[0].holds(scope) || pair[1].holds(scope),
            Self::Compare(comparison, pair) => {
                comparison.holds(&pair[0].operand(scope), &pair[1].operand(scope))
            }
            _ => self.operand(scope).is_truthy(),
        }
    }

    /// Its value, borrowed if it can be. A copy of a constant would write to a count that all threads share.
    #[inline]
    fn operand<'a>(&'a self, scope: &'a impl Scope) -> Cow<'a, Value> {
        match self {
            Self::Constant(value) => Cow::Borrowed(value),
            Self::Read(Variable::Slot(slot)) => Cow::Borrowed(scope.slot(*slot)),
            Self::Read(Variable::Host(index)) => Cow::Owned(scope.host_value(*index)),
            _ => Cow::Owned(self.value(scope)),
        }
    }

    pub fn value(&self, scope: &impl Scope) -> Value {
        match self {
            Self::Constant(value) => value.clone(),
            Self::Read(Variable::Slot(slot)) => scope.slot(*slot).clone(),
            Self::Read(Variable::Host(index)) => scope.host_value(*index),
            Self::Read(Variable::Shared(index)) => scope.shared_value(*index),
            Self::Not(_) | Self::And(_) | Self::Or(_) | Self::Compare(..) => {
                self.compound_holds(scope).into()
            }
            Self::CompareSlot(..) | Self::CompareHost(..) => self.holds(scope).into(),
            Self::Arithmetic(operator, pair) => {
                operator.apply(&pair[0].operand(scope), &pair[1].operand(scope))
            }
            Self::Index(pair) => item(&pair[0].operand(scope), &pair[1].operand(scope)).unwrap_or_default(),
            Self::List(items) => match &items[..] {
                [x, y] => match (x.value(scope), y.value(scope)) {
                    (Value::Number(x), Value::Number(y)) => Point::new(x, y).into(),
                    (x, y) => Value::list(vec![x, y]),
                },
                _ => Value::list(items.iter().map(|item| item.value(scope)).collect()),
            },
            Self::Call(function, arguments) => {
                function.call(arguments.iter().map(|item| item.operand(scope)), scope)
            }
            Self::Random(die) => scope.cast(*die).into(),
        }
    }

    /// Every name that this reads.
    pub fn visit_reads(&self, visit: &mut impl FnMut(Variable)) {
        match self {
            Self::Read(variable) => visit(*variable),
            Self::CompareSlot(slot, _) => visit(Variable::Slot(*slot)),
            Self::CompareHost(index, _) => visit(Variable::Host(*index)),
            _ => {
                for operand in self.operands() {
                    operand.visit_reads(visit);
                }
            }
        }
    }

    /// The field that each call of `get` asks for, or `None` where that is computed.
    pub fn visit_fields(&self, visit: &mut impl FnMut(Option<&str>)) {
        if let Self::Call(function, arguments) = self
            && function.name == "get"
        {
            visit(if let Self::Constant(name) = &arguments[1] { name.as_text() } else { None });
        }
        for operand in self.operands() {
            operand.visit_fields(visit);
        }
    }

    pub(super) fn operands(&self) -> &[Expr] {
        match self {
            Self::Constant(_)
            | Self::Read(_)
            | Self::CompareSlot(..)
            | Self::CompareHost(..)
            | Self::Random(_) => &[],
            Self::Not(operand) => std::slice::from_ref(operand),
            Self::And(pair)
            | Self::Or(pair)
            | Self::Compare(_, pair)
            | Self::Arithmetic(_, pair)
            | Self::Index(pair) => &pair[..],
            Self::List(items) | Self::Call(_, items) => items,
        }
    }
}

/// A negative index counts from the end.
fn item(list: &Value, index: &Value) -> Option<Value> {
    let index = index.as_number().filter(|index| index.fract() == 0.0)?;
    let within = |length: usize| {
        let index = if index < 0.0 { index + length as f64 } else { index };
        (0.0..length as f64).contains(&index).then_some(index as usize)
    };
    match list {
        Value::Point(point) => Some(point[within(2)?].into()),
        Value::List(items) => Some(items[within(items.len())?].clone()),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Arithmetic {
    /// `None` if [`Self::apply`] could only ever give null.
    pub(super) fn result_type(self, left: ValueType, right: ValueType) -> Option<ValueType> {
        let samples = [Value::Number(1.0), Value::Point(Point::ONE), Value::from("")];
        let fitting = |wanted: ValueType| {
            samples.iter().filter(move |s| wanted == ValueType::Any || wanted == s.value_type())
        };
        let results = fitting(left).flat_map(|a| fitting(right).map(|b| self.apply(a, b)));
        let types = results.filter(|result| *result != Value::Null).map(|result| result.value_type());
        types.reduce(|a, b| if a == b { a } else { ValueType::Any })
    }

    fn apply(self, left: &Value, right: &Value) -> Value {
        use Value::{Number, Point, Text};
        match (self, left, right) {
            (Self::Add, Number(a), Number(b)) => (a + b).into(),
            (Self::Subtract, Number(a), Number(b)) => (a - b).into(),
            (Self::Multiply, Number(a), Number(b)) => (a * b).into(),
            (Self::Divide, Number(a), Number(b)) => (a / b).into(),
            (Self::Remainder, Number(a), Number(b)) => a.rem_euclid(*b).into(),
            (Self::Add, Point(a), Point(b)) => (a + b).into(),
            (Self::Subtract, Point(a), Point(b)) => (a - b).into(),
            (Self::Multiply, Point(a), Number(b)) | (Self::Multiply, Number(b), Point(a)) => (a * b).into(),
            (Self::Divide, Point(a), Number(b)) => (a / b).into(),
            (Self::Add, Text(a), Text(b)) if a.len() + b.len() <= limits::TEXT_BYTES => {
                Text([&**a, &**b].concat().into())
            }
            _ => Value::Null,
        }
    }
}
