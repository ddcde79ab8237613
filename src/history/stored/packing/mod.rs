//! Long lists of records as a few lines of base64, at about a tenth of the size of their JSON.
//!
//! A line holds up to [`ROWS`] JSON values, with their field names, so it is read as the JSON would be and by any
//! later release. Files store this, so it must never change.
//!
//! A line is its number of rows and then five streams, each after its length. All but the last are deflated. Every
//! value starts with a [`Tag`] in the first, and whole numbers are LEB128.

mod reader;
mod writer;

use rayon::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use self::{reader::Reader, writer::Writer};

/// Lines are packed and unpacked apart, so on all threads and with only one row as JSON at a time.
const ROWS: usize = 2048;

/// Tags, and the counts, texts and shapes that go with them.
const STRUCTURE: usize = 0;
const INTEGERS: usize = 1;
/// How far back among the fractions so far one is found.
const LINKS: usize = 2;
/// The highest two bytes of each new fraction, which have a pattern.
const HEADS: usize = 3;
/// The other six, which have none, and the bits by which one differs from an earlier one.
const NOISE: usize = 4;
const STREAMS: usize = 5;

/// Fractions that differ in no more than these low bits are alike, as two steps along one line are.
const LOW_BITS: u32 = 28;

#[derive(Clone, Copy)]
enum Tag {
    Null,
    False,
    True,
    /// As its difference from the last under the same field name.
    Unsigned,
    Negative,
    /// A float that is a small whole number.
    Whole,
    Fraction,
    /// An earlier fraction, by a link.
    Linked,
    /// The one after that which was last linked to, as the `y` of a point is.
    Next,
    /// The same two, with other low bits.
    NearLinked,
    NearNext,
    Text,
    List,
    Object,
}

impl Tag {
    const ALL: [Self; 14] = [
        Self::Null,
        Self::False,
        Self::True,
        Self::Unsigned,
        Self::Negative,
        Self::Whole,
        Self::Fraction,
        Self::Linked,
        Self::Next,
        Self::NearLinked,
        Self::NearNext,
        Self::Text,
        Self::List,
        Self::Object,
    ];
}

/// `row` gives what is stored of an item.
pub(super) fn pack<T: Sync, R: Serialize>(
    items: &[T],
    row: impl Fn(&T) -> R + Sync,
) -> serde_json::Result<Vec<String>> {
    let line = |items: &[T]| {
        let mut writer = Writer::default();
        for item in items {
            writer.add(&serde_json::to_value(row(item))?);
        }
        writer.finish().map_err(serde_json::Error::io)
    };
    items.par_chunks(ROWS).map(line).collect()
}

/// `item` makes an item of what was stored. There may be about `most`.
pub(super) fn unpack<T: Send, R: DeserializeOwned>(
    lines: &[String],
    most: usize,
    item: impl Fn(R) -> Result<T, String> + Sync,
) -> Result<Vec<T>, String> {
    const DAMAGED: &str = "a packed list is damaged";
    if lines.len() > most.div_ceil(ROWS) {
        return Err("a packed list is too long".to_owned());
    }
    let items = |line: &String| {
        let (mut reader, rows) = Reader::new(line).ok_or(DAMAGED)?;
        let mut items = Vec::with_capacity(rows);
        for _ in 0..rows {
            let row = reader.row().ok_or(DAMAGED)?;
            items.push(item(serde_json::from_value(row).map_err(|error| error.to_string())?)?);
        }
        Ok(items)
    };
    let lines: Vec<Vec<T>> = lines.par_iter().map(items).collect::<Result<_, String>>()?;
    let mut all = Vec::with_capacity(lines.iter().map(Vec::len).sum());
    for items in lines {
        all.extend(items);
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use base64::{Engine, prelude::BASE64_STANDARD};
    use proptest::prelude::*;
    use serde_json::{Value as Plain, json};

    use super::*;

    fn any_json() -> impl Strategy<Value = Plain> {
        let alike = (0..3u64, 0..4u64)
            .prop_map(|(high, low)| f64::from_bits((0.1f64.to_bits() + (high << 40)) ^ low));
        let leaf = prop_oneof![
            Just(Plain::Null),
            any::<bool>().prop_map(Plain::from),
            any::<u64>().prop_map(Plain::from),
            any::<i64>().prop_map(Plain::from),
            any::<f64>().prop_map(Plain::from),
            prop::sample::select(&[0.0, -0.0, -3.0, 1e15, 1e300][..]).prop_map(Plain::from),
            alike.prop_map(Plain::from),
            prop::sample::select(&["", "at", "né"][..]).prop_map(Plain::from),
        ];
        leaf.prop_recursive(4, 40, 6, |inner| {
            let field = (prop::sample::select(&["at", "tick", ""][..]), inner.clone());
            prop_oneof![
                prop::collection::vec(inner, 0..6).prop_map(Plain::from),
                prop::collection::vec(field, 0..4).prop_map(Plain::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn any_rows_come_back_to_the_bit(rows in prop::collection::vec(any_json(), 0..12)) {
            let back: Vec<Plain> = unpack(&pack(&rows, Plain::clone).unwrap(), 100, Ok).unwrap();
            assert_eq!(json!(back).to_string(), json!(rows).to_string());
        }
    }

    #[test]
    fn a_damaged_line_is_refused_or_read_as_other_rows() {
        let rows = vec![json!({ "at": [0.1, 0.1], "id": "a", "list": [{ "tick": 5 }, null, -2] }); 3];
        let whole = BASE64_STANDARD.decode(&pack(&rows, Plain::clone).unwrap()[0]).unwrap();
        let read = |bytes: &[u8]| unpack::<Plain, Plain>(&[BASE64_STANDARD.encode(bytes)], 100, Ok);
        for place in 0..whole.len() {
            assert!(read(&whole[..place]).is_err());
            for bit in 0..8 {
                let mut bytes = whole.clone();
                bytes[place] ^= 1 << bit;
                assert!(read(&bytes).ok().is_none_or(|rows| rows.len() <= ROWS));
            }
        }
        let deep = (0..400).fold(Plain::Null, |inner, _| json!([inner]));
        assert!(unpack::<Plain, Plain>(&pack(&[deep], Plain::clone).unwrap(), 1, Ok).is_err());
    }
}
