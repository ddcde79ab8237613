//! What a blackboard key can hold.

use std::{cell::Cell, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Custom;
use crate::{
    document::{limits, quoted},
    geometry::Point,
    id::Id,
};

/// A blackboard value. Cloning one does not allocate.
///
/// Make one with `into()` or `collect()`, which keep out what a tree cannot hold, such as NaN.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// What an unset key holds.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A finite number.
    Number(f64),
    /// Text.
    Text(Arc<str>),
    /// A position or a direction. In a file, any list of two numbers.
    Point(Point),
    /// Something in the world, by its id. In a file, `{"entity": "id"}`.
    Entity(Id),
    /// A list of values.
    List(#[serde(deserialize_with = "items")] Arc<[Value]>),
    /// A Rust value: see [`BlackboardType`](super::BlackboardType).
    Custom(Custom),
}

/// Some formats have no limit on nesting, and damaged data must not overflow the stack.
fn items<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Arc<[Value]>, D::Error> {
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
    let depth = DEPTH.get();
    if depth > 4 * limits::VALUE_NESTING {
        return Err(serde::de::Error::custom("lists are nested too deeply"));
    }
    DEPTH.set(depth + 1);
    let items = Deserialize::deserialize(from);
    DEPTH.set(depth);
    items
}

/// What a key is declared to hold, or what an expression is known to give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ValueType {
    /// Not known until the tree runs.
    #[default]
    Any,
    /// See [`Value::Bool`].
    #[serde(rename = "boolean", alias = "bool")]
    Bool,
    /// See [`Value::Number`].
    Number,
    /// See [`Value::Text`].
    Text,
    /// See [`Value::Point`].
    Point,
    /// See [`Value::Entity`].
    Entity,
    /// See [`Value::List`].
    List,
}

impl ValueType {
    /// What a file may call a type.
    pub const KEYWORDS: &[&str] = &["any", "boolean", "number", "text", "point", "entity", "list", "bool"];

    /// Every type that a file can name.
    pub const ALL: [Self; 7] =
        [Self::Any, Self::Bool, Self::Number, Self::Text, Self::Point, Self::Entity, Self::List];

    /// As a file writes it.
    pub fn keyword(self) -> &'static str {
        Self::KEYWORDS[self as usize]
    }

    /// How a file writes a value of this type, to follow "write". `given` is what it wrote instead.
    pub fn spelling_for(self, given: &Value) -> String {
        let example = match (self, given) {
            (Self::Any, _) => return self.to_string(),
            (Self::Bool, _) => return "true or false".to_owned(),
            (Self::Number, _) => "2.5".to_owned(),
            (Self::Text, Value::Entity(id)) => quoted(id).to_string(),
            (Self::Text, _) => "\"word\"".to_owned(),
            (Self::Point, _) => "[4, 2]".to_owned(),
            (Self::Entity, Value::Text(id)) => {
                format!("{{\"entity\": {}}}", quoted(id.trim_start_matches('@')))
            }
            (Self::Entity, _) => "{\"entity\": \"player\"}".to_owned(),
            (Self::List, _) => "[[4, 2], [8, 2]]".to_owned(),
        };
        format!("{self}, such as {example}")
    }

    /// Whether a value of this type may turn out to be one of `wanted`.
    pub fn may_be(self, wanted: &[ValueType]) -> bool {
        // A list of two numbers is stored as a point.
        let fits = |&wanted: &Self| {
            wanted == self || wanted == Self::Any || (wanted, self) == (Self::List, Self::Point)
        };
        self == Self::Any || wanted.iter().any(fits)
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Any => "any value",
            Self::Bool => "a boolean",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Point => "a point",
            Self::Entity => "an entity",
            Self::List => "a list",
        })
    }
}

