//! What a map's names mean, and ids made from them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::sketch::{Properties, Property};
use crate::document::is_device_name;

const WALL_WORDS: [&str; 7] = ["wall", "collision", "collider", "collide", "solid", "obstacle", "blocker"];
/// Leaves room for a number within the limit on an id.
const ID_CHARS: usize = 60;

/// `SecretWall2`, `secret-wall 2` and `secret_wall_2` all give the same three words.
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for next in name.chars() {
        if next.is_alphanumeric() {
            let goes_on = last.is_alphanumeric()
                && !(last.is_lowercase() && next.is_uppercase())
                && last.is_numeric() == next.is_numeric();
            match words.last_mut().filter(|_| goes_on) {
                Some(word) => word.extend(next.to_lowercase()),
                None => words.push(next.to_lowercase().collect()),
            }
        }
        last = next;
    }
    words
}

pub(super) fn snake(name: &str) -> String {
    words(name).join("_")
}

pub(super) fn same(a: &str, b: &str) -> bool {
    words(a).concat() == words(b).concat()
}

/// The word that says what a thing is: the last, but for numbers and `fillers`.
pub(super) fn head(name: &str, fillers: &[&str]) -> Option<String> {
    words(name)
        .into_iter()
        .rfind(|word| !word.starts_with(char::is_numeric) && !fillers.contains(&word.as_str()))
}

fn is_wall_word(word: &str) -> bool {
    WALL_WORDS.contains(&word.strip_suffix('s').unwrap_or(word))
}

/// "Outer walls" does, and "Wall tops" and "No collision" do not.
pub(super) fn means_wall(name: &str) -> bool {
    let fillers = ["layer", "tiles", "objects", "shapes", "grid", "map", "mask"];
    head(name, &fillers).is_some_and(|word| is_wall_word(&word))
        && !words(name).iter().any(|word| matches!(word.as_str(), "no" | "non" | "not"))
}

/// A property's name without the classes and lists that lead to it: `physics.is_solid` gives `is_solid`.
pub(super) fn leaf(property: &str) -> String {
    snake(property.rsplit('.').find(|part| part.parse::<usize>().is_err()).unwrap_or(property))
}

/// What a property such as `collides` says, if there is one.
pub(super) fn wall_flag(properties: &Properties) -> Option<bool> {
    let flag = |(name, property): (&String, &Property)| match property {
        _ if !is_wall_word(leaf(name).trim_start_matches("is_")) => None,
        Property::Plain(Value::Bool(flag)) => Some(*flag),
        Property::Plain(Value::String(text)) => text.parse().ok(),
        _ => None,
    };
    // Its own word comes before that of a class in it.
    let own = properties.iter().filter(|(name, _)| !name.contains('.'));
    own.chain(properties).find_map(flag)
}

/// The layers that the user has named as walls.
pub(super) struct WallNames<'a> {
    asked: &'a [String],
    pub seen: BTreeSet<String>,
}

impl<'a> WallNames<'a> {
    pub fn new(asked: &'a [String]) -> Self {
        Self { asked, seen: BTreeSet::new() }
    }

    pub fn has(&mut self, name: &str) -> bool {
        self.seen.insert(name.to_owned());
        self.asked.iter().any(|asked| same(asked, name))
    }
}

/// Hands out names that are unique, and good both as ids and for files.
#[derive(Clone, Default)]
pub(super) struct Names {
    /// Each with the last number that was put after it.
    taken: BTreeMap<String, usize>,
}

impl Names {
    /// Takes a name just as it is. Gives whether it was free.
    pub fn reserve(&mut self, name: &str) -> bool {
        let is_free = !self.taken.contains_key(name);
        self.taken.entry(name.to_owned()).or_insert(1);
        is_free
    }

    /// As [`Self::claim`], for a file, which must not have the name of one of Windows' devices.
    pub fn claim_file(&mut self, wanted: &str, kind: &str) -> String {
        let is_device = is_device_name(wanted) || is_device_name(&snake(wanted));
        self.claim(&if is_device { format!("{wanted}_{kind}") } else { wanted.to_owned() }, kind)
    }

    pub fn claim(&mut self, wanted: &str, fallback: &str) -> String {
        let is_good = wanted.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
        let stem = if is_good { wanted.to_owned() } else { snake(wanted) };
        let stem: String = if stem.is_empty() { fallback } else { &stem }.chars().take(ID_CHARS).collect();
        let (mut name, mut number) = (stem.clone(), self.taken.get(&stem).copied().unwrap_or(1));
        while self.taken.contains_key(&name) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        self.taken.insert(name.clone(), 1);
        self.taken.insert(stem, number);
        name
    }
}
