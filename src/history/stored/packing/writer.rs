//! Packs one line.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::DeflateEncoder};
use serde_json::{Map, Number, Value as Plain};

use super::{HEADS, INTEGERS, LINKS, LOW_BITS, NOISE, STREAMS, STRUCTURE, Tag};

#[derive(Default)]
pub(super) struct Writer {
    rows: u64,
    streams: [Vec<u8>; STREAMS],
    /// Each text and field name, with its number.
    texts: HashMap<String, usize>,
    /// One for the rows themselves, and then one for each text.
    fields: Vec<Field>,
    /// The bits of every fraction so far.
    fractions: Vec<u64>,
    /// The place among those of the latest with these high bits.
    alike: HashMap<u64, usize>,
    /// The place after the last that was linked to.
    next: usize,
}

/// What has stood under one field name.
#[derive(Default)]
struct Field {
    last_integer: u64,
    /// The names in each kind of object, with their numbers.
    shapes: Vec<Vec<(String, usize)>>,
}

fn put(stream: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        stream.push(number as u8 | 0x80);
        number >>= 7;
    }
    stream.push(number as u8);
}

/// Small on either side of zero.
fn zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)) as u64
}

impl Writer {
    pub fn add(&mut self, row: &Plain) {
        self.rows += 1;
        self.fields.resize_with(self.fields.len().max(1), Field::default);
        self.value(row, 0);
    }

    pub fn finish(self) -> io::Result<String> {
        let mut bytes = Vec::new();
        put(&mut bytes, self.rows);
        for (place, mut stream) in self.streams.into_iter().enumerate() {
            if place != NOISE {
                let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
                encoder.write_all(&stream)?;
                stream = encoder.finish()?;
            }
            put(&mut bytes, stream.len() as u64);
            bytes.extend(stream);
        }
        Ok(BASE64_STANDARD.encode(bytes))
    }

    fn tag(&mut self, tag: Tag) {
        self.streams[STRUCTURE].push(tag as u8);
    }

    fn count(&mut self, count: usize) {
        put(&mut self.streams[STRUCTURE], count as u64);
    }

    fn value(&mut self, value: &Plain, field: usize) {
        match value {
            Plain::Null => self.tag(Tag::Null),
            Plain::Bool(false) => self.tag(Tag::False),
            Plain::Bool(true) => self.tag(Tag::True),
            Plain::Number(number) => self.number(number, field),
            Plain::String(text) => {
                self.tag(Tag::Text);
                self.text(text);
            }
            Plain::Array(items) => {
                self.tag(Tag::List);
                self.count(items.len());
                for item in items {
                    self.value(item, field);
                }
            }
            Plain::Object(members) => {
                self.tag(Tag::Object);
                let shape = self.shape(members, field);
                for (place, member) in members.values().enumerate() {
                    self.value(member, self.fields[field].shapes[shape][place].1);
                }
            }
        }
    }

    /// Its number, counted from 1; or 0 and the text itself, the first time.
    fn text(&mut self, text: &str) -> usize {
        if let Some(&known) = self.texts.get(text) {
            self.count(known);
            return known;
        }
        self.count(0);
        self.count(text.len());
        self.streams[STRUCTURE].extend(text.as_bytes());
        self.texts.insert(text.to_owned(), self.fields.len());
        self.fields.push(Field::default());
        self.fields.len() - 1
    }

    /// Its place among its field's, and the first time its names too.
    fn shape(&mut self, members: &Map<String, Plain>, field: usize) -> usize {
        let shapes = &self.fields[field].shapes;
        let is_it = |shape: &Vec<(String, usize)>| {
            shape.len() == members.len() && shape.iter().map(|(name, _)| name).eq(members.keys())
        };
        let (known, count) = (shapes.iter().position(is_it), shapes.len());
        self.count(known.unwrap_or(count));
        if known.is_none() {
            self.count(members.len());
            let shape = members.keys().map(|name| (name.clone(), self.text(name))).collect();
            self.fields[field].shapes.push(shape);
        }
        known.unwrap_or(count)
    }

    fn number(&mut self, number: &Number, field: usize) {
        let float = number.as_f64().unwrap_or_default();
        let (tag, integer) = if let Some(unsigned) = number.as_u64() {
            let last = std::mem::replace(&mut self.fields[field].last_integer, unsigned);
            (Tag::Unsigned, unsigned.wrapping_sub(last) as i64)
        } else if let Some(negative) = number.as_i64() {
            (Tag::Negative, negative)
        } else if f64::from(float as i32).to_bits() == float.to_bits() {
            self.tag(Tag::Whole);
            return put(&mut self.streams[STRUCTURE], zigzag(float as i64));
        } else {
            return self.fraction(float.to_bits());
        };
        self.tag(tag);
        put(&mut self.streams[INTEGERS], zigzag(integer));
    }

    fn fraction(&mut self, bits: u64) {
        let (high, count) = (bits >> LOW_BITS, self.fractions.len());
        let alike = self.alike.insert(high, count);
        let is_next = self.fractions.get(self.next).is_some_and(|next| next >> LOW_BITS == high);
        if let Some(source) = is_next.then_some(self.next).or(alike) {
            let difference = bits ^ self.fractions[source];
            self.tag(match (is_next, difference) {
                (true, 0) => Tag::Next,
                (true, _) => Tag::NearNext,
                (false, 0) => Tag::Linked,
                (false, _) => Tag::NearLinked,
            });
            if !is_next {
                put(&mut self.streams[LINKS], (count - source) as u64);
            }
            if difference != 0 {
                put(&mut self.streams[NOISE], difference);
            }
            self.next = source + 1;
        } else {
            self.tag(Tag::Fraction);
            let bytes = bits.to_be_bytes();
            self.streams[HEADS].extend(&bytes[..2]);
            self.streams[NOISE].extend(&bytes[2..]);
        }
        self.fractions.push(bits);
    }
}
