//! Declares a file's record once, as both a Rust type and its descriptor.

use serde::Deserialize;

use super::{Json, Shape};
use crate::{geometry::Point, id::Id};

/// A type whose form in a file is known.
pub trait Described {
    /// Its descriptor.
    fn shape() -> Shape;
}

/// A list with a gap where an item failed its check, so that the other items still get their later checks.
#[derive(Clone, Debug, Deserialize)]
pub struct Each<T>(Vec<Option<T>>);

impl<T> Each<T> {
    /// The good items, each with its index and the JSON that it came from.
    pub fn beside(self, list: &[Json]) -> impl Iterator<Item = (usize, T, &Json)> {
        self.0
            .into_iter()
            .zip(list)
            .enumerate()
            .filter_map(|(index, (item, json))| Some((index, item?, json)))
    }
}

macro_rules! described_as {
    ($($type:ty => $shape:expr),* $(,)?) => {
        $(impl Described for $type {
            fn shape() -> Shape {
                $shape
            }
        })*
    };
}

described_as! {
    bool => Shape::Bool,
    u64 => Shape::Integer { min: 0, max: u64::MAX },
    f64 => Shape::number(f64::MIN, f64::MAX, ""),
    String => Shape::Text,
    Id => Shape::Id,
    Point => Shape::Point,
}

impl<T: Described> Described for Option<T> {
    fn shape() -> Shape {
        T::shape()
    }
}

/// Declares a struct and its [`Shape`]. A field is written `name: Type [as shape] [= default]`,
/// where the default is JSON. Its doc comment is the help text that users see.
///
/// A field marked `#[untyped = "reason"]` is in the shape but not in the struct, for a reader that takes it
/// from the document. With `as shape` its type may be `_`, or `Option<_>` if it can be left out.
///
/// The crate that uses it needs `serde` and `serde_json`.
#[macro_export]
macro_rules! record {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident: $form:ident {
            $($(#[doc = $help:literal])+ $(#[untyped = $reason:literal])? $(#[serde $options:tt])? $field:ident: $type:ty $(as ($shape:expr))? $(= $default:tt)?,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, serde::Deserialize)]
        $visibility struct $name {
            $($(#[doc = $help])+ $(#[cfg(false)] #[doc = $reason])? $(#[serde $options])? pub $field: $type,)*
        }

        impl $crate::document::Described for $name {
            fn shape() -> $crate::document::Shape {
                $crate::document::Shape::$form(vec![$({
                    let default = $crate::record!(@default $($default)?);
                    $crate::document::Field {
                        name: stringify!($field).trim_start_matches("r#"),
                        help: concat!($($help),+).trim_ascii(),
                        shape: $crate::record!(@shape $type $(, $shape)?),
                        required: default.is_none() && !stringify!($type).starts_with("Option"),
                        default,
                        bindable: false,
                    }
                }),*])
            }
        }
    };
    (@default) => { None::<serde_json::Value> };
    (@default $default:tt) => { Some(serde_json::json!($default)) };
    (@shape $type:ty) => { <$type as $crate::document::Described>::shape() };
    (@shape $type:ty, $shape:expr) => { $shape };
}
