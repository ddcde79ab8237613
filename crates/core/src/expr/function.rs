//! The functions that expressions can call.

use std::borrow::Cow;

use super::{Scope, Value, ValueType};
use crate::{
    document::limits,
    geometry::{direction, heading},
};

type Arguments<'a> = [&'a Value; 3];

#[derive(Debug)]
pub(crate) struct Function {
    pub name: &'static str,
    pub usage: &'static str,
    /// For each argument, the types that it accepts.
    pub takes: &'static [&'static [ValueType]],
    pub gives: ValueType,
    /// Takes two or more arguments, and combines them pair by pair.
    pub folds: bool,
    apply: fn(Arguments, &dyn Scope) -> Option<Value>,
}

impl Function {
    pub(super) fn call<'a>(
        &self,
        mut values: impl Iterator<Item = Cow<'a, Value>>,
        scope: &impl Scope,
    ) -> Value {
        let apply = |arguments: Arguments| (self.apply)(arguments, scope).unwrap_or_default();
        if self.folds {
            let folded = values.reduce(|a, b| Cow::Owned(apply([&a, &b, &Value::Null])));
            folded.map_or(Value::Null, Cow::into_owned)
        } else {
            let mut next = || values.next().unwrap_or(Cow::Borrowed(&Value::Null));
            apply([&next(), &next(), &next()])
        }
    }
}

const ANY: &[ValueType] = &[ValueType::Any];
const NUMBER: &[ValueType] = &[ValueType::Number];
pub(super) const ENTITY: &[ValueType] = &[ValueType::Entity];
pub(super) const PLACE: &[ValueType] = &[ValueType::Point, ValueType::Entity];

const fn function(
    name: &'static str,
    usage: &'static str,
    takes: &'static [&'static [ValueType]],
    gives: ValueType,
    apply: fn(Arguments, &dyn Scope) -> Option<Value>,
) -> Function {
    Function { name, usage, takes, gives, folds: false, apply }
}

const fn folding(function: Function) -> Function {
    Function { folds: true, ..function }
}

/// How each function is called, as in `clamp(x, low, high)`. `random` is among them, though only a tree has it.
pub fn function_usages() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|function| function.usage).chain(["random(low, high)"])
}

pub(super) static FUNCTIONS: [Function; 25] = [
    function("distance", "distance(a, b)", &[PLACE, PLACE], ValueType::Number, |[a, b, _], scope| {
        Some(scope.place_of(a)?.distance(scope.place_of(b)?).into())
    }),
    function("angle", "angle(from, to)", &[PLACE, PLACE], ValueType::Number, |[a, b, _], scope| {
        Some(heading(scope.place_of(b)? - scope.place_of(a)?).into())
    }),
    function("direction", "direction(degrees)", &[NUMBER], ValueType::Point, |[a, ..], _| {
        Some(direction(a.as_number()?).into())
    }),
    function("position", "position(entity)", &[PLACE], ValueType::Point, |[a, ..], scope| {
        Some(scope.place_of(a)?.into())
    }),
    function(
        "inside",
        "inside(place, entity)",
        &[PLACE, ENTITY],
        ValueType::Bool,
        |[place, it, _], scope| Some(scope.covers(it.as_entity()?, scope.place_of(place)?)?.into()),
    ),
    function("open", "open(place)", &[PLACE], ValueType::Bool, |[place, ..], scope| {
        Some(scope.is_open(scope.place_of(place)?).into())
    }),
    function("len", "len(list)", &[&[ValueType::List, ValueType::Text]], ValueType::Number, |[a, ..], _| {
        let length = match a {
            Value::List(items) => items.len(),
            Value::Text(text) => text.chars().count(),
            Value::Point(_) => 2,
            Value::Null => 0,
            _ => return None,
        };
        Some((length as f64).into())
    }),
    function(
        "contains",
        "contains(list, value)",
        &[&[ValueType::List], ANY],
        ValueType::Bool,
        |[list, wanted, _], _| {
            Some(Value::Bool(match list {
                Value::List(items) => items.contains(wanted),
                Value::Point(pair) => {
                    wanted.as_number().is_some_and(|number| pair.to_array().contains(&number))
                }
                _ => false,
            }))
        },
    ),
    folding(function("min", "min(a, b, …)", &[NUMBER, NUMBER], ValueType::Number, |[a, b, _], _| {
        Some(a.as_number()?.min(b.as_number()?).into())
    })),
    folding(function("max", "max(a, b, …)", &[NUMBER, NUMBER], ValueType::Number, |[a, b, _], _| {
        Some(a.as_number()?.max(b.as_number()?).into())
    })),
    function(
        "clamp",
        "clamp(x, low, high)",
        &[NUMBER, NUMBER, NUMBER],
        ValueType::Number,
        |[x, low, high], _| Some(x.as_number()?.max(low.as_number()?).min(high.as_number()?).into()),
    ),
    function("abs", "abs(x)", &[NUMBER], ValueType::Number, |[x, ..], _| Some(x.as_number()?.abs().into())),
    function("floor", "floor(x)", &[NUMBER], ValueType::Number, |[x, ..], _| {
        Some(x.as_number()?.floor().into())
    }),
    function("ceil", "ceil(x)", &[NUMBER], ValueType::Number, |[x, ..], _| {
        Some(x.as_number()?.ceil().into())
    }),
    function("round", "round(x)", &[NUMBER], ValueType::Number, |[x, ..], _| {
        Some(x.as_number()?.round().into())
    }),
    function("sqrt", "sqrt(x)", &[NUMBER], ValueType::Number, |[x, ..], _| {
        Some(x.as_number()?.sqrt().into())
    }),
    function("sin", "sin(degrees)", &[NUMBER], ValueType::Number, |[x, ..], _| {
        Some(direction(x.as_number()?).y.into())
    }),
    function("cos", "cos(degrees)", &[NUMBER], ValueType::Number, |[x, ..], _| {
        Some(direction(x.as_number()?).x.into())
    }),
    function("pow", "pow(x, power)", &[NUMBER, NUMBER], ValueType::Number, |[x, power, _], _| {
        Some(libm::pow(x.as_number()?, power.as_number()?).into())
    }),
    function("exp", "exp(x)", &[NUMBER], ValueType::Number, |[x, ..], _| {
        Some(libm::exp(x.as_number()?).into())
    }),
    function(
        "lerp",
        "lerp(from, to, share)",
        &[NUMBER, NUMBER, NUMBER],
        ValueType::Number,
        |[a, b, share], _| {
            let share = share.as_number()?;
            Some((a.as_number()? * (1.0 - share) + b.as_number()? * share).into())
        },
    ),
    function("text", "text(value)", &[ANY], ValueType::Text, |[value, ..], _| {
        let text = match value {
            Value::Text(_) => return Some(value.clone()),
            Value::Entity(id) => id.to_string(),
            other => other.to_string(),
        };
        (text.len() <= limits::TEXT_BYTES).then(|| text.into())
    }),
    function(
        "get",
        "get(entity, 'field')",
        &[ENTITY, &[ValueType::Text]],
        ValueType::Any,
        |[it, name, _], scope| Some(scope.field(it.as_entity()?, name.as_text()?)),
    ),
    function(
        "if",
        "if(condition, then, otherwise)",
        &[ANY, ANY, ANY],
        ValueType::Any,
        |[condition, a, b], _| Some(if condition.is_truthy() { a } else { b }.clone()),
    ),
    folding(function("first", "first(a, b, …)", &[ANY, ANY], ValueType::Any, |[a, b, _], _| {
        Some(if *a == Value::Null { b } else { a }.clone())
    })),
];
