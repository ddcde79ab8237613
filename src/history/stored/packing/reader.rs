//! Unpacks one line. Whatever is wrong with it, a method gives `None`.

use std::io::Read;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::DeflateDecoder;
use serde_json::{Map, Number, Value as Plain};

use super::{HEADS, INTEGERS, LINKS, NOISE, ROWS, STREAMS, STRUCTURE, Tag};
use crate::document::limits;

/// What a line may unpack to, as a few bytes can stand for very many: bytes of text, with each value counted as so
/// many. That is room for agents that each remember all that they can.
const MOST_BYTES: usize = 8 * limits::FILE_BYTES;
const VALUE_BYTES: usize = 8;

#[derive(Default)]
struct Stream {
    bytes: Vec<u8>,
    read: usize,
}

impl Stream {
    fn take(&mut self, count: usize) -> Option<&[u8]> {
        let bytes = self.bytes.get(self.read..self.read.checked_add(count)?)?;
        self.read += count;
        Some(bytes)
    }

    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.take(1)?[0];
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn count(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    fn signed(&mut self) -> Option<i64> {
        let zigzag = self.number()?;
        Some((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }
}

pub(super) struct Reader {
    streams: [Stream; STREAMS],
    /// One for the rows themselves, and then one for each text.
    fields: Vec<Field>,
    fractions: Vec<u64>,
    next: usize,
    /// What is left for this row, and for the whole line.
    values_left: usize,
    bytes_left: usize,
}

#[derive(Default)]
struct Field {
    name: String,
    last_integer: u64,
    shapes: Vec<Vec<usize>>,
}

impl Reader {
    /// With its number of rows.
    pub fn new(line: &str) -> Option<(Self, usize)> {
        let mut whole = Stream { bytes: BASE64_STANDARD.decode(line).ok()?, read: 0 };
        let rows = whole.count().filter(|&rows| rows <= ROWS)?;
        let mut streams: [Stream; STREAMS] = Default::default();
        for (place, stream) in streams.iter_mut().enumerate() {
            let length = whole.count()?;
            let stored = whole.take(length)?;
            if place == NOISE {
                stream.bytes = stored.to_vec();
            } else {
                DeflateDecoder::new(stored)
                    .take(limits::FILE_BYTES as u64)
                    .read_to_end(&mut stream.bytes)
                    .ok()?;
            }
        }
        let (fields, fractions) = (vec![Field::default()], Vec::new());
        Some((Self { streams, fields, fractions, next: 0, values_left: 0, bytes_left: MOST_BYTES }, rows))
    }

    pub fn row(&mut self) -> Option<Plain> {
        self.values_left = limits::JSON_VALUES;
        self.value(0, 0)
    }

    fn value(&mut self, field: usize, depth: usize) -> Option<Plain> {
        self.values_left = self.values_left.checked_sub(1).filter(|_| depth <= limits::JSON_NESTING)?;
        self.bytes_left = self.bytes_left.checked_sub(VALUE_BYTES)?;
        Some(match *Tag::ALL.get(self.streams[STRUCTURE].count()?)? {
            Tag::Null => Plain::Null,
            Tag::False => false.into(),
            Tag::True => true.into(),
            Tag::Unsigned => {
                let last = &mut self.fields[field].last_integer;
                *last = last.wrapping_add_signed(self.streams[INTEGERS].signed()?);
                (*last).into()
            }
            Tag::Negative => self.streams[INTEGERS].signed()?.into(),
            Tag::Whole => (self.streams[STRUCTURE].signed()? as f64).into(),
            tag @ (Tag::Fraction | Tag::Linked | Tag::Next | Tag::NearLinked | Tag::NearNext) => {
                let bits = self.fraction(tag)?;
                self.fractions.push(bits);
                Number::from_f64(f64::from_bits(bits))?.into()
            }
            Tag::Text => {
                let text = self.text()?;
                self.copy_of(text)?.into()
            }
            Tag::List => {
                let count = self.streams[STRUCTURE].count()?;
                (0..count).map(|_| self.value(field, depth + 1)).collect::<Option<_>>()?
            }
            Tag::Object => {
                let shape = self.shape(field)?;
                let count = self.fields[field].shapes[shape].len();
                let mut members = Map::with_capacity(count);
                for place in 0..count {
                    let name = self.fields[field].shapes[shape][place];
                    members.insert(self.copy_of(name)?, self.value(name, depth + 1)?);
                }
                members.into()
            }
        })
    }

    fn copy_of(&mut self, text: usize) -> Option<String> {
        let text = &self.fields[text].name;
        self.bytes_left = self.bytes_left.checked_sub(text.len())?;
        Some(text.clone())
    }

    fn text(&mut self) -> Option<usize> {
        let structure = &mut self.streams[STRUCTURE];
        let known = structure.count()?;
        if known > 0 {
            return (known < self.fields.len()).then_some(known);
        }
        let length = structure.count()?;
        let name = str::from_utf8(structure.take(length)?).ok()?.to_owned();
        self.bytes_left = self.bytes_left.checked_sub(size_of::<Field>())?;
        self.fields.push(Field { name, ..Field::default() });
        Some(self.fields.len() - 1)
    }

    fn shape(&mut self, field: usize) -> Option<usize> {
        let place = self.streams[STRUCTURE].count()?;
        if place == self.fields[field].shapes.len() {
            let count = self.streams[STRUCTURE].count().filter(|&count| count <= self.values_left)?;
            let shape = (0..count).map(|_| self.text()).collect::<Option<_>>()?;
            self.fields[field].shapes.push(shape);
        }
        (place < self.fields[field].shapes.len()).then_some(place)
    }

    fn fraction(&mut self, tag: Tag) -> Option<u64> {
        let source = match tag {
            Tag::Next | Tag::NearNext => self.next,
            Tag::Linked | Tag::NearLinked => {
                self.fractions.len().checked_sub(self.streams[LINKS].count()?)?
            }
            _ => {
                let mut bytes = [0; 8];
                bytes[..2].copy_from_slice(self.streams[HEADS].take(2)?);
                bytes[2..].copy_from_slice(self.streams[NOISE].take(6)?);
                return Some(u64::from_be_bytes(bytes));
            }
        };
        let is_near = matches!(tag, Tag::NearNext | Tag::NearLinked);
        let difference = if is_near { self.streams[NOISE].number()? } else { 0 };
        self.next = source + 1;
        Some(self.fractions.get(source)? ^ difference)
    }
}
