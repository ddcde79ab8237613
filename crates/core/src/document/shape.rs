//! Descriptors: what a value in a file may be. Checks, inspectors and reference pages all read these.

use serde::{Deserialize, Serialize};

use super::{
    FileKind,
    interning::{self, Word, Words},
    limits,
};

/// What a value in a file may be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Integer {
        /// The least.
        min: u64,
        /// The greatest.
        max: u64,
    },
    /// Any number in a range.
    Number {
        /// The least.
        min: f64,
        /// The greatest.
        max: f64,
        /// Such as `m`, or empty.
        #[serde(deserialize_with = "interning::word")]
        unit: Word,
    },
    /// Any text.
    Text,
    /// One of these words, in any letter case.
    Keyword(#[serde(deserialize_with = "interning::words")] Words),
    /// The name of an entity, a node or a key.
    Id,
    /// `"#rrggbb"`.
    Color,
    /// `[x, y]`.
    Point,
    /// `[x, y, width, height]`.
    Rect,
    /// A point, or `{"entity": id}`.
    Target,
    /// Anything that a blackboard holds.
    Value,
    /// The name of a blackboard key.
    Key,
    /// The text of an expression.
    Expression,
    /// The name of a file of this kind, or its content inline. Whoever follows the reference checks the content.
    Reference(FileKind),
    /// A node of a tree or a circuit, which its compiler checks against the registry.
    Node,
    /// A list.
    List {
        /// What each item is.
        item: Box<Shape>,
        /// The most items.
        max: usize,
    },
    /// A list whose good items are still read when others are bad. See [`Each`](super::Each).
    Each {
        /// What each item is.
        item: Box<Shape>,
        /// The most items.
        max: usize,
    },
    /// A list, or its one item alone. It is read as a list.
    Several {
        /// What each item is.
        item: Box<Shape>,
        /// The most items.
        max: usize,
    },
    /// An object whose keys are the author's.
    Map(Box<Shape>),
    /// An object with these fields.
    Record(Vec<Field>),
    /// A record that may be written as the bare value of its first field.
    Shorthand(Vec<Field>),
    /// One of several records, chosen by its `"type"`.
    Tagged(#[serde(deserialize_with = "interning::tagged")] Vec<(Word, Shape)>),
    /// The points of a [response curve](crate::tree::Curve).
    Curve,
}

/// One field of a record, or one parameter of a node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Its key, in lower case.
    #[serde(deserialize_with = "interning::word")]
    pub name: Word,
    /// What it is for.
    #[serde(deserialize_with = "interning::word")]
    pub help: Word,
    /// What its value may be.
    pub shape: Shape,
    /// Its value if it is left out.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub default: Option<serde_json::Value>,
    /// Whether leaving it out is an error.
    pub required: bool,
    /// Whether `"$key"` or `"=expression"` may stand in for the value.
    pub bindable: bool,
}

/// A default of `null` is not the same as none.
fn present<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<serde_json::Value>, D::Error> {
    serde_json::Value::deserialize(from).map(Some)
}

impl Field {
    /// A field that may be left out, and has no default.
    pub fn optional(name: &'static str, help: &'static str, shape: Shape) -> Self {
        Self { name, help, shape, default: None, required: false, bindable: false }
    }
}

impl Shape {
    /// A number in a range.
    pub const fn number(min: f64, max: f64, unit: &'static str) -> Self {
        // JSON has no infinity.
        Self::Number { min: min.max(f64::MIN), max: max.min(f64::MAX), unit }
    }

    /// A length in a range.
    pub const fn metres(min: f64, max: f64) -> Self {
        Self::number(min, max, "m")
    }

    /// A time.
    pub const SECONDS: Self = Self::number(0.0, limits::SECONDS, "s");
    /// A speed.
    pub const SPEED: Self = Self::number(0.0, limits::SPEED, "m/s");
    /// An angle.
    pub const DEGREES: Self = Self::number(-36_000.0, 36_000.0, "°");

    /// A [`List`](Self::List).
    pub fn list(item: Shape, max: usize) -> Self {
        Self::List { item: Box::new(item), max }
    }

    /// An [`Each`](Self::Each).
    pub fn each(item: Shape, max: usize) -> Self {
        Self::Each { item: Box::new(item), max }
    }

