//! Reads the text of descriptors, which is `'static` as nearly all of it is written in Rust.
//!
//! Each distinct text is kept once for good, so reading the same descriptors again takes no more memory.

use std::{
    collections::BTreeSet,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use serde::{Deserialize, Deserializer, de::Error};

/// Bytes. Descriptors may come from another program, which must not fill the memory with ever new ones.
const MOST_KEPT: usize = 32 << 20;
/// About what the set and the allocator spend on each.
const OVERHEAD: usize = 64;

// Under these names, serde does not try to borrow them from its input.
pub(crate) type Word = &'static str;
pub(crate) type Words = &'static [&'static str];

fn intern<T: Ord + ?Sized, E: Error>(
    kept: &Mutex<BTreeSet<&'static T>>,
    value: Box<T>,
) -> Result<&'static T, E> {
    static BYTES: AtomicUsize = AtomicUsize::new(0);
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&known) = kept.get(&*value) {
        return Ok(known);
    }
    let bytes = size_of_val(&*value) + OVERHEAD;
    if BYTES.load(Ordering::Relaxed) + bytes > MOST_KEPT {
        return Err(E::custom("too many different descriptions have been read"));
    }
    BYTES.fetch_add(bytes, Ordering::Relaxed);
    let value = &*Box::leak(value);
    kept.insert(value);
    Ok(value)
}

fn intern_word<E: Error>(text: Box<str>) -> Result<Word, E> {
    static KEPT: Mutex<BTreeSet<Word>> = Mutex::new(BTreeSet::new());
    intern(&KEPT, text)
}

/// The same for text that is at hand. It is empty if no more can be kept.
pub(crate) fn kept(text: &str) -> Word {
    intern_word::<serde::de::value::Error>(text.into()).unwrap_or_default()
}

pub(crate) fn word<'de, D: Deserializer<'de>>(from: D) -> Result<Word, D::Error> {
    intern_word(Box::deserialize(from)?)
}

pub(crate) fn words<'de, D: Deserializer<'de>>(from: D) -> Result<Words, D::Error> {
    static KEPT: Mutex<BTreeSet<Words>> = Mutex::new(BTreeSet::new());
    intern(&KEPT, Vec::deserialize(from)?.into_iter().map(intern_word).collect::<Result<_, D::Error>>()?)
}

pub(crate) fn tagged<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Vec<(Word, T)>, D::Error> {
    Vec::deserialize(from)?.into_iter().map(|(tag, value)| Ok((intern_word(tag)?, value))).collect()
}
