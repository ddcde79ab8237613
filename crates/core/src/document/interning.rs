//! Reads the text of descriptors, which is `'static` as nearly all of it is written in Rust.
//!
//! Each distinct text is kept once for good, so reading the same descriptors again takes no more memory.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use serde::{Deserialize, Deserializer};

// Under these names, serde does not try to borrow them from its input.
pub(super) type Word = &'static str;
pub(super) type Words = &'static [&'static str];

fn intern<T: Ord + ?Sized>(kept: &Mutex<BTreeSet<&'static T>>, value: Box<T>) -> &'static T {
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&known) = kept.get(&*value) {
        return known;
    }
    let value = &*Box::leak(value);
    kept.insert(value);
    value
}

fn intern_word(text: Box<str>) -> Word {
    static KEPT: Mutex<BTreeSet<Word>> = Mutex::new(BTreeSet::new());
    intern(&KEPT, text)
}

pub(super) fn word<'de, D: Deserializer<'de>>(from: D) -> Result<Word, D::Error> {
    Box::deserialize(from).map(intern_word)
}

pub(super) fn words<'de, D: Deserializer<'de>>(from: D) -> Result<Words, D::Error> {
    static KEPT: Mutex<BTreeSet<Words>> = Mutex::new(BTreeSet::new());
    Ok(intern(&KEPT, Vec::deserialize(from)?.into_iter().map(intern_word).collect()))
}

pub(super) fn tagged<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Vec<(Word, T)>, D::Error> {
    Ok(Vec::deserialize(from)?.into_iter().map(|(tag, value)| (intern_word(tag), value)).collect())
}
