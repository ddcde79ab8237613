//! How a prop's kind is serialised, and so hashed: as an enum's variant, with some kinds inside a variant `Device`.

use std::{fmt, ops::Range};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, EnumAccess, IntoDeserializer, VariantAccess, Visitor},
};

use super::kinds::PropKind;

/// The places in the list of the kinds that are inside `Device`. It stands where the first of them would.
const DEVICES: Range<usize> = 5..15;
const DEVICE: &str = "Device";

/// A kind with no fields is a bare name.
const fn is_unit<K>() -> bool {
    size_of::<K>() == 0
}

/// `place` is the kind's in the list.
pub(super) fn serialize<K: Serialize, S: Serializer>(
    place: usize,
    kind: &K,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let name = PropKind::NAMES[place];
    if DEVICES.contains(&place) {
        let device = Variant { of: DEVICE, index: place - DEVICES.start, name, kind };
        return serializer.serialize_newtype_variant("PropKind", DEVICES.start as u32, DEVICE, &device);
    }
    let index = if place < DEVICES.start { place } else { place + 1 - DEVICES.len() };
    Variant { of: "PropKind", index, name, kind }.serialize(serializer)
}

struct Variant<'a, K> {
    of: &'static str,
    index: usize,
    name: &'static str,
    kind: &'a K,
}

impl<K: Serialize> Serialize for Variant<'_, K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_unit::<K>() {
            serializer.serialize_unit_variant(self.of, self.index as u32, self.name)
        } else {
            serializer.serialize_newtype_variant(self.of, self.index as u32, self.name, self.kind)
        }
    }
}

pub(super) fn deserialize<'de, K: Deserialize<'de>, V: VariantAccess<'de>>(
    variant: V,
) -> Result<K, V::Error> {
    if is_unit::<K>() {
        variant.unit_variant()?;
        K::deserialize(().into_deserializer())
    } else {
        variant.newtype_variant()
    }
}

impl<'de> Deserialize<'de> for PropKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Enum::Outer.deserialize(deserializer)
    }
}

/// Reads one of the two enums.
#[derive(Clone, Copy)]
enum Enum {
    Outer,
    Device,
}

impl Enum {
    /// The names of its variants, in order.
    fn names(self) -> impl Iterator<Item = &'static str> {
        let names = PropKind::NAMES;
        let parts: [&[&str]; 3] = match self {
            Self::Outer => [&names[..DEVICES.start], &[DEVICE], &names[DEVICES.end..]],
            Self::Device => [&names[DEVICES], &[], &[]],
        };
        parts.into_iter().flatten().copied()
    }
}

impl<'de> DeserializeSeed<'de> for Enum {
    type Value = PropKind;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<PropKind, D::Error> {
        match self {
            Self::Outer => deserializer.deserialize_enum("PropKind", PropKind::NAMES, self),
            Self::Device => deserializer.deserialize_enum(DEVICE, &PropKind::NAMES[DEVICES], self),
        }
    }
}

impl<'de> Visitor<'de> for Enum {
    type Value = PropKind;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a kind of prop")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<PropKind, A::Error> {
        match data.variant_seed(Tag(self))? {
            (DEVICE, variant) => variant.newtype_variant_seed(Self::Device),
            (name, variant) => PropKind::deserialize_variant(name, variant),
        }
    }
}

/// Reads a variant's name, which a binary format gives as its index.
struct Tag(Enum);

impl<'de> DeserializeSeed<'de> for Tag {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Tag {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the name of a kind of prop")
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Self::Value, E> {
        let name = usize::try_from(index).ok().and_then(|index| self.0.names().nth(index));
        name.ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(index), &self))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        let known = self.0.names().find(|known| *known == name);
        known.ok_or_else(|| E::invalid_value(de::Unexpected::Str(name), &self))
    }
}

#[cfg(test)]
mod tests {
    use serde::de::value::U32Deserializer;
    use serde_json::json;

    use super::*;

    #[test]
    fn kinds_keep_the_names_and_the_numbers_that_saves_and_hashes_have() {
        // The numbers are the indices of the variants and then the fields, which is what a hash reads.
        let cases: [(_, &[u8]); 7] = [
            (json!({ "Item": { "glows": true } }), &[2, 1]),
            (json!("Breakable"), &[3]),
            (json!({ "Device": { "Button": { "hold": 30 } } }), &[5, 0, 30]),
            (json!({ "Device": "Lever" }), &[5, 1]),
            (
                json!({ "Device": { "Spawner": { "party": null, "interval": 4, "most": 7 } } }),
                &[5, 9, 0, 4, 7],
            ),
            (json!({ "Pickup": { "ware": "a", "count": 2 } }), &[6, 1, b'a', 2]),
            (json!("Sign"), &[7]),
        ];
        for (saved, numbers) in cases {
            let kind: PropKind = serde_json::from_value(saved.clone()).unwrap();
            assert_eq!(serde_json::to_value(&kind).unwrap(), saved);
            let hash = xxhash_rust::xxh3::xxh3_64(numbers);
            assert_eq!(crate::hash::of(&kind), hash, "{saved}");
        }
    }

    #[test]
    fn a_kind_is_read_from_its_index_too() {
        let read = |index| PropKind::deserialize(U32Deserializer::<de::value::Error>::new(index));
        assert_eq!(read(3).unwrap().keyword(), "breakable");
        assert_eq!(read(7).unwrap().keyword(), "sign");
        assert!(read(u32::MAX).is_err());
    }

    #[test]
    fn an_unknown_or_misplaced_kind_is_refused() {
        for saved in [
            json!("Well"),
            json!("Lever"),
            json!({ "Device": "Sign" }),
            json!({ "Device": { "Device": "Lever" } }),
        ] {
            assert!(serde_json::from_value::<PropKind>(saved.clone()).is_err(), "{saved}");
        }
    }
}
