//! The kinds of prop, one to a file, and the list of them.

mod alarm;
mod breakable;
mod button;
mod door;
mod emitter;
mod exit;
mod flag;
mod item;
mod lever;
mod light;
mod message;
mod pickup;
mod plate;
mod sign;
mod spawner;
mod terminal;
mod tripwire;
mod wooden_crate;
mod zone;

use serde::{
    Deserialize, Serialize, Serializer,
    de::{Error, VariantAccess},
};

pub(crate) use self::light::LightFile;
use super::{
    PropPlan,
    kind::{Kind, KindInfo},
    linking::Source,
    serial,
};
use crate::{
    document::{Described, Field, Shape},
    world::format::{with_looks, words},
};

fn with_tags(own: &Shape) -> Shape {
    let tags = Field::optional("tags", "Words by which agents can find it.", words());
    Shape::Record(own.fields().iter().cloned().chain([tags]).collect())
}

/// Declares [`PropKind`] and [`PropFile`], with a variant of each for every `"keyword" => module::Type`.
macro_rules! kinds {
    ($($keyword:literal => $module:ident::$kind:ident,)*) => {
        $(pub(crate) use self::$module::$kind;)*

        /// A prop's kind, with what that kind keeps about it. It has the methods of [`Kind`].
        #[derive(Clone, Debug)]
        pub(crate) enum PropKind {
            $($kind($kind),)*
        }

        /// Evaluates `$body` with `$inner` bound to whichever kind `$any` holds.
        macro_rules! with_kind {
            ($any:expr, $inner:ident => $body:expr) => {
                match $any {
                    $(PropKind::$kind($inner) => $body,)*
                }
            };
        }
        pub(super) use with_kind;

        /// Numbers the kinds.
        enum Place {
            $($kind,)*
        }

        impl PropKind {
            pub(super) const NAMES: &[&str] = &[$(stringify!($kind)),*];

            /// Each kind's keyword and info.
            pub fn all() -> impl Iterator<Item = (&'static str, &'static KindInfo)> {
                [$(($keyword, &$kind::INFO)),*].into_iter()
            }

            pub fn keyword(&self) -> &'static str {
                match self {
                    $(Self::$kind(_) => $keyword,)*
                }
            }

            #[inline]
            pub fn info(&self) -> &'static KindInfo {
                match self {
                    $(Self::$kind(_) => &$kind::INFO,)*
                }
            }

            pub(super) fn deserialize_variant<'de, V: VariantAccess<'de>>(
                name: &str,
                variant: V,
            ) -> Result<Self, V::Error> {
                match name {
                    $(stringify!($kind) => serial::deserialize(variant).map(Self::$kind),)*
                    _ => Err(V::Error::unknown_variant(name, Self::NAMES)),
                }
            }
        }

        impl Serialize for PropKind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$kind(kind) => serial::serialize(Place::$kind as usize, kind, serializer),)*
                }
            }
        }

        $(impl From<$kind> for PropKind {
            fn from(kind: $kind) -> Self {
                Self::$kind(kind)
            }
        })*

        /// A prop as a level file has it.
        #[derive(Clone, Debug, Deserialize)]
        #[serde(tag = "type")]
        pub(crate) enum PropFile {
            $(#[serde(rename = $keyword)] $kind(<$kind as Kind>::File),)*
        }

        impl PropFile {
            pub fn keyword(&self) -> &'static str {
                match self {
                    $(Self::$kind(_) => $keyword,)*
                }
            }

            pub fn read(self, source: &mut dyn Source) -> Option<PropPlan> {
                match self {
                    $(Self::$kind(file) => $kind::read(file, source),)*
                }
            }
        }

        impl Described for PropFile {
            fn shape() -> Shape {
                let shapes = [$($kind::INFO.is_in_props.then(|| ($keyword, <$kind as Kind>::File::shape()))),*];
                Shape::Tagged(shapes.into_iter().flatten().map(|(keyword, shape)| (keyword, with_tags(&with_looks(&shape)))).collect())
            }
        }
    };
}

// Add to the end, and rename nothing: a hash has a kind's place in this list, and a save has its type's name.
kinds! {
    "door" => door::Door,
    "light" => light::Light,
    "item" => item::Item,
    "breakable" => breakable::Breakable,
    "zone" => zone::Zone,
    "button" => button::Button,
    "lever" => lever::Lever,
    "plate" => plate::Plate,
    "tripwire" => tripwire::Tripwire,
    "crate" => wooden_crate::Crate,
    "flag" => flag::Flag,
    "alarm" => alarm::Alarm,
    "emitter" => emitter::Emitter,
    "message" => message::Message,
    "spawner" => spawner::Spawner,
    "pickup" => pickup::Pickup,
    "sign" => sign::Sign,
    "terminal" => terminal::Terminal,
    "exit" => exit::Exit,
}