impl Value {
    /// Whether this counts as true. Null, `false`, 0, empty text and an empty list do not.
    #[inline]
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(value) => *value,
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Point(_) | Self::Entity(_) | Self::Custom(_) => true,
        }
    }

    /// The boolean, if this is one. See also [`Self::is_truthy`].
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The text, if this is text.
    #[inline]
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The entity's id, if this is an entity.
    #[inline]
    pub fn as_entity(&self) -> Option<&Id> {
        if let Self::Entity(id) = self { Some(id) } else { None }
    }

    /// The items, if this is a list. A list of two numbers is a [point](Self::as_point).
    #[inline]
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The number, if this is one.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The point, if this is one.
    #[inline]
    pub fn as_point(&self) -> Option<Point> {
        if let Self::Point(point) = self { Some(*point) } else { None }
    }

    /// Null and Rust values have [`ValueType::Any`].
    #[inline]
    pub fn value_type(&self) -> ValueType {
        match self {
            Self::Null | Self::Custom(_) => ValueType::Any,
            Self::Bool(_) => ValueType::Bool,
            Self::Number(_) => ValueType::Number,
            Self::Text(_) => ValueType::Text,
            Self::Point(_) => ValueType::Point,
            Self::Entity(_) => ValueType::Entity,
            Self::List(_) => ValueType::List,
        }
    }

    /// A list, or a point if it is two numbers. Null past the limits, so that a tree which keeps
    /// wrapping a key in a list cannot exhaust the memory or the stack.
    pub fn list(items: Vec<Value>) -> Self {
        fn fits(items: &[Value], depth: usize, count: &mut usize) -> bool {
            *count += items.len();
            let inner_fits = |item: &Value| {
                if let Value::List(inner) = item { fits(inner, depth + 1, count) } else { true }
            };
            depth < limits::VALUE_NESTING && items.iter().all(inner_fits) && *count <= limits::VALUE_ITEMS
        }
        match items[..] {
            [Self::Number(x), Self::Number(y)] => Self::Point(Point::new(x, y)),
            _ if fits(&items, 0, &mut 0) => Self::List(items.into()),
            _ => Self::Null,
        }
    }

    /// The value that checked JSON stands for.
    pub fn from_plain(plain: &serde_json::Value) -> Self {
        use serde_json::Value as Plain;
        match plain {
            Plain::Null => Self::Null,
            Plain::Bool(value) => Self::Bool(*value),
            Plain::Number(number) => number.as_f64().into(),
            Plain::String(text) => text.as_str().into(),
            Plain::Array(items) => Self::list(items.iter().map(Self::from_plain).collect()),
            Plain::Object(_) => plain["entity"].as_str().map(Id::from).into(),
        }
    }

    /// As a file would write it; `None` for a Rust value, which no file can hold.
    pub fn to_plain(&self) -> Option<serde_json::Value> {
        Some(match self {
            Self::Null => serde_json::Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => (**text).into(),
            Self::Point(point) => point.to_array().into(),
            Self::Entity(id) => serde_json::json!({ "entity": id }),
            Self::List(items) => items.iter().map(Self::to_plain).collect::<Option<_>>()?,
            Self::Custom(_) => return None,
        })
    }

    /// Changes when the value does, and is the same on every platform.
    pub fn fingerprint(&self) -> u64 {
        crate::hash::of(self)
    }
}

impl fmt::Display for Value {
    /// As an expression would write it, with numbers rounded for reading.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded =
            |number: f64| if number.abs() < 1e12 { (number * 100.0).round() / 100.0 + 0.0 } else { number };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(number) => write!(f, "{}", rounded(*number)),
            Self::Text(text) => write!(f, "'{text}'"),
            Self::Point(point) => write!(f, "[{}, {}]", rounded(point.x), rounded(point.y)),
            Self::Entity(id) => write!(f, "@{id}"),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Custom(custom) => write!(f, "<{}>", custom.type_name()),
        }
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

/// Infinity and NaN become null: they cannot be saved, and would spread to every position they touch.
impl From<f64> for Value {
    #[inline]
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Null }
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<Point> for Value {
    #[inline]
    fn from(point: Point) -> Self {
        if point.is_finite() { Self::Point(point) } else { Self::Null }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

/// A list as a file would give it: two numbers make a point, and one past the limits on size is null.
impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::list(items.into_iter().collect())
    }
}

impl From<Id> for Value {
    #[inline]
    fn from(id: Id) -> Self {
        Self::Entity(id)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