    /// A [`Map`](Self::Map).
    pub fn map(value: Shape) -> Self {
        Self::Map(Box::new(value))
    }

    /// The fields of a record; nothing for any other shape.
    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Record(fields) | Self::Shorthand(fields) => fields,
            _ => &[],
        }
    }

    /// What is expected, to follow "must be" or "write".
    pub fn description(&self) -> String {
        match self {
            Self::Bool => "true or false".into(),
            Self::Integer { min, max } if *max >= u32::MAX.into() => format!("a whole number from {min} up"),
            Self::Integer { min, max } => format!("a whole number from {min} to {max}"),
            Self::Number { min, max, .. } if *min == f64::MIN && *max == f64::MAX => "a number".into(),
            Self::Number { min, max, unit: "" } => format!("a number from {min} to {max}"),
            Self::Number { min, max, unit } => format!("a number from {min} to {max} ({unit})"),
            Self::Text => "text in quotes".into(),
            Self::Keyword(words) => format!("one of: {}", words.join(", ")),
            Self::Id => "a name in quotes".into(),
            Self::Color => "a colour such as \"#c04a3a\"".into(),
            Self::Point => "a point, [x, y]".into(),
            Self::Rect => "a rectangle, [x, y, width, height]".into(),
            Self::Curve => "a list of points, [[input, output], …]".into(),
            Self::Target => "a point, [x, y], or an entity, {\"entity\": \"id\"}".into(),
            Self::Value => "a boolean, number, text, point, entity or list".into(),
            Self::Key => "the name of a blackboard key".into(),
            Self::Expression => "an expression in quotes".into(),
            Self::Reference(kind) => format!("the name of {0}, or {0} inline", kind.with_article()),
            Self::Node => "a node, {\"type\": …}".into(),
            Self::List { .. } | Self::Each { .. } => "a list, [ … ]".into(),
            Self::Several { item, .. } => format!("{}, or a list of those", item.description()),
            Self::Map(_) | Self::Record(_) => "an object, { … }".into(),
            Self::Tagged(_) => "an object, {\"type\": …}".into(),
            Self::Shorthand(fields) => {
                format!(
                    "{}, or an object",
                    fields.first().map_or(String::new(), |field| field.shape.description())
                )
            }
        }
    }
}

/// Why `id` cannot name an entity, a node or a key, if it cannot.
pub fn id_fault(id: &str) -> Option<String> {
    if id.trim().is_empty() {
        Some("it is empty".to_owned())
    } else if id.trim() != id {
        Some("it starts or ends with a space".to_owned())
    } else if id.chars().count() > limits::ID_CHARS {
        Some(format!("it is longer than {} characters", limits::ID_CHARS))
    } else {
        id.chars().find(|&c| matches!(c, '.' | '/') || c.is_control()).map(|c| format!("it contains {c:?}"))
    }
}

/// Why `name` cannot name a file in a project, if it cannot. This keeps names inside the project on every platform.
pub fn name_fault(name: &str) -> Option<String> {
    id_fault(name)
        .or_else(|| name.chars().find(|&c| "\\:*?\"<>|#".contains(c)).map(|c| format!("it contains {c:?}")))
        .or_else(|| device_fault(name).filter(|_| cfg!(windows)))
}

/// The same for a file that is yet to be made, which may go to Windows some day.
pub fn new_name_fault(name: &str) -> Option<String> {
    name_fault(name).or_else(|| device_fault(name))
}

fn device_fault(name: &str) -> Option<String> {
    is_device_name(name).then(|| "Windows keeps that name for a device".to_owned())
}

/// Whether Windows takes a file of this name for a device, whatever its extension.
pub fn is_device_name(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let port = name.strip_prefix("COM").or(name.strip_prefix("LPT"));
    let is_port = port.is_some_and(|it| it.chars().count() == 1 && "0123456789¹²³".contains(it));
    is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&name.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_new_file_takes_the_name_of_a_device() {
        for name in ["con", "NUL", "COM1", "lpt³", "Aux"] {
            assert!(new_name_fault(name).is_some(), "{name}");
            assert_eq!(name_fault(name).is_some(), cfg!(windows), "one that exists still opens");
        }
        for name in ["console", "com", "com10", "null"] {
            assert_eq!(new_name_fault(name), None);
        }
    }
}
